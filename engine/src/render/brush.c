/* Turning the rings and strips of a shape into quads that read the ramp. */
#include "render/brush.h"

#include "core/array.h"

/* The ramp is one row of white, from opaque to clear. It has a texel for every level, so that it
 * needs no filtering, and level margins, so that rounding at a quad's edge does no harm. */
enum {
    LEVELS = 256,
    MARGIN = 16,
    RAMP_WIDTH = MARGIN + LEVELS + MARGIN,
};

dn_texture *dn_ramp_create(dn_atlas *atlas) {
    dn_color pixels[RAMP_WIDTH];

    for (int x = 0; x < RAMP_WIDTH; x++) {
        pixels[x] = (dn_color){255, 255, 255, (uint8_t)(255 - dn_clamp_int(x - MARGIN, 0, 255))};
    }

    return dn_atlas_add(atlas,
                        &(dn_texture_desc){.width = RAMP_WIDTH, .height = 1, .pixels = pixels}, 1);
}

static dn_quad ramp_quad(const dn_texture *ramp, dn_color color, bool fades) {
    float solid = ramp->area.x + MARGIN + 0.5f;
    float row = ramp->area.y + 0.5f;

    return (dn_quad){
        .u0 = solid, .v0 = row, .u1 = fades ? solid + LEVELS - 1 : solid, .v1 = row, .tint = color};
}

void dn_canvas_fill(dn_canvas *canvas, dn_color color) {
    dn_quad quad = ramp_quad(canvas->ramp, color, false);
    dn_pen pen;

    /* Even if the current layer is hidden. */
    dn_pen_begin(&pen, canvas, canvas->ramp->page);
    dn_quad_set_corners(&quad, dn_irect_to_rect(canvas->pass->clip));

    if (color.a > 0 && dn_corners_visible(quad.corners, &canvas->pass->bounds)) {
        dn_pen_add(&pen, &quad);
    }
}

bool dn_brush_begin(dn_brush *brush, dn_canvas *canvas, const char *call, dn_color color, float y) {
    if (!dn_canvas_ready(canvas, call) || color.a == 0 ||
        !dn_pen_begin(&brush->pen, canvas, canvas->ramp->page)) {
        return false;
    }

    brush->color = color;
    brush->scale = brush->pen.view->scale;
    dn_pen_set_y(&brush->pen, y);
    return true;
}

float dn_brush_stroke(dn_brush *brush, float thickness) {
    float width = thickness * brush->scale;

    brush->color = dn_color_fade(brush->color, width);
    return dn_max(width, 1);
}

dn_vec2 *dn_brush_scratch(dn_brush *brush, int count) {
    dn_canvas *canvas = brush->pen.canvas;

    arrsetlen(canvas->points, (size_t)count);
    return canvas->points;
}

/* If it fades, it does so from the first and last corners to the other two. */
static void add_quad(dn_brush *brush, const dn_vec2 corners[4], bool fades) {
    dn_quad quad = ramp_quad(brush->pen.canvas->ramp, brush->color, fades);

    memcpy(quad.corners, corners, sizeof quad.corners);
    dn_pen_add_scaled(&brush->pen, &quad);
}

void dn_brush_rect(dn_brush *brush, dn_rect rect) {
    dn_quad quad = ramp_quad(brush->pen.canvas->ramp, brush->color, false);

    if (rect.w > 0 && rect.h > 0) {
        dn_quad_set_corners(&quad, rect);
        dn_pen_add_scaled(&brush->pen, &quad);
    }
}

void dn_brush_triangle(dn_brush *brush, dn_vec2 a, dn_vec2 b, dn_vec2 c) {
    add_quad(brush, (dn_vec2[4]){a, b, c, c}, false);
}

/* Works inwards from both ends, which gives fewer slivers than a fan. */
void dn_brush_convex(dn_brush *brush, const dn_vec2 *ring, int count) {
    for (int low = 0, high = count - 1; low + 1 < high; low++, high--) {
        add_quad(brush, (dn_vec2[4]){ring[low], ring[low + 1], ring[high - 1], ring[high]}, false);
    }
}

static void add_strip(dn_brush *brush, const dn_vec2 *first, const dn_vec2 *second, int count,
                      bool fades) {
    for (int i = 0, before = count - 1; i < count; before = i++) {
        add_quad(brush, (dn_vec2[4]){first[before], second[before], second[i], first[i]}, fades);
    }
}

void dn_brush_band(dn_brush *brush, const dn_vec2 *first, const dn_vec2 *second, int count) {
    add_strip(brush, first, second, count, false);
}

void dn_brush_fringe(dn_brush *brush, const dn_vec2 *solid, const dn_vec2 *clear, int count) {
    add_strip(brush, solid, clear, count, true);
}
