/* A widget shows what its setting holds. */
#include "unit/app/rig.h"

#include "platform/window.h"

#include <string.h>

static const char *const modes[] = {"easy", "hard", NULL};

typedef struct Options {
    char name[8];
    int lives;
    int mode;
} Options;
DN_TYPE_DEFINE(Options,
               DN_FIELDS(DN_FIELD(Options, name), DN_FIELD(Options, lives, .min = 1, .max = 4),
                         DN_ENUM_FIELD(Options, mode, modes)),
               DN_DEFAULTS(Options, {.name = "Al", .lives = 3}));

static dn_app *app;
static dn_ui *ui;
static Options *options;

static void open_game(void) {
    static const dn_scene_desc empty = {.name = "empty"};

    app = rig_open(&(dn_app_desc){.scenes = {&empty}, .settings = DN_TYPE(Options)});
    ui = dn_app_scene(app, 0)->ui;
    options = dn_app_game_settings(app);
}

static void type(const char *text) {
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_TEXT, .text = text});
    rig_frames(app, 1);
}

static void press(const char *key) {
    rig_key(app, key, true);
    rig_key(app, key, false);
    rig_frames(app, 1);
}

static dn_node add_field(const char *command, int max_length) {
    dn_node field = dn_ui_field(
        ui, &(dn_node_desc){.command = command, .max_length = max_length, .focused = true});

    rig_frames(app, 1);
    return field;
}

TEST(a_field_takes_only_the_characters_that_its_setting_has_room_for) {
    open_game();
    dn_node field = add_field("setting name", 0);
    assert_string_equal(dn_ui_text(ui, field), "Al");

    type("世界x");
    assert_string_equal(dn_ui_text(ui, field), "Al世");

    press("Home");
    dn_clipboard_set("жж");
    dn_app_send(
        app,
        &(dn_raw_event){.kind = DN_RAW_KEY, .down = true, .letter = 'v', .modifiers = DN_MOD_CTRL});
    type("y");
    press("Return");

    assert_string_equal(dn_ui_text(ui, field), "жAl世");
    assert_string_equal(options->name, "жAl世");
    dn_app_destroy(app);
}

TEST(a_field_follows_its_setting_unless_the_player_is_typing) {
    open_game();
    dn_node field = add_field("setting name", 4);

    memcpy(options->name, "Bertha", sizeof "Bertha");
    rig_frames(app, 1);
    assert_string_equal(dn_ui_text(ui, field), "Bertha");

    press("Backspace");
    memcpy(options->name, "Cy", sizeof "Cy");
    rig_frames(app, 1);
    assert_string_equal(dn_ui_text(ui, field), "Berth");

    /* A frame that is too short for a tick leaves the command waiting. */
    rig_key(app, "Return", true);
    assert_true(dn_app_step(app, 0));
    assert_string_equal(options->name, "Cy");
    assert_string_equal(dn_ui_text(ui, field), "Berth");

    rig_frames(app, 1);
    assert_string_equal(options->name, "Berth");
    dn_app_destroy(app);
}

TEST(a_field_goes_back_when_its_setting_refuses_the_text) {
    open_game();
    dn_node field = add_field("setting lives", 0);

    type("0");
    assert_string_equal(dn_ui_text(ui, field), "30");
    press("Return");

    assert_logged_once("30 is outside the range 1 to 4");
    assert_string_equal(dn_ui_text(ui, field), "3");
    dn_app_destroy(app);
}

TEST(a_slider_moves_by_whole_numbers_and_stops_where_its_setting_does) {
    open_game();
    dn_node slider = dn_ui_slider(
        ui, &(dn_node_desc){.command = "setting lives", .max = DN_SOME(9), .focused = true});
    rig_frames(app, 1);

    press("Right");
    assert_int_equal(options->lives, 4);
    press("Right");

    assert_logged_once("5 is outside the range 1 to 4");
    assert_near(dn_ui_value(ui, slider), 4, 0);
    dn_app_destroy(app);
}

TEST(checkboxes_and_dropdowns_follow_changes_from_elsewhere_and_then_allocate_nothing) {
    open_game();
    dn_node box = dn_ui_checkbox(ui, &(dn_node_desc){.command = "setting fullscreen"});
    dn_node mode = dn_ui_dropdown(ui, &(dn_node_desc){.command = "setting mode",
                                                      .options = DN_OPTIONS("Hard", "Easy"),
                                                      .values = DN_OPTIONS("hard", "easy")});
    dn_node scale = dn_ui_dropdown(
        ui, &(dn_node_desc){.command = "setting ui_scale", .options = DN_OPTIONS("0.5", "1", "2")});
    assert_string_equal(dn_ui_text(ui, mode), "Easy");
    assert_string_equal(dn_ui_text(ui, scale), "1");

    options->mode = 1;
    dn_app_settings(app)->ui_scale = 1.8f;
    rig_run(app, "setting fullscreen true");
    assert_near(dn_ui_value(ui, box), 1, 0);
    assert_string_equal(dn_ui_text(ui, mode), "Hard");
    assert_string_equal(dn_ui_text(ui, scale), "2");

    dn_ui_remove(ui, box);
    rig_frames(app, 3);
    size_t allocations = test_allocation_count();
    rig_frames(app, 3);
    assert_int_equal(test_allocation_count(), allocations);
    dn_app_destroy(app);
}
