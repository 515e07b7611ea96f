/* Maps that are made in code. */
#include "unit/map/cove.h"

#include <math.h>

static dn_map_spawn_desc room(void) {
    static const dn_tile floor[] = {1, 1, 1, 1, 2, 1};
    static const dn_tile_desc tiles[] = {{2, "rock", .solid = true}};

    return (dn_map_spawn_desc){
        .columns = 3,
        .rows = 2,
        .cell_width = 4,
        .cell_height = 4,
        .tilesets = {{.texture = dn_asset("sheet.png"), .tiles = tiles, .tile_count = 1}},
        .layers = {{.name = "floor", .tiles = floor}, {.name = "ground"}},
    };
}

static void spawn(dn_map_spawn_desc desc) {
    cove.level = dn_map_spawn(cove.world, &desc);
    if (dn_entity_is_null(cove.level)) {
        fail_msg("%s", dn_error());
    }
}

static void spawn_room_with_rock(void) {
    spawn(room());

    dn_tiles ground = cove_ground();
    assert_true(dn_tile_set(&ground, (dn_cell){2, 0}, dn_map_find_tile(ground.map, "rock")));
}

static void assert_room_with_rock(void) {
    cove.scene = dn_app_scene(cove.app, 0);
    cove.world = cove.scene->world;

    assert_cells(4, 2, "rrb. rgr.");
    assert_near(dn_cast(cove.world, (dn_vec2){0, 2}, (dn_vec2){40, 2}, 1, NULL).distance, 8, 0.01);
}

TEST(it_draws_and_blocks) {
    cove_open();
    spawn_room_with_rock();
    assert_room_with_rock();
}

TEST(a_save_loads_in_an_app_that_never_made_the_map) {
    cove_open();
    spawn_room_with_rock();

    dn_entity level = cove.level;
    dn_entity grid = dn_nav_grid_from_map(cove.world, level, "solid");

    assert_true(dn_scene_save(cove.scene, "level"));
    cove_open();
    rig_run(cove.app, "load level");
    assert_room_with_rock();

    cove.level = level;
    dn_tiles ground = cove_ground();
    assert_true(dn_tile_set(&ground, (dn_cell){0, 1}, 3));
    assert_int_equal(dn_nav_cost(cove.world, grid, (dn_cell){0, 1}), DN_NAV_BLOCKED);
}

TEST(a_rewind_brings_back_a_level_that_another_has_replaced) {
    dn_snapshot *past = dn_snapshot_create();
    dn_map_spawn_desc other = room();

    cove_open();
    spawn_room_with_rock();
    assert_true(dn_registry_capture(cove.world, past));

    other.columns = 2;
    dn_destroy(cove.world, cove.level);
    spawn(other);
    assert_cells(3, 2, "rr. rr.");
    assert_true(dn_registry_restore(cove.world, past));
    assert_room_with_rock();

    /* Nor does it need the assets of the scene that made it. */
    cove_open();
    assert_true(dn_registry_restore(cove.world, past));
    assert_room_with_rock();
    dn_snapshot_destroy(past);
}

TEST(a_kept_scene_keeps_it) {
    static const dn_scene_desc cave = {.name = "cave"};
    static const dn_scene_desc town = {.name = "town"};

    cove_open();
    cove_close();
    cove.app = rig_open(
        &(dn_app_desc){.scenes = {&cave, &town}, .width = COVE_WIDTH, .height = COVE_HEIGHT});
    cove.world = dn_app_scene(cove.app, 0)->world;
    spawn_room_with_rock();

    assert_true(dn_scene_keep(dn_app_scene(cove.app, 0), "cave"));
    rig_run(cove.app, "replace town");
    assert_cells(4, 2, ".... ....");
    dn_scene_replace(dn_app_scene(cove.app, 0), "cave", &(dn_change_desc){.key = "cave"});
    rig_frames(cove.app, 1);
    assert_room_with_rock();
}

TEST(a_tileset_may_come_from_tiled_and_the_map_reloads_with_it) {
    dn_map_spawn_desc desc = room();

    cove_open();
    cove_image("sets/white.png", 1, 4, "w");
    test_write(
        "sets/w.tsx",
        "<tileset name='w' tilewidth='4' tileheight='4'><image source='white.png'/></tileset>");
    desc.tilesets[1].file = dn_asset("sets/w.tsx");
    spawn(desc);

    dn_tiles ground = cove_ground();
    dn_tile_set(&ground, (dn_cell){0, 0}, dn_map_find_tileset(ground.map, "w")->first);
    assert_cells(2, 1, "wr");

    test_write("sets/w.tsx", "<tileset name='w' tilewidth='4' tileheight='4'><image "
                             "source='../sheet.png'/><tile id='0' type='red'/></tileset>");
    assert_int_equal(dn_resources_reload(dn_app_resources(cove.app)), 1);
    ground = cove_ground();
    assert_string_equal(dn_tile_info_at(&ground, (dn_cell){0, 0})->class_name, "red");
}

