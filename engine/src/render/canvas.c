/* Opening and closing passes, the state that draw calls set, and adding a quad with that state. */
#include "render/canvas.h"

#include "core/array.h"
#include "core/causes.h"
#include "render/camera/motion.h"
#include "render/lighting/lighting.h"

#include <math.h>

const char *const dn_blend_names[] = {"normal", "add", "multiply", "subtract", NULL};

void dn_canvas_init(dn_canvas *canvas, dn_atlas *atlas) {
    dn_color white = DN_WHITE;

    dn_draw_list_init(&canvas->list, atlas->backend);
    canvas->list.masks.atlas = atlas;
    canvas->stretch = 1;
    atlas->canvas = canvas;
    canvas->white =
        dn_atlas_add(atlas, &(dn_texture_desc){.width = 1, .height = 1, .pixels = &white}, 1);
    canvas->list.white = (dn_vec2){canvas->white->area.x + 0.5f, canvas->white->area.y + 0.5f};
}

void dn_canvas_free(dn_canvas *canvas) {
    for (size_t i = 0; i < arrlenu(canvas->copies); i++) {
        dn_atlas_remove(canvas->copies[i].texture);
    }

    arrfree(canvas->copies);
    arrfree(canvas->judged_uniforms);
    dn_lighting_destroy(canvas->lighting);
    dn_atlas_remove(canvas->white);
    dn_draw_list_free(&canvas->list);
    arrfree(canvas->saved_clips);
    arrfree(canvas->saved_transforms);
    arrfree(canvas->knots);
    arrfree(canvas->dash);
    arrfree(canvas->points);
    arrfree(canvas->indices);
}

static void set_clip(dn_pass *pass, dn_irect clip) {
    dn_rect rect = dn_irect_to_rect(clip);

    pass->clip = clip;
    pass->pen.page = NULL;
    pass->bounds = (dn_bounds){rect.x, rect.y, rect.x + rect.w, rect.y + rect.h};

    if (clip.w == 0 || clip.h == 0) {
        pass->bounds = DN_NO_BOUNDS;
    }
}

static void use_camera(dn_pass *pass, const dn_camera *camera, float scale) {
    dn_camera_pose_ pose = dn_camera_pose_at(camera, pass->alpha);

    set_clip(pass, dn_view_project(&pass->views[0], camera->viewport, pass->clip));
    pass->views[0] = dn_view_of_camera(camera, &pose, NULL, scale);
    pass->view_count = 1 + dn_clamp_int(camera->rule_count, 0, DN_CAMERA_RULE_LIMIT);

    for (int i = 0; i < pass->view_count - 1; i++) {
        const dn_camera_rule *rule = &camera->rules[i];
        int layer = dn_clamp_int(rule->layer, DN_LAYER_MIN, DN_LAYER_MAX);

        pass->views[i + 1] = dn_view_of_camera(camera, &pose, rule, scale);
        pass->view_of_layer[layer - DN_LAYER_MIN] = (uint8_t)(i + 1);
    }
}

void dn_canvas_open(dn_canvas *canvas, const dn_pass_desc *desc) {
    dn_pass *pass = canvas->pass ? canvas->pass + 1 : canvas->passes;

    canvas->pass = pass;
    *pass = (dn_pass){
        .submission = {.mark = canvas->list.count,
                       .target = desc->target,
                       .count_only = desc->count_only},
        .assets = desc->assets,
        .size = desc->size,
        .alpha = desc->alpha,
        .views = {dn_view_plain(desc->scale)},
        .view_count = 1,
        .transform = DN_AFFINE_IDENTITY,
        .clip_mark = arrlenu(canvas->saved_clips),
        .setup_mark = arrlenu(canvas->list.setups),
        .has_camera = desc->camera != NULL,
        .transform_mark = arrlenu(canvas->saved_transforms),
    };

    desc->target->is_open = true;
    set_clip(pass, dn_page_box(desc->target));
    dn_texture_memos_clear(&canvas->memos);

    if (desc->camera) {
        use_camera(pass, desc->camera, desc->scale);

        /* The background goes first and unsorted, so that it is behind every layer. */
        dn_canvas_fill(canvas, desc->camera->background);
        dn_draw_list_submit(&canvas->list, &pass->submission);
        pass->submission.sorted = true;
        pass->background = desc->camera->background;
    }

    memcpy(pass->camera_views, pass->views, sizeof pass->views);
}

