/* Collision in a scene: prefabs, map objects, listeners, saves and snapshots. */
#include "field.h"

static dn_app *app;

static bool enter(dn_scene *scene) {
    field_note_events(scene->bus);
    return true;
}

static dn_scene *top(void) {
    return dn_app_scene(app, 0);
}

static dn_registry *open_app(void) {
    static const dn_scene_desc pier = {.name = "pier", .enter = enter};

    app = RIG_TRY(&(dn_app_desc){.scenes = {&pier}}, "--user-dir", test_path("user"));
    assert_non_null(app);
    return top()->world;
}

static dn_entity add_ball(dn_registry *world, float x, float speed, uint32_t events) {
    return DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(x, 0)),
                    DN_VALUE(dn_velocity, {speed * 60, 0}),
                    DN_VALUE(dn_collider, {.radius = 5, .layers = 1, .events = events}));
}

/* After one step, 0 has entered 1, 2 and 3. Then 1 stays, 2 leaves, 3 is gone and 4 arrives. */
static void play_first_step(dn_registry *world) {
    add_ball(world, 0, 0, 1);
    add_ball(world, 1, 0, 0);
    add_ball(world, 9, 5, 0);
    dn_entity doomed = add_ball(world, 2, 0, 0);
    add_ball(world, -12, 5, 0);

    rig_frames(app, 1);
    assert_notes("+0:1 +0:2 +0:3");
    dn_destroy(world, doomed);
}

static void assert_second_step(void) {
    rig_frames(app, 1);
    assert_notes("-0:2 -0:3 +0:4");
}

TEST(a_loaded_save_gives_the_events_of_never_having_stopped) {
    play_first_step(open_app());
    assert_true(dn_scene_save(top(), "one"));
    assert_second_step();
    dn_app_destroy(app);

    open_app();
    rig_run(app, "load one");
    assert_second_step();
    dn_app_destroy(app);
}

TEST(a_restored_scene_gives_the_same_events_again) {
    dn_snapshot *snapshot = dn_snapshot_create();

    play_first_step(open_app());
    assert_true(dn_scene_capture(top(), snapshot));
    assert_second_step();

    assert_true(dn_scene_restore(top(), snapshot));
    assert_second_step();

    dn_snapshot_destroy(snapshot);
    dn_app_destroy(app);
}

TEST(another_registry_carries_on_from_a_snapshot) {
    dn_snapshot *snapshot = dn_snapshot_create();

    field_open(NULL);
    add_ball(field.world, 0, 0, 1);
    add_ball(field.world, 9, 5, 0);
    field_step();
    assert_true(dn_registry_capture(field.world, snapshot));

    assert_true(dn_registry_restore(field_open(NULL), snapshot));
    field_note_events(field.bus);
    field_step();
    assert_notes("-0:1");

    dn_snapshot_destroy(snapshot);
    field_close();
}

static void look_behind(const dn_timer_fired *event, dn_delivery *delivery) {
    (void)event;
    rig_note("%zu", dn_overlap_point(delivery->user, (dn_vec2){0, 0}, 1, NULL, 0));
}

TEST(the_listeners_of_a_step_see_its_start_too) {
    dn_registry *world = open_app();

    add_ball(world, 0, 100, 0);
    DN_SUBSCRIBE(top()->bus, dn_timer_fired, look_behind, world);
    DN_POST(top()->bus, dn_timer_fired, {.count = 1});
    rig_frames(app, 1);

    assert_notes("1");
    assert_int_equal(dn_overlap_point(world, (dn_vec2){0, 0}, 1, NULL, 0), 0);
    dn_app_destroy(app);
}

static void assert_bounds(const char *name, float x, float y, float w, float h) {
    dn_registry *world = top()->world;
    dn_rect bounds;

    assert_true(dn_collider_bounds(world, dn_find_entity(world, name), &bounds));
    assert_vec2(((dn_vec2){bounds.x, bounds.y}), x, y);
    assert_vec2(((dn_vec2){bounds.w, bounds.h}), w, h);
}

static size_t count_at(float x, float y) {
    return dn_overlap_point(top()->world, (dn_vec2){x, y}, 1, NULL, 0);
}

static void assert_real_shapes(void) {
    static const struct {
        float in_x, in_y, out_x, out_y;
    } probes[] = {{20, 25, 25, 5},  {105, 25, 125, 5}, {202, 5, 201, 1}, {302, 5, 320, 12},
                  {505, 5, 495, 5}, {603, 0, 606, 0},  {725, 5, 730, 5}, {801, 5, 810, 5}};

    for (size_t i = 0; i < DN_COUNT_OF(probes); i++) {
        assert_int_equal(count_at(probes[i].in_x, probes[i].in_y), 1);
        assert_int_equal(count_at(probes[i].out_x, probes[i].out_y), 0);
    }

    assert_near(dn_cast(top()->world, (dn_vec2){410, 50}, (dn_vec2){410, 0}, 1, NULL).distance, 40,
                1e-4);
}

