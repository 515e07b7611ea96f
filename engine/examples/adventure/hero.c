/* How the hero walks, and what she can reach. */
#include "adventure.h"

#include <math.h>

enum {
    WALKING_SPEED = 80,
    THUMB_TRAVEL = 48, /* how far a finger slides for full speed */
};

static const char *const verb_names[] = {"look", "talk", "take", "open", "light", NULL};

DN_TYPE_DEFINE(Usable,
               DN_FIELDS(DN_ENUM_FIELD(Usable, verb, verb_names), DN_FIELD(Usable, reach),
                         DN_FIELD(Usable, height)),
               DN_DEFAULTS(Usable, {.reach = 22}));

dn_entity hero_of(const dn_registry *world) {
    return dn_find_entity(world, "hero");
}

dn_vec2 position_of(const dn_registry *world, dn_entity entity) {
    return DN_GET(world, entity, dn_transform)->position;
}

void turn_towards(Person *person, dn_vec2 way) {
    if (fabsf(way.x) > fabsf(way.y)) {
        person->facing = way.x < 0 ? LEFT : RIGHT;
    } else if (way.y != 0) {
        person->facing = way.y < 0 ? UP : DOWN;
    }
}

/* A finger is a stick whose middle is where it landed. */
static dn_vec2 heading_of(dn_input *input) {
    dn_finger thumb = dn_input_finger(input, 0);
    dn_vec2 slide = dn_vec2_sub(thumb.screen, thumb.start);

    if (!thumb.held) {
        return dn_input_vector(input, "move");
    }

    return dn_vec2_scale(slide, 1 / dn_fmax(dn_vec2_length(slide), THUMB_TRAVEL));
}

void steer_hero(dn_scene *scene) {
    dn_registry *world = scene->world;
    dn_vec2 heading = dn_sequence_playing(world) ? (dn_vec2){0, 0} : heading_of(scene->input);

    DN_SET(world, hero_of(world), dn_velocity,
           {heading.x * WALKING_SPEED, heading.y * WALKING_SPEED});
    turn_towards(DN_MUT(world, hero_of(world), Person), heading);
}

static bool is_used_up(const dn_registry *world, dn_entity entity) {
    const Door *door = DN_GET(world, entity, Door);
    const Flame *flame = DN_GET(world, entity, Flame);

    return (door && door->open) ||
           (flame && flame->lit && DN_GET(world, entity, Usable)->verb == LIGHT);
}

/* The nearest, or null. There is none while the story plays. */
dn_entity usable_in_reach(dn_registry *world) {
    dn_vec2 here = position_of(world, hero_of(world));
    dn_entity nearest = DN_NO_ENTITY;
    float least = INFINITY;

    for (dn_iter it = DN_QUERY(world, DN_READ(Usable)); dn_iter_each(&it);) {
        float away = dn_vec2_distance(here, position_of(world, it.entity));

        if (away < dn_fmin(least, DN_ITEM(&it, Usable)->reach) && !is_used_up(world, it.entity)) {
            nearest = it.entity;
            least = away;
        }
    }

    return dn_sequence_playing(world) ? DN_NO_ENTITY : nearest;
}
