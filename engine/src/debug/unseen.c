#include "debug/unseen.h"

#include "core/all_zero.h"
#include "core/type_hash.h"
#include "dunlin/hierarchy.h"
#include "dunlin/light.h"
#include "dunlin/log.h"
#include "dunlin/prefab.h"
#include "dunlin/query.h"
#include "dunlin/sprite.h"
#include "ecs/component.h"
#include "ecs/referrers.h"
#include "scene/stack_state.h"
#include "sprite/system.h"
#include "tween/system.h"

#include <math.h>

enum {
    NEWEST_ROWS = 64 /* of each table, so that a crowd costs no more than a few */
};

static const char *const advice[] = {
    [DN_UNSEEN_BARE_SPRITE] =
        "its dn_sprite is hidden and has no tint, as a bare initialiser leaves it; "
        "start from dn_sprite_of(texture)",
    [DN_UNSEEN_NOT_VISIBLE] = "its dn_sprite was given without `visible`, as a bare initialiser "
                              "leaves it; start from dn_sprite_of(texture)",
    [DN_UNSEEN_NO_TINT] =
        "its dn_sprite has had no tint since it was given, as a bare initialiser leaves "
        "it; start from dn_sprite_of(texture)",
    [DN_UNSEEN_NO_SCALE] =
        "its dn_transform has had a scale of zero since it was spawned, as a bare "
        "initialiser leaves it; start from dn_transform_at(x, y)",
    [DN_UNSEEN_LOST_SCALE] =
        "its dn_transform lost its scale in one step, as when DN_SET is given a bare "
        "initialiser; move it through DN_MUT, or set dn_transform_at(x, y)",
    [DN_UNSEEN_NO_PLACE] = "it lies at (0, 0), like a sprite that is given no dn_transform; add "
                           "DN_VALUE(dn_transform, dn_transform_at(x, y))",
    [DN_UNSEEN_BARE_LIGHT] =
        "its dn_light has no spread, as a bare initialiser leaves it; start from "
        "dn_point_light(color, radius)",
};

/* How often an entity has been looked at, which is kept in the low bits of its hash. */
typedef enum age {
    UNMET,
    NEWBORN,
    GROWN,
    AGE_MASK,
} age;

/* The next bit of the hash: its sprite was bare at the last look. */
enum {
    WAS_BARE = AGE_MASK + 1
};

static bool has_no_scale(const dn_transform *pose) {
    return pose && pose->scale.x == 0 && pose->scale.y == 0;
}

static dn_unseen_fault fault_of_sprite(const dn_sprite *sprite) {
    if (sprite->start_ != DN_START_BARE) {
        return DN_UNSEEN_NONE;
    }

    if (dn_color_is_zero(sprite->tint)) {
        return sprite->visible ? DN_UNSEEN_NO_TINT : DN_UNSEEN_BARE_SPRITE;
    }

    return sprite->visible ? DN_UNSEEN_NONE : DN_UNSEEN_NOT_VISIBLE;
}

/* The edge does not count: a new camera has the origin in its corner. */
static bool shows_origin(const dn_camera *camera) {
    dn_rect view = dn_camera_view(camera);
    return view.x < -1 && view.y < -1 && view.x + view.w > 1 && view.y + view.h > 1;
}

static bool is_origin_in_view(const dn_scene *scene) {
    bool is_in_view = shows_origin(scene->camera);

    for (dn_iter it = DN_QUERY(scene->world, DN_READ(dn_camera)); dn_iter_each(&it);) {
        is_in_view |= shows_origin(DN_ITEM(&it, dn_camera));
    }

    return is_in_view;
}

/* A sprite that comes without a transform gets the default. That is no mistake for a child, or for
 * a backdrop that has a pivot or an offset of its own. A prefab is always given a position. */
static bool has_no_place(const dn_scene *scene, dn_entity entity, const dn_sprite *sprite) {
    dn_vec2 position = DN_GET(scene->world, entity, dn_transform)->position;

    return position.x == 0 && position.y == 0 && sprite->pivot.x == 0.5f &&
           sprite->pivot.y == 0.5f && sprite->offset.x == 0 && sprite->offset.y == 0 &&
           dn_ever_came_without(scene->world, DN_TYPE(dn_sprite), DN_TYPE(dn_transform)) &&
           dn_entity_is_null(dn_parent(scene->world, entity)) &&
           !dn_prefab_of(scene->world, entity) && !is_origin_in_view(scene);
}

