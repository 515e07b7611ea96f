#include "ecs/kept_pointers.h"
#include "fixture.h"

TEST(an_entity_spawns_with_all_its_components) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity entity = DN_SPAWN(world, DN_VALUE(Poison, {3}), DN_DEFAULT(Health),
                                DN_DEFAULT(Hostile), DN_DEFAULT(Stunned));

    assert_int_equal(hp_of(world, entity), 100);
    assert_int_equal(DN_GET(world, entity, Poison)->dose, 3);
    assert_true(DN_HAS(world, entity, Hostile));
    assert_true(DN_HAS(world, entity, Stunned));
    assert_false(DN_HAS(world, entity, Target));
    assert_true(dn_alive(world, dn_spawn(world, NULL, 0)));
    assert_int_equal(dn_entity_count(world), 2);
    dn_registry_destroy(world);
}

TEST(macros_evaluate_their_arguments_once) {
    dn_registry *world = dn_registry_create(NULL);
    int next = 5;

    assert_int_equal(hp_of(world, DN_SPAWN(world, DN_VALUE(Health, {next++}))), 5);
    assert_int_equal(next, 6);
    dn_registry_destroy(world);
}

TEST(a_type_given_twice_is_refused) {
    dn_registry *world = dn_registry_create(NULL);

    assert_no_entity(DN_SPAWN(world, DN_DEFAULT(Health), DN_DEFAULT(Health)));
    assert_no_entity(DN_SPAWN(world, DN_DEFAULT(Poison), DN_DEFAULT(Poison)));
    assert_logged_once("Health is given twice");
    assert_logged_once("Poison is given twice");
    assert_int_equal(dn_entity_count(world), 0);
    dn_registry_destroy(world);
}

static void assert_handle_is_refused(dn_registry *world, dn_entity entity) {
    assert_false(dn_alive(world, entity));
    assert_null(DN_GET(world, entity, Health));
    assert_null(DN_MUT(world, entity, Poison));
    assert_false(DN_HAS(world, entity, Poison));
    assert_false(DN_ADD(world, entity, Hostile));
    assert_false(DN_SET(world, entity, Health, {1}));
    assert_false(DN_REMOVE(world, entity, Poison));
    assert_false(dn_set_name(world, entity, "ghost"));
    assert_false(dn_destroy(world, entity));
    assert_no_entity(dn_clone(world, entity));
    assert_false(dn_defer_destroy(world, entity));
    assert_false(DN_DEFER_SET(world, entity, Health, {1}));
}

TEST(stale_null_and_made_up_handles_are_refused) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity stale = spawn_with_hp(world, 1);
    dn_destroy(world, stale);
    dn_entity heir = DN_SPAWN(world, DN_VALUE(Health, {2}), DN_DEFAULT(Poison));
    assert_int_equal(heir.index, stale.index);

    assert_handle_is_refused(world, stale);
    assert_handle_is_refused(world, DN_NO_ENTITY);
    assert_handle_is_refused(world, (dn_entity){UINT32_MAX, 1});
    assert_handle_is_refused(world, (dn_entity){heir.index, heir.generation + (1 << 20)});

    assert_int_equal(test_count_logged("is stale"), 3 * 6);
    assert_int_equal(test_count_logged("the entity is null"), 6);
    assert_int_equal(hp_of(world, heir), 2);
    dn_registry_destroy(world);
}

TEST(a_null_registry_or_type_is_refused) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity entity = spawn_with_hp(world, 1);

    assert_no_entity(spawn_with_hp(NULL, 1));
    assert_null(DN_GET(NULL, entity, Health));
    assert_false(dn_defer_destroy(NULL, entity));
    assert_false(dn_registry_step(NULL, 0));
    assert_int_equal(DN_COUNT(NULL, DN_READ(Health)), 0);
    assert_int_equal(test_count_logged("the registry is NULL"), 5);

    assert_null(dn_get(world, entity, NULL));
    assert_false(dn_set(world, entity, (dn_value){0}));
    assert_false(dn_defer_add(world, entity, NULL));
    assert_no_entity(dn_spawn(world, NULL, 1));
    assert_int_equal(test_count_logged("NULL"), 5 + 4);

    dn_registry_destroy(NULL);
    dn_registry_destroy(world);
}

/* Past 12 and 16 bits, and past the 20 that a record has. */
TEST(a_dead_handle_stays_dead_when_generations_run_out) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity dead = dn_spawn(world, NULL, 0);
    dn_entity latest = dead;
    bool went_wrong = false;

    for (int i = 0; i < (1 << 20) + 10; i++) {
        dn_destroy(world, latest);
        latest = dn_spawn(world, NULL, 0);
        went_wrong |= dn_entity_is_null(latest) || dn_alive(world, dead);
    }

    assert_false(went_wrong);
    assert_int_equal(latest.index, 1);
    assert_false(dn_alive(world, DN_NO_ENTITY));
    dn_registry_destroy(world);
}

