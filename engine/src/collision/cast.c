/* The first thing that a ray, or a shape that goes along one, meets. */
#include "collision/seam.h"
#include "collision/system.h"
#include "collision/walk.h"
#include "core/array.h"

#include <float.h>

/* A shape may slide this far inside a surface, plus a few of the steps between floats there. */
static const double least_tolerance = 1.0 / 512;
static const double float_steps = 0x1p-21;

/* Terrain is searched so many cells at a time, or in so many stretches if it has none. */
static const double cells_per_stretch = 3;
static const double stretches_per_layer = 32;

typedef struct search {
    dn_body_filter filter;
    dn_space *space;
    dn_ray ray;
    dn_convex shape; /* the piece that is being cast, about the origin; it has no edges for a ray */
    double tolerance;

    double limit;        /* the distance that ranks the best, and until there is one the length */
    const dn_body *body; /* NULL if the best is terrain */
    dn_hit hit;
} search;

/* The stretch of a direction that is covered by a piece's side, or corner, farthest along another.
 */
static dn_span face_of(dn_convex piece, dn_xy normal, dn_xy along, double tolerance) {
    double front = dn_convex_support(piece, normal);
    dn_span face = {.enter = INFINITY, .leave = -INFINITY};

    for (int i = 0; i < piece.count; i++) {
        dn_xy corner = piece.edges[i].start;

        if (dn_xy_dot(corner, normal) >= front - tolerance) {
            face.enter = dn_least(face.enter, dn_xy_dot(corner, along));
            face.leave = dn_most(face.leave, dn_xy_dot(corner, along));
        }
    }

    return face;
}

/* The middle of where the shape touches a piece. */
static dn_xy touching_point(const search *query, dn_convex piece, dn_gap entry) {
    dn_xy normal = entry.normal;
    dn_xy along = dn_xy_turn(normal);
    double shift = dn_xy_dot(dn_ray_at(&query->ray, entry.distance), along);
    dn_span fixed = face_of(piece, normal, along, query->tolerance);
    dn_span moved = face_of(query->shape, dn_xy_negate(normal), along, query->tolerance);
    double first = dn_most(fixed.enter, moved.enter + shift);
    double last = dn_least(fixed.leave, moved.leave + shift);

    return dn_xy_add(dn_xy_scale(normal, dn_convex_support(piece, normal) + piece.radius),
                     dn_xy_scale(along, (first + last) / 2));
}

/* `rank` is how far it gets before it is in by the tolerance, and zero only from inside. */
static bool shape_meets(const search *query, dn_convex piece, dn_gap *entry, double *rank) {
    dn_edge edges[DN_HULL_EDGE_LIMIT];
    dn_convex hull = dn_convex_hull(edges, piece, query->shape);
    dn_crossing crossing;

    *entry = (dn_gap){0};
    *rank = 0;

    if (dn_point_gap(query->ray.from, hull).distance <= -2 * query->tolerance) {
        return true;
    }

    if (!dn_hull_cast(hull, &query->ray, query->tolerance, &crossing)) {
        return false;
    }

    *entry = (dn_gap){crossing.time * query->ray.length, crossing.normal};
    *rank = dn_most(crossing.deep_time * query->ray.length, DBL_MIN);
    return true;
}

/* Among equals, colliders come before terrain, and of terrain the first stays. */
static bool is_better(const search *query, const dn_body *body, double rank) {
    if (rank != query->limit || dn_entity_is_null(query->hit.entity)) {
        return rank <= query->limit;
    }

    return body && dn_body_wins_tie(body, query->body);
}

static void offer(search *query, const dn_piece *piece, const dn_body *body) {
    bool is_ray = query->shape.count == 0;
    dn_gap entry;
    double rank = 0;

    if (is_ray ? !dn_ray_meets(&query->filter, &query->ray, piece->convex, &entry)
               : !shape_meets(query, piece->convex, &entry, &rank)) {
        return;
    }

    rank = is_ray ? entry.distance : rank;
    if (!is_better(query, body, rank) || !dn_alive(query->filter.world, piece->entity)) {
        return;
    }

    dn_xy point = dn_ray_at(&query->ray, entry.distance);

    if (is_ray) {
        entry.normal = dn_exposed_normal(&query->filter, &query->ray, piece->convex, entry);
    } else if (rank > 0) {
        point = touching_point(query, piece->convex, entry);
    }

    if (piece->one_way && !(entry.normal.y < 0 && query->ray.along.y > 0)) {
        return;
    }

    query->limit = rank;
    query->body = body;
    query->hit = (dn_hit){piece->entity,         dn_xy_narrow(point), dn_xy_narrow(entry.normal),
                          (float)entry.distance, piece->tile,         piece->cell,
                          piece->layer,          piece->object};
}

