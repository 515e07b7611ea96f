/* What each tower does to an enemy. Each has 100 damage, and fires once. */
#include "rig.h"

#include "battle/events.h"

static void tick_until_hurt(dn_entity enemy) {
    for (int i = 0; i < 600 && lost_by(enemy) == 0; i++) {
        tick(1);
    }
}

TEST(each_damage_type_meets_armour_in_its_own_way) {
    static const struct {
        const char *tower;
        float armour, lost;
    } cases[] = {
        {"archer", 20, 80}, {"lighthouse", 20, 80}, {"fire", 20, 90},
        {"ice", 20, 50},    {"ice", 0, 70},         {"archer", 500, 15},
    };

    open_calm_shore();
    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        dn_entity enemy = dummy("crab", 400, cases[i].armour);

        mighty_tower(cases[i].tower);
        tick(480);
        assert_near(lost_by(enemy), cases[i].lost, 0.001);

        dn_destroy(world(), enemy);
        run("sell 1");
    }

    close_game();
}

static void note_release(const dn_frame_reached *frame, dn_delivery *delivery) {
    *(bool *)delivery->user |= frame->name == dn_id_of("release");
}

static void tick_until_release(void) {
    bool released = false;
    dn_subscription ear = DN_SUBSCRIBE(game()->bus, dn_frame_reached, note_release, &released);

    for (int i = 0; i < 120 && !released; i++) {
        assert_int_equal(DN_COUNT(world(), DN_WITH(Shot)), 0);
        tick(1);
    }

    assert_true(released);
    dn_bus_unsubscribe(game()->bus, ear);
}

TEST(an_arrow_leaves_on_the_release_frame_and_a_beam_strikes_on_it) {
    open_calm_shore();
    dn_entity enemy = dummy("crab", 400, 0);

    mighty_tower("archer");
    tick_until_release();
    assert_int_equal(DN_COUNT(world(), DN_WITH(Shot)), 1);
    assert_near(lost_by(enemy), 0, 0);

    tick_until_hurt(enemy);
    run("sell 1");
    mighty_tower("lighthouse");
    tick_until_release();
    assert_int_equal(DN_COUNT(world(), DN_WITH(Shot)), 0);
    assert_near(lost_by(enemy), 200, 0.001);
    close_game();
}

TEST(fire_burns_a_crowd_over_time_and_spares_gulls) {
    open_calm_shore();
    dn_entity target = dummy("crab", 420, 0);
    dn_entity beside = dummy("crab", 400, 0);
    dn_entity far = dummy("crab", 100, 0);
    dn_entity gull = dummy("gull", 400, 0);

    /* A gull's route is straight, so put it on the crabs' one. */
    dn_follow_path(world(), gull, DN_LIST_GET(world(), battle()->routes, 0)->by_land, 430);
    mighty_tower("fire");
    tick_until_hurt(target);
    assert_near(lost_by(target), 25, 0.001);
    assert_true(DN_HAS(world(), beside, Burning));

    tick(240);
    assert_near(lost_by(beside), 100, 0.001);
    assert_near(lost_by(far) + lost_by(gull), 0, 0);
    assert_int_equal(DN_COUNT(world(), DN_WITH(Burning)), 0);
    close_game();
}

TEST(a_second_fire_wastes_none_of_the_first) {
    open_calm_shore();
    dn_entity enemy = dummy("crab", 400, 0);
    Attack fire = {.damage = 100, .type = dn_asset("fire")};

    strike(game(), &fire, enemy, (dn_vec2){0, 0});
    tick_until_hurt(enemy);
    strike(game(), &fire, enemy, (dn_vec2){0, 0});
    tick(300);
    assert_near(lost_by(enemy), 200, 0.001);
    close_game();
}

static float walked_in_a_second(dn_entity enemy) {
    float before = DN_GET(world(), enemy, dn_follower)->distance;

    tick(60);
    return DN_GET(world(), enemy, dn_follower)->distance - before;
}

