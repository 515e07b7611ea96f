/* What a save holds, and when it is made and loaded. */
#include "unit/save/game.h"

#include "app/app_state.h"

#include <float.h>
#include <math.h>
#include <string.h>

TEST(running_on_from_a_load_gives_the_hashes_of_never_having_stopped) {
    uint64_t expected[150];
    test_write("crab.clips.json", "{\"image\": \"crab.png\", \"cell\": [1, 1], \"clips\": "
                                  "{\"walk\": {\"count\": 3, \"ms\": 70}}}");
    test_write("crab.prefab.json",
               "{\"components\": {\"velocity\": {\"x\": 3}, \"animator\": {\"clips\": "
               "\"crab.clips.json\"}}, \"children\": {\"left\": {}, \"right\": {}}}");
    open_game(NULL, NULL);
    assert_true(dn_app_screenshot(app, test_path("crab.png")));

    rig_run(app, "reset shore");
    rig_frames(app, 100);
    assert_true(dn_scene_save(top(), "one"));
    assert_true(dn_entity_count(top()->world) > 20);

    for (size_t i = 0; i < DN_COUNT_OF(expected); i++) {
        expected[i] = state_hash();
        rig_frames(app, 1);
    }

    rig_run(app, "push menu");
    uint64_t next_seed = top()->random->state;
    dn_app_destroy(app);

    open_game(NULL, NULL);
    rig_run(app, "load one");

    for (size_t i = 0; i < DN_COUNT_OF(expected); i++) {
        assert_int_equal(state_hash(), expected[i]);
        rig_frames(app, 1);
    }

    rig_run(app, "push menu");
    assert_int_equal(top()->random->state, next_seed);
    dn_app_destroy(app);
}

typedef struct Extremes {
    double wide[5];
    float narrow[5];
    int64_t least;
    uint64_t most;
    dn_id nameless;
    dn_rect box;
    dn_color color;
    int choice;
    char text[6];
    int8_t small;
    bool flag;
} Extremes;

static const char *const choices[] = {"a", "b", NULL};

DN_TYPE_DEFINE(Extremes,
               DN_FIELDS(DN_ARRAY_FIELD(Extremes, wide), DN_ARRAY_FIELD(Extremes, narrow),
                         DN_FIELD(Extremes, least), DN_FIELD(Extremes, most),
                         DN_ID_FIELD(Extremes, nameless), DN_FIELD(Extremes, box),
                         DN_FIELD(Extremes, color), DN_ENUM_FIELD(Extremes, choice, choices),
                         DN_FIELD(Extremes, text), DN_FIELD(Extremes, small, .min = 1, .max = 2),
                         DN_FIELD(Extremes, flag)));

TEST(values_come_back_bit_for_bit) {
    static Extremes saved = {
        .wide = {NAN, -INFINITY, -0.0, DBL_TRUE_MIN, 0.1 + 0.2},
        .narrow = {0, INFINITY, -0.0f, FLT_MAX, 0.1f},
        .least = INT64_MIN + 1,
        .most = UINT64_MAX,
        .nameless = 0x0123456789abcdef,
        .box = {1, 2, 3, 4},
        .color = {1, 2, 3, 4},
        .choice = -5,
        .text = "\xff\n\"é",
        .small = -128,
        .flag = true,
    };
    memcpy(saved.narrow, &(uint32_t){0xff812345}, sizeof(float)); /* a signalling NaN */

    dn_entity entity =
        dn_spawn(open_game(DN_TYPE(Extremes), NULL), &(dn_value){DN_TYPE(Extremes), &saved}, 1);
    const Extremes *loaded = DN_GET(carry_over(DN_TYPE(Extremes), NULL), entity, Extremes);

    assert_memory_equal(loaded, &saved, offsetof(Extremes, flag) + 1);
    dn_app_destroy(app);
}

