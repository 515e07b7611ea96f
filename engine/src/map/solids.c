#include "map/solids.h"

#include "core/pool.h"
#include "core/refuse.h"
#include "core/string.h"
#include "ecs/component.h"
#include "ecs/guard.h"
#include "map/placed.h"

#include <stdlib.h>

DN_TYPE_DEFINE(dn_solid_rule,
               DN_FIELDS(DN_FIELD(dn_solid_rule, layer), DN_FIELD(dn_solid_rule, class_name),
                         DN_FIELD(dn_solid_rule, property), DN_FIELD(dn_solid_rule, tileset),
                         DN_LIST_FIELD(dn_solid_rule, tile_ids), DN_FIELD(dn_solid_rule, passable),
                         DN_FIELD(dn_solid_rule, one_way),
                         DN_FIELD(dn_solid_rule, collision_layers)));

DN_TYPE_DEFINE(dn_map_solids, DN_FIELDS(DN_STRUCT_LIST_FIELD(dn_map_solids, rules, dn_solid_rule)));

static int compare_ids(const void *first, const void *second) {
    int a = *(const int *)first;
    int b = *(const int *)second;

    return (a > b) - (a < b);
}

static dn_solid_rule rule_from(dn_pool *pool, const dn_map_solid_desc *desc) {
    dn_solid_rule rule = {
        .layer = DN_STRING(pool, desc->layer),
        .class_name = DN_STRING(pool, desc->class_name),
        .property = DN_STRING(pool, desc->property),
        .tileset = DN_STRING(pool, desc->tileset),
        .passable = desc->passable,
        .one_way = desc->one_way,
        .collision_layers = desc->collision_layers != 0 ? desc->collision_layers : 1,
    };

    if (desc->tile_id_count > 0) {
        size_t count = (size_t)desc->tile_id_count;
        int *ids = dn_pool_make(pool, &rule.tile_ids.handle_, desc->tile_ids, count, sizeof *ids);

        qsort(ids, count, sizeof *ids, compare_ids);
    }

    return rule;
}

/* Of what a rule is about. */
static uint64_t subject_of(dn_pool *pool, dn_solid_rule rule) {
    uint64_t hash = 0;

    rule.passable = rule.one_way = false;
    rule.collision_layers = 0;
    dn_pool_hash(pool, DN_TYPE(dn_solid_rule), &rule, &hash);
    return hash;
}

static bool is_given(const char *text) {
    return text && *text;
}

static bool check_desc(const dn_map_solid_desc *desc) {
    if (desc->tile_id_count < 0 || desc->tile_id_count > DN_TILE_ID_LIMIT ||
        (desc->tile_id_count > 0) != (desc->tile_ids != NULL)) {
        return dn_fail("a rule's `tile_ids` and `tile_id_count` go together");
    }

    return is_given(desc->layer) || is_given(desc->class_name) || is_given(desc->property) ||
           is_given(desc->tileset) || desc->tile_ids ||
           dn_fail("a rule must name a layer, a class, a property, a tileset or tiles");
}

static bool add_rule(dn_pool *pool, dn_map_solids *solids, const dn_map_solid_desc *desc) {
    dn_solid_rule rule = rule_from(pool, desc);
    uint64_t subject = subject_of(pool, rule);

    for (int i = DN_LIST_COUNT(pool, solids->rules); i-- > 0;) {
        if (subject_of(pool, *DN_LIST_GET(pool, solids->rules, i)) == subject) {
            DN_LIST_REMOVE(pool, solids->rules, i);
        }
    }

    if (DN_LIST_COUNT(pool, solids->rules) >= DN_MAP_SOLID_LIMIT) {
        return dn_fail("a map has at most %d rules for what is solid", DN_MAP_SOLID_LIMIT);
    }

    return DN_LIST_APPEND(pool, solids->rules, rule);
}

bool dn_solids_add(dn_registry *world, dn_map_solids *solids, const dn_map_solid_desc *descs,
                   int count) {
    if (count < 0 || (count > 0) != (descs != NULL)) {
        return dn_fail("`solids` and `solid_count` go together");
    }

    for (int i = 0; i < count; i++) {
        if (!check_desc(&descs[i]) || !add_rule(world->pool, solids, &descs[i])) {
            return false;
        }
    }

    return true;
}

static bool check_names(const dn_map *map, const dn_map_solid_desc *desc) {
    return (!is_given(desc->layer) || dn_map_find_layer(map, desc->layer)) &&
           (!is_given(desc->tileset) || dn_map_find_tileset(map, desc->tileset));
}

