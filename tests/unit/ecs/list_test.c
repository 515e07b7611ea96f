#include "packs.h"

#include <string.h>

static dn_entity spawn_pack(dn_registry *world, int keys) {
    return DN_SPAWN(world, DN_VALUE(Pack, {.keys = count_up(world, keys)}));
}

static Pack *pack_of(dn_registry *world, dn_entity entity) {
    return DN_MUT(world, entity, Pack);
}

static size_t pool_bytes(const dn_registry *world) {
    return dn_pool_bytes(dn_registry_pool(world));
}

TEST(a_list_grows_shrinks_and_reads_as_an_array) {
    dn_registry *world = dn_registry_create(NULL);
    Numbers numbers = {0};

    assert_int_equal(DN_LIST_COUNT(world, numbers), 0);
    assert_null(DN_LIST_ITEMS(world, numbers));
    assert_true(DN_LIST_APPEND_MANY(world, numbers, DN_ARRAY(int, 1, 2, 3), 3));
    assert_true(DN_LIST_INSERT(world, numbers, 0, 7));
    assert_true(DN_LIST_INSERT(world, numbers, 4, 8));
    assert_true(DN_LIST_REMOVE(world, numbers, 2));
    assert_numbers(world, numbers, "7 1 3 8");

    *DN_LIST_MUT(world, numbers, 1) = 5;
    DN_LIST_MUT_ALL(world, numbers)[3] = 9;
    assert_true(DN_LIST_RESIZE(world, numbers, 5));
    assert_memory_equal(DN_LIST_ITEMS(world, numbers), DN_ARRAY(int, 7, 5, 3, 9, 0),
                        5 * sizeof(int));

    assert_true(DN_LIST_RESIZE(world, numbers, 2));
    assert_true(DN_LIST_APPEND_MANY(world, numbers, DN_LIST_ITEMS(world, numbers), 2));
    assert_numbers(world, numbers, "7 5 7 5");

    DN_LIST_CLEAR(numbers);
    assert_numbers(world, numbers, "");
    dn_registry_destroy(world);
}

TEST(bad_indices_and_sizes_are_refused_and_change_nothing) {
    dn_registry *world = dn_registry_create(NULL);
    Numbers numbers = count_up(world, 2);

    assert_null(DN_LIST_GET(world, numbers, 2));
    assert_null(DN_LIST_GET(world, numbers, -1));
    assert_null(DN_LIST_MUT(world, numbers, 2));
    assert_logged("dn_list_mut: the index is 2, and the list has 2 items");
    assert_false(DN_LIST_REMOVE(world, numbers, -1));
    assert_false(DN_LIST_INSERT(world, numbers, 3, 0));
    assert_int_equal(test_count_logged("the index is"), 3);
    assert_false(DN_LIST_RESIZE(world, numbers, -1));
    assert_logged("the count is -1");
    assert_false(DN_LIST_RESIZE(world, numbers, DN_LIST_BYTE_LIMIT / sizeof(int) + 1));
    assert_false(DN_LIST_RESIZE(world, numbers, INT32_MAX));
    assert_logged("at most 1073741824 bytes");

    assert_numbers(world, numbers, "1 2");
    dn_registry_destroy(world);
}

static int by_tens(const void *a, const void *b, void *user) {
    return (*(const int *)a / 10 - *(const int *)b / 10) * *(const int *)user;
}

TEST(a_sort_keeps_equal_items_in_order) {
    dn_registry *world = dn_registry_create(NULL);
    Numbers numbers = {0};

    assert_true(DN_LIST_SORT(world, numbers, by_tens, &(int){1}));
    DN_LIST_APPEND_MANY(world, numbers, DN_ARRAY(int, 31, 12, 35, 11, 20, 30, 19), 7);
    Numbers unsorted = numbers;

    assert_true(DN_LIST_SORT(world, numbers, by_tens, &(int){1}));
    assert_numbers(world, numbers, "12 11 19 20 31 35 30");
    assert_true(DN_LIST_SORT(world, unsorted, by_tens, &(int){-1}));
    assert_numbers(world, unsorted, "31 35 30 20 12 11 19");
    dn_registry_destroy(world);
}

