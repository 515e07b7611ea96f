/* The trees that a space builds when its grids prove slow for some mask. */
#include "collision/space.h"
#include "core/array.h"

/* What a tree costs, counted in bodies tried in a grid. */
enum {
    TRIES_PER_SEARCH = 96,
    TRIES_PER_FIND = 4,
    TRIES_PER_LEAF = 16,
};

void dn_space_drop_trees(dn_space *space) {
    for (int i = 0; i < DN_LAYER_TREES && space->trees[i].mask != 0; i++) {
        space->trees[i].mask = 0;
        space->trees[i].waste = 0;
        space->trees[i].built = false;
    }
}

const dn_tree *dn_space_tree(const dn_space *space, uint32_t mask) {
    for (int i = 0; i < DN_LAYER_TREES && space->trees[i].mask != 0; i++) {
        if (space->trees[i].built && (space->trees[i].mask & mask) == mask) {
            return &space->trees[i].tree;
        }
    }

    return NULL;
}

static dn_layer_tree *claim(dn_space *space, uint32_t mask) {
    for (int i = 0; i < DN_LAYER_TREES - 1; i++) {
        uint32_t claimed = 0;

        if (atomic_compare_exchange_strong(&space->trees[i].mask, &claimed, mask) ||
            claimed == mask) {
            return &space->trees[i];
        }
    }

    space->trees[DN_LAYER_TREES - 1].mask = DN_ALL_LAYERS;
    return &space->trees[DN_LAYER_TREES - 1];
}

static dn_extent extent_of(const dn_body *body) {
    double x = body->center.x;
    double y = body->center.y;
    double spare =
        2 * DN_WIDEST_SEAM + (fabs(x) + fabs(y) + body->half.x + body->half.y) * DN_TREE_ROUNDING;
    double half_x = body->half.x + spare;
    double half_y = body->half.y + spare;

    return (dn_extent){x - half_x, y - half_y, x + half_x, y + half_y};
}

static void build(const dn_space *space, dn_layer_tree *own) {
    uint32_t mask = own->mask;

    dn_tree_clear(&own->tree);

    for (uint32_t i = 0; i < arrlenu(space->bodies); i++) {
        const dn_body *body = &space->bodies[i];

        if (body->layers & mask) {
            dn_tree_add(&own->tree, (dn_tree_box){extent_of(body), body->layers, i});
        }
    }

    dn_tree_build(&own->tree);
    own->built = true;
}

void dn_space_charge(dn_space *space, uint32_t mask, size_t tried, size_t found) {
    size_t fair = TRIES_PER_SEARCH + TRIES_PER_FIND * found;
    if (tried <= fair) {
        return;
    }

    dn_layer_tree *own = claim(space, mask);
    size_t budget = TRIES_PER_LEAF * arrlenu(space->bodies);
    size_t before = atomic_fetch_add(&own->waste, tried - fair);

    if (before < budget && before + tried - fair >= budget) {
        build(space, own);
    }
}
