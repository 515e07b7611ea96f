/* Gold, waves and eggs, and editing their numbers while the game runs. */
#include "rig.h"

#include "battle/waves.h"

#include <math.h>

static const Tower *tower_on_first_plot(void) {
    return DN_GET(world(), tower_on(world(), plot_numbered(world(), 1)), Tower);
}

TEST(a_tower_is_bought_upgraded_twice_and_sold_for_part_of_its_cost) {
    open_calm_shore();
    int spent = 0;
    battle()->wave = 1;

    run("build fire 1");
    run("aim 1");
    for (int tier = 1; tier <= 3; tier++) {
        spent += tower_on_first_plot()->price;
        assert_int_equal(battle()->gold, 10000 - spent);
        run("upgrade 1");
    }

    assert_string_equal(DN_STRING_TEXT(world(), tower_on_first_plot()->name), "Beacon III");
    assert_int_equal(tower_on_first_plot()->aim, AIM_STRONGEST);
    assert_int_equal(DN_COUNT(world(), DN_WITH(Tower)), 1);

    run("sell 1");
    run("sell 1");
    assert_null(tower_on_first_plot());
    assert_int_equal(battle()->gold, 10000 - spent + (int)roundf(0.7f * (float)spent));
    close_game();
}

TEST(before_the_first_wave_selling_gives_everything_back) {
    open_calm_shore();

    run("build ice 1");
    run("upgrade 1");
    run("sell 1");
    assert_int_equal(battle()->gold, 10000);
    close_game();
}

TEST(nothing_is_built_without_the_gold_or_the_room) {
    open_calm_shore();
    int price = DN_PREFAB_GET(world(), tower_prefab(0), Tower)->price;

    battle()->gold = price - 1;
    run("build archer 1");
    assert_null(tower_on_first_plot());

    battle()->gold = 2 * price;
    run("build archer 1");
    run("build archer 1");
    run("build archer");
    assert_int_equal(battle()->gold, price);
    close_game();
}

TEST(a_malformed_command_says_what_is_wrong) {
    static const char *const cases[][2] = {
        {"build cannon 1", "unknown tower \"cannon\""},
        {"build archer 99", "no plot 99"},
        {"sell 0", "no plot 0"},
        {"speed 3", "1, 2 or 4"},
        {"set_damage_type archer crab", "\"crab\" is not a damage type"},
        {"set_damage_type archer %s", "\"%s\" is not a damage type"},
    };

    open_calm_shore();
    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_false(dn_commands_run(dn_app_commands(app), cases[i][0]));
        assert_error(cases[i][1]);
    }

    close_game();
}

TEST(a_wave_called_early_pays_for_the_rest_but_cannot_overtake_another) {
    open_calm_shore();

    run("next_wave");
    run("next_wave");
    assert_int_equal(battle()->wave, 1);
    assert_int_equal(battle()->gold, 10000);

    while (!waiting_wave(game())) {
        tick(6);
    }

    assert_int_equal(DN_COUNT(world(), DN_WITH(Enemy)), 8);
    battle()->until_wave = 7.5f;
    run("next_wave");
    assert_int_equal(battle()->wave, 2);
    assert_int_equal(battle()->gold, 10007);
    close_game();
}

TEST(an_enemy_that_arrives_takes_its_eggs_and_pays_nothing) {
    open_calm_shore();
    int eggs = count_eggs(world());

    DN_MUT(world(), dummy("king", 1e6f, 0), dn_follower)->speed = 10;
    tick(2);
    assert_int_equal(count_eggs(world()), eggs - 5);
    assert_int_equal(DN_COUNT(world(), DN_WITH(Enemy)), 0);
    assert_int_equal(battle()->gold, 10000);
    close_game();
}

TEST(edits_to_prefabs_change_a_battle_that_is_under_way) {
    open_editable_shore();
    dn_entity crab = spawn_enemy(game(), &(Arrival){.prefab = dn_asset("crab"), .toughness = 1});
    run("build lighthouse 1");

    /* A leading digit makes each number at least ten times what it was. */
    edit_prefab("enemies/crab", "\"points\": ", "\"points\": 90");
    edit_prefab("damage/laser", "\"name\"", "\"scale\": 2, \"armour_share\": 0, \"name\"");
    edit_prefab("towers/lighthouse1", "\"range\": ", "\"range\": 3");
    float damage = DN_PREFAB_GET(world(), tower_prefab(1), Weapon)->attack.damage;

    tick(60);
    assert_true(DN_GET(world(), crab, Health)->points > 9000);
    assert_near(lost_by(crab), 2 * damage, 0.001);

    edit_prefab("levels/level1", "\"enemy\": \"crab\"", "\"enemy\": \"king\"");
    dn_destroy(world(), crab);
    run("next_wave");
    tick(1);
    assert_string_equal(
        DN_STRING_TEXT(world(), DN_GET(world(), DN_FIRST(world(), DN_WITH(Enemy)), Enemy)->name),
        "Crab king");
    close_game();
}

TEST(emptying_the_first_group_of_a_wave_leaves_the_others_and_later_waves) {
    open_calm_shore();
    Level *level = DN_MUT(world(), battle()->level, Level);
    int waves = count_waves(game());

    Wave *second = DN_LIST_MUT(world(), level->waves, 1);
    DN_LIST_MUT(world(), second->groups, 0)->count = 0;
    battle()->wave = 1;
    assert_int_equal(count_waves(game()), waves);

    run("next_wave");
    assert_int_equal(DN_COUNT(world(), DN_WITH(Landing)), 1);
    close_game();
}

TEST(a_broken_edit_leaves_the_battle_as_it_was) {
    open_editable_shore();
    dn_entity crab = spawn_enemy(game(), &(Arrival){.prefab = dn_asset("crab"), .toughness = 1});
    float points = DN_GET(world(), crab, Health)->points;

    edit_prefab("enemies/crab", "\"points\": ", "\"points\": -");
    assert_logged("crab.prefab.json: components.Health.points");
    assert_near(DN_GET(world(), crab, Health)->points, points, 0);
    close_game();
}

TEST(a_wave_may_have_any_number_of_groups_and_the_hud_shows_each) {
    open_editable_shore();
    edit_prefab("levels/level1", "\"gap\": 1.4}",
                "\"gap\": 1.4}, {}, {}, {}, {}, {\"enemy\": \"gull\", \"count\": 6}");
    tick(2);
    assert_string_equal(text_of("hud.group6.count"), "6");

    run("next_wave");
    tick(1);
    assert_int_equal(DN_COUNT(world(), DN_WITH(Enemy)), 1 + 6);
    close_game();
}
