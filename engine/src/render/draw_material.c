/* The materials and uniforms that later draws are shaded with. */
#include "core/array.h"
#include "core/causes.h"
#include "render/canvas.h"
#include "render/lighting/lighting.h"

static dn_shader_texture shader_texture(dn_canvas *canvas, dn_material_texture given) {
    const dn_texture_memo *memo =
        given.name && given.texture ? dn_canvas_memo(canvas, given.texture) : NULL;

    if (!memo) {
        return (dn_shader_texture){0};
    }

    return (dn_shader_texture){given.name, memo->texture->page, memo->area, memo->texture->linear};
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

    dn_shading shading = {shader, {.arrays = canvas->pass->arrays}};

    memcpy(shading.inputs.uniforms, material->uniforms, sizeof material->uniforms);
    for (int i = 0; i < DN_MATERIAL_TEXTURE_LIMIT; i++) {
        shading.inputs.textures[i] = shader_texture(canvas, material->textures[i]);
    }

    dn_shader_check_uniforms(shader, material);
    return dn_draw_list_shading(&canvas->list, shading);
}

void dn_draw_set_material(dn_canvas *canvas, const dn_material *material) {
    if (dn_canvas_ready(canvas, __func__)) {
        canvas->pass->shading = dn_canvas_shading(canvas, material);
        canvas->pass->pen.page = NULL;
    }
}

void dn_draw_set_uniform(dn_canvas *canvas, const char *name, const float *values, int count) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    dn_id id = dn_id_of(name);
    if (DN_REFUSED(id == 0, "the name is empty") ||
        DN_REFUSED(count < 0, "the count is negative") ||
        DN_REFUSED(count > 0 && !values, "the values are NULL")) {
        return;
    }

    dn_pass *pass = canvas->pass;
    pass->arrays = dn_draw_list_array(&canvas->list, pass->arrays, id, values, (size_t)count);

    if (pass->shading) {
        dn_shading shading = canvas->list.shadings[pass->shading - 1];

        shading.inputs.arrays = pass->arrays;
        pass->shading = dn_draw_list_shading(&canvas->list, shading);
        pass->pen.page = NULL;
    }
}

void dn_canvas_follow_texture(dn_canvas *canvas, const dn_texture *before, dn_texture *now) {
    dn_texture_memos_clear(&canvas->memos);
    dn_normals_follow_texture(canvas, before, now);

    for (dn_pass *pass = canvas->passes; canvas->pass && pass <= canvas->pass; pass++) {
        for (int i = 0; pass->shading && i < DN_MATERIAL_TEXTURE_LIMIT; i++) {
            dn_shading shading = canvas->list.shadings[pass->shading - 1];
            dn_shader_texture *read = &shading.inputs.textures[i];

            if (read->page == before->page && read->area.x == before->area.x &&
                read->area.y == before->area.y) {
                *read = (dn_shader_texture){read->name, now->page, now->area, now->linear};
                now->shown_in = canvas->stretch;
                pass->shading = dn_draw_list_shading(&canvas->list, shading);
                pass->pen.page = NULL;
            }
        }
    }
}

static bool is_judged(const dn_canvas *canvas, dn_id name) {
    for (size_t i = 0; i < arrlenu(canvas->judged_uniforms); i++) {
        if (canvas->judged_uniforms[i] == name) {
            return true;
        }
    }

    return false;
}

static bool is_given(const dn_draw_list *list, dn_index_range arrays, dn_id name) {
    for (size_t i = 0; i < arrays.count; i++) {
        if (list->arrays[arrays.first + i].name == name) {
            return true;
        }
    }

    return false;
}

/* One name may be given to several shaders, of which only one need use it. */
static void judge_uniform(dn_canvas *canvas, dn_id name) {
    const dn_draw_list *list = &canvas->list;
    bool was_given = false;
    bool was_used = false;

    for (size_t i = 0; i < arrlenu(list->shadings); i++) {
        const dn_shading *shading = &list->shadings[i];

        if (is_given(list, shading->inputs.arrays, name)) {
            was_given = true;
            was_used |= list->backend->has_uniform(shading->shader->program, name);
        }
    }

    if (was_given) {
        arrput(canvas->judged_uniforms, name);
    }

    if (was_given && !was_used) {
        dn_log(DN_LOG_WARNING,
               "dn_draw_set_uniform: no shader that was given it uses a uniform named \"%s\"",
               dn_id_name(name));
    }
}

void dn_canvas_check_uniforms(dn_canvas *canvas) {
    for (size_t i = 0; i < arrlenu(canvas->list.arrays); i++) {
        if (!is_judged(canvas, canvas->list.arrays[i].name)) {
            judge_uniform(canvas, canvas->list.arrays[i].name);
        }
    }
}
