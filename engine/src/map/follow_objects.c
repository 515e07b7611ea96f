/* Bringing a placed map's entities up to date with a new version of the map. A fault in one object
 * is logged, and that object is tried again with the next version. */
#include "core/refuse.h"
#include "core/values.h"
#include "dunlin/transform.h"
#include "map/objects.h"
#include "map/world/world.h"
#include "prefab/store.h"

static void report(const dn_placing *state, const dn_map_object *object) {
    dn_placing_fail_at(state, object);
    dn_log(DN_LOG_ERROR, "%s", dn_error());
}

/* A game cuts an entity loose from its object by removing its dn_from_map. */
static bool is_tied(const dn_placing *state, const dn_object_record *record) {
    return DN_HAS(state->world, record->entity, dn_from_map);
}

static bool is_spent(const dn_placing *state, const dn_object_record *record) {
    return (record->fate == DN_OBJECT_FROM_PREFAB || record->fate == DN_OBJECT_FROM_HOOK) &&
           !is_tied(state, record);
}

static bool can_spawn(const dn_placing *state) {
    return !state->has_hook || state->desc.on_object;
}

/* An object of another class is another thing, unless play has already done away with it. A
 * stand-in gives way once its object has a prefab. */
static void carry_or_retire(dn_placing *state, const dn_object_record *record) {
    const dn_map_object *object = dn_map_object_with_id(state->map, record->id);
    bool is_same = object && record->class_hash == dn_object_text_hash(object->class_name) &&
                   (record->fate != DN_OBJECT_STAND_IN || state->has_hook ||
                    dn_placing_prefab(state, object->class_name) == 0);

    if (is_same || (object && (is_spent(state, record) || !can_spawn(state)))) {
        dn_placing_add(state, object)->record = *record;
    } else if (is_tied(state, record)) {
        dn_destroy(state->world, record->entity);
    }
}

static void for_each_object(dn_placing *state,
                            void (*visit)(dn_placing *state, const dn_map_object *object)) {
    for (int i = 0; i < state->map->layer_count; i++) {
        const dn_map_layer *layer = dn_map_layer_at(state->map, i);

        for (int k = 0; k < layer->object_count; k++) {
            visit(state, &layer->objects[k]);
        }
    }
}

static void spawn_if_new(dn_placing *state, const dn_map_object *object) {
    if (dn_placing_find(state, object->id)) {
        return;
    }

    if (!can_spawn(state)) {
        state->has_waiting = true;
    } else if (!dn_placing_spawn(state, object)) {
        report(state, object);
    }
}

static void follow_position(const dn_placing *state, const dn_made_object *made) {
    const dn_object_record *record = &made->record;
    const dn_transform *pose = DN_GET(state->world, record->entity, dn_transform);
    dn_vec2 before = dn_vec2_add(record->origin, record->center);
    dn_vec2 after = dn_vec2_add(record->origin, made->object->center);

    if (pose && pose->position.x == before.x && pose->position.y == before.y) {
        dn_teleport(state->world, record->entity, after);
    }
}

static void follow_name(const dn_placing *state, const dn_made_object *made) {
    dn_entity entity = made->record.entity;
    uint64_t before = made->record.name_hash;

    if (dn_object_text_hash(made->object->name) == before) {
        return;
    }

    if (dn_object_text_hash(dn_name_of(state->world, entity)) == before) {
        dn_set_name(state->world, entity, NULL);
    }

    dn_placing_name(state, made->object, entity);
}

static void follow_sprite(dn_placing *state, dn_made_object *made) {
    const dn_map_model *model = dn_model_of(state->map);
    dn_entity entity = made->record.entity;
    const dn_sprite *given = DN_LIST_GET(state->world, made->record.sprite, 0);
    dn_sprite *own = DN_MUT(state->world, entity, dn_sprite);
    dn_sprite after;

    if (own && !given) {
        dn_sprite_flip_as(own, made->record.flips ^ made->object->tile);
    } else if (own && dn_map_sprite_of(&state->tilemap, model, made->object, &after)) {
        dn_value *old = NULL;
        dn_value *fresh = NULL;
        const dn_sprite *before = dn_values_add(&old, (dn_value){DN_TYPE(dn_sprite), given});

        /* A frame of the old animation is not something that play chose. */
        if (DN_HAS(state->world, entity, dn_shows_tile)) {
            dn_sprite_take_picture(own, before);
        }

        dn_values_add(&fresh, (dn_value){DN_TYPE(dn_sprite), &after});
        dn_prefab_follow_values(state->world, entity, old, fresh);
        dn_map_animate_sprite(state->world, entity, model, made->object);
        dn_placing_note_sprite(state, made, &after);
        dn_values_free(old);
        dn_values_free(fresh);
    }
}

