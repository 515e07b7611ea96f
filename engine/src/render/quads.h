/* How the modules above the renderer draw in bulk: sprites, particles, tiles and glyphs. They
 * describe pictures, and the canvas places, culls and queues the quads. Everything here obeys the
 * canvas's clip. All but sprites, which carry their own, also obey its layer, blend and material.
 */
#ifndef DUNLIN_RENDER_QUADS_H
#define DUNLIN_RENDER_QUADS_H

#include "dunlin/draw.h"
#include "dunlin/entity.h"
#include "dunlin/tasks.h"

typedef struct dn_renderer dn_renderer;
typedef struct dn_texture dn_texture;

/* Parallel arrays, with an item for each sprite. */
typedef struct dn_sprite_columns {
    const dn_entity *entities; /* their indices break ties in the drawing order */
    const struct dn_sprite *sprites;
    const struct dn_transform *transforms;
    const struct dn_previous_transform *previous;
    const struct dn_world_transform *world_transforms; /* or NULL; used in place of the two above */
    const dn_material *materials;                      /* or NULL */
} dn_sprite_columns;

/* A piece of a texture, and where it goes. */
typedef struct dn_quad_desc {
    dn_affine pose;
    dn_rect box; /* in the pose's own space */
    dn_rect source;
    unsigned flip;

    /* A still quad has each edge rounded, so that it meets its neighbours. A moving one has its
     * position and its size rounded, so that it keeps its shape. */
    bool moving;
} dn_quad_desc;

/* One of many pictures from a texture. */
typedef struct dn_stamp {
    dn_vec2 center;
    dn_vec2 size;
    float rotation;
    dn_rect source; /* in texels; all zero is the whole texture */
    dn_color tint;
    unsigned flip; /* dn_flip bits */
} dn_stamp;

/* Part of a sheet, drawn at one texel to a pixel. The texels around it must be clear. */
typedef struct dn_glyph_quad {
    int x, y; /* of its top left, in device pixels from the origin */
    int source_x, source_y, width, height;
    dn_color color;
    int magnify; /* device pixels to a texel; zero is 1 */
} dn_glyph_quad;

/* False for NULL. */
bool dn_canvas_in_pass(const dn_canvas *canvas);

/* What has been drawn so far in the pass will show the changes that a hook now makes to textures.
 */
void dn_canvas_begin_hook(dn_canvas *canvas);

/* Refuses, in the name of `call`, a canvas that is NULL or not in a pass. */
bool dn_canvas_ready(const dn_canvas *canvas, const char *call);

dn_assets *dn_canvas_assets(const dn_canvas *canvas);

/* Device pixels to a unit of the current pass: the window's scale times the camera's zoom. */
float dn_canvas_pixels_per_unit(const dn_canvas *canvas);

/* Whether the current pass sorts a layer by y. */
bool dn_canvas_sorts_by_y(const dn_canvas *canvas, int layer);

/* How far the current world pass lies from the previous step to the latest. */
float dn_canvas_alpha(const dn_canvas *canvas);

/* The real seconds that shaders are given. */
float dn_canvas_time(const dn_canvas *canvas);

/* Call the first once, with the number of sprites that the second will be given in all. They are
 * drawn at the pass's alpha, and `tasks`, which must outlast the pass, shares out a large count. */
void dn_canvas_begin_sprites(dn_canvas *canvas, size_t total);
void dn_canvas_add_sprites(dn_canvas *canvas, const dn_sprite_columns *columns, size_t count,
                           const dn_tasks *tasks);

/* Chooses the texture of the tiles that follow. Returns false if they cannot be seen, and must not
 * be added. */
bool dn_canvas_begin_tiles(dn_canvas *canvas, dn_id texture);

/* On a layer sorted by y, the tile stands at `y`. */
void dn_canvas_add_tile(dn_canvas *canvas, const dn_quad_desc *tile, dn_color tint, float y);

/* On a layer sorted by y, each stamp is ordered by its centre. */
void dn_canvas_add_stamps(dn_canvas *canvas, dn_id texture, const dn_stamp *stamps, int count);

/* `origin` is in the pass's units, and is moved to the nearest device pixel. */
void dn_canvas_add_glyphs(dn_canvas *canvas, const dn_texture *sheet, dn_vec2 origin,
                          const dn_glyph_quad *glyphs, int count);

/* A sheet is a transparent texture outside the resource cache, which survives device resets. One of
 * up to 1024 by 1024 lies in the shared atlas, and so batches with sprites and shapes. */
dn_texture *dn_sheet_create(dn_renderer *renderer, int width, int height);

/* Safe in mid-frame: quads already drawn from it still show. So to recycle a sheet, destroy it and
 * create another. Destroy every sheet before the renderer. */
void dn_sheet_destroy(dn_texture *sheet);

/* `pixels` are rows from the top, with premultiplied alpha. */
void dn_sheet_write(dn_texture *sheet, int x, int y, int width, int height, const dn_color *pixels);

/* A slot for the text module's state, which it finds again through the canvas. */
void dn_renderer_set_text(dn_renderer *renderer, void *text);
void *dn_canvas_text(const dn_canvas *canvas);

#endif
