/* The description of an effect, and the asset made from one in code or in a file. */
#include "particles/particles.h"

#include "core/all_zero.h"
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

/* An optional field is described as its value alone, in which zero is the default. */
#define INNER_FIELD(key, member, ...) \
    { .name = #key, .offset = offsetof(dn_particle_effect, member), __VA_ARGS__ }
#define NUMBER_FIELD(key, most) \
    INNER_FIELD(key, key.value_, .size = sizeof(float), .kind = DN_KIND_FLOAT, .max = (most))
#define RANGE_FIELD(key)                                                                    \
    INNER_FIELD(key, key.value_, .size = sizeof(dn_particle_range), .kind = DN_KIND_STRUCT, \
                .type = DN_TYPE(dn_particle_range))

// clang-format off
DN_TYPE_DEFINE(dn_particle_effect, DN_FIELDS(
    DN_FIELD(dn_particle_effect, rate, .max = LARGEST),
    DN_FIELD(dn_particle_effect, burst, .max = DN_PARTICLE_LIMIT),
    DN_FIELD(dn_particle_effect, burst_interval, .max = LARGEST),
    NUMBER_FIELD(duration, LARGEST),
    NUMBER_FIELD(limit, DN_PARTICLE_LIMIT),
    DN_ENUM_FIELD(dn_particle_effect, shape, shape_names),
    DN_FIELD(dn_particle_effect, area),
    RANGE_FIELD(lifetime),
    DN_STRUCT_FIELD(dn_particle_effect, speed, dn_particle_range),
    DN_FIELD(dn_particle_effect, direction),
    DN_FIELD(dn_particle_effect, spread, .max = 6.3),
    DN_FIELD(dn_particle_effect, gravity),
    DN_FIELD(dn_particle_effect, drag, .max = LARGEST),
    DN_STRUCT_FIELD(dn_particle_effect, rotation, dn_particle_range),
    DN_STRUCT_FIELD(dn_particle_effect, spin, dn_particle_range),
    DN_FIELD(dn_particle_effect, align),
    RANGE_FIELD(size),
    DN_FIELD(dn_particle_effect, grow, .min = -1, .max = LARGEST),
    DN_ENUM_FIELD(dn_particle_effect, grow_easing, dn_easing_names),
    INNER_FIELD(colors, colors.items, .size = sizeof(dn_color), .kind = DN_KIND_COLOR,
                .count = DN_PARTICLE_COLOR_LIMIT),
    DN_FIELD(dn_particle_effect, fade_in, .max = 1),
    DN_FIELD(dn_particle_effect, fade_out, .max = 1),
    DN_ENUM_FIELD(dn_particle_effect, look, look_names),
    DN_ASSET_FIELD(dn_particle_effect, texture, "texture"),
    DN_FIELD(dn_particle_effect, source),
    DN_ENUM_FIELD(dn_particle_effect, blend, dn_blend_names),
    DN_FIELD(dn_particle_effect, layer),
    DN_FIELD(dn_particle_effect, depth),
    INNER_FIELD(color_count, colors.count, .size = sizeof(int), .kind = DN_KIND_INT,
                .max = DN_PARTICLE_COLOR_LIMIT)),
    DN_UNSAVED(DN_MEMBER(dn_particle_effect, duration.given_),
               DN_MEMBER(dn_particle_effect, limit.given_),
               DN_MEMBER(dn_particle_effect, lifetime.given_),
               DN_MEMBER(dn_particle_effect, size.given_),
               {offsetof(dn_particle_effect, colors), offsetof(dn_particle_colors, items)}));
// clang-format on

/* The count is left out where the colours show it, so that a data file may replace them. */
dn_particle_colors dn_particle_colors_of_(const dn_color *colors, size_t count) {
    bool is_plain = count <= DN_PARTICLE_COLOR_LIMIT && !dn_color_is_zero(colors[count - 1]);
    dn_particle_colors made = {.count = is_plain ? 0 : (int)count};

    for (size_t i = 0; i < count && i < DN_PARTICLE_COLOR_LIMIT; i++) {
        made.items[i] = colors[i];
    }

    return made;
}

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

/* An old compiler with its warnings off lets a bare list through. */
static bool check_colors(const dn_particle_colors *colors) {
    if (dn_any_given_(colors->bare1_, 4) || dn_any_given_(colors->bare2_, 4) ||
        dn_any_given_(colors->bare3_, 4) || dn_any_given_(colors->bare4_, 4)) {
        return dn_fail("colors: give them with DN_COLORS");
    }

    return colors->count <= DN_PARTICLE_COLOR_LIMIT ||
           dn_fail("colors: %d is over the limit of %d", colors->count, DN_PARTICLE_COLOR_LIMIT);
}

static bool check_effect(const dn_particle_effect *effect, const dn_json *file) {
    dn_particle_range lifetime = DN_VALUE_OR(effect->lifetime, (dn_particle_range){0});
    dn_particle_range size = DN_VALUE_OR(effect->size, (dn_particle_range){0});

    return go_on(file, check_sign(lifetime.min, lifetime.max, "lifetime:")) &&
           go_on(file, check_sign(size.min, size.max, "size:")) &&
           go_on(file,
                 check_sign(effect->source.w, effect->source.h, "source: its width and height")) &&
           go_on(file, dn_walk(dn_field_of_type(DN_TYPE(dn_particle_effect)), check_range,
                               (void *)effect));
}

static void default_range(dn_optional_range *range, float value) {
    *range = DN_SOME(DN_VALUE_OR(*range, (dn_particle_range){value, 0}));
}

/* Past the count, which a file of version 1 lacks, transparent black at the end is padding. */
static void default_colors(dn_particle_colors *colors) {
    for (int i = colors->count; i < DN_PARTICLE_COLOR_LIMIT; i++) {
        colors->count = dn_color_is_zero(colors->items[i]) ? colors->count : i + 1;
    }

    if (colors->count == 0) {
        *colors = (dn_particle_colors){.items = {DN_WHITE}, .count = 1};
    }
}

static dn_particle_effect *copy_with_defaults(dn_assets *assets, const dn_particle_effect *given) {
    dn_particle_effect *effect = dn_alloc(sizeof *effect);
    *effect = *given;

    if (effect->texture && (effect->source.w == 0 || effect->source.h == 0)) {
        dn_vec2 size = dn_texture_size(assets, effect->texture);
        effect->source = (dn_rect){0, 0, size.x, size.y};
    }

    effect->limit = DN_SOME(DN_VALUE_OR(effect->limit, DEFAULT_LIMIT));

    default_colors(&effect->colors);
    default_range(&effect->lifetime, 1);
    default_range(&effect->size, effect->texture ? effect->source.w : DEFAULT_SIZE);
    return effect;
}

dn_id dn_particles_define(dn_assets *assets, const char *name, const dn_particle_effect *effect) {
    if (DN_REFUSED_NULL(assets) || DN_REFUSED_NULL(name) || DN_REFUSED(!*name, "name is empty") ||
        DN_REFUSED_NULL(effect)) {
        return false;
    }

    if (!check_colors(&effect->colors) || !check_effect(effect, NULL)) {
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

/* Version 2 means all that it gives, even a zero. */
static void keep_zeros(dn_particle_effect *effect, const json_t *file) {
    if (json_object_get(file, "duration")) {
        effect->duration = DN_SOME(effect->duration.value_);
    }

    if (json_object_get(file, "limit")) {
        effect->limit = DN_SOME(effect->limit.value_);
    }

    if (json_object_get(file, "lifetime")) {
        effect->lifetime = DN_SOME(effect->lifetime.value_);
    }

    if (json_object_get(file, "size")) {
        effect->size = DN_SOME(effect->size.value_);
    }

    if (effect->colors.count == 0) {
        size_t listed = json_array_size(json_object_get(file, "colors"));
        effect->colors.count = dn_min_int((int)listed, DN_PARTICLE_COLOR_LIMIT);
    }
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

    if (version > 1) {
        keep_zeros(&effect, root.value);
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
