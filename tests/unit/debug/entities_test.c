#include "unit/debug/lab.h"

#include "debug/panels/list.h"
#include "debug/state.h"
#include "ui/host.h"

static dn_entity add_named(dn_app *app, const char *name, const char *parent) {
    dn_registry *world = lab_world(app);
    dn_entity entity = DN_SPAWN(world, DN_DEFAULT(dn_transform));

    dn_set_name(world, entity, name);
    if (parent) {
        dn_set_parent(world, entity, dn_find_entity(world, parent), DN_KEEP_LOCAL);
    }

    return entity;
}

static dn_entity add_square(dn_app *app, const char *name, dn_vec2 at, int layer) {
    dn_registry *world = lab_world(app);
    dn_entity entity = add_named(app, name, NULL);
    dn_sprite sprite = dn_sprite_of(
        dn_texture_define(dn_app_scene(app, 0)->assets,
                          &(dn_texture_desc){.name = "clear", .width = 40, .height = 40}));

    sprite.layer = (int8_t)layer;
    DN_SET(world, entity, dn_sprite, sprite);
    dn_teleport(world, entity, at);
    return entity;
}

/* The titles are row -1. */
static void click_row(dn_app *app, int row, float x) {
    dn_rect list = lab_rect(app, "inspector.entities");
    lab_click_at(app, list.x + x, list.y + ((float)row + 1.6f) * DN_LIST_ROW_HEIGHT);
}

static const char *search(dn_app *app, const char *words) {
    lab_click(app, "inspector.search");
    lab_type(app, words);
    lab_tap(app, "Escape");
    return lab_rows(app, "inspector.entities");
}

static const char *pick(dn_app *app, float x, float y) {
    lab_click_at(app, x, y);
    return lab_text(app, "inspector.selection");
}

TEST(children_show_under_an_unfolded_parent) {
    dn_app *app = lab_open();
    add_named(app, "boat", NULL);
    add_named(app, "mast", "boat");
    add_named(app, "flag", "mast");
    add_named(app, "oar", "boat");
    DN_SPAWN(lab_world(app), DN_DEFAULT(Slot), DN_DEFAULT(Marked), DN_DEFAULT(dn_velocity));

    lab_tap(app, "F1");
    assert_string_equal(lab_rows(app, "inspector.entities"), "ada|#0\nboat|#1\nMarked, Slot|#5\n");

    click_row(app, 1, 10);
    assert_string_equal(lab_rows(app, "inspector.entities"),
                        "ada|#0\nboat|#1\n.mast|#2\n.oar|#4\nMarked, Slot|#5\n");

    click_row(app, 3, 100);
    assert_string_equal(lab_text(app, "inspector.selection"), "#4 oar");

    lab_run(app, "debug.select flag");
    assert_contains(lab_rows(app, "inspector.entities"), ".mast|#2\n..flag|#3\n.oar|#4\n");
    dn_app_destroy(app);
}

TEST(a_search_matches_names_prefabs_components_and_indices) {
    dn_app *app = lab_open();
    test_write("prefabs/Rock.prefab.json", "{\"components\": {\"velocity\": {}}}");
    add_named(app, "boat", NULL);
    DN_ADD(lab_world(app), add_named(app, "Big boat", "boat"), Marked);
    dn_prefab_spawn(lab_world(app), dn_asset("prefabs/Rock.prefab.json"), (dn_vec2){0, 0});
    lab_tap(app, "F1");

    assert_string_equal(search(app, "BOAT"), "boat|#1\nBig boat|#2\n");
    assert_string_equal(lab_text(app, "inspector.matches"), "2 of 4");
    assert_string_equal(search(app, " boat  marked"), "Big boat|#2\n");
    assert_string_equal(search(app, "specimen"), "ada|#0\n");
    assert_string_equal(search(app, "rock"), "Rock|#3\n");
    assert_string_equal(search(app, "#1"), "boat|#1\n");
    assert_string_equal(search(app, "json"), "");
    dn_app_destroy(app);
}

TEST(a_hundred_thousand_entities_add_no_widgets_and_can_all_be_reached) {
    dn_app *app = lab_open();
    lab_tap(app, "F1");
    int nodes = dn_ui_get_stats(dn_inspector_ui(app->inspector)).nodes;

    DN_SPAWN_MANY(lab_world(app), 99998, NULL, DN_DEFAULT(Slot));
    add_named(app, "needle", NULL);
    assert_string_equal(lab_text(app, "inspector.matches"), "100,000 in all");
    assert_int_equal(dn_ui_get_stats(dn_inspector_ui(app->inspector)).nodes, nodes);

    dn_rect list = lab_rect(app, "inspector.entities");
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_WHEEL,
                                     .position = {list.x + 50, list.y + 50},
                                     .wheel = {0, -10}});
    assert_memory_equal(lab_rows(app, "inspector.entities"), "Slot|#30\n", 9);

    lab_click_at(app, list.x + list.w - 5, list.y + list.h - 2);
    assert_contains(lab_rows(app, "inspector.entities"), "Slot|#99998\nneedle|#99999\n");

    assert_string_equal(search(app, "need"), "needle|#99999\n");
    dn_app_destroy(app);
}

TEST(arrows_in_the_search_move_the_selection) {
    dn_app *app = lab_open();
    add_named(app, "boat", NULL);
    lab_tap(app, "F1");
    lab_click(app, "inspector.search");

    for (int i = 0; i < 3; i++) {
        lab_tap(app, "Down");
    }

    assert_string_equal(lab_text(app, "inspector.selection"), "#1 boat");
    lab_tap(app, "Up");
    assert_string_equal(lab_text(app, "inspector.selection"), "#0 ada");
    dn_app_destroy(app);
}