/* `culprit` becomes the entity that has the fault: this one, or one above it. */
static dn_unseen_fault fault_of(const dn_scene *scene, dn_entity entity, dn_entity *culprit) {
    const dn_sprite *sprite = DN_GET(scene->world, entity, dn_sprite);
    dn_unseen_fault own = fault_of_sprite(sprite);

    *culprit = entity;
    if (own != DN_UNSEEN_NONE || !sprite->visible) {
        return own;
    }

    for (dn_entity at = entity; !dn_entity_is_null(at); at = dn_parent(scene->world, at)) {
        if (has_no_scale(DN_GET(scene->world, at, dn_transform))) {
            *culprit = at;
            return DN_UNSEEN_NO_SCALE;
        }
    }

    return has_no_place(scene, entity, sprite) ? DN_UNSEEN_NO_PLACE : DN_UNSEEN_NONE;
}

static bool was_said(const dn_unseen_watch *watch, dn_unseen_fault found) {
    return watch->said >> found & 1;
}

static void warn(dn_unseen_watch *watch, const dn_scene *scene, dn_entity entity,
                 dn_unseen_fault found) {
    const char *name = dn_name_of(scene->world, entity);
    const char *state = found == DN_UNSEEN_NO_PLACE ? "partly or all out of view" : "invisible";

    dn_log(DN_LOG_WARNING, "scene \"%s\": entity #%u%s%s is %s: %s", scene->name, entity.index,
           *name ? " " : "", name, state, advice[found]);
    watch->said |= 1U << found;
}

static void follow_suspect(dn_unseen_watch *watch, const dn_scene *scene, dn_unseen_fault charge) {
    dn_unseen_suspect *suspect = &watch->suspects[charge];

    suspect->waited +=
        scene->steps > suspect->steps ? scene->dt * (float)(scene->steps - suspect->steps) : 0;
    suspect->steps = scene->steps;

    if (!DN_HAS(scene->world, suspect->entity, dn_sprite)) {
        suspect->entity = DN_NO_ENTITY;
        return;
    }

    dn_entity culprit;
    dn_unseen_fault found = fault_of(scene, suspect->entity, &culprit);
    bool may_tween_in = charge != DN_UNSEEN_NOT_VISIBLE &&
                        dn_referrers_of(scene->world, DN_TYPE(dn_entity_tween), culprit).count > 0;
    bool is_cleared =
        may_tween_in || found != (charge == DN_UNSEEN_LOST_SCALE ? DN_UNSEEN_NO_SCALE : charge);

    if (!is_cleared && suspect->waited < 0.95f) {
        return;
    }

    if (!is_cleared) {
        warn(watch, scene, culprit, charge);
    }

    *suspect = (dn_unseen_suspect){0};
}

static void accuse(dn_unseen_watch *watch, const dn_live_scene *live, dn_entity entity,
                   dn_unseen_fault charge) {
    dn_unseen_suspect *suspect = &watch->suspects[charge];

    if (charge == DN_UNSEEN_NONE || was_said(watch, charge)) {
        return;
    }

    if (charge == DN_UNSEEN_BARE_SPRITE) {
        warn(watch, &live->scene, entity, charge);
    } else if (dn_entity_is_null(suspect->entity)) {
        *suspect = (dn_unseen_suspect){entity, live->serial, live->scene.steps, suspect->waited};
    }
}

/* Returns its age before this look, with WAS_BARE. */
static uint32_t meet(dn_unseen_watch *watch, const dn_live_scene *live, dn_entity entity,
                     bool may_be_newborn, bool is_bare) {
    const uint32_t notes = AGE_MASK | WAS_BARE;
    uint32_t *met = &watch->met[(entity.index + live->serial * 1021) % DN_UNSEEN_MEMORY];
    uint32_t hash =
        (uint32_t)dn_hash_word(dn_hash_word(live->serial, entity.index), entity.generation);
    uint32_t was = (*met | notes) == (hash | notes) ? *met & notes : UNMET;

    *met = (hash & ~notes) | (was == UNMET && may_be_newborn ? NEWBORN : GROWN) |
           (is_bare ? WAS_BARE : 0);
    return was;
}

