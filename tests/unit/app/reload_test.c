/* Live reload in a running app: what shows on the screen, and what a UI keeps. */
#include "unit/app/files.h"

#include "app/app_state.h"
#include "data/file.h"
#include "ui/host.h"

#define RED dn_rgb(0xff0000)
#define GREEN dn_rgb(0x00ff00)
#define BLUE dn_rgb(0x0000ff)
#define PANEL(children) "{'root': {'type': 'panel', 'children': [" children "]}}"

static const dn_scene_desc empty = {.name = "empty"};
static dn_app *app;
static dn_scene *scene;

static void start_with(const char *renderer) {
    app = RIG_TRY((&(dn_app_desc){.scenes = {&empty}}), "--reload", "--renderer", renderer);
    assert_non_null(app);
    scene = dn_app_scene(app, 0);
}

static void start(void) {
    start_with("software");
}

static dn_entity spawn_sprite(const char *image) {
    return DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(100, 170)),
                    DN_VALUE(dn_sprite, dn_sprite_of(dn_asset(image))));
}

/* After one more frame. */
static uint32_t color_at(int x, int y) {
    rig_frames(app, 1);

    dn_color pixel = rig_pixel(app, x, y);
    return (uint32_t)(pixel.r << 16 | pixel.g << 8 | pixel.b);
}

static bool shows_a_fault(void) {
    return color_at(1, 1) != 0;
}

static dn_node find(const char *id) {
    return dn_ui_find(scene->ui, id);
}

static void save_menu(const char *json) {
    write_json("menu.ui.json", json);
    rig_frames(app, 1);
}

static dn_node load_menu(const char *json) {
    write_json("menu.ui.json", json);
    return dn_ui_load(scene->ui, DN_NO_NODE, dn_asset("menu.ui.json"));
}

static bool reloads_with(char *flag, bool is_shipped) {
    dn_flags flags;

    assert_true(dn_flags_parse(&flags, flag ? 2 : 1, (char *[]){"game", flag}));
    return dn_flags_want_reload(&flags, is_shipped);
}

TEST(it_is_on_only_for_a_window_in_development_or_when_asked) {
    assert_true(reloads_with(NULL, false));
    assert_false(reloads_with(NULL, true));
    assert_false(reloads_with("--no-reload", false));
    assert_true(reloads_with("--reload", true));

    app = RIG_SCENES(&empty);
    assert_false(app->is_shipped);
    assert_null(app->reload);
    dn_app_destroy(app);

    app = dn_app_create(&(dn_app_desc){.scenes = {&empty}}, 2, (char *[]){"game", "--headless"});
    assert_true(app->is_shipped);
    dn_app_destroy(app);
}

TEST(a_sprite_follows_its_image_and_outlasts_a_half_written_one) {
    start();
    const char *path = write_halves("a.png", 8, 8, RED, RED);
    spawn_sprite("a.png");
    assert_int_equal(color_at(100, 170), 0xff0000);
    assert_false(shows_a_fault());

    test_write_bytes("a.png", test_read(path), 50);
    assert_int_equal(color_at(100, 170), 0xff0000);
    assert_true(shows_a_fault());
    assert_logged_once("a.png: damaged PNG");

    write_halves("a.png", 40, 8, GREEN, BLUE);
    assert_int_equal(color_at(115, 170), 0x0000ff);
    assert_false(shows_a_fault());
    dn_app_destroy(app);
}

TEST(the_fault_of_a_misspelt_name_goes_once_nothing_uses_that_name) {
    start();
    write_halves("a.png", 8, 8, RED, RED);
    write_json("a.prefab.json", "{'components': {'sprite': {'texture': 'b.png'}}}");
    dn_prefab_spawn(scene->world, dn_asset("a.prefab.json"), (dn_vec2){100, 170});
    assert_true(shows_a_fault());
    assert_logged_once("b.png: no such file");

    write_json("a.prefab.json", "{'components': {'sprite': {'texture': 'b.png', 'depth': 1}}}");
    assert_true(shows_a_fault());

    write_json("a.prefab.json", "{'components': {'sprite': {'texture': 'a.png'}}}");
    assert_int_equal(color_at(100, 170), 0xff0000);
    assert_false(shows_a_fault());
    dn_app_destroy(app);
}

