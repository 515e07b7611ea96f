#include "core/field_path.h"

#include "core/list_field.h"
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

/* Reads "[2]". Returns the rest of the path, or NULL. */
static const char *read_index(const char *path, size_t *index) {
    size_t digits = strspn(path + 1, "0123456789");

    *index = strtoul(path + 1, NULL, 10);
    return digits > 0 && path[digits + 1] == ']' ? path + digits + 2 : NULL;
}

static bool enters_list(const dn_field *field, const char *rest) {
    return *rest == '[' && dn_form_of(field) == DN_FORM_LIST;
}

/* Takes what may follow a name, such as "[2]". Returns the rest of the path, or NULL. */
static const char *take_index(dn_field *field, const char *rest, dn_find_rule rule) {
    size_t index = 0;

    if (enters_list(field, rest)) {
        return rest;
    }

    if (*rest == '[') {
        rest = read_index(rest, &index);

        if (!rest || !(index < field->count || (index == 0 && rule != DN_FIND_STRICT))) {
            return NULL;
        }
    } else if (*rest == '\0' && rule != DN_FIND_LEAF) {
        return rest;
    } else if (field->count > 0 && rule == DN_FIND_STRICT) {
        return NULL;
    }

    if (field->count > 0) {
        *field = dn_field_placed_child(field, index);
    }

    return *rest == '\0' || *rest == '.' || enters_list(field, rest) ? rest : NULL;
}

static dn_search_outcome follow(dn_field_search *search, const char *path, dn_find_rule rule) {
    while (take_name(search, path)) {
        const char *rest = take_index(&search->field, path + search->length, rule);
        if (!rest) {
            return DN_SEARCH_NO_ITEM;
        }

        if (*rest == '[') {
            search->length = (size_t)(rest - path);
            return DN_SEARCH_IN_LIST;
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

static bool fail_index(const char *name, size_t count) {
    return dn_fail("expected an index from [0] to [%zu] after %s", count - 1, name);
}

static bool explain(const dn_field_search *search, const char *path) {
    const dn_field *last = &search->field;

    if (search->outcome == DN_SEARCH_IN_LIST) {
        return dn_fail("%s is a list, so its items have no fixed place", last->name);
    }

    if (search->outcome == DN_SEARCH_NO_ITEM) {
        return last->count == 0 ? dn_fail("%s is not an array", last->name)
                                : fail_index(last->name, last->count);
    }

    char name[NAME_SIZE];
    dn_suggestion suggestion = {.word = name};

    snprintf(name, sizeof name, "%.*s", (int)(search->length - search->start),
             path + search->start);
    dn_suggest_fields(&suggestion, dn_field_members(last));
    return dn_fail_unknown("field", &suggestion);
}

bool dn_field_find(const dn_type *type, const char *path, dn_find_rule rule, dn_field *found) {
    dn_field_search search = dn_field_try_find(type, path, rule);

    if (search.outcome == DN_SEARCH_FOUND) {
        *found = search.field;
    }

    return search.outcome == DN_SEARCH_FOUND || explain(&search, path);
}

/* Moves from a list to the item that `path` begins by naming. Returns the rest of it, or NULL. */
static const char *reach_item(dn_pool *pool, dn_reached *list, const char *path, bool to_write) {
    dn_list_handle *handle = list->at;
    size_t size = list->field.item_size;
    size_t count = handle->size_ / size;
    size_t index;
    const char *rest = read_index(path, &index);

    if (!rest || index >= count || (*rest != '\0' && *rest != '.')) {
        (void)(count > 0 ? fail_index(list->field.name, count)
                         : dn_fail("%s is empty", list->field.name));
        return NULL;
    }

    char *items = (char *)dn_pool_read(pool, handle);
    if (!items) {
        return NULL;
    }

    list->at = to_write ? dn_pool_write(pool, handle, index * size, size) : items + index * size;
    list->field = dn_field_item(&list->field);
    return rest;
}

dn_reached dn_field_reach(dn_pool *pool, const dn_type *type, void *value, const char *path,
                          dn_find_rule rule, bool to_write) {
    dn_reached reached = {dn_field_of_type(type), value};

    for (;; path++) {
        dn_field_search search = {.field = reached.field};
        search.outcome = follow(&search, path, rule);

        if (search.outcome != DN_SEARCH_FOUND && search.outcome != DN_SEARCH_IN_LIST) {
            explain(&search, path);
            return (dn_reached){0};
        }

        reached = (dn_reached){search.field, (char *)reached.at + search.field.offset};
        path = search.outcome == DN_SEARCH_FOUND
                   ? ""
                   : reach_item(pool, &reached, path + search.length, to_write);

        if (!path || *path == '\0') {
            return path ? reached : (dn_reached){0};
        }
    }
}
