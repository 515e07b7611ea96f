/* Saves that go on in the background. Holding a slot's lock stands for a slow disk. */
#include "unit/app/rig.h"

#include "app/app_state.h"
#include "data/file.h"
#include "ecs/snapshot/snapshot.h"
#include "platform/system.h"
#include "scene/slots.h"
#include "unit/save/cargo.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Tally {
    int steps, heard, heard_at, failures;
} Tally;
DN_TYPE_DEFINE(Tally, DN_FIELDS(DN_FIELD(Tally, steps), DN_FIELD(Tally, heard),
                                DN_FIELD(Tally, heard_at), DN_FIELD(Tally, failures)));

static dn_app *app;
static int saves_at; /* the step that saves to "one" */

static dn_scene *top(void) {
    return dn_app_scene(app, 0);
}

static Tally *tally(void) {
    return top()->state;
}

static void hear(const dn_save_finished *event, dn_delivery *delivery) {
    Tally *state = ((dn_scene *)delivery->user)->state;

    state->heard++;
    state->heard_at = state->steps;
    state->failures += !event->succeeded;
    rig_note("%s:%s", event->slot, event->succeeded ? "saved" : "failed");
}

static bool enter(dn_scene *scene) {
    DN_SUBSCRIBE(scene->bus, dn_save_finished, hear, scene);
    return true;
}

static void step(dn_scene *scene) {
    if (++((Tally *)scene->state)->steps == saves_at) {
        assert_true(dn_scene_save(scene, "one"));
    }
}

static const dn_scene_desc level = {
    .name = "level", .state = DN_TYPE(Tally), .enter = enter, .step = step};
static const dn_app_desc game = {.scenes = {&level}};

/* As in a window, where nothing waits. */
static void start_as_if_windowed(const char *flag, const char *value) {
    saves_at = 2;
    app = RIG_TRY(&game, "--user-dir", test_path("user"), flag, value);
    dn_scene_stack_wait_for_loads(app->stack, false);
}

static dn_file_lock stall_disk(void) {
    dn_file_lock lock;

    assert_true(dn_file_lock_take(&lock, test_path("user/one.save.new")));
    return lock;
}

static void play_until_heard(int count) {
    for (int i = 0; i < 20000 && tally()->heard < count; i++) {
        dn_sleep(0.001);
        rig_frames(app, 1);
    }

    assert_int_equal(tally()->heard, count);
}

static int steps_saved_in(const char *slot) {
    assert_true(dn_scene_load(top(), slot));
    rig_frames(app, 1);
    return tally()->steps;
}

TEST(play_goes_on_while_a_save_is_written_and_the_save_is_of_its_own_step) {
    start_as_if_windowed(NULL, NULL);
    dn_file_lock lock = stall_disk();

    rig_frames(app, 30);
    assert_int_equal(tally()->heard, 0);
    assert_false(dn_file_exists(test_path("user/one.save")));

    dn_file_lock_release(&lock);
    play_until_heard(1);
    assert_notes("one:saved");
    assert_int_equal(steps_saved_in("one"), 2);
    dn_app_destroy(app);
}

/* It also makes IDs, whose names the other thread looks up. */
static void add_cargo(dn_scene *scene) {
    char name[32];

    cargo_add(scene->app_pool, scene->app_state);
    cargo_add(dn_registry_pool(scene->world), scene->state);
    snprintf(name, sizeof name, "timer %d", (int)scene->steps);
    dn_timer_every(scene->world, 100, name);

    for (dn_iter it = DN_QUERY(scene->world, DN_WRITE(Cargo)); dn_iter_each(&it);) {
        cargo_add(dn_registry_pool(scene->world), DN_ITEM_MUT(&it, Cargo));
    }
}

TEST(lists_that_change_while_a_save_is_encoded_are_saved_as_they_were) {
    const dn_scene_desc quay = {.name = "quay", .state = DN_TYPE(Cargo), .step = add_cargo};
    const dn_app_desc desc = {
        .scenes = {&quay}, .components = {DN_TYPE(Cargo)}, .state = DN_TYPE(Cargo)};

    app = RIG_TRY(&desc, "--user-dir", test_path("user"));
    dn_scene_stack_wait_for_loads(app->stack, false);
    DN_SPAWN_MANY(top()->world, 200, NULL, DN_DEFAULT(Cargo));
    rig_frames(app, 5);
    assert_true(dn_game_save(top(), "one"));
    rig_frames(app, 20);
    assert_true(dn_game_load(top(), "one"));
    rig_frames(app, 1);

    dn_pool *pool = dn_registry_pool(top()->world);
    int count = 0;
    for (dn_iter it = DN_QUERY(top()->world, DN_READ(Cargo)); dn_iter_each(&it); count++) {
        assert_cargo(pool, DN_ITEM(&it, Cargo), 5);
    }

    assert_int_equal(count, 200);
    assert_cargo(pool, top()->state, 5);
    assert_cargo(top()->app_pool, top()->app_state, 5);
    dn_app_destroy(app);
}

TEST(a_load_a_listing_and_a_deletion_each_come_after_the_save_before_them) {
    for (int use = 0; use < 4; use++) {
        start_as_if_windowed(NULL, NULL);
        assert_true(dn_save_delete(top(), "one"));
        rig_frames(app, 2);

        if (use == 0) {
            assert_int_equal(steps_saved_in("one"), 2);
        } else if (use == 1) {
            assert_true(dn_save_exists(top(), "one"));
        } else if (use == 2) {
            dn_save_list *list = dn_save_list_create(top(), NULL);
            assert_int_equal(list->count, 1);
            dn_save_list_destroy(list);
        } else {
            assert_true(dn_save_delete(top(), "one"));
        }

        dn_app_destroy(app);
        assert_int_equal(dn_file_exists(test_path("user/one.save")), use != 3);
    }
}

