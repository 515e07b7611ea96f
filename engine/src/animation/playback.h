/* Moving an animator through a clip. This touches nothing but the animator, so any thread may. */
#ifndef DUNLIN_ANIMATION_PLAYBACK_H
#define DUNLIN_ANIMATION_PLAYBACK_H

#include "animation/clips.h"
#include "core/seconds.h"
#include "dunlin/animator.h"

typedef struct dn_playback_listener {
    /* Hears of each frame event, in order. `count` is as in dn_frame_reached. */
    void (*reached)(const dn_frame_event *event, int count, void *user);
    void *user;
} dn_playback_listener;

/* Moves through as many frames as the animator's time covers, and leaves `frame` within the clip.
 * Returns true if that finished the clip. `listener` may be NULL. */
bool dn_playback_catch_up(dn_animator *animator, const dn_clip *clip,
                          const dn_playback_listener *listener);

/* Adds a step's time. Returns false in the usual case that there is no catching up to do. */
static inline bool dn_playback_add_time(dn_animator *animator, const dn_clip *clip, double dt) {
    if (animator->speed > 0 && !animator->finished) {
        animator->time += dt * animator->speed;
    }

    bool is_in_clip = animator->started && (uint32_t)animator->frame < (uint32_t)clip->count;
    return !(is_in_clip && animator->time + DN_TIME_SLACK < clip->frames[animator->frame].seconds);
}

#endif
