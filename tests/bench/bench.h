/* The benchmark harness. A suite is a list of entries, each of which is one subject's way of doing
 * one case. The harness has a case's subjects take turns, checks that they agree, and reports the
 * median of each.
 *
 * To add a suite, put its sources in a folder here, and name it below and in main.c. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "dunlin/base.h"

DN_BEGIN_API

enum {
    BENCH_MAX_LISTS = 4,
    BENCH_MAX_SIZES = 4,
};

/* One turn. The entry sets up, times its work between bench_start and bench_stop, and cleans up. */
typedef struct bench_trial {
    size_t n;           /* the size asked for */
    const void *detail; /* the entry's */
    double checksum;    /* the entry's result, which must be the same for every subject */
    double tolerance;   /* or, if the entry sets this, within this share of it */
    const char *error;  /* set by an entry that cannot run */

    double started, seconds; /* kept by the two calls below */
    size_t items;
} bench_trial;

/* They may be called several times in one trial. `items` is what the time is divided by. */
void bench_start(bench_trial *trial);
void bench_stop(bench_trial *trial, size_t items);

/* For qsort. */
int bench_compare_doubles(const void *a, const void *b);

typedef struct bench_entry {
    const char *name; /* of the case */
    const char *subject;
    void (*run)(bench_trial *trial);
    const void *detail;            /* optional, for `run` */
    size_t sizes[BENCH_MAX_SIZES]; /* optional, in place of the suite's */
} bench_entry;

typedef struct bench_options {
    const char *only_case;    /* NULL for all */
    const char *only_subject; /* likewise */
    size_t only_size;         /* zero for the suite's own */
    size_t rounds;            /* zero for as many as fit in a short time */
    bool json;
} bench_options;

typedef struct bench_suite {
    const char *name;
    const char *summary;
    size_t sizes[BENCH_MAX_SIZES]; /* to run by default; zeros are skipped */

    /* Each list ends with an entry that has no name. The first list has the subject "dunlin", and
     * gives the order of the cases. */
    const bench_entry *lists[BENCH_MAX_LISTS];

    const char *absent; /* how to get a peer that was not found, or NULL */

    /* Optional. A suite that reports more than medians runs and prints each size itself. */
    bool (*run_size)(size_t n, const bench_options *options);

    /* Instead of `lists`, for such a suite: the name of each case, and then NULL. */
    const char *(*case_name)(size_t index);
} bench_suite;

extern const bench_suite bench_ecs_suite;
extern const bench_suite bench_sprites_suite;
extern const bench_suite bench_raster_suite;
extern const bench_suite bench_maps_suite;
extern const bench_suite bench_horde_suite;
extern const bench_suite bench_collision_suite;
extern const bench_suite bench_audio_suite;
extern const bench_suite bench_saves_suite;
extern const bench_suite bench_growth_suite;

/* Returns false, with a message on standard error, if an entry fails or two disagree. */
bool bench_run_suite(const bench_suite *suite, const bench_options *options);

DN_END_API

#endif
