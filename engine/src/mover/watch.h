/* Obstacles that are kept from one dn_mover_sweep to the next, and yet are as if listed afresh.
 *
 * A write through a pointer cannot be seen, so the watch copies what each block was made from, and
 * compares that before each sweep: in a large table, only the rows that ecs/writes.h says were
 * handed out. A solid that differs is listed again by itself. After a structural call, all are. */
#ifndef DUNLIN_MOVER_WATCH_H
#define DUNLIN_MOVER_WATCH_H

#include "mover/obstacles.h"

/* All zero is empty. */
typedef struct dn_solid_watch {
    dn_obstacles obstacles;
    uint64_t epoch;
    size_t patches; /* solids listed by themselves since all were */
    bool has_families;

    /* Arrays of core/array.h. */
    struct dn_watched_table *tables; /* in the query's order */
    char *values;
    dn_vec2 *points;
    size_t *first_points; /* by row */

    size_t compared, listed; /* solids so far, for tests */
} dn_solid_watch;

/* Has the registry record the writes that a watch needs to know of. */
void dn_solid_watch_install(dn_registry *world);

/* Brings `obstacles` up to date. They are for casts only: no block has a shift. */
void dn_solid_watch_update(dn_solid_watch *watch, dn_registry *world);

void dn_solid_watch_free(dn_solid_watch *watch);

#endif
