/* Worlds of many maps. Most cases have a row of ten, each 16 pixels wide, with one crab. */
#include "unit/map/cove.h"

#include "map/read/pattern.h"
#include "resource/owners.h"

#include <stdio.h>

enum {
    LONG_ENOUGH = 150 /* steps, for a file to be unloaded */
};

static dn_entity land, hero;

static bool enter(dn_scene *scene) {
    static const dn_map_solid_desc ground = {.layer = "ground"};

    land = dn_map_world_place(scene->world, dn_asset("land.world"),
                              &(dn_map_desc){.solids = &ground, .solid_count = 1});
    hero = DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(8, 2)),
                    DN_DEFAULT(dn_map_anchor));

    DN_MUT(scene->world, land, dn_map_world)->reach = (dn_vec2){4, 4};
    return true;
}

static void find_scene(void) {
    cove.scene = dn_app_scene(cove.app, 0);
    cove.world = cove.scene->world;
}

static void start(void) {
    static const dn_scene_desc scene = {.name = "land", .enter = enter};
    static const dn_app_desc desc = {.scenes = {&scene},
                                     .components = {DN_TYPE(Crab)},
                                     .width = COVE_WIDTH,
                                     .height = COVE_HEIGHT};

    cove_close();
    cove.app = RIG_TRY(&desc, "--user-dir", test_path("user"));
    assert_non_null(cove.app);
    find_scene();
    rig_frames(cove.app, 1);
}

static void begin(void) {
    cove_open();
    test_write("Crab.prefab.json", "{\"components\": {\"Crab\": {\"gold\": 9}}}");
    test_write("land.world",
               "{\"type\": \"world\", \"patterns\": [{\"regexp\": "
               "\"m(\\\\d+)_(\\\\d+)\\\\.tmx\", \"multiplierX\": 16, \"multiplierY\": 4}]}");

    for (int i = 0; i < 10; i++) {
        char name[32];

        snprintf(name, sizeof name, "m%d_0.tmx", i);
        test_write(name, MAP(4, 1,
                             SHEET LAYER_OF("id='1' name='ground'",
                                            "1,1,1,2") "<objectgroup id='2'><object id='1' "
                                                       "type='Crab' x='8' y='2'/></objectgroup>"));
    }

    start();
}

static void walk_to(float x, int steps) {
    dn_teleport(cove.world, hero, (dn_vec2){x, 2});
    rig_frames(cove.app, steps);
}

static dn_entity only_crab(void) {
    assert_int_equal(DN_COUNT(cove.world, DN_WITH(Crab)), 1);
    return DN_FIRST(cove.world, DN_WITH(Crab));
}

static bool has_floor(float x) {
    return !dn_entity_is_null(
        dn_cast(cove.world, (dn_vec2){x, -4}, (dn_vec2){x, 2}, DN_ALL_LAYERS, NULL).entity);
}

static uint64_t scene_hash(void) {
    uint64_t hash = 0;

    assert_true(dn_scene_hash(cove.scene, &hash));
    return hash;
}

static void change_first_map(void) {
    dn_tiles tiles = dn_map_tiles(
        cove.world, dn_map_world_load(cove.world, land, dn_asset("m0_0.tmx")), "ground");

    assert_true(dn_tile_set(&tiles, (dn_cell){1, 0}, 3));
    DN_MUT(cove.world, only_crab(), Crab)->gold = 1;
}

static void expect_first_map_changed(void) {
    walk_to(8, 2);
    assert_int_equal(DN_GET(cove.world, only_crab(), Crab)->gold, 1);
    assert_cells(5, 1, "rbrgr");
    assert_true(has_floor(6));
}