TEST(a_steady_frame_allocates_nothing_even_while_it_shows_a_fault) {
    start();
    write_halves("a.png", 8, 8, RED, RED);
    spawn_sprite("a.png");
    spawn_sprite("missing.png");
    rig_frames(app, 3);

    size_t allocations = test_allocation_count();
    rig_frames(app, 10);
    assert_int_equal(test_allocation_count(), allocations);
    assert_true(shows_a_fault());
    assert_logged_once("missing.png");
    dn_app_destroy(app);
}

TEST(an_animator_follows_its_sheet_even_when_its_frame_has_gone) {
    start();
    write_halves("a.png", 16, 8, RED, GREEN);
    write_json("a.clips.json", "{'image': 'a.png', 'cell': [8, 8], 'clips': {'go': "
                               "{'frames': [0, 0, 1], 'ms': [1, 1, 9000]}}}");
    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(100, 170)),
             DN_ANIMATOR(dn_asset("a.clips.json"), "go"));
    assert_int_equal(color_at(100, 170), 0x00ff00);

    write_json("a.clips.json", "{'image': 'a.png', 'cell': [8, 8], 'clips': {'go': {'count': 1}}}");
    assert_int_equal(color_at(100, 170), 0xff0000);
    dn_app_destroy(app);
}

TEST(a_paused_scene_shows_a_reloaded_sheet) {
    start();
    write_halves("a.png", 16, 8, RED, GREEN);
    write_json("a.clips.json", "{'image': 'a.png', 'cell': [8, 8], 'clips': {'go': {'count': 1}}}");
    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(100, 170)),
             DN_ANIMATOR(dn_asset("a.clips.json"), "go"));
    assert_int_equal(color_at(100, 170), 0xff0000);

    scene->time_scale = 0;
    write_json("a.clips.json",
               "{'image': 'a.png', 'cell': [8, 8], 'clips': {'go': {'frames': [1]}}}");
    assert_int_equal(color_at(100, 170), 0x00ff00);
    dn_app_destroy(app);
}

TEST(a_sheet_that_comes_to_name_a_missing_image_stays_as_it_was_until_that_arrives) {
    start();
    write_halves("a.png", 8, 8, RED, RED);
    write_json("a.clips.json", "{'image': 'a.png', 'cell': [8, 8], 'clips': {'go': {'count': 1}}}");
    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(100, 170)),
             DN_ANIMATOR(dn_asset("a.clips.json"), "go"));

    write_json("a.clips.json", "{'image': 'b.png', 'cell': [8, 8], 'clips': {'go': {'count': 1}}}");
    assert_int_equal(color_at(100, 170), 0xff0000);
    assert_true(shows_a_fault());
    assert_logged_once("a.clips.json: image: ");

    write_halves("b.png", 8, 8, GREEN, GREEN);
    assert_int_equal(color_at(100, 170), 0x00ff00);
    assert_false(shows_a_fault());
    dn_app_destroy(app);
}

TEST(a_shader_that_never_compiled_is_used_once_it_does_and_then_kept) {
    start_with("gl");
    assert_string_equal(dn_app_stats(app).renderer, "gl");
    write_halves("a.png", 8, 8, RED, RED);
    test_write("a.glsl", "vec4 shade(vec2 uv) {");
    DN_SET(scene->world, spawn_sprite("a.png"), dn_material, {.shader = dn_asset("a.glsl")});
    assert_int_equal(color_at(100, 170), 0xff0000);

    test_write("a.glsl", "vec4 shade(vec2 uv) { return vec4(0.0, 0.0, 1.0, 1.0); }");
    assert_int_equal(color_at(100, 170), 0x0000ff);

    test_write("a.glsl", "vec4 shade(vec2 uv) {\nreturn nothing; }");
    assert_int_equal(color_at(100, 170), 0x0000ff);
    assert_true(shows_a_fault());
    assert_logged("a.glsl");
    dn_app_destroy(app);
}

