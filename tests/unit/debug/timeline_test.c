#include "unit/debug/lab.h"

#include "audio/state.h"
#include "core/array.h"
#include "debug/state.h"
#include "ecs/snapshot/snapshot.h"
#include "unit/scene/quest.h"

#include <stdio.h>

enum {
    MEBIBYTE = 1 << 20
};

static size_t bytes_held(const dn_app *app) {
    return app->inspector->timeline.bytes;
}

TEST(a_pause_stops_ticks_and_a_step_runs_one) {
    dn_app *app = lab_open();

    rig_frames(app, 3);
    lab_run(app, "debug.pause");
    rig_frames(app, 10);
    assert_int_equal(dn_app_stats(app).ticks, 3);

    lab_run(app, "debug.step");
    rig_frames(app, 10);
    assert_int_equal(lab_tally(app)->total, 4);

    lab_run(app, "debug.resume");
    rig_frames(app, 10);
    assert_int_equal(lab_tally(app)->total, 14);
    dn_app_destroy(app);
}

TEST(a_pause_holds_the_scenes_sounds) {
    dn_app *app = lab_open();
    const dn_sounds *sounds = dn_app_scene(app, 0)->sounds;

    lab_run(app, "debug.pause");
    rig_frames(app, 1);
    assert_true(sounds->paused);

    lab_run(app, "debug.resume");
    rig_frames(app, 1);
    assert_false(sounds->paused);
    dn_app_destroy(app);
}

TEST(every_tick_of_ten_seconds_comes_back_and_play_goes_on_the_same) {
    static uint64_t hashes[901];
    dn_app *app = lab_open();

    for (int tick = 1; tick <= 900; tick++) {
        rig_frames(app, 1);
        hashes[tick] = lab_hash(app);
    }

    for (int back = 600; back >= 0; back--) {
        char line[64];
        snprintf(line, sizeof line, "debug.rewind %f", back / 60.0);
        lab_run(app, line);
        assert_true(lab_hash(app) == hashes[900 - back]);
    }

    lab_run(app, "debug.rewind 99");
    assert_int_equal(lab_tally(app)->total, 300);

    rig_frames(app, 600);
    assert_true(lab_hash(app) == hashes[900]);
    dn_app_destroy(app);
}

TEST(playing_on_from_the_past_replaces_the_future) {
    dn_app *app = lab_open();

    rig_frames(app, 200);
    lab_run(app, "debug.rewind 2");
    lab_run(app, "debug.set scene state.rate 1000");
    rig_frames(app, 61);

    lab_run(app, "debug.rewind 1");
    assert_int_equal(lab_tally(app)->total, 1080);
    lab_run(app, "debug.rewind 0");
    assert_int_equal(lab_tally(app)->total, 61080);
    dn_app_destroy(app);
}

TEST(dragging_the_timeline_pauses_and_scrubs) {
    dn_app *app = lab_open();

    rig_frames(app, 699);
    lab_tap(app, "F1");

    dn_rect bar = lab_rect(app, "inspector.timeline");
    dn_raw_event event = {.kind = DN_RAW_MOUSE_BUTTON,
                          .code = DN_MOUSE_LEFT,
                          .down = true,
                          .position = {bar.x + bar.w / 2, bar.y + 5}};
    dn_app_send(app, &event);
    rig_frames(app, 3);
    assert_int_equal(lab_tally(app)->total, 400);

    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {0, 0}});
    assert_int_equal(lab_tally(app)->total, 100);

    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {1279, 0}});
    assert_int_equal(lab_tally(app)->total, 700);
    dn_app_destroy(app);
}

