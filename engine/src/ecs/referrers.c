#include "ecs/referrers.h"

#include "core/array.h"
#include "core/field.h"
#include "core/id_map.h"
#include "dunlin/hook.h"
#include "dunlin/query.h"
#include "dunlin/sleep.h"
#include "ecs/module_state.h"

#include <stdlib.h>

enum {
    SPARE_ENTRIES = 64
};

/* An entry stays when its component goes or changes, so each is checked before it is believed. */
typedef struct entry {
    dn_entity entity;
    ptrdiff_t next; /* of the same target, or -1 */
} entry;

typedef struct reverse_index {
    struct reverse_index *next; /* of another type */
    const dn_type *type;
    size_t offset;

    bool is_built;
    size_t room; /* for entries, past which it is built afresh to shed the stale ones */
    dn_id_map first_by_target;

    /* Arrays of core/array.h. */
    entry *entries;
    dn_entity *found;
} reverse_index;

/* Zero if the entity has no such component, or it refers to nothing. */
static uint64_t target_of(const reverse_index *index, const dn_registry *world, dn_entity entity) {
    const char *component = dn_get(world, entity, index->type);
    return component ? dn_entity_key(*(const dn_entity *)(component + index->offset)) : 0;
}

static void add_entry(reverse_index *index, const dn_registry *world, dn_entity entity) {
    uint64_t target = target_of(index, world, entity);

    if (target != 0) {
        entry added = {entity, dn_id_map_get_index(&index->first_by_target, target)};

        dn_id_map_put_index(&index->first_by_target, target, arrlenu(index->entries));
        arrput(index->entries, added);
    }
}

static void build(reverse_index *index, dn_registry *world) {
    dn_query_desc query = {{{index->type, DN_ACCESS_WITH}, DN_OPTIONAL(dn_asleep)}};

    dn_id_map_clear(&index->first_by_target);
    arrclear(index->entries);

    for (dn_iter it = dn_query(world, &query); dn_iter_each(&it);) {
        add_entry(index, world, it.entity);
    }

    index->room = 2 * dn_query_count(world, &query) + SPARE_ENTRIES;
    index->is_built = true;
}

static int compare_entities(const void *a, const void *b) {
    uint32_t left = ((const dn_entity *)a)->index;
    uint32_t right = ((const dn_entity *)b)->index;

    return (left > right) - (left < right);
}

/* Unlinks the stale entries after the first, so that no later search visits them. */
static void collect(reverse_index *index, const dn_registry *world, uint64_t target) {
    entry *kept = NULL;

    for (ptrdiff_t at = dn_id_map_get_index(&index->first_by_target, target); at >= 0;) {
        entry *next = &index->entries[at];
        bool is_current = target_of(index, world, next->entity) == target;

        if (is_current) {
            arrput(index->found, next->entity);
        }

        if (is_current || !kept) {
            kept = next;
        } else {
            kept->next = next->next;
        }

        at = next->next;
    }
}

static reverse_index *first_index(void *state) {
    return state ? *(reverse_index **)state : NULL;
}

static void forget(void *state, dn_items items) {
    (void)items;

    for (reverse_index *index = first_index(state); index; index = index->next) {
        index->is_built = false;
    }
}

static void release(void *state) {
    for (reverse_index *index = first_index(state), *next; index; index = next) {
        next = index->next;
        dn_id_map_free(&index->first_by_target);
        arrfree(index->entries);
        arrfree(index->found);
        dn_free(index);
    }
}

static const dn_module indexes = {.state = {.name = "referrers",
                                            .size = sizeof(reverse_index *),
                                            .release = release,
                                            .restore = forget}};

dn_referrers dn_referrers_of(dn_registry *world, const dn_type *type, dn_entity target) {
    reverse_index *index = first_index(dn_module_state_of(world, &indexes));
    while (index && !dn_type_equal(index->type, type)) {
        index = index->next;
    }

    if (!index) {
        return (dn_referrers){0};
    }

    if (!index->is_built) {
        build(index, world);
    }

    arrclear(index->found);
    collect(index, world, dn_entity_key(target));

    /* The order of the entries depends on when the index was built. */
    if (arrlenu(index->found) > 1) {
        qsort(index->found, arrlenu(index->found), sizeof(dn_entity), compare_entities);
    }

    return (dn_referrers){index->found, arrlenu(index->found)};
}

static void note_added(const dn_hook_call *call) {
    reverse_index *index = call->user;

    index->is_built &= !call->restoring && arrlenu(index->entries) < index->room;
    if (index->is_built) {
        add_entry(index, call->world, call->entity);
    }
}

void dn_referrers_install(dn_registry *world, const dn_type *type, size_t offset) {
    reverse_index **first = dn_module_state_of(world, &indexes);
    first = first ? first : dn_module_install(world, &indexes, (dn_module_setup){0});

    reverse_index *index = dn_alloc(sizeof *index);
    *index = (reverse_index){.type = type, .offset = offset, .next = *first};
    *first = index;
    dn_hook_add(world, &(dn_hook_desc){.type = type, .on_add = note_added, .user = index});
}
