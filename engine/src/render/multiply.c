/* Multiplying as "Compositing and Blending Level 1" (W3C) has it: where the target is transparent,
 * the source shows as it is. No single rule of a GPU does that, so the source is multiplied in and
 * then drawn behind. That is exact for quads that do not overlap. */
#include "render/draw_list.h"
#include "render/view.h"

#include <math.h>

enum {
    LONGEST_RUN = 128 /* each quad is compared with all before it */
};

static dn_bounds bounds_of(const dn_quad *quad) {
    dn_bounds bounds = DN_NO_BOUNDS;

    for (int i = 0; i < (quad->state & DN_QUAD_TRIANGLE ? 3 : 4); i++) {
        dn_bounds_add(&bounds, quad->picture.corners[i]);
    }

    return bounds;
}

/* How many of the first quads lie apart from each other. */
static int count_apart(const dn_quad *quads, int count) {
    dn_bounds taken[LONGEST_RUN];
    int apart = 0;

    for (; apart < count && apart < LONGEST_RUN; apart++) {
        dn_bounds next = taken[apart] = bounds_of(&quads[apart]);

        for (const dn_bounds *other = taken; other < taken + apart; other++) {
            if (next.left < other->right && other->left < next.right && next.top < other->bottom &&
                other->top < next.bottom) {
                return apart;
            }
        }
    }

    return apart;
}

int dn_draw_multiplied(dn_backend *backend, const dn_batch *batch, bool count_only) {
    dn_batch run = *batch;
    int calls = 0;

    for (int done = 0; done < batch->count; done += run.count, calls += 2) {
        run.quads = batch->quads + done;
        run.count = count_apart(run.quads, batch->count - done);

        /* A back end that draws flashes by themselves must not add them twice. */
        dn_batch behind = run;
        behind.blend = DN_BLEND_BEHIND;
        behind.flags &= backend->plain_batches ? ~(unsigned)DN_QUAD_FLASH : ~0U;

        if (!count_only) {
            backend->draw(backend, &run);
            backend->draw(backend, &behind);
        }
    }

    return calls;
}
