/* Explaining a zero in a component, once for each type. Such a zero may be meant, or may have been
 * written to ask for the default, and nothing on screen would say why a sprite has gone. */
#include "debug/state.h"

#include "core/all_zero.h"
#include "dunlin/mover.h"
#include "dunlin/query.h"
#include "dunlin/steering.h"

enum {
    SAMPLES = 128 /* of each type in a tick, so that a crowd costs no more than a few */
};

typedef struct zero_note {
    const dn_type *type;
    bool (*applies)(const void *value);
    const char *text;
    const dn_type *unless; /* a component with which the zero is an everyday one */
} zero_note;

static bool has_no_picture(const void *value) {
    const dn_sprite *sprite = value;
    bool has_no_source = dn_rect_is_zero(sprite->source);

    return sprite->visible && (has_no_source || (sprite->size.x == 0 && sprite->size.y == 0));
}

static bool has_no_layers(const void *value) {
    const dn_collider *collider = value;
    return collider->keeps_zeros && collider->layers == 0;
}

static bool has_no_fall_or_slope(const void *value) {
    const dn_mover *mover = value;
    return mover->keeps_zeros && (mover->max_fall <= 0 || mover->max_slope <= 0);
}

static bool has_no_turn(const void *value) {
    const dn_steering *agent = value;
    return agent->keeps_zeros && agent->turn_rate <= 0;
}

static bool has_flat_bounds(const void *value) {
    const dn_camera *camera = value;
    dn_rect bounds = camera->bounds;

    return camera->keeps_zeros && !dn_rect_is_zero(bounds) && (bounds.w <= 0 || bounds.h <= 0);
}

static const zero_note notes[] = {
    {DN_TYPE(dn_sprite), has_no_picture,
     "a sprite's size or source is zero, so it draws nothing; for the picture's own, use "
     "DN_SOURCE_SIZE or DN_WHOLE_TEXTURE",
     NULL},
    {DN_TYPE(dn_collider), has_no_layers,
     "a collider's layers are zero, so nothing finds it; for the first layer, use 1",
     DN_TYPE(dn_solid)},
    {DN_TYPE(dn_mover), has_no_fall_or_slope,
     "a mover's max_fall or max_slope is zero, so it does not fall, or climbs no slope; for the "
     "defaults, use DN_NO_LIMIT or 50 degrees",
     NULL},
    {DN_TYPE(dn_steering), has_no_turn,
     "an agent's turn_rate is zero, so it does not turn; to turn at once, use DN_NO_LIMIT", NULL},
    {DN_TYPE(dn_camera), has_flat_bounds,
     "a camera's bounds have no width or no height, so it is held still that way; for no bounds, "
     "use (dn_rect){0}",
     NULL},
};

/* Each `round` looks at different entities. */
static dn_entity find_zero(dn_registry *world, const zero_note *note, size_t round) {
    dn_query_desc query = {{{note->type, DN_ACCESS_READ}}};
    size_t stride = dn_query_count(world, &query) / SAMPLES + 1;
    size_t row = round % stride;

    for (dn_iter it = dn_query(world, &query); dn_iter_next(&it); row -= it.count) {
        for (; row < it.count; row += stride) {
            dn_entity entity = it.entities[row];

            if (note->applies(dn_get(world, entity, note->type)) &&
                !(note->unless && dn_has(world, entity, note->unless))) {
                return entity;
            }
        }
    }

    return DN_NO_ENTITY;
}

/* Returns whether there was one. */
static bool explain_zero(const dn_scene *scene, const zero_note *note, size_t round) {
    if (note->type == DN_TYPE(dn_camera) && note->applies(scene->camera)) {
        dn_log(DN_LOG_INFO, "scene \"%s\": %s", scene->name, note->text);
        return true;
    }

    dn_entity entity = find_zero(scene->world, note, round);
    if (!dn_entity_is_null(entity)) {
        dn_log(DN_LOG_INFO, "entity #%u: %s", entity.index, note->text);
    }

    return !dn_entity_is_null(entity);
}

void dn_inspector_explain_zeros(dn_inspector *inspector) {
    size_t round = inspector->zero_rounds++;

    for (int depth = 0; dn_app_scene(inspector->app, depth); depth++) {
        const dn_scene *scene = dn_app_scene(inspector->app, depth);

        for (size_t i = 0; i < DN_COUNT_OF(notes); i++) {
            bool is_said = inspector->zeros_explained >> i & 1;

            if (!is_said && explain_zero(scene, &notes[i], round)) {
                inspector->zeros_explained |= 1U << i;
            }
        }
    }
}
