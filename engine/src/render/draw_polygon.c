/* Lines and polygons. Outlines are offset with mitred joins. A concave polygon is triangulated by
 * ear clipping (Eberly, "Triangulation by Ear Clipping", 2002). */
#include "core/array.h"
#include "core/refuse.h"
#include "render/brush.h"

#include <math.h>

enum {
    POINT_LIMIT = 4096
};

/* At a sharp corner, an offset contour reaches at most this many times the offset. */
static const float miter_limit = 4;

/* A polygon in pixels: clockwise, with no point repeated, and with room for two more rings. */
typedef struct polygon {
    dn_vec2 *points, *first, *second;
    int count;
} polygon;

/* Positive if the way from a through b to c turns clockwise. */
static float turn_of(dn_vec2 a, dn_vec2 b, dn_vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool is_apart(dn_vec2 a, dn_vec2 b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) > 1e-3f;
}

static void make_clockwise(dn_vec2 *points, int count) {
    float area = 0;
    for (int i = 2; i < count; i++) {
        area += turn_of(points[0], points[i - 1], points[i]);
    }

    for (int low = 0, high = count - 1; area < 0 && low < high; low++, high--) {
        dn_vec2 held = points[low];
        points[low] = points[high];
        points[high] = held;
    }
}

static polygon prepare(dn_brush *brush, const dn_vec2 *points, int count) {
    dn_vec2 *scratch = dn_brush_scratch(brush, 3 * count);
    polygon shape = {scratch, scratch + count, scratch + 2 * count, 0};

    for (int i = 0; i < count; i++) {
        dn_vec2 point = dn_vec2_scale(points[i], brush->scale);

        if (!isfinite(point.x + point.y)) {
            return (polygon){0};
        }

        if (shape.count == 0 || is_apart(point, scratch[shape.count - 1])) {
            scratch[shape.count++] = point;
        }
    }

    if (shape.count > 1 && !is_apart(scratch[0], scratch[shape.count - 1])) {
        shape.count--;
    }

    make_clockwise(scratch, shape.count);
    return shape;
}

static dn_vec2 outward_normal(dn_vec2 from, dn_vec2 to) {
    return dn_vec2_normalize((dn_vec2){to.y - from.y, from.x - to.x});
}

/* The contour `offset` pixels outside the edges. */
static void trace(const polygon *shape, float offset, dn_vec2 *ring) {
    const dn_vec2 *points = shape->points;
    dn_vec2 before = outward_normal(points[shape->count - 1], points[0]);

    for (int i = 0; i < shape->count; i++) {
        dn_vec2 after = outward_normal(points[i], points[(i + 1) % shape->count]);
        dn_vec2 middle = dn_vec2_lerp(before, after, 0.5f);
        float shortness = dn_max(dn_vec2_dot(middle, middle), 1 / (miter_limit * miter_limit));

        ring[i] = dn_vec2_add(points[i], dn_vec2_scale(middle, offset / shortness));
        before = after;
    }
}

/* Whether the corner at `at`, among the points that are left, can be cut off. */
static bool is_ear(const dn_vec2 *points, const int *left, int count, int at) {
    dn_vec2 a = points[left[(at + count - 1) % count]];
    dn_vec2 b = points[left[at]];
    dn_vec2 c = points[left[(at + 1) % count]];

    if (turn_of(a, b, c) < 0) {
        return false;
    }

    for (int i = 2; i < count - 1; i++) {
        dn_vec2 p = points[left[(at + i) % count]];

        if (turn_of(a, b, p) >= 0 && turn_of(b, c, p) >= 0 && turn_of(c, a, p) >= 0) {
            return false;
        }
    }

    return true;
}

/* Cuts off one corner after another, and draws each from `ring`. It stops if none can be cut, which
 * takes edges that cross. */
static void fill(dn_brush *brush, const polygon *shape, const dn_vec2 *ring) {
    dn_canvas *canvas = brush->pen.canvas;
    int count = shape->count;

    arrsetlen(canvas->indices, (size_t)count);
    int *left = canvas->indices;
    for (int i = 0; i < count; i++) {
        left[i] = i;
    }

    for (int at = 0, misses = 0; count >= 3 && misses < count; at = (at + 1) % count) {
        if (!is_ear(shape->points, left, count, at)) {
            misses++;
            continue;
        }

        dn_brush_triangle(brush, ring[left[(at + count - 1) % count]], ring[left[at]],
                          ring[left[(at + 1) % count]]);
        count--;
        memmove(&left[at], &left[at + 1], (size_t)(count - at) * sizeof *left);
        misses = 0;
    }
}

