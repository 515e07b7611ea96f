/* Points and rays in the seam between two bodies that abut. A ray is moved a little to each side,
 * and is in a seam where it has a body on both. */
#include "collision/seam.h"

#include "collision/scan.h"
#include "core/array.h"
#include "core/min_max.h"

/* Rounding may separate bodies by this, in pixels, plus a few of the steps between floats there. */
static const double least_slack = 1.0 / 1024;
static const double float_steps = 0x1p-22;

/* A ray that enters a body within this many slacks of getting beside it has met it squarely. */
static const double square_entry = 8;

/* How far rounding may have moved a body's outline along a unit vector. */
static double slack_of(const dn_body *body, double x, double y) {
    double magnitude = fabs(x) * (fabs((double)body->center.x) + body->half.x) +
                       fabs(y) * (fabs((double)body->center.y) + body->half.y);
    double slack = least_slack + magnitude * float_steps;

    return slack < DN_WIDEST_SEAM ? slack : DN_WIDEST_SEAM;
}

typedef bool body_test(const dn_body *other, void *user);

/* Tries the living bodies near a shape, other than `body`, until one passes. */
static bool any_neighbour(const dn_body_filter *filter, const dn_body *body, dn_shape near,
                          body_test *test, void *user) {
    const dn_space *space = filter->space;

    near.radius += 2 * DN_WIDEST_SEAM;

    for (size_t i = 0; i < arrlenu(space->grids); i++) {
        dn_grid_scan scan = dn_scan_near(space, &space->grids[i], near);

        while ((space->grids[i].layers & filter->mask) && dn_scan_next(&scan)) {
            for (const dn_body *other = scan.first; other < scan.end; other++) {
                if (other != body && dn_filter_admits(filter, other) &&
                    dn_alive(filter->world, other->entity) && test(other, user)) {
                    return true;
                }
            }
        }
    }

    return false;
}

/* A shape that lies on a body's outline. */
typedef struct rim {
    const dn_body *body;
    dn_shape shape;
    dn_vec2 normal;
    double slack;
} rim;

static bool faces_rim(const dn_body *other, void *user) {
    const rim *on = user;
    dn_gap gap = dn_shape_gap(on->shape, dn_shape_of(other));
    double slack = on->slack + slack_of(other, on->normal.x, on->normal.y);

    return fabs(gap.distance) <= slack && dn_vec2_dot(gap.normal, on->normal) < 0 &&
           dn_shape_gap(dn_shape_of(on->body), dn_shape_of(other)).distance <= slack;
}

bool dn_seam_holds(const dn_body_filter *filter, const dn_body *body, dn_shape shape) {
    dn_gap gap = dn_shape_gap(shape, dn_shape_of(body));
    rim on = {body, shape, gap.normal, slack_of(body, gap.normal.x, gap.normal.y)};
    dn_body_filter all = {filter->world, filter->space, DN_ALL_LAYERS, filter->ignore};

    return gap.distance <= on.slack &&
           dn_fmin_double(shape.half_x, shape.half_y) + shape.radius <= on.slack &&
           any_neighbour(&all, body, shape, faces_rim, &on);
}

/* Where a ray, moved aside by the slack, is inside a body. A seam is where the ray has one body on
 * its left and another on its right at once. */
typedef struct flank {
    dn_span span;
    dn_gap entry; /* where the ray itself comes alongside */
} flank;

static bool flank_of(const dn_ray *ray, const dn_body *body, double aside, flank *found) {
    dn_ray moved = *ray;

    moved.x -= aside * ray->along_y;
    moved.y += aside * ray->along_x;
    if (!dn_ray_crosses(&moved, body, &found->span, &found->entry.normal)) {
        return false;
    }

    /* Circles touch at one point, in the middle of the chord. */
    dn_span span = found->span;
    found->entry.distance = body->round ? (span.enter + span.leave) / 2 : span.enter;
    return true;
}

typedef struct passage {
    const dn_ray *ray;
    flank own;
    double side; /* 1 or -1 */
    double slack;
    dn_gap *entry; /* the nearest so far */
} passage;