static void offer_body(const dn_body *body, void *user) {
    search *query = user;
    dn_edge edges[4];

    if (dn_filter_admits(&query->filter, body->entity, body->layers)) {
        dn_piece piece = {.convex = dn_convex_of(&query->space->convexes, body, edges),
                          .entity = body->entity};

        offer(query, &piece, body);
    }
}

static void offer_terrain(const dn_piece *piece, void *user) {
    search *query = user;

    if (piece->layers & query->filter.mask) {
        offer(query, piece, NULL);
    }
}

static void walk_terrain(search *query, const dn_walk *walk, const dn_terrain *terrain) {
    dn_extent bounds = dn_extent_grow(terrain->bounds, (dn_xy){1, 1});
    dn_span span;

    if (dn_entity_equal(terrain->entity, query->filter.ignore) ||
        !dn_alive(query->filter.world, terrain->entity) || !dn_walk_meets(walk, bounds, &span)) {
        return;
    }

    double breadth = 2 * dn_xy_length(dn_extent_half(bounds));
    double length =
        2 * dn_most(walk->half.x, walk->half.y) +
        (terrain->grain > 0 ? cells_per_stretch * terrain->grain : breadth / stretches_per_layer);

    /* Counted from where it enters, since a stretch may add nothing to a vast distance. */
    for (double gone = 0;
         gone <= dn_least(span.leave, query->limit) - span.enter && gone <= breadth + length;
         gone += length) {
        double start = span.enter + gone;
        dn_extent area = dn_walk_stretch(walk, start, dn_least(length, query->limit - start));

        terrain->search(terrain,
                        &(dn_piece_search){area, query->filter.mask, 0, offer_terrain, query});
    }
}

/* `extent` is that of what is cast, about the ray's start. */
static void cast_box(search *query, dn_extent extent) {
    dn_walk walk = {query->ray, dn_extent_half(extent), &query->limit, offer_body, query};
    const dn_terrain *terrains = query->space->terrains;

    walk.ray.from = dn_xy_add(walk.ray.from, dn_extent_center(extent));
    dn_walk_space(query->space, query->filter.mask, &walk);

    for (size_t i = 0; query->filter.has_terrain && i < arrlenu(terrains); i++) {
        walk_terrain(query, &walk, &terrains[i]);
    }
}

static void cast_piece(dn_convex piece, void *user) {
    search *query = user;

    query->shape = dn_convex_thicken(piece, query->tolerance);
    cast_box(query, dn_convex_extent(query->shape));
}

static dn_hit cast(dn_registry *world, dn_xy from, dn_xy to, uint32_t mask,
                   const dn_cast_desc *desc, bool meets_maps, const char *call) {
    dn_space *space = dn_collision_space(world, call);
    dn_ray ray = dn_ray_of(from, dn_xy_sub(to, from));

    if (!space || !isfinite(ray.length)) {
        return (dn_hit){0};
    }

    search query = {
        .filter = {world, space, mask, desc->ignore, meets_maps},
        .space = space,
        .ray = ray,
        .tolerance = least_tolerance + dn_most(fabs(from.x), fabs(from.y)) * float_steps,
        .limit = ray.length,
    };

    if (!desc->shape) {
        cast_box(&query, (dn_extent){0});
        return query.hit;
    }

    dn_affine pose = dn_affine_from((dn_vec2){0, 0}, desc->rotation,
                                    DN_VALUE_OR(desc->scale, ((dn_vec2){1, 1})));
    dn_figure figure;

    if (dn_figure_at(world, desc->shape, &pose, &figure)) {
        dn_figure_split(&figure, NULL, cast_piece, &query);
    }

    return query.hit;
}

dn_hit dn_cast(dn_registry *world, dn_vec2 from, dn_vec2 to, uint32_t mask,
               const dn_cast_desc *desc) {
    return cast(world, dn_xy_of(from), dn_xy_of(to), mask, desc ? desc : &(dn_cast_desc){0}, true,
                __func__);
}

dn_hit dn_raycast(dn_registry *world, dn_vec2 from, dn_vec2 to, uint32_t mask, dn_entity ignore) {
    return cast(world, dn_xy_of(from), dn_xy_of(to), mask, &(dn_cast_desc){.ignore = ignore}, false,
                __func__);
}
