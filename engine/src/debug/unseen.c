#include "debug/unseen.h"

#include "core/type_hash.h"
#include "dunlin/log.h"
#include "dunlin/query.h"
#include "dunlin/sprite.h"
#include "ecs/referrers.h"
#include "scene/stack_state.h"
#include "tween/system.h"

enum {
    NEWEST_ROWS = 64 /* of each table, so that a crowd costs no more than a few */
};

typedef enum fault {
    NO_FAULT,
    BARE_SPRITE,
    NO_TINT,
    NO_SCALE,
} fault;

static const char *const advice[] = {
    [BARE_SPRITE] = "its dn_sprite is hidden and has no tint, as a bare initialiser leaves it; "
                    "start from dn_sprite_of(texture)",
    [NO_TINT] = "its dn_sprite has had no tint since it was spawned, as a bare initialiser leaves "
                "it; start from dn_sprite_of(texture)",
    [NO_SCALE] = "its dn_transform has had a scale of zero since it was spawned, as a bare "
                 "initialiser leaves it; start from dn_transform_at(x, y)",
};

static fault fault_of(const dn_sprite *sprite, const dn_transform *pose) {
    dn_color tint = sprite->tint;

    if ((tint.r | tint.g | tint.b | tint.a) == 0 && sprite->pivot.x == 0 && sprite->pivot.y == 0) {
        return sprite->visible ? NO_TINT : BARE_SPRITE;
    }

    return sprite->visible && pose->scale.x == 0 && pose->scale.y == 0 ? NO_SCALE : NO_FAULT;
}

static void warn(dn_unseen_watch *watch, const dn_scene *scene, dn_entity entity, fault found) {
    const char *name = dn_name_of(scene->world, entity);

    dn_log(DN_LOG_WARNING, "scene \"%s\": entity #%u%s%s is invisible: %s", scene->name,
           entity.index, *name ? " " : "", name, advice[found]);
    watch->said |= 1U << found;
}

static void follow_suspect(dn_unseen_watch *watch, const dn_scene *scene) {
    const dn_sprite *sprite = DN_GET(scene->world, watch->suspect, dn_sprite);
    const dn_transform *pose = DN_GET(scene->world, watch->suspect, dn_transform);

    watch->waited +=
        scene->steps > watch->steps ? scene->dt * (float)(scene->steps - watch->steps) : 0;
    watch->steps = scene->steps;

    if (!sprite || !pose) {
        watch->suspect = DN_NO_ENTITY;
        return;
    }

    fault found = fault_of(sprite, pose);
    bool is_cleared =
        found == NO_FAULT ||
        dn_referrers_of(scene->world, DN_TYPE(dn_entity_tween), watch->suspect).count > 0;

    if (!is_cleared && watch->waited < 0.95f) {
        return;
    }

    if (!is_cleared) {
        warn(watch, scene, watch->suspect, found);
    }

    watch->suspect = DN_NO_ENTITY;
    watch->waited = 0;
}

static bool meet(dn_unseen_watch *watch, const dn_live_scene *live, dn_entity entity) {
    uint32_t *met = &watch->met[(entity.index + live->serial * 1021) % DN_UNSEEN_MEMORY];
    uint32_t hash =
        (uint32_t)dn_hash_word(dn_hash_word(live->serial, entity.index), entity.generation);
    bool is_new = *met != hash;

    *met = hash;
    return is_new;
}

/* A pose is not `known` after a spawn, but nor is it after a teleport or a load. */
static void look_at_newborn(dn_unseen_watch *watch, const dn_live_scene *live, bool is_loaded) {
    const dn_scene *scene = &live->scene;

    for (dn_iter it = DN_QUERY(scene->world, DN_READ(dn_sprite), DN_READ(dn_transform),
                               DN_READ(dn_previous_transform));
         dn_iter_next(&it);) {
        for (size_t row = it.count > NEWEST_ROWS ? it.count - NEWEST_ROWS : 0; row < it.count;
             row++) {
            dn_entity entity = it.entities[row];
            if (!meet(watch, live, entity) || is_loaded ||
                DN_GET(scene->world, entity, dn_previous_transform)->known) {
                continue;
            }

            fault found = fault_of(DN_GET(scene->world, entity, dn_sprite),
                                   DN_GET(scene->world, entity, dn_transform));
            if (found == NO_FAULT || watch->said >> found & 1) {
                continue;
            }

            if (found == BARE_SPRITE) {
                warn(watch, scene, entity, found);
            } else if (dn_entity_is_null(watch->suspect)) {
                watch->suspect = entity;
                watch->scene = live->serial;
                watch->steps = scene->steps;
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

        look_at_newborn(watch, live, is_new && live->scene.steps > 0);
        watch->newest_scene = is_new ? live->serial : watch->newest_scene;
        has_suspects_scene |= live->serial == watch->scene;
    }

    if (!has_suspects_scene) {
        watch->suspect = DN_NO_ENTITY;
        watch->waited = 0;
    }
}
