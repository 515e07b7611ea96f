/* Misuse that comes again in every frame must not flood the log. */
#include "unit/app/rig.h"

static bool pops, blends;
static int wrong_blend;

static void draw(dn_scene *scene) {
    if (pops) {
        dn_fail("some other failure");
        dn_draw_pop_clip(scene->canvas);
        assert_error("no clip has been pushed");
    }

    if (blends) {
        dn_draw_set_blend(scene->canvas, (dn_blend)wrong_blend++);
    }
}

static dn_app *open_app(void) {
    static const dn_scene_desc scene = {.name = "scene", .draw_screen = draw};

    pops = true;
    blends = false;
    wrong_blend = 100;
    return RIG_SCENES(&scene);
}

TEST(a_refusal_in_every_frame_is_logged_once_and_then_counted_ever_more_rarely) {
    dn_app *app = open_app();

    rig_frames(app, 100);
    assert_logged_once("no clip has been pushed");

    rig_frames(app, 1000);
    assert_logged_once("no clip has been pushed (100 repeats so far)");
    assert_logged_once("no clip has been pushed (1000 repeats so far)");
    assert_int_equal(test_count_logged(""), 3);
    dn_app_destroy(app);
}

TEST(other_refusals_still_show_even_if_only_their_numbers_differ_up_to_a_limit) {
    dn_app *app = open_app();

    rig_frames(app, 10);
    blends = true;
    rig_frames(app, 80);

    assert_logged_once("no clip has been pushed");
    assert_logged_once("100 is not a dn_blend");
    assert_logged_once("115 is not a dn_blend");
    assert_int_equal(test_count_logged("is not a dn_blend"), 16);
    dn_app_destroy(app);
}

TEST(a_refusal_is_news_again_after_a_quiet_time_and_in_a_new_app) {
    dn_app *app = open_app();

    rig_frames(app, 2);
    pops = false;
    rig_frames(app, 600);
    pops = true;
    rig_frames(app, 2);
    assert_int_equal(test_count_logged("no clip has been pushed"), 2);
    dn_app_destroy(app);

    app = open_app();
    rig_frames(app, 2);
    assert_int_equal(test_count_logged("no clip has been pushed"), 3);
    dn_app_destroy(app);
}

TEST(between_frames_every_refusal_is_logged) {
    dn_app *app = open_app();

    pops = false;
    rig_frames(app, 1);
    dn_app_send(app, NULL);
    dn_app_send(app, NULL);

    assert_int_equal(test_count_logged("event is NULL"), 2);
    dn_app_destroy(app);
}
