/* Types with lists, for the tests of those. */
#ifndef TESTS_UNIT_ECS_PACKS_H
#define TESTS_UNIT_ECS_PACKS_H

#include "fixture.h"

DN_BEGIN_API

typedef DN_LIST(int) Numbers;

typedef struct Bag {
    int weight;
    dn_string label;
    Numbers coins;
} Bag;
DN_TYPE_DECLARE(Bag);

/* Pack is kept in tables, and SparsePack in a sparse set. */
typedef struct Pack {
    Numbers keys;
    DN_LIST(Bag) bags;
} Pack, SparsePack;
DN_TYPE_DECLARE(Pack);
DN_TYPE_DECLARE(SparsePack);

/* 1, 2, 3... */
Numbers count_up(dn_registry *world, int count);

/* Such as "1 2 3". It lasts until the next call. */
const char *spell(dn_registry *world, const Numbers *numbers);

#define assert_numbers(world, numbers, text) assert_string_equal(spell(world, &(numbers)), text)

DN_END_API

#endif
