/* Where the time of recent frames went: a ring of frames for the graph, and a ring of spans for the
 * table of systems and for traces. Recording allocates nothing. */
#ifndef DUNLIN_DEBUG_PROFILE_H
#define DUNLIN_DEBUG_PROFILE_H

#include "dunlin/scene.h"

enum {
    DN_PROFILE_FRAMES = 180,
    DN_PROFILE_SPANS = 1 << 16,
    DN_PROFILE_LANES = 256,
    DN_INTERVAL_NAME_SIZE = 40
};

/* A frame is always in exactly one of the sections. The kinds after them lie across or inside them.
 */
typedef enum dn_interval_kind {
    DN_INTERVAL_EVENTS,
    DN_INTERVAL_TICK,
    DN_INTERVAL_UPDATE,
    DN_INTERVAL_DRAW,
    DN_INTERVAL_INSPECTOR,
    DN_INTERVAL_PRESENT, /* with any wait for the display */
    DN_FRAME_SECTIONS,

    DN_INTERVAL_FRAME = DN_FRAME_SECTIONS,
    DN_INTERVAL_SYSTEM,
} dn_interval_kind;

typedef struct dn_interval {
    double start, seconds;
    dn_interval_kind kind;
    int lane;                         /* the thread; zero is the main one */
    int draw_calls;                   /* of a frame */
    const dn_registry *world;         /* of a system; only to be compared */
    char name[DN_INTERVAL_NAME_SIZE]; /* of a system */
} dn_interval;

typedef struct dn_frame_cost {
    float ms[DN_FRAME_SECTIONS];
    int draw_calls, sprites; /* the game's, without the inspector's */
} dn_frame_cost;

/* All zero records nothing until it is started. */
typedef struct dn_profile {
    dn_interval *spans;
    uint64_t span_count; /* so far */
    dn_frame_cost frames[DN_PROFILE_FRAMES];
    uint64_t frame_count;
    const void *lanes[DN_PROFILE_LANES];

    bool in_frame;
    dn_frame_cost frame;
    dn_interval_kind section;
    double frame_start, section_start;
} dn_profile;

typedef struct dn_system_cost {
    char name[DN_INTERVAL_NAME_SIZE];
    float mean_ms, worst_ms;
    float tick_ms; /* scratch */
} dn_system_cost;

void dn_profile_start(dn_profile *profile);
void dn_profile_free(dn_profile *profile);

/* Has a registry report its systems, for as long as it lives. */
void dn_profile_watch(dn_profile *profile, dn_registry *world);

/* Beginning twice, and switching or ending outside a frame, do nothing. */
void dn_profile_begin_frame(dn_profile *profile);
void dn_profile_end_frame(dn_profile *profile);

/* Returns the section that the frame was in. */
dn_interval_kind dn_profile_switch(dn_profile *profile, dn_interval_kind section);

/* An age of zero is the newest. Past the oldest there is NULL. */
const dn_frame_cost *dn_profile_frame(const dn_profile *profile, size_t age);
const dn_interval *dn_profile_span(const dn_profile *profile, size_t age);

/* Fills an array of core/array.h with what a registry's systems took in each of the last `ticks`,
 * summed over steps and threads, dearest first. */
void dn_profile_systems(const dn_profile *profile, const dn_registry *world, int ticks,
                        dn_system_cost **costs);

/* Writes the spans in Chrome's trace event format. */
bool dn_profile_write_trace(const dn_profile *profile, const char *path);

#endif
