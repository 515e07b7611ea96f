#include "unit/nav/yard.h"

#include "data/file.h"

#include "render/image_file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define TILE(id, type, value)                                                            \
    "<tile id='" #id "'><properties><property name='cost' type='" type "' value='" value \
    "'/></properties></tile>"
#define MAP(orientation, tiles)                                                             \
    "<map orientation='" orientation "' tilewidth='4' tileheight='6' width='5' height='1'>" \
    "<tileset firstgid='1' tilewidth='4' tileheight='6'><image source='sheet.png'/>" tiles  \
    "</tileset><layer name='ground'><data encoding='csv'>0,1,2,2,1</data></layer>"          \
    "<layer name='over'><data encoding='csv'>0,0,0,3,4</data></layer></map>"

static dn_entity open_map(const char *tmx) {
    static const dn_color pixels[16 * 6];

    yard_open();
    assert_true(dn_png_write(test_path("sheet.png"), pixels, 16, 6));
    return yard_place(tmx);
}

/* The cells of a way, as "00 10 21". */
static const char *route(dn_entity grid, dn_cell from, dn_cell to) {
    dn_cell cells[32];
    size_t count = dn_nav_find_cells(yard.world, grid, from, to, cells, DN_COUNT_OF(cells));

    for (size_t i = 0; i < count; i++) {
        rig_note("%d%d", cells[i].x, cells[i].y);
    }

    return rig_take_notes();
}

TEST(a_way_cuts_no_corner_and_goes_round_what_is_dear) {
    yard_open();

    assert_string_equal(route(yard_grid(".# .."), (dn_cell){0, 0}, (dn_cell){1, 1}), "00 01 11");
    assert_string_equal(route(yard_grid(".2. ..."), (dn_cell){0, 0}, (dn_cell){2, 0}), "00 11 20");
    assert_string_equal(route(yard_grid(".2. .2."), (dn_cell){0, 0}, (dn_cell){2, 0}), "00 10 20");
    assert_string_equal(route(yard_grid("."), (dn_cell){0, 0}, (dn_cell){0, 0}), "00");
}

TEST(a_search_that_fails_says_why) {
    yard_open();
    dn_entity grid = yard_grid(".# #.");

    assert_string_equal(route(grid, (dn_cell){0, 0}, (dn_cell){1, 1}), "");
    assert_error("there is no way from cell (0, 0) to (1, 1)");
    assert_string_equal(route(grid, (dn_cell){0, 0}, (dn_cell){1, 0}), "");
    assert_error("cell (1, 0) is blocked");
    assert_true(
        dn_entity_is_null(dn_nav_find_path(yard.world, grid, (dn_vec2){NAN, 0}, (dn_vec2){0})));
    assert_error("is outside the grid");
}

TEST(ties_owe_nothing_to_earlier_searches) {
    char first[64];

    yard_open();
    dn_entity grid = yard_grid("...... ...... ..#... ...... ......");
    snprintf(first, sizeof first, "%s", route(grid, (dn_cell){0, 2}, (dn_cell){5, 2}));

    route(grid, (dn_cell){5, 4}, (dn_cell){0, 0});
    assert_string_equal(route(grid, (dn_cell){0, 2}, (dn_cell){5, 2}), first);
    assert_int_equal(dn_nav_find_cells(yard.world, grid, (dn_cell){0, 2}, (dn_cell){5, 2}, NULL, 0),
                     6);
}

TEST(a_found_path_has_only_its_ends_and_its_turns) {
    yard_open();
    dn_entity grid = yard_grid(".... ###. ###.");
    dn_entity path = dn_nav_find_path(yard.world, grid, (dn_vec2){1, 2}, (dn_vec2){38, 27});

    assert_int_equal(DN_GET(yard.world, path, dn_path)->count, 3);
    assert_vec2(dn_path_point(yard.world, path, 0), 1, 2);
    assert_vec2(dn_path_point(yard.world, path, 1), 35, 5);
    assert_vec2(dn_path_point(yard.world, path, 2), 38, 27);
}

