/* Matching the types that a save describes to today's, and reading values through the match. */
#include "save/reader.h"

#include "core/array.h"
#include "core/hash.h"
#include "core/list_field.h"
#include "core/string.h"
#include "core/values.h"
#include "dunlin/log.h"
#include "save/envelope.h"

#include <stdio.h>

enum {
    MEMORY_LIMIT = 1 << 30,
    LEAST_TEXT = 5,      /* bytes in the file */
    VALUE_OVERHEAD = 64, /* bytes in memory, for a value in a list */
    NAME_SIZE = 256,     /* in a warning */
};

/* Lists whose saved items were alike may differ today, so each leaf has a match of its own. */
typedef struct dn_read_items {
    dn_read_type type; /* borrows its leaves' names */
    dn_item_type today;
} dn_read_items;

dn_field_search dn_leaf_find(const dn_type *type, const char *path) {
    dn_field_search search = dn_field_try_find(type, path, DN_FIND_LEAF);

    return search.outcome == DN_SEARCH_FOUND
               ? search
               : (dn_field_search){search.outcome, .length = search.length};
}

static void read_names(dn_cursor *in) {
    for (size_t left = dn_take_count(in, LEAST_TEXT); left > 0; left--) {
        dn_id_of(dn_take_text(in));
    }
}

static dn_field read_description(dn_cursor *in) {
    dn_field saved = {.name = dn_take_text(in)};
    saved.kind = (dn_field_kind)dn_take_number(in, 1);
    saved.size = (size_t)dn_take_number(in, 1);

    const char **names = NULL;
    size_t name_count = saved.kind == DN_KIND_ENUM ? dn_take_count(in, LEAST_TEXT) : 0;
    for (size_t i = 0; i < name_count; i++) {
        const char *name = dn_take_text(in);
        arrput(names, name);
    }

    saved.names = names;
    if (!dn_saved_field_is_possible(&saved)) {
        dn_cursor_fail(in, "a field has a size that its kind cannot have");
    }

    return saved;
}

/* Version 1.0 saved an array of enums as one number, if it had the size of one. Its bytes are the
 * items in order. */
static size_t count_items(const dn_type *type, const dn_read_leaf *leaf) {
    const dn_field *first = &leaf->today.field;
    if (leaf->saved.kind != DN_KIND_ENUM || first->kind != DN_KIND_ENUM ||
        leaf->saved.size <= first->size) {
        return 1;
    }

    size_t count = leaf->saved.size / first->size;
    char *last = dn_string_format("%s[%zu]", leaf->saved.name, count - 1);
    bool is_array =
        dn_leaf_find(type, last).field.offset == first->offset + (count - 1) * first->size;

    dn_free(last);
    return is_array ? count : 1;
}

/* If a save has a field under both its present name and its former one, the present one counts. */
static void drop_superseded(dn_read_leaf *leaves) {
    dn_id_map taken = {0};

    for (size_t i = 0; i < arrlenu(leaves); i++) {
        if (leaves[i].today.outcome == DN_SEARCH_FOUND && !leaves[i].today.renamed) {
            dn_id_map_put(&taken, leaves[i].today.field.offset + 1, leaves);
        }
    }

    for (size_t i = 0; i < arrlenu(leaves); i++) {
        dn_field_search *today = &leaves[i].today;

        if (today->renamed && dn_id_map_get(&taken, today->field.offset + 1)) {
            *today = (dn_field_search){DN_SEARCH_NO_FIELD, .length = today->length};
        }
    }

    dn_id_map_free(&taken);
}

static void bind(dn_read_type *type, const dn_type *today) {
    type->today = today;

    for (size_t i = 0; i < arrlenu(type->leaves); i++) {
        dn_read_leaf *leaf = &type->leaves[i];

        leaf->today = today ? dn_leaf_find(today, leaf->saved.name)
                            : (dn_field_search){.outcome = DN_SEARCH_NO_FIELD};
        leaf->items = count_items(today, leaf);
        leaf->warned = DN_LOSS_NONE;
        leaf->list = NULL;
    }

    drop_superseded(type->leaves);
}

