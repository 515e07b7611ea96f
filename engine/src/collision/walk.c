#include "collision/walk.h"

#include "collision/scan.h"
#include "core/array.h"

/* A stretch of a ray costs about as much as trying this many bodies. */
static const double bodies_per_stretch = 4;

/* Whether a body is near enough to the ray's line to be worth trying. */
static inline bool is_near_line(const dn_walk *walk, const dn_body *body) {
    dn_xy along = walk->ray.along;
    dn_xy across = {fabs(along.y), fabs(along.x)};
    double aside = dn_xy_cross(along, dn_xy_sub(dn_xy_of(body->center), walk->ray.from));
    double reach = body->round ? body->half.x : dn_xy_dot(dn_xy_of(body->half), across);

    return fabs(aside) - reach - dn_xy_dot(walk->half, across) <= DN_WIDEST_SEAM;
}

static size_t visit_scan(const dn_walk *walk, dn_grid_scan scan) {
    size_t tried = 0;

    while (dn_scan_next(&scan)) {
        tried += dn_scan_cost(&scan);

        for (const dn_body *body = scan.first; body < scan.end; body++) {
            if (is_near_line(walk, body)) {
                walk->visit(body, walk->user);
            }
        }
    }

    return tried;
}

dn_extent dn_walk_stretch(const dn_walk *walk, double start, double length) {
    double spare = length / 64 + DN_WIDEST_SEAM;
    dn_extent line =
        dn_extent_between(dn_ray_at(&walk->ray, start), dn_ray_at(&walk->ray, start + length));

    return dn_extent_grow(line, (dn_xy){walk->half.x + spare, walk->half.y + spare});
}

/* Goes a stretch at a time, until the rest would cost more than trying every body. */
size_t dn_walk_grid(const dn_space *space, const dn_body_grid *grid, const dn_walk *walk) {
    double length = 2 * (dn_cell_size_of(grid) + dn_most(walk->half.x, walk->half.y));
    size_t tried = 0;

    for (size_t i = 0; (double)i * length <= *walk->limit; i++) {
        if ((double)i * bodies_per_stretch >= (double)grid->count) {
            return tried + visit_scan(walk, dn_scan_all(space, grid));
        }

        double start = (double)i * length;
        dn_extent area = dn_walk_stretch(walk, start, dn_least(length, *walk->limit - start));

        tried += visit_scan(walk, dn_scan_near(space, grid, dn_round_box_in(area)));
    }

    return tried;
}

/* Narrows a span to where the ray is between two opposite sides of a box. */
static void clip(dn_span *span, double offset, double half, double along) {
    half += fabs(offset) * DN_TREE_ROUNDING;

    if (along != 0) {
        span->enter = dn_most(span->enter, (offset - copysign(half, along)) / along);
        span->leave = dn_least(span->leave, (offset + copysign(half, along)) / along);
    } else if (fabs(offset) > half) {
        span->leave = -1;
    }
}

bool dn_walk_meets(const dn_walk *walk, dn_extent extent, dn_span *span) {
    dn_xy offset = dn_xy_sub(dn_extent_center(extent), walk->ray.from);
    dn_xy half = dn_xy_add(dn_extent_half(extent), walk->half);

    *span = (dn_span){.leave = walk->ray.length};
    clip(span, offset.x, half.x, walk->ray.along.x);
    clip(span, offset.y, half.y, walk->ray.along.y);
    return span->enter <= span->leave;
}

typedef struct descent {
    const dn_space *space;
    const dn_walk *walk;
} descent;

static double distance_along(const dn_extent *extent, const void *user) {
    dn_span span;
    return dn_walk_meets(((const descent *)user)->walk, *extent, &span) ? span.enter : INFINITY;
}

static void visit_leaf(uint32_t id, void *user) {
    const descent *down = user;
    down->walk->visit(&down->space->bodies[id], down->walk->user);
}

void dn_walk_space(dn_space *space, uint32_t mask, const dn_walk *walk) {
    const dn_tree *tree = dn_space_tree(space, mask);
    size_t tried = 0;

    if (tree) {
        descent down = {space, walk};

        dn_tree_find(tree, &(dn_tree_search){mask, distance_along, walk->limit, visit_leaf, &down});
        return;
    }

    for (size_t i = 0; i < arrlenu(space->grids); i++) {
        if (space->grids[i].layers & mask) {
            tried += dn_walk_grid(space, &space->grids[i], walk);
        }
    }

    dn_space_charge(space, mask, tried, 1);
}
