/* Making a path, and finding places on it. */
#include "path/path.h"

#include "core/causes.h"
#include "core/pool.h"
#include "ecs/guard.h"

#include <math.h>

DN_TYPE_DEFINE(dn_path, DN_FIELDS(DN_FIELD(dn_path, length),
                                  DN_FIELD(dn_path, count, .max = DN_PATH_POINT_LIMIT + 1),
                                  DN_FIELD(dn_path, closed), DN_LIST_FIELD(dn_path, points_),
                                  DN_LIST_FIELD(dn_path, distances_)));

/* The first `count` points are the caller's, and a closed path has one more. */
static void fill(dn_pool *pool, dn_path *path, const dn_vec2 *points, size_t count) {
    size_t total = (size_t)path->count;
    dn_vec2 *own = dn_pool_make(pool, &path->points_.handle_, NULL, total, sizeof *own);
    float *distances = dn_pool_make(pool, &path->distances_.handle_, NULL, total, sizeof(float));
    double length = 0;

    for (size_t i = 0; i < total; i++) {
        own[i] = points[i % count];
        length += dn_vec2_distance(own[i > 0 ? i - 1 : 0], own[i]);
        distances[i] = (float)length;
    }

    path->length = (float)length;
}

bool dn_path_make(dn_registry *world, const dn_vec2 *points, int count, bool closed,
                  dn_path *path) {
    if (count <= 0 || count > DN_PATH_POINT_LIMIT) {
        return dn_fail("a path has from 1 to %d points, not %d", DN_PATH_POINT_LIMIT, count);
    }

    for (int i = 0; i < count; i++) {
        if (!isfinite(points[i].x) || !isfinite(points[i].y)) {
            return dn_fail("the points of a path must be finite, and point %d is (%g, %g)", i,
                           points[i].x, points[i].y);
        }
    }

    *path = (dn_path){.count = count + closed, .closed = closed};
    fill(world->pool, path, points, (size_t)count);
    return isfinite(path->length) || dn_fail("the path is too long for its length to be finite");
}

dn_entity dn_path_spawn(dn_registry *world, const dn_vec2 *points, int count, bool closed) {
    dn_path path;

    if (!dn_begin_change(world, __func__, "dn_defer_call") || DN_REFUSED_NULL(points) ||
        DN_REFUSED(!dn_path_make(world, points, count, closed, &path), "%s", dn_error())) {
        return DN_NO_ENTITY;
    }

    return dn_spawn(world, &(dn_value){DN_TYPE(dn_path), &path}, 1);
}

/* One from a damaged save may have fewer points than it says. */
static bool is_sound(const dn_path *path) {
    uint64_t count = (uint64_t)path->count;

    return path->count > 0 && path->points_.handle_.size_ == count * sizeof(dn_vec2) &&
           path->distances_.handle_.size_ == count * sizeof(float);
}

dn_path_view dn_path_get(const dn_registry *world, dn_entity path) {
    const dn_path *found = world ? DN_GET(world, path, dn_path) : NULL;
    if (!found || !is_sound(found)) {
        return (dn_path_view){0};
    }

    dn_path_view view = {found, dn_pool_read(world->pool, &found->points_.handle_),
                         dn_pool_read(world->pool, &found->distances_.handle_)};
    return view.points && view.distances ? view : (dn_path_view){0};
}

dn_vec2 dn_path_point(const dn_registry *world, dn_entity path, int index) {
    dn_path_view view = dn_path_get(world, path);

    return view.path && index >= 0 && index < view.path->count ? view.points[index]
                                                               : (dn_vec2){0, 0};
}

float dn_path_confine(const dn_path *path, float distance) {
    if (path->closed && path->length > 0) {
        distance = fmodf(distance, path->length);
        distance += distance < 0 ? path->length : 0;
    }

    return distance > 0 ? dn_fmin(distance, path->length) : 0;
}

/* Segments of no length are passed over, so that there is always a heading. */
static bool ends_before(float end, float distance) {
    return end < distance || end == 0;
}

/* The point that ends the segment in which a distance lies, by binary search. */
static int find_end(const dn_path_view *view, float distance) {
    int low = 1;
    int high = view->path->count - 1;

    while (low < high) {
        int middle = low + (high - low) / 2;
        bool is_before = ends_before(view->distances[middle], distance);

        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }

    return high;
}

dn_path_sample dn_path_sample_at(const dn_path_view *view, float distance) {
    distance = dn_path_confine(view->path, distance);

    int end = find_end(view, distance);
    int start = end > 0 ? end - 1 : 0;
    dn_vec2 from = view->points[start];
    dn_vec2 to = view->points[end];
    dn_vec2 heading = dn_vec2_normalize(dn_vec2_sub(to, from));
    dn_vec2 ahead = dn_vec2_scale(heading, distance - view->distances[start]);

    return (dn_path_sample){distance < view->distances[end] ? dn_vec2_add(from, ahead) : to,
                            heading};
}

dn_vec2 dn_path_at(const dn_registry *world, dn_entity path, float distance) {
    dn_path_view view = dn_path_get(world, path);
    return view.path ? dn_path_sample_at(&view, distance).position : (dn_vec2){0, 0};
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    (void)setup;
    dn_followers_install(world);
}

const dn_module dn_path_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_follower)),
    .inner_types = DN_MODULE_TYPES(DN_TYPE(dn_path), DN_TYPE(dn_path_finished)),
    .install = install,
    .migrate = dn_paths_migrate,
};
