/* Placing pictures: from a pose, a box and a source to a quad's corners and texels, with the
 * rounding to pixels that view.h explains.
 *
 * It works on several pictures at once, one in each lane, and is the inner loop of drawing sprites.
 * A lone image fills every lane with itself, so every picture is placed by the same code. Work that
 * none of them needs, such as turning, is skipped. */
#ifndef DUNLIN_RENDER_PLACEMENT_H
#define DUNLIN_RENDER_PLACEMENT_H

#include "render/texture_memo.h"
#include "render/view.h"

#include <math.h>

typedef struct dn_pose_lanes {
    dn_vec2_lanes origin, x_axis, y_axis;
    dn_int_lanes moving; /* a mask; dn_quad_desc explains it */
} dn_pose_lanes;

/* Where pictures go. */
typedef struct dn_places {
    dn_pose_lanes pose;
    dn_rect_lanes box;   /* in the pose's own space */
    dn_int_lanes flip;   /* dn_flip bits */
    dn_vec2_lanes shift; /* of each one's view */
} dn_places;

typedef struct dn_outlines {
    dn_vec2_lanes corners[4];
    dn_vec2_lanes pixels; /* the size of one that is upright, before rounding; otherwise zero */
} dn_outlines;

/* How pictures read their pages. */
typedef struct dn_samplings {
    dn_lanes u0, v0, u1, v1;
    dn_int_lanes flags;
    dn_int_lanes shown; /* a mask of those that have any texels */
} dn_samplings;

/* Both ends of a box along one axis. */
typedef struct dn_span_lanes {
    dn_lanes from, to;
} dn_span_lanes;

/* The axes of a pose that scales and then rotates. */
DN_ALWAYS_INLINE void dn_pose_set_axes(dn_pose_lanes *pose, dn_vec2_lanes scale,
                                       dn_lanes rotation) {
    pose->x_axis = (dn_vec2_lanes){scale.x, dn_lanes_all(0)};
    pose->y_axis = (dn_vec2_lanes){dn_lanes_all(0), scale.y};

    if (dn_lanes_bits(rotation != 0)) {
        dn_vec2_lanes turn = dn_lanes_from_angle(rotation);

        pose->x_axis = (dn_vec2_lanes){turn.x * scale.x, turn.y * scale.x};
        pose->y_axis = (dn_vec2_lanes){-turn.y * scale.y, turn.x * scale.y};
    }
}

DN_ALWAYS_INLINE dn_int_lanes dn_pose_upright(const dn_pose_lanes *pose) {
    return (pose->x_axis.y == 0) & (pose->y_axis.x == 0);
}

/* Moves the position, and an upright picture's corner, onto whole world pixels. */
DN_ALWAYS_INLINE void dn_places_on_whole_units(dn_places *at) {
    dn_pose_lanes *pose = &at->pose;
    dn_rect_lanes *box = &at->box;
    dn_int_lanes upright = dn_pose_upright(pose);

    pose->origin = (dn_vec2_lanes){dn_lanes_snap(pose->origin.x), dn_lanes_snap(pose->origin.y)};
    box->x = dn_lanes_select(upright, -dn_lanes_snap(-(box->x * pose->x_axis.x)), box->x);
    box->y = dn_lanes_select(upright, -dn_lanes_snap(-(box->y * pose->y_axis.y)), box->y);
    box->w = dn_lanes_select(upright, box->w * pose->x_axis.x, box->w);
    box->h = dn_lanes_select(upright, box->h * pose->y_axis.y, box->h);
    pose->x_axis.x = dn_lanes_select(upright, dn_lanes_all(1), pose->x_axis.x);
    pose->y_axis.y = dn_lanes_select(upright, dn_lanes_all(1), pose->y_axis.y);
}

