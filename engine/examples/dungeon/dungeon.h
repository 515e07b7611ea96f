/* What the files of the dungeon share. */
#ifndef DUNGEON_H
#define DUNGEON_H

#include <dunlin/dunlin.h>

enum {
    COLUMNS = 40,
    ROWS = 22,
    CELL = 16,
    ROOM_COLUMNS = 4,
    ROOM_COUNT = 8,
    WALLS = 1, /* the collision layer */
};

/* Makes the textures, which a save needs as much as a new level does. */
void paint_art(dn_assets *assets);

/* Spawns a map with no tiles yet, whose terrains are "flagstone" and "rock". */
dn_entity spawn_empty_map(dn_registry *world);

/* Fills it with rock, and digs rooms and the passages between them. */
void dig_level(dn_scene *scene, dn_entity map, dn_cell_range rooms[ROOM_COUNT]);

#endif
