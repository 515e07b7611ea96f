#include "resource/owners.h"
#include "unit/app/rig.h"

#include <string.h>

typedef struct Level {
    int number;
    char title[16];
} Level;
DN_TYPE_DEFINE(Level,
               DN_FIELDS(DN_FIELD(Level, number, .min = 1, .max = 9), DN_FIELD(Level, title)),
               DN_DEFAULTS(Level, {.number = 1}));

typedef struct Ping {
    int value;
} Ping;
DN_TYPE_DEFINE(Ping);

static bool note_enter(dn_scene *scene) {
    rig_note("%s.enter", scene->name);
    return true;
}

static void note_leave(dn_scene *scene) {
    rig_note("%s.leave", scene->name);
}

static void note_pause(dn_scene *scene) {
    rig_note("%s.pause", scene->name);
}

static void note_resume(dn_scene *scene) {
    const Ping *result = DN_RESULT(scene, Ping);

    assert_null(DN_RESULT(scene, Level));
    rig_note(result ? "%s.resume(%d)" : "%s.resume", scene->name, result ? result->value : 0);
}

static void note_draw(dn_scene *scene) {
    rig_note("%s.draw", scene->name);
}

#define NOTED .leave = note_leave, .pause = note_pause, .resume = note_resume

static const dn_scene_desc a = {.name = "a", .enter = note_enter, NOTED};
static const dn_scene_desc b = {.name = "b", .enter = note_enter, NOTED};
static const dn_scene_desc c = {.name = "c", .enter = note_enter, NOTED};
static const dn_scene_desc level = {.name = "level", .args = DN_TYPE(Level)};

static dn_scene *top(const dn_app *app) {
    return dn_app_scene(app, 0);
}

TEST(each_change_calls_its_hooks_in_order) {
    dn_app *app = RIG_SCENES(&a, &b, &c);
    assert_notes("a.enter");

    rig_run(app, "push b");
    assert_notes("a.pause b.enter");
    rig_run(app, "replace c");
    assert_notes("c.enter b.leave");
    rig_run(app, "pop");
    assert_notes("c.leave a.resume");
    rig_run(app, "push b");
    rig_run(app, "reset c");
    assert_notes("a.pause b.enter c.enter b.leave a.leave");

    dn_app_destroy(app);
    assert_notes("c.leave");
}

TEST(requests_wait_for_the_end_of_the_tick_and_keep_their_order) {
    dn_app *app = RIG_SCENES(&a, &b, &c);

    dn_scene_push(top(app), "b", NULL);
    dn_scene_push(top(app), "c", NULL);
    dn_scene_pop(top(app), NULL);
    assert_string_equal(rig_stack(app), "a");

    rig_frames(app, 1);
    assert_string_equal(rig_stack(app), "a b");
    assert_notes("a.enter a.pause b.enter b.pause c.enter c.leave b.resume");
    dn_app_destroy(app);
}

TEST(a_replace_removes_the_scene_that_asked_though_a_menu_opens_in_the_same_tick) {
    for (int by_command = 0; by_command < 2; by_command++) {
        dn_app *app = RIG_SCENES(&level, &a, &b, &c);
        rig_run(app, "push a");
        rig_take_notes();

        assert_true(dn_commands_run(top(app)->commands, "push b"));
        assert_true(by_command ? dn_commands_run(top(app)->commands, "replace c")
                               : dn_scene_replace(top(app), "c", NULL));
        rig_frames(app, 1);
        assert_string_equal(rig_stack(app), "level c");
        assert_notes("a.pause b.enter c.enter b.leave a.leave");
        dn_app_destroy(app);
    }
}

TEST(a_menu_that_pops_and_then_replaces_takes_the_scene_below_with_it) {
    dn_app *app = RIG_SCENES(&level, &a, &b, &c);
    rig_run(app, "push a");
    rig_run(app, "push b");

    dn_scene_pop(top(app), NULL);
    dn_scene_replace(top(app), "c", NULL);
    rig_frames(app, 1);
    assert_string_equal(rig_stack(app), "level c");
    dn_app_destroy(app);
}

static bool open_b_and_give_way(dn_scene *scene) {
    return dn_scene_push(scene, "b", NULL) && dn_scene_replace(scene, "c", NULL);
}

TEST(a_replace_from_enter_leaves_the_scenes_below) {
    dn_app *app =
        RIG_SCENES(&a, &b, &c, &(dn_scene_desc){.name = "door", .enter = open_b_and_give_way});

    rig_run(app, "push door");
    assert_string_equal(rig_stack(app), "a c");
    dn_app_destroy(app);
}

static void switch_to_b(dn_scene *scene) {
    rig_note("a.tick");
    dn_scene_replace(scene, "b", NULL);
    rig_note("a.tick.end");
}