TEST(only_the_maps_near_an_anchor_are_in_play) {
    begin();
    walk_to(8, 1);
    assert_true(has_floor(2));
    assert_false(has_floor(18));

    walk_to(14, 2);
    assert_true(has_floor(18));
    assert_int_equal(DN_COUNT(cove.world, DN_WITH(Crab)), 2);

    walk_to(88, 2);
    assert_false(has_floor(2));
    assert_vec2(DN_GET(cove.world, only_crab(), dn_transform)->position, 88, 2);
    assert_int_equal(DN_COUNT(cove.world, DN_WITH(Crab), DN_OPTIONAL(dn_asleep)), 3);
    assert_true(dn_map_world_at(cove.world, land, (dn_vec2){150, 1}) == dn_asset("m9_0.tmx"));
    assert_near(dn_map_world_area(cove.world, land, dn_asset("m9_0.tmx")).x, 144, 0);
}

TEST(a_map_is_unloaded_and_comes_back_with_its_changes) {
    begin();
    change_first_map();
    dn_camera_jump(cove.scene->camera, (dn_vec2){1000, 0});
    walk_to(152, LONG_ENOUGH);
    assert_null(dn_assets_find(cove.scene->assets, "map", dn_asset("m0_0.tmx")));

    dn_camera_jump(cove.scene->camera, (dn_vec2){48, 32});
    assert_cells(5, 1, "rbrgr");
    expect_first_map_changed();
}

TEST(the_changes_of_a_sleeping_map_are_saved) {
    begin();
    change_first_map();
    walk_to(152, 1);
    rig_run(cove.app, "save slot");
    start();
    rig_run(cove.app, "load slot");
    find_scene();

    /* What is asleep follows its prefab too. */
    test_write("Crab.prefab.json", "{\"components\": {\"Crab\": {\"gold\": 9, \"speed\": 4}}}");
    assert_true(dn_resources_reload(dn_app_resources(cove.app)) > 0);
    expect_first_map_changed();
    assert_near(DN_GET(cove.world, only_crab(), Crab)->speed, 4, 0);
}

static uint64_t play_there_and_back(void) {
    walk_to(152, LONG_ENOUGH);
    walk_to(14, 2);
    return scene_hash();
}

TEST(neither_the_camera_nor_what_is_in_memory_reaches_play) {
    dn_snapshot *before = dn_snapshot_create();

    begin();
    change_first_map();
    assert_true(dn_scene_capture(cove.scene, before));
    dn_camera_jump(cove.scene->camera, (dn_vec2){1000, 0});
    uint64_t unseen = play_there_and_back();

    assert_true(dn_scene_restore(cove.scene, before));
    cove.scene->camera->zoom = 0.25f;
    assert_true(play_there_and_back() == unseen);
    dn_snapshot_destroy(before);
}

TEST(the_grid_of_a_sleeping_map_keeps_its_walls) {
    begin();
    dn_entity first = dn_map_world_load(cove.world, land, dn_asset("m0_0.tmx"));
    dn_entity grid = dn_nav_grid_from_map(cove.world, first, "solid");

    dn_camera_jump(cove.scene->camera, (dn_vec2){1000, 0});
    walk_to(152, LONG_ENOUGH);
    assert_int_equal(dn_nav_cost(cove.world, grid, (dn_cell){0, 0}), DN_NAV_BLOCKED);
    assert_null(dn_assets_find(cove.scene->assets, "map", dn_asset("m0_0.tmx")));
}

TEST(an_entity_sleeps_by_where_it_is) {
    begin();
    dn_entity crab = only_crab();
    dn_entity claw = DN_SPAWN(cove.world, DN_DEFAULT(dn_transform));

    dn_set_parent(cove.world, claw, crab, DN_KEEP_LOCAL);
    dn_teleport(cove.world, crab, (dn_vec2){90, 2});
    rig_frames(cove.app, 1);
    assert_true(DN_HAS(cove.world, claw, dn_asleep));

    walk_to(88, 1);
    assert_false(DN_HAS(cove.world, crab, dn_asleep) || DN_HAS(cove.world, claw, dn_asleep));
    assert_vec2(DN_GET(cove.world, claw, dn_world_transform)->current.origin, 90, 2);
}

