/* Making convex pieces and their hulls, and measuring them. */
#include "collision/convex.h"

#include "core/array.h"

/* A polygon whose area is a smaller part of its length squared is taken for a segment. */
static const double flat = 1e-12;

dn_convex dn_convex_box(dn_edge edges[4], dn_xy center, dn_xy half, double radius) {
    dn_extent box = dn_extent_grow(dn_extent_between(center, center), half);

    edges[0] = (dn_edge){{box.left, box.top}, {0, -1}};
    edges[1] = (dn_edge){{box.right, box.top}, {1, 0}};
    edges[2] = (dn_edge){{box.right, box.bottom}, {0, 1}};
    edges[3] = (dn_edge){{box.left, box.bottom}, {-1, 0}};
    return (dn_convex){edges, 4, radius};
}

static dn_xy normal_of(dn_xy side) {
    double length = dn_xy_length(side);
    return (dn_xy){side.y / length, -side.x / length};
}

dn_convex dn_convex_segment(dn_edge edges[4], dn_xy from, dn_xy to, double radius) {
    if (dn_xy_equal(from, to)) {
        return dn_convex_box(edges, from, (dn_xy){0, 0}, radius);
    }

    dn_xy normal = normal_of(dn_xy_sub(to, from));

    edges[0] = (dn_edge){from, normal};
    edges[1] = (dn_edge){to, dn_xy_turn(normal)};
    edges[2] = (dn_edge){to, dn_xy_negate(normal)};
    edges[3] = (dn_edge){from, dn_xy_negate(dn_xy_turn(normal))};
    return (dn_convex){edges, 4, radius};
}

static dn_xy farthest_from(dn_xy point, const dn_xy *corners, int count) {
    dn_xy farthest = point;

    for (int i = 0; i < count; i++) {
        if (dn_xy_length(dn_xy_sub(corners[i], point)) > dn_xy_length(dn_xy_sub(farthest, point))) {
            farthest = corners[i];
        }
    }

    return farthest;
}

dn_convex dn_convex_polygon(dn_edge edges[DN_EDGE_LIMIT], const dn_xy *corners, int count,
                            dn_xy origin, double radius) {
    double area = 0;
    double size = 0;

    for (int i = 2; i < count; i++) {
        dn_xy spoke = dn_xy_sub(corners[i], corners[0]);

        area += dn_xy_cross(dn_xy_sub(corners[i - 1], corners[0]), spoke);
        size += dn_xy_dot(spoke, spoke);
    }

    if (fabs(area) <= size * flat) {
        dn_xy end = farthest_from(corners[0], corners, count);
        dn_xy start = farthest_from(end, corners, count);

        return dn_convex_segment(edges, dn_xy_add(origin, start), dn_xy_add(origin, end), radius);
    }

    dn_convex convex = {edges, 0, radius};
    dn_xy from = corners[0];

    for (int i = 1; i <= count; i++) {
        dn_xy to = corners[i == count ? 0 : (area > 0 ? i : count - i)];

        if (!dn_xy_equal(from, to)) {
            edges[convex.count++] =
                (dn_edge){dn_xy_add(origin, from), normal_of(dn_xy_sub(to, from))};
            from = to;
        }
    }

    return convex;
}

/* The edge whose normal is the first at or clockwise of a direction. Rounding may disorder edges
 * that are nearly in line, so those that face the other way are passed over. */
static int first_edge_from(dn_convex convex, dn_xy direction) {
    dn_xy before = convex.edges[convex.count - 1].normal;

    for (int i = 0; i < convex.count; i++) {
        dn_xy normal = convex.edges[i].normal;

        if (dn_xy_cross(direction, before) < 0 && dn_xy_cross(direction, normal) >= 0 &&
            dn_xy_dot(direction, dn_xy_add(before, normal)) > -1) {
            return i;
        }

        before = normal;
    }

    return 0;
}

/* The edges of the one and of the other's mirror image, merged in order of their normals (de Berg
 * and others, "Computational Geometry", section 13.3). */
dn_convex dn_convex_hull(dn_edge edges[DN_HULL_EDGE_LIMIT], dn_convex fixed, dn_convex moving) {
    int at = first_edge_from(moving, dn_xy_negate(fixed.edges[0].normal));
    int count = 0;
    int i = 0;
    int k = 0;

    do {
        const dn_edge *own = &fixed.edges[i < fixed.count ? i : 0];
        const dn_edge *other = &moving.edges[at];
        dn_xy mirrored = dn_xy_negate(other->normal);
        double turn = dn_xy_cross(own->normal, mirrored);
        bool takes_own = (i < fixed.count) & ((k == moving.count) | !(turn < 0));
        bool takes_other = (k < moving.count) & (!takes_own | (turn == 0));

        edges[count++] =
            (dn_edge){dn_xy_sub(own->start, other->start), takes_own ? own->normal : mirrored};
        i += takes_own;
        k += takes_other;
        at += takes_other;
        at = at == moving.count ? 0 : at;
    } while (i < fixed.count || k < moving.count);

    return (dn_convex){edges, count, fixed.radius + moving.radius};
}

