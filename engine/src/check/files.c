/* Checking one file after another: what kind it is, whether it loads, and what it refers to. */
#include "check/check.h"

#include "core/array.h"
#include "core/path.h"
#include "core/refuse.h"
#include "core/string.h"
#include "data/file.h"
#include "data/folder.h"
#include "data/json.h"
#include "dunlin/ui_rebind.h"
#include "map/world/world.h"
#include "prefab/prefab.h"
#include "resource/audit.h"
#include "resource/owners.h"
#include "save/save.h"
#include "sequence/sequence.h"
#include "text/markup.h"
#include "translation/po.h"
#include "ui/host.h"

#include <string.h>

static const char manifest_keys[] = "assets";
static const char config_keys[] = "window|input|tick_rate|filter|theme";

/* An asset that a file names without loading it. */
typedef struct reference {
    char *place;
    const char *kind;
    dn_id asset;
} reference;

/* The check of one asset folder. */
typedef struct survey {
    dn_check *check;
    const dn_checked_game *game;
    dn_id theme;       /* whose styles UI files may use */
    dn_assets *assets; /* for the present file only, which bounds the memory in use */
    reference *references;
} survey;

static void note_reference(const dn_json *at, const char *kind, dn_id asset, void *user) {
    survey *run = user;
    char place[DN_JSON_PLACE_SIZE];

    dn_json_place(at, place);
    arrput(run->references, ((reference){dn_string_copy(place), kind, asset}));
}

/* Loading one may add more. */
static void follow_references(survey *run) {
    for (size_t i = 0; i < arrlenu(run->references); i++) {
        reference next = run->references[i];

        if (!dn_audit_asset(run->assets, next.kind, next.asset)) {
            dn_log(DN_LOG_ERROR, "%s: %s", next.place, dn_error());
        }

        dn_free(next.place);
    }

    arrclear(run->references);
}

static bool check_tree(const survey *run, dn_id asset) {
    /* A broken theme is its own file's fault. */
    dn_check_excuse_faults(true);
    bool has_theme = run->theme != 0 && dn_assets_require(run->assets, "theme", run->theme);
    dn_json_observe_faults(dn_check_report_fault, run->check);

    dn_ui *ui =
        dn_ui_create(&(dn_ui_desc){.assets = run->assets, .theme = has_theme ? run->theme : 0});

    dn_ui_register_rebind(ui, run->game->controls);
    bool is_sound = dn_ui_check_file(ui, asset);

    dn_ui_destroy(ui);
    return is_sound;
}

/* One at a time, which bounds the memory in use. */
static void check_maps_of(const survey *run, dn_id world) {
    const dn_world_layout *layout = dn_assets_find(run->assets, "world", world);

    for (size_t i = 0; layout && i < arrlenu(layout->areas); i++) {
        dn_assets *assets = dn_assets_create(run->game->resources);

        if (!dn_audit_asset(assets, "map", layout->areas[i].map)) {
            dn_log_error();
        }

        dn_assets_destroy(assets);
    }
}

/* Only the game itself knows its state. */
static void check_sequence(const survey *run, dn_id asset) {
    const dn_checked_game *game = run->game;
    const dn_sequence *sequence = dn_assets_find(run->assets, DN_SEQUENCE_KIND, asset);
    const dn_type **states = NULL;

    for (size_t i = 0; i < game->scene_count; i++) {
        arrput(states, game->scenes[i]->state);
    }

    if (sequence && !game->catalog->partial) {
        dn_sequence_check_fields(sequence, game->state, states, arrlenu(states));
    }

    arrfree(states);
}

typedef struct translation_file {
    survey *run;
    const char *path;
} translation_file;

static void note_named(const translation_file *file, int line, const char *kind, dn_id asset) {
    if (asset != 0) {
        reference named = {dn_string_format("%s:%d", file->path, line), kind, asset};
        arrput(file->run->references, named);
    }
}

/* A translator may well translate the name of a picture or a font. */
static void note_assets_in(const translation_file *file, int line, const char *text) {
    dn_markup markup = {0};
    bool is_sound = dn_markup_read(&markup, text, 1, (dn_prompts){0});

    for (ptrdiff_t i = 0; is_sound && i < arrlen(markup.spans); i++) {
        note_named(file, line, "font", markup.spans[i].font_name);
        note_named(file, line, "texture", markup.spans[i].image);
    }

    dn_markup_free(&markup);
}

static bool check_translated_markup(dn_po_entry *entry, void *user) {
    const translation_file *file = user;

    for (int i = 0; i < entry->form_count; i++) {
        if (!dn_markup_check_translation(entry->source.text, entry->forms[i].text)) {
            dn_log(entry->is_fuzzy ? DN_LOG_WARNING : DN_LOG_ERROR, "%s:%d: %s", file->path,
                   entry->forms[i].line, dn_error());
        } else if (!entry->is_fuzzy) {
            note_assets_in(file, entry->forms[i].line, entry->forms[i].text);
        }
    }

    return true;
}

static bool check_translation(survey *run, const char *path) {
    size_t size;
    char *text = (char *)dn_file_read(path, &size);
    bool is_read =
        text && dn_po_read(path, text, check_translated_markup, &(translation_file){run, path});

    dn_free(text);
    return is_read;
}

