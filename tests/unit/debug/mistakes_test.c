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

TEST(a_bare_sprite_with_a_tint_is_named_once_whatever_else_it_has) {
    dn_registry *world = open_scene()->world;
    dn_sprite bare = {.tint = DN_WHITE, .pivot = {0.5f, 0.5f}};
    dn_entity crab = spawn(world, dn_transform_at(9, 9), bare);

    dn_set_name(world, crab, "crab");
    DN_ADD(world, crab, dn_velocity);
    DN_TWEEN(world, crab, dn_transform, .field = "rotation", .to = dn_tween_number(1),
             .seconds = 9);
    rig_frames(app, 1);
    spawn(world, dn_transform_at(9, 9), bare);
    rig_frames(app, 130);

    assert_logged_once("is invisible");
    assert_logged_once("crab is invisible: its dn_sprite was given without `visible`");
    assert_logged_once("start from dn_sprite_of");
    dn_app_destroy(app);
}

TEST(a_bare_sprite_that_replaces_a_good_one_is_named) {
    dn_registry *world = open_scene()->world;
    dn_entity crab = spawn(world, dn_transform_at(9, 9), dn_sprite_of(0));

    rig_frames(app, 9);
    DN_SET(world, crab, dn_sprite, {.texture = dn_asset("angry.png"), .tint = DN_WHITE});
    rig_frames(app, 130);

    assert_logged_once("was given without `visible`");
    dn_app_destroy(app);
}

TEST(mistakes_that_are_made_together_are_each_named) {
    dn_registry *world = open_scene()->world;

    spawn(world, (dn_transform){.position = {9, 9}}, dn_sprite_of(0));
    spawn(world, dn_transform_at(9, 9), (dn_sprite){.tint = DN_WHITE});
    rig_frames(app, 70);

    assert_logged_once("a scale of zero");
    assert_logged_once("without `visible`");
    dn_app_destroy(app);
}

TEST(sprites_that_are_hidden_on_purpose_are_no_mistake) {
    const dn_scene_desc play = {.name = "play"};

    app = RIG_TRY(&(dn_app_desc){.scenes = {&play}}, "--user-dir", test_path("user"));
    dn_registry *world = dn_app_scene(app, 0)->world;
    dn_sprite made = dn_sprite_of(0);
    dn_sprite read = *(const dn_sprite *)DN_TYPE(dn_sprite)->defaults;

    made.visible = false;
    made.pivot = (dn_vec2){0, 0};
    spawn(world, dn_transform_at(9, 9), made);

    test_write("a.json", "{\"visible\": false, \"pivot\": [0, 0]}");
    assert_true(dn_data_load(test_path("a.json"), DN_TYPE(dn_sprite), &read));
    spawn(world, dn_transform_at(9, 9), read);

    test_write("a.prefab.json", "{\"components\": {\"sprite\": {\"visible\": false}}}");
    assert_true(
        dn_alive(world, dn_prefab_spawn(world, dn_asset("a.prefab.json"), (dn_vec2){9, 9})));

    dn_entity hides =
        spawn(world, dn_transform_at(9, 9), (dn_sprite){.tint = DN_WHITE, .visible = true});
    dn_entity shows = spawn(world, dn_transform_at(9, 9), (dn_sprite){.tint = DN_WHITE});

    DN_MUT(world, hides, dn_sprite)->visible = false;
    rig_frames(app, 20);
    DN_MUT(world, shows, dn_sprite)->visible = true;
    rig_frames(app, 5);
    DN_MUT(world, shows, dn_sprite)->visible = false;
    rig_frames(app, 130);
    rig_run(app, "save a");
    rig_run(app, "load a");
    rig_frames(app, 130);

    assert_int_equal(test_count_logged("is invisible"), 0);
    dn_app_destroy(app);
}

TEST(a_sprite_without_a_transform_is_named_once) {
    for (int is_added = 0; is_added < 2; is_added++) {
        dn_registry *world = open_scene()->world;
        dn_entity crab =
            is_added ? dn_spawn(world, NULL, 0) : DN_SPAWN(world, DN_DEFAULT(dn_sprite));

        DN_SET(world, crab, dn_sprite, dn_sprite_of(0));
        dn_set_name(world, crab, "crab");
        rig_frames(app, 130);

        assert_int_equal(test_count_logged("crab is partly or all out of view"), is_added + 1);
        assert_int_equal(test_count_logged("dn_transform_at(x, y)"), is_added + 1);
        dn_app_destroy(app);
    }
}

TEST(a_sprite_that_needs_no_transform_of_its_own_is_no_mistake) {
    dn_scene *scene = open_scene();
    dn_registry *world = scene->world;
    dn_sprite backdrop = dn_sprite_of(0);

    dn_entity ship = spawn(world, dn_transform_at(0, 0), dn_sprite_of(0));
    rig_frames(app, 70);

    backdrop.pivot = (dn_vec2){0, 0};
    DN_SPAWN(world, DN_VALUE(dn_sprite, backdrop));
    dn_set_parent(world, DN_SPAWN(world, DN_DEFAULT(dn_sprite)), ship, DN_KEEP_LOCAL);
    dn_teleport(world, DN_SPAWN(world, DN_DEFAULT(dn_sprite)), (dn_vec2){9, 9});

    test_write("a.prefab.json", "{\"components\": {\"sprite\": {}}}");
    dn_prefab_spawn(world, dn_asset("a.prefab.json"), (dn_vec2){0, 0});
    rig_frames(app, 70);

    dn_camera_jump(scene->camera, (dn_vec2){0, 0});
    DN_SPAWN(world, DN_DEFAULT(dn_sprite));
    rig_frames(app, 70);

    assert_int_equal(test_count_logged("out of view"), 0);
    dn_app_destroy(app);
}

TEST(a_cameras_empty_bounds_are_none_in_a_file_and_hold_it_once_they_are_written) {
    dn_scene *scene = open_scene();

    test_write(
        "a.prefab.json",
        "{\"components\": {\"camera\": {\"position\": [70, 80], \"bounds\": [0, 0, 4000, 0]}}}");
    dn_entity view = dn_prefab_spawn(scene->world, dn_asset("a.prefab.json"), (dn_vec2){0, 0});

    rig_frames(app, 2);
    assert_vec2(DN_GET(scene->world, view, dn_camera)->position, 70, 80);
    assert_int_equal(test_count_logged("for no bounds"), 0);

    DN_MUT(scene->world, view, dn_camera)->bounds = scene->camera->bounds = (dn_rect){5, 6, 0, 0};
    rig_frames(app, 2);
    assert_vec2(DN_GET(scene->world, view, dn_camera)->position, 5, 6);
    assert_vec2(scene->camera->position, 5, 6);
    assert_logged_once("for no bounds");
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
