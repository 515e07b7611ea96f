/* The entities of a world's maps sleep by where they are, and not by where they came from: a crab
 * that has followed the hero stays awake, and one that walks out of the loaded maps stops there. */
#include "dunlin/sleep.h"

#include "dunlin/hierarchy.h"
#include "dunlin/query.h"
#include "map/world/world.h"

DN_TAG_DEFINE(dn_out_of_reach);

/* One pass over a world's entities. */
typedef struct survey {
    dn_worlds *worlds;
    dn_entity entity;
    const dn_map_world *world;
    const dn_world_layout *layout;
} survey;

static survey begin(dn_worlds *worlds, dn_entity entity) {
    const dn_map_world *world = DN_GET(worlds->world, entity, dn_map_world);
    survey run = {worlds, entity, world, dn_world_layout_of(worlds, world)};

    arrclear(worlds->found);
    arrclear(worlds->loaded);
    for (int i = 0; i < DN_LIST_COUNT(worlds->world, world->maps_); i++) {
        const dn_visited_map_ *visit = DN_LIST_GET(worlds->world, world->maps_, i);
        const dn_world_area *area =
            visit->is_loaded ? dn_world_area_of(run.layout, visit->map) : NULL;

        if (area) {
            arrput(worlds->loaded, area->rect);
        }
    }

    return run;
}

/* Children go with their parents. */
static bool belongs(const survey *run, dn_entity entity, dn_entity map) {
    const dn_world_member *member = DN_GET(run->worlds->world, map, dn_world_member);

    return member && dn_entity_equal(member->world, run->entity) &&
           dn_entity_is_null(dn_parent(run->worlds->world, entity));
}

static bool is_in_loaded_map(const survey *run, dn_vec2 position) {
    dn_vec2 point = dn_vec2_sub(position, run->world->position_);

    for (size_t i = 0; i < arrlenu(run->worlds->loaded); i++) {
        if (dn_rect_contains(run->worlds->loaded[i], point)) {
            return true;
        }
    }

    return false;
}

/* What lies in no map at all goes with the one that it came from. */
static bool is_in_play(const survey *run, dn_vec2 position, dn_entity map) {
    dn_vec2 point = dn_vec2_sub(position, run->world->position_);

    if (is_in_loaded_map(run, position)) {
        return true;
    }

    if (DN_HAS(run->worlds->world, map, dn_asleep)) {
        return false;
    }

    for (size_t i = 0; run->layout && i < arrlenu(run->layout->areas); i++) {
        if (dn_rect_contains(run->layout->areas[i].rect, point)) {
            return false;
        }
    }

    return true;
}

static dn_entity next_in_family(const dn_registry *world, dn_entity at) {
    dn_entity next = dn_first_child(world, at);

    for (; dn_entity_is_null(next) && !dn_entity_is_null(at); at = dn_parent(world, at)) {
        next = dn_next_sibling(world, at);
    }

    return next;
}

static bool carries_anchor(const dn_registry *world, dn_entity root) {
    dn_entity at = root;

    while (!dn_entity_is_null(at) && !DN_HAS(world, at, dn_map_anchor)) {
        at = next_in_family(world, at);
    }

    return !dn_entity_is_null(at);
}

static void set_asleep(dn_registry *world, dn_entity entity, bool asleep) {
    if (asleep && !DN_HAS(world, entity, dn_asleep)) {
        DN_ADD(world, entity, dn_asleep);
        DN_ADD(world, entity, dn_out_of_reach);
    } else if (!asleep && DN_HAS(world, entity, dn_out_of_reach)) {
        DN_REMOVE(world, entity, dn_out_of_reach);
        DN_REMOVE(world, entity, dn_asleep);
    }
}

static void set_all_found(dn_worlds *worlds, bool asleep) {
    dn_registry *world = worlds->world;

    for (size_t i = 0; i < arrlenu(worlds->found); i++) {
        for (dn_entity at = worlds->found[i]; dn_alive(world, at); at = next_in_family(world, at)) {
            set_asleep(world, at, asleep);
        }

        /* It has not travelled here from where it fell asleep. */
        const dn_transform *pose = DN_GET(world, worlds->found[i], dn_transform);
        if (!asleep && pose) {
            dn_teleport(world, worlds->found[i], pose->position);
        }
    }
}

void dn_world_send_to_sleep(dn_worlds *worlds, dn_entity map_world) {
    survey run = begin(worlds, map_world);

    for (dn_iter it = DN_QUERY(worlds->world, DN_READ(dn_from_map), DN_READ(dn_transform));
         dn_iter_each(&it);) {
        dn_entity map = DN_ITEM(&it, dn_from_map)->map;

        if (belongs(&run, it.entity, map) &&
            !is_in_play(&run, DN_ITEM(&it, dn_transform)->position, map) &&
            !carries_anchor(worlds->world, it.entity)) {
            arrput(worlds->found, it.entity);
        }
    }

    set_all_found(worlds, true);
}

static void wake(dn_worlds *worlds, dn_entity map_world, bool only_arrivals) {
    survey run = begin(worlds, map_world);

    for (dn_iter it = DN_QUERY(worlds->world, DN_READ(dn_from_map), DN_READ(dn_transform),
                               DN_WITH(dn_asleep), DN_WITH(dn_out_of_reach));
         dn_iter_each(&it);) {
        dn_entity map = DN_ITEM(&it, dn_from_map)->map;
        dn_vec2 position = DN_ITEM(&it, dn_transform)->position;

        if ((only_arrivals ? is_in_loaded_map(&run, position) : is_in_play(&run, position, map)) &&
            belongs(&run, it.entity, map)) {
            arrput(worlds->found, it.entity);
        }
    }

    set_all_found(worlds, false);
}

void dn_world_wake(dn_worlds *worlds, dn_entity map_world) {
    wake(worlds, map_world, false);
}

void dn_world_wake_arrivals(dn_worlds *worlds, dn_entity map_world) {
    wake(worlds, map_world, true);
}

static void find_roots_from(dn_worlds *worlds, dn_entity map) {
    arrclear(worlds->found);

    for (dn_iter it = DN_QUERY(worlds->world, DN_READ(dn_from_map), DN_WITH(dn_transform),
                               DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        if (dn_entity_equal(DN_ITEM(&it, dn_from_map)->map, map) &&
            dn_entity_is_null(dn_parent(worlds->world, it.entity))) {
            arrput(worlds->found, it.entity);
        }
    }
}

/* What has left the map stays where it is. */
void dn_world_move_map(dn_worlds *worlds, dn_entity map, dn_vec2 shift) {
    const dn_map *shown = dn_map_if_placed(worlds->world, map);
    dn_vec2 origin = DN_GET(worlds->world, map, dn_tilemap)->position;

    DN_MUT(worlds->world, map, dn_tilemap)->position = dn_vec2_add(origin, shift);
    find_roots_from(worlds, map);

    for (size_t i = 0; shown && i < arrlenu(worlds->found); i++) {
        dn_vec2 position = DN_GET(worlds->world, worlds->found[i], dn_transform)->position;

        if (dn_rect_is_near(shown->bounds, dn_vec2_sub(position, origin), (dn_vec2){0, 0})) {
            dn_teleport(worlds->world, worlds->found[i], dn_vec2_add(position, shift));
        }
    }
}

void dn_world_drop_sleepers(dn_worlds *worlds, dn_entity map) {
    find_roots_from(worlds, map);

    for (size_t i = 0; i < arrlenu(worlds->found); i++) {
        if (DN_HAS(worlds->world, worlds->found[i], dn_asleep)) {
            dn_destroy(worlds->world, worlds->found[i]);
        }
    }
}
