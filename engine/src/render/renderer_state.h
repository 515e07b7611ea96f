/* The renderer's state, shared by renderer.c, which makes it, and frame.c, which runs its frames.
 */
#ifndef DUNLIN_RENDER_RENDERER_STATE_H
#define DUNLIN_RENDER_RENDERER_STATE_H

#include "render/canvas.h"

/* Where the logical screen lies in the window. */
typedef struct dn_screen {
    dn_vec2 size;
    float scale; /* pixels to a logical one */
    dn_irect area;
} dn_screen;

struct dn_renderer {
    dn_window *window;
    dn_backend *backend;
    bool presents;
    dn_vec2 logical_size;
    dn_scaling scaling;

    dn_atlas atlas;
    dn_canvas canvas;
    dn_texture *missing_texture;
    dn_shader missing_shader;

    /* Frames are drawn into a target and then copied to the window, so that screenshots and
     * full-screen passes work alike with every back end and window. */
    dn_texture *picture;
    dn_texture *group;
    dn_texture *kept;
    dn_texture *next_kept; /* apart, because a frame that is kept may draw the last one */
    dn_texture *miniature; /* only while one is being drawn */
    dn_page blank;         /* stands in for the target in a frame that only counts */

    bool in_frame;
    dn_frame_desc frame;
    dn_screen screen;
    dn_render_stats stats;

    bool in_group;
    float group_opacity;
    dn_vec2 group_offset;
};

dn_screen dn_renderer_screen(const dn_renderer *renderer);

#endif
