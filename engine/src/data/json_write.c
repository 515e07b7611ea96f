/* Described types into JSON. */
#include "data/json.h"

#include "core/list_field.h"
#include "dunlin/log.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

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
    if (dn_field_is_auto(field, value)) {
        return json_string("auto");
    }

    if (dn_encoding_of(field) == DN_ENCODING_REAL) {
        double number = dn_field_get_number(field, value);
        number = field->size == sizeof(float) ? shortest_form((float)number) : number;
        return or_fail(json_real(number), "is not a finite number");
    }

    int64_t bits = dn_field_get_int(field, value);
    const char *name = dn_field_is_wide_integer(field) ? dn_id_name((dn_id)bits) : "";

    json_t *named = *name ? json_pack("{ss}", "id", name) : NULL;
    if (named) {
        return named;
    }

    if (dn_encoding_of(field) == DN_ENCODING_UNSIGNED && bits < 0) {
        return json_sprintf("%" PRIu64, (uint64_t)bits);
    }

    return json_integer(bits);
}

static json_t *write_word(dn_pool *pool, const dn_field *field, const char *value) {
    const dn_kind *kind = dn_kind_of(field);
    dn_speller speller = {field, value, DN_SPELL_DATA, .pool = pool};

    if (dn_field_is_pooled(field) && !dn_pool_read(pool, (const void *)value)) {
        return NULL;
    }

    return or_fail(json_string(kind->spell(&speller)), kind->no_word);
}

static json_t *write_children(dn_pool *pool, const dn_field *field, const char *value) {
    bool is_struct = dn_form_of(field) == DN_FORM_STRUCT;
    if (is_struct && !dn_type_check_described(field->type, "saved")) {
        return NULL;
    }

    json_t *whole = is_struct ? json_object() : json_array();

    for (size_t i = 0, count = dn_field_child_count(field); i < count; i++) {
        dn_field child = dn_field_child(field, i);
        json_t *written = dn_json_write_field(pool, &child, value + child.offset);
        int status = is_struct ? json_object_set_new(whole, child.name, written)
                               : json_array_append_new(whole, written);

        if (status != 0) {
            if (is_struct) {
                dn_fail_in("%s", child.name);
            }

            json_decref(whole);
            return NULL;
        }
    }

    return whole;
}

static json_t *write_list(dn_pool *pool, const dn_field *field, const char *value) {
    dn_list_view view;
    if (!dn_list_open(pool, field, value, &view)) {
        return NULL;
    }

    json_t *items =
        view.items.count > 0 ? write_children(pool, &view.items, view.data) : json_array();

    dn_list_leave();
    return items;
}

json_t *dn_json_write_field(dn_pool *pool, const dn_field *field, const void *field_value) {
    switch (dn_form_of(field)) {
    case DN_FORM_NUMBER:
        return write_number(field, field_value);
    case DN_FORM_FLAG:
        return json_boolean(*(const bool *)field_value);
    case DN_FORM_WORD:
        return write_word(pool, field, field_value);
    case DN_FORM_ENTITY:
        return or_fail(dn_entity_is_null(*(const dn_entity *)field_value) ? json_null() : NULL,
                       "refers to an entity, which a data file cannot");
    case DN_FORM_LIST:
        return write_list(pool, field, field_value);
    default:
        return write_children(pool, field, field_value);
    }
}

json_t *dn_json_write(dn_pool *pool, const dn_type *type, const void *value) {
    dn_field whole = dn_field_of_type(type);
    return write_children(pool, &whole, value);
}
