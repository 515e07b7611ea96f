/* What the files that make and follow paths share. */
#ifndef DUNLIN_PATH_PATH_H
#define DUNLIN_PATH_PATH_H

#include "dunlin/map_data.h"
#include "dunlin/path.h"

typedef struct dn_path_sample {
    dn_vec2 position;
    dn_vec2 heading; /* zero on a path of no length */
} dn_path_sample;

/* From a polyline or a polygon of a map that is placed at `origin`. Structural. */
dn_entity dn_path_from_object(dn_registry *world, const dn_map_object *object, dn_vec2 origin);

/* NULL unless the entity is a path. */
const dn_path *dn_path_get(const dn_registry *world, dn_entity path);

/* The distance, from zero to the path's length, that any other stands for. */
float dn_path_confine(const dn_path *path, float distance);

dn_path_sample dn_path_sample_at(const dn_registry *world, const dn_path *path, float distance);

/* Makes a long path's pieces go with it. */
void dn_paths_install(dn_registry *world);

/* Adds the system "paths". */
void dn_followers_install(dn_registry *world);

#endif
