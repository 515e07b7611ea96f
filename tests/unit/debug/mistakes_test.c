/* A newcomer's mistakes, and the correct games that look like them. */
#include "unit/app/rig.h"

static dn_app *app;

static dn_scene *open_scene(void) {
    static const dn_scene_desc play = {.name = "play"};

    app = RIG_SCENES(&play);
    return dn_app_scene(app, 0);
}

static dn_entity spawn(dn_registry *world, dn_transform pose, dn_sprite sprite) {
    return DN_SPAWN(world, DN_VALUE(dn_transform, pose), DN_VALUE(dn_sprite, sprite));
}

TEST(a_bare_transform_is_named_once_even_in_a_crowd) {
    dn_registry *world = open_scene()->world;

    DN_SPAWN_MANY(world, 1000, NULL, DN_DEFAULT(dn_transform),
                  DN_VALUE(dn_sprite, dn_sprite_of(0)));
    dn_set_name(world, spawn(world, (dn_transform){.position = {9, 9}}, dn_sprite_of(0)), "crab");
    spawn(world, (dn_transform){.position = {5, 5}}, dn_sprite_of(0));
    rig_frames(app, 130);

    assert_logged_once("is invisible");
    assert_logged_once("crab is invisible: its dn_transform has had a scale of zero");
    assert_logged_once("dn_transform_at");
    dn_app_destroy(app);
}

TEST(a_bare_sprite_is_named_at_once) {
    dn_registry *world = open_scene()->world;

    spawn(world, dn_transform_at(9, 9), (dn_sprite){.layer = 1});
    spawn(world, dn_transform_at(9, 9), (dn_sprite){.layer = 2});
    rig_frames(app, 1);
    assert_logged_once("start from dn_sprite_of");

    spawn(world, dn_transform_at(9, 9), (dn_sprite){.visible = true});
    rig_frames(app, 60);
    assert_logged_once("has had no tint");
    dn_app_destroy(app);
}

TEST(a_bare_parent_is_named_for_its_child) {
    dn_registry *world = open_scene()->world;
    dn_entity ship = DN_SPAWN(world, DN_VALUE(dn_transform, {.position = {9, 9}}));

    dn_set_name(world, ship, "ship");
    dn_set_parent(world, spawn(world, dn_transform_at(1, 1), dn_sprite_of(0)), ship, DN_KEEP_LOCAL);
    rig_frames(app, 70);

    assert_logged_once("ship is invisible: its dn_transform has had a scale of zero");
    dn_app_destroy(app);
}

static dn_vec2 bare_place;

static void place_bare(dn_scene *scene) {
    if (scene->steps >= (bare_place.x > 0 ? 30 : 0)) {
        DN_SET(scene->world, DN_FIRST(scene->world, DN_WITH(dn_sprite)), dn_transform,
               {.position = bare_place});
    }
}

TEST(a_bare_transform_is_named_when_it_moves_a_sprite_or_comes_in_its_first_step) {
    const dn_scene_desc play = {.name = "play", .step = place_bare};

    for (int i = 0; i < 2; i++) {
        app = RIG_SCENES(&play);
        bare_place = (dn_vec2){(float)i, 0};
        spawn(dn_app_scene(app, 0)->world, dn_transform_at(0, 0), dn_sprite_of(0));
        rig_frames(app, 100);

        assert_int_equal(test_count_logged("lost its scale in one step"), i + 1);
        dn_app_destroy(app);
    }
}

TEST(a_bare_light_is_named_but_not_one_that_is_off) {
    dn_registry *world = open_scene()->world;

    DN_SPAWN(world, DN_DEFAULT(dn_transform), DN_VALUE(dn_light, dn_cone_light(DN_WHITE, 9, 0)));
    rig_frames(app, 2);
    assert_int_equal(test_count_logged("is invisible"), 0);

    DN_SPAWN(world, DN_DEFAULT(dn_transform), DN_VALUE(dn_light, {DN_WHITE, .radius = 9}));
    rig_frames(app, 2);
    assert_logged_once("start from dn_point_light");
    dn_app_destroy(app);
}

