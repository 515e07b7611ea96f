/* Rectangles, rounded rectangles, circles, ellipses, arcs and lines, each of which is one quad. */
#include "render/brush.h"

static void draw_box(dn_canvas *canvas, const char *call, dn_rect rect, float radius,
                     float thickness, dn_color color) {
    dn_brush brush;
    if (!dn_brush_begin(&brush, canvas, call, color,
                        (dn_vec2){rect.x + rect.w / 2, rect.y + rect.h}) ||
        !(rect.w > 0 && rect.h > 0 && thickness > 0)) {
        return;
    }

    dn_rect box = dn_brush_pixels(&brush, rect);
    dn_vec2 half = {box.w / 2, box.h / 2};
    radius =
        radius * brush.scale >= 0.5f ? dn_min(radius * brush.scale, dn_min(half.x, half.y)) : 0;

    /* Even when it is turned, a plain fill is not smoothed, so that neighbours still meet. */
    if (radius == 0 && isinf(thickness)) {
        dn_pen_add_solid(canvas, dn_pen_place(canvas, dn_corners_of(box)), color);
        return;
    }

    float border = dn_snap(dn_brush_stroke(&brush, thickness));
    dn_brush_shape(&brush, &(dn_brush_box){.center = {box.x + half.x, box.y + half.y},
                                           .direction = {1, 0},
                                           .half = half,
                                           .radii = {radius, radius},
                                           .border = border});
}

/* A circle has no straight edge to keep crisp, so it is not moved onto whole pixels. */
DN_ALWAYS_INLINE void draw_disc(dn_canvas *canvas, const char *call, dn_vec2 center, float radius,
                                float thickness, dn_color color) {
    dn_brush brush;
    if (!dn_brush_begin(&brush, canvas, call, color, (dn_vec2){center.x, center.y + radius}) ||
        !(radius > 0 && thickness > 0)) {
        return;
    }

    float border = dn_brush_stroke(&brush, thickness);
    dn_vec2 half = {radius * brush.scale, radius * brush.scale};

    dn_brush_shape(&brush, &(dn_brush_box){.center = dn_vec2_scale(center, brush.scale),
                                           .direction = {1, 0},
                                           .half = half,
                                           .radii = half,
                                           .border = border});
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

/* A sweep of zero is all of it. */
static void draw_oval(dn_canvas *canvas, const char *call, dn_brush_box oval, dn_color color) {
    dn_brush brush;
    dn_vec2 lowest = {oval.center.x, oval.center.y + oval.radii.y};
    if (!dn_brush_begin(&brush, canvas, call, color, lowest) ||
        !(oval.radii.x > 0 && oval.radii.y > 0 && oval.border > 0)) {
        return;
    }

    oval.center = dn_vec2_scale(oval.center, brush.scale);
    oval.direction = (dn_vec2){1, 0};
    oval.half = oval.radii = dn_vec2_scale(oval.radii, brush.scale);
    oval.border = dn_brush_stroke(&brush, oval.border);
    dn_brush_shape(&brush, &oval);
}

void dn_draw_ellipse(dn_canvas *canvas, dn_vec2 center, dn_vec2 radii, dn_color color) {
    draw_oval(canvas, __func__,
              (dn_brush_box){.center = center, .radii = radii, .border = INFINITY}, color);
}

void dn_draw_ellipse_outline(dn_canvas *canvas, dn_vec2 center, dn_vec2 radii, float thickness,
                             dn_color color) {
    draw_oval(canvas, __func__,
              (dn_brush_box){.center = center, .radii = radii, .border = thickness}, color);
}

/* One that cannot be seen has no radii. */
static dn_brush_box part_of_circle(dn_vec2 center, float radius, float start, float sweep,
                                   float border) {
    const float turn = 2 * DN_PI;
    dn_brush_box part = {.center = center, .border = border};

    if (isfinite(start) && fabsf(sweep) > 0) {
        part.radii = (dn_vec2){radius, radius};
    }

    if (fabsf(sweep) < turn) {
        part.start = fmodf(sweep < 0 ? start + sweep : start, turn);
        part.sweep = fabsf(sweep);
    }

    return part;
}

void dn_draw_sector(dn_canvas *canvas, dn_vec2 center, float radius, float start, float sweep,
                    dn_color color) {
    draw_oval(canvas, __func__, part_of_circle(center, radius, start, sweep, INFINITY), color);
}

void dn_draw_arc(dn_canvas *canvas, dn_vec2 center, float radius, float start, float sweep,
                 float thickness, dn_color color) {
    draw_oval(canvas, __func__, part_of_circle(center, radius, start, sweep, thickness), color);
}

/* A level or plumb line is a rectangle on whole pixels, which keeps it crisp. */
static void add_straight_line(dn_canvas *canvas, dn_vec2 from, dn_vec2 to, float width,
                              dn_color color) {
    bool level = from.y == to.y;
    bool backwards = level ? to.x < from.x : to.y < from.y;
    float start = dn_snap(level ? from.x : from.y);
    float end = dn_snap(level ? to.x : to.y);
    float low = dn_snap((level ? from.y : from.x) - dn_snap(width) / 2);
    float high = low + dn_snap(width);

    /* The corners are in the order that a slanted line has them, for a shader's sake. */
    dn_lanes along = {start, end, end, start};
    dn_lanes across =
        level != backwards ? (dn_lanes){low, low, high, high} : (dn_lanes){high, high, low, low};
    dn_vec2_lanes corners = level ? (dn_vec2_lanes){along, across} : (dn_vec2_lanes){across, along};

    dn_pen_add_solid(canvas, dn_pen_place(canvas, corners), color);
}

void dn_draw_line(dn_canvas *canvas, dn_vec2 from, dn_vec2 to, float thickness, dn_color color) {
    dn_brush brush;
    dn_vec2 lowest = {(from.x + to.x) / 2, dn_max(from.y, to.y)};
    if (!dn_brush_begin(&brush, canvas, __func__, color, lowest) || !(thickness > 0)) {
        return;
    }

    float width = dn_brush_stroke(&brush, thickness);
    from = dn_vec2_scale(from, brush.scale);
    to = dn_vec2_scale(to, brush.scale);

    dn_vec2 way = dn_vec2_sub(to, from);
    float length = sqrtf(dn_vec2_dot(way, way));
    if (!(length > 1e-3f)) {
        return;
    }

    if (canvas->pass->pen.view->upright && (way.x == 0 || way.y == 0)) {
        add_straight_line(canvas, from, to, width, brush.color);
        return;
    }

    dn_brush_shape(&brush, &(dn_brush_box){.center = dn_vec2_lerp(from, to, 0.5f),
                                           .direction = dn_vec2_scale(way, 1 / length),
                                           .half = {length / 2, width / 2},
                                           .border = INFINITY});
}
