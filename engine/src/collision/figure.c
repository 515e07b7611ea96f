#include "collision/figure.h"

#include "core/min_max.h"

/* Zero times anything but a finite number is NaN. */
static float taint_of(dn_vec2 v) {
    return 0 * v.x * v.y;
}

bool dn_figure_at(const dn_registry *world, const dn_collider *collider, const dn_affine *pose,
                  dn_figure *figure) {
    dn_collider_shape shape = collider->shape;
    bool is_round = !(collider->radius <= 0);
    bool is_upright = shape < DN_SHAPE_BOX || shape > DN_SHAPE_CHAIN;

    *figure = (dn_figure){
        .shape = is_upright ? DN_SHAPE_UPRIGHT : shape,
        .center = dn_xy_apply(pose, dn_xy_of(collider->offset)),
        .axes = {pose->x_axis, pose->y_axis, {0, 0}},
    };

    if (dn_shape_has_points(shape)) {
        figure->point_count = DN_LIST_COUNT(world, collider->points);
        figure->points = figure->point_count > 0 ? DN_LIST_ITEMS(world, collider->points) : NULL;
    } else if (!(is_upright && is_round)) {
        figure->half = (dn_vec2){fabsf(collider->size.x) / 2, fabsf(collider->size.y) / 2};
    }

    if (is_round || is_upright) {
        dn_vec2 scale = {dn_vec2_length(pose->x_axis), dn_vec2_length(pose->y_axis)};

        figure->radius = is_round ? collider->radius * dn_max(scale.x, scale.y) : 0;
        figure->axes = is_upright ? (dn_affine){{scale.x, 0}, {0, scale.y}, {0, 0}} : figure->axes;
    }

    float taint = taint_of(dn_xy_narrow(figure->center)) + taint_of(figure->half) +
                  taint_of(pose->x_axis) + taint_of(pose->y_axis) + 0 * (float)figure->radius;

    for (int i = 0; i < figure->point_count; i++) {
        taint += taint_of(figure->points[i]);
    }

    return taint == 0 && (figure->point_count > 0 || !dn_shape_has_points(shape));
}

dn_convex dn_convex_under(dn_edge edges[DN_EDGE_LIMIT], const dn_vec2 *corners, int count,
                          const dn_affine *axes, dn_xy origin) {
    dn_xy turned[DN_EDGE_LIMIT];

    turned[0] = dn_xy_linear(axes, dn_xy_of(corners[0]));

    for (int i = 1; i < count; i++) {
        turned[i] = dn_xy_linear(axes, dn_xy_of(corners[i]));
    }

    return dn_convex_polygon(edges, turned, count, origin, 0);
}

/* From the centre to the middles of two sides of its box. */
static dn_xy across_of(const dn_figure *figure) {
    return dn_xy_scale(dn_xy_of(figure->axes.x_axis), figure->half.x);
}

static dn_xy down_of(const dn_figure *figure) {
    return dn_xy_scale(dn_xy_of(figure->axes.y_axis), figure->half.y);
}

static dn_convex capsule_of(const dn_figure *figure, dn_edge edges[4]) {
    double width = dn_xy_length(across_of(figure));
    double height = dn_xy_length(down_of(figure));
    dn_xy end = {0, 0};

    if (width != height) {
        end = width > height ? dn_xy_scale(across_of(figure), (width - height) / width)
                             : dn_xy_scale(down_of(figure), (height - width) / height);
    }

    return dn_convex_segment(edges, dn_xy_sub(figure->center, end), dn_xy_add(figure->center, end),
                             dn_least(width, height) + figure->radius);
}

/* For a figure that has no points. */
static dn_convex only_piece_of(const dn_figure *figure, dn_edge edges[DN_EDGE_LIMIT]) {
    dn_xy across = across_of(figure);
    dn_xy down = down_of(figure);

    if (figure->shape == DN_SHAPE_CAPSULE) {
        return capsule_of(figure, edges);
    }

    /* In floats, as a body's size is. */
    if (figure->shape == DN_SHAPE_UPRIGHT) {
        return dn_convex_box(edges, figure->center, (dn_xy){(float)across.x, (float)down.y},
                             figure->radius);
    }

    dn_xy low = dn_xy_add(across, down);
    dn_xy high = dn_xy_sub(across, down);
    dn_xy corners[] = {dn_xy_negate(low), high, low, dn_xy_negate(high)};

    return dn_convex_polygon(edges, corners, 4, figure->center, figure->radius);
}

