#include "data/leaf.h"

#include "core/array.h"
#include "core/field.h"
#include "core/string.h"

#include <stdlib.h>
#include <string.h>

static bool is_leaf(const dn_field *field) {
    return field->kind != DN_KIND_STRUCT && field->kind != DN_KIND_VEC2 &&
           field->kind != DN_KIND_RECT;
}

static dn_field element_of(const dn_field *field, size_t index, size_t start) {
    dn_field element = *field;

    element.offset += start + index * field->size;
    element.count = 0;
    return element;
}

static char *path_of(const char *above, const dn_field *field, size_t index) {
    const char *dot = *above ? "." : "";

    return field->count > 0 ? dn_string_format("%s%s%s[%zu]", above, dot, field->name, index)
                            : dn_string_format("%s%s%s", above, dot, field->name);
}

static void add_leaves(dn_leaf **leaves, const dn_field *fields, const char *above, size_t start) {
    for (const dn_field *field = fields; field && field->name; field++) {
        for (size_t i = 0; i < dn_field_elements(field); i++) {
            dn_leaf leaf = {path_of(above, field, i), element_of(field, i, start)};

            if (is_leaf(field)) {
                arrput(*leaves, leaf);
            } else {
                add_leaves(leaves, dn_field_parts(field), leaf.path, leaf.field.offset);
                dn_free(leaf.path);
            }
        }
    }
}

dn_leaf *dn_leaves_of(const dn_type *type) {
    dn_leaf *leaves = NULL;

    add_leaves(&leaves, type->fields, "", 0);
    return leaves;
}

void dn_leaves_free(dn_leaf *leaves) {
    for (size_t i = 0; i < arrlenu(leaves); i++) {
        dn_free(leaves[i].path);
    }

    arrfree(leaves);
}

/* The length of `name` if the path starts with it, and otherwise zero. A name may itself be a path,
 * as in DN_FIELD(Ship, hull.hp). */
static size_t match_name(const char *path, const char *name) {
    size_t length = name ? strlen(name) : 0;
    bool starts = length > 0 && strncmp(path, name, length) == 0;

    return starts && (path[length] == '\0' || path[length] == '.' || path[length] == '[') ? length
                                                                                          : 0;
}

/* The field with the longest name that the path starts with. */
static const dn_field *match_field(const dn_field *fields, const char *path, bool former,
                                   size_t *length) {
    const dn_field *best = NULL;
    size_t longest = 0;

    for (const dn_field *field = fields; field && field->name; field++) {
        size_t matched = match_name(path, former ? field->former_name : field->name);

        if (matched > longest) {
            best = field;
            longest = matched;
        }
    }

    *length = best ? longest : strcspn(path, ".[");
    return best;
}

/* Takes the "[2]" that a path may start with. */
static size_t take_index(const char **path) {
    char *end = NULL;
    if (**path != '[') {
        return 0;
    }

    size_t index = strtoul(*path + 1, &end, 10);
    *path = end + (*end == ']');
    return index;
}

dn_leaf_search dn_leaf_find(const dn_type *type, const char *path) {
    const dn_field *fields = type->fields;
    bool renamed = false;
    size_t offset = 0;

    for (const char *rest = path;; rest++) {
        size_t length = 0;
        const dn_field *field = match_field(fields, rest, false, &length);

        renamed = renamed || !field;
        field = field ? field : match_field(fields, rest, true, &length);
        rest += length;
        length = (size_t)(rest - path);

        size_t index = take_index(&rest);
        if (!field || index >= dn_field_elements(field)) {
            return (dn_leaf_search){field ? DN_LEAF_NO_ITEM : DN_LEAF_NO_FIELD, .length = length};
        }

        if (*rest != (is_leaf(field) ? '\0' : '.')) {
            return (dn_leaf_search){DN_LEAF_OTHER_SHAPE, .length = length};
        }

        dn_field element = element_of(field, index, offset);
        if (is_leaf(field)) {
            return (dn_leaf_search){DN_LEAF_FOUND, element, renamed, length};
        }

        fields = dn_field_parts(field);
        offset = element.offset;
    }
}

bool dn_leaf_equal(const dn_field *leaf, const void *a, const void *b) {
    const char *in_a = (const char *)a + leaf->offset;
    const char *in_b = (const char *)b + leaf->offset;

    return leaf->kind == DN_KIND_TEXT ? strncmp(in_a, in_b, leaf->size) == 0
                                      : memcmp(in_a, in_b, leaf->size) == 0;
}
