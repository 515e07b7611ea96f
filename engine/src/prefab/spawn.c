/* Spawning: an entity for each part of a prefab, from the part's values and the caller's edits. */
#include "prefab/spawn.h"

#include "core/array.h"
#include "core/field.h"
#include "core/refuse.h"
#include "core/values.h"
#include "dunlin/hierarchy.h"
#include "dunlin/prefab.h"
#include "ecs/guard.h"
#include "ecs/spawn.h"

#include <math.h>

enum {
    /* A part's own, those that edits add, its transform and its origin. */
    MOST_VALUES = 2 * DN_PREFAB_VALUE_LIMIT + 2
};

/* Leads the values of a deferred spawn. */
typedef struct dn_prefab_request {
    dn_id prefab;
    dn_vec2 position;
} dn_prefab_request;

DN_TYPE_DEFINE(dn_prefab_request, .transient = true);

typedef struct value_list {
    dn_value at[MOST_VALUES];
    size_t count;
} value_list;

static void put_value(value_list *list, dn_value value) {
    size_t index = 0;

    while (index < list->count && !dn_type_equal(list->at[index].type, value.type)) {
        index++;
    }

    if (index < MOST_VALUES) {
        list->at[index] = value;
        list->count += index == list->count;
    }
}

static dn_entity spawn_part(const dn_spawning *spawning, const dn_part *part, uint64_t place) {
    dn_prefabs *prefabs = spawning->prefabs;
    dn_origin origin = {spawning->id, part->name,
                        dn_baseline_for(prefabs, spawning->prefab, part, place)};

    value_list values;
    values.at[0] = (dn_value){DN_TYPE(dn_origin), &origin};
    values.count = 1;

    for (size_t i = 0; i < arrlenu(part->values); i++) {
        values.at[values.count++] = prefabs->baselines[origin.baseline].values[i];
    }

    for (size_t i = 0; i < spawning->edit_count; i++) {
        const dn_edit *edit = &spawning->edits[i];

        if (edit->part == part) {
            put_value(&values, (dn_value){edit->range.type, edit->data});
            origin.baseline = dn_baseline_with_override(prefabs, origin.baseline, edit->range);
        }
    }

    if (part != &spawning->prefab->root || dn_entity_is_null(spawning->promised)) {
        return dn_spawn(prefabs->world, values.at, values.count);
    }

    dn_spawn_promised(prefabs->world, spawning->promised, values.at, values.count);
    return spawning->promised;
}

/* An add hook may destroy any of the entities on the way. */
static dn_entity spawn_tree(const dn_spawning *spawning, const dn_part *part, uint64_t place) {
    dn_registry *world = spawning->prefabs->world;
    dn_entity entity = spawn_part(spawning, part, place);

    for (size_t i = 0; i < arrlenu(part->children) && dn_alive(world, entity); i++) {
        const dn_part *below = &part->children[i];
        dn_entity child = spawn_tree(spawning, below, dn_place_below(place, below->name));

        if (dn_alive(world, child) && dn_alive(world, entity)) {
            dn_set_parent(world, child, entity, DN_KEEP_LOCAL);
        } else if (dn_alive(world, child)) {
            dn_destroy(world, child);
        }
    }

    return entity;
}

dn_entity dn_spawning_finish(const dn_spawning *spawning) {
    dn_prefabs_watch(spawning->prefabs, spawning->id, spawning->prefab->serial);
    return spawn_tree(spawning, &spawning->prefab->root, 0);
}

const void *dn_spawning_value(const dn_spawning *spawning, const dn_part *part,
                              const dn_type *type) {
    for (size_t i = spawning->edit_count; i-- > 0;) {
        const dn_edit *edit = &spawning->edits[i];

        if (edit->part == part && dn_type_equal(edit->range.type, type)) {
            return edit->data;
        }
    }

    return dn_values_find(part->values, type);
}

void dn_spawning_place(dn_spawning *spawning, dn_vec2 position) {
    const dn_part *root = &spawning->prefab->root;
    const dn_transform *pose = dn_spawning_value(spawning, root, DN_TYPE(dn_transform));
    dn_override_range range = {DN_TYPE(dn_transform), offsetof(dn_transform, position),
                               sizeof position};

    spawning->pose = pose ? *pose : dn_transform_at(0, 0);
    spawning->pose.position = position;
    spawning->edits[spawning->edit_count++] = (dn_edit){root, &spawning->pose, range};
}

