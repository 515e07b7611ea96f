/* How an edit to a prefab reaches living entities. */
#include "unit/prefab/game.h"

TEST(an_edit_reaches_entities_except_where_overridden_or_played) {
    dn_id crab = write_crab(10, 10);
    open_level();
    dn_entity plain = dn_prefab_spawn(world, crab, here);
    dn_entity clone = dn_clone(world, plain);
    dn_entity hurt = dn_prefab_spawn(world, crab, here);
    dn_entity same_field = spawn_overriding(crab, "max", "10");
    dn_entity same_value = DN_PREFAB_SPAWN(world, crab, here, DN_VALUE(Health, {10, 10}));
    dn_entity later = dn_prefab_spawn(world, crab, here);
    DN_MUT(world, hurt, Health)->hp = 4;
    dn_prefab_override(world, later, &(dn_override){"hp", .text = "10"});

    dn_app_scene(game, 0)->time_scale = 0;
    write_crab(200, 300);
    reload();

    assert_health(plain, 200, 300);
    assert_health(clone, 200, 300);
    assert_health(hurt, 4, 300);
    assert_health(same_field, 200, 10);
    assert_health(same_value, 10, 10);
    assert_health(later, 10, 300);
    assert_near(DN_PREFAB_GET(world, crab, Health)->hp, 200, 0);
    dn_app_destroy(game);
}

TEST(a_played_value_stays_even_after_the_prefab_has_matched_it) {
    open_level();
    dn_entity hurt = dn_prefab_spawn(world, write_crab(10, 10), here);
    DN_MUT(world, hurt, Health)->hp = 4;

    write_crab(4, 10);
    reload();
    write_crab(50, 60);
    reload();

    assert_health(hurt, 4, 60);
    dn_app_destroy(game);
}

TEST(an_edit_leaves_the_position_and_takes_a_colour_as_a_whole) {
    open_level();
    dn_id dot = write_prefab("dot", "{'components': {'sprite': {}}}");
    dn_entity white = dn_prefab_spawn(world, dot, (dn_vec2){0, 0});
    dn_entity red = dn_prefab_spawn(world, dot, here);
    DN_MUT(world, red, dn_sprite)->tint = dn_rgb(0xff0000);

    write_prefab(
        "dot",
        "{'components': {'sprite': {'tint': '#0000ff'}, 'transform': {'position': [1, 1]}}}");
    reload();

    assert_vec2(DN_GET(world, white, dn_transform)->position, 0, 0);
    assert_int_equal(DN_GET(world, white, dn_sprite)->tint.r, 0);
    assert_int_equal(DN_GET(world, red, dn_sprite)->tint.r, 255);
    dn_app_destroy(game);
}

TEST(an_edit_to_a_base_reaches_heirs_and_children) {
    write_crab(10, 10);
    write_tower(50);
    dn_id king =
        write_prefab("king", "{'base': 'crab.prefab.json', 'components': {'Health': {'max': 10}},"
                             " 'children': {'hat': {'base': 'tower.prefab.json'}}}");
    open_level();
    dn_entity entity = dn_prefab_spawn(world, king, here);

    write_crab(200, 300);
    write_tower(500);
    reload();

    assert_health(entity, 200, 10);
    assert_near(DN_GET(world, dn_prefab_child(world, entity, "hat/gun"), Weapon)->range, 500, 0);
    dn_app_destroy(game);
}

TEST(components_come_and_go_with_an_edit_unless_play_has_touched_them) {
    dn_id bird = write_prefab("bird", "{'components': {'Health': {}, 'Shield': {'hp': 1}}}");
    open_level();
    dn_entity plain = dn_prefab_spawn(world, bird, here);
    dn_entity played = dn_prefab_spawn(world, bird, here);
    DN_MUT(world, played, Shield)->hp = 3;
    DN_REMOVE(world, played, Health);

    write_prefab("bird", "{'components': {'Health': {'hp': 22}, 'Flying': {}}}");
    reload();

    assert_health(plain, 22, 1);
    assert_true(DN_HAS(world, plain, Flying) && DN_HAS(world, played, Flying));
    assert_false(DN_HAS(world, plain, Shield));
    assert_near(DN_GET(world, played, Shield)->hp, 3, 0);
    assert_false(DN_HAS(world, played, Health));
    dn_app_destroy(game);
}

TEST(a_removed_component_that_another_requires_goes_back_to_its_defaults) {
    open_level();
    DN_REQUIRE(world, Weapon, Health);
    dn_entity entity = dn_prefab_spawn(
        world, write_prefab("bow", "{'components': {'Health': {'hp': 5}, 'Weapon': {}}}"), here);

    write_prefab("bow", "{'components': {'Weapon': {}}}");
    reload();

    assert_health(entity, 1, 1);
    dn_app_destroy(game);
}

TEST(a_broken_edit_keeps_the_old_prefab_until_it_is_mended) {
    dn_id crab = write_crab(10, 10);
    open_level();
    dn_entity entity = dn_prefab_spawn(world, crab, here);

    write_prefab("crab", "{'components': {'Health': {'hp': 99, 'ma");
    reload();
    assert_logged("crab.prefab.json");
    assert_health(entity, 10, 10);
    assert_health(dn_prefab_spawn(world, crab, here), 10, 10);

    write_crab(200, 300);
    reload();
    assert_health(entity, 200, 300);
    dn_app_destroy(game);
}

TEST(edits_reach_entities_that_came_from_a_save) {
    dn_id crab = write_crab(10, 10);
    open_level();
    dn_entity plain = dn_prefab_spawn(world, crab, here);
    dn_entity chosen = spawn_overriding(crab, "max", "10");
    dn_entity whole = DN_PREFAB_SPAWN(world, crab, here, DN_VALUE(Health, {10, 10}));
    dn_entity hurt = dn_prefab_spawn(world, crab, here);
    DN_MUT(world, hurt, Health)->hp = 4;
    rig_run(game, "save one");
    dn_app_destroy(game);

    /* A load is exact, even though the prefab has changed meanwhile. */
    write_crab(20, 30);
    open_level();
    rig_run(game, "load one");
    rig_frames(game, 1);
    world = dn_app_scene(game, 0)->world;
    dn_entity fresh = dn_prefab_spawn(world, crab, here);
    assert_health(plain, 10, 10);

    write_crab(200, 300);
    reload();

    assert_health(plain, 200, 300);
    assert_health(fresh, 200, 300);
    assert_health(chosen, 200, 10);
    assert_health(whole, 10, 10);
    assert_health(hurt, 4, 300);
    dn_app_destroy(game);
}