TEST(strings_have_any_length_and_are_values) {
    dn_registry *world = dn_registry_create(NULL);
    dn_string name = DN_STRING(world, "Ada");
    dn_string before = name;
    const char *text = DN_STRING_TEXT(world, name);

    assert_true(DN_STRING_APPEND(world, name, " L"));
    assert_true(DN_STRING_APPEND(world, name, DN_STRING_TEXT(world, name)));
    assert_string_equal(DN_STRING_TEXT(world, name), "Ada LAda L");
    assert_string_equal(DN_STRING_TEXT(world, before), "Ada");
    assert_string_equal(text, "Ada");

    assert_string_equal(DN_STRING_TEXT(world, DN_STRING(world, NULL)), "");
    assert_int_equal(strlen(DN_STRING_TEXT(world, DN_STRING_PRINTF(world, "%9000d", 1))), 9000);
    dn_registry_destroy(world);
}

TEST(a_struct_that_is_assigned_has_lists_of_its_own) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity first = spawn_pack(world, 3);
    dn_entity second = spawn_pack(world, 1);

    *pack_of(world, second) = *pack_of(world, first);
    Pack copy = *pack_of(world, first);

    DN_LIST_REMOVE(world, pack_of(world, first)->keys, 0);
    DN_LIST_APPEND(world, copy.keys, 8);
    assert_numbers(world, copy.keys, "1 2 3 8");

    dn_registry_step(world, 0);
    assert_numbers(world, pack_of(world, first)->keys, "2 3");
    dn_destroy(world, first);
    dn_registry_step(world, 0);
    assert_numbers(world, pack_of(world, second)->keys, "1 2 3");
    dn_registry_destroy(world);
}

TEST(a_loop_over_a_copy_is_not_disturbed_by_changes_to_the_original) {
    dn_registry *world = dn_registry_create(NULL);
    Numbers numbers = count_up(world, 4);
    Numbers copy = numbers;
    const int *items = DN_LIST_ITEMS(world, copy);

    for (int i = 0; i < 4; i++) {
        DN_LIST_REMOVE(world, numbers, 0);
        assert_int_equal(items[i], i + 1);
    }

    dn_registry_destroy(world);
}

TEST(lists_are_freed_with_what_held_them) {
    dn_registry *world = dn_registry_create(NULL);
    dn_entity destroyed = spawn_pack(world, 100);
    dn_entity removed = spawn_pack(world, 100);
    dn_entity overwritten = spawn_pack(world, 100);

    DN_LIST_APPEND(world, pack_of(world, destroyed)->bags, {.coins = count_up(world, 50)});
    DN_SINGLETON_SET(world, Bag, {.label = DN_STRING(world, "purse")});
    dn_registry_step(world, 0);
    assert_true(pool_bytes(world) > 350 * sizeof(int));

    dn_destroy(world, destroyed);
    DN_REMOVE(world, removed, Pack);
    *pack_of(world, overwritten) = (Pack){0};
    DN_SINGLETON_REMOVE(world, Bag);
    dn_registry_step(world, 0);
    assert_int_equal(pool_bytes(world), 0);
    dn_registry_destroy(world);
}

TEST(steady_changes_allocate_nothing) {
    dn_registry *world = dn_registry_create(NULL);
    dn_snapshot *snapshot = dn_snapshot_create();
    Pack *pack = pack_of(world, spawn_pack(world, 40));
    size_t before = 0;

    for (int step = 0; step < 400; step++) {
        before = step == 100 ? test_allocation_count() : before;

        DN_LIST_RESIZE(world, pack->bags, 1);
        *DN_LIST_MUT(world, pack->bags, 0) = (Bag){0, DN_STRING(world, "last"), pack->keys};
        DN_LIST_REMOVE(world, pack->keys, 0);
        DN_LIST_APPEND(world, pack->keys, step);
        DN_LIST_SORT(world, pack->keys, by_tens, &(int){1});
        dn_registry_capture(world, snapshot);
        dn_registry_step(world, 0);
    }

    assert_int_equal(test_allocation_count(), before);
    dn_snapshot_destroy(snapshot);
    dn_registry_destroy(world);
}