TEST(a_large_scene_keeps_ten_seconds_within_the_budget_by_keeping_fewer_moments) {
    dn_app *app = lab_open();
    lab_run(app, "debug.timeline 4");

    /* The first text gets the label cache its memory, which is not the timeline's. */
    dn_text_measure(dn_app_scene(app, 0)->assets, "warm", NULL);
    size_t before = test_bytes_in_use();

    /* It grows to about a twelfth of the budget. */
    for (int tick = 0; tick < 1300; tick++) {
        if (tick < 600) {
            DN_SPAWN(lab_world(app), DN_DEFAULT(Specimen));
        }

        rig_frames(app, 1);
        assert_in_range(bytes_held(app), 1, 4 * MEBIBYTE);
    }

    size_t of_scene = dn_registry_usage(lab_world(app), NULL).reserved_bytes;
    assert_in_range(test_bytes_in_use() - before, MEBIBYTE, 4 * MEBIBYTE + of_scene);

    lab_run(app, "debug.rewind 99");
    assert_in_range(lab_tally(app)->total, 1300 - 900, 1300 - 600);
    lab_run(app, "debug.rewind 0");
    assert_int_equal(lab_tally(app)->total, 1300);
    assert_in_range(bytes_held(app), 1, 4 * MEBIBYTE);
    dn_app_destroy(app);
}

TEST(the_memory_for_a_large_moment_is_got_before_the_tick_that_captures_it) {
    dn_app *app = rig_open(&lab_desc);

    DN_SPAWN_MANY(lab_world(app), 2000, NULL, DN_DEFAULT(Specimen));
    lab_run(app, "debug.timeline 16");
    rig_frames(app, 1);

    const dn_timeline *timeline = &app->inspector->timeline;
    rig_frames(app, (int)timeline->stride - 1);
    assert_int_equal(arrlenu(timeline->moments), 1);
    assert_non_null(timeline->spare.snapshot);

    const dn_snapshot *spare = timeline->spare.snapshot->scenes[0].snapshot;
    const char *prepared = spare->bytes;
    assert_int_equal(spare->warmed, spare->capacity);

    rig_frames(app, 1);
    assert_int_equal(arrlenu(timeline->moments), 2);
    assert_ptr_equal(timeline->moments[1].snapshot->scenes[0].snapshot->bytes, prepared);
    dn_app_destroy(app);
}

TEST(every_tick_is_kept_again_once_a_crowd_has_gone) {
    dn_app *app = lab_open();

    lab_run(app, "debug.timeline 16");
    DN_SPAWN_MANY(lab_world(app), 2000, NULL, DN_DEFAULT(Specimen));
    rig_frames(app, 700);
    dn_registry_clear(lab_world(app));
    rig_frames(app, 1300);

    lab_run(app, "debug.rewind 0.0167");
    assert_int_equal(lab_tally(app)->total, 1999);
    dn_app_destroy(app);
}

TEST(a_scene_too_large_for_the_budget_says_so) {
    dn_app *app = lab_open();

    lab_run(app, "debug.timeline 1");
    DN_SPAWN_MANY(lab_world(app), 2000, NULL, DN_DEFAULT(Specimen));
    lab_tap(app, "F1");
    assert_string_equal(lab_text(app, "inspector.history"), "Too large for the timeline");

    assert_false(lab_try(app, "debug.rewind 1"));
    assert_error("the timeline holds nothing of \"lab\" in its budget of 1 MiB");
    assert_false(lab_try(app, "debug.rewind -1"));
    assert_false(lab_try(app, "debug.timeline -1"));
    dn_app_destroy(app);
}

TEST(a_covered_scene_keeps_its_past_and_can_go_back_alone) {
    dn_app *app = lab_open();

    rig_frames(app, 99);
    rig_run(app, "push cover");
    rig_frames(app, 900);

    lab_run(app, "debug.rewind 1 lab");
    assert_int_equal(lab_tally(app)->total, 40);
    assert_string_equal(rig_stack(app), "lab cover");

    lab_run(app, "debug.rewind 0 lab");
    assert_int_equal(lab_tally(app)->total, 100);
    dn_app_destroy(app);
}

TEST(closed_it_allocates_nothing_once_the_timeline_is_full) {
    dn_app *app = lab_open();

    rig_frames(app, 610);
    size_t before = test_allocation_count();
    rig_frames(app, 100);

    assert_int_equal(test_allocation_count(), before);
    dn_app_destroy(app);
}

