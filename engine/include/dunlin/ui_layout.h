/* How a UI node is sized and placed, and how it arranges its children. Lengths are UI units: screen
 * pixels divided by the UI scale. All zero is a column that fits its content. */
#ifndef DUNLIN_UI_LAYOUT_H
#define DUNLIN_UI_LAYOUT_H

#include "dunlin/optional.h"

DN_BEGIN_API

typedef enum dn_flow {
    DN_FLOW_COLUMN = 0,
    DN_FLOW_ROW = 1,
    DN_FLOW_GRID = 2,    /* fills rows of `columns` cells */
    DN_FLOW_OVERLAY = 3, /* puts each child at its anchor, later ones on top */
} dn_flow;

typedef enum dn_size_kind {
    DN_SIZE_FIT = 0,     /* what the content needs */
    DN_SIZE_FIXED = 1,   /* `value` units */
    DN_SIZE_GROW = 2,    /* a share, of weight `value`, of what the siblings leave */
    DN_SIZE_PERCENT = 3, /* of the parent, less its padding and gaps */
} dn_size_kind;

typedef struct dn_size {
    dn_size_kind kind;
    float value;
} dn_size;

#define DN_FIXED(units) (DN_LITERAL(dn_size){DN_SIZE_FIXED, (float)(units)})
#define DN_GROW(weight) (DN_LITERAL(dn_size){DN_SIZE_GROW, (float)(weight)})
#define DN_PERCENT(percent) (DN_LITERAL(dn_size){DN_SIZE_PERCENT, (float)(percent)})

typedef enum dn_align {
    DN_ALIGN_AUTO = 0,
    DN_ALIGN_START = 1,
    DN_ALIGN_CENTER = 2,
    DN_ALIGN_END = 3,
    DN_ALIGN_STRETCH = 4, /* as `justify`, it stretches the gaps */
} dn_align;

typedef enum dn_anchor {
    DN_ANCHOR_CENTER = 0,
    DN_ANCHOR_TOP_LEFT = 1,
    DN_ANCHOR_TOP = 2,
    DN_ANCHOR_TOP_RIGHT = 3,
    DN_ANCHOR_LEFT = 4,
    DN_ANCHOR_RIGHT = 5,
    DN_ANCHOR_BOTTOM_LEFT = 6,
    DN_ANCHOR_BOTTOM = 7,
    DN_ANCHOR_BOTTOM_RIGHT = 8,
} dn_anchor;

/* `x` at the left and right, `y` at the top and bottom. */
static inline dn_edges dn_edges_of(float x, float y) {
    return DN_LITERAL(dn_edges){x, y, x, y};
}

typedef struct dn_layout {
    dn_size width, height;
    dn_optional_number min_width, min_height; /* default: the style's; given, they beat a maximum */
    dn_optional_number max_width, max_height; /* default: no limit */

    /* The node's place in an overlay, such as the root, and how far it keeps from its edges. */
    dn_anchor anchor;
    dn_vec2 margin;

    dn_flow flow;
    int columns;               /* of a grid, up to 64; default 2 */
    dn_optional_edges padding; /* default: the style's */
    dn_optional_number gap;    /* between children; default: the style's */
    dn_align align;   /* across the flow: a column stretches its children, a row centres them */
    dn_align justify; /* along the flow; the start by default */

    /* A right-to-left language mirrors the tree, except for what these exempt. */
    bool keeps_side;    /* its own place and offset, as for a label over something in the world */
    bool left_to_right; /* all that is inside it, as for a keyboard or a map */
} dn_layout;

DN_END_API

#endif
