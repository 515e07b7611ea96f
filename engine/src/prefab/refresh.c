/* Passing the changes of a reloaded prefab on to its entities, by a three-way merge of each field:
 * the entity's value, its baseline's and the new prefab's. A field follows the prefab if it still
 * equals the baseline, and is not overridden. */
#include "prefab/store.h"

#include "core/array.h"
#include "core/values.h"
#include "core/walk.h"
#include "dunlin/query.h"
#include "dunlin/sleep.h"
#include "ecs/component.h"

#include <string.h>

typedef struct update {
    dn_prefabs *prefabs;
    dn_entity entity;
    dn_baseline old;
    const dn_value *fresh; /* the new values of its part */
    uint32_t baseline;     /* the one that it will have */
} update;

/* One component: the entity's, and the prefab's before and after. */
typedef struct versions {
    update *run;
    const dn_type *type;
    char *current;
    const char *old, *new;
    bool changed;
} versions;

/* Without a leaf, whether any of the component is. */
static bool is_overridden(const dn_baseline *baseline, const dn_type *type, const dn_field *leaf) {
    for (size_t i = 0; i < arrlenu(baseline->overrides); i++) {
        const dn_override_range *range = &baseline->overrides[i];

        if (dn_type_equal(range->type, type) && (!leaf || dn_override_covers(range, leaf))) {
            return true;
        }
    }

    return false;
}

static bool agree(const update *run, const dn_field *field, const void *a, const void *b) {
    dn_pool *pool = dn_registry_pool(run->prefabs->world);
    return dn_field_equal_in(field, pool, a, pool, b);
}

/* A list follows as a whole, or not at all. */
static dn_walk_step follow_leaf(const dn_visit *visit, void *user) {
    if (!dn_field_is_leaf(&visit->field)) {
        return DN_WALK_INTO;
    }

    versions *value = user;
    update *run = value->run;
    char *current = value->current + visit->offset;
    const char *old = value->old + visit->offset;
    const char *new = value->new + visit->offset;
    dn_field leaf = visit->field;
    leaf.offset = visit->offset;

    if (agree(run, &leaf, old, new) || is_overridden(&run->old, value->type, &leaf)) {
        return DN_WALK_OVER;
    }

    if (agree(run, &leaf, current, old)) {
        memcpy(current, new, leaf.size);
        value->changed = true;
    } else if (agree(run, &leaf, current, new)) {
        /* What play chose would otherwise pass for the prefab's value at the next edit. */
        dn_override_range range = {value->type, leaf.offset, leaf.size};
        run->baseline = dn_baseline_with_override(run->prefabs, run->baseline, range);
    }

    return DN_WALK_OVER;
}

/* A prefab's value as it would be in an entity. The copy joins `copies`. */
static const char *as_component(dn_value **copies, dn_value value) {
    char *copy = dn_values_add(copies, value);

    dn_type_complete(value.type, copy);
    return copy;
}

/* Where the prefab lacks the component, before or after, its defaults stand in. */
static void follow_fields(update *run, const dn_type *type) {
    dn_registry *world = run->prefabs->world;
    dn_value *copies = NULL;
    versions value = {
        .run = run,
        .type = type,
        .current = dn_values_add(&copies, (dn_value){type, dn_get(world, run->entity, type)}),
    };
    value.old = as_component(&copies, (dn_value){type, dn_values_find(run->old.values, type)});
    value.new = as_component(&copies, (dn_value){type, dn_values_find(run->fresh, type)});

    dn_walk(dn_field_of_type(type), follow_leaf, &value);
    if (value.changed) {
        dn_set(world, run->entity, (dn_value){type, value.current});
    }

    dn_values_free(copies);
}

/* One that play has removed stays removed. */
static void follow_kept_or_added(update *run, dn_value value) {
    dn_registry *world = run->prefabs->world;
    const void *old = dn_values_find(run->old.values, value.type);

    if (old && memcmp(old, value.data, value.type->size) == 0) {
        return;
    }

    if (dn_has(world, run->entity, value.type)) {
        follow_fields(run, value.type);
    } else if (!old && dn_alive(world, run->entity)) {
        dn_set(world, run->entity, value);
    }
}

