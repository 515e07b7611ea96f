/* Lists that show a scene's data, and the script word that drags their items. */
#include "unit/app/rig.h"

typedef struct Pack {
    DN_LIST(int) slots;
} Pack;

DN_TYPE_DEFINE(Pack, DN_FIELDS(DN_LIST_FIELD(Pack, slots)));

static dn_scene *town_scene, *menu_scene;

static Pack pack_of(dn_registry *world, int first) {
    Pack pack = {0};

    for (int i = 0; i < 500; i++) {
        DN_LIST_APPEND(world, pack.slots, first + i);
    }

    return pack;
}

static bool take(const dn_command_call *call) {
    dn_scene *scene = call->user;
    dn_drop drop;

    return dn_command_drop(call, &drop) &&
           DN_LIST_REMOVE(scene->world, ((Pack *)scene->state)->slots, drop.from_index);
}

static bool enter_town(dn_scene *scene) {
    dn_registry *world = scene->world;
    dn_node row = dn_ui_row(scene->ui, NULL);

    town_scene = scene;
    *(Pack *)scene->state = pack_of(world, 1000);
    DN_SINGLETON_SET(world, Pack, pack_of(world, 2000));
    dn_set_name(world, DN_SPAWN(world, DN_VALUE(Pack, pack_of(world, 3000))), "hero");

    dn_ui_list(scene->ui, &(dn_node_desc){row, "bag", .items = "state.slots", .drag = "coin"});
    dn_ui_label(scene->ui, &(dn_node_desc){row, "well", "Well", .accepts = "coin", .drop = "take"});
    return dn_scene_add_command(scene, "take", DN_DROP_USAGE, take);
}

static bool enter_menu(dn_scene *scene) {
    menu_scene = scene;
    return dn_ui_alive(scene->ui, dn_ui_list(scene->ui, &(dn_node_desc){.id = "shown"}));
}

static const dn_scene_desc town = {"town", .enter = enter_town, .state = DN_TYPE(Pack)};
static const dn_scene_desc menu = {"menu", .enter = enter_menu};
static const dn_app_desc game = {.scenes = {&town, &menu}, .components = {DN_TYPE(Pack)}};

static const char *text_of(const dn_scene *scene, const char *id) {
    return dn_ui_text(scene->ui, dn_ui_find(scene->ui, id));
}

TEST(a_menu_shows_the_data_of_the_scene_beneath) {
    static const char *const cases[][2] = {{"state.slots", "1001"},
                                           {"Pack.slots", "2001"},
                                           {"town.slots", "1001"},
                                           {"hero.Pack.slots", "3001"}};
    dn_app *app = rig_open(&game);
    rig_run(app, "push menu");

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        dn_ui_set_items(menu_scene->ui, dn_ui_find(menu_scene->ui, "shown"), cases[i][0]);
        rig_frames(app, 1);
        assert_string_equal(text_of(menu_scene, "shown.1"), cases[i][1]);
    }

    dn_destroy(town_scene->world, dn_find_entity(town_scene->world, "hero"));
    rig_frames(app, 1);
    assert_false(dn_ui_alive(menu_scene->ui, dn_ui_find(menu_scene->ui, "shown.0")));
    dn_app_destroy(app);
}

TEST(a_list_follows_a_restored_snapshot) {
    dn_app *app = rig_open(&game);
    dn_snapshot *before = dn_snapshot_create();

    rig_frames(app, 1);
    assert_true(dn_scene_capture(town_scene, before));
    rig_run(app, "take bag 0 well -1");
    assert_string_equal(text_of(town_scene, "bag.0"), "1001");

    assert_true(dn_scene_restore(town_scene, before));
    rig_frames(app, 1);
    assert_string_equal(text_of(town_scene, "bag.0"), "1000");
    dn_snapshot_destroy(before);
    dn_app_destroy(app);
}

TEST(a_scripted_drag_records_and_replays) {
    const char *recording = test_write("drag.rec", "");
    const char *script = test_write("t.script", "drag bag.400 well\nexpect text bag.400 1401\n");

    assert_int_equal(RIG_MAIN(&game, "--script", script, "--record", recording), 0);
    assert_int_equal(RIG_MAIN(&game, "--replay", recording), 0);

    assert_int_equal(RIG_MAIN(&game, "--script", test_write("u.script", "drag well bag\n")), 1);
    assert_logged("expected \"well\" to be dragged");
}

TEST(a_grid_and_its_cursor_run_leftwards_in_arabic) {
    test_write("translations/ar.po", "msgid \"Well\"\nmsgstr \"Bir\"\n");
    dn_app *app = RIG_TRY(&game, "--language", "ar");
    dn_ui *ui = town_scene->ui;
    dn_node grid = dn_ui_list(ui, &(dn_node_desc){.id = "all",
                                                  .items = "state.slots",
                                                  .focused = true,
                                                  .layout = {.flow = DN_FLOW_GRID, .columns = 3}});

    rig_frames(app, 1);
    assert_true(dn_ui_rect(ui, dn_ui_find(ui, "all.1")).x <
                dn_ui_rect(ui, dn_ui_find(ui, "all.0")).x);

    rig_key(app, "Left", true);
    rig_frames(app, 1);
    assert_near(dn_ui_value(ui, grid), 1, 0);
    dn_app_destroy(app);
}

TEST(a_reloaded_file_keeps_its_list_where_it_was) {
    static const char *const versions[] = {
        "{\"root\": {\"type\": \"list\", \"id\": \"all\", \"items\": \"state.slots\"}}",
        "{\"root\": {\"type\": \"list\", \"id\": \"all\", \"items\": \"Pack.slots\"}}"};

    test_write("all.ui.json", versions[0]);
    dn_app *app = RIG_TRY(&game, "--reload");
    rig_frames(app, 1);

    dn_node list = dn_ui_load(town_scene->ui, DN_NO_NODE, dn_asset("all.ui.json"));
    dn_ui_set_value(town_scene->ui, list, 300);
    rig_frames(app, 1);
    assert_string_equal(text_of(town_scene, "all.300"), "1300");

    test_write("all.ui.json", versions[1]);
    rig_frames(app, 3);
    assert_string_equal(text_of(town_scene, "all.300"), "2300");
    dn_app_destroy(app);
}