TEST(a_bulk_spawn_reuses_slots_and_gives_each_entity_its_own_values) {
    enum {
        COUNT = 3001
    };
    static dn_entity spawned[COUNT];
    dn_registry *world = dn_registry_create(NULL);
    spawn_numbered(world, 5);
    dn_destroy(world, (dn_entity){1, 1});
    dn_destroy(world, (dn_entity){3, 1});

    assert_true(DN_SPAWN_MANY(world, COUNT, spawned, DN_VALUE(Health, {7}), DN_VALUE(Poison, {9})));
    assert_true(DN_SPAWN_MANY(world, 0, NULL, DN_DEFAULT(Health)));
    assert_int_equal(dn_entity_count(world), COUNT + 3);
    assert_int_equal(spawned[COUNT - 1].index, COUNT + 2);

    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(DN_MUT(world, spawned[i], Health)->hp++, 7);
        assert_int_equal(DN_MUT(world, spawned[i], Poison)->dose++, 9);
    }

    assert_int_equal(hp_of(world, (dn_entity){4, 1}), 4);
    dn_registry_destroy(world);
}

TEST(absurd_counts_are_refused_before_allocating) {
    dn_registry *world = dn_registry_create(NULL);
    size_t allocations = test_allocation_count();

    assert_false(DN_SPAWN_MANY(world, SIZE_MAX, NULL, DN_DEFAULT(Health)));
    assert_false(DN_RESERVE(world, 40000000, DN_DEFAULT(Health)));
    assert_int_equal(test_count_logged("at most 33554432 entities"), 2);
    assert_int_equal(test_allocation_count(), allocations);
    dn_registry_destroy(world);
}

TEST(a_registry_holds_sixteen_million_entities) {
    dn_registry *world = dn_registry_create(NULL);
    DN_RESERVE(world, 1 << 24, DN_DEFAULT(Hostile));
    assert_true(DN_SPAWN_MANY(world, (1 << 24) - 1, NULL, DN_DEFAULT(Hostile)));
    dn_entity last = DN_SPAWN(world, DN_DEFAULT(Hostile));

    assert_true(dn_destroy(world, (dn_entity){0, 1}));
    assert_true(DN_HAS(world, last, Hostile));
    assert_entity(DN_FIRST(world, DN_WITH(Hostile)), last);
    assert_int_equal(DN_COUNT(world, DN_WITH(Hostile)), (1 << 24) - 1);
    dn_registry_destroy(world);
}

TEST(reserved_spawns_do_not_allocate) {
    dn_registry *world = dn_registry_create(NULL);
    spawn_numbered(world, 10);
    assert_true(DN_RESERVE(world, 1000, DN_DEFAULT(Health), DN_DEFAULT(Poison)));
    size_t allocations = test_allocation_count();

    for (int i = 0; i < 1000; i++) {
        DN_SPAWN(world, DN_VALUE(Poison, {i}), DN_VALUE(Health, {i}));
    }

    assert_int_equal(test_allocation_count(), allocations);
    dn_registry_destroy(world);
}

TEST(values_may_point_into_storage_that_grows) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity entity = DN_SPAWN(world, DN_VALUE(Health, {7}), DN_VALUE(Poison, {8}));

    for (size_t i = 0; i < 100; i++) {
        dn_value values[] = {{DN_TYPE(Health), DN_GET(world, entity, Health)},
                             {DN_TYPE(Poison), DN_GET(world, entity, Poison)}};

        if (i % 10 == 9) {
            dn_spawn_many(world, i * 5, NULL, values, 2);
        } else {
            entity = dn_spawn(world, values, 2);
        }
    }

    for (dn_iter it = DN_QUERY(world, DN_READ(Health), DN_READ(Poison)); dn_iter_each(&it);) {
        assert_int_equal(DN_ITEM(&it, Health)->hp, 7);
        assert_int_equal(DN_ITEM(&it, Poison)->dose, 8);
    }

    dn_registry_destroy(world);
}

TEST(a_clone_copies_both_storages_but_not_the_name) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity original = DN_SPAWN(world, DN_VALUE(Health, {7}), DN_VALUE(Poison, {8}));
    dn_set_name(world, original, "boss");

    dn_entity copy = dn_clone(world, original);
    DN_MUT(world, original, Health)->hp = 0;

    assert_int_equal(hp_of(world, copy), 7);
    assert_int_equal(DN_GET(world, copy, Poison)->dose, 8);
    assert_string_equal(dn_name_of(world, copy), "");
    assert_entity(dn_find_entity(world, "boss"), original);
    dn_registry_destroy(world);
}

