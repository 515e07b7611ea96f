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

static dn_vertex vertex_at(const dn_brush *brush, dn_vec2 point, bool solid) {
    dn_rect box = brush->box;
    dn_vertex vertex = {
        point, {(point.x - box.x) / box.w, (point.y - box.y) / box.h}, brush->color};

    vertex.color.a = solid ? vertex.color.a : 0;
    return vertex;
}

void dn_brush_triangle(const dn_brush *brush, dn_vec2 a, dn_vec2 b, dn_vec2 c) {
    dn_pen_add_triangle(brush->canvas, vertex_at(brush, a, true), vertex_at(brush, b, true),
                        vertex_at(brush, c, true), DN_QUAD_SOLID);
}

static void add_strip(const dn_brush *brush, const dn_vec2 *first, const dn_vec2 *second, int count,
                      bool fades) {
    for (int i = 0, before = count - 1; i < count; before = i++) {
        dn_vertex start = vertex_at(brush, first[before], true);
        dn_vertex end = vertex_at(brush, second[i], !fades);

        dn_pen_add_triangle(brush->canvas, start, vertex_at(brush, second[before], !fades), end,
                            DN_QUAD_SOLID);
        dn_pen_add_triangle(brush->canvas, start, end, vertex_at(brush, first[i], true),
                            DN_QUAD_SOLID);
    }
}

void dn_brush_band(const dn_brush *brush, const dn_vec2 *first, const dn_vec2 *second, int count) {
    add_strip(brush, first, second, count, false);
}

void dn_brush_fringe(const dn_brush *brush, const dn_vec2 *solid, const dn_vec2 *clear, int count) {
    add_strip(brush, solid, clear, count, true);
}