typedef struct placing {
    const dn_figure *figure;
    dn_convex_fn *visit;
    void *user;
} placing;

static void place_corners(const dn_vec2 *corners, int count, void *user) {
    const placing *to = user;
    dn_edge edges[DN_EDGE_LIMIT];
    dn_convex piece = dn_convex_under(edges, corners, count, &to->figure->axes, to->figure->center);

    piece.radius = to->figure->radius;
    to->visit(piece, to->user);
}

void dn_figure_split(const dn_figure *figure, dn_split_cache *cache, dn_convex_fn *visit,
                     void *user) {
    placing to = {figure, visit, user};
    dn_edge edges[DN_EDGE_LIMIT];

    if (figure->shape == DN_SHAPE_POLYGON) {
        dn_split_cached(cache, figure->points, figure->point_count, place_corners, &to);
    } else if (figure->shape == DN_SHAPE_CHAIN) {
        dn_split_chain(figure->points, figure->point_count, false, place_corners, &to);
    } else {
        visit(only_piece_of(figure, edges), user);
    }
}

dn_extent dn_figure_extent(const dn_figure *figure) {
    dn_extent extent = DN_NOWHERE;
    dn_edge edges[DN_EDGE_LIMIT];

    if (!dn_shape_has_points(figure->shape)) {
        return dn_convex_extent(only_piece_of(figure, edges));
    }

    for (int i = 0; i < figure->point_count; i++) {
        dn_xy point =
            dn_xy_add(figure->center, dn_xy_linear(&figure->axes, dn_xy_of(figure->points[i])));

        dn_extent_enclose(&extent, dn_extent_between(point, point));
    }

    return dn_extent_grow(extent, (dn_xy){figure->radius, figure->radius});
}

/* A convex polygon is at least twice as wide as its area over its perimeter. */
static double least_width_of(const dn_vec2 *points, int count) {
    double twice_area = 0;
    double perimeter = 0;

    for (int i = 0, last = count - 1; i < count; last = i++) {
        dn_xy side = dn_xy_sub(dn_xy_of(points[i]), dn_xy_of(points[last]));

        twice_area += dn_xy_cross(dn_xy_of(points[last]), side);
        perimeter += fabs(side.x) + fabs(side.y);
    }

    return perimeter > 0 ? fabs(twice_area) / perimeter : 0;
}

double dn_figure_least_width(const dn_figure *figure) {
    dn_xy x_axis = dn_xy_of(figure->axes.x_axis);
    dn_xy y_axis = dn_xy_of(figure->axes.y_axis);
    double width = 2 * dn_least(figure->half.x, figure->half.y);

    if (figure->shape == DN_SHAPE_POLYGON && dn_is_one_piece(figure->points, figure->point_count)) {
        width = least_width_of(figure->points, figure->point_count);
    }

    /* The least that the axes stretch anything, if they are square to each other. */
    double longest = sqrt(dn_most(dn_xy_dot(x_axis, x_axis), dn_xy_dot(y_axis, y_axis)));
    double scale = longest > 0 ? fabs(dn_xy_cross(x_axis, y_axis)) / longest : 0;

    return width * scale + 2 * figure->radius;
}

void dn_oval_corners(dn_vec2 corners[DN_EDGE_LIMIT], dn_vec2 half, bool is_capsule) {
    enum {
        PER_QUARTER = DN_EDGE_LIMIT / 4
    };

    static const dn_vec2 quarter[PER_QUARTER] = {
        {1, 0.19891237f}, {0.84775907f, 0.5664545f}, {0.5664545f, 0.84775907f}, {0.19891237f, 1}};

    float least = dn_min(half.x, half.y);
    dn_vec2 radii = is_capsule ? (dn_vec2){least, least} : half;

    for (int i = 0; i < PER_QUARTER; i++) {
        dn_vec2 corner = quarter[i];

        for (int turn = 0; turn < 4; turn++) {
            corners[turn * PER_QUARTER + i] =
                (dn_vec2){corner.x * radii.x + copysignf(half.x - radii.x, corner.x),
                          corner.y * radii.y + copysignf(half.y - radii.y, corner.y)};
            corner = (dn_vec2){-corner.y, corner.x};
        }
    }
}
