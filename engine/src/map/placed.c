/* The component of a placed map, and its rules. */
#include "map/placed.h"

#include "core/refuse.h"
#include "dunlin/hierarchy.h"
#include "dunlin/query.h"
#include "dunlin/sleep.h"
#include "dunlin/system.h"
#include "ecs/module_state.h"
#include "ecs/state.h"
#include "map/generated.h"
#include "map/hosting.h"
#include "map/maps.h"
#include "map/objects.h"
#include "map/patch.h"
#include "map/world/world.h"

DN_TYPE_DEFINE(dn_map_rule, DN_FIELDS(DN_FIELD(dn_map_rule, id), DN_FIELD(dn_map_rule, layer),
                                      DN_FIELD(dn_map_rule, depth), DN_FIELD(dn_map_rule, visible),
                                      DN_FIELD(dn_map_rule, tint), DN_FIELD(dn_map_rule, offset)));

DN_TYPE_DEFINE(dn_tilemap,
               DN_FIELDS(DN_ASSET_FIELD(dn_tilemap, map, "map"), DN_FIELD(dn_tilemap, position),
                         DN_FIELD(dn_tilemap, layer), DN_FIELD(dn_tilemap, time),
                         DN_FIELD(dn_tilemap, rule_count, .min = 0, .max = DN_MAP_RULE_LIMIT),
                         DN_STRUCT_FIELD(dn_tilemap, rules, dn_map_rule),
                         DN_FIELD(dn_tilemap, placed_),
                         DN_STRUCT_FIELD(dn_tilemap, changed_, dn_cell_range)),
               DN_DEFAULTS(dn_tilemap, {.layer = -1}));

DN_TYPE_DEFINE(dn_from_map, DN_FIELDS(DN_FIELD(dn_from_map, map), DN_FIELD(dn_from_map, object)));

typedef struct kept_hooks {
    dn_entity entity;
    dn_id map;
    dn_map_desc desc;
} kept_hooks;

typedef struct maps_state {
    dn_registry *world;
    dn_assets *assets;
    dn_map_listener *listener;
    const dn_type *moving; /* or NULL */
    kept_hooks *hooks;
    dn_entity *behind; /* scratch */
    dn_worlds worlds;
} maps_state;

static void release(void *user) {
    maps_state *state = user;

    arrfree(state->hooks);
    arrfree(state->behind);
    dn_worlds_free(&state->worlds);
}

dn_worlds *dn_worlds_of(const dn_registry *world) {
    maps_state *state = dn_module_state_of(world, &dn_map_module);
    return &state->worlds;
}

static void restore(void *user, dn_items items) {
    const maps_state *state = user;

    (void)items;
    dn_generated_maps_hold(state->world, state->assets);
}

void dn_maps_listen(dn_registry *world, dn_map_listener *listener) {
    maps_state *state = dn_module_state_of(world, &dn_map_module);

    if (state) {
        state->listener = listener;
    }
}

void dn_map_announce(const dn_map_change *change) {
    const maps_state *state = dn_module_state_of(change->world, &dn_map_module);

    if (state && state->listener) {
        state->listener(change);
    }
}

void dn_maps_keep_hooks(dn_registry *world, dn_entity entity, dn_id map, const dn_map_desc *desc) {
    maps_state *state = dn_module_state_of(world, &dn_map_module);

    for (size_t i = arrlenu(state->hooks); i-- > 0;) {
        if (state->hooks[i].map == map && !dn_alive(world, state->hooks[i].entity)) {
            arrdel(state->hooks, i);
        }
    }

    arrput(state->hooks, ((kept_hooks){entity, map, *desc}));
}

dn_map_desc dn_maps_kept_hooks(const dn_registry *world, dn_entity entity, dn_id map) {
    const maps_state *state = dn_module_state_of(world, &dn_map_module);
    const kept_hooks *found = NULL;

    for (size_t i = 0; i < arrlenu(state->hooks); i++) {
        if (state->hooks[i].map == map && !(found && dn_entity_equal(found->entity, entity))) {
            found = &state->hooks[i];
        }
    }

    return found ? found->desc : (dn_map_desc){.user = NULL};
}

