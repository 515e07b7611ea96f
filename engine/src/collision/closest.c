/* The queries that find one collider: the nearest to a point, and the first along a ray. */
#include "collision/scan.h"
#include "collision/seam.h"
#include "collision/system.h"
#include "core/array.h"
#include "core/min_max.h"

#include <math.h>

/* A piece of a ray costs about as much as trying this many bodies. */
static const double bodies_per_piece = 4;

typedef struct search {
    dn_body_filter filter;
    dn_ray ray; /* for the nearest, only its start */
    size_t tried;

    const dn_body *best;
    dn_gap gap; /* of the best; until there is one, its distance is the limit */
} search;

static void offer(search *query, const dn_body *body, dn_gap gap) {
    bool wins_tie = !query->best || body->entity.index < query->best->entity.index;
    bool better =
        gap.distance == query->gap.distance ? wins_tie : gap.distance < query->gap.distance;

    if (better && dn_alive(query->filter.world, body->entity)) {
        query->best = body;
        query->gap = gap;
    }
}

/* The hit lies its distance away from the start, in the given direction. */
static dn_hit hit_of(const search *query, double along_x, double along_y) {
    if (!query->best) {
        return (dn_hit){0};
    }

    double distance = query->gap.distance;
    dn_vec2 point = {(float)(query->ray.x + along_x * distance),
                     (float)(query->ray.y + along_y * distance)};

    return (dn_hit){query->best->entity, point, query->gap.normal, (float)distance};
}

static double cell_size_of(const dn_body_grid *grid) {
    return 1 / dn_fmin_double(grid->cells_per_x, grid->cells_per_y);
}

static inline void offer_nearby(search *query, const dn_body *body) {
    if (!dn_filter_admits(&query->filter, body)) {
        return;
    }

    dn_shape point = {.x = query->ray.x, .y = query->ray.y};
    dn_gap gap = dn_shape_gap(point, dn_shape_of(body));
    bool inside = gap.distance < 0 ||
                  (gap.distance <= DN_WIDEST_SEAM && dn_seam_holds(&query->filter, body, point));

    offer(query, body, inside ? (dn_gap){0} : gap);
}

static void offer_nearby_leaf(uint32_t id, void *user) {
    search *query = user;
    offer_nearby(query, &query->filter.space->bodies[id]);
}

static double beyond(double position, double low, double high) {
    double gap = low - position > position - high ? low - position : position - high;
    return gap > 0 ? gap : 0;
}

static double distance_from_point(const dn_extent *extent, const void *user) {
    const dn_ray *start = &((const search *)user)->ray;
    double x = beyond(start->x, extent->left, extent->right);
    double y = beyond(start->y, extent->top, extent->bottom);

    return sqrt(x * x + y * y) * (1 - DN_TREE_ROUNDING);
}

/* Searches ever wider, until what is left could be no nearer than the best. */
static void find_nearest(search *query, const dn_body_grid *grid) {
    double radius = cell_size_of(grid) / 4;

    for (bool done = false; !done;) {
        radius = dn_fmin_double(radius * 2, query->gap.distance);
        dn_shape circle = {query->ray.x, query->ray.y, .radius = radius + DN_WIDEST_SEAM};
        dn_grid_scan scan = dn_scan_near(query->filter.space, grid, circle);

        while (dn_scan_next(&scan)) {
            query->tried += dn_scan_cost(&scan);

            for (const dn_body *body = scan.first; body < scan.end; body++) {
                offer_nearby(query, body);
            }
        }

        done = query->gap.distance <= radius || dn_scan_is_all(&scan);
    }
}

/* How one kind of query searches a grid, and the tree. */
typedef struct method {
    void (*in_grid)(search *query, const dn_body_grid *grid);
    double (*distance)(const dn_extent *extent, const void *user);
    void (*offer_leaf)(uint32_t id, void *user);
} method;

static inline void run(search *query, dn_space *space, method by) {
    uint32_t mask = query->filter.mask;
    const dn_tree *tree = dn_space_tree(space, mask);

    if (tree) {
        dn_tree_find(
            tree, &(dn_tree_search){mask, by.distance, &query->gap.distance, by.offer_leaf, query});
        return;
    }

    for (size_t i = 0; i < arrlenu(space->grids); i++) {
        if (space->grids[i].layers & mask) {
            by.in_grid(query, &space->grids[i]);
        }
    }

    dn_space_charge(space, mask, query->tried, 1);
}

