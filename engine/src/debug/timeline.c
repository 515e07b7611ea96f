#include "debug/timeline.h"

#include "core/array.h"
#include "dunlin/log.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* Beyond a whole window: one from before it, the present at a rewind, and the spare. */
    EXTRA_MOMENTS = 4,
    UNUSED = -1 /* the time of a spare that has never been captured into */
};

static void set_spare(dn_timeline *timeline, dn_moment moment) {
    timeline->bytes -= dn_game_snapshot_size(timeline->spare.snapshot);
    dn_game_snapshot_destroy(timeline->spare.snapshot);
    timeline->spare = moment;
}

static void drop_spare(dn_timeline *timeline) {
    set_spare(timeline, (dn_moment){0});
}

static void drop_moment(dn_timeline *timeline, size_t index) {
    set_spare(timeline, timeline->moments[index]);
    arrdel(timeline->moments, index);
}

static void drop_from(dn_timeline *timeline, int64_t time) {
    while (arrlenu(timeline->moments) > 0 && arrlast(timeline->moments).time >= time) {
        set_spare(timeline, arrpop(timeline->moments));
    }
}

void dn_timeline_free(dn_timeline *timeline) {
    drop_from(timeline, 0);
    drop_spare(timeline);
    arrfree(timeline->moments);
    *timeline = (dn_timeline){.budget = timeline->budget, .present = timeline->present};
}

static void keep_to_budget(dn_timeline *timeline) {
    while (timeline->bytes > timeline->budget) {
        if (!timeline->spare.snapshot) {
            drop_moment(timeline, 0);
        }

        drop_spare(timeline);
    }
}

void dn_timeline_set_budget(dn_timeline *timeline, size_t budget) {
    timeline->budget = budget;

    if (budget == 0) {
        dn_timeline_free(timeline);
    }

    keep_to_budget(timeline);
}

static int64_t window_of(const dn_scene_stack *stack) {
    return llroundf(DN_TIMELINE_SECONDS / stack->shared.dt);
}

static void choose_stride(dn_timeline *timeline, int64_t window) {
    int64_t affordable = (int64_t)(timeline->budget / (timeline->moment_bytes + 1));
    int64_t stride = 1;

    while (stride < window && window / stride + EXTRA_MOMENTS > affordable) {
        stride *= 2;
    }

    /* The oldest stays, so that the timeline reaches as far back as it did. */
    for (size_t i = arrlenu(timeline->moments); stride > timeline->stride && i-- > 1;) {
        if (timeline->moments[i].time % stride != 0) {
            drop_moment(timeline, i);
        }
    }

    timeline->stride = stride;
}

static size_t bytes_in_use(const dn_scene_stack *stack) {
    size_t bytes = 0;

    for (int i = 0; i < stack->count; i++) {
        bytes += dn_registry_usage(stack->scenes[i]->scene.world, NULL).bytes;
    }

    return bytes;
}

static void capture(dn_timeline *timeline, const dn_scene_stack *stack) {
    size_t held = bytes_in_use(stack);
    drop_from(timeline, timeline->now);

    /* With room for fewer than two, there could be a past or a present, but not both. */
    if (held > timeline->budget / 2) {
        return;
    }

    /* A snapshot never shrinks, so one from a crowded time would go on crowding out others. */
    if (held < timeline->spare.most_held / 2) {
        drop_spare(timeline);
    }

    dn_moment moment = timeline->spare;
    timeline->spare = (dn_moment){0};
    timeline->bytes -= dn_game_snapshot_size(moment.snapshot);

    moment.time = timeline->now;
    moment.snapshot = moment.snapshot ? moment.snapshot : dn_game_snapshot_create();
    moment.most_held = held > moment.most_held ? held : moment.most_held;

    if (!dn_scene_stack_capture(stack, moment.snapshot)) {
        dn_game_snapshot_destroy(moment.snapshot);
        return;
    }

    timeline->moment_bytes = dn_game_snapshot_size(moment.snapshot);
    timeline->bytes += timeline->moment_bytes;
    arrput(timeline->moments, moment);
}

