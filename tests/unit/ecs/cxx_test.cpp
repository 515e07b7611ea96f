#include "packs.h"

TEST(the_macros_work_from_cxx) {
    dn_registry *world = dn_registry_create(nullptr);
    int next = 1;

    dn_entity first = DN_SPAWN(world, DN_VALUE(Health, {next++}), DN_DEFAULT(Hostile));
    dn_entity second = DN_DEFER_SPAWN(world, DN_VALUE(Health, {.hp = next++}));
    DN_DEFER_SET(world, second, Target, {first});
    dn_registry_flush(world);

    for (auto it = DN_QUERY(world, DN_WRITE(Health), DN_WITHOUT(Hostile)); dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, Health)->hp *= 10;
        break;
    }

    assert_true(DN_SET(world, first, Poison, {4}));
    assert_int_equal(hp_of(world, DN_GET(world, second, Target)->entity), 1);
    assert_int_equal(hp_of(world, second), 20);
    assert_int_equal(DN_COUNT(world, DN_READ(Health), DN_READ(Poison)), 1);
    dn_registry_destroy(world);
}

enum Suit {
    HEARTS,
    SPADES
};
static const char *const suit_names[] = {"hearts", "spades", nullptr};

struct Table {
    Numbers piles[2];
    DN_LIST(Suit) trumps;
    DN_LIST(dn_string) players;
    DN_LIST(dn_id) rules;
    DN_LIST(Bag) bags;
};
DN_TYPE_DEFINE(Table, DN_FIELDS(DN_LIST_FIELD(Table, piles, .min = 1, .max = 13),
                                DN_ENUM_LIST_FIELD(Table, trumps, suit_names),
                                DN_LIST_FIELD(Table, players), DN_ID_LIST_FIELD(Table, rules),
                                DN_STRUCT_LIST_FIELD(Table, bags, Bag)));

TEST(lists_work_from_cxx) {
    dn_registry *world = dn_registry_create(nullptr);
    dn_pool *pool = dn_pool_create();
    Table table = {};
    const int cards[] = {4, 5};

    DN_LIST_APPEND_MANY(pool, table.piles[1], cards, 2);
    DN_LIST_INSERT(pool, table.trumps, 0, SPADES);
    DN_LIST_APPEND(pool, table.players, DN_STRING(pool, "Ada"));
    DN_LIST_APPEND(pool, table.bags, {.weight = 3});
    DN_STRING_APPEND(pool, DN_LIST_MUT(pool, table.bags, 0)->label, "gems");
    DN_LIST_CLEAR(table.trumps);

    assert_true(DN_COPY(world, &table, pool, &table, Table));
    dn_pool_destroy(pool);
    DN_SINGLETON_SET(world, Table, table);
    dn_registry_step(world, 0);

    const Table *kept = DN_SINGLETON(world, Table);
    assert_numbers(world, kept->piles[1], "4 5");
    assert_string_equal(DN_STRING_TEXT(world, DN_LIST_ITEMS(world, kept->players)[0]), "Ada");
    assert_string_equal(DN_STRING_TEXT(world, DN_LIST_GET(world, kept->bags, 0)->label), "gems");
    dn_registry_destroy(world);
}
