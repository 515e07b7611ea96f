/* Checking links that come from a file, before anything follows them. */
#include "transform/family.h"

#include "core/array.h"
#include "dunlin/log.h"
#include "ecs/slots.h"
#include "ecs/snapshot/snapshot.h"

typedef struct census {
    const dn_record *generations;
    size_t slot_count;
    const dn_family **by_index;
    dn_entity *reached; /* from the roots, so far */
} census;

static const dn_family *family_of(const census *all, dn_entity entity) {
    bool is_current =
        entity.index < all->slot_count && all->generations[entity.index] == entity.generation;

    return is_current ? all->by_index[entity.index] : NULL;
}

/* Each child must point back at the one before, so the list cannot be a loop. */
static bool reach_children(census *all, dn_entity parent) {
    const dn_family *above = all->by_index[parent.index];
    dn_entity before = DN_NO_ENTITY;

    for (dn_entity child = above->first_child; !dn_entity_is_null(child);) {
        const dn_family *family = family_of(all, child);

        if (!family || !dn_entity_equal(family->parent, parent) ||
            !dn_entity_equal(family->previous_sibling, before)) {
            return false;
        }

        arrput(all->reached, child);
        before = child;
        child = family->next_sibling;
    }

    return dn_entity_equal(above->last_child, before);
}

static bool is_root(const dn_family *family) {
    return dn_entity_is_null(family->parent) && dn_entity_is_null(family->previous_sibling) &&
           dn_entity_is_null(family->next_sibling);
}

bool dn_family_check(const dn_snapshot *snapshot) {
    const dn_run *slots = &snapshot->runs[DN_RUNS_BOOKS][DN_BOOK_SLOTS];
    const dn_run *members = dn_snapshot_find(snapshot, DN_RUNS_SETS, DN_TYPE(dn_family));
    if (!members) {
        return true;
    }

    census all = {.generations = slots->data, .slot_count = slots->count};
    all.by_index = dn_alloc((slots->count + 1) * sizeof *all.by_index);

    for (size_t i = 0; i < members->count; i++) {
        uint32_t index = members->owners[i];
        all.by_index[index] = dn_run_at(members, i);

        if (is_root(all.by_index[index])) {
            arrput(all.reached, ((dn_entity){index, (uint32_t)all.generations[index]}));
        }
    }

    bool sound = true;
    for (size_t i = 0; sound && i < arrlenu(all.reached); i++) {
        sound = reach_children(&all, all.reached[i]);
    }

    sound = sound && arrlenu(all.reached) == members->count;
    arrfree(all.reached);
    dn_free(all.by_index);
    return sound || dn_fail("the links between parents and children do not form trees");
}
