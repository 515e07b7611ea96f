/* Prefab files, spawning and overrides. */
#include "unit/prefab/game.h"

#include "prefab/prefab.h"
#include "resource/owners.h"
#include "scene/modules.h"

#include <math.h>
#include <stdio.h>

static void assert_refused(dn_id prefab, const char *message) {
    assert_true(dn_entity_is_null(dn_prefab_spawn_overriding(world, prefab, here, NULL, 0)));
    assert_error(message);
    assert_int_equal(dn_entity_count(world), 0);
}

TEST(a_prefab_gives_its_values_over_the_defaults_at_a_position) {
    dn_id crab =
        write_prefab("crab", "{'version': 1, 'components': {'Health': {'max': 7}, 'Flying': {},"
                             " 'Shield': {'hp': 2}, 'sprite': {'tint': '#ff8000'},"
                             " 'dn_transform': {'position': [5, 5], 'rotation': 2}}}");
    open_level();
    dn_entity entity = dn_prefab_spawn(world, crab, here);

    assert_health(entity, 1, 7);
    assert_true(DN_HAS(world, entity, Flying));
    assert_near(DN_GET(world, entity, Shield)->hp, 2, 0);
    assert_int_equal(DN_GET(world, entity, dn_sprite)->tint.g, 128);
    assert_true(DN_GET(world, entity, dn_sprite)->visible);
    assert_vec2(DN_GET(world, entity, dn_transform)->position, 80, 60);
    assert_near(DN_GET(world, entity, dn_transform)->rotation, 2, 0);
    assert_true(dn_prefab_of(world, entity) == crab);
    assert_true(dn_prefab_of(world, dn_spawn(world, NULL, 0)) == 0);
    dn_app_destroy(game);
}

TEST(children_are_attached_in_order_and_found_by_path) {
    open_level();
    dn_entity tower = dn_prefab_spawn(world, write_tower(50), here);
    dn_entity gun = dn_prefab_child(world, tower, "gun");

    assert_true(dn_entity_equal(dn_first_child(world, tower), gun));
    assert_true(
        dn_entity_equal(dn_next_sibling(world, gun), dn_prefab_child(world, tower, "flag")));
    assert_vec2(dn_world_affine(world, dn_prefab_child(world, tower, "gun/tip")).origin, 84, 50);
    assert_true(dn_entity_is_null(dn_prefab_child(world, tower, "tip")));

    dn_destroy(world, tower);
    assert_int_equal(dn_entity_count(world), 0);
    dn_app_destroy(game);
}

TEST(a_prefab_changes_adds_to_and_takes_from_its_base) {
    write_tower(50);
    write_crab(3, 4);
    dn_id fort = write_prefab(
        "fort", "{'base': 'tower.prefab.json', 'components': {'Health': null, 'Flying': {}},"
                " 'children': {'flag': null, 'gun': {'components': {'Weapon': {'damage': 8}}},"
                "  'pet': {'base': 'crab.prefab.json', 'components': {'Health': {'hp': 2}}}}}");
    open_level();
    dn_entity entity = dn_prefab_spawn(world, fort, here);
    const Weapon *weapon = DN_GET(world, dn_prefab_child(world, entity, "gun"), Weapon);

    assert_false(DN_HAS(world, entity, Health));
    assert_true(DN_HAS(world, entity, Flying));
    assert_int_equal(weapon->damage, 8);
    assert_near(weapon->range, 50, 0);
    assert_health(dn_prefab_child(world, entity, "pet"), 2, 4);
    assert_int_equal(dn_entity_count(world), 4);
    assert_near(DN_PREFAB_GET(world, dn_asset("tower.prefab.json"), Health)->hp, 9, 0);
    dn_app_destroy(game);
}

TEST(files_load_as_people_save_them) {
    test_write("my units/Größe.PREFAB.JSON",
               "\xEF\xBB\xBF{\r\n\"components\": {\"Vitals\": {\"life\": 3}, \"Weapon\": "
               "{\"damage\": 2.0}}\r\n}\r\n");
    dn_id beside = write_prefab("my units/a", "{'base': 'Größe.PREFAB.JSON'}");
    dn_id by_path = write_prefab("other/b", "{'base': 'my units\\\\Größe.PREFAB.JSON'}");
    dn_id climbing = write_prefab("other/c", "{'base': '../my units/a.prefab.json'}");
    open_level();

    assert_true(dn_assets_preload(dn_app_scene(game, 0)->assets, "my units/Größe.PREFAB.JSON"));
    assert_health(dn_prefab_spawn(world, beside, here), 3, 1);
    assert_health(dn_prefab_spawn(world, by_path, here), 3, 1);
    assert_int_equal(DN_PREFAB_GET(world, climbing, Weapon)->damage, 2);
    assert_null(DN_PREFAB_GET(world, climbing, Shield));
    dn_app_destroy(game);
}

