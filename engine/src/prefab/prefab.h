/* Prefabs: entities described in files, to be spawned any number of times.
 *
 * A file is compiled once, into a tree of parts with its bases already merged in. A part is one
 * entity of a prefab: a name and ready-made component values. Spawning copies those values into
 * new entities, with any overrides on top. Each entity remembers its baseline, the part that it
 * came from as that was then. When the file is edited, comparing the two tells which values are
 * still the prefab's, and those follow the edit.
 *
 *   file.c, part.c   compiling a file, and the tree that results
 *   spawn.c          making the entities, now or deferred
 *   override.c       setting single fields by name
 *   store.c          a registry's baselines
 *   refresh.c        passing an edit on to living entities
 *   queries.c        what a game may ask about a prefab or its entities
 *   check.c          faults that only `dunlin check` looks for
 */
#ifndef DUNLIN_PREFAB_PREFAB_H
#define DUNLIN_PREFAB_PREFAB_H

#include "core/module.h"
#include "dunlin/registry.h"
#include "dunlin/resource.h"
#include "prefab/catalog.h"

#define DN_PREFAB_KIND "prefab"

enum {
    DN_PREFAB_PART_LIMIT = 4096,
    DN_PREFAB_VALUE_LIMIT = 64, /* components of one part, or values given to one spawn */
};

/* One entity of a prefab. Both lists are arrays of core/array.h. */
typedef struct dn_part {
    dn_id name;       /* zero for the root */
    dn_value *values; /* see core/values.h; always has a dn_transform */
    struct dn_part *children;
} dn_part;

typedef struct dn_prefab {
    dn_part root;
    uint64_t serial; /* differs for each time that a file is compiled; never zero */
    dn_pool *pool;   /* has the lists of its parts */
    int base_depth;  /* the longest chain of bases below it */
} dn_prefab;

/* The copy has its lists in `to`. */
dn_part dn_part_copy(const dn_part *part, dn_pool *to, dn_pool *from);
void dn_part_free(dn_part *part);

/* The part and all below it. */
size_t dn_part_count(const dn_part *part);

/* NULL if there is none. */
dn_part *dn_part_child(const dn_part *part, dn_id name);

/* Fails with the nearest name that a child has. */
void dn_part_fail_unknown_child(const dn_part *part, const char *name);

/* A place names a part by the way to it from the root, whose place is zero. */
uint64_t dn_place_below(uint64_t place, dn_id name);
const dn_part *dn_part_at(const dn_prefab *prefab, uint64_t place);

/* Takes the first name off a path such as "gun/muzzle", and returns its ID. */
dn_id dn_take_part_name(const char **path);

typedef struct dn_prefabs dn_prefabs;

/* Its `user` is the catalog. */
extern const dn_loader_desc dn_prefab_loader;

/* For a check, which may load more than a game would: logs each animator of a prefab that names a
 * clip that its set lacks. `path` is the prefab's file. */
void dn_prefab_check_clips(dn_assets *assets, dn_id prefab, const char *path);

/* Passes the changes of reloaded prefabs on to their entities. Structural. */
void dn_prefabs_refresh(dn_registry *world);

extern const dn_module dn_prefab_module;

#endif
