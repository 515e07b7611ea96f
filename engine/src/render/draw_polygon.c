/* Polygons. A concave one is triangulated by ear clipping (Eberly, "Triangulation by Ear Clipping",
 * 2002). */
#include "core/array.h"
#include "core/causes.h"
#include "render/brush.h"
#include "render/contour.h"

#include <math.h>

enum {
    POINT_LIMIT = 4096
};

/* A polygon in pixels: clockwise, with no point repeated, and with room for two more rings. */
typedef struct polygon {
    dn_vec2 *points, *first, *second;
    int count;
} polygon;

/* Positive if the way from a through b to c turns clockwise. */
static float turn_of(dn_vec2 a, dn_vec2 b, dn_vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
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

/* At least a pixel each way. */
static dn_rect box_around(const dn_vec2 *points, int count) {
    dn_bounds bounds = DN_NO_BOUNDS;

    for (int i = 0; i < count; i++) {
        dn_bounds_add(&bounds, points[i]);
    }

    dn_rect box = dn_bounds_grown(bounds, 0);
    return (dn_rect){box.x, box.y, dn_max(box.w, 1), dn_max(box.h, 1)};
}

static polygon prepare(dn_brush *brush, const dn_vec2 *points, int count) {
    dn_vec2 *scratch = dn_brush_scratch(brush, 3 * count);
    polygon shape = {scratch, scratch + count, scratch + 2 * count, 0};

    for (int i = 0; i < count; i++) {
        dn_vec2 point = dn_vec2_scale(points[i], brush->scale);

        if (!isfinite(point.x + point.y)) {
            return (polygon){0};
        }

        if (shape.count == 0 || dn_points_apart(point, scratch[shape.count - 1])) {
            scratch[shape.count++] = point;
        }
    }

    if (shape.count > 1 && !dn_points_apart(scratch[0], scratch[shape.count - 1])) {
        shape.count--;
    }

    make_clockwise(scratch, shape.count);
    return shape;
}

/* The contour `offset` pixels outside the edges. */
static void trace(const polygon *shape, float offset, dn_vec2 *ring) {
    dn_contour_offset(shape->points, shape->count, offset, ring);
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
    dn_canvas *canvas = brush->canvas;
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

    brush->box = box_around(shape.points, shape.count);
    trace(&shape, -0.5f, shape.first);
    trace(&shape, 0.5f, shape.second);
    fill(brush, &shape, shape.first);
    dn_brush_fringe(brush, shape.first, shape.second, shape.count);
}

static bool begin_polygon(dn_brush *brush, dn_canvas *canvas, const char *call,
                          const dn_vec2 *points, int count, dn_color color) {
    if (DN_REFUSED_FOR(call, count < 0, "the count is negative") ||
        DN_REFUSED_FOR(call, count > POINT_LIMIT, "it takes at most %d points", POINT_LIMIT) ||
        DN_REFUSED_FOR(call, count > 0 && !points, "it needs an array of points, not NULL")) {
        return false;
    }

    return dn_brush_begin(brush, canvas, call, color, dn_lowest_point(points, count)) && count >= 3;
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

    if (begin_polygon(&brush, canvas, __func__, points, count, color)) {
        dn_brush_polyline(&brush, points, count, thickness, (dn_stroke){.closed = true});
    }
}