dn_hit dn_nearest(dn_registry *world, dn_vec2 point, float range, uint32_t mask, dn_entity ignore) {
    dn_space *space = dn_collision_space(world, __func__);
    if (!space || !isfinite(point.x) || !isfinite(point.y) || !(range >= 0)) {
        return (dn_hit){0};
    }

    search query = {
        {world, space, mask, ignore}, {.x = point.x, .y = point.y}, .gap.distance = range};

    run(&query, space, (method){find_nearest, distance_from_point, offer_nearby_leaf});
    return hit_of(&query, -query.gap.normal.x, -query.gap.normal.y);
}

static inline void offer_crossed(search *query, const dn_body *body) {
    dn_gap entry;

    if (dn_filter_admits(&query->filter, body) &&
        dn_ray_clearance(&query->ray, body) <= DN_WIDEST_SEAM &&
        dn_ray_meets(&query->filter, &query->ray, body, &entry)) {
        offer(query, body, entry);
    }
}

static void offer_crossed_leaf(uint32_t id, void *user) {
    search *query = user;
    offer_crossed(query, &query->filter.space->bodies[id]);
}

static void offer_crossed_in(search *query, dn_grid_scan scan) {
    while (dn_scan_next(&scan)) {
        query->tried += dn_scan_cost(&scan);

        for (const dn_body *body = scan.first; body < scan.end; body++) {
            offer_crossed(query, body);
        }
    }
}

static dn_span span_of(double start, double along, double low, double high) {
    double offset = (low + high) / 2 - start;
    return dn_span_between(offset, (high - low) / 2 + fabs(offset) * DN_TREE_ROUNDING, along);
}

static double distance_along_ray(const dn_extent *extent, const void *user) {
    const dn_ray *ray = &((const search *)user)->ray;
    dn_span x = span_of(ray->x, ray->along_x, extent->left, extent->right);
    dn_span y = span_of(ray->y, ray->along_y, extent->top, extent->bottom);
    double enter = x.enter > y.enter ? x.enter : y.enter;
    double leave = x.leave < y.leave ? x.leave : y.leave;

    return enter <= leave && leave >= 0 ? enter : INFINITY;
}

/* The box round a piece of a ray, with a little to spare for seams and for rounding. */
static dn_shape box_of_piece(const dn_ray *ray, double start, double length) {
    double middle = start + length / 2;
    double spare = length / 64 + DN_WIDEST_SEAM;

    return (dn_shape){ray->x + ray->along_x * middle, ray->y + ray->along_y * middle,
                      fabs(ray->along_x) * length / 2, fabs(ray->along_y) * length / 2, spare};
}

/* Goes a piece at a time, until the rest would cost more than trying every body. */
static void find_first(search *query, const dn_body_grid *grid) {
    const dn_space *space = query->filter.space;
    double length = 2 * cell_size_of(grid);

    for (size_t piece = 0; (double)piece * length <= query->gap.distance; piece++) {
        if ((double)piece * bodies_per_piece >= (double)grid->count) {
            offer_crossed_in(query, dn_scan_all(space, grid));
            return;
        }

        dn_shape box = box_of_piece(&query->ray, (double)piece * length, length);
        offer_crossed_in(query, dn_scan_near(space, grid, box));
    }
}

dn_hit dn_raycast(dn_registry *world, dn_vec2 from, dn_vec2 to, uint32_t mask, dn_entity ignore) {
    dn_space *space = dn_collision_space(world, __func__);
    double dx = (double)to.x - from.x;
    double dy = (double)to.y - from.y;
    double length = sqrt(dx * dx + dy * dy);

    if (!space || !isfinite(length)) {
        return (dn_hit){0};
    }

    dn_ray ray = {from.x, from.y, 0, 0, length};
    if (length > 0) {
        ray.along_x = dx / length;
        ray.along_y = dy / length;
    }

    search query = {{world, space, mask, ignore}, ray, .gap.distance = length};

    run(&query, space, (method){find_first, distance_along_ray, offer_crossed_leaf});
    if (query.best) {
        query.gap.normal = dn_exposed_normal(&query.filter, &ray, query.best, query.gap);
    }

    return hit_of(&query, ray.along_x, ray.along_y);
}
