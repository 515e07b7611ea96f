/* The cases, and how each is timed and checked. With the GPU left out, subjects must agree on where
 * their sprites ended, and each must have sent the driver all that is in view. Really drawn, their
 * pictures must also be about as bright. */
#include "sprites.h"

#include "dunlin/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    WARM_UP_FRAMES = 3,
    LEAST_FRAMES = 5,
    MOST_FRAMES = 50,
    ITEMS_PER_TRIAL = 1000000,
};

/* Subjects smooth edges, and round to pixels, each in its own way. */
static const double picture_tolerance = 0.06;
static const double edge_tolerance = 0.01;

static bool rasterizes;

static double brightness_of(dn_color *picture) {
    double sum = 0;

    for (size_t i = 0; i < (size_t)SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
        sum += picture[i].r + picture[i].g + picture[i].b;
    }

    return sum;
}

static void check_count(bench_trial *trial, const item_arrays *items, size_t drawn) {
    double shown = (double)count_shown(items);
    double slack = items->work.kind == STANDING_SPRITES ? ceil(shown * edge_tolerance) + 2 : 0;

    if (fabs((double)drawn - shown) > slack) {
        trial->error = "it did not draw what is in view";
    }
}

void time_frames(bench_trial *trial, const item_arrays *items, const subject *timed) {
    size_t frames = (size_t)dn_clamp((float)ITEMS_PER_TRIAL / trial->n, LEAST_FRAMES, MOST_FRAMES);
    frames = rasterizes ? LEAST_FRAMES : items->work.timed_by_frame ? MOST_FRAMES : frames;

    /* Reading back empties the caches, so it comes before the last of the warm-up. */
    for (int i = 0; i < WARM_UP_FRAMES; i++) {
        timed->frame(timed->self);

        if (rasterizes || i == 0) {
            dn_free(timed->capture(timed->self));
        }
    }

    bench_start(trial);

    for (size_t i = 0; i < frames; i++) {
        timed->frame(timed->self);
    }

    dn_color *picture = rasterizes ? timed->capture(timed->self) : NULL;
    bench_stop(trial, frames * (items->work.timed_by_frame ? 1 : trial->n));

    check_count(trial, items, timed->drawn(timed->self));
    trial->checksum = picture ? brightness_of(picture) : timed->checksum(timed->self);
    trial->tolerance = picture ? picture_tolerance : 0;
    dn_free(picture);
}

/* Mesa reads these when the first context is made. Its no-op driver does all of a driver's work up
 * to the point of talking to a GPU. */
static void choose_driver(bool rasterize) {
    rasterizes = rasterize;

    if (!rasterize) {
        setenv("GALLIUM_NOOP", "1", 1);
        setenv("GALLIUM_THREAD", "0", 1);
    }
}

typedef struct turn {
    void (*run)(bench_trial *trial, item_arrays *items);
    bool rasterizes;
    workload work;
} turn;

static void take_turn(bench_trial *trial) {
    const turn *next = trial->detail;
    item_arrays items = make_items(next->work, trial->n);

    choose_driver(next->rasterizes);
    next->run(trial, &items);
    free_items(&items);
}

// clang-format off
#define ENTRY(name, subject, run, rasterize, size, ...) \
    {name, subject, take_turn, &(const turn){run, rasterize, {__VA_ARGS__}}, {size}}

/* A size of zero leaves it to the suite. */
#define CASE(name, size, ...)                                                   \
    ENTRY(name, "dunlin", run_dunlin, false, size, __VA_ARGS__),                \
    ENTRY(name, "dunlin-1-thread", run_dunlin_alone, false, size, __VA_ARGS__), \
    ENTRY(name, "sdl-copy", run_sdl_copy, false, size, __VA_ARGS__),            \
    ENTRY(name, "sdl-geometry", run_sdl_geometry, false, size, __VA_ARGS__)

#define RASTERIZED_CASE(name, ...)                              \
    ENTRY(name, "dunlin", run_dunlin, true, 0, __VA_ARGS__),    \
    ENTRY(name, "sdl-copy", run_sdl_copy, true, 0, __VA_ARGS__), \
    ENTRY(name, "sdl-geometry", run_sdl_geometry, true, 0, __VA_ARGS__)
// clang-format on

/* The same view of two worlds, whose times are for a whole frame. */
static const turn whole_world_frame = {
    run_dunlin, false, {STANDING_SPRITES, .images = MOST_IMAGES, .timed_by_frame = true}};

static const bench_entry entries[] = {
    CASE("one-image", 0, MOVING_SPRITES),
    CASE("eight-images-sorted", 0, MOVING_SPRITES, .images = MOST_IMAGES),
    CASE("scaled", 100000, MOVING_SPRITES, .scaled = true),
    CASE("rotated", 100000, MOVING_SPRITES, .scaled = true, .rotated = true),
    CASE("spinning", 100000, MOVING_SPRITES, .scaled = true, .rotated = true, .spins = true),
    CASE("crowd", 100000, MOVING_SPRITES, .images = MOST_IMAGES, .scaled = true, .animated = true),
    CASE("world", 1000000, STANDING_SPRITES, .images = MOST_IMAGES),
    {"world-frame", "dunlin", take_turn, &whole_world_frame, {10000, 1000000}},
    CASE("calls", 100000, TEXTURE_CALLS, .images = MOST_IMAGES),
    CASE("circles", 20000, CIRCLES),
    CASE("lines", 20000, LINES),
    CASE("text", 2000, LABELS),
    {0},
};

static const bench_entry rasterized_entries[] = {
    RASTERIZED_CASE("one-image", MOVING_SPRITES),
    RASTERIZED_CASE("rotated", MOVING_SPRITES, .scaled = true, .rotated = true),
    RASTERIZED_CASE("calls", TEXTURE_CALLS, .images = MOST_IMAGES),
    RASTERIZED_CASE("circles", CIRCLES),
    RASTERIZED_CASE("lines", LINES),
    {0},
};

const bench_suite bench_sprites_suite = {
    .name = "sprites",
    .summary = "whole frames of sprites, shapes and text, with the GPU taken out",
    .sizes = {10000, 100000},
    .lists = {entries},
};

const bench_suite bench_raster_suite = {
    .name = "raster",
    .summary = "some of the same, really drawn by this machine's OpenGL driver",
    .sizes = {10000},
    .lists = {rasterized_entries},
};