/* One axis of upright boxes, in whole pixels. `start` and `size` are scaled by the pose. */
DN_ALWAYS_INLINE dn_span_lanes dn_span_rounded(dn_lanes position, dn_lanes start, dn_lanes size,
                                               float scale, dn_int_lanes moving) {
    int movers = dn_lanes_bits(moving);
    dn_span_lanes span = {{0}, {0}};

    if (movers != 0) {
        /* The size is rounded up, so that the parts of one moving thing leave no gap. */
        dn_lanes length = dn_lanes_round(dn_lanes_abs(size * scale) + 0.49f);

        span.from = dn_lanes_snap(position * scale) - dn_lanes_round(0.01f - start * scale);
        span.to = span.from + dn_lanes_negate((dn_int_lanes)size, length);
    }

    if (movers != DN_ALL_LANES) {
        dn_lanes from = dn_lanes_snap((position + start) * scale);
        dn_lanes to = dn_lanes_snap((position + (start + size)) * scale);

        span.from = dn_lanes_select(moving, span.from, from);
        span.to = dn_lanes_select(moving, span.to, to);
    }

    return span;
}

DN_ALWAYS_INLINE void dn_spans_flip(dn_span_lanes *x, dn_span_lanes *y, dn_int_lanes flip) {
    if (dn_lanes_bits(flip > 0)) {
        dn_lanes_swap((flip & DN_FLIP_X) > 0, &x->from, &x->to);
        dn_lanes_swap((flip & DN_FLIP_Y) > 0, &y->from, &y->to);
    }
}

DN_ALWAYS_INLINE dn_outlines dn_outline_upright(const dn_view *view, const dn_places *at) {
    const dn_pose_lanes *pose = &at->pose;
    dn_lanes width = at->box.w * pose->x_axis.x;
    dn_lanes height = at->box.h * pose->y_axis.y;
    dn_span_lanes x = dn_span_rounded(pose->origin.x, at->box.x * pose->x_axis.x, width,
                                      view->scale, pose->moving);
    dn_span_lanes y = dn_span_rounded(pose->origin.y, at->box.y * pose->y_axis.y, height,
                                      view->scale, pose->moving);

    x = (dn_span_lanes){x.from + at->shift.x, x.to + at->shift.x};
    y = (dn_span_lanes){y.from + at->shift.y, y.to + at->shift.y};
    dn_spans_flip(&x, &y, at->flip);

    return (dn_outlines){
        .corners = {{x.from, y.from}, {x.to, y.from}, {x.to, y.to}, {x.from, y.to}},
        .pixels = {dn_lanes_abs(width * view->scale), dn_lanes_abs(height * view->scale)},
    };
}

/* Goes through the world, so that neighbours that meet there get exactly the same corners. */
DN_ALWAYS_INLINE dn_vec2_lanes dn_corner_turned(const dn_view *view, const dn_pose_lanes *pose,
                                                dn_vec2_lanes shift, dn_lanes x, dn_lanes y) {
    dn_lanes world_x = pose->x_axis.x * x + (pose->y_axis.x * y + pose->origin.x);
    dn_lanes world_y = pose->x_axis.y * x + (pose->y_axis.y * y + pose->origin.y);
    dn_vec2_lanes turned =
        dn_view_turn_lanes(view, (dn_vec2_lanes){world_x * view->scale, world_y * view->scale});

    return (dn_vec2_lanes){turned.x + shift.x, turned.y + shift.y};
}

DN_ALWAYS_INLINE dn_outlines dn_outline_turned(const dn_view *view, const dn_places *at) {
    const dn_pose_lanes *pose = &at->pose;
    dn_span_lanes x = {at->box.x, at->box.x + at->box.w};
    dn_span_lanes y = {at->box.y, at->box.y + at->box.h};
    dn_vec2_lanes shift = at->shift;

    /* Moving by whole pixels, as the camera does, keeps a followed sprite steady. */
    if (view->upright) {
        dn_vec2_lanes scaled = {pose->origin.x * view->scale, pose->origin.y * view->scale};

        shift.x += dn_lanes_where(pose->moving, dn_lanes_snap(scaled.x) - scaled.x);
        shift.y += dn_lanes_where(pose->moving, dn_lanes_snap(scaled.y) - scaled.y);
    }

    dn_spans_flip(&x, &y, at->flip);

    return (dn_outlines){.corners = {dn_corner_turned(view, pose, shift, x.from, y.from),
                                     dn_corner_turned(view, pose, shift, x.to, y.from),
                                     dn_corner_turned(view, pose, shift, x.to, y.to),
                                     dn_corner_turned(view, pose, shift, x.from, y.to)}};
}