TEST(in_the_open_a_field_points_straight_at_its_goal) {
    yard_open();
    dn_entity goal = yard_goal(yard_grid("..... ..... ..... ....#"), (dn_vec2){2, 3});

    assert_vec2(dn_flow_field_direction(yard.world, goal, (dn_vec2){42, 33}), 0, 0);
    assert_vec2(dn_flow_field_direction(yard.world, goal, (dn_vec2){38, 18}), -12 / 13.0,
                -5 / 13.0);
    assert_vec2(dn_flow_field_direction(yard.world, goal, (dn_vec2){5, 7}), -0.6, -0.8);
    assert_vec2(dn_flow_field_direction(yard.world, goal, (dn_vec2){-5, 7}), 0, 0);
}

TEST(a_goal_in_a_wall_or_outside_is_still_approached) {
    yard_open();
    dn_entity grid = yard_grid("...#");

    assert_near(dn_flow_field_cost(yard.world, yard_goal(grid, (dn_vec2){35, 5}), (dn_vec2){0}), 3,
                0);
    assert_near(dn_flow_field_cost(yard.world, yard_goal(grid, (dn_vec2){25, -80}), (dn_vec2){0}),
                2, 0);
}

TEST(a_large_grid_keeps_every_cost_and_goes_as_a_whole) {
    static uint8_t costs[150 * 130];

    for (size_t i = 0; i < sizeof costs; i++) {
        costs[i] = i % 251;
    }

    yard_open();
    dn_nav_grid_desc desc = {{-7, 3, 150, 130}, {1, 1}, .costs = costs};
    dn_entity grid = dn_nav_grid_spawn(yard.world, &desc);

    for (int i = 0; i < (int)sizeof costs; i++) {
        assert_int_equal(dn_nav_cost(yard.world, grid, (dn_cell){i % 150 - 7, i / 150 + 3}),
                         i % 251);
    }

    /* The last cell costs 19499 % 251. */
    dn_entity goal = yard_goal(grid, (dn_vec2){142.5f, 132.5f});
    assert_near(dn_flow_field_cost(yard.world, goal, (dn_vec2){141.5f, 132.5f}), 172, 0);

    dn_destroy(yard.world, grid);
    assert_int_equal(dn_entity_count(yard.world), 1);
    assert_true(isinf(dn_flow_field_cost(yard.world, goal, (dn_vec2){141.5f, 132.5f})));
}

TEST(a_field_follows_costs_that_a_restore_or_a_load_brings_back) {
    yard_open();
    dn_entity grid = yard_grid(".3.");
    dn_entity goal = yard_goal(grid, (dn_vec2){25, 5});
    dn_snapshot *before = dn_snapshot_create();

    assert_true(dn_registry_capture(yard.world, before));
    dn_nav_set_cost(yard.world, grid, (dn_cell){1, 0}, 7);
    assert_near(dn_flow_field_cost(yard.world, goal, (dn_vec2){0}), 8, 0);
    assert_true(dn_scene_save(yard.scene, "seven"));

    assert_true(dn_registry_restore(yard.world, before));
    assert_near(dn_flow_field_cost(yard.world, goal, (dn_vec2){0}), 4, 0);

    yard_command("load seven");
    assert_near(dn_flow_field_cost(yard.world, goal, (dn_vec2){0}), 8, 0);
    dn_snapshot_destroy(before);
}

TEST(the_topmost_tile_with_the_property_gives_the_cost) {
    dn_entity map = open_map(
        MAP("orthogonal", TILE(0, "int", "9") TILE(1, "bool", "true") TILE(2, "float", "2")));
    dn_entity grid = dn_nav_grid_from_map(yard.world, map, "cost");

    for (int x = 0; x < 5; x++) {
        rig_note("%d", dn_nav_cost(yard.world, grid, (dn_cell){x, 0}));
    }

    assert_notes("1 9 0 2 9");
    assert_vec2(dn_nav_cell_center(DN_GET(yard.world, grid, dn_nav_grid), (dn_cell){1, 0}), 106,
                203);
}

TEST(a_tile_without_the_property_takes_that_of_its_layer_or_group) {
    dn_entity map = open_map(
        "<map orientation='orthogonal' width='3' height='1' tilewidth='4' tileheight='6'>"
        "<tileset firstgid='1' name='s' tilewidth='4' tileheight='6'><image "
        "source='sheet.png'/>" TILE(
            1, "int",
            "7") "</tileset><group id='1' name='walls'>"
                 "<properties><property name='cost' type='bool' value='true'/></properties>"
                 "<layer id='2' name='inner'><data "
                 "encoding='csv'>0,1,2</data></layer></group></map>");
    dn_entity grid = dn_nav_grid_from_map(yard.world, map, "cost");

    for (int x = 0; x < 3; x++) {
        rig_note("%d", dn_nav_cost(yard.world, grid, (dn_cell){x, 0}));
    }

    assert_notes("1 0 7");
}

