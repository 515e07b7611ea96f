/* --check-rewind, on a game that counts in the right place or the wrong one. */
#include "rig.h"

#include <string.h>

typedef struct Tally {
    int count;
} Tally;
DN_TYPE_DEFINE(Tally, DN_FIELDS(DN_FIELD(Tally, count)));

static int outside, commands_run;

static void count_outside_from_the_third_step(dn_scene *scene) {
    ((Tally *)scene->state)->count = scene->steps >= 2 ? ++outside : 0;
}

TEST(a_static_variable_is_found_at_the_first_field_that_it_reaches) {
    const dn_scene_desc play = {
        .name = "play", .state = DN_TYPE(Tally), .step = count_outside_from_the_third_step};
    const dn_app_desc game = {.scenes = {&play}};

    assert_int_equal(RIG_MAIN(&game, "--frames=9"), 0);

    outside = 0;
    assert_int_equal(RIG_MAIN(&game, "--frames=9", "--check-rewind"), 1);
    assert_logged_once("--check-rewind: tick 3: ");
    assert_logged_once("Tally.count is 1 in the first and 2 in the second");
    assert_logged_once("static variable");
}

static bool note_command(const dn_command_call *call) {
    (void)call;
    commands_run++;
    return true;
}

static bool add_command(dn_scene *scene) {
    dn_scene_add_command(scene, "note", NULL, note_command);
    return true;
}

static void count_inside(dn_scene *scene) {
    ((Tally *)scene->state)->count++;
    DN_SPAWN(scene->world, DN_DEFAULT(dn_transform));
    dn_commands_post(scene->commands, "note", NULL);
}

TEST(a_sound_game_plays_as_it_would_without_the_check) {
    const dn_scene_desc play = {
        .name = "play", .state = DN_TYPE(Tally), .enter = add_command, .step = count_inside};
    dn_app *app = RIG_TRY(&(dn_app_desc){.scenes = {&play}}, "--check-rewind");

    rig_frames(app, 9);
    assert_int_equal(((Tally *)dn_app_scene(app, 0)->state)->count, 9);
    assert_int_equal(dn_entity_count(dn_app_scene(app, 0)->world), 9);
    assert_int_equal(commands_run, 8);
    dn_app_destroy(app);
}

TEST(it_does_not_go_with_a_recording) {
    const dn_scene_desc play = {.name = "play"};

    assert_int_not_equal(RIG_MAIN(&(dn_app_desc){.scenes = {&play}}, "--check-rewind", "--record",
                                  test_path("run.rec")),
                         0);
    assert_logged_once("--check-rewind cannot be used with --record");
}

static int tally_of(const dn_app *app) {
    return ((const Tally *)dn_app_scene(app, 0)->state)->count;
}

static dn_app *open_checked(dn_scene_fn *prepare, dn_scene_fn *step) {
    static dn_scene_desc play;

    play = (dn_scene_desc){.name = "play", .state = DN_TYPE(Tally), .step = step};
    const dn_app_desc game = {.scenes = {&play}, .settings = DN_TYPE(Tally)};
    dn_app *app = RIG_TRY(&game, "--check-rewind", "--user-dir", test_path("user"));
    if (prepare) {
        prepare(dn_app_scene(app, 0));
    }

    return app;
}

static void count_pasted(dn_scene *scene) {
    char *text = dn_app_clipboard(scene->app);

    ((Tally *)scene->state)->count += (int)strlen(text);
    dn_free(text);
}

static void lengthen_clipboard(dn_scene *scene) {
    char *text = dn_app_clipboard(scene->app);
    char longer[16] = {0};

    count_pasted(scene);
    dn_app_set_clipboard(scene->app, memset(longer, 'x', strlen(text) + 1));
    count_pasted(scene);
    dn_free(text);
}

