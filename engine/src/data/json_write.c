/* Described types into JSON. */
#include "data/json.h"

#include "core/field.h"
#include "dunlin/log.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *write_element(const dn_field *field, const char *value);

static json_t *or_fail(json_t *made, const char *cause) {
    if (!made) {
        dn_fail("%s", cause);
    }

    return made;
}

/* The shortest decimal that reads back as the same float, so that 0.1f is written as 0.1. */
static double shortest_form(float number) {
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, (double)number);

        if ((float)strtod(text, NULL) == number) {
            return strtod(text, NULL);
        }
    }

    return number;
}

static json_t *write_number(const dn_field *field, const char *value) {
    if (field->kind == DN_KIND_FLOAT) {
        double number = dn_field_get_number(field, value);
        number = field->size == sizeof(float) ? shortest_form((float)number) : number;
        return or_fail(json_real(number), "is not a finite number");
    }

    int64_t bits = dn_field_get_int(field, value);
    const char *name =
        dn_field_is_wide_integer(field->kind, field->size) ? dn_id_name((dn_id)bits) : "";

    json_t *named = *name ? json_pack("{ss}", "id", name) : NULL;
    if (named) {
        return named;
    }

    if (field->kind == DN_KIND_UINT && bits < 0) {
        return json_sprintf("%" PRIu64, (uint64_t)bits);
    }

    return json_integer(bits);
}

static json_t *write_array(const dn_field *field, const char *value, size_t count) {
    json_t *array = json_array();

    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(array, write_element(field, value + i * field->size)) != 0) {
            json_decref(array);
            return NULL;
        }
    }

    return array;
}

static json_t *write_color(dn_color color) {
    if (color.a == UINT8_MAX) {
        return json_sprintf("#%02x%02x%02x", color.r, color.g, color.b);
    }

    return json_sprintf("#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
}

static json_t *write_id(dn_id id) {
    const char *name = dn_id_name(id);
    return or_fail(id == 0 || *name ? json_string(name) : NULL, "is an ID with no known name");
}

static json_t *write_enum(const dn_field *field, const char *value) {
    int64_t wanted = dn_field_get_int(field, value);

    for (int64_t i = 0; field->names[i]; i++) {
        if (i == wanted) {
            return json_string(field->names[i]);
        }
    }

    return or_fail(NULL, "is not one of the named values");
}

static json_t *write_element(const dn_field *field, const char *value) {
    const dn_field *parts = dn_field_parts(field);

    switch (field->kind) {
    case DN_KIND_BOOL:
        return json_boolean(*(const bool *)value);
    case DN_KIND_VEC2:
    case DN_KIND_RECT:
        return write_array(parts, value, field->size / parts->size);
    case DN_KIND_COLOR:
        return write_color(*(const dn_color *)value);
    case DN_KIND_TEXT:
        return or_fail(memchr(value, 0, field->size) ? json_string(value) : NULL,
                       "is not terminated UTF-8");
    case DN_KIND_ID:
    case DN_KIND_ASSET:
        return write_id(*(const dn_id *)value);
    case DN_KIND_ENUM:
        return write_enum(field, value);
    case DN_KIND_STRUCT:
        return dn_json_write(field->type, value);
    case DN_KIND_ENTITY:
        return or_fail(dn_entity_is_null(*(const dn_entity *)value) ? json_null() : NULL,
                       "refers to an entity, which a data file cannot");
    default:
        return write_number(field, value);
    }
}

json_t *dn_json_write_field(const dn_field *field, const void *field_value) {
    return field->count > 0 ? write_array(field, field_value, field->count)
                            : write_element(field, field_value);
}

json_t *dn_json_write(const dn_type *type, const void *value) {
    if (type->size > 0 && !type->fields) {
        dn_fail("%s has no described fields, so it cannot be saved", type->name);
        return NULL;
    }

    json_t *object = json_object();

    for (const dn_field *field = type->fields; field && field->name; field++) {
        json_t *member = dn_json_write_field(field, (const char *)value + field->offset);

        if (json_object_set_new(object, field->name, member) != 0) {
            dn_fail_in("%s", field->name);
            json_decref(object);
            return NULL;
        }
    }

    return object;
}
