/* Finding the node that the focus moves to: in the order of the tree, or by direction. */
#include "ui/focus.h"
#include "ui/geometry.h"
#include "ui/tree.h"

#include <limits.h>
#include <math.h>

/* Whether a search goes into a child: not if it is hidden, disabled, a layer, or cut off by a
 * parent that cannot scroll to it. */
static bool is_searched(const dn_ui_node *child) {
    if (!dn_box_in_flow(&child->box) || child->disabled) {
        return false;
    }

    const dn_ui_node *parent = dn_node_parent(child);
    if (!parent->type->clips || parent->box.scrolls) {
        return true;
    }

    dn_vec2 size = dn_box_size(&parent->box);
    dn_rect area = {0, 0, size.x, size.y};
    dn_placement frame = {.rect = area, .clip = area, .scale = 1};
    dn_placement placement = dn_place_child(&frame, child);
    return dn_placement_shows(&placement);
}

/* Unless something in it has the focus, keys and pads could not scroll it, drag it or drop on it.
 */
static bool needs_focus(const dn_ui_node *node) {
    return dn_node_scroll_range(node) > 0 || (dn_node_drags_or_accepts(node) && !node->is_internal);
}

static dn_ui_node *search(dn_ui_node *node, int step, bool preferred);

/* Goes through a node's children from `slot`, one way. */
static dn_ui_node *search_children(const dn_ui_node *node, int slot, int step, bool preferred) {
    for (dn_ui_node *child = dn_node_shown_from(node, slot, step); child;
         child = dn_node_next_shown(child, step)) {
        dn_ui_node *found = is_searched(child) ? search(child, step, preferred) : NULL;

        if (found) {
            return found;
        }
    }

    return NULL;
}

/* The first or last node in a subtree that takes the focus, or that also was built `focused`. What
 * takes the focus itself is not searched further. */
static dn_ui_node *search(dn_ui_node *node, int step, bool preferred) {
    if (preferred && node->preferences == 0) {
        return NULL;
    }

    if (preferred && node->prefers_focus) {
        dn_ui_node *inner = node->preferences > 1 ? search_children(node, 0, 1, true) : NULL;
        return inner ? inner : search(node, step, false);
    }

    if (node->type->focusable) {
        return preferred ? NULL : node;
    }

    dn_ui_node *found = search_children(node, step > 0 ? 0 : INT_MAX, step, preferred);

    return !found && !preferred && needs_focus(node) ? node : found;
}

bool dn_node_takes_focus(const dn_ui_node *node) {
    return node->type->focusable || (needs_focus(node) && !search_children(node, 0, 1, false));
}

dn_ui_node *dn_focus_first_in(dn_ui_node *node) {
    dn_ui_node *preferred = search(node, 1, true);
    return preferred ? preferred : search(node, 1, false);
}

dn_ui_node *dn_focus_near_child(dn_ui_node *parent, int index) {
    const dn_ui_node *child = dn_node_child(parent, index);
    dn_ui_node *later =
        child ? search_children(parent, dn_node_slot_in_parent(child), 1, false) : NULL;

    return later ? later : search_children(parent, INT_MAX, -1, false);
}

dn_ui_node *dn_focus_next(dn_ui_node *from, bool backwards) {
    int step = backwards ? -1 : 1;

    for (dn_ui_node *parent = dn_node_container(from); parent; parent = dn_node_container(from)) {
        dn_ui_node *found =
            search_children(parent, dn_node_slot_in_parent(from) + step, step, false);

        if (found) {
            return found;
        }

        from = parent;
    }

    return search(from, step, false);
}

/* A rectangle turned so that the direction of travel is towards larger `near`. */
typedef struct extent {
    float near, far;
    float side, other_side;
} extent;

typedef struct direction_search {
    dn_vec2 direction;
    extent from;
    bool wrapping; /* it wants what is farthest behind */
    bool mirrored;
    dn_ui_node *best;
    float best_cost;
} direction_search;

static extent turned(dn_rect rect, dn_vec2 direction) {
    extent along_x = {rect.x, rect.x + rect.w, rect.y, rect.y + rect.h};
    extent along_y = {rect.y, rect.y + rect.h, rect.x, rect.x + rect.w};
    extent result = direction.x != 0 ? along_x : along_y;

    if (direction.x + direction.y < 0) {
        return (extent){-result.far, -result.near, result.side, result.other_side};
    }

    return result;
}

/* Negative if they are in line. */
static float distance_aside(extent a, extent b) {
    return fmaxf(b.side - a.other_side, a.side - b.other_side);
}

/* Menus are rows stacked up, so going down wants the next row however far aside its widget is,
 * while going sideways wants to stay in line. */
static void consider(direction_search *quest, dn_ui_node *node, dn_rect rect) {
    extent from = quest->from;
    extent to = turned(rect, quest->direction);
    float middle = (from.near + from.far) / 2;
    float aside = distance_aside(from, to);

    bool is_ahead = quest->wrapping ? to.far < middle : to.near > middle;
    if (!is_ahead) {
        return;
    }

    float aside_weight = quest->direction.x != 0 ? 4 : 0.06f;
    float start_offset = quest->mirrored && quest->direction.x == 0
                             ? to.other_side - from.other_side
                             : to.side - from.side;
    float cost = to.near + fmaxf(aside, 0) * aside_weight + fabsf(start_offset) * 0.002f;

    if (!quest->best || cost < quest->best_cost) {
        quest->best = node;
        quest->best_cost = cost;
    }
}

