/* A check from beginning to end, and its totals. */
#include "check/check.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/type_saved.h"
#include "data/folder.h"
#include "data/json.h"
#include "resource/audit.h"
#include "resource/owners.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_FAULTS = 50 /* of one file */
};

static void count_message(const dn_log_entry *entry) {
    dn_check *check = entry->user;
    dn_id key = dn_id_hash(entry->text);

    if (key == 0 || dn_id_map_get(&check->seen, key)) {
        return;
    }

    dn_id_map_put(&check->seen, key, check);
    check->errors += entry->level == DN_LOG_ERROR;
    check->warnings += entry->level == DN_LOG_WARNING;
    dn_log_to(check->sink, entry->level, entry->text);
}

bool dn_check_report_fault(const char *file, void *user) {
    dn_check *check = user;
    dn_id key = dn_id_hash(file);
    uintptr_t count = (uintptr_t)dn_id_map_get(&check->faults, key);

    /* Every step of the reader asks again on its way out. */
    if (count > MOST_FAULTS) {
        return dn_fail("%s: has more than %d faults; the rest are not listed", file, MOST_FAULTS);
    }

    /* A file is read again for each other that uses it. */
    if (dn_id_map_get(&check->seen, dn_id_hash(dn_error()))) {
        return true;
    }

    dn_id_map_put(&check->faults, key, (void *)(count + 1));
    if (count == MOST_FAULTS) {
        return dn_check_report_fault(file, user);
    }

    dn_log_error();
    return true;
}

static bool excuse_fault(const char *file, void *user) {
    (void)file;
    (void)user;
    return true;
}

void dn_check_excuse_faults(bool excused) {
    dn_json_observe_faults(excused ? excuse_fault : NULL, NULL);
}

void dn_check_begin(dn_check *check) {
    *check = (dn_check){.sink = dn_log_current_sink()};
    dn_log_set_hook(count_message, check);
}

static void compile_shaders(char **paths) {
    dn_resources *resources = dn_resources_create(NULL);
    dn_renderer *renderer =
        dn_renderer_create(&(dn_renderer_desc){.resources = resources, .window.headless = true});
    dn_assets *assets = dn_assets_create(resources);
    bool can_compile = renderer && strcmp(dn_renderer_name(renderer), "gl") == 0;

    for (size_t i = 0; i < arrlenu(paths); i++) {
        if (!can_compile) {
            dn_log(DN_LOG_WARNING, "%s: not compiled, because there is no OpenGL here", paths[i]);
        } else if (!dn_audit_asset(assets, "shader", dn_asset(paths[i]))) {
            dn_log_error();
        }
    }

    dn_assets_destroy(assets);
    dn_renderer_destroy(renderer);
    dn_resources_destroy(resources);
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

bool dn_check_end(dn_check *check) {
    if (check->shaders) {
        compile_shaders(check->shaders);
    }

    dn_log_set_hook(check->sink.hook, check->sink.user);
    printf("Checked %d file%s: %d error%s, %d warning%s\n", check->files, plural(check->files),
           check->errors, plural(check->errors), check->warnings, plural(check->warnings));

    dn_folder_free_list(check->shaders);
    dn_id_map_free(&check->seen);
    dn_id_map_free(&check->faults);
    return check->errors == 0;
}

/* A scene's preloads are references too. */
static void check_preloads(dn_check *check, const dn_checked_game *game) {
    dn_assets *assets = dn_assets_create(game->resources);
    dn_json_observe_faults(dn_check_report_fault, check);

    for (size_t i = 0; i < game->scene_count; i++) {
        const dn_scene_desc *scene = game->scenes[i];

        for (const char *const *name = scene->preload; name && *name; name++) {
            dn_id id = dn_asset(*name);

            if (!dn_audit_asset(assets, dn_audit_kind_of(game->resources, id), id)) {
                dn_log(DN_LOG_ERROR, "a preload of the scene \"%s\": %s", scene->name, dn_error());
            }
        }
    }

    dn_json_observe_faults(NULL, NULL);
    dn_assets_destroy(assets);
}

/* A type with no fields at all is taken for one that the game never saves. */
static void check_type(const dn_type *type) {
    if (type && type->fields && !dn_type_check_saved(type)) {
        dn_log_error();
    }
}

static void check_saved_types(const dn_checked_game *game) {
    for (size_t i = 0; i < game->catalog->count; i++) {
        check_type(game->catalog->types[i]);
    }

    for (size_t i = 0; i < game->scene_count; i++) {
        check_type(game->scenes[i]->args);
        check_type(game->scenes[i]->state);
    }
}

void dn_check_game(dn_check *check, const dn_checked_game *game) {
    size_t root_length = strlen(game->asset_folder);
    dn_check_file *files = NULL;
    char **paths = NULL;

    dn_folder_list(game->asset_folder, true, &paths);

    for (size_t i = 0; i < arrlenu(paths); i++) {
        char *name = paths[i] + root_length;
        arrput(files, ((dn_check_file){name + (*name == '/'), false}));
    }

    dn_check_files(check, game, false, files, arrlenu(files));
    check_preloads(check, game);
    check_saved_types(game);

    arrfree(files);
    dn_folder_free_list(paths);
}
