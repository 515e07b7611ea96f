/* Making the outlines of shapes and the slabs of hulls, and casting rays at them. */
#include "mover/hull.h"

#include "core/array.h"

/* The corners of a quarter of the polygon around a unit circle. Its sides face along both axes, so
 * that it rests exactly where the circle would. */
static const dn_xy quarter[DN_ROUND_SIDES / 4] = {
    {1, 0.198912367379658},
    {0.847759065022574, 0.566454497350521},
    {0.566454497350521, 0.847759065022574},
    {0.198912367379658, 1},
};

/* A slide along a side drifts into it by less than this fraction of its length. */
static const double parallel = 1e-12;

/* Points of outlines that are nearer than this, in pixels, count as one. */
static const double same_place = 1.0 / 64;

dn_outline dn_figure_outline(const dn_figure *figure) {
    int per_quarter = figure->round ? DN_ROUND_SIDES / 4 : 1;
    dn_outline outline = {.count = 4 * per_quarter};

    for (int i = 0; i < per_quarter; i++) {
        dn_xy corner = figure->round ? quarter[i] : (dn_xy){1, 1};

        for (int turn = 0; turn < 4; turn++) {
            dn_xy spoke = {corner.x * figure->half.x, corner.y * figure->half.y};

            outline.points[turn * per_quarter + i] = dn_xy_add(figure->center, spoke);
            corner = (dn_xy){-corner.y, corner.x};
        }
    }

    return outline;
}

bool dn_outline_tip(const dn_outline *outline, dn_xy direction, dn_xy *tip) {
    *tip = outline->points[0];

    for (int i = 1; i < outline->count; i++) {
        if (dn_xy_dot(outline->points[i], direction) > dn_xy_dot(*tip, direction)) {
            *tip = outline->points[i];
        }
    }

    for (int i = 0; i < outline->count; i++) {
        dn_xy gap = dn_xy_sub(*tip, outline->points[i]);

        if (dn_xy_dot(gap, direction) < same_place && dn_xy_length(gap) >= same_place) {
            return false;
        }
    }

    return true;
}

bool dn_outline_has_point(const dn_outline *outline, dn_xy point) {
    for (int i = 0; i < outline->count; i++) {
        if (dn_xy_length(dn_xy_sub(outline->points[i], point)) < same_place) {
            return true;
        }
    }

    return false;
}

double dn_figure_reach(const dn_figure *figure, dn_xy axis) {
    dn_xy scaled = {fabs(axis.x) * figure->half.x, fabs(axis.y) * figure->half.y};
    double reach = figure->round ? 0 : scaled.x + scaled.y;

    for (size_t i = 0; figure->round && i < DN_COUNT_OF(quarter); i++) {
        reach = dn_most(reach, dn_xy_dot(scaled, quarter[i]));
    }

    return reach;
}

static dn_slab slab_along(dn_xy axis, const dn_outline *obstacle, const dn_figure *mover) {
    dn_slab slab = {axis, INFINITY, -INFINITY};
    double reach = dn_figure_reach(mover, axis);

    for (int i = 0; i < obstacle->count; i++) {
        double along = dn_xy_dot(axis, obstacle->points[i]);

        slab.low = dn_least(slab.low, along - reach);
        slab.high = dn_most(slab.high, along + reach);
    }

    return slab;
}

static void add_slanted_sides(dn_slab **slabs, const dn_outline *sides, int count,
                              const dn_outline *obstacle, const dn_figure *mover) {
    for (int i = 0; i < count; i++) {
        dn_xy side = dn_xy_sub(sides->points[(i + 1) % sides->count], sides->points[i]);

        if (side.x != 0 && side.y != 0) {
            dn_xy axis = dn_xy_scale((dn_xy){side.y, -side.x}, 1 / dn_xy_length(side));
            arrput(*slabs, slab_along(axis, obstacle, mover));
        }
    }
}

void dn_hull_build(dn_slab **slabs, const dn_outline *obstacle, const dn_figure *mover) {
    /* The first slab wins a tie, so a corner that is met exactly is landed on. */
    arrput(*slabs, slab_along((dn_xy){0, 1}, obstacle, mover));
    arrput(*slabs, slab_along((dn_xy){1, 0}, obstacle, mover));
    add_slanted_sides(slabs, obstacle, obstacle->count, obstacle, mover);

    if (mover->round) {
        dn_outline circle = dn_figure_outline(&(dn_figure){.half = {1, 1}, .round = true});
        add_slanted_sides(slabs, &circle, circle.count / 2, obstacle, mover);
    }
}

double dn_hull_depth(dn_hull hull, dn_xy point, dn_xy *normal) {
    double least = INFINITY;

    for (size_t i = 0; i < hull.count; i++) {
        const dn_slab *slab = &hull.slabs[i];
        double along = dn_xy_dot(slab->axis, point);
        double depth = dn_least(along - slab->low, slab->high - along);

        if (depth < least) {
            least = depth;
            *normal = dn_xy_scale(slab->axis, along - slab->low == depth ? -1 : 1);
        }
    }

    return least;
}

double dn_hull_exit(dn_hull hull, dn_xy point, dn_xy direction) {
    double nearest = INFINITY;

    for (size_t i = 0; i < hull.count; i++) {
        const dn_slab *slab = &hull.slabs[i];
        double rate = dn_xy_dot(slab->axis, direction);

        if (fabs(rate) > parallel) {
            double side = rate > 0 ? slab->high : slab->low;
            nearest = dn_least(nearest, (side - dn_xy_dot(slab->axis, point)) / rate);
        }
    }

    return nearest;
}

/* A ray that rounding has left just past the tolerance must still not get deeper. */
static bool cast_from_inside(dn_hull hull, dn_xy from, dn_xy motion, double tolerance,
                             double least_rate, dn_crossing *entry) {
    *entry = (dn_crossing){0};
    entry->sunk = dn_hull_depth(hull, from, &entry->normal);

    return entry->sunk < 2 * tolerance && dn_xy_dot(motion, entry->normal) < -least_rate;
}

bool dn_hull_cast(dn_hull hull, dn_xy from, dn_xy motion, double tolerance, dn_crossing *entry) {
    double least_rate = parallel * (fabs(motion.x) + fabs(motion.y));
    double leaves = INFINITY;

    *entry = (dn_crossing){.deep_time = -INFINITY};

    for (size_t i = 0; i < hull.count; i++) {
        const dn_slab *slab = &hull.slabs[i];
        double along = dn_xy_dot(slab->axis, from);
        double rate = dn_xy_dot(slab->axis, motion);
        double speed = fabs(rate);
        double to_near = rate > 0 ? slab->low - along : along - slab->high;
        double to_far = rate > 0 ? slab->high - along : along - slab->low;

        if (to_far <= tolerance || to_near + tolerance >= speed) {
            return false;
        }

        if (speed <= least_rate) {
            continue;
        }

        double deep_time = (to_near + tolerance) / speed;
        leaves = dn_least(leaves, (to_far - tolerance) / speed);
        entry->time = dn_most(entry->time, to_near / speed);

        if (deep_time > entry->deep_time) {
            entry->deep_time = deep_time;
            entry->normal = dn_xy_scale(slab->axis, rate > 0 ? -1 : 1);
            entry->sunk = -to_near;
        }
    }

    if (entry->deep_time < 0) {
        return cast_from_inside(hull, from, motion, tolerance, least_rate, entry);
    }

    return entry->deep_time < leaves;
}
