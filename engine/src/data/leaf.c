#include "data/leaf.h"

#include "core/array.h"

static dn_walk_step add_leaf(const dn_visit *visit, void *user) {
    if (!dn_field_is_leaf(&visit->field)) {
        return DN_WALK_INTO;
    }

    dn_leaf **leaves = user;
    dn_leaf leaf = {dn_visit_path(visit), visit->field};

    leaf.field.offset = visit->offset;
    arrput(*leaves, leaf);
    return DN_WALK_OVER;
}

dn_leaf *dn_leaves_of(const dn_type *type) {
    dn_leaf *leaves = NULL;

    dn_walk(dn_field_of_type(type), add_leaf, &leaves);
    return leaves;
}

void dn_leaves_free(dn_leaf *leaves) {
    for (size_t i = 0; i < arrlenu(leaves); i++) {
        dn_free(leaves[i].path);
    }

    arrfree(leaves);
}

dn_field_search dn_leaf_find(const dn_type *type, const char *path) {
    dn_field_search search = dn_field_try_find(type, path, DN_FIND_LEAF);

    return search.outcome == DN_SEARCH_FOUND
               ? search
               : (dn_field_search){search.outcome, .length = search.length};
}

bool dn_leaf_equal(const dn_field *leaf, const void *a, const void *b) {
    return dn_field_equal(leaf, (const char *)a + leaf->offset, (const char *)b + leaf->offset);
}
