/* The description of an effect, and the asset made from one in code or in a file. */
#include "particles/particles.h"

#include "core/causes.h"
#include "core/min_max.h"
#include "core/walk.h"
#include "data/json.h"
#include "dunlin/memory.h"
#include "dunlin/texture.h"

enum {
    FORMAT_VERSION = 2,
    DEFAULT_LIMIT = 2048,
    DEFAULT_SIZE = 4,
    LARGEST = 1000000 /* of any rate, time or size */
};

static const char *const shape_names[] = {"box", "disc", "ring", NULL};
static const char *const look_names[] = {"circle", "square", NULL};

DN_TYPE_DEFINE(dn_particle_range,
               DN_FIELDS(DN_FIELD(dn_particle_range, min, .min = -LARGEST, .max = LARGEST),
                         DN_FIELD(dn_particle_range, max, .min = -LARGEST, .max = LARGEST)));

/* An optional field is described as its number alone, in which zero is the default; see or_stored.
 */
#define OPTIONAL_FIELD(member, most)                                            \
    {                                                                           \
        .name = #member, .offset = offsetof(dn_particle_effect, member.value_), \
        .size = sizeof(float), .kind = DN_KIND_FLOAT, .max = (most)             \
    }

// clang-format off
DN_TYPE_DEFINE(dn_particle_effect, DN_FIELDS(
    DN_FIELD(dn_particle_effect, rate, .max = LARGEST),
    DN_FIELD(dn_particle_effect, burst, .max = DN_PARTICLE_LIMIT),
    DN_FIELD(dn_particle_effect, burst_interval, .max = LARGEST),
    OPTIONAL_FIELD(duration, LARGEST),
    OPTIONAL_FIELD(limit, DN_PARTICLE_LIMIT),
    DN_ENUM_FIELD(dn_particle_effect, shape, shape_names),
    DN_FIELD(dn_particle_effect, area),
    DN_STRUCT_FIELD(dn_particle_effect, lifetime, dn_particle_range),
    DN_STRUCT_FIELD(dn_particle_effect, speed, dn_particle_range),
    DN_FIELD(dn_particle_effect, direction),
    DN_FIELD(dn_particle_effect, spread, .max = 6.3),
    DN_FIELD(dn_particle_effect, gravity),
    DN_FIELD(dn_particle_effect, drag, .max = LARGEST),
    DN_STRUCT_FIELD(dn_particle_effect, rotation, dn_particle_range),
    DN_STRUCT_FIELD(dn_particle_effect, spin, dn_particle_range),
    DN_FIELD(dn_particle_effect, align),
    DN_STRUCT_FIELD(dn_particle_effect, size, dn_particle_range),
    DN_FIELD(dn_particle_effect, grow, .min = -1, .max = LARGEST),
    DN_ENUM_FIELD(dn_particle_effect, grow_easing, dn_easing_names),
    DN_ARRAY_FIELD(dn_particle_effect, colors),
    DN_FIELD(dn_particle_effect, fade_in, .max = 1),
    DN_FIELD(dn_particle_effect, fade_out, .max = 1),
    DN_ENUM_FIELD(dn_particle_effect, look, look_names),
    DN_ASSET_FIELD(dn_particle_effect, texture, "texture"),
    DN_FIELD(dn_particle_effect, source),
    DN_ENUM_FIELD(dn_particle_effect, blend, dn_blend_names),
    DN_FIELD(dn_particle_effect, layer),
    DN_FIELD(dn_particle_effect, depth),
    DN_FIELD(dn_particle_effect, color_count, .max = DN_PARTICLE_COLOR_LIMIT)),
    DN_UNSAVED(DN_MEMBER(dn_particle_effect, duration.given_),
               DN_MEMBER(dn_particle_effect, limit.given_)));
// clang-format on

static bool check_leaf(const dn_field *field, const void *at) {
    if (field->count == 0 && field->names) {
        return dn_kind_of(field)->spell(&(dn_speller){field, at, .spelling = DN_SPELL_DATA}) ||
               dn_fail("%lld is not one of its values", (long long)dn_field_get_int(field, at));
    }

    return dn_form_of(field) != DN_FORM_NUMBER ||
           dn_field_check_range(field, dn_field_get_number(field, at));
}

/* Holds an effect made in code to the ranges that a file is held to. */
static dn_walk_step check_range(const dn_visit *visit, void *effect) {
    if (check_leaf(&visit->field, (const char *)effect + visit->offset)) {
        return DN_WALK_INTO;
    }

    char *path = dn_visit_path(visit);
    dn_fail_in("%s", path);
    dn_free(path);
    return DN_WALK_STOP;
}

