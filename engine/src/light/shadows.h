/* The triangles of a light and its shadows.
 *
 * Each edge that faces away from the light is pushed out to the light's reach, as in Crow's shadow
 * volumes ("Shadow Algorithms for Computer Graphics", 1977), so a caster itself is lit. At each
 * corner of a silhouette, a wedge fades from that umbra into the light (Haines, "Soft Planar
 * Shadows Using Plateaus", 2001). The same wedges soften the sides of a cone. */
#ifndef DUNLIN_LIGHT_SHADOWS_H
#define DUNLIN_LIGHT_SHADOWS_H

#include "light/casters.h"
#include "render/lights.h"

static inline dn_extent dn_light_extent(const dn_placed_light *placed) {
    dn_xy center = dn_xy_of(placed->center);
    double radius = placed->light.radius;

    return dn_extent_grow(dn_extent_between(center, center), (dn_xy){radius, radius});
}

/* Replaces what the mesh held. */
void dn_light_mesh_make(dn_light_mesh *mesh, const dn_placed_light *placed,
                        const dn_casters *casters);
void dn_light_mesh_free(dn_light_mesh *mesh);

#endif
