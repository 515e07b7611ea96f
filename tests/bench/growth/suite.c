/* Runs the cases of growth.h, and judges how their times grow. */
#include "growth.h"

#include "bench.h"
#include "core/string.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    DEFAULT_N = 1000,
    FACTOR = 10,
    LINEAR_LIMIT = 20,
    FIXED_LIMIT = 3,
    MIN_ROUNDS = 2,
    MAX_ROUNDS = 6,
    CACHE_SIZE = 4 << 20,
    CACHE_LINE = 64,
};

typedef enum item_order {
    FORWARDS,
    BACKWARDS,
    SHUFFLED,
    ORDER_COUNT,
} item_order;

static const char *const order_names[ORDER_COUNT] = {"forwards", "backwards", "shuffled"};

static const growth_case *const areas[] = {
    growth_ecs_cases,   growth_event_cases,     growth_asset_cases, growth_map_cases,
    growth_scene_cases, growth_collision_cases, growth_ui_cases,
};

typedef struct trial {
    const growth_case *of;
    growth_run run;
    int *items; /* what `each` is given, in order */
    int item_count;
    double seconds;
    bool armed, passed;
} trial;

typedef struct result {
    item_order order;
    double small, large; /* the best times at each size, in seconds */
} result;

const char *growth_name(int i) {
    static char name[24];
    snprintf(name, sizeof name, "item%d", i);
    return name;
}

bool growth_frame(growth_run *run) {
    return dn_app_step(run->scene->app, 1.0 / 60);
}

bool growth_write(const growth_run *run, const char *name, const char *text) {
    return growth_write_bytes(run, name, text, strlen(text));
}

bool growth_write_bytes(const growth_run *run, const char *name, const void *bytes, size_t size) {
    char *path = dn_string_format("%s/%s", run->folder, name);
    FILE *file = fopen(path, "w");
    bool written = file && fwrite(bytes, 1, size, file) == size;

    dn_free(path);
    return file && fclose(file) == 0 && written;
}

static int *items_in(item_order order, int count) {
    int *items = dn_alloc((size_t)count * sizeof *items);
    dn_random random = {1};

    for (int i = 0; i < count; i++) {
        int other = order == SHUFFLED ? (int)(dn_random_bits(&random) % (unsigned)(i + 1)) : i;

        items[i] = items[other];
        items[other] = order == BACKWARDS ? count - 1 - i : i;
    }

    return items;
}

/* This thread's own, so that what else the machine does hardly counts. */
static double processor_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Otherwise only the small run finds its items in the core's cache, and that would seem growth. */
static void empty_cache(void) {
    static volatile uint8_t filler[CACHE_SIZE];

    for (size_t i = 0; i < CACHE_SIZE; i += CACHE_LINE) {
        filler[i]++;
    }
}

static void time_work(trial *turn) {
    const growth_case *of = turn->of;
    bool passed = true;

    empty_cache();
    double started = processor_time();

    for (int i = 0; passed && of->each && i < turn->item_count; i++) {
        passed = of->each(&turn->run, turn->items[i]);
    }

    turn->passed = passed && (!of->then || of->then(&turn->run));
    turn->seconds = processor_time() - started;
}

static void step(dn_scene *scene) {
    trial *turn = scene->user;

    if (turn->armed) {
        time_work(turn);
    }
}

static bool play(trial *turn, dn_app *app) {
    const growth_case *of = turn->of;
    growth_run *run = &turn->run;

    run->scene = dn_app_scene(app, 0);
    run->world = run->scene->world;
    run->assets = run->scene->assets;

    bool ready = !of->start || of->start(run);
    for (int i = 0; ready && of->add && i < run->n; i++) {
        ready = of->add(run, i);
    }

    if (!ready || (of->ready && !of->ready(run))) {
        return false;
    }

    if (of->in_step) {
        turn->armed = true;
        growth_frame(run);
    } else {
        time_work(turn);
    }

    return turn->passed;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

/* Lowers `best` to this run's time, if that is less. */
static bool run_trial(const growth_case *of, int n, item_order order, double *best) {
    char folder[] = "/tmp/dunlin-bench-XXXXXX";

    if (!mkdtemp(folder)) {
        return dn_fail("cannot make a scratch folder");
    }

    trial turn = {.of = of, .run = {.n = n, .folder = folder}};
    turn.item_count = of->fixed ? of->fixed : n;
    turn.items = items_in(order, turn.item_count);
    turn.run.entities = dn_alloc((size_t)n * sizeof *turn.run.entities);
    turn.run.handles = dn_alloc((size_t)n * sizeof *turn.run.handles);

    char *args[] = {"growth",     "--headless", "--threads", "1",    "--renderer", "software",
                    "--user-dir", folder,       "--assets",  folder, NULL};
    dn_scene_desc scene = {.name = "growth", .step = step, .user = &turn};
    dn_app_desc desc = {.scenes = {&scene}, .width = 320, .height = 240};
    dn_app *app = dn_app_create(&desc, (int)DN_COUNT_OF(args) - 1, args);
    bool passed = app && play(&turn, app);

    dn_app_destroy(app);
    dn_free(turn.items);
    dn_free(turn.run.entities);
    dn_free(turn.run.handles);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);

    *best = fmin(*best, turn.seconds);
    return passed;
}

