/* JSON into described types. The JSON leads: each key or item that it has is looked for among the
 * field's children, so fields that it lacks keep what they held. */
#include "data/json_values.h"

#include "core/field_path.h"
#include "core/list_field.h"
#include "dunlin/log.h"

#include <stdlib.h>
#include <string.h>

enum {
    TWO_EDITS = 4 /* as the distance of a dn_suggestion */
};

/* The last two read what json_values.c writes, in which a null item is one that was left out. */
typedef enum manner {
    STRICT,    /* a fault ends the reading, except in a check */
    FORGIVING, /* a fault is warned of, and costs only its own value */
    EXACT,     /* a fault ends the reading, and ranges do not apply */
} manner;

static _Thread_local dn_json_asset_fn *asset_observer;
static _Thread_local void *asset_observer_user;

void dn_json_observe_assets(dn_json_asset_fn *observer, void *user) {
    asset_observer = observer;
    asset_observer_user = user;
}

void dn_json_note_asset(const dn_json *at, const char *kind, dn_id asset) {
    if (asset_observer && asset != 0) {
        asset_observer(at, kind, asset, asset_observer_user);
    }
}

void dn_json_warn_unused(void) {
    dn_log(DN_LOG_WARNING, "%s; it has no effect", dn_error());
}

static bool go_on(const dn_json *at, bool went_well, manner how) {
    if (how == FORGIVING && !went_well) {
        dn_json_warn_unused();
    }

    return how == FORGIVING || dn_json_go_on(at, went_well);
}

/* JSON's integers are signed, so the largest unsigned ones are written as strings of digits. */
static bool is_large_unsigned(const dn_json *at, const dn_field *field) {
    const char *text = json_string_value(at->value);

    return text && dn_encoding_of(field) == DN_ENCODING_UNSIGNED &&
           field->size == sizeof(uint64_t) && text[strspn(text, "0123456789")] == '\0' &&
           (strlen(text) == 19 ||
            (strlen(text) == 20 && strcmp(text, "18446744073709551615") <= 0));
}

/* An ID in a field that is described as a number is written {"id": "name"}. */
static const char *id_name_in(const dn_json *at, const dn_field *field) {
    return dn_field_is_wide_integer(field) && json_object_size(at->value) == 1
               ? json_string_value(json_object_get(at->value, "id"))
               : NULL;
}

static bool read_id_as_number(const dn_json *at, const dn_field *field, void *value) {
    dn_id id = dn_id_of(id_name_in(at, field));

    if (dn_field_has_range(field) &&
        !dn_field_check_range(field, dn_field_get_number(field, &id))) {
        return dn_json_fail_here(at);
    }

    dn_field_set_int(field, value, (int64_t)id);
    return true;
}

static bool read_number(const dn_json *at, const dn_field *field, void *value) {
    if (id_name_in(at, field)) {
        return read_id_as_number(at, field, value);
    }

    if (is_large_unsigned(at, field)) {
        dn_field_set_int(field, value, (int64_t)strtoull(json_string_value(at->value), NULL, 10));
        return true;
    }

    if (field->takes_auto_ && json_is_string(at->value) &&
        strcmp(json_string_value(at->value), "auto") == 0) {
        *(float *)value = DN_AUTO_;
        return true;
    }

    double number = 0;
    bool is_float = dn_encoding_of(field) == DN_ENCODING_REAL;
    if (!(is_float ? dn_json_number(at, &number) : dn_json_whole_number(at, &number))) {
        return false;
    }

    if (!dn_field_check_range(field, number)) {
        return dn_json_fail_here(at);
    }

    /* A double would lose the low bits of a large integer. */
    if (!is_float && json_is_integer(at->value)) {
        dn_field_set_int(field, value, json_integer_value(at->value));
    } else {
        dn_field_set_number(field, value, number);
    }

    return true;
}

static dn_pool *pool_of(const dn_json *at) {
    return at->pool || !at->parent ? at->pool : pool_of(at->parent);
}

