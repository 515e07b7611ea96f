/* What a script cannot see of the horde: where everyone is, and the scene's state. */
#include "support/test.h"

#include "horde/horde.h"
#include "tideline.h"

#include <math.h>

static dn_app *open_horde(char *count, char *threads) {
    static char assets[] = PROJECT_DIR "/assets";
    static char *arguments[] = {"tideline",  "--headless", "--assets",   assets,
                                "--scene",   "horde",      "--arg",      NULL,
                                "--threads", NULL,         "--user-dir", NULL};

    arguments[7] = count;
    arguments[9] = threads;
    arguments[11] = (char *)test_folder();

    dn_app *app = dn_app_create(&tideline, DN_COUNT_OF(arguments), arguments);
    assert_non_null(app);
    return app;
}

static void run_frames(dn_app *app, int count) {
    for (int i = 0; i < count; i++) {
        assert_true(dn_app_step(app, 1.0 / 60));
    }
}

static uint64_t hash_of(const dn_app *app) {
    uint64_t hash = 0;

    assert_true(dn_scene_hash(dn_app_scene(app, 0), &hash));
    return hash;
}

/* Of the way to the archer, which is infinite from inside a boulder. */
static float mean_cost(const dn_scene *scene) {
    const Horde *horde = scene->state;
    float sum = 0;

    for (dn_iter it = DN_QUERY(scene->world, DN_WITH(Swarmer), DN_READ(dn_transform));
         dn_iter_each(&it);) {
        sum +=
            dn_flow_field_cost(scene->world, horde->archer, DN_ITEM(&it, dn_transform)->position);
    }

    return sum / (float)DN_COUNT(scene->world, DN_WITH(Swarmer));
}

TEST(the_horde_closes_in_round_the_boulders_and_is_shot_at) {
    dn_app *app = open_horde("count=2000", "1");
    const dn_scene *scene = dn_app_scene(app, 0);
    float at_first = mean_cost(scene);

    for (int i = 0; i < 30; i++) {
        run_frames(app, 10);
        assert_true(isfinite(mean_cost(scene)));
    }

    /* Five seconds at about a cell a second, less the crowding and those who start again. */
    assert_true(mean_cost(scene) < at_first - 1);
    assert_true(((const Horde *)scene->state)->stopped > 50);
    dn_app_destroy(app);
}

TEST(each_breed_has_the_share_that_its_prefab_gives) {
    dn_app *app = open_horde("count=2000", "1");
    dn_registry *world = dn_app_scene(app, 0)->world;
    int crabs = 0;
    int kings = 0;

    for (dn_iter it = DN_QUERY(world, DN_WITH(Swarmer)); dn_iter_each(&it);) {
        crabs += dn_prefab_of(world, it.entity) == dn_asset("prefabs/horde/crab.prefab.json");
        kings += dn_prefab_of(world, it.entity) == dn_asset("prefabs/horde/king.prefab.json");
    }

    /* 640 and 2 in a thousand. */
    assert_near(crabs, 1280, 1);
    assert_near(kings, 4, 1);
    dn_app_destroy(app);
}

/* In a corner, beyond the archer's range. Its radius is 60 times 9 a second, for 0.55 seconds. */
TEST(a_ring_of_frost_spreads_to_about_300_pixels_and_then_goes) {
    dn_app *app = open_horde("count=0", "1");
    dn_registry *world = dn_app_scene(app, 0)->world;
    dn_id crab = dn_asset("prefabs/horde/crab.prefab.json");

    dn_entity within = dn_prefab_spawn(world, crab, (dn_vec2){280, 20});
    dn_entity beyond = dn_prefab_spawn(world, crab, (dn_vec2){20, 360});
    dn_prefab_spawn(world, dn_asset("prefabs/horde/frost.prefab.json"), (dn_vec2){20, 20});

    run_frames(app, 20);
    assert_true(dn_alive(world, within));

    run_frames(app, 40);
    assert_false(dn_alive(world, within));
    assert_true(dn_alive(world, beyond));
    assert_int_equal(DN_COUNT(world, DN_WITH(Missile)), 0);
    dn_app_destroy(app);
}

TEST(the_archer_runs_as_told_and_stops_at_a_boulder_or_the_edge) {
    dn_app *app = open_horde("count=0", "1");
    const dn_scene *scene = dn_app_scene(app, 0);
    const Horde *horde = scene->state;
    dn_vec2 start = horde_archer_position(scene);
    dn_key key = DN_KEY_NONE;

    assert_true(dn_key_from_name("D", &key));
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_KEY, .code = key, .down = true});
    run_frames(app, 30);
    assert_near(horde_archer_position(scene).x, start.x + 100, 0.01);

    run_frames(app, 400);
    dn_cell cell = dn_nav_cell_at(DN_GET(scene->world, horde->grid, dn_nav_grid),
                                  horde_archer_position(scene));

    assert_int_equal(dn_nav_cost(scene->world, horde->grid, cell), 1);
    assert_int_equal(dn_nav_cost(scene->world, horde->grid, (dn_cell){cell.x + 1, cell.y}),
                     DN_NAV_BLOCKED);
    dn_app_destroy(app);
}

static void send_finger(dn_app *app, dn_raw_kind kind, int finger, dn_vec2 position) {
    dn_app_send(app, &(dn_raw_event){kind, finger, .down = true, .position = position});
    run_frames(app, 1);
}

TEST(one_finger_runs_the_archer_and_two_zoom_instead) {
    dn_app *app = open_horde("count=0", "1");
    const dn_scene *scene = dn_app_scene(app, 0);

    send_finger(app, DN_RAW_FINGER, 1, (dn_vec2){400, 400});
    dn_vec2 start = horde_archer_position(scene);

    /* Half a second, at 200 pixels a second. */
    send_finger(app, DN_RAW_FINGER_MOVE, 1, (dn_vec2){500, 400});
    run_frames(app, 29);
    assert_near(horde_archer_position(scene).x, start.x + 100, 0.01);

    float zoom = scene->camera->zoom;
    send_finger(app, DN_RAW_FINGER, 2, (dn_vec2){700, 400});
    send_finger(app, DN_RAW_FINGER_MOVE, 2, (dn_vec2){800, 400});
    assert_near(scene->camera->zoom, zoom * 1.5, 0.001);
    assert_near(horde_archer_position(scene).x, start.x + 100, 0.01);
    dn_app_destroy(app);
}

TEST(it_plays_the_same_on_any_threads_and_after_a_restore_or_a_load) {
    dn_app *app = open_horde("count=600", "1");

    run_frames(app, 120);
    uint64_t expected = hash_of(app);
    dn_app_destroy(app);

    app = open_horde("count=600", "3");
    dn_snapshot *half = dn_snapshot_create();

    run_frames(app, 60);
    assert_true(dn_scene_capture(dn_app_scene(app, 0), half));
    assert_true(dn_scene_save(dn_app_scene(app, 0), "half"));
    run_frames(app, 60);
    assert_int_equal(hash_of(app), expected);

    assert_true(dn_scene_restore(dn_app_scene(app, 0), half));
    run_frames(app, 60);
    assert_int_equal(hash_of(app), expected);

    uint64_t steps = dn_app_scene(app, 0)->steps;
    assert_true(dn_scene_load(dn_app_scene(app, 0), "half"));

    run_frames(app, 59);

    for (int i = 0; i < 200 && dn_app_scene(app, 0)->steps != steps; i++) {
        run_frames(app, 1);
    }

    assert_int_equal(hash_of(app), expected);
    dn_snapshot_destroy(half);
    dn_app_destroy(app);
}
