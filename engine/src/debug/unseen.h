/* Warning of a sprite or a light that is invisible because of a bare initialiser.
 *
 * A game may shrink or fade a sprite to nothing. So what counts is what it was born with, and a
 * scale that goes all at once as it is placed. It may be about to grow or fade in, and is given a
 * second to. */
#ifndef DUNLIN_DEBUG_UNSEEN_H
#define DUNLIN_DEBUG_UNSEEN_H

#include "scene/stack.h"

enum {
    DN_UNSEEN_MEMORY = 4096
};

/* All zero to begin with. */
typedef struct dn_unseen_watch {
    uint32_t met[DN_UNSEEN_MEMORY]; /* by entity index: a hash of the last that was looked at */
    uint64_t newest_scene;

    dn_entity suspect;
    bool had_scale;
    uint64_t scene, steps; /* the suspect's scene, and its count of steps when last seen */
    float waited;          /* in seconds, also for earlier suspects that ended as they began */
    unsigned said;         /* a bit for each kind of fault */
} dn_unseen_watch;

/* Call it before each tick. */
void dn_watch_for_unseen(dn_unseen_watch *watch, const dn_scene_stack *stack);

#endif
