/* Snapshots and hashes of the whole game. */
#include "unit/scene/quest.h"

#include "scene/game.h"

#include <stdio.h>

static dn_game_snapshot *capture(void) {
    dn_game_snapshot *snapshot = dn_game_snapshot_create();

    assert_true(dn_game_capture(quest_top(), snapshot));
    return snapshot;
}

/* One tick of a tour that makes every kind of change, some of them with a transition. */
static void tour(int tick) {
    static const char *const lines[] = {
        "replace room @cave door=1", "push pause",     "pop",
        "replace room @field",       "push room @hut", "push menu",
        "reset room @cave door=2",   "forget hut",     "new_game room @field"};

    if (tick % 10 == 3) {
        assert_true(dn_commands_run(dn_app_commands(game), lines[tick / 10]));
    } else if (tick == 38) {
        dn_scene_replace(quest_top(), "room",
                         &(dn_change_desc){.key = "loft",
                                           .transition = DN_TRANSITION_FADE,
                                           .transition_seconds = DN_SOME(0.07f)});
    }

    rig_frames(game, 1);
}

enum {
    TOUR_TICKS = 90
};

TEST(any_moment_of_a_tour_comes_back_from_any_other_and_plays_on_the_same) {
    dn_game_snapshot *moments[TOUR_TICKS];
    uint64_t hashes[TOUR_TICKS + 1];
    dn_random random = {7};

    QUEST_START("--scene", "title");
    leaving_costs = true;

    for (int tick = 0; tick < TOUR_TICKS; tick++) {
        moments[tick] = capture();
        hashes[tick] = quest_hash();
        tour(tick);
    }

    hashes[TOUR_TICKS] = quest_hash();
    for (int round = 0; round < TOUR_TICKS; round++) {
        int start = round * 37 % TOUR_TICKS;
        int end = start + dn_random_int(&random, 0, 14);

        assert_true(dn_game_restore(quest_top(), moments[start]));
        assert_int_equal(quest_hash(), hashes[start]);

        for (int tick = start; tick < end && tick < TOUR_TICKS; tick++) {
            tour(tick);
            assert_int_equal(quest_hash(), hashes[tick + 1]);
        }
    }

    quest_end();
    for (int tick = 0; tick < TOUR_TICKS; tick++) {
        dn_game_snapshot_destroy(moments[tick]);
    }
}

static void meddle(dn_scene *scene) {
    assert_true(dn_game_save(scene, "auto"));
    assert_true(dn_save_delete(scene, "earlier"));
    assert_true(dn_scene_push(scene, "menu", NULL));
    assert_true(dn_commands_post(scene->commands, "reset title", NULL));
}

TEST(scenes_that_have_left_enter_again_and_their_hooks_change_nothing) {
    QUEST_START("--scene", "room", "--arg", "@cave", "--arg", "door=4");
    rig_run(game, "push pause");
    dn_game_snapshot *paused = capture();

    rig_run(game, "reset room @field");
    rig_run(game, "save earlier");
    rig_take_notes();
    on_enter = meddle;
    on_leave = meddle;
    assert_true(dn_game_restore(quest_top(), paused));
    assert_notes("leave:field enter:cave pause:cave restored:cave");

    rig_frames(game, 1);
    assert_string_equal(rig_stack(game), "room pause");
    assert_int_equal(((const RoomArgs *)dn_app_scene(game, 1)->args)->door, 4);
    assert_int_equal(quest_room(1)->pauses, 1);
    assert_false(quest_breeds(1));
    assert_string_equal(quest_diary(), "cave");
    assert_false(dn_save_exists(quest_top(), "auto"));
    assert_true(dn_save_exists(quest_top(), "earlier"));

    dn_game_snapshot_destroy(paused);
    quest_end();
}

