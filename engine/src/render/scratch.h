/* The renderer's own targets, in which masks and lights are worked out, and drawing between them
 * while a pass is being submitted. */
#ifndef DUNLIN_RENDER_SCRATCH_H
#define DUNLIN_RENDER_SCRATCH_H

#include "render/draw_list.h"

/* Makes or enlarges a target until it holds `box`, and clears it to a premultiplied colour. */
dn_page *dn_scratch_prepare(dn_atlas *atlas, dn_texture **scratch, dn_irect box, dn_color clear);

/* Draws any number of quads that are not the list's own, in the order given. */
void dn_draw_list_draw_others(dn_draw_list *list, const dn_submission *submission,
                              const dn_quad *quads, size_t count);

/* A quad that shows `source`, in texels, in `place`. */
static inline dn_quad dn_quad_showing(dn_rect source, dn_rect place, dn_color tint,
                                      uint32_t state) {
    float right = place.x + place.w;
    float bottom = place.y + place.h;

    return (dn_quad){
        .picture =
            {.corners = {{place.x, place.y}, {right, place.y}, {right, bottom}, {place.x, bottom}},
             .u0 = source.x,
             .v0 = source.y,
             .u1 = source.x + source.w,
             .v1 = source.y + source.h,
             .tint = tint},
        .state = state,
    };
}

/* Blends the clip of a setup's page into the same pixels of the submission's target. */
void dn_draw_list_combine(dn_draw_list *list, const dn_submission *submission, dn_draw_setup setup,
                          dn_color tint);

#endif
