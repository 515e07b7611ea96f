/* The canvas: the open passes, their drawing state, and the way from a draw call to the list. */
#ifndef DUNLIN_RENDER_CANVAS_H
#define DUNLIN_RENDER_CANVAS_H

#include "render/draw_list.h"
#include "render/quads.h"
#include "render/texture_memo.h"
#include "render/view.h"

enum {
    DN_PASS_LIMIT = 8,
    DN_LAYER_COUNT = DN_LAYER_MAX - DN_LAYER_MIN + 1,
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

/* What the quads of draw calls get from the canvas's state. It is kept from one call to the next.
 */
typedef struct dn_pen {
    const dn_view *view;
    dn_sort_key key;
    const dn_page *page; /* that `state` is for; NULL once the canvas's state has changed */
    uint32_t state;
} dn_pen;

typedef struct dn_pass {
    dn_submission submission;
    dn_assets *assets;
    dn_vec2 size;
    float alpha;

    /* The first of each is for layers without a rule. `views` include the transform. */
    dn_view camera_views[DN_CAMERA_RULE_LIMIT + 1];
    dn_view views[DN_CAMERA_RULE_LIMIT + 1];
    int view_count;
    uint8_t view_of_layer[DN_LAYER_COUNT];

    dn_affine transform;
    int layer;
    float depth;
    dn_blend blend;
    uint32_t shading;
    dn_index_range arrays; /* from dn_draw_set_uniform */
    dn_irect clip;
    dn_bounds bounds;      /* the same */
    size_t clip_mark;      /* outer passes own the saved clips below this */
    size_t setup_mark;     /* and the list's setups below this */
    size_t transform_mark; /* and the saved transforms below this */
    uint32_t mask;
    bool making_mask; /* of the quads from `mask_mark` on */
    size_t mask_mark;
    dn_color background; /* the camera's */
    bool has_camera;
    bool has_lighting; /* lights or bloom, which the canvas's `lighting` describes */
    dn_pen pen;
} dn_pass;

/* What a target held, for quads that were added before it changed. */
typedef struct dn_target_copy {
    dn_texture *texture;
    bool is_taken; /* until no pass is open */
    int idle_frames;
} dn_target_copy;

struct dn_canvas {
    dn_draw_list list;
    dn_pass *pass; /* the innermost, or NULL */
    dn_pass passes[DN_PASS_LIMIT];
    dn_irect *saved_clips;
    dn_affine *saved_transforms;
    dn_target_copy *copies;
    struct dn_lighting *lighting; /* or NULL */
    dn_texture_memos memos;
    uint64_t stretch;       /* counts up as a draw hook begins, and as the last pass ends */
    dn_id *judged_uniforms; /* names from dn_draw_set_uniform that need no more checking */
    const struct dn_sprite_kernel *sprite_kernel; /* chosen when the first sprites are drawn */

    const dn_texture *tile_texture; /* from dn_canvas_begin_tiles */

    dn_texture *white; /* one texel, for what is solid */
    dn_vec2 *points;   /* these are scratch for polygons and strokes */
    int *indices;
    struct dn_knot *knots, *dash;

