/* `dunlin check`: finds the files, and the asset folder that each belongs to. */
#include "tools.h"

#include "app/app_state.h"
#include "core/array.h"
#include "core/refuse.h"
#include "core/string.h"
#include "data/disk.h"
#include "data/file.h"
#include "data/folder.h"

#include <limits.h>
#include <string.h>

/* An asset folder, and its files that are to be checked. */
typedef struct batch {
    char *root;
    dn_check_file *files;
} batch;

typedef struct plan {
    const char *given_root; /* NULL to work each out */
    batch *batches;
} plan;

static const char *or_here(const char *folder) {
    return *folder ? folder : ".";
}

static bool holds(const char *folder, const char *name) {
    char path[DN_PATH_SIZE];
    return dn_path_join(folder, name, path) && dn_file_exists(path);
}

static bool is_asset_folder(const char *resolved) {
    return dn_string_equal_folded(dn_path_file_name(resolved), "assets") ||
           holds(resolved, "assets.json") || holds(resolved, "game.json");
}

/* Climbs by "..", so that messages spell paths as the user did. */
static bool find_root_above(const char *file, char root[DN_PATH_SIZE]) {
    char resolved[DN_PATH_SIZE];
    char parent[DN_PATH_SIZE];

    if (!dn_path_beside(file, "", root)) {
        return false;
    }

    while (dn_disk_resolve(or_here(root), resolved) && !dn_path_is_root(resolved)) {
        if (is_asset_folder(resolved)) {
            return true;
        }

        if (!dn_path_join(root, "..", parent)) {
            return false;
        }

        memcpy(root, parent, DN_PATH_SIZE);
    }

    return false;
}

/* Without following links, since a game reaches a linked file by the link's name. */
static bool make_absolute(const char *path, char out[DN_PATH_SIZE]) {
    char here[DN_PATH_SIZE] = "";

    dn_disk_resolve(".", here);
    return dn_path_join(here, path, out);
}

/* A file outside the root keeps its whole path. Returns a string for dn_free, or NULL. */
static char *name_within(const char *root, const char *file) {
    char folder[DN_PATH_SIZE];
    char path[DN_PATH_SIZE];

    if (!make_absolute(root, folder) || !make_absolute(file, path)) {
        return NULL;
    }

    const char *within = dn_path_within(folder, path);
    return dn_string_copy(within ? within : path);
}

static batch *batch_for(plan *all, const char *root) {
    for (size_t i = 0; i < arrlenu(all->batches); i++) {
        if (strcmp(all->batches[i].root, root) == 0) {
            return &all->batches[i];
        }
    }

    arrput(all->batches, (batch){.root = dn_string_copy(root)});
    return &arrlast(all->batches);
}

static void add_file(plan *all, const char *path, const char *fallback_root, bool is_named) {
    char found[DN_PATH_SIZE];
    const char *root = all->given_root;

    if (!root) {
        root = find_root_above(path, found) ? found : fallback_root;
    }

    dn_check_file file = {name_within(root, path), is_named};
    if (!file.name) {
        dn_log_error();
        return;
    }

    batch *chosen = batch_for(all, or_here(root));
    arrput(chosen->files, file);
}

static void add_folder(plan *all, const char *folder) {
    char **paths = NULL;
    dn_folder_list(folder, true, &paths);

    for (size_t i = 0; i < arrlenu(paths); i++) {
        add_file(all, paths[i], folder, false);
    }

    dn_folder_free_list(paths);
}

static void add_operand(plan *all, const char *operand) {
    char path[DN_PATH_SIZE];
    char folder[DN_PATH_SIZE];
    bool fits = dn_path_normalize(operand, path) && dn_path_beside(path, "", folder);

    if (fits && dn_folder_exists(or_here(path))) {
        add_folder(all, path);
    } else if (fits && dn_file_expect(path)) {
        add_file(all, path, folder, true);
    } else {
        dn_log_error();
    }
}

static void check_and_free(dn_check *check, batch *next) {
    char *flags[] = {"dunlin", "--check", "--threads=1", "--assets", next->root};
    dn_app *app = dn_app_create(&(dn_app_desc){.name = "dunlin"}, DN_COUNT_OF(flags), flags);

    if (app) {
        dn_checked_game game = dn_app_as_checked(app);

        dn_check_files(check, &game, true, next->files, arrlenu(next->files));
        dn_app_destroy(app);
    }

    for (size_t i = 0; i < arrlenu(next->files); i++) {
        dn_free(next->files[i].name);
    }

    arrfree(next->files);
    dn_free(next->root);
}

static bool run(char **operands, int count, const char *root) {
    if (root && !dn_folder_exists(root)) {
        return dn_fail("--assets: %s: no such folder", root);
    }

    dn_check check;
    plan all = {.given_root = root};

    dn_check_begin(&check);

    for (int i = 0; i < count; i++) {
        add_operand(&all, operands[i]);
    }

    for (size_t i = 0; i < arrlenu(all.batches); i++) {
        check_and_free(&check, &all.batches[i]);
    }

    arrfree(all.batches);
    return dn_check_end(&check) || dn_fail("the check failed");
}

const dn_tool dn_tool_check = {
    .name = "check",
    .operands = "[--assets DIR] PATH...",
    .summary = "load assets, and report their faults and broken references",
    .details =
        "Loads each file, or every asset in each folder. Warnings alone do not fail the check.\n"
        "\n"
        "  --assets DIR  the asset folder, from which files name each other. By default it is the\n"
        "                nearest above that is called assets or holds assets.json or game.json, "
        "or\n"
        "                else the folder that was given.\n"
        "\n"
        "A game's own --check flag also knows its components and loaders.\n",
    .least = 1,
    .most = INT_MAX,
    .option = "--assets",
    .run = run,
};
