/* A type with a string and with lists within a list, for a component, a state or a summary. */
#ifndef TESTS_UNIT_SAVE_CARGO_H
#define TESTS_UNIT_SAVE_CARGO_H

#include "dunlin/list.h"

typedef struct Crate {
    DN_LIST(int) weights;
} Crate;

typedef struct Cargo {
    dn_string port;
    DN_LIST(Crate) crates;
} Cargo;
DN_TYPE_DECLARE(Cargo);

/* Adds the nth crate, which has the weights n and -n, and names the port "Port n". */
void cargo_add(dn_pool *pool, Cargo *cargo);

/* That it is as `count` calls of cargo_add left it. */
void assert_cargo(dn_pool *pool, const Cargo *cargo, int count);

#endif
