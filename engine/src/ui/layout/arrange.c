/* Placing a box's children. Every flow is treated as a grid, whose columns and rows are called
 * tracks, as in CSS Grid: a row has one track down and one across for each child, an overlay has
 * one each way, and so on. The box's length is shared among its tracks, and each child is then
 * fitted into its own.
 *
 * Only the children that have changed are visited, unless the tracks of the others change too. */
#include "ui/layout/arrange.h"

#include "core/array.h"
#include "ui/layout/rules.h"

#include <float.h>
#include <math.h>

static dn_align anchor_alignment(dn_anchor anchor, dn_box_axis axis) {
    static const dn_align alignments[][2] = {
        [DN_ANCHOR_CENTER] = {DN_ALIGN_CENTER, DN_ALIGN_CENTER},
        [DN_ANCHOR_TOP_LEFT] = {DN_ALIGN_START, DN_ALIGN_START},
        [DN_ANCHOR_TOP] = {DN_ALIGN_CENTER, DN_ALIGN_START},
        [DN_ANCHOR_TOP_RIGHT] = {DN_ALIGN_END, DN_ALIGN_START},
        [DN_ANCHOR_LEFT] = {DN_ALIGN_START, DN_ALIGN_CENTER},
        [DN_ANCHOR_RIGHT] = {DN_ALIGN_END, DN_ALIGN_CENTER},
        [DN_ANCHOR_BOTTOM_LEFT] = {DN_ALIGN_START, DN_ALIGN_END},
        [DN_ANCHOR_BOTTOM] = {DN_ALIGN_CENTER, DN_ALIGN_END},
        [DN_ANCHOR_BOTTOM_RIGHT] = {DN_ALIGN_END, DN_ALIGN_END},
    };

    return alignments[anchor][axis];
}

/* How a child lies within its track. */
static dn_align alignment_in(const dn_box *box, const dn_box *child, dn_box_axis axis) {
    dn_flow flow = box->spec.flow;
    dn_align align = box->spec.align;

    if (flow == DN_FLOW_OVERLAY) {
        return anchor_alignment(child->spec.anchor, axis);
    }

    if (flow == DN_FLOW_GRID && axis == DN_Y) {
        return align == DN_ALIGN_STRETCH ? DN_ALIGN_STRETCH : DN_ALIGN_CENTER;
    }

    if (flow != DN_FLOW_GRID && flows_along(box, axis)) {
        return DN_ALIGN_START;
    }

    if (align == DN_ALIGN_AUTO) {
        return axis == DN_X ? DN_ALIGN_STRETCH : DN_ALIGN_CENTER;
    }

    return align;
}

/* What overflows keeps its start in view. */
static float aligned_offset(dn_align align, float spare) {
    float fraction = align == DN_ALIGN_CENTER ? 0.5f : (align == DN_ALIGN_END ? 1.0f : 0.0f);
    return fmaxf(spare, 0) * fraction;
}

/* `whole` is what a percentage is of. */
static void fit_into(dn_box *child, dn_box_axis axis, float start, float room, float whole,
                     dn_align align) {
    dn_box_span *span = &child->span[axis];
    dn_size_kind kind = size_rule(child, axis).kind;
    float size = dn_clamp(room, span->least, span->natural);

    if (kind == DN_SIZE_PERCENT) {
        size = percent_of(child, axis, whole);
    } else if (kind == DN_SIZE_GROW || (kind == DN_SIZE_FIT && align == DN_ALIGN_STRETCH)) {
        size = fmaxf(within_limits(child, axis, room), span->least);
    }

    span->arranged &= size == span->size;
    span->size = size;
    span->offset = start + aligned_offset(align, room - size);
}

/* Sizes the tracks, and returns the room that they leave. */
static float size_tracks(const dn_box *box, dn_box_axis axis, dn_box_track *tracks, int count,
                         float room) {
    for (int i = 0; scrolls_along(box, axis) && i < count; i++) {
        tracks[i].least = tracks[i].natural;
    }

    if (!flows_along(box, axis)) {
        tracks[0].size = scrolls_along(box, axis) ? fmaxf(room, tracks[0].natural) : room;
        return 0;
    }

    float spare = dn_tracks_share(tracks, count, room);
    bool is_grid_width = box->spec.flow == DN_FLOW_GRID && axis == DN_X;

    if (spare <= 0 || !is_grid_width || box->spec.justify != DN_ALIGN_AUTO) {
        return spare;
    }

    for (int i = 0; i < count; i++) {
        tracks[i].size += spare / (float)count;
    }

    return 0;
}

