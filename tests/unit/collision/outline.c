#include "outline.h"

#include <math.h>

static void add_point(outline *shape, dn_transform pose, double x, double y) {
    double across = x * pose.scale.x;
    double down = y * pose.scale.y;

    shape->x[shape->count] =
        pose.position.x + across * cos(pose.rotation) - down * sin(pose.rotation);
    shape->y[shape->count++] =
        pose.position.y + across * sin(pose.rotation) + down * cos(pose.rotation);
}

static void add_box(outline *shape, dn_transform pose, dn_vec2 size) {
    for (int i = 0; i < 4; i++) {
        add_point(shape, pose, size.x * (i == 1 || i == 2 ? 0.5 : -0.5),
                  size.y * (i < 2 ? -0.5 : 0.5));
    }
}

static void add_capsule(outline *shape, dn_transform pose, dn_vec2 size) {
    double width = fabs((double)size.x * pose.scale.x);
    double height = fabs((double)size.y * pose.scale.y);
    double radius = fmin(width, height) / 2;

    pose.scale = (dn_vec2){1, 1};
    add_point(shape, pose, width / 2 - radius, height / 2 - radius);
    add_point(shape, pose, radius - width / 2, radius - height / 2);
    shape->radius += radius;
}

outline outline_of(const dn_registry *world, const dn_collider *collider, dn_transform pose) {
    outline shape = {.radius = collider->radius * fmax(fabsf(pose.scale.x), fabsf(pose.scale.y))};

    add_point(&shape, pose, collider->offset.x, collider->offset.y);
    pose.position = (dn_vec2){(float)shape.x[0], (float)shape.y[0]};

    if (collider->shape == DN_SHAPE_UPRIGHT && collider->radius > 0) {
        return shape;
    }

    shape.count = 0;
    shape.is_filled = collider->shape != DN_SHAPE_CHAIN && collider->shape != DN_SHAPE_CAPSULE;
    pose.rotation = collider->shape == DN_SHAPE_UPRIGHT ? 0 : pose.rotation;

    if (collider->shape == DN_SHAPE_CAPSULE) {
        add_capsule(&shape, pose, collider->size);
    } else if (collider->shape <= DN_SHAPE_BOX) {
        add_box(&shape, pose, collider->size);
    }

    for (int i = 0; i < DN_LIST_COUNT(world, collider->points); i++) {
        dn_vec2 point = *DN_LIST_GET(world, collider->points, i);
        add_point(&shape, pose, point.x, point.y);
    }

    return shape;
}

outline outline_point(double x, double y) {
    return (outline){{x}, {y}, .count = 1};
}

outline outline_moved(outline shape, double x, double y) {
    for (int i = 0; i < shape.count; i++) {
        shape.x[i] += x;
        shape.y[i] += y;
    }

    return shape;
}

/* The end of the side that starts at a point. That of a line's last is the point itself. */
static int end_of(const outline *shape, int i) {
    return i + 1 < shape->count ? i + 1 : (shape->is_filled ? 0 : i);
}

static double squared_distance(const outline *shape, int i, double x, double y) {
    double dx = shape->x[end_of(shape, i)] - shape->x[i];
    double dy = shape->y[end_of(shape, i)] - shape->y[i];
    double along = (x - shape->x[i]) * dx + (y - shape->y[i]) * dy;
    double t = along <= 0 ? 0 : (along >= dx * dx + dy * dy ? 1 : along / (dx * dx + dy * dy));

    x -= shape->x[i] + t * dx;
    y -= shape->y[i] + t * dy;
    return x * x + y * y;
}

static bool is_left_of(const outline *shape, int i, double x, double y) {
    int end = end_of(shape, i);

    return (shape->x[end] - shape->x[i]) * (y - shape->y[i]) >
           (shape->y[end] - shape->y[i]) * (x - shape->x[i]);
}

static bool straddles(const outline *a, int i, const outline *b, int k) {
    return is_left_of(a, i, b->x[k], b->y[k]) !=
           is_left_of(a, i, b->x[end_of(b, k)], b->y[end_of(b, k)]);
}

