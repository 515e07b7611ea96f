/* A generated dungeon. A click walks there, and a right click digs or builds a wall in sight. Take
 * every gem to go deeper. Monsters chase what they can see, and the ogre needs two cells of room.
 */
#include "dungeon.h"

#include <stdio.h>

enum {
    SIGHT = 10 * CELL,
    THINKING_STEPS = 15,
};

/* Anything that walks, and the grid on which it finds its way. */
typedef struct Walker {
    dn_entity grid;
    float reach; /* within which a monster catches the hero */
} Walker;
DN_TYPE_DEFINE(Walker, DN_FIELDS(DN_FIELD(Walker, grid), DN_FIELD(Walker, reach)));

DN_TAG_DECLARE(Gem);
DN_TAG_DEFINE(Gem);

typedef struct Game {
    dn_entity map, hero;
    int depth, watchers;
    float light[COLUMNS * ROWS]; /* from 0 to 1; a cell that has been seen keeps a little */
} Game;
DN_TYPE_DEFINE(Game, DN_FIELDS(DN_FIELD(Game, map), DN_FIELD(Game, hero), DN_FIELD(Game, depth),
                               DN_FIELD(Game, watchers), DN_ARRAY_FIELD(Game, light)));

static dn_vec2 place_of(const dn_registry *world, dn_entity entity) {
    return DN_GET(world, entity, dn_transform)->position;
}

static dn_entity spawn_figure(dn_registry *world, const char *name, dn_cell_range room, int down) {
    int x = room.x + room.w / 2;
    int y = room.y + room.h / 2 + down;

    return DN_SPAWN(world, DN_VALUE(dn_sprite, dn_sprite_of(dn_asset(name))),
                    DN_VALUE(dn_transform,
                             dn_transform_at(((float)x + 0.5f) * CELL, ((float)y + 0.5f) * CELL)));
}

static dn_entity spawn_walker(dn_registry *world, const char *name, dn_cell_range room, float speed,
                              Walker walker) {
    dn_entity entity = spawn_figure(world, name, room, 0);

    DN_SET(world, entity, Walker, walker);
    DN_SET(world, entity, dn_follower, dn_follower_of(DN_NO_ENTITY, speed));
    return entity;
}

static void start_level(dn_scene *scene, int depth) {
    Game *game = scene->state;
    dn_registry *world = scene->world;
    dn_cell_range rooms[ROOM_COUNT];

    dn_registry_clear(world);
    *game = (Game){.map = spawn_empty_map(world), .depth = depth};
    dig_level(scene, game->map, rooms);

    dn_entity grid = dn_nav_grid_from_walls(world, game->map, WALLS, NULL);
    dn_entity wide = dn_nav_grid_for_width(world, grid, 2);
    float speed = 30 + 6 * (float)depth;

    for (int i = 1; i < ROOM_COUNT; i++) {
        DN_ADD(world, spawn_figure(world, "gem", rooms[i], -1), Gem);
    }

    game->hero = spawn_walker(world, "hero", rooms[0], 110, (Walker){grid, 0});
    spawn_walker(world, "ogre", rooms[2], speed, (Walker){wide, CELL});
    spawn_walker(world, "goblin", rooms[4], speed * 1.5f, (Walker){grid, CELL / 2.0f});
    spawn_walker(world, "goblin", rooms[6], speed * 1.5f, (Walker){grid, CELL / 2.0f});
}

static bool enter(dn_scene *scene) {
    paint_art(scene->assets);
    scene->camera->zoom = 2;
    scene->camera->position = (dn_vec2){COLUMNS * CELL / 2.0f, ROWS * CELL / 2.0f};
    dn_ui_label(scene->ui, &(dn_node_desc){.id = "status",
                                           .layout = {.anchor = DN_ANCHOR_TOP, .margin = {0, 8}}});

    /* A save holds the whole level. */
    if (!scene->from_save) {
        start_level(scene, 1);
    }

    return DN_BIND(scene->controls, "walk", "mouse:left") &&
           DN_BIND(scene->controls, "dig", "mouse:right");
}

