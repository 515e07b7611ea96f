/* Asking for a load. The file is read and decoded at once, so that a bad one changes nothing, and
 * load_apply.c has its scenes enter at the end of the tick. */
#include "scene/save.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/string.h"
#include "core/values.h"
#include "dunlin/game.h"
#include "dunlin/save.h"
#include "save/file.h"

#include <string.h>

void dn_saved_game_destroy(dn_saved_game *load) {
    if (!load) {
        return;
    }

    for (size_t i = 0; i < arrlenu(load->scenes); i++) {
        dn_save_free(&load->scenes[i].save);
        dn_snapshot_destroy(load->scenes[i].snapshot);
    }

    arrfree(load->scenes);
    dn_save_free(&load->app);
    dn_values_free(load->events);
    dn_kept_release(load->kept);
    dn_campaign_copy_free(&load->campaign);
    dn_free(load);
}

const dn_scene_desc *dn_scene_stack_decode(const dn_scene_stack *stack, const char *file,
                                           const void *bytes, size_t size, dn_save *save) {
    bool opened = dn_save_open(save, file, bytes, size, stack->shared.catalog);
    const dn_scene_desc *desc = opened ? dn_scene_stack_find_scene(stack, save->scene) : NULL;

    return desc && dn_save_decode(save, &(dn_scene_types){desc->args, desc->state}) ? desc : NULL;
}

static bool read_app(const dn_scene_stack *stack, const char *path, const dn_section *section,
                     dn_saved_game *load) {
    if (load->app.scene) {
        return dn_fail("holds the app's state twice");
    }

    load->is_whole_game = strcmp(section->name, DN_WHOLE_GAME) == 0;
    return dn_save_open(&load->app, path, section->bytes, section->size, stack->shared.catalog) &&
           dn_save_decode(&load->app, &(dn_scene_types){.state = stack->campaign.type});
}

static bool read_scene(const dn_scene_stack *stack, const char *path, const dn_section *section,
                       dn_saved_game *load) {
    if (arrlenu(load->scenes) == DN_SCENE_LIMIT) {
        return dn_fail("holds more than %d scenes", DN_SCENE_LIMIT);
    }

    arrput(load->scenes, (dn_saved_scene){0});
    dn_saved_scene *scene = &arrlast(load->scenes);

    scene->desc = dn_scene_stack_decode(stack, path, section->bytes, section->size, &scene->save);
    return scene->desc && dn_copy_key(scene->key, section->key);
}

/* It is decoded only when it is resumed, so that a load takes no longer for having many. */
static bool read_kept(const dn_scene_stack *stack, const char *path, const dn_section *section,
                      dn_saved_game *load) {
    char key[DN_SCENE_KEY_SIZE];
    if (!dn_copy_key(key, section->key) || !key[0]) {
        return dn_fail("holds a kept scene whose key is %s", *section->key ? "too long" : "empty");
    }

    if (dn_scene_stack_find_scene(stack, section->name)) {
        dn_kept_put(&load->kept, &(dn_kept_scene){key, section->name, section->hash, section->bytes,
                                                  section->size});
    } else {
        dn_log(DN_LOG_WARNING, "%s: what was kept as \"%s\" is dropped: %s", path, key, dn_error());
    }

    return true;
}

bool dn_saved_game_read(const dn_scene_stack *stack, const char *path, const dn_section *section,
                        dn_saved_game *load) {
    switch (section->kind) {
    case DN_SECTION_APP:
        return read_app(stack, path, section, load);
    case DN_SECTION_SCENE:
        return read_scene(stack, path, section, load);
    default:
        return read_kept(stack, path, section, load);
    }
}

static bool check_scenes(const dn_saved_game *load) {
    bool has_world = false;

    for (size_t i = 0; i < arrlenu(load->scenes); i++) {
        has_world = has_world || load->scenes[i].save.has_world;
    }

    if (!has_world) {
        return dn_fail("holds no scene");
    }

    return load->is_whole_game || arrlenu(load->scenes) == 1 ||
           dn_fail("holds several scenes, but no game");
}

static bool read_file(const dn_scene_stack *stack, const char *path, const dn_slot_request *bytes,
                      dn_saved_game *load) {
    dn_save_file file;
    bool read = dn_save_file_open(&file, bytes->bytes, bytes->size);

    for (size_t i = 0; read && i < arrlenu(file.sections); i++) {
        read = dn_saved_game_read(stack, path, &file.sections[i], load);
    }

    load->play_seconds = (double)file.header.play_microseconds / 1e6;
    dn_save_file_free(&file);
    return (read && check_scenes(load)) || dn_fail_in("%s", path);
}

static void point_to_previous(const dn_scene_stack *stack, const char *slot) {
    char *cause = dn_string_copy(dn_error());
    char *previous = dn_string_format("%s.previous", slot);

    if (dn_slots_have_file(stack, previous)) {
        dn_fail("%s; the save before it is \"%s\"", cause, previous);
    } else {
        dn_fail("%s", cause);
    }

    dn_free(previous);
    dn_free(cause);
}

static bool read_slot(dn_scene_stack *stack, const char *slot, dn_saved_game *load) {
    char path[DN_PATH_SIZE];
    if (!dn_slots_find_file(stack, slot, path)) {
        return false;
    }

    if (dn_scene_stack_is_about_to_save(stack, slot)) {
        return dn_fail("it is about to be saved, at the end of this step");
    }

    dn_slot_request request = {DN_SLOT_READ, .slot = slot};
    bool read = dn_slots_use(stack, &request) && read_file(stack, path, &request, load);
    if (!read) {
        point_to_previous(stack, slot);
    }

    dn_free(request.bytes);
    return read;
}

/* The one that fills the screen, whose transition the load takes. */
static const dn_scene_desc *lowest_shown(const dn_saved_game *load) {
    size_t lowest = arrlenu(load->scenes) - 1;

    while (lowest > 0 && load->scenes[lowest].desc->draws_below) {
        lowest--;
    }

    return load->scenes[lowest].desc;
}

static bool queue_load(dn_scene_stack *stack, const char *slot) {
    dn_saved_game *load = dn_alloc(sizeof *load);

    if (!read_slot(stack, slot, load)) {
        dn_fail_in("cannot load \"%s\"", slot);
        dn_scene_stack_post_failure(stack, load->scenes ? arrlast(load->scenes).save.scene : NULL);
        dn_saved_game_destroy(load);
        return false;
    }

    dn_request change = {.kind = DN_REQUEST_LOAD, .target = lowest_shown(load), .load = load};
    arrput(stack->changes, change);
    return true;
}

static bool request_load(const char *call, dn_scene *scene, const char *slot) {
    if (DN_REFUSED_NULL_FOR(call, scene) || DN_REFUSED_NULL_FOR(call, slot)) {
        return false;
    }

    dn_live_scene *live = (dn_live_scene *)scene;
    if (!queue_load(live->stack, slot)) {
        return dn_slots_log_failure(live->stack);
    }

    live->asked_for_change = true;
    return true;
}

bool dn_scene_load(dn_scene *scene, const char *slot) {
    return request_load(__func__, scene, slot);
}

bool dn_game_load(dn_scene *scene, const char *slot) {
    return request_load(__func__, scene, slot);
}

static bool run_load(const dn_command_call *call) {
    return queue_load(call->user, call->args[0]);
}

void dn_scene_stack_add_load_command(dn_scene_stack *stack) {
    dn_commands_add(stack->shared.commands,
                    &(dn_command_desc){"load", run_load, "SLOT", stack, stack});
}
