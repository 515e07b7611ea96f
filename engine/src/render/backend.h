/* What the draw list hands to a back end: batches of quads, already placed, culled and ordered. */
#ifndef DUNLIN_RENDER_BACKEND_H
#define DUNLIN_RENDER_BACKEND_H

#include "dunlin/shader.h"
#include "platform/window.h"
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
    DN_QUAD_FLAG_BITS = 5,
    DN_QUAD_FLAGS = (1 << DN_QUAD_FLAG_BITS) - 1,
};

/* Two triangles, split from corner 0 to corner 2. Neighbours that share corners have no gap. */
typedef struct dn_quad {
    dn_vec2 corners[4];   /* in the target: the source's top left, then clockwise around it */
    float u0, v0, u1, v1; /* the source, in texels of the page */
    dn_color tint, flash;
    uint32_t state;  /* flags, and above them the index of a setup */
    uint32_t unused; /* makes it one cache line, which sorting moves whole */
} dn_quad;

/* A compiled shader. */
typedef struct dn_program dn_program;

typedef struct dn_batch {
    dn_page *target;
    dn_page *page; /* NULL for a full-screen pass, which reads the target and replaces it */
    dn_irect clip;
    bool multiply;
    const dn_program *program;  /* or NULL */
    const dn_uniform *uniforms; /* DN_UNIFORM_LIMIT of them, if there is a program */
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

/* What a quad's texels are multiplied by. With no alpha, normal blending adds. */
static inline dn_color dn_quad_color(const dn_quad *quad) {
    dn_color color = dn_premultiply(quad->tint);
    unsigned unflashed = 255U - quad->flash.a;

    return (dn_color){dn_scale_channel(color.r, unflashed), dn_scale_channel(color.g, unflashed),
                      dn_scale_channel(color.b, unflashed),
                      quad->state & DN_QUAD_ADD ? (uint8_t)0 : color.a};
}

/* What is then added, times each texel's alpha. */
static inline dn_color dn_quad_glow(const dn_quad *quad) {
    dn_color glow = quad->flash;

    glow.a = dn_scale_channel(glow.a, quad->tint.a);
    glow = dn_premultiply(glow);
    glow.a = 0;
    return glow;
}

#endif
