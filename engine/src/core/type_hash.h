/* Hashing many values of one type at once. Going through the description once for a whole column,
 * and not once for each value, is what makes a state hash cheap.
 *
 * Recordings store these hashes: they change only with the engine's version. */
#ifndef DUNLIN_CORE_TYPE_HASH_H
#define DUNLIN_CORE_TYPE_HASH_H

#include "dunlin/list.h"

/* SplitMix64's mixer: each bit of the word reaches every bit of the result. See Sebastiano Vigna's
 * splitmix64.c. */
static inline uint64_t dn_hash_word(uint64_t hash, uint64_t word) {
    uint64_t mixed = (hash ^ word) + UINT64_C(0x9e3779b97f4a7c15);

    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ (mixed >> 31);
}

/* As dn_pool_hash, for each of an array of values and its own entry in `hashes`. */
bool dn_type_hash_each(dn_pool *pool, const dn_type *type, const void *values, size_t count,
                       uint64_t *hashes);

#endif