DN_ALWAYS_INLINE dn_vec2_lanes dn_vec2_lanes_select(dn_int_lanes mask, dn_vec2_lanes a,
                                                    dn_vec2_lanes b) {
    return (dn_vec2_lanes){dn_lanes_select(mask, a.x, b.x), dn_lanes_select(mask, a.y, b.y)};
}

/* `view` may be any of the pass's. */
DN_ALWAYS_INLINE dn_outlines dn_outlines_of(const dn_view *view, dn_places at) {
    if (view->pixel_exact) {
        dn_places_on_whole_units(&at);
    }

    dn_int_lanes upright = dn_pose_upright(&at.pose);
    int uprights = view->upright ? dn_lanes_bits(upright) : 0;

    if (uprights == DN_ALL_LANES) {
        return dn_outline_upright(view, &at);
    }

    dn_outlines all = dn_outline_turned(view, &at);

    if (uprights != 0) {
        dn_outlines some = dn_outline_upright(view, &at);

        all = (dn_outlines){
            .corners = {dn_vec2_lanes_select(upright, some.corners[0], all.corners[0]),
                        dn_vec2_lanes_select(upright, some.corners[1], all.corners[1]),
                        dn_vec2_lanes_select(upright, some.corners[2], all.corners[2]),
                        dn_vec2_lanes_select(upright, some.corners[3], all.corners[3])},
            .pixels = dn_vec2_lanes_select(upright, some.pixels, all.pixels),
        };
    }

    return all;
}

/* Moving corners instead of texels reverses the order of the flips, so this one comes last. */
DN_ALWAYS_INLINE void dn_outlines_flip_diagonally(dn_outlines *outlines, dn_int_lanes flip) {
    dn_int_lanes flipped = (flip & DN_FLIP_DIAGONAL) > 0;

    if (dn_lanes_bits(flipped)) {
        dn_lanes_swap(flipped, &outlines->corners[1].x, &outlines->corners[3].x);
        dn_lanes_swap(flipped, &outlines->corners[1].y, &outlines->corners[3].y);
        outlines->pixels.x = dn_lanes_where(~flipped, outlines->pixels.x);
    }
}

/* Whatever is not a number shows in the first or the third corner, and those are passed on. */
DN_ALWAYS_INLINE dn_int_lanes dn_span_visible(dn_lanes a, dn_lanes b, dn_lanes c, dn_lanes d,
                                              float low, float high) {
    dn_lanes least = dn_lanes_min(dn_lanes_min(dn_lanes_min(b, d), c), a);
    dn_lanes most = dn_lanes_max(dn_lanes_max(dn_lanes_max(b, d), a), c);

    return (least < high) & (most > low) & (most - least < DN_REACH_LIMIT);
}

/* A mask of those that are finite, and reach within the bounds. */
DN_ALWAYS_INLINE dn_int_lanes dn_outlines_visible(const dn_outlines *outlines,
                                                  const dn_bounds *bounds) {
    const dn_vec2_lanes *at = outlines->corners;

    return dn_span_visible(at[0].x, at[1].x, at[2].x, at[3].x, bounds->left, bounds->right) &
           dn_span_visible(at[0].y, at[1].y, at[2].y, at[3].y, bounds->top, bounds->bottom);
}

