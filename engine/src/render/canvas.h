/* The canvas: the open passes, their drawing state, and the way from a draw call to the list. */
#ifndef DUNLIN_RENDER_CANVAS_H
#define DUNLIN_RENDER_CANVAS_H

#include "render/draw_list.h"
#include "render/quads.h"
#include "render/view.h"

enum {
    DN_PASS_LIMIT = 8,
    DN_LAYER_COUNT = DN_LAYER_MAX - DN_LAYER_MIN + 1,
    DN_TEXTURE_MEMO_SIZE = 256,
};

typedef struct dn_pass_desc {
    dn_page *target;
    dn_assets *assets;
    dn_vec2 size;            /* of the target, in screen units */
    float scale;             /* pixels to a screen unit */
    const dn_camera *camera; /* or NULL */
    float alpha;
    bool count_only;
} dn_pass_desc;

typedef struct dn_pass {
    dn_submission submission;
    dn_assets *assets;
    dn_vec2 size;
    float alpha;

    dn_view views[DN_CAMERA_RULE_LIMIT + 1]; /* the first is for layers without a rule */
    uint8_t view_of_layer[DN_LAYER_COUNT];

    int layer;
    float depth;
    dn_blend blend;
    uint32_t shading;
    dn_irect clip;
    dn_bounds bounds; /* the same */
    size_t clip_mark; /* outer passes own the saved clips below this */
} dn_pass;

/* Saves asking the resource cache for the same texture over and over within a pass. */
typedef struct dn_texture_memo {
    dn_id id;
    const dn_texture *texture;

    /* For sprites, from dn_canvas_learn. */
    bool has_state;
    bool ordinary;  /* neither repeats nor is the placeholder */
    uint32_t state; /* with normal blending and no shader */
} dn_texture_memo;

/* What the quads of one draw call share. */
typedef struct dn_pen {
    dn_canvas *canvas;
    const dn_view *view;
    uint32_t state;
    dn_sort_key key;
} dn_pen;

struct dn_canvas {
    dn_draw_list list;
    dn_pass *pass; /* the innermost, or NULL */
    dn_pass passes[DN_PASS_LIMIT];
    dn_irect *saved_clips;
    dn_texture_memo memos[DN_TEXTURE_MEMO_SIZE];

    dn_pen tile_pen; /* these two are from dn_canvas_begin_tiles */
    const dn_texture *tile_texture;

    dn_texture *ramp; /* what shapes are drawn from */
    dn_vec2 *points;  /* scratch for shapes */
    int *indices;

    void *text;
    bool said_no_shaders;
    bool said_self_draw;
};

void dn_canvas_init(dn_canvas *canvas, dn_atlas *atlas);
void dn_canvas_free(dn_canvas *canvas);

void dn_canvas_open(dn_canvas *canvas, const dn_pass_desc *desc);
void dn_canvas_close(dn_canvas *canvas);

void dn_canvas_forget_textures(dn_canvas *canvas);

/* NULL if it cannot be drawn in this pass. */
const dn_texture *dn_canvas_texture(dn_canvas *canvas, dn_id id);

/* The same, and completes its memo. */
const dn_texture *dn_canvas_learn(dn_canvas *canvas, dn_id id);

/* Zero if the material is NULL or has no shader that can run. */
uint32_t dn_canvas_shading(dn_canvas *canvas, const dn_material *material);

/* The setup and blending bits of a quad's state, under the current clip. */
uint32_t dn_canvas_state(dn_canvas *canvas, dn_page *page, dn_blend blend, uint32_t shading);

static inline const dn_view *dn_pass_view(const dn_pass *pass, int layer) {
    return &pass->views[pass->view_of_layer[layer - DN_LAYER_MIN]];
}

/* Takes up the canvas's current state. Returns false if nothing drawn with it could be seen. */
bool dn_pen_begin(dn_pen *pen, dn_canvas *canvas, dn_page *page);

/* Where later quads stand on a layer that is sorted by y. */
void dn_pen_set_y(dn_pen *pen, float y);

/* Adds a quad that has been placed and culled. */
void dn_pen_add(dn_pen *pen, const dn_quad *quad);

/* Adds a quad whose corners are scaled to pixels, but not yet turned, shifted or culled. */
void dn_pen_add_scaled(dn_pen *pen, dn_quad *quad);

/* Blends a whole target over the pass's, stretched to its size and moved by `offset` pixels. */
void dn_canvas_add_page(dn_canvas *canvas, dn_page *page, dn_vec2 offset, dn_color tint);

/* Blends a colour over all within the clip. */
void dn_canvas_fill(dn_canvas *canvas, dn_color color);

/* Corners in a quad's order. */
static inline void dn_quad_set_corners(dn_quad *quad, dn_rect rect) {
    quad->corners[0] = (dn_vec2){rect.x, rect.y};
    quad->corners[1] = (dn_vec2){rect.x + rect.w, rect.y};
    quad->corners[2] = (dn_vec2){rect.x + rect.w, rect.y + rect.h};
    quad->corners[3] = (dn_vec2){rect.x, rect.y + rect.h};
}

#endif
