/* Grids that follow a map that is made and changed in code. */
#include "unit/nav/yard.h"

#include <string.h>

enum {
    FLOOR = 1,
    MUD = 2,
    WALL = 3,
    WATER = 4,
    BRIDGE = 5,
};

static dn_tiles ground;

/* From rows of digits, between spaces. With none, the map is infinite. */
static dn_entity open_level(const char *rows) {
    static const dn_property dear = {.name = "cost", .kind = DN_PROPERTY_INT, .number = 3};
    static const dn_property wet = {
        .name = "collision_layers", .kind = DN_PROPERTY_INT, .number = 2};
    static const dn_property open = {.name = "solid", .kind = DN_PROPERTY_BOOL};
    static const dn_tile_desc tiles[] = {
        {MUD - 1, .properties = {.items = &dear, .count = 1}},
        {WALL - 1, .solid = true},
        {WATER - 1, .solid = true, .properties = {.items = &wet, .count = 1}},
        {BRIDGE - 1, .properties = {.items = &open, .count = 1}}};
    dn_tile cells[128];
    int columns = (int)strcspn(rows, " ");
    int count = 0;

    for (; *rows; rows++) {
        cells[count] = (dn_tile)(*rows - '0');
        count += *rows != ' ';
    }

    yard_open();
    dn_id sheet = dn_texture_define(yard.scene->assets,
                                    &(dn_texture_desc){"sheet", .width = 50, .height = 10});
    dn_entity map = dn_map_spawn(
        yard.world,
        &(dn_map_spawn_desc){columns, columns ? count / columns : 0, columns == 0, 10, 10,
                             .tilesets = {{.texture = sheet, .tiles = tiles, .tile_count = 4}},
                             .layers = {{.name = "ground", .tiles = cells}, {.name = "over"}}});

    ground = dn_map_tiles(yard.world, map, "ground");
    return map;
}

static const char *first_row(dn_entity grid) {
    for (int x = 0; x < DN_GET(yard.world, grid, dn_nav_grid)->cells.w; x++) {
        rig_note("%d", dn_nav_cost(yard.world, grid, (dn_cell){x, 0}));
    }

    return rig_take_notes();
}

TEST(a_mask_says_which_walls_block_and_a_property_what_the_rest_cost) {
    dn_entity map = open_level("12344");
    dn_tiles over = dn_map_tiles(yard.world, map, "over");

    dn_tile_set(&over, (dn_cell){4, 0}, BRIDGE);
    assert_string_equal(first_row(dn_nav_grid_from_walls(yard.world, map, 3, "cost")), "1 3 0 0 0");
    assert_string_equal(first_row(dn_nav_grid_from_walls(yard.world, map, 1, NULL)), "1 1 0 1 1");
    assert_string_equal(first_row(dn_nav_grid_from_map(yard.world, map, "cost")), "1 3 1 1 1");
    assert_string_equal(first_row(dn_nav_grid_from_map(yard.world, map, "solid")), "1 1 0 0 1");
}

TEST(the_games_rules_of_solidity_reach_a_grid_that_is_already_there) {
    dn_entity map = open_level("123");
    dn_entity grid = dn_nav_grid_from_map(yard.world, map, "solid");

    assert_true(dn_map_set_solid(yard.world, map, &(dn_map_solid_desc){.property = "cost"}));
    assert_string_equal(first_row(grid), "1 0 0");
    dn_tile_set(&ground, (dn_cell){0, 0}, MUD);
    assert_string_equal(first_row(grid), "0 0 0");
}

TEST(a_layer_that_a_rule_moves_is_followed_alike_with_and_without_a_load) {
    dn_entity map = open_level("3211");
    dn_entity grid = dn_nav_grid_from_walls(yard.world, map, 1, "cost");

    dn_nav_set_cost(yard.world, grid, (dn_cell){1, 0}, 7);
    dn_nav_set_cost(yard.world, grid, (dn_cell){3, 0}, 8);
    dn_map_rule_for(yard.world, map, "ground")->offset.x = 10;
    assert_true(dn_game_save(yard.scene, "moved"));
    yard_run(1);
    assert_string_equal(first_row(grid), "1 0 3 8");

    yard_command("load moved");
    assert_string_equal(first_row(DN_FIRST(yard.world, DN_WITH(dn_nav_grid))), "1 0 3 8");
}