TEST(a_sleeper_wakes_when_it_is_brought_near_or_made_an_anchor) {
    begin();
    dn_entity crab = only_crab();

    walk_to(88, 1);
    dn_teleport(cove.world, crab, (dn_vec2){90, 2});
    rig_frames(cove.app, 1);
    assert_false(DN_HAS(cove.world, crab, dn_asleep));

    walk_to(8, 1);
    assert_true(DN_HAS(cove.world, crab, dn_asleep));
    DN_ADD(cove.world, crab, dn_map_anchor);
    rig_frames(cove.app, 1);
    assert_false(DN_HAS(cove.world, crab, dn_asleep));
    assert_true(has_floor(90));
}

TEST(what_the_game_has_put_to_sleep_stays_so) {
    begin();
    dn_entity crab = only_crab();
    dn_entity claw = DN_SPAWN(cove.world, DN_DEFAULT(dn_transform), DN_DEFAULT(dn_asleep));

    dn_set_parent(cove.world, claw, crab, DN_KEEP_LOCAL);
    walk_to(88, 1);
    walk_to(8, 1);
    assert_false(DN_HAS(cove.world, crab, dn_asleep));
    assert_true(DN_HAS(cove.world, claw, dn_asleep));

    DN_ADD(cove.world, crab, dn_asleep);
    walk_to(14, 1);
    assert_true(DN_HAS(cove.world, crab, dn_asleep));
}

TEST(a_sleepers_timers_and_tweens_wait_for_it) {
    begin();
    dn_entity crab = only_crab();
    dn_entity timer =
        dn_timer_start(cove.world, &(dn_timer_desc){"pinch", .seconds = 1, .owner = crab});

    DN_TWEEN(cove.world, crab, Crab, .field = "speed", .to = dn_tween_number(60), .seconds = 1);
    walk_to(88, 90);
    assert_near(dn_timer_left(cove.world, timer), 1, 0.02);
    assert_near(DN_GET(cove.world, crab, Crab)->speed, 0, 1.01);

    walk_to(8, 30);
    assert_near(dn_timer_left(cove.world, timer), 0.5, 0.02);
    assert_near(DN_GET(cove.world, crab, Crab)->speed, 30, 1.01);
}

TEST(a_tween_that_is_itself_asleep_can_be_cancelled) {
    begin();
    dn_entity tween = DN_TWEEN(cove.world, only_crab(), Crab, .field = "speed",
                               .to = dn_tween_number(1), .seconds = 1);

    DN_ADD(cove.world, tween, dn_asleep);
    dn_tween_cancel_all(cove.world, only_crab());
    DN_REMOVE(cove.world, tween, dn_asleep);
    rig_frames(cove.app, 2);
    assert_false(dn_alive(cove.world, tween));
}

TEST(a_generated_map_that_sleeps_is_restored_into_another_scene) {
    dn_snapshot *snapshot = dn_snapshot_create();

    cove_open();
    dn_entity map = dn_map_spawn(cove.world, &(dn_map_spawn_desc){.columns = 3,
                                                                  .rows = 1,
                                                                  .cell_width = 4,
                                                                  .cell_height = 4,
                                                                  .layers = {{.name = "ground"}}});

    DN_ADD(cove.world, map, dn_asleep);
    assert_true(dn_registry_capture(cove.world, snapshot));
    cove_open();
    assert_true(dn_registry_restore(cove.world, snapshot));
    assert_non_null(dn_map_of(cove.world, map));
    dn_snapshot_destroy(snapshot);
}

/* The same world afresh, with a hero who is no anchor. */
static void begin_without_anchor(void) {
    begin();
    dn_destroy(cove.world, only_crab());
    dn_destroy(cove.world, land);
    dn_destroy(cove.world, hero);
    enter(cove.scene);
    DN_REMOVE(cove.world, hero, dn_map_anchor);
}

