/* What a placed map remembers of its objects, so that its entities can follow a new version of the
 * map: after a live reload, or when a save or a kept scene meets a patched game.
 *
 * An object's record says what was made of it, and what the map then gave that entity. Objects are
 * matched by their IDs, which Tiled never uses twice. An edit is merged as a prefab's is: a value
 * follows the map if it is still what the map last gave it. */
#ifndef DUNLIN_MAP_OBJECTS_H
#define DUNLIN_MAP_OBJECTS_H

#include "dunlin/list.h"
#include "dunlin/map.h"
#include "dunlin/sprite.h"
#include "map/overrides.h"
#include "map/placed.h"

typedef enum dn_object_fate {
    DN_OBJECT_LEFT, /* the hook saw it, and it has no prefab */
    DN_OBJECT_SKIPPED,
    DN_OBJECT_FROM_PREFAB,
    DN_OBJECT_FROM_HOOK,
    DN_OBJECT_STAND_IN, /* a path or a marker, for the objects that refer to it */
} dn_object_fate;

/* An override that an object gave its prefab: text, or the entity of another object. */
typedef struct dn_object_value {
    dn_string field, text;
    dn_entity entity;
    int object;
    bool is_link;
} dn_object_value;

typedef struct dn_object_record {
    int id;
    dn_object_fate fate;
    dn_entity entity;
    uint64_t class_hash, name_hash;
    uint64_t signature; /* of all else that can reach the entity */

    dn_vec2 origin, center; /* the entity was put at their sum */
    dn_tile flips;
    float depth; /* of its sprite */
    DN_LIST(dn_object_value) values;
    DN_LIST(dn_sprite) sprite; /* the one that its tile gave, if any, at depth zero */
} dn_object_record;

/* It counts only while the entity's dn_tilemap has `placed_` as that very entity. */
typedef struct dn_map_objects {
    DN_LIST(dn_object_record) records; /* in order of ID; none for what nothing has looked at */
    dn_id map;
    bool has_hook;
    bool is_vague;   /* migrated: the records have only IDs, fates and entities */
    uint64_t serial; /* of that map; unsaved, so a load looks again */
} dn_map_objects;
DN_TYPE_DECLARE(dn_map_objects);

/* NULL unless the entity was made by dn_map_place. */
const dn_map_objects *dn_map_objects_of(const dn_registry *world, dn_entity map);

/* Orders dn_object_record values by ID, for qsort and bsearch. */
int dn_compare_object_records(const void *first, const void *second);

/* Fills in what a record says of the object itself; and hashes a name or a class for it. */
void dn_object_record_describe(dn_object_record *record, const dn_map_model *map,
                               const dn_map_object *object);
uint64_t dn_object_text_hash(const char *text);

/* Whether an entity has taken the object over, so that the map does not show it. */
bool dn_map_hides_object(const dn_registry *world, dn_entity map, int object);

/* Whether `model` is a new version of the map; and bringing the entities up to date if so, which is
 * structural. */
bool dn_map_objects_are_behind(const dn_registry *world, dn_entity map, const dn_map_model *model);
void dn_map_objects_follow(dn_registry *world, dn_entity map, const dn_map_model *model);

/* The rest is shared by placing and following. */

typedef struct dn_made_object {
    const dn_map_object *object;
    dn_object_record record;
    dn_object_overrides overrides;
    bool is_new; /* its entity was made in this pass */
} dn_made_object;

/* One pass over a map's objects. */
typedef struct dn_placing {
    dn_registry *world;
    const dn_map *map;
    dn_map_desc desc;
    dn_tilemap tilemap;
    dn_entity entity;
    bool has_hook;
    bool has_warned_of_default;
    bool is_update;
    bool has_waiting; /* new objects that there is no hook to ask about */

    dn_made_object **made;
    dn_id_map made_by_id;
    dn_id_map prefabs_by_class; /* to a dn_id, which may be zero */
    dn_id_map lists, strings;   /* by the hashes of their contents */
    dn_arena arena;
} dn_placing;

void dn_placing_free(dn_placing *state);

/* Puts the map, the layer and the object before dn_error. */
bool dn_placing_fail_at(const dn_placing *state, const dn_map_object *object);

/* Zero if the class has none. */
dn_id dn_placing_prefab(dn_placing *state, const char *class_name);

/* NULL, or null, if the object has no record. */
dn_made_object *dn_placing_find(const dn_placing *state, int object);
dn_entity dn_placing_entity(const dn_placing *state, int object);

/* Finds or adds an object's record. A new one describes the object as it is now. */
dn_made_object *dn_placing_add(dn_placing *state, const dn_map_object *object);

/* Asks the hook about an object, or else spawns its prefab. */
bool dn_placing_spawn(dn_placing *state, const dn_map_object *object);

/* Gives an entity the name of its object, unless it has one or that is taken. */
void dn_placing_name(const dn_placing *state, const dn_map_object *object, dn_entity entity);

/* Makes stand-ins for the objects that `made` links to, where they need them. */
bool dn_placing_make_targets(dn_placing *state, const dn_made_object *made);

/* Each puts in a record what its entity was given. Links must have their targets by then. */
void dn_placing_note_values(dn_placing *state, dn_made_object *made);
void dn_placing_note_sprite(dn_placing *state, dn_made_object *made, const dn_sprite *sprite);

/* Orders the sprites, and stores the records in the map's entity. */
bool dn_placing_finish(dn_placing *state);

#endif
