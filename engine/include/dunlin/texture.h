/* Textures: the asset kind "texture". A picture file needs no call here, because its ID,
 * dn_asset("art/bird.png"), loads it on first use. These calls measure textures and make them in
 * code. A texture lasts as long as any dn_assets that has used it. */
#ifndef DUNLIN_TEXTURE_H
#define DUNLIN_TEXTURE_H

#include "dunlin/bitmap.h"
#include "dunlin/resource.h"

DN_BEGIN_API

enum {
    DN_TEXTURE_SIDE_LIMIT = 16384
};

typedef enum dn_filter {
    DN_FILTER_DEFAULT = 0, /* the game's choice, which is nearest unless it says otherwise */
    DN_FILTER_NEAREST = 1,
    DN_FILTER_LINEAR = 2,
} dn_filter;

typedef struct dn_texture_desc {
    const char *name; /* required; the ID is dn_asset(name) */
    int width, height;
    const dn_color *pixels; /* copied, rows from the top; NULL is transparent */
    dn_filter filter;
    bool repeat; /* a source rectangle may go past the edges, and wraps */
    bool target; /* dn_draw_begin_target or a camera can draw into it; takes no `pixels` */
} dn_texture_desc;

/* Makes a texture, or replaces the one that this call made under that name, for every scene.
 * Returns the ID, or zero if the description is refused or a file of that name is loaded. */
dn_id dn_texture_define(dn_assets *assets, const dn_texture_desc *desc);

/* The same from a bitmap, whose pixels are copied, with the game's filter. */
dn_id dn_texture_from_bitmap(dn_assets *assets, const char *name, const dn_bitmap *bitmap);

/* Replaces all the pixels of a texture that is not a target. `pixels` holds its width times its
 * height. Fails if the texture does not load. */
bool dn_texture_update(dn_assets *assets, dn_id texture, const dn_color *pixels);

/* The same for a part: copies `area` of a bitmap, without blending, so that its top left is at
 * (x, y) of the texture. What lies outside either is left out. */
bool dn_texture_update_part(dn_assets *assets, dn_id texture, const dn_bitmap *bitmap, dn_rect area,
                            int x, int y);

/* Returns a new bitmap of a texture, or of what has been drawn into a target so far. Colours that
 * are not opaque come back rounded. A target's pixels differ from one device to the next, so play
 * must not depend on them, and reading them waits for the GPU. Fails if the texture does not load,
 * and refuses a target that is being drawn into. */
dn_bitmap *dn_texture_read(dn_assets *assets, dn_id texture);

/* Loads the texture if need be. One that fails has the placeholder's size. */
dn_vec2 dn_texture_size(dn_assets *assets, dn_id texture);

DN_END_API

#endif