/* Where there is no way, it stands still. */
static void walk_to(dn_registry *world, dn_entity entity, dn_vec2 goal) {
    dn_entity path =
        dn_nav_find_path(world, DN_GET(world, entity, Walker)->grid, place_of(world, entity), goal);
    dn_follower *follower = DN_MUT(world, entity, dn_follower);

    dn_defer_destroy(world, follower->path);
    *follower = dn_follower_of(path, follower->speed);
}

static bool can_see(dn_registry *world, dn_vec2 eye, dn_vec2 point) {
    return dn_vec2_distance(eye, point) < SIGHT &&
           dn_entity_is_null(dn_cast(world, eye, point, WALLS, NULL).entity);
}

/* A ray to just short of a cell, so that walls are lit too. */
static bool can_see_cell(const dn_tiles *walls, dn_vec2 eye, dn_cell cell) {
    dn_vec2 middle = dn_cell_center(walls, cell);
    float half = CELL / 2.0f + 1;

    return can_see(walls->world, eye,
                   (dn_vec2){dn_clamp(eye.x, middle.x - half, middle.x + half),
                             dn_clamp(eye.y, middle.y - half, middle.y + half)});
}

static void cast_light(Game *game, const dn_tiles *walls, dn_vec2 eye) {
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        dn_cell cell = {i % COLUMNS, i / COLUMNS};
        float away = dn_vec2_distance(eye, dn_cell_center(walls, cell)) / SIGHT;
        float wanted = can_see_cell(walls, eye, cell) ? dn_clamp(1.2f - 0.7f * away, 0, 1)
                                                      : dn_fmin(game->light[i], 0.3f);

        game->light[i] += (wanted - game->light[i]) / 4;
    }
}

/* The walls choose their tiles, and both grids follow, by themselves. */
static void dig_or_build(const dn_tiles *walls, dn_vec2 eye, dn_cell cell) {
    dn_cell_range one = {cell.x, cell.y, 1, 1};
    bool is_inside = cell.x > 0 && cell.y > 0 && cell.x < COLUMNS - 1 && cell.y < ROWS - 1;

    if (!is_inside || !can_see_cell(walls, eye, cell)) {
        return;
    }

    if (dn_tile_has_terrain(walls, cell, "rock")) {
        dn_tiles_erase(walls, one, "rock");
    } else if (dn_vec2_distance(eye, dn_cell_center(walls, cell)) >= CELL) {
        dn_tiles_paint(walls, one, "rock");
    }
}

static void obey(dn_scene *scene, const dn_tiles *walls, dn_entity hero) {
    dn_registry *world = scene->world;
    dn_cell cell = dn_cell_at(walls, dn_input_pointer_world(scene->input));

    if (dn_input_pressed(scene->input, "walk")) {
        walk_to(world, hero, dn_cell_center(walls, cell));
    } else if (dn_input_pressed(scene->input, "dig")) {
        dig_or_build(walls, place_of(world, hero), cell);
        walk_to(world, hero, place_of(world, hero));
    }
}

/* Returns whether the hero is caught. */
static bool hunt(dn_scene *scene, Game *game, dn_vec2 prey) {
    dn_entity watchers[ROOM_COUNT];
    bool is_caught = false;

    game->watchers = 0;
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(Walker), DN_WRITE(dn_sprite));
         dn_iter_each(&it);) {
        dn_vec2 eye = place_of(scene->world, it.entity);
        bool sees = can_see(scene->world, eye, prey);

        DN_ITEM_MUT(&it, dn_sprite)->visible = sees;
        if (sees && !dn_entity_equal(it.entity, game->hero)) {
            watchers[game->watchers++] = it.entity;
            is_caught |= dn_vec2_distance(eye, prey) < DN_ITEM(&it, Walker)->reach;
        }
    }

    for (int i = 0; i < game->watchers && scene->steps % THINKING_STEPS == 0; i++) {
        walk_to(scene->world, watchers[i], prey);
    }

    return is_caught;
}

