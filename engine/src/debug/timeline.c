#include "debug/timeline.h"

#include "core/array.h"
#include "dunlin/log.h"
#include "ecs/snapshot/snapshot.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* Beyond a whole window: one from before it, the present at a rewind, and the spare. */
    EXTRA_MOMENTS = 4,
    UNUSED = -1 /* the time of a spare that has never been captured into */
};

static void set_spare(dn_track *track, dn_moment moment) {
    track->bytes -= dn_snapshot_size(track->spare.snapshot);
    dn_snapshot_destroy(track->spare.snapshot);
    track->spare = moment;
}

static void drop_spare(dn_track *track) {
    set_spare(track, (dn_moment){0});
}

static void drop_moment(dn_track *track, size_t index) {
    set_spare(track, track->moments[index]);
    arrdel(track->moments, index);
}

static void drop_from(dn_track *track, int64_t time) {
    while (arrlenu(track->moments) > 0 && arrlast(track->moments).time >= time) {
        set_spare(track, arrpop(track->moments));
    }
}

static void free_track(dn_track *track) {
    drop_from(track, 0);
    drop_spare(track);
    arrfree(track->moments);
}

void dn_timeline_free(dn_timeline *timeline) {
    for (size_t i = 0; i < arrlenu(timeline->tracks); i++) {
        free_track(&timeline->tracks[i]);
    }

    arrfree(timeline->tracks);
    dn_snapshot_destroy(timeline->present);
    *timeline = (dn_timeline){.budget = timeline->budget};
}

size_t dn_timeline_bytes(const dn_timeline *timeline) {
    size_t bytes = 0;

    for (size_t i = 0; i < arrlenu(timeline->tracks); i++) {
        bytes += timeline->tracks[i].bytes;
    }

    return bytes;
}

/* The largest track gives way, from its oldest moment on. */
static void keep_to_budget(dn_timeline *timeline) {
    while (dn_timeline_bytes(timeline) > timeline->budget) {
        dn_track *largest = &timeline->tracks[0];

        for (size_t i = 1; i < arrlenu(timeline->tracks); i++) {
            largest = timeline->tracks[i].bytes > largest->bytes ? &timeline->tracks[i] : largest;
        }

        if (!largest->spare.snapshot) {
            drop_moment(largest, 0);
        }

        drop_spare(largest);
    }
}

void dn_timeline_set_budget(dn_timeline *timeline, size_t budget) {
    timeline->budget = budget;

    if (budget == 0) {
        dn_timeline_free(timeline);
    }

    keep_to_budget(timeline);
}

static int64_t window_of(const dn_live_scene *live) {
    return llroundf(DN_TIMELINE_SECONDS / live->scene.dt);
}

/* What the other scenes leave, but at least half. */
static size_t share_of(const dn_timeline *timeline, const dn_track *track) {
    size_t others = dn_timeline_bytes(timeline) - track->bytes;
    return others < timeline->budget / 2 ? timeline->budget - others : timeline->budget / 2;
}

static void choose_stride(dn_track *track, int64_t window, size_t share) {
    int64_t affordable = (int64_t)(share / (track->moment_bytes + 1));
    int64_t stride = 1;

    while (stride < window && window / stride + EXTRA_MOMENTS > affordable) {
        stride *= 2;
    }

    /* The oldest stays, so that the timeline reaches as far back as it did. */
    for (size_t i = arrlenu(track->moments); stride > track->stride && i-- > 1;) {
        if (track->moments[i].time % stride != 0) {
            drop_moment(track, i);
        }
    }

    track->stride = stride;
}

static void capture(const dn_timeline *timeline, dn_track *track, const dn_live_scene *live) {
    size_t held = dn_registry_usage(live->scene.world, NULL).bytes;
    drop_from(track, track->now);

    /* With room for fewer than two, there could be a past or a present, but not both. */
    if (held > timeline->budget / 2) {
        return;
    }

    /* A snapshot never shrinks, so one from a crowded time would go on crowding out others. */
    if (held < track->spare.most_held / 2) {
        drop_spare(track);
    }

    dn_moment moment = track->spare;
    track->spare = (dn_moment){0};
    track->bytes -= dn_snapshot_size(moment.snapshot);

    moment.time = track->now;
    moment.snapshot = moment.snapshot ? moment.snapshot : dn_snapshot_create();
    moment.most_held = held > moment.most_held ? held : moment.most_held;

    if (!dn_scene_capture(&live->scene, moment.snapshot)) {
        dn_snapshot_destroy(moment.snapshot);
        return;
    }

    track->moment_bytes = dn_snapshot_size(moment.snapshot);
    track->bytes += track->moment_bytes;
    arrput(track->moments, moment);
}

/* Until the timeline is full, each capture needs fresh memory. The ticks before it share the cost
 * of that, which in a large scene is more than a frame. */