TEST(a_fault_is_named_with_its_key_path_and_the_nearest_name) {
    static const char *const cases[][2] = {
        {"{'components': {'Helth': {}}}",
         "components.Helth: unknown component \"Helth\" (the nearest is \"Health\")"},
        {"{'components': {'Health': {'mx': 1}}}",
         "components.Health: unknown field \"mx\" (the nearest is \"max\")"},
        {"{'components': {'Health': {'hp': 'a'}}}", "components.Health.hp: expected a number"},
        {"{'children': {'a': {'components': {'Health': {'max': 0}}}}}",
         "children.a.components.Health.max: 0 is outside the range 1 to 999"},
        {"{'components': {'Weapon': {'element': 'fier'}}}", "(the nearest is \"fire\")"},
        {"{'components': {'dn_family': {}}}", "unknown component \"dn_family\""},
        {"{'components': {'Flying': true}}", "components.Flying: expected an object"},
        {"{'components': {'sprite': {}, 'dn_sprite': {}}}",
         "components.dn_sprite: is the same component as \"sprite\""},
        {"{'components': {'Vitals': {}, 'Health': null}}", "is the same component as \"Vitals\""},
        {"{'componets': {}}", "(the nearest is \"components\")"},
        {"{'Health': {'hp': 1}}", "\"Health\" is a component, so it belongs in \"components\""},
        {"{'children': {'a': {'sprite': {}}}}", "children.a: \"sprite\" is a component"},
        {"{'children': []}", "children: expected an object"},
        {"{'children': {'a/b': {}}}", "a child needs a name, without a slash"},
        {"{'base': 'tower.prefab.json', 'children': {'gum': null}}", "(the nearest is \"gun\")"},
#if !TEST_IGNORES_CASE
        {"{'base': 'Tower.prefab.json'}", "differs only in letter case"},
#endif
        {"{'base': 3}", "base: expected a string"},
        {"{'version': 2}", "version: 2 is newer"},
        {"{'components': {},}", "trailing comma"},
        {"{ // crab\n}", "comments"},
    };
    write_tower(1);
    open_level();

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        char name[16];
        snprintf(name, sizeof name, "bad%zu", i);

        assert_refused(write_prefab(name, "%s", cases[i][0]), cases[i][1]);
        assert_error(name);
    }

    dn_app_destroy(game);
}

static dn_id write_chain(const char *stem, int length, const char *before, const char *between,
                         const char *after) {
    dn_id last = 0;

    for (int i = 0; i < length; i++) {
        char name[32];
        char below[64];
        snprintf(name, sizeof name, "%s%d", stem, i);
        snprintf(below, sizeof below, "'%s%d.prefab.json'", stem, i - 1);

        last = i == 0 ? write_prefab(name, "{}")
                      : write_prefab(name, "%s%s%s%s%s", before, below, between ? between : "",
                                     between ? below : "", after);
    }

    return last;
}

TEST(cycles_and_prefabs_past_the_limits_are_refused) {
    open_level();
    write_prefab("b", "{'children': {'x': {'base': 'a.prefab.json'}}}");
    assert_refused(write_prefab("a", "{'base': 'b.prefab.json'}"),
                   "a.prefab.json refers to itself");
    assert_refused(write_prefab("c", "{'base': 'c.prefab.json'}"),
                   "c.prefab.json refers to itself");

    assert_refused(
        write_chain("twin", 30, "{'children': {'l': {'base': ", "}, 'r': {'base': ", "}}}"),
        "limit of 4096 entities");
    assert_refused(write_chain("cold", 129, "{'base': ", NULL, "}"), "more than 128 deep");

    /* The limit is the same when the lower part of the chain is loaded already. */
    dn_id too_deep = write_chain("warm", 129, "{'base': ", NULL, "}");
    assert_non_null(DN_PREFAB_GET(world, dn_asset("warm127.prefab.json"), dn_transform));
    assert_refused(too_deep, "more than 128 deep");

    assert_refused(
        write_chain("nest", 70, "{'children': {'a': {'children': {'b': {'base': ", NULL, "}}}}}"),
        "children nest more than 128 deep");
    dn_app_destroy(game);
}

