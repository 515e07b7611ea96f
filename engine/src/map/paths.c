/* Paths made from a map's polylines and polygons. */
#include "core/array.h"
#include "core/hash.h"
#include "dunlin/log.h"
#include "dunlin/query.h"
#include "map/placed.h"
#include "path/path.h"

DN_TYPE_DEFINE(dn_path_source,
               DN_FIELDS(DN_FIELD(dn_path_source, map), DN_FIELD(dn_path_source, object),
                         DN_FIELD(dn_path_source, origin), DN_FIELD(dn_path_source, shape_hash)));

/* For dn_free. */
static dn_vec2 *points_of(const dn_map_object *object, dn_vec2 origin) {
    dn_vec2 *points = dn_alloc((size_t)object->point_count * sizeof *points);

    for (int i = 0; i < object->point_count; i++) {
        points[i] = dn_vec2_add(origin, dn_affine_apply(object->pose, object->points[i]));
    }

    return points;
}

static bool is_closed(const dn_map_object *object) {
    return object->shape == DN_OBJECT_POLYGON;
}

dn_entity dn_path_from_object(dn_registry *world, const dn_map_object *object, dn_vec2 origin) {
    dn_vec2 *points = points_of(object, origin);
    dn_entity path = dn_path_spawn(world, points, object->point_count, is_closed(object));

    dn_free(points);
    return path;
}

static bool has_shape(dn_path_view view, const dn_vec2 *points, int count, bool closed) {
    bool is_same = view.path && view.path->closed == closed && view.path->count == count + closed;

    for (int i = 0; is_same && i < count; i++) {
        is_same = view.points[i].x == points[i].x && view.points[i].y == points[i].y;
    }

    return is_same;
}

/* It says so, since a game may have kept the path's length or points. */
bool dn_path_reshape(dn_registry *world, dn_entity path, const dn_map_object *object,
                     dn_vec2 origin) {
    dn_vec2 *points = points_of(object, origin);
    bool is_same =
        has_shape(dn_path_get(world, path), points, object->point_count, is_closed(object));
    dn_path shape;
    bool is_changed = !is_same &&
                      dn_path_make(world, points, object->point_count, is_closed(object), &shape) &&
                      DN_SET(world, path, dn_path, shape);

    if (is_changed) {
        dn_log(DN_LOG_INFO,
               "the path of map object %d \"%s\" has a new shape, since its line was edited; for "
               "a path that keeps its shape, use dn_path_spawn",
               object->id, object->name);
    }

    dn_free(points);
    return is_same || is_changed;
}

static uint64_t hash_shape(const dn_map_object *object) {
    uint64_t hash = dn_hash_number(DN_HASH_START, is_closed(object));

    hash = dn_hash_bytes(hash, &object->pose, sizeof object->pose);
    return dn_hash_bytes(hash, object->points, (size_t)object->point_count * sizeof(dn_vec2));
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

    dn_path_source source = {map, object->id, dn_map_origin(world, map), hash_shape(object)};
    dn_entity path = dn_path_from_object(world, object, source.origin);

    if (dn_alive(world, path)) {
        DN_SET(world, path, dn_path_source, source);
    }

    return path;
}

/* A path whose object has gone stays as it is, since its followers need it. */
static void follow_object(dn_registry *world, dn_entity path, const dn_map *version) {
    dn_path_source *source = DN_MUT(world, path, dn_path_source);
    const dn_map_object *object = source ? dn_map_object_with_id(version, source->object) : NULL;

    if (!object || object->point_count == 0 || hash_shape(object) == source->shape_hash) {
        return;
    }

    source->shape_hash = hash_shape(object);
    if (!dn_path_reshape(world, path, object, source->origin)) {
        dn_log(DN_LOG_ERROR, "the path \"%s\" keeps its old shape: %s", object->name, dn_error());
    }
}

void dn_map_paths_follow(dn_registry *world, dn_entity map, const dn_map *version) {
    dn_entity *paths = NULL;

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_path_source)); dn_iter_each(&it);) {
        if (dn_entity_equal(DN_ITEM(&it, dn_path_source)->map, map)) {
            arrput(paths, it.entity);
        }
    }

    for (size_t i = 0; i < arrlenu(paths); i++) {
        follow_object(world, paths[i], version);
    }

    arrfree(paths);
}
