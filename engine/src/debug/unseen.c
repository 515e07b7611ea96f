#include "debug/unseen.h"

#include "core/type_hash.h"
#include "dunlin/hierarchy.h"
#include "dunlin/light.h"
#include "dunlin/log.h"
#include "dunlin/query.h"
#include "dunlin/sprite.h"
#include "ecs/referrers.h"
#include "scene/stack_state.h"
#include "tween/system.h"

#include <math.h>

enum {
    NEWEST_ROWS = 64 /* of each table, so that a crowd costs no more than a few */
};

typedef enum fault {
    NO_FAULT,
    BARE_SPRITE,
    NO_TINT,
    NO_SCALE,
    LOST_SCALE,
    BARE_LIGHT,
} fault;

static const char *const advice[] = {
    [BARE_SPRITE] = "its dn_sprite is hidden and has no tint, as a bare initialiser leaves it; "
                    "start from dn_sprite_of(texture)",
    [NO_TINT] = "its dn_sprite has had no tint since it was spawned, as a bare initialiser leaves "
                "it; start from dn_sprite_of(texture)",
    [NO_SCALE] = "its dn_transform has had a scale of zero since it was spawned, as a bare "
                 "initialiser leaves it; start from dn_transform_at(x, y)",
    [LOST_SCALE] = "its dn_transform lost its scale in one step, as when DN_SET is given a bare "
                   "initialiser; move it through DN_MUT, or set dn_transform_at(x, y)",
    [BARE_LIGHT] = "its dn_light has no spread, as a bare initialiser leaves it; start from "
                   "dn_point_light(color, radius)",
};

/* How often an entity has been looked at, which is kept in the low bits of its hash. */
typedef enum age {
    UNMET,
    NEWBORN,
    GROWN,
    AGE_MASK,
} age;

static bool has_no_scale(const dn_transform *pose) {
    return pose && pose->scale.x == 0 && pose->scale.y == 0;
}

/* `culprit` becomes the entity that has the fault: this one, or one above it. */
static fault fault_of(const dn_registry *world, dn_entity entity, dn_entity *culprit) {
    const dn_sprite *sprite = DN_GET(world, entity, dn_sprite);
    dn_color tint = sprite->tint;

    *culprit = entity;
    if ((tint.r | tint.g | tint.b | tint.a) == 0 && sprite->pivot.x == 0 && sprite->pivot.y == 0) {
        return sprite->visible ? NO_TINT : BARE_SPRITE;
    }

    for (; sprite->visible && !dn_entity_is_null(*culprit); *culprit = dn_parent(world, *culprit)) {
        if (has_no_scale(DN_GET(world, *culprit, dn_transform))) {
            return NO_SCALE;
        }
    }

    return NO_FAULT;
}

static bool was_said(const dn_unseen_watch *watch, fault found) {
    return watch->said >> found & 1;
}

static void warn(dn_unseen_watch *watch, const dn_scene *scene, dn_entity entity, fault found) {
    const char *name = dn_name_of(scene->world, entity);

    dn_log(DN_LOG_WARNING, "scene \"%s\": entity #%u%s%s is invisible: %s", scene->name,
           entity.index, *name ? " " : "", name, advice[found]);
    watch->said |= 1U << found;
}

static void follow_suspect(dn_unseen_watch *watch, const dn_scene *scene) {
    watch->waited +=
        scene->steps > watch->steps ? scene->dt * (float)(scene->steps - watch->steps) : 0;
    watch->steps = scene->steps;

    if (!DN_HAS(scene->world, watch->suspect, dn_sprite) ||
        !DN_HAS(scene->world, watch->suspect, dn_transform)) {
        watch->suspect = DN_NO_ENTITY;
        return;
    }

    dn_entity culprit;
    fault found = fault_of(scene->world, watch->suspect, &culprit);
    bool is_cleared = found == NO_FAULT ||
                      dn_referrers_of(scene->world, DN_TYPE(dn_entity_tween), culprit).count > 0;

    if (!is_cleared && watch->waited < 0.95f) {
        return;
    }

    if (!is_cleared) {
        warn(watch, scene, culprit, found == NO_SCALE && watch->had_scale ? LOST_SCALE : found);
    }

    watch->suspect = DN_NO_ENTITY;
    watch->waited = 0;
}

