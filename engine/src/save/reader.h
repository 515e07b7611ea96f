/* Reading what writer.h wrote, into today's types. Faults are kept in the cursor, and whatever
 * is dropped is named in a warning, once. */
#ifndef DUNLIN_SAVE_READER_H
#define DUNLIN_SAVE_READER_H

#include "core/field_path.h"
#include "core/id_map.h"
#include "prefab/catalog.h"
#include "save/bytes.h"
#include "save/convert.h"

typedef struct dn_read_leaf {
    dn_field saved;
    dn_field_search today;
    size_t items;   /* how many of today's the saved value holds: nearly always one */
    dn_loss warned; /* the worst so far */
} dn_read_leaf;

typedef struct dn_read_type {
    const char *name;
    const dn_type *today; /* NULL if it is unknown */
    dn_read_leaf *leaves;
    bool warned;
} dn_read_type;

typedef struct dn_reader {
    const char *file;
    const dn_catalog *catalog;
    dn_cursor in;
    dn_read_type *types;
    dn_read_type nothing; /* stands in after a fault */
    size_t spent;
    dn_id_map warnings; /* by their hashes */
} dn_reader;

/* Reads the names and descriptions that a body starts with. */
void dn_reader_begin(dn_reader *reader);
void dn_reader_free(dn_reader *reader);

/* Counts memory that is about to be taken. Past the limit that is a fault, and it returns false. */
bool dn_reader_spend(dn_reader *reader, size_t count, size_t size);

/* Reads which type follows. An unknown one is warned of, once. Never NULL. */
dn_read_type *dn_read_which_type(dn_reader *reader);

/* Reads one value over the type's defaults. `value` is unused if the type is unknown or a tag. */
void dn_read_fields(dn_reader *reader, dn_read_type *type, void *value);

/* Each returns a list of core/values.h. The first leaves out unknown types. The second reads a list
 * of at most one as `type`, which may be NULL, whatever that was called then. Without a type
 * it warns that the scene has no `role`, unless that is NULL too. */
dn_value *dn_read_values(dn_reader *reader);
dn_value *dn_read_value_as(dn_reader *reader, const dn_type *type, const char *role);

/* What a saved path leads to today. The field is all zero if it was not found. */
dn_field_search dn_leaf_find(const dn_type *type, const char *path);

#endif
