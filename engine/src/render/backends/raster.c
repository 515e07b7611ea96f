/* A scanline rasteriser. A quad is two triangles, each filled one row at a time between its edges,
 * with nearest or bilinear sampling. A pixel is drawn if its centre is inside, and the top-left
 * rule (as in Direct3D's "Rasterization Rules") gives a centre on a shared edge to one triangle
 * alone. */
#include "render/backends/raster.h"

#include <math.h>

/* Texel positions are fixed point, with this many bits of fraction. */
enum {
    FRACTION_BITS = 24
};

static const double one_texel = 1 << FRACTION_BITS;

/* How to colour the pixels of one quad. */
typedef struct painter {
    const dn_batch *batch;
    dn_color color, glow;
    bool plain; /* texels are used as they are */
    bool linear;
    int left, top, right, bottom; /* the last texels that may be read, unless the page repeats */
} painter;

typedef struct vertex {
    double x, y, u, v;
} vertex;

static int wrap(int64_t value, int period) {
    int rest = (int)(value % period);
    return rest < 0 ? rest + period : rest;
}

static int confine(int64_t value, int low, int high) {
    return value < low ? low : (value > high ? high : (int)value);
}

static dn_color texel_at(const painter *paint, int64_t x, int64_t y) {
    const dn_page *page = paint->batch->page;

    if (page->repeat) {
        return *dn_page_at(page, wrap(x, page->width), wrap(y, page->height));
    }

    return *dn_page_at(page, confine(x, paint->left, paint->right),
                       confine(y, paint->top, paint->bottom));
}

/* `share` is out of 256. */
static dn_color mix(dn_color a, dn_color b, int share) {
    int rest = 256 - share;

    return (dn_color){(uint8_t)((a.r * rest + b.r * share + 128) >> 8),
                      (uint8_t)((a.g * rest + b.g * share + 128) >> 8),
                      (uint8_t)((a.b * rest + b.b * share + 128) >> 8),
                      (uint8_t)((a.a * rest + b.a * share + 128) >> 8)};
}

static dn_color sample_linear(const painter *paint, int64_t u, int64_t v) {
    u -= 1 << (FRACTION_BITS - 1);
    v -= 1 << (FRACTION_BITS - 1);

    int64_t x = u >> FRACTION_BITS;
    int64_t y = v >> FRACTION_BITS;
    int across = (int)(u >> (FRACTION_BITS - 8) & 255);
    int down = (int)(v >> (FRACTION_BITS - 8) & 255);

    return mix(mix(texel_at(paint, x, y), texel_at(paint, x + 1, y), across),
               mix(texel_at(paint, x, y + 1), texel_at(paint, x + 1, y + 1), across), down);
}

/* a * b + c * d, with 255 as one. */
static uint8_t weigh(unsigned a, unsigned b, unsigned c, unsigned d) {
    unsigned sum = (a * b + c * d + 127) / 255;
    return (uint8_t)(sum < 255 ? sum : 255);
}

static dn_color shade(const painter *paint, dn_color texel) {
    dn_color color = paint->color;
    dn_color glow = paint->glow;

    return (dn_color){weigh(texel.r, color.r, texel.a, glow.r),
                      weigh(texel.g, color.g, texel.a, glow.g),
                      weigh(texel.b, color.b, texel.a, glow.b), dn_scale_channel(texel.a, color.a)};
}

static dn_color blend(dn_color source, dn_color under, bool multiply) {
    unsigned rest = 255U - source.a;

    if (multiply) {
        return (dn_color){weigh(source.r, under.r, under.r, rest),
                          weigh(source.g, under.g, under.g, rest),
                          weigh(source.b, under.b, under.b, rest), under.a};
    }

    if (rest == 0) {
        return source;
    }

    return (dn_color){weigh(source.r, 255, under.r, rest), weigh(source.g, 255, under.g, rest),
                      weigh(source.b, 255, under.b, rest), weigh(source.a, 255, under.a, rest)};
}

static int64_t to_fixed(double texels) {
    const double limit = 1 << 23;
    return (int64_t)((texels < limit ? (texels > -limit ? texels : -limit) : limit) * one_texel);
}