static void add_filled(dn_brush *brush, const dn_vec2 *points, int count) {
    polygon shape = prepare(brush, points, count);
    if (shape.count < 3) {
        return;
    }

    trace(&shape, -0.5f, shape.first);
    trace(&shape, 0.5f, shape.second);
    fill(brush, &shape, shape.first);
    dn_brush_fringe(brush, shape.first, shape.second, shape.count);
}

static bool begin_polygon(dn_brush *brush, dn_canvas *canvas, const char *call,
                          const dn_vec2 *points, int count, dn_color color) {
    if (count < 0 || count > POINT_LIMIT || (count > 0 && !points)) {
        dn_refuse(call, "it needs an array of at most %d points", POINT_LIMIT);
        return false;
    }

    float bottom = -INFINITY;
    for (int i = 0; i < count; i++) {
        bottom = dn_max(bottom, points[i].y);
    }

    return dn_brush_begin(brush, canvas, call, color, bottom) && count >= 3;
}

void dn_draw_polygon(dn_canvas *canvas, const dn_vec2 *points, int count, dn_color color) {
    dn_brush brush;

    if (begin_polygon(&brush, canvas, __func__, points, count, color)) {
        add_filled(&brush, points, count);
    }
}

void dn_draw_polygon_outline(dn_canvas *canvas, const dn_vec2 *points, int count, float thickness,
                             dn_color color) {
    dn_brush brush;
    if (!begin_polygon(&brush, canvas, __func__, points, count, color) || !(thickness > 0)) {
        return;
    }

    polygon shape = prepare(&brush, points, count);
    if (shape.count < 3) {
        return;
    }

    float solid = dn_brush_stroke(&brush, thickness) / 2 - 0.5f;

    trace(&shape, solid, shape.first);
    trace(&shape, solid + 1, shape.second);
    dn_brush_fringe(&brush, shape.first, shape.second, shape.count);

    trace(&shape, -solid, shape.second);
    dn_brush_band(&brush, shape.first, shape.second, shape.count);

    trace(&shape, -solid - 1, shape.first);
    dn_brush_fringe(&brush, shape.second, shape.first, shape.count);
}

/* A level or plumb line is a rectangle on whole pixels, which keeps it crisp. */
static void add_straight_line(dn_brush *brush, dn_vec2 from, dn_vec2 to, float width) {
    float left = dn_snap(dn_min(from.x, to.x));
    float top = dn_snap(dn_min(from.y, to.y));

    width = dn_snap(width);

    if (from.y == to.y) {
        dn_brush_rect(brush, (dn_rect){left, dn_snap(from.y - width / 2),
                                       dn_snap(dn_max(from.x, to.x)) - left, width});
    } else {
        dn_brush_rect(brush, (dn_rect){dn_snap(from.x - width / 2), top, width,
                                       dn_snap(dn_max(from.y, to.y)) - top});
    }
}

/* The corners of a line's rectangle, grown by `grow` pixels on every side. */
static void trace_line(dn_vec2 from, dn_vec2 to, float width, float grow, dn_vec2 ring[4]) {
    dn_vec2 normal = outward_normal(from, to);
    dn_vec2 side = dn_vec2_scale(normal, width / 2 + grow);
    dn_vec2 beyond = dn_vec2_scale((dn_vec2){-normal.y, normal.x}, grow);

    from = dn_vec2_sub(from, beyond);
    to = dn_vec2_add(to, beyond);

    ring[0] = dn_vec2_add(from, side);
    ring[1] = dn_vec2_add(to, side);
    ring[2] = dn_vec2_sub(to, side);
    ring[3] = dn_vec2_sub(from, side);
}

void dn_draw_line(dn_canvas *canvas, dn_vec2 from, dn_vec2 to, float thickness, dn_color color) {
    dn_brush brush;
    if (!dn_brush_begin(&brush, canvas, __func__, color, dn_max(from.y, to.y)) ||
        !(thickness > 0) || !isfinite(from.x + from.y + to.x + to.y)) {
        return;
    }

    float width = dn_brush_stroke(&brush, thickness);
    from = dn_vec2_scale(from, brush.scale);
    to = dn_vec2_scale(to, brush.scale);

    if (!is_apart(from, to)) {
        return;
    }

    if (brush.pen.view->upright && (from.x == to.x || from.y == to.y)) {
        add_straight_line(&brush, from, to, width);
        return;
    }

    dn_vec2 solid[4], clear[4];
    trace_line(from, to, width, -0.5f, solid);
    trace_line(from, to, width, 0.5f, clear);
    dn_brush_convex(&brush, solid, 4);
    dn_brush_fringe(&brush, solid, clear, 4);
}
