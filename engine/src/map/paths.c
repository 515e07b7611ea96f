/* Paths made from a map's polylines and polygons. */
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "dunlin/path.h"
#include "map/placed.h"

dn_entity dn_path_from_object(dn_registry *world, const dn_map_object *object, dn_vec2 origin) {
    size_t count = (size_t)object->point_count;
    dn_vec2 *points = dn_alloc(count * sizeof *points);

    for (size_t i = 0; i < count; i++) {
        points[i] = dn_vec2_add(origin, dn_affine_apply(object->pose, object->points[i]));
    }

    dn_entity path = dn_path_spawn(world, points, (int)count, object->shape == DN_OBJECT_POLYGON);
    dn_free(points);
    return path;
}

dn_entity dn_path_from_map(dn_registry *world, dn_entity map, const char *name) {
    const dn_map *shown = dn_map_of(world, map);
    const dn_map_object *object = shown ? dn_map_find_object(shown, name) : NULL;

    if (!object) {
        return DN_NO_ENTITY;
    }

    const dn_tilemap *tilemap = DN_GET(world, map, dn_tilemap);
    if (object->point_count == 0) {
        dn_fail("%s: the object \"%s\" is not a polyline or a polygon", dn_id_name(tilemap->map),
                name);
        return DN_NO_ENTITY;
    }

    return dn_path_from_object(world, object, tilemap->position);
}
