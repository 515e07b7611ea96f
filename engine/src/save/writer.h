/* Writing described values. The file gains a description of each type that is used, by the paths of
 * its leaves, and the name of each ID. A list is a leaf: its count, and then its items, which are
 * described as a type with no name and the one field "item". A dn_string is written as text. */
#ifndef DUNLIN_SAVE_WRITER_H
#define DUNLIN_SAVE_WRITER_H

#include "core/id_map.h"
#include "dunlin/list.h"

typedef struct dn_leaf {
    char *path;     /* such as "rules[2].parallax.x" */
    dn_field field; /* its offset counts from the start of the type */
    size_t item;    /* of a list: the index of its items' description */
} dn_leaf;

typedef struct dn_written_type {
    const dn_type *type; /* NULL if it describes the items of lists */
    dn_field item;       /* which are then these */
    dn_leaf *leaves;
} dn_written_type;

/* All zero is a new writer. */
typedef struct dn_writer {
    dn_pool *pool; /* has the lists of the values; none may be stale */
    uint8_t *out;
    dn_written_type *types;
    dn_id *ids;
    dn_id_map seen_ids;
} dn_writer;

/* Writes which type follows. The result is good until the next type is written. */
const dn_written_type *dn_write_type(dn_writer *writer, const dn_type *type);
void dn_write_fields(dn_writer *writer, const dn_written_type *type, const void *value);

/* A list of core/values.h, each with its type. */
void dn_write_values(dn_writer *writer, const dn_value *values);

/* Frees the writer, and returns what it wrote, after the versions, the names and the descriptions,
 * as an array of core/array.h. */
uint8_t *dn_writer_finish(dn_writer *writer, int game_version);

#endif
