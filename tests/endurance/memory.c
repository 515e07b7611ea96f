#include "endurance/memory.h"

#include "app/app_state.h"
#include "core/array.h"
#include "dunlin/memory.h"
#include "render/renderer_state.h"
#include "support/test.h"

#include <SDL.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_RESTS = 1 << 16,
    KIB = 1024,
    SETTLED = 150, /* rests, by half of which the pools and most caches are full */
    PAGE = DN_ATLAS_SIDE * DN_ATLAS_SIDE * (int)sizeof(dn_color),
    LEAK = 4096 * KIB
};

typedef enum gauge {
    /* Shared pages of the texture atlas, which the other gauges leave out. They are large, and how
     * many stay depends on where the cached glyphs happen to lie. Once a page is drawn from, the
     * back end has a copy of it, as a GPU would, and they leave that out too. */
    GAUGE_ATLAS,
    GAUGE_ENGINE, /* live bytes through Dunlin's allocator hook */
    GAUGE_SDL,    /* and through SDL's */
    GAUGE_RESIDENT,
    GAUGE_COUNT
} gauge;

static const char *const gauge_names[GAUGE_COUNT] = {"atlas", "engine", "sdl", "resident"};

/* The glyph cache's sheets may lie on two pages more at one time than at another. */
static const int64_t slack_when_settled[GAUGE_COUNT] = {2 * PAGE, 1024 * KIB, 64 * KIB, 4096 * KIB};
static const int64_t slack_at_first[GAUGE_COUNT] = {2 * PAGE, 8192 * KIB, 1024 * KIB, 12288 * KIB};

static const bool is_sanitized = sizeof SANITIZERS > 1;

static _Atomic int64_t sdl_bytes;
static int64_t readings[GAUGE_COUNT][MOST_RESTS];
static size_t rests;

static void *counted(void *block) {
    sdl_bytes += (int64_t)malloc_usable_size(block);
    return block;
}

static void *sdl_malloc(size_t size) {
    return counted(malloc(size));
}

static void *sdl_calloc(size_t count, size_t size) {
    return counted(calloc(count, size));
}

static void *sdl_realloc(void *block, size_t size) {
    sdl_bytes -= (int64_t)malloc_usable_size(block);
    return counted(realloc(block, size));
}

static void sdl_free(void *block) {
    sdl_bytes -= (int64_t)malloc_usable_size(block);
    free(block);
}

void count_allocations(void) {
    /* Fresh pages for every picture are slow. Each measurement gives back what is free. */
    mallopt(M_MMAP_THRESHOLD, 32 * KIB * KIB);
    mallopt(M_TRIM_THRESHOLD, KIB * KIB * KIB);

    test_install_hooks();
    SDL_SetMemoryFunctions(sdl_malloc, sdl_calloc, sdl_realloc, sdl_free);
}

/* Zero under the sanitizers, which keep freed memory, and find what is lost by themselves. */
static int64_t resident_bytes(void) {
    char line[128] = "";
    FILE *file = is_sanitized ? NULL : fopen("/proc/self/statm", "r");
    if (!file) {
        return 0;
    }

    malloc_trim(0);
    const char *second = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    fclose(file);
    return second ? strtoll(second, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
}

static int64_t copied_atlas_bytes(const dn_atlas *atlas) {
    int64_t bytes = 0;

    for (size_t i = 0; i < arrlenu(atlas->shared); i++) {
        bytes += atlas->shared[i]->device ? PAGE : 0;
    }

    return bytes;
}

void measure_memory(const dn_app *app) {
    int64_t atlas = (int64_t)arrlenu(app->renderer->atlas.shared) * PAGE;
    int64_t left_out = atlas + copied_atlas_bytes(&app->renderer->atlas);

    if (rests < MOST_RESTS) {
        readings[GAUGE_ATLAS][rests] = atlas;
        readings[GAUGE_ENGINE][rests] = (int64_t)test_bytes_in_use() - left_out;
        readings[GAUGE_SDL][rests] = sdl_bytes;
        readings[GAUGE_RESIDENT][rests] = resident_bytes() - left_out;
        rests++;
    }
}

void plant_leaks(const dn_app *app) {
    dn_texture_desc quarter_page = {.width = DN_ATLAS_SIDE / 2, .height = DN_ATLAS_SIDE / 2};

    for (int i = 0; i < 4; i++) {
        dn_atlas_add(&app->renderer->atlas, &quarter_page, 0);
    }

    memset(dn_alloc(LEAK), 1, LEAK);
    memset(SDL_malloc(LEAK), 1, LEAK);
}

static int by_size(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* A median, since a cache may be full at one rest and just emptied at the next. */
static int64_t median_of_quarter(gauge which, size_t quarter) {
    int64_t *first = readings[which] + rests * quarter / 4;
    size_t count = rests * (quarter + 1) / 4 - rests * quarter / 4;

    qsort(first, count, sizeof *first, by_size);
    return first[count / 2];
}

/* It tells a cache that filled at once from a steady leak. */
static size_t find_steepest_rise(gauge which) {
    const int64_t *reading = readings[which];
    size_t steepest = rests / 2;

    for (size_t i = steepest; i < rests; i++) {
        if (reading[i] - reading[i - 1] > reading[steepest] - reading[steepest - 1]) {
            steepest = i;
        }
    }

    return steepest;
}

static bool report_gauge(gauge which) {
    size_t steepest = find_steepest_rise(which);
    int64_t rise = readings[which][steepest] - readings[which][steepest - 1];
    int64_t slack = (rests >= SETTLED ? slack_when_settled : slack_at_first)[which];
    int64_t medians[4];

    printf("%10s", gauge_names[which]);
    for (size_t i = 0; i < 4; i++) {
        medians[i] = median_of_quarter(which, i);
        printf("%10" PRId64, medians[i] / KIB);
    }

    bool is_flat = medians[3] - medians[1] <= slack;
    if (is_flat) {
        printf("  flat\n");
    } else {
        printf("  <- by %" PRId64 " in spell %zu, it grows\n", rise / KIB, steepest);
    }

    return is_flat;
}

bool report_memory(void) {
    bool is_flat = true;

    printf("KiB in use at %zu rests, as the median of each quarter of them:\n", rests);
    for (int i = 0; i < (is_sanitized ? GAUGE_RESIDENT : GAUGE_COUNT); i++) {
        is_flat &= report_gauge(i);
    }

    return is_flat;
}
