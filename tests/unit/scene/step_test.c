#include "unit/app/rig.h"

typedef struct Mark {
    int value;
} Mark;
DN_TYPE_DEFINE(Mark);

static bool bind_actions(dn_scene *scene) {
    return DN_BIND(scene->controls, "jump", "Space") &&
           DN_BIND(scene->controls, "right", "Right") &&
           DN_BIND(scene->controls, "fire", "mouse:left");
}

static void note_actions(dn_scene *scene) {
    if (dn_input_pressed(scene->input, "jump")) {
        rig_note("%s.jump", scene->name);
    }

    if (dn_input_pressed(scene->input, "fire")) {
        rig_note("%s.fire", scene->name);
    }
}

static void note_draw(dn_scene *scene) {
    rig_note("%s.draw", scene->name);
}

static const dn_scene_desc play = {.name = "play", .enter = bind_actions, .step = note_actions};
static const dn_scene_desc menu = {.name = "menu", .step = note_actions};

static void tap(dn_app *app, const char *key) {
    rig_key(app, key, true);
    rig_key(app, key, false);
}

TEST(the_three_flags_for_the_scene_below_are_separate) {
    for (int flags = 0; flags < 8; flags++) {
        dn_scene_desc below = {.name = "below", .enter = bind_actions, .draw = note_draw};
        dn_scene_desc over = {.name = "over",
                              .steps_below = flags & 1,
                              .draws_below = flags & 2,
                              .input_below = flags & 4};
        dn_app *app = RIG_SCENES(&below, &over);
        dn_scene *scene = dn_app_scene(app, 0);

        rig_run(app, "push over");
        rig_frames(app, 1);
        rig_take_notes();
        uint64_t steps = scene->steps;

        rig_key(app, "Right", true);
        rig_frames(app, 1);

        assert_int_equal(scene->steps - steps, over.steps_below);
        assert_notes(over.draws_below ? "below.draw" : "");
        assert_int_equal(dn_input_held(scene->input, "right"), over.input_below);
        dn_app_destroy(app);
    }
}

TEST(the_time_scale_sets_the_steps_in_a_tick) {
    dn_app *app = RIG_SCENES(&play);
    dn_scene *scene = dn_app_scene(app, 0);
    const struct {
        float scale;
        int steps;
    } cases[] = {{1, 12}, {4, 48}, {0.25f, 3}, {1.5f, 18}, {0, 0}, {-1, 0}, {1000, 12 * 64}};

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        uint64_t before = scene->steps;
        scene->time_scale = cases[i].scale;
        rig_frames(app, 12);
        assert_int_equal(scene->steps - before, cases[i].steps);
    }

    dn_app_destroy(app);
}

static void leave_after_five_steps(dn_scene *scene) {
    scene->time_scale = 4;

    if (scene->steps >= 5) {
        rig_note("%d", (int)scene->steps);
        dn_scene_replace(scene, "menu", NULL);
    }
}

TEST(fast_forward_takes_no_steps_past_a_change) {
    dn_app *app = RIG_SCENES(
        &(dn_scene_desc){.name = "race", .enter = bind_actions, .step = leave_after_five_steps},
        &menu);

    rig_frames(app, 5);
    assert_notes("5");
    dn_app_destroy(app);
}

TEST(each_press_reaches_one_step_whatever_the_frame_holds) {
    dn_app *app = RIG_SCENES(&play);
    rig_frames(app, 1);

    tap(app, "Space");
    dn_app_step(app, 0.001);
    assert_notes("");
    dn_app_step(app, 3.0 / 60);
    assert_notes("play.jump");

    tap(app, "Space");
    dn_app_step(app, 3.0 / 60);
    assert_notes("play.jump");
    dn_app_destroy(app);
}

TEST(a_key_released_under_another_scene_does_not_stick) {
    dn_app *app = RIG_SCENES(&play, &menu);
    dn_input *input = dn_app_scene(app, 0)->input;

    rig_key(app, "Right", true);
    rig_run(app, "push menu");
    assert_true(dn_input_held(input, "right"));

    rig_key(app, "Right", false);
    rig_run(app, "pop");
    rig_frames(app, 1);
    assert_false(dn_input_held(input, "right"));

    rig_key(app, "Right", true);
    rig_frames(app, 1);
    assert_true(dn_input_pressed(input, "right"));
    dn_app_destroy(app);
}

static void click_button_that_runs(const char *command, const char *expected_stack) {
    dn_app *app = RIG_SCENES(&play, &menu);
    dn_ui_button(dn_app_scene(app, 0)->ui, &(dn_node_desc){.text = "Go", .command = command});
    rig_frames(app, 1);

    rig_click(app, (dn_vec2){160, 90});
    rig_frames(app, 3);
    assert_notes("");
    assert_string_equal(rig_stack(app), expected_stack);

    rig_click(app, (dn_vec2){5, 5});
    rig_frames(app, 1);
    assert_contains(rig_take_notes(), ".fire");
    dn_app_destroy(app);
}