/* Returns an array of core/array.h. */
static dn_override *overrides_of(dn_registry *world, const dn_object_record *record) {
    dn_override *overrides = NULL;

    for (int i = 0; i < DN_LIST_COUNT(world, record->values); i++) {
        const dn_object_value *value = DN_LIST_GET(world, record->values, i);
        const char *text = value->is_link ? NULL : DN_STRING_TEXT(world, value->text);

        arrput(overrides,
               ((dn_override){DN_STRING_TEXT(world, value->field), text, value->entity}));
    }

    return overrides;
}

/* The collider is the prefab's as the entity last saw it, which a patch does not change. */
static void collect_overrides(dn_placing *state, dn_made_object *made) {
    const dn_value *prefab = dn_prefab_baseline_values(state->world, made->record.entity);

    dn_object_overrides_collect(&made->overrides, made->object, state->world,
                                dn_placing_prefab(state, made->object->class_name),
                                dn_values_find(prefab, DN_TYPE(dn_collider)));
}

static bool follow_values(dn_placing *state, dn_made_object *made) {
    dn_object_record old = made->record;

    collect_overrides(state, made);
    if (!dn_placing_make_targets(state, made)) {
        return false;
    }

    dn_placing_note_values(state, made);

    dn_override *before = overrides_of(state->world, &old);
    dn_override *after = overrides_of(state->world, &made->record);
    bool fits = dn_prefab_revise(state->world, old.entity, before, after);

    made->record.values = fits ? made->record.values : old.values;
    arrfree(before);
    arrfree(after);
    return fits;
}

/* The entity stays the same, since others refer to it. */
static bool follow_stand_in(const dn_placing *state, const dn_made_object *made) {
    dn_registry *world = state->world;
    dn_transform *pose = DN_MUT(world, made->record.entity, dn_transform);

    if (made->object->point_count == 0) {
        if (pose) {
            pose->rotation = made->object->rotation;
        }

        return true;
    }

    return dn_path_reshape(world, made->record.entity, made->object, made->record.origin);
}

static bool tell_hook(const dn_placing *state, const dn_made_object *made) {
    dn_map_object_call call = {
        .world = state->world,
        .map = state->entity,
        .object = made->object,
        .position = dn_vec2_add(made->record.origin, made->object->center),
        .user = state->desc.user,
        .entity = made->record.entity,
    };

    return !state->desc.on_update || state->desc.on_update(&call);
}

static bool follow_edit(dn_placing *state, dn_made_object *made) {
    dn_object_fate fate = made->record.fate;
    bool fits = fate == DN_OBJECT_FROM_PREFAB ? follow_values(state, made)
                : fate == DN_OBJECT_STAND_IN  ? follow_stand_in(state, made)
                                              : tell_hook(state, made);

    if (fits && is_tied(state, &made->record)) {
        follow_position(state, made);
        follow_name(state, made);

        if (fate == DN_OBJECT_FROM_PREFAB) {
            follow_sprite(state, made);
        }
    }

    return fits;
}

static bool links_have_moved(const dn_placing *state, const dn_object_record *record) {
    for (int i = 0; i < DN_LIST_COUNT(state->world, record->values); i++) {
        const dn_object_value *value = DN_LIST_GET(state->world, record->values, i);

        if (value->is_link &&
            !dn_entity_equal(value->entity, dn_placing_entity(state, value->object))) {
            return true;
        }
    }

    return false;
}

static bool follow_object(dn_placing *state, dn_made_object *made) {
    /* Its links are set as an edit, so that one that fails is tried again. */
    if (made->is_new) {
        arrclear(made->overrides.links);
        dn_placing_note_values(state, made);
        dn_object_overrides_free(&made->overrides);
        return made->record.fate != DN_OBJECT_FROM_PREFAB || follow_values(state, made);
    }

    dn_object_record now = {0};
    dn_object_record_describe(&now, dn_model_of(state->map), made->object);

    bool is_edited =
        now.signature != made->record.signature || links_have_moved(state, &made->record);
    if (is_edited && is_tied(state, &made->record) && !follow_edit(state, made)) {
        return false;
    }

    /* A change of class that waits for the hook is still to come. */
    uint64_t class_hash = made->record.class_hash;
    dn_object_record_describe(&made->record, dn_model_of(state->map), made->object);
    made->record.class_hash = class_hash;
    return true;
}