TEST(sprites_that_shrink_hide_or_grow_are_no_mistake) {
    dn_registry *world = open_scene()->world;
    dn_entity shrinks = spawn(world, dn_transform_at(9, 9), dn_sprite_of(0));
    dn_entity hides = spawn(world, dn_transform_at(9, 9), dn_sprite_of(0));
    dn_entity grows = spawn(world, (dn_transform){0}, dn_sprite_of(0));

    rig_frames(app, 20);
    DN_MUT(world, shrinks, dn_transform)->scale = (dn_vec2){0};
    DN_SET(world, hides, dn_sprite, {0});
    DN_MUT(world, grows, dn_transform)->scale = (dn_vec2){0.1f, 0.1f};
    rig_frames(app, 5);
    dn_teleport(world, shrinks, (dn_vec2){1, 1});
    rig_frames(app, 130);

    assert_int_equal(test_count_logged("is invisible"), 0);
    dn_app_destroy(app);
}

TEST(a_refusal_names_the_entity_that_was_not_found) {
    dn_registry *world = open_scene()->world;

    dn_set_name(world, DN_SPAWN(world, DN_DEFAULT(dn_transform)), "player");
    assert_false(dn_destroy(world, dn_find_entity(world, "plaier")));
    assert_logged_once("dn_destroy: the entity is null; dn_find_entity last found none named "
                       "\"plaier\" (the nearest is \"player\")");
    dn_app_destroy(app);
}

TEST(a_slip_that_a_refusal_has_named_gets_no_warning_too) {
    dn_registry *world = open_scene()->world;

    dn_set_name(world, DN_SPAWN(world, DN_DEFAULT(dn_transform)), "hermit");
    assert_false(dn_destroy(world, dn_find_entity(world, "hremit")));
    assert_null(DN_GET(world, dn_find_entity(world, "hremit"), dn_transform));
    assert_logged_once("hremit");
    dn_app_destroy(app);
}

TEST(a_look_up_warns_of_a_slip_but_not_of_a_name_that_may_be_meant) {
    dn_registry *world = open_scene()->world;
    const char *const given[] = {"player", "door1", "key_a", "coin", "stable", "stale"};
    const char *const asked[] = {"door2", "key_b", "coins", "stale", "boss", "palyer", "palyer"};

    for (size_t i = 0; i < DN_COUNT_OF(given); i++) {
        dn_set_name(world, DN_SPAWN(world, DN_DEFAULT(dn_transform)), given[i]);
    }

    dn_destroy(world, dn_find_entity(world, "stale"));
    for (size_t i = 0; i < DN_COUNT_OF(asked); i++) {
        assert_null(DN_GET(world, dn_find_entity(world, asked[i]), dn_transform));
    }

    assert_logged_once("no entity is named");
    assert_logged_once("\"palyer\", so DN_GET and DN_MUT give NULL for it; write \"player\"");
    dn_app_destroy(app);
}

TEST(a_refusal_names_the_widget_that_was_not_found) {
    dn_ui *ui = open_scene()->ui;

    dn_ui_label(ui, &(dn_node_desc){.id = "score"});
    dn_ui_set_text(ui, dn_ui_find(ui, "scroe"), "1");
    assert_logged_once("unknown widget \"scroe\" (the nearest is \"score\")");
    dn_app_destroy(app);
}

static void take_screenshot(dn_scene *scene) {
    dn_app_screenshot(scene->app, test_path("shot.png"));
}

TEST(a_refusal_gives_only_the_cause_that_applies) {
    const dn_scene_desc play = {.name = "play", .step = take_screenshot};

    app = RIG_SCENES(&play);
    assert_false(dn_app_screenshot(NULL, "shot.png"));
    assert_string_equal(dn_error(), "dn_app_screenshot: app is NULL");
    assert_false(dn_app_screenshot(app, NULL));
    assert_string_equal(dn_error(), "dn_app_screenshot: path is NULL");

    rig_frames(app, 1);
    assert_logged_once("dn_app_screenshot: a scene's hook is running");
    assert_int_equal(test_count_logged("NULL"), 2);
    dn_app_destroy(app);
}