static void set_transform(dn_canvas *canvas, dn_affine transform) {
    dn_pass *pass = canvas->pass;

    pass->transform = transform;
    for (int i = 0; i < pass->view_count; i++) {
        pass->views[i] = dn_view_transformed(&pass->camera_views[i], transform);
    }
}

static void drop_unbalanced_state(dn_canvas *canvas) {
    const dn_pass *pass = canvas->pass;

    if (arrlenu(canvas->saved_clips) > pass->clip_mark) {
        dn_refuse("dn_draw_push_clip", "a clip was never popped");
        arrsetlen(canvas->saved_clips, pass->clip_mark);
    }

    if (arrlenu(canvas->saved_transforms) > pass->transform_mark) {
        dn_refuse("dn_draw_push_transform", "a transform was never popped");
        arrsetlen(canvas->saved_transforms, pass->transform_mark);
    }

    if (pass->making_mask) {
        dn_refuse("dn_draw_begin_mask", "a mask was never pushed");
        canvas->list.count = pass->mask_mark;
    }

    if (pass->mask != 0) {
        dn_refuse("dn_draw_push_mask", "a mask was never popped");
    }
}

void dn_canvas_close(dn_canvas *canvas) {
    dn_pass *pass = canvas->pass;

    drop_unbalanced_state(canvas);

    if (pass->has_lighting) {
        dn_lighting_submit(canvas);
    } else {
        dn_draw_list_submit(&canvas->list, &pass->submission);
    }

    dn_texture_memos_clear(&canvas->memos);

    /* The setups that are left tell which pages the waiting quads show. */
    arrsetlen(canvas->list.setups, pass->setup_mark);
    pass->submission.target->is_open = false;

    canvas->pass = pass == canvas->passes ? NULL : pass - 1;
    if (!canvas->pass) {
        dn_canvas_check_uniforms(canvas);
        dn_draw_list_reset(&canvas->list);
        canvas->stretch++;

        for (size_t i = 0; i < arrlenu(canvas->copies); i++) {
            canvas->copies[i].is_taken = false;
        }
    }
}

void dn_canvas_begin_hook(dn_canvas *canvas) {
    canvas->stretch++;
    dn_texture_memos_clear(&canvas->memos);
}

bool dn_canvas_in_pass(const dn_canvas *canvas) {
    return canvas && canvas->pass;
}

bool dn_canvas_ready(const dn_canvas *canvas, const char *call) {
    if (!dn_canvas_in_pass(canvas)) {
        dn_refuse(call, "a canvas can be used only in a draw hook");
        return false;
    }

    return true;
}

dn_assets *dn_canvas_assets(const dn_canvas *canvas) {
    return canvas->pass->assets;
}

float dn_canvas_pixels_per_unit(const dn_canvas *canvas) {
    return canvas->pass->views[0].scale;
}

float dn_canvas_alpha(const dn_canvas *canvas) {
    return canvas->pass->alpha;
}

float dn_canvas_time(const dn_canvas *canvas) {
    return canvas->list.time;
}

void *dn_canvas_text(const dn_canvas *canvas) {
    return canvas->text;
}

dn_vec2 dn_canvas_size(const dn_canvas *canvas) {
    return dn_canvas_ready(canvas, __func__) ? canvas->pass->size : (dn_vec2){0, 0};
}

dn_rect dn_canvas_view(const dn_canvas *canvas) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return (dn_rect){0};
    }

    const dn_pass *pass = canvas->pass;
    return dn_view_unproject(dn_pass_view(pass, pass->layer), pass->clip);
}

bool dn_canvas_sorts_by_y(const dn_canvas *canvas, int layer) {
    return dn_pass_view(canvas->pass, layer)->y_sort;
}

