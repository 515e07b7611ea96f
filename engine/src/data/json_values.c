#include "data/json_values.h"

#include "core/field.h"
#include "core/utf8.h"
#include "data/utf8.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <math.h>
#include <string.h>

/* What a field is taken apart into. */
typedef enum shape {
    SINGLE,
    ITEMS,
    MEMBERS
} shape;

static dn_field field_of_type(const dn_type *type) {
    return (dn_field){.size = type->size, .kind = DN_KIND_STRUCT, .type = type};
}

static bool is_vector(const dn_field *field) {
    return field->count == 0 && (field->kind == DN_KIND_VEC2 || field->kind == DN_KIND_RECT);
}

static shape shape_of(const dn_field *field, const json_t *stored) {
    if (is_vector(field)) {
        return json_is_object(stored) ? MEMBERS : ITEMS;
    }

    if (field->count > 0) {
        return ITEMS;
    }

    return field->kind == DN_KIND_STRUCT ? MEMBERS : SINGLE;
}

/* A vector's range is that of each of its parts. */
static dn_field part_of(const dn_field *whole, const dn_field *part) {
    dn_field ranged = *part;

    if (is_vector(whole)) {
        ranged.min = whole->min;
        ranged.max = whole->max;
    }

    return ranged;
}

static dn_field item_of(const dn_field *field) {
    dn_field item = is_vector(field) ? part_of(field, dn_field_parts(field)) : *field;

    item.count = 0;
    return item;
}

static size_t size_of(const dn_field *field) {
    return field->size * dn_field_elements(field);
}

/* An array may be longer or shorter than its field, but a vector's may not. */
static bool holds_items(const dn_field *field, const json_t *stored) {
    return json_is_array(stored) &&
           (!is_vector(field) || json_array_size(stored) == field->size / sizeof(float));
}

static dn_field without_range(const dn_field *field) {
    dn_field open = *field;

    open.min = 0;
    open.max = 0;
    return open;
}

bool dn_json_expect_not_newer(const dn_json *object, int newest) {
    bool is_newer = json_number_value(json_object_get(object->value, "version")) > newest;
    return is_newer ? dn_json_version(object, newest, NULL) : dn_json_expect_object(object);
}

void dn_json_warn_unused(void) {
    dn_log(DN_LOG_WARNING, "%s; it is kept, and has no effect", dn_error());
}

/* Returns whether to read on after the fault in dn_error. */
static bool pass_fault(bool exact) {
    if (!exact) {
        dn_json_warn_unused();
    }

    return !exact;
}

static bool read_value(const dn_json *at, const dn_field *field, char *value, bool exact);

static bool read_single(const dn_json *at, const dn_field *field, char *value, bool exact) {
    dn_field wanted = exact ? without_range(field) : *field;
    char *draft = memcpy(dn_alloc(size_of(field)), value, size_of(field));
    bool read = dn_json_read_field(at, &wanted, draft);

    if (read) {
        memcpy(value, draft, size_of(field));
    }

    dn_free(draft);
    return read || pass_fault(exact);
}

/* A null holds the place of an item that was left out. */
static bool read_items(const dn_json *at, const dn_field *field, char *value, bool exact) {
    dn_field item = item_of(field);
    size_t room = size_of(field) / item.size;

    for (size_t i = 0; i < json_array_size(at->value); i++) {
        dn_json stored = dn_json_item(at, i);

        if (i == room) {
            dn_json_fail(&stored, "is past the last of %zu items", room);
            return pass_fault(exact);
        }

        if (!json_is_null(stored.value) &&
            !read_value(&stored, &item, value + i * item.size, exact)) {
            return false;
        }
    }

    return true;
}

static bool is_listed(const char *key, const char *const *keys) {
    while (keys && *keys && strcmp(*keys, key) != 0) {
        keys++;
    }

    return keys && *keys;
}

static bool read_member(const dn_json *at, const dn_field *field, char *value, bool exact) {
    const dn_field *named = dn_field_named(dn_field_parts(field), at->key);
    if (!named) {
        dn_json_fail_here(at->parent);
        return pass_fault(exact);
    }

    dn_field part = part_of(field, named);
    bool is_superseded =
        strcmp(part.name, at->key) != 0 && json_object_get(at->parent->value, part.name);

    return is_superseded || read_value(at, &part, value + part.offset, exact);
}

static bool read_members(const dn_json *at, const dn_field *field, char *value, bool exact,
                         const char *const *skip) {
    const char *key;
    json_t *unused;

    json_object_foreach (at->value, key, unused) {
        dn_json member = dn_json_member(at, key);

        if (!is_listed(key, skip) && !read_member(&member, field, value, exact)) {
            return false;
        }
    }

    return dn_json_expect_object(at) || pass_fault(exact);
}

static bool read_value(const dn_json *at, const dn_field *field, char *value, bool exact) {
    shape form = shape_of(field, at->value);

    if (form == MEMBERS) {
        return read_members(at, field, value, exact, NULL);
    }

    return form == ITEMS && holds_items(field, at->value) ? read_items(at, field, value, exact)
                                                          : read_single(at, field, value, exact);
}

void dn_json_read_values(const dn_json *at, const dn_type *type, void *value,
                         const char *const *skip) {
    dn_field whole = field_of_type(type);
    read_members(at, &whole, value, false, skip);
}

