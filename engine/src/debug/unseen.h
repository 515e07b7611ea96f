/* Warning of a sprite that is invisible because it or its transform came from a bare initialiser.
 *
 * Only what a sprite was born with counts, so a game may shrink or fade one to nothing. One that is
 * born so may be about to grow or fade in, and is given a second to. */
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
    uint64_t scene, steps; /* the suspect's scene, and its count of steps when last seen */
    float waited;          /* in seconds, also for earlier suspects that ended as they began */
    unsigned said;         /* a bit for each kind of fault */
} dn_unseen_watch;

/* Call it before each tick. */
void dn_watch_for_unseen(dn_unseen_watch *watch, const dn_scene_stack *stack);

#endif
