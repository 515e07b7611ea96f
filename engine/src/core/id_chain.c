#include "core/id_chain.h"

void dn_id_chain_add(dn_id_map *map, uint64_t key, dn_id_link *link, void *item) {
    *link = (dn_id_link){.key = key, .item = item, .older = dn_id_map_get(map, key)};

    if (link->older) {
        link->older->newer = link;
    }

    dn_id_map_put(map, key, link);
}

void dn_id_chain_remove(dn_id_map *map, const dn_id_link *link) {
    if (link->older) {
        link->older->newer = link->newer;
    }

    if (link->newer) {
        link->newer->older = link->older;
    } else if (link->older) {
        dn_id_map_put(map, link->key, link->older);
    } else {
        dn_id_map_remove(map, link->key);
    }
}

void *dn_id_chain_newest(const dn_id_map *map, uint64_t key) {
    const dn_id_link *link = dn_id_map_get(map, key);
    return link ? link->item : NULL;
}