TEST(a_map_that_does_not_fit_is_named_with_its_fault) {
    dn_entity map = open_map(MAP("orthogonal", TILE(2, "float", "1.5")));

    assert_true(dn_entity_is_null(dn_nav_grid_from_map(yard.world, map, "cost")));
    assert_error("yard.tmx: layer \"over\", cell (3, 0): \"cost\" must be a bool, or a whole");
}

static void ask_the_way(const dn_step *step) {
    dn_flow_field_cost(step->world, DN_NO_ENTITY, (dn_vec2){0});
}

TEST(misuse_is_refused) {
    yard_open();
    dn_entity grid = yard_grid("..");
    dn_nav_grid_desc huge = {{0, 0, DN_NAV_SIDE_LIMIT + 1, 1}, .cell_size = {1, 1}};

    assert_true(dn_entity_is_null(dn_nav_grid_spawn(yard.world, &huge)));
    assert_logged_once("from 1 to 2048 cells a side");
    assert_false(dn_nav_set_cost(yard.world, grid, (dn_cell){2, 0}, 1));
    assert_error("cell (2, 0) is outside the grid");
    assert_string_equal(route(DN_NO_ENTITY, (dn_cell){0, 0}, (dn_cell){0, 0}), "");
    assert_logged_once("is not a grid");

    dn_system_add(yard.world,
                  &(dn_system_desc){.name = "ask", .run = ask_the_way, .parallel = true});
    yard_run(1);
    assert_logged_once("dn_flow_field_cost");
}

enum {
    MAZE_SIDE = 12,
    MAZE_CELLS = MAZE_SIDE * MAZE_SIDE
};

static dn_cell somewhere(dn_random *random) {
    int place = dn_random_int(random, 0, MAZE_CELLS - 1);
    return (dn_cell){place % MAZE_SIDE, place / MAZE_SIDE};
}

/* A new grid of the same costs has no history that could mislead it. */
static void assert_way_as_in_a_new_grid(dn_entity grid, dn_cell from, dn_cell to) {
    uint8_t costs[MAZE_CELLS];
    dn_cell way[MAZE_CELLS] = {0};
    dn_cell expected[MAZE_CELLS] = {0};

    for (int i = 0; i < MAZE_CELLS; i++) {
        costs[i] = dn_nav_cost(yard.world, grid, (dn_cell){i % MAZE_SIDE, i / MAZE_SIDE});
    }

    dn_nav_grid_desc desc = {{0, 0, MAZE_SIDE, MAZE_SIDE}, {10, 10}, .costs = costs};
    dn_entity fresh = dn_nav_grid_spawn(yard.world, &desc);

    assert_int_equal(dn_nav_find_cells(yard.world, grid, from, to, way, MAZE_CELLS),
                     dn_nav_find_cells(yard.world, fresh, from, to, expected, MAZE_CELLS));
    assert_memory_equal(way, expected, sizeof way);
    dn_destroy(yard.world, fresh);
}

TEST(a_search_follows_each_change_of_cost_and_each_rewind) {
    dn_snapshot *snapshot = dn_snapshot_create();
    dn_random random = {5};
    uint8_t costs[MAZE_CELLS];

    yard_open();
    memset(costs, 3, sizeof costs);
    dn_entity grid = dn_nav_grid_spawn(
        yard.world, &(dn_nav_grid_desc){{0, 0, MAZE_SIDE, MAZE_SIDE}, {10, 10}, .costs = costs});

    for (int i = 0; i < 900; i++) {
        if (i % 30 == 0) {
            assert_true(dn_scene_capture(yard.scene, snapshot));
        } else if (i % 30 == 10) {
            assert_true(dn_scene_restore(yard.scene, snapshot));
        }

        dn_cell changed = somewhere(&random);
        assert_true(dn_nav_set_cost(yard.world, grid, changed, dn_random_int(&random, 0, 4)));

        dn_cell from = somewhere(&random);
        assert_way_as_in_a_new_grid(grid, from, somewhere(&random));
    }

    dn_snapshot_destroy(snapshot);
}

