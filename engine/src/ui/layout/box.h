/* Layout: a tree of boxes, and the passes that size and place them. It knows nothing of widgets,
 * styles or drawing; content is measured through a callback.
 *
 * Positions are relative to the parent and results are cached, so a change is worked upwards only
 * until it stops mattering, and downwards only into boxes whose size it alters. A place along
 * the flow is a sum over the earlier siblings, so a row that comes or goes moves no other. */
#ifndef DUNLIN_UI_LAYOUT_BOX_H
#define DUNLIN_UI_LAYOUT_BOX_H

#include "dunlin/ui_layout.h"
#include "ui/layout/children.h"

enum {
    DN_BOX_DEPTH_LIMIT = 128,
    DN_BOX_COLUMN_LIMIT = 64
};

typedef enum dn_box_axis {
    DN_X = 0,
    DN_Y = 1,
} dn_box_axis;

/* How a box shares its length among the tracks along its flow. */
typedef enum dn_sharing {
    DN_SHARING_NATURAL, /* each has what it would like */
    DN_SHARING_LEAST,   /* each is squeezed as far as it goes */
    DN_SHARING_JOINT,   /* each one's size depends on the others */
} dn_sharing;

/* A box along one axis. */
typedef struct dn_box_span {
    float natural; /* what it would like */
    float least;   /* what it can be squeezed to */
    float offset;  /* from its track along the parent's flow, or else from the parent's edge */
    float size;    /* as the parent last set it */
    float extent;  /* of its children and padding, which is what there is to scroll through */
    float room;    /* that its children were last placed in */
    bool arranged; /* its children are placed for this `size` */
} dn_box_span;

/* A dn_layout with its defaults filled in. */
typedef struct dn_box_spec {
    dn_size width, height;
    dn_vec2 min_size, max_size;
    dn_anchor anchor;
    dn_vec2 margin;

    dn_flow flow;
    int columns;
    dn_edges padding;
    float gap;
    dn_align align, justify;
} dn_box_spec;

struct dn_box {
    dn_box_spec spec;
    bool hidden;        /* takes no space */
    bool removed;       /* hidden for good, and soon to be detached */
    bool floats;        /* takes no space, and is placed on the screen rather than in its parent */
    bool scrolls;       /* its children may run past it: sideways in a row, otherwise downwards */
    bool has_content;   /* the measuring callback has something to say about it */
    float wrap_width;   /* if not zero, its content can narrow to this by growing taller */
    float longest_line; /* if not zero, wrapping content asks for no more width than this */

    struct dn_box *parent;
    dn_child child;
    dn_children children;
    int depth;

    /* How its children were last placed. */
    dn_box_track *tracks; /* those that they share: each column, then the height */
    dn_sharing sharing;   /* and these three are of the tracks along the flow */
    float first_track, track_gap;

    dn_box_span span[2];
    dn_vec2 content;
    bool placed;
    bool respecified; /* since it was last measured */
    struct dn_box *next_dirty;
    struct dn_box **dirty_link; /* what points to it in a dirty list, or NULL if it is clean */
};

/* The size of a box's content in `width`, or on one line if that is zero. */
typedef dn_vec2 dn_box_measure_fn(dn_box *box, float width, void *user);

typedef struct dn_boxes {
    dn_box_measure_fn *measure;
    void *user;
    dn_vec2 screen; /* after changing it, invalidate the root and the floating boxes */
    uint64_t steps; /* how many times a box has been measured or arranged */

    dn_box *dirty[DN_BOX_DEPTH_LIMIT + 1]; /* by depth */
    dn_box *settling;                      /* the list that is being worked through */
    bool any_dirty;
    dn_box_track *tracks; /* scratch */
} dn_boxes;

void dn_boxes_free(dn_boxes *boxes);

/* Lays out whatever the changes since the last call affect. */
void dn_boxes_update(dn_boxes *boxes);

/* `parent` must be above the depth limit. */
void dn_box_attach(dn_boxes *boxes, dn_box *parent, dn_box *box);

/* Moves a box with its descendants, none of which may be waiting for layout, to a new parent. */
void dn_box_reparent(dn_boxes *boxes, dn_box *parent, dn_box *box);

/* Takes a box that has no children out of the tree, and frees what it holds. */
void dn_box_detach(dn_boxes *boxes, dn_box *box);

/* Call the first when a box's content has changed, and the second when its spec or flags have. */
void dn_box_invalidate(dn_boxes *boxes, dn_box *box);
void dn_box_respecify(dn_boxes *boxes, dn_box *box);

/* From its parent's edge. */
float dn_box_start(const dn_box *box, dn_box_axis axis);

/* The slots from `*first` up to `*end` hold the rows, or for a row the columns, that meet the range
 * `from` to `to`. */
void dn_box_children_between(const dn_box *box, float from, float to, int *first, int *end);

static inline bool dn_box_in_flow(const dn_box *box) {
    return !box->hidden && !box->floats;
}

static inline dn_box_axis dn_box_scroll_axis(const dn_box *box) {
    return box->spec.flow == DN_FLOW_ROW ? DN_X : DN_Y;
}

/* Whether there is a track along the axis for each child, or each row of a grid. */
static inline bool dn_box_stacks_along(const dn_box *box, dn_box_axis axis) {
    return box->spec.flow != DN_FLOW_OVERLAY && axis == dn_box_scroll_axis(box);
}

/* How many children there are to such a track. */
static inline int dn_box_columns(const dn_box *box) {
    return box->spec.flow == DN_FLOW_GRID ? box->spec.columns : 1;
}

static inline dn_vec2 dn_box_size(const dn_box *box) {
    return (dn_vec2){box->span[DN_X].size, box->span[DN_Y].size};
}

static inline float dn_along(dn_vec2 v, dn_box_axis axis) {
    return axis == DN_X ? v.x : v.y;
}

#endif
