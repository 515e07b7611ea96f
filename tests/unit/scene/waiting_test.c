/* Saves that are made while events on the app's bus, or changes of scene, are still waiting. */
#include "unit/scene/quest.h"

typedef struct Gift {
    int gold;
    dn_string note;
} Gift;
DN_TYPE_DEFINE(Gift, DN_FIELDS(DN_FIELD(Gift, gold), DN_FIELD(Gift, note)));

static void post_gift(const dn_scene *scene, int gold) {
    DN_POST(dn_app_bus(scene->app), Gift, {gold, DN_STRING(scene->app_pool, "gold")});
}

/* A gift of nothing is a checkpoint. */
static void receive(const Gift *gift, dn_delivery *delivery) {
    (void)delivery;

    if (gift->gold == 0) {
        dn_game_save(quest_top(), "auto");
    } else {
        rig_note("%d:%s", gift->gold, DN_STRING_TEXT(dn_app_pool(game), gift->note));
    }
}

static void start(const char *scene) {
    quest.components[1] = DN_TYPE(Gift);
    QUEST_START("--scene", scene);
    DN_SUBSCRIBE(dn_app_bus(game), Gift, receive, NULL);
}

static void load(void) {
    assert_true(dn_game_load(quest_top(), "auto"));
    rig_frames(game, 1);
    rig_take_notes();
}

static void give_and_save_scene(dn_scene *scene) {
    post_gift(scene, 7);
    post_gift(scene, 8);
    dn_scene_save(scene, "auto");
}

static void give_round_a_checkpoint(dn_scene *scene) {
    post_gift(scene, 6);
    post_gift(scene, 0);
    post_gift(scene, 7);
    post_gift(scene, 8);
}

TEST(events_that_the_apps_bus_had_yet_to_deliver_come_after_a_load) {
    dn_scene_fn *steps[] = {give_and_save_scene, give_round_a_checkpoint};

    for (size_t i = 0; i < DN_COUNT_OF(steps); i++) {
        start("room");
        on_step = steps[i];
        rig_frames(game, 2);

        start("title");
        load();
        rig_frames(game, 2);
        assert_notes("7:gold 8:gold");
    }

    quest_end();
}

TEST(an_event_that_enter_posts_before_its_autosave_comes_once) {
    on_enter = give_and_save_scene;
    start("room");

    start("title");
    on_enter = give_and_save_scene;
    load();
    rig_frames(game, 2);
    assert_notes("7:gold 8:gold");
    quest_end();
}

static void give_again(const Gift *gift, dn_delivery *delivery) {
    (void)delivery;
    post_gift(quest_top(), gift->gold + 1);
}

TEST(the_old_games_events_do_not_reach_the_loaded_one) {
    start("room");
    rig_run(game, "save auto");

    DN_SUBSCRIBE(dn_app_bus(game), Gift, give_again, NULL);
    post_gift(quest_top(), 1);
    load();
    rig_frames(game, 2);
    assert_notes("");
    quest_end();
}

static void save_at_a_door(dn_scene *scene) {
    dn_game_save(scene, "auto");
    dn_scene_replace(scene, "room", &(dn_change_desc){.value = DN_VALUE(RoomArgs, {5})});
}

static void save_as_a_fight_starts(dn_scene *scene) {
    dn_scene_push(scene, "room", &(dn_change_desc){.value = DN_VALUE(RoomArgs, {6})});
    dn_game_save(scene, "auto");
}

static void save_as_a_fight_ends(dn_scene *scene) {
    dn_game_save(scene, "auto");
    dn_scene_pop(scene, &(dn_change_desc){.value = DN_VALUE(RoomArgs, {0})});
}

static void save_and_quit(dn_scene *scene) {
    dn_game_save(scene, "auto");
    dn_scene_replace(scene, "title", NULL);
}

static void step_and_come_back(dn_scene_fn *step) {
    on_step = step;
    rig_frames(game, 1);
    start("title");
    load();
}

TEST(a_save_holds_a_change_of_scene_that_is_part_of_play_but_not_the_way_out) {
    start("room");

    step_and_come_back(save_at_a_door);
    assert_int_equal(quest_room(0)->door, 5);

    step_and_come_back(save_as_a_fight_starts);
    assert_string_equal(rig_stack(game), "room room");
    assert_int_equal(quest_room(0)->door, 6);

    step_and_come_back(save_as_a_fight_ends);
    assert_string_equal(rig_stack(game), "room");

    step_and_come_back(save_and_quit);
    assert_string_equal(rig_stack(game), "room");
    assert_int_equal(quest_room(0)->door, 5);
    quest_end();
}

static void delete_autosave(dn_scene *scene) {
    dn_save_delete(scene, "auto");
}

TEST(a_deletion_cancels_a_save_that_waits_for_a_change_of_scene) {
    start("room");
    on_step = save_at_a_door;
    on_enter = delete_autosave;
    rig_frames(game, 2);

    assert_false(dn_save_exists(quest_top(), "auto"));
    quest_end();
}
