/* The asset kind "shader". */
#include "dunlin/shader.h"

#include "core/causes.h"
#include "core/string.h"
#include "data/file.h"
#include "dunlin/memory.h"
#include "render/loaders.h"

#include <string.h>

static void check_uniform(dn_shader *shader, const dn_material *material, dn_id name) {
    if (name != 0 && !shader->said_unused && !shader->backend->has_uniform(shader->program, name)) {
        dn_log(DN_LOG_WARNING, "%s uses no uniform named \"%s\"", dn_id_name(material->shader),
               dn_id_name(name));
        shader->said_unused = true;
    }
}

void dn_shader_check_uniforms(dn_shader *shader, const dn_material *material) {
    for (int i = 0; i < DN_UNIFORM_LIMIT; i++) {
        check_uniform(shader, material, material->uniforms[i].name);
    }

    for (int i = 0; i < DN_MATERIAL_TEXTURE_LIMIT; i++) {
        check_uniform(shader, material, material->textures[i].name);
    }
}

void dn_shader_release(dn_shader *shader) {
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

    dn_shader_release(shader);
    shader->program = program;
    return true;
}

static dn_shader *make_shader(dn_backend *backend) {
    dn_shader *shader = dn_alloc(sizeof *shader);

    shader->backend = backend;
    return shader;
}

static void *create(const dn_load *load) {
    const char *source = dn_file_as_text(load->bytes, &(size_t){load->size});
    dn_shader *shader = make_shader(load->user);

    if (source && compile(shader, load->path, source)) {
        return shader;
    }

    dn_free(shader);
    return NULL;
}

static void destroy(void *asset, void *backend) {
    dn_shader *shader = asset;

    (void)backend;
    dn_shader_release(shader);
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
    if (DN_REFUSED_NULL(name) || DN_REFUSED(!name[0], "name is empty") || DN_REFUSED_NULL(source)) {
        return false;
    }

    const dn_shader *placeholder = dn_assets_get(assets, "shader", 0);
    if (!placeholder) {
        return 0;
    }

    dn_id id = dn_asset(name);
    dn_shader *shader = dn_assets_find(assets, "shader", id);

    /* Even if it does not compile, it takes the name, which would otherwise be sought as a file. */
    if (!shader) {
        shader = make_shader(placeholder->backend);

        if (dn_assets_put(assets, "shader", name, shader) == 0) {
            dn_free(shader);
            return dn_refuse_with_error(__func__);
        }
    }

    return compile(shader, name, source) ? id : dn_refuse_with_error(__func__);
}