TEST(a_missing_prefab_is_reported_once_and_spawns_nothing) {
    open_level();
    dn_id missing = dn_asset("none.prefab.json");
    dn_entity promised = dn_defer_prefab_spawn(world, missing, here);

    assert_true(dn_entity_is_null(dn_prefab_spawn(world, missing, here)));
    dn_registry_flush(world);
    assert_false(dn_alive(world, promised));
    assert_logged_once("none.prefab.json: no such file");
    assert_int_equal(dn_spawn(world, NULL, 0).index, promised.index);
    dn_app_destroy(game);
}

TEST(misuse_is_refused) {
    dn_id crab = write_crab(1, 1);
    dn_registry *bare = dn_registry_create(NULL);
    open_level();

    assert_true(dn_entity_is_null(dn_prefab_spawn(NULL, crab, here)));
    assert_logged("registry is NULL");
    assert_true(dn_entity_is_null(dn_prefab_spawn(bare, crab, here)));
    assert_logged("not a scene's");
    assert_true(dn_entity_is_null(dn_prefab_spawn(world, 0, here)));
    assert_logged("no prefab is named");
    assert_true(dn_entity_is_null(dn_defer_prefab_spawn(world, crab, (dn_vec2){NAN, 0})));
    assert_logged("not finite");
    assert_true(dn_entity_is_null(dn_prefab_spawn_with(world, crab, here, NULL, 1)));
    assert_logged("a type is NULL");
    assert_false(dn_prefab_override(world, dn_prefab_spawn(world, crab, here), NULL));
    assert_logged("names no field");

    for (dn_iter it = DN_QUERY(world, DN_READ(Health)); dn_iter_each(&it);) {
        assert_true(dn_entity_is_null(dn_prefab_spawn(world, crab, here)));
    }

    assert_logged_once("use dn_defer_prefab_spawn");
    dn_registry_destroy(bare);
    dn_app_destroy(game);
}

TEST(spawning_needs_neither_the_file_nor_new_memory) {
    dn_id tower = write_tower(50);
    size_t allocations = 0;
    open_level();

    for (int round = 0; round < 3; round++) {
        allocations = test_allocation_count();
        dn_entity later = dn_defer_prefab_spawn(world, tower, here);
        dn_destroy(world, DN_PREFAB_SPAWN(world, tower, here, DN_VALUE(Health, {2, 2})));
        dn_registry_flush(world);
        assert_true(dn_destroy(world, later));

        remove(test_path("tower.prefab.json"));
    }

    assert_int_equal(test_allocation_count(), allocations);
    dn_app_destroy(game);
}

static void fire_towers(const dn_step *step) {
    Weapon *weapons = DN_COLUMN_MUT(step->batch, Weapon);

    for (size_t i = 0; i < step->batch->count; i++) {
        weapons[i].target = DN_DEFER_PREFAB_SPAWN(step->world, dn_asset("tower.prefab.json"), here,
                                                  DN_VALUE(Health, {(float)weapons[i].damage, 99}));
    }
}

TEST(a_parallel_system_defers_spawns_and_gets_their_handles) {
    dn_entity shooters[40];
    write_tower(50);
    open_level();

    for (int i = 0; i < 40; i++) {
        shooters[i] = DN_SPAWN(world, DN_VALUE(Weapon, {.damage = i}));
    }

    dn_system_add(world, &(dn_system_desc){.name = "fire",
                                           .run = fire_towers,
                                           .query = {{DN_WRITE(Weapon)}},
                                           .parallel = true,
                                           .slice = 4});
    rig_frames(game, 1);

    for (int i = 0; i < 40; i++) {
        dn_entity tower = DN_GET(world, shooters[i], Weapon)->target;
        assert_health(tower, (float)i, 99);
        assert_true(dn_alive(world, dn_prefab_child(world, tower, "gun/tip")));
    }

    dn_app_destroy(game);
}

static void destroy_at_once(const dn_hook_call *call) {
    dn_defer_destroy(call->world, call->entity);
}

TEST(a_hook_may_destroy_a_part_while_it_spawns) {
    open_level();
    dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(Weapon), .on_add = destroy_at_once});
    dn_entity tower = dn_prefab_spawn(world, write_tower(50), here);

    assert_int_equal(dn_entity_count(world), 2);
    assert_true(dn_alive(world, dn_prefab_child(world, tower, "flag")));
    dn_app_destroy(game);
}

