#include "debug/live/checkpoint.h"

#include "core/array.h"
#include "core/type_saved.h"
#include "dunlin/log.h"
#include "event/commands.h"
#include "scene/modules.h"
#include "scene/save.h"

#include <string.h>

/* What messages call it. */
static const char file_name[] = "the reload";

/* The app's catalog, with the code's other types as inner ones. */
static dn_catalog widen(const dn_catalog *listed, const dn_code *code) {
    dn_catalog all = *listed;

    all.types = NULL;
    arrappend(all.types, listed->types, arrlenu(listed->types));

    for (size_t i = 0; i < arrlenu(code->types); i++) {
        const dn_type *type = code->types[i];

        /* One with a member left out can still be read, and is refused when it is written. */
        if (!type->transient && !dn_catalog_find(&all, type->name) &&
            (type->fields || dn_type_check_saved(type))) {
            arrlast(all.types) = type;
            arrput(all.types, NULL);
        }
    }

    return all;
}

static bool saves_type(const dn_code *code, const char *name) {
    for (size_t i = 0; i < arrlenu(code->types); i++) {
        if (strcmp(code->types[i]->name, name) == 0) {
            return dn_type_check_saved(code->types[i]);
        }
    }

    return false;
}

bool dn_checkpoint_check_types(const dn_code *old_code, const dn_code *new_code) {
    for (size_t i = 0; i < arrlenu(new_code->types); i++) {
        const dn_type *type = new_code->types[i];

        if (!type->transient && saves_type(old_code, type->name) && !dn_type_check_saved(type)) {
            return false;
        }
    }

    return true;
}

/* Returns false if not even its arguments can be kept. */
static bool add_scene(dn_draft *draft, dn_live_scene *live, const dn_catalog *catalog) {
    dn_section section = {DN_SECTION_SCENE, .key = live->key, .name = live->scene.name};
    dn_save_desc desc = dn_live_scene_as_saved(live);

    desc.catalog = catalog;
    if (dn_draft_add_scene(draft, section, &desc)) {
        return true;
    }

    if (!live->desc->unsaved) {
        dn_log(DN_LOG_WARNING, "scene \"%s\" loses its state in a reload: %s", desc.scene,
               dn_error());
    }

    desc.state = (dn_value){0};
    desc.world = NULL;
    if (!dn_draft_add_scene(draft, section, &desc)) {
        dn_log(DN_LOG_WARNING, "scene \"%s\" leaves in a reload: %s", desc.scene, dn_error());
        return false;
    }

    return true;
}

/* The scenes' time scales stand where a save has its summary. */
uint8_t *dn_checkpoint_take(dn_scene_stack *stack, const dn_code *code) {
    dn_catalog all = widen(stack->shared.catalog, code);
    dn_draft *draft = dn_draft_create();

    for (int i = 0; i < stack->count && add_scene(draft, stack->scenes[i], &all); i++) {
        dn_put_bytes(&draft->summary, &stack->scenes[i]->scene.time_scale, sizeof(float));
    }

    draft->header.play_microseconds = (uint64_t)(stack->campaign.play_seconds * 1e6);
    uint8_t *bytes = dn_draft_add_campaign(draft, stack, true) ? dn_draft_encode(draft) : NULL;

    dn_draft_destroy(draft);
    dn_catalog_free(&all);
    return bytes;
}

static bool read_sections(const dn_scene_stack *stack, const dn_save_file *file,
                          dn_saved_game *load) {
    bool has_gap = false;

    for (size_t i = 0; i < arrlenu(file->sections); i++) {
        const dn_section *section = &file->sections[i];
        bool is_scene = section->kind == DN_SECTION_SCENE;

        if (is_scene && !has_gap && !dn_scene_stack_find_scene(stack, section->name)) {
            dn_log(DN_LOG_WARNING, "scene \"%s\" leaves, with any above it: the new code lacks it",
                   section->name);
            has_gap = true;
        }

        if (!(is_scene && has_gap) && !dn_saved_game_read(stack, file_name, section, load)) {
            return false;
        }
    }

    load->play_seconds = (double)file->header.play_microseconds / 1e6;
    return true;
}

/* What the hooks ask for, such as a push or an autosave, was done when they first ran. */
static bool enter_scenes(dn_scene_stack *stack, dn_saved_game *load, dn_bytes time_scales) {
    dn_request change = {.kind = DN_REQUEST_LOAD, .target = load->scenes[0].desc, .load = load};
    size_t earlier_commands = dn_commands_mark(stack->shared.commands);

    stack->calls++;
    stack->is_restoring = true;
    bool entered = dn_scene_stack_apply_load(stack, &change);
    stack->is_restoring = false;
    stack->calls--;

    dn_commands_drop_since(stack->shared.commands, earlier_commands);
    dn_scene_stack_drop_changes(stack, 0);
    dn_scene_stack_cancel_covered_uis(stack);

    for (size_t i = 0; i < (size_t)stack->count && i < time_scales.size / sizeof(float); i++) {
        dn_live_scene *live = stack->scenes[i];

        if (load->scenes[i].save.has_world) {
            memcpy(&live->scene.time_scale, time_scales.data + i * sizeof(float), sizeof(float));
        }

        dn_live_scene_catch_up(live);
    }

    return entered;
}

bool dn_checkpoint_restore(dn_scene_stack *stack, const dn_code *code, const uint8_t *checkpoint) {
    const dn_catalog *listed = stack->shared.catalog;
    dn_catalog all = widen(listed, code);
    dn_saved_game *load = dn_alloc(sizeof *load);
    dn_save_file file;

    /* Only for decoding: the game's own saves and prefabs must know no more than usual. */
    stack->shared.catalog = &all;
    bool read = dn_save_file_open(&file, checkpoint, arrlenu(checkpoint)) &&
                read_sections(stack, &file, load);
    stack->shared.catalog = listed;

    bool restored = read && (!load->scenes || enter_scenes(stack, load, file.header.summary));

    dn_saved_game_destroy(load);
    dn_save_file_free(&file);
    dn_catalog_free(&all);
    return restored;
}
