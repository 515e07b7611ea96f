#include "core/field_path.h"

#include "dunlin/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_SIZE = 128 /* in an error */
};

void dn_suggest_fields(dn_suggestion *suggestion, const dn_field *fields) {
    for (; fields && fields->name; fields++) {
        dn_suggest(suggestion, fields->name);
    }
}

/* The field with the longest name that the path starts with, and that length. A name may itself be
 * a path, as in DN_FIELD(Ship, hull.hp). */
static const dn_field *match(const dn_field *fields, const char *path, bool former,
                             size_t *longest) {
    const dn_field *best = NULL;
    *longest = 0;

    for (const dn_field *field = fields; field && field->name; field++) {
        const char *name = former ? field->former_name : field->name;
        size_t length = name && name[0] == path[0] ? strlen(name) : 0;

        if (length > *longest && strncmp(path, name, length) == 0 &&
            strcspn(path + length, ".[") == 0) {
            best = field;
            *longest = length;
        }
    }

    return best;
}

const dn_field *dn_field_named(const dn_field *fields, const char *name) {
    size_t length;
    const dn_field *field = match(fields, name, false, &length);

    field = name[length] == '\0' ? field : match(fields, name, true, &length);
    return name[length] == '\0' ? field : NULL;
}

static bool take_name(dn_field_search *search, const char *path) {
    const dn_field *members = dn_field_members(&search->field);
    const char *name = path + search->start;
    size_t length;
    const dn_field *member = match(members, name, false, &length);

    search->renamed = search->renamed || !member;
    member = member ? member : match(members, name, true, &length);
    search->length = search->start + (member ? length : strcspn(name, ".["));

    if (member) {
        search->field = dn_field_placed_child(&search->field, (size_t)(member - members));
    }

    return member != NULL;
}

/* Takes what may follow a name, such as "[2]". Returns the rest of the path, or NULL. */
static const char *take_index(dn_field *field, const char *rest, dn_find_rule rule) {
    size_t index = 0;

    if (*rest == '[') {
        size_t digits = strspn(rest + 1, "0123456789");
        index = strtoul(rest + 1, NULL, 10);

        bool exists = index < field->count || (index == 0 && rule != DN_FIND_STRICT);
        if (digits == 0 || rest[digits + 1] != ']' || !exists) {
            return NULL;
        }

        rest += digits + 2;
    } else if (*rest == '\0' && rule != DN_FIND_LEAF) {
        return rest;
    } else if (field->count > 0 && rule == DN_FIND_STRICT) {
        return NULL;
    }

    if (field->count > 0) {
        *field = dn_field_placed_child(field, index);
    }

    return *rest == '\0' || *rest == '.' ? rest : NULL;
}

static dn_search_outcome follow(dn_field_search *search, const char *path, dn_find_rule rule) {
    while (take_name(search, path)) {
        const char *rest = take_index(&search->field, path + search->length, rule);
        if (!rest) {
            return DN_SEARCH_NO_ITEM;
        }

        if (rule == DN_FIND_LEAF && dn_field_is_leaf(&search->field) != (*rest == '\0')) {
            return DN_SEARCH_OTHER_SHAPE;
        }

        if (*rest == '\0') {
            return DN_SEARCH_FOUND;
        }

        search->start = (size_t)(rest + 1 - path);
    }

    return DN_SEARCH_NO_FIELD;
}

dn_field_search dn_field_try_find(const dn_type *type, const char *path, dn_find_rule rule) {
    dn_field_search search = {.field = dn_field_of_type(type)};

    search.outcome = follow(&search, path, rule);
    return search;
}

bool dn_field_find(const dn_type *type, const char *path, dn_find_rule rule, dn_field *found) {
    dn_field_search search = dn_field_try_find(type, path, rule);
    const dn_field *last = &search.field;

    if (search.outcome == DN_SEARCH_FOUND) {
        *found = *last;
        return true;
    }

    if (search.outcome == DN_SEARCH_NO_ITEM) {
        return last->count == 0 ? dn_fail("%s is not an array", last->name)
                                : dn_fail("expected an index from [0] to [%zu] after %s",
                                          last->count - 1, last->name);
    }

    char name[NAME_SIZE];
    dn_suggestion suggestion = {.word = name};

    snprintf(name, sizeof name, "%.*s", (int)(search.length - search.start), path + search.start);
    dn_suggest_fields(&suggestion, dn_field_members(last));
    return dn_fail_unknown("field", &suggestion);
}