TEST(a_stale_or_foreign_handle_is_refused) {
    dn_registry *world = dn_registry_create(NULL);
    dn_registry *other = dn_registry_create(NULL);
    Numbers lost = count_up(world, 2);

    dn_registry_step(world, 0);
    dn_entity entity = spawn_pack(world, 2);
    Numbers handles[] = {lost, count_up(other, 2)};

    for (int i = 0; i < 2; i++) {
        assert_int_equal(DN_LIST_COUNT(world, handles[i]), 0);
        assert_null(DN_LIST_ITEMS(world, handles[i]));
        assert_false(DN_LIST_APPEND(world, handles[i], 1));
        assert_false(DN_SET(world, entity, SparsePack, {.keys = handles[i]}));
        assert_error("dn_set: SparsePack: keys: the list or string is stale");
        assert_error(i == 0 ? "no described field held it" : "another pool's");
        assert_no_entity(DN_SPAWN(world, DN_VALUE(Pack, {.keys = handles[i]})));
        assert_false(DN_SINGLETON_SET(world, Pack, {.keys = handles[i]}));
    }

    assert_logged("is stale");
    pack_of(world, entity)->keys = lost;
    assert_false(dn_registry_hash(world, &(uint64_t){0}));
    assert_error("Pack: keys: the list or string is stale");

    dn_registry_destroy(other);
    dn_registry_destroy(world);
}

TEST(a_handle_from_the_future_that_a_restore_abandoned_is_refused) {
    dn_registry *world = dn_registry_create(NULL);
    dn_snapshot *snapshot = dn_snapshot_create();
    dn_entity entity = spawn_pack(world, 2);

    dn_registry_capture(world, snapshot);
    DN_LIST_APPEND(world, pack_of(world, entity)->keys, 3);
    Numbers longer = pack_of(world, entity)->keys;
    Numbers later = count_up(world, 1);

    dn_registry_restore(world, snapshot);
    DN_LIST_APPEND(world, pack_of(world, entity)->keys, 9);
    spawn_pack(world, 1);

    assert_numbers(world, pack_of(world, entity)->keys, "1 2 9");
    assert_null(DN_LIST_ITEMS(world, longer));
    assert_null(DN_LIST_ITEMS(world, later));
    assert_logged("is stale");
    dn_snapshot_destroy(snapshot);
    dn_registry_destroy(world);
}

TEST(a_kept_variable_keeps_its_lists_over_steps_and_restores) {
    dn_registry *world = dn_registry_create(NULL);
    dn_snapshot *snapshot = dn_snapshot_create();
    Pack kept = {0};

    dn_registry_capture(world, snapshot);
    dn_pool_keep(dn_registry_pool(world), DN_TYPE(Pack), &kept);
    DN_LIST_APPEND(world, kept.bags, {.coins = count_up(world, 2)});
    dn_registry_step(world, 0);
    dn_registry_restore(world, snapshot);
    assert_numbers(world, DN_LIST_GET(world, kept.bags, 0)->coins, "1 2");

    dn_pool_forget(dn_registry_pool(world), &kept);
    assert_true(dn_pool_collect(dn_registry_pool(world)));
    assert_int_equal(pool_bytes(world), 0);
    dn_snapshot_destroy(snapshot);
    dn_registry_destroy(world);
}

TEST(a_value_is_copied_between_pools_and_hashes_alike_in_both) {
    dn_registry *world = dn_registry_create(NULL);
    dn_pool *pool = dn_pool_create();
    Pack table = {0};
    Pack copy = {0};
    uint64_t hashes[2] = {0, 0};

    DN_LIST_APPEND(pool, table.bags, {4, .label = DN_STRING(pool, "gems")});
    assert_true(DN_COPY(world, &copy, pool, &table, Pack));
    assert_true(dn_pool_hash(pool, DN_TYPE(Pack), &table, &hashes[0]));
    assert_true(dn_pool_hash(dn_registry_pool(world), DN_TYPE(Pack), &copy, &hashes[1]));
    assert_int_equal(hashes[0], hashes[1]);

    assert_false(DN_COPY(pool, &copy, world, &table, Pack));
    assert_logged("dn_pool_copy: Pack: bags: the list or string is stale");
    dn_pool_destroy(pool);
    assert_string_equal(DN_STRING_TEXT(world, DN_LIST_GET(world, copy.bags, 0)->label), "gems");
    dn_registry_destroy(world);
}

