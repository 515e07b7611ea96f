/* Collision finds which colliders overlap, and answers queries such as ray casts. It only reports:
 * keeping things apart is for mover/ and nav/.
 *
 * Every shape is made of convex pieces (convex.h, figure.h, split.h), here and in mover/ and map/.
 *
 * Once a step, system.c turns each collider's pieces into bodies in the world (body.h). space.c
 * sorts the bodies into grids (the broad phase), pairs.c measures those that are near each other
 * (the narrow phase), and events.c compares the contacts with the last step's to emit enter, stay
 * and exit. sweep.c adds what fast colliders have passed through.
 *
 * Queries search the same grids through scan.h and walk.h: overlap.c lists, nearest.c and cast.c
 * find one, and seam.c stops them from slipping between two pieces that abut. Casts also meet the
 * solid parts of maps, through terrain.h.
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

#include "collision/body.h"
#include "collision/terrain.h"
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
    float time; /* the part of the last step that went by before they met; 1 unless one was fast */
} dn_event_contact;

/* What outlasts a step: a pair that has had its enter and not yet its exit, or else a pass, in
 * which a fast collider met another and which the next step is to report. */
typedef struct dn_open_contact {
    dn_entity entity, other;
    bool is_pass;
    dn_vec2 normal;
    float depth, time;
} dn_open_contact;
DN_TYPE_DECLARE(dn_open_contact);

/* One of the ways in which two colliders have met, of which only one will be a contact. */
typedef struct dn_meeting {
    dn_body first, second; /* by entity index */
    dn_vec2 normal;
    float depth, time;
    bool is_pass;
} dn_meeting;

/* No seam is wider, in pixels. A search for pieces must reach this much farther. */
#define DN_WIDEST_SEAM 0.125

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
    /* The caller fills these. */
    dn_body *added;
    dn_convex_list convexes;
    dn_terrain *terrains;

    dn_body_grid *grids;
    dn_body *bodies;  /* by grid, then by slot, then as added */
    uint32_t *starts; /* each slot's first body, and then the end of the last */
    uint32_t *slots;  /* of each body, as an index of `starts` */
    uint32_t *places; /* scratch */

    dn_layer_tree trees[DN_LAYER_TREES]; /* claimed in order; the last is of every layer */

    dn_contact *contacts;
    dn_event_contact *touches;
    dn_meeting *meetings; /* scratch */
    bool *has_pass;       /* scratch, by entity index */
} dn_space;

/* Sorts `added` into the grids. */
void dn_space_build(dn_space *space);

/* Fills `contacts` and `touches` from the grids and an array of passes, in an order that follows
 * from those and `added` alone. */
void dn_space_pair(dn_space *space, const dn_registry *world, const dn_open_contact *passes);

/* A tree that has all the bodies in a mask, or NULL while its queries should use the grids. */
const dn_tree *dn_space_tree(const dn_space *space, uint32_t mask);

/* Notes how many bodies and rows a query tried in the grids, and how many it found. Any thread may
 * call it: one builds the tree, and the others go on with the grids meanwhile. */
void dn_space_charge(dn_space *space, uint32_t mask, size_t tried, size_t found);

void dn_space_drop_trees(dn_space *space);
void dn_space_free(dn_space *space);

/* For qsort: orders by the first of some pairs of numbers that differ. */
static inline int dn_compare_keys(const double (*keys)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }

    return 0;
}

static inline double dn_cell_size_of(const dn_body_grid *grid) {
    return 1 / dn_least(grid->cells_per_x, grid->cells_per_y);
}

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