static dn_read_type read_type(dn_reader *reader) {
    dn_read_type type = {.name = dn_take_text(&reader->in)};
    size_t count = dn_take_count(&reader->in, LEAST_TEXT);

    dn_reader_spend(reader, count + 1, sizeof(dn_read_leaf));
    for (size_t i = 0; i < count && !reader->in.fault; i++) {
        dn_read_leaf leaf = {.saved = read_description(&reader->in)};

        if (dn_form_of(&leaf.saved) == DN_FORM_LIST) {
            leaf.item_type = (size_t)dn_take_number(&reader->in, sizeof(uint32_t));
        }

        arrput(type.leaves, leaf);
    }

    bind(&type, dn_catalog_find(reader->catalog, type.name));
    return type;
}

static bool read_versions(dn_reader *reader) {
    const dn_catalog *catalog = reader->catalog;

    reader->format = (int32_t)dn_take_number(&reader->in, sizeof(uint32_t));
    reader->game_version = (int32_t)dn_take_number(&reader->in, sizeof(uint32_t));
    if (reader->format < 1 || reader->format > DN_SAVE_FORMAT) {
        dn_cursor_fail(&reader->in, "a section has an impossible version");
    }

    if (!reader->in.fault && !catalog->partial && reader->game_version > catalog->game_version) {
        return dn_fail("was saved by a newer version of the game (%d; this is version %d)",
                       reader->game_version, catalog->game_version);
    }

    return true;
}

static bool is_to_be_migrated(const dn_reader *reader) {
    return reader->format < DN_SAVE_FORMAT ||
           (reader->catalog->migrate && reader->game_version < reader->catalog->game_version);
}

bool dn_reader_begin(dn_reader *reader, dn_bytes bytes) {
    reader->in = dn_cursor_of(bytes);
    if (!read_versions(reader)) {
        return false;
    }

    /* Migrations run when the scene has entered, long after the file was read. */
    if (!reader->in.fault && is_to_be_migrated(reader)) {
        size_t size = (size_t)(reader->in.end - reader->in.at);

        reader->copy = memcpy(dn_realloc(NULL, size + 1), reader->in.at, size);
        reader->in = dn_cursor_of((dn_bytes){reader->copy, size});
    }

    read_names(&reader->in);

    for (size_t left = dn_take_count(&reader->in, LEAST_TEXT); left > 0 && !reader->in.fault;
         left--) {
        dn_read_type type = read_type(reader);
        arrput(reader->types, type);
    }

    return true;
}

/* Takes over `text`. */
static void warn_now(dn_reader *reader, char *text) {
    dn_id key = dn_id_hash(text) | 1;

    if (!reader->quiet && !dn_id_map_get(&reader->warnings, key)) {
        dn_id_map_put(&reader->warnings, key, reader);
        dn_log(DN_LOG_WARNING, "%s: %s", reader->file, text);
    }

    dn_free(text);
}

/* It goes by saved names, since a load and a migration each match a list's items for themselves.
 * Without a leaf it stands for the type. */
static dn_id subject_of(const dn_read_type *type, const dn_read_leaf *leaf) {
    return dn_hash_number(dn_id_hash(type->name), leaf ? dn_id_hash(leaf->saved.name) : 0) | 1;
}

/* Takes over `text`. If a migration reads the subject, nothing was lost. */
static void warn(dn_reader *reader, char *text, dn_id subject) {
    dn_id key = dn_hash_number(dn_id_hash(text), subject) | 1;

    if (!reader->copy || dn_id_map_get(&reader->migrated, subject)) {
        warn_now(reader, text);
    } else if (dn_id_map_get(&reader->warnings, key)) {
        dn_free(text);
    } else {
        dn_id_map_put(&reader->warnings, key, reader);
        arrput(reader->held, ((dn_held_warning){text, subject}));
    }
}

static void give_held_warnings(dn_reader *reader) {
    for (size_t i = 0; i < arrlenu(reader->held); i++) {
        if (dn_id_map_get(&reader->migrated, reader->held[i].subject)) {
            dn_free(reader->held[i].text);
        } else {
            warn_now(reader, reader->held[i].text);
        }
    }

    arrfree(reader->held);
}

