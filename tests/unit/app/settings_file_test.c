/* Each setting stands alone, against bad values, other versions and other running copies. */
#include "unit/app/rig.h"

#include "data/file.h"
#include "data/json.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static const char *const modes[] = {"easy", "hard", NULL};

typedef struct Seat {
    int team;
    float aim;
} Seat;
DN_TYPE_DEFINE(Seat, DN_FIELDS(DN_FIELD(Seat, team, .max = 3),
                               DN_FIELD(Seat, aim, .max = 1, .former_name = "assist")));

typedef struct Options {
    int mode;
    float shake;
    char name[6];
    int scores[3];
    dn_vec2 corner;
    Seat seats[2];
} Options;
DN_TYPE_DEFINE(Options,
               DN_FIELDS(DN_ENUM_FIELD(Options, mode, modes), DN_FIELD(Options, shake, .max = 1),
                         DN_FIELD(Options, name), DN_ARRAY_FIELD(Options, scores, .max = 99),
                         DN_FIELD(Options, corner, .max = 50),
                         DN_STRUCT_FIELD(Options, seats, Seat)),
               DN_DEFAULTS(Options, {.shake = 0.5f}));

static bool bind_actions(dn_app *app) {
    return DN_BIND(dn_app_controls(app), "jump", "Space") &&
           DN_BIND(dn_app_controls(app), "fire", "F");
}

static const dn_scene_desc empty = {.name = "empty"};
static const dn_app_desc game = {
    .scenes = {&empty}, .settings = DN_TYPE(Options), .start = bind_actions};

static dn_app *open_game(void) {
    return RIG_TRY(&game, "--user-dir", test_path("user"), "--threads", "1");
}

static Options *options_of(const dn_app *app) {
    return dn_app_game_settings(app);
}

static void rebind(dn_app *app, const char *control, int index, const char *key) {
    dn_binding_slot slot = {.control = control, .index = index};
    assert_true(dn_controls_rebind(dn_app_controls(app), slot, key, DN_CONFLICT_FAIL, NULL));
}

/* These take JSON with single quotes. */
static void write_settings(const char *json) {
    char text[512];
    snprintf(text, sizeof text, "%s", json);

    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }

    test_write("user/settings.json", text);
}

static void assert_saved(const char *part) {
    char text[1024] = "";
    dn_json root;

    assert_true(dn_json_load(test_path("user/settings.json"), &root));
    json_dumpb(root.value, text, sizeof text - 1, JSON_COMPACT | JSON_REAL_PRECISION(6));
    dn_json_free(&root);

    for (char *quote = strchr(text, '"'); quote; quote = strchr(quote, '"')) {
        *quote = '\'';
    }

    assert_contains(text, part);
}

TEST(a_bad_value_in_the_file_costs_only_itself_and_stays_there) {
    write_settings("{'master_volume': 'loud', 'music_volume': 0.25, 'bindings': 7, 'game': {"
                   "'mode': 'brutal', 'name': 'far too long', 'scores': [1, 500, 3, 4],"
                   "'corner': [60, 7], 'seats': [5, {'team': 9, 'assist': 0.75, 'hat': 1}]}}");
    dn_app *app = open_game();
    Options *options = options_of(app);

    assert_int_equal(test_count_logged("it has no effect"), 10);
    assert_logged_once("settings.json: game.seats[1].team: 9 is outside the range 0 to 3");
    assert_near(dn_app_settings(app)->master_volume, 1, 0);
    assert_near(dn_app_settings(app)->music_volume, 0.25, 0);
    assert_memory_equal(options->scores, ((int[]){1, 0, 3}), sizeof options->scores);
    assert_vec2(options->corner, 0, 7);
    assert_near(options->seats[1].aim, 0.75, 0);

    options->scores[0] = 2;
    options->corner.y = 8;
    options->mode = 1;
    dn_app_destroy(app);

    assert_saved("'master_volume':'loud','music_volume':0.25,'bindings':7,");
    assert_saved("'mode':'hard','name':'far too long','scores':[2,500,3,4],'corner':[60,8.0],");
    assert_saved("'seats':[5,{'team':9,'hat':1,'aim':0.75}]");
    assert_false(dn_file_exists(test_path("user/settings.json.broken")));
}

