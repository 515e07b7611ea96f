/* Polylines, curves and ribbons: from a game's points to the knots of a stroke. */
#include "core/array.h"
#include "core/causes.h"
#include "render/curve.h"
#include "render/stroke.h"

/* Adds to the canvas's knots, unless it repeats the last. False if it is not finite. */
static bool add_knot(dn_canvas *canvas, dn_knot knot) {
    const dn_knot *last = arrlen(canvas->knots) > 0 ? &arrlast(canvas->knots) : NULL;

    if (!(fabsf(knot.at.x) + fabsf(knot.at.y) + knot.half < DN_REACH_LIMIT)) {
        return false;
    }

    if (!last || dn_points_apart(last->at, knot.at)) {
        knot.distance = last ? last->distance + dn_vec2_distance(last->at, knot.at) : 0;
        arrput(canvas->knots, knot);
    }

    return true;
}

static dn_stroke_path path_of_knots(const dn_canvas *canvas, dn_stroke stroke, uint32_t flags) {
    dn_stroke_path path = {canvas->knots, (int)arrlen(canvas->knots), stroke, flags, 0};

    path.stroke.dash *= canvas->pass->pen.view->scale;
    path.stroke.gap *= canvas->pass->pen.view->scale;

    while (stroke.closed && path.count > 1 &&
           !dn_points_apart(path.knots[0].at, path.knots[path.count - 1].at)) {
        path.count--;
    }

    return path;
}

/* The stroke becomes a mask, in which overlaps do not show, over one sheet of its colour. */
static void add_through_mask(const dn_brush *brush, const dn_stroke_path *path, dn_rect sheet) {
    dn_canvas *canvas = brush->canvas;
    dn_pass *pass = canvas->pass;
    uint32_t shading = pass->shading;
    dn_sort_key key = pass->pen.key;

    for (int i = 0; i < path->count; i++) {
        canvas->knots[i].color = DN_WHITE;
    }

    pass->shading = 0;
    dn_draw_begin_mask(canvas);
    dn_pen_begin(canvas, canvas->white->page);
    dn_stroke_add(brush, path);
    dn_draw_push_mask(canvas, DN_MASK_INSIDE);
    pass->shading = shading;

    dn_vec2 first = {sheet.x, sheet.y};
    dn_vec2 last = {sheet.x + sheet.w, sheet.y + sheet.h};

    dn_pen_begin(canvas, canvas->white->page);
    pass->pen.key = key;
    dn_brush_triangle(brush, first, (dn_vec2){last.x, first.y}, last);
    dn_brush_triangle(brush, first, last, (dn_vec2){first.x, last.y});
    dn_draw_pop_mask(canvas);
}

void dn_brush_polyline(dn_brush *brush, const dn_vec2 *points, int count, float thickness,
                       dn_stroke stroke) {
    dn_canvas *canvas = brush->canvas;
    const dn_pass *pass = canvas->pass;
    bool is_opaque = brush->color.a == 255 && pass->blend == DN_BLEND_NORMAL && !pass->shading;

    if (count == 0 || !(thickness > 0)) {
        return;
    }

    float half = dn_brush_stroke(brush, thickness) / 2;
    dn_bounds bounds = DN_NO_BOUNDS;

    arrclear(canvas->knots);
    for (int i = 0; i < count; i++) {
        dn_knot knot = {dn_vec2_scale(points[i], brush->scale), half, 0, brush->color};

        dn_bounds_add(&bounds, knot.at);
        if (!add_knot(canvas, knot)) {
            return;
        }
    }

    dn_stroke_path path = path_of_knots(canvas, stroke, DN_QUAD_SOLID);
    brush->box = dn_bounds_grown(bounds, half);

    if (!is_opaque && !pass->making_mask && dn_stroke_may_overlap(&path)) {
        add_through_mask(brush, &path, dn_bounds_grown(bounds, DN_MITER_LIMIT * (half + 1)));
    } else {
        dn_stroke_add(brush, &path);
    }
}

