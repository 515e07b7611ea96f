/* Lighting a camera's pass. Apart from normal maps it takes only triangles and blending, so every
 * back end draws it alike.
 *
 *     light_map.c    adds the lights up in a scratch target, each less its shadows
 *     normals.c      draws the pass again with normal maps for textures, for the lights to read
 *     lighting.c     draws the pass's layers, and multiplies those that are lit by the light map
 *     bloom.c        blurs what is then bright, and adds it back */
#ifndef DUNLIN_RENDER_LIGHTING_LIGHTING_H
#define DUNLIN_RENDER_LIGHTING_LIGHTING_H

#include "render/canvas.h"
#include "render/lights.h"
#include "render/scratch.h"

enum {
    DN_BLOOM_LEVELS = 9
};

/* A texture that has a normal map, at one of the places that it has had in this pass. */
typedef struct dn_relief {
    dn_id id;
    const dn_page *page;
    dn_rect area;
    uint32_t shading;
} dn_relief;

typedef struct dn_lit_viewport {
    const dn_page *target;
    dn_irect box;
} dn_lit_viewport;

/* The last colour that was blended over a whole target, as a scene's background is. */
typedef struct dn_veil {
    const dn_page *target;
    dn_color color;
    size_t covered; /* how many of the lit viewports came before it */
} dn_veil;

/* The canvas makes it when a scene first has lights or bloom. Arrays are those of core/array.h, and
 * textures and shaders are made on first use. */
typedef struct dn_lighting {
    /* These describe the open pass. */
    bool is_lit;
    dn_color ambient;
    bool unlit[DN_LAYER_COUNT];
    dn_quad *quads; /* of the light map */
    dn_relief *reliefs;
    dn_bloom bloom;

    dn_lit_viewport *viewports; /* of this frame so far */
    dn_veil veil;

    dn_texture *falloff, *penumbra;
    dn_texture *light_map, *normals, *layers, *blurs[DN_BLOOM_LEVELS];
    dn_quad *normal_quads;
    dn_shader writes_normals, reads_normals;
} dn_lighting;

/* Submits the canvas's pass, with its lights and bloom. */
void dn_lighting_submit(dn_canvas *canvas);

/* These do nothing with NULL. */
void dn_lighting_begin_picture(dn_lighting *lighting);
void dn_lighting_note_fill(dn_lighting *lighting, const dn_page *target, dn_color color);
void dn_lighting_destroy(dn_lighting *lighting);

/* Returns the light map, in which half of full scale leaves a colour as it is. */
dn_page *dn_light_map_draw(dn_canvas *canvas);

/* The shading of a light's triangles: zero unless the pass has normal maps. */
uint32_t dn_normals_shading(dn_canvas *canvas, const dn_light *light);

/* Has a texture that has moved keep its normal map, in both places. */
void dn_normals_follow_texture(dn_canvas *canvas, const dn_texture *before, const dn_texture *now);

/* `order` is the pass's, from dn_draw_list_sort. */
void dn_normals_draw(dn_canvas *canvas, const uint64_t *order);

void dn_bloom_draw(dn_canvas *canvas);

static inline dn_page *dn_lighting_scratch(const dn_canvas *canvas, dn_texture **scratch,
                                           dn_color clear) {
    return dn_scratch_prepare(canvas->white->atlas, scratch,
                              dn_page_box(canvas->pass->submission.target), clear);
}

/* The index in the list of the quad that a camera's pass draws at a place in its order. */
static inline size_t dn_sorted_index(const uint64_t *order, size_t place) {
    return order ? (uint32_t)order[place] : place;
}

/* A quad's layer, counted from DN_LAYER_MIN. */
static inline uint32_t dn_layer_index(const dn_draw_list *list, size_t index) {
    return list->sorter.words[DN_SORT_LAYER][index];
}

/* A quad that blends a colour over all of a box. */
static inline dn_quad dn_quad_filling(dn_canvas *canvas, dn_irect box, unsigned blend,
                                      dn_color color) {
    dn_draw_setup setup = {.page = canvas->white->page, .clip = box, .blend = blend};
    dn_vec2 white = canvas->list.white;

    return dn_quad_showing((dn_rect){white.x, white.y, 0, 0}, dn_irect_to_rect(box), color,
                           dn_draw_list_setup(&canvas->list, &setup) | DN_QUAD_SOLID);
}

#endif
