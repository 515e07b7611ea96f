/* The children of one box, in order, with running totals.
 *
 * They lie in an array of slots, where a removal leaves a hole. A segment tree over blocks of slots
 * counts and sums them, so that finding the Nth child, the place of a row or the widest row takes
 * logarithmic time however long the list is. Counts are always right; sums are redone when read. */
#ifndef DUNLIN_UI_LAYOUT_CHILDREN_H
#define DUNLIN_UI_LAYOUT_CHILDREN_H

#include "ui/layout/tracks.h"

typedef struct dn_box dn_box;

typedef enum dn_child_kind {
    DN_CHILD_ANY,
    DN_CHILD_INLINE, /* neither floating nor removed */
    DN_CHILD_SHOWN,  /* takes space */
    DN_CHILD_KIND_COUNT,
} dn_child_kind;

/* What a box is to its parent. */
typedef struct dn_child {
    int slot;
    bool is_kind[DN_CHILD_KIND_COUNT];
    int changed_at; /* its place in the parent's `changed` from one, or zero */

    int column;             /* in a grid */
    dn_box_track across[2]; /* what it needs of a track that it shares, by axis */
    dn_box_track
        along; /* its own track in the flow. A grid's row is that of the row's last child */
    bool is_percent[2];
} dn_child;

/* Totals over a run of slots. The sums are of the children that show. */
typedef struct dn_child_totals {
    int count[DN_CHILD_KIND_COUNT];
    bool is_stale;
    bool any_grows, any_percent[2];
    double natural, least, size; /* along the flow */
} dn_child_totals;

/* All zero is empty. */
typedef struct dn_children {
    dn_box **slots;
    dn_box **changed; /* those that have to be placed again */

    /* Binary heaps with the root at 1. `shared` has a track for each column, and one for the
     * height, at each node. */
    dn_child_totals *totals;
    dn_box_track *shared;
    int columns;

    int moved_from, moved_end; /* the slots where children have come, gone, shown or hidden */
} dn_children;

void dn_children_free(dn_children *children);

/* Only removing moves other children to new slots. */
void dn_children_append(dn_children *children, dn_box *child);
void dn_children_remove(dn_children *children, dn_box *child);
void dn_children_swap(dn_children *children, dn_box *a, dn_box *b);

/* Counts a child again after its flags have changed. */
void dn_children_recount(dn_children *children, dn_box *child);

/* Lists a child as changed. Call it too after writing to its dn_child. */
void dn_children_touch(dn_children *children, dn_box *child);
void dn_children_touch_all(dn_children *children);
void dn_children_forget_changes(dn_children *children);

/* How many columns the shared tracks have: 1, except in a grid. */
void dn_children_set_columns(dn_children *children, int columns);

static inline int dn_children_count(const dn_children *children, dn_child_kind kind) {
    return children->totals ? children->totals[1].count[kind] : 0;
}

/* NULL if `index` is out of range. */
dn_box *dn_children_at(const dn_children *children, dn_child_kind kind, int index);

/* How many of a kind come before a slot. */
int dn_children_before(const dn_children *children, dn_child_kind kind, int slot);

/* The nearest child that shows, from `slot` on in steps of 1 or -1, or NULL. */
dn_box *dn_children_shown_from(const dn_children *children, int slot, int step);

/* These need at least one child. The tracks are each column's, and then the height's. */
dn_child_totals dn_children_totals(dn_children *children);
const dn_box_track *dn_children_shared_tracks(dn_children *children);

/* The sum of the sizes of the tracks before a slot, along the flow. */
double dn_children_size_before(dn_children *children, int slot);

#endif
