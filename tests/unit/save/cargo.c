#include "unit/save/cargo.h"

#include "support/test.h"

#include <stdio.h>

DN_TYPE_DEFINE(Crate, DN_FIELDS(DN_LIST_FIELD(Crate, weights)));
DN_TYPE_DEFINE(Cargo, DN_FIELDS(DN_FIELD(Cargo, port), DN_STRUCT_LIST_FIELD(Cargo, crates, Crate)));

void cargo_add(dn_pool *pool, Cargo *cargo) {
    int number = DN_LIST_COUNT(pool, cargo->crates) + 1;
    Crate crate = {0};

    DN_LIST_APPEND(pool, crate.weights, number);
    DN_LIST_APPEND(pool, crate.weights, -number);
    DN_LIST_APPEND(pool, cargo->crates, crate);
    cargo->port = DN_STRING_PRINTF(pool, "Port %d", number);
}

void assert_cargo(dn_pool *pool, const Cargo *cargo, int count) {
    char port[24];

    snprintf(port, sizeof port, "Port %d", count);
    assert_string_equal(DN_STRING_TEXT(pool, cargo->port), port);
    assert_int_equal(DN_LIST_COUNT(pool, cargo->crates), count);

    for (int i = 0; i < count; i++) {
        const Crate *crate = DN_LIST_GET(pool, cargo->crates, i);
        const int expected[] = {i + 1, -i - 1};

        assert_int_equal(DN_LIST_COUNT(pool, crate->weights), 2);
        assert_memory_equal(DN_LIST_ITEMS(pool, crate->weights), expected, sizeof expected);
    }
}
