/* Placing a map, and making entities of its objects. */
#include "core/refuse.h"
#include "dunlin/transform.h"
#include "ecs/name.h"
#include "map/objects.h"
#include "map/solids.h"
#include "prefab/store.h"

#include <math.h>

bool dn_placing_fail_at(const dn_placing *state, const dn_map_object *object) {
    return dn_fail_in("%s: layer \"%s\", object %d", dn_id_name(state->tilemap.map),
                      object->layer->name, object->id);
}

dn_id dn_placing_prefab(dn_placing *state, const char *class_name) {
    dn_id key = dn_id_hash(class_name);
    if (key == 0) {
        return 0;
    }

    dn_id *prefab = dn_id_map_get(&state->prefabs_by_class, key);
    if (prefab) {
        return *prefab;
    }

    prefab = dn_arena_alloc(&state->arena, sizeof *prefab);
    *prefab = dn_prefab_find(state->world, class_name);
    dn_id_map_put(&state->prefabs_by_class, key, prefab);

    if (*prefab == 0 && !state->is_update) {
        dn_log(DN_LOG_WARNING, "%s: the class \"%s\" has no prefab, so its objects are not spawned",
               dn_id_name(state->tilemap.map), class_name);
    }

    return *prefab;
}

void dn_placing_name(const dn_placing *state, const dn_map_object *object, dn_entity entity) {
    dn_registry *world = state->world;

    if (*object->name && strlen(object->name) < DN_ENTITY_NAME_SIZE &&
        !*dn_name_of(world, entity) && dn_entity_is_null(dn_entity_named(world, object->name))) {
        dn_set_name(world, entity, object->name);
    }
}

static dn_made_object *add_made(dn_placing *state, const dn_map_object *object, dn_object_fate fate,
                                dn_entity entity) {
    dn_made_object *made = dn_placing_add(state, object);

    made->record.fate = fate;
    made->record.entity = entity;
    made->is_new = true;
    return made;
}

static bool tie_to_map(dn_placing *state, const dn_map_object *object, dn_entity entity) {
    if (!dn_alive(state->world, entity)) {
        return dn_fail("the hook's entity is not alive");
    }

    dn_placing_name(state, object, entity);
    return DN_SET(state->world, entity, dn_from_map, {state->entity, object->id});
}

static void show_tile(dn_placing *state, dn_made_object *made) {
    const dn_map_model *model = dn_model_of(state->map);
    dn_entity entity = made->record.entity;
    dn_sprite *own = DN_MUT(state->world, entity, dn_sprite);
    dn_sprite sprite;

    if (own) {
        dn_sprite_flip_as(own, made->object->tile);
    } else if (dn_map_sprite_of(&state->tilemap, model, made->object, &sprite)) {
        DN_SET(state->world, entity, dn_sprite, sprite);
        dn_map_animate_sprite(state->world, entity, model, made->object);
        dn_placing_note_sprite(state, made, &sprite);
    }
}

/* The map does not show a default, so it is a puzzling reason for a prefab's value to be lost. */
static void warn_of_defaults(dn_placing *state, const dn_object_overrides *overrides,
                             dn_id prefab) {
    for (size_t i = 0; !state->has_warned_of_default && i < overrides->default_count; i++) {
        const dn_override *value = &overrides->values[overrides->first_default + i];

        if (dn_prefab_disagrees(state->world, prefab, value)) {
            state->has_warned_of_default = true;
            dn_log(
                DN_LOG_WARNING,
                "%s: \"%s\" is %s by its class in the Tiled project, which replaces the value in "
                "%s. Keep it in one of the two",
                dn_id_name(state->tilemap.map), value->field, value->text, dn_id_name(prefab));
        }
    }
}

