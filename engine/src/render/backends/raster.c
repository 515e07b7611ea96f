/* A scanline rasteriser. A quad is two triangles, each filled one row at a time between its edges,
 * with nearest or bilinear sampling. A pixel is drawn if its centre is inside, and the top-left
 * rule (as in Direct3D's "Rasterization Rules") gives a centre on a shared edge to one triangle
 * alone. */
#include "render/backends/raster.h"

#include "render/backends/coverage.h"

#include <math.h>

/* Texel positions are fixed point, with this many bits of fraction. */
enum {
    FRACTION_BITS = 24
};

static const double one_texel = 1 << FRACTION_BITS;

/* What changes evenly across a triangle. A shape's U and V are its own pixels. */
enum {
    U,
    V,
    RED,
    GREEN,
    BLUE,
    ALPHA,
    VALUES,
};

typedef struct vertex {
    double x, y;
    double at[VALUES];
} vertex;

typedef struct painter painter;

/* `start` is at the first pixel's centre, and `step` is the change from one pixel to the next. */
typedef void span_fn(const painter *paint, dn_color *pixels, int count, const double *start,
                     const double *step);

/* How to colour the pixels of one quad. */
struct painter {
    const dn_batch *batch;
    span_fn *paint_span;
    dn_color color, glow;
    bool plain; /* texels are used as they are */
    bool solid, linear;
    int left, top, right, bottom; /* the last texels that may be read, unless the page repeats */
    const dn_shape_form *form;
};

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

static inline dn_color sample(const painter *paint, int64_t u, int64_t v) {
    return paint->linear ? sample_linear(paint, u, v)
                         : texel_at(paint, u >> FRACTION_BITS, v >> FRACTION_BITS);
}

static inline dn_color shade(dn_color texel, dn_color color, dn_color glow) {
    return (dn_color){weigh(texel.r, color.r, texel.a, glow.r),
                      weigh(texel.g, color.g, texel.a, glow.g),
                      weigh(texel.b, color.b, texel.a, glow.b), dn_scale_channel(texel.a, color.a)};
}

static dn_color factor_of(dn_blend_factor factor, dn_color other) {
    const uint8_t levels[] = {0, 255, other.a, 255 - other.a, 0};
    uint8_t level = levels[factor];

    return factor == DN_BY_OTHER_COLOR ? other : (dn_color){level, level, level, level};
}

static uint8_t combine(bool subtracts, int source, int by_source, int under, int by_under) {
    int sum = under * by_under + (subtracts ? -source : source) * by_source;
    return (uint8_t)dn_clamp_int((sum + 127) / 255, 0, 255);
}

static dn_color blend_by_rule(dn_color source, dn_color under, unsigned mode) {
    dn_blend_rule rule = dn_blend_rule_of(mode);
    dn_color s = factor_of(rule.source, under);
    dn_color u = factor_of(rule.target, source);

    return (dn_color){combine(rule.subtracts, source.r, s.r, under.r, u.r),
                      combine(rule.subtracts, source.g, s.g, under.g, u.g),
                      combine(rule.subtracts, source.b, s.b, under.b, u.b),
                      rule.keeps_alpha ? under.a
                                       : combine(rule.subtracts, source.a, s.a, under.a, u.a)};
}

