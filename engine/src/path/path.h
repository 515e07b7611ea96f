/* What the files that make and follow paths share. */
#ifndef DUNLIN_PATH_PATH_H
#define DUNLIN_PATH_PATH_H

#include "core/module.h"
#include "dunlin/path.h"

typedef struct dn_path_sample {
    dn_vec2 position;
    dn_vec2 heading; /* zero on a path of no length */
} dn_path_sample;

/* NULL unless the entity is a path. */
const dn_path *dn_path_get(const dn_registry *world, dn_entity path);

/* The distance, from zero to the path's length, that any other stands for. */
float dn_path_confine(const dn_path *path, float distance);

dn_path_sample dn_path_sample_at(const dn_registry *world, const dn_path *path, float distance);

/* Adds the system "paths". */
void dn_followers_install(dn_registry *world);

extern const dn_module dn_path_module;

#endif
