/* Where nodes are on the screen, counting scrolling, their own offset and scale, and the UI's
 * scale. */
#ifndef DUNLIN_UI_GEOMETRY_H
#define DUNLIN_UI_GEOMETRY_H

#include "ui/node.h"

/* In logical pixels. */
typedef struct dn_placement {
    dn_rect rect;
    dn_rect clip;
    float scale; /* pixels to a unit */
    float opacity;
    bool in_view;  /* a scroll view holds it */
    bool mirrored; /* its children are */
} dn_placement;

dn_placement dn_ui_place(const dn_ui *ui, const dn_ui_node *node);

/* The height, in units, that a layer hanging from a node can have without covering it. */
float dn_ui_hanging_room(const dn_ui *ui, const dn_ui_node *node);

/* For a child that is not a layer, given its parent's placement. */
dn_placement dn_place_child(const dn_placement *parent, const dn_ui_node *child);

/* The part that its ancestors and the screen do not cut off. */
static inline dn_rect dn_placement_visible(const dn_placement *placement) {
    return dn_rect_intersect(placement->rect, placement->clip);
}

static inline bool dn_placement_shows(const dn_placement *placement) {
    dn_rect visible = dn_placement_visible(placement);
    return visible.w > 0 && visible.h > 0;
}

dn_vec2 dn_placement_to_local(const dn_placement *placement, dn_vec2 point);

/* The slots of the children that may show: in a scroll view, a short run found without a scan. */
void dn_node_visible_children(const dn_ui_node *node, const dn_placement *placement, int *first,
                              int *end);

/* How far a view can scroll, and how far it has. Both are zero for other nodes. In a list, an
 * offset counts from the first row that is built, so that it stays exact as a float. */
double dn_node_scroll_range(const dn_ui_node *node);
float dn_node_scrolled(const dn_ui_node *node);

/* Returns whether it moved. */
bool dn_node_scroll_to(dn_ui_node *node, double offset);

void dn_node_reveal(const dn_ui_node *node);

/* What a click at a point stops at, which may be disabled, or NULL. A layer stops every click. */
dn_ui_node *dn_ui_hit(const dn_ui *ui, dn_vec2 point);

/* The same for a finger, which is blunt: on a panel or a view, it finds a control just beside it.
 */
dn_ui_node *dn_ui_hit_by_finger(const dn_ui *ui, dn_vec2 point);

/* The node whose tooltip belongs to a point, or NULL. */
dn_ui_node *dn_ui_hit_tooltip(const dn_ui *ui, dn_vec2 point);

#endif