TEST(particles_follow_their_effect) {
    start();
    write_json("a.particles.json", "{'burst': 1, 'size': {'min': 9}, 'colors': ['#ff0000']}");
    dn_particles_burst(scene->particles, dn_asset("a.particles.json"), (dn_vec2){100, 170});
    assert_int_equal(color_at(100, 170), 0xff0000);

    write_json("a.particles.json", "{'burst': 1, 'size': {'min': 9}, 'colors': ['#0000ff']}");
    assert_int_equal(color_at(100, 170), 0x0000ff);
    dn_app_destroy(app);
}

TEST(widgets_follow_an_image_and_a_font_that_appears) {
    size_t size;
    uint8_t *font = dn_file_read(BUILD_DIR "/tests/dunlin-fonts/default.ttf", &size);

    start();
    write_halves("a.png", 8, 8, RED, RED);
    write_json("a.theme.json", "{'font': 'a.ttf'}");
    dn_ui_set_theme(scene->ui, dn_asset("a.theme.json"));
    load_menu("{'root': {'type': 'image', 'id': 'picture', 'image': 'a.png'}}");
    dn_ui_label(scene->ui, &(dn_node_desc){.text = "Tide"});
    assert_true(shows_a_fault());
    assert_logged_once("a.ttf");

    write_halves("a.png", 40, 8, RED, RED);
    test_write_bytes("a.ttf", font, size);
    assert_false(shows_a_fault());
    assert_near(dn_ui_rect(scene->ui, find("picture")).w, 40, 0);

    dn_free(font);
    dn_app_destroy(app);
}

TEST(a_theme_reloads_but_leaves_the_styles_that_the_game_defined) {
    start();
    write_json("a.theme.json", "{'text_size': 20}");
    dn_ui_set_theme(scene->ui, dn_asset("a.theme.json"));
    dn_ui_define_style(scene->ui, "button", &(dn_style){.text_size = 7});
    dn_node label = dn_ui_label(scene->ui, &(dn_node_desc){.text = "Low tide"});
    float width = dn_ui_rect(scene->ui, label).w;

    write_json("a.theme.json", "{'text_size': 40}");
    rig_frames(app, 1);
    assert_near(dn_ui_rect(scene->ui, label).w, width * 2, 2);
    assert_near(dn_ui_style(scene->ui, "button")->text_size, 7, 0);
    dn_app_destroy(app);
}

static void note_press(const dn_ui_event *event) {
    rig_note("%s", (const char *)event->user);
}

TEST(a_reloaded_tree_keeps_handles_focus_values_and_listeners) {
    start();
    dn_node top =
        load_menu(PANEL("{'type': 'button', 'id': 'first', 'focused': true},"
                        "{'type': 'button', 'id': 'go', 'text': 'Go'},"
                        "{'type': 'slider', 'id': 'moved'}, {'type': 'slider', 'id': 'left'},"
                        "{'type': 'field', 'id': 'name'}, {'type': 'label', 'id': 'gone'}"));
    dn_node go = find("go");
    dn_node gone = find("gone");
    dn_ui_focus(scene->ui, go);
    dn_ui_listen(scene->ui, go, note_press, "pressed");
    dn_ui_set_value(scene->ui, find("moved"), 0.5f);
    dn_ui_set_text(scene->ui, find("name"), "Ada");

    save_menu("{'root': {'type': 'row', 'children': [{'type': 'field', 'id': 'name', 'text': 'x'},"
              "{'type': 'slider', 'id': 'moved', 'value': 1}, {'type': 'slider', 'id': 'left', "
              "'value': 1},"
              "{'type': 'button', 'id': 'first', 'focused': true},"
              "{'type': 'column', 'children': [{'type': 'button', 'id': 'go', 'text': 'Run'}]}]}}");

    assert_string_equal(dn_ui_text(scene->ui, go), "Run");
    assert_true(dn_node_equal(dn_ui_parent(scene->ui, find("name")), top));
    assert_false(dn_ui_alive(scene->ui, gone));
    assert_string_equal(dn_ui_text(scene->ui, find("name")), "Ada");
    assert_near(dn_ui_value(scene->ui, find("moved")), 0.5, 0);
    assert_near(dn_ui_value(scene->ui, find("left")), 1, 0);

    rig_key(app, "Return", true);
    rig_key(app, "Return", false);
    assert_notes("pressed");
    dn_app_destroy(app);
}

