/* Capturing, hashing and comparing the whole game. */
#include "scene/game.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/hash.h"
#include "core/string.h"
#include "core/type_hash.h"
#include "core/utf8.h"
#include "dunlin/rewind.h"
#include "ecs/busy.h"
#include "ecs/snapshot/difference.h"
#include "ecs/snapshot/snapshot.h"

#include <stdio.h>
#include <string.h>

dn_game_snapshot *dn_game_snapshot_create(void) {
    return dn_alloc(sizeof(dn_game_snapshot));
}

static void set_scene_count(dn_game_snapshot *snapshot, size_t count) {
    while (arrlenu(snapshot->scenes) > count) {
        dn_scene_moment last = arrpop(snapshot->scenes);

        arrfree(last.args);
        dn_snapshot_destroy(last.snapshot);
    }

    while (arrlenu(snapshot->scenes) < count) {
        arrput(snapshot->scenes, (dn_scene_moment){.snapshot = dn_snapshot_create()});
    }
}

static void drop_changes(dn_game_snapshot *snapshot) {
    while (arrlenu(snapshot->changes) > 0) {
        dn_free(arrpop(snapshot->changes).value);
    }
}

void dn_game_snapshot_destroy(dn_game_snapshot *snapshot) {
    if (!snapshot) {
        return;
    }

    set_scene_count(snapshot, 0);
    drop_changes(snapshot);
    dn_campaign_copy_free(&snapshot->campaign);

    dn_snapshot_destroy(snapshot->events);
    arrfree(snapshot->scenes);
    arrfree(snapshot->changes);
    dn_free(snapshot);
}

size_t dn_game_snapshot_size(const dn_game_snapshot *snapshot) {
    if (!snapshot) {
        return 0;
    }

    size_t size = sizeof *snapshot + dn_snapshot_size(snapshot->campaign.state) +
                  dn_snapshot_size(snapshot->events) +
                  arrcap(snapshot->scenes) * sizeof *snapshot->scenes;

    for (size_t i = 0; i < arrlenu(snapshot->scenes); i++) {
        size += arrcap(snapshot->scenes[i].args) + dn_snapshot_size(snapshot->scenes[i].snapshot);
    }

    return size;
}

void dn_game_snapshot_warm(dn_game_snapshot *snapshot, const dn_game_snapshot *model,
                           size_t shares) {
    set_scene_count(snapshot, arrlenu(model->scenes));

    for (size_t i = 0; i < arrlenu(model->scenes); i++) {
        dn_snapshot_warm(snapshot->scenes[i].snapshot, model->scenes[i].snapshot, shares);
    }
}

void dn_copy_changes(dn_request **to, const dn_request *from) {
    for (size_t i = 0; i < arrlenu(from); i++) {
        dn_request change = from[i];

        if (change.kind != DN_REQUEST_LOAD) {
            change.value = dn_copy_argument(change.value_type, change.value);
            change.assets = NULL;
            arrput(*to, change);
        }
    }
}

static bool capture_scene(const dn_live_scene *live, dn_scene_moment *moment) {
    moment->desc = live->desc;
    moment->name = live->scene.name;
    moment->serial = live->serial;
    moment->ticks = live->ticks;
    memcpy(moment->key, live->key, sizeof moment->key);

    arrclear(moment->args);
    if (live->desc->args) {
        arrappend(moment->args, (const char *)live->scene.args, live->desc->args->size);
    }

    return dn_scene_capture(&live->scene, moment->snapshot);
}

static void capture_events(const dn_scene_stack *stack, dn_game_snapshot *snapshot) {
    snapshot->events = snapshot->events ? snapshot->events : dn_snapshot_create();

    arrclear(snapshot->events->runs[DN_RUNS_EVENTS]);
    dn_snapshot_list_events(snapshot->events, stack->shared.bus);
    dn_snapshot_seal(snapshot->events);
}

bool dn_scene_stack_capture(const dn_scene_stack *stack, dn_game_snapshot *snapshot) {
    snapshot->stack = 0;
    set_scene_count(snapshot, (size_t)stack->count);

    for (int i = 0; i < stack->count; i++) {
        if (!capture_scene(stack->scenes[i], &snapshot->scenes[i])) {
            return false;
        }
    }

    dn_campaign_capture(&stack->campaign, &snapshot->campaign);
    capture_events(stack, snapshot);
    drop_changes(snapshot);
    dn_copy_changes(&snapshot->changes, stack->changes);

    snapshot->transition = stack->transition;
    snapshot->loading = arrlenu(snapshot->changes) > 0 ? stack->loading : (dn_loading){0};
    snapshot->stack = stack->identity;
    return true;
}

bool dn_scene_stack_check_at_rest(const dn_scene_stack *stack, const char *call) {
    for (int i = 0; i < stack->count; i++) {
        const dn_scene *scene = &stack->scenes[i]->scene;

        if (!dn_is_at_rest(scene->world)) {
            return dn_refuse(call,
                             "not allowed in the %s of scene \"%s\"; queue a named command for it",
                             dn_busy_with(scene->world), scene->name);
        }
    }

    return stack->calls == 0 ||
           dn_refuse(call,
                     "not allowed while a scene is calling the game; queue a named command for it");
}