TEST(a_key_that_is_given_twice_takes_the_later_value_and_spares_the_rest) {
    write_settings("{'ui_scale': 2, 'music_volume': 0.25, 'ui_scale': 1.5}");
    dn_app *app = open_game();

    assert_logged_once("duplicate object key");
    assert_near(dn_app_settings(app)->ui_scale, 1.5, 0);
    assert_near(dn_app_settings(app)->music_volume, 0.25, 0);
    dn_app_destroy(app);
}

TEST(a_value_that_is_not_json_costs_only_itself) {
    write_settings("{'ui_scale': 1e999, 'music_volume': 0.25, 'game': {'name': 'Zo\xEB',"
                   "'shake': NaN, 'scores': [1, 99999999999999999999, 3], 'mode': 'hard'}}");

    for (int run = 0; run < 2; run++) {
        dn_app *app = open_game();

        assert_near(dn_app_settings(app)->music_volume, 0.25, 0);
        assert_near(options_of(app)->shake, 0.5, 0);
        assert_int_equal(options_of(app)->scores[2], 3);
        assert_int_equal(options_of(app)->mode, 1);
        dn_app_destroy(app);
    }

    assert_logged_once("settings.json:1:");
    assert_contains(test_read(test_path("user/settings.json.broken")), "1e999");
}

TEST(a_slip_made_by_hand_costs_nothing) {
    write_settings("{'version': '1', // it's quieter\r\n'music_volume': 0.25,\r\n'bindings': {"
                   "'version': '1', 'changes': {'jump': {'keyboard': ['J',]}}},\r\n}");
    dn_app *app = open_game();
    dn_binding_slot jump = {.control = "jump"};

    assert_logged_once("JSON does not allow comments");
    assert_near(dn_app_settings(app)->music_volume, 0.25, 0);
    assert_string_equal(dn_controls_binding(dn_app_controls(app), jump).name, "J");
    dn_app_destroy(app);
}

TEST(a_bad_value_from_code_is_brought_into_range_or_left_out) {
    write_settings("{'game': {'mode': 'hard', 'seats': [{'aim': 0.25}]}}");
    dn_app *app = open_game();

    *options_of(app) = (Options){.mode = 7,
                                 .shake = INFINITY,
                                 .name = "abcd\xD0",
                                 .scores = {-1, 5, 100},
                                 .corner = {NAN, 3},
                                 .seats = {{2, NAN}}};
    dn_app_settings(app)->master_volume = 0.75f;
    dn_app_destroy(app);
    assert_logged_once("game.mode: is not one of the named values; this value is not saved");
    assert_int_equal(test_count_logged("the nearest value that is allowed is saved"), 4);

    app = open_game();
    Options *options = options_of(app);
    assert_near(dn_app_settings(app)->master_volume, 0.75, 0);
    assert_int_equal(options->mode, 1);
    assert_near(options->shake, 1, 0);
    assert_string_equal(options->name, "abcd");
    assert_memory_equal(options->scores, ((int[]){0, 5, 99}), sizeof options->scores);
    assert_vec2(options->corner, 0, 3);
    assert_int_equal(options->seats[0].team, 2);
    assert_near(options->seats[0].aim, 0.25, 0);
    assert_int_equal(test_count_logged("has no effect"), 0);
    dn_app_destroy(app);
}

typedef struct Bare {
    int best;
} Bare;
DN_TYPE_DEFINE(Bare);

typedef struct Outer {
    Bare inner;
} Outer;
DN_TYPE_DEFINE(Outer, DN_FIELDS(DN_STRUCT_FIELD(Outer, inner, Bare)));

TEST(a_type_without_fields_is_refused_at_the_start) {
    assert_null(RIG_TRY((&(dn_app_desc){.scenes = {&empty}, .settings = DN_TYPE(Bare)}), NULL));
    assert_logged_once("settings: Bare has no described fields");

    assert_null(RIG_TRY((&(dn_app_desc){.scenes = {&empty}, .settings = DN_TYPE(Outer)}), NULL));
    assert_logged_once("settings: Outer.inner: Bare has no described fields");
}

typedef struct Records {
    int best, worst;
} Records;
DN_TYPE_DEFINE(Records, DN_FIELDS(DN_FIELD(Records, best)));

TEST(a_type_that_leaves_out_a_member_is_refused_at_the_start_and_by_a_check) {
    dn_app_desc desc = {.scenes = {&empty}, .settings = DN_TYPE(Records)};

    assert_null(RIG_TRY(&desc, NULL));
    assert_logged_once("settings: Records has a member at offset 4");

    assert_int_equal(RIG_MAIN(&desc, "--check"), 1);
    assert_int_equal(test_count_logged("Records has a member at offset 4"), 2);
}

