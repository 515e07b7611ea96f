/* The scenes that have left and are kept under a key, each as the bytes that a save holds of it.
 *
 * Neither a kept scene nor a set of them changes once it is shared. So a snapshot takes the whole
 * set by counting one more owner, and a hash reads one number, however many scenes there are. */
#ifndef DUNLIN_SCENE_KEPT_H
#define DUNLIN_SCENE_KEPT_H

#include "dunlin/base.h"

typedef struct dn_kept_scene {
    const char *key;
    const char *name; /* of its desc */
    uint64_t hash;    /* of the scene, as it left */
    const uint8_t *bytes;
    size_t size;
} dn_kept_scene;

/* NULL is an empty set. */
typedef struct dn_kept_scenes dn_kept_scenes;

/* The first counts another owner, and the second one fewer. The third makes `to` share `from`. */
dn_kept_scenes *dn_kept_share(dn_kept_scenes *kept);
void dn_kept_release(dn_kept_scenes *kept);
void dn_kept_assign(dn_kept_scenes **to, dn_kept_scenes *from);

/* Copies a scene in, in place of any under its key. Other owners see no change from these two. */
void dn_kept_put(dn_kept_scenes **kept, const dn_kept_scene *scene);
void dn_kept_remove(dn_kept_scenes **kept, const char *key);

/* Each gives NULL if there is none. Indices go in order of key. */
const dn_kept_scene *dn_kept_find(const dn_kept_scenes *kept, const char *key);
const dn_kept_scene *dn_kept_at(const dn_kept_scenes *kept, size_t index);

/* Zero for an empty set. */
uint64_t dn_kept_hash(const dn_kept_scenes *kept);

#endif