TEST(overrides_set_fields_by_name) {
    open_level();
    dn_entity prey = dn_spawn(world, NULL, 0);
    const dn_override overrides[] = {
        {"max", .text = "20"},
        {"Health.hp", .text = "15"},
        {"rotation", .text = "1.5"},
        {"position.y", .text = "7"},
        {"gun/element", .text = "ice"},
        {"gun/Weapon.label", .text = "true"},
        {"Shield.hp", .text = "4"},
        {"gun/target", NULL, prey},
        {"gun/tip/scale", .text = "2, 3"},
    };
    dn_entity tower =
        dn_prefab_spawn_overriding(world, write_tower(50), here, overrides, DN_COUNT_OF(overrides));
    const Weapon *weapon = DN_GET(world, dn_prefab_child(world, tower, "gun"), Weapon);

    assert_health(tower, 15, 20);
    assert_vec2(DN_GET(world, tower, dn_transform)->position, 80, 7);
    assert_near(DN_GET(world, tower, dn_transform)->rotation, 1.5, 0);
    assert_near(DN_GET(world, tower, Shield)->hp, 4, 0);
    assert_int_equal(weapon->element, 2);
    assert_int_equal(weapon->damage, 2);
    assert_string_equal(weapon->label, "true");
    assert_true(dn_entity_equal(weapon->target, prey));
    assert_vec2(DN_GET(world, dn_prefab_child(world, tower, "gun/tip"), dn_transform)->scale, 2, 3);

    assert_true(dn_prefab_override(world, tower, &(dn_override){"gun/target", NULL, tower}));
    weapon = DN_GET(world, dn_prefab_child(world, tower, "gun"), Weapon);
    assert_true(dn_entity_equal(weapon->target, tower));
    dn_app_destroy(game);
}

TEST(an_override_that_does_not_fit_changes_nothing) {
    static const char *const cases[][3] = {
        {"mx", "1", "unknown field \"mx\" (the nearest is \"max\")"},
        {"Helth.hp", "1", "(the nearest is \"Health\")"},
        {"Health.hpp", "1", "(the nearest is \"hp\")"},
        {"hp", "1", "could be Health.hp or Shield.hp"},
        {"max", "1000", "Health: max: 1000 is outside the range"},
        {"max", "many", "expected a number"},
        {"max", NULL, "does not hold an entity"},
        {"gum/range", "1", "child"},
    };
    dn_id knight = write_prefab("knight", "{'components': {'Health': {}, 'Shield': {}}}");
    open_level();
    dn_entity living = dn_prefab_spawn(world, knight, here);

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_true(dn_entity_is_null(spawn_overriding(knight, cases[i][0], cases[i][1])));
        assert_error(cases[i][2]);
        assert_false(
            dn_prefab_override(world, living, &(dn_override){cases[i][0], .text = cases[i][1]}));
        assert_error(cases[i][2]);
    }

    assert_health(living, 1, 1);
    assert_int_equal(dn_entity_count(world), 1);
    dn_app_destroy(game);
}

TEST(a_short_name_finds_an_alias_or_a_file) {
    dn_id crab = write_crab(1, 1);
    dn_id gull = write_prefab("prefabs/gull", "{}");
    test_write("list.json",
               "{\"assets\": {\"Boss\": \"crab.prefab.json\", \"gull\": \"gull.png\"}}");
    open_level();
    assert_true(dn_resources_load_manifest(dn_app_resources(game), "list.json"));

    assert_true(dn_prefab_find(world, "crab") == crab);
    assert_true(dn_prefab_find(world, "gull") == gull);
    assert_non_null(DN_PREFAB_GET(world, dn_prefab_find(world, "Boss"), Health));
    assert_true(dn_prefab_find(world, "spawn point") == 0);
    dn_app_destroy(game);
}

TEST(without_the_games_types_an_unknown_component_is_only_a_warning) {
    dn_catalog catalog = dn_catalog_create(NULL, 0);
    dn_resources *resources = dn_resources_create(&(dn_resources_desc){test_folder()});
    dn_assets *assets = dn_assets_create(resources);
    catalog.partial = true;
    dn_resources_add_module(resources, &dn_prefab_module, &catalog);

    assert_non_null(dn_assets_require(assets, "prefab", write_crab(1, 1)));
    assert_logged_once("unknown component \"Health\"");
    assert_null(dn_assets_require(assets, "prefab",
                                  write_prefab("x", "{'components': {'sprite': {'tnt': 1}}}")));
    assert_error("(the nearest is \"tint\")");

    dn_assets_destroy(assets);
    dn_resources_destroy(resources);
    dn_catalog_free(&catalog);
}
