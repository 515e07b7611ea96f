/* Points and rays in the seam between two pieces that abut. A ray is moved a little to each side,
 * and is in a seam where it has a piece on both. No test here passes for a piece and itself. */
#include "collision/seam.h"

#include "collision/scan.h"
#include "core/array.h"

/* Rounding may separate pieces by this, in pixels, plus a few of the steps between floats there. */
static const double least_slack = 1.0 / 1024;
static const double float_steps = 0x1p-22;

/* A ray that enters a piece within this many slacks of getting beside it has met it squarely. */
static const double square_entry = 8;

/* How far rounding may have moved a piece's outline along a unit vector. */
static double slack_of(dn_convex piece, dn_xy direction) {
    dn_extent box = dn_convex_extent(piece);
    double magnitude = fabs(direction.x) * dn_most(-box.left, box.right) +
                       fabs(direction.y) * dn_most(-box.top, box.bottom);

    return dn_least(least_slack + magnitude * float_steps, DN_WIDEST_SEAM);
}

typedef bool piece_test(dn_convex other, void *user);

typedef struct neighbours {
    const dn_body_filter *filter;
    piece_test *test;
    void *user;
    bool passed;
} neighbours;

static void try_terrain(const dn_piece *piece, void *user) {
    neighbours *near = user;

    if (dn_filter_admits(near->filter, piece->entity, piece->layers)) {
        near->passed = near->passed || near->test(piece->convex, near->user);
    }
}

static void try_grid(neighbours *near, const dn_body_grid *grid, dn_extent area) {
    const dn_body_filter *filter = near->filter;
    dn_grid_scan scan = dn_scan_near(filter->space, grid, dn_round_box_in(area));
    dn_edge edges[4];

    while (dn_scan_next(&scan)) {
        for (const dn_body *other = scan.first; other < scan.end && !near->passed; other++) {
            near->passed =
                dn_filter_admits(filter, other->entity, other->layers) &&
                dn_extents_meet(dn_round_box_extent(dn_round_box_of(other)), area) &&
                dn_alive(filter->world, other->entity) &&
                near->test(dn_convex_of(&filter->space->convexes, other, edges), near->user);
        }
    }
}

/* Tries the pieces near an area until one passes. */
static bool any_neighbour(const dn_body_filter *filter, dn_extent area, piece_test *test,
                          void *user) {
    const dn_space *space = filter->space;
    neighbours near = {filter, test, user, false};

    area = dn_extent_grow(area, (dn_xy){4 * DN_WIDEST_SEAM, 4 * DN_WIDEST_SEAM});

    for (size_t i = 0; i < arrlenu(space->grids) && !near.passed; i++) {
        if (space->grids[i].layers & filter->mask) {
            try_grid(&near, &space->grids[i], area);
        }
    }

    if (filter->has_terrain && !near.passed) {
        dn_terrains_search(space->terrains,
                           &(dn_piece_search){area, filter->mask, 0, try_terrain, &near});
    }

    return near.passed;
}

/* A probe that lies on a piece's outline. */
typedef struct rim {
    dn_convex piece, probe;
    dn_xy normal;
    double slack;
} rim;

static bool faces_rim(dn_convex other, void *user) {
    const rim *on = user;
    dn_gap gap = dn_convex_gap(on->probe, other);
    double slack = on->slack + slack_of(other, on->normal);

    return fabs(gap.distance) <= slack && dn_xy_dot(gap.normal, on->normal) < 0 &&
           dn_convex_gap(on->piece, other).distance <= slack;
}

static bool is_in_seam(const dn_body_filter *filter, dn_convex piece, dn_convex probe) {
    dn_gap gap = dn_convex_gap(probe, piece);
    rim on = {piece, probe, gap.normal, slack_of(piece, gap.normal)};

    return gap.distance <= on.slack && dn_convex_width(probe) / 2 <= on.slack &&
           any_neighbour(filter, dn_convex_extent(probe), faces_rim, &on);
}

bool dn_seam_holds(const dn_body_filter *filter, dn_convex piece, dn_convex probe) {
    dn_body_filter all = *filter;

    all.mask = DN_ALL_LAYERS;
    return is_in_seam(&all, piece, probe);
}

bool dn_piece_holds(const dn_body_filter *filter, dn_convex piece, dn_xy point) {
    double distance = dn_point_gap(point, piece).distance;
    dn_edge edges[4];

    return distance < 0 ||
           (distance <= DN_WIDEST_SEAM &&
            dn_seam_holds(filter, piece, dn_convex_segment(edges, point, point, 0)));
}

/* Where a ray, moved aside by the slack, is inside a piece. A seam is where the ray has one piece
 * on its left and another on its right at once. */
typedef struct flank {
    dn_span span;
    double entry; /* where the ray itself comes alongside */
} flank;