TEST(a_scene_that_is_still_there_stays_and_a_waiting_change_comes_back) {
    QUEST_START("--scene", "room");
    dn_scene *room = quest_top();

    dn_scene_push(room, "room", &(dn_change_desc){.value = DN_VALUE(RoomArgs, {7})});
    dn_game_snapshot *asked = capture();
    rig_frames(game, 5);

    assert_true(dn_game_restore(room, asked));
    assert_ptr_equal(quest_top(), room);
    assert_true(quest_breeds(0));

    rig_frames(game, 1);
    assert_string_equal(rig_stack(game), "room room");
    assert_int_equal(quest_room(0)->door, 7);

    dn_game_snapshot_destroy(asked);
    quest_end();
}

static bool restore_command(const dn_command_call *call) {
    return dn_game_restore(quest_top(), call->user);
}

static void press_back(void) {
    dn_ui_set_back(quest_top()->ui, "pop");
    dn_app_send(game, &(dn_raw_event){DN_RAW_KEY, DN_KEY_ESCAPE, .down = true});
    dn_app_send(game, &(dn_raw_event){DN_RAW_KEY, DN_KEY_ESCAPE, .down = false});
}

TEST(a_widgets_waiting_command_is_dropped_if_a_restore_changes_the_stack) {
    QUEST_START("--scene", "room");
    dn_game_snapshot *alone = capture();
    dn_commands *commands = dn_app_commands(game);
    dn_commands_add(commands, &(dn_command_desc){"undo", restore_command, .user = alone});

    rig_run(game, "push pause");
    press_back();
    assert_true(dn_game_restore(quest_top(), alone));
    rig_frames(game, 2);
    assert_string_equal(rig_stack(game), "room");

    /* Likewise from a command that is ahead in the queue. The game's own commands still run. */
    rig_run(game, "push pause");
    dn_commands_post(commands, "undo", NULL);
    press_back();
    dn_commands_post(commands, "push menu", NULL);
    rig_frames(game, 2);
    assert_string_equal(rig_stack(game), "room menu");

    /* So do a widget's, if the same scenes are there. */
    dn_game_snapshot *in_menu = capture();
    press_back();
    assert_true(dn_game_restore(quest_top(), in_menu));
    rig_frames(game, 2);
    assert_string_equal(rig_stack(game), "room");

    dn_game_snapshot_destroy(in_menu);
    dn_game_snapshot_destroy(alone);
    quest_end();
}

TEST(the_game_stays_as_it_was_if_a_scene_does_not_enter_again) {
    QUEST_START("--scene", "room", "--arg", "@cave");
    dn_game_snapshot *in_cave = capture();
    rig_run(game, "reset title");
    uint64_t hash = quest_hash();

    rooms_refuse = true;
    assert_false(dn_game_restore(quest_top(), in_cave));
    assert_error("scene \"room\": the door is barred");
    assert_int_equal(quest_hash(), hash);

    dn_game_snapshot_destroy(in_cave);
    quest_end();
}

static bool enter_with_file(dn_scene *scene) {
    char name[64];

    snprintf(name, sizeof name, "%s.particles.json", scene->key);
    return dn_assets_require(scene->assets, "particles", dn_asset(name));
}

TEST(a_restore_that_fails_goes_back_to_a_scene_whose_files_have_broken_since) {
    const dn_scene_desc plain = {.name = "plain"};
    const dn_scene_desc place = {.name = "place", .enter = enter_with_file};

    test_write("inn.particles.json", "{}");
    test_write("cave.particles.json", "{}");
    game = rig_try(&(dn_app_desc){.scenes = {&plain, &place}}, (const char *[]){NULL});
    rig_run(game, "reset place @inn");
    dn_game_snapshot *at_inn = capture();
    rig_run(game, "reset place @cave");

    test_write("inn.particles.json", "{");
    test_write("cave.particles.json", "{");
    assert_false(dn_game_restore(quest_top(), at_inn));
    assert_error("inn.particles.json");
    assert_string_equal(rig_stack(game), "place");
    assert_string_equal(quest_top()->key, "cave");

    dn_game_snapshot_destroy(at_inn);
    quest_end();
}

static dn_game_snapshot *held;

