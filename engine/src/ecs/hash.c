/* The state hash. Each value is hashed with its type and its owner, and the results are added up.
 * A sum owes nothing to tables or rows, which a transient component changes, and lets each column
 * be read straight through. */
#include "ecs/hash.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/type_hash.h"
#include "ecs/guard.h"
#include "ecs/module_state.h"

enum {
    BATCH = 128 /* values at once; few enough to stay in the first cache from field to field */
};

/* Values side by side. Their owners are entities, or indices, or else their own positions. */
typedef struct column {
    const dn_type *type; /* NULL for the entities alone */
    uint64_t key;
    const char *values;
    size_t count;
    const dn_entity *entities;
    const uint32_t *indices;
} column;

typedef struct total {
    uint64_t sum;
    dn_pool *pool;
} total;

static uint64_t owner_of(const column *source, size_t row) {
    if (source->entities) {
        return (uint64_t)source->entities[row].generation << 32 | source->entities[row].index;
    }

    return source->indices ? source->indices[row] : row;
}

static bool add_batch(const column *source, size_t first, size_t count, total *hash) {
    const dn_type *type = source->type;
    uint64_t hashes[BATCH];

    for (size_t i = 0; i < count; i++) {
        hashes[i] = dn_hash_word(source->key, owner_of(source, first + i));
    }

    if (type &&
        !dn_type_hash_each(hash->pool, type, source->values + first * type->size, count, hashes)) {
        return false;
    }

    for (size_t i = 0; i < count; i++) {
        hash->sum += hashes[i];
    }

    return true;
}

static bool add_column(column source, total *hash) {
    if (source.type && source.type->transient) {
        return true;
    }

    for (size_t first = 0; first < source.count; first += BATCH) {
        size_t left = source.count - first;

        if (!add_batch(&source, first, left < BATCH ? left : BATCH, hash)) {
            return false;
        }
    }

    return true;
}

static bool add_table(const dn_table *table, total *hash) {
    column source = {.count = table->count, .entities = table->entities};
    bool added = add_column(source, hash);

    for (size_t i = 0; added && i < table->column_count; i++) {
        source.type = table->columns[i].component->type;
        source.key = table->columns[i].component->key;
        source.values = table->columns[i].values.data;
        added = add_column(source, hash);
    }

    return added;
}

static bool add_set_and_singleton(const dn_component *component, total *hash) {
    column set = {
        .type = component->type,
        .key = component->key,
        .values = component->set.values.data,
        .count = component->set.count,
        .indices = component->set.owners,
    };
    column singleton = {
        .type = component->type,
        .key = dn_hash_word(component->key, 0),
        .values = component->singleton.data,
        .count = component->singleton.data ? 1 : 0,
    };

    return add_column(set, hash) && add_column(singleton, hash);
}

static bool add_module_state(const dn_module_state *state, total *hash) {
    const dn_module_state_desc *desc = state->desc;
    if (!desc->type || desc->type->transient) {
        return true;
    }

    dn_items items = desc->items(state->data);
    column source = {desc->type, dn_id_hash(desc->name), items.data, items.count, NULL, NULL};
    return add_column(source, hash);
}

bool dn_registry_fold(const dn_registry *world, uint64_t *hash, const char *call) {
    if (!dn_check_alone(world, call)) {
        return false;
    }

    total all = {0, world->pool};
    bool added = true;

    for (size_t i = 1; added && i < arrlenu(world->tables); i++) {
        added = add_table(world->tables[i], &all);
    }

    for (size_t i = 0; added && i < arrlenu(world->components); i++) {
        added = add_set_and_singleton(world->components[i], &all);
    }

    for (size_t i = 0; added && i < arrlenu(world->module_states); i++) {
        added = add_module_state(&world->module_states[i], &all);
    }

    if (added) {
        *hash = dn_hash_word(*hash, all.sum);
    }

    return added;
}

bool dn_registry_hash(const dn_registry *world, uint64_t *hash) {
    uint64_t folded = 0;

    if (!hash) {
        return DN_REFUSE("the hash is NULL");
    }

    if (!dn_registry_fold(world, &folded, __func__)) {
        return false;
    }

    *hash = folded;
    return true;
}