TEST(a_click_on_a_button_does_not_reach_the_world) {
    click_button_that_runs(NULL, "play");
    click_button_that_runs("replace menu", "menu");
}

TEST(the_pointer_reaches_the_world_through_the_camera) {
    dn_app *app = RIG_SCENES(&play);
    dn_scene *scene = dn_app_scene(app, 0);

    scene->camera->position = (dn_vec2){1000, 500};
    scene->camera->zoom = 2;
    rig_click(app, (dn_vec2){200, 70});
    rig_frames(app, 1);

    assert_vec2(dn_input_pointer(scene->input), 200, 70);
    assert_vec2(dn_input_pointer_world(scene->input), 1020, 490);
    dn_app_destroy(app);
}

static void post_mark(dn_scene *scene) {
    DN_POST(scene->bus, Mark, {1});
    DN_DEFER_SPAWN(scene->world, DN_DEFAULT(dn_transform));
    rig_note("tick");
}

static void note_system(const dn_step *step) {
    (void)step;
    rig_note("system");
}

static void note_mark(const Mark *mark, dn_delivery *delivery) {
    (void)mark;
    rig_note("event(%zu)", dn_entity_count(delivery->user));
}

static void note_update(dn_scene *scene) {
    (void)scene;
    rig_note("update");
}

TEST(a_frame_runs_systems_then_commands_then_events_then_the_ui) {
    dn_app *app = RIG_SCENES(
        &(dn_scene_desc){.name = "s", .step = post_mark, .update = note_update, .draw = note_draw});
    dn_scene *scene = dn_app_scene(app, 0);

    dn_system_add(scene->world, &(dn_system_desc){.name = "note", .run = note_system});
    DN_SUBSCRIBE(scene->bus, Mark, note_mark, scene->world);
    rig_frames(app, 1);

    assert_notes("tick system event(1) update s.draw");
    dn_app_destroy(app);
}

/* The x of a white dot that moves 40 pixels a step along y = 10. */
static int find_dot(dn_app *app) {
    int x = 0;

    while (x < 319 && rig_pixel(app, x, 10).r < 128) {
        x++;
    }

    return x;
}

TEST(frames_between_steps_are_interpolated_unless_the_scene_stands_still) {
    dn_app *app =
        RIG_TRY(&((dn_app_desc){.scenes = {&play}, .width = 128, .height = 16}), "--fps", "240");
    dn_scene *scene = dn_app_scene(app, 0);
    dn_color white = DN_WHITE;
    dn_sprite dot = dn_sprite_of(dn_texture_define(
        scene->assets,
        &(dn_texture_desc){.name = "dot", .width = 1, .height = 1, .pixels = &white}));

    dot.pivot = (dn_vec2){0, 0};
    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(0, 10)), DN_VALUE(dn_sprite, dot),
             DN_VALUE(dn_velocity, {2400, 0}));

    dn_app_step(app, 2.25 / 60);
    assert_int_equal(find_dot(app), 50);
    dn_app_step(app, 0.5 / 60);
    assert_int_equal(find_dot(app), 70);

    scene->time_scale = 0;
    assert_int_equal(find_dot(app), 80);
    dn_app_destroy(app);
}

static bool enter_menu(dn_scene *scene) {
    dn_node list = dn_ui_column(scene->ui, &(dn_node_desc){.focused = true});

    dn_ui_button(scene->ui, &(dn_node_desc){.parent = list, .id = "resume"});
    dn_ui_button(scene->ui, &(dn_node_desc){.parent = list, .id = "quit"});
    return true;
}

static void tilt_down(dn_app *app, float value) {
    dn_app_send(app,
                &(dn_raw_event){.kind = DN_RAW_PAD_AXIS, .code = DN_AXIS_LEFT_Y, .value = value});
}

TEST(a_stick_that_is_held_when_a_menu_opens_steers_it_only_after_being_let_go) {
    dn_scene_desc pause_menu = {.name = "pause", .enter = enter_menu};
    dn_app *app = RIG_SCENES(&play, &pause_menu);

    tilt_down(app, 1);
    rig_run(app, "push pause");
    dn_ui *ui = dn_app_scene(app, 0)->ui;

    tilt_down(app, 0.98f);
    assert_true(dn_node_equal(dn_ui_focused(ui), dn_ui_find(ui, "resume")));

    tilt_down(app, 0);
    tilt_down(app, 1);
    assert_true(dn_node_equal(dn_ui_focused(ui), dn_ui_find(ui, "quit")));
    dn_app_destroy(app);
}

