/* Saves that hold the whole game. */
#include "unit/scene/quest.h"

static void restart_and_load(const char *slot) {
    QUEST_START("--scene", "title", "--seed", "99");
    assert_true(dn_game_load(quest_top(), slot));
    rig_frames(game, 1);
}

static void play_to_the_hut(void) {
    QUEST_START("--scene", "room", "--arg", "@cave");
    rig_frames(game, 19);
    rig_run(game, "replace room @field door=2");
    rig_frames(game, 9);
    rig_run(game, "push room @hut door=3");
    rig_frames(game, 5);
}

static uint64_t hash_after_walking_back(void) {
    rig_run(game, "pop");
    rig_frames(game, 20);
    rig_run(game, "replace room @cave");
    rig_frames(game, 20);
    rig_run(game, "replace room @new");
    rig_frames(game, 20);
    return quest_hash();
}

TEST(a_loaded_game_has_its_state_stack_and_kept_scenes_and_plays_on_the_same) {
    play_to_the_hut();
    assert_true(dn_game_save(quest_top(), "quick"));
    uint64_t saved = quest_hash();
    uint64_t later = hash_after_walking_back();

    restart_and_load("quick");
    assert_notes("enter:field loaded:field pause:field enter:hut loaded:hut");
    assert_int_equal(quest_hash(), saved);
    assert_string_equal(quest_diary(), "cavefieldhut");
    assert_int_equal(quest_room(1)->pauses, 1);
    assert_false(quest_breeds(1));
    assert_int_equal(hash_after_walking_back(), later);

    leaving_costs = true;
    rig_run(game, "load quick");
    assert_int_equal(quest_hash(), saved);
    quest_end();
}

TEST(a_save_from_a_pause_menu_holds_the_game_below) {
    QUEST_START("--scene", "room");
    rig_frames(game, 9);
    rig_run(game, "push pause");
    rig_run(game, "save quick");

    restart_and_load("quick");
    assert_string_equal(rig_stack(game), "room pause");
    assert_int_equal(quest_room(1)->steps, 10);
    quest_end();
}

TEST(an_unsaved_menu_is_left_out_and_the_game_below_resumes) {
    QUEST_START("--scene", "room");
    rig_run(game, "push menu");
    rig_run(game, "save whole");
    rig_run(game, "save alone room");

    for (int i = 0; i < 2; i++) {
        restart_and_load(i ? "whole" : "alone");
        assert_string_equal(rig_stack(game), "room");
        assert_notes("enter:room loaded:room pause:room resume:room");
        assert_true(quest_breeds(0));
        assert_int_equal(quest_room(0)->pauses, 1);
    }

    rig_run(game, "reset menu");
    assert_false(dn_game_save(quest_top(), "whole"));
    assert_logged("every scene on the stack is marked `unsaved`");
    quest_end();
}

TEST(scenes_beside_the_game_that_cannot_be_saved_are_named_and_keep_their_places) {
    QUEST_START("--scene", "vault");
    rig_run(game, "push room");
    rig_run(game, "push popup");
    rig_run(game, "save quick");
    assert_logged("scene \"vault\" will start afresh: Secret");
    assert_logged("scene \"popup\" will start afresh: Secret");

    *(int *)dn_app_scene(game, 2)->state = 42;
    rig_run(game, "load quick");
    assert_string_equal(rig_stack(game), "vault room popup");
    assert_int_equal(*(int *)dn_app_scene(game, 2)->state, 42);

    restart_and_load("quick");
    assert_string_equal(rig_stack(game), "vault room popup");
    assert_int_equal(quest_room(1)->steps, 1);
    quest_end();
}

TEST(a_save_fails_and_leaves_the_slot_if_the_scene_in_play_cannot_be_saved) {
    QUEST_START("--scene", "room");
    rig_run(game, "save quick");
    rig_run(game, "push vault");
    assert_false(dn_game_save(quest_top(), "quick"));
    assert_logged("cannot save \"quick\": scene \"vault\": Secret");

    rig_run(game, "push pause");
    assert_false(dn_game_save(quest_top(), "quick"));
    assert_logged("scene \"vault\": Secret");

    restart_and_load("quick");
    assert_string_equal(rig_stack(game), "room");
    quest_end();
}

TEST(a_save_of_one_scene_holds_the_apps_state_and_leaves_the_scenes_below) {
    play_to_the_hut();
    rig_run(game, "reset title");
    rig_run(game, "push room @hut");
    assert_true(dn_scene_save(quest_top(), "quick"));
    int gold = quest_party()->gold;

    rig_run(game, "forget cave");
    rig_run(game, "load quick");
    assert_string_equal(rig_stack(game), "title room");
    assert_string_equal(quest_top()->key, "hut");
    assert_int_equal(quest_party()->gold, gold);
    assert_true(dn_scene_is_kept(quest_top(), "cave"));
    quest_end();
}

TEST(a_load_whose_scene_does_not_enter_changes_nothing) {
    play_to_the_hut();
    rig_run(game, "save quick");
    rig_run(game, "new_game title");
    quest_top()->time_scale = 0;
    uint64_t hash = quest_hash();

    rooms_refuse = true;
    rig_run(game, "load quick");
    assert_logged("the door is barred");
    assert_int_equal(quest_hash(), hash);
    quest_end();
}

static void autosave(dn_scene *scene) {
    assert_true(dn_game_save(scene, "auto"));
}

static void save_and_quit(dn_scene *scene) {
    dn_scene_reset(scene, "title", NULL);
    autosave(scene);
}

static void push_pause(dn_scene *scene) {
    dn_scene_push(scene, "pause", NULL);
}

TEST(a_save_holds_the_game_that_the_hook_which_asked_was_part_of) {
    play_to_the_hut();
    on_enter = autosave;
    rig_run(game, "replace room @loft door=6");
    restart_and_load("auto");
    assert_int_equal(quest_room(0)->door, 6);
    assert_true(dn_scene_is_kept(quest_top(), "hut"));

    on_step = save_and_quit;
    rig_frames(game, 1);
    on_enter = autosave;
    restart_and_load("auto");
    restart_and_load("auto");
    assert_string_equal(rig_stack(game), "room room");
    assert_int_equal(quest_room(0)->steps, 1);

    rig_run(game, "pop");
    on_leave = autosave;
    rig_run(game, "new_game title");
    restart_and_load("auto");
    assert_int_equal(quest_party()->visits, 4);
    quest_end();
}

TEST(a_scene_that_pushes_another_as_it_enters_does_not_double_it_in_a_load) {
    on_enter = push_pause;
    QUEST_START("--scene", "room");
    rig_run(game, "save quick");

    on_enter = push_pause;
    restart_and_load("quick");
    assert_string_equal(rig_stack(game), "room pause");
    quest_end();
}

TEST(a_kept_scene_that_the_game_no_longer_has_is_dropped_by_name) {
    QUEST_START("--scene", "pause", "--arg", "@old");
    rig_run(game, "replace room");
    rig_run(game, "save quick");

    const dn_scene_desc *removed = quest.scenes[2];
    quest.scenes[2] = NULL;
    restart_and_load("quick");
    quest.scenes[2] = removed;

    assert_logged("what was kept as \"old\" is dropped");
    assert_string_equal(rig_stack(game), "room");
    assert_null(dn_scene_kept_key(quest_top(), 0));
    quest_end();
}
