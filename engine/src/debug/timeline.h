/* The recent past of the game, as snapshots of the whole of it. A game whose ten seconds would not
 * fit the budget is captured less often, so the budget also bounds the time spent copying.
 *
 * Which ticks are kept depends only on the run, never on a clock, so a recorded rewind replays. */
#ifndef DUNLIN_DEBUG_TIMELINE_H
#define DUNLIN_DEBUG_TIMELINE_H

#include "scene/game.h"

enum {
    DN_TIMELINE_SECONDS = 10,
    DN_TIMELINE_MEGABYTES = 128
};

/* Time counts the app ticks in which a scene stepped or the stack changed. */
typedef struct dn_moment {
    int64_t time;
    dn_game_snapshot *snapshot;
    size_t most_held; /* the largest game that the snapshot has had to hold, in bytes */
} dn_moment;

/* What a visit to the past comes back to. */
typedef struct dn_present {
    dn_game_snapshot *snapshot; /* NULL if there is no visit */
    int64_t time;
    dn_request *changes; /* the stack's own, since a snapshot holds no load that is waiting */
    dn_loading loading;
} dn_present;

/* Set the budget, and leave the rest zero. */
typedef struct dn_timeline {
    size_t budget;
    uint64_t advances; /* the stack's, when last seen */
    int64_t now;
    int64_t end;     /* later than `now` after a rewind, until the game goes on */
    bool is_rewound; /* some scene is not as it was at the end */

    int64_t stride;     /* between moments: a power of two, or zero before the first */
    dn_moment *moments; /* oldest first */
    dn_moment spare;    /* the last to grow too old, whose memory the next will use */
    size_t bytes;
    size_t moment_bytes; /* of the latest capture */

    dn_present present;
} dn_timeline;

void dn_timeline_free(dn_timeline *timeline);

/* Notes whether the game has gone on, and captures it if that is due. Call it after each tick. */
void dn_timeline_follow(dn_timeline *timeline, const dn_scene_stack *stack);

void dn_timeline_set_budget(dn_timeline *timeline, size_t budget);

/* The time of the moment nearest to `time`. The end counts as one. */
int64_t dn_timeline_nearest(const dn_timeline *timeline, int64_t time);

/* Puts the game back to the moment nearest to `ticks` before the end. With a `scene`, only the
 * ticks in which that stepped count, and if it is covered, it alone goes back. The later moments
 * stay until the game goes on. Fails if none is held. */
bool dn_timeline_rewind(dn_timeline *timeline, dn_scene_stack *stack, dn_live_scene *scene,
                        int64_t ticks);

/* The same, but the timeline stays as it is, and ending the visit puts the game back. That must
 * come before the next tick; without a visit it does nothing. */
bool dn_timeline_visit(dn_timeline *timeline, dn_scene_stack *stack, dn_live_scene *scene,
                       int64_t ticks);
void dn_timeline_end_visit(dn_timeline *timeline, dn_scene_stack *stack);

#endif
