/* Turning the rings and strips of a shape into triangles. */
#include "render/brush.h"

#include "core/array.h"

dn_vec2 dn_brush_stretch(const dn_view *view, dn_vec2 direction) {
    dn_vec2 along = dn_view_turn(view, direction);
    dn_vec2 across = dn_view_turn(view, (dn_vec2){-direction.y, direction.x});
    float area = fabsf(along.x * across.y - along.y * across.x);

    return (dn_vec2){area / dn_vec2_length(across), area / dn_vec2_length(along)};
}

dn_vec2 *dn_brush_scratch(dn_brush *brush, int count) {
    arrsetlen(brush->canvas->points, (size_t)count);
    return brush->canvas->points;
}

dn_vec2 dn_lowest_point(const dn_vec2 *points, int count) {
    dn_vec2 lowest = {0, -INFINITY};

    for (int i = 0; i < count; i++) {
        lowest = points[i].y > lowest.y ? points[i] : lowest;
    }

    return lowest;
}

dn_vertex dn_brush_vertex(const dn_brush *brush, dn_vec2 point, dn_color color) {
    dn_rect box = brush->box;
    return (dn_vertex){point, {(point.x - box.x) / box.w, (point.y - box.y) / box.h}, color};
}

void dn_brush_triangle(const dn_brush *brush, dn_vec2 a, dn_vec2 b, dn_vec2 c) {
    dn_pen_add_triangle(brush->canvas, dn_brush_vertex(brush, a, brush->color),
                        dn_brush_vertex(brush, b, brush->color),
                        dn_brush_vertex(brush, c, brush->color), DN_QUAD_SOLID);
}

void dn_brush_fringe(const dn_brush *brush, const dn_vec2 *solid, const dn_vec2 *clear, int count) {
    for (int i = 0, before = count - 1; i < count; before = i++) {
        dn_vertex corners[] = {dn_brush_vertex(brush, solid[before], brush->color),
                               dn_brush_vertex(brush, clear[before], (dn_color){0}),
                               dn_brush_vertex(brush, clear[i], (dn_color){0}),
                               dn_brush_vertex(brush, solid[i], brush->color)};

        dn_pen_add_triangle_pair(brush->canvas, corners, DN_QUAD_SOLID);
    }
}