const dn_texture_memo *dn_canvas_load_texture(dn_canvas *canvas, dn_id id) {
    dn_texture *texture = dn_assets_get(canvas->pass->assets, "texture", id);
    if (!texture) {
        return NULL;
    }

    if (texture->page == canvas->pass->submission.target) {
        /* A camera may well see the screen that shows its picture, and leaves that out. */
        if (!canvas->said_self_draw && !canvas->pass->has_camera) {
            dn_refuse("dn_draw_begin_target", "\"%s\" cannot be drawn into itself", dn_id_name(id));
            canvas->said_self_draw = true;
        }

        return NULL;
    }

    texture->shown_in = canvas->stretch;
    return dn_texture_memos_add(&canvas->memos, id, texture);
}

uint32_t dn_canvas_state(dn_canvas *canvas, dn_draw_setup setup) {
    const dn_pass *pass = canvas->pass;
    bool adds = setup.blend == DN_BLEND_ADD && !pass->making_mask;

    setup.clip = pass->clip;
    setup.mask = pass->making_mask ? 0 : pass->mask;
    setup.blend = adds || pass->making_mask ? DN_BLEND_NORMAL : setup.blend;
    return dn_draw_list_setup(&canvas->list, &setup) | (adds ? DN_QUAD_ADD : 0U);
}

void dn_pen_refresh(dn_canvas *canvas, dn_page *page) {
    dn_pass *pass = canvas->pass;
    dn_draw_setup setup = {.page = page, .blend = pass->blend, .shading = pass->shading};

    pass->pen = (dn_pen){
        .view = dn_pass_view(pass, pass->layer),
        .key = dn_sort_key_of(pass->layer, pass->depth, DN_LAST_TIE),
        .page = page,
        .state = dn_canvas_state(canvas, setup),
    };
}

void dn_canvas_fill(dn_canvas *canvas, dn_color color) {
    /* Even if the current layer is hidden. */
    dn_pen_begin(canvas, canvas->white->page);

    if (color.a > 0) {
        dn_pen_add_solid(canvas, dn_corners_of(dn_irect_to_rect(canvas->pass->clip)), color);
    }
}

void dn_draw_set_layer(dn_canvas *canvas, int layer, float depth) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if (DN_REFUSED(layer < DN_LAYER_MIN || layer > DN_LAYER_MAX,
                   "the layer is %d; it needs a layer from %d to %d", layer, DN_LAYER_MIN,
                   DN_LAYER_MAX) ||
        DN_REFUSED(isnan(depth), "the depth is not a number")) {
        return;
    }

    canvas->pass->layer = layer;
    canvas->pass->depth = depth;
    canvas->pass->pen.page = NULL;
}

void dn_draw_set_blend(dn_canvas *canvas, dn_blend blend) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if ((unsigned)blend >= DN_BLEND_COUNT) {
        (void)DN_REFUSE("%d is not a dn_blend", (int)blend);
        return;
    }

    canvas->pass->blend = blend;
    canvas->pass->pen.page = NULL;
}

void dn_draw_push_clip(dn_canvas *canvas, dn_rect area) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    dn_pass *pass = canvas->pass;
    arrput(canvas->saved_clips, pass->clip);
    set_clip(pass, dn_view_project(dn_pass_view(pass, pass->layer), area, pass->clip));
}

void dn_draw_pop_clip(dn_canvas *canvas) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if (arrlenu(canvas->saved_clips) == canvas->pass->clip_mark) {
        (void)DN_REFUSE("no clip has been pushed");
        return;
    }

    set_clip(canvas->pass, arrpop(canvas->saved_clips));
}

void dn_draw_push_transform(dn_canvas *canvas, dn_affine transform) {
    if (dn_canvas_ready(canvas, __func__)) {
        arrput(canvas->saved_transforms, canvas->pass->transform);
        set_transform(canvas, dn_affine_multiply(canvas->pass->transform, transform));
    }
}

void dn_draw_pop_transform(dn_canvas *canvas) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if (arrlenu(canvas->saved_transforms) == canvas->pass->transform_mark) {
        (void)DN_REFUSE("no transform has been pushed");
        return;
    }

    set_transform(canvas, arrpop(canvas->saved_transforms));
}
