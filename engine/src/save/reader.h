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

    size_t item_type;           /* of a list: the index of its items' description */
    struct dn_read_items *list; /* that, matched to today's items once one is read */
} dn_read_leaf;

/* Where a value lies, for a migration to read it again. */
typedef struct dn_read_value {
    const uint8_t *at;
    uint32_t owner; /* the index of its entity, or DN_NO_OWNER */
} dn_read_value;

#define DN_NO_OWNER UINT32_MAX

typedef struct dn_read_type {
    const char *name;
    const dn_type *today; /* NULL if it is unknown */
    dn_read_leaf *leaves;
    dn_read_value *values; /* if the save is to be migrated */
    bool warned, migrated;
} dn_read_type;

/* A warning that waits, since a migration may yet read what it says is dropped. */
typedef struct dn_held_warning {
    char *text;
    dn_id subject; /* the type or the leaf */
} dn_held_warning;

typedef struct dn_reader {
    char *file;
    const dn_catalog *catalog;
    dn_cursor in;
    dn_pool *pool; /* for the lists that it reads */
    int format, game_version;
    dn_read_type *types;
    struct dn_read_items **lists;
    dn_read_type nothing; /* stands in after a fault */
    size_t spent;
    dn_id_map warnings; /* by their hashes */
    bool quiet;         /* gives none */

    /* These are for a save that is to be migrated. */
    uint8_t *copy; /* of its bytes */
    dn_held_warning *held;
    dn_id_map migrated; /* the subjects that a migration has read */
    bool keeps_values;  /* those that are being read are the scene's own */
} dn_reader;

/* Reads the versions, names and descriptions that an encoding starts with. Fails, saying why, on a
 * version that is too new. Freeing gives the warnings that were held. */
bool dn_reader_begin(dn_reader *reader, dn_bytes bytes);
void dn_reader_free(dn_reader *reader);

/* Counts memory that is about to be taken. Past the limit that is a fault, and it returns false. */
bool dn_reader_spend(dn_reader *reader, size_t count, size_t size);

/* Reads which type follows. An unknown one is warned of, once. Never NULL. */
dn_read_type *dn_read_which_type(dn_reader *reader);

/* Reads one value over the type's defaults. `value` is unused if the type is unknown or a tag. */
void dn_read_fields(dn_reader *reader, dn_read_type *type, void *value);

/* Notes that the next value is an entity's, or DN_NO_OWNER's, if the save is to be migrated. */
void dn_reader_keep_value(dn_reader *reader, dn_read_type *type, uint32_t owner);

/* Reads a value that was noted so, as another type. */
void dn_read_again(dn_reader *reader, dn_read_type *type, size_t index, const dn_type *as,
                   void *value);

/* Each returns a list of core/values.h. The first leaves out unknown types. The second reads a list
 * of at most one as `type`, which may be NULL, whatever that was called then. Without a type
 * it warns that the scene has no `role`, unless that is NULL too. */
dn_value *dn_read_values(dn_reader *reader);
dn_value *dn_read_value_as(dn_reader *reader, const dn_type *type, const char *role);

/* What a saved path leads to today. The field is all zero if it was not found. */
dn_field_search dn_leaf_find(const dn_type *type, const char *path);

#endif