static void suspect(dn_unseen_watch *watch, const dn_live_scene *live, dn_entity entity,
                    bool had_scale) {
    dn_entity culprit;
    fault found = fault_of(live->scene.world, entity, &culprit);

    if (found == NO_FAULT || was_said(watch, had_scale ? LOST_SCALE : found) ||
        (had_scale && found != NO_SCALE)) {
        return;
    }

    if (found == BARE_SPRITE) {
        warn(watch, &live->scene, entity, found);
    } else if (dn_entity_is_null(watch->suspect)) {
        watch->suspect = entity;
        watch->had_scale = had_scale;
        watch->scene = live->serial;
        watch->steps = live->scene.steps;
    }
}

/* Returns its age before this look. */
static age meet(dn_unseen_watch *watch, const dn_live_scene *live, dn_entity entity,
                bool may_be_newborn) {
    uint32_t *met = &watch->met[(entity.index + live->serial * 1021) % DN_UNSEEN_MEMORY];
    uint32_t hash =
        (uint32_t)dn_hash_word(dn_hash_word(live->serial, entity.index), entity.generation);
    age was = (*met | AGE_MASK) == (hash | AGE_MASK) ? *met & AGE_MASK : UNMET;

    *met = (hash & ~(uint32_t)AGE_MASK) | (was == UNMET && may_be_newborn ? NEWBORN : GROWN);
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
static void look_at_sprites(dn_unseen_watch *watch, const dn_live_scene *live, bool is_loaded) {
    for (dn_iter it = DN_QUERY(live->scene.world, DN_READ(dn_sprite), DN_READ(dn_transform),
                               DN_READ(dn_previous_transform), DN_OPTIONAL(dn_velocity));
         dn_iter_next(&it);) {
        const dn_previous_transform *previous = DN_COLUMN(&it, dn_previous_transform);

        for (size_t row = first_new_row(&it); row < it.count; row++) {
            bool may_be_newborn = !is_loaded && !previous[row].known;
            age was = meet(watch, live, it.entities[row], may_be_newborn);

            if (was == UNMET && may_be_newborn) {
                suspect(watch, live, it.entities[row], false);
            } else if (was_placed_bare(&it, row, was)) {
                suspect(watch, live, it.entities[row], true);
            }
        }
    }
}

/* No game that only narrows a light also clears the three fields that soften it. */
static void look_at_lights(dn_unseen_watch *watch, const dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(dn_light)); dn_iter_next(&it);) {
        for (size_t row = first_new_row(&it); row < it.count && !was_said(watch, BARE_LIGHT);
             row++) {
            const dn_light *light = &DN_COLUMN(&it, dn_light)[row];

            if (light->feather == 0 && light->softness == 0 && light->height == 0 &&
                light->spread == 0) {
                warn(watch, scene, it.entities[row], BARE_LIGHT);
            }
        }
    }
}

void dn_watch_for_unseen(dn_unseen_watch *watch, const dn_scene_stack *stack) {
    bool has_suspects_scene = false;

    for (int i = 0; i < stack->count; i++) {
        const dn_live_scene *live = stack->scenes[i];
        bool is_new = live->serial > watch->newest_scene;

        if (live->serial == watch->scene && !dn_entity_is_null(watch->suspect)) {
            follow_suspect(watch, &live->scene);
        }

        look_at_sprites(watch, live, is_new && live->scene.steps > 0);
        look_at_lights(watch, &live->scene);
        watch->newest_scene = is_new ? live->serial : watch->newest_scene;
        has_suspects_scene |= live->serial == watch->scene;
    }

    if (!has_suspects_scene) {
        watch->suspect = DN_NO_ENTITY;
        watch->waited = 0;
    }
}
