/* Fast-forward, saving and rewinding change nothing about how a battle goes. */
#include "rig.h"

#include "battle/events.h"
#include "battle/waves.h"
#include "data/file.h"
#include "player/player.h"
#include "preferences.h"

#include <stdlib.h>

enum {
    FOUR_MINUTES = 14400
};

/* From the sixth wave, with too few towers to win. */
static void begin_battle(void) {
    open_scene("game");
    play_to_step(40);
    battle()->gold = 1000;
    battle()->wave = 5;

    run("build archer 1");
    run("build ice 2");
    run("build fire 3");
    run("build lighthouse 4");
    run("next_wave");
}

static uint64_t hash_at_the_end(void) {
    uint64_t hash = 0;

    while (dn_app_scene(app, 0) == game()) {
        assert_true(game()->steps < 2 * FOUR_MINUTES);
        tick(6);
    }

    assert_true(battle()->wave > 6 && battle()->stopped > 20);
    assert_true(dn_scene_hash(game(), &hash));
    return hash;
}

static uint64_t plain_outcome(void) {
    static uint64_t hash;

    if (hash == 0) {
        begin_battle();
        hash = hash_at_the_end();
        close_game();
    }

    return hash;
}

TEST(the_outcome_is_the_same_at_every_speed) {
    static const char *const speeds[] = {"speed 2", "speed 4"};
    uint64_t expected = plain_outcome();

    for (size_t i = 0; i < DN_COUNT_OF(speeds); i++) {
        begin_battle();
        run(speeds[i]);
        tick(10);
        assert_int_equal(game()->steps, 40 + (20 << i));

        assert_int_equal(hash_at_the_end(), expected);
        close_game();
    }
}

static void play_into_the_thick_of_it(void) {
    while (DN_COUNT(world(), DN_WITH(Burning)) == 0 || DN_COUNT(world(), DN_WITH(Slowed)) == 0 ||
           DN_COUNT(world(), DN_WITH(Shot)) == 0 || battle()->wave < 7) {
        assert_true(game()->steps < FOUR_MINUTES);
        tick(6);
    }
}

TEST(a_battle_saved_in_mid_wave_ends_as_one_that_never_stopped) {
    uint64_t expected = plain_outcome();

    begin_battle();
    play_into_the_thick_of_it();
    run("push pause");
    tick(30);
    run("save battle game");
    tick(1);
    assert_string_equal(text_of("pause.save"), "Saved");
    close_game();

    open_scene("title");
    dn_ui *title = dn_app_scene(app, 0)->ui;
    assert_true(dn_ui_visible(title, dn_ui_find(title, "title.continue")));

    run("load battle");
    tick(1);
    assert_true(DN_COUNT(world(), DN_WITH(Burning)) > 0);
    run("speed 4");
    assert_int_equal(hash_at_the_end(), expected);
    close_game();
}

TEST(after_a_rewind_the_hud_follows_the_state_and_the_battle_ends_the_same) {
    uint64_t expected = plain_outcome();
    dn_snapshot *past = dn_snapshot_create();

    begin_battle();
    play_into_the_thick_of_it();
    int gold = battle()->gold;
    assert_true(dn_scene_capture(game(), past));

    run("sell 1");
    *DN_SINGLETON_MUT(world(), Cursor) = (Cursor){.plot = plot_numbered(world(), 1), .open = true};
    tick(600);
    assert_true(dn_ui_alive(game()->ui, dn_ui_focused(game()->ui)));
    assert_true(atoi(text_of("hud.gold")) > gold);

    assert_true(dn_scene_restore(game(), past));
    assert_true(dn_app_step(app, 0));
    assert_int_equal(atoi(text_of("hud.gold")), gold);
    assert_false(dn_ui_visible(game()->ui, dn_ui_find(game()->ui, "menu")));
    assert_false(dn_ui_alive(game()->ui, dn_ui_focused(game()->ui)));

    run("speed 4");
    assert_int_equal(hash_at_the_end(), expected);
    dn_snapshot_destroy(past);
    close_game();
}

