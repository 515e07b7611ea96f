/* The collider that is nearest to a point. */
#include "collision/scan.h"
#include "collision/seam.h"
#include "collision/system.h"
#include "core/array.h"

typedef struct search {
    dn_body_filter filter;
    dn_xy point;
    size_t tried;

    const dn_body *best;
    dn_gap gap; /* of the best; until there is one, its distance is the limit */
} search;

static bool holds_point(const search *query, const dn_body *body) {
    dn_edge edges[4];

    return dn_piece_holds(&query->filter, dn_convex_of(&query->filter.space->convexes, body, edges),
                          query->point);
}

static inline void offer(search *query, const dn_body *body) {
    if (!dn_filter_admits(&query->filter, body->entity, body->layers)) {
        return;
    }

    dn_gap gap = dn_round_box_gap((dn_round_box){.center = query->point}, dn_round_box_of(body));

    if (body->convex && gap.distance <= query->gap.distance + DN_WIDEST_SEAM) {
        gap = dn_point_gap(query->point,
                           dn_convex_list_at(&query->filter.space->convexes, body->convex - 1u));
    }

    if (gap.distance < 0 || (gap.distance <= DN_WIDEST_SEAM && holds_point(query, body))) {
        gap = (dn_gap){0};
    }

    bool better = gap.distance == query->gap.distance ? dn_body_wins_tie(body, query->best)
                                                      : gap.distance < query->gap.distance;

    if (better && dn_alive(query->filter.world, body->entity)) {
        query->best = body;
        query->gap = gap;
    }
}

static void offer_leaf(uint32_t id, void *user) {
    search *query = user;
    offer(query, &query->filter.space->bodies[id]);
}

static double beyond(double position, double low, double high) {
    return dn_most(dn_most(low - position, position - high), 0);
}

static double distance_from_point(const dn_extent *extent, const void *user) {
    dn_xy point = ((const search *)user)->point;
    dn_xy gap = {beyond(point.x, extent->left, extent->right),
                 beyond(point.y, extent->top, extent->bottom)};

    return dn_xy_length(gap) * (1 - DN_TREE_ROUNDING);
}

/* Searches ever wider, until what is left could be no nearer than the best. */
static void search_grid(search *query, const dn_body_grid *grid) {
    double radius = dn_cell_size_of(grid) / 4;

    for (bool done = false; !done;) {
        radius = dn_least(radius * 2, query->gap.distance);
        dn_round_box circle = {query->point, .radius = radius + DN_WIDEST_SEAM};
        dn_grid_scan scan = dn_scan_near(query->filter.space, grid, circle);

        while (dn_scan_next(&scan)) {
            query->tried += dn_scan_cost(&scan);

            for (const dn_body *body = scan.first; body < scan.end; body++) {
                offer(query, body);
            }
        }

        done = query->gap.distance <= radius || dn_scan_is_all(&scan);
    }
}

static void search_space(search *query, dn_space *space) {
    uint32_t mask = query->filter.mask;
    const dn_tree *tree = dn_space_tree(space, mask);

    if (tree) {
        dn_tree_find(tree, &(dn_tree_search){mask, distance_from_point, &query->gap.distance,
                                             offer_leaf, query});
        return;
    }

    for (size_t i = 0; i < arrlenu(space->grids); i++) {
        if (space->grids[i].layers & mask) {
            search_grid(query, &space->grids[i]);
        }
    }

    dn_space_charge(space, mask, query->tried, 1);
}

dn_hit dn_nearest(dn_registry *world, dn_vec2 point, float range, uint32_t mask, dn_entity ignore) {
    dn_space *space = dn_collision_space(world, __func__);
    if (!space || !isfinite(point.x) || !isfinite(point.y) || !(range >= 0)) {
        return (dn_hit){0};
    }

    search query = {{world, space, mask, ignore, false}, dn_xy_of(point), .gap.distance = range};

    search_space(&query, space);
    if (!query.best) {
        return (dn_hit){0};
    }

    dn_gap gap = query.gap;
    return (dn_hit){
        .entity = query.best->entity,
        .point = dn_xy_narrow(dn_xy_sub(query.point, dn_xy_scale(gap.normal, gap.distance))),
        .normal = dn_xy_narrow(gap.normal),
        .distance = (float)gap.distance,
    };
}