bool dn_game_capture(const dn_scene *scene, dn_game_snapshot *snapshot) {
    if (DN_REFUSED_NULL(scene) || DN_REFUSED_NULL(snapshot)) {
        return false;
    }

    const dn_scene_stack *stack = ((const dn_live_scene *)scene)->stack;
    return dn_scene_stack_check_at_rest(stack, __func__) && dn_scene_stack_capture(stack, snapshot);
}

bool dn_scene_stack_hash(const dn_scene_stack *stack, uint64_t *hash) {
    *hash = DN_HASH_START;

    for (int i = 0; i < stack->count; i++) {
        const dn_live_scene *live = stack->scenes[i];

        if (!dn_live_scene_fold(live, hash)) {
            return dn_fail_in("scene \"%s\"", live->scene.name);
        }

        *hash = live->key[0] ? dn_hash_word(*hash, dn_id_hash(live->key)) : *hash;
    }

    return dn_campaign_fold(&stack->campaign, hash);
}

bool dn_game_hash(const dn_scene *scene, uint64_t *hash) {
    uint64_t folded;

    if (DN_REFUSED_NULL(scene) || DN_REFUSED_NULL(hash)) {
        return false;
    }

    if (!dn_scene_stack_hash(((const dn_live_scene *)scene)->stack, &folded)) {
        return false;
    }

    *hash = folded;
    return true;
}

/* Completes a difference whose values are set, and returns false. */
static bool differ_in(dn_difference *difference, const char *part, const char *field) {
    dn_utf8_copy(difference->part, sizeof difference->part, part);
    dn_utf8_copy(difference->field, sizeof difference->field, field);
    dn_difference_sum_up(difference);
    return false;
}

static bool name_the_scene(dn_difference *difference, const char *name) {
    char *message = dn_string_format("scene \"%s\": %s", name, difference->message);

    dn_utf8_copy(difference->message, sizeof difference->message, message);
    dn_free(message);
    return false;
}

static bool scenes_agree(const dn_scene_moment *first, const dn_scene_moment *second,
                         dn_difference *difference) {
    if (strcmp(first->key, second->key) != 0) {
        dn_difference_set(difference, first->key[0] ? first->key : "absent",
                          second->key[0] ? second->key : "absent");
        return differ_in(difference, "scene", "key");
    }

    return dn_snapshot_equal(first->snapshot, second->snapshot, difference);
}

static const char *name_at(const dn_game_snapshot *snapshot, size_t index) {
    return index < arrlenu(snapshot->scenes) ? snapshot->scenes[index].name : NULL;
}

static bool stacks_agree(const dn_game_snapshot *first, const dn_game_snapshot *second,
                         dn_difference *difference) {
    for (size_t i = 0; name_at(first, i) || name_at(second, i); i++) {
        const char *one = name_at(first, i);
        const char *other = name_at(second, i);

        if (!one || !other || strcmp(one, other) != 0) {
            char index[24];

            snprintf(index, sizeof index, "[%zu]", i);
            dn_difference_set(difference, one ? one : "absent", other ? other : "absent");
            return differ_in(difference, "stack", index);
        }

        if (!scenes_agree(&first->scenes[i], &second->scenes[i], difference)) {
            return name_the_scene(difference, one);
        }
    }

    return true;
}

static void describe_kept(const dn_kept_scene *kept, char *text, size_t size) {
    if (kept) {
        snprintf(text, size, "of hash %016llx", (unsigned long long)kept->hash);
    } else {
        dn_utf8_copy(text, size, "absent");
    }
}

/* Whether the two agree on every key of `keys`. */
static bool kept_agree(const dn_kept_scenes *keys, const dn_kept_scenes *first,
                       const dn_kept_scenes *second, dn_difference *difference) {
    for (size_t i = 0; dn_kept_at(keys, i); i++) {
        const char *key = dn_kept_at(keys, i)->key;
        const dn_kept_scene *one = dn_kept_find(first, key);
        const dn_kept_scene *other = dn_kept_find(second, key);

        if (!one || !other || one->hash != other->hash) {
            describe_kept(one, difference->first, sizeof difference->first);
            describe_kept(other, difference->second, sizeof difference->second);
            return differ_in(difference, "kept", key);
        }
    }

    return true;
}

bool dn_game_snapshot_equal(const dn_game_snapshot *first, const dn_game_snapshot *second,
                            dn_difference *difference) {
    dn_difference unwanted;

    difference = difference ? difference : &unwanted;
    *difference = (dn_difference){0};

    if (DN_REFUSED_NULL(first) || DN_REFUSED_NULL(second) ||
        DN_REFUSED(!first->stack || !second->stack, "nothing has been captured in the %s snapshot",
                   first->stack ? "second" : "first")) {
        dn_utf8_copy(difference->message, sizeof difference->message, dn_error());
        return false;
    }

    const dn_campaign_copy *one = &first->campaign;
    const dn_campaign_copy *other = &second->campaign;

    return dn_snapshot_equal(one->state, other->state, difference) &&
           stacks_agree(first, second, difference) &&
           kept_agree(one->kept, one->kept, other->kept, difference) &&
           kept_agree(other->kept, one->kept, other->kept, difference);
}
