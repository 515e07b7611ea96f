#include "prefab/catalog.h"

#include "collision/events.h"
#include "core/field.h"
#include "core/suggest.h"
#include "dunlin/animator.h"
#include "dunlin/camera.h"
#include "dunlin/log.h"
#include "dunlin/mover.h"
#include "dunlin/particles.h"
#include "dunlin/path.h"
#include "dunlin/shader.h"
#include "dunlin/sprite.h"
#include "dunlin/steering.h"
#include "dunlin/timer.h"
#include "dunlin/tween.h"
#include "ecs/name.h"
#include "map/patch.h"
#include "map/placed.h"
#include "nav/grid.h"
#include "prefab/store.h"
#include "transform/family.h"
#include "transform/swept.h"
#include "tween/system.h"
#include "tween/timer.h"

#include <string.h>

static const char stock_prefix[] = "dn_";

static const dn_type *const stock_components[] = {
    DN_TYPE(dn_transform), DN_TYPE(dn_velocity),   DN_TYPE(dn_sprite), DN_TYPE(dn_animator),
    DN_TYPE(dn_emitter),   DN_TYPE(dn_material),   DN_TYPE(dn_camera), DN_TYPE(dn_tilemap),
    DN_TYPE(dn_collider),  DN_TYPE(dn_follower),   DN_TYPE(dn_mover),  DN_TYPE(dn_solid),
    DN_TYPE(dn_steering),  DN_TYPE(dn_flow_field),
};

/* What only the engine makes, and so only a save may hold. */
static const dn_type *const inner_types[] = {
    DN_TYPE(dn_name),           DN_TYPE(dn_family),
    DN_TYPE(dn_origin),         DN_TYPE(dn_previous_transform),
    DN_TYPE(dn_timer),          DN_TYPE(dn_world_transform),
    DN_TYPE(dn_entity_tween),   DN_TYPE(dn_timer_counter),
    DN_TYPE(dn_random),         DN_TYPE(dn_timer_fired),
    DN_TYPE(dn_tween_finished), DN_TYPE(dn_frame_reached),
    DN_TYPE(dn_clip_finished),  DN_TYPE(dn_tile_patch),
    DN_TYPE(dn_from_map),       DN_TYPE(dn_shows_tile),
    DN_TYPE(dn_open_contact),   DN_TYPE(dn_path),
    DN_TYPE(dn_path_finished),  DN_TYPE(dn_swept),
    DN_TYPE(dn_nav_grid),       DN_TYPE(dn_nav_chunk),
};

dn_catalog dn_catalog_of(const dn_type *const *types, size_t most) {
    dn_catalog catalog = {.types = types};

    while (catalog.count < most && types[catalog.count]) {
        catalog.count++;
    }

    return catalog;
}

const dn_type *dn_catalog_at(const dn_catalog *catalog, size_t index) {
    if (index < catalog->count) {
        return catalog->types[index];
    }

    index -= catalog->count;
    if (index < DN_COUNT_OF(stock_components)) {
        return stock_components[index];
    }

    index -= DN_COUNT_OF(stock_components);
    return index < DN_COUNT_OF(inner_types) ? inner_types[index] : NULL;
}

size_t dn_catalog_component_count(const dn_catalog *catalog) {
    return catalog->count + DN_COUNT_OF(stock_components);
}

const dn_type *dn_catalog_find(const dn_catalog *catalog, const char *name) {
    const dn_type *renamed = NULL;
    const dn_type *type;

    for (size_t i = 0; (type = dn_catalog_at(catalog, i)); i++) {
        if (strcmp(type->name, name) == 0) {
            return type;
        }

        if (type->former_name && strcmp(type->former_name, name) == 0) {
            renamed = type;
        }
    }

    return renamed;
}

bool dn_catalog_check(const dn_catalog *catalog) {
    const dn_type *type;

    for (size_t i = 0; (type = dn_catalog_at(catalog, i)); i++) {
        if (!dn_type_equal(type, dn_catalog_find(catalog, type->name))) {
            return dn_fail("two different components are named %s", type->name);
        }
    }

    return true;
}

/* A file may leave out the prefix of the engine's own. */
static const char *short_name_at(const dn_catalog *catalog, size_t index) {
    return dn_catalog_at(catalog, index)->name +
           (index < catalog->count ? 0 : strlen(stock_prefix));
}

const dn_type *dn_catalog_component(const dn_catalog *catalog, const char *name) {
    const dn_type *named = dn_catalog_find(catalog, name);

    for (size_t i = 0; i < dn_catalog_component_count(catalog); i++) {
        const dn_type *type = dn_catalog_at(catalog, i);

        if (type == named || (!named && strcmp(short_name_at(catalog, i), name) == 0)) {
            return type;
        }
    }

    dn_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < dn_catalog_component_count(catalog); i++) {
        dn_suggest(&suggestion, short_name_at(catalog, i));
        dn_suggest(&suggestion, dn_catalog_at(catalog, i)->name);
    }

    dn_fail_unknown("component", &suggestion);
    return NULL;
}
