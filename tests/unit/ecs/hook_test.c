#include "fixture.h"

/* Health and Poison both hold one int. */
static int value_in(const dn_hook_call *call) {
    return *(const int *)dn_get(call->world, call->entity, call->type);
}

static void trace_add(const dn_hook_call *call) {
    trace("+%d ", value_in(call));
}

static void trace_set(const dn_hook_call *call) {
    trace("=%d ", value_in(call));
}

static void trace_remove(const dn_hook_call *call) {
    trace("%s%d ", call->destroying ? "x" : "-", value_in(call));
}

static dn_hook watch(dn_registry *world, const dn_type *type) {
    return dn_hook_add(world, &(dn_hook_desc){.type = type,
                                              .on_add = trace_add,
                                              .on_set = trace_set,
                                              .on_remove = trace_remove});
}

static void check_every_occasion(const dn_type *type) {
    dn_registry *world = dn_registry_create(NULL);
    watch(world, type);

    dn_entity entity = DN_SPAWN(world, (dn_value){type, &(int){1}});
    dn_set(world, entity, (dn_value){type, &(int){2}});
    dn_add(world, entity, type);
    DN_ADD(world, entity, Hostile);
    dn_remove(world, entity, type);
    dn_remove(world, entity, type);
    assert_trace("+1 =2 -2 ");

    dn_defer_set(world, entity, (dn_value){type, &(int){3}});
    dn_registry_flush(world);
    dn_destroy(world, dn_clone(world, entity));
    assert_trace("+3 +3 x3 ");

    DN_SPAWN_MANY(world, 2, NULL, (dn_value){type, &(int){4}});
    dn_registry_clear(world);
    assert_trace("+4 +4 x3 x4 x4 ");

    DN_SPAWN(world, (dn_value){type, &(int){5}});
    dn_registry_destroy(world);
    assert_trace("+5 x5 ");
}

TEST(hooks_of_a_table_type_fire_on_every_occasion) {
    check_every_occasion(DN_TYPE(Health));
}

TEST(hooks_of_a_sparse_type_fire_on_every_occasion) {
    check_every_occasion(DN_TYPE(Poison));
}

TEST(a_required_component_fires_its_add_hook) {
    dn_registry *world = dn_registry_create(NULL);
    DN_REQUIRE(world, Hostile, Health);
    dn_hook hook = watch(world, DN_TYPE(Health));

    DN_ADD(world, dn_spawn(world, NULL, 0), Hostile);
    assert_trace("+100 ");

    dn_hook_remove(world, hook);
    dn_registry_destroy(world);
}

static void trace_user(const dn_hook_call *call) {
    trace("%s", (const char *)call->user);
}

TEST(hooks_run_in_the_order_added_until_removed) {
    dn_registry *world = dn_registry_create(NULL);
    spawn_with_hp(world, 1);
    dn_hook hooks[3];
    char *names[] = {"a", "b", "c"};

    for (int i = 0; i < 3; i++) {
        hooks[i] = dn_hook_add(
            world,
            &(dn_hook_desc){.type = DN_TYPE(Health), .on_add = trace_user, .user = names[i]});
    }

    spawn_with_hp(world, 2);
    assert_true(dn_hook_remove(world, hooks[0]));
    spawn_with_hp(world, 3);
    assert_trace("abcbc");

    assert_false(dn_hook_remove(world, hooks[0]));
    assert_logged_once("has been removed");
    dn_registry_destroy(world);
}

static void destroy_target(const dn_hook_call *call) {
    dn_defer_destroy(call->world, DN_GET(call->world, call->entity, Target)->entity);
}

TEST(a_hooks_commands_apply_at_once_and_others_keep_waiting) {
    dn_registry *world = dn_registry_create(NULL);
    dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(Target), .on_remove = destroy_target});
    dn_entity waiting = DN_DEFER_SPAWN(world, DN_DEFAULT(Health));
    dn_entity chain = DN_NO_ENTITY;

    for (int i = 0; i < 50000; i++) {
        chain = DN_SPAWN(world, DN_VALUE(Target, {chain}));
    }

    dn_destroy(world, chain);
    assert_int_equal(dn_entity_count(world), 0);

    dn_registry_flush(world);
    assert_true(dn_alive(world, waiting));
    dn_registry_destroy(world);
}

static void destroy_self(const dn_hook_call *call) {
    assert_false(dn_destroy(call->world, call->entity));
    dn_defer_destroy(call->world, call->entity);
}

TEST(the_commands_of_a_set_hook_in_a_loop_wait_for_the_flush) {
    dn_registry *world = dn_registry_create(NULL);
    dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(Health), .on_set = destroy_self});
    spawn_numbered(world, 4);

    DN_SET(world, DN_FIRST(world, DN_READ(Health)), Health, {0});
    assert_int_equal(dn_entity_count(world), 3);

    for (dn_iter it = DN_QUERY(world, DN_READ(Health)); dn_iter_each(&it);) {
        DN_SET(world, it.entity, Health, {0});
    }

    assert_int_equal(dn_entity_count(world), 3);
    dn_registry_flush(world);
    assert_int_equal(dn_entity_count(world), 0);
    assert_int_equal(test_count_logged("not allowed in a hook; use dn_defer_destroy"), 4);
    dn_registry_destroy(world);
}

static void set_one_more(const dn_hook_call *call) {
    DN_SET(call->world, call->entity, Health, {value_in(call) + 1});
}