TEST(both_takes_find_the_same_clipboard_and_one_changes_it) {
    dn_app *app = open_checked(NULL, lengthen_clipboard);

    dn_app_set_clipboard(app, "x");
    rig_frames(app, 3);
    assert_int_equal(tally_of(app), (1 + 2) + (2 + 3) + (3 + 4));

    char *text = dn_app_clipboard(app);
    assert_string_equal(text, "xxxx");
    dn_free(text);
    dn_app_destroy(app);
}

static void change_settings_and_cursor(dn_scene *scene) {
    Tally *record = dn_app_game_settings(scene->app);

    ((Tally *)scene->state)->count = ++record->count;
    dn_app_settings(scene->app)->music_volume -= 0.25f;
    scene->cursor.hidden = !scene->cursor.hidden;
}

TEST(settings_and_the_cursor_change_once) {
    dn_app *app = open_checked(NULL, change_settings_and_cursor);

    rig_frames(app, 3);
    assert_int_equal(tally_of(app), 3);
    assert_near(dn_app_settings(app)->music_volume, 0.25, 0);
    assert_true(dn_app_scene(app, 0)->cursor.hidden);
    dn_app_destroy(app);
}

static void count_dropped(const dn_file_dropped *file, dn_delivery *delivery) {
    ((Tally *)delivery->user)->count += (int)file->size;
}

static void listen_for_drops(dn_scene *scene) {
    DN_SUBSCRIBE(scene->bus, dn_file_dropped, count_dropped, scene->state);
}

TEST(a_dropped_file_arrives_once) {
    dn_app *app = open_checked(listen_for_drops, NULL);

    test_write("a.txt", "12345");
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_DROP, .text = test_path("a.txt")});
    rig_frames(app, 2);
    assert_int_equal(tally_of(app), 5);
    dn_app_destroy(app);
}

static void note_save(const dn_save_finished *save, dn_delivery *delivery) {
    const dn_scene *scene = delivery->user;

    ((Tally *)scene->state)->count += save->succeeded ? (int)scene->steps : -1000;
}

static void save_in_the_sixtieth_step(dn_scene *scene) {
    if (scene->steps == 59) {
        for (int i = 0; i < 6000; i++) {
            DN_SPAWN(scene->world, DN_DEFAULT(dn_transform));
        }

        DN_SUBSCRIBE(scene->bus, dn_save_finished, note_save, scene);
        dn_game_save(scene, "slot");
    }
}

TEST(a_save_is_made_once_with_the_true_play_time_and_ends_on_the_same_tick) {
    const dn_scene_desc play = {
        .name = "play", .state = DN_TYPE(Tally), .step = save_in_the_sixtieth_step};
    dn_app *app = RIG_TRY(&(dn_app_desc){.scenes = {&play}}, "--user-dir", test_path("plain"));

    rig_frames(app, 70);
    int unchecked = tally_of(app);
    assert_true(unchecked > 60);
    dn_app_destroy(app);

    app = open_checked(NULL, save_in_the_sixtieth_step);
    rig_frames(app, 70);
    assert_int_equal(tally_of(app), unchecked);

    dn_save_list *saves = dn_save_list_create(dn_app_scene(app, 0), NULL);
    assert_near(saves->items[0].play_seconds, 1, 1e-3);
    assert_false(saves->items[0].has_previous);
    dn_save_list_destroy(saves);
    dn_app_destroy(app);
}

static void write_in_every_other_step(dn_scene *scene) {
    if (++outside % 2 == 0) {
        dn_user_file_write(scene, "note", "x", 1);
    }
}

TEST(a_file_that_only_the_second_take_writes_is_a_difference_and_is_not_written) {
    dn_app *app = open_checked(NULL, write_in_every_other_step);

    outside = 0;
    assert_false(dn_app_step(app, 1.0 / 60));
    assert_logged_once("first take did not use the user folder");
    assert_logged_once("only the second uses the user folder");
    assert_false(dn_user_file_exists(dn_app_scene(app, 0), "note"));
    dn_app_destroy(app);
}