TEST(references_names_and_the_hierarchy_stay_right) {
    dn_registry *world = open_game(NULL, NULL);
    dn_entity reused = dn_spawn(world, NULL, 0);
    dn_destroy(world, reused);
    dn_entity parent = DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(10, 0)));
    dn_entity freed = dn_spawn(world, NULL, 0);
    dn_entity second = DN_SPAWN(world, DN_VALUE(Crab, {1, reused}));
    dn_entity first = DN_SPAWN(world, DN_VALUE(Crab, {2, second}));
    dn_entity promised = DN_DEFER_SPAWN(world, DN_VALUE(Crab, {3, freed}));
    dn_destroy(world, freed);
    dn_set_parent(world, first, parent, DN_KEEP_LOCAL);
    dn_set_parent(world, second, parent, DN_KEEP_LOCAL);
    dn_set_name(world, parent, "Ünal");

    world = carry_over(NULL, NULL);
    dn_spawn_many(world, 10, NULL, NULL, 0);

    assert_int_equal(DN_GET(world, DN_GET(world, first, Crab)->ally, Crab)->hp, 1);
    assert_false(dn_alive(world, DN_GET(world, second, Crab)->ally));
    assert_false(dn_alive(world, DN_GET(world, promised, Crab)->ally));
    assert_true(dn_entity_equal(dn_find_entity(world, "Ünal"), parent));
    assert_true(dn_entity_equal(dn_first_child(world, parent), first));
    assert_true(dn_entity_equal(dn_next_sibling(world, first), second));
    assert_vec2(DN_GET(world, second, dn_world_transform)->current.origin, 10, 0);

    dn_destroy(world, parent);
    assert_false(dn_alive(world, second));
    assert_true(dn_set_name(world, promised, "Ünal"));
    dn_app_destroy(app);
}

TEST(the_camera_arguments_and_state_come_back_and_a_removed_singleton_stays_removed) {
    open_game(NULL, NULL);
    rig_run(app, "reset plain points=3");
    rig_frames(app, 5);
    ((Tide *)top()->state)->births = 12;
    ((Tide *)top()->state)->scratch = "from play";
    top()->camera->zoom = 3;
    DN_SINGLETON_REMOVE(top()->world, Score);
    assert_true(dn_scene_save(top(), "one"));
    dn_app_destroy(app);

    app = RIG_TRY(
        &((dn_app_desc){.scenes = {&menu, &plain}, .width = 500, .components = {DN_TYPE(Score)}}),
        "--user-dir", test_path("user földer"));
    rig_run(app, "load one");

    assert_notes("enter* loaded12");
    assert_string_equal(((Tide *)top()->state)->scratch, "from enter");
    assert_int_equal(((const Score *)top()->args)->points, 3);
    assert_int_equal(top()->steps, 5);
    assert_near(top()->camera->zoom, 3, 0);
    assert_near(top()->camera->viewport.w, 500, 0);
    assert_null(DN_SINGLETON(top()->world, Score));
    dn_app_destroy(app);
}

TEST(hooks_hear_of_loaded_entities_but_cannot_change_them) {
    open_game(NULL, NULL);
    rig_run(app, "reset plain points=7");
    dn_entity crab = DN_SPAWN(top()->world, DN_VALUE(Crab, {.hp = 10}));
    uint64_t hash = state_hash();

    dn_registry *world = carry_over(NULL, NULL);

    assert_notes("add50 enter* add51* add11* loaded2");
    assert_int_equal(DN_GET(world, crab, Crab)->hp, 11);
    assert_int_equal(dn_entity_count(world), 4);
    assert_int_equal(state_hash(), hash);
    assert_int_equal(dn_spawn(world, NULL, 0).index, 4);
    dn_app_destroy(app);
}

static void note_save(const dn_save_finished *event, dn_delivery *delivery) {
    (void)delivery;
    rig_note("%s:%s", event->slot, event->succeeded ? "saved" : event->message);
}

static void save_in_a_loop(dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(Crab)); dn_iter_each(&it);) {
        assert_true(dn_scene_save(scene, "one"));
        DN_DEFER_ADD(scene->world, it.entity, Wet);
    }

    assert_false(dn_scene_load(scene, "one"));
    assert_logged("about to be saved");
}

static void load_in_a_loop(dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(Crab)); dn_iter_next(&it);) {
        assert_true(dn_scene_load(scene, "one"));
    }
}

TEST(a_system_may_save_and_load_and_the_step_ends_first) {
    dn_entity crabs[2];
    DN_SPAWN_MANY(open_game(NULL, NULL), 2, crabs, DN_DEFAULT(Crab));
    DN_SUBSCRIBE(dn_app_bus(app), dn_save_finished, note_save, NULL);
    top()->time_scale = 4;

    on_tick = save_in_a_loop;
    rig_frames(app, 2);
    assert_notes("enter one:saved");
    assert_false(dn_save_exists(top(), "one.previous"));

    on_tick = load_in_a_loop;
    rig_frames(app, 1);
    assert_int_equal(top()->steps, 1);
    assert_true(DN_HAS(top()->world, crabs[1], Wet));
    dn_app_destroy(app);
}

static bool enter_and_save(dn_scene *scene) {
    assert_true(dn_scene_save(scene, "auto"));
    ((Tide *)scene->state)->births = 1;
    return true;
}

