/* The calls that make a mask, and put later draws under it. mask.h explains how it is drawn. */
#include "core/causes.h"
#include "render/canvas.h"

void dn_draw_begin_mask(dn_canvas *canvas) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    dn_pass *pass = canvas->pass;
    if (pass->making_mask) {
        (void)DN_REFUSE("the last mask has not been pushed");
        return;
    }

    pass->making_mask = true;
    pass->mask_mark = canvas->list.count;
    pass->pen.page = NULL;
}

void dn_draw_push_mask(dn_canvas *canvas, dn_mask_side shown) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    dn_pass *pass = canvas->pass;
    if (DN_REFUSED(!pass->making_mask, "it needs dn_draw_begin_mask before it") ||
        DN_REFUSED((unsigned)shown > DN_MASK_OUTSIDE, "%d is not a dn_mask_side", (int)shown)) {
        return;
    }

    pass->making_mask = false;
    pass->mask = dn_mask_add(&canvas->list, pass->mask_mark, shown, pass->mask);
    pass->pen.page = NULL;
}

void dn_draw_pop_mask(dn_canvas *canvas) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    dn_pass *pass = canvas->pass;
    if (pass->mask == 0) {
        (void)DN_REFUSE("no mask has been pushed");
        return;
    }

    pass->mask = canvas->list.masks.all[pass->mask - 1].outer;
    pass->pen.page = NULL;
}
