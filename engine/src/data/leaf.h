/* A described type as a flat list of its smallest values, each with a path such as
 * "rules[2].parallax.x". A colour counts as one value. */
#ifndef DUNLIN_DATA_LEAF_H
#define DUNLIN_DATA_LEAF_H

#include "core/field_path.h"
#include "core/walk.h"

typedef struct dn_leaf {
    char *path;
    dn_field field; /* never an array; its offset counts from the start of the type */
} dn_leaf;

/* Returns an array of core/array.h, for dn_leaves_free. */
dn_leaf *dn_leaves_of(const dn_type *type);
void dn_leaves_free(dn_leaf *leaves);

/* Follows a path to a leaf. The field is as in a dn_leaf, or all zero if it was not found. */
dn_field_search dn_leaf_find(const dn_type *type, const char *path);

/* Compares that leaf of two whole values by its bits, so a NaN equals itself. */
bool dn_leaf_equal(const dn_field *leaf, const void *a, const void *b);

#endif