TEST(a_replace_from_pause_removes_the_scene_that_is_paused) {
    dn_app *app = RIG_SCENES(&(dn_scene_desc){.name = "shy", .pause = switch_to_b}, &a, &b);

    rig_run(app, "push a");
    assert_string_equal(rig_stack(app), "b");
    dn_app_destroy(app);
}

TEST(switching_mid_frame_draws_only_the_scene_that_is_ready) {
    dn_app *app = RIG_SCENES(
        &(dn_scene_desc){.name = "a", .step = switch_to_b, .draw = note_draw, .leave = note_leave},
        &(dn_scene_desc){.name = "b", .enter = note_enter, .draw = note_draw});

    rig_frames(app, 2);
    assert_notes("a.tick a.tick.end b.enter a.leave b.draw b.draw");
    dn_app_destroy(app);
}

static bool push_b_on_entering(dn_scene *scene) {
    return dn_scene_push(scene, "b", NULL);
}

static void push_c_on_leaving(dn_scene *scene) {
    dn_scene_push(scene, "c", NULL);
}

TEST(requests_from_hooks_are_applied_in_the_same_tick) {
    dn_scene_desc eager = {
        .name = "eager", .enter = push_b_on_entering, .leave = push_c_on_leaving};
    dn_app *app = RIG_SCENES(&a, &b, &c, &eager);

    rig_run(app, "push eager");
    assert_string_equal(rig_stack(app), "a eager b");
    rig_run(app, "reset a");
    assert_string_equal(rig_stack(app), "a c");
    dn_app_destroy(app);
}

TEST(stopping_twice_removes_one_scene) {
    dn_app *app = RIG_SCENES(&a, &b);
    rig_run(app, "push b");
    rig_take_notes();

    dn_scene_pop(top(app), NULL);
    dn_scene_pop(top(app), NULL);
    rig_run(app, "pop");

    assert_notes("b.leave a.resume");
    assert_string_equal(rig_stack(app), "a");
    dn_app_destroy(app);
}

static void push_b(dn_scene *scene) {
    dn_scene_push(scene, "b", NULL);
}

TEST(a_request_from_each_frame_is_applied_once_at_any_frame_rate) {
    for (int fps = 60; fps <= 480; fps *= 2) {
        dn_app *app = RIG_SCENES(&(dn_scene_desc){.name = "loading", .update = push_b}, &b);

        for (int i = 0; i < fps / 10; i++) {
            dn_app_step(app, 1.0 / fps);
        }

        assert_string_equal(rig_stack(app), "loading b");
        dn_app_destroy(app);
    }
}

TEST(one_hook_can_push_a_scene_twice_but_replaces_with_it_once) {
    dn_app *app = RIG_SCENES(&a, &b, &c);

    push_b(top(app));
    push_b(top(app));
    rig_frames(app, 1);
    assert_string_equal(rig_stack(app), "a b b");
    rig_take_notes();

    dn_scene_replace(top(app), "c", NULL);
    dn_scene_replace(top(app), "c", NULL);
    rig_frames(app, 1);
    assert_notes("c.enter b.leave");
    dn_app_destroy(app);
}

typedef struct Door {
    bool is_locked;
    int room;
    char name[8];
    const char *note;
} Door;
DN_TYPE_DEFINE(Door,
               DN_FIELDS(DN_FIELD(Door, is_locked), DN_FIELD(Door, room), DN_FIELD(Door, name)),
               DN_UNSAVED(DN_MEMBER(Door, note)));

/* Asks in a frame that has no tick, with `litter` in every byte that does not count. */
static void knock(dn_app *app, int litter, int room, const char *note) {
    Door door;

    memset(&door, litter, sizeof door);
    door.is_locked = true;
    door.room = room;
    door.name[0] = '\0';
    door.note = note;
    dn_scene_push(top(app), "door", &(dn_change_desc){.value = {DN_TYPE(Door), &door}});
    dn_app_step(app, 0);
}

TEST(a_request_is_a_repeat_if_its_members_agree_whatever_its_padding_holds) {
    dn_app *app = RIG_SCENES(&a, &(dn_scene_desc){.name = "door", .args = DN_TYPE(Door)});

    knock(app, 1, 7, NULL);
    knock(app, 2, 7, NULL);
    rig_frames(app, 1);
    assert_string_equal(rig_stack(app), "a door");

    knock(app, 1, 7, NULL);
    knock(app, 1, 8, NULL);
    knock(app, 1, 8, "ajar");
    rig_frames(app, 1);
    assert_string_equal(rig_stack(app), "a door door door door");
    dn_app_destroy(app);
}

TEST(popping_the_last_scene_ends_the_app) {
    dn_app *app = RIG_SCENES(&a);

    dn_scene_pop(top(app), NULL);
    assert_false(dn_app_step(app, 1.0 / 60));
    assert_notes("a.enter a.leave");
    dn_app_destroy(app);
}