static void update(dn_placing *state, const dn_object_record *old) {
    for (size_t i = 0; i < arrlenu(old); i++) {
        carry_or_retire(state, &old[i]);
    }

    for_each_object(state, spawn_if_new);
    if (state->has_waiting) {
        dn_log(DN_LOG_WARNING,
               "%s: new objects wait for a hook, since the map was placed with one. Place it in "
               "the scene's `enter`, with an `on_update`",
               dn_id_name(state->tilemap.map));
    }

    for (size_t i = 0; i < arrlenu(state->made); i++) {
        dn_made_object *made = state->made[i];

        if (!follow_object(state, made)) {
            report(state, made->object);
            made->record.signature = 0;
        }
    }
}

static void adopt_unlisted(dn_placing *state, const dn_map_object *object) {
    if (!dn_placing_find(state, object->id)) {
        bool was_spawned = object->tile == 0 && dn_placing_prefab(state, object->class_name) != 0;
        dn_placing_add(state, object)->record.fate =
            was_spawned ? DN_OBJECT_FROM_PREFAB : DN_OBJECT_LEFT;
    }
}

/* A migrated save does not say what its map was like, so it is taken to have been today's. */
static void adopt(dn_placing *state, const dn_object_record *old) {
    for (size_t i = 0; i < arrlenu(old); i++) {
        const dn_map_object *object = dn_map_object_with_id(state->map, old[i].id);

        if (object) {
            dn_made_object *made = dn_placing_add(state, object);

            made->record.entity = old[i].entity;
            made->record.fate = old[i].fate;
        }
    }

    for_each_object(state, adopt_unlisted);
    for (size_t i = 0; i < arrlenu(state->made); i++) {
        dn_made_object *made = state->made[i];

        if (made->record.fate == DN_OBJECT_FROM_PREFAB && is_tied(state, &made->record)) {
            collect_overrides(state, made);
            dn_placing_note_values(state, made);
        }
    }
}

/* The `user` of a game that gave no `on_update` may have lasted only while it placed the map. */
static void take_hooks(dn_placing *state, const dn_map_objects *objects) {
    const dn_world_member *member = DN_GET(state->world, state->entity, dn_world_member);
    const dn_map_world *owner = member ? DN_GET(state->world, member->world, dn_map_world) : NULL;
    dn_map_desc kept = owner ? dn_maps_kept_hooks(state->world, member->world, owner->file)
                             : dn_maps_kept_hooks(state->world, state->entity, objects->map);

    state->has_hook = objects->is_vague ? kept.on_object || kept.on_update : objects->has_hook;
    if (state->has_hook && (kept.on_update || !kept.user || owner)) {
        state->desc = kept;
        state->desc.on_object = kept.on_update ? kept.on_update : kept.on_object;
    }
}

/* A game that gives the entity another map keeps the first one's entities as they are. */
bool dn_map_objects_are_behind(const dn_registry *world, dn_entity map, const dn_map_model *model) {
    const dn_map_objects *objects = dn_map_objects_of(world, map);

    return objects && objects->serial != model->serial &&
           objects->map == DN_GET(world, map, dn_tilemap)->map;
}

void dn_map_objects_follow(dn_registry *world, dn_entity map, const dn_map_model *model) {
    if (!dn_map_objects_are_behind(world, map, model)) {
        return;
    }

    const dn_map_objects *objects = dn_map_objects_of(world, map);
    dn_placing state = {.world = world,
                        .map = &model->map,
                        .tilemap = *DN_GET(world, map, dn_tilemap),
                        .entity = map,
                        .is_update = true};
    dn_object_record *old = NULL;

    take_hooks(&state, objects);
    state.desc.position = dn_map_origin(world, map);
    for (int i = 0; i < DN_LIST_COUNT(world, objects->records); i++) {
        arrput(old, *DN_LIST_GET(world, objects->records, i));
    }

    (objects->is_vague ? adopt : update)(&state, old);
    if (dn_alive(world, map)) {
        dn_placing_finish(&state);
        dn_map_paths_follow(world, map, &model->map);
    }

    arrfree(old);
    dn_placing_free(&state);
}