TEST(a_click_picks_the_front_sprite_and_more_clicks_go_behind_it) {
    dn_app *app = lab_open();
    add_square(app, "front", (dn_vec2){300, 300}, 2);
    add_square(app, "back", (dn_vec2){310, 300}, 1);
    DN_MUT(lab_world(app), add_square(app, "unseen", (dn_vec2){300, 300}, 3), dn_sprite)->visible =
        false;
    DN_SPAWN(lab_world(app), DN_VALUE(dn_transform, dn_transform_at(300, 300)),
             DN_VALUE(dn_collider, {.radius = 5}));
    lab_tap(app, "F1");

    assert_string_equal(pick(app, 300, 300), "#1 front");
    assert_string_equal(pick(app, 300, 300), "#2 back");
    assert_string_equal(pick(app, 300, 300), "#4 collider");
    assert_string_equal(pick(app, 300, 300), "#1 front");
    assert_string_equal(pick(app, 329, 300), "#2 back");
    assert_string_equal(pick(app, 335, 300), "Scene lab");
    dn_app_destroy(app);
}

TEST(picking_follows_the_camera_parallax_and_rotation) {
    dn_app *app = lab_open();
    dn_camera *camera = dn_app_scene(app, 0)->camera;
    dn_entity diamond = add_square(app, "diamond", (dn_vec2){5000, 0}, 0);

    add_square(app, "sky", (dn_vec2){540, 360}, 1);
    DN_MUT(lab_world(app), diamond, dn_transform)->rotation = DN_PI / 4;
    dn_camera_rule_for(camera, 1)->parallax = (dn_vec2){0, 0};
    camera->zoom = 2;
    dn_camera_jump(camera, (dn_vec2){5000, 0});
    lab_tap(app, "F1");

    /* The diamond's tips are 57 pixels from the middle of the screen. */
    assert_string_equal(pick(app, 640 + 52, 360), "#1 diamond");
    assert_string_equal(pick(app, 640 + 35, 360 + 35), "Scene lab");
    assert_string_equal(pick(app, 640 - 200, 360), "#2 sky");
    dn_app_destroy(app);
}

TEST(picking_reaches_a_scene_that_shows_below_and_spares_the_games_buttons) {
    dn_app *app = lab_open();
    add_square(app, "rock", (dn_vec2){300, 300}, 0);
    lab_tap(app, "F1");

    dn_ui *ui = dn_app_scene(app, 0)->ui;
    dn_rect button = dn_ui_rect(ui, dn_ui_find(ui, "lab.button"));
    assert_string_equal(pick(app, button.x + 5, button.y + 5), "Scene cover");

    assert_string_equal(pick(app, 300, 300), "#1 rock");
    assert_string_equal(lab_text(app, "inspector.scene"), "lab");
    dn_app_destroy(app);
}

TEST(a_click_is_the_games_unless_it_picks) {
    dn_app *app = lab_open();
    const dn_input *input = dn_app_scene(app, 0)->input;
    DN_BIND(dn_app_controls(app), "fire", "mouse:left");
    lab_tap(app, "F1");

    lab_click_at(app, 300, 300);
    assert_false(dn_input_pressed(input, "fire"));

    lab_click(app, "inspector.pick");
    assert_false(dn_input_pressed(input, "fire"));

    lab_click_at(app, 300, 300);
    assert_true(dn_input_pressed(input, "fire"));
    dn_app_destroy(app);
}

TEST(overlays_outline_colliders_paths_and_flow_fields) {
    dn_app *app = lab_open();
    dn_registry *world = lab_world(app);
    dn_entity grid = dn_nav_grid_spawn(
        world,
        &(dn_nav_grid_desc){.cells = {0, 0, 3, 1}, .cell_size = {64, 64}, .origin = {100, 400}});

    DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(200, 200)),
             DN_VALUE(dn_collider, {.size = {40, 40}}));
    DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(260, 432)),
             DN_VALUE(dn_flow_field, {grid}));
    DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(400, 200)),
             DN_VALUE(dn_collider, {.radius = 16}));
    dn_path_spawn(world, (dn_vec2[]){{100, 300}, {300, 300}}, 2, false);

    lab_tap(app, "F1");
    lab_click(app, "inspector.colliders");
    assert_true(rig_pixel(app, 180, 200).g > 200);
    assert_true(rig_pixel(app, 385, 200).g > 200);
    assert_int_equal(rig_pixel(app, 400, 200).g, 0);
    assert_int_equal(rig_pixel(app, 200, 300).r, 0);

    lab_click(app, "inspector.paths");
    assert_true(rig_pixel(app, 200, 300).r > 150);
    assert_true(rig_pixel(app, 132, 432).r > 100);
    dn_app_destroy(app);
}

TEST(what_a_map_blocks_is_outlined_with_the_colliders) {
    test_write("walls.tmx",
               "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>"
               "<objectgroup><properties><property name='solid' type='bool' value='true'/>"
               "</properties><object id='1' x='100' y='200' width='100' height='100'/>"
               "<object id='2' x='300' y='200' width='100' height='100'><properties>"
               "<property name='one_way' type='bool' value='true'/></properties></object>"
               "</objectgroup></map>");
    dn_app *app = lab_open();

    dn_map_place(lab_world(app), dn_asset("walls.tmx"), NULL);
    lab_tap(app, "F1");
    assert_int_equal(rig_pixel(app, 150, 200).b, 0);

    lab_click(app, "inspector.colliders");
    assert_true(rig_pixel(app, 150, 200).b > 120);
    assert_int_equal(rig_pixel(app, 150, 250).b, 0);
    assert_true(rig_pixel(app, 350, 200).r > 120);
    dn_app_destroy(app);
}