TEST(a_save_made_by_enter_holds_the_whole_scene_and_does_not_wipe_a_loaded_one) {
    static const dn_scene_desc level = {
        .name = "level", .state = DN_TYPE(Tide), .enter = enter_and_save};

    app = RIG_TRY(&(dn_app_desc){.scenes = {&level}}, "--user-dir", test_path("user"));
    rig_run(app, "load auto");
    assert_int_equal(((Tide *)top()->state)->births, 1);

    ((Tide *)top()->state)->births = 9;
    rig_run(app, "save auto");
    rig_run(app, "load auto");
    rig_run(app, "load auto");
    assert_int_equal(((Tide *)top()->state)->births, 9);
    dn_app_destroy(app);
}

TEST(a_load_replaces_the_scene_of_its_name_or_else_the_stack) {
    open_game(NULL, NULL);
    rig_run(app, "push menu");
    rig_run(app, "save one plain");
    assert_false(dn_commands_run(dn_app_commands(app), "save one shore"));
    assert_error("no scene \"shore\" on the stack");

    rig_run(app, "push plain");
    rig_run(app, "push menu");
    rig_run(app, "load one");
    assert_string_equal(rig_stack(app), "plain menu plain");

    rig_run(app, "reset menu");
    rig_run(app, "push menu");
    rig_run(app, "load one");
    assert_string_equal(rig_stack(app), "plain");
    dn_app_destroy(app);
}

static void note_failure(const dn_scene_failed *event, dn_delivery *delivery) {
    (void)delivery;
    rig_note("failed:%d", strstr(event->message, "no such file") != NULL);
}

TEST(a_failed_load_changes_nothing) {
    DN_SPAWN(open_game(NULL, NULL), DN_DEFAULT(Crab));
    DN_SUBSCRIBE(dn_app_bus(app), dn_scene_failed, note_failure, NULL);
    rig_run(app, "save one");
    dn_scene *scene = top();
    scene->time_scale = 0;
    uint64_t hash = state_hash();

    assert_false(dn_scene_load(scene, "two"));
    assert_logged("two.save: no such file");
    rig_frames(app, 1);
    assert_notes("enter failed:1");

    refuses_to_enter = true;
    rig_run(app, "load one");
    refuses_to_enter = false;
    assert_logged("the tide is out");

    assert_ptr_equal(top(), scene);
    assert_int_equal(state_hash(), hash);
    dn_app_destroy(app);

    app = RIG_TRY(&(dn_app_desc){.scenes = {&menu}}, "--user-dir", test_path("user földer"));
    assert_false(dn_scene_load(top(), "one"));
    assert_logged("unknown scene \"plain\"");
    dn_app_destroy(app);
}

TEST(slots_can_be_asked_for_and_deleted_and_keep_the_previous_save) {
    open_game(NULL, NULL);
    assert_false(dn_save_exists(top(), "Ada 1"));

    for (int births = 1; births <= 3; births++) {
        ((Tide *)top()->state)->births = births;
        assert_true(dn_scene_save(top(), "Ada 1"));
    }

    assert_true(dn_save_exists(top(), "Ada 1"));
    rig_run(app, "load \"Ada 1.previous\"");
    assert_notes("enter enter* loaded2");

    assert_true(dn_save_delete(top(), "Ada 1") && dn_save_delete(top(), "Ada 1"));
    assert_false(dn_save_exists(top(), "Ada 1") || dn_save_exists(top(), "Ada 1.previous"));
    dn_app_destroy(app);
}

TEST(a_slot_name_cannot_leave_the_user_folder) {
    char too_long[DN_SAVE_NAME_SIZE + 1] = "";
    memset(too_long, 'a', DN_SAVE_NAME_SIZE);
    const char *names[] = {"", "../one", "a\\b", "C:one", ".", "a\nb", "one.previous", too_long};
    open_game(NULL, NULL);

    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        assert_false(dn_scene_save(top(), names[i]));
        assert_error("a slot");
    }

    assert_logged("cannot save");
    assert_false(dn_scene_save(top(), NULL) || dn_scene_load(NULL, "one"));
    assert_logged("is NULL");
    dn_app_destroy(app);
}

TEST(a_headless_run_has_no_saves_without_a_user_folder) {
    app = RIG_SCENES(&menu);
    DN_SUBSCRIBE(dn_app_bus(app), dn_save_finished, note_save, NULL);

    assert_false(dn_scene_save(top(), "one") || dn_save_exists(top(), "one"));
    assert_false(dn_scene_load(top(), "one"));
    rig_frames(app, 1);
    assert_contains(rig_take_notes(), "--user-dir");
    dn_app_destroy(app);
}
