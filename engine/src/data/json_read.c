/* JSON into described types. */
#include "data/json.h"

#include "core/field.h"
#include "core/suggest.h"
#include "dunlin/log.h"

#include <stdlib.h>
#include <string.h>

enum {
    TWO_EDITS = 4 /* as the distance of a dn_suggestion */
};

static _Thread_local dn_json_asset_fn *asset_observer;
static _Thread_local void *asset_observer_user;

static bool read_fields(const dn_json *at, const dn_field *fields, char *value,
                        const char *const *skip);

/* JSON's integers are signed, so the largest unsigned ones are written as strings of digits. */
static bool is_large_unsigned(const dn_json *at, const dn_field *field) {
    const char *text = json_string_value(at->value);

    return text && field->kind == DN_KIND_UINT && field->size == sizeof(uint64_t) &&
           text[strspn(text, "0123456789")] == '\0' &&
           (strlen(text) == 19 ||
            (strlen(text) == 20 && strcmp(text, "18446744073709551615") <= 0));
}

/* An ID in a field that is described as a number is written {"id": "name"}. */
static const char *id_name_in(const dn_json *at, const dn_field *field) {
    return dn_field_is_wide_integer(field->kind, field->size) && json_object_size(at->value) == 1
               ? json_string_value(json_object_get(at->value, "id"))
               : NULL;
}

static bool read_id_as_number(const dn_json *at, const dn_field *field, void *value) {
    dn_id id = dn_id_of(id_name_in(at, field));
    bool has_range = field->min != 0 || field->max != 0;

    if (has_range && !dn_field_check_range(field, dn_field_get_number(field, &id))) {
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

    double number = 0;
    bool is_float = field->kind == DN_KIND_FLOAT;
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

/* A vector, rectangle or colour: [x, y] or {"x": 1}. A colour may leave out its alpha. */
static bool read_parts(const dn_json *at, const dn_field *field, char *value, const char *form) {
    const dn_field *parts = dn_field_parts(field);
    if (json_is_object(at->value)) {
        return read_fields(at, parts, value, NULL);
    }

    size_t count = json_array_size(at->value);
    if (field->kind == DN_KIND_COLOR && count == 3) {
        ((dn_color *)value)->a = UINT8_MAX;
    } else if (count != field->size / parts->size) {
        return dn_json_fail_expecting(at, form);
    }

    for (size_t i = 0; i < count; i++) {
        dn_json item = dn_json_item(at, i);
        dn_field part = parts[i];
        part.min = field->min;
        part.max = field->max;

        if (!dn_json_go_on(at, read_number(&item, &part, value + part.offset))) {
            return false;
        }
    }

    return true;
}

static bool read_color(const dn_json *at, const dn_field *field, void *value) {
    static const char form[] = "a colour such as \"#rrggbb\", \"#rrggbbaa\" or [r, g, b, a]";

    const char *text = json_string_value(at->value);
    if (!text) {
        return read_parts(at, field, value, form);
    }

    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1] != '\0') {
        return dn_json_fail_expecting(at, form);
    }

    uint32_t bits = (uint32_t)strtoul(text + 1, NULL, 16);
    dn_color color = dn_rgb(digits == 8 ? bits >> 8 : bits);
    color.a = digits == 8 ? (uint8_t)bits : UINT8_MAX;

    *(dn_color *)value = color;
    return true;
}

void dn_json_observe_assets(dn_json_asset_fn *observer, void *user) {
    asset_observer = observer;
    asset_observer_user = user;
}

static dn_id name_asset(const dn_json *at, const dn_field *field, const char *name) {
    dn_id asset = dn_asset(name);

    if (asset_observer && asset != 0) {
        asset_observer(at, field->asset_kind, asset, asset_observer_user);
    }

    return asset;
}

static bool read_string(const dn_json *at, const dn_field *field, void *value) {
    const char *text = "";
    if (!dn_json_string(at, &text)) {
        return false;
    }

    if (field->kind != DN_KIND_TEXT) {
        *(dn_id *)value =
            field->kind == DN_KIND_ASSET ? name_asset(at, field, text) : dn_id_of(text);
        return true;
    }

    if (strlen(text) >= field->size) {
        return dn_json_fail(at, "is %zu bytes long; the most is %zu", strlen(text),
                            field->size - 1);
    }

    memset(value, 0, field->size);
    memcpy(value, text, strlen(text));
    return true;
}

static bool read_enum(const dn_json *at, const dn_field *field, void *value) {
    int index = 0;
    if (!dn_json_choice(at, field->names, &index)) {
        return false;
    }

    dn_field_set_int(field, value, index);
    return true;
}

static bool read_element(const dn_json *at, const dn_field *field, void *value) {
    switch (field->kind) {
    case DN_KIND_BOOL:
        return dn_json_bool(at, value);
    case DN_KIND_VEC2:
        return read_parts(at, field, value, "[x, y]");
    case DN_KIND_RECT:
        return read_parts(at, field, value, "[x, y, w, h]");
    case DN_KIND_COLOR:
        return read_color(at, field, value);
    case DN_KIND_TEXT:
    case DN_KIND_ID:
    case DN_KIND_ASSET:
        return read_string(at, field, value);
    case DN_KIND_ENUM:
        return read_enum(at, field, value);
    case DN_KIND_STRUCT:
        return dn_json_read(at, field->type, value, NULL);
    case DN_KIND_ENTITY:
        *(dn_entity *)value = DN_NO_ENTITY;
        return json_is_null(at->value) || dn_json_fail_expecting(at, "null, for no entity");
    default:
        return read_number(at, field, value);
    }
}

bool dn_json_read_field(const dn_json *at, const dn_field *field, void *field_value) {
    if (field->count == 0) {
        return read_element(at, field, field_value);
    }

    size_t count = json_array_size(at->value);
    if (count > field->count) {
        return dn_json_fail(at, "has %zu items; the most is %zu", count, field->count);
    }

    for (size_t i = 0; i < count; i++) {
        dn_json item = dn_json_item(at, i);

        if (!dn_json_go_on(at, read_element(&item, field, (char *)field_value + i * field->size))) {
            return false;
        }
    }

    return dn_json_expect_array(at);
}

static bool is_skipped(const char *key, const char *const *skip) {
    while (skip && *skip && strcmp(*skip, key) != 0) {
        skip++;
    }

    return skip && *skip;
}

static dn_suggestion nearest_key(const char *key, const dn_field *fields, const char *const *skip) {
    dn_suggestion suggestion = {.word = key};

    for (; fields && fields->name; fields++) {
        dn_suggest(&suggestion, fields->name);
    }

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

static bool read_member(const dn_json *at, const dn_field *fields, char *value,
                        const char *const *skip) {
    const dn_field *field = dn_field_named(fields, at->key);
    if (field) {
        return dn_json_read_field(at, field, value + field->offset);
    }

    dn_suggestion suggestion = nearest_key(at->key, fields, skip);
    dn_fail_unknown("field", &suggestion);
    return dn_json_fail_here(at->parent);
}

static bool read_fields(const dn_json *at, const dn_field *fields, char *value,
                        const char *const *skip) {
    const char *key;
    json_t *unused;

    json_object_foreach (at->value, key, unused) {
        dn_json member = dn_json_member(at, key);

        if (!is_skipped(key, skip) &&
            !dn_json_go_on(at, read_member(&member, fields, value, skip))) {
            return false;
        }
    }

    return dn_json_expect_object(at);
}

bool dn_json_read(const dn_json *at, const dn_type *type, void *value, const char *const *skip) {
    return read_fields(at, type->fields, value, skip);
}