    void *text;
    bool said_no_shaders;
    bool said_self_draw;
};

void dn_canvas_init(dn_canvas *canvas, dn_atlas *atlas);
void dn_canvas_free(dn_canvas *canvas);

void dn_canvas_open(dn_canvas *canvas, const dn_pass_desc *desc);
void dn_canvas_close(dn_canvas *canvas);

/* Asks the resource cache for a texture that has no memo. NULL if it cannot be drawn in this pass.
 */
const dn_texture_memo *dn_canvas_load_texture(dn_canvas *canvas, dn_id id);

/* The same for any texture. The memo lasts until the next is loaded. */
static inline const dn_texture_memo *dn_canvas_memo(dn_canvas *canvas, dn_id id) {
    const dn_texture_memo *memo = dn_texture_memo_slot(&canvas->memos, id);
    return memo->texture ? memo : dn_canvas_load_texture(canvas, id);
}

/* Whether draws that show it are waiting, other than those of sprites and the like, which show what
 * the hook that follows them does to it. */
static inline bool dn_canvas_awaits(const dn_canvas *canvas, const dn_texture *texture) {
    return texture->shown_in == canvas->stretch;
}

/* Has later draws find a texture in its new place, also through a material that is still set. */
void dn_canvas_follow_texture(dn_canvas *canvas, const dn_texture *before, dn_texture *now);

/* Warns of each name from dn_draw_set_uniform that none of the shaders which were given it has. */
void dn_canvas_check_uniforms(dn_canvas *canvas);

/* Zero if the material is NULL or has no shader that can run. */
uint32_t dn_canvas_shading(dn_canvas *canvas, const dn_material *material);

/* The setup and blending bits of a quad's state. The canvas fills in the setup's clip and mask. */
uint32_t dn_canvas_state(dn_canvas *canvas, dn_draw_setup setup);

/* dn_canvas_ready, without a call when it is. */
static inline bool dn_canvas_can_draw(const dn_canvas *canvas, const char *call) {
    return (canvas && canvas->pass) || dn_canvas_ready(canvas, call);
}

static inline const dn_view *dn_pass_view(const dn_pass *pass, int layer) {
    return &pass->views[pass->view_of_layer[layer - DN_LAYER_MIN]];
}

/* Whether some of the box around four points is within the bounds. False also if a point is not
 * finite. */
DN_ALWAYS_INLINE bool dn_points_visible(dn_vec2_lanes points, const dn_bounds *bounds) {
    dn_lanes reach = dn_lanes_abs(points.x) + dn_lanes_abs(points.y);

    return dn_lanes_bits(reach < DN_REACH_LIMIT) == DN_ALL_LANES &&
           dn_lanes_bits(points.x > bounds->left) && dn_lanes_bits(points.x < bounds->right) &&
           dn_lanes_bits(points.y > bounds->top) && dn_lanes_bits(points.y < bounds->bottom);
}

/* A rectangle's corners, in a quad's order. */
DN_ALWAYS_INLINE dn_vec2_lanes dn_corners_of(dn_rect rect) {
    float right = rect.x + rect.w;
    float bottom = rect.y + rect.h;

    return (dn_vec2_lanes){{rect.x, right, right, rect.x}, {rect.y, rect.y, bottom, bottom}};
}

void dn_pen_refresh(dn_canvas *canvas, dn_page *page);

/* Readies the pass's pen for quads from `page`. Returns false if none of them could be seen. */
static inline bool dn_pen_begin(dn_canvas *canvas, dn_page *page) {
    const dn_pen *pen = &canvas->pass->pen;

    if (pen->page != page) {
        dn_pen_refresh(canvas, page);
    }

    return !pen->view->hidden;
}

/* Where later quads stand on a layer that is sorted by y. Every draw call must set it. */
static inline void dn_pen_stand_at(dn_canvas *canvas, dn_vec2 point) {
    dn_pass *pass = canvas->pass;

    if (pass->pen.view->y_sort) {
        float y = dn_affine_apply(pass->transform, point).y;
        pass->pen.key = dn_sort_key_of(pass->layer, pass->depth + y, DN_LAST_TIE);
    }
}

/* Appends a quad with the pen's state and these flags, for the caller to fill in the rest. */
DN_ALWAYS_INLINE dn_quad *dn_pen_add(dn_canvas *canvas, uint32_t flags) {
    dn_draw_list *list = &canvas->list;
    dn_draw_list_reserve(list, 1);

    const dn_pen *pen = &canvas->pass->pen;
    uint32_t state = pen->state | flags;
    size_t index = list->count++;

    dn_state_range_add(&list->states, state);
    dn_sorter_set(&list->sorter, index, pen->key);
    list->quads[index].state = state;
    return &list->quads[index];
}

/* The same, and gives it corners in the target. Returns NULL, and adds nothing, if they cannot be
 * seen. */
DN_ALWAYS_INLINE dn_quad *dn_pen_add_at(dn_canvas *canvas, dn_vec2_lanes corners, uint32_t flags) {
    if (!dn_points_visible(corners, &canvas->pass->bounds)) {
        return NULL;
    }

    dn_quad *quad = dn_pen_add(canvas, flags);
    dn_lanes_store(&quad->picture.corners[0], DN_LANES_SHUFFLE(corners.x, corners.y, 0, 4, 1, 5));
    dn_lanes_store(&quad->picture.corners[2], DN_LANES_SHUFFLE(corners.x, corners.y, 2, 6, 3, 7));
    return quad;
}

/* Takes points that are scaled to pixels the rest of the way to the target. */
DN_ALWAYS_INLINE dn_vec2_lanes dn_pen_place(const dn_canvas *canvas, dn_vec2_lanes scaled) {
    const dn_view *view = canvas->pass->pen.view;
    dn_vec2_lanes turned = dn_view_turn_lanes(view, scaled);

    return (dn_vec2_lanes){turned.x + view->shift.x, turned.y + view->shift.y};
}

/* Adds a picture of `source`, in texels of the pen's page, at corners in the target. */
DN_ALWAYS_INLINE void dn_pen_add_picture(dn_canvas *canvas, dn_vec2_lanes corners, dn_rect source,
                                         dn_color tint, uint32_t flags) {
    dn_quad *quad = dn_pen_add_at(canvas, corners, flags);

    if (quad) {
        dn_lanes texels = {source.x, source.y, source.x + source.w, source.y + source.h};

        dn_lanes_store((char *)quad + offsetof(dn_picture, u0), texels);
        quad->picture.tint = tint;
        quad->picture.flash = (dn_color){0};
    }
}

/* The same in a plain colour, with hard edges. The pen's page must be that of `white`. */
static inline void dn_pen_add_solid(dn_canvas *canvas, dn_vec2_lanes corners, dn_color color) {
    dn_vec2 white = canvas->list.white;
    dn_pen_add_picture(canvas, corners, (dn_rect){white.x, white.y, 0, 0}, color, DN_QUAD_SOLID);
}

/* Readies the pen for triangles that show a texture, or none if it is zero. Returns their flags, or
 * zero if they cannot be seen. */
uint32_t dn_pen_begin_triangles(dn_canvas *canvas, dn_id id);

/* Adds a triangle whose corners are scaled to pixels, but not yet turned, shifted or culled. */
void dn_pen_add_triangle(dn_canvas *canvas, dn_vertex a, dn_vertex b, dn_vertex c, uint32_t flags);

/* Adds the two that four corners make, but not one whose corners coincide. */
void dn_pen_add_triangle_pair(dn_canvas *canvas, const dn_vertex corners[4], uint32_t flags);

/* The page of a texture that is a target. Refuses any other, in the name of `call`. */
dn_page *dn_target_find(dn_assets *assets, dn_id id, const char *call);
void dn_target_clear(dn_backend *backend, dn_page *target, dn_color color);

/* Ends a frame for the copies of targets, and frees those that have not been needed for a while. */
void dn_canvas_age_copies(dn_canvas *canvas);

/* Blends a whole target over the pass's, stretched to its size and moved by `offset` pixels. */
void dn_canvas_add_page(dn_canvas *canvas, dn_page *page, dn_vec2 offset, dn_color tint);

/* Blends a colour over all within the clip. */
void dn_canvas_fill(dn_canvas *canvas, dn_color color);

#endif
