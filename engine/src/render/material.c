/* Materials, which pair a shader with values for its uniforms. */
#include "dunlin/shader.h"

#include "core/causes.h"
#include "core/min_max.h"

#include <string.h>

DN_TYPE_DEFINE(dn_uniform,
               DN_FIELDS(DN_ID_FIELD(dn_uniform, name), DN_ARRAY_FIELD(dn_uniform, value)));

DN_TYPE_DEFINE(dn_material_texture,
               DN_FIELDS(DN_ID_FIELD(dn_material_texture, name),
                         DN_ASSET_FIELD(dn_material_texture, texture, "texture")));

DN_TYPE_DEFINE(dn_material, DN_FIELDS(DN_ASSET_FIELD(dn_material, shader, "shader"),
                                      DN_STRUCT_FIELD(dn_material, uniforms, dn_uniform),
                                      DN_STRUCT_FIELD(dn_material, textures, dn_material_texture)));

static bool is_free_for(const dn_uniform *uniform, dn_id name) {
    return uniform->name == name || uniform->name == 0;
}

/* A value takes the first places that are free or its own, so others never move. */
static bool set_uniform(const char *call, dn_material *material, const char *name,
                        const float *values, int count) {
    dn_id id = dn_id_of(name);
    if (DN_REFUSED_NULL_FOR(call, material) || DN_REFUSED_FOR(call, id == 0, "the name is empty") ||
        DN_REFUSED_NULL_FOR(call, values) ||
        DN_REFUSED_FOR(call, count < 1, "the count is below 1")) {
        return false;
    }

    dn_material changed = *material;

    for (int i = 0; i < DN_UNIFORM_LIMIT; i++) {
        dn_uniform *uniform = &changed.uniforms[i];
        int taken = dn_min_int(count, DN_COUNT_OF(uniform->value));

        if (is_free_for(uniform, id)) {
            *uniform = (dn_uniform){.name = taken > 0 ? id : 0};
            memcpy(uniform->value, values, (size_t)taken * sizeof *values);
            values += taken;
            count -= taken;
        }
    }

    if (count > 0) {
        return dn_refuse(call,
                         "no room for \"%s\": a material holds %d uniforms of up to four numbers, "
                         "and dn_draw_set_uniform takes more",
                         name, DN_UNIFORM_LIMIT);
    }

    *material = changed;
    return true;
}

bool dn_material_set(dn_material *material, const char *name, float value) {
    return set_uniform(__func__, material, name, &value, 1);
}

bool dn_material_set_vec2(dn_material *material, const char *name, dn_vec2 value) {
    return set_uniform(__func__, material, name, (float[]){value.x, value.y}, 2);
}

bool dn_material_set_color(dn_material *material, const char *name, dn_color value) {
    float channels[] = {(float)value.r / 255, (float)value.g / 255, (float)value.b / 255,
                        (float)value.a / 255};
    return set_uniform(__func__, material, name, channels, DN_COUNT_OF(channels));
}

bool dn_material_set_affine(dn_material *material, const char *name, dn_affine value) {
    float columns[] = {value.x_axis.x, value.x_axis.y, 0, value.y_axis.x, value.y_axis.y, 0,
                       value.origin.x, value.origin.y, 1};
    return set_uniform(__func__, material, name, columns, DN_COUNT_OF(columns));
}

bool dn_material_set_floats(dn_material *material, const char *name, const float *values,
                            int count) {
    return set_uniform(__func__, material, name, values, count);
}

bool dn_material_set_texture(dn_material *material, const char *name, dn_id texture) {
    dn_id id = dn_id_of(name);
    if (DN_REFUSED_NULL(material) || DN_REFUSED(id == 0, "the name is empty")) {
        return false;
    }

    for (int i = 0; i < DN_MATERIAL_TEXTURE_LIMIT; i++) {
        if (material->textures[i].name == id || material->textures[i].name == 0) {
            material->textures[i] = (dn_material_texture){id, texture};
            return true;
        }
    }

    return DN_REFUSE("no room for \"%s\": a material holds %d textures", name,
                     DN_MATERIAL_TEXTURE_LIMIT);
}
