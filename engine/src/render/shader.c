/* The asset kind "shader", and materials, which pair a shader with values for its uniforms. */
#include "dunlin/shader.h"

#include "core/refuse.h"
#include "core/string.h"
#include "data/file.h"
#include "dunlin/memory.h"
#include "render/loaders.h"

#include <string.h>

DN_TYPE_DEFINE(dn_uniform,
               DN_FIELDS(DN_ID_FIELD(dn_uniform, name), DN_ARRAY_FIELD(dn_uniform, value)));

DN_TYPE_DEFINE(dn_material, DN_FIELDS(DN_ASSET_FIELD(dn_material, shader, "shader"),
                                      DN_STRUCT_FIELD(dn_material, uniforms, dn_uniform)));

static bool set_uniform(const char *call, dn_material *material, const char *name,
                        const float value[4]) {
    dn_id id = dn_id_of(name);
    if (!material || id == 0) {
        return dn_refuse(call, "it needs a material and a name");
    }

    for (int i = 0; i < DN_UNIFORM_LIMIT; i++) {
        dn_uniform *uniform = &material->uniforms[i];

        if (uniform->name == id || uniform->name == 0) {
            uniform->name = id;
            memcpy(uniform->value, value, sizeof uniform->value);
            return true;
        }
    }

    return dn_refuse(call, "no room for \"%s\": a material holds %d uniforms", name,
                     DN_UNIFORM_LIMIT);
}

bool dn_material_set(dn_material *material, const char *name, float value) {
    return set_uniform(__func__, material, name, (float[4]){value});
}

bool dn_material_set_vec2(dn_material *material, const char *name, dn_vec2 value) {
    return set_uniform(__func__, material, name, (float[4]){value.x, value.y});
}

bool dn_material_set_color(dn_material *material, const char *name, dn_color value) {
    float channels[4] = {(float)value.r / 255, (float)value.g / 255, (float)value.b / 255,
                         (float)value.a / 255};
    return set_uniform(__func__, material, name, channels);
}

void dn_shader_check_uniforms(dn_shader *shader, const dn_material *material) {
    for (int i = 0; i < DN_UNIFORM_LIMIT && !shader->said_unused; i++) {
        dn_id name = material->uniforms[i].name;

        if (name != 0 && !shader->backend->has_uniform(shader->program, name)) {
            dn_log(DN_LOG_WARNING, "%s uses no uniform named \"%s\"", dn_id_name(material->shader),
                   dn_id_name(name));
            shader->said_unused = true;
        }
    }
}

static void release_program(dn_shader *shader) {
    if (shader->program) {
        shader->backend->release_program(shader->backend, shader->program);
    }
}

/* Leaves the shader as it was if the source does not compile. */
static bool compile(dn_shader *shader, const char *name, const char *source) {
    if (!shader->backend->compile) {
        return true;
    }

    source += dn_file_mark_size(source, strlen(source));

    dn_program *program = shader->backend->compile(shader->backend, name, source);
    if (!program) {
        return false;
    }

    release_program(shader);
    shader->program = program;
    return true;
}

static dn_shader *make_shader(dn_backend *backend, const char *name, const char *source) {
    dn_shader model = {.backend = backend};
    if (!compile(&model, name, source)) {
        return NULL;
    }

    dn_shader *shader = dn_alloc(sizeof *shader);
    *shader = model;
    return shader;
}

static void *create(const dn_load *load) {
    const char *source = dn_file_as_text(load->bytes, &(size_t){load->size});
    return source ? make_shader(load->user, load->path, source) : NULL;
}

static void destroy(void *asset, void *backend) {
    dn_shader *shader = asset;

    (void)backend;
    release_program(shader);
    dn_free(shader);
}

bool dn_shader_add_loader(dn_resources *resources, dn_shader *placeholder) {
    dn_loader_desc loader = {
        .kind = "shader",
        .suffixes = ".glsl .frag",
        .create = create,
        .destroy = destroy,
        .placeholder = placeholder,
        .user = placeholder->backend,
    };

    return dn_resources_add_loader(resources, &loader);
}

dn_id dn_shader_define(dn_assets *assets, const char *name, const char *source) {
    if (!name || !name[0] || !source) {
        return DN_REFUSE("a shader needs a name and source text");
    }

    const dn_shader *placeholder = dn_assets_get(assets, "shader", 0);
    if (!placeholder) {
        return 0;
    }

    dn_id id = dn_asset(name);
    dn_shader *shader = dn_assets_find(assets, "shader", id);
    if (shader) {
        return compile(shader, name, source) ? id : 0;
    }

    shader = make_shader(placeholder->backend, name, source);
    if (shader && dn_assets_put(assets, "shader", name, shader) == 0) {
        destroy(shader, NULL);
        return 0;
    }

    return shader ? id : 0;
}
