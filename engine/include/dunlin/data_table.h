/* Data tables: JSON files among the assets, such as a game's cards or prices, each read into a
 * struct of the game's own (type.h). A table loads on first use, reloads when its file changes, and
 * is checked by --check. List the types in dn_app_desc.tables.
 *
 *     .tables = {{DN_TYPE(Shop), .suffixes = "shop.json"}}
 *
 *     const Shop *shop = DN_DATA_TABLE(scene->assets, dn_asset("shop.json"), Shop);
 *     int count = DN_LIST_COUNT(scene->table_pool, shop->wares);
 */
#ifndef DUNLIN_DATA_TABLE_H
#define DUNLIN_DATA_TABLE_H

#include "dunlin/list.h"
#include "dunlin/resource.h"

DN_BEGIN_API

/* A type of table. It is a kind of asset, under the type's name. */
typedef struct dn_data_table_desc {
    const dn_type *type;

    /* How its files' names end, such as "shop.json" or ".talk.json .quest.json". It tells a preload
     * and --check which files are of this type, as a "kind" in the manifest also does. */
    const char *suffixes;

    /* For files that were made for another program: a key that is no field, or whose value is null,
     * is passed over at any depth. */
    bool ignores_unknown_keys;
} dn_data_table_desc;

/* A table, by its path or alias. Fields that the file leaves out have their defaults, and so has
 * all of a table that is missing or broken, which is reported once. The pointer, and those to its
 * items, are good until the next tick begins. Refuses, with NULL, a type that the app does not
 * list. */
#define DN_DATA_TABLE(assets, id, T) ((const T *)dn_data_table(assets, id, DN_TYPE(T)))
const void *dn_data_table(dn_assets *assets, dn_id id, const dn_type *type);

DN_END_API

#endif
