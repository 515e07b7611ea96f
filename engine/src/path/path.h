/* Paths, and the entities that follow them.
 *
 * A path is a polyline that knows the distance to each of its points, so a place on it is one
 * number: how far along. A follower adds its speed to that number in each step, and takes its
 * position from the path. A path may come from code, from a map's object or from a search of nav/.
 *
 *   path.c       making a path, and finding the point at a distance
 *   follower.c   the follower component and its system
 *   migrate.c    paths in saves of format 1
 */
#ifndef DUNLIN_PATH_PATH_H
#define DUNLIN_PATH_PATH_H

#include "core/module.h"
#include "dunlin/path.h"

typedef struct dn_path_sample {
    dn_vec2 position;
    dn_vec2 heading; /* zero on a path of no length */
} dn_path_sample;

/* A path with its lists read. It is good until the next structural call. */
typedef struct dn_path_view {
    const dn_path *path; /* NULL unless the entity is a path */
    const dn_vec2 *points;
    const float *distances; /* to each point */
} dn_path_view;

/* The component that dn_path_spawn would give its entity. Fails on points that it would refuse. */
bool dn_path_make(dn_registry *world, const dn_vec2 *points, int count, bool closed, dn_path *path);

dn_path_view dn_path_get(const dn_registry *world, dn_entity path);

/* The distance, from zero to the path's length, that any other stands for. */
float dn_path_confine(const dn_path *path, float distance);

dn_path_sample dn_path_sample_at(const dn_path_view *view, float distance);

/* Adds the system "paths". */
void dn_followers_install(dn_registry *world);

void dn_paths_migrate(dn_registry *world, const dn_migration *old);

extern const dn_module dn_path_module;

#endif
