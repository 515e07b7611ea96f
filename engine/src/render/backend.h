/* What the draw list hands to a back end: batches of quads, already placed, culled and ordered. */
#ifndef DUNLIN_RENDER_BACKEND_H
#define DUNLIN_RENDER_BACKEND_H

#include "dunlin/draw.h"
#include "platform/window.h"
#include "render/blend.h"
#include "render/page.h"

enum {
    DN_BATCH_LIMIT = 8192
};

/* The low bits of a quad's state. One with neither filter looks the same under both. */
enum {
    DN_QUAD_NEAREST = 1,
    DN_QUAD_LINEAR = 2,
    DN_QUAD_CLAMP = 4, /* filtering must not reach outside the source */
    DN_QUAD_FLASH = 8,
    DN_QUAD_ADD = 16,
    DN_QUAD_SOLID = 32, /* it shows no texture, but plain white */
    DN_QUAD_SHAPE = 64,
    DN_QUAD_TRIANGLE = 128,
    DN_QUAD_FLAG_BITS = 8,
    DN_QUAD_FLAGS = (1 << DN_QUAD_FLAG_BITS) - 1,
};

/* Part of a page, on two triangles that are split from corner 0 to corner 2. Neighbours that share
 * corners have no gap. */
typedef struct dn_picture {
    dn_vec2 corners[4];   /* in the target: the source's top left, then clockwise around it */
    float u0, v0, u1, v1; /* the source, in texels of the page */
    dn_color tint, flash;
} dn_picture;

/* A smooth box with rounded corners, which is also how circles, ellipses and lines are drawn.
 * backends/coverage.h defines its pixels. Its x runs from corner 0 to corner 1, and its lengths are
 * in pixels, square to its sides. */
typedef struct dn_smooth_box {
    dn_vec2 corners[4]; /* of a parallelogram that is half a pixel larger on every side */
    dn_vec2 radii;      /* of its corners; at most half its size */
    dn_vec2 border;     /* the width of its outline; half its size or more fills it */
    dn_color color;
    float start, sweep; /* a part of an ellipse, clockwise from its x; a sweep of zero is all */
} dn_smooth_box;

/* The order of the members lets a GPU read the corners where a picture has them. */
typedef struct dn_triangle {
    dn_vec2 corners[3];
    dn_vec2 uvs[3]; /* from 0 to 1 across the batch's `area` */
    dn_color colors[3];
} dn_triangle;

/* One thing to draw, in one cache line. It is a picture unless its state says otherwise. */
typedef struct dn_quad {
    union {
        dn_picture picture;
        dn_smooth_box shape;
        dn_triangle triangle;
    };

    uint32_t state; /* flags, and above them the index of a setup */
} dn_quad;

/* A compiled shader. */
typedef struct dn_program dn_program;

/* One of a material's textures. */
typedef struct dn_shader_texture {
    dn_id name;
    dn_page *page; /* NULL if there is none */
    dn_rect area;
    bool linear;
} dn_shader_texture;

/* Some items of one of the draw list's arrays. */
typedef struct dn_index_range {
    size_t first, count;
} dn_index_range;

/* What dn_draw_set_uniform was given. */
typedef struct dn_uniform_array {
    dn_id name;
    dn_index_range floats;
} dn_uniform_array;

typedef struct dn_shader_inputs {
    dn_uniform uniforms[DN_UNIFORM_LIMIT];
    dn_shader_texture textures[DN_MATERIAL_TEXTURE_LIMIT];
    dn_index_range arrays;
} dn_shader_inputs;

typedef struct dn_batch {
    dn_page *target;
    dn_page *page; /* NULL for a full-screen pass, which reads the target and replaces it */
    dn_irect clip;
    unsigned blend; /* never DN_BLEND_ADD, which is normal blending of quads with DN_QUAD_ADD */
    dn_rect area;   /* the texels of the texture that its triangles show */
    dn_vec2 white;  /* the middle of a white texel, if any quad is solid */

    const dn_program *program; /* or NULL, and then the next three are not set */
    const dn_shader_inputs *inputs;
    const dn_uniform_array *arrays; /* these two are what its ranges are of */
    const float *floats;
    float time;

    const dn_quad *quads;
    int count;
    unsigned flags; /* all that any of the quads has */
} dn_batch;

typedef struct dn_backend dn_backend;

/* Each back end's state starts with this. */
struct dn_backend {
    const char *name;
    dn_window *window;
    int side_limit; /* of a page */

    /* A batch has one filter, and flashes throughout or not at all. Each quad that flashes takes
     * two draw calls. */
    bool plain_batches;

    /* The device can lose its textures, so a copy is kept of each target. */
    bool can_lose_pages;

    void (*clear)(dn_backend *backend, dn_page *target, dn_color premultiplied);
    void (*draw)(dn_backend *backend, const dn_batch *batch);
    void (*read)(dn_backend *backend, dn_page *target, dn_color *pixels);

    void (*destroy)(dn_backend *backend);
    void (*release)(dn_backend *backend, dn_page *page);

    /* Copies a target to `area` of the window, and blacks out the rest. */
    void (*present)(dn_backend *backend, dn_page *target, dn_irect area);

    /* Optional. Announces the quads, DN_BATCH_LIMIT at most, that the next batches are cut from. */
    void (*upload)(dn_backend *backend, const dn_quad *quads, int count);

    /* Optional. Makes again what the device has lost, apart from pages. */
    void (*restore)(dn_backend *backend);

    /* NULL unless it runs shaders. A failure's message starts with `name` and the line. */
    dn_program *(*compile)(dn_backend *backend, const char *name, const char *source);
    bool (*has_uniform)(const dn_program *program, dn_id name);
    void (*release_program)(dn_backend *backend, dn_program *program);
};

/* Each fails if the window cannot support it. */
dn_backend *dn_gl_backend_create(dn_window *window, bool es);
dn_backend *dn_sdl_backend_create(dn_window *window, bool vsync);
dn_backend *dn_software_backend_create(dn_window *window);

/* Takes over a software back end, and gives it only the work that a read needs. It cannot present.
 */
dn_backend *dn_deferred_backend_create(dn_backend *worker);

/* Positive if the way from a to b turns clockwise. */
static inline float dn_cross(dn_vec2 a, dn_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/* One of a quad's colours, as it is blended. With no alpha, normal blending adds. */
static inline dn_color dn_quad_paint(const dn_quad *quad, dn_color color) {
    color = dn_premultiply(color);
    color.a = quad->state & DN_QUAD_ADD ? 0 : color.a;
    return color;
}

/* How much a shape hides of what is behind it. Other blends add up without a seam as they are. */
static inline float dn_shape_opacity(const dn_batch *batch, dn_color paint) {
    return batch->blend == DN_BLEND_NORMAL ? (float)paint.a / 255 : 0;
}

/* What a picture's texels are multiplied by. */
static inline dn_color dn_quad_color(const dn_quad *quad) {
    dn_color color = dn_quad_paint(quad, quad->picture.tint);
    unsigned unflashed = 255U - quad->picture.flash.a;

    return (dn_color){dn_scale_channel(color.r, unflashed), dn_scale_channel(color.g, unflashed),
                      dn_scale_channel(color.b, unflashed), color.a};
}

/* What is then added, times each texel's alpha. */
static inline dn_color dn_quad_glow(const dn_quad *quad) {
    dn_color glow = quad->picture.flash;

    glow.a = dn_scale_channel(glow.a, quad->picture.tint.a);
    glow = dn_premultiply(glow);
    glow.a = 0;
    return glow;
}

#endif
