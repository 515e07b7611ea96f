#include "unit/app/rig.h"

#include "app/app_state.h"
#include "audio/state.h"
#include "data/file.h"

#include <math.h>

typedef struct Profile {
    char name[16];
    int lives;
} Profile;
DN_TYPE_DEFINE(Profile,
               DN_FIELDS(DN_FIELD(Profile, name),
                         DN_FIELD(Profile, lives, .min = 1, .max = 9, .former_name = "hearts")),
               DN_DEFAULTS(Profile, {.lives = 3}));

static const dn_binding_slot jump_key = {.control = "jump"};

static bool bind_jump(dn_app *app) {
    return DN_BIND(dn_app_controls(app), "jump", "Space");
}

static const dn_scene_desc empty = {.name = "empty"};
static const dn_app_desc game = {
    .scenes = {&empty}, .settings = DN_TYPE(Profile), .start = bind_jump};

static dn_app *open_game(void) {
    return RIG_TRY(&game, "--user-dir", test_path("user"));
}

static Profile *profile_of(const dn_app *app) {
    return dn_app_game_settings(app);
}

static const char *saved_text(void) {
    return test_read(test_path("user/settings.json"));
}

TEST(settings_and_bindings_come_back_in_the_next_run) {
    dn_app *app = open_game();
    rig_run(app, "setting music_volume 0.35");
    rig_run(app, "setting fullscreen true");
    dn_commands_post(dn_app_commands(app), "setting name", "\"; quit 世界");
    dn_controls_rebind(dn_app_controls(app), jump_key, "J", DN_CONFLICT_FAIL, NULL);
    assert_true(dn_app_step(app, 1.0 / 60));
    dn_app_destroy(app);

    assert_contains(saved_text(), "\"music_volume\": 0.35,");

    app = open_game();
    assert_near(app->audio->mixer.buses[DN_BUS_MUSIC].player_volume.value, 0.35f, 0);
    assert_true(dn_app_settings(app)->fullscreen);
    assert_string_equal(profile_of(app)->name, "\"; quit 世界");
    assert_string_equal(dn_controls_binding(dn_app_controls(app), jump_key).name, "J");
    dn_app_destroy(app);
}

TEST(a_change_is_saved_once_it_has_settled) {
    dn_app *app = open_game();

    for (int i = 0; i < 60; i++) {
        dn_app_settings(app)->master_volume = i / 100.0f;
        rig_frames(app, 1);
    }

    assert_false(dn_file_exists(test_path("user/settings.json")));
    rig_frames(app, 31);
    assert_contains(saved_text(), "0.59");
    dn_app_destroy(app);
}

TEST(nothing_is_written_if_nothing_changed) {
    dn_app *app = open_game();

    rig_frames(app, 60);
    dn_app_destroy(app);
    assert_false(dn_folder_exists(test_path("user")));
}

TEST(a_broken_file_is_reported_and_set_aside) {
    static const char first[] = "{\n\"master_volume\": 0.5,\n\"ui_scale\" 2}";
    static const char second[] = "{\"master_volume\": 0.5, \"version\": 2}";

    test_write("user/settings.json", first);
    dn_app_destroy(open_game());
    assert_logged_once("settings.json:3:");

    test_write("user/settings.json", second);
    dn_app *app = open_game();
    assert_logged_once("version: 2 is newer");
    assert_near(dn_app_settings(app)->master_volume, 1, 0);
    rig_run(app, "setting lives 4");
    dn_app_destroy(app);

    assert_string_equal(test_read(test_path("user/settings.json.broken")), first);
    assert_string_equal(test_read(test_path("user/settings.json.broken-2")), second);
    assert_contains(saved_text(), "\"lives\": 4");
}

TEST(unknown_and_renamed_keys_lose_nothing) {
    test_write("user/settings.json",
               "{\"gamma\": 2.5, \"game\": {\"hearts\": 7, \"hat\": \"red\"}}");
    dn_app *app = open_game();

    assert_int_equal(profile_of(app)->lives, 7);
    assert_logged_once("unknown field \"gamma\"");
    rig_run(app, "setting lives 8");
    dn_app_destroy(app);

    assert_contains(saved_text(), "\"gamma\": 2.5");
    assert_contains(saved_text(), "\"hat\": \"red\"");

    app = open_game();
    assert_int_equal(profile_of(app)->lives, 8);
    dn_app_destroy(app);
}

TEST(a_bad_value_changes_nothing) {
    dn_app *app = open_game();

    assert_false(dn_commands_run(dn_app_commands(app), "setting ui_scale 9"));
    assert_error("ui_scale: 9 is outside the range 0.5 to 3");
    assert_false(dn_commands_run(dn_app_commands(app), "setting livse 2"));
    assert_error("unknown setting \"livse\" (the nearest is \"lives\")");
    assert_near(dn_app_settings(app)->ui_scale, 1, 0);
    dn_app_destroy(app);
    assert_false(dn_file_exists(test_path("user/settings.json")));
}

TEST(the_ui_scale_reaches_every_tree) {
    dn_app *app = open_game();
    dn_ui *ui = dn_app_scene(app, 0)->ui;
    dn_node box = dn_ui_panel(ui, &(dn_node_desc){.layout.width = DN_FIXED(100)});

    rig_run(app, "setting ui_scale 1.5");
    assert_near(dn_ui_rect(ui, box).w, 150, 0.01);
    dn_app_destroy(app);
}

TEST(a_name_that_is_still_being_typed_survives_quitting) {
    dn_app *app = open_game();

    dn_ui_field(dn_app_scene(app, 0)->ui, &(dn_node_desc){.command = "setting name"});
    rig_click(app, (dn_vec2){150, 90});
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_TEXT, .text = "Ada"});
    dn_app_destroy(app);

    assert_contains(saved_text(), "\"name\": \"Ada\"");
}

TEST(a_volume_that_code_sets_to_nan_stays_as_it_was) {
    dn_app *app = open_game();
    rig_run(app, "setting music_volume 0.35");

    dn_app_settings(app)->music_volume = NAN;
    rig_frames(app, 1);
    assert_near(dn_app_settings(app)->music_volume, 0.35f, 0);
    dn_app_destroy(app);
}

TEST(rumble_is_on_in_a_file_that_lacks_it_and_stays_off_once_turned_off) {
    test_write("user/settings.json", "{\"version\": 1, \"music_volume\": 0.25}");

    dn_app *app = open_game();
    assert_near(dn_app_settings(app)->rumble, 1, 0);
    rig_run(app, "setting rumble 0");
    dn_app_destroy(app);

    app = open_game();
    assert_near(dn_app_settings(app)->rumble, 0, 0);
    assert_near(dn_app_settings(app)->music_volume, 0.25, 0);
    dn_app_destroy(app);
}

typedef struct Haptics {
    bool rumble;
} Haptics;
DN_TYPE_DEFINE(Haptics, DN_FIELDS(DN_FIELD(Haptics, rumble)));

TEST(a_game_with_a_rumble_setting_of_its_own_keeps_the_command_for_it) {
    dn_app *app = rig_open(&(dn_app_desc){.scenes = {&empty}, .settings = DN_TYPE(Haptics)});

    rig_run(app, "setting rumble true");
    assert_true(((Haptics *)dn_app_game_settings(app))->rumble);
    dn_app_destroy(app);
}