/* `start` is at the first pixel's centre, and `step` is the change from one pixel to the next. */
static void paint_span(const painter *shared, dn_color *pixels, int count, vertex start,
                       vertex step) {
    /* A copy, which the compiler knows that writing pixels cannot change. */
    const painter paint = *shared;
    const bool multiply = paint.batch->multiply;
    int64_t u = to_fixed(start.u);
    int64_t v = to_fixed(start.v);
    int64_t u_step = to_fixed(step.u);
    int64_t v_step = to_fixed(step.v);

    for (int i = 0; i < count; i++, u += u_step, v += v_step) {
        dn_color texel = paint.linear ? sample_linear(&paint, u, v)
                                      : texel_at(&paint, u >> FRACTION_BITS, v >> FRACTION_BITS);

        if (texel.r | texel.g | texel.b | texel.a) {
            pixels[i] = blend(paint.plain ? texel : shade(&paint, texel), pixels[i], multiply);
        }
    }
}

/* The first pixel whose centre is at or past `edge`, within a range. */
static int first_pixel(double edge, int start, int length) {
    return (int)ceil(fmin(fmax(edge - 0.5, start), start + length));
}

/* Triangles that share an edge work it out from the same end, so they agree to the last bit. */
static double edge_at(const vertex *upper, const vertex *lower, double y) {
    return upper->x + (lower->x - upper->x) * (y - upper->y) / (lower->y - upper->y);
}

static void order_by_y(vertex *a, vertex *b) {
    if (a->y > b->y) {
        vertex held = *a;
        *a = *b;
        *b = held;
    }
}

static void paint_triangle(const painter *paint, vertex a, vertex b, vertex c) {
    order_by_y(&a, &b);
    order_by_y(&b, &c);
    order_by_y(&a, &b);

    vertex ab = {b.x - a.x, b.y - a.y, b.u - a.u, b.v - a.v};
    vertex ac = {c.x - a.x, c.y - a.y, c.u - a.u, c.v - a.v};
    double area = ab.x * ac.y - ac.x * ab.y;
    if (area == 0) {
        return;
    }

    vertex per_x = {1, 0, (ab.u * ac.y - ac.u * ab.y) / area, (ab.v * ac.y - ac.v * ab.y) / area};
    vertex per_y = {0, 1, (ac.u * ab.x - ab.u * ac.x) / area, (ac.v * ab.x - ab.v * ac.x) / area};
    dn_irect clip = paint->batch->clip;
    int end_row = first_pixel(c.y, clip.y, clip.h);

    for (int row = first_pixel(a.y, clip.y, clip.h); row < end_row; row++) {
        double y = row + 0.5;
        int along = first_pixel(edge_at(&a, &c, y), clip.x, clip.w);
        int other = first_pixel(y < b.y ? edge_at(&a, &b, y) : edge_at(&b, &c, y), clip.x, clip.w);
        int first = dn_min_int(along, other);

        vertex start = {.x = first + 0.5 - a.x, .y = y - a.y};
        start.u = a.u + per_x.u * start.x + per_y.u * start.y;
        start.v = a.v + per_x.v * start.x + per_y.v * start.y;

        paint_span(paint, dn_page_at(paint->batch->target, first, row),
                   dn_max_int(along, other) - first, start, per_x);
    }
}

static painter painter_for(const dn_batch *batch, const dn_quad *quad) {
    painter paint = {
        .batch = batch,
        .color = dn_quad_color(quad),
        .glow = dn_quad_glow(quad),
        .linear = quad->state & DN_QUAD_LINEAR,
        .left = (int)quad->u0,
        .top = (int)quad->v0,
    };

    paint.plain = (paint.color.r & paint.color.g & paint.color.b & paint.color.a) == 255;
    paint.right = dn_max_int((int)ceilf(quad->u1) - 1, paint.left);
    paint.bottom = dn_max_int((int)ceilf(quad->v1) - 1, paint.top);
    return paint;
}

void dn_raster_draw(const dn_batch *batch) {
    for (const dn_quad *quad = batch->quads; quad < batch->quads + batch->count; quad++) {
        const dn_vec2 *at = quad->corners;
        painter paint = painter_for(batch, quad);
        vertex corners[4] = {
            {at[0].x, at[0].y, quad->u0, quad->v0},
            {at[1].x, at[1].y, quad->u1, quad->v0},
            {at[2].x, at[2].y, quad->u1, quad->v1},
            {at[3].x, at[3].y, quad->u0, quad->v1},
        };

        paint_triangle(&paint, corners[0], corners[1], corners[2]);
        paint_triangle(&paint, corners[0], corners[2], corners[3]);
    }
}
