/* stb_ds's dynamic arrays, on Dunlin's allocator. Its symbols are renamed so that a game can have
 * its own copy.
 *
 * Do not use its hash maps: they share an unlocked global seed, and lose half of some 64-bit keys.
 * id_map.h serves instead. */
#ifndef DUNLIN_CORE_ARRAY_H
#define DUNLIN_CORE_ARRAY_H

#include "dunlin/memory.h"

#define STBDS_REALLOC(context, block, size) dn_realloc(block, size)
#define STBDS_FREE(context, block) dn_free(block)

#define stbds_arrfreef dn_stbds_arrfreef
#define stbds_arrgrowf dn_stbds_arrgrowf
#define stbds_hash_bytes dn_stbds_hash_bytes
#define stbds_hash_string dn_stbds_hash_string
#define stbds_hmdel_key dn_stbds_hmdel_key
#define stbds_hmfree_func dn_stbds_hmfree_func
#define stbds_hmget_key dn_stbds_hmget_key
#define stbds_hmget_key_ts dn_stbds_hmget_key_ts
#define stbds_hmput_default dn_stbds_hmput_default
#define stbds_hmput_key dn_stbds_hmput_key
#define stbds_rand_seed dn_stbds_rand_seed
#define stbds_shmode_func dn_stbds_shmode_func
#define stbds_stralloc dn_stbds_stralloc
#define stbds_strreset dn_stbds_strreset

#include <stb_ds.h>

/* Empties an array and keeps its storage. */
#define arrclear(array) ((array) ? (void)(stbds_header(array)->length = 0) : (void)0)

/* Adds copies of `count` items, which may be none, from outside the array. */
#define arrappend(array, items, count)                                                      \
    ((count) > 0 ? (void)memcpy(arraddnptr(array, count), items, (count) * sizeof *(array)) \
                 : (void)0)

#endif