bool dn_map_set_solid(dn_registry *world, dn_entity map, const dn_map_solid_desc *desc) {
    const dn_map *shown =
        dn_begin_change(world, __func__, "dn_defer_call") ? dn_map_of(world, map) : NULL;
    if (!shown) {
        return false;
    }

    const dn_map_solids *present = DN_GET(world, map, dn_map_solids);
    dn_map_solids solids = present ? *present : (dn_map_solids){0};

    if (!desc) {
        return DN_REFUSE("the desc is NULL");
    }

    if (!check_names(shown, desc) || !dn_solids_add(world, &solids, desc, 1)) {
        return DN_REFUSE("%s", dn_error());
    }

    DN_SET(world, map, dn_map_solids, solids);
    dn_map_announce(&(dn_map_change){.world = world, .map = map});
    return true;
}

/* A cast in a parallel system declares nothing. Only structural calls change what is read here. */
dn_solid_rules dn_solid_rules_of(const dn_registry *world, dn_entity entity, const dn_map *map) {
    const dn_map_solids *solids = dn_peek(world, entity, DN_TYPE(dn_map_solids));
    dn_solid_rules rules = {.pool = world->pool, .map = map};

    if (solids) {
        int count = DN_LIST_COUNT(rules.pool, solids->rules);

        rules.items = DN_LIST_ITEMS(rules.pool, solids->rules);
        rules.count = count < DN_MAP_SOLID_LIMIT ? count : DN_MAP_SOLID_LIMIT;
    }

    return rules;
}

bool dn_solid_rules_choose(dn_solid_rules *rules, const dn_map_layer *layer) {
    bool blocks = false;

    rules->chosen = 0;
    for (int i = 0; i < rules->count; i++) {
        const char *name = DN_STRING_TEXT(rules->pool, rules->items[i].layer);

        if (!*name || dn_layer_is_within(layer, name)) {
            rules->chosen |= UINT64_C(1) << i;
            blocks |= !rules->items[i].passable;
        }
    }

    return blocks;
}

static bool fits_tile(const dn_solid_rules *rules, const dn_solid_rule *rule, dn_tile tile) {
    const char *name = DN_STRING_TEXT(rules->pool, rule->tileset);
    size_t count = (size_t)DN_LIST_COUNT(rules->pool, rule->tile_ids);
    if (!*name && count == 0) {
        return true;
    }

    const dn_tileset_model *tileset = dn_map_tileset_of(dn_model_of(rules->map), tile);
    if (!tileset || (*name && strcmp(tileset->tileset.name, name) != 0)) {
        return false;
    }

    int id = (int)dn_tile_id_in(tileset, tile);
    return count == 0 ||
           bsearch(&id, DN_LIST_ITEMS(rules->pool, rule->tile_ids), count, sizeof id, compare_ids);
}

/* Other engines' maps often have flags as text. */
static bool is_set(const dn_property *property) {
    if (!property || property->kind != DN_PROPERTY_STRING) {
        return property &&
               (property->number != 0 || *property->text || property->members.count > 0);
    }

    return *property->text && strcmp(property->text, "0") != 0 &&
           !dn_string_equal_folded(property->text, "false");
}

static bool fits(const dn_solid_rules *rules, const dn_solid_rule *rule, dn_tile tile,
                 const dn_map_object *shape) {
    const char *class_name = DN_STRING_TEXT(rules->pool, rule->class_name);
    const char *property = DN_STRING_TEXT(rules->pool, rule->property);
    const dn_tile_info *info = dn_map_tile_info(rules->map, tile);

    if (*class_name && strcmp(info->class_name, class_name) != 0 &&
        !(shape && strcmp(shape->class_name, class_name) == 0)) {
        return false;
    }

    if (*property) {
        const dn_property *own = shape ? dn_property_find(&shape->properties, property) : NULL;

        if (!is_set(own ? own : dn_property_find(&info->properties, property))) {
            return false;
        }
    }

    return fits_tile(rules, rule, tile);
}

dn_solidity dn_solid_rules_apply(const dn_solid_rules *rules, dn_tile tile,
                                 const dn_map_object *shape, dn_solidity solidity) {
    for (int i = rules->count; i-- > 0;) {
        const dn_solid_rule *rule = &rules->items[i];

        if ((rules->chosen >> i & 1) && fits(rules, rule, tile, shape)) {
            return (dn_solidity){!rule->passable, rule->one_way, rule->collision_layers};
        }
    }

    return solidity;
}

bool dn_map_object_is_wall(const dn_registry *world, dn_entity entity, const dn_map *map,
                           const dn_map_object *object) {
    dn_solid_rules rules = dn_solid_rules_of(world, entity, map);
    bool has_outline = object->shape != DN_OBJECT_POINT && object->shape != DN_OBJECT_TEXT;

    return has_outline && !dn_layer_has_parallax(object->layer) &&
           dn_solid_rules_choose(&rules, object->layer) &&
           dn_solid_rules_apply(&rules, object->tile, object, (dn_solidity){0}).solid;
}
