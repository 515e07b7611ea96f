/* Grids that are made from a map, and follow it: a tile as it is set, a layer that has moved as the
 * step ends, and a new version of the map as it loads. */
#ifndef DUNLIN_NAV_FROM_MAP_H
#define DUNLIN_NAV_FROM_MAP_H

#include "dunlin/navigation.h"
#include "map/placed.h"

typedef struct dn_nav_source {
    dn_entity map;
    dn_string property; /* empty if none gives costs */
    uint32_t walls;     /* the collision layers that block */
    bool has_bridges;   /* the property is "solid": it only opens cells, over the walls below */

    DN_LIST(uint8_t) costs; /* as the map gave them; the grid's differ where the game set them */
    uint64_t offsets; /* a hash of how far rules had then moved its layers; zero if not at all */

    /* These are unsaved, so a load looks again. */
    uint64_t serial; /* of the map */
    bool is_outgrown;
} dn_nav_source;
DN_TYPE_DECLARE(dn_nav_source);

/* Costs for a range of cells, in rows from the top. */
typedef struct dn_cost_sheet {
    dn_cell_range cells;
    uint8_t *costs;
} dn_cost_sheet;

static inline uint8_t *dn_cost_at(dn_cost_sheet sheet, dn_cell cell) {
    return &sheet.costs[(cell.y - sheet.cells.y) * sheet.cells.w + cell.x - sheet.cells.x];
}

/* Writes the costs that the map now gives to `area`, which lies in the sheet. It passes over a tile
 * with a bad value, and then fails, naming the first. */
bool dn_nav_read_costs(dn_registry *world, const dn_nav_source *source, dn_cost_sheet sheet,
                       dn_cell_range area);

void dn_nav_follow_change(const dn_map_change *change);
void dn_nav_follow_maps(dn_registry *world);

#endif