static bool spawn_prefab(dn_placing *state, const dn_map_object_call *spawn, dn_id prefab) {
    const dn_map_object *object = spawn->object;
    dn_object_overrides overrides = {0};

    dn_object_overrides_collect(&overrides, object, state->world, prefab,
                                DN_PREFAB_GET(state->world, prefab, dn_collider));
    dn_entity entity = dn_prefab_spawn_overriding(state->world, prefab, spawn->position,
                                                  overrides.values, arrlenu(overrides.values));
    if (dn_entity_is_null(entity)) {
        dn_object_overrides_free(&overrides);
        return false;
    }

    dn_made_object *made = add_made(state, object, DN_OBJECT_FROM_PREFAB, entity);

    made->overrides = overrides;
    warn_of_defaults(state, &overrides, prefab);
    show_tile(state, made);
    return tie_to_map(state, object, entity);
}

bool dn_placing_spawn(dn_placing *state, const dn_map_object *object) {
    dn_map_object_call spawn = {
        .world = state->world,
        .map = state->entity,
        .object = object,
        .position = dn_vec2_add(state->desc.position, object->center),
        .user = state->desc.user,
    };

    bool accepted = !state->desc.on_object || state->desc.on_object(&spawn);

    if (!dn_entity_is_null(spawn.entity)) {
        add_made(state, object, DN_OBJECT_FROM_HOOK, spawn.entity);
        return accepted && tie_to_map(state, object, spawn.entity);
    }

    bool is_wall = dn_map_object_is_wall(state->world, state->entity, state->map, object);
    dn_id prefab =
        accepted && !spawn.skip && !is_wall ? dn_placing_prefab(state, object->class_name) : 0;

    if (prefab != 0) {
        return spawn_prefab(state, &spawn, prefab);
    }

    /* The hook sees no object twice, and a wall is not spawned later if its rule is changed. */
    if (accepted && (state->has_hook || (is_wall && *object->class_name))) {
        add_made(state, object, spawn.skip ? DN_OBJECT_SKIPPED : DN_OBJECT_LEFT, DN_NO_ENTITY);
    }

    return accepted;
}

static bool spawn_objects(dn_placing *state) {
    for (int i = 0; i < state->map->layer_count; i++) {
        const dn_map_layer *layer = dn_map_layer_at(state->map, i);

        for (int k = 0; k < layer->object_count; k++) {
            if (!dn_placing_spawn(state, &layer->objects[k])) {
                return dn_placing_fail_at(state, &layer->objects[k]);
            }
        }
    }

    return true;
}

/* What stands for an object that is referred to but was not spawned: a line's path, so that a
 * follower can be given one in Tiled, or else a marker of its place. */
static dn_entity make_stand_in(const dn_placing *state, const dn_map_object *object) {
    if (object->point_count > 0) {
        return dn_path_from_object(state->world, object, state->desc.position);
    }

    dn_transform pose;
    dn_type_init(DN_TYPE(dn_transform), &pose);
    pose.position = dn_vec2_add(state->desc.position, object->center);
    pose.rotation = object->rotation;
    return DN_SPAWN(state->world, DN_VALUE(dn_transform, pose));
}

static bool make_target(dn_placing *state, dn_object_link link) {
    const dn_map_object *object = dn_map_object_with_id(state->map, link.object);
    if (!object) {
        return dn_fail("\"%s\" refers to object %d, which does not exist", link.field, link.object);
    }

    const dn_made_object *made = dn_placing_find(state, link.object);
    if (!made && (state->has_hook || dn_placing_prefab(state, object->class_name) != 0)) {
        return dn_fail("\"%s\" refers to object %d, which is not spawned", link.field, link.object);
    }

    dn_object_fate fate = made ? made->record.fate : DN_OBJECT_LEFT;

    /* The game may have left it out, as it may a key that was already taken. */
    if (fate != DN_OBJECT_LEFT && (fate != DN_OBJECT_SKIPPED || object->point_count == 0)) {
        return true;
    }

    dn_entity entity = make_stand_in(state, object);
    return !dn_entity_is_null(entity) &&
           tie_to_map(state, object,
                      add_made(state, object, DN_OBJECT_STAND_IN, entity)->record.entity);
}