/* NULL if the scene was not on the stack then. A scene never changes its place there. */
static const dn_scene_moment *scene_in(const dn_moment *moment, const dn_scene_stack *stack,
                                       int index) {
    const dn_scene_moment *scenes = moment->snapshot->scenes;

    return index < arrlen(scenes) && scenes[index].serial == stack->scenes[index]->serial
               ? &scenes[index]
               : NULL;
}

/* Whether a moment is of the last ten seconds in which some scene ran before it was covered. */
static bool is_recent_for_a_scene(const dn_moment *moment, const dn_scene_stack *stack) {
    for (int i = 0; i < stack->count; i++) {
        const dn_scene_moment *then = scene_in(moment, stack, i);
        const dn_scene_moment *next = scene_in(moment + 1, stack, i);

        if (then && next && next->ticks > then->ticks &&
            next->ticks > stack->scenes[i]->ticks - window_of(stack)) {
            return true;
        }
    }

    return false;
}

/* The first moment from `from` on that is too old at a time, or the count if none is. */
static size_t find_expired(const dn_timeline *timeline, const dn_scene_stack *stack, size_t from,
                           int64_t time) {
    const dn_moment *moments = timeline->moments;
    int64_t start = time - window_of(stack);

    for (size_t i = from; i + 1 < arrlenu(moments) && moments[i + 1].time <= start; i++) {
        if (!is_recent_for_a_scene(&moments[i], stack)) {
            return i;
        }
    }

    return arrlenu(moments);
}

/* Until the timeline is full, each capture needs fresh memory. The ticks before it share the cost
 * of that, which in a large scene is more than a frame. */
static void prepare_spare(dn_timeline *timeline, const dn_scene_stack *stack) {
    size_t count = arrlenu(timeline->moments);
    int64_t next = timeline->now - timeline->now % timeline->stride + timeline->stride;

    if (count == 0 || find_expired(timeline, stack, 0, next) < count) {
        return;
    }

    const dn_moment *latest = &arrlast(timeline->moments);
    dn_moment *spare = &timeline->spare;

    if (!spare->snapshot && timeline->bytes + timeline->moment_bytes <= timeline->budget) {
        *spare = (dn_moment){UNUSED, dn_game_snapshot_create(), latest->most_held};
        timeline->bytes += dn_game_snapshot_size(spare->snapshot);
    }

    if (spare->snapshot && spare->time == UNUSED) {
        timeline->bytes -= dn_game_snapshot_size(spare->snapshot);
        dn_game_snapshot_warm(spare->snapshot, latest->snapshot, (size_t)timeline->stride - 1);
        timeline->bytes += dn_game_snapshot_size(spare->snapshot);
    }
}

static void record(dn_timeline *timeline, const dn_scene_stack *stack) {
    if (timeline->now % timeline->stride != 0) {
        prepare_spare(timeline, stack);
        keep_to_budget(timeline);
        return;
    }

    for (size_t i = 0;
         (i = find_expired(timeline, stack, i, timeline->now)) < arrlenu(timeline->moments);) {
        drop_moment(timeline, i);
    }

    capture(timeline, stack);
    choose_stride(timeline, window_of(stack));
    keep_to_budget(timeline);
}

void dn_timeline_follow(dn_timeline *timeline, const dn_scene_stack *stack) {
    bool has_begun = timeline->stride > 0;

    if (timeline->budget == 0 || stack->count == 0 ||
        (has_begun && timeline->advances == stack->advances)) {
        return;
    }

    if (has_begun) {
        timeline->end = ++timeline->now;
        drop_from(timeline, timeline->now);
    } else {
        timeline->stride = 1;
    }

    timeline->advances = stack->advances;
    timeline->is_rewound = false;
    record(timeline, stack);
}

