/* Saves that hold the whole game. */
#include "unit/scene/quest.h"

#include "core/array.h"
#include "data/file.h"
#include "save/file.h"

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

TEST(a_menu_over_the_title_does_not_take_the_place_of_a_saved_game) {
    const char *const pushes[] = {"push pause", "push title"}; /* see-through, and opaque */

    for (size_t i = 0; i < DN_COUNT_OF(pushes); i++) {
        QUEST_START("--scene", "room");
        rig_run(game, "save quick");
        rig_run(game, "reset menu");
        rig_run(game, pushes[i]);

        assert_false(dn_game_save(quest_top(), "quick"));
        assert_logged("seems a menu over an `unsaved` one");

        restart_and_load("quick");
        assert_string_equal(rig_stack(game), "room");
    }

    quest_end();
}

TEST(a_scene_that_a_waiting_command_empties_counts_as_empty_in_a_save) {
    QUEST_START("--scene", "menu");
    rig_run(game, "push title");
    dn_defer_destroy(quest_top()->world, DN_SPAWN(quest_top()->world, DN_DEFAULT(Rat)));

    assert_false(dn_game_save(quest_top(), "quick"));
    assert_logged("seems a menu over an `unsaved` one");
    quest_end();
}

TEST(a_game_is_saved_if_it_is_over_the_title_or_is_only_ui_and_has_replaced_it) {
    const char *const changes[][2] = {{"push room", "room"}, {"reset title", "title"}};

    for (size_t i = 0; i < DN_COUNT_OF(changes); i++) {
        QUEST_START("--scene", "menu");
        rig_run(game, changes[i][0]);
        quest_party()->visits = 77;
        rig_run(game, "save quick");

        restart_and_load("quick");
        assert_string_equal(rig_stack(game), changes[i][1]);
        assert_int_equal(quest_party()->visits, 77);
    }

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

static void autosave_by_command(dn_scene *scene) {
    assert_true(dn_commands_run(scene->commands, "save auto"));
}

TEST(a_save_in_the_middle_of_a_change_holds_the_room_that_is_being_resumed) {
    for (int in_enter = 0; in_enter < 2; in_enter++) {
        QUEST_START("--scene", "room", "--arg", "@cave");
        rig_frames(game, 19);
        rig_run(game, "replace room @field");

        *(in_enter ? &on_enter : &on_leave) = autosave_by_command;
        rig_run(game, "replace room @cave");
        restart_and_load("auto");
        assert_string_equal(quest_top()->key, in_enter ? "cave" : "field");
        assert_string_equal(dn_scene_kept_key(quest_top(), 0), in_enter ? "field" : "cave");
        assert_null(dn_scene_kept_key(quest_top(), 1));

        quest_top()->time_scale = 0;
        rig_run(game, "replace room @cave");
        assert_int_equal(quest_room(0)->steps, 20);
    }

    quest_end();
}

static void save_and_delete(dn_scene *scene) {
    autosave(scene);
    assert_true(dn_save_delete(scene, "auto"));
}

TEST(a_deletion_removes_a_save_that_was_asked_for_earlier_in_the_same_hook) {
    on_enter = save_and_delete;
    QUEST_START("--scene", "room");
    assert_false(dn_save_exists(quest_top(), "auto"));

    on_step = save_and_delete;
    rig_frames(game, 2);
    assert_false(dn_save_exists(quest_top(), "auto"));
    quest_end();
}

static double play_seconds_of(const char *slot) {
    dn_save_list *list = dn_save_list_create(quest_top(), DN_OPTIONS(slot));
    assert_int_equal(list->count, 1);

    double seconds = list->items[0].play_seconds;
    dn_save_list_destroy(list);
    return seconds;
}

TEST(a_game_keeps_its_play_time_through_a_failed_load_and_until_it_has_left) {
    QUEST_START("--scene", "room");
    rig_run(game, "save early");
    rig_frames(game, 58);

    rooms_refuse = true;
    rig_run(game, "load early");
    assert_logged("the door is barred");
    autosave(quest_top());
    assert_float_equal(play_seconds_of("auto"), 1, 1e-3);

    rig_frames(game, 59);
    on_leave = autosave;
    rig_run(game, "new_game title");
    assert_float_equal(play_seconds_of("auto"), 2, 1e-3);
    quest_end();
}

static void post_farewell(dn_scene *scene) {
    DN_POST(dn_app_bus(scene->app), Party, {.diary = DN_STRING(scene->app_pool, "farewell")});
}

static void note_farewell(const Party *event, dn_delivery *delivery) {
    (void)delivery;
    rig_note("%s", DN_STRING_TEXT(dn_app_pool(game), event->diary));
}

TEST(an_event_on_the_apps_bus_keeps_its_strings_through_a_load) {
    QUEST_START("--scene", "room");
    DN_SUBSCRIBE(dn_app_bus(game), Party, note_farewell, NULL);
    rig_run(game, "save quick");

    on_enter = on_leave = post_farewell;
    rig_run(game, "load quick");
    rig_take_notes();
    rig_frames(game, 1);
    assert_notes("farewell farewell");
    quest_end();
}

TEST(a_kept_scene_that_a_file_lists_under_another_name_is_refused) {
    QUEST_START("--scene", "room", "--arg", "@cave");
    rig_run(game, "replace room");
    rig_run(game, "save quick");

    size_t size;
    uint8_t *bytes = dn_file_read(test_path("user/quick.save"), &size);
    dn_save_file file;
    assert_true(dn_save_file_open(&file, bytes, size));
    assert_int_equal(file.sections[1].kind, DN_SECTION_KEPT);

    file.sections[1].name = "pause";
    uint8_t *altered = dn_save_file_build(&file.header, file.sections, arrlenu(file.sections));
    assert_true(dn_file_write(test_path("user/quick.save"), altered, arrlenu(altered)));
    arrfree(altered);
    dn_save_file_free(&file);
    dn_free(bytes);

    restart_and_load("quick");
    rig_run(game, "push pause @cave");
    assert_logged("the key \"cave\" holds scene \"room\"");
    assert_string_equal(rig_stack(game), "room");
    quest_end();
}