TEST(a_plain_headless_run_keeps_no_timeline) {
    dn_app *app = rig_open(&lab_desc);

    rig_frames(app, 10);
    assert_int_equal(bytes_held(app), 0);
    dn_app_destroy(app);
}

/* Returns the hash after 200 ticks, in which the total rose by 1 for 90 steps and by 5 for 50. */
static uint64_t record_session(void) {
    dn_app *app = RIG_TRY(&lab_desc, "--record", test_path("run.rec"));

    rig_frames(app, 149);
    lab_tap(app, "F1");
    lab_tap(app, "F2");
    lab_click(app, "inspector.timeline");
    lab_run(app, "debug.rewind 1");
    lab_fill(app, "inspector.field.state.rate", "5");
    lab_tap(app, "F3");
    lab_tap(app, "F2");
    rig_frames(app, 48);

    assert_int_equal(lab_tally(app)->total, 340);
    uint64_t hash = lab_hash(app);
    dn_app_destroy(app);
    return hash;
}

TEST(a_recording_holds_edits_and_rewinds) {
    uint64_t recorded = record_session();
    dn_app *app = RIG_TRY(&lab_desc, "--replay", test_path("run.rec"));

    assert_true(dn_app_run(app));
    assert_int_equal(dn_app_stats(app).ticks, 200);
    assert_true(lab_hash(app) == recorded);
    dn_app_destroy(app);
}

TEST(whoever_watches_a_replay_can_look_back_but_not_change_it) {
    uint64_t recorded = record_session();
    dn_app *app = RIG_TRY(&lab_desc, "--replay", test_path("run.rec"));

    rig_frames(app, 120);
    lab_run(app, "debug.pause");
    lab_run(app, "debug.rewind 1");
    assert_int_equal(lab_tally(app)->total, 60);
    assert_false(lab_try(app, "debug.set scene state.rate 9"));
    assert_error("a replay takes no commands but its own");

    lab_run(app, "debug.step");
    rig_frames(app, 1);
    assert_int_equal(lab_tally(app)->total, 121);

    lab_run(app, "debug.resume");
    assert_true(dn_app_run(app));
    assert_true(lab_hash(app) == recorded);
    dn_app_destroy(app);
}

/* Returns the hash after 120 ticks. Ticks 31 to 90, which end in another room, are undone. */
static uint64_t record_a_rewind_to_another_room(void) {
    QUEST_START("--record", test_path("run.rec"), "--scene", "room", "--arg", "@cave");
    rig_frames(game, 30);
    uint64_t in_cave = quest_hash();

    rig_frames(game, 29);
    rig_run(game, "replace room @field");
    rig_run(game, "push pause");
    rig_frames(game, 29);
    uint64_t paused = quest_hash();

    lab_run(game, "debug.rewind 1");
    assert_string_equal(rig_stack(game), "room");
    assert_int_equal(quest_party()->gold, 40);
    assert_int_equal(quest_hash(), in_cave);

    lab_run(game, "debug.rewind 0");
    assert_int_equal(quest_hash(), paused);

    lab_run(game, "debug.rewind 1");
    lab_run(game, "debug.set scene app.gold 500");
    lab_run(game, "debug.set scene app.diary torn");
    assert_string_equal(quest_diary(), "torn");
    rig_frames(game, 30);
    assert_int_equal(quest_party()->gold, 530);
    return quest_hash();
}

TEST(a_rewind_takes_the_stack_and_the_apps_state_back_and_a_recording_holds_it) {
    uint64_t recorded = record_a_rewind_to_another_room();

    QUEST_START("--replay", test_path("run.rec"));
    rig_frames(game, 80);
    lab_run(game, "debug.rewind 1");
    assert_string_equal(quest_top()->key, "cave");

    assert_true(dn_app_run(game));
    assert_int_equal(quest_hash(), recorded);
    quest_end();
}

TEST(no_command_that_a_recording_could_hold_writes_a_trace) {
    dn_app *app = lab_open();

    assert_false(dn_commands_run(dn_app_commands(app), "debug.trace trace.json"));
    assert_error("unknown command");
    dn_app_destroy(app);
}
