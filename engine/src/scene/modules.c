#include "scene/modules.h"

#include "animation/clips.h"
#include "collision/system.h"
#include "core/array.h"
#include "light/system.h"
#include "map/maps.h"
#include "mover/movers.h"
#include "nav/navigator.h"
#include "particles/particles.h"
#include "path/path.h"
#include "prefab/prefab.h"
#include "render/renderer.h"
#include "sequence/sequence.h"
#include "sprite/system.h"
#include "transform/transform.h"
#include "tween/system.h"
#include "ui/host.h"

/* A module comes after those whose systems, hooks or state it relies on. The order also decides
 * between systems of one phase and priority, and between hooks on one type, so it is part of how a
 * game plays: add a new module at the end. */
const dn_module *const dn_modules[] = {
    &dn_ui_module,     &dn_transform_module, &dn_collision_module, &dn_sprite_module,
    &dn_render_module, &dn_tween_module,     &dn_animation_module, &dn_particles_module,
    &dn_prefab_module, &dn_map_module,       &dn_path_module,      &dn_mover_module,
    &dn_nav_module,    &dn_light_module,     &dn_sequence_module,  NULL,
};

static void add_stock_types(dn_catalog *catalog, const dn_type *const *types) {
    for (; types && *types; types++) {
        arrput(catalog->types, *types);
    }
}

dn_catalog dn_catalog_create(const dn_type *const *types, size_t most) {
    dn_catalog catalog = {.modules = dn_modules};

    for (; catalog.count < most && types[catalog.count]; catalog.count++) {
        arrput(catalog.types, types[catalog.count]);
    }

    for (size_t i = 0; dn_modules[i]; i++) {
        add_stock_types(&catalog, dn_modules[i]->components);
    }

    catalog.component_count = arrlenu(catalog.types);
    for (size_t i = 0; dn_modules[i]; i++) {
        add_stock_types(&catalog, dn_modules[i]->inner_types);
    }

    arrput(catalog.types, NULL);
    return catalog;
}

void dn_catalog_free(dn_catalog *catalog) {
    arrfree(catalog->types);
}
