/* The rules by which a game says what is solid in a placed map. They lie in a component of the
 * map's entity, and go by names, so they hold for a new version of the map. terrain.c applies them.
 */
#ifndef DUNLIN_MAP_SOLIDS_H
#define DUNLIN_MAP_SOLIDS_H

#include "collision/terrain.h"
#include "dunlin/map.h"

/* A dn_map_solid_desc, as data. */
typedef struct dn_solid_rule {
    dn_string layer, class_name, property, tileset;
    DN_LIST(int) tile_ids; /* in order */
    bool passable, one_way;
    uint32_t collision_layers;
} dn_solid_rule;

typedef struct dn_map_solids {
    DN_LIST(dn_solid_rule) rules;
} dn_map_solids;
DN_TYPE_DECLARE(dn_map_solids);

/* Fails on a desc that makes no sense, and past the limit. */
bool dn_solids_add(dn_registry *world, dn_map_solids *solids, const dn_map_solid_desc *descs,
                   int count);

/* Some of a map's rules. They are good until the next structural call. */
typedef struct dn_solid_rules {
    dn_pool *pool;
    const dn_map *map;
    const dn_solid_rule *items;
    int count;
    uint64_t chosen; /* a bit for each item */
} dn_solid_rules;

/* With none chosen. Any thread may call it. */
dn_solid_rules dn_solid_rules_of(const dn_registry *world, dn_entity entity, const dn_map *map);

/* Chooses those that could be about something in a layer. Returns whether any of them blocks. */
bool dn_solid_rules_choose(dn_solid_rules *rules, const dn_map_layer *layer);

/* How a thing blocks after the chosen rules: a whole tile, a shape of one, or an object. */
dn_solidity dn_solid_rules_apply(const dn_solid_rules *rules, dn_tile tile,
                                 const dn_map_object *shape, dn_solidity solidity);

/* Whether the rules make an object a wall. */
bool dn_map_object_is_wall(const dn_registry *world, dn_entity entity, const dn_map *map,
                           const dn_map_object *object);

#endif
