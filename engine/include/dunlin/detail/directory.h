/* The workings of DN_GET and DN_MUT. Names that end in an underscore are not part of the API.
 *
 * Reaching a component is mostly waiting for memory. With the common case inline, the processor can
 * wait for more look-ups at once. */
#ifndef DUNLIN_DETAIL_DIRECTORY_H
#define DUNLIN_DETAIL_DIRECTORY_H

#include "dunlin/registry.h"

DN_BEGIN_API

/* An entity's record is its generation, table and row, from the low bits up. */
#define DN_GENERATION_BITS_ 20
#define DN_TABLE_BITS_ 19

#define DN_TYPE_CACHE_SIZE_ 256

#ifdef __GNUC__
#define DN_LIKELY_(condition) __builtin_expect(!!(condition), 1)
#else
#define DN_LIKELY_(condition) (condition)
#endif

/* Where one type's values are. */
typedef struct dn_columns_ {
    char **by_table; /* NULL for a table that lacks the type */
    size_t reach;    /* the length of both */
    char **writable; /* the same, but NULL also where dn_mut has a write to record */
} dn_columns_;

typedef struct dn_cached_type_ {
    const dn_type *type;
    dn_columns_ *columns;
} dn_cached_type_;

/* The first member of a registry. It is all a cache: whatever it lacks, dn_get and dn_mut find. */
typedef struct dn_directory_ {
    const uint64_t *records;
    size_t record_count; /* zero while parallel systems run, whose access must be checked */
    dn_cached_type_ types[DN_TYPE_CACHE_SIZE_];
} dn_directory_;

static inline uint32_t dn_record_generation_(uint64_t record) {
    return record & ((1 << DN_GENERATION_BITS_) - 1);
}

static inline uint32_t dn_record_table_(uint64_t record) {
    return (record >> DN_GENERATION_BITS_) & ((1 << DN_TABLE_BITS_) - 1);
}

static inline size_t dn_record_row_(uint64_t record) {
    return (size_t)(record >> (DN_GENERATION_BITS_ + DN_TABLE_BITS_));
}

/* Descriptions that the linker put side by side never share an entry. */
static inline size_t dn_type_cache_index_(const dn_type *type) {
    return (uintptr_t)type / 32 % DN_TYPE_CACHE_SIZE_;
}

static inline const void *dn_look_up_(const dn_registry *world, dn_entity entity,
                                      const dn_type *type, bool write) {
    const dn_directory_ *directory = (const dn_directory_ *)(const void *)world;

    if (DN_LIKELY_(directory && entity.index < directory->record_count &&
                   directory->types[dn_type_cache_index_(type)].type == type)) {
        const dn_columns_ *columns = directory->types[dn_type_cache_index_(type)].columns;
        uint64_t record = directory->records[entity.index];
        uint32_t table = dn_record_table_(record);
        char *const *by_table = write ? columns->writable : columns->by_table;

        if (DN_LIKELY_(dn_record_generation_(record) == entity.generation &&
                       table < columns->reach && by_table[table])) {
            return by_table[table] + dn_record_row_(record) * type->size;
        }
    }

    return write ? dn_mut((dn_registry *)world, entity, type) : dn_get(world, entity, type);
}

static inline void *dn_look_up_mut_(dn_registry *world, dn_entity entity, const dn_type *type) {
    return (void *)dn_look_up_(world, entity, type, true);
}

DN_END_API

#endif