static void try_both(dn_scene *scene) {
    assert_false(dn_game_capture(scene, held));
    assert_false(dn_game_restore(scene, held));
    assert_logged("queue a named command");
}

TEST(a_snapshot_is_refused_in_hooks_and_by_another_app) {
    QUEST_START("--scene", "room");
    held = capture();

    on_step = try_both;
    on_enter = try_both;
    rig_run(game, "push room");
    assert_true(!on_step && !on_enter);

    QUEST_START("--scene", "room");
    assert_false(dn_game_restore(quest_top(), held));
    assert_logged("was not taken of this app");

    dn_game_snapshot_destroy(held);
    quest_end();
}

/* Checks how the game differs from a snapshot, and puts that back. */
static void assert_differs(const dn_game_snapshot *before, const char *message) {
    dn_game_snapshot *now = capture();
    uint64_t hash = quest_hash();
    dn_difference difference;

    assert_false(dn_game_snapshot_equal(before, now, &difference));
    assert_string_equal(difference.message, message);

    assert_true(dn_game_restore(quest_top(), before));
    assert_int_not_equal(quest_hash(), hash);
    assert_true(dn_game_capture(quest_top(), now));
    assert_true(dn_game_snapshot_equal(before, now, NULL));
    dn_game_snapshot_destroy(now);
}

TEST(a_difference_names_the_part_of_the_game) {
    QUEST_START("--scene", "room", "--arg", "@cave");
    rig_run(game, "replace room");
    dn_game_snapshot *before = capture();

    quest_party()->gold = 3;
    assert_differs(before, "Party.gold is 11 in the first and 3 in the second");
    quest_party()->diary = DN_STRING(quest_top()->app_pool, "lost");
    assert_differs(before, "Party.diary is \"cave\" in the first and \"lost\" in the second");
    quest_room(0)->door = 5;
    assert_differs(before, "scene \"room\": Room.door is 0 in the first and 5 in the second");
    dn_scene_keep(quest_top(), "hut");
    assert_differs(before,
                   "scene \"room\": scene.key is absent in the first and hut in the second");

    dn_difference difference;
    dn_scene_forget(quest_top(), "cave");
    dn_game_snapshot *forgotten = capture();
    assert_false(dn_game_snapshot_equal(forgotten, before, &difference));
    assert_string_equal(difference.part, "kept");
    assert_string_equal(difference.field, "cave");
    assert_string_equal(difference.first, "absent");

    dn_game_snapshot_destroy(forgotten);
    dn_game_snapshot_destroy(before);
    quest_end();
}

static uint64_t hash_after_leaving_a_door_at(int door) {
    QUEST_START("--scene", "room", "--arg", "@cave");
    quest_room(0)->door = door;
    rig_run(game, "reset title");
    return quest_hash();
}

TEST(the_hash_covers_what_is_in_a_kept_scene) {
    assert_int_equal(hash_after_leaving_a_door_at(1), hash_after_leaving_a_door_at(1));
    assert_int_not_equal(hash_after_leaving_a_door_at(1), hash_after_leaving_a_door_at(2));
    quest_end();
}

TEST(kept_scenes_add_nothing_to_a_snapshot_and_a_steady_capture_allocates_nothing) {
    QUEST_START("--scene", "title");
    dn_game_snapshot *snapshot = capture();
    size_t size = dn_game_snapshot_size(snapshot);

    for (int i = 0; i < 200; i++) {
        char key[16];

        snprintf(key, sizeof key, "%d", i);
        dn_scene_replace(quest_top(), "title", &(dn_change_desc){.key = key});
    }

    rig_frames(game, 1);
    assert_non_null(dn_scene_kept_key(quest_top(), 198));

    size_t allocations = test_allocation_count();
    assert_true(dn_game_capture(quest_top(), snapshot));
    quest_hash();
    assert_int_equal(test_allocation_count(), allocations);
    assert_int_equal(dn_game_snapshot_size(snapshot), size);

    dn_game_snapshot_destroy(snapshot);
    quest_end();
}