TEST(a_grid_is_one_entity_and_its_clone_has_costs_of_its_own) {
    yard_open();
    dn_entity grid =
        dn_nav_grid_spawn(yard.world, &(dn_nav_grid_desc){{0, 0, 100, 100}, .cell_size = {10, 10}});
    dn_entity clone = dn_clone(yard.world, grid);

    assert_int_equal(dn_entity_count(yard.world), 2);
    assert_true(dn_nav_set_cost(yard.world, clone, (dn_cell){99, 99}, 5));
    assert_true(dn_nav_set_cost(yard.world, grid, (dn_cell){0, 0}, 7));
    assert_int_equal(dn_nav_cost(yard.world, grid, (dn_cell){99, 99}), 1);

    dn_destroy(yard.world, grid);
    yard_command("save grids");
    yard_command("load grids");
    assert_int_equal(dn_nav_cost(yard.world, clone, (dn_cell){0, 0}), 1);
    assert_int_equal(dn_nav_cost(yard.world, clone, (dn_cell){99, 99}), 5);
}

TEST(a_layers_offset_moves_its_walls) {
    yard_open();
    dn_texture_define(yard.scene->assets,
                      &(dn_texture_desc){"wall.png", .width = 10, .height = 10});
    dn_entity level = yard_place(
        "<map orientation='orthogonal' width='4' height='1' tilewidth='10' tileheight='10'>"
        "<tileset firstgid='1' tilewidth='10' tileheight='10'><image source='wall.png'/></tileset>"
        "<layer name='walls' offsetx='18'>"
        "<properties><property name='solid' type='bool' value='true'/></properties>"
        "<data encoding='csv'>1,0,0,0</data></layer></map>");
    dn_entity grid = dn_nav_grid_from_map(yard.world, level, "solid");

    for (int x = 0; x < 4; x++) {
        assert_int_equal(dn_nav_cost(yard.world, grid, (dn_cell){x, 0}), x != 2);
    }
}

static void assert_old_stairs(const char *name) {
    dn_entity path = dn_find_entity(yard.world, name);

    assert_int_equal(DN_GET(yard.world, path, dn_path)->count, 40);
    assert_vec2(dn_path_at(yard.world, path, 385), 195, 190);

    for (int i = 0; i < 40; i++) {
        int stair = i / 2;
        assert_vec2(dn_path_point(yard.world, path, i), 10 * (stair + i % 2), 10 * stair);
    }
}

static void assert_old_grid(const char *name) {
    dn_entity grid = dn_find_entity(yard.world, name);

    for (int i = 0; i < 140 * 130; i++) {
        assert_int_equal(dn_nav_cost(yard.world, grid, (dn_cell){i % 140, i / 140}),
                         i == 1 ? DN_NAV_BLOCKED : 1 + i % 251);
    }

    /* Round the wall by (0, 1), (1, 2), (2, 2) and (2, 1), since the third row is cheap. */
    assert_int_equal(dn_nav_find_cells(yard.world, grid, (dn_cell){0, 0}, (dn_cell){2, 0}, NULL, 0),
                     6);
}

/* Dunlin 1.0 wrote the file. It holds stairs of 40 points and 10 pixels a side, a walker 300 pixels
 * up them at 60 a second, a triangle, a grid of 18 chunks, and clones of the stairs and the grid.
 */
TEST(paths_and_grids_load_whole_from_the_linked_entities_of_an_old_save) {
    size_t size = 0;
    void *file = dn_file_read(PROJECT_DIR "/tests/unit/nav/files/ways-1.0.save", &size);

    test_write_bytes("user/ways.save", file, size);
    dn_free(file);
    yard_open();
    yard_command("load ways");
    assert_int_equal(test_count_logged("ways.save"), 0);
    yard_command("save again");
    yard_command("load again");

    assert_int_equal(dn_entity_count(yard.world), 6);
    assert_old_stairs("stairs");
    assert_old_stairs("stairs clone");
    assert_vec2(dn_path_at(yard.world, dn_find_entity(yard.world, "loop"), 95), 15, 20);
    assert_old_grid("grid");
    assert_old_grid("grid clone");

    dn_entity walker = dn_find_entity(yard.world, "walker");
    yard_run(30);
    assert_vec2(position_of(walker), 200, 190);
}