TEST(ice_slows_for_a_while) {
    open_calm_shore();
    dn_entity enemy = dummy("crab", 0, 0);
    DamageRule rule = *DN_PREFAB_GET(world(), dn_asset("ice"), DamageRule);

    DN_MUT(world(), enemy, dn_follower)->speed = 100;
    strike(game(), &(Attack){.damage = 1, .type = dn_asset("ice")}, enemy, (dn_vec2){0, 0});
    assert_true(rule.slow > 0.1f);
    assert_near(walked_in_a_second(enemy), 100 * (1 - rule.slow), 0.1);

    tick((int)(rule.slow_seconds * 60));
    assert_false(DN_HAS(world(), enemy, Slowed));
    assert_near(walked_in_a_second(enemy), 100, 0.1);
    close_game();
}

static void count_marked(const EnemyDied *died, dn_delivery *delivery) {
    size_t *most = delivery->user;
    size_t marked = DN_COUNT(world(), DN_WITH(Dead));

    assert_true(DN_HAS(world(), died->enemy, Dead));
    *most = marked > *most ? marked : *most;
}

TEST(the_dead_are_marked_then_go_together_and_each_pays_once) {
    open_calm_shore();
    Attack blow = {.damage = 5000, .type = dn_asset("arrow")};
    dn_entity crabs[] = {dummy("crab", 100, 0), dummy("crab", 200, 0), dummy("crab", 300, 0)};
    int bounty = DN_GET(world(), crabs[0], Enemy)->bounty;
    size_t most_marked = 0;

    DN_SUBSCRIBE(game()->bus, EnemyDied, count_marked, &most_marked);
    for (int i = 0; i < 6; i++) {
        strike(game(), &blow, crabs[i % 3], (dn_vec2){0, 0});
    }

    assert_int_equal(DN_COUNT(world(), DN_WITH(Enemy)), 3);
    tick(1);
    assert_int_equal(most_marked, 3);
    assert_int_equal(DN_COUNT(world(), DN_WITH(Enemy)), 0);
    assert_int_equal(battle()->gold, 10000 + 3 * bounty);
    close_game();
}

TEST(a_mother_crab_leaves_her_brood_where_she_fell) {
    open_calm_shore();
    dn_entity mother = dummy("big_crab", 500, 0);

    DN_MUT(world(), mother, Health)->lost = 1000;
    tick(1);
    assert_int_equal(DN_COUNT(world(), DN_WITH(Enemy)), 3);

    for (dn_iter it = DN_QUERY(world(), DN_READ(Enemy), DN_READ(dn_follower)); dn_iter_each(&it);) {
        assert_string_equal(DN_STRING_TEXT(world(), DN_ITEM(&it, Enemy)->name), "Crab");
        assert_in_range((int)DN_ITEM(&it, dn_follower)->distance, 450, 500);
    }

    close_game();
}

TEST(a_tower_aims_at_the_first_enemy_until_told_to_take_the_strongest) {
    open_calm_shore();
    dn_entity strong = dummy("crab", 100, 0);
    dn_entity first = dummy("crab", 400, 0);
    dn_entity tower = mighty_tower("lighthouse");

    tick(60);
    assert_near(lost_by(first), 100, 0.001);

    run("aim 1");
    DN_MUT(world(), tower, Weapon)->until_ready = 0;
    tick(60);
    assert_near(lost_by(strong), 100, 0.001);
    close_game();
}

TEST(set_damage_type_changes_towers_that_stand_and_those_to_come) {
    open_calm_shore();
    dn_entity enemy = dummy("crab", 400, 0);

    mighty_tower("archer");
    run("set_damage_type archer ice");
    tick_until_hurt(enemy);
    assert_near(lost_by(enemy), 70, 0.001);
    assert_true(DN_HAS(world(), enemy, Slowed));

    run("sell 1");
    mighty_tower("archer");
    tick(240);
    assert_near(lost_by(enemy), 140, 0.001);
    close_game();
}

TEST(reset_enemies_sends_them_back_unhurt) {
    open_calm_shore();
    dn_entity enemy = dummy("crab", 400, 0);

    strike(game(), &(Attack){.damage = 10, .type = dn_asset("ice")}, enemy, (dn_vec2){0, 0});
    strike(game(), &(Attack){.damage = 10, .type = dn_asset("fire")}, enemy, (dn_vec2){0, 0});
    run("reset_enemies");
    tick(60);

    assert_near(lost_by(enemy), 0, 0);
    assert_near(DN_GET(world(), enemy, dn_follower)->distance, 0, 0);
    assert_false(DN_HAS(world(), enemy, Slowed));
    close_game();
}
