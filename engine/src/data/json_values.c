/* Writing a struct's changes into the JSON that is stored for it, and leaving all else as it is. */
#include "data/json_values.h"

#include "core/field_path.h"
#include "core/min_max.h"
#include "core/utf8.h"
#include "core/walk.h"
#include "data/utf8.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <math.h>
#include <string.h>

/* One value, as it is and as it was. */
typedef struct change {
    const char *value, *base;
    bool exact;
} change;

static change change_at(change whole, size_t offset) {
    return (change){whole.value + offset, whole.base + offset, whole.exact};
}

static bool has_changed(const dn_field *field, change of) {
    return !dn_field_equal(field, of.value, of.base);
}

static bool takes_range(const dn_field *field) {
    return dn_form_of(field) == DN_FORM_NUMBER || field->kind == DN_KIND_ENUM;
}

static json_t *write_valid(const dn_field *field, const char *value) {
    bool in_range = !takes_range(field) || !dn_field_has_range(field) ||
                    dn_field_check_range(field, dn_field_get_number(field, value));

    return in_range ? dn_json_write_field(NULL, field, value) : NULL;
}

static void clamp_number(const dn_field *field, char *value) {
    double number = dn_field_get_number(field, value);

    if (!isnan(number)) {
        number = dn_fmax_double(number, field->min);
        dn_field_set_number(field, value,
                            field->max > field->min ? dn_fmin_double(number, field->max) : number);
    }
}

/* As snprintf and strncpy leave text that did not fit: without its end, or part of a character. */
static void mend_cut_text(const dn_field *field, char *text) {
    text[field->size - 1] = '\0';

    size_t size = strlen(text);
    size_t last = 0;
    uint32_t code = 0;

    for (size_t offset = 0; offset < size;) {
        last = offset;
        code = dn_utf8_next(text, size, &offset);
    }

    if (code == DN_REPLACEMENT_CHARACTER && last > 0) {
        text[last] = '\0';
    }
}

static json_t *write_nearest(const dn_field *field, const char *value) {
    char *nearest = memcpy(dn_alloc(field->size), value, field->size);

    if (takes_range(field) && dn_field_has_range(field)) {
        clamp_number(field, nearest);
    } else if (dn_encoding_of(field) == DN_ENCODING_CHARS) {
        mend_cut_text(field, nearest);
    }

    json_t *written = write_valid(field, nearest);
    dn_free(nearest);
    return written;
}

static json_t *merge_leaf(const dn_json *stored, const dn_field *field, change of) {
    json_t *written =
        of.exact ? dn_json_write_field(NULL, field, of.value) : write_valid(field, of.value);
    if (written || !(of.exact || has_changed(field, of))) {
        return written;
    }

    char problem[DN_JSON_PLACE_SIZE];
    dn_json_fail_here(stored);
    dn_utf8_copy(problem, sizeof problem, dn_error());

    written = of.exact ? NULL : write_nearest(field, of.value);
    dn_log(DN_LOG_WARNING, "%s; %s", problem,
           written ? "the nearest value that is allowed is saved" : "this value is not saved");
    return written ? written : json_incref(stored->value);
}

static json_t *merge_value(const dn_json *stored, const dn_field *field, change of);

/* An array may be longer or shorter than its field, but a vector's may not. */
static bool holds_items(const dn_field *field, const json_t *stored) {
    return json_is_array(stored) &&
           (field->count > 0 || json_array_size(stored) == dn_field_child_count(field));
}

static json_t *merge_items(const dn_json *stored, const dn_field *field, change of) {
    dn_json array = *stored;
    array.value = holds_items(field, stored->value) ? json_copy(stored->value) : json_array();

    for (size_t i = 0, count = dn_field_child_count(field); i < count; i++) {
        if (i == json_array_size(array.value)) {
            json_array_append_new(array.value, json_null());
        }

        dn_field item = dn_field_child(field, i);
        dn_json at = dn_json_item(&array, i);
        json_t *merged = merge_value(&at, &item, change_at(of, item.offset));
        json_array_set_new(array.value, i, merged ? merged : json_null());
    }

    return array.value;
}

/* A former name that another field has since taken is that field's. */
static void rename_key(json_t *object, const dn_field *members, const dn_field *member) {
    json_t *former = member->former_name ? json_object_get(object, member->former_name) : NULL;
    if (!former || dn_field_named(members, member->former_name) != member) {
        return;
    }

    if (!json_object_get(object, member->name)) {
        json_object_set(object, member->name, former);
    }

    json_object_del(object, member->former_name);
}

static json_t *merge_members(const dn_json *stored, const dn_field *field, change of) {
    const dn_field *members = dn_field_members(field);
    dn_json object = *stored;
    object.value = json_is_object(stored->value) ? json_copy(stored->value) : json_object();

    for (size_t i = 0, count = dn_field_child_count(field); i < count; i++) {
        rename_key(object.value, members, &members[i]);

        dn_field member = dn_field_child(field, i);
        dn_json at = dn_json_member(&object, member.name);
        json_t *merged = merge_value(&at, &member, change_at(of, member.offset));

        if (merged) {
            json_object_set_new(object.value, member.name, merged);
        }
    }

    return object.value;
}

/* Returns a new reference, or NULL to leave the value out. */
static json_t *merge_value(const dn_json *stored, const dn_field *field, change of) {
    bool is_leaf = dn_field_is_leaf(field);
    bool is_absent = !stored->value || json_is_null(stored->value);
    bool is_object = json_is_object(stored->value);
    bool by_name = dn_form_of(field) == DN_FORM_STRUCT || (field->count == 0 && is_object);
    bool has_children = !is_leaf && (by_name ? is_object : holds_items(field, stored->value));

    if (!is_absent && !has_children && !has_changed(field, of)) {
        return json_incref(stored->value);
    }

    if (is_leaf) {
        return merge_leaf(stored, field, of);
    }

    return by_name ? merge_members(stored, field, of) : merge_items(stored, field, of);
}

json_t *dn_json_merge_values(const dn_json *stored, const dn_type *type, const void *value,
                             const void *base) {
    dn_field whole = dn_field_of_type(type);
    return merge_value(stored, &whole, (change){value, base, false});
}

json_t *dn_json_write_exactly(const char *name, const dn_type *type, const void *value) {
    dn_field whole = dn_field_of_type(type);
    return merge_value(&(dn_json){.key = name}, &whole, (change){value, value, true});
}
