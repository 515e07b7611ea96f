/* Opening and closing passes, the state that draw calls set, and adding a quad with that state. */
#include "render/canvas.h"

#include "core/array.h"
#include "core/refuse.h"
#include "render/brush.h"
#include "render/camera/motion.h"

#include <math.h>

/* Draw calls come after sprites of the same layer and depth, whose ties are entity indices. */
static const uint32_t last_tie = UINT32_MAX;

const char *const dn_blend_names[] = {"normal", "add", "multiply", NULL};

void dn_canvas_init(dn_canvas *canvas, dn_atlas *atlas) {
    dn_draw_list_init(&canvas->list, atlas->backend);
    canvas->ramp = dn_ramp_create(atlas);
}

void dn_canvas_free(dn_canvas *canvas) {
    dn_atlas_remove(canvas->ramp);
    dn_draw_list_free(&canvas->list);
    arrfree(canvas->saved_clips);
    arrfree(canvas->points);
    arrfree(canvas->indices);
}

static void set_clip(dn_pass *pass, dn_irect clip) {
    dn_rect rect = dn_irect_to_rect(clip);

    pass->clip = clip;
    pass->bounds = (dn_bounds){rect.x, rect.y, rect.x + rect.w, rect.y + rect.h};

    if (clip.w == 0 || clip.h == 0) {
        pass->bounds = (dn_bounds){INFINITY, INFINITY, -INFINITY, -INFINITY};
    }
}

static void use_camera(dn_pass *pass, const dn_camera *camera, float scale) {
    dn_camera_pose_ pose = dn_camera_pose_at(camera, pass->alpha);

    set_clip(pass, dn_view_project(&pass->views[0], camera->viewport, pass->clip));
    pass->views[0] = dn_view_of_camera(camera, &pose, NULL, scale);

    for (int i = 0; i < dn_min_int(camera->rule_count, DN_CAMERA_RULE_LIMIT); i++) {
        const dn_camera_rule *rule = &camera->rules[i];
        int layer = dn_clamp_int(rule->layer, DN_LAYER_MIN, DN_LAYER_MAX);

        pass->views[i + 1] = dn_view_of_camera(camera, &pose, rule, scale);
        pass->view_of_layer[layer - DN_LAYER_MIN] = (uint8_t)(i + 1);
    }
}

void dn_canvas_forget_textures(dn_canvas *canvas) {
    memset(canvas->memos, 0, sizeof canvas->memos);
}

void dn_canvas_open(dn_canvas *canvas, const dn_pass_desc *desc) {
    dn_pass *pass = canvas->pass ? canvas->pass + 1 : canvas->passes;

    canvas->pass = pass;
    *pass = (dn_pass){
        .submission = {canvas->list.count, desc->target, false, desc->count_only},
        .assets = desc->assets,
        .size = desc->size,
        .alpha = desc->alpha,
        .views = {dn_view_plain(desc->scale)},
        .clip_mark = arrlenu(canvas->saved_clips),
    };

    set_clip(pass, dn_page_box(desc->target));
    dn_canvas_forget_textures(canvas);

    if (desc->camera) {
        use_camera(pass, desc->camera, desc->scale);

        /* The background goes first and unsorted, so that it is behind every layer. */
        dn_canvas_fill(canvas, desc->camera->background);
        dn_draw_list_submit(&canvas->list, &pass->submission);
        pass->submission.sorted = true;
    }
}