static bool is_behind(const dn_registry *world, dn_entity map, const dn_map_model *model) {
    return model && (dn_patches_are_behind(world, map, model) ||
                     dn_map_objects_are_behind(world, map, model));
}

const dn_map *dn_map_if_placed(dn_registry *world, dn_entity map) {
    const maps_state *state = dn_module_state_of(world, &dn_map_module);
    const dn_tilemap *tilemap = state ? DN_GET(world, map, dn_tilemap) : NULL;

    return tilemap && tilemap->map ? dn_assets_get(state->assets, "map", tilemap->map) : NULL;
}

void dn_maps_move_with(dn_registry *world, const dn_type *type) {
    maps_state *state = dn_module_state_of(world, &dn_map_module);

    if (state) {
        state->moving = type;
    }
}

bool dn_map_moves(const dn_registry *world, dn_entity map) {
    const maps_state *state = dn_module_state_of(world, &dn_map_module);
    return state && state->moving && dn_has(world, map, state->moving);
}

dn_vec2 dn_map_origin(const dn_registry *world, dn_entity map) {
    dn_vec2 position = DN_GET(world, map, dn_tilemap)->position;

    return dn_map_moves(world, map) ? dn_vec2_add(dn_world_affine(world, map).origin, position)
                                    : position;
}

void dn_map_follow(dn_registry *world, dn_entity map) {
    const dn_map_model *model = dn_model_of(dn_map_if_placed(world, map));

    if (model) {
        dn_patches_follow(world, map, model);
        dn_map_objects_follow(world, map, model);
    }
}

static void follow_maps(dn_registry *world) {
    maps_state *state = dn_module_state_of(world, &dn_map_module);

    arrclear(state->behind);
    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_tilemap)); dn_iter_each(&it);) {
        if (is_behind(world, it.entity, dn_model_of(dn_map_if_placed(world, it.entity)))) {
            arrput(state->behind, it.entity);
        }
    }

    /* A hook may destroy a map that is still to come. */
    for (size_t i = 0; i < arrlenu(state->behind); i++) {
        dn_map_follow(world, state->behind[i]);
    }
}

static void advance_time(const dn_step *step) {
    dn_tilemap *maps = DN_COLUMN_MUT(step->batch, dn_tilemap);

    for (size_t i = 0; i < step->batch->count; i++) {
        maps[i].time += step->dt;
    }
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    maps_state *state = setup->state;

    state->world = world;
    state->assets = setup->assets;
    dn_generated_maps_install(world, setup->assets);
    dn_patches_install(world);
    dn_terrain_supply(world, dn_map_terrains);
    dn_system_add(world, &(dn_system_desc){.name = "map time",
                                           .run = advance_time,
                                           .phase = DN_PHASE_LATE,
                                           .query = {{DN_WRITE(dn_tilemap)}}});
    dn_map_sprites_install(world, setup->assets);
    dn_worlds_install(&state->worlds, world, setup->assets);
    dn_sprites_set_host(world, dn_maps_host_sprites);
}

dn_assets *dn_maps_assets(dn_registry *world, const char *call) {
    bool is_alone = world && world->lock != DN_LOCKED_BY_WORKERS;
    const maps_state *state = is_alone ? dn_module_state_of(world, &dn_map_module) : NULL;

    if (!state) {
        dn_refuse(call, world && world->lock == DN_LOCKED_BY_WORKERS
                            ? "it is not allowed in a parallel system"
                            : "it needs a scene's registry");
    }

    return state ? state->assets : NULL;
}

const dn_map *dn_map_of(dn_registry *world, dn_entity map) {
    dn_assets *assets = dn_maps_assets(world, __func__);
    const dn_tilemap *tilemap = assets ? DN_GET(world, map, dn_tilemap) : NULL;

    if (assets && !tilemap) {
        (void)DN_REFUSE("the entity is not a placed map");
    }

    return tilemap ? dn_map_get(assets, tilemap->map) : NULL;
}

/* Negative if it has none. */
static int index_of_rule(const dn_tilemap *tilemap, const dn_map_layer *layer) {
    for (int i = 0; i < tilemap->rule_count && i < DN_MAP_RULE_LIMIT; i++) {
        if (tilemap->rules[i].id == layer->id) {
            return i;
        }
    }

    return -1;
}