static void prepare_spare(const dn_timeline *timeline, dn_track *track, int64_t window) {
    size_t count = arrlenu(track->moments);
    int64_t next = track->now - track->now % track->stride + track->stride;

    if (count == 0 || (count > 1 && track->moments[1].time <= next - window)) {
        return;
    }

    const dn_moment *latest = &arrlast(track->moments);
    bool has_room = dn_timeline_bytes(timeline) + track->moment_bytes <= timeline->budget;

    if (!track->spare.snapshot && has_room) {
        track->spare = (dn_moment){UNUSED, dn_snapshot_create(), latest->most_held};
    }

    if (track->spare.snapshot && track->spare.time == UNUSED) {
        track->bytes -= dn_snapshot_size(track->spare.snapshot);
        dn_snapshot_warm(track->spare.snapshot, latest->snapshot, (size_t)track->stride - 1);
        track->bytes += dn_snapshot_size(track->spare.snapshot);
    }
}

static void record(dn_timeline *timeline, dn_track *track, const dn_live_scene *live) {
    int64_t window = window_of(live);

    if (track->now % track->stride != 0) {
        prepare_spare(timeline, track, window);
        keep_to_budget(timeline);
        return;
    }

    while (arrlenu(track->moments) > 1 && track->moments[1].time <= track->now - window) {
        drop_moment(track, 0);
    }

    capture(timeline, track, live);
    choose_stride(track, window, share_of(timeline, track));
    keep_to_budget(timeline);
}

dn_track *dn_timeline_track(const dn_timeline *timeline, const dn_live_scene *live) {
    for (size_t i = 0; live && i < arrlenu(timeline->tracks); i++) {
        if (timeline->tracks[i].scene == live->serial) {
            return &timeline->tracks[i];
        }
    }

    return NULL;
}

static void follow_scene(dn_timeline *timeline, const dn_live_scene *live) {
    dn_track *track = dn_timeline_track(timeline, live);

    if (!track) {
        arrput(timeline->tracks, ((dn_track){.scene = live->serial, .stride = 1}));
        track = &arrlast(timeline->tracks);
    } else if (track->steps == live->scene.steps) {
        return;
    } else {
        track->end = ++track->now;
        drop_from(track, track->now);
    }

    track->steps = live->scene.steps;
    record(timeline, track, live);
}

static bool is_on_stack(const dn_scene_stack *stack, uint64_t serial) {
    for (int i = 0; i < stack->count; i++) {
        if (stack->scenes[i]->serial == serial) {
            return true;
        }
    }

    return false;
}

void dn_timeline_follow(dn_timeline *timeline, const dn_scene_stack *stack) {
    for (size_t i = arrlenu(timeline->tracks); i-- > 0;) {
        if (!is_on_stack(stack, timeline->tracks[i].scene)) {
            free_track(&timeline->tracks[i]);
            arrdel(timeline->tracks, i);
        }
    }

    for (int i = 0; i < stack->count && timeline->budget > 0; i++) {
        follow_scene(timeline, stack->scenes[i]);
    }
}

static const dn_moment *nearest_moment(const dn_track *track, int64_t time) {
    const dn_moment *nearest = NULL;

    for (size_t i = 0; i < arrlenu(track->moments); i++) {
        if (!nearest || llabs(track->moments[i].time - time) < llabs(nearest->time - time)) {
            nearest = &track->moments[i];
        }
    }

    return nearest;
}

int64_t dn_track_nearest(const dn_track *track, int64_t time) {
    const dn_moment *moment = nearest_moment(track, time);
    bool is_nearer = moment && llabs(moment->time - time) <= llabs(track->end - time);

    return is_nearer ? moment->time : track->end;
}

static bool go_back(const dn_timeline *timeline, dn_live_scene *live, int64_t ticks) {
    dn_track *track = dn_timeline_track(timeline, live);
    const dn_moment *moment = track ? nearest_moment(track, track->end - ticks) : NULL;

    if (!moment) {
        return dn_fail("the timeline holds nothing of \"%s\" in its budget of %zu MiB",
                       live->scene.name, timeline->budget >> 20);
    }

    if (!dn_scene_restore(&live->scene, moment->snapshot)) {
        return false;
    }

    track->now = moment->time;
    track->steps = live->scene.steps;
    return true;
}

bool dn_timeline_rewind(dn_timeline *timeline, dn_live_scene *live, int64_t ticks) {
    dn_track *track = dn_timeline_track(timeline, live);

    /* The present is kept too, to come back to. */
    if (track && track->now == track->end) {
        capture(timeline, track, live);
        keep_to_budget(timeline);
    }

    return go_back(timeline, live, ticks);
}

bool dn_timeline_visit(dn_timeline *timeline, dn_live_scene *live, int64_t ticks) {
    const dn_track *track = dn_timeline_track(timeline, live);

    if (timeline->visited != live || ticks == 0) {
        dn_timeline_end_visit(timeline);
    }

    if (track && !timeline->visited && ticks > 0) {
        timeline->present = dn_snapshot_create();
        timeline->present_time = track->now;
        timeline->visited = live;
        dn_scene_capture(&live->scene, timeline->present);
    }

    return ticks == 0 || go_back(timeline, live, ticks);
}

void dn_timeline_end_visit(dn_timeline *timeline) {
    dn_track *track = dn_timeline_track(timeline, timeline->visited);

    if (track) {
        dn_scene_restore(&timeline->visited->scene, timeline->present);
        track->now = timeline->present_time;
        track->steps = timeline->visited->scene.steps;
    }

    dn_snapshot_destroy(timeline->present);
    timeline->present = NULL;
    timeline->visited = NULL;
}