/* Whether its last step looks like DN_SET(world, entity, dn_transform, {.position = ...}). */
static bool was_placed_bare(const dn_iter *it, size_t row, age was) {
    const dn_previous_transform *previous = &DN_COLUMN(it, dn_previous_transform)[row];
    const dn_transform *before = &previous->transform;
    const dn_transform *now = &DN_COLUMN(it, dn_transform)[row];

    if (!has_no_scale(now) || now->rotation != 0 || !previous->known ||
        fabsf(before->scale.x) < 0.5f) {
        return false;
    }

    return was == NEWBORN ||
           ((now->position.x != before->position.x || now->position.y != before->position.y) &&
            !DN_COLUMN(it, dn_velocity));
}

static size_t first_new_row(const dn_iter *it) {
    return it->count > NEWEST_ROWS ? it->count - NEWEST_ROWS : 0;
}

/* A pose is not `known` after a spawn, but nor is it after a teleport or a load. */
static void look_at_sprite(dn_unseen_watch *watch, const dn_live_scene *live, const dn_iter *it,
                           size_t row, bool is_loaded) {
    const dn_sprite *sprite = &DN_COLUMN(it, dn_sprite)[row];
    dn_entity entity = it->entities[row];
    dn_entity culprit;

    bool may_be_newborn = !is_loaded && !DN_COLUMN(it, dn_previous_transform)[row].known;
    bool is_bare = sprite->start_ == DN_START_BARE;
    uint32_t was = meet(watch, live, entity, may_be_newborn, is_bare);

    if (was == UNMET && may_be_newborn) {
        accuse(watch, live, entity, fault_of(&live->scene, entity, &culprit));
    } else if (is_bare && !(was & WAS_BARE) && sprite->texture) {
        /* One that is set later, and has no texture either, is a way to hide it. */
        accuse(watch, live, entity, fault_of_sprite(sprite));
    } else if (was_placed_bare(it, row, was & AGE_MASK) &&
               fault_of(&live->scene, entity, &culprit) == DN_UNSEEN_NO_SCALE) {
        accuse(watch, live, entity, DN_UNSEEN_LOST_SCALE);
    }
}

static void look_at_sprites(dn_unseen_watch *watch, const dn_live_scene *live, bool is_loaded) {
    for (dn_iter it = DN_QUERY(live->scene.world, DN_READ(dn_sprite), DN_READ(dn_transform),
                               DN_READ(dn_previous_transform), DN_OPTIONAL(dn_velocity));
         dn_iter_next(&it);) {
        for (size_t row = first_new_row(&it); row < it.count; row++) {
            look_at_sprite(watch, live, &it, row, is_loaded);
        }
    }
}

/* No game that only narrows a light also clears the three fields that soften it. */
static void look_at_lights(dn_unseen_watch *watch, const dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(dn_light)); dn_iter_next(&it);) {
        for (size_t row = first_new_row(&it);
             row < it.count && !was_said(watch, DN_UNSEEN_BARE_LIGHT); row++) {
            const dn_light *light = &DN_COLUMN(&it, dn_light)[row];

            if (light->feather == 0 && light->softness == 0 && light->height == 0 &&
                light->spread == 0) {
                warn(watch, scene, it.entities[row], DN_UNSEEN_BARE_LIGHT);
            }
        }
    }
}

static void follow_suspects(dn_unseen_watch *watch, const dn_scene_stack *stack) {
    for (dn_unseen_fault charge = 0; charge < DN_UNSEEN_FAULTS; charge++) {
        dn_unseen_suspect *suspect = &watch->suspects[charge];
        int place = dn_scene_stack_place_of(stack, suspect->scene);

        if (place < 0) {
            *suspect = (dn_unseen_suspect){0};
        } else if (!dn_entity_is_null(suspect->entity)) {
            follow_suspect(watch, &stack->scenes[place]->scene, charge);
        }
    }
}

void dn_watch_for_unseen(dn_unseen_watch *watch, const dn_scene_stack *stack) {
    follow_suspects(watch, stack);

    for (int i = 0; i < stack->count; i++) {
        const dn_live_scene *live = stack->scenes[i];
        bool is_new = live->serial > watch->newest_scene;

        look_at_sprites(watch, live, is_new && live->scene.steps > 0);
        look_at_lights(watch, &live->scene);
        watch->newest_scene = is_new ? live->serial : watch->newest_scene;
    }
}