dn_extent dn_convex_extent(dn_convex convex) {
    dn_extent extent = DN_NOWHERE;

    for (int i = 0; i < convex.count; i++) {
        dn_xy corner = convex.edges[i].start;
        dn_extent_enclose(&extent, (dn_extent){corner.x, corner.y, corner.x, corner.y});
    }

    return dn_extent_grow(extent, (dn_xy){convex.radius, convex.radius});
}

double dn_convex_support(dn_convex convex, dn_xy direction) {
    double most = -INFINITY;

    for (int i = 0; i < convex.count; i++) {
        most = dn_most(most, dn_xy_dot(convex.edges[i].start, direction));
    }

    return most;
}

double dn_convex_width(dn_convex convex) {
    double least = INFINITY;

    for (int i = 0; i < convex.count; i++) {
        const dn_edge *edge = &convex.edges[i];

        least = dn_least(least, dn_xy_dot(edge->start, edge->normal) +
                                    dn_convex_support(convex, dn_xy_negate(edge->normal)));
    }

    return least + 2 * convex.radius;
}

/* Between equals the more level edge wins, so that a corner which is met exactly is landed on. */
static bool beats(double value, const dn_edge *edge, double best, const dn_edge *holder) {
    return value == best ? fabs(edge->normal.y) > fabs(holder->normal.y) : value > best;
}

/* The end of an edge that a point lies beyond, or NULL if it lies alongside. */
static const dn_xy *corner_beside(dn_convex convex, const dn_edge *edge, dn_xy point) {
    const dn_edge *next = edge + 1 < convex.edges + convex.count ? edge + 1 : convex.edges;
    dn_xy along = dn_xy_turn(edge->normal);

    if (dn_xy_dot(along, dn_xy_sub(point, edge->start)) < 0) {
        return &edge->start;
    }

    return dn_xy_dot(along, dn_xy_sub(point, next->start)) > 0 ? &next->start : NULL;
}

/* What is nearest is the edge whose line the point is farthest outside, or an end of that edge. */
dn_gap dn_point_gap(dn_xy point, dn_convex convex) {
    const dn_edge *nearest = convex.edges;
    double outside = -INFINITY;

    for (const dn_edge *edge = convex.edges; edge < convex.edges + convex.count; edge++) {
        double distance = dn_xy_dot(edge->normal, dn_xy_sub(point, edge->start));
        bool wins = beats(distance, edge, outside, nearest);

        nearest = wins ? edge : nearest;
        outside = dn_most(distance, outside);
    }

    const dn_xy *corner = outside > 0 ? corner_beside(convex, nearest, point) : NULL;
    if (!corner) {
        return (dn_gap){outside - convex.radius, nearest->normal};
    }

    dn_ray away = dn_ray_of(*corner, dn_xy_sub(point, *corner));
    return (dn_gap){away.length - convex.radius, away.length > 0 ? away.along : nearest->normal};
}

dn_gap dn_convex_gap(dn_convex convex, dn_convex other) {
    dn_edge edges[DN_HULL_EDGE_LIMIT];
    return dn_point_gap((dn_xy){0, 0}, dn_convex_hull(edges, other, convex));
}

/* A slide along an edge drifts into it by less than this fraction of its length. */
static const double parallel = 1e-12;

/* By the sides of the line that its ends lie on. Two segments agree about the end that they share,
 * so no rounding lets a ray through a joint. */
static bool segment_span(dn_xy from, dn_xy to, const dn_ray *ray, dn_span *span) {
    double first = dn_xy_cross(ray->along, dn_xy_sub(from, ray->from));
    double second = dn_xy_cross(ray->along, dn_xy_sub(to, ray->from));

    if (first == second || dn_least(first, second) > 0 || dn_most(first, second) < 0) {
        return false;
    }

    dn_xy normal = normal_of(first > second ? dn_xy_sub(to, from) : dn_xy_sub(from, to));
    double rate = dn_xy_dot(normal, ray->along);
    double distance = dn_xy_dot(normal, dn_xy_sub(from, ray->from)) / rate;

    *span = (dn_span){distance, distance, normal, false};
    return rate < -parallel;
}

static bool circle_span(dn_xy center, double radius, const dn_ray *ray, dn_span *span) {
    dn_xy offset = dn_xy_sub(center, ray->from);
    double ahead = dn_xy_dot(ray->along, offset);
    double aside = dn_xy_cross(ray->along, offset);

    if (fabs(aside) >= radius) {
        return false;
    }

    double half_chord = sqrt(radius * radius - aside * aside);
    dn_xy normal = {(aside * ray->along.y - half_chord * ray->along.x) / radius,
                    (-aside * ray->along.x - half_chord * ray->along.y) / radius};

    *span = (dn_span){ahead - half_chord, ahead + half_chord, normal, true};
    return true;
}