TEST(tiles_have_properties_outlines_and_frames) {
    static const dn_property properties[] = {
        {"say", DN_PROPERTY_STRING, .text = "\"%s\""},
        {"drag", DN_PROPERTY_FLOAT, .number = 0.1},
        {"glow", DN_PROPERTY_COLOR, .color = {1, 2, 3, 4}},
    };
    static const dn_vec2 post[] = {{3, 0}, {4, 0}, {4, 4}, {3, 4}};
    const dn_tile_desc tiles[] = {
        {0, .properties = {.items = properties, .count = 3}, .frame_count = 3, .frame_ms = 100},
        {1, .outline = post, .outline_count = 4}};
    dn_map_spawn_desc desc = room();

    cove_open();
    desc.tilesets[0].tiles = tiles;
    desc.tilesets[0].tile_count = 2;
    spawn(desc);

    const dn_properties *read = &dn_map_tile_info(dn_map_of(cove.world, cove.level), 1)->properties;
    assert_string_equal(dn_property_text(read, "say", ""), "\"%s\"");
    assert_near(dn_property_number(read, "drag", 0), 0.1, 0);
    assert_true(same_color(dn_property_find(read, "glow")->color, (dn_color){1, 2, 3, 4}));
    assert_near(dn_cast(cove.world, (dn_vec2){0, 6}, (dn_vec2){40, 6}, 1, NULL).distance, 7, 0.01);

    DN_MUT(cove.world, cove.level, dn_tilemap)->time = 0.25;
    assert_cells(1, 1, "b");
}

TEST(a_tileset_is_cut_with_its_margin_and_spacing_and_drawn_at_its_offset) {
    dn_map_spawn_desc desc = room();

    cove_open();
    cove_image("gaps.png", 5, 4,
               "mmmmm"
               "mrmgm"
               "mmmmm");
    desc.tilesets[0] = (dn_tileset_desc){
        .texture = dn_asset("gaps.png"), .margin = 4, .spacing = 4, .offset = {4, 0}};
    spawn(desc);
    assert_cells(4, 2, ".rrr .rgr");
}

TEST(an_infinite_map_takes_tiles_anywhere_and_a_layer_has_its_parallax) {
    dn_map_spawn_desc desc = room();

    cove_open();
    desc.infinite = true;
    desc.layers[1].parallax = DN_SOME((dn_vec2){0, 0.5f});
    spawn(desc);

    dn_tiles ground = cove_ground();
    assert_true(dn_tile_set(&ground, (dn_cell){-900, 700}, 2));
    assert_int_equal(dn_tile_get(&ground, (dn_cell){-900, 700}), 2);
    assert_vec2(ground.layer->parallax, 0, 0.5);
    assert_vec2(dn_map_layer_at(ground.map, 0)->parallax, 1, 1);
}

static void assert_fails(dn_map_spawn_desc desc, const char *cause) {
    assert_true(dn_entity_is_null(dn_map_spawn(cove.world, &desc)));
    assert_error(cause);
    assert_int_equal(dn_entity_count(cove.world), 0);
    test_clear_log();
}

TEST(a_bad_description_is_named_and_leaves_nothing) {
    dn_map_spawn_desc desc;

    cove_open();

    desc = room();
    desc.rows = 0;
    assert_fails(desc, "needs `columns` and `rows`");

    desc = room();
    desc.cell_width = 0;
    assert_fails(desc, "\"tilewidth\" is 0");

    desc = room();
    desc.skew.x = NAN;
    assert_fails(desc, "not finite");

    desc = room();
    desc.layers[1].name = "\xff";
    assert_fails(desc, "not UTF-8");

    desc = room();
    desc.tilesets[0].file = dn_asset("a.tsx");
    assert_fails(desc, "tileset 0 has a `file`");

    desc = room();
    desc.layers[1].tiles = (dn_tile[]){0, 0, 0, 0, 9, 0};
    assert_fails(desc, "layer \"ground\", cell (1, 1)");

    desc = room();
    desc.tilesets[0].texture = dn_asset("late");
    assert_fails(desc, "tilesets[0].image");
    dn_texture_define(cove.scene->assets, &(dn_texture_desc){"late", .width = 16, .height = 4});
    spawn(desc);
}