TEST(a_set_hook_that_sets_its_own_value_is_stopped) {
    dn_registry *world = dn_registry_create(NULL);
    dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(Health), .on_set = set_one_more});
    dn_entity entity = spawn_with_hp(world, 0);

    assert_true(DN_SET(world, entity, Health, {1}));
    assert_int_equal(hp_of(world, entity), 64);
    assert_logged_once("set hooks are nested 64 deep at Health; use DN_MUT");
    dn_registry_destroy(world);
}

static void claim_target(const dn_hook_call *call) {
    dn_entity target = DN_GET(call->world, call->entity, Target)->entity;

    DN_DEFER_SET(call->world, target, Poison, {3});
    DN_DEFER_ADD(call->world, dn_defer_clone(call->world, target), Stunned);
    dn_defer_set_name(call->world, target, "prey");
    dn_defer_set_parent(call->world, call->entity, target, DN_KEEP_LOCAL);
}

TEST(a_hook_can_give_commands_for_an_entity_that_is_still_to_be_spawned) {
    dn_registry *world = dn_registry_create(NULL);
    dn_transform_install(world);
    dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(Target), .on_add = claim_target});

    dn_entity prey = DN_DEFER_SPAWN(world, DN_DEFAULT(Health));
    dn_entity hunter = DN_SPAWN(world, DN_VALUE(Target, {prey}));
    assert_false(dn_alive(world, prey));

    dn_registry_flush(world);
    assert_int_equal(DN_COUNT(world, DN_WITH(Poison)), 2);
    assert_int_equal(DN_COUNT(world, DN_WITH(Stunned)), 1);
    assert_entity(dn_find_entity(world, "prey"), prey);
    assert_entity(dn_parent(world, hunter), prey);
    dn_registry_destroy(world);
}

static void set_to_seven(const dn_step *step) {
    DN_SET(step->world, step->batch->entities[0], Health, {7});
}

static int hp_after_a_parallel_set(bool skip_in_parallel) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity entity = spawn_with_hp(world, 1);

    dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(Health),
                                       .on_set = trace_set,
                                       .skip_in_parallel = skip_in_parallel});
    dn_system_add(world, &(dn_system_desc){.name = "seven",
                                           .run = set_to_seven,
                                           .query = {{DN_WRITE(Health)}},
                                           .parallel = true,
                                           .uses = {{DN_WRITE(Health)}}});
    dn_registry_step(world, 1);

    int hp = hp_of(world, entity);
    dn_registry_destroy(world);
    return hp;
}

TEST(a_parallel_system_may_set_only_past_a_hook_that_it_can_skip) {
    assert_int_equal(hp_after_a_parallel_set(false), 1);
    assert_logged_once("Health has a set hook");

    assert_int_equal(hp_after_a_parallel_set(true), 7);
    assert_trace("");
}

static int digits_heard;

static void hear_digit(const dn_hook_call *call) {
    digits_heard = digits_heard * 10 + *(const int *)call->user;
}

TEST(hooks_keep_their_order_whichever_others_are_removed) {
    static int digits[] = {1, 2, 3, 4, 5};
    static const int removed[] = {2, 0, 4, 1, 3};
    static const int left[] = {1245, 245, 24, 4, 0};
    dn_registry *world = dn_registry_create(NULL);
    dn_hook hooks[5];

    for (int i = 0; i < 5; i++) {
        hooks[i] = dn_hook_add(
            world, &(dn_hook_desc){DN_TYPE(dn_velocity), hear_digit, .user = &digits[i]});
    }

    for (int i = 0; i < 5; i++) {
        assert_true(dn_hook_remove(world, hooks[removed[i]]));
        assert_false(dn_hook_remove(world, hooks[removed[i]]));
        digits_heard = 0;
        DN_SPAWN(world, DN_DEFAULT(dn_velocity));
        assert_int_equal(digits_heard, left[i]);
    }

    assert_logged("has been removed");
    dn_registry_destroy(world);
}

static void leave_remains(const dn_hook_call *call) {
    dn_entity *remains = call->user;

    *remains = DN_DEFER_SPAWN(call->world, DN_DEFAULT(Health));
    DN_DEFER_ADD(call->world, *remains, Hostile);
    dn_defer_set_name(call->world, *remains, "remains");
    DN_DEFER_POST(call->world, Died, {value_in(call)});
}

static void trace_death(const Died *died, dn_delivery *delivery) {
    (void)delivery;
    trace("%d ", died->who);
}

TEST(a_clear_leaves_nothing_of_what_remove_hooks_spawn) {
    dn_bus *bus = dn_bus_create(NULL);
    dn_registry *world = dn_registry_create(&(dn_registry_desc){.bus = bus});
    dn_entity remains;

    DN_SUBSCRIBE(bus, Died, trace_death, NULL);
    dn_hook_add(world, &(dn_hook_desc){
                           .type = DN_TYPE(Health), .on_remove = leave_remains, .user = &remains});
    spawn_numbered(world, 2);

    assert_true(dn_registry_clear(world));
    dn_registry_flush(world);
    assert_int_equal(dn_entity_count(world), 0);
    assert_false(dn_defer_destroy(world, remains));

    dn_bus_flush(bus);
    assert_trace("0 1 ");

    dn_destroy(world, spawn_with_hp(world, 5));
    assert_true(DN_HAS(world, remains, Hostile));
    dn_registry_destroy(world);
    dn_bus_destroy(bus);
}