static const dn_moment *nearest_moment(const dn_timeline *timeline, int64_t time) {
    const dn_moment *nearest = NULL;

    for (size_t i = 0; i < arrlenu(timeline->moments); i++) {
        if (!nearest || llabs(timeline->moments[i].time - time) < llabs(nearest->time - time)) {
            nearest = &timeline->moments[i];
        }
    }

    return nearest;
}

int64_t dn_timeline_nearest(const dn_timeline *timeline, int64_t time) {
    const dn_moment *moment = nearest_moment(timeline, time);
    bool is_nearer = moment && llabs(moment->time - time) <= llabs(timeline->end - time);

    return is_nearer ? moment->time : timeline->end;
}

/* By the clock of one scene on the stack. Of the moments in which that stood still, it takes the
 * first, unless it is asked for the end. */
static const dn_moment *moment_of_scene(const dn_timeline *timeline, const dn_scene_stack *stack,
                                        int index, int64_t ticks) {
    const dn_moment *nearest = NULL;
    int64_t wanted = 0;
    int64_t least_miss = 0;

    for (size_t i = arrlenu(timeline->moments); i-- > 0 && !(nearest && ticks == 0);) {
        const dn_scene_moment *then = scene_in(&timeline->moments[i], stack, index);
        if (!then) {
            continue;
        }

        wanted = nearest ? wanted : then->ticks - ticks;
        if (!nearest || llabs(then->ticks - wanted) <= least_miss) {
            nearest = &timeline->moments[i];
            least_miss = llabs(then->ticks - wanted);
        }
    }

    return nearest;
}

static bool go_back(dn_timeline *timeline, dn_scene_stack *stack, dn_live_scene *scene,
                    int64_t ticks) {
    int index = stack->count - 1;
    while (scene && stack->scenes[index] != scene) {
        index--;
    }

    const dn_moment *moment = scene ? moment_of_scene(timeline, stack, index, ticks)
                                    : nearest_moment(timeline, timeline->end - ticks);
    if (!moment) {
        return dn_fail("the timeline holds nothing of \"%s\" in its budget of %zu MiB",
                       stack->scenes[index]->scene.name, timeline->budget >> 20);
    }

    timeline->is_rewound = true;
    if (index < stack->count - 1) {
        return dn_live_scene_rewind(scene, scene_in(moment, stack, index)->snapshot);
    }

    if (!dn_scene_stack_restore(stack, moment->snapshot)) {
        return false;
    }

    timeline->now = moment->time;
    timeline->is_rewound = timeline->now != timeline->end;
    return true;
}

bool dn_timeline_rewind(dn_timeline *timeline, dn_scene_stack *stack, dn_live_scene *scene,
                        int64_t ticks) {
    /* The present is kept too, to come back to. */
    if (timeline->stride > 0 && !timeline->is_rewound) {
        capture(timeline, stack);
        keep_to_budget(timeline);
    }

    return go_back(timeline, stack, scene, ticks);
}

bool dn_timeline_visit(dn_timeline *timeline, dn_scene_stack *stack, dn_live_scene *scene,
                       int64_t ticks) {
    if (ticks == 0) {
        dn_timeline_end_visit(timeline, stack);
        return true;
    }

    if (!timeline->present.snapshot) {
        timeline->present =
            (dn_present){dn_game_snapshot_create(), timeline->now, stack->changes, stack->loading};
        stack->changes = NULL;
        dn_scene_stack_capture(stack, timeline->present.snapshot);
    }

    return go_back(timeline, stack, scene, ticks);
}

void dn_timeline_end_visit(dn_timeline *timeline, dn_scene_stack *stack) {
    dn_present present = timeline->present;
    if (!present.snapshot) {
        return;
    }

    timeline->present = (dn_present){0};
    timeline->now = present.time;

    dn_scene_stack_restore(stack, present.snapshot);
    dn_game_snapshot_destroy(present.snapshot);

    dn_scene_stack_drop_changes(stack, 0);
    arrfree(stack->changes);
    stack->changes = present.changes;
    stack->loading = present.loading;
}