/* Where the first track starts, and the gap between each two. */
typedef struct spacing {
    float first, gap;
} spacing;

/* Also notes how far the tracks, whose sizes add up to `total`, extend. */
static spacing space_tracks(dn_box *box, dn_box_axis axis, int count, double total, float spare) {
    bool is_grid_height = box->spec.flow == DN_FLOW_GRID && axis == DN_Y;
    dn_align justify = is_grid_height ? DN_ALIGN_START : box->spec.justify;
    float lead = aligned_offset(justify, spare);
    float gap = box->spec.gap;

    if (justify == DN_ALIGN_STRETCH && count > 1 && spare > 0) {
        gap += spare / (float)(count - 1);
    }

    box->span[axis].extent =
        (float)(lead + total + (double)gap * (count - 1)) + padding_of(box, axis);
    return (spacing){padding_before(box, axis) + lead, gap};
}

/* Returns the tracks that children share along an axis, with their needs. Percentages cannot be
 * kept in totals, but they matter only in a grid or in an overlay that scrolls. */
static dn_box_track *gather_shared(dn_boxes *boxes, dn_box *box, dn_box_axis axis, int count,
                                   float room) {
    bool needs_matter = flows_along(box, axis) || scrolls_along(box, axis);

    if (needs_matter && dn_children_totals(&box->children).any_percent[axis]) {
        return dn_box_gather_tracks(boxes, box, axis, count, room);
    }

    const dn_box_track *needs = dn_children_shared_tracks(&box->children) + first_shared(box, axis);
    arrclear(boxes->tracks);

    for (int i = 0; i < count; i++) {
        arrput(boxes->tracks, needs[i]);
    }

    return boxes->tracks;
}

/* Sizes and places the shared tracks, and returns whether any differs from before. */
static bool place_shared_tracks(dn_boxes *boxes, dn_box *box, dn_box_axis axis, int count,
                                float room) {
    dn_box_track *tracks = gather_shared(boxes, box, axis, count, room);
    float spare = size_tracks(box, axis, tracks, count, room);
    spacing spaced = space_tracks(box, axis, count, dn_tracks_size(tracks, count), spare);
    double at = spaced.first;
    bool differs = false;

    while (arrlen(box->tracks) <= box->children.columns) {
        arrput(box->tracks, (dn_box_track){0});
    }

    for (int i = 0; i < count; i++) {
        dn_box_track *kept = &box->tracks[first_shared(box, axis) + i];

        tracks[i].start = (float)at;
        at += tracks[i].size + spaced.gap;
        differs |= kept->start != tracks[i].start || kept->size != tracks[i].size;
        *kept = tracks[i];
    }

    return differs;
}

static void place_across(dn_boxes *boxes, dn_box *box, dn_box_axis axis, int count, float room) {
    if (place_shared_tracks(boxes, box, axis, count, room) || room != box->span[axis].room) {
        dn_children_touch_all(&box->children);
    }

    for (int i = 0; i < arrlen(box->children.changed); i++) {
        dn_box *child = box->children.changed[i];

        if (is_shown(child)) {
            int index = first_shared(box, axis) + child->child.column % count;
            const dn_box_track *track = &box->tracks[index];
            float margin = margin_in(box, child, axis);

            fit_into(child, axis, track->start + margin, track->size - 2 * margin, room,
                     alignment_in(box, child, axis));
        }
    }
}

static dn_sharing sharing_of(dn_box *box, dn_box_axis axis, float room) {
    dn_child_totals totals = dn_children_totals(&box->children);
    double least = scrolls_along(box, axis) ? totals.natural : totals.least;

    /* A box that fits its children has their sum only to within the rounding of a float. */
    double rounding = 4 * FLT_EPSILON * box->span[axis].size;
    bool is_full = room <= least + rounding;

    if (totals.any_percent[axis]) {
        return DN_SHARING_JOINT;
    }

    if (is_full) {
        return least == totals.natural ? DN_SHARING_NATURAL : DN_SHARING_LEAST;
    }

    bool all_fit = room >= totals.natural - rounding;
    return all_fit && !totals.any_grows ? DN_SHARING_NATURAL : DN_SHARING_JOINT;
}

