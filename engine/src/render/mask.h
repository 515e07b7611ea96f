/* Masks. A mask is some quads, kept aside, whose alpha says how much of other quads shows.
 *
 * Masked quads are sorted like any others, and are drawn straight into their target, so that every
 * blend and shader works as usual. Then the mask is drawn into a scratch target, and what lay there
 * before is put back as far as the mask hides them. That takes only blending, which every back end
 * has. */
#ifndef DUNLIN_RENDER_MASK_H
#define DUNLIN_RENDER_MASK_H

#include "render/atlas.h"

struct dn_draw_list;
struct dn_submission;

typedef struct dn_mask {
    dn_index_range quads;
    dn_mask_side shown;
    uint32_t outer; /* a mask that applies as well, or zero */
} dn_mask;

typedef struct dn_masks {
    dn_atlas *atlas;
    dn_mask *all;
    dn_quad *quads;
    dn_texture *before, *coverage; /* scratch targets, made on first use */
} dn_masks;

/* Takes the quads from `mark` on out of the list, and returns the mask that they make: its index in
 * `all`, plus one. */
uint32_t dn_mask_add(struct dn_draw_list *list, size_t mark, dn_mask_side shown, uint32_t outer);

/* Draws up to DN_BATCH_LIMIT quads in the order given, each through its mask. */
void dn_draw_through_masks(struct dn_draw_list *list, const struct dn_submission *submission,
                           const dn_quad *quads, int count);

void dn_masks_free(dn_masks *masks);

#endif