static bool is_untouched(const update *run, dn_value old, const void *current) {
    dn_field whole = dn_field_of_type(old.type);
    dn_value *copies = NULL;
    bool is_same = agree(run, &whole, current, as_component(&copies, old));

    dn_values_free(copies);
    return is_same && !is_overridden(&run->old, old.type, NULL);
}

/* It stays if it was overridden or changed, or if another component requires it. */
static void follow_removed(update *run, dn_value old) {
    dn_registry *world = run->prefabs->world;
    const void *current = dn_get(world, run->entity, old.type);

    if (current && dn_is_required(world, run->entity, old.type)) {
        follow_fields(run, old.type);
    } else if (current && is_untouched(run, old, current)) {
        dn_remove(world, run->entity, old.type);
    }
}

static void follow(update *run) {
    for (size_t i = 0; i < arrlenu(run->fresh); i++) {
        follow_kept_or_added(run, run->fresh[i]);
    }

    /* Backwards, since a component tends to be listed after those that it requires. */
    for (size_t i = arrlenu(run->old.values); i-- > 0;) {
        if (!dn_values_find(run->fresh, run->old.values[i].type)) {
            follow_removed(run, run->old.values[i]);
        }
    }

    if (DN_HAS(run->prefabs->world, run->entity, dn_origin)) {
        DN_MUT(run->prefabs->world, run->entity, dn_origin)->baseline = run->baseline;
    }
}

void dn_prefab_follow_values(dn_registry *world, dn_entity entity, dn_value *before,
                             const dn_value *after) {
    const dn_origin *origin = DN_GET(world, entity, dn_origin);

    if (origin) {
        follow(&(update){.prefabs = dn_prefabs_of(world, __func__),
                         .entity = entity,
                         .old.values = before,
                         .fresh = after,
                         .baseline = origin->baseline});
    }
}

static void update_entity(dn_prefabs *prefabs, const dn_prefab *prefab, dn_entity entity) {
    const dn_origin *origin = DN_GET(prefabs->world, entity, dn_origin);
    if (!origin) {
        return;
    }

    update run = {
        .prefabs = prefabs, .entity = entity, .old = prefabs->baselines[origin->baseline]};
    const dn_part *part = dn_part_at(prefab, run.old.place);
    if (!part || run.old.serial == prefab->serial) {
        return;
    }

    run.baseline = dn_baseline_for(prefabs, prefab, part, run.old.place);
    run.fresh = prefabs->baselines[run.baseline].values;
    for (size_t i = 0; i < arrlenu(run.old.overrides); i++) {
        run.baseline = dn_baseline_with_override(prefabs, run.baseline, run.old.overrides[i]);
    }

    follow(&run);
}

static void update_entities(dn_prefabs *prefabs, dn_id id, const dn_prefab *prefab) {
    dn_entity *entities = NULL;

    for (dn_iter it = DN_QUERY(prefabs->world, DN_READ(dn_origin), DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        if (DN_ITEM(&it, dn_origin)->prefab == id) {
            arrput(entities, it.entity);
        }
    }

    for (size_t i = 0; i < arrlenu(entities); i++) {
        update_entity(prefabs, prefab, entities[i]);
    }

    arrfree(entities);
}

void dn_prefabs_refresh(dn_registry *world) {
    dn_prefabs *prefabs = dn_prefabs_of(world, __func__);
    for (size_t i = 0; i < arrlenu(prefabs->watches); i++) {
        dn_watch seen = prefabs->watches[i];
        const dn_prefab *prefab = dn_assets_find(prefabs->assets, DN_PREFAB_KIND, seen.prefab);

        if (prefab && prefab->serial != seen.serial) {
            prefabs->watches[i].serial = prefab->serial;
            update_entities(prefabs, seen.prefab, prefab);
        }
    }
}
