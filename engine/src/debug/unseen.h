/* Warning of a sprite or a light that is invisible because of a bare initialiser, or for want of a
 * transform.
 *
 * A game may hide a sprite, or shrink or fade it to nothing. So what counts is what it was given,
 * and a scale that goes all at once as it is placed. It may be about to appear, and is given a
 * second to. */
#ifndef DUNLIN_DEBUG_UNSEEN_H
#define DUNLIN_DEBUG_UNSEEN_H

#include "scene/stack.h"

enum {
    DN_UNSEEN_MEMORY = 4096
};

typedef enum dn_unseen_fault {
    DN_UNSEEN_NONE,
    DN_UNSEEN_BARE_SPRITE,
    DN_UNSEEN_NOT_VISIBLE,
    DN_UNSEEN_NO_TINT,
    DN_UNSEEN_NO_SCALE,
    DN_UNSEEN_LOST_SCALE,
    DN_UNSEEN_NO_PLACE,
    DN_UNSEEN_BARE_LIGHT,
    DN_UNSEEN_FAULTS
} dn_unseen_fault;

typedef struct dn_unseen_suspect {
    dn_entity entity;
    uint64_t scene, steps; /* its scene, and that scene's count of steps when last seen */
    float waited;          /* in seconds, also for earlier suspects that ended as they began */
} dn_unseen_suspect;

/* All zero to begin with. */
typedef struct dn_unseen_watch {
    uint32_t met[DN_UNSEEN_MEMORY]; /* by entity index: a hash of the last that was looked at */
    uint64_t newest_scene;

    dn_unseen_suspect suspects[DN_UNSEEN_FAULTS]; /* one each, so that none hides another */
    unsigned said;                                /* a bit for each kind of fault */
} dn_unseen_watch;

/* Call it before each tick. */
void dn_watch_for_unseen(dn_unseen_watch *watch, const dn_scene_stack *stack);

#endif
