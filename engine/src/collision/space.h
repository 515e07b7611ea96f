/* Collision finds which colliders overlap, and answers queries such as ray casts. It only reports:
 * keeping things apart is for mover/ and nav/.
 *
 * Once a step, system.c turns each collider into a body in the world. space.c sorts the bodies
 * into grids (the broad phase), pairs.c measures those that are near each other with shape.h (the
 * narrow phase), and events.c compares the contacts with the last step's to emit enter, stay and
 * exit. Queries search the same grids through scan.h: overlap.c lists, closest.c finds one, and
 * seam.c stops either from slipping between two bodies that abut.
 *
 * This header is the broad phase, which knows nothing of a registry. It is a hierarchical, hashed
 * uniform grid (Ericson, "Real-Time Collision Detection", chapter 7), made afresh in each step by
 * a counting sort. Bodies within a factor of two in size share a grid whose cells just hold the
 * largest, and each is in the one cell that has its centre. Rows of cells are laid end to end
 * round a ring of slots, so memory follows the number of bodies and not where they are, and a
 * row's bodies are adjacent.
 *
 * A grid is slow for a query that spans much of it, such as the nearest body on a rare layer. Once
 * such queries have cost as much as a tree (tree.h) would, layer_trees.c builds one of the layers
 * that they ask about, and that answers the rest. Both give the same answers. Every list is an
 * array of core/array.h. */
#ifndef DUNLIN_COLLISION_SPACE_H
#define DUNLIN_COLLISION_SPACE_H

#include "collision/shape.h"
#include "collision/tree.h"

#include <stdatomic.h>

typedef struct dn_body_grid {
    size_t count;
    uint32_t layers; /* that any of its bodies is on */
    uint32_t wants;  /* that any has in its mask or events */
    dn_vec2 reach;   /* the largest half size */
    bool has_boxes;

    double cells_per_x, cells_per_y;
    size_t slot_count; /* a power of two */
    size_t stride;     /* slots from a cell to the one below it */
    size_t first_slot; /* in the space's `starts` */
} dn_body_grid;

/* A contact that `entity` wants events for. */
typedef struct dn_event_contact {
    dn_contact contact;
    bool stay;
} dn_event_contact;

enum {
    DN_LAYER_TREES = 16
};

/* More than the relative error of any distance, so that a tree passes over nothing by rounding. */
#define DN_TREE_ROUNDING 0x1p-40

/* The bodies on some layers, by their places in `bodies`. Their extents take in their seams. */
typedef struct dn_layer_tree {
    _Atomic uint32_t mask; /* zero until it is claimed */
    atomic_size_t waste;   /* bodies that queries with that mask have tried in vain */
    atomic_bool built;
    dn_tree tree;
} dn_layer_tree;

/* All zero is empty. */
typedef struct dn_space {
    dn_body *added; /* the caller fills this */

    dn_body_grid *grids;
    dn_body *bodies;  /* by grid, then by slot, then as added */
    uint32_t *starts; /* each slot's first body, and then the end of the last */
    uint32_t *slots;  /* of each body, as an index of `starts` */
    uint32_t *places; /* scratch */

    dn_layer_tree trees[DN_LAYER_TREES]; /* claimed in order; the last is of every layer */

    dn_contact *contacts;
    dn_event_contact *touches;
} dn_space;

/* Sorts `added` into the grids. */
void dn_space_build(dn_space *space);

/* Fills `contacts` and `touches` from the grids, in an order that follows from `added` alone. */
void dn_space_pair(dn_space *space);

/* A tree that has all the bodies in a mask, or NULL while its queries should use the grids. */
const dn_tree *dn_space_tree(const dn_space *space, uint32_t mask);

/* Notes how many bodies and rows a query tried in the grids, and how many it found. Any thread may
 * call it: one builds the tree, and the others go on with the grids meanwhile. */
void dn_space_charge(dn_space *space, uint32_t mask, size_t tried, size_t found);

void dn_space_drop_trees(dn_space *space);
void dn_space_free(dn_space *space);

/* Rounding towards zero makes the cells at the origin twice as wide, which does no harm. */
static inline int64_t dn_cell_along(double position, double cells_per_pixel) {
    const double farthest = 0x1p61;
    double cell = position * cells_per_pixel;

    return (int64_t)(fabs(cell) < farthest ? cell : copysign(farthest, cell));
}

static inline size_t dn_slot_of_cell(const dn_body_grid *grid, int64_t column, int64_t row) {
    return ((size_t)row * grid->stride + (size_t)column) & (grid->slot_count - 1);
}

#endif
