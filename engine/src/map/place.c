/* Placing a map, and making entities of its objects. */
#include "core/refuse.h"
#include "dunlin/sprite.h"
#include "dunlin/transform.h"
#include "map/overrides.h"
#include "map/patch.h"
#include "map/placed.h"

#include <math.h>

typedef struct made_object {
    const dn_map_object *object;
    dn_entity entity;
    dn_object_overrides overrides; /* empty if the hook made it */
    bool shows_tile;               /* its sprite is the map's, not its prefab's */
} made_object;

typedef struct placing {
    dn_registry *world;
    const dn_map *map;
    dn_map_desc desc;
    dn_tilemap tilemap;
    dn_entity entity;

    made_object **made;
    dn_id_map made_by_id;
    dn_id_map skipped;          /* the IDs of objects that the hook left out */
    dn_id_map prefabs_by_class; /* to a dn_id, which may be zero */
    dn_arena arena;
} placing;

static bool fail_at(const placing *state, const dn_map_object *object) {
    return dn_fail_in("%s: layer \"%s\", object %d", dn_id_name(state->tilemap.map),
                      object->layer->name, object->id);
}

static dn_id prefab_for(placing *state, const char *class_name) {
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

    if (*prefab == 0) {
        dn_log(DN_LOG_WARNING, "%s: the class \"%s\" has no prefab, so its objects are not spawned",
               dn_id_name(state->tilemap.map), class_name);
    }

    return *prefab;
}

static made_object *add_made(placing *state, const dn_map_object *object, dn_entity entity) {
    made_object *made = dn_arena_alloc(&state->arena, sizeof *made);

    *made = (made_object){.object = object, .entity = entity};
    arrput(state->made, made);
    dn_id_map_put(&state->made_by_id, dn_number_key(object->id), made);
    return made;
}

static bool tie_to_map(placing *state, const dn_map_object *object, dn_entity entity) {
    dn_registry *world = state->world;

    if (!dn_alive(world, entity)) {
        return dn_fail("the hook's entity is not alive");
    }

    if (*object->name && strlen(object->name) < DN_ENTITY_NAME_SIZE &&
        !*dn_name_of(world, entity) && dn_entity_is_null(dn_find_entity(world, object->name))) {
        dn_set_name(world, entity, object->name);
    }

    return DN_SET(world, entity, dn_from_map, {state->entity, object->id});
}

/* From now on the entity shows the object, so the map does not. */
static bool take_over(placing *state, const dn_map_object *object, dn_entity entity) {
    return tie_to_map(state, object, entity) &&
           (object->tile == 0 || dn_patch_hide_object(state->world, state->entity, object->id));
}

static bool spawn_prefab(placing *state, const dn_map_object_call *spawn, dn_id prefab) {
    const dn_map_object *object = spawn->object;
    made_object *made = add_made(state, object, DN_NO_ENTITY);
    const dn_collider *collider = DN_PREFAB_GET(state->world, prefab, dn_collider);

    dn_object_overrides_collect(&made->overrides, object, collider);
    made->entity =
        dn_prefab_spawn_overriding(state->world, prefab, spawn->position, made->overrides.values,
                                   arrlenu(made->overrides.values));
    if (dn_entity_is_null(made->entity)) {
        return false;
    }

    made->shows_tile = dn_map_give_sprite(state->world, made->entity, &state->tilemap,
                                          dn_model_of(state->map), object);
    return take_over(state, object, made->entity);
}

static bool spawn_object(placing *state, const dn_map_object *object) {
    dn_map_object_call spawn = {
        .world = state->world,
        .map = state->entity,
        .object = object,
        .position = dn_vec2_add(state->desc.position, object->center),
        .user = state->desc.user,
    };

    bool accepted = !state->desc.on_object || state->desc.on_object(&spawn);

    if (!dn_entity_is_null(spawn.entity)) {
        add_made(state, object, spawn.entity);
        return accepted && take_over(state, object, spawn.entity);
    }

    if (spawn.skip) {
        dn_id_map_put(&state->skipped, dn_number_key(object->id), state);
    }

    dn_id prefab = accepted && !spawn.skip ? prefab_for(state, object->class_name) : 0;
    return prefab != 0 ? spawn_prefab(state, &spawn, prefab) : accepted;
}

static bool spawn_objects(placing *state) {
    for (int i = 0; i < state->map->layer_count; i++) {
        const dn_map_layer *layer = dn_map_layer_at(state->map, i);

        for (int k = 0; k < layer->object_count; k++) {
            if (!spawn_object(state, &layer->objects[k])) {
                return fail_at(state, &layer->objects[k]);
            }
        }
    }

    return true;
}

/* Orders the sprites as Tiled draws their objects. The depths are just below zero, so they come
 * behind the game's own sprites, and hardly count in a layer that is sorted by y. */