/* A line that enters or leaves by a mitred corner meets the piece at that corner's arc, or not at
 * all. */
static bool round_off(dn_convex convex, const dn_ray *ray, const dn_edge *in, const dn_edge *out,
                      dn_span *span) {
    const dn_xy *first = corner_beside(convex, in, dn_ray_at(ray, span->enter));
    const dn_xy *last = corner_beside(convex, out, dn_ray_at(ray, span->leave));
    dn_span exit = *span;

    if ((first && !circle_span(*first, convex.radius, ray, span)) ||
        (last && !circle_span(*last, convex.radius, ray, &exit))) {
        return false;
    }

    span->leave = exit.leave;
    return true;
}

static bool is_segment(dn_convex convex) {
    const dn_edge *edges = convex.edges;

    return convex.count == 4 && ((dn_xy_equal(edges[0].start, edges[3].start) &&
                                  dn_xy_equal(edges[1].start, edges[2].start)) ||
                                 (dn_xy_equal(edges[0].start, edges[1].start) &&
                                  dn_xy_equal(edges[2].start, edges[3].start)));
}

/* The line is clipped by each edge, moved out by the radius (Cyrus and Beck, 1978). */
bool dn_convex_span(dn_convex convex, const dn_ray *ray, dn_span *span) {
    const dn_edge *in = convex.edges;
    const dn_edge *out = convex.edges;

    if (convex.radius == 0 && is_segment(convex)) {
        return segment_span(convex.edges[0].start, convex.edges[2].start, ray, span);
    }

    if (convex.radius > 0 && dn_convex_is_circle(convex)) {
        return !dn_xy_is_zero(ray->along) &&
               circle_span(convex.edges[0].start, convex.radius, ray, span);
    }

    *span = (dn_span){.enter = -INFINITY, .leave = INFINITY};

    for (const dn_edge *edge = convex.edges; edge < convex.edges + convex.count; edge++) {
        double inside = convex.radius + dn_xy_dot(edge->normal, dn_xy_sub(edge->start, ray->from));
        double rate = dn_xy_dot(edge->normal, ray->along);

        if (fabs(rate) <= parallel) {
            if (inside <= 0) {
                return false;
            }
        } else if (rate < 0 && beats(inside / rate, edge, span->enter, in)) {
            span->enter = inside / rate;
            in = edge;
        } else if (rate > 0 && inside / rate < span->leave) {
            span->leave = inside / rate;
            out = edge;
        }
    }

    /* From far enough away, opposite sides are at one distance. */
    bool is_thin = span->enter == span->leave && convex.radius >= 0 &&
                   dn_xy_equal(in->normal, dn_xy_negate(out->normal));

    span->normal = in->normal;
    return (span->enter < span->leave || is_thin) && isfinite(span->enter + span->leave) &&
           (convex.radius <= 0 || round_off(convex, ray, in, out, span));
}

bool dn_hull_cast(dn_convex hull, const dn_ray *ray, double tolerance, dn_crossing *entry) {
    dn_convex shrunk = {hull.edges, hull.count, hull.radius - tolerance};
    dn_span deep, whole;

    if (!dn_convex_span(shrunk, ray, &deep) || deep.leave <= 0 || deep.enter >= ray->length) {
        return false;
    }

    /* A ray that rounding has left just past the tolerance must still not get deeper. */
    if (deep.enter < 0) {
        dn_gap gap = dn_point_gap(ray->from, hull);

        *entry = (dn_crossing){.normal = gap.normal, .sunk = -gap.distance};
        return entry->sunk < 2 * tolerance && dn_xy_dot(ray->along, gap.normal) < -parallel;
    }

    double touch = dn_most(dn_convex_span(hull, ray, &whole) ? whole.enter : deep.enter, 0);

    /* A slide along the tangent where it touches a curve never gets deeper. */
    dn_xy normal = deep.on_corner ? dn_point_gap(dn_ray_at(ray, touch), hull).normal : deep.normal;
    double sunk = dn_convex_support(hull, normal) + hull.radius - dn_xy_dot(normal, ray->from);

    *entry = (dn_crossing){touch / ray->length, deep.enter / ray->length, normal, sunk};
    return true;
}

uint32_t dn_convex_list_add(dn_convex_list *list, dn_convex convex) {
    dn_kept_convex kept = {(uint32_t)arrlenu(list->edges), (uint16_t)convex.count, false,
                           convex.radius};
    dn_edge *edges = arraddnptr(list->edges, (size_t)convex.count);

    for (int i = 0; i < convex.count; i++) {
        edges[i] = convex.edges[i];
    }

    arrput(list->items, kept);
    return (uint32_t)arrlenu(list->items) - 1;
}

void dn_convex_list_clear(dn_convex_list *list) {
    arrclear(list->items);
    arrclear(list->edges);
}

void dn_convex_list_free(dn_convex_list *list) {
    arrfree(list->items);
    arrfree(list->edges);
}