/* By the parity of the sides to one hand. */
static bool holds(const outline *shape, double x, double y) {
    bool inside = false;

    for (int i = 0; shape->is_filled && i < shape->count; i++) {
        int end = end_of(shape, i);

        if ((shape->y[i] > y) != (shape->y[end] > y)) {
            inside ^= is_left_of(shape, i, x, y) == (shape->y[end] > y);
        }
    }

    return inside;
}

double outlines_apart(const outline *a, const outline *b) {
    double least = holds(a, b->x[0], b->y[0]) || holds(b, a->x[0], a->y[0]) ? 0 : INFINITY;

    for (int i = 0; i < a->count && least > 0; i++) {
        for (int k = 0; k < b->count; k++) {
            double first = squared_distance(a, i, b->x[k], b->y[k]);
            double second = squared_distance(b, k, a->x[i], a->y[i]);

            least = first < least ? first : least;
            least = second < least ? second : least;
            least = straddles(a, i, b, k) && straddles(b, k, a, i) ? 0 : least;
        }
    }

    return sqrt(least) - a->radius - b->radius;
}

/* Nothing can touch before it has gone as far as they are apart. */
double outline_reach(const outline *a, const outline *b, double x, double y, double margin) {
    double length = hypot(x, y);

    for (double gone = 0; gone <= length;) {
        outline moved = outline_moved(*a, x * gone / length, y * gone / length);
        double apart = outlines_apart(&moved, b);

        if (apart <= margin) {
            return gone;
        }

        gone += fmax(apart - margin, 1e-4);
    }

    return INFINITY;
}

/* Points that go once round the middle never cross, and on a circle they are convex. */
static void add_star(dn_registry *world, dn_random *random, dn_collider *collider, float size,
                     bool is_round) {
    int count = dn_random_int(random, 3, is_round ? 10 : OUTLINE_LIMIT / 2);
    float way = dn_random_int(random, 0, 1) ? 2 * DN_PI : -2 * DN_PI;

    for (int i = 0; i < count; i++) {
        float angle = ((float)i + dn_random_float(random, 0, 0.45f)) * way / (float)count;
        float reach = size * (is_round ? 0.5f : dn_random_float(random, 0.1f, 0.7f));

        DN_LIST_APPEND(world, collider->points, dn_vec2_scale(dn_vec2_from_angle(angle), reach));
    }
}

dn_collider outline_random_collider(dn_registry *world, dn_random *random, float size,
                                    bool *is_convex) {
    dn_collider collider = {.shape = dn_random_int(random, DN_SHAPE_UPRIGHT, DN_SHAPE_CHAIN)};

    collider.size.x = size * dn_random_float(random, 0.05f, 1);
    collider.size.y = size * dn_random_float(random, 0.05f, 1);
    collider.radius = dn_random_int(random, 0, 2) ? 0 : size * dn_random_float(random, 0.02f, 0.3f);
    collider.offset.x = dn_random_int(random, 0, 3) ? 0 : size / 4;
    *is_convex = collider.shape != DN_SHAPE_CHAIN;

    if (collider.shape >= DN_SHAPE_POLYGON) {
        *is_convex = *is_convex && dn_random_int(random, 0, 1);
        add_star(world, random, &collider, size, *is_convex);
    }

    return collider;
}

dn_transform outline_random_pose(dn_random *random, float side) {
    dn_transform pose = dn_transform_at(dn_random_float(random, 0, side), 0);

    pose.position.y = dn_random_float(random, 0, side);
    pose.rotation = dn_random_int(random, 0, 4) ? dn_random_float(random, -7, 7) : 0;

    if (dn_random_int(random, 0, 2) == 0) {
        pose.scale.x = dn_random_float(random, 0.5f, 2);
        pose.scale.y = dn_random_int(random, 0, 1) ? -1 : 1.5f;
    }

    return pose;
}
