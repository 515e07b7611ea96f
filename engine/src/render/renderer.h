/* `render` turns draw calls into pixels. Everything that is drawn, be it a sprite, a glyph, a
 * circle or a triangle, becomes a quad. Most textures share a few large atlas pages, so that
 * thousands of quads reach the GPU in one call.
 *
 * The renderer owns the window, the back end and the canvas, which is what games draw on. A frame
 * is:
 *
 *     begin_frame
 *         begin_world or begin_screen ... end_pass     any number, optionally in groups
 *     end_frame
 *
 * Within a pass, a draw call goes through these in turn:
 *
 *     draw_*.c, sheet.c   make quads of images, sprites, shapes (with brush.h) and glyphs
 *     view.h              takes a layer's units to pixels; placement.h rounds and culls by it
 *     canvas.h            gives each quad the pass's clip, blend, shader and sorting key
 *     draw_list.h         gathers the quads; when the pass ends, sorts them and cuts batches
 *     backend.h           draws a batch with OpenGL, with SDL, or on the processor
 *
 * Beside that, texture.c and shader.c load the two kinds of asset, and atlas.h finds room for
 * pixels.
 *
 * Other modules include only this header, quads.h to draw in bulk, lights.h, image_file.h and
 * camera/. */
#ifndef DUNLIN_RENDER_RENDERER_H
#define DUNLIN_RENDER_RENDERER_H

#include "core/module.h"
#include "dunlin/camera.h"
#include "dunlin/draw.h"
#include "dunlin/texture.h"
#include "platform/window.h"

typedef struct dn_renderer dn_renderer;

/* Each falls back to the next. */
typedef enum dn_backend_kind {
    DN_BACKEND_GL = 0,
    DN_BACKEND_GLES = 1,
    DN_BACKEND_SDL = 2,
    DN_BACKEND_SOFTWARE = 3,
} dn_backend_kind;

/* Both end in NULL: "gl", "gles", "sdl", "software"; "letterbox", "integer", "window". */
extern const char *const dn_backend_names[];
extern const char *const dn_scaling_names[];

typedef struct dn_renderer_desc {
    dn_resources *resources; /* gains the kinds "texture" and "shader" */
    dn_window_desc window;   /* `graphics` is ignored; the size defaults to the logical size */
    int width, height;       /* the logical size; defaults to the window's, or 1280 by 720 */
    dn_scaling scaling;
    dn_backend_kind backend;
    dn_filter filter; /* of textures that name none */
} dn_renderer_desc;

typedef struct dn_frame_desc {
    dn_color clear;
    float time;      /* seconds, for shaders */
    bool count_only; /* gives stats and fills targets, but makes no picture */
    bool
        keep; /* its picture is not shown, but kept for dn_renderer_draw_kept; overrides the last */
} dn_frame_desc;

typedef struct dn_render_stats {
    int sprites; /* entities drawn, after culling */
    int quads;   /* all that was drawn: sprites, glyphs, particles, shapes and triangles */
    int draw_calls;
    int pages; /* atlas pages, and textures that stand alone */
} dn_render_stats;

/* Fails if no back end can open a window. */
dn_renderer *dn_renderer_create(const dn_renderer_desc *desc);

/* Destroy every dn_assets first. */
void dn_renderer_destroy(dn_renderer *renderer);

dn_window *dn_renderer_window(const dn_renderer *renderer);

/* The back end in use: "gl" (also for OpenGL ES), "sdl" or "software". */
const char *dn_renderer_name(const dn_renderer *renderer);

/* Of the last frame that ended. */
dn_render_stats dn_renderer_stats(const dn_renderer *renderer);

/* Of the passes that have ended in this frame. */
dn_render_stats dn_renderer_stats_so_far(const dn_renderer *renderer);

/* The logical size, and conversions between window pixels and logical ones, as the window is now.
 */
dn_vec2 dn_renderer_size(const dn_renderer *renderer);
dn_vec2 dn_renderer_to_logical(const dn_renderer *renderer, dn_vec2 pixel);
dn_vec2 dn_renderer_to_window(const dn_renderer *renderer, dn_vec2 logical);

/* The point of the world that is drawn at a logical one, on a layer with this rule or NULL. Unlike
 * dn_camera_to_world, it counts parallax, shake and the rounding to pixels. */
dn_vec2 dn_drawn_point_under(const dn_camera *camera, const dn_camera_rule *rule, dn_vec2 logical);

/* Gives the screen this logical size, whatever the window's. Call it between frames. */
void dn_renderer_fix_size(dn_renderer *renderer, dn_vec2 size);

/* Acts on the two reset events and ignores the rest. Call it between frames. */
void dn_renderer_handle_event(dn_renderer *renderer, const dn_raw_event *event);

void dn_renderer_begin_frame(dn_renderer *renderer, const dn_frame_desc *desc);

/* Shows the frame in the window. */
void dn_renderer_end_frame(dn_renderer *renderer);

/* Makes a small picture of the screen, whose longer side is `side` pixels at most, to destroy.
 * `draw` makes its passes; without one, it is the last frame's picture, shrunk. Nothing of it is
 * shown or counted. Returns NULL within a frame, and if there is no picture to shrink. */
struct dn_bitmap *dn_renderer_miniature(dn_renderer *renderer, int side, void (*draw)(void *user),
                                        void *user);

/* Gives back the memory that the busiest frame so far took, and that of lights. Within a frame it
 * does nothing. */
void dn_renderer_trim(dn_renderer *renderer);

/* `alpha` is how far the frame lies from the previous step to the latest. The camera is copied. */
dn_canvas *dn_renderer_begin_world(dn_renderer *renderer, dn_assets *assets,
                                   const dn_camera *camera, float alpha);
dn_canvas *dn_renderer_begin_screen(dn_renderer *renderer, dn_assets *assets);
void dn_renderer_end_pass(dn_renderer *renderer);

/* The passes and fills between these become one picture, which is then faded and moved by `offset`
 * logical pixels. Groups do not nest. */
void dn_renderer_begin_group(dn_renderer *renderer, float opacity, dn_vec2 offset);
void dn_renderer_end_group(dn_renderer *renderer);

/* Draws the picture of the last frame that was kept, if there is one, stretched to the screen. Call
 * it between passes. */
void dn_renderer_draw_kept(dn_renderer *renderer, float opacity, dn_vec2 offset);

/* Blends a colour over the whole screen. Call it between passes. */
void dn_renderer_fill(dn_renderer *renderer, dn_color color);

/* The last frame that made a picture, without the bars, for dn_free. Returns NULL if there is
 * none. Call these between frames. */
dn_color *dn_renderer_capture(dn_renderer *renderer, int *width, int *height);
bool dn_renderer_screenshot(dn_renderer *renderer, const char *path);

extern const dn_module dn_render_module;

#endif