TEST(without_an_anchor_maps_load_round_the_cameras) {
    begin_without_anchor();
    cove.scene->camera->follow = hero;
    cove.scene->camera->smoothing = 100;
    walk_to(88, 1);
    assert_vec2(DN_GET(cove.world, only_crab(), dn_transform)->position, 88, 2);

    cove.scene->camera->follow = DN_NO_ENTITY;
    dn_camera_jump(cove.scene->camera, (dn_vec2){24, 2});
    rig_frames(cove.app, 1);
    assert_true(has_floor(24));
    assert_false(has_floor(88));

    dn_camera second = dn_camera_of((dn_rect){0, 0, 8, 8});

    second.follow = hero;
    DN_SPAWN(cove.world, DN_VALUE(dn_camera, second));
    rig_frames(cove.app, 1);
    assert_true(has_floor(24) && has_floor(88));
}

TEST(once_there_has_been_an_anchor_the_camera_has_no_say_even_after_a_load) {
    begin();
    dn_destroy(cove.world, hero);
    dn_camera_jump(cove.scene->camera, (dn_vec2){88, 2});
    rig_run(cove.app, "save slot");
    start();
    rig_run(cove.app, "load slot");
    find_scene();
    rig_frames(cove.app, 2);
    assert_true(has_floor(8));
    assert_false(has_floor(88));
}

static void feel_for_floor(const dn_step *step) {
    *(bool *)step->user = has_floor(88);
}

TEST(casts_meet_a_map_in_the_step_that_it_begins) {
    static bool has_met;

    begin();
    dn_system_add(cove.world,
                  &(dn_system_desc){.name = "feel", .run = feel_for_floor, .user = &has_met});
    walk_to(88, 1);
    assert_true(has_met);
}

TEST(an_entity_that_jumps_above_the_maps_stays_awake_beside_the_hero) {
    begin();
    dn_entity crab = only_crab();

    dn_teleport(cove.world, crab, (dn_vec2){88, -1});
    walk_to(88, 1);
    assert_false(DN_HAS(cove.world, crab, dn_asleep));

    walk_to(152, 1);
    assert_true(DN_HAS(cove.world, crab, dn_asleep));

    walk_to(88, 1);
    assert_false(DN_HAS(cove.world, crab, dn_asleep));
}

TEST(an_animated_tile_goes_on_playing_away_from_its_own_map) {
    begin();
    test_write("m0_0.tmx",
               MAP(4, 1,
                   SHEET_WITH("<tile id='0'><animation><frame tileid='0' duration='500'/><frame "
                              "tileid='1' duration='5000'/></animation></tile>")
                       LAYER("1,1,1,1") "<objectgroup><object id='1' type='Crab' gid='1' x='4' "
                                        "y='4'/></objectgroup>"));
    start();
    dn_entity crab = only_crab();

    dn_teleport(cove.world, crab, (dn_vec2){88, 2});
    walk_to(88, 1);
    assert_near(DN_GET(cove.world, crab, dn_sprite)->source.x, 0, 0);
    rig_frames(cove.app, 40);
    assert_near(DN_GET(cove.world, crab, dn_sprite)->source.x, 4, 0);
}

static void write_patrol(int crab_x) {
    char text[512];

    snprintf(
        text, sizeof text,
        MAP(4, 1,
            SHEET LAYER("1,1,1,1") "<objectgroup><object id='1' type='Crab' x='%d' y='2'>"
                                   "<properties><property name='friend' type='object' "
                                   "value='2'/></properties></object><object id='2' x='1' "
                                   "y='2'><polyline points='0,0 8,0'/></object></objectgroup>"),
        crab_x);
    test_write("m0_0.tmx", text);
}

