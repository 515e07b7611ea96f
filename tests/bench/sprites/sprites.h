/* The work of the sprite suites: random items on a 1280 by 720 screen, the same for every subject.
 * Those that move drift slowly, and never leave it. */
#ifndef TESTS_BENCH_SPRITES_SPRITES_H
#define TESTS_BENCH_SPRITES_SPRITES_H

#include "bench.h"

#include "dunlin/math.h"

enum {
    SCREEN_WIDTH = 1280,
    SCREEN_HEIGHT = 720,
    SPRITE_SIDE = 32,
    MOST_IMAGES = 8,
    CLIP_FRAMES = 8,
    CLIP_FRAME_MS = 100,
    CIRCLE_RADIUS = 8,
    LINE_WIDTH = 2,
    LABEL_SIZE = 24,
};

static const float frame_seconds = 1.0f / 60;

typedef enum item_kind {
    MOVING_SPRITES,
    STANDING_SPRITES, /* in a world so wide that about 2,000 are in view */
    TEXTURE_CALLS,
    CIRCLES,
    LINES,
    LABELS,
} item_kind;

typedef struct workload {
    item_kind kind;
    int images;   /* zero is one. Dunlin sorts moving sprites by y if there are several */
    bool scaled;  /* each has a width and a height of its own */
    bool rotated; /* and an angle */
    bool spins;   /* which changes */
    bool animated;
    bool timed_by_frame; /* rather than by item */
} workload;

/* Arrays of `count`. Those that the workload has no use for are NULL. */
typedef struct item_arrays {
    workload work;
    size_t count;
    dn_vec2 *positions; /* of the centre; of a call's or a label's top left, and a line's start */
    uint8_t *images;
    dn_vec2 *velocities;
    dn_vec2 *scales;
    float *angles;
    float *spins;  /* radians a second */
    float *phases; /* seconds into the clip */
    dn_color *colors;
    dn_vec2 *ends;
    char (*labels)[LABEL_SIZE];
} item_arrays;

item_arrays make_items(workload work, size_t count);
void free_items(item_arrays *items);

/* How many sprites, images, shapes or glyphs a frame shows. */
size_t count_shown(const item_arrays *items);

static inline bool is_within(dn_vec2 center, float margin) {
    return center.x > -margin && center.x < SCREEN_WIDTH + margin && center.y > -margin &&
           center.y < SCREEN_HEIGHT + margin;
}

/* A disc. `pitch` is the pixels from one row to the next. */
void paint_image(int image, int frame, dn_color *pixels, int pitch);

/* One way of drawing the items. */
typedef struct subject {
    void *self;
    void (*frame)(void *self); /* moves and draws everything, and presents */

    /* Waits for the driver by reading the screen back. The result is for dn_free. */
    dn_color *(*capture)(void *self);

    /* How many sprites, images, shapes or glyphs the last frame sent to the driver. */
    size_t (*drawn)(void *self);

    /* The sum of the sprites' coordinates and frame numbers. */
    double (*checksum)(void *self);
} subject;

/* Warms up, times some frames, and checks what they drew. */
void time_frames(bench_trial *trial, const item_arrays *items, const subject *timed);

/* They may change the items. */
void run_dunlin(bench_trial *trial, item_arrays *items);
void run_dunlin_alone(bench_trial *trial, item_arrays *items);
void run_sdl_copy(bench_trial *trial, item_arrays *items);
void run_sdl_geometry(bench_trial *trial, item_arrays *items);

#endif