static bool check_sign(float a, float b, const char *fault) {
    return !(a < 0 || b < 0) || dn_fail("%s must not be negative", fault);
}

/* `file` is NULL for an effect made in code. */
static bool go_on(const dn_json *file, bool went_well) {
    return file ? dn_json_go_on(file, went_well || dn_json_fail_here(file)) : went_well;
}

static bool check_effect(const dn_particle_effect *effect, const dn_json *file) {
    return go_on(file, check_sign(effect->lifetime.min, effect->lifetime.max, "lifetime:")) &&
           go_on(file, check_sign(effect->size.min, effect->size.max, "size:")) &&
           go_on(file,
                 check_sign(effect->source.w, effect->source.h, "source: its width and height")) &&
           go_on(file, dn_walk(dn_field_of_type(DN_TYPE(dn_particle_effect)), check_range,
                               (void *)effect));
}

static void default_range(dn_particle_range *range, float value) {
    if (range->min == 0 && range->max == 0) {
        range->min = value;
    }
}

static void default_colors(dn_particle_effect *effect) {
    for (int count = DN_PARTICLE_COLOR_LIMIT; count > 0 && effect->color_count == 0; count--) {
        dn_color last = effect->colors[count - 1];
        effect->color_count = last.r | last.g | last.b | last.a ? count : 0;
    }

    if (effect->color_count == 0) {
        effect->colors[effect->color_count++] = DN_WHITE;
    }
}

/* A field that was read from a file or a save has only its number. */
static dn_optional_number or_stored(dn_optional_number field) {
    return !DN_IS_SOME(field) && field.value_ > 0 ? DN_SOME(field.value_) : field;
}

static dn_particle_effect *copy_with_defaults(dn_assets *assets, const dn_particle_effect *given) {
    dn_particle_effect *effect = dn_alloc(sizeof *effect);
    *effect = *given;

    if (effect->texture && (effect->source.w == 0 || effect->source.h == 0)) {
        dn_vec2 size = dn_texture_size(assets, effect->texture);
        effect->source = (dn_rect){0, 0, size.x, size.y};
    }

    effect->duration = or_stored(effect->duration);
    effect->limit = DN_SOME(DN_VALUE_OR(or_stored(effect->limit), DEFAULT_LIMIT));

    default_colors(effect);
    default_range(&effect->lifetime, 1);
    default_range(&effect->size, effect->texture ? effect->source.w : DEFAULT_SIZE);
    return effect;
}

dn_id dn_particles_define(dn_assets *assets, const char *name, const dn_particle_effect *effect) {
    if (DN_REFUSED_NULL(assets) || DN_REFUSED_NULL(name) || DN_REFUSED(!*name, "name is empty") ||
        DN_REFUSED_NULL(effect)) {
        return false;
    }

    if (!check_effect(effect, NULL)) {
        return DN_REFUSE("%s: %s", name, dn_error());
    }

    dn_particle_effect *copy = copy_with_defaults(assets, effect);
    if (dn_assets_put(assets, DN_PARTICLES_KIND, name, copy)) {
        return dn_asset(name);
    }

    dn_particle_effect *old = dn_assets_find(assets, DN_PARTICLES_KIND, dn_asset(name));
    if (old) {
        *old = *copy;
    }

    dn_free(copy);
    return old ? dn_asset(name) : 0;
}

static void *create(const dn_load *load) {
    static const char *const skipped[] = {"version", NULL};

    dn_json root;
    if (!dn_json_parse(load->path, load->bytes, load->size, &root)) {
        return NULL;
    }

    root.can_go_on = true;

    dn_particle_effect effect = {.rate = 0};
    int version = 1;
    bool is_read = dn_json_version(&root, FORMAT_VERSION, &version) &&
                   dn_json_read(&root, DN_TYPE(dn_particle_effect), &effect, skipped) &&
                   check_effect(&effect, &root);

    /* Version 1 may pad its colours with transparent black. */
    if (version > 1 && effect.color_count == 0) {
        size_t listed = json_array_size(json_object_get(root.value, "colors"));
        effect.color_count = dn_min_int((int)listed, DN_PARTICLE_COLOR_LIMIT);
    }

    dn_json_free(&root);
    return is_read ? copy_with_defaults(load->assets, &effect) : NULL;
}

static void destroy(void *effect, void *user) {
    (void)user;
    dn_free(effect);
}

static dn_particle_effect placeholder;

const dn_loader_desc dn_particles_loader = {
    .kind = DN_PARTICLES_KIND,
    .suffixes = ".particles.json",
    .json_keys = "rate lifetime|burst lifetime",
    .create = create,
    .destroy = destroy,
    .placeholder = &placeholder,
};
