/* Calls that can be refused for several causes give the one that applies. */
#include "rig.h"

#include <math.h>

static const dn_scene_desc empty = {.name = "empty"};

#define assert_cause(call, cause)  \
    do {                           \
        assert_false(call);        \
        assert_logged_once(cause); \
    } while (0)

static bool bounds_of(dn_registry *world, dn_collider collider, dn_transform pose) {
    dn_entity entity =
        DN_SPAWN(world, DN_VALUE(dn_collider, collider), DN_VALUE(dn_transform, pose));

    return dn_collider_bounds(world, entity, &(dn_rect){0});
}

TEST(a_collider_without_bounds) {
    dn_app *app = RIG_SCENES(&empty);
    dn_registry *world = dn_app_scene(app, 0)->world;
    dn_transform pose = dn_transform_at(0, 0);
    dn_collider polygon = {.shape = DN_SHAPE_POLYGON};

    assert_false(bounds_of(world, polygon, pose));
    assert_error("collider: it has no points");

    DN_LIST_APPEND(world, polygon.points, {0, 0});
    DN_LIST_APPEND(world, polygon.points, {NAN, 0});
    assert_false(bounds_of(world, polygon, pose));
    assert_error("point 1 is not finite");

    assert_false(bounds_of(world, (dn_collider){.size = {1, INFINITY}}, pose));
    assert_error("`size.y` is inf");
    assert_false(bounds_of(world, (dn_collider){.radius = 1}, dn_transform_at(NAN, 0)));
    assert_error("`position.x` is NaN");

    pose.scale.x = INFINITY;
    assert_false(bounds_of(world, (dn_collider){.radius = 1}, pose));
    assert_error("once it is scaled and turned");
    dn_app_destroy(app);
}

TEST(a_name_that_no_file_can_have) {
    const char *const cases[][2] = {
        {"", "1 to 95 bytes long, not 0"},
        {"\xFF", "must be UTF-8"},
        {"a:b", "cannot hold ':'"},
        {"a\tb", "the control character 9"},
        {"a.", "end in a dot"},
        {"a ", "end in a space"},
        {"con", "keeps for a device"},
        {"a.lock", "end in \".lock\""},
    };
    dn_app *app = RIG_TRY(&(dn_app_desc){.scenes = {&empty}}, "--user-dir", test_path("user"));

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_cause(dn_user_file_write(dn_app_scene(app, 0), cases[i][0], "", 0), cases[i][1]);
    }

    assert_cause(dn_game_save(dn_app_scene(app, 0), "why?"), "a slot's name cannot hold '?'");
    dn_app_destroy(app);
}

static bool starts(dn_registry *world, dn_timer_desc timer) {
    return dn_alive(world, dn_timer_start(world, &timer));
}

TEST(one_number_or_pointer_among_several) {
    dn_app *app = RIG_SCENES(&empty);
    dn_scene *scene = dn_app_scene(app, 0);
    dn_vec2 points[] = {{0, 0}, {1, INFINITY}};

    assert_cause(starts(scene->world, (dn_timer_desc){.event = "a", .delay = -2}), "`delay` is -2");
    assert_cause(starts(scene->world, (dn_timer_desc){.event = "a", .seconds = NAN}),
                 "`seconds` is NaN");
    assert_cause(dn_alive(scene->world, dn_path_spawn(scene->world, points, 2, false)),
                 "point 1 is (1, inf)");
    assert_cause(dn_alive(scene->world, dn_path_spawn(scene->world, NULL, 2, false)),
                 "points is NULL");
    assert_cause(dn_app_set_icon(app, NULL), "icon is NULL");

    dn_input_rumble(scene->input, 1, NAN, 1);
    assert_logged_once("high is NaN");
    dn_text_measure(scene->assets, "a", &(dn_text_style){.outline = -3});
    assert_logged_once("`outline` is -3; it must be from 0 to 1000000");
    dn_text_measure(scene->assets, "a", &(dn_text_style){.valign = 9});
    assert_logged_once("valign 9 is unknown");
    dn_app_destroy(app);
}
