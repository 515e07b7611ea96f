#include "fuzz/fuzz.h"

#include "check/check.h"
#include "data/disk.h"
#include "data/file.h"
#include "data/json.h"
#include "resource/owners.h"
#include "support/test.h"

#include <stdlib.h>

#define COMPANIONS PROJECT_DIR "/tests/fuzz/assets"

static fuzz_target *targets;
static dn_app *app;
static dn_assets *assets;
static bool loaded;

/* The app's state, its summary and a component, so that prefabs and saves can hold lists. */
typedef struct Sack {
    dn_string label;
    DN_LIST(int) coins;
    DN_LIST(struct Sack) sacks;
} Sack;
DN_TYPE_DECLARE(Sack);
DN_TYPE_DEFINE(Sack, DN_FIELDS(DN_FIELD(Sack, label), DN_LIST_FIELD(Sack, coins),
                               DN_STRUCT_LIST_FIELD(Sack, sacks, Sack)));

/* A save of an earlier version is read a second time, as a game's migration would. */
static bool migrate(const dn_migration *old) {
    dn_camera other;
    dn_entity owner;
    Sack sack;

    for (size_t i = 0; i < dn_migration_count(old, "dn_transform"); i++) {
        dn_migration_read(old, "dn_transform", i, DN_TYPE(dn_camera), &other, &owner);
    }

    for (size_t i = 0; i < dn_migration_count(old, "Sack"); i++) {
        dn_migration_read(old, "Sack", i, DN_TYPE(Sack), &sack, &owner);
    }

    return true;
}

void fuzz_add(fuzz_target *target) {
    target->next = targets;
    targets = target;
}

const fuzz_target *fuzz_targets(void) {
    return targets;
}

dn_app *fuzz_app(void) {
    return app;
}

dn_assets *fuzz_assets(void) {
    return assets;
}

const char *fuzz_write(const char *name, const void *data, size_t size) {
    static char path[DN_PATH_SIZE];
    dn_path_join(test_folder(), name, path);

    /* Some file systems flush a file that is truncated and rewritten, which is slow. */
    remove(path);

    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }

    return path;
}

void *fuzz_load(const char *kind, const char *name, const uint8_t *data, size_t size) {
    fuzz_write(name, data, size);

    void *asset = dn_assets_require(assets, kind, dn_asset(name));
    loaded = loaded || asset;
    return asset;
}

void fuzz_note_loaded(void) {
    loaded = true;
}

static void copy_companion(const char *name, void *user) {
    char path[DN_PATH_SIZE];
    size_t size = 0;

    (void)user;
    dn_path_join(COMPANIONS, name, path);

    uint8_t *bytes = dn_file_read(path, &size);
    if (!bytes) {
        abort();
    }

    fuzz_write(name, bytes, size);
    dn_free(bytes);
}

void fuzz_start(void) {
    static const dn_scene_desc empty = {.name = "empty"};
    static const dn_scene_desc yard = {.name = "yard"}; /* that a seed was saved in */
    static char *flags[] = {"fuzz", "--headless", "--threads=1", "--assets", NULL};
    const dn_app_desc desc = {.scenes = {&empty, &yard},
                              .width = 160,
                              .height = 120,
                              .components = {DN_TYPE(Sack)},
                              .state = DN_TYPE(Sack),
                              .version = 1,
                              .migrate = migrate,
                              .summary = DN_TYPE(Sack)};

    flags[4] = (char *)test_folder();
    dn_disk_list(COMPANIONS, copy_companion, NULL);

    app = dn_app_create(&desc, DN_COUNT_OF(flags), flags);
    if (!app) {
        abort();
    }
}

static bool run_once(const fuzz_target *target, const uint8_t *data, size_t size) {
    loaded = false;
    assets = dn_assets_create(dn_app_resources(app));

    target->run(data, size);
    dn_assets_destroy(assets);
    return loaded;
}

static bool note_fault(const char *file, void *user) {
    (void)file;
    *(bool *)user = true;
    return false;
}

/* A file with a fault that a check would go past is read again, as the check reads it. */
bool fuzz_run(const fuzz_target *target, const uint8_t *data, size_t size) {
    bool has_fault = false;

    dn_json_observe_faults(note_fault, &has_fault);
    bool is_taken = run_once(target, data, size);

    if (has_fault) {
        dn_check_excuse_faults(true);
        run_once(target, data, size);
    }

    dn_json_observe_faults(NULL, NULL);
    return is_taken;
}

void fuzz_stop(void) {
    dn_app_destroy(app);
    test_remove_files();
}
