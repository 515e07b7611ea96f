/* How long saving a game of moving sprites holds up a frame, beside a snapshot of the same scene.
 */
#include "bench.h"

#include "dunlin/dunlin.h"

#include <stdlib.h>
#include <unistd.h>

typedef void work_fn(dn_scene *scene, dn_snapshot *snapshot);

typedef struct subject {
    work_fn *work;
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

static void time_second_turn(bench_trial *trial, dn_app *app) {
    const subject *of = trial->detail;
    dn_scene *scene = dn_app_scene(app, 0);
    dn_snapshot *snapshot = dn_snapshot_create();

    DN_SPAWN_MANY(scene->world, trial->n, NULL, DN_DEFAULT(dn_transform), DN_DEFAULT(dn_velocity),
                  DN_DEFAULT(dn_sprite));
    of->work(scene, snapshot);
    dn_save_exists(scene, "slot");
    dn_app_step(app, 1.0 / 60);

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
    dn_app *app = mkdtemp(folder) ? dn_app_create(&(dn_app_desc){.scenes = {&level}},
                                                  (int)DN_COUNT_OF(args) - 1, args)
                                  : NULL;

    if (app) {
        time_second_turn(trial, app);
    } else {
        trial->error = "cannot make an app with a scratch folder";
    }

    dn_app_destroy(app);
    rmdir(folder);
}

static const bench_entry entries[] = {
    {"save", "dunlin", run, &(subject){save}},
    {"save", "snapshot", run, &(subject){capture}},
    {"save", "until-written", run, &(subject){save_and_wait}},
    {0},
};

const bench_suite bench_saves_suite = {
    .name = "saves",
    .summary = "how long a save holds up the frame, beside a snapshot",
    .sizes = {100000},
    .lists = {entries},
};
