/* The story only sets fields, such as a door's `open`. These systems make things look the part. */
#include "adventure.h"

static const char *const facing_names[] = {"down", "up", "left", "right", NULL};

DN_TYPE_DEFINE(Person, DN_FIELDS(DN_ENUM_FIELD(Person, facing, facing_names)));
DN_TYPE_DEFINE(Door, DN_FIELDS(DN_FIELD(Door, open), DN_FIELD(Door, stays_solid)));
DN_TYPE_DEFINE(Flame, DN_FIELDS(DN_FIELD(Flame, lit), DN_FIELD(Flame, lit_at_night),
                                DN_FIELD(Flame, brightness), DN_FIELD(Flame, spin)));
DN_TYPE_DEFINE(Sky, DN_FIELDS(DN_FIELD(Sky, day), DN_FIELD(Sky, night), DN_FIELD(Sky, is_night)));

Sky *sky_of(dn_registry *world) {
    return DN_MUT(world, dn_find_entity(world, "sky"), Sky);
}

static void pose_people(const dn_step *step) {
    static const char *const stands[] = {"stand_down", "stand_up", "stand_side", "stand_side"};
    static const char *const walks[] = {"walk_down", "walk_up", "walk_side", "walk_side"};

    for (dn_iter it =
             DN_QUERY(step->world, DN_WRITE(Person), DN_READ(dn_velocity), DN_WRITE(dn_sprite));
         dn_iter_each(&it);) {
        Person *person = DN_ITEM_MUT(&it, Person);
        dn_vec2 way = {DN_ITEM(&it, dn_velocity)->x, DN_ITEM(&it, dn_velocity)->y};
        bool is_walking = dn_vec2_length(way) > 1;

        if (is_walking) {
            turn_towards(person, way);
        }

        DN_ITEM_MUT(&it, dn_sprite)->flip_x = person->facing == LEFT;
        dn_animator_play(step->world, it.entity, (is_walking ? walks : stands)[person->facing]);
    }
}

static void swing_doors(const dn_step *step) {
    for (dn_iter it = DN_QUERY(step->world, DN_READ(Door), DN_READ(dn_animator));
         dn_iter_each(&it);) {
        const Door *door = DN_ITEM(&it, Door);

        if (door->open && DN_ITEM(&it, dn_animator)->clip != dn_id_of("open")) {
            dn_animator_play(step->world, it.entity, "open");

            if (!door->stays_solid) {
                DN_DEFER_REMOVE(step->world, it.entity, dn_solid);
            }
        }
    }
}

static void burn(const dn_step *step, dn_entity entity, const Flame *flame, bool is_lit) {
    const dn_scene *scene = step->user;
    dn_light *light = DN_MUT(step->world, entity, dn_light);
    dn_emitter *emitter = DN_MUT(step->world, entity, dn_emitter);
    float time = (float)(scene->steps % 3600) * scene->dt + (float)entity.index;
    float flicker = 1 + 0.04f * dn_sin(11 * time) + 0.03f * dn_sin(17 * time);

    if (light) {
        light->intensity = is_lit ? flame->brightness * flicker : 0;
        light->direction += is_lit ? flame->spin * scene->dt : 0;
    }

    if (emitter) {
        emitter->paused = !is_lit;
    }

    if (DN_HAS(step->world, entity, dn_animator)) {
        dn_animator_play(step->world, entity, is_lit ? "lit" : "cold");
    }
}

static void light_up(const dn_step *step) {
    const Sky *sky = sky_of(step->world);

    DN_MUT(step->world, dn_find_entity(step->world, "sky"), dn_ambient_light)->color =
        sky->is_night ? sky->night : sky->day;

    for (dn_iter it = DN_QUERY(step->world, DN_READ(Flame)); dn_iter_each(&it);) {
        const Flame *flame = DN_ITEM(&it, Flame);
        burn(step, it.entity, flame, flame->lit || (flame->lit_at_night && sky->is_night));
    }
}

bool set_stage(dn_scene *scene, const char *map) {
    dn_registry *world = scene->world;
    dn_entity placed = dn_map_place(world, dn_asset(map), NULL);

    if (dn_entity_is_null(placed)) {
        return false;
    }

    scene->camera->zoom = 3;
    scene->camera->pixel_exact = true;
    scene->camera->bounds = dn_map_of(world, placed)->bounds;
    dn_camera_rule_for(scene->camera, 0)->y_sort = true;

    dn_system_add(world,
                  &(dn_system_desc){.name = "people", .run = pose_people, .phase = DN_PHASE_LATE});
    dn_system_add(world,
                  &(dn_system_desc){.name = "doors", .run = swing_doors, .phase = DN_PHASE_LATE});
    dn_system_add(world,
                  &(dn_system_desc){
                      .name = "flames", .run = light_up, .phase = DN_PHASE_LATE, .user = scene});
    dn_music_play(scene->sounds, dn_asset("sound/title.ogg"), &(dn_music_desc){.volume_db = -6});
    return true;
}
