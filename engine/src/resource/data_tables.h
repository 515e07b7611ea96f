/* Data tables. Each type that a game lists gets a loader, whose asset is a value of that type. The
 * lists of all tables share one pool, so that a game needs no more than the scene to read them. */
#ifndef DUNLIN_RESOURCE_DATA_TABLES_H
#define DUNLIN_RESOURCE_DATA_TABLES_H

#include "dunlin/data_table.h"

/* Start it at zero. */
typedef struct dn_data_tables {
    struct dn_table_kind **kinds;
    dn_pool *pool;
    bool has_garbage; /* a table has gone, or failed part of the way */
} dn_data_tables;

/* Fails, naming the type, if it has no fields or its name is that of another kind of asset. */
bool dn_resources_add_table(dn_resources *resources, const dn_data_table_desc *desc);

dn_pool *dn_resources_table_pool(const dn_resources *resources);

/* Frees the lists of tables that have gone, which moves the others'. Call it as a tick begins. */
void dn_resources_collect_tables(dn_resources *resources);

void dn_data_tables_free(dn_data_tables *tables);

#endif