TEST(a_map_that_is_moved_takes_its_paths_along_and_still_follows_edits) {
    begin();
    write_patrol(8);
    start();
    dn_entity crab = only_crab();

    test_write("land.world", "{\"maps\": [{\"fileName\": \"m0_0.tmx\", \"x\": 4, \"y\": 0}]}");
    assert_true(dn_resources_reload(dn_app_resources(cove.app)) > 0);
    rig_frames(cove.app, 1);
    assert_vec2(dn_path_at(cove.world, DN_GET(cove.world, crab, Crab)->friend, 3), 8, 2);

    write_patrol(10);
    assert_true(dn_resources_reload(dn_app_resources(cove.app)) > 0);
    rig_frames(cove.app, 1);
    assert_vec2(DN_GET(cove.world, crab, dn_transform)->position, 14, 2);
}

TEST(starting_a_map_afresh_leaves_none_of_its_paths) {
    begin();
    write_patrol(8);
    start();
    dn_entity first = dn_map_world_load(cove.world, land, dn_asset("m0_0.tmx"));

    walk_to(88, 1);
    dn_destroy(cove.world, first);
    walk_to(8, 1);
    assert_int_equal(DN_COUNT(cove.world, DN_WITH(dn_path), DN_OPTIONAL(dn_asleep)), 1);
}

TEST(a_steady_step_allocates_nothing) {
    begin();
    rig_frames(cove.app, 5);

    size_t before = test_allocation_count();
    rig_frames(cove.app, 5);
    assert_int_equal(test_allocation_count(), before);
}

TEST(a_map_that_is_moved_in_the_file_takes_its_entities_along) {
    begin();
    dn_entity crab = only_crab();

    test_write("land.world", "{\"maps\": [{\"fileName\": \"m0_0.tmx\", \"x\": 4, \"y\": 0}]}");
    assert_true(dn_resources_reload(dn_app_resources(cove.app)) > 0);
    rig_frames(cove.app, 1);
    assert_cells(6, 1, ".rrrg.");
    assert_vec2(DN_GET(cove.world, crab, dn_transform)->position, 12, 2);
}

TEST(destroying_a_world_leaves_only_what_is_awake) {
    begin();
    walk_to(88, 1);
    dn_destroy(cove.world, land);
    assert_int_equal(dn_entity_count(cove.world), 2);
    only_crab();
}

/* The first map's crab follows the hero to the sixth, and its own map is started afresh. */
static dn_entity make_orphan(void) {
    begin();
    dn_entity first = dn_map_world_load(cove.world, land, dn_asset("m0_0.tmx"));
    dn_entity crab = only_crab();

    dn_teleport(cove.world, crab, (dn_vec2){86, 2});
    walk_to(88, 2);
    dn_destroy(cove.world, first);
    walk_to(88, 1);
    assert_true(dn_alive(cove.world, crab) && !DN_HAS(cove.world, crab, dn_asleep));
    return crab;
}

TEST(an_entity_that_outlives_its_map_still_sleeps_and_wakes_and_goes_with_the_world) {
    dn_entity crab = make_orphan();

    walk_to(152, 2);
    assert_true(DN_HAS(cove.world, crab, dn_asleep));
    walk_to(88, 2);
    assert_false(DN_HAS(cove.world, crab, dn_asleep));

    walk_to(152, 2);
    dn_destroy(cove.world, land);
    assert_false(dn_alive(cove.world, crab));
}

TEST(one_that_has_no_map_to_go_with_and_stands_in_none_wakes_near_an_anchor) {
    dn_entity crab = make_orphan();

    dn_teleport(cove.world, crab, (dn_vec2){300, 2});
    walk_to(88, 2);
    assert_true(DN_HAS(cove.world, crab, dn_asleep));
    walk_to(298, 2);
    assert_false(DN_HAS(cove.world, crab, dn_asleep));
}

