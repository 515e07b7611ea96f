/* A described type as a flat list of its smallest values, each with a path such as
 * "rules[2].parallax.x". A colour counts as one value. */
#ifndef DUNLIN_DATA_LEAF_H
#define DUNLIN_DATA_LEAF_H

#include "dunlin/type.h"

typedef struct dn_leaf {
    char *path;
    dn_field field; /* never an array; its offset counts from the start of the type */
} dn_leaf;

/* Returns an array of core/array.h, for dn_leaves_free. */
dn_leaf *dn_leaves_of(const dn_type *type);
void dn_leaves_free(dn_leaf *leaves);

typedef enum dn_leaf_outcome {
    DN_LEAF_FOUND,
    DN_LEAF_NO_FIELD,
    DN_LEAF_NO_ITEM,     /* the array is too short */
    DN_LEAF_OTHER_SHAPE, /* the path goes into a leaf, or stops short of one */
} dn_leaf_outcome;

typedef struct dn_leaf_search {
    dn_leaf_outcome outcome;
    dn_field field; /* as in a dn_leaf; all zero unless it was found */
    bool renamed;   /* the way led through a former name */
    size_t length;  /* of the path, to the end of the last name that was looked for */
} dn_leaf_search;

/* Follows a path through present and former names. A lone value and the first item of an array
 * stand for each other. */
dn_leaf_search dn_leaf_find(const dn_type *type, const char *path);

/* Compares that leaf of two whole values by its bits, so a NaN equals itself. */
bool dn_leaf_equal(const dn_field *leaf, const void *a, const void *b);

#endif