/* Before it is stored, so that a field keeps what it held. */
static bool check_enum_range(const dn_field *field, const char *word) {
    uint64_t parsed = 0;

    return dn_kind_of(field)->parse(&(dn_parser){.field = field, .at = &parsed, .word = word}) &&
           (dn_field_check_range(field, dn_field_get_number(field, &parsed)) ||
            dn_fail_in("\"%s\"", word));
}

static bool read_word(const dn_json *at, const dn_field *field, void *value) {
    const char *word = "";
    if (!dn_json_string(at, &word)) {
        return false;
    }

    if ((field->kind == DN_KIND_ENUM && !check_enum_range(field, word)) ||
        !dn_kind_of(field)->parse(&(dn_parser){field, value, word, pool_of(at)})) {
        return dn_json_fail_here(at);
    }

    if (field->asset_kind) {
        dn_json_note_asset(at, field->asset_kind, *(dn_id *)value);
    }

    return true;
}

static bool read_value(const dn_json *at, dn_field field, char *value, manner how);

static bool read_items(const dn_json *at, const dn_field *field, char *value, manner how) {
    size_t count = json_array_size(at->value);
    size_t room = dn_field_child_count(field);

    if (how == STRICT && count > room) {
        return dn_json_fail(at, "has %zu items; the most is %zu", count, room);
    }

    for (size_t i = 0; i < count; i++) {
        dn_json item = dn_json_item(at, i);
        if (i == room) {
            return dn_json_fail(&item, "is past the last of %zu items", room);
        }

        dn_field child = dn_field_child(field, i);
        bool is_left_out = how != STRICT && json_is_null(item.value);

        if (!is_left_out && !go_on(at, read_value(&item, child, value + child.offset, how), how)) {
            return false;
        }
    }

    return dn_json_expect_array(at);
}

/* The array takes the place of all that the list held, and each item starts from its defaults. */
static bool read_list(const dn_json *at, const dn_field *field, dn_list_handle *list, manner how) {
    if (!dn_json_expect_array(at)) {
        return false;
    }

    dn_field items = dn_field_item(field);
    items.count = json_array_size(at->value);

    dn_list_handle made;
    char *data = dn_pool_make(pool_of(at), &made, NULL, items.count, items.size);
    if (!data || !dn_list_enter()) {
        return dn_json_fail_here(at);
    }

    dn_list_init_items(field, data, items.count);
    bool read = read_items(at, &items, data, how);
    dn_list_leave();

    *list = read ? made : *list;
    return read;
}

static bool is_skipped(const char *key, const char *const *skip) {
    while (skip && *skip && strcmp(*skip, key) != 0) {
        skip++;
    }

    return skip && *skip;
}

static dn_suggestion nearest_key(const char *key, const dn_field *fields, const char *const *skip) {
    dn_suggestion suggestion = {.word = key};

    dn_suggest_fields(&suggestion, fields);
    for (; skip && *skip; skip++) {
        dn_suggest(&suggestion, *skip);
    }

    return suggestion;
}

bool dn_json_is_misspelt(const dn_json *at, const dn_type *type, const char *const *keys) {
    const char *key;
    json_t *unused;

    if (at->value) {
        return false;
    }

    json_object_foreach (at->parent->value, key, unused) {
        const dn_field *fields = type ? type->fields : NULL;
        dn_suggestion meant = nearest_key(key, fields, keys);
        bool is_known = is_skipped(key, keys) || dn_field_named(fields, key);

        if (!is_known && meant.nearest && meant.distance <= TWO_EDITS &&
            strcmp(meant.nearest, at->key) == 0) {
            return true;
        }
    }

    return false;
}

static const dn_json *root_of(const dn_json *at) {
    return at->parent ? root_of(at->parent) : at;
}

static bool read_member(const dn_json *at, const dn_field *whole, char *value, manner how,
                        const char *const *skip) {
    const dn_field *members = dn_field_members(whole);
    const dn_field *named = dn_field_named(members, at->key);

    if ((!named || json_is_null(at->value)) && root_of(at)->ignores_unknown_keys) {
        return true;
    }

    if (!named) {
        dn_suggestion suggestion = nearest_key(at->key, members, how == STRICT ? skip : NULL);
        dn_fail_unknown("field", &suggestion);
        return dn_json_fail_here(at->parent);
    }

    dn_field member = dn_field_child(whole, (size_t)(named - members));
    bool is_superseded = how != STRICT && strcmp(member.name, at->key) != 0 &&
                         json_object_get(at->parent->value, member.name);

    return is_superseded || read_value(at, member, value + member.offset, how);
}