#define DIALOG(text)                                                        \
    PANEL("{'type': 'button', 'id': 'open', 'focused': true},"              \
          "{'type': 'modal', 'id': 'dialog', 'hidden': true, 'children': [" \
          "{'type': 'button'}, {'type': 'tabs', 'id': 'tabs', 'options': ['A', '" text "']}]}")

TEST(an_open_dialog_stays_open_and_still_hands_the_focus_back) {
    start();
    load_menu(DIALOG("B"));
    rig_frames(app, 1);
    dn_ui_set_visible(scene->ui, find("dialog"), true);
    dn_ui_set_value(scene->ui, find("tabs"), 1);
    dn_ui_focus(scene->ui, find("tabs"));

    save_menu(DIALOG("C"));
    save_menu(DIALOG("D"));
    assert_string_equal(dn_ui_text(scene->ui, find("tabs")), "D");
    assert_string_equal(dn_ui_id(scene->ui, dn_ui_focused(scene->ui)), "tabs.bar");

    dn_ui_set_visible(scene->ui, find("dialog"), false);
    assert_string_equal(dn_ui_id(scene->ui, dn_ui_focused(scene->ui)), "open");
    dn_app_destroy(app);
}

TEST(nodes_that_the_game_added_stay_and_the_tree_keeps_its_place) {
    start();
    dn_node row = dn_ui_row(scene->ui, NULL);
    write_json("menu.ui.json", PANEL("{'type': 'column', 'id': 'list'}"));
    dn_node top = dn_ui_load(scene->ui, row, dn_asset("menu.ui.json"));
    dn_node after = dn_ui_label(scene->ui, &(dn_node_desc){.parent = row, .text = "after"});
    dn_node item = dn_ui_button(scene->ui, &(dn_node_desc){find("list"), "item", .text = "Item"});
    int nodes = dn_ui_get_stats(scene->ui).nodes;

    save_menu(PANEL("{'type': 'row', 'children': [{'type': 'scroll', 'id': 'list'}]}"));
    assert_true(dn_node_equal(find("item"), item));
    assert_true(dn_node_equal(dn_ui_parent(scene->ui, item), find("list")));
    assert_true(dn_ui_rect(scene->ui, top).x < dn_ui_rect(scene->ui, after).x);
    assert_int_equal(dn_ui_get_stats(scene->ui).nodes, nodes + 1);
    dn_app_destroy(app);
}

TEST(a_tree_that_cannot_be_built_stays_until_the_theme_brings_its_style) {
    start();
    write_json("a.theme.json", "{}");
    dn_ui_set_theme(scene->ui, dn_asset("a.theme.json"));
    load_menu(PANEL("{'type': 'label', 'id': 'a', 'text': 'old'}"));

    save_menu(PANEL("{'type': 'label', 'id': 'a', 'text': 'new', 'style': 'gold'}"));
    assert_string_equal(dn_ui_text(scene->ui, find("a")), "old");
    assert_true(shows_a_fault());
    assert_logged_once("root.children[0]: unknown style \"gold\"");

    write_json("a.theme.json", "{'styles': {'gold': {'base': 'label'}}}");
    assert_false(shows_a_fault());
    assert_string_equal(dn_ui_text(scene->ui, find("a")), "new");
    dn_app_destroy(app);
}

TEST(a_tree_that_failed_at_first_appears_but_one_that_was_removed_does_not) {
    start();
    load_menu("{");
    assert_logged_once("menu.ui.json");

    save_menu(PANEL("{'type': 'label', 'id': 'a'}"));
    assert_true(dn_ui_alive(scene->ui, find("a")));

    dn_ui_clear(scene->ui, DN_NO_NODE);
    save_menu(PANEL("{'type': 'label', 'id': 'b'}"));
    assert_int_equal(dn_ui_get_stats(scene->ui).nodes, 0);
    dn_app_destroy(app);
}
