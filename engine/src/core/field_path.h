/* Finding a field by its name or former name, or by a path such as "rules[2].parallax.x". */
#ifndef DUNLIN_CORE_FIELD_PATH_H
#define DUNLIN_CORE_FIELD_PATH_H

#include "core/field.h"
#include "core/suggest.h"

/* Offers the name of each of `fields`, which may be NULL. */
void dn_suggest_fields(dn_suggestion *suggestion, const dn_field *fields);

/* NULL if there is none. `fields` may be NULL. */
const dn_field *dn_field_named(const dn_field *fields, const char *name);

typedef enum dn_find_rule {
    DN_FIND_STRICT, /* there is an index on the way into each array, and nowhere else */
    DN_FIND_LOOSE,  /* a lone value and the first item of an array stand for each other */
    DN_FIND_LEAF,   /* loose, and it ends at the first leaf */
} dn_find_rule;

typedef enum dn_search_outcome {
    DN_SEARCH_FOUND,
    DN_SEARCH_NO_FIELD,
    DN_SEARCH_NO_ITEM,     /* an index is missing, malformed or too large */
    DN_SEARCH_OTHER_SHAPE, /* the path goes into a leaf, or stops short of one */
    DN_SEARCH_IN_LIST,     /* it goes on into a list, from the index at `length` */
} dn_search_outcome;

typedef struct dn_field_search {
    dn_search_outcome outcome;
    dn_field field; /* as far as it got, with its offset counted from the start of the type */
    bool renamed;   /* the way led through a former name */
    size_t length;  /* of the path, to the end of the last name that was looked for */
    size_t start;   /* of that name */
} dn_field_search;

/* Leaves dn_error alone. */
dn_field_search dn_field_try_find(const dn_type *type, const char *path, dn_find_rule rule);

/* The same under one of the first two rules, but it fails, saying where the path goes wrong. */
bool dn_field_find(const dn_type *type, const char *path, dn_find_rule rule, dn_field *found);

/* A value, and a field that was found in it. */
typedef struct dn_reached {
    dn_field field;
    void *at;
} dn_reached;

/* As dn_field_find, but in a value, so that the path may lead into lists: "cards[2].cost". With
 * `to_write`, the lists on the way are changed as by DN_LIST_MUT. Fails with a NULL `at`. */
dn_reached dn_field_reach(dn_pool *pool, const dn_type *type, void *value, const char *path,
                          dn_find_rule rule, bool to_write);

#endif
