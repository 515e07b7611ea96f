/* --check-rewind, on a game that counts in the right place or the wrong one. */
#include "rig.h"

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