static bool read_members(const dn_json *at, dn_field whole, char *value, manner how,
                         const char *const *skip) {
    const char *key;
    json_t *unused;

    json_object_foreach (at->value, key, unused) {
        dn_json member = dn_json_member(at, key);

        if (!is_skipped(key, skip) &&
            !go_on(at, read_member(&member, &whole, value, how, skip), how)) {
            return false;
        }
    }

    return dn_json_expect_object(at);
}

/* [x, y] or {"x": 1}. */
static bool read_vector(const dn_json *at, const dn_field *field, char *value, manner how) {
    if (json_is_object(at->value)) {
        return read_members(at, *field, value, how, NULL);
    }

    return json_array_size(at->value) == dn_field_child_count(field)
               ? read_items(at, field, value, how)
               : dn_json_fail_expecting(at, dn_kind_of(field)->expected);
}

/* As a vector, but it may leave out its alpha, and it is taken whole or not at all. */
static bool read_color_members(const dn_json *at, const dn_field *field, dn_color *color) {
    dn_color draft = *color;
    bool is_opaque = json_array_size(at->value) == 3;
    bool read = is_opaque ? read_items(at, field, (char *)&draft, STRICT)
                          : read_vector(at, field, (char *)&draft, STRICT);

    if (read) {
        *color = draft;
        color->a = is_opaque ? UINT8_MAX : draft.a;
    }

    return read;
}

static bool read_entity(const dn_json *at, const dn_field *field, dn_entity *entity) {
    if (!json_is_null(at->value)) {
        return dn_json_fail_expecting(at, dn_kind_of(field)->expected);
    }

    *entity = DN_NO_ENTITY;
    return true;
}

/* A leaf that cannot be read keeps what it held. */
static bool read_value(const dn_json *at, dn_field field, char *value, manner how) {
    if (how == EXACT) {
        field.min = 0;
        field.max = 0;
    }

    switch (dn_form_of(&field)) {
    case DN_FORM_NUMBER:
        return read_number(at, &field, value);
    case DN_FORM_FLAG:
        return dn_json_bool(at, (bool *)value);
    case DN_FORM_WORD:
        return field.kind == DN_KIND_COLOR && !json_is_string(at->value)
                   ? read_color_members(at, &field, (dn_color *)value)
                   : read_word(at, &field, value);
    case DN_FORM_ENTITY:
        return read_entity(at, &field, (dn_entity *)(void *)value);
    case DN_FORM_LIST:
        return read_list(at, &field, (dn_list_handle *)(void *)value, how);
    case DN_FORM_VECTOR:
        return read_vector(at, &field, value, how);
    case DN_FORM_STRUCT:
        return read_members(at, field, value, how, NULL);
    case DN_FORM_ARRAY:
        break;
    }

    return read_items(at, &field, value, how);
}

bool dn_json_read_field(const dn_json *at, const dn_field *field, void *field_value) {
    return read_value(at, *field, field_value, STRICT);
}

bool dn_json_read(const dn_json *at, const dn_type *type, void *value, const char *const *skip) {
    return read_members(at, dn_field_of_type(type), value, STRICT, skip);
}

void dn_json_read_values(const dn_json *at, const dn_type *type, void *value,
                         const char *const *skip) {
    go_on(at, read_members(at, dn_field_of_type(type), value, FORGIVING, skip), FORGIVING);
}

bool dn_json_read_exactly(const dn_json *at, const dn_type *type, void *value) {
    return read_members(at, dn_field_of_type(type), value, EXACT, NULL);
}

bool dn_json_expect_not_newer(const dn_json *object, int newest) {
    bool is_newer = json_number_value(json_object_get(object->value, "version")) > newest;
    return is_newer ? dn_json_version(object, newest, NULL) : dn_json_expect_object(object);
}
