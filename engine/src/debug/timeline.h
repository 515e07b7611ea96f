/* The recent past of each scene on the stack, as snapshots. A scene whose ten seconds would not fit
 * the budget is captured less often, so the budget also bounds the time spent copying.
 *
 * Which ticks are kept depends only on the run, never on a clock, so a recorded rewind replays. */
#ifndef DUNLIN_DEBUG_TIMELINE_H
#define DUNLIN_DEBUG_TIMELINE_H

#include "dunlin/rewind.h"
#include "scene/stack_state.h"

enum {
    DN_TIMELINE_SECONDS = 10,
    DN_TIMELINE_MEGABYTES = 128
};

/* Time on a track counts the app ticks in which its scene stepped. */
typedef struct dn_moment {
    int64_t time;
    dn_snapshot *snapshot;
    size_t most_held; /* the largest registry that the snapshot has had to hold, in bytes */
} dn_moment;

typedef struct dn_track {
    uint64_t scene; /* its serial */
    uint64_t steps; /* that the scene had taken when last seen */
    int64_t now;
    int64_t end;        /* later than `now` after a rewind, until the scene steps */
    int64_t stride;     /* between moments; a power of two */
    dn_moment *moments; /* oldest first */
    dn_moment spare;    /* the last to grow too old, whose memory the next will use */
    size_t bytes;
    size_t moment_bytes; /* of the latest capture */
} dn_track;

/* Set the budget, and leave the rest zero. */
typedef struct dn_timeline {
    size_t budget;
    dn_track *tracks;

    dn_live_scene *visited; /* the scene that shows a moment only to be looked at, or NULL */
    dn_snapshot *present;   /* what it goes back to */
    int64_t present_time;
} dn_timeline;

void dn_timeline_free(dn_timeline *timeline);

/* Notes which scenes have come, gone and stepped, and captures those that are due. Call it after
 * each tick. */
void dn_timeline_follow(dn_timeline *timeline, const dn_scene_stack *stack);

void dn_timeline_set_budget(dn_timeline *timeline, size_t budget);
size_t dn_timeline_bytes(const dn_timeline *timeline);

/* NULL if the scene is NULL, or has not been followed yet. */
dn_track *dn_timeline_track(const dn_timeline *timeline, const dn_live_scene *live);

/* The time of the moment nearest to `time`. The track's end counts as one. */
int64_t dn_track_nearest(const dn_track *track, int64_t time);

/* Puts a scene back to the moment nearest to `ticks` before its track's end. The later moments stay
 * until the scene steps again. Fails if none is held. */
bool dn_timeline_rewind(dn_timeline *timeline, dn_live_scene *live, int64_t ticks);

/* The same, but the timeline stays as it is, and ending the visit puts the scene back. That must
 * come before the next tick; without a visit it does nothing. */
bool dn_timeline_visit(dn_timeline *timeline, dn_live_scene *live, int64_t ticks);
void dn_timeline_end_visit(dn_timeline *timeline);

#endif