void dn_reader_free(dn_reader *reader) {
    give_held_warnings(reader);

    for (size_t i = 0; i < arrlenu(reader->types); i++) {
        dn_read_type *type = &reader->types[i];

        for (size_t j = 0; j < arrlenu(type->leaves); j++) {
            arrfree(type->leaves[j].saved.names);
        }

        arrfree(type->leaves);
        arrfree(type->values);
    }

    for (size_t i = 0; i < arrlenu(reader->lists); i++) {
        arrfree(reader->lists[i]->type.leaves);
        dn_free((char *)reader->lists[i]->type.name);
        dn_free(reader->lists[i]);
    }

    arrfree(reader->lists);
    arrfree(reader->types);
    dn_id_map_free(&reader->warnings);
    dn_id_map_free(&reader->migrated);
    dn_free(reader->copy);
    dn_free(reader->file);
}

bool dn_reader_spend(dn_reader *reader, size_t count, size_t size) {
    if (size > 0 && count > (MEMORY_LIMIT - reader->spent) / size) {
        dn_cursor_fail(&reader->in, "it needs more than the limit of 1 GiB of memory");
        return false;
    }

    reader->spent += count * size;
    return true;
}

static dn_read_type *take_type(dn_reader *reader) {
    size_t index = (size_t)dn_take_number(&reader->in, sizeof(uint32_t));

    if (index >= arrlenu(reader->types)) {
        dn_cursor_fail(&reader->in, "a value has a type that the file does not describe");
    }

    return reader->in.fault ? &reader->nothing : &reader->types[index];
}

dn_read_type *dn_read_which_type(dn_reader *reader) {
    dn_read_type *type = take_type(reader);

    if (!type->today && !type->warned && !reader->in.fault) {
        type->warned = true;
        const char *outcome =
            reader->catalog->partial ? "it may be one of the game's own" : "it is left out";

        warn(reader, dn_string_format("unknown component \"%s\"; %s", type->name, outcome),
             subject_of(type, NULL));
    }

    return type;
}

/* "rules[2].speed" is "rules.speed", so that one warning covers a whole array. */
static void name_field(const dn_read_leaf *leaf, char name[NAME_SIZE]) {
    size_t length = 0;
    bool in_index = false;

    for (size_t i = 0; i < leaf->today.length && i < NAME_SIZE - 1; i++) {
        char letter = leaf->saved.name[i];

        if (letter == '[' || letter == ']') {
            in_index = letter == '[';
        } else if (!in_index) {
            name[length++] = letter;
        }
    }

    name[length] = '\0';
}

static void warn_once(dn_reader *reader, const dn_read_type *type, const dn_read_leaf *leaf,
                      const char *cause) {
    char field[NAME_SIZE];
    name_field(leaf, field);

    warn(reader, dn_string_format("%.*s.%s: %s", NAME_SIZE, type->name, field, cause),
         subject_of(type, leaf));
}

static const char *cause_of(const dn_read_leaf *leaf, dn_loss loss) {
    if (leaf->today.outcome == DN_SEARCH_NO_FIELD) {
        return "there is no such field, so its value is dropped; a field that was renamed needs a "
               "`former_name`";
    }

    if (leaf->today.outcome == DN_SEARCH_NO_ITEM) {
        return "the field has fewer items than were saved, so the last are dropped";
    }

    if (leaf->today.outcome == DN_SEARCH_IN_LIST) {
        return "the saved array is dropped, since the field is a list; a `migrate` hook can fill "
               "it";
    }

    if (loss == DN_LOSS_ALL) {
        return "a saved value no longer fits the field, which takes its default";
    }

    return dn_encoding_of(&leaf->saved) == DN_ENCODING_CHARS
               ? "saved text is cut short to fit the field"
               : "a saved number is rounded to fit the field";
}