/* Sizes the tracks of the children that have changed, or all of them if it has to. */
static void size_stack(dn_boxes *boxes, dn_box *box, dn_box_axis axis, int count, float room) {
    dn_sharing sharing = sharing_of(box, axis, room);
    dn_box_track *joint = NULL;

    if (sharing == DN_SHARING_JOINT) {
        joint = dn_box_gather_tracks(boxes, box, axis, count, room);
        size_tracks(box, axis, joint, count, room);
    }

    if (joint || sharing != box->sharing) {
        box->sharing = sharing;
        dn_children_touch_all(&box->children);
    }

    for (int i = 0; i < arrlen(box->children.changed); i++) {
        dn_box *child = box->children.changed[i];
        dn_box_track *track = &child->child.along;

        if (joint && is_shown(child) && track_holder(child) == child) {
            track->size = joint[shown_index(child) / dn_box_columns(box)].size;
        } else {
            track->size = sharing == DN_SHARING_LEAST ? track->least : track->natural;
        }

        dn_children_touch(&box->children, child);
    }
}

static void place_along(dn_boxes *boxes, dn_box *box, dn_box_axis axis, int count, float room) {
    size_stack(boxes, box, axis, count, room);

    double total = dn_children_totals(&box->children).size;
    spacing spaced = space_tracks(box, axis, count, total, room - (float)total);
    box->first_track = spaced.first;
    box->track_gap = spaced.gap;

    for (int i = 0; i < arrlen(box->children.changed); i++) {
        dn_box *child = box->children.changed[i];

        if (is_shown(child)) {
            fit_into(child, axis, 0, track_holder(child)->child.along.size, room,
                     alignment_in(box, child, axis));
        }
    }
}

static void place_children(dn_boxes *boxes, dn_box *box, dn_box_axis axis) {
    boxes->steps++;
    box->span[axis].arranged = true;
    box->span[axis].extent = 0;

    int count = count_tracks(box, axis);
    if (count == 0) {
        return;
    }

    float room = fmaxf(box->span[axis].size - padding_of(box, axis) - gaps_between(box, count), 0);

    if (dn_box_stacks_along(box, axis)) {
        place_along(boxes, box, axis, count, room);
    } else {
        place_across(boxes, box, axis, count, room);
    }

    box->span[axis].room = room;
}

void dn_box_arrange_widths(dn_boxes *boxes, dn_box *box) {
    if (box->span[DN_X].arranged) {
        return;
    }

    place_children(boxes, box, DN_X);

    for (int i = 0; i < arrlen(box->children.changed); i++) {
        if (is_shown(box->children.changed[i])) {
            dn_box_arrange_widths(boxes, box->children.changed[i]);
        }
    }

    dn_box_measure_height(boxes, box);
    box->span[DN_Y].arranged = false;
}

void dn_box_arrange_heights(dn_boxes *boxes, dn_box *box) {
    if (box->span[DN_Y].arranged) {
        return;
    }

    place_children(boxes, box, DN_Y);

    for (int i = 0; i < arrlen(box->children.changed); i++) {
        if (is_shown(box->children.changed[i])) {
            dn_box_arrange_heights(boxes, box->children.changed[i]);
        }
    }

    /* A measuring callback may have changed the box again, and then that is still to be done. */
    if (!box->dirty_link) {
        dn_children_forget_changes(&box->children);
    }

    box->placed = true;
}

static void fit_on_screen(const dn_boxes *boxes, dn_box *box, dn_box_axis axis) {
    float whole = dn_along(boxes->screen, axis);
    float margin = dn_along(box->spec.margin, axis);

    fit_into(box, axis, margin, whole - 2 * margin, whole,
             anchor_alignment(box->spec.anchor, axis));
}

void dn_box_place_on_screen(dn_boxes *boxes, dn_box *box) {
    fit_on_screen(boxes, box, DN_X);
    dn_box_arrange_widths(boxes, box);

    fit_on_screen(boxes, box, DN_Y);
    dn_box_arrange_heights(boxes, box);
}