TEST(a_broken_map_is_reported_once_and_the_rest_play_on) {
    begin();
    test_write("m9_0.tmx", "<map/>");
    start();
    walk_to(146, 3);
    assert_logged_once("m9_0.tmx");
    assert_true(has_floor(130));
}

static bool ask_for_own_map(dn_map_object_call *call) {
    assert_true(dn_entity_is_null(dn_map_world_load(call->world, land, dn_asset("m0_0.tmx"))));
    assert_error("being placed");
    call->skip = true;
    return true;
}

TEST(the_worlds_hook_sees_each_maps_objects) {
    begin();
    dn_destroy(cove.world, only_crab());
    dn_destroy(cove.world, land);
    land = dn_map_world_place(cove.world, dn_asset("land.world"),
                              &(dn_map_desc){.on_object = ask_for_own_map});
    assert_true(dn_alive(cove.world, dn_map_world_load(cove.world, land, dn_asset("m0_0.tmx"))));
    assert_int_equal(DN_COUNT(cove.world, DN_WITH(Crab)), 0);
}

TEST(an_entity_is_behind_the_roof_of_the_map_that_it_has_walked_into) {
    begin();
    for (int i = 0; i < 2; i++) {
        test_write(
            i == 0 ? "m0_0.tmx" : "m1_0.tmx",
            MAP(4, 1,
                SHEET LAYER("1,1,1,1") "<objectgroup name='life'><object id='1' "
                                       "type='Crab' gid='2' x='12' y='4'/></objectgroup>" LAYER(
                                           "0,3,0,0")));
    }

    start();
    dn_entity crab = only_crab();

    walk_to(16, 1);
    dn_teleport(cove.world, crab, (dn_vec2){20, 2});
    rig_frames(cove.app, 1);
    cove_draw();
    assert_string_equal(cove_letters(17, 1, 4, 1, 2), "rgbb");
}

TEST(faults_in_a_world_name_their_place) {
    static const char *const cases[][2] = {
        {"{\"maps\": [{\"fileName\": \"lost.tmx\"}]}", "maps[0]: "},
        {"{\"patterns\": [{\"regexp\": \"m(\\\\d)\"}]}", "two groups"},
        {"{\"patterns\": [{\"regexp\": \"(a)|(b)\"}]}", "\"|\" is not supported"},
        {"{\"patterns\": [{\"regexp\": \"(a)(b)\", \"multiplierY\": 0}]}", "multiplierY"},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        cove_open();
        test_write("bad.world", cases[i][0]);
        assert_true(dn_entity_is_null(dn_map_world_place(cove.world, dn_asset("bad.world"), NULL)));
        assert_error(cases[i][1]);
    }
}

TEST(patterns_match_as_regular_expressions_do) {
    static const struct {
        const char *pattern, *name;
        int x, y; /* 99 if it does not match */
    } cases[] = {
        {"ow-p0*(\\d+)-n0*(\\d+)-o0000\\.tmx", "ow-p0010-n0000-o0000.tmx", 10, 0},
        {"(-?\\d+)_(-?[0-9]+)", "map_-3_-12.tmx", -3, -12},
        {"^(?P<x>\\d{2})(?<y>\\d{1,})\\.tmx$", "12345.tmx", 12, 345},
        {"(\\d+?)(\\d+)", "123", 1, 23},
        {".*(\\d+)[^\\d](\\d+)", "12x34", 2, 34},
        {"^(\\d)(\\d)$", "123", 99, 99},
        {"a*a*a*a*a*a*a*a*a*a*a*a*(b)(c)", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", 99,
         99},
    };
    dn_pattern pattern;

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        int numbers[2] = {99, 99};

        assert_true(dn_pattern_parse(&pattern, cases[i].pattern));
        assert_int_equal(dn_pattern_find(&pattern, cases[i].name, numbers), cases[i].x != 99);
        assert_int_equal(numbers[0], cases[i].x);
        assert_int_equal(numbers[1], cases[i].y);
    }
}
