/* A game's own files in the user folder. */
#include "unit/app/rig.h"

#include "data/file.h"

#include <stdio.h>
#include <string.h>

typedef struct Scores {
    dn_string player;
    int level;
    DN_LIST(int) best;
} Scores;
DN_TYPE_DEFINE(Scores, DN_FIELDS(DN_FIELD(Scores, player), DN_FIELD(Scores, level, .max = 9),
                                 DN_LIST_FIELD(Scores, best)));

static dn_app *app;
static dn_scene *scene;

/* Each run adds a score, counts what it is told in `level`, and uses up the file "ticket". */
static bool run_play(const dn_command_call *call) {
    dn_scene *own = call->user;
    Scores *scores = own->state;

    DN_USER_FILE_LOAD(own, "scores.json", own->world, Scores, scores);
    DN_LIST_APPEND(own->world, scores->best, 50);
    scores->level += dn_user_file_exists(own, "ticket");
    scores->level += dn_user_file_delete(own, "ticket");
    scores->level += DN_USER_FILE_SAVE(own, "scores.json", own->world, Scores, scores);
    return true;
}

static bool enter(dn_scene *own) {
    return dn_scene_add_command(own, "play", NULL, run_play);
}

static bool enter_door(dn_scene *own) {
    return dn_user_file_write(own, "door", "open", 4);
}

static const dn_scene_desc hall = {.name = "hall", .enter = enter, .state = DN_TYPE(Scores)};
static const dn_scene_desc door = {.name = "door", .enter = enter_door};
static const dn_app_desc game = {.scenes = {&hall, &door}};

/* `flag` is --record, --replay or NULL. */
static Scores *open_game(const char *flag) {
    app = RIG_TRY(&game, "--user-dir", test_path("user"), flag, test_path("run.rec"));
    assert_non_null(app);
    scene = dn_app_scene(app, 0);
    return scene->state;
}

static bool load(Scores *scores) {
    return DN_USER_FILE_LOAD(scene, "scores.json", scene->world, Scores, scores);
}

static const char *stored(const char *name) {
    char path[64];

    snprintf(path, sizeof path, "user/files/%s", name);
    return test_read(test_path(path));
}

TEST(a_value_with_lists_outlasts_the_run_and_a_first_run_logs_nothing) {
    Scores *scores = open_game(NULL);

    assert_false(load(scores));
    assert_error("scores.json: the user folder has no such file");
    scores->player = DN_STRING(scene->world, "Åsa \"%s\"");
    DN_LIST_APPEND_MANY(scene->world, scores->best, DN_ARRAY(int, 30, 20), 2);
    assert_true(DN_USER_FILE_SAVE(scene, "scores.json", scene->world, Scores, scores));
    dn_app_destroy(app);

    scores = open_game(NULL);
    assert_true(load(scores));
    assert_string_equal(DN_STRING_TEXT(scene->world, scores->player), "Åsa \"%s\"");
    assert_int_equal(*DN_LIST_GET(scene->world, scores->best, 1), 20);
    assert_int_equal(test_count_logged("scores.json"), 0);

    scores->level = 10;
    assert_false(DN_USER_FILE_SAVE(scene, "scores.json", scene->world, Scores, scores));
    assert_logged_once("scores.json: level: 10 is outside the range");
    assert_contains(stored("scores.json"), "\"level\": 0");
    dn_app_destroy(app);
}

TEST(bytes_come_back_as_they_were_and_touch_no_setting) {
    size_t size = 9;

    open_game(NULL);
    assert_true(dn_user_file_delete(scene, "settings.json"));
    assert_true(dn_user_file_write(scene, "settings.json", "a\0\r\n\xFF", 5));
    assert_true(dn_user_file_write(scene, "空", NULL, 0));
    assert_false(dn_file_exists(test_path("user/settings.json")));

    char *bytes = dn_user_file_read(scene, "settings.json", &size);
    assert_int_equal(size, 5);
    assert_memory_equal(bytes, "a\0\r\n\xFF", 6);
    dn_free(bytes);

    bytes = dn_user_file_read(scene, "空", NULL);
    assert_string_equal(bytes, "");
    dn_free(bytes);

    assert_true(dn_user_file_delete(scene, "settings.json"));
    assert_false(dn_user_file_exists(scene, "settings.json"));
    assert_null(dn_user_file_read(scene, "settings.json", &size));
    assert_int_equal(size, 0);
    dn_app_destroy(app);
}

TEST(a_name_that_is_no_plain_file_on_some_system_is_refused) {
    static const char *const names[] = {"",     "..",  "../x",   "a/b",    "a\\b", "c:x",
                                        "end.", "con", "x.part", "x.LOCK", "\xFF", "new\nline"};

    open_game(NULL);
    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        assert_false(dn_user_file_write(scene, names[i], "x", 1));
    }

    assert_int_equal(test_count_logged("a file's name"), DN_COUNT_OF(names));
    assert_false(dn_folder_exists(test_path("user/files")));
    dn_app_destroy(app);
}

