/* Worlds of many maps.
 *
 * Which maps are in play follows from where the anchors are as a step begins or ends. The cameras
 * stand in for them only until there has been one, since a game may move a camera outside its
 * steps. The disk has no say: a step waits for a map that it needs.
 *
 *   read/world.c    the file, to the layout in this header
 *   stream.c        the component: placing maps, and choosing which are in play
 *   sleep.c         putting their entities to sleep, and waking them
 *   files.c         reading maps ahead, and letting go of them
 *   draw.c          the maps that are seen, but not in play */
#ifndef DUNLIN_MAP_WORLD_WORLD_H
#define DUNLIN_MAP_WORLD_WORLD_H

#include "dunlin/map_world.h"
#include "map/placed.h"

/* Both places are from the world's origin. */
typedef struct dn_world_area {
    dn_id map;
    dn_vec2 corner; /* the map's origin */
    dn_rect rect;
} dn_world_area;

/* The asset kind "world". */
typedef struct dn_world_layout {
    dn_world_area *areas; /* in the file's order; an array of core/array.h */
    dn_id_map by_map;     /* to the index */
} dn_world_layout;

extern const dn_loader_desc dn_world_loader;

static inline const dn_world_area *dn_world_area_of(const dn_world_layout *layout, dn_id map) {
    ptrdiff_t index = layout && map != 0 ? dn_id_map_get_index(&layout->by_map, map) : -1;
    return index >= 0 ? &layout->areas[index] : NULL;
}

/* Whether a point is in a rectangle that is grown by `margin` on every side. */
static inline bool dn_rect_is_near(dn_rect rect, dn_vec2 point, dn_vec2 margin) {
    return point.x >= rect.x - margin.x && point.x <= rect.x + rect.w + margin.x &&
           point.y >= rect.y - margin.y && point.y <= rect.y + rect.h + margin.y;
}

/* On each map that a world has placed. */
typedef struct dn_world_member {
    dn_entity world;
} dn_world_member;
DN_TYPE_DECLARE(dn_world_member);

/* On a world that has had an anchor, and so no longer goes by the cameras. */
DN_TAG_DECLARE(dn_anchored);

/* On what a world has put to sleep, and so may wake. What the game has put to sleep stays so. */
DN_TAG_DECLARE(dn_out_of_reach);

/* A map's file that is in memory, or on its way. */
typedef struct dn_world_file {
    dn_id map;
    dn_assets *hold; /* an owner of its own, so that the scene's progress does not show it */
    int idle;
} dn_world_file;

/* Part of the module's state. None of it needs saving. The lists are arrays of core/array.h. */
typedef struct dn_worlds {
    dn_registry *world;
    dn_assets *assets;
    const struct dn_camera *camera; /* the scene's own */
    dn_world_file *files;
    dn_id *placing; /* the maps whose hooks are running */

    /* Scratch. */
    dn_entity *entities, *found;
    dn_vec2 *anchors; /* empty unless a world is being streamed */
    dn_rect *loaded;
} dn_worlds;

dn_worlds *dn_worlds_of(const dn_registry *world);

/* For the module's descriptor. */
void dn_worlds_install(dn_worlds *worlds, dn_registry *world, dn_assets *assets);
void dn_worlds_end_step(dn_registry *world, float dt);
void dn_worlds_draw(dn_registry *world, dn_canvas *canvas);
void dn_worlds_free(dn_worlds *worlds);

/* NULL if the file does not load. */
const dn_world_layout *dn_world_layout_of(const dn_worlds *worlds, const dn_map_world *world);

/* NULL if the map has never been in play. */
const dn_visited_map_ *dn_world_visit_of(dn_registry *registry, const dn_map_world *world,
                                         dn_id map);

/* Whether a part of a world is within so many times its reach of an anchor. */
bool dn_world_is_near_anchor(const dn_worlds *worlds, const dn_map_world *world, dn_rect part,
                             float reaches);

/* Starts reading a map if need be, and keeps it for a while. */
void dn_world_files_want(dn_worlds *worlds, dn_id map);

/* Lets go of those that have not been wanted for long. Call it twice a step. */
void dn_world_files_age(dn_worlds *worlds);
void dn_world_files_free(dn_worlds *worlds);

/* Puts to sleep the entities of a world's maps that are out of play; and wakes those that are in.
 */
void dn_world_send_to_sleep(dn_worlds *worlds, dn_entity map_world);
void dn_world_wake(dn_worlds *worlds, dn_entity map_world);

/* Wakes only those that the game has moved to a loaded map or an anchor, which is quicker. */
void dn_world_wake_arrivals(dn_worlds *worlds, dn_entity map_world);

/* Moves a map with the entities that came from it. */
void dn_world_move_map(dn_worlds *worlds, dn_entity map, dn_vec2 shift);

/* Destroys the entities that came from a map, or that a world has adopted, and are asleep. */
void dn_world_drop_sleepers(dn_worlds *worlds, dn_entity map);

/* Has the entities of a map that is gone name the world in its place, so that they still sleep. */
void dn_world_adopt(dn_worlds *worlds, dn_entity map_world, dn_entity map);

#endif
