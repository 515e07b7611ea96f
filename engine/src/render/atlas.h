/* Where textures live. Most share large pages, so that they can be drawn in one batch. */
#ifndef DUNLIN_RENDER_ATLAS_H
#define DUNLIN_RENDER_ATLAS_H

#include "dunlin/texture.h"
#include "render/backend.h"

enum {
    DN_ATLAS_SIDE = 2048,
    DN_ATLAS_SHARED_LIMIT = 1024, /* a texture with a longer side stands alone */
};

typedef struct dn_texture dn_texture;

typedef struct dn_atlas {
    dn_backend *backend;
    dn_canvas *canvas; /* that draws from it */
    dn_filter filter;  /* of textures that name none */
    dn_page **pages;
    dn_page **shared; /* those of them that have cells, oldest first */

    bool held; /* during a frame, quads may still point into destroyed textures */
    dn_texture **retired;
} dn_atlas;

struct dn_texture {
    dn_atlas *atlas;
    dn_page *page;
    dn_irect box;  /* within the page, not counting the padding */
    dn_rect area;  /* the same */
    dn_rect whole; /* the same size, at the origin */
    int padding;
    bool linear;
    bool placeholder;
    bool made_in_code;
    uint64_t shown_in; /* the canvas's `stretch` when it was last drawn */
    dn_texture *spare; /* a list of the other places that dn_atlas_move has given it */
};

/* Makes a texture from a valid description, whose name is not used. In a shared page, its edges are
 * repeated `padding` texels outwards. Fails if it is too large for the device. */
dn_texture *dn_atlas_add(dn_atlas *atlas, const dn_texture_desc *desc, int padding);

/* Frees a texture, at once unless the atlas is held. Does nothing with NULL. */
void dn_atlas_remove(dn_texture *texture);

/* Gives a texture that is no target another place with the same pixels. The one that it leaves
 * stays as it is, and is used again once the texture is shown in a later stretch. */
void dn_atlas_move(dn_texture *texture);

/* Ends a hold, and frees what was removed during it. */
void dn_atlas_let_go(dn_atlas *atlas);

/* Makes the back end build every page again from its master copy. */
void dn_atlas_restore(dn_atlas *atlas);

void dn_atlas_free(dn_atlas *atlas);

/* Replaces a texture's pixels, given with straight alpha. NULL clears them. */
void dn_atlas_write(dn_texture *texture, const dn_color *pixels);

/* The same within `part`, which must lie in the texture. Rows are `stride` pixels apart. */
void dn_atlas_write_part(dn_texture *texture, dn_irect part, const dn_color *pixels, int stride);

/* Copies out all of a texture's pixels, or a target's, with straight alpha. */
void dn_atlas_read(const dn_texture *texture, dn_color *pixels);

void dn_page_mark_dirty(dn_page *page, dn_irect area);

#endif
