/* A hash map from non-zero 64-bit keys to pointers. All zero is an empty map. It has no iteration,
 * so no result can depend on the order of its slots. */
#ifndef DUNLIN_CORE_ID_MAP_H
#define DUNLIN_CORE_ID_MAP_H

#include "dunlin/entity.h"

typedef struct dn_id_slot {
    uint64_t key;
    void *value;
} dn_id_slot;

typedef struct dn_id_map {
    dn_id_slot *slots;
    size_t capacity; /* a power of two */
    size_t count;
} dn_id_map;

/* Zero only for the null entity. */
static inline uint64_t dn_entity_key(dn_entity entity) {
    return (uint64_t)entity.generation << 32 | entity.index;
}

/* Returns NULL if the key is absent. */
void *dn_id_map_get(const dn_id_map *map, uint64_t key);

void dn_id_map_put(dn_id_map *map, uint64_t key, void *value);
void dn_id_map_remove(dn_id_map *map, uint64_t key);

/* A map may hold places in an array instead of pointers. An absent key gives -1. */
static inline ptrdiff_t dn_id_map_get_index(const dn_id_map *map, uint64_t key) {
    return (ptrdiff_t)(uintptr_t)dn_id_map_get(map, key) - 1;
}

static inline void dn_id_map_put_index(dn_id_map *map, uint64_t key, size_t index) {
    dn_id_map_put(map, key, (void *)((uintptr_t)index + 1));
}

/* Makes room for `count` keys in all, so that putting them allocates nothing. */
void dn_id_map_reserve(dn_id_map *map, size_t count);

/* Removes every key and keeps the storage. */
void dn_id_map_clear(dn_id_map *map);

void dn_id_map_free(dn_id_map *map);

#endif