static void explore(direction_search *quest, dn_ui_node *node, const dn_placement *placement);

static void explore_children(direction_search *quest, const dn_ui_node *node,
                             const dn_placement *placement, int first, int end) {
    for (dn_ui_node *child = dn_node_shown_from(node, first, 1);
         child && dn_node_slot_in_parent(child) < end; child = dn_node_next_shown(child, 1)) {
        if (is_searched(child)) {
            dn_placement inner = dn_place_child(placement, child);
            explore(quest, child, &inner);
        }
    }
}

/* A scroll view is entered where it shows, and whatever is in it counts as being inside its frame.
 */
static void explore_view(direction_search *outer, dn_ui_node *view, const dn_placement *placement) {
    direction_search inner = *outer;
    inner.best = NULL;

    int first;
    int end;
    dn_node_visible_children(view, placement, &first, &end);
    explore_children(&inner, view, placement, first, end);

    dn_ui_node *entry = inner.best ? inner.best : search(view, 1, false);
    if (entry) {
        consider(outer, entry, placement->rect);
    }
}

static void explore(direction_search *quest, dn_ui_node *node, const dn_placement *placement) {
    if (node->type->focusable || (dn_node_drags_or_accepts(node) && dn_node_takes_focus(node))) {
        consider(quest, node, placement->rect);
    } else if (dn_node_scroll_range(node) > 0 && !quest->wrapping) {
        explore_view(quest, node, placement);
    } else {
        explore_children(quest, node, placement, 0, INT_MAX);
    }
}

static bool must_be_in_line(dn_flow flow, dn_vec2 direction) {
    if (direction.x != 0) {
        return flow == DN_FLOW_COLUMN || flow == DN_FLOW_GRID;
    }

    return flow == DN_FLOW_ROW;
}

/* It is the siblings that must be in line, not what is in them, so the panel beside this one is
 * entered even where it has nothing level with the focus. */
static void explore_siblings(direction_search *quest, const dn_ui_node *node,
                             const dn_placement *placement) {
    const dn_ui_node *parent = dn_node_parent(node);
    extent own = turned(dn_place_child(placement, node).rect, quest->direction);
    bool any_will_do = !must_be_in_line(parent->box.spec.flow, quest->direction);

    /* Along a list, the search goes outwards, and ends once a whole row is too far to be best. */
    dn_box_axis axis = quest->direction.x != 0 ? DN_X : DN_Y;
    bool is_along = dn_box_stacks_along(&parent->box, axis);
    bool is_reversed = placement->mirrored && axis == DN_X;
    int step = is_along && (dn_along(quest->direction, axis) < 0) != is_reversed ? -1 : 1;
    int too_far = 0;

    for (dn_ui_node *sibling = is_along ? dn_node_next_shown(node, step)
                                        : dn_node_shown_from(parent, 0, 1);
         sibling && too_far < 2 * dn_box_columns(&parent->box);
         sibling = dn_node_next_shown(sibling, step)) {
        if (sibling == node || !is_searched(sibling)) {
            continue;
        }

        dn_placement inner = dn_place_child(placement, sibling);
        extent other = turned(inner.rect, quest->direction);
        too_far = is_along && quest->best && other.near > quest->best_cost ? too_far + 1 : 0;

        /* Neighbours that only touch are not in line, whatever rounding says. */
        if (any_will_do || distance_aside(own, other) < -0.5f) {
            explore(quest, sibling, &inner);
        }
    }
}

/* Leaving a scroll view starts from its frame, in case the focus has been scrolled out of it. */
static extent held_within(extent inner, extent frame) {
    inner.near = dn_clamp(inner.near, frame.near, frame.far);
    inner.far = dn_clamp(inner.far, frame.near, frame.far);
    return inner;
}

/* The nearest container that has anything in that direction decides, so the focus stays in its
 * panel or list for as long as it can. */
dn_ui_node *dn_focus_toward(const dn_ui *ui, dn_ui_node *from, dn_vec2 direction, bool wrap) {
    direction_search quest = {.direction = direction,
                              .from = turned(dn_ui_place(ui, from).rect, direction),
                              .mirrored = dn_ui_is_mirrored(ui, from)};
    extent origin = quest.from;

    for (dn_ui_node *parent = dn_node_container(from); parent; parent = dn_node_container(from)) {
        dn_placement placement = dn_ui_place(ui, parent);
        explore_siblings(&quest, from, &placement);

        if (quest.best) {
            return quest.best;
        }

        if (parent->box.scrolls) {
            quest.from = held_within(quest.from, turned(placement.rect, direction));
        }

        from = parent;
    }

    if (wrap) {
        dn_placement placement = dn_ui_place(ui, from);
        quest.from = origin;
        quest.wrapping = true;
        explore(&quest, from, &placement);
    }

    return quest.best;
}