void dn_canvas_close(dn_canvas *canvas) {
    dn_pass *pass = canvas->pass;

    dn_draw_list_submit(&canvas->list, &pass->submission);
    dn_canvas_forget_textures(canvas);

    if (arrlenu(canvas->saved_clips) > pass->clip_mark) {
        dn_refuse("dn_draw_push_clip", "a clip was never popped");
        arrsetlen(canvas->saved_clips, pass->clip_mark);
    }

    canvas->pass = pass == canvas->passes ? NULL : pass - 1;
    if (!canvas->pass) {
        dn_draw_list_reset(&canvas->list);
    }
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

const dn_texture *dn_canvas_texture(dn_canvas *canvas, dn_id id) {
    dn_texture_memo *memo = &canvas->memos[id % DN_TEXTURE_MEMO_SIZE];
    if (memo->texture && memo->id == id) {
        return memo->texture;
    }

    const dn_texture *texture = dn_assets_get(canvas->pass->assets, "texture", id);

    if (texture && texture->page == canvas->pass->submission.target) {
        if (!canvas->said_self_draw) {
            dn_refuse("dn_draw_begin_target", "\"%s\" cannot be drawn into itself", dn_id_name(id));
        }

        canvas->said_self_draw = true;
        return NULL;
    }

    *memo = (dn_texture_memo){.id = id, .texture = texture};
    return texture;
}

const dn_texture *dn_canvas_learn(dn_canvas *canvas, dn_id id) {
    const dn_texture *texture = dn_canvas_texture(canvas, id);
    dn_texture_memo *memo = &canvas->memos[id % DN_TEXTURE_MEMO_SIZE];

    if (texture && !memo->has_state) {
        memo->has_state = true;
        memo->ordinary = !texture->placeholder && !texture->page->repeat;
        memo->state = dn_canvas_state(canvas, texture->page, DN_BLEND_NORMAL, 0);
    }

    return texture;
}

uint32_t dn_canvas_shading(dn_canvas *canvas, const dn_material *material) {
    if (!material || material->shader == 0) {
        return 0;
    }

    const dn_backend *backend = canvas->list.backend;
    dn_shader *shader = dn_assets_get(canvas->pass->assets, "shader", material->shader);

    if (!backend->compile && !canvas->said_no_shaders) {
        dn_log(DN_LOG_WARNING, "the %s renderer runs no shaders, so it draws without them",
               backend->name);
        canvas->said_no_shaders = true;
    }

    if (!shader || !shader->program) {
        return 0;
    }

    dn_shader_check_uniforms(shader, material);
    return dn_draw_list_shading(&canvas->list, shader, material->uniforms);
}

uint32_t dn_canvas_state(dn_canvas *canvas, dn_page *page, dn_blend blend, uint32_t shading) {
    dn_draw_setup setup = {page, canvas->pass->clip, blend == DN_BLEND_MULTIPLY, shading};
    uint32_t state = dn_draw_list_setup(&canvas->list, &setup);

    return blend == DN_BLEND_ADD ? state | DN_QUAD_ADD : state;
}

bool dn_pen_begin(dn_pen *pen, dn_canvas *canvas, dn_page *page) {
    const dn_pass *pass = canvas->pass;

    *pen = (dn_pen){
        .canvas = canvas,
        .view = dn_pass_view(pass, pass->layer),
        .state = dn_canvas_state(canvas, page, pass->blend, pass->shading),
        .key = dn_sort_key_of(pass->layer, pass->depth, last_tie),
    };

    return !pen->view->hidden;
}

void dn_pen_set_y(dn_pen *pen, float y) {
    const dn_pass *pass = pen->canvas->pass;

    if (pen->view->y_sort) {
        pen->key = dn_sort_key_of(pass->layer, pass->depth + y, last_tie);
    }
}

void dn_pen_add(dn_pen *pen, const dn_quad *quad) {
    dn_draw_list *list = &pen->canvas->list;

    dn_draw_list_reserve(list, 1);
    list->quads[list->count] = *quad;
    list->quads[list->count].state |= pen->state;
    dn_state_range_add(&list->states, quad->state | pen->state);
    dn_sorter_set(&list->sorter, list->count++, pen->key);
}

void dn_pen_add_scaled(dn_pen *pen, dn_quad *quad) {
    for (int i = 0; i < 4; i++) {
        quad->corners[i] = dn_view_place(pen->view, quad->corners[i]);
    }

    if (dn_corners_visible(quad->corners, &pen->canvas->pass->bounds)) {
        dn_pen_add(pen, quad);
    }
}

void dn_draw_set_layer(dn_canvas *canvas, int layer, float depth) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if (layer < DN_LAYER_MIN || layer > DN_LAYER_MAX || isnan(depth)) {
        (void)DN_REFUSE("it needs a layer from %d to %d, and a depth that is a number",
                        DN_LAYER_MIN, DN_LAYER_MAX);
        return;
    }

    canvas->pass->layer = layer;
    canvas->pass->depth = depth;
}

void dn_draw_set_blend(dn_canvas *canvas, dn_blend blend) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if ((unsigned)blend > DN_BLEND_MULTIPLY) {
        (void)DN_REFUSE("%d is not a dn_blend", (int)blend);
        return;
    }

    canvas->pass->blend = blend;
}

void dn_draw_set_material(dn_canvas *canvas, const dn_material *material) {
    if (dn_canvas_ready(canvas, __func__)) {
        canvas->pass->shading = dn_canvas_shading(canvas, material);
    }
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