static bool flank_of(const dn_ray *ray, dn_convex piece, double aside, flank *found) {
    dn_ray moved = *ray;

    moved.from = dn_xy_add(ray->from, dn_xy_scale(dn_xy_turn(ray->along), aside));
    if (!dn_convex_span(piece, &moved, &found->span)) {
        return false;
    }

    /* Circles touch at one point, in the middle of the chord. */
    dn_span span = found->span;
    found->entry = dn_convex_is_circle(piece) ? (span.enter + span.leave) / 2 : span.enter;
    return true;
}

typedef struct passage {
    const dn_ray *ray;
    flank own;
    double side; /* 1 or -1 */
    double slack;
    dn_gap *entry; /* the nearest so far */
} passage;

static bool close_passage(dn_convex other, void *user) {
    const passage *way = user;
    double slack = slack_of(other, dn_xy_turn(way->ray->along));
    double both = slack + way->slack;
    flank opposite;

    if (!flank_of(way->ray, other, -way->side * slack, &opposite)) {
        return false;
    }

    /* The piece that comes alongside later is the one that is hit. A ray that sets out from the
     * mouth of a seam, away from it, is free. */
    double enter = dn_most(way->own.span.enter, opposite.span.enter);
    double leave = dn_least(way->own.span.leave, opposite.span.leave);
    double distance = way->own.entry;

    if (enter <= leave + both && leave > both && opposite.entry <= distance + both &&
        distance < way->entry->distance) {
        *way->entry = distance < 0 ? (dn_gap){0} : (dn_gap){distance, way->own.span.normal};
        return true;
    }

    return false;
}

static void enter_seams(const dn_body_filter *filter, const dn_ray *ray, dn_convex piece,
                        dn_gap *entry) {
    passage way = {ray, .slack = slack_of(piece, dn_xy_turn(ray->along)), .entry = entry};

    for (int side = -1; side <= 1; side += 2) {
        way.side = side;

        if (flank_of(ray, piece, side * way.slack, &way.own) && way.own.span.leave > 0) {
            double distance = dn_most(way.own.entry, 0);
            dn_xy mouth = dn_ray_at(ray, distance);

            if (distance <= ray->length && distance + square_entry * way.slack < entry->distance) {
                any_neighbour(filter, dn_extent_between(mouth, mouth), close_passage, &way);
            }
        }
    }
}

bool dn_ray_meets(const dn_body_filter *filter, const dn_ray *ray, dn_convex piece, dn_gap *entry) {
    dn_edge edges[4];
    dn_span span;

    *entry = (dn_gap){0};
    if (ray->length == 0) {
        return dn_piece_holds(filter, piece, ray->from);
    }

    if (!dn_convex_span(piece, ray, &span)) {
        entry->distance = INFINITY;
    } else if (span.enter < 0 && dn_point_gap(ray->from, piece).distance < 0) {
        return true;
    } else {
        /* Rounding may put the outline just behind a ray that starts on it. */
        bool is_ahead = span.enter >= 0 || span.enter + span.leave > 0;
        *entry = (dn_gap){is_ahead ? dn_most(span.enter, 0) : INFINITY, span.normal};
    }

    /* One that sets out from a seam, such as a cut through a concave polygon, is inside. */
    if (entry->distance <= DN_WIDEST_SEAM &&
        is_in_seam(filter, piece, dn_convex_segment(edges, ray->from, ray->from, 0))) {
        *entry = (dn_gap){0};
        return true;
    }

    enter_seams(filter, ray, piece, entry);
    return entry->distance <= ray->length;
}

static bool holds_point(dn_convex other, void *user) {
    return dn_point_gap(*(const dn_xy *)user, other).distance < 0;
}

dn_xy dn_exposed_normal(const dn_body_filter *filter, const dn_ray *ray, dn_convex piece,
                        dn_gap entry) {
    if (piece.radius > 0 || dn_xy_is_zero(entry.normal)) {
        return entry.normal;
    }

    dn_xy point = dn_ray_at(ray, entry.distance);
    dn_xy side = dn_xy_turn(entry.normal);
    double margin = square_entry * slack_of(piece, (dn_xy){1, 1});

    /* Another edge that faces the ray, and that the hit is on too. */
    for (const dn_edge *edge = piece.edges; edge < piece.edges + piece.count; edge++) {
        double bend = dn_xy_dot(edge->normal, side);

        if (fabs(bend) > 1e-9 && dn_xy_dot(edge->normal, ray->along) < 0 &&
            dn_xy_dot(edge->normal, dn_xy_sub(edge->start, point)) <= margin) {
            dn_xy beyond = dn_xy_add(point, dn_xy_add(dn_xy_scale(entry.normal, margin / 2),
                                                      dn_xy_scale(side, -copysign(margin, bend))));

            if (any_neighbour(filter, dn_extent_between(beyond, beyond), holds_point, &beyond)) {
                return edge->normal;
            }
        }
    }

    return entry.normal;
}
