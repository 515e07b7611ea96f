/* How long saving a scene of sprites holds up a frame, beside a snapshot of the same scene. */
#include "bench.h"

#include "dunlin/dunlin.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    FRAMES_BEFORE = 10
};

typedef struct Wallet {
    dn_string owner;
    DN_LIST(int) coins;
} Wallet;
DN_TYPE_DEFINE(Wallet, DN_FIELDS(DN_FIELD(Wallet, owner), DN_LIST_FIELD(Wallet, coins)));

typedef void work_fn(dn_scene *scene, dn_snapshot *snapshot);

typedef struct subject {
    work_fn *work;
    bool is_first;  /* the game has not saved before */
    bool has_lists; /* each entity has a list and a string as well */
} subject;

static void save(dn_scene *scene, dn_snapshot *snapshot) {
    (void)snapshot;
    dn_game_save(scene, "slot");
}

/* Looking for a slot waits until it is written. */
static void save_and_wait(dn_scene *scene, dn_snapshot *snapshot) {
    save(scene, snapshot);
    dn_save_exists(scene, "slot");
}

static void capture(dn_scene *scene, dn_snapshot *snapshot) {
    dn_scene_capture(scene, snapshot);
}

static void fill_wallets(dn_registry *world, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Wallet wallet = {.owner = DN_STRING_PRINTF(world, "crab %zu", i)};

        DN_LIST_RESIZE(world, wallet.coins, 1 + (int)(i % 8));
        DN_SPAWN(world, DN_DEFAULT(dn_transform), DN_DEFAULT(dn_velocity), DN_DEFAULT(dn_sprite),
                 DN_VALUE(Wallet, wallet));
    }
}

static void time_turn(bench_trial *trial, dn_app *app) {
    const subject *of = trial->detail;
    dn_scene *scene = dn_app_scene(app, 0);
    dn_snapshot *snapshot = dn_snapshot_create();

    if (of->has_lists) {
        fill_wallets(scene->world, trial->n);
    } else {
        DN_SPAWN_MANY(scene->world, trial->n, NULL, DN_DEFAULT(dn_transform),
                      DN_DEFAULT(dn_velocity), DN_DEFAULT(dn_sprite));
    }

    if (!of->is_first) {
        of->work(scene, snapshot);
        dn_save_exists(scene, "slot");
    }

    for (int i = 0; i < FRAMES_BEFORE; i++) {
        dn_app_step(app, 1.0 / 60);
    }

    bench_start(trial);
    of->work(scene, snapshot);
    bench_stop(trial, trial->n);

    trial->checksum = (double)dn_entity_count(scene->world);
    trial->error =
        of->work == capture || dn_save_exists(scene, "slot") ? NULL : "nothing was saved";
    dn_save_delete(scene, "slot");
    dn_snapshot_destroy(snapshot);
}

static void run(bench_trial *trial) {
    char folder[] = "/tmp/dunlin-bench-XXXXXX";
    char *args[] = {"saves", "--headless", "--threads", "1", "--user-dir", folder, NULL};
    const dn_scene_desc level = {.name = "level"};
    const dn_app_desc game = {.scenes = {&level}, .components = {DN_TYPE(Wallet)}};
    dn_app *app = mkdtemp(folder) ? dn_app_create(&game, (int)DN_COUNT_OF(args) - 1, args) : NULL;

    if (app) {
        time_turn(trial, app);
    } else {
        trial->error = "cannot make an app with a scratch folder";
    }

    dn_app_destroy(app);
    rmdir(folder);
}

static const bench_entry entries[] = {
    {"save", "dunlin", run, &(subject){.work = save}},
    {"save", "first-save", run, &(subject){.work = save, .is_first = true}},
    {"save", "snapshot", run, &(subject){.work = capture}},
    {"save", "until-written", run, &(subject){.work = save_and_wait}},
    {"save-lists", "dunlin", run, &(subject){.work = save, .has_lists = true}},
    {"save-lists", "first-save", run,
     &(subject){.work = save, .is_first = true, .has_lists = true}},
    {"save-lists", "snapshot", run, &(subject){.work = capture, .has_lists = true}},
    {0},
};

const bench_suite bench_saves_suite = {
    .name = "saves",
    .summary = "how long a save holds up the frame, beside a snapshot",
    .sizes = {100000},
    .lists = {entries},
};