static void slide_ground(const dn_step *step) {
    dn_map_rule_for(step->world, ground.entity, "ground")->offset.x += 10;
}

TEST(a_layer_that_a_step_moves_is_followed_as_that_step_ends) {
    dn_entity map = open_level("311");
    dn_entity grid = dn_nav_grid_from_map(yard.world, map, "solid");

    dn_system_add(yard.world, &(dn_system_desc){.name = "slide", .run = slide_ground});
    yard_run(1);
    assert_string_equal(first_row(grid), "1 0 1");
    yard_run(1);
    assert_string_equal(first_row(grid), "1 1 0");
}

TEST(a_grid_that_sleeps_misses_no_change) {
    dn_entity map = open_level("111");
    dn_entity grid = dn_nav_grid_from_map(yard.world, map, "solid");
    dn_entity wide = dn_nav_grid_for_width(yard.world, grid, 1);

    DN_ADD(yard.world, grid, dn_asleep);
    DN_ADD(yard.world, wide, dn_asleep);
    dn_tile_set(&ground, (dn_cell){1, 0}, WALL);
    assert_string_equal(first_row(grid), "1 0 1");
    assert_string_equal(first_row(wide), "1 0 1");
}

TEST(a_cost_that_the_game_set_stays_until_a_wall_is_put_there) {
    dn_entity map = open_level("111");
    dn_entity grid = dn_nav_grid_from_walls(yard.world, map, 1, "cost");

    dn_nav_set_cost(yard.world, grid, (dn_cell){0, 0}, DN_NAV_BLOCKED);
    dn_nav_set_cost(yard.world, grid, (dn_cell){1, 0}, 7);
    dn_tile_set(&ground, (dn_cell){0, 0}, MUD);
    dn_tile_set(&ground, (dn_cell){2, 0}, MUD);
    assert_string_equal(first_row(grid), "0 7 3");

    dn_tile_set(&ground, (dn_cell){1, 0}, WALL);
    assert_string_equal(first_row(grid), "0 0 3");
}

TEST(a_rule_of_solidity_puts_a_wall_on_a_cost_that_the_game_set) {
    dn_entity map = open_level("123");
    dn_entity grid = dn_nav_grid_from_map(yard.world, map, "solid");

    for (int x = 0; x < 3; x++) {
        dn_nav_set_cost(yard.world, grid, (dn_cell){x, 0}, 7);
    }

    assert_true(dn_map_set_solid(yard.world, map, &(dn_map_solid_desc){.property = "cost"}));
    assert_string_equal(first_row(grid), "7 0 7");
}

TEST(agents_go_round_new_walls_to_a_goal_that_is_asleep) {
    dn_entity map = open_level("111 111");
    dn_entity goal = yard_goal(dn_nav_grid_from_map(yard.world, map, "solid"), (dn_vec2){25, 5});

    yard_run(1);
    DN_ADD(yard.world, goal, dn_asleep);
    dn_tile_set(&ground, (dn_cell){1, 0}, WALL);

    dn_entity agent = DN_SPAWN(yard.world, DN_VALUE(dn_transform, dn_transform_at(5, 5)),
                               DN_VALUE(dn_steering, dn_steering_of(goal, 10)));
    yard_run(1);
    assert_vec2(position_of(agent), 5, 6);
}

TEST(a_deferred_tile_and_a_rewind_are_followed_too) {
    dn_entity map = open_level("111");
    dn_entity grid = dn_nav_grid_from_map(yard.world, map, "solid");
    dn_snapshot *before = dn_snapshot_create();

    assert_true(dn_scene_capture(yard.scene, before));
    for (dn_iter it = DN_QUERY(yard.world, DN_WITH(dn_tilemap)); dn_iter_each(&it);) {
        dn_tile_set(&ground, (dn_cell){1, 0}, WALL);
    }

    yard_run(1);
    assert_int_equal(dn_nav_find_cells(yard.world, grid, (dn_cell){0, 0}, (dn_cell){2, 0}, NULL, 0),
                     0);
    assert_true(dn_scene_restore(yard.scene, before));
    assert_int_equal(dn_nav_find_cells(yard.world, grid, (dn_cell){0, 0}, (dn_cell){2, 0}, NULL, 0),
                     3);
    dn_snapshot_destroy(before);
}