static void note_loss(dn_reader *reader, const dn_read_type *type, dn_read_leaf *leaf,
                      dn_loss loss) {
    if (loss > leaf->warned && type->today && !reader->in.fault) {
        leaf->warned = loss;
        warn_once(reader, type, leaf, cause_of(leaf, loss));
    }
}

static void note_lost_choice(dn_reader *reader, const dn_read_type *type, const dn_read_leaf *leaf,
                             const char *choice) {
    char cause[2 * NAME_SIZE];

    snprintf(cause, sizeof cause,
             "the saved \"%.*s\" is not among the field's values, so it "
             "takes its default",
             NAME_SIZE, choice);
    warn_once(reader, type, leaf, cause);
}

static void read_number(dn_reader *reader, const dn_read_type *type, dn_read_leaf *leaf, char *at) {
    const dn_field *today = &leaf->today.field;
    uint64_t bits = dn_take_number(&reader->in, leaf->saved.size / leaf->items);
    dn_loss loss = at ? dn_convert_bits(&leaf->saved, bits, today, at) : DN_LOSS_ALL;

    if (loss == DN_LOSS_ALL && today->names && bits < arrlenu(leaf->saved.names)) {
        note_lost_choice(reader, type, leaf, leaf->saved.names[bits]);
    } else {
        note_loss(reader, type, leaf, loss);
    }
}

/* The type has just been bound to a migration's description. */
static void note_migrated(dn_reader *reader, dn_read_type *type) {
    type->migrated = true;
    dn_id_map_put(&reader->migrated, subject_of(type, NULL), reader);

    for (size_t i = 0; i < arrlenu(type->leaves); i++) {
        dn_read_leaf *leaf = &type->leaves[i];

        /* What the old description leaves out is for the load to warn of. */
        if (leaf->today.outcome == DN_SEARCH_FOUND) {
            dn_id_map_put(&reader->migrated, subject_of(type, leaf), reader);
        } else {
            leaf->warned = DN_LOSS_ALL;
        }
    }
}

/* `list` is today's field, or NULL to pass over the items. NULL after a fault. */
static dn_read_items *match_items(dn_reader *reader, const dn_read_type *holder,
                                  const dn_read_leaf *leaf, const dn_field *list) {
    if (leaf->item_type >= arrlenu(reader->types)) {
        dn_cursor_fail(&reader->in, "a list has items that the file does not describe");
        return NULL;
    }

    const dn_read_leaf *leaves = reader->types[leaf->item_type].leaves;
    if (!dn_reader_spend(reader, arrlenu(leaves) + 1, sizeof(dn_read_items) + sizeof *leaves)) {
        return NULL;
    }

    dn_read_items *items = dn_alloc(sizeof *items);
    arrput(reader->lists, items);
    arrappend(items->type.leaves, leaves, arrlenu(leaves));
    items->type.name =
        dn_string_format("%.*s.%.*s", NAME_SIZE, holder->name, NAME_SIZE, leaf->saved.name);

    if (list) {
        dn_item_type_init(&items->today, list);
    }

    bind(&items->type, list ? &items->today.type : NULL);
    if (holder->migrated) {
        note_migrated(reader, &items->type);
    }

    return items;
}

/* An item with no leaves takes no bytes, so a file may hold any number of them. */
static void read_items(dn_reader *reader, dn_read_type *type, char *items, size_t count) {
    size_t size = items ? type->today->size : 0;

    if (!dn_list_enter()) {
        dn_cursor_fail(&reader->in, "its lists lie too deep within each other");
        return;
    }

    for (size_t i = 0; i < count && (items || type->leaves) && !reader->in.fault; i++) {
        dn_read_fields(reader, type, items ? items + i * size : NULL);
    }

    dn_list_leave();
}