TEST(arguments_go_in_and_a_result_comes_back) {
    dn_app *app = RIG_SCENES(&a, &level);

    dn_scene_push(top(app), "level", &(dn_change_desc){.value = DN_VALUE(Level, {.number = 7})});
    rig_frames(app, 1);
    assert_int_equal(((const Level *)top(app)->args)->number, 7);

    dn_scene_pop(top(app), &(dn_change_desc){.value = DN_VALUE(Ping, {42})});
    rig_frames(app, 1);
    assert_notes("a.enter a.pause a.resume(42)");
    assert_null(DN_RESULT(top(app), Ping));

    rig_run(app, "push level title=\"Low tide\"");
    assert_int_equal(((const Level *)top(app)->args)->number, 1);
    assert_string_equal(((const Level *)top(app)->args)->title, "Low tide");
    dn_app_destroy(app);
}

TEST(bad_requests_are_refused_by_name) {
    dn_app *app = RIG_SCENES(&a, &level);
    dn_commands *commands = dn_app_commands(app);

    assert_false(dn_scene_push(top(app), "levle", NULL));
    assert_logged("dn_scene_push: unknown scene \"levle\" (the nearest is \"level\")");
    assert_false(
        dn_scene_reset(top(app), "level", &(dn_change_desc){.value = DN_VALUE(Ping, {1})}));
    assert_logged("scene \"level\" takes Level, not Ping");
    assert_false(dn_commands_run(commands, "push level number=10"));
    assert_error("scene \"level\": number: 10 is outside the range 1 to 9");
    assert_false(dn_commands_run(commands, "push a number=1"));
    assert_error("scene \"a\" takes no arguments");

    rig_frames(app, 1);
    assert_string_equal(rig_stack(app), "a");
    dn_app_destroy(app);
}

static bool fail_to_enter(dn_scene *scene) {
    DN_SPAWN(scene->world, DN_DEFAULT(dn_transform));
    dn_scene_push(scene, "b", NULL);
    return dn_fail("the level is 100%% missing");
}

static void note_failure(const dn_scene_failed *failure, dn_delivery *delivery) {
    (void)delivery;
    rig_note("[%s]", failure->message);
}

TEST(a_failed_enter_leaves_the_stack_as_it_was) {
    dn_scene_desc broken = {.name = "broken", .enter = fail_to_enter, NOTED};
    dn_app *app = RIG_SCENES(&a, &b, &broken);
    rig_take_notes();

    rig_run(app, "replace broken");
    rig_run(app, "reset broken");
    assert_notes("");

    rig_frames(app, 1);
    DN_SUBSCRIBE(top(app)->bus, dn_scene_failed, note_failure, NULL);
    rig_run(app, "push broken");
    rig_frames(app, 1);

    assert_notes("a.pause a.resume [scene \"broken\": the level is 100% missing]");
    assert_string_equal(rig_stack(app), "a");
    assert_int_equal(test_count_logged("the level is 100% missing"), 3);
    dn_app_destroy(app);
}

TEST(the_stack_has_a_limit) {
    dn_app *app = RIG_SCENES(&level);

    for (int i = 0; i < DN_SCENE_LIMIT; i++) {
        dn_scene_push(top(app), "level", NULL);
    }

    rig_frames(app, 1);
    assert_logged_once("limit of 64 scenes");
    assert_non_null(dn_app_scene(app, 63));
    assert_null(dn_app_scene(app, 64));
    dn_app_destroy(app);
}

static bool replace_itself(dn_scene *scene) {
    return dn_scene_replace(scene, scene->name, NULL);
}

TEST(hooks_that_ask_for_ever_cannot_hang_the_tick) {
    dn_app *app = RIG_SCENES(&level, &(dn_scene_desc){.name = "loop", .enter = replace_itself});

    rig_run(app, "push loop");
    assert_logged_once("changes in one tick");
    assert_string_equal(rig_stack(app), "level loop");
    dn_app_destroy(app);
}

static void note_ping(const Ping *ping, dn_delivery *delivery) {
    const dn_scene *scene = delivery->user;
    rig_note("%d@%d", ping->value, ((const Level *)scene->args)->number);
}

static bool note_command(const dn_command_call *call) {
    const dn_scene *scene = call->user;
    rig_note("run@%d", ((const Level *)scene->args)->number);
    return true;
}

static bool listen(dn_scene *scene) {
    DN_SUBSCRIBE(scene->bus, Ping, note_ping, scene);
    return dn_scene_add_command(scene, "hello", NULL, note_command);
}