static bool close_passage(const dn_body *other, void *user) {
    const passage *way = user;
    const dn_ray *ray = way->ray;
    double slack = slack_of(other, ray->along_y, ray->along_x);
    double both = slack + way->slack;
    flank opposite;

    if (!flank_of(ray, other, -way->side * slack, &opposite)) {
        return false;
    }

    /* The body that comes alongside later is the one that is hit. A ray that sets out from the
     * mouth of a seam, away from it, is free. */
    double enter = dn_fmax_double(way->own.span.enter, opposite.span.enter);
    double leave = dn_fmin_double(way->own.span.leave, opposite.span.leave);
    double distance = way->own.entry.distance;

    if (enter <= leave + both && leave > both && opposite.entry.distance <= distance + both &&
        distance < way->entry->distance) {
        *way->entry = distance < 0 ? (dn_gap){0} : way->own.entry;
        return true;
    }

    return false;
}

/* Whether a ray's line cuts well into a body, and not along a side. It then finds no seam there. */
static bool cuts_squarely(const dn_ray *ray, const dn_body *body) {
    bool slants = fabs(ray->along_x) * square_entry > 1 && fabs(ray->along_y) * square_entry > 1;
    return (body->round || slants) && dn_ray_clearance(ray, body) < -DN_WIDEST_SEAM;
}

static void enter_seams(const dn_body_filter *filter, const dn_ray *ray, const dn_body *body,
                        dn_gap *entry) {
    passage way = {ray, .slack = slack_of(body, ray->along_y, ray->along_x), .entry = entry};

    for (int side = -1; side <= 1; side += 2) {
        way.side = side;

        if (flank_of(ray, body, side * way.slack, &way.own) && way.own.span.leave > 0) {
            double distance = dn_fmax_double(way.own.entry.distance, 0);
            dn_shape mouth = {.x = ray->x + ray->along_x * distance,
                              .y = ray->y + ray->along_y * distance};

            if (distance <= ray->length && distance + square_entry * way.slack < entry->distance) {
                any_neighbour(filter, body, mouth, close_passage, &way);
            }
        }
    }
}

bool dn_ray_meets(const dn_body_filter *filter, const dn_ray *ray, const dn_body *body,
                  dn_gap *entry) {
    if (!dn_ray_enters(ray, body, entry)) {
        entry->distance = INFINITY;
    }

    if (ray->length == 0) {
        bool held = dn_seam_holds(filter, body, (dn_shape){.x = ray->x, .y = ray->y});
        *entry = held ? (dn_gap){0} : *entry;
    } else if (!cuts_squarely(ray, body)) {
        enter_seams(filter, ray, body, entry);
    }

    return entry->distance <= ray->length;
}

static bool holds_point(const dn_body *other, void *user) {
    return dn_shape_gap(*(const dn_shape *)user, dn_shape_of(other)).distance < 0;
}

dn_vec2 dn_exposed_normal(const dn_body_filter *filter, const dn_ray *ray, const dn_body *body,
                          dn_gap entry) {
    bool across = entry.normal.x != 0;
    double along = across ? ray->along_y : ray->along_x;

    if (body->round || along == 0 || (!across && entry.normal.y == 0)) {
        return entry.normal;
    }

    /* The box's other side that faces the ray, and how far the hit is from that. */
    dn_vec2 other = across ? (dn_vec2){0, -dn_sign_of(along)} : (dn_vec2){-dn_sign_of(along), 0};
    double x = ray->x + ray->along_x * entry.distance;
    double y = ray->y + ray->along_y * entry.distance;
    double depth = across ? body->half.y - (y - body->center.y) * other.y
                          : body->half.x - (x - body->center.x) * other.x;
    double margin = square_entry * slack_of(body, 1, 1);
    dn_shape beyond = {.x = x + (entry.normal.x - other.x) * margin,
                       .y = y + (entry.normal.y - other.y) * margin};

    return depth <= margin && any_neighbour(filter, body, beyond, holds_point, &beyond)
               ? other
               : entry.normal;
}
