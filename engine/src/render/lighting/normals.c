/* Normal maps, by deferred shading: the pass's lit quads are drawn once more, into a target of
 * normals, and each light reads that. So a light costs the same however many things it falls on. */
#include "render/lighting/lighting.h"

#include "core/array.h"
#include "core/refuse.h"

/* How the texels run across the screen tells how the picture is turned and flipped. Without
 * `normals` it is flat, and hides the relief behind it. */
static const char writing_source[] =
    "uniform dn_texture normals;\n"
    "uniform vec4 area;\n"
    "vec4 shade(vec2 uv) {\n"
    "    vec2 at = (clamp(dn_at, dn_limits.xy, dn_limits.zw) - area.xy) / max(area.zw, 1.0);\n"
    "    vec4 texel = dn_sample(normals, fract(at));\n"
    "    vec3 own = (texel.rgb * 255.0 - 128.0) / vec3(127.0, -127.0, 127.0);\n"
    "    vec2 tilt = vec2(dot(dFdx(dn_at), own.xy), dot(dFdy(dn_at), own.xy));\n"
    "    tilt *= length(own.xy) / max(length(tilt), 1e-6);\n"
    "    vec3 normal = mix(vec3(0.0, 0.0, 1.0), vec3(tilt, own.z), texel.a);\n"
    "    return vec4((normal * 127.0 + 128.0) / 255.0, dn_sample(uv).a);\n"
    "}\n";

/* Lambert's cosine over that of level ground, so that what is flat looks as it does without a
 * normal map. `height` is in radii. The falloff is that of light_map.c, worked out here because a
 * driver without a GPU is slow to filter. */
static const char reading_source[] =
    "uniform dn_texture normals;\n"
    "uniform float height;\n"
    "vec4 shade(vec2 uv) {\n"
    "    vec3 texel = texelFetch(normals.dn_page, ivec2(gl_FragCoord.xy), 0).rgb;\n"
    "    vec3 normal = (texel * 255.0 - 128.0) / 127.0;\n"
    "    vec2 way = 1.0 - 2.0 * uv;\n"
    "    float square = dot(way, way), window = max(1.0 - square, 0.0);\n"
    "    float facing = normal.z + dot(normal.xy, way) / height;\n"
    "    return vec4(vec3(facing * window * window / (1.0 + 2.0 * square)), 1.0);\n"
    "}\n";

static const dn_color flat = {128, 128, 255, 255};

/* It is tried once. False where the back end runs no shaders. */
static bool compile(dn_backend *backend, dn_shader *shader, const char *source) {
    if (!shader->backend && backend->compile) {
        shader->backend = backend;
        shader->program = backend->compile(backend, "the normal map shader", source);

        if (!shader->program) {
            dn_log_error();
        }
    }

    return shader->program != NULL;
}

static dn_shading shading_with(const dn_shader *shader, const dn_texture *normals,
                               dn_uniform uniform) {
    dn_shader_texture texture = {dn_id_hash("normals"), normals->page, normals->area,
                                 normals->linear};

    return (dn_shading){shader, {.uniforms = {uniform}, .textures = {texture}}};
}

static const dn_texture *texture_of(dn_canvas *canvas, dn_id id) {
    const dn_texture_memo *memo = id ? dn_canvas_memo(canvas, id) : NULL;
    return memo && !memo->texture->placeholder ? memo->texture : NULL;
}

static dn_uniform area_of(const dn_texture *texture) {
    dn_rect area = texture->area;
    return (dn_uniform){dn_id_hash("area"), {area.x, area.y, area.w, area.h}};
}

static void add_relief(dn_canvas *canvas, dn_id id, const dn_texture *texture, dn_shading shading) {
    dn_relief relief = {id, texture->page, texture->area,
                        dn_draw_list_shading(&canvas->list, shading)};

    arrput(canvas->lighting->reliefs, relief);
}

void dn_canvas_add_normal_map(dn_canvas *canvas, dn_normal_map map) {
    dn_lighting *lighting = canvas->lighting;

    for (size_t i = 0; i < arrlenu(lighting->reliefs); i++) {
        if (lighting->reliefs[i].id == map.texture) {
            return;
        }
    }

    const dn_texture *texture = texture_of(canvas, map.texture);
    const dn_texture *normals = texture_of(canvas, map.normals);

    if (!texture || !normals ||
        !compile(canvas->list.backend, &lighting->writes_normals, writing_source) ||
        !compile(canvas->list.backend, &lighting->reads_normals, reading_source)) {
        return;
    }

    if (arrlen(lighting->reliefs) == 0) {
        dn_lighting_scratch(canvas, &lighting->normals, flat);
    }

    add_relief(canvas, map.texture, texture,
               shading_with(&lighting->writes_normals, normals, area_of(texture)));
}

