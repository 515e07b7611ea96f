/* Drawing that involves a whole target: into one, from one, or over one with a shader. */
#include "core/refuse.h"
#include "render/canvas.h"

#include <math.h>

static bool is_open(const dn_canvas *canvas, const dn_page *page) {
    for (const dn_pass *pass = canvas->passes; pass <= canvas->pass; pass++) {
        if (pass->submission.target == page) {
            return true;
        }
    }

    return false;
}

bool dn_draw_begin_target(dn_canvas *canvas, dn_id target, const dn_color *clear) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return false;
    }

    const dn_texture *texture = dn_assets_get(canvas->pass->assets, "texture", target);
    if (!texture || !texture->page->target) {
        return DN_REFUSE("\"%s\" was not made with .target = true", dn_id_name(target));
    }

    if (is_open(canvas, texture->page)) {
        return DN_REFUSE("\"%s\" is already being drawn into", dn_id_name(target));
    }

    if (canvas->pass == &canvas->passes[DN_PASS_LIMIT - 1]) {
        return DN_REFUSE("targets nest at most %d deep", DN_PASS_LIMIT - 1);
    }

    if (clear) {
        dn_backend *backend = canvas->list.backend;
        backend->clear(backend, texture->page, dn_premultiply(*clear));
        texture->page->drawn_this_frame = texture->page->cleared_this_frame = true;
    }

    /* Rasterised even in a frame that only counts, since a later frame may show it. */
    dn_canvas_open(canvas, &(dn_pass_desc){.target = texture->page,
                                           .assets = canvas->pass->assets,
                                           .size = {texture->area.w, texture->area.h},
                                           .scale = 1,
                                           .alpha = canvas->pass->alpha});
    return true;
}

void dn_draw_end_target(dn_canvas *canvas) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if (canvas->pass == canvas->passes) {
        (void)DN_REFUSE("no target has been begun");
        return;
    }

    dn_canvas_close(canvas);
}

void dn_canvas_add_page(dn_canvas *canvas, dn_page *page, dn_vec2 offset, dn_color tint) {
    const dn_page *target = canvas->pass->submission.target;
    dn_rect place = {dn_snap(offset.x), dn_snap(offset.y), (float)target->width,
                     (float)target->height};

    if (dn_pen_begin(canvas, page)) {
        dn_pen_add_picture(canvas, dn_corners_of(place), dn_irect_to_rect(dn_page_box(page)), tint,
                           0);
    }
}

void dn_draw_post_process(dn_canvas *canvas, const dn_material *material) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    uint32_t shading = dn_canvas_shading(canvas, material);
    dn_rect clip = dn_irect_to_rect(canvas->pass->clip);
    dn_pen *pen = &canvas->pass->pen;

    dn_pen_refresh(canvas, NULL);

    if (shading && !pen->view->hidden) {
        pen->state = dn_canvas_state(canvas, (dn_draw_setup){.shading = shading});
        pen->key = pen->view->y_sort ? dn_sort_key_of(canvas->pass->layer, INFINITY, DN_LAST_TIE)
                                     : pen->key;
        dn_pen_add_picture(canvas, dn_corners_of(clip), clip, DN_WHITE,
                           DN_QUAD_LINEAR | DN_QUAD_CLAMP);
    }
}
