#include "unit/scene/quest.h"

#include "resource/owners.h"

#include <stdio.h>

DN_TAG_DEFINE(Unlisted);

static void start_in_cave(void) {
    QUEST_START("--scene", "room", "--arg", "@cave", "--arg", "door=1");
    rig_frames(game, 19);
    rig_take_notes();
}

TEST(the_apps_state_starts_at_its_defaults_and_outlasts_scenes) {
    QUEST_START("--scene", "room");
    assert_ptr_equal(quest_top()->app_state, quest_party());

    rig_frames(game, 4);
    rig_run(game, "reset title");
    assert_int_equal(quest_party()->gold, 15);
    assert_int_equal(quest_party()->visits, 1);
    quest_end();
}

TEST(an_app_whose_state_is_not_all_described_does_not_start) {
    static const dn_field gold[] = {DN_FIELD(Party, gold), {0}};
    static const dn_type partial = {
        .name = "Partial", .size = sizeof(Party), .align = 8, .fields = gold};
    dn_app_desc desc = quest;

    desc.state = &partial;
    assert_null(rig_try(&desc, NULL));
    assert_logged("the app's state: Partial");
}

TEST(a_kept_room_stands_still_and_comes_back_as_it_was_left) {
    start_in_cave();
    rig_run(game, "replace room @field door=2");
    assert_notes("enter:field arrive:field leave:cave");
    assert_true(dn_scene_is_kept(quest_top(), "cave"));
    assert_false(dn_scene_is_kept(quest_top(), "field"));

    rig_frames(game, 50);
    rig_run(game, "replace room @cave door=3");
    assert_notes("enter:cave loaded:cave arrive:cave leave:field");

    /* Rats were born in steps 0, 8 and 16, each with a tail. */
    assert_true(quest_top()->from_save);
    assert_int_equal(quest_room(0)->steps, 20);
    assert_int_equal(quest_room(0)->door, 3);
    assert_int_equal(dn_entity_count(quest_top()->world), 6);
    assert_true(dn_ui_alive(quest_top()->ui, dn_ui_find(quest_top()->ui, "room.wait")));
    assert_string_equal(quest_diary(), "cavefieldcave");
    assert_int_equal(*DN_LIST_GET(quest_top()->world, quest_room(0)->latest, 0), 18);
    assert_string_equal(dn_scene_kept_key(quest_top(), 0), "field");
    assert_null(dn_scene_kept_key(quest_top(), 1));
    quest_end();
}

TEST(a_resumed_room_plays_on_as_one_that_was_never_left) {
    uint64_t stayed;
    uint64_t returned;

    start_in_cave();
    rig_frames(game, 41);
    assert_true(dn_scene_hash(quest_top(), &stayed));

    start_in_cave();
    rig_run(game, "reset title");
    rig_run(game, "push room @cave");
    rig_frames(game, 40);
    assert_true(dn_scene_hash(quest_top(), &returned));
    assert_int_equal(returned, stayed);
    quest_end();
}

TEST(a_kept_room_holds_no_assets) {
    start_in_cave();
    assert_true(dn_app_screenshot(game, test_path("wall.png")));
    DN_SPAWN(quest_top()->world, DN_VALUE(dn_sprite, dn_sprite_of(dn_asset("wall.png"))));
    rig_run(game, "replace room @field");
    rig_pixel(game, 0, 0);
    int without = dn_resources_count(dn_app_resources(game));

    rig_run(game, "replace room @cave");
    rig_pixel(game, 0, 0);
    assert_int_equal(dn_resources_count(dn_app_resources(game)), without + 1);

    rig_run(game, "replace room @field");
    rig_pixel(game, 0, 0);
    assert_int_equal(dn_resources_count(dn_app_resources(game)), without);
    quest_end();
}

TEST(a_room_is_kept_however_it_leaves) {
    QUEST_START("--scene", "room");
    assert_true(dn_scene_keep(quest_top(), "c"));
    dn_scene_push(quest_top(), "room", &(dn_change_desc){.key = "b"});
    dn_scene_push(quest_top(), "room", NULL);
    rig_frames(game, 1);
    rig_run(game, "keep a");
    rig_run(game, "pop");
    rig_run(game, "reset title");

    assert_string_equal(dn_scene_kept_key(quest_top(), 0), "a");
    assert_string_equal(dn_scene_kept_key(quest_top(), 1), "b");
    assert_string_equal(dn_scene_kept_key(quest_top(), 2), "c");

    /* It left while it was covered, and so with its system off. */
    rig_run(game, "push room @c");
    assert_true(quest_breeds(0));
    quest_end();
}