static dn_layer_style style_from_rules(const dn_tilemap *tilemap, const dn_map_layer *layer) {
    if (!layer) {
        return (dn_layer_style){.visible = true, .layer = tilemap->layer, .tint = DN_WHITE};
    }

    const dn_layer_model *model = dn_layer_model_of(layer);
    dn_layer_style style = style_from_rules(tilemap, layer->group);
    int index = index_of_rule(tilemap, layer);

    if (index < 0) {
        style.visible &= model->own_visible;
        style.names_layer |= model->names_sprite_layer;
        style.layer = model->names_sprite_layer ? model->sprite_layer : style.layer;
        return style;
    }

    const dn_map_rule *rule = &tilemap->rules[index];
    return (dn_layer_style){
        .visible = style.visible && rule->visible,
        .names_layer = true,
        .layer = rule->layer,
        .depth = style.depth + rule->depth,
        .tint = dn_color_multiply(style.tint, rule->tint),
        .offset = dn_vec2_add(style.offset, rule->offset),
    };
}

dn_layer_style dn_layer_style_of(const dn_tilemap *tilemap, const dn_map_layer *layer) {
    dn_layer_style style = style_from_rules(tilemap, layer);

    style.tint = dn_color_fade(dn_color_multiply(style.tint, layer->tint), layer->opacity);
    return style;
}

static dn_map_rule *find_or_add_rule(dn_tilemap *tilemap, const dn_map_layer *layer) {
    int index = index_of_rule(tilemap, layer);
    if (index >= 0) {
        return &tilemap->rules[index];
    }

    if (tilemap->rule_count < 0 || tilemap->rule_count >= DN_MAP_RULE_LIMIT) {
        dn_fail("a map has at most %d rules; give one to a group", DN_MAP_RULE_LIMIT);
        return NULL;
    }

    tilemap->rules[tilemap->rule_count] = (dn_map_rule){
        .id = layer->id,
        .layer = (int8_t)style_from_rules(tilemap, layer).layer,
        .visible = dn_layer_model_of(layer)->own_visible,
        .tint = DN_WHITE,
    };

    return &tilemap->rules[tilemap->rule_count++];
}

dn_map_rule *dn_map_rule_for(dn_registry *world, dn_entity map, const char *layer) {
    static _Thread_local dn_map_rule spare;

    const dn_map *shown = dn_map_of(world, map);
    const dn_map_layer *found = shown ? dn_map_find_layer(shown, layer) : NULL;
    dn_tilemap *tilemap = found ? DN_MUT(world, map, dn_tilemap) : NULL;
    dn_map_rule *rule = tilemap ? find_or_add_rule(tilemap, found) : NULL;

    if (shown && layer && !rule) {
        (void)DN_REFUSE("%s", dn_error());
    }

    return rule ? rule : &spare;
}

const dn_module dn_map_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_tilemap), DN_TYPE(dn_map_anchor), DN_TYPE(dn_asleep)),
    .inner_types =
        DN_MODULE_TYPES(DN_TYPE(dn_map_changes), DN_TYPE(dn_map_objects), DN_TYPE(dn_from_map),
                        DN_TYPE(dn_shows_tile), DN_TYPE(dn_map_text), DN_TYPE(dn_map_solids),
                        DN_TYPE(dn_hosted_sprite), DN_TYPE(dn_hosts_sprites), DN_TYPE(dn_map_world),
                        DN_TYPE(dn_world_member), DN_TYPE(dn_out_of_reach), DN_TYPE(dn_anchored),
                        DN_TYPE(dn_path_source)),
    .loaders = DN_MODULE_LOADERS(&dn_map_loader, &dn_tileset_loader, &dn_template_loader,
                                 &dn_project_loader, &dn_world_loader),
    .state = {.name = "maps", .size = sizeof(maps_state), .release = release, .restore = restore},
    .install = install,
    .follow_assets = follow_maps,
    .after_events = dn_worlds_end_step,
    .before_draw = dn_maps_draw,
    .migrate = dn_maps_migrate,
};