TEST(a_fault_costs_only_its_own_value_and_the_file_is_copied_aside) {
    static const char outdated[] = "{\"rank\": 1, \"level\": 77, \"best\": [4, 3]}";
    Scores *scores = open_game(NULL);

    scores->level = 2;
    test_write("user/files/scores.json", outdated);
    assert_true(load(scores));
    assert_int_equal(scores->level, 2);
    assert_int_equal(DN_LIST_COUNT(scene->world, scores->best), 2);
    assert_logged_once("level: 77 is outside the range");
    assert_logged_once("\"rank\"");
    assert_string_equal(stored("scores.json.broken"), outdated);

    test_write("user/files/scores.json", "{\"level\": 5, \"best\": [");
    assert_false(load(scores));
    assert_error("scores.json:1:");
    assert_int_equal(scores->level, 2);
    assert_int_equal(test_count_logged("a copy of the file is kept as scores.json.broken"), 2);
    assert_string_equal(stored("scores.json.broken"), "{\"level\": 5, \"best\": [");
    dn_app_destroy(app);
}

/* Plays once, and returns the hash that the state then has. */
static uint64_t play(const char *flag, int level) {
    const Scores *scores = open_game(flag);
    uint64_t hash = 0;

    if (strcmp(flag, "--record") == 0) {
        assert_true(dn_commands_run(dn_app_commands(app), "play"));
    }

    rig_frames(app, 2);
    assert_int_equal(scores->level, level);
    assert_true(dn_pool_hash(dn_registry_pool(scene->world), DN_TYPE(Scores), scores, &hash));

    if (strcmp(flag, "--record") == 0) {
        rig_frames(app, 2);
    } else {
        assert_true(dn_app_run(app));
    }

    dn_app_destroy(app);
    return hash;
}

TEST(a_replay_neither_reads_nor_changes_the_players_files) {
    test_write("user/files/scores.json", "{\"player\": \"Ada\", \"best\": [9]}");
    test_write("user/files/ticket", "one");
    uint64_t recorded = play("--record", 3);
    assert_false(dn_file_exists(test_path("user/files/ticket")));

    test_write("user/files/scores.json", "{\"level\": 4}");
    test_write("user/files/ticket", "two");
    assert_int_equal(play("--replay", 3), recorded);
    assert_string_equal(stored("scores.json"), "{\"level\": 4}");
    assert_string_equal(stored("ticket"), "two");
}

TEST(a_write_that_failed_fails_in_the_replay_too_and_the_recording_names_no_folder) {
    test_write("user/files/scores.json/in the way", "");
    uint64_t recorded = play("--record", 1);

    assert_null(strstr(test_read(test_path("run.rec")), test_folder()));
    assert_int_equal(play("--replay", 1), recorded);
    assert_int_equal(test_count_logged("scores.json: cannot replace"), 2);
}

TEST(going_back_in_time_writes_nothing) {
    dn_game_snapshot *snapshot = dn_game_snapshot_create();

    open_game(NULL);
    rig_run(app, "push door");
    assert_true(dn_game_capture(scene, snapshot));
    rig_run(app, "pop");
    assert_true(dn_user_file_write(scene, "door", "shut", 4));

    assert_true(dn_game_restore(scene, snapshot));
    assert_string_equal(rig_stack(app), "hall door");
    assert_string_equal(stored("door"), "shut");
    dn_game_snapshot_destroy(snapshot);
    dn_app_destroy(app);
}

TEST(a_headless_run_without_a_user_folder_has_no_files) {
    app = rig_open(&game);
    scene = dn_app_scene(app, 0);

    assert_false(dn_user_file_write(scene, "note", "x", 1));
    assert_logged_once("note: there is no user folder; give one with --user-dir");
    assert_null(dn_user_file_read(scene, "note", NULL));
    dn_app_destroy(app);
}

TEST(a_game_cannot_lean_on_the_working_directory_unawares) {
    dn_random value = {1};

    open_game(NULL);
    assert_false(dn_data_save("no such scores.json", DN_TYPE(dn_random), &value));
    assert_logged_once("would depend on the folder that the game was started from");
    assert_false(dn_bitmap_save(&(dn_bitmap){0}, "no such picture.png"));
    assert_logged_once("dn_bitmap_save: no such picture.png would depend on the folder");
    assert_false(dn_data_load("./no such scores.json", DN_TYPE(dn_random), &value));
    assert_error("no such file");
    assert_true(dn_data_save(test_path("whole path.json"), DN_TYPE(dn_random), &value));
    dn_app_destroy(app);

    assert_false(dn_data_load("no such scores.json", DN_TYPE(dn_random), &value));
    assert_error("no such file");
}
