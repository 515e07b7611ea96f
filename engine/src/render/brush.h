/* What shapes are made of. One whose edges are straight or elliptical is a single dn_smooth_box.
 * Any other is triangles: a solid inside, and a fringe, one pixel wide, that fades out. Both batch
 * with sprites and glyphs.
 *
 * Points here are scaled to pixels, but not yet turned or shifted by the view. */
#ifndef DUNLIN_RENDER_BRUSH_H
#define DUNLIN_RENDER_BRUSH_H

#include "render/canvas.h"

#include <math.h>

typedef struct dn_brush {
    dn_canvas *canvas;
    dn_color color;
    float scale; /* pixels to a unit */
    dn_rect box; /* that a shader's uv spans; set it before adding triangles */
} dn_brush;

/* A box with rounded corners. Radii that are half its size make an ellipse. */
typedef struct dn_brush_box {
    dn_vec2 center;
    dn_vec2 direction; /* of its x, as a unit vector */
    dn_vec2 half;      /* of its size */
    dn_vec2 radii;
    float border;       /* the width of an outline inside it; INFINITY fills it */
    float start, sweep; /* a part of an ellipse, clockwise and under a whole turn; zero is all */
} dn_brush_box;

/* Refuses a canvas that is not ready in the name of `call`, and returns false if there is nothing
 * to draw. `lowest` orders the shape on a layer that is sorted by y. */
DN_ALWAYS_INLINE bool dn_brush_begin(dn_brush *brush, dn_canvas *canvas, const char *call,
                                     dn_color color, dn_vec2 lowest) {
    if (!dn_canvas_can_draw(canvas, call) || color.a == 0 ||
        !dn_pen_begin(canvas, canvas->white->page)) {
        return false;
    }

    *brush = (dn_brush){.canvas = canvas, .color = color, .scale = canvas->pass->pen.view->scale};
    dn_pen_stand_at(canvas, lowest);
    return true;
}

/* A stroke's width in pixels. One under a pixel is drawn a pixel wide, and fainter to match. */
static inline float dn_brush_stroke(dn_brush *brush, float thickness) {
    float width = thickness * brush->scale;

    if (width < 1) {
        brush->color = dn_color_fade(brush->color, width);
    }

    return dn_max(width, 1);
}

/* Scales a rectangle to pixels, with its edges on whole ones so that they are crisp. */
static inline dn_rect dn_brush_pixels(const dn_brush *brush, dn_rect rect) {
    float left = dn_snap(rect.x * brush->scale);
    float top = dn_snap(rect.y * brush->scale);

    /* A hairline must not vanish, wherever it falls. */
    float width = dn_max(dn_snap((rect.x + rect.w) * brush->scale) - left, 1);
    float height = dn_max(dn_snap((rect.y + rect.h) * brush->scale) - top, 1);
    return (dn_rect){left, top, width, height};
}

/* What the view makes of one pixel along and across a shape, measured square to its sides. */
dn_vec2 dn_brush_stretch(const dn_view *view, dn_vec2 direction);

DN_ALWAYS_INLINE void dn_brush_shape(const dn_brush *brush, const dn_brush_box *box) {
    const dn_view *view = brush->canvas->pass->pen.view;
    dn_vec2 stretch = view->upright ? (dn_vec2){1, 1} : dn_brush_stretch(view, box->direction);
    dn_vec2 margin =
        view->upright ? (dn_vec2){0.5f, 0.5f} : (dn_vec2){0.5f / stretch.x, 0.5f / stretch.y};

    dn_lanes along = (dn_lanes){-1, 1, 1, -1} * (box->half.x + margin.x);
    dn_lanes across = (dn_lanes){-1, -1, 1, 1} * (box->half.y + margin.y);
    dn_vec2_lanes corners = {box->center.x + (along * box->direction.x - across * box->direction.y),
                             box->center.y +
                                 (along * box->direction.y + across * box->direction.x)};
    dn_quad *quad = dn_pen_add_at(brush->canvas, dn_pen_place(brush->canvas, corners),
                                  DN_QUAD_SHAPE | DN_QUAD_SOLID);

    if (quad) {
        float border = dn_min(box->border, DN_REACH_LIMIT);

        quad->shape.radii = (dn_vec2){box->radii.x * stretch.x, box->radii.y * stretch.y};
        quad->shape.border = (dn_vec2){border * stretch.x, border * stretch.y};
        quad->shape.color = brush->color;
        quad->shape.start = box->start;
        quad->shape.sweep = box->sweep;
    }
}

/* Room for `count` points, until the next call. */
dn_vec2 *dn_brush_scratch(dn_brush *brush, int count);

/* Whether the way from one to the other has a direction that can be relied on. */
static inline bool dn_points_apart(dn_vec2 a, dn_vec2 b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) > 1e-3f;
}

dn_vec2 dn_lowest_point(const dn_vec2 *points, int count);

/* Between two colours as a triangle has it: with premultiplied alpha. */
dn_color dn_color_between(dn_color from, dn_color to, float share);

/* A vertex whose uv is its place in the brush's box. */
dn_vertex dn_brush_vertex(const dn_brush *brush, dn_vec2 point, dn_color color);

void dn_brush_triangle(const dn_brush *brush, dn_vec2 a, dn_vec2 b, dn_vec2 c);

/* Fills the strip between two closed rings, fading from `solid` to `clear`. */
void dn_brush_fringe(const dn_brush *brush, const dn_vec2 *solid, const dn_vec2 *clear, int count);

/* A line through points that are in units, and not yet scaled. */
void dn_brush_polyline(dn_brush *brush, const dn_vec2 *points, int count, float thickness,
                       dn_stroke stroke);

#endif