TEST(a_forgotten_room_starts_afresh_even_if_it_was_on_the_stack) {
    start_in_cave();
    rig_run(game, "replace room @field");
    dn_scene_forget(quest_top(), dn_scene_kept_key(quest_top(), 0));
    rig_run(game, "forget field");
    rig_run(game, "replace room @cave");

    assert_int_equal(quest_room(0)->steps, 0);
    assert_null(dn_scene_kept_key(quest_top(), 0));
    quest_end();
}

TEST(a_change_that_fails_loses_no_room) {
    start_in_cave();
    rig_run(game, "replace room @field");

    rooms_refuse = true;
    rig_run(game, "replace room @cave");
    assert_logged("the door is barred");
    rooms_refuse = false;

    rig_run(game, "replace title @cave");
    assert_logged("the key \"cave\" holds scene \"room\"");
    rig_run(game, "push room @field");
    assert_logged("is on the stack with the key \"field\"");

    dn_entity odd = DN_SPAWN(quest_top()->world, DN_DEFAULT(Unlisted));
    rig_run(game, "replace room @cave");
    assert_logged("cannot keep \"room\" as \"field\": Unlisted is not among");
    assert_string_equal(quest_top()->key, "field");
    assert_false(dn_scene_is_kept(quest_top(), "field"));

    dn_destroy(quest_top()->world, odd);
    rig_run(game, "replace room @cave");
    assert_int_equal(quest_room(0)->steps, 20);
    quest_end();
}

static void keep_too_late(dn_scene *scene) {
    assert_false(dn_scene_keep(scene, "late"));
}

TEST(a_key_that_could_not_be_kept_is_refused) {
    char key[DN_SCENE_KEY_SIZE + 1];

    start_in_cave();
    snprintf(key, sizeof key, "%0*d", DN_SCENE_KEY_SIZE, 0);
    assert_false(dn_scene_replace(quest_top(), "room", &(dn_change_desc){.key = key}));
    assert_logged("at most 95 bytes");
    assert_false(dn_scene_pop(quest_top(), &(dn_change_desc){.key = "cave"}));
    assert_logged("use dn_scene_keep");

    on_leave = keep_too_late;
    rig_run(game, "replace title");
    assert_logged("already leaving");
    quest_end();
}

TEST(a_new_game_starts_from_the_defaults_whatever_the_old_scenes_do_as_they_leave) {
    start_in_cave();
    rig_run(game, "replace room @field");
    quest_party()->scratch = "mine";

    rooms_refuse = true;
    rig_run(game, "new_game room @cave");
    assert_logged("the door is barred");
    assert_int_equal(quest_party()->gold, 31);
    assert_string_equal(quest_diary(), "cavefield");
    assert_true(dn_scene_is_kept(quest_top(), "cave"));

    rooms_refuse = false;
    leaving_costs = true;
    assert_true(dn_game_reset(quest_top(), "room", &(dn_change_desc){.key = "cave"}));
    rig_frames(game, 1);

    assert_int_equal(quest_party()->gold, 10);
    assert_int_equal(quest_party()->visits, 1);
    assert_string_equal(quest_diary(), "cave");
    assert_string_equal(quest_party()->scratch, "mine");
    assert_int_equal(quest_room(0)->steps, 0);
    assert_null(dn_scene_kept_key(quest_top(), 0));
    quest_end();
}

TEST(a_script_checks_the_apps_state_and_the_kept_scenes) {
    test_write("good.script", "expect app gold 10\nexpect kept\nrun replace room @b\n"
                              "run replace room @a\nrun replace title\nexpect kept a b\n"
                              "expect app visits 2\nexpect app diary ba\n");
    test_write("gold.script", "expect app gold 11\n");
    test_write("kept.script", "expect kept a\n");

    assert_int_equal(RIG_MAIN(&quest, "--script", test_path("good.script")), 0);
    assert_int_equal(RIG_MAIN(&quest, "--script", test_path("gold.script")), 1);
    assert_logged("gold: expected 11, found 10");
    assert_int_equal(RIG_MAIN(&quest, "--script", test_path("kept.script")), 1);
    assert_logged("expected \"a\", found \"\"");
}