bool dn_json_read_exactly(const dn_json *at, const dn_type *type, void *value) {
    dn_field whole = field_of_type(type);
    return read_members(at, &whole, value, true, NULL);
}

/* One value, as it is and as it was. */
typedef struct change {
    const char *value, *base;
    bool exact;
} change;

static change change_at(change whole, size_t offset) {
    return (change){whole.value + offset, whole.base + offset, whole.exact};
}

/* Padding, and what follows a text's end, do not count. */
static bool has_changed(const dn_field *field, change of) {
    shape form = shape_of(field, NULL);
    bool changed = false;

    if (form == SINGLE) {
        return field->kind == DN_KIND_TEXT ? strncmp(of.value, of.base, field->size) != 0
                                           : memcmp(of.value, of.base, field->size) != 0;
    }

    if (form == ITEMS) {
        dn_field item = item_of(field);
        for (size_t offset = 0; !changed && offset < size_of(field); offset += item.size) {
            changed = has_changed(&item, change_at(of, offset));
        }

        return changed;
    }

    for (const dn_field *part = dn_field_parts(field); !changed && part && part->name; part++) {
        changed = has_changed(part, change_at(of, part->offset));
    }

    return changed;
}

static bool is_number(const dn_field *field) {
    return field->kind == DN_KIND_INT || field->kind == DN_KIND_UINT ||
           field->kind == DN_KIND_FLOAT;
}

static json_t *write_valid(const dn_field *field, const char *value) {
    bool in_range = !is_number(field) || (field->min == 0 && field->max == 0) ||
                    dn_field_check_range(field, dn_field_get_number(field, value));

    return in_range ? dn_json_write_field(field, value) : NULL;
}

static void clamp_number(const dn_field *field, char *value) {
    double number = dn_field_get_number(field, value);

    if (!isnan(number) && (field->min != 0 || field->max != 0)) {
        number = fmax(number, field->min);
        dn_field_set_number(field, value,
                            field->max > field->min ? fmin(number, field->max) : number);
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

    if (is_number(field)) {
        clamp_number(field, nearest);
    } else if (field->kind == DN_KIND_TEXT) {
        mend_cut_text(field, nearest);
    }

    json_t *written = write_valid(field, nearest);
    dn_free(nearest);
    return written;
}

static json_t *merge_single(const dn_json *stored, const dn_field *field, change of) {
    json_t *written =
        of.exact ? dn_json_write_field(field, of.value) : write_valid(field, of.value);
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

static json_t *merge_items(const dn_json *stored, const dn_field *field, change of) {
    dn_field item = item_of(field);
    dn_json array = *stored;
    array.value = holds_items(field, stored->value) ? json_copy(stored->value) : json_array();

    for (size_t i = 0; i < size_of(field) / item.size; i++) {
        if (i == json_array_size(array.value)) {
            json_array_append_new(array.value, json_null());
        }

        dn_json at = dn_json_item(&array, i);
        json_t *merged = merge_value(&at, &item, change_at(of, i * item.size));
        json_array_set_new(array.value, i, merged ? merged : json_null());
    }

    return array.value;
}

/* A former name that another field has since taken is that field's. */
static void rename_key(json_t *object, const dn_field *parts, const dn_field *part) {
    json_t *former = part->former_name ? json_object_get(object, part->former_name) : NULL;
    if (!former || dn_field_named(parts, part->former_name) != part) {
        return;
    }

    if (!json_object_get(object, part->name)) {
        json_object_set(object, part->name, former);
    }

    json_object_del(object, part->former_name);
}

static json_t *merge_members(const dn_json *stored, const dn_field *field, change of) {
    const dn_field *parts = dn_field_parts(field);
    dn_json object = *stored;
    object.value = json_is_object(stored->value) ? json_copy(stored->value) : json_object();

    for (const dn_field *named = parts; named && named->name; named++) {
        rename_key(object.value, parts, named);

        dn_field part = part_of(field, named);
        dn_json at = dn_json_member(&object, part.name);
        json_t *merged = merge_value(&at, &part, change_at(of, part.offset));

        if (merged) {
            json_object_set_new(object.value, part.name, merged);
        }
    }

    return object.value;
}

/* Returns a new reference, or NULL to leave the value out. */
static json_t *merge_value(const dn_json *stored, const dn_field *field, change of) {
    shape form = shape_of(field, stored->value);
    bool is_absent = !stored->value || json_is_null(stored->value);
    bool has_parts = (form == MEMBERS && json_is_object(stored->value)) ||
                     (form == ITEMS && holds_items(field, stored->value));

    if (!is_absent && !has_parts && !has_changed(field, of)) {
        return json_incref(stored->value);
    }

    if (form == SINGLE) {
        return merge_single(stored, field, of);
    }

    return form == ITEMS ? merge_items(stored, field, of) : merge_members(stored, field, of);
}

json_t *dn_json_merge_values(const dn_json *stored, const dn_type *type, const void *value,
                             const void *base) {
    dn_field whole = field_of_type(type);
    return merge_value(stored, &whole, (change){value, base, false});
}

json_t *dn_json_write_exactly(const char *name, const dn_type *type, const void *value) {
    dn_field whole = field_of_type(type);
    return merge_value(&(dn_json){.key = name}, &whole, (change){value, value, true});
}