TEST(the_grid_of_an_infinite_map_grows_with_its_tiles_as_far_as_the_limit) {
    dn_entity map = open_level("");
    dn_entity grid = dn_nav_grid_from_map(yard.world, map, "solid");
    dn_entity wide = dn_nav_grid_for_width(yard.world, grid, 3);

    dn_tile_set(&ground, (dn_cell){3, 3}, WALL);
    dn_nav_set_cost(yard.world, grid, (dn_cell){5, 5}, 9);
    dn_tile_set(&ground, (dn_cell){-20, 40}, WALL);

    dn_cell_range cells = DN_GET(yard.world, grid, dn_nav_grid)->cells;
    assert_true(cells.x == -32 && cells.y == 0 && cells.w == 48 && cells.h == 48);
    assert_int_equal(dn_nav_cost(yard.world, grid, (dn_cell){3, 3}), DN_NAV_BLOCKED);
    assert_int_equal(dn_nav_cost(yard.world, grid, (dn_cell){5, 5}), 9);
    assert_int_equal(dn_nav_cost(yard.world, wide, (dn_cell){-21, 41}), DN_NAV_BLOCKED);
    assert_int_equal(dn_nav_cost(yard.world, wide, (dn_cell){-22, 41}), 1);

    dn_tile_set(&ground, (dn_cell){5000, 0}, WALL);
    dn_tile_set(&ground, (dn_cell){3, 3}, FLOOR);
    assert_logged_once("a grid has from 1 to 2048 cells a side");
    assert_int_equal(dn_nav_cost(yard.world, grid, (dn_cell){3, 3}), 1);
}

TEST(an_agent_two_cells_wide_takes_the_gap_of_two_and_stops_beside_a_goal_at_the_wall) {
    dn_entity map = open_level("11111 11311 11311 11111 11111");
    dn_entity grid = dn_nav_grid_from_map(yard.world, map, "solid");
    dn_entity wide = dn_nav_grid_for_width(yard.world, grid, 2);
    dn_entity path = dn_nav_find_path(yard.world, wide, (dn_vec2){10, 10}, (dn_vec2){48, 2});

    assert_int_equal(DN_GET(yard.world, path, dn_path)->count, 4);
    assert_vec2(dn_path_point(yard.world, path, 1), 10, 40);
    assert_vec2(dn_path_point(yard.world, path, 2), 40, 40);
    assert_vec2(dn_path_point(yard.world, path, 3), 40, 10);

    dn_tile_set(&ground, (dn_cell){2, 4}, WALL);
    assert_true(dn_entity_is_null(
        dn_nav_find_path(yard.world, wide, (dn_vec2){10, 10}, (dn_vec2){40, 10})));
    assert_false(dn_nav_set_cost(yard.world, wide, (dn_cell){0, 0}, 2));
    assert_logged_once("set the cost in that");
    assert_true(dn_entity_is_null(dn_nav_grid_for_width(yard.world, wide, 2)));
    assert_logged_once("the grid is a wide one");
    assert_true(dn_entity_is_null(dn_nav_grid_for_width(yard.world, grid, DN_NAV_WIDTH_LIMIT + 1)));
    assert_logged_once("the width is 17");
}

TEST(following_tiles_allocates_nothing_once_warm) {
    dn_entity map = open_level("11111 11111 11111");
    size_t before = 0;

    dn_nav_grid_for_width(yard.world, dn_nav_grid_from_map(yard.world, map, "solid"), 2);
    for (int i = 0; i < 60; i++) {
        before = i == 30 ? test_allocation_count() : before;
        dn_tile_set(&ground, (dn_cell){2, 1}, i % 2 ? WALL : FLOOR);
        dn_registry_step(yard.world, 0.1f);
    }

    assert_int_equal(test_allocation_count(), before);
}