static void read_list(dn_reader *reader, const dn_read_type *type, dn_read_leaf *leaf, void *at) {
    const dn_field *today = &leaf->today.field;
    const dn_field *list = at && dn_form_of(today) == DN_FORM_LIST ? today : NULL;
    size_t count = (size_t)dn_take_number(&reader->in, sizeof(uint32_t));

    note_loss(reader, type, leaf, list ? DN_LOSS_NONE : DN_LOSS_ALL);
    leaf->list = leaf->list || count == 0 ? leaf->list : match_items(reader, type, leaf, list);

    if (leaf->list && leaf->list->type.leaves && count > (size_t)(reader->in.end - reader->in.at)) {
        dn_cursor_fail(&reader->in, "a list is longer than the file");
    }

    if (count > 0 && !reader->in.fault &&
        dn_reader_spend(reader, count, list ? list->item_size : 0)) {
        char *items = list ? dn_pool_make(reader->pool, at, NULL, count, list->item_size) : NULL;
        read_items(reader, &leaf->list->type, items, count);
    }
}

static void read_leaf(dn_reader *reader, const dn_read_type *type, dn_read_leaf *leaf,
                      char *value) {
    const dn_field *today = &leaf->today.field;
    char *at = leaf->today.outcome == DN_SEARCH_FOUND ? value + today->offset : NULL;

    if (dn_form_of(&leaf->saved) == DN_FORM_LIST) {
        read_list(reader, type, leaf, at);
        return;
    }

    if (dn_encoding_of(&leaf->saved) == DN_ENCODING_CHARS) {
        const char *text = dn_take_text(&reader->in);
        note_loss(reader, type, leaf,
                  at ? dn_convert_text(reader->pool, text, today, at) : DN_LOSS_ALL);
        return;
    }

    for (size_t i = 0; i < leaf->items; i++) {
        read_number(reader, type, leaf, at ? at + i * today->size : NULL);
    }
}

void dn_read_fields(dn_reader *reader, dn_read_type *type, void *value) {
    if (type->today) {
        dn_type_init(type->today, value);
    }

    for (size_t i = 0; i < arrlenu(type->leaves) && !reader->in.fault; i++) {
        read_leaf(reader, type, &type->leaves[i], value);
    }
}

void dn_reader_keep_value(dn_reader *reader, dn_read_type *type, uint32_t owner) {
    if (reader->copy && reader->keeps_values && !reader->in.fault &&
        dn_reader_spend(reader, 1, sizeof(dn_read_value))) {
        arrput(type->values, ((dn_read_value){reader->in.at, owner}));
    }
}

void dn_read_again(dn_reader *reader, dn_read_type *type, size_t index, const dn_type *as,
                   void *value) {
    if (type->today != as || !type->migrated) {
        bind(type, as);
        note_migrated(reader, type);
    }

    reader->in.at = type->values[index].at;
    dn_read_fields(reader, type, value);
}

static void read_into_list(dn_reader *reader, dn_read_type *type, dn_value **values) {
    const dn_type *today = type->today;

    dn_reader_keep_value(reader, type, DN_NO_OWNER);
    if (!today) {
        dn_read_fields(reader, type, NULL);
    } else if (dn_reader_spend(reader, 1, today->size + VALUE_OVERHEAD)) {
        dn_read_fields(reader, type, dn_values_add(values, (dn_value){today, NULL}));
    }
}

dn_value *dn_read_values(dn_reader *reader) {
    dn_value *values = NULL;

    for (size_t left = dn_take_count(&reader->in, sizeof(uint32_t)); left > 0; left--) {
        read_into_list(reader, dn_read_which_type(reader), &values);
    }

    return values;
}

dn_value *dn_read_value_as(dn_reader *reader, const dn_type *type, const char *role) {
    dn_value *values = NULL;
    size_t count = dn_take_count(&reader->in, sizeof(uint32_t));

    if (count > 1) {
        dn_cursor_fail(&reader->in, "one of the scene's single values is there twice");
    } else if (count == 1) {
        dn_read_type *saved = take_type(reader);
        const dn_type *usual = saved->today;

        if (!type && role && !reader->in.fault) {
            warn(reader,
                 dn_string_format("the scene has no %s, so the saved %s is dropped", role,
                                  saved->name),
                 subject_of(saved, NULL));
        }

        bind(saved, type);
        read_into_list(reader, saved, &values);
        bind(saved, usual);
    }

    return values;
}
