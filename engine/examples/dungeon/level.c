/* The generator: a room in each of eight plots, and a ring of passages through them. */
#include "dungeon.h"

#include <stdlib.h>

enum {
    PLOT_WIDTH = COLUMNS / ROOM_COLUMNS,
    PLOT_HEIGHT = ROWS / 2,
};

/* The rooms go clockwise from the top left. */
static dn_cell_range plan_room(dn_random *random, int index) {
    int column = index < ROOM_COLUMNS ? index : ROOM_COUNT - 1 - index;
    dn_cell_range room = {column * PLOT_WIDTH, index / ROOM_COLUMNS * PLOT_HEIGHT, 0, 0};

    room.w = dn_random_int(random, 5, PLOT_WIDTH - 2);
    room.h = dn_random_int(random, 5, PLOT_HEIGHT - 3);
    room.x += dn_random_int(random, 1, PLOT_WIDTH - room.w - 1);
    room.y += dn_random_int(random, 2, PLOT_HEIGHT - room.h - 1);
    return room;
}

static void dig_passage(const dn_tiles *walls, dn_cell_range from, dn_cell_range to, int width) {
    dn_cell a = {from.x + from.w / 2, from.y + from.h / 2};
    dn_cell b = {to.x + to.w / 2, to.y + to.h / 2};
    dn_cell_range across = {a.x < b.x ? a.x : b.x, a.y, abs(a.x - b.x) + width, width};
    dn_cell_range down = {b.x, a.y < b.y ? a.y : b.y, width, abs(a.y - b.y) + width};

    dn_tiles_erase(walls, across, "rock");
    dn_tiles_erase(walls, down, "rock");
}

static void raise_pillars(const dn_tiles *walls, dn_cell_range room) {
    for (int i = 0; i < 4 && room.w >= 7 && room.h >= 6; i++) {
        dn_cell_range pillar = {room.x + 1 + i % 2 * (room.w - 3),
                                room.y + 1 + i / 2 * (room.h - 3), 1, 1};
        dn_tiles_paint(walls, pillar, "rock");
    }
}

void dig_level(dn_scene *scene, dn_entity map, dn_cell_range rooms[ROOM_COUNT]) {
    dn_tiles floor = dn_map_tiles(scene->world, map, "floor");
    dn_tiles walls = dn_map_tiles(scene->world, map, "walls");

    dn_tiles_paint(&floor, floor.map->cells, "flagstone");
    dn_tiles_paint(&walls, walls.map->cells, "rock");

    for (int i = 0; i < ROOM_COUNT; i++) {
        rooms[i] = plan_room(scene->random, i);
        dn_tiles_erase(&walls, rooms[i], "rock");
        raise_pillars(&walls, rooms[i]);
    }

    /* Only every second passage is wide enough for the ogre. */
    for (int i = 0; i < ROOM_COUNT; i++) {
        dig_passage(&walls, rooms[i], rooms[(i + 1) % ROOM_COUNT], 1 + i % 2);
    }
}
