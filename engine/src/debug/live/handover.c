#include "debug/live/handover.h"

#include "audio/state.h"
#include "core/array.h"
#include "data/json_values.h"
#include "debug/live/checkpoint.h"
#include "debug/state.h"
#include "event/commands.h"
#include "prefab/prefab.h"
#include "resource/cache.h"
#include "resource/owners.h"
#include "scene/modules.h"

#include <string.h>

/* A prefab holds values of the game's types. */
static bool is_free_of_game(const dn_app *app, const dn_loader_desc *loader) {
    for (size_t i = 0; i < app->own_loaders; i++) {
        if (app->resources->loaders[i] == loader) {
            return loader->create != dn_prefab_loader.create;
        }
    }

    return false;
}

/* What was made in code is for the new code to make. One with an error may point to retired ones.
 */
static bool can_stay(const dn_app *app, const dn_entry *entry) {
    bool stays = entry->state == DN_ENTRY_READY && !entry->made_in_code && !entry->text &&
                 !entry->error && is_free_of_game(app, entry->loader);

    for (size_t i = 0; stays && entry->dependencies && i < arrlenu(entry->dependencies->held);
         i++) {
        stays = can_stay(app, entry->dependencies->held[i].entry);
    }

    return stays;
}

/* The name may by now stand for something else. */
static void hold_asset(const dn_app *app, dn_assets *to, const dn_loader_desc *loader, dn_id name) {
    const dn_entry *entry = dn_cache_find(app->resources, loader, name);

    if (entry && can_stay(app, entry)) {
        dn_assets_find(to, loader->kind, name);
    }
}

static void share_assets(const dn_app *app, dn_assets *to, const dn_assets *from) {
    for (size_t i = 0; from && i < arrlenu(from->held); i++) {
        hold_asset(app, to, from->held[i].entry->loader, from->held[i].name);
    }
}

static dn_inspector_view view_of(const dn_inspector *inspector) {
    return (dn_inspector_view){
        .open = inspector->open,
        .paused = inspector->paused,
        .shows_colliders = inspector->shows_colliders,
        .shows_paths = inspector->shows_paths,
        .selected_depth = dn_inspector_depth_of(inspector, inspector->selected_in),
        .selected = inspector->selected,
    };
}

static void restore_view(dn_inspector *inspector, const dn_inspector_view *view) {
    const dn_scene *scene = dn_app_scene(inspector->app, view->selected_depth);

    if (scene) {
        dn_inspector_select(inspector, (const dn_live_scene *)scene, view->selected);
    }

    inspector->shows_colliders = view->shows_colliders;
    inspector->shows_paths = view->shows_paths;

    /* The reminder of a pause is among the panels, which opening makes. */
    dn_inspector_set_open(inspector, view->open || view->paused);
    dn_inspector_set_open(inspector, view->open);
    dn_inspector_set_paused(inspector, view->paused);
}

static dn_kept_cursor cursor_of(const dn_live_scene *live) {
    dn_mouse_cursor now = live->scene.cursor;
    dn_mouse_cursor first = live->first_cursor;
    bool is_same = now.shape == first.shape && now.image == first.image &&
                   now.hotspot.x == first.hotspot.x && now.hotspot.y == first.hotspot.y &&
                   now.hidden == first.hidden && now.captured == first.captured;

    return (dn_kept_cursor){!is_same, now};
}

static json_t *write_settings(const dn_app *app, const dn_type *type, const void *value) {
    return type && !app->user_folder[0] ? dn_json_write_exactly("settings", type, value) : NULL;
}

static void read_settings(json_t *stored, const dn_type *type, void *value) {
    if (stored && type) {
        dn_json_read_values(&(dn_json){.value = stored, .key = "settings"}, type, value, NULL);
    }
}

bool dn_handover_take(dn_handover *handover, dn_app *app, const dn_code *code) {
    /* Deferred commands are applied first, and may run hooks. */
    app->in_scenes = true;
    *handover = (dn_handover){.checkpoint = dn_checkpoint_take(app->stack, code)};
    app->in_scenes = false;

    if (!handover->checkpoint) {
        return false;
    }

    for (int i = 0; i < dn_scene_stack_count(app->stack); i++) {
        handover->assets[i] = dn_assets_create(app->resources);
        share_assets(app, handover->assets[i], dn_scene_stack_at(app->stack, i)->assets);
        handover->cursors[i] = cursor_of(app->stack->scenes[i]);
    }

    handover->all_assets = dn_assets_create(app->resources);
    for (size_t i = 0; i < arrlenu(app->resources->entries); i++) {
        const dn_entry *entry = app->resources->entries[i];
        hold_asset(app, handover->all_assets, entry->loader, entry->id);
    }

    handover->settings = write_settings(app, DN_TYPE(dn_settings), dn_app_settings(app));
    handover->game_settings = write_settings(app, app->desc.settings, dn_app_game_settings(app));
    handover->view = view_of(app->inspector);
    return true;
}

void dn_app_drop_game(dn_app *app) {
    app->audio->is_held = true;
    app->in_scenes = true;

    /* So that a `leave` makes no autosave. */
    if (app->stack) {
        app->stack->is_restoring = true;
    }

    dn_scene_stack_destroy(app->stack);
    app->stack = NULL;
    app->in_scenes = false;

    dn_inspector_destroy(app->inspector);
    dn_retake_free(&app->retake);
    dn_settings_destroy(app->settings);
    dn_commands_destroy(app->commands);
    dn_bus_destroy(app->bus);
    app->inspector = NULL;
    app->settings = NULL;
    app->commands = NULL;
    app->bus = NULL;

    dn_reload_free_retired(app->resources);
    dn_resources_keep_loaders(app->resources, app->own_loaders);
    dn_window_observe(dn_renderer_window(app->renderer), NULL, NULL);
    dn_catalog_free(&app->catalog);
}

bool dn_handover_give(const dn_handover *handover, dn_app *app, const dn_code *code) {
    read_settings(handover->settings, DN_TYPE(dn_settings), dn_app_settings(app));
    read_settings(handover->game_settings, app->desc.settings, dn_app_game_settings(app));
    dn_app_apply_settings(app);

    if (!dn_checkpoint_restore(app->stack, code, handover->checkpoint)) {
        return false;
    }

    for (int i = 0; i < dn_scene_stack_count(app->stack); i++) {
        dn_scene *scene = dn_scene_stack_at(app->stack, i);

        share_assets(app, scene->assets, handover->assets[i]);
        if (handover->cursors[i].is_from_play) {
            scene->cursor = handover->cursors[i].cursor;
        }
    }

    app->audio->is_held = false;
    restore_view(app->inspector, &handover->view);
    return dn_scene_stack_count(app->stack) > 0 || dn_app_enter_first_scene(app);
}

void dn_handover_free(dn_handover *handover) {
    for (int i = 0; i < DN_SCENE_LIMIT; i++) {
        dn_assets_destroy(handover->assets[i]);
    }

    dn_assets_destroy(handover->all_assets);
    arrfree(handover->checkpoint);
    json_decref(handover->settings);
    json_decref(handover->game_settings);
    *handover = (dn_handover){0};
}