TEST(listeners_and_commands_end_with_their_scene) {
    dn_app *app =
        RIG_SCENES(&(dn_scene_desc){.name = "l", .enter = listen, .args = DN_TYPE(Level)}, &level);

    rig_run(app, "replace l number=2");
    DN_EMIT(dn_app_bus(app), Ping, {5});
    rig_run(app, "hello");
    assert_notes("5@2 run@2");

    rig_run(app, "replace level");
    DN_EMIT(dn_app_bus(app), Ping, {6});
    assert_notes("");
    assert_false(dn_commands_run(dn_app_commands(app), "hello"));
    dn_app_destroy(app);
}

static void say_hello_and_go(dn_scene *scene) {
    dn_commands_post(scene->commands, "hello", NULL);
    dn_scene_pop(scene, NULL);
}

TEST(a_save_that_is_posted_just_before_quitting_is_written) {
    dn_app_desc desc = {.scenes = {&a, &level}};

    dn_app *app = RIG_TRY(&desc, "--user-dir", test_folder(), "--record", test_path("run.rec"));
    rig_run(app, "replace level number=4");
    dn_commands_post(dn_app_commands(app), "save auto", NULL);
    dn_app_quit(app);
    dn_app_destroy(app);

    app = RIG_TRY(&desc, "--user-dir", test_folder());
    rig_run(app, "load auto");
    assert_string_equal(rig_stack(app), "level");
    assert_int_equal(((const Level *)top(app)->args)->number, 4);
    dn_app_destroy(app);

    assert_int_equal(RIG_MAIN(&desc, "--replay", test_path("run.rec")), 0);
}

TEST(commands_that_wait_when_the_app_ends_run_before_its_scenes_leave) {
    dn_scene_desc last = {.name = "last", .enter = listen, .args = DN_TYPE(Level), NOTED};

    dn_app *app = RIG_SCENES(&last);
    dn_commands_post(dn_app_commands(app), "hello", NULL);
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_QUIT});
    rig_frames(app, 1);
    dn_app_destroy(app);
    assert_notes("run@1 last.leave");

    last.step = say_hello_and_go;
    app = RIG_SCENES(&last);
    assert_false(dn_app_step(app, 1.0 / 60));
    dn_app_destroy(app);
    assert_notes("run@1 last.leave");
}

static bool make_many_things(dn_scene *scene) {
    dn_id texture = dn_texture_define(scene->assets,
                                      &(dn_texture_desc){.name = "made", .width = 8, .height = 8});

    DN_SPAWN_MANY(scene->world, 50, NULL, DN_VALUE(dn_sprite, dn_sprite_of(texture)),
                  DN_DEFAULT(dn_velocity));
    dn_ui_button(scene->ui, &(dn_node_desc){.id = "ok", .text = "OK", .focused = true});
    dn_timer_every(scene->world, 1, "tock");
    DN_POST(scene->bus, Ping, {1});
    return texture != 0 && listen(scene);
}

TEST(a_thousand_pushes_and_pops_leave_memory_flat) {
    dn_scene_desc busy = {
        .name = "busy", .enter = make_many_things, .args = DN_TYPE(Level), .state = DN_TYPE(Level)};
    dn_app *app = RIG_SCENES(&level, &busy);
    size_t settled = 0;

    for (int cycle = 0; cycle <= 1000; cycle++) {
        rig_run(app, "push busy");
        rig_frames(app, 1);
        assert_int_equal(dn_app_stats(app).sprites, 50);
        rig_run(app, "pop");
        settled = cycle == 0 ? test_bytes_in_use() : settled;
    }

    assert_int_equal(test_bytes_in_use(), settled);
    assert_int_equal(dn_resources_count(dn_app_resources(app)), 0);
    dn_app_destroy(app);
}

static bool make_a_crowd(dn_scene *scene) {
    dn_id texture = dn_texture_define(scene->assets,
                                      &(dn_texture_desc){.name = "made", .width = 8, .height = 8});

    DN_SPAWN_MANY(scene->world, 20000, NULL, DN_VALUE(dn_sprite, dn_sprite_of(texture)));
    return texture != 0;
}

TEST(the_room_for_drawing_a_crowd_leaves_with_its_scene) {
    dn_scene_desc crowd = {.name = "crowd", .enter = make_a_crowd};
    dn_scene_desc few = {.name = "few", .enter = make_many_things, .args = DN_TYPE(Level)};
    dn_app *app = RIG_SCENES(&few, &crowd);
    rig_frames(app, 1);
    size_t before = test_bytes_in_use();

    rig_run(app, "replace crowd");
    assert_int_equal(dn_app_stats(app).sprites, 20000);
    rig_run(app, "replace few");
    assert_int_equal(dn_app_stats(app).sprites, 50);

    /* The crowd's quads alone take a megabyte. */
    assert_in_range(test_bytes_in_use(), 0, before + 100000);
    dn_app_destroy(app);
}
