#include "fixture.h"

#include <math.h>
#include <unistd.h>

static void say(const dn_step *step) {
    trace("%s", (const char *)step->user);
}

static dn_system add_speaker(dn_registry *world, char *name, dn_phase phase, int priority) {
    return dn_system_add(
        world, &(dn_system_desc){
                   .name = name, .run = say, .user = name, .phase = phase, .priority = priority});
}

TEST(systems_run_by_phase_then_priority_then_the_order_added) {
    dn_registry *world = dn_registry_create(NULL);
    add_speaker(world, "f", DN_PHASE_LATE, -100);
    add_speaker(world, "e", DN_PHASE_UPDATE, 5);
    add_speaker(world, "c", DN_PHASE_UPDATE, 0);
    add_speaker(world, "d", DN_PHASE_UPDATE, 0);
    add_speaker(world, "b", DN_PHASE_UPDATE, -5);
    add_speaker(world, "a", DN_PHASE_EARLY, 100);

    dn_registry_step(world, 1);
    assert_trace("abcdef");

    dn_system_info info;
    for (size_t i = 0; dn_system_at(world, i, &info); i++) {
        trace("%s", info.name);
    }

    assert_trace("abcdef");
    dn_registry_destroy(world);
}

TEST(systems_are_disabled_enabled_and_removed) {
    dn_registry *world = dn_registry_create(NULL);
    dn_system a = add_speaker(world, "a", DN_PHASE_UPDATE, 0);
    add_speaker(world, "b", DN_PHASE_UPDATE, 0);

    dn_system_set_enabled(world, a, false);
    dn_registry_step(world, 1);
    dn_system_set_enabled(world, a, true);
    dn_registry_step(world, 1);
    dn_system_remove(world, dn_system_find(world, "a"));
    dn_registry_step(world, 1);
    assert_trace("babb");

    assert_false(dn_system_set_enabled(world, a, true));
    assert_false(dn_system_remove(world, dn_system_find(world, "a")));
    assert_logged_once("the system has been removed");
    assert_logged_once("the system is null");
    dn_registry_destroy(world);
}

static void rearrange(const dn_step *step) {
    trace("r");
    dn_system_remove(step->world, dn_system_find(step->world, "rearrange"));
    dn_system_remove(step->world, dn_system_find(step->world, "b"));
    add_speaker(step->world, "n", DN_PHASE_LATE, 0);
}

TEST(systems_may_change_the_schedule_during_a_step) {
    dn_registry *world = dn_registry_create(NULL);
    dn_system_add(world, &(dn_system_desc){.name = "rearrange", .run = rearrange});
    add_speaker(world, "b", DN_PHASE_UPDATE, 0);
    add_speaker(world, "c", DN_PHASE_UPDATE, 0);

    dn_registry_step(world, 1);
    dn_registry_step(world, 1);
    assert_trace("rccn");
    dn_registry_destroy(world);
}

static void heal(const dn_step *step) {
    Health *health = DN_COLUMN_MUT(step->batch, Health);

    for (size_t i = 0; i < step->batch->count; i++) {
        health[i].hp += (int)step->dt;
    }
}

TEST(a_system_with_a_query_gets_each_batch_and_the_time_step) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity plain = spawn_with_hp(world, 1);
    dn_entity hostile = DN_SPAWN(world, DN_VALUE(Health, {2}), DN_DEFAULT(Hostile));
    dn_entity stunned = DN_SPAWN(world, DN_VALUE(Health, {3}), DN_DEFAULT(Stunned));
    dn_system_add(
        world, &(dn_system_desc){.run = heal, .query = {{DN_WRITE(Health), DN_WITHOUT(Stunned)}}});

    dn_registry_step(world, 10);
    assert_int_equal(hp_of(world, plain), 11);
    assert_int_equal(hp_of(world, hostile), 12);
    assert_int_equal(hp_of(world, stunned), 3);
    dn_registry_destroy(world);
}

static void spawn_now_and_later(const dn_step *step) {
    trace("%zu ", dn_entity_count(step->world));
    spawn_with_hp(step->world, 1);
    DN_DEFER_SPAWN(step->world, DN_DEFAULT(Health));
}

TEST(commands_apply_before_a_step_and_after_each_phase) {
    dn_registry *world = dn_registry_create(NULL);
    dn_system_add(world, &(dn_system_desc){.run = spawn_now_and_later});
    dn_system_add(world, &(dn_system_desc){.run = spawn_now_and_later});
    dn_system_add(world, &(dn_system_desc){.run = spawn_now_and_later, .phase = DN_PHASE_LATE});
    DN_DEFER_SPAWN(world, DN_DEFAULT(Health));

    dn_registry_step(world, 1);
    assert_trace("1 2 5 ");
    assert_int_equal(dn_entity_count(world), 7);
    dn_registry_destroy(world);
}

