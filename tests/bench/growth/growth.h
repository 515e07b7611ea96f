/* The growth suite runs each case with N items and with ten times as many, and compares the times.
 * A case is a row in the table of its area. To add an area, put its file here, and name its table
 * below and in suite.c. */
#ifndef TESTS_BENCH_GROWTH_H
#define TESTS_BENCH_GROWTH_H

#include "dunlin/dunlin.h"

/* One run of one case, in a headless app of its own. */
typedef struct growth_run {
    int n;
    dn_scene *scene;
    dn_registry *world;
    dn_assets *assets;
    const char *folder; /* of the assets; empty at first */

    /* For the case to use as it likes. They start as zero. */
    dn_entity *entities; /* n of them */
    uint64_t *handles;   /* n of them */
    dn_entity entity;
    void *state;
} growth_run;

/* Each returns false if a call did not do what the case expects, which fails the suite. */
typedef bool growth_fn(growth_run *run);
typedef bool growth_item_fn(growth_run *run, int i);

/* The functions run in this order. Only `each` and `then` are timed, and one of them is needed. */
typedef struct growth_case {
    const char *name;
    growth_fn *start;
    growth_item_fn *add; /* for each item, from the first to the last */
    growth_fn *ready;
    growth_item_fn *each; /* for each item: forwards, backwards and shuffled, in separate runs */
    growth_fn *then;

    int n;        /* default 1,000 */
    bool ordered; /* `each` makes sense only forwards */
    bool in_step; /* the timed part runs in the scene's `step` */

    /* Instead of once an item, `each` runs this many times at either size, so the time should not
     * grow at all. */
    int fixed;

    const char *quadratic; /* why the work cannot be linear; such a case has no limit */
} growth_case;

/* "item" and the number. It lasts until the next call. */
const char *growth_name(int i);

/* Runs one frame of the app. */
bool growth_frame(growth_run *run);

/* Writes a file in the asset folder. */
bool growth_write(const growth_run *run, const char *name, const char *text);
bool growth_write_bytes(const growth_run *run, const char *name, const void *bytes, size_t size);

/* These act on `entities`. A chain's links each have the one before as their parent. */
bool growth_spawn(growth_run *run, int i);
bool growth_attach_to_chain(growth_run *run, int i);
bool growth_destroy(growth_run *run, int i);

/* Runs the registry's systems once, and draws nothing. */
bool growth_step(growth_run *run);

/* Each ends with a case that has no name. */
extern const growth_case growth_ecs_cases[];
extern const growth_case growth_ui_cases[];
extern const growth_case growth_event_cases[];
extern const growth_case growth_asset_cases[];
extern const growth_case growth_map_cases[];
extern const growth_case growth_scene_cases[];
extern const growth_case growth_collision_cases[];

#endif
