/* What a box needs, from its content and from the needs of its children. */
#include "ui/layout/arrange.h"

#include "core/array.h"
#include "ui/layout/rules.h"

#include <math.h>

/* The length of a box whose own size is still being found. */
static const float UNKNOWN = -1;

static void widen_track(dn_box_track *track, const dn_box *child, dn_box_axis axis, float room) {
    dn_size rule = size_rule(child, axis);
    float natural = child->span[axis].natural;
    float least = child->span[axis].least;

    if (rule.kind == DN_SIZE_PERCENT && room != UNKNOWN) {
        natural = percent_of(child, axis, room);
        least = natural;
    } else if (rule.kind == DN_SIZE_GROW) {
        track->weight = fmaxf(track->weight, rule.value);
        track->most = fmaxf(track->most, within_limits(child, axis, INFINITY));
    }

    float margins = 2 * margin_in(child->parent, child, axis);
    track->natural = fmaxf(track->natural, natural + margins);
    track->least = fmaxf(track->least, least + margins);
}

dn_box_track *dn_box_gather_tracks(dn_boxes *boxes, const dn_box *box, dn_box_axis axis, int count,
                                   float room) {
    bool stacks = dn_box_stacks_along(box, axis);
    arrclear(boxes->tracks);

    for (int i = 0; i < count; i++) {
        arrput(boxes->tracks, (dn_box_track){0});
    }

    for (int i = 0; i < dn_children_count(&box->children, DN_CHILD_SHOWN); i++) {
        int track = stacks ? i / dn_box_columns(box) : i % count;
        widen_track(&boxes->tracks[track], shown_child(box, i), axis, room);
    }

    return boxes->tracks;
}

/* Gives each child of a grid its column, from the first that has come or gone until the rest are
 * where they were. The child before that one may have become the last of its row. */
static void assign_columns(dn_box *box) {
    dn_children *children = &box->children;
    dn_children_set_columns(children, dn_box_columns(box));

    int end = children->columns > 1 ? children->moved_end : 0;
    int index = dn_children_before(children, DN_CHILD_SHOWN, children->moved_from);
    children->moved_end = 0;

    for (index = index > 0 ? index - 1 : 0; end > 0 && shown_child(box, index); index++) {
        dn_box *child = shown_child(box, index);
        int column = index % children->columns;
        bool is_in_place = child->child.slot >= end && child->child.column == column;

        child->child.column = column;
        dn_children_touch(children, child);

        if (is_in_place) {
            break;
        }
    }
}

/* Works out the needs of the track that a child holds. It keeps its size until it is given one. */
static void restate_track(dn_box *box, dn_box *child, dn_box_axis axis) {
    dn_box *holder = track_holder(child);

    if (holder != child) {
        child->child.along = (dn_box_track){0};
        dn_children_touch(&box->children, holder);
        return;
    }

    row cells = dn_box_columns(box) > 1 ? row_of(child) : (row){0, 0};
    child->child.along = (dn_box_track){.size = child->child.along.size};
    widen_track(&child->child.along, child, axis, UNKNOWN);

    for (int i = cells.first; i < cells.last; i++) {
        widen_track(&child->child.along, shown_child(box, i), axis, UNKNOWN);
        dn_children_touch(&box->children, shown_child(box, i));
    }
}

/* Brings the totals up to date with the needs of the children that have changed. */
static void restate_needs(dn_box *box, dn_box_axis axis) {
    for (int i = 0; i < arrlen(box->children.changed); i++) {
        dn_box *child = box->children.changed[i];
        if (!is_shown(child)) {
            continue;
        }

        child->child.is_percent[axis] = size_rule(child, axis).kind == DN_SIZE_PERCENT;
        child->child.across[axis] = (dn_box_track){0};
        widen_track(&child->child.across[axis], child, axis, UNKNOWN);
        dn_children_touch(&box->children, child);

        if (dn_box_stacks_along(box, axis)) {
            restate_track(box, child, axis);
        }
    }
}

static void find_needs(dn_box *box, dn_box_axis axis, float content, float least_content) {
    int count = count_tracks(box, axis);
    double natural = gaps_between(box, count);
    double least = natural;
    restate_needs(box, axis);

    if (count > 0 && dn_box_stacks_along(box, axis)) {
        dn_child_totals totals = dn_children_totals(&box->children);
        natural += totals.natural;
        least += totals.least;
    } else if (count > 0) {
        const dn_box_track *tracks =
            dn_children_shared_tracks(&box->children) + first_shared(box, axis);

        for (int i = 0; i < count; i++) {
            natural += tracks[i].natural;
            least += tracks[i].least;
        }
    }

    float padding = padding_of(box, axis);
    natural = fmax(natural, content) + padding;
    least = scrolls_along(box, axis) ? padding : fmax(least, least_content) + padding;

    dn_size rule = size_rule(box, axis);
    bool fixed = rule.kind == DN_SIZE_FIXED;
    box->span[axis].natural = within_limits(box, axis, fixed ? rule.value : (float)natural);
    box->span[axis].least = within_limits(box, axis, fixed ? rule.value : (float)least);
}

void dn_box_measure_width(dn_boxes *boxes, dn_box *box) {
    boxes->steps++;
    box->content = box->has_content ? boxes->measure(box, 0, boxes->user) : (dn_vec2){0, 0};
    box->span[DN_X].arranged = false;
    assign_columns(box);

    if (box->respecified) {
        box->respecified = false;
        dn_children_touch_all(&box->children);
    }

    float width = box->longest_line > 0 ? fminf(box->content.x, box->longest_line) : box->content.x;
    find_needs(box, DN_X, width, box->wrap_width > 0 ? fminf(width, box->wrap_width) : width);
}

void dn_box_measure_height(dn_boxes *boxes, dn_box *box) {
    float room = box->span[DN_X].size - padding_of(box, DN_X);
    float height = box->content.y;

    if (box->wrap_width > 0 && room < box->content.x) {
        height = boxes->measure(box, fmaxf(room, 1), boxes->user).y;
    }

    find_needs(box, DN_Y, height, height);
}
