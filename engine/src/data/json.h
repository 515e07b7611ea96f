/* `data` turns files into values and back. It knows nothing of what they mean: each loader, higher
 * up, calls it with the description of a type or picks the JSON apart by hand.
 *
 * On the way in, disk.h makes the system's calls, file.h reads a whole file, json_file.c has
 * jansson parse it, and json_read.c fills a described struct from the result. On the way out,
 * json_write.c makes JSON from a struct, and file.h writes it. Two variants build on those:
 * json_values.h serves files that must survive a bad value, such as settings, and assign.h sets one
 * field from typed text.
 * Beside them are the encodings that files use: base64.h, compress.h and utf8.h.
 *
 * Every error says where it is. For that, a JSON value is handed round as a dn_json, which links to
 * its parent, so that a failure can spell out "file: key.path[2]". */
#ifndef DUNLIN_DATA_JSON_H
#define DUNLIN_DATA_JSON_H

#include "dunlin/list.h"

#include <jansson.h>

enum {
    DN_NESTING_LIMIT = 128,
    DN_JSON_PLACE_SIZE = 768
};

/* A value and the way to it. A child points to its parent, so it must not outlive it. */
typedef struct dn_json {
    json_t *value; /* NULL if the key or index is absent */
    const struct dn_json *parent;
    const char *key; /* the file's name at the root; NULL for an array's item */
    size_t index;
    bool can_go_on;            /* at the root: its reader passes faults to dn_json_go_on */
    bool ignores_unknown_keys; /* at the root: dn_json_read passes over them, and over nulls */
    dn_pool *pool;             /* for the lists and strings that are read from it and below it */
} dn_json;

/* Both accept a byte order mark, and refuse duplicate keys and deep nesting. The root borrows
 * `file`; release it with dn_json_free. */
bool dn_json_parse(const char *file, const void *bytes, size_t size, dn_json *root);
bool dn_json_load(const char *file, dn_json *root);
void dn_json_free(dn_json *root);

/* Returns the text, for dn_free, in the form that jansson's `flags` ask for. */
char *dn_json_print(const json_t *value, size_t flags);

/* As dn_json_load for a file that holds an object, but comments and trailing commas are passed
 * over, and a value that is not JSON reads as null. */
bool dn_json_salvage(const char *file, dn_json *root);

/* Returns the indented text of a file, with its last newline, for dn_free. */
char *dn_json_print_file(const json_t *value);

/* The same for a described value. Fails, with a message that starts with `file`, unless all of the
 * value would be read back. */
char *dn_json_print_value(dn_pool *pool, const char *file, const dn_type *type, const void *value);

/* Writes a file's text with dn_file_write. NULL, from a failed dn_json_write, fails. */
bool dn_json_save(const char *file, const json_t *value);

dn_json dn_json_member(const dn_json *object, const char *key);
dn_json dn_json_item(const dn_json *array, size_t index);

/* Whether an object has all the keys of one group, in a list such as "frames meta|clips cell",
 * which may be NULL. */
bool dn_json_has_keys(const dn_json *object, const char *groups);

/* Writes "file: key.path[2]". */
void dn_json_place(const dn_json *at, char place[DN_JSON_PLACE_SIZE]);

/* Fails with "file: key.path[2]: message". */
bool dn_json_fail(const dn_json *at, const char *format, ...) DN_PRINTF(2, 3);

/* Puts "file: key.path[2]: " in front of dn_error, and returns false. */
bool dn_json_fail_here(const dn_json *at);

/* Fails with "place: expected `expected`, found ...". */
bool dn_json_fail_expecting(const dn_json *at, const char *expected);

/* Each fails, saying what was found instead, if the value is absent or of another kind. */
bool dn_json_expect_object(const dn_json *at);
bool dn_json_expect_array(const dn_json *at);
bool dn_json_bool(const dn_json *at, bool *value);
bool dn_json_number(const dn_json *at, double *value);
bool dn_json_string(const dn_json *at, const char **value);

/* Both accept 1.0 for 1. */
bool dn_json_whole_number(const dn_json *at, double *value);
bool dn_json_int(const dn_json *at, int low, int high, int *value);

/* The index of a string in `names`, which ends in NULL. */
bool dn_json_choice(const dn_json *at, const char *const *names, int *index);

/* Fails unless the value is an object whose keys are all in `known`, which ends in NULL. */
bool dn_json_expect_keys(const dn_json *at, const char *const *known);

/* Reads a root object's "version", which is 1 if absent. Fails if it is newer than `newest`.
 * `version` may be NULL. */
bool dn_json_version(const dn_json *root, int newest, int *version);

/* Reads an object into a described struct. Absent fields keep what they held, and a failure may
 * leave some fields written. Keys in `skip`, which may be NULL, are left to the caller. */
bool dn_json_read(const dn_json *at, const dn_type *type, void *value, const char *const *skip);

/* Reads one field, or all of it if it is an array, into the memory at `field_value`. */
bool dn_json_read_field(const dn_json *at, const dn_field *field, void *field_value);

/* Has every asset that this thread reads into a field reported to `observer`, until that is NULL.
 */
typedef void dn_json_asset_fn(const dn_json *at, const char *kind, dn_id asset, void *user);
void dn_json_observe_assets(dn_json_asset_fn *observer, void *user);

/* Reports one that is named in some other way. Zero is none. */
void dn_json_note_asset(const dn_json *at, const char *kind, dn_id asset);

/* Whether a value is absent because one of its object's unknown keys was meant for it, so that the
 * two are one fault. The known keys are in `type` and `keys`; either may be NULL. */
bool dn_json_is_misspelt(const dn_json *at, const dn_type *type, const char *const *keys);

/* Whether to read on after a step, which is normally only if it `went_well`. In a check, the fault
 * in dn_error goes to the observer instead, and the reader makes what it can of the rest: so a
 * load may succeed with parts left at their defaults. `at` is any value of the file. The calls
 * above that read several values do this for each. */
bool dn_json_go_on(const dn_json *at, bool went_well);

/* Whether this thread's faults have an observer. */
bool dn_json_is_checking(void);

/* How many faults this thread has gone past. Compare it before and after a step, to leave out the
 * tests that would only repeat that step's fault. */
size_t dn_json_faults_passed(void);

/* Until it is NULL, `observer` says whether this thread may go past a fault in `file`. */
typedef bool dn_json_fault_fn(const char *file, void *user);
void dn_json_observe_faults(dn_json_fault_fn *observer, void *user);

/* Returns a new object, or NULL if the type has no fields or a value has no JSON form. `pool` has
 * its lists, and may be NULL if it has none. */
json_t *dn_json_write(dn_pool *pool, const dn_type *type, const void *value);

/* The same for one field, or all of it if it is an array, whose memory is at `field_value`. */
json_t *dn_json_write_field(dn_pool *pool, const dn_field *field, const void *field_value);

#endif