static bool check_asset(survey *run, const char *kind, const char *name, const char *path) {
    dn_id asset = dn_asset(name);
    if (!dn_audit_asset(run->assets, kind, asset)) {
        return false;
    }

    if (strcmp(kind, "shader") == 0) {
        arrput(run->check->shaders, dn_string_copy(path));
    }

    if (strcmp(kind, "world") == 0) {
        check_maps_of(run, asset);
    }

    if (strcmp(kind, DN_PREFAB_KIND) == 0) {
        dn_prefab_check_clips(run->assets, asset, path);
    }

    if (strcmp(kind, DN_SEQUENCE_KIND) == 0) {
        check_sequence(run, asset);
    }

    if (strcmp(kind, "translation") == 0) {
        return check_translation(run, path);
    }

    return strcmp(kind, "ui") != 0 || check_tree(run, asset);
}

static bool check_manifest(survey *run, const char *name, const dn_json *root) {
    dn_resources *resources = run->game->resources;
    dn_json listed = dn_json_member(root, "assets");
    const char *alias;
    json_t *unused;

    if (!dn_resources_load_manifest(resources, name)) {
        return false;
    }

    json_object_foreach (listed.value, alias, unused) {
        dn_json at = dn_json_member(&listed, alias);
        note_reference(&at, dn_audit_kind_of(resources, dn_asset(alias)), dn_asset(alias), run);
    }

    return true;
}

static bool is_config(const dn_checked_game *game, const char *name, const dn_json *root) {
    return game->config ? dn_asset(name) == dn_asset(game->config)
                        : dn_json_has_keys(root, config_keys);
}

static bool check_other_json(survey *run, const char *name, const char *path) {
    dn_json root;
    if (!dn_json_load(path, &root)) {
        return false;
    }

    bool is_sound = true;

    if (dn_json_has_keys(&root, manifest_keys)) {
        is_sound = check_manifest(run, name, &root);
    } else if (is_config(run->game, name, &root)) {
        is_sound = run->game->read_config(run->game->asset_folder, name, &(dn_id){0});
    } else {
        dn_log(DN_LOG_WARNING, "%s: is no known kind of asset, so only its syntax was checked; %s",
               path,
               run->game->catalog->partial
                   ? "a game's --check reads its data tables"
                   : "to check a data table, give its suffix in dn_app_desc.tables");
    }

    dn_json_free(&root);
    return is_sound;
}

static bool check_save(const dn_checked_game *game, const char *path) {
    size_t size = 0;
    uint8_t *bytes = dn_file_read(path, &size);
    bool is_sound = bytes && dn_save_check(path, bytes, size, game->catalog);

    dn_free(bytes);
    return is_sound;
}

static bool fail_as_no_asset(const char *path) {
    if (dn_path_has_suffix(path, ".aseprite") || dn_path_has_suffix(path, ".ase")) {
        return dn_fail("%s: export it from Aseprite as a sprite sheet with JSON data", path);
    }

    return dn_fail("%s: is no known kind of asset", path);
}

static bool check_file(survey *run, const dn_check_file *file) {
    char path[DN_PATH_SIZE];
    if (!dn_path_join(run->game->asset_folder, file->name, path)) {
        return false;
    }

    const char *kind = dn_audit_kind_of(run->game->resources, dn_asset(file->name));
    bool is_json = dn_path_has_suffix(path, ".json");
    bool is_save = dn_path_has_suffix(path, ".save");
    run->check->files += kind || is_json || is_save || file->is_named;

    if (kind) {
        return check_asset(run, kind, file->name, path);
    }

    if (is_save) {
        return check_save(run->game, path);
    }

    if (is_json) {
        return check_other_json(run, file->name, path);
    }

    return !file->is_named || fail_as_no_asset(path);
}

/* Stands in for the game, which would name its manifest and config. Their faults are reported if
 * they are among the files to check. */
static void adopt_top_file(survey *run, const char *path) {
    const char *name = dn_path_file_name(path);
    dn_json root;

    if (!dn_path_has_suffix(path, ".json") || !dn_json_load(path, &root)) {
        return;
    }

    if (dn_json_has_keys(&root, manifest_keys)) {
        dn_resources_load_manifest(run->game->resources, name);
    } else if (is_config(run->game, name, &root)) {
        run->game->read_config(run->game->asset_folder, name, &run->theme);
    }

    dn_json_free(&root);
}

static void adopt_top_files(survey *run) {
    char **paths = NULL;
    dn_folder_list(run->game->asset_folder, false, &paths);

    for (size_t i = 0; i < arrlenu(paths); i++) {
        adopt_top_file(run, paths[i]);
    }

    dn_folder_free_list(paths);
}

/* The game started in spite of their faults, and they need not look like what they are. */
static void check_startup_files(const dn_checked_game *game) {
    if (game->config && !game->read_config(game->asset_folder, game->config, &(dn_id){0})) {
        dn_log_error();
    }

    if (game->manifest && !dn_resources_load_manifest(game->resources, game->manifest)) {
        dn_log_error();
    }
}

void dn_check_files(dn_check *check, const dn_checked_game *game, bool partial,
                    const dn_check_file *files, size_t count) {
    survey run = {.check = check, .game = game, .theme = game->theme};
    game->catalog->partial = partial;
    dn_audit_begin(game->resources, partial);

    if (partial) {
        dn_check_excuse_faults(true);
        adopt_top_files(&run);
    }

    dn_json_observe_faults(dn_check_report_fault, check);
    check_startup_files(game);
    dn_json_observe_assets(note_reference, &run);

    for (size_t i = 0; i < count; i++) {
        run.assets = dn_assets_create(game->resources);

        if (!check_file(&run, &files[i])) {
            dn_log_error();
        }

        follow_references(&run);
        dn_assets_destroy(run.assets);
    }

    dn_json_observe_assets(NULL, NULL);
    dn_json_observe_faults(NULL, NULL);
    arrfree(run.references);
}
