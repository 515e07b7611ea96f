#include "unit/app/rig.h"

#include "app/app_state.h"

static void note_leave(dn_scene *scene) {
    rig_note("%s.leave", scene->name);
}

static const dn_scene_desc red = {
    .name = "red", .background = {200, 0, 0, 255}, .leave = note_leave};
static const dn_scene_desc blue = {.name = "blue", .background = {0, 0, 200, 255}};

static void assert_pixel(dn_app *app, int x, int y, int r, int b) {
    dn_color pixel = rig_pixel(app, x, y);

    assert_near(pixel.r, r, 2);
    assert_near(pixel.b, b, 2);
}

/* Returns with the first of twenty ticks showing. */
static dn_app *replace_red_with_blue(dn_transition transition) {
    dn_app *app = RIG_SCENES(&red, &blue);
    dn_change_desc change = {.transition = transition, .transition_seconds = DN_SOME(20 / 60.0f)};

    dn_scene_replace(dn_app_scene(app, 0), "blue", &change);
    rig_frames(app, 1);
    assert_notes("red.leave");
    return app;
}

TEST(a_fade_goes_through_black_and_holds_the_new_scene_until_it_shows) {
    dn_app *app = replace_red_with_blue(DN_TRANSITION_FADE);

    rig_frames(app, 4);
    assert_pixel(app, 10, 10, 100, 0);
    rig_frames(app, 5);
    assert_pixel(app, 10, 10, 0, 0);
    assert_int_equal(dn_app_scene(app, 0)->steps, 0);
    rig_frames(app, 5);
    assert_pixel(app, 10, 10, 0, 100);
    assert_true(dn_scene_stack_is_busy(app->stack));
    rig_frames(app, 6);
    assert_pixel(app, 10, 10, 0, 200);
    assert_false(dn_scene_stack_is_busy(app->stack));
    assert_int_equal(dn_app_scene(app, 0)->steps, 10);
    dn_app_destroy(app);
}

TEST(a_cross_fade_mixes_both_scenes) {
    dn_app *app = replace_red_with_blue(DN_TRANSITION_CROSS_FADE);

    rig_frames(app, 4);
    assert_pixel(app, 10, 10, 150, 50);
    dn_app_destroy(app);
}

TEST(a_slide_shows_both_scenes_side_by_side) {
    const struct {
        dn_transition kind;
        int old_x, old_y;
    } slides[] = {{DN_TRANSITION_SLIDE_LEFT, 158, 90},
                  {DN_TRANSITION_SLIDE_RIGHT, 162, 90},
                  {DN_TRANSITION_SLIDE_UP, 160, 88},
                  {DN_TRANSITION_SLIDE_DOWN, 160, 92}};

    for (size_t i = 0; i < DN_COUNT_OF(slides); i++) {
        dn_app *app = replace_red_with_blue(slides[i].kind);

        rig_frames(app, 9);
        assert_pixel(app, slides[i].old_x, slides[i].old_y, 200, 0);
        assert_pixel(app, 320 - slides[i].old_x, 180 - slides[i].old_y, 0, 200);
        dn_app_destroy(app);
    }
}

TEST(a_scenes_own_slide_runs_backwards_when_it_is_popped) {
    dn_scene_desc sheet = blue;
    sheet.transition = DN_TRANSITION_SLIDE_LEFT;
    dn_app *app = RIG_SCENES(&red, &sheet);

    rig_run(app, "push blue");
    rig_frames(app, 30);
    rig_run(app, "pop");
    rig_frames(app, 11);

    assert_pixel(app, 100, 90, 200, 0);
    assert_pixel(app, 220, 90, 0, 200);
    dn_app_destroy(app);
}

TEST(a_transition_lasts_the_same_ticks_at_any_frame_rate) {
    dn_app *app = replace_red_with_blue(DN_TRANSITION_CROSS_FADE);

    while (dn_scene_stack_is_busy(app->stack)) {
        dn_app_step(app, 1.0 / 144);
    }

    assert_int_equal(dn_app_stats(app).ticks, 21);
    dn_app_destroy(app);
}

TEST(the_new_scene_takes_input_from_halfway) {
    dn_app *app = replace_red_with_blue(DN_TRANSITION_CROSS_FADE);
    dn_ui_set_back(dn_app_scene(app, 0)->ui, "quit");

    rig_frames(app, 9);
    rig_key(app, "Escape", true);
    rig_key(app, "Escape", false);
    assert_true(dn_app_step(app, 1.0 / 60));

    rig_key(app, "Escape", true);
    assert_false(dn_app_step(app, 1.0 / 60));
    dn_app_destroy(app);
}

TEST(a_cut_ends_a_transition_that_is_running) {
    dn_app *app = replace_red_with_blue(DN_TRANSITION_FADE);

    rig_run(app, "replace blue");
    assert_pixel(app, 10, 10, 0, 200);
    dn_app_destroy(app);
}

TEST(a_transition_of_no_time_is_a_cut) {
    dn_app *app = RIG_SCENES(&red, &blue);
    dn_change_desc change = {.transition = DN_TRANSITION_FADE, .transition_seconds = DN_SOME(0)};

    dn_scene_replace(dn_app_scene(app, 0), "blue", &change);
    rig_frames(app, 1);
    assert_pixel(app, 10, 10, 0, 200);
    assert_false(dn_scene_stack_is_busy(app->stack));
    dn_app_destroy(app);
}
