/* The entities of a world's maps sleep by where they are, and not by where they came from: a crab
 * that has followed the hero stays awake, and one that walks out of the loaded maps stops there. */
#include "dunlin/sleep.h"

#include "dunlin/hierarchy.h"
#include "dunlin/path.h"
#include "dunlin/query.h"
#include "map/objects.h"
#include "map/world/world.h"
#include "transform/family.h"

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

/* Children go with their parents. What has outlived its map has the world in place of that. */
static bool belongs(const survey *run, dn_entity entity, dn_entity map) {
    const dn_world_member *member = DN_GET(run->worlds->world, map, dn_world_member);

    return dn_entity_equal(member ? member->world : map, run->entity) &&
           dn_entity_is_null(dn_parent(run->worlds->world, entity));
}

/* In a loaded map, or near an anchor, as when it has jumped above the top of one. */
static bool is_within_reach(const survey *run, const dn_transform *pose) {
    if (!pose) {
        return false;
    }

    dn_vec2 point = dn_vec2_sub(pose->position, run->world->position_);

    for (size_t i = 0; i < arrlenu(run->worlds->loaded); i++) {
        if (dn_rect_contains(run->worlds->loaded[i], point)) {
            return true;
        }
    }

    return dn_world_is_near_anchor(run->worlds, run->world, (dn_rect){point.x, point.y, 0, 0}, 1);
}

/* What lies in no map at all, or has no place, goes with the one that it came from. */
static bool is_in_play(const survey *run, const dn_transform *pose, dn_entity map) {
    if (is_within_reach(run, pose)) {
        return true;
    }

    /* Without a place or a map, nothing would wake it. */
    if (dn_entity_equal(map, run->entity)) {
        return !pose;
    }

    if (DN_HAS(run->worlds->world, map, dn_asleep)) {
        return false;
    }

    for (size_t i = 0; pose && run->layout && i < arrlenu(run->layout->areas); i++) {
        if (dn_rect_contains(run->layout->areas[i].rect,
                             dn_vec2_sub(pose->position, run->world->position_))) {
            return false;
        }
    }

    return true;
}

static dn_entity next_below(dn_registry *world, dn_entity at, dn_entity root) {
    return DN_HAS(world, at, dn_family) ? dn_next_in_subtree(world, at, root) : DN_NO_ENTITY;
}

static bool carries_anchor(dn_registry *world, dn_entity root) {
    dn_entity at = root;

    while (!dn_entity_is_null(at) && !DN_HAS(world, at, dn_map_anchor)) {
        at = next_below(world, at, root);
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
        dn_entity root = worlds->found[i];

        for (dn_entity at = root; dn_alive(world, at); at = next_below(world, at, root)) {
            set_asleep(world, at, asleep);
        }

        /* It has not travelled here from where it fell asleep. */
        const dn_transform *pose = DN_GET(world, root, dn_transform);
        if (!asleep && pose) {
            dn_teleport(world, root, pose->position);
        }
    }
}

/* An entity that is awake still takes its layer and its tile's animation from its own map. */
static void keep_home(const survey *run, dn_entity map) {
    dn_registry *world = run->worlds->world;
    dn_tilemap *home = DN_HAS(world, map, dn_asleep) ? DN_MUT(world, map, dn_tilemap) : NULL;

    if (home) {
        home->time = run->world->time_;
        dn_world_files_want(run->worlds, home->map);
    }
}

void dn_world_send_to_sleep(dn_worlds *worlds, dn_entity map_world) {
    survey run = begin(worlds, map_world);

    for (dn_iter it = DN_QUERY(worlds->world, DN_READ(dn_from_map), DN_OPTIONAL(dn_transform));
         dn_iter_each(&it);) {
        dn_entity map = DN_ITEM(&it, dn_from_map)->map;

        if (!belongs(&run, it.entity, map)) {
            continue;
        }

        if (is_in_play(&run, DN_ITEM(&it, dn_transform), map) ||
            carries_anchor(worlds->world, it.entity)) {
            keep_home(&run, map);
        } else {
            arrput(worlds->found, it.entity);
        }
    }

    set_all_found(worlds, true);
}

static void wake(dn_worlds *worlds, dn_entity map_world, bool only_arrivals) {
    survey run = begin(worlds, map_world);

    for (dn_iter it = DN_QUERY(worlds->world, DN_READ(dn_from_map), DN_OPTIONAL(dn_transform),
                               DN_WITH(dn_asleep), DN_WITH(dn_out_of_reach));
         dn_iter_each(&it);) {
        dn_entity map = DN_ITEM(&it, dn_from_map)->map;
        const dn_transform *pose = DN_ITEM(&it, dn_transform);

        if ((only_arrivals ? is_within_reach(&run, pose) : is_in_play(&run, pose, map)) &&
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

    for (dn_iter it = DN_QUERY(worlds->world, DN_READ(dn_from_map), DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        if (dn_entity_equal(DN_ITEM(&it, dn_from_map)->map, map) &&
            dn_entity_is_null(dn_parent(worlds->world, it.entity))) {
            arrput(worlds->found, it.entity);
        }
    }
}

static void move_path(dn_registry *world, dn_entity entity, dn_vec2 shift) {
    dn_path *path = DN_MUT(world, entity, dn_path);

    for (int i = 0; path && i < DN_LIST_COUNT(world, path->points_); i++) {
        dn_vec2 *point = DN_LIST_MUT(world, path->points_, i);
        *point = dn_vec2_add(*point, shift);
    }
}

/* So that later edits to its objects are still followed. */
static void move_records(dn_registry *world, dn_entity map, dn_vec2 shift) {
    dn_map_objects *objects = DN_MUT(world, map, dn_map_objects);

    for (int i = 0; objects && i < DN_LIST_COUNT(world, objects->records); i++) {
        dn_object_record *record = DN_LIST_MUT(world, objects->records, i);
        record->origin = dn_vec2_add(record->origin, shift);
    }
}

/* What has left the map stays where it is. */
void dn_world_move_map(dn_worlds *worlds, dn_entity map, dn_vec2 shift) {
    dn_registry *world = worlds->world;
    const dn_map *shown = dn_map_if_placed(world, map);
    dn_vec2 origin = DN_GET(world, map, dn_tilemap)->position;

    DN_MUT(world, map, dn_tilemap)->position = dn_vec2_add(origin, shift);
    move_records(world, map, shift);
    find_roots_from(worlds, map);

    for (size_t i = 0; shown && i < arrlenu(worlds->found); i++) {
        const dn_transform *pose = DN_GET(world, worlds->found[i], dn_transform);

        if (!pose) {
            move_path(world, worlds->found[i], shift);
        } else if (dn_rect_is_near(shown->bounds, dn_vec2_sub(pose->position, origin),
                                   (dn_vec2){0, 0})) {
            dn_teleport(world, worlds->found[i], dn_vec2_add(pose->position, shift));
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

void dn_world_adopt(dn_worlds *worlds, dn_entity map_world, dn_entity map) {
    for (dn_iter it = DN_QUERY(worlds->world, DN_READ(dn_from_map), DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        if (dn_entity_equal(DN_ITEM(&it, dn_from_map)->map, map)) {
            DN_MUT(worlds->world, it.entity, dn_from_map)->map = map_world;
        }
    }
}