void dn_normals_follow_texture(dn_canvas *canvas, const dn_texture *before, const dn_texture *now) {
    const dn_lighting *lighting = canvas->lighting;
    bool is_lit = canvas->pass && canvas->passes->has_lighting && lighting->is_lit;

    for (size_t i = 0; is_lit && i < arrlenu(lighting->reliefs); i++) {
        dn_relief relief = lighting->reliefs[i];

        if (relief.page == before->page && relief.area.x == before->area.x &&
            relief.area.y == before->area.y) {
            dn_shading shading = canvas->list.shadings[relief.shading - 1];

            shading.inputs.uniforms[0] = area_of(now);
            add_relief(canvas, relief.id, now, shading);
            return;
        }
    }
}

uint32_t dn_normals_shading(dn_canvas *canvas, const dn_light *light) {
    const dn_lighting *lighting = canvas->lighting;
    if (arrlen(lighting->reliefs) == 0) {
        return 0;
    }

    dn_uniform height = {dn_id_hash("height"), {dn_max(light->height / light->radius, 0.01f)}};
    return dn_draw_list_shading(&canvas->list,
                                shading_with(&lighting->reads_normals, lighting->normals, height));
}

/* Zero unless the quad shows a texture that has a normal map. */
static uint32_t relief_of(const dn_lighting *lighting, const dn_quad *quad,
                          const dn_draw_setup *setup) {
    if (quad->state & (DN_QUAD_SOLID | DN_QUAD_SHAPE)) {
        return 0;
    }

    dn_vec2 texel = quad->state & DN_QUAD_TRIANGLE ? (dn_vec2){setup->area.x, setup->area.y}
                                                   : (dn_vec2){quad->picture.u0, quad->picture.v0};

    for (size_t i = 0; i < arrlenu(lighting->reliefs); i++) {
        const dn_relief *relief = &lighting->reliefs[i];

        if (relief->page == setup->page && dn_rect_contains(relief->area, texel)) {
            return relief->shading;
        }
    }

    return 0;
}

static void whiten(dn_color *color) {
    *color = (dn_color){255, 255, 255, color->a};
}

/* Leaves a quad only its alpha, so that its tint does not bend the normals. */
static dn_quad without_colors(dn_quad quad) {
    if (quad.state & DN_QUAD_TRIANGLE) {
        for (int i = 0; i < 3; i++) {
            whiten(&quad.triangle.colors[i]);
        }
    } else if (quad.state & DN_QUAD_SHAPE) {
        whiten(&quad.shape.color);
    } else {
        whiten(&quad.picture.tint);
        quad.picture.flash.a = 0;
    }

    return quad;
}

/* Gathers the quads that are surfaces, from the first that has a relief. */
static void gather_surfaces(dn_canvas *canvas, const uint64_t *order) {
    dn_lighting *lighting = canvas->lighting;
    dn_draw_list *list = &canvas->list;
    uint32_t level = dn_draw_list_shading(list, (dn_shading){.shader = &lighting->writes_normals});

    arrclear(lighting->normal_quads);

    for (size_t place = 0; place < list->count; place++) {
        size_t index = dn_sorted_index(order, place);
        dn_quad quad = without_colors(list->quads[index]);
        dn_draw_setup setup = *dn_setup_of(list, quad.state);
        uint32_t relief = relief_of(lighting, &quad, &setup);
        bool covers = setup.page && setup.blend == DN_BLEND_NORMAL && !(quad.state & DN_QUAD_ADD);

        if (covers && !lighting->unlit[dn_layer_index(list, index)] &&
            (relief || arrlen(lighting->normal_quads) > 0)) {
            setup.shading = relief ? relief : level;
            quad.state = dn_draw_list_setup(list, &setup) | (quad.state & DN_QUAD_FLAGS);
            arrput(lighting->normal_quads, quad);
        }
    }
}

void dn_normals_draw(dn_canvas *canvas, const uint64_t *order) {
    dn_lighting *lighting = canvas->lighting;
    if (arrlen(lighting->reliefs) == 0) {
        return;
    }

    gather_surfaces(canvas, order);
    canvas->list.states = DN_MIXED_STATES;

    dn_submission into = {.target = lighting->normals->page};
    int count = (int)arrlen(lighting->normal_quads);

    for (int first = 0; first < count; first += DN_BATCH_LIMIT) {
        dn_draw_through_masks(&canvas->list, &into, lighting->normal_quads + first,
                              dn_min_int(count - first, DN_BATCH_LIMIT));
    }
}
