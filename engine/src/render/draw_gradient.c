/* Gradients, as triangles whose corners have the colours. */
#include "render/brush.h"

enum {
    CHANNELS = 4,
    SPOKE_LIMIT = 512,
};

/* A colour as it is interpolated: with premultiplied alpha, from 0 to 255. */
typedef struct paint {
    float channels[CHANNELS];
} paint;

static paint paint_of(dn_color color) {
    float alpha = (float)color.a / 255;
    return (paint){{color.r * alpha, color.g * alpha, color.b * alpha, color.a}};
}

static paint mix(paint from, paint to, float share) {
    for (int i = 0; i < CHANNELS; i++) {
        from.channels[i] = dn_lerp(from.channels[i], to.channels[i], share);
    }

    return from;
}

static dn_color color_of(paint value) {
    const float *at = value.channels;
    float scale = 255 / dn_max(at[3], 1e-3f);
    uint8_t straight[3];

    for (int i = 0; i < 3; i++) {
        straight[i] = (uint8_t)dn_clamp(at[i] * scale + 0.5f, 0, 255);
    }

    return (dn_color){straight[0], straight[1], straight[2], (uint8_t)(at[3] + 0.5f)};
}

dn_color dn_color_between(dn_color from, dn_color to, float share) {
    return color_of(mix(paint_of(from), paint_of(to), share));
}

/* Two triangles show a crease unless the colours at opposite corners have equal sums. Its depth is
 * a quarter of the difference, and falls with the square of the cells to a side. */
static int cells_for(const paint corners[4]) {
    float twist = 0;

    for (int i = 0; i < CHANNELS; i++) {
        twist = dn_max(twist, fabsf(corners[0].channels[i] + corners[2].channels[i] -
                                    corners[1].channels[i] - corners[3].channels[i]));
    }

    return dn_max_int((int)ceilf(sqrtf(twist / 4)), 1);
}

static dn_vertex grid_vertex(const dn_brush *brush, const paint corners[4], int x, int y,
                             int cells) {
    dn_rect box = brush->box;
    dn_vec2 uv = {(float)x / (float)cells, (float)y / (float)cells};
    paint value = mix(mix(corners[0], corners[1], uv.x), mix(corners[3], corners[2], uv.x), uv.y);

    return (dn_vertex){{box.x + box.w * uv.x, box.y + box.h * uv.y}, uv, color_of(value)};
}

void dn_draw_rect_gradient(dn_canvas *canvas, dn_rect rect, dn_color top_left, dn_color top_right,
                           dn_color bottom_right, dn_color bottom_left) {
    dn_brush brush;
    dn_vec2 lowest = {rect.x + rect.w / 2, rect.y + rect.h};
    if (!dn_brush_begin(&brush, canvas, __func__, DN_WHITE, lowest) ||
        !(rect.w > 0 && rect.h > 0)) {
        return;
    }

    const paint corners[] = {paint_of(top_left), paint_of(top_right), paint_of(bottom_right),
                             paint_of(bottom_left)};
    int cells = cells_for(corners);
    brush.box = dn_brush_pixels(&brush, rect);

    for (int i = 0; i < cells * cells; i++) {
        int x = i % cells;
        int y = i / cells;
        dn_vertex cell[] = {grid_vertex(&brush, corners, x, y, cells),
                            grid_vertex(&brush, corners, x + 1, y, cells),
                            grid_vertex(&brush, corners, x + 1, y + 1, cells),
                            grid_vertex(&brush, corners, x, y + 1, cells)};

        dn_pen_add_triangle_pair(canvas, cell, DN_QUAD_SOLID);
    }
}

void dn_draw_circle_gradient(dn_canvas *canvas, dn_vec2 center, float radius, dn_color inner,
                             dn_color outer) {
    dn_brush brush;
    if (!dn_brush_begin(&brush, canvas, __func__, DN_WHITE,
                        (dn_vec2){center.x, center.y + radius}) ||
        !(radius > 0)) {
        return;
    }

    center = dn_vec2_scale(center, brush.scale);
    radius *= brush.scale;

    /* Enough to stay within a twentieth of a pixel of the circle. */
    int spokes = (int)dn_min(10 * sqrtf(radius) + 8, SPOKE_LIMIT);
    dn_vec2 *solid = dn_brush_scratch(&brush, 2 * spokes);
    dn_vec2 *clear = solid + spokes;
    float reach = dn_max(radius - 0.5f, 0);

    for (int i = 0; i < spokes; i++) {
        dn_vec2 spoke = dn_vec2_from_angle(2 * DN_PI * (float)i / (float)spokes);

        solid[i] = dn_vec2_add(center, dn_vec2_scale(spoke, reach));
        clear[i] = dn_vec2_add(center, dn_vec2_scale(spoke, reach + dn_min(2 * radius, 1)));
    }

    brush.box = (dn_rect){center.x - radius, center.y - radius, 2 * radius, 2 * radius};
    brush.color = dn_color_between(inner, outer, reach / radius);

    for (int i = 0, before = spokes - 1; i < spokes; before = i++) {
        dn_pen_add_triangle(canvas, dn_brush_vertex(&brush, center, inner),
                            dn_brush_vertex(&brush, solid[before], brush.color),
                            dn_brush_vertex(&brush, solid[i], brush.color), DN_QUAD_SOLID);
    }

    dn_brush_fringe(&brush, solid, clear, spokes);
}
