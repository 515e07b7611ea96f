#include "fixture.h"

#include "ecs/module_state.h"

static dn_snapshot *captured(const dn_registry *world) {
    dn_snapshot *snapshot = dn_snapshot_create();

    assert_true(dn_registry_capture(world, snapshot));
    return snapshot;
}

static void finish(dn_registry *world, dn_snapshot *snapshot) {
    dn_registry_destroy(world);
    dn_snapshot_destroy(snapshot);
}

TEST(handles_are_alive_or_stale_as_they_were_and_are_given_out_again) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity kept = spawn_with_hp(world, 1);
    dn_entity gone = spawn_with_hp(world, 2);

    dn_destroy(world, gone);
    dn_snapshot *snapshot = captured(world);
    dn_entity reused = spawn_with_hp(world, 3);
    dn_entity added = spawn_with_hp(world, 4);
    dn_destroy(world, kept);
    assert_int_equal(hp_of(world, added), 4);

    assert_true(dn_registry_restore(world, snapshot));
    assert_int_equal(hp_of(world, kept), 1);
    assert_int_equal(hp_of(world, gone), -1);
    assert_int_equal(hp_of(world, reused), -1);
    assert_int_equal(hp_of(world, added), -1);
    assert_entity(spawn_with_hp(world, 5), reused);
    assert_entity(spawn_with_hp(world, 6), added);
    finish(world, snapshot);
}

TEST(a_snapshot_of_a_new_registry_empties_another) {
    dn_registry *world = dn_registry_create(NULL);
    dn_snapshot *snapshot = captured(world);

    dn_set_name(world, spawn_with_hp(world, 1), "crab");
    DN_SINGLETON_SET(world, Poison, {1});
    DN_DEFER_SPAWN(world, DN_DEFAULT(Health));

    assert_true(dn_registry_restore(world, snapshot));
    dn_registry_flush(world);
    assert_int_equal(dn_entity_count(world), 0);
    assert_no_entity(dn_find_entity(world, "crab"));
    assert_null(DN_SINGLETON(world, Poison));
    finish(world, snapshot);
}

TEST(undescribed_data_is_copied_and_a_singleton_keeps_its_address) {
    dn_registry *world = dn_registry_create(NULL);

    DN_SINGLETON_SET(world, Died, {7});
    Died *died = DN_SINGLETON_MUT(world, Died);
    dn_snapshot *snapshot = captured(world);
    died->who = 8;

    dn_registry_restore(world, snapshot);
    assert_ptr_equal(DN_SINGLETON(world, Died), died);
    assert_int_equal(died->who, 7);
    finish(world, snapshot);
}

TEST(module_state_without_a_list_stays_with_its_registry) {
    static const dn_module cache = {.state = {.name = "cache", .size = sizeof(int)}};
    dn_registry *world = dn_registry_create(NULL);
    dn_registry *other = dn_registry_create(NULL);

    assert_null(dn_module_state_of(world, &cache));
    *(int *)dn_module_install(world, &cache, (dn_module_setup){0}) = 1;
    *(int *)dn_module_install(other, &cache, (dn_module_setup){0}) = 2;
    dn_snapshot *snapshot = captured(world);

    assert_true(dn_registry_restore(other, snapshot));
    assert_int_equal(*(int *)dn_module_state_of(other, &cache), 2);
    assert_int_equal(hash_of(world), hash_of(other));
    dn_registry_destroy(other);
    finish(world, snapshot);
}

static void trace_hook(const dn_hook_call *call) {
    trace("hook%u ", call->entity.index);
}

TEST(no_hook_runs) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity first = spawn_with_hp(world, 1);
    dn_snapshot *snapshot = captured(world);

    spawn_with_hp(world, 2);
    dn_destroy(world, first);
    dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(Health),
                                       .on_add = trace_hook,
                                       .on_set = trace_hook,
                                       .on_remove = trace_hook});

    dn_registry_restore(world, snapshot);
    assert_trace("");
    finish(world, snapshot);
    assert_trace("hook0 ");
}

static void trace_user(const dn_step *step) {
    trace("%s", (const char *)step->user);
}

TEST(systems_that_share_a_name_are_enabled_each_as_it_was) {
    dn_registry *world = dn_registry_create(NULL);
    dn_system a = dn_system_add(world, &(dn_system_desc){.run = trace_user, .user = "a"});
    dn_system b = dn_system_add(world, &(dn_system_desc){.run = trace_user, .user = "b"});

    dn_system_set_enabled(world, b, false);
    dn_snapshot *snapshot = captured(world);
    dn_system_set_enabled(world, a, false);
    dn_system_set_enabled(world, b, true);

    dn_registry_restore(world, snapshot);
    dn_registry_step(world, 1);
    assert_trace("a");
    finish(world, snapshot);
}

typedef struct ward {
    dn_registry *world;
    Health patients[3];
    size_t count;
} ward;

static dn_items list_patients(void *user) {
    const ward *own = user;
    return (dn_items){own->patients, own->count};
}

static void restore_patients(void *user, dn_items items) {
    ward *own = user;

    for (own->count = 0; own->count < items.count; own->count++) {
        own->patients[own->count] = ((const Health *)items.data)[own->count];
    }

    trace("%zu among %zu; ", items.count, dn_entity_count(own->world));
}

static const dn_module hospital = {.state = {.name = "ward",
                                             .size = sizeof(ward),
                                             .type = DN_TYPE(Health),
                                             .items = list_patients,
                                             .restore = restore_patients}};