static void destroy_directly(const dn_step *step) {
    assert_false(dn_destroy(step->world, step->batch->entities[0]));
}

static void misuse_the_registry(const dn_step *step) {
    assert_false(dn_registry_step(step->world, 1));
    dn_registry_destroy(step->world);
}

TEST(a_system_cannot_pull_the_registry_from_under_itself) {
    dn_registry *world = dn_registry_create(NULL);
    spawn_with_hp(world, 1);
    dn_system_add(world, &(dn_system_desc){.run = destroy_directly, .query = {{DN_READ(Health)}}});
    dn_system_add(world, &(dn_system_desc){.run = misuse_the_registry});

    assert_true(dn_registry_step(world, 1));
    assert_logged_once("while a system iterates its query; use dn_defer_destroy");
    assert_int_equal(test_count_logged("the registry's own systems"), 2);
    dn_registry_destroy(world);
}

TEST(bad_systems_and_time_steps_are_refused) {
    dn_registry *world = dn_registry_create(NULL);
    add_speaker(world, "a", DN_PHASE_UPDATE, 0);

    assert_int_equal(dn_system_add(world, &(dn_system_desc){.name = "idle"}).serial, 0);
    assert_logged_once("no function");
    assert_int_equal(add_speaker(world, "b", (dn_phase)9, 0).serial, 0);
    assert_logged_once("no phase 9");

    assert_false(dn_registry_step(world, NAN) || dn_registry_step(world, -1));
    assert_int_equal(test_count_logged("must be finite and not negative"), 2);
    assert_trace("");
    dn_registry_destroy(world);
}

static void nap(const dn_step *step) {
    (void)step;
    usleep(2000);
}

TEST(each_system_is_timed) {
    dn_registry *world = dn_registry_create(NULL);
    dn_system alone = dn_system_add(world, &(dn_system_desc){.run = nap});
    dn_system_add(world, &(dn_system_desc){.run = nap, .parallel = true});
    dn_system_info info;

    dn_registry_step(world, 1);
    for (size_t i = 0; dn_system_at(world, i, &info); i++) {
        assert_true(info.seconds > 0.0019);
    }

    dn_system_set_enabled(world, alone, false);
    dn_registry_step(world, 1);
    assert_true(dn_system_at(world, 0, &info) && info.seconds == 0);
    dn_registry_destroy(world);
}

static void replace_each(const dn_step *step) {
    for (size_t i = 0; i < step->batch->count; i++) {
        dn_defer_destroy(step->world, step->batch->entities[i]);
        DN_DEFER_SPAWN(step->world, DN_DEFAULT(Health), DN_VALUE(Poison, {1}));
    }
}

TEST(a_steady_step_allocates_nothing) {
    dn_registry *world = dn_registry_create(NULL);
    dn_transform_install(world);
    spawn_numbered(world, 100);
    dn_set_parent(world, DN_SPAWN(world, DN_VALUE(dn_velocity, {1, 0})), dn_spawn(world, NULL, 0),
                  DN_KEEP_LOCAL);
    dn_system_add(world, &(dn_system_desc){.run = replace_each,
                                           .query = {{DN_READ(Health)}},
                                           .parallel = true,
                                           .slice = 15});
    size_t allocations = 0;

    for (int i = 0; i < 200; i++) {
        allocations = i == 10 ? test_allocation_count() : allocations;
        dn_registry_step(world, 1);
    }

    assert_int_equal(test_allocation_count(), allocations);
    assert_int_equal(dn_entity_count(world), 102);
    dn_registry_destroy(world);
}

static void do_nothing(const dn_step *step) {
    (void)step;
}

TEST(systems_are_listed_and_found_in_running_order_after_any_removals) {
    dn_registry *world = dn_registry_create(NULL);
    dn_system systems[8];
    dn_system_info info;

    for (int i = 0; i < 8; i++) {
        systems[i] =
            dn_system_add(world, &(dn_system_desc){"twin", do_nothing, .priority = -i / 2});
    }

    assert_true(dn_system_remove(world, systems[6]));
    assert_int_equal(dn_system_find(world, "twin").serial, systems[7].serial);
    assert_true(dn_registry_step(world, 0));
    assert_true(dn_system_remove(world, systems[7]));
    assert_true(dn_system_remove(world, systems[2]));
    assert_int_equal(dn_system_find(world, "twin").serial, systems[4].serial);

    static const int left[] = {4, 5, 3, 0, 1};
    for (size_t i = 0; i < DN_COUNT_OF(left); i++) {
        assert_true(dn_system_at(world, i, &info));
        assert_int_equal(info.system.serial, systems[left[i]].serial);
    }

    assert_false(dn_system_at(world, DN_COUNT_OF(left), &info));
    assert_true(dn_system_remove(world, systems[5]));
    dn_registry_destroy(world);
}