static void step(dn_scene *scene) {
    Game *game = scene->state;
    dn_registry *world = scene->world;
    dn_tiles walls = dn_map_tiles(world, game->map, "walls");
    dn_vec2 here = place_of(world, game->hero);
    int gems = (int)DN_COUNT(world, DN_WITH(Gem));
    char status[64];

    obey(scene, &walls, game->hero);
    cast_light(game, &walls, here);

    for (dn_iter it = DN_QUERY(world, DN_WITH(Gem)); dn_iter_each(&it);) {
        if (dn_vec2_distance(place_of(world, it.entity), here) < CELL / 2.0f) {
            dn_defer_destroy(world, it.entity);
        }
    }

    if (hunt(scene, game, here) || gems == 0) {
        start_level(scene, gems == 0 ? game->depth + 1 : 1);
    }

    snprintf(status, sizeof status, "Depth %d    Gems left %d    %s", game->depth, gems,
             game->watchers > 0 ? "Seen!" : "Hidden");
    dn_ui_set_text(scene->ui, dn_ui_find(scene->ui, "status"), status);
}

/* At the top left of a cell: the mean of the four that meet there. */
static dn_color darkness_at(const Game *game, int x, int y) {
    float light = 0;

    for (int i = 0; i < 4; i++) {
        dn_cell cell = {x - i % 2, y - i / 2};

        if (cell.x >= 0 && cell.y >= 0 && cell.x < COLUMNS && cell.y < ROWS) {
            light += game->light[cell.y * COLUMNS + cell.x] / 4;
        }
    }

    return dn_color_fade(dn_rgb(0x0b0918), 0.86f * (1 - light));
}

static void draw_way(dn_scene *scene, dn_entity hero) {
    const dn_follower *follower = DN_GET(scene->world, hero, dn_follower);
    int dots = dn_alive(scene->world, follower->path) ? (int)(follower->remaining / 8) : 0;

    for (int i = 0; i < dots; i++) {
        float along = follower->distance + follower->remaining - 8 * (float)i;
        dn_draw_circle(scene->canvas, dn_path_at(scene->world, follower->path, along),
                       i == 0 ? 2.5f : 1, dn_rgb(0xffe08a));
    }
}

static void draw(dn_scene *scene) {
    const Game *game = scene->state;

    /* The torch, between the map and the figures. */
    dn_draw_set_layer(scene->canvas, -1, 1);
    dn_draw_set_blend(scene->canvas, DN_BLEND_ADD);
    dn_draw_circle_gradient(scene->canvas, place_of(scene->world, game->hero), 3 * CELL,
                            dn_rgb(0x48280c), DN_BLACK);

    dn_draw_set_blend(scene->canvas, DN_BLEND_NORMAL);
    dn_draw_set_layer(scene->canvas, 1, 0);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int x = i % COLUMNS;
        int y = i / COLUMNS;

        dn_draw_rect_gradient(scene->canvas,
                              (dn_rect){(float)x * CELL, (float)y * CELL, CELL, CELL},
                              darkness_at(game, x, y), darkness_at(game, x + 1, y),
                              darkness_at(game, x + 1, y + 1), darkness_at(game, x, y + 1));
    }

    draw_way(scene, game->hero);
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {
        .name = "dungeon",
        .state = DN_TYPE(Game),
        .enter = enter,
        .step = step,
        .draw = draw,
        .background = dn_rgb(0x0b0918),
    };
    dn_app_desc app = {
        .name = "Dungeon",
        .scenes = {&scene},
        .components = {DN_TYPE(Walker), DN_TYPE(Gem)},
    };

    return dn_main(&app, argc, argv);
}