bool dn_placing_make_targets(dn_placing *state, const dn_made_object *made) {
    for (size_t i = 0; i < arrlenu(made->overrides.links); i++) {
        dn_object_link link = made->overrides.links[i];

        if (link.object != 0 && !make_target(state, link)) {
            return false;
        }
    }

    return true;
}

static bool set_links_of(dn_placing *state, dn_made_object *made) {
    if (!dn_placing_make_targets(state, made)) {
        return false;
    }

    for (size_t i = 0; i < arrlenu(made->overrides.links); i++) {
        dn_object_link link = made->overrides.links[i];
        dn_override change = {.field = link.field, .entity = dn_placing_entity(state, link.object)};

        if (!dn_prefab_override(state->world, made->record.entity, &change)) {
            return false;
        }
    }

    dn_placing_note_values(state, made);
    return true;
}

/* An object may refer to one that comes later, so this waits until all exist. */
static bool set_links(dn_placing *state) {
    for (size_t i = 0; i < arrlenu(state->made); i++) {
        if (!set_links_of(state, state->made[i])) {
            return dn_placing_fail_at(state, state->made[i]->object);
        }
    }

    return true;
}

static void destroy_if_alive(dn_registry *world, dn_entity entity) {
    if (dn_alive(world, entity)) {
        dn_destroy(world, entity);
    }
}

static void undo(const dn_placing *state) {
    for (size_t i = 0; i < arrlenu(state->made); i++) {
        destroy_if_alive(state->world, state->made[i]->record.entity);
    }

    destroy_if_alive(state->world, state->entity);
}

static bool spawn_map(dn_placing *state, dn_id map, dn_map_solids solids) {
    dn_type_init(DN_TYPE(dn_tilemap), &state->tilemap);
    state->tilemap.map = map;
    state->tilemap.position = state->desc.position;
    state->entity = DN_SPAWN(state->world, DN_VALUE(dn_tilemap, state->tilemap));

    dn_tilemap *spawned = DN_MUT(state->world, state->entity, dn_tilemap);
    if (spawned) {
        spawned->placed_ = state->entity;
    }

    return spawned && (DN_LIST_COUNT(state->world, solids.rules) == 0 ||
                       DN_SET(state->world, state->entity, dn_map_solids, solids));
}

bool dn_map_desc_check(dn_registry *world, const dn_map_desc *desc, dn_map_solids *solids,
                       const char *call) {
    if (!dn_maps_assets(world, call)) {
        return false;
    }

    if (!isfinite(desc->position.x) || !isfinite(desc->position.y)) {
        return dn_refuse(call, "the position is not finite");
    }

    return dn_solids_add(world, solids, desc->solids, desc->solid_count) ||
           dn_refuse(call, "%s", dn_error());
}

dn_entity dn_map_place_checked(dn_registry *world, dn_id map, const dn_map_desc *desc,
                               dn_map_solids solids) {
    dn_placing state = {.world = world, .desc = *desc};

    state.map = dn_map_get(dn_maps_assets(world, __func__), map);
    if (!state.map) {
        return DN_NO_ENTITY;
    }

    state.has_hook = state.desc.on_object || state.desc.on_update;

    bool placed = spawn_map(&state, map, solids) && spawn_objects(&state) && set_links(&state) &&
                  dn_placing_finish(&state);
    if (!placed) {
        undo(&state);
    }

    dn_placing_free(&state);
    return placed ? state.entity : DN_NO_ENTITY;
}

dn_entity dn_map_place(dn_registry *world, dn_id map, const dn_map_desc *desc) {
    dn_map_desc given = desc ? *desc : (dn_map_desc){.user = NULL};
    dn_map_solids solids = {0};

    if (!dn_map_desc_check(world, &given, &solids, __func__)) {
        return DN_NO_ENTITY;
    }

    dn_entity entity = dn_map_place_checked(world, map, &given, solids);
    if (!dn_entity_is_null(entity) && (given.on_object || given.on_update)) {
        dn_maps_keep_hooks(world, entity, map, &given);
    }

    return entity;
}