TEST(two_copies_keep_each_others_changes_down_to_an_item_or_a_slot) {
    dn_app *first = open_game();
    dn_app *second = open_game();

    *options_of(first) = (Options){.mode = 1, .shake = 0.5f, .scores = {1}, .seats[0].team = 2};
    options_of(first)->corner.x = 4;
    rebind(first, "jump", 0, "J");
    rig_frames(first, 40);

    options_of(second)->mode = 1;
    options_of(second)->scores[2] = 3;
    options_of(second)->corner.y = 5;
    options_of(second)->seats[0].aim = 1;
    rebind(second, "jump", 1, "K");
    rebind(second, "fire", 0, "G");
    rig_frames(second, 40);
    options_of(second)->mode = 0;
    dn_app_destroy(second);

    dn_app_settings(first)->fullscreen = true;
    dn_app_destroy(first);

    assert_saved("'fullscreen':true");
    assert_saved("'mode':'easy'");
    assert_saved("'scores':[1,0,3],'corner':[4.0,5.0],'seats':[{'team':2,'aim':1.0},");
    assert_saved("{'jump':{'keyboard':['J','K']},'fire':{'keyboard':['G']}}");
}

TEST(a_reset_of_the_bindings_is_saved_and_spares_what_only_the_other_copy_rebound) {
    write_settings("{'bindings': {'changes': {'jump': {'keyboard': ['J']}, 'old': {'pad': []}}}}");
    dn_app *first = open_game();
    dn_app *second = open_game();

    rebind(second, "fire", 0, "G");
    dn_app_destroy(second);
    dn_controls_reset(dn_app_controls(first), 0);
    dn_app_destroy(first);

    assert_saved("'changes':{'fire':{'keyboard':['G']}}");
}

/* Each run adds to what the last one saved, so a change that is undone leaves the sum short. */
static int count_up(int score) {
    for (int round = 0; round < 20; round++) {
        dn_app *app = open_game();
        options_of(app)->scores[score]++;
        dn_app_destroy(app);
    }

    return 0;
}

TEST(processes_that_save_at_the_same_moment_lose_nothing) {
    write_settings("{}");

    test_process players[3];
    for (int score = 0; score < 3; score++) {
        players[score] = test_start(count_up, score);
    }

    for (int i = 0; i < 3; i++) {
        assert_int_equal(test_wait(players[i]), 0);
    }

    assert_saved("'scores':[20,20,20]");
}

TEST(a_file_that_breaks_while_the_game_runs_is_set_aside_and_written_afresh) {
    write_settings("{'gamma': 2, 'music_volume': 0.25}");
    dn_app *app = open_game();

    write_settings("{'gamma': ");
    rig_run(app, "setting mode hard");
    dn_app_destroy(app);

    assert_logged_once("settings.json:1:");
    assert_saved("'gamma':2,'music_volume':0.25,");
    assert_saved("'mode':'hard'");
    assert_string_equal(test_read(test_path("user/settings.json.broken")), "{\"gamma\": ");
}

TEST(a_save_that_failed_is_tried_again_at_the_end) {
    const char *obstacle = test_write("user/settings.json.part/in the way", "");
    dn_app *app = open_game();

    rig_run(app, "setting mode hard");
    rig_frames(app, 90);
    assert_logged_once("the settings were not saved");

    assert_int_equal(remove(obstacle), 0);
    assert_int_equal(rmdir(test_path("user/settings.json.part")), 0);
    dn_app_destroy(app);
    assert_saved("'mode':'hard'");
}

TEST(a_recording_carries_the_settings_whatever_one_of_them_holds) {
    dn_app *app = RIG_TRY(&game, "--record", test_path("run.rec"));
    *options_of(app) = (Options){.mode = 7, .shake = 1.5f, .corner = {NAN, 70}};
    rig_frames(app, 3);
    dn_app_destroy(app);
    assert_logged_once("the recording's settings: mode: ");

    app = RIG_TRY(&game, "--replay", test_path("run.rec"));
    rig_frames(app, 2);
    assert_near(options_of(app)->shake, 1.5, 0);
    assert_near(options_of(app)->corner.y, 70, 0);
    dn_app_destroy(app);
}