static inline dn_color blend(dn_color source, dn_color under, unsigned mode) {
    unsigned rest = 255U - source.a;

    if (mode != DN_BLEND_NORMAL) {
        return mode == DN_BLEND_COPY ? source : blend_by_rule(source, under, mode);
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

static void paint_picture_span(const painter *shared, dn_color *pixels, int count,
                               const double *start, const double *step) {
    /* A copy, which the compiler knows that writing pixels cannot change. */
    const painter paint = *shared;
    const unsigned mode = paint.batch->blend;
    const bool clear_counts = mode >= DN_BLEND_COUNT;
    int64_t u = to_fixed(start[U]);
    int64_t v = to_fixed(start[V]);
    int64_t u_step = to_fixed(step[U]);
    int64_t v_step = to_fixed(step[V]);

    for (int i = 0; i < count; i++, u += u_step, v += v_step) {
        dn_color texel = sample(&paint, u, v);

        if (texel.r | texel.g | texel.b | texel.a | clear_counts) {
            texel = paint.plain ? texel : shade(texel, paint.color, paint.glow);
            pixels[i] = blend(texel, pixels[i], mode);
        }
    }
}

static uint8_t channel_at(const double *start, const double *step, int channel, int pixel) {
    return (uint8_t)dn_min(dn_max((float)(start[channel] + step[channel] * pixel) + 0.5f, 0), 255);
}

static void paint_triangle_span(const painter *paint, dn_color *pixels, int count,
                                const double *start, const double *step) {
    for (int i = 0; i < count; i++) {
        dn_color color = {channel_at(start, step, RED, i), channel_at(start, step, GREEN, i),
                          channel_at(start, step, BLUE, i), channel_at(start, step, ALPHA, i)};

        if (!paint->solid) {
            dn_color texel =
                sample(paint, to_fixed(start[U] + step[U] * i), to_fixed(start[V] + step[V] * i));
            color = shade(texel, color, (dn_color){0});
        }

        pixels[i] = blend(color, pixels[i], paint->batch->blend);
    }
}

static dn_vec2 point_at(const double *start, const double *step, int pixel) {
    return (dn_vec2){(float)(start[U] + step[U] * pixel), (float)(start[V] + step[V] * pixel)};
}

/* The last pixel of a span that a box covers wholly, given one that it does. It is convex, so the
 * search can halve. */
static int last_within(const dn_rounded_box *box, int inside, int count, const double *start,
                       const double *step) {
    for (int outside = count; outside - inside > 1;) {
        int middle = (inside + outside) / 2;
        *(dn_box_coverage(box, point_at(start, step, middle)) == 1 ? &inside : &outside) = middle;
    }

    return inside;
}

static void paint_shape_span(const painter *paint, dn_color *pixels, int count, const double *start,
                             const double *step) {
    const dn_shape_form form = *paint->form;
    const bool hollow = dn_box_strength(&form.hole) > 0;
    const float opacity = dn_shape_opacity(paint->batch, paint->color);

    for (int i = 0, last_covered = -1; i < count; i++) {
        dn_vec2 point = point_at(start, step, i);
        float hole = hollow ? dn_box_coverage(&form.hole, point) : 0;
        float coverage = i <= last_covered ? 1 : dn_box_coverage(&form.outer, point);

        if (hole == 1) {
            i = last_within(&form.hole, i, count, start, step);
            continue;
        }

        if (coverage == 1 && i > last_covered) {
            last_covered = last_within(&form.outer, i, count, start, step);
        }

        float share = form.sweep > 0 ? dn_wedge_coverage(&form, point) : 1;
        share = share > 0 && share < 1 ? dn_side_coverage(share, opacity) : share;
        coverage = dn_saturate(coverage - hole) * share;

        uint8_t level = (uint8_t)(coverage * 255 + 0.5f);
        dn_color color = level == 255 ? paint->color
                                      : shade((dn_color){level, level, level, level}, paint->color,
                                              (dn_color){0});
        pixels[i] = blend(color, pixels[i], paint->batch->blend);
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

    double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (area == 0) {
        return;
    }

    double per_x[VALUES], per_y[VALUES], start[VALUES];
    for (int i = 0; i < VALUES; i++) {
        double to_b = b.at[i] - a.at[i];
        double to_c = c.at[i] - a.at[i];

        per_x[i] = (to_b * (c.y - a.y) - to_c * (b.y - a.y)) / area;
        per_y[i] = (to_c * (b.x - a.x) - to_b * (c.x - a.x)) / area;
    }

    dn_irect clip = paint->batch->clip;
    int end_row = first_pixel(c.y, clip.y, clip.h);

    for (int row = first_pixel(a.y, clip.y, clip.h); row < end_row; row++) {
        double y = row + 0.5;
        int along = first_pixel(edge_at(&a, &c, y), clip.x, clip.w);
        int other = first_pixel(y < b.y ? edge_at(&a, &b, y) : edge_at(&b, &c, y), clip.x, clip.w);
        int first = dn_min_int(along, other);

        for (int i = 0; i < VALUES; i++) {
            start[i] = a.at[i] + per_x[i] * (first + 0.5 - a.x) + per_y[i] * (y - a.y);
        }

        paint->paint_span(paint, dn_page_at(paint->batch->target, first, row),
                          dn_max_int(along, other) - first, start, per_x);
    }
}

/* `first` and `last` are the U and V of corners 0 and 2. */
static void paint_corners(const painter *paint, const dn_vec2 at[4], dn_vec2 first, dn_vec2 last) {
    vertex corners[4] = {
        {at[0].x, at[0].y, {first.x, first.y}},
        {at[1].x, at[1].y, {last.x, first.y}},
        {at[2].x, at[2].y, {last.x, last.y}},
        {at[3].x, at[3].y, {first.x, last.y}},
    };

    paint_triangle(paint, corners[0], corners[1], corners[2]);
    paint_triangle(paint, corners[0], corners[2], corners[3]);
}

/* One that reads the texels from `first` to `last`. */
static painter painter_for(const dn_batch *batch, const dn_quad *quad, span_fn *paint_span,
                           dn_vec2 first, dn_vec2 last) {
    return (painter){
        .batch = batch,
        .paint_span = paint_span,
        .solid = quad->state & DN_QUAD_SOLID,
        .linear = quad->state & DN_QUAD_LINEAR,
        .left = (int)first.x,
        .top = (int)first.y,
        .right = dn_max_int((int)ceilf(last.x) - 1, (int)first.x),
        .bottom = dn_max_int((int)ceilf(last.y) - 1, (int)first.y),
    };
}

static void draw_picture(const dn_batch *batch, const dn_quad *quad) {
    dn_vec2 first = {quad->picture.u0, quad->picture.v0};
    dn_vec2 last = {quad->picture.u1, quad->picture.v1};
    painter paint = painter_for(batch, quad, paint_picture_span, first, last);

    paint.color = dn_quad_color(quad);
    paint.glow = dn_quad_glow(quad);
    paint.plain = (paint.color.r & paint.color.g & paint.color.b & paint.color.a) == 255;
    paint_corners(&paint, quad->picture.corners, first, last);
}

static void draw_shape(const dn_batch *batch, const dn_quad *quad) {
    dn_shape_form form = dn_shape_form_of(&quad->shape);
    dn_vec2 reach = {form.outer.half.x + 0.5f, form.outer.half.y + 0.5f};
    painter paint = {.batch = batch,
                     .paint_span = paint_shape_span,
                     .color = dn_quad_paint(quad, quad->shape.color),
                     .form = &form};

    paint_corners(&paint, quad->shape.corners, dn_vec2_scale(reach, -1), reach);
}

static void draw_triangle(const dn_batch *batch, const dn_quad *quad) {
    dn_rect area = batch->area;
    painter paint = painter_for(batch, quad, paint_triangle_span, (dn_vec2){area.x, area.y},
                                (dn_vec2){area.x + area.w, area.y + area.h});
    vertex corners[3];

    for (int i = 0; i < 3; i++) {
        dn_vec2 at = quad->triangle.corners[i];
        dn_vec2 uv = quad->triangle.uvs[i];
        dn_color color = dn_quad_paint(quad, quad->triangle.colors[i]);

        corners[i] = (vertex){
            at.x,
            at.y,
            {area.x + uv.x * area.w, area.y + uv.y * area.h, color.r, color.g, color.b, color.a}};
    }

    paint_triangle(&paint, corners[0], corners[1], corners[2]);
}

void dn_raster_draw(const dn_batch *batch) {
    for (const dn_quad *quad = batch->quads; quad < batch->quads + batch->count; quad++) {
        if (quad->state & DN_QUAD_SHAPE) {
            draw_shape(batch, quad);
        } else if (quad->state & DN_QUAD_TRIANGLE) {
            draw_triangle(batch, quad);
        } else {
            draw_picture(batch, quad);
        }
    }
}