TEST(the_slots_of_the_pause_menu_name_the_shore_and_load_from_the_title) {
    open_scene("title");
    run("reset game level=2");
    tick(40);
    run("push pause");
    run("push save");
    tick(20);
    run("save_menu choose 2");
    tick(3);
    assert_contains(text_of("save_menu.slot.2.summary"), "Wave 1  ·  Gold 280");

    run("reset title");
    tick(40);
    run("push load");
    tick(20);
    run("save_menu choose 1");
    tick(40);
    assert_null(dn_app_scene(app, 1));
    assert_string_equal(text_of("hud.gold"), "280");
    close_game();
}

TEST(the_title_says_so_if_the_saved_battle_is_damaged) {
    test_write("user/battle.save", "DUNLINSV, and no more");
    open_scene("title");
    dn_ui *title = dn_app_scene(app, 0)->ui;

    dn_commands_post(dn_app_commands(app), "load battle", NULL);
    tick(2);
    assert_logged("battle.save");
    assert_true(dn_ui_visible(title, dn_ui_find(title, "title.fault")));
    close_game();
}

TEST(a_level_keeps_the_most_stars_that_it_has_given) {
    static const struct {
        const char *command;
        int stars;
    } results[] = {
        {"push result level=2 won=false eggs=0 eggs_at_start=9", 0},
        {"push result level=2 won=true eggs=4 eggs_at_start=9", 1},
        {"push result level=2 won=true eggs=8 eggs_at_start=9", 2},
        {"push result level=2 won=true eggs=9 eggs_at_start=9", 3},
        {"push result level=2 won=true eggs=1 eggs_at_start=9", 3},
    };

    open_scene("title");
    for (size_t i = 0; i < DN_COUNT_OF(results); i++) {
        run(results[i].command);
        tick(1);
        assert_int_equal(((Preferences *)dn_app_game_settings(app))->stars[1], results[i].stars);
    }

    close_game();
}

TEST(a_win_gives_its_stars_though_the_player_leaves_before_the_result) {
    open_scene("game");
    play_to_step(40);

    battle()->outcome = OUTCOME_WON;
    DN_EMIT(game()->bus, BattleEnded, {true});
    tick(2);
    run("reset title");
    tick(120);

    assert_int_equal(((Preferences *)dn_app_game_settings(app))->stars[0], 3);
    close_game();
}

TEST(stars_from_when_there_were_three_levels_are_kept) {
    static const char settings[] = "{\"version\": 1, \"game\": {\"stars\": [3, 1, 2]}}";
    const int expected[LEVEL_COUNT] = {3, 1, 2, 0};

    test_write_bytes("user/settings.json", settings, sizeof settings - 1);
    open_scene("title");

    assert_memory_equal(((Preferences *)dn_app_game_settings(app))->stars, expected,
                        sizeof expected);
    assert_int_equal(test_count_logged("settings.json"), 0);
    close_game();
}

/* Dunlin 1.0 wrote the file: the second level, with an archer, three seconds into the first wave.
 */
TEST(a_battle_that_was_saved_with_arrays_plays_on_with_its_waves_and_routes) {
    size_t size = 0;
    void *file = dn_file_read(PROJECT_DIR "/tests/unit/tideline/files/battle-1.0.save", &size);

    test_write_bytes("user/battle.save", file, size);
    dn_free(file);
    open_scene("title");
    run("load battle");
    tick(30);

    assert_int_equal(test_count_logged("battle.save"), 0);
    assert_int_equal(count_waves(game()), 10);
    assert_int_equal(DN_LIST_COUNT(world(), battle()->routes), 2);
    assert_string_equal(DN_STRING_TEXT(world(), level_of(game())->title), "Rock Pool Creek");

    /* The first wave's ten crabs take eleven seconds to land. Then the second is announced. */
    tick(600);
    assert_string_equal(text_of("hud.group1.count"), "8");
    assert_string_equal(text_of("hud.group2.count"), "12");
    close_game();
}