static double growth_of(const result *found) {
    return found->large / found->small;
}

static double limit_of(const growth_case *of) {
    return of->quadratic ? INFINITY : (of->fixed ? FIXED_LIMIT : LINEAR_LIMIT);
}

static bool is_within_limit(const growth_case *of, const result *found) {
    return growth_of(found) <= limit_of(of);
}

/* Noise only adds time, so the best of a few rounds counts, and a case that is a little over its
 * limit gets more of them. */
static bool measure(const growth_case *of, int n, size_t rounds, result *found) {
    found->small = found->large = INFINITY;

    for (size_t round = 0; round < (rounds ? rounds : MAX_ROUNDS); round++) {
        bool is_settled = is_within_limit(of, found) || growth_of(found) > 3 * limit_of(of);

        if (!rounds && round >= MIN_ROUNDS && is_settled) {
            break;
        }

        if (!run_trial(of, n, found->order, &found->small) ||
            !run_trial(of, FACTOR * n, found->order, &found->large)) {
            return false;
        }
    }

    return true;
}

static void report(const growth_case *of, int n, const result *worst, bool json) {
    const char *shape = of->quadratic ? "quadratic" : of->fixed ? "fixed" : "linear";
    bool within = is_within_limit(of, worst);

    if (json) {
        printf("{\"case\": \"%s\", \"n\": %d, \"shape\": \"%s\", \"order\": \"%s\", \"ms\": %.4f, "
               "\"ms_at_10n\": %.4f, \"growth\": %.2f, \"within_limit\": %s}\n",
               of->name, n, shape, order_names[worst->order], worst->small * 1e3,
               worst->large * 1e3, growth_of(worst), within ? "true" : "false");
    } else {
        printf("%-28s %6d  %-9s  %-9s %9.3f %9.3f %7.1fx", of->name, n, shape,
               order_names[worst->order], worst->small * 1e3, worst->large * 1e3, growth_of(worst));
        printf("%s%s\n", within && !of->quadratic ? "" : "  ",
               of->quadratic ? of->quadratic : (within ? "" : "OVER THE LIMIT"));
    }

    fflush(stdout);
}

/* Reports the order in which it grows most. */
static bool run_case(const growth_case *of, const bench_options *options, int *over) {
    int n = options->only_size ? (int)options->only_size : (of->n ? of->n : DEFAULT_N);
    bool has_orders = of->each && !of->ordered && !of->fixed;
    result worst = {0};

    for (item_order order = FORWARDS; order < (has_orders ? ORDER_COUNT : BACKWARDS); order++) {
        result found = {.order = order};

        if (!measure(of, n, options->rounds, &found)) {
            fprintf(stderr, "error: %s went wrong; the last error was: %s\n", of->name, dn_error());
            return false;
        }

        worst = order == FORWARDS || growth_of(&found) > growth_of(&worst) ? found : worst;
    }

    report(of, n, &worst, options->json);
    *over += !is_within_limit(of, &worst);
    return true;
}

static const growth_case *case_at(size_t index) {
    for (size_t i = 0; i < DN_COUNT_OF(areas); i++) {
        for (const growth_case *of = areas[i]; of->name; of++) {
            if (index-- == 0) {
                return of;
            }
        }
    }

    return NULL;
}

static const char *case_name(size_t index) {
    const growth_case *of = case_at(index);
    return of ? of->name : NULL;
}

static void log_faults(const dn_log_entry *entry) {
    if (entry->level != DN_LOG_INFO) {
        fprintf(stderr, "%s\n", entry->text);
    }
}

/* The limits are set for each case's own size, so a run at another size is not judged. */
static bool run_cases(size_t n, const bench_options *options) {
    int over = 0;
    (void)n;

    dn_log_set_hook(log_faults, NULL);
    if (!options->json) {
        printf("%-28s %6s  %-9s  %-9s %9s %9s %8s\n", "case", "n", "shape", "order", "ms at n",
               "at 10n", "growth");
    }

    for (size_t i = 0; case_at(i); i++) {
        bool chosen = !options->only_case || strcmp(options->only_case, case_name(i)) == 0;

        if (chosen && !run_case(case_at(i), options, &over)) {
            return false;
        }
    }

    if (over > 0 && !options->only_size) {
        fprintf(stderr, "error: %d over the limit, which is %dx, or %dx for fixed work\n", over,
                LINEAR_LIMIT, FIXED_LIMIT);
        return false;
    }

    return true;
}

const bench_suite bench_growth_suite = {
    .name = "growth",
    .summary = "each per-item call N and 10N times; fails if the time grows over 20 times",
    .sizes = {DEFAULT_N},
    .run_size = run_cases,
    .case_name = case_name,
};
