/* The links between boxes, and the lists of those that have changed. */
#include "ui/layout/box.h"

#include "core/array.h"
#include "ui/layout/arrange.h"

void dn_boxes_free(dn_boxes *boxes) {
    arrfree(boxes->tracks);
}

void dn_box_invalidate(dn_boxes *boxes, dn_box *box) {
    if (box->dirty_link) {
        return;
    }

    dn_box **head = &boxes->dirty[box->depth];
    if (*head) {
        (*head)->dirty_link = &box->next_dirty;
    }

    box->next_dirty = *head;
    box->dirty_link = head;
    *head = box;
    boxes->any_dirty = true;
}

static void invalidate_in_parent(dn_boxes *boxes, dn_box *box) {
    dn_children_touch(&box->parent->children, box);
    dn_box_invalidate(boxes, box->parent);
}

void dn_box_respecify(dn_boxes *boxes, dn_box *box) {
    dn_box_invalidate(boxes, box);
    box->respecified = true;

    if (box->parent) {
        dn_children_recount(&box->parent->children, box);
        dn_box_invalidate(boxes, box->parent);
    }
}

static void mark_clean(dn_box *box) {
    if (!box->dirty_link) {
        return;
    }

    if (box->next_dirty) {
        box->next_dirty->dirty_link = box->dirty_link;
    }

    *box->dirty_link = box->next_dirty;
    box->dirty_link = NULL;
}

static void set_depth(dn_box *box, int depth) {
    box->depth = depth;

    for (int i = 0; i < dn_children_count(&box->children, DN_CHILD_ANY); i++) {
        set_depth(dn_children_at(&box->children, DN_CHILD_ANY, i), depth + 1);
    }
}

void dn_box_attach(dn_boxes *boxes, dn_box *parent, dn_box *box) {
    box->parent = parent;
    set_depth(box, parent->depth + 1);
    dn_children_append(&parent->children, box);

    dn_box_invalidate(boxes, box);
    dn_box_invalidate(boxes, parent);
}

static void leave_parent(dn_boxes *boxes, dn_box *box) {
    if (box->parent) {
        dn_children_remove(&box->parent->children, box);
        dn_box_invalidate(boxes, box->parent);
    }
}

void dn_box_reparent(dn_boxes *boxes, dn_box *parent, dn_box *box) {
    leave_parent(boxes, box);
    dn_box_attach(boxes, parent, box);
    dn_box_respecify(boxes, box);
}

void dn_box_detach(dn_boxes *boxes, dn_box *box) {
    mark_clean(box);
    leave_parent(boxes, box);
    dn_children_free(&box->children);
    arrfree(box->tracks);
}

static bool same_needs(const dn_box_span *a, const dn_box_span *b) {
    return a->natural == b->natural && a->least == b->least;
}

/* Redoes a box within the size that it has. Returns false if it now needs another. */
static bool refit(dn_boxes *boxes, dn_box *box, const dn_box_span before[2]) {
    if (!box->placed || !same_needs(&box->span[DN_X], &before[DN_X])) {
        return false;
    }

    dn_box_arrange_widths(boxes, box);
    if (!same_needs(&box->span[DN_Y], &before[DN_Y])) {
        return false;
    }

    dn_box_arrange_heights(boxes, box);
    return true;
}

static void settle(dn_boxes *boxes, dn_box *box) {
    dn_box_span before[2] = {box->span[DN_X], box->span[DN_Y]};
    dn_box_measure_width(boxes, box);

    if (box->hidden) {
        return;
    }

    if (!box->parent || box->floats) {
        dn_box_place_on_screen(boxes, box);
    } else if (!refit(boxes, box, before)) {
        invalidate_in_parent(boxes, box);
    }
}

/* Deepest first, so that a parent is redone once however many of its children changed. */
void dn_boxes_update(dn_boxes *boxes) {
    if (!boxes->any_dirty) {
        return;
    }

    for (int depth = DN_BOX_DEPTH_LIMIT; depth >= 0; depth--) {
        /* A box that the measuring callback dirties again waits for the next update. */
        boxes->settling = boxes->dirty[depth];
        boxes->dirty[depth] = NULL;

        if (boxes->settling) {
            boxes->settling->dirty_link = &boxes->settling;
        }

        while (boxes->settling) {
            dn_box *box = boxes->settling;
            mark_clean(box);
            settle(boxes, box);
        }
    }

    boxes->any_dirty = false;
    for (int depth = 0; depth <= DN_BOX_DEPTH_LIMIT; depth++) {
        boxes->any_dirty |= boxes->dirty[depth] != NULL;
    }
}

/* Where the track that holds a child starts, along its parent's flow. */
static double track_start(const dn_box *box) {
    dn_box *parent = box->parent;
    int slot = box->child.slot;
    int track =
        dn_children_before(&parent->children, DN_CHILD_SHOWN, slot) / dn_box_columns(parent);

    return parent->first_track + dn_children_size_before(&parent->children, slot) +
           (double)parent->track_gap * track;
}

float dn_box_start(const dn_box *box, dn_box_axis axis) {
    bool is_stacked = box->parent && !box->floats && dn_box_stacks_along(box->parent, axis);
    return (float)((is_stacked ? track_start(box) : 0) + box->span[axis].offset);
}

/* How many of the children that show lie in tracks that start before `limit`. */
static int count_before(const dn_box *box, float limit) {
    int low = 0;
    int high = dn_children_count(&box->children, DN_CHILD_SHOWN);

    while (low < high) {
        int middle = low + (high - low) / 2;

        if (track_start(dn_children_at(&box->children, DN_CHILD_SHOWN, middle)) < limit) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }

    return low;
}

static int slot_of_shown(const dn_box *box, int index) {
    const dn_box *child = dn_children_at(&box->children, DN_CHILD_SHOWN, index);
    return child ? child->child.slot : (int)arrlen(box->children.slots);
}

void dn_box_children_between(const dn_box *box, float from, float to, int *first, int *end) {
    *first = 0;
    *end = (int)arrlen(box->children.slots);

    if (box->spec.flow != DN_FLOW_OVERLAY) {
        /* The last track that starts before the range may reach into it. */
        int earlier = count_before(box, from);
        int columns = dn_box_columns(box);

        *first = earlier > 0 ? slot_of_shown(box, (earlier - 1) / columns * columns) : 0;
        *end = slot_of_shown(box, count_before(box, to));
    }
}