TEST(objects_and_prefabs_have_their_real_shapes_and_saves_keep_them) {
    test_write("zone.prefab.json", "{\"components\": {\"collider\": {}}}");
    test_write("plank.prefab.json", "{\"components\": {\"collider\": {\"shape\": \"box\"}}}");
    test_write("log.prefab.json", "{\"components\": {\"collider\": {\"shape\": \"capsule\"}}}");
    test_write("pond.prefab.json", "{\"components\": {\"collider\": {\"shape\": \"polygon\"}}}");
    test_write("pen.prefab.json",
               "{\"components\": {\"collider\": {\"shape\": \"chain\", \"radius\": 2}}}");
    test_write("wedge.prefab.json", "{\"components\": {\"collider\": {\"shape\": \"polygon\", "
                                    "\"points\": [[0, 0], [20, 0], [0, 20]]}}}");
    test_write("pier.tmx",
               "<map orientation='orthogonal' tilewidth='4' tileheight='4' width='1' height='1'>"
               "<objectgroup name='things'>"
               "<object id='1' type='plank' width='40' height='10' rotation='45'/>"
               "<object id='2' type='zone' x='100'>"
               "<polygon points='0,0 10,0 10,20 30,20 30,30 0,30'/></object>"
               "<object id='3' type='log' x='200' width='40' height='10'><capsule/></object>"
               "<object id='4' type='pond' x='300' width='40' height='10'><ellipse/></object>"
               "<object id='5' type='zone' x='400'><polyline points='0,0 20,20 40,0'/></object>"
               "<object id='6' type='wedge' x='500'><point/></object>"
               "<object id='8' type='zone' x='700' width='40' height='10' rotation='45'/>"
               "<object id='9' type='pen' x='800' width='40' height='10'/>"
               "<object id='7' type='zone' x='600'><polygon points='0,0 50,0 0,50'/><properties>"
               "<property name='radius' type='float' value='4'/></properties></object>"
               "</objectgroup></map>");

    assert_false(dn_entity_is_null(dn_map_place(open_app(), dn_asset("pier.tmx"), NULL)));
    assert_real_shapes();
    assert_true(dn_scene_save(top(), "shapes"));
    dn_app_destroy(app);

    open_app();
    rig_run(app, "load shapes");
    assert_real_shapes();
    dn_app_destroy(app);
}

TEST(a_save_keeps_a_pass_that_is_yet_to_be_told) {
    dn_registry *world = open_app();

    add_ball(world, 0, 100, 1);
    add_ball(world, 50, 0, 0);
    rig_frames(app, 1);
    assert_true(dn_scene_save(top(), "pass"));
    dn_app_destroy(app);

    open_app();
    rig_run(app, "load pass");
    rig_frames(app, 1);
    assert_notes("+0:1");
    dn_app_destroy(app);
}

TEST(a_map_object_shapes_a_collider_that_its_prefab_leaves_open) {
    test_write("zone.prefab.json", "{\"components\": {\"collider\": {}}}");
    test_write("coin.prefab.json",
               "{\"components\": {\"collider\": {\"radius\": 3, \"layers\": 2, \"events\": 1}}}");
    test_write("pier.tmx",
               "<map orientation='orthogonal' tilewidth='4' tileheight='4' width='1' height='1'>"
               "<objectgroup name='things'>"
               "<object id='1' name='box' type='zone' x='10' y='20' width='40' height='2.5'/>"
               "<object id='2' name='turned' type='zone' x='100' width='40' height='10' "
               "rotation='90'/>"
               "<object id='3' name='pool' type='zone' x='200' width='20' height='20'><ellipse/>"
               "</object>"
               "<object id='4' name='coin' type='coin' y='10' width='20' height='20'/>"
               "<object id='5' name='set' type='zone' x='300' width='20' height='20'><properties>"
               "<property name='radius' type='float' value='4'/></properties></object>"
               "</objectgroup></map>");

    dn_registry *world = open_app();
    assert_false(dn_entity_is_null(dn_map_place(world, dn_asset("pier.tmx"), NULL)));

    assert_bounds("box", 10, 20, 40, 2.5f);
    assert_bounds("turned", 90, 0, 10, 40);
    assert_bounds("pool", 200, 0, 20, 20);
    assert_bounds("coin", 7, 17, 6, 6);
    assert_bounds("set", 306, 6, 8, 8);
    assert_int_equal(dn_overlap_point(world, (dn_vec2){201, 1}, 1, NULL, 0), 0);

    rig_frames(app, 1);
    assert_notes("+4:1");
    dn_app_destroy(app);
}
