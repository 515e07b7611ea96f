/* Many items under one key of a dn_id_map. Each item holds a link of a doubly linked list, and the
 * map holds the newest link, so adding and removing take constant time. */
#ifndef DUNLIN_CORE_ID_CHAIN_H
#define DUNLIN_CORE_ID_CHAIN_H

#include "core/id_map.h"

typedef struct dn_id_link {
    uint64_t key;
    void *item;
    struct dn_id_link *older, *newer;
} dn_id_link;

/* The link must stay where it is until it is removed. */
void dn_id_chain_add(dn_id_map *map, uint64_t key, dn_id_link *link, void *item);
void dn_id_chain_remove(dn_id_map *map, const dn_id_link *link);

/* The item that was added last of those with the key, or NULL. */
void *dn_id_chain_newest(const dn_id_map *map, uint64_t key);

#endif