/* One axis of the texels to show, of textures that are `side` long. */
DN_ALWAYS_INLINE dn_span_lanes dn_span_within(dn_lanes start, dn_lanes size, dn_lanes side,
                                              dn_int_lanes traits) {
    /* Farther than this, a float cannot tell texels apart. */
    const float repeat_limit = 1 << 22;
    const dn_lanes zero = dn_lanes_all(0);
    dn_lanes limit = side;

    if (dn_lanes_bits(traits > DN_TEXTURE_LINEAR)) {
        dn_int_lanes repeats = (traits & DN_TEXTURE_REPEATS) > 0;
        dn_int_lanes missing = (traits & DN_TEXTURE_PLACEHOLDER) > 0;
        dn_lanes turns = start / side;

        /* Moved by whole textures to start in the first, where floats are finest. */
        for (int i = 0; i < DN_LANES; i++) {
            turns[i] = floorf(turns[i]);
        }

        start = dn_lanes_where(~missing, start - dn_lanes_where(repeats, turns * side));
        size = dn_lanes_select(missing, side, size);
        limit = dn_lanes_select(repeats, dn_lanes_all(repeat_limit), side);
    }

    return (dn_span_lanes){dn_lanes_max(zero, start), dn_lanes_min(limit, start + size)};
}

/* A mask of those whose texels fall exactly on pixels. */
DN_ALWAYS_INLINE dn_int_lanes dn_span_exact(dn_span_lanes span, dn_lanes pixels) {
    return (span.to - span.from == pixels) & (dn_lanes_round(span.from) == span.from) &
           (dn_lanes_round(span.to) == span.to);
}

/* `source` is within the texture, and `area` is the texture within its page. */
DN_ALWAYS_INLINE dn_samplings dn_samplings_of(dn_rect_lanes source, dn_rect_lanes area,
                                              dn_int_lanes traits, dn_vec2_lanes pixels) {
    dn_span_lanes x = dn_span_within(source.x, source.w, area.w, traits);
    dn_span_lanes y = dn_span_within(source.y, source.h, area.h, traits);
    dn_int_lanes linear = (traits & DN_TEXTURE_LINEAR) > 0;

    /* Unfiltered, a pixel whose centre lies on the quad's edge must not take a neighbour's texel.
     */
    dn_lanes inset = dn_lanes_where(~linear, dn_lanes_all(1.0f / 64));
    dn_samplings result = {
        .u0 = area.x + x.from + inset,
        .v0 = area.y + y.from + inset,
        .u1 = area.x + x.to - inset,
        .v1 = area.y + y.to - inset,
        .flags = ~linear & DN_QUAD_NEAREST,
    };

    if (dn_lanes_bits(linear)) {
        /* A whole texture is guarded by its padding. */
        dn_int_lanes whole = (x.from == 0) & (y.from == 0) & (x.to == area.w) & (y.to == area.h);
        dn_int_lanes guarded = whole | ((traits & DN_TEXTURE_REPEATS) > 0);
        dn_int_lanes exact = dn_span_exact(x, pixels.x) & dn_span_exact(y, pixels.y);

        result.flags |= linear & ~exact & (DN_QUAD_LINEAR | (~guarded & DN_QUAD_CLAMP));
    }

    result.shown = (result.u0 < result.u1) & (result.v0 < result.v1);
    return result;
}

/* Writes the corners and the texels of the first picture, or of `all`. */
DN_ALWAYS_INLINE void dn_pictures_store(dn_quad *quads, bool all, const dn_outlines *outlines,
                                        const dn_samplings *texels) {
    const dn_vec2_lanes *at = outlines->corners;

    dn_lanes_scatter(quads, sizeof *quads, offsetof(dn_picture, corners[0]), all,
                     (dn_rect_lanes){at[0].x, at[0].y, at[1].x, at[1].y});
    dn_lanes_scatter(quads, sizeof *quads, offsetof(dn_picture, corners[2]), all,
                     (dn_rect_lanes){at[2].x, at[2].y, at[3].x, at[3].y});
    dn_lanes_scatter(quads, sizeof *quads, offsetof(dn_picture, u0), all,
                     (dn_rect_lanes){texels->u0, texels->v0, texels->u1, texels->v1});
}

#endif
