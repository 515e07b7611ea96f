/* Drawing that involves a whole target: into one, from one, or over one with a shader. */
#include "core/array.h"
#include "core/refuse.h"
#include "render/canvas.h"

#include <math.h>

enum {
    MOST_IDLE_FRAMES = 120
};

dn_page *dn_target_find(dn_assets *assets, dn_id id, const char *call) {
    const dn_texture *texture = dn_assets_get(assets, "texture", id);

    if (!texture || !texture->page->target) {
        dn_refuse(call, "\"%s\" was not made with .target = true", dn_id_name(id));
        return NULL;
    }

    return texture->page;
}

void dn_target_clear(dn_backend *backend, dn_page *target, dn_color color) {
    backend->clear(backend, target, dn_premultiply(color));
    target->is_opaque = color.a == 255;
    target->drawn_this_frame = target->cleared_this_frame = true;
}

/* It is drawn even in a frame that only counts, since a later frame may show it. */
static void open_target(dn_canvas *canvas, dn_page *target) {
    dn_canvas_open(canvas, &(dn_pass_desc){.target = target,
                                           .assets = canvas->pass->assets,
                                           .size = {(float)target->width, (float)target->height},
                                           .scale = 1,
                                           .alpha = canvas->pass->alpha});
}

static dn_target_copy *find_spare_copy(dn_canvas *canvas, const dn_page *like) {
    for (size_t i = 0; i < arrlenu(canvas->copies); i++) {
        const dn_page *page = canvas->copies[i].texture->page;

        if (!canvas->copies[i].is_taken && page->repeat == like->repeat &&
            dn_irect_equal(dn_page_box(page), dn_page_box(like))) {
            return &canvas->copies[i];
        }
    }

    dn_texture_desc desc = {
        .width = like->width, .height = like->height, .repeat = like->repeat, .target = true};
    dn_texture *texture = dn_atlas_add(canvas->white->atlas, &desc, 0);

    texture->page->is_scratch = true;
    arrput(canvas->copies, (dn_target_copy){.texture = texture});
    return &arrlast(canvas->copies);
}

static dn_page *copy_target(dn_canvas *canvas, dn_page *target) {
    dn_target_copy *copy = find_spare_copy(canvas, target);

    copy->is_taken = true;
    copy->idle_frames = 0;

    dn_target_clear(canvas->list.backend, copy->texture->page, (dn_color){0});
    open_target(canvas, copy->texture->page);
    dn_canvas_add_page(canvas, target, (dn_vec2){0, 0}, DN_WHITE);
    dn_canvas_close(canvas);
    return copy->texture->page;
}

/* Quads wait to be sorted until their pass ends, so those that show a target that is about to
 * change are given a copy of it. */
static void detach_waiting_quads(dn_canvas *canvas, dn_page *target) {
    /* A material that is still set goes on to read the target itself. */
    for (dn_pass *pass = canvas->passes; pass <= canvas->pass; pass++) {
        pass->pen.page = NULL;

        if (pass->shading) {
            pass->shading =
                dn_draw_list_shading(&canvas->list, canvas->list.shadings[pass->shading - 1]);
        }
    }

    if (dn_draw_list_shows(&canvas->list, target)) {
        dn_draw_list_redirect(&canvas->list, target, copy_target(canvas, target));
    }
}

void dn_canvas_age_copies(dn_canvas *canvas) {
    for (size_t i = arrlenu(canvas->copies); i-- > 0;) {
        if (canvas->copies[i].idle_frames++ == MOST_IDLE_FRAMES) {
            dn_atlas_remove(canvas->copies[i].texture);
            arrdelswap(canvas->copies, i);
        }
    }
}

bool dn_draw_begin_target(dn_canvas *canvas, dn_id target, const dn_color *clear) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return false;
    }

    dn_page *page = dn_target_find(canvas->pass->assets, target, __func__);
    if (!page) {
        return false;
    }

    if (page->is_open) {
        return DN_REFUSE("\"%s\" is already being drawn into", dn_id_name(target));
    }

    if (canvas->pass == &canvas->passes[DN_PASS_LIMIT - 1]) {
        return DN_REFUSE("targets nest at most %d deep", DN_PASS_LIMIT - 1);
    }

    if (dn_canvas_awaits(canvas, dn_assets_get(canvas->pass->assets, "texture", target))) {
        detach_waiting_quads(canvas, page);
    }

    if (clear) {
        dn_target_clear(canvas->list.backend, page, *clear);
    }

    open_target(canvas, page);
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