TEST(the_items_of_module_state_are_copied_hashed_and_compared) {
    dn_registry *world = dn_registry_create(NULL);
    dn_snapshot *early = captured(world);
    uint64_t without = hash_of(world);
    dn_difference difference;

    ward *own = dn_module_install(world, &hospital, (dn_module_setup){0});
    *own = (ward){world, {{1}, {2}, {3}}, 0};
    assert_int_equal(hash_of(world), without);

    own->count = 3;
    spawn_with_hp(world, 1);
    dn_snapshot *before = captured(world);
    uint64_t hash = hash_of(world);

    own->patients[1].hp = 3;
    own->patients[2].hp = 2;
    dn_snapshot *after = captured(world);
    assert_int_not_equal(hash_of(world), hash);
    assert_false(dn_snapshot_equal(before, after, &difference));
    assert_string_equal(difference.message, "ward[1].hp is 2 in the first and 3 in the second");

    dn_registry_restore(world, early);
    dn_registry_restore(world, before);
    assert_trace("0 among 0; 3 among 1; ");
    assert_int_equal(hash_of(world), hash);

    dn_snapshot_destroy(early);
    dn_snapshot_destroy(before);
    finish(world, after);
}

TEST(its_size_is_the_memory_that_it_holds) {
    dn_registry *world = dn_registry_create(NULL);

    spawn_numbered(world, 1000);
    size_t in_use = test_bytes_in_use();
    dn_snapshot *snapshot = captured(world);
    size_t size = dn_snapshot_size(snapshot);

    assert_in_range(size, 1000 * (sizeof(Health) + 8), 1000 * 16);
    assert_in_range(test_bytes_in_use() - in_use, size, size + 512);
    assert_int_equal(dn_snapshot_size(NULL), 0);

    spawn_numbered(world, 20);
    size_t allocations = test_allocation_count();
    dn_registry_capture(world, snapshot);
    assert_int_equal(test_allocation_count(), allocations);
    finish(world, snapshot);
}

static void assert_refused_whole(dn_registry *world, const dn_snapshot *snapshot, const char *why) {
    dn_entity own = DN_SPAWN(world, DN_VALUE(Poison, {9}));
    uint64_t hash = hash_of(world);

    assert_false(dn_registry_restore(world, snapshot));
    assert_logged_once(why);
    assert_true(dn_alive(world, own));
    assert_int_equal(hash_of(world), hash);
    dn_registry_destroy(world);
}

TEST(a_registry_that_cannot_hold_the_snapshot_is_left_as_it_was) {
    static const dn_type other_health = {.name = "Health", .size = 8, .align = 4};
    dn_registry *world = dn_registry_create(NULL);
    dn_registry *clashing = dn_registry_create(NULL);
    dn_registry *demanding = dn_registry_create(NULL);

    spawn_with_hp(world, 1);
    dn_snapshot *snapshot = captured(world);

    dn_register_type(clashing, &other_health);
    assert_refused_whole(clashing, snapshot, "two types are named Health");

    DN_REQUIRE(demanding, Health, Target);
    assert_refused_whole(demanding, snapshot, "an entity in the snapshot lacks Target");
    finish(world, snapshot);
}

static void try_both(dn_registry *world, dn_snapshot *snapshot) {
    assert_false(dn_registry_capture(world, snapshot));
    assert_false(dn_registry_restore(world, snapshot));
}

static void try_in_system(const dn_step *step) {
    try_both(step->world, step->user);
}

static void try_in_hook(const dn_hook_call *call) {
    try_both(call->world, call->user);
}

static void try_in_command(const dn_deferred_call *call) {
    try_both(call->world, *(dn_snapshot *const *)call->data);
}

TEST(neither_is_allowed_in_a_system_hook_command_or_loop) {
    dn_registry *world = dn_registry_create(NULL);
    dn_snapshot *snapshot = captured(world);

    dn_system_add(world, &(dn_system_desc){.run = try_in_system, .user = snapshot});
    dn_hook_add(world,
                &(dn_hook_desc){.type = DN_TYPE(Health), .on_add = try_in_hook, .user = snapshot});
    dn_defer_call(world, try_in_command, &snapshot, sizeof(dn_snapshot *));
    spawn_with_hp(world, 1);
    dn_registry_step(world, 1);

    for (dn_iter it = DN_QUERY(world, DN_READ(Health)); dn_iter_each(&it);) {
        try_both(world, snapshot);
    }

    assert_int_equal(test_count_logged("not allowed in the registry's own"), 8);
    assert_int_equal(dn_entity_count(world), 1);
    assert_true(dn_registry_restore(world, snapshot));
    assert_int_equal(dn_entity_count(world), 0);
    finish(world, snapshot);
}

TEST(null_and_empty_snapshots_are_refused) {
    dn_registry *world = dn_registry_create(NULL);
    dn_snapshot *empty = dn_snapshot_create();
    dn_difference difference;

    assert_false(dn_registry_restore(world, empty));
    assert_false(dn_registry_restore(world, NULL));
    assert_false(dn_snapshot_equal(empty, empty, &difference));
    assert_contains(difference.message, "nothing has been captured");
    assert_int_equal(test_count_logged("nothing has been captured"), 2);
    assert_logged_once("dn_registry_restore: the snapshot is NULL");

    assert_false(dn_registry_capture(world, NULL));
    assert_logged_once("dn_registry_capture: the snapshot is NULL");
    try_both(NULL, empty);
    assert_int_equal(test_count_logged("the registry is NULL"), 2);

    dn_snapshot_destroy(NULL);
    finish(world, empty);
}
