/* Rectangles, rounded rectangles and circles, which are all one shape with different radii. */
#include "render/brush.h"

#include <math.h>

enum {
    ARC_POINT_LIMIT = 128
};

/* A rounded rectangle, in pixels. */
typedef struct rounded {
    dn_rect rect;
    float radius;
    int arc_points;
    dn_vec2 arc[ARC_POINT_LIMIT]; /* unit vectors, from right to down */
} rounded;

/* Scales a rectangle to pixels, with its edges on whole ones so that they are crisp. */
static dn_rect to_pixels(const dn_brush *brush, dn_rect rect) {
    float left = dn_snap(rect.x * brush->scale);
    float top = dn_snap(rect.y * brush->scale);

    /* A hairline must not vanish, wherever it falls. */
    float width = dn_max(dn_snap((rect.x + rect.w) * brush->scale) - left, 1);
    float height = dn_max(dn_snap((rect.y + rect.h) * brush->scale) - top, 1);
    return (dn_rect){left, top, width, height};
}

static dn_rect shrink(dn_rect rect, float by) {
    return (dn_rect){rect.x + by, rect.y + by, rect.w - 2 * by, rect.h - 2 * by};
}

static bool is_visible(const dn_brush *brush, dn_rect rect) {
    dn_quad quad;

    dn_quad_set_corners(&quad, shrink(rect, -1));
    for (int i = 0; i < 4; i++) {
        quad.corners[i] = dn_view_place(brush->pen.view, quad.corners[i]);
    }

    return dn_corners_visible(quad.corners, &brush->pen.canvas->pass->bounds);
}

/* Uses enough chords to stay within a twelfth of a pixel of the true arc. */
static void shape_init(rounded *shape, dn_rect rect, float radius) {
    shape->rect = rect;
    shape->radius = dn_min(radius, dn_min(rect.w, rect.h) / 2);
    shape->arc_points = (int)dn_min(2 * sqrtf(shape->radius + 0.5f) + 2, ARC_POINT_LIMIT);

    int last = shape->arc_points - 1;
    for (int i = 0; i <= last; i++) {
        float sine = dn_sin(DN_PI / 2 * (float)i / (float)last);

        shape->arc[i].y = sine;
        shape->arc[last - i].x = sine;
    }
}

/* The contour `inset` pixels inside the edge, clockwise from the lower right corner. */
static void trace(const rounded *shape, float inset, dn_vec2 *ring) {
    inset = dn_min(inset, dn_min(shape->rect.w, shape->rect.h) / 2);

    float radius = dn_max(shape->radius - inset, 0);
    dn_rect centers = shrink(shape->rect, inset + radius);
    float right = centers.x + centers.w;
    float bottom = centers.y + centers.h;
    int count = shape->arc_points;

    for (int i = 0; i < count; i++) {
        dn_vec2 reach = dn_vec2_scale(shape->arc[i], radius);

        ring[i] = (dn_vec2){right + reach.x, bottom + reach.y};
        ring[count + i] = (dn_vec2){centers.x - reach.y, bottom + reach.x};
        ring[2 * count + i] = (dn_vec2){centers.x - reach.x, centers.y - reach.y};
        ring[3 * count + i] = (dn_vec2){right + reach.y, centers.y - reach.x};
    }
}

/* An outline `width` pixels wide, or the whole shape if that leaves no hole. */
static void add_rounded(dn_brush *brush, dn_rect rect, float radius, float width) {
    if (!is_visible(brush, rect)) {
        return;
    }

    rounded shape;
    shape_init(&shape, rect, radius);

    int count = 4 * shape.arc_points;
    dn_vec2 *solid = dn_brush_scratch(brush, 2 * count);
    dn_vec2 *other = solid + count;

    trace(&shape, 0.5f, solid);
    trace(&shape, -0.5f, other);
    dn_brush_fringe(brush, solid, other, count);

    if (2 * width >= dn_min(rect.w, rect.h)) {
        dn_brush_convex(brush, solid, count);
        return;
    }

    trace(&shape, width - 0.5f, other);
    if (width > 1) {
        dn_brush_band(brush, solid, other, count);
    }

    trace(&shape, width + 0.5f, solid);
    dn_brush_fringe(brush, other, solid, count);
}

static void add_square(dn_brush *brush, dn_rect rect, float width) {
    if (2 * width >= dn_min(rect.w, rect.h)) {
        dn_brush_rect(brush, rect);
        return;
    }

    dn_rect hole = shrink(rect, width);
    dn_brush_rect(brush, (dn_rect){rect.x, rect.y, rect.w, width});
    dn_brush_rect(brush, (dn_rect){rect.x, hole.y, width, hole.h});
    dn_brush_rect(brush, (dn_rect){hole.x + hole.w, hole.y, width, hole.h});
    dn_brush_rect(brush, (dn_rect){rect.x, hole.y + hole.h, rect.w, width});
}

static void draw_box(dn_canvas *canvas, const char *call, dn_rect rect, float radius,
                     float thickness, dn_color color) {
    dn_brush brush;
    if (!dn_brush_begin(&brush, canvas, call, color, rect.y + rect.h) ||
        !(rect.w > 0 && rect.h > 0 && thickness > 0)) {
        return;
    }

    float width = dn_snap(dn_brush_stroke(&brush, thickness));

    /* A turned outline is smoothed. A turned fill is not, so that neighbours still meet. */
    bool is_turned_outline = !brush.pen.view->upright && isfinite(thickness);

    if (radius * brush.scale >= 0.5f || is_turned_outline) {
        add_rounded(&brush, to_pixels(&brush, rect), dn_max(radius * brush.scale, 0), width);
    } else {
        add_square(&brush, to_pixels(&brush, rect), width);
    }
}

/* A circle has no straight edge to keep crisp, so it is not moved onto whole pixels. */
static void draw_disc(dn_canvas *canvas, const char *call, dn_vec2 center, float radius,
                      float thickness, dn_color color) {
    dn_brush brush;
    if (!dn_brush_begin(&brush, canvas, call, color, center.y + radius) ||
        !(radius > 0 && thickness > 0)) {
        return;
    }

    float width = dn_brush_stroke(&brush, thickness);
    dn_rect point = {center.x * brush.scale, center.y * brush.scale, 0, 0};
    add_rounded(&brush, shrink(point, -radius * brush.scale), radius * brush.scale, width);
}

void dn_draw_rect(dn_canvas *canvas, dn_rect rect, dn_color color) {
    draw_box(canvas, __func__, rect, 0, INFINITY, color);
}

void dn_draw_rect_outline(dn_canvas *canvas, dn_rect rect, float thickness, dn_color color) {
    draw_box(canvas, __func__, rect, 0, thickness, color);
}

void dn_draw_rounded(dn_canvas *canvas, dn_rect rect, float radius, dn_color color) {
    draw_box(canvas, __func__, rect, radius, INFINITY, color);
}

void dn_draw_rounded_outline(dn_canvas *canvas, dn_rect rect, float radius, float thickness,
                             dn_color color) {
    draw_box(canvas, __func__, rect, radius, thickness, color);
}

void dn_draw_circle(dn_canvas *canvas, dn_vec2 center, float radius, dn_color color) {
    draw_disc(canvas, __func__, center, radius, INFINITY, color);
}

void dn_draw_circle_outline(dn_canvas *canvas, dn_vec2 center, float radius, float thickness,
                            dn_color color) {
    draw_disc(canvas, __func__, center, radius, thickness, color);
}