static bool check_line(const char *call, const void *points, int count, const dn_stroke *stroke) {
    if (DN_REFUSED_FOR(call, count < 0, "the count is negative") ||
        DN_REFUSED_FOR(call, count > 0 && !points, "it needs an array of points, not NULL")) {
        return false;
    }

    if (stroke &&
        ((unsigned)stroke->join > DN_JOIN_BEVEL || (unsigned)stroke->cap > DN_CAP_SQUARE)) {
        return dn_refuse(call, "the stroke needs a %s",
                         (unsigned)stroke->join > DN_JOIN_BEVEL ? "dn_join" : "dn_cap");
    }

    if (stroke && !(stroke->dash >= 0 && stroke->gap >= 0)) {
        return dn_refuse(call, "the stroke's %s must be zero or more",
                         stroke->dash >= 0 ? "gap" : "dash");
    }

    return true;
}

void dn_draw_polyline(dn_canvas *canvas, const dn_vec2 *points, int count, float thickness,
                      dn_color color, const dn_stroke *stroke) {
    dn_brush brush;

    if (check_line(__func__, points, count, stroke) &&
        dn_brush_begin(&brush, canvas, __func__, color, dn_lowest_point(points, count))) {
        dn_brush_polyline(&brush, points, count, thickness, stroke ? *stroke : (dn_stroke){0});
    }
}

void dn_draw_curve(dn_canvas *canvas, dn_curve kind, const dn_vec2 *points, int count,
                   float thickness, dn_color color, const dn_stroke *stroke) {
    const float tolerance = 0.05f; /* in pixels */
    dn_stroke style = stroke ? *stroke : (dn_stroke){0};
    dn_curve_desc curve = {kind, points, count, style.closed};
    dn_brush brush;

    if (!check_line(__func__, points, count, stroke) ||
        !(dn_curve_check(&curve) || dn_refuse_with_error(__func__)) ||
        !dn_brush_begin(&brush, canvas, __func__, color, (dn_vec2){0, 0})) {
        return;
    }

    dn_curve_flatten(&curve, tolerance / brush.scale, &canvas->points);
    count = (int)arrlen(canvas->points);

    dn_pen_stand_at(canvas, dn_lowest_point(canvas->points, count));
    dn_brush_polyline(&brush, canvas->points, count, thickness, style);
}

/* Readies the canvas's knots and the pen's place. False if a point is not finite. */
static bool add_ribbon_knots(dn_canvas *canvas, const dn_ribbon *ribbon, float scale) {
    dn_vec2 lowest = {0, -INFINITY};

    arrclear(canvas->knots);
    for (int i = 0; i < ribbon->count; i++) {
        const dn_ribbon_point *point = &ribbon->points[i];
        float half = point->width < 0 ? 0 : point->width * scale / 2;

        lowest = point->position.y > lowest.y ? point->position : lowest;
        if (!add_knot(canvas,
                      (dn_knot){dn_vec2_scale(point->position, scale), half, 0, point->color})) {
            return false;
        }
    }

    dn_pen_stand_at(canvas, lowest);
    return true;
}

void dn_draw_ribbon(dn_canvas *canvas, const dn_ribbon *ribbon) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if (!ribbon) {
        (void)DN_REFUSE("the ribbon is NULL");
        return;
    }

    if (!check_line(__func__, ribbon->points, ribbon->count, &ribbon->stroke)) {
        return;
    }

    uint32_t flags = ribbon->count > 0 ? dn_pen_begin_triangles(canvas, ribbon->texture) : 0;
    if (flags == 0 || !add_ribbon_knots(canvas, ribbon, canvas->pass->pen.view->scale)) {
        return;
    }

    dn_brush brush = {.canvas = canvas, .scale = canvas->pass->pen.view->scale};
    dn_stroke_path path = path_of_knots(canvas, ribbon->stroke, flags);
    float length = dn_stroke_length(&path);

    path.texture_length =
        dn_max(ribbon->texture_length > 0 ? ribbon->texture_length * brush.scale : length, 1e-3f);
    dn_stroke_add(&brush, &path);
}