static bool check_request(dn_id prefab, dn_vec2 position, const char *call) {
    if (prefab == 0) {
        return dn_refuse(call, "no prefab is named");
    }

    return (isfinite(position.x) && isfinite(position.y)) ||
           dn_refuse(call, "the position is not finite");
}

static bool check_values(const dn_value *values, size_t count, const char *call) {
    if (count > DN_PREFAB_VALUE_LIMIT) {
        return dn_refuse(call, "there are more than %d values", DN_PREFAB_VALUE_LIMIT);
    }

    for (size_t i = 0; i < count; i++) {
        if (!values || !values[i].type) {
            return dn_refuse(call, "a type is NULL");
        }
    }

    return true;
}

dn_prefabs *dn_spawning_begin(dn_registry *world, dn_id prefab, dn_vec2 position,
                              const char *call) {
    bool accepted = dn_begin_change(world, call, "dn_defer_prefab_spawn") &&
                    check_request(prefab, position, call);

    return accepted ? dn_prefabs_of(world, call) : NULL;
}

static dn_entity spawn(dn_prefabs *prefabs, dn_prefab_request request, dn_entity promised,
                       const dn_value *values, size_t count) {
    const dn_prefab *prefab =
        prefabs ? dn_assets_get(prefabs->assets, DN_PREFAB_KIND, request.prefab) : NULL;
    if (!prefab) {
        return DN_NO_ENTITY;
    }

    dn_edit edits[DN_PREFAB_VALUE_LIMIT + 1];
    dn_spawning spawning = {.prefabs = prefabs,
                            .id = request.prefab,
                            .prefab = prefab,
                            .promised = promised,
                            .edits = edits,
                            .edit_count = count};

    for (size_t i = 0; i < count; i++) {
        dn_override_range whole = {values[i].type, 0, values[i].type->size};
        edits[i] = (dn_edit){&prefab->root, values[i].data, whole};
    }

    dn_spawning_place(&spawning, request.position);
    return dn_spawning_finish(&spawning);
}

static dn_entity spawn_now(dn_registry *world, dn_prefab_request request, const dn_value *values,
                           size_t count, const char *call) {
    if (!check_values(values, count, call)) {
        return DN_NO_ENTITY;
    }

    dn_prefabs *prefabs = dn_spawning_begin(world, request.prefab, request.position, call);
    return spawn(prefabs, request, DN_NO_ENTITY, values, count);
}

dn_entity dn_prefab_spawn(dn_registry *world, dn_id prefab, dn_vec2 position) {
    return spawn_now(world, (dn_prefab_request){prefab, position}, NULL, 0, __func__);
}

dn_entity dn_prefab_spawn_with(dn_registry *world, dn_id prefab, dn_vec2 position,
                               const dn_value *values, size_t value_count) {
    return spawn_now(world, (dn_prefab_request){prefab, position}, values, value_count, __func__);
}

static bool build(dn_registry *world, dn_entity promised, const dn_value *values, size_t count) {
    const dn_prefab_request *request = values[0].data;
    dn_prefabs *prefabs = dn_prefabs_of(world, "dn_defer_prefab_spawn");

    return !dn_entity_is_null(spawn(prefabs, *request, promised, values + 1, count - 1));
}

static dn_entity spawn_later(dn_registry *world, dn_prefab_request request, const dn_value *values,
                             size_t count, const char *call) {
    if (!check_request(request.prefab, request.position, call) ||
        !check_values(values, count, call)) {
        return DN_NO_ENTITY;
    }

    dn_value all[DN_PREFAB_VALUE_LIMIT + 1];
    all[0] = (dn_value){DN_TYPE(dn_prefab_request), &request};

    for (size_t i = 0; i < count; i++) {
        all[i + 1] = values[i];
    }

    return dn_defer_build(world, build, all, count + 1, call);
}

dn_entity dn_defer_prefab_spawn(dn_registry *world, dn_id prefab, dn_vec2 position) {
    return spawn_later(world, (dn_prefab_request){prefab, position}, NULL, 0, __func__);
}

dn_entity dn_defer_prefab_spawn_with(dn_registry *world, dn_id prefab, dn_vec2 position,
                                     const dn_value *values, size_t value_count) {
    return spawn_later(world, (dn_prefab_request){prefab, position}, values, value_count, __func__);
}