TEST(an_uncovered_scene_learns_where_the_pointer_is) {
    dn_app *app = RIG_SCENES(&play, &menu);
    rig_run(app, "push menu");
    dn_ui_button(dn_app_scene(app, 0)->ui, &(dn_node_desc){.text = "Back", .command = "pop"});

    rig_click(app, (dn_vec2){160, 90});
    rig_frames(app, 2);

    assert_string_equal(rig_stack(app), "play");
    assert_true(dn_input_pointer_free(dn_app_scene(app, 0)->input));
    dn_app_destroy(app);
}

TEST(a_double_click_within_one_tick_opens_one_menu) {
    dn_app *app = RIG_SCENES(&play, &menu);
    dn_ui_button(dn_app_scene(app, 0)->ui, &(dn_node_desc){.text = "Go", .command = "push menu"});

    rig_click(app, (dn_vec2){160, 90});
    rig_click(app, (dn_vec2){160, 90});
    rig_frames(app, 1);

    assert_string_equal(rig_stack(app), "play menu");
    dn_app_destroy(app);
}

static void fill_world(dn_scene *scene) {
    dn_draw_rect(scene->canvas, (dn_rect){990, 990, 20, 20}, DN_WHITE);
}

TEST(every_camera_is_drawn_however_many_there_are) {
    dn_app *app = RIG_SCENES(&(dn_scene_desc){.name = "monitors", .draw = fill_world});

    for (int i = 0; i < 40; i++) {
        dn_camera monitor = dn_camera_of((dn_rect){(float)i * 8, 0, 4, 4});
        monitor.position = (dn_vec2){1000, 1000};
        DN_SPAWN(dn_app_scene(app, 0)->world, DN_VALUE(dn_camera, monitor));
    }

    for (int i = 0; i < 40; i++) {
        assert_int_equal(rig_pixel(app, i * 8 + 2, 2).r, 255);
        assert_int_equal(rig_pixel(app, i * 8 + 6, 2).r, 0);
    }

    dn_app_destroy(app);
}

static bool enter_in_a_car(dn_scene *scene) {
    dn_action_desc hop = {.name = "hop", .bindings = {"Space"}, .sets = "walk"};
    dn_action_desc honk = {.name = "honk", .bindings = {"Space"}, .sets = "drive"};

    return dn_controls_define(scene->controls, &hop) &&
           dn_controls_define(scene->controls, &honk) && dn_input_use_set(scene->input, "drive");
}

TEST(a_set_chosen_in_enter_takes_the_place_of_the_first) {
    dn_app *app =
        RIG_SCENES(&(dn_scene_desc){.name = "town", .enter = enter_in_a_car, .action_set = "walk"},
                   &(dn_scene_desc){.name = "shop", .action_set = "walk"},
                   &(dn_scene_desc){.name = "typo", .action_set = "wakl"});

    tap(app, "Space");
    rig_frames(app, 1);
    assert_true(dn_input_pressed(dn_app_scene(app, 0)->input, "honk"));
    assert_false(dn_input_pressed(dn_app_scene(app, 0)->input, "hop"));

    rig_run(app, "push shop");
    tap(app, "Space");
    rig_frames(app, 1);
    assert_true(dn_input_pressed(dn_app_scene(app, 0)->input, "hop"));

    rig_run(app, "push typo");
    assert_logged_once("unknown action set \"wakl\" (the nearest is \"walk\")");
    assert_string_equal(rig_stack(app), "town shop");
    dn_app_destroy(app);
}

static void note_devices(dn_scene *scene) {
    rig_note("%d@%g,%g", dn_input_has_pad(scene->input), dn_input_pointer(scene->input).x,
             dn_input_pointer_world(scene->input).x);
}

static bool enter_far_away(dn_scene *scene) {
    note_devices(scene);
    scene->camera->position.x += 1000;
    return true;
}

TEST(a_scene_knows_the_pads_and_the_pointer_before_it_takes_input) {
    dn_app *app = RIG_SCENES(&play, &(dn_scene_desc){.name = "duel",
                                                     .enter = enter_far_away,
                                                     .step = note_devices,
                                                     .transition = DN_TRANSITION_CROSS_FADE});

    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_PAD_ADDED, .pad = 1});
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {30, 5}});
    rig_run(app, "push duel");
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {40, 5}});
    rig_frames(app, 1);

    assert_notes("1@30,30 1@40,1040");
    dn_app_destroy(app);
}

TEST(a_covered_scene_learns_of_pads_but_does_not_follow_the_pointer) {
    dn_app *app = RIG_SCENES(
        &(dn_scene_desc){.name = "duel", .enter = bind_actions, .resume = note_devices}, &menu);

    rig_run(app, "push menu");
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_PAD_ADDED, .pad = 1});
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {30, 5}});
    rig_run(app, "pop");

    assert_notes("1@0,0");
    dn_app_destroy(app);
}
