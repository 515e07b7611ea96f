/* Questions about the sizes, padding and flow that a box asks for, shared by the layout passes. */
#ifndef DUNLIN_UI_LAYOUT_RULES_H
#define DUNLIN_UI_LAYOUT_RULES_H

#include "ui/layout/box.h"

#include <math.h>

static inline dn_size size_rule(const dn_box *box, dn_box_axis axis) {
    return axis == DN_X ? box->spec.width : box->spec.height;
}

static inline float padding_before(const dn_box *box, dn_box_axis axis) {
    return axis == DN_X ? box->spec.padding.left : box->spec.padding.top;
}

static inline float padding_of(const dn_box *box, dn_box_axis axis) {
    float after = axis == DN_X ? box->spec.padding.right : box->spec.padding.bottom;
    return padding_before(box, axis) + after;
}

static inline float within_limits(const dn_box *box, dn_box_axis axis, float size) {
    float most = dn_along(box->spec.max_size, axis);
    return fmaxf(fminf(size, most), dn_along(box->spec.min_size, axis));
}

static inline float percent_of(const dn_box *box, dn_box_axis axis, float whole) {
    return within_limits(box, axis, whole * size_rule(box, axis).value / 100);
}

static inline bool scrolls_along(const dn_box *box, dn_box_axis axis) {
    return box->scrolls && dn_box_scroll_axis(box) == axis;
}

/* Whether children follow each other along the axis, rather than all sharing its whole length. */
static inline bool flows_along(const dn_box *box, dn_box_axis axis) {
    dn_flow flow = box->spec.flow;
    return flow == DN_FLOW_GRID || flow == (axis == DN_X ? DN_FLOW_ROW : DN_FLOW_COLUMN);
}

static inline int count_tracks(const dn_box *box, dn_box_axis axis) {
    int shown = dn_children_count(&box->children, DN_CHILD_SHOWN);
    int columns = dn_box_columns(box);

    if (dn_box_stacks_along(box, axis)) {
        return (shown + columns - 1) / columns;
    }

    int most = axis == DN_X ? box->children.columns : 1;
    return shown < most ? shown : most;
}

/* The first of the tracks that children share along an axis. */
static inline int first_shared(const dn_box *box, dn_box_axis axis) {
    return axis == DN_X ? 0 : box->children.columns;
}

static inline dn_box *shown_child(const dn_box *box, int index) {
    return dn_children_at(&box->children, DN_CHILD_SHOWN, index);
}

static inline int shown_index(const dn_box *child) {
    return dn_children_before(&child->parent->children, DN_CHILD_SHOWN, child->child.slot);
}

static inline bool is_shown(const dn_box *child) {
    return child->child.is_kind[DN_CHILD_SHOWN];
}

static inline float gaps_between(const dn_box *box, int tracks) {
    return tracks > 1 ? box->spec.gap * (float)(tracks - 1) : 0;
}

static inline float margin_in(const dn_box *parent, const dn_box *child, dn_box_axis axis) {
    return parent->spec.flow == DN_FLOW_OVERLAY ? dn_along(child->spec.margin, axis) : 0;
}

/* The children that share a track along the flow, by their index among those that show. */
typedef struct row {
    int first, last;
} row;

static inline row row_of(const dn_box *child) {
    int columns = dn_box_columns(child->parent);
    int first = shown_index(child) / columns * columns;
    int shown = dn_children_count(&child->parent->children, DN_CHILD_SHOWN);

    return (row){first, (first + columns < shown ? first + columns : shown) - 1};
}

/* The child that holds the track that `child` lies in. */
static inline dn_box *track_holder(dn_box *child) {
    return dn_box_columns(child->parent) > 1 ? shown_child(child->parent, row_of(child).last)
                                             : child;
}

#endif
