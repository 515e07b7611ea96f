#ifndef DUNLIN_MOVER_TERRAIN_H
#define DUNLIN_MOVER_TERRAIN_H

#include "dunlin/registry.h"
#include "mover/hull.h"

typedef void dn_outline_fn(const dn_outline *outline, bool one_way, const void *user);

/* Passes on each shape by which a placed map blocks movers in an area. Tile layers whose cells are
 * narrower than `finest` are left out. */
void dn_terrain_visit(dn_registry *world, dn_rect area, float finest, dn_outline_fn *visit,
                      const void *user);

#endif
