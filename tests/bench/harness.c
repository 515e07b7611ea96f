#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_SUBJECTS = 8,
    MIN_ROUNDS = 5,
    MAX_ROUNDS = 1001,
};

static const double SECONDS_PER_SUBJECT = 0.4;
static const double CHECKSUM_TOLERANCE = 1e-9; /* subjects may add things up in different orders */

typedef struct contender {
    const bench_entry *entry;
    double ns[MAX_ROUNDS];
} contender;

/* One case at one size. */
typedef struct contest {
    const char *name;
    size_t n;
    size_t count;
    size_t rounds;
    contender contenders[MAX_SUBJECTS];
} contest;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void bench_start(bench_trial *trial) {
    trial->started = now();
}

void bench_stop(bench_trial *trial, size_t items) {
    trial->seconds += now() - trial->started;
    trial->items += items;
}

static bool passes(const char *filter, const char *name) {
    return !filter || strcmp(filter, name) == 0;
}

static void enter_subjects(contest *match, const bench_suite *suite, const char *only_subject) {
    for (size_t i = 0; i < BENCH_MAX_LISTS && suite->lists[i]; i++) {
        for (const bench_entry *entry = suite->lists[i]; entry->name; entry++) {
            if (passes(match->name, entry->name) && passes(only_subject, entry->subject) &&
                match->count < MAX_SUBJECTS) {
                match->contenders[match->count++].entry = entry;
            }
        }
    }
}

/* A different subject goes first each round, so that none always inherits another's caches. */
static bool run_round(contest *match) {
    const bench_entry *first = NULL;
    double expected = 0;

    for (size_t turn = 0; turn < match->count; turn++) {
        contender *next = &match->contenders[(turn + match->rounds) % match->count];
        bench_trial trial = {.n = match->n, .detail = next->entry->detail};
        next->entry->run(&trial);

        if (trial.error || trial.items == 0) {
            fprintf(stderr, "error: %s, %s: %s\n", match->name, next->entry->subject,
                    trial.error ? trial.error : "nothing was timed");
            return false;
        }

        double tolerance = fmax(trial.tolerance, CHECKSUM_TOLERANCE);

        if (!first) {
            first = next->entry;
            expected = trial.checksum;
        } else if (!(fabs(trial.checksum - expected) <= fabs(expected) * tolerance)) {
            fprintf(stderr, "error: %s at %zu: %s got %.17g, but %s got %.17g\n", match->name,
                    match->n, first->subject, expected, next->entry->subject, trial.checksum);
            return false;
        }

        next->ns[match->rounds] = trial.seconds * 1e9 / (double)trial.items;
    }

    match->rounds++;
    return true;
}

static bool wants_another_round(const contest *match, size_t asked, double elapsed) {
    if (match->rounds == MAX_ROUNDS) {
        return false;
    }

    if (asked > 0) {
        return match->rounds < asked;
    }

    return match->rounds < MIN_ROUNDS || elapsed < SECONDS_PER_SUBJECT * (double)match->count;
}

int bench_compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, bench_compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void report(contest *match, bool json) {
    double ours = 0;

    for (size_t i = 0; i < match->count; i++) {
        const char *subject = match->contenders[i].entry->subject;
        double ns = median(match->contenders[i].ns, match->rounds);

        if (json) {
            printf("{\"case\": \"%s\", \"n\": %zu, \"subject\": \"%s\", \"ns\": %.3f}\n",
                   match->name, match->n, subject, ns);
        } else if (ours > 0) {
            printf("%-20s %9s  %-16s %10.2f %8.2fx\n", "", "", subject, ns, ns / ours);
        } else {
            printf("%-20s %9zu  %-16s %10.2f\n", match->name, match->n, subject, ns);
        }

        ours = i == 0 ? ns : ours;
    }

    fflush(stdout);
}

static bool run_contest(const bench_suite *suite, const char *name, size_t n,
                        const bench_options *options) {
    contest match = {.name = name, .n = n};
    enter_subjects(&match, suite, options->only_subject);

    for (double start = now(); wants_another_round(&match, options->rounds, now() - start);) {
        if (!run_round(&match)) {
            return false;
        }
    }

    report(&match, options->json);
    return true;
}

/* Runs the case that `entry` opens or, if that is NULL, a suite that runs itself. */
static bool run_sizes(const bench_suite *suite, const bench_entry *entry,
                      const bench_options *options) {
    const size_t asked[BENCH_MAX_SIZES] = {options->only_size};
    const size_t *sizes = entry && entry->sizes[0] > 0 ? entry->sizes : suite->sizes;
    sizes = asked[0] > 0 ? asked : sizes;

    for (size_t i = 0; i < BENCH_MAX_SIZES; i++) {
        if (sizes[i] > 0 && !(entry ? run_contest(suite, entry->name, sizes[i], options)
                                    : suite->run_size(sizes[i], options))) {
            return false;
        }
    }

    return true;
}

bool bench_run_suite(const bench_suite *suite, const bench_options *options) {
    if (suite->absent) {
        fprintf(stderr, "%s\n", suite->absent);
    }

    if (suite->run_size) {
        return run_sizes(suite, NULL, options);
    }

    if (!options->json) {
        printf("%-20s %9s  %-16s %10s %9s\n", "case", "n", "subject", "ns each", "speed-up");
    }

    for (const bench_entry *entry = suite->lists[0]; entry->name; entry++) {
        if (passes("dunlin", entry->subject) && passes(options->only_case, entry->name) &&
            !run_sizes(suite, entry, options)) {
            return false;
        }
    }

    return true;
}