TEST(a_save_ends_before_the_game_does_and_a_failure_is_still_logged) {
    start_as_if_windowed(NULL, NULL);
    DN_SPAWN_MANY(top()->world, 5000, NULL, DN_DEFAULT(dn_transform));
    rig_frames(app, 2);
    dn_app_destroy(app);

    start_as_if_windowed(NULL, NULL);
    assert_int_equal(steps_saved_in("one"), 2);
    assert_int_equal(dn_entity_count(top()->world), 5000);
    assert_true(dn_save_delete(top(), "one"));
    dn_app_destroy(app);

    test_write("user/one.save/in the way", "");
    start_as_if_windowed(NULL, NULL);
    dn_file_lock lock = stall_disk();
    rig_frames(app, 2);
    dn_file_lock_release(&lock);
    dn_app_destroy(app);
    assert_logged_once("cannot save \"one\"");
}

static int save_and_exit(int count) {
    start_as_if_windowed(NULL, NULL);
    DN_SPAWN_MANY(top()->world, (size_t)count, NULL, DN_DEFAULT(dn_transform));
    exit(!dn_game_save(top(), "one"));
}

TEST(a_save_ends_before_a_game_that_calls_exit_does) {
    assert_int_equal(test_wait(test_start(save_and_exit, 5000)), 0);

    start_as_if_windowed(NULL, NULL);
    steps_saved_in("one");
    assert_int_equal(dn_entity_count(top()->world), 5000);
    dn_app_destroy(app);
}

TEST(a_call_that_gives_the_result_waits_for_it_and_a_queued_command_does_not) {
    test_write("user/bad.save/in the way", "");
    start_as_if_windowed(NULL, NULL);
    saves_at = 0;

    assert_false(dn_scene_save(top(), "bad"));
    assert_false(dn_commands_run(dn_app_commands(app), "save bad"));
    assert_true(dn_game_save(top(), "bad"));
    play_until_heard(3);
    assert_logged("cannot save \"bad\"");

    dn_file_lock lock = stall_disk();
    dn_commands_post(dn_app_commands(app), "save one", NULL);
    rig_frames(app, 5);
    dn_file_lock_release(&lock);

    /* Its result is not overtaken by that of a later save. */
    assert_false(dn_scene_save(top(), "bad"));
    play_until_heard(5);
    assert_notes("bad:failed bad:failed bad:failed one:saved bad:failed");
    assert_logged("cannot save \"bad\"");
    dn_app_destroy(app);
}

TEST(saves_that_come_faster_than_the_disk_takes_them_are_all_written_in_order) {
    start_as_if_windowed(NULL, NULL);

    for (saves_at = 1; saves_at <= 10; saves_at++) {
        rig_frames(app, 1);
    }

    saves_at = 0;
    play_until_heard(10);
    assert_int_equal(tally()->failures, 0);
    assert_int_equal(steps_saved_in("one"), 10);
    assert_int_equal(steps_saved_in("one.previous"), 9);
    dn_app_destroy(app);
}

TEST(a_headless_run_has_the_result_on_a_tick_that_only_the_size_decides) {
    saves_at = 2;

    for (int thousands = 0; thousands <= 6; thousands += 6) {
        app = RIG_TRY(&game, "--user-dir", test_path("user"));
        DN_SPAWN_MANY(top()->world, 1 + 1000 * (size_t)thousands, NULL, DN_DEFAULT(dn_transform));

        rig_frames(app, 10);
        assert_int_equal(tally()->heard_at, thousands ? 7 : 2);
        dn_app_destroy(app);
    }
}

TEST(a_large_game_has_the_memory_for_its_copy_before_its_first_save) {
    start_as_if_windowed(NULL, NULL);
    saves_at = 0;
    DN_SPAWN_MANY(top()->world, 12000, NULL, DN_DEFAULT(dn_transform));
    rig_frames(app, 10);

    size_t allocations = test_allocation_count();
    rig_frames(app, 10);
    assert_int_equal(test_allocation_count(), allocations);

    dn_draft *draft = dn_save_queue_draft(app->stack->save_queue);
    const char *memory = draft->reserve->bytes;
    assert_int_equal(draft->reserve->warmed, draft->reserve->capacity);
    dn_save_queue_recycle(app->stack->save_queue, draft);

    assert_true(dn_scene_save(top(), "one"));
    assert_ptr_equal(draft->reserve->bytes, memory);
    rig_frames(app, 2);
    steps_saved_in("one");
    assert_int_equal(dn_entity_count(top()->world), 12000);
    dn_app_destroy(app);
}

static void check_replay(bool fails) {
    start_as_if_windowed("--record", test_path("run.rec"));
    dn_file_lock lock = stall_disk();
    rig_frames(app, 12);
    dn_file_lock_release(&lock);
    play_until_heard(1);
    rig_frames(app, 3);

    Tally recorded = *tally();
    assert_true(recorded.heard_at > 12);
    assert_int_equal(recorded.failures, fails);
    dn_app_destroy(app);

    app = RIG_TRY(&game, "--replay", test_path("run.rec"));
    assert_true(dn_app_run(app));
    assert_memory_equal(tally(), &recorded, sizeof recorded);
    assert_null(strstr(test_read(test_path("run.rec")), test_folder()));
    dn_app_destroy(app);
}

TEST(a_replay_hears_of_a_save_on_the_tick_that_the_recorded_run_did) {
    check_replay(false);
}

TEST(a_replay_hears_of_a_failure_likewise) {
    test_write("user/one.save/in the way", "");
    check_replay(true);
    assert_int_equal(test_count_logged("cannot save \"one\""), 2);
}