static void stack_sprites(const placing *state) {
    float depth = 0;

    for (int i = state->map->layer_count - 1; i >= 0; i--) {
        const dn_layer_model *layer = dn_layer_model_of(dn_map_layer_at(state->map, i));

        for (int k = layer->picture_count - 1; k >= 0; k--) {
            const made_object *made =
                dn_id_map_get(&state->made_by_id, dn_number_key(layer->pictures[k]->id));
            dn_sprite *sprite =
                made && made->shows_tile ? DN_MUT(state->world, made->entity, dn_sprite) : NULL;

            if (sprite) {
                depth -= 0x1p-16f;
                sprite->depth = depth;
            }
        }
    }
}

/* What stands for an object that is referred to but was not spawned: a line's path, so that a
 * follower can be given one in Tiled, or else a marker of its place. */
static dn_entity make_stand_in(const placing *state, const dn_map_object *object) {
    if (object->point_count > 0) {
        return dn_path_from_object(state->world, object, state->desc.position);
    }

    dn_transform pose;
    dn_type_init(DN_TYPE(dn_transform), &pose);
    pose.position = dn_vec2_add(state->desc.position, object->center);
    pose.rotation = object->rotation;
    return DN_SPAWN(state->world, DN_VALUE(dn_transform, pose));
}

static bool find_target(placing *state, dn_object_link link, dn_entity *target) {
    const made_object *made = dn_id_map_get(&state->made_by_id, dn_number_key(link.object));
    if (made) {
        *target = made->entity;
        return true;
    }

    const dn_map_object *object = dn_map_object_with_id(state->map, link.object);
    if (!object) {
        return dn_fail("\"%s\" refers to object %d, which does not exist", link.field, link.object);
    }

    /* The game has left it out, as it may a key that was already taken. */
    if (object->point_count == 0 && dn_id_map_get(&state->skipped, dn_number_key(object->id))) {
        return true;
    }

    *target = add_made(state, object, make_stand_in(state, object))->entity;
    return !dn_entity_is_null(*target) && tie_to_map(state, object, *target);
}

static bool set_link(placing *state, dn_entity entity, dn_object_link link) {
    dn_override change = {.field = link.field, .entity = DN_NO_ENTITY};

    return (link.object == 0 || find_target(state, link, &change.entity)) &&
           dn_prefab_override(state->world, entity, &change);
}

/* An object may refer to one that comes later, so this waits until all exist. */
static bool set_links(placing *state) {
    for (size_t i = 0; i < arrlenu(state->made); i++) {
        const made_object *made = state->made[i];

        for (size_t k = 0; k < arrlenu(made->overrides.links); k++) {
            if (!set_link(state, made->entity, made->overrides.links[k])) {
                return fail_at(state, made->object);
            }
        }
    }

    return true;
}

static void destroy_if_alive(dn_registry *world, dn_entity entity) {
    if (dn_alive(world, entity)) {
        dn_destroy(world, entity);
    }
}

static void undo(const placing *state) {
    for (size_t i = 0; i < arrlenu(state->made); i++) {
        destroy_if_alive(state->world, state->made[i]->entity);
    }

    destroy_if_alive(state->world, state->entity);
}

static void free_placing(placing *state) {
    for (size_t i = 0; i < arrlenu(state->made); i++) {
        dn_object_overrides_free(&state->made[i]->overrides);
    }

    arrfree(state->made);
    dn_id_map_free(&state->made_by_id);
    dn_id_map_free(&state->skipped);
    dn_id_map_free(&state->prefabs_by_class);
    dn_arena_free(&state->arena);
}

dn_entity dn_map_place(dn_registry *world, dn_id map, const dn_map_desc *desc) {
    dn_assets *assets = dn_maps_assets(world, __func__);
    placing state = {.world = world, .desc = desc ? *desc : (dn_map_desc){.user = NULL}};

    if (!isfinite(state.desc.position.x) || !isfinite(state.desc.position.y)) {
        (void)DN_REFUSE("the position is not finite");
        return DN_NO_ENTITY;
    }

    state.map = assets ? dn_map_get(assets, map) : NULL;
    if (!state.map) {
        return DN_NO_ENTITY;
    }

    dn_type_init(DN_TYPE(dn_tilemap), &state.tilemap);
    state.tilemap.map = map;
    state.tilemap.position = state.desc.position;
    state.entity = DN_SPAWN(world, DN_VALUE(dn_tilemap, state.tilemap));

    bool placed = !dn_entity_is_null(state.entity) && spawn_objects(&state) && set_links(&state);
    if (placed) {
        stack_sprites(&state);
    } else {
        undo(&state);
    }

    free_placing(&state);
    return placed ? state.entity : DN_NO_ENTITY;
}
