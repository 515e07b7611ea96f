/* A bounding volume hierarchy of axis-aligned boxes, built top down by splitting at the median
 * (Ericson, "Real-Time Collision Detection", chapter 6). Its depth is the logarithm of their
 * number however they lie, and each node knows the layers below it. It is built whole, never
 * rebalanced, and keeps its memory for the next time. */
#ifndef DUNLIN_COLLISION_TREE_H
#define DUNLIN_COLLISION_TREE_H

#include "collision/xy.h"

typedef struct dn_tree_box {
    dn_extent extent;
    uint32_t layers;
    uint32_t id; /* of a leaf */
} dn_tree_box;

/* Arrays of core/array.h. All zero is empty. */
typedef struct dn_tree {
    dn_tree_box *leaves;
    dn_tree_box *nodes; /* the children of node n are 2n + 1 and 2n + 2; none until it is built */
    uint32_t *places;   /* of each id in `leaves`, once dn_tree_list has built it */
    size_t scans;       /* made by dn_tree_list for want of nodes */
} dn_tree;

void dn_tree_clear(dn_tree *tree);
void dn_tree_add(dn_tree *tree, dn_tree_box leaf);
void dn_tree_build(dn_tree *tree);
void dn_tree_free(dn_tree *tree);

typedef struct dn_tree_search {
    uint32_t mask;

    /* No more than the distance of anything within the extent. What is beyond `*limit` is passed
     * over, and `visit` may lower that. */
    double (*distance)(const dn_extent *extent, const void *user);
    const double *limit;

    void (*visit)(uint32_t id, void *user);
    void *user;
} dn_tree_search;

/* These two only read a tree that is built. The first takes the nearer branch first. */
void dn_tree_find(const dn_tree *tree, const dn_tree_search *search);
void dn_tree_overlap(const dn_tree *tree, dn_extent area, uint32_t mask,
                     void (*visit)(uint32_t id, void *user), void *user);

/* The rest are for a tree whose ids count up from zero. */

/* Fills an array with the ids of the leaves that meet an area, lowest first. It builds the tree
 * once there have been enough calls to repay that. */
void dn_tree_list(dn_tree *tree, dn_extent area, uint32_t mask, uint32_t **ids);

/* Gives a leaf another extent. The nodes above it only ever grow. */
void dn_tree_move(dn_tree *tree, uint32_t id, dn_extent extent);

#endif