TEST(clearing_ends_every_entity_and_keeps_singletons) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity old = DN_SPAWN(world, DN_DEFAULT(Health), DN_DEFAULT(Poison));
    dn_entity waiting = DN_DEFER_SPAWN(world, DN_DEFAULT(Health));
    dn_set_name(world, old, "old");
    DN_SINGLETON_SET(world, Health, {4});

    assert_true(dn_registry_clear(world));
    dn_registry_flush(world);
    assert_int_equal(dn_entity_count(world), 0);

    dn_entity fresh = spawn_with_hp(world, 1);
    assert_int_equal(fresh.index, old.index);
    assert_false(dn_alive(world, old) || dn_alive(world, waiting));
    assert_false(DN_HAS(world, fresh, Poison));
    assert_no_entity(dn_find_entity(world, "old"));
    assert_int_equal(DN_SINGLETON(world, Health)->hp, 4);
    dn_registry_destroy(world);
}

TEST(names_are_unique_and_end_with_their_entity) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity a = spawn_with_hp(world, 1);
    dn_entity b = spawn_with_hp(world, 2);

    assert_true(dn_set_name(world, a, "Zoë %s"));
    assert_true(dn_set_name(world, a, dn_name_of(world, a)));
    assert_false(dn_set_name(world, b, "Zoë %s"));
    assert_logged_once("already named \"Zoë %s\"");

    assert_true(dn_set_name(world, a, "archer"));
    assert_true(dn_set_name(world, b, "Zoë %s"));
    assert_entity(dn_find_entity(world, "archer"), a);
    assert_entity(dn_find_entity(world, "Zoë %s"), b);

    dn_destroy(world, a);
    dn_set_name(world, b, NULL);
    assert_no_entity(dn_find_entity(world, "archer"));
    assert_no_entity(dn_find_entity(world, "Zoë %s"));
    assert_string_equal(dn_name_of(world, b), "");
    dn_registry_destroy(world);
}

TEST(a_name_that_is_too_long_is_refused_whole) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity entity = spawn_with_hp(world, 1);
    const char *name = "0123456789012345678901234567890123456789012345678901234567890123";

    assert_true(dn_set_name(world, entity, name + 1));
    assert_false(dn_set_name(world, entity, name));
    assert_logged_once("longer than 63 bytes");
    assert_string_equal(dn_name_of(world, entity), name + 1);
    dn_registry_destroy(world);
}

TEST(an_entity_costs_at_most_24_bytes_beyond_its_components) {
    enum {
        COUNT = 100000
    };
    dn_registry *world = dn_registry_create(NULL);
    size_t before = test_bytes_in_use();
    DN_SPAWN_MANY(world, COUNT, NULL, DN_DEFAULT(dn_transform), DN_DEFAULT(dn_velocity));

    /* The sanitizer's heap has the columns, where it is not counted. */
    size_t allocated = test_bytes_in_use() - before + (DN_HAS_ASAN ? COUNT * 28 : 0);
    dn_usage usage = dn_registry_usage(world, NULL);

    assert_in_range(allocated, COUNT * 28, COUNT * (28 + 24));
    assert_int_equal(usage.bytes, COUNT * (28 + 16));
    assert_near(usage.reserved_bytes, allocated, 8192);
    dn_registry_destroy(world);
}

TEST(a_registry_frees_all_that_it_allocated) {
    size_t before = test_bytes_in_use();
    dn_registry *world = dn_registry_create(NULL);
    dn_transform_install(world);

    dn_entity parent = DN_SPAWN(world, DN_DEFAULT(dn_velocity), DN_DEFAULT(Poison));
    dn_set_parent(world, spawn_with_hp(world, 1), parent, DN_KEEP_LOCAL);
    dn_set_name(world, parent, "parent");
    dn_registry_step(world, 1);
    DN_DEFER_SPAWN(world, DN_VALUE(Health, {1}));

    dn_registry_destroy(world);
    assert_int_equal(test_bytes_in_use(), before);
}

TEST(destroying_a_copy_of_every_component_leaves_the_original_its_name) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity original = spawn_with_hp(world, 1);
    dn_entity copy = dn_spawn(world, NULL, 0);
    dn_set_name(world, original, "crab");

    for (size_t i = 0; dn_type_at(world, i); i++) {
        const dn_type *type = dn_type_at(world, i);
        dn_set(world, copy, (dn_value){type, dn_get(world, original, type)});
    }

    dn_destroy(world, copy);
    assert_entity(dn_find_entity(world, "crab"), original);
    dn_registry_destroy(world);
}
