/* The inner loop of drawing sprites: from arrays of components to quads and sorting keys.
 *
 * It is written once, in sprite_kernel_body.h, for any number of lanes, and compiled twice: for
 * every processor, and with eight lanes for those that have AVX2. The two write the same bytes. */
#ifndef DUNLIN_RENDER_SPRITE_KERNEL_H
#define DUNLIN_RENDER_SPRITE_KERNEL_H

#include "render/draw_list.h"
#include "render/quads.h"
#include "render/texture_memo.h"
#include "render/view.h"

enum {
    DN_MOST_LANES = 8
};

/* What the sprites of one table are written with. */
typedef struct dn_sprite_job {
    dn_sprite_columns in;
    dn_texture_memos *memos;
    const dn_view *views;
    const uint8_t *view_of_layer;
    dn_bounds bounds;
    float alpha;
    const dn_draw_list *list;
} dn_sprite_job;

/* Some rows of a table, and the stretch of the list that they fill. */
typedef struct dn_sprite_slice {
    size_t row, end; /* those that are left: a multiple of the kernel's lanes */
    size_t start, next;
    dn_state_range states;
} dn_sprite_slice;

typedef struct dn_sprite_kernel {
    size_t lanes;

    /* Writes a slice, and changes nothing else, so it is safe on any thread. It stops at a sprite
     * that has a material, or no memo. `first` is NULL, or has a memo for each of the next `lanes`
     * sprites, which takes it past them. */
    void (*write)(const dn_sprite_job *job, dn_sprite_slice *slice, const dn_texture_memo *first);
} dn_sprite_kernel;

extern const dn_sprite_kernel dn_sprite_kernel_portable;

/* Its `write` is NULL in a build for another kind of processor. */
extern const dn_sprite_kernel dn_sprite_kernel_avx2;

#endif