static void hear_bag(const Bag *bag, dn_delivery *delivery) {
    trace("%s", spell(delivery->user, &bag->coins));
}

TEST(commands_and_events_carry_lists_as_they_were) {
    dn_bus *bus = dn_bus_create(NULL);
    dn_registry *world = dn_registry_create(&(dn_registry_desc){.bus = bus});
    Numbers numbers = count_up(world, 2);
    dn_entity entity = DN_DEFER_SPAWN(world, DN_VALUE(Pack, {.keys = numbers}));

    DN_SUBSCRIBE(bus, Bag, hear_bag, world);
    DN_DEFER_POST(world, Bag, {.coins = numbers});
    *DN_LIST_MUT(world, numbers, 0) = 7;
    assert_false(dn_pool_collect(dn_registry_pool(world)));
    assert_logged("deferred commands applied");

    dn_registry_step(world, 0);
    assert_numbers(world, pack_of(world, entity)->keys, "1 2");
    dn_destroy(world, entity);
    dn_registry_step(world, 0);
    dn_bus_flush(bus);
    assert_trace("1 2");

    dn_registry_destroy(world);
    dn_bus_destroy(bus);
}

static void assert_difference(dn_registry *world, dn_snapshot *before, const char *message) {
    dn_snapshot *after = dn_snapshot_create();
    dn_difference difference;

    dn_registry_capture(world, after);
    assert_false(dn_snapshot_equal(before, after, &difference));
    assert_string_equal(difference.message, message);
    dn_registry_restore(world, before);
    dn_snapshot_destroy(after);
}

TEST(a_difference_names_the_item) {
    dn_registry *world = dn_registry_create(NULL);
    dn_snapshot *before = dn_snapshot_create();

    dn_singleton_set(world, DN_DEFAULT(Pack));
    Pack *pack = DN_SINGLETON_MUT(world, Pack);
    DN_LIST_APPEND(world, pack->bags, {0});
    DN_LIST_APPEND(world, pack->bags, {0, DN_STRING(world, "old"), count_up(world, 3)});
    dn_registry_capture(world, before);

    Bag *bag = DN_LIST_MUT(world, pack->bags, 1);
    *DN_LIST_MUT(world, bag->coins, 2) = 4;
    assert_difference(world, before, "Pack.bags[1].coins[2] is 3 in the first and 4 in the second");

    DN_LIST_MUT(world, pack->bags, 1)->label = DN_STRING(world, "new");
    assert_difference(world, before,
                      "Pack.bags[1].label is \"old\" in the first and \"new\" in the second");

    DN_LIST_APPEND(world, pack->keys, 1);
    assert_difference(world, before,
                      "Pack.keys[0] is absent in the first and present in the second");

    dn_snapshot_destroy(before);
    dn_registry_destroy(world);
}

typedef struct Tree {
    DN_LIST(struct Tree) branches;
} Tree;
DN_TYPE_DEFINE(Tree, DN_FIELDS(DN_STRUCT_LIST_FIELD(Tree, branches, Tree)));

TEST(a_type_may_list_itself_and_too_deep_a_value_is_kept_but_not_hashed) {
    dn_registry *world = dn_registry_create(NULL);
    Tree tree = {0};

    for (int depth = 1; depth <= 100000; depth++) {
        Tree parent = {0};
        DN_LIST_APPEND(world, parent.branches, tree);
        tree = parent;

        if (depth == DN_LIST_DEPTH_LIMIT - 1) {
            assert_true(
                dn_pool_hash(dn_registry_pool(world), DN_TYPE(Tree), &tree, &(uint64_t){0}));
        }
    }

    DN_SINGLETON_SET(world, Tree, tree);
    dn_registry_step(world, 0);
    assert_true(pool_bytes(world) > 100000 * sizeof tree);
    assert_false(dn_registry_hash(world, &(uint64_t){0}));
    assert_error("deep within each other");
    dn_registry_destroy(world);
}
