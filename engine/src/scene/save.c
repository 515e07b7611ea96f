/* Saving the game, or one scene of it, to a slot. */
#include "scene/save.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/string.h"
#include "core/values.h"
#include "dunlin/defer.h"
#include "dunlin/game.h"
#include "dunlin/save.h"
#include "ecs/snapshot/snapshot.h"
#include "event/commands.h"
#include "scene/app_events.h"

#include <string.h>

static bool is_covered(const dn_live_scene *live) {
    for (int i = 0; i + 1 < live->stack->count; i++) {
        if (live->stack->scenes[i] == live) {
            return true;
        }
    }

    return false;
}

dn_save_desc dn_live_scene_as_saved(dn_live_scene *live) {
    const dn_scene *scene = &live->scene;

    /* First, since the commands that it applies may change the rest. */
    dn_registry_flush(scene->world);

    return (dn_save_desc){
        .scene = scene->name,
        .progress = {scene->steps, live->random, live->stack->campaign.seeds, scene->screen,
                     live->camera, is_covered(live)},
        .args = {live->desc->args, scene->args},
        .state = {live->desc->state, scene->state},
        .world = scene->world,
        .baselines = dn_prefabs_of(live->scene.world, __func__)->baselines,
        .catalog = live->stack->shared.catalog,
    };
}

static dn_section section_of(const dn_live_scene *live) {
    return (dn_section){DN_SECTION_SCENE, .key = live->key, .name = live->scene.name};
}

static bool add_scene(dn_draft *draft, dn_live_scene *live) {
    dn_save_desc desc = dn_live_scene_as_saved(live);
    return dn_draft_add_scene(draft, section_of(live), &desc);
}

/* Keeps the place of a scene that dn_error says cannot be saved, if its arguments can be. */
static void add_stand_in(dn_draft *draft, dn_live_scene *live, const char *slot) {
    char *cause = dn_string_copy(dn_error());
    dn_save_desc desc = dn_live_scene_as_saved(live);

    desc.state = (dn_value){0};
    desc.world = NULL;
    bool added = dn_draft_add_scene(draft, section_of(live), &desc);

    dn_log(DN_LOG_WARNING,
           "save \"%s\": scene \"%s\" %s: %s; if it is only a menu, mark it `unsaved`", slot,
           live->scene.name, added ? "will start afresh" : "is left out", cause);
    dn_free(cause);
}

/* It holds the scene below still and in view, or has nothing in it to play with. */
static bool seems_a_menu(const dn_live_scene *live) {
    const dn_scene_desc *desc = live->desc;
    bool is_empty = dn_entity_count(live->scene.world) == 0;

    return desc->draws_below ? !desc->steps_below || is_empty : is_empty && !desc->state;
}

dn_live_scene *dn_scene_stack_scene_in_play(const dn_scene_stack *stack) {
    dn_live_scene *found = NULL;

    for (int i = stack->count - 1; i >= 0 && (!found || seems_a_menu(found)); i--) {
        found = stack->scenes[i]->desc->unsaved ? found : stack->scenes[i];
    }

    /* Such as the settings, over the title. Saved alone, it would take the place of a game. */
    bool is_bare_overlay = found && found != stack->scenes[0] && found->desc->draws_below &&
                           dn_entity_count(found->scene.world) == 0;
    return is_bare_overlay ? NULL : found;
}

static bool add_stack(dn_draft *draft, const dn_scene_stack *stack, const char *slot) {
    const dn_live_scene *in_play = dn_scene_stack_scene_in_play(stack);
    if (!in_play) {
        return dn_fail(
            "there is no game to save: every scene on the stack is marked `unsaved`, or is a "
            "menu drawn over those");
    }

    for (int i = 0; i < stack->count; i++) {
        dn_live_scene *live = stack->scenes[i];

        if (live->desc->unsaved || add_scene(draft, live)) {
            continue;
        }

        if (live == in_play) {
            return dn_fail_in("scene \"%s\"", live->scene.name);
        }

        add_stand_in(draft, live, slot);
    }

    return true;
}

/* The scenes of the stack are a draft's first sections. */
static bool has_scene(const dn_draft *draft, const char *key) {
    for (size_t i = 0;
         i < arrlenu(draft->sections) && draft->sections[i].section.kind == DN_SECTION_SCENE; i++) {
        if (strcmp(draft->sections[i].section.key, key) == 0) {
            return true;
        }
    }

    return false;
}

/* While the old scenes of a change leave, they are both kept and on the stack, and the one that
 * arrives is neither. A save holds each once. */
static void add_kept(dn_draft *draft, const dn_scene_stack *stack) {
    dn_kept_scenes *all = dn_kept_share(stack->campaign.kept);
    dn_live_scene *arriving = stack->arriving;

    if (arriving && arriving->has_entered && arriving->key[0] && !has_scene(draft, arriving->key) &&
        !dn_live_scene_keep_in(arriving, &all)) {
        dn_log(DN_LOG_WARNING, "a save is made without the next scene: %s", dn_error());
    }

    for (size_t i = 0; dn_kept_at(all, i); i++) {
        const dn_kept_scene *kept = dn_kept_at(all, i);

        if (!has_scene(draft, kept->key)) {
            dn_draft_add_bytes(draft, (dn_section){DN_SECTION_KEPT, kept->key, kept->name,
                                                   kept->hash, kept->bytes, kept->size});
        }
    }

    dn_kept_release(all);
}

bool dn_draft_add_campaign(dn_draft *draft, const dn_scene_stack *stack, bool of_game) {
    const dn_campaign *campaign = &stack->campaign;
    dn_section app = {DN_SECTION_APP, .name = of_game ? DN_WHOLE_GAME : NULL};
    dn_save_desc desc = {.scene = "app",
                         .state = dn_scene_stack_state(stack),
                         .pool = dn_registry_pool(campaign->world),
                         .catalog = stack->shared.catalog};

    add_kept(draft, stack);

    /* Events are encoded as part of a registry, and the campaign's holds nothing else. */
    dn_value *events = dn_app_events_to_save(stack);
    desc.events = events;
    desc.world = events ? campaign->world : NULL;

    bool added = !(of_game || campaign->type || events) || dn_draft_add_scene(draft, app, &desc);
    dn_values_free(events);
    return added;
}

static bool fill_draft(dn_draft *draft, dn_live_scene *live, dn_waiting_save save) {
    return (save.of_game ? add_stack(draft, live->stack, save.slot) : add_scene(draft, live)) &&
           dn_draft_add_campaign(draft, live->stack, save.of_game);
}

static bool write_slot(dn_live_scene *live, dn_waiting_save save, bool waits) {
    dn_scene_stack *stack = live->stack;
    dn_draft *draft = dn_save_queue_draft(stack->save_queue);

    if (!fill_draft(draft, live, save)) {
        dn_save_queue_recycle(stack->save_queue, draft);
        return dn_slots_announce(stack, save.slot, false);
    }

    return dn_slots_write(save.of_game ? dn_scene_stack_scene_in_play(stack) : live, save.slot,
                          draft, waits);
}

static dn_waiting_save *find_waiting(const dn_live_scene *live, const char *slot) {
    for (size_t i = 0; i < arrlenu(live->waiting_saves); i++) {
        if (strcmp(live->waiting_saves[i].slot, slot) == 0) {
            return &live->waiting_saves[i];
        }
    }

    return NULL;
}

/* Negative if no save to the slot waits for a change of scene. */
static ptrdiff_t find_later(const dn_scene_stack *stack, const char *slot) {
    for (ptrdiff_t i = 0; i < arrlen(stack->later_saves); i++) {
        if (strcmp(stack->later_saves[i], slot) == 0) {
            return i;
        }
    }

    return -1;
}

bool dn_scene_stack_is_about_to_save(const dn_scene_stack *stack, const char *slot) {
    for (int i = 0; i < stack->count; i++) {
        if (find_waiting(stack->scenes[i], slot)) {
            return true;
        }
    }

    return find_later(stack, slot) >= 0;
}

/* During a load, `enter` sees a new game, which must not take the place of the saved one. */
static bool is_whole(const dn_live_scene *live) {
    return live->has_entered && !live->stepping && dn_is_at_rest(live->scene.world);
}

static bool can_save_now(const dn_live_scene *live, bool of_game) {
    for (int i = 0; of_game && i < live->stack->count; i++) {
        if (!is_whole(live->stack->scenes[i])) {
            return false;
        }
    }

    return is_whole(live);
}

/* `waits` is for a caller that is owed the result of writing, if the save can be made at once. */
static bool save_or_wait(dn_live_scene *live, const char *slot, bool of_game, bool waits) {
    char path[DN_PATH_SIZE];

    /* Going back in time must not overwrite a save from the hooks that it runs. */
    if (live->stack->is_restoring) {
        return true;
    }

    if (!dn_slots_find_file(live->stack, slot, path)) {
        return dn_slots_announce(live->stack, slot, false);
    }

    /* Whichever scene is asked, a game is not whole while one is entering. */
    if (of_game && live->stack->arriving && !live->stack->arriving->has_entered) {
        live = live->stack->arriving;
    }

    if (can_save_now(live, of_game)) {
        return write_slot(live, (dn_waiting_save){(char *)slot, of_game}, waits);
    }

    /* Saving twice at the end of one step would push out the previous save for nothing. */
    dn_waiting_save *waiting = find_waiting(live, slot);
    if (waiting) {
        waiting->of_game = of_game;
    } else {
        arrput(live->waiting_saves, ((dn_waiting_save){dn_string_copy(slot), of_game}));
    }

    return true;
}

static bool request_save(const char *call, dn_scene *scene, const char *slot, bool of_game) {
    if (DN_REFUSED_NULL_FOR(call, scene) || DN_REFUSED_NULL_FOR(call, slot)) {
        return false;
    }

    dn_live_scene *live = (dn_live_scene *)scene;
    return save_or_wait(live, slot, of_game, !of_game) || dn_slots_log_failure(live->stack);
}

bool dn_scene_save(dn_scene *scene, const char *slot) {
    return request_save(__func__, scene, slot, false);
}

bool dn_game_save(dn_scene *scene, const char *slot) {
    return request_save(__func__, scene, slot, true);
}

/* Any other change may be the way out to a title screen, which must not be what is saved. */
static bool is_part_of_play(const dn_scene_stack *stack, const dn_request *change) {
    const dn_live_scene *in_play = dn_scene_stack_scene_in_play(stack);

    if (change->kind == DN_REQUEST_POP) {
        return change->value && stack->count > 1 && !stack->scenes[stack->count - 2]->desc->unsaved;
    }

    if (change->kind == DN_REQUEST_LOAD || change->kind == DN_REQUEST_NEW_GAME ||
        change->target->unsaved) {
        return false;
    }

    return change->kind == DN_REQUEST_PUSH || change->key[0] ||
           (in_play && change->target == in_play->desc);
}

/* A save made now would have what led to the changes, such as a key used up, but not them. */
static bool is_play_moving_on(const dn_scene_stack *stack) {
    for (size_t i = 0; i < arrlenu(stack->changes); i++) {
        if (!is_part_of_play(stack, &stack->changes[i])) {
            return false;
        }
    }

    return arrlenu(stack->changes) > 0;
}

static void save_later(dn_scene_stack *stack, const char *slot) {
    if (find_later(stack, slot) < 0) {
        arrput(stack->later_saves, dn_string_copy(slot));
    }
}

static void finish_saves(dn_live_scene *live, bool of_game_too) {
    dn_scene_stack *stack = live->stack;

    for (size_t i = 0; i < arrlenu(live->waiting_saves);) {
        dn_waiting_save save = live->waiting_saves[i];

        if (save.of_game && !of_game_too) {
            i++;
            continue;
        }

        if (save.of_game && is_play_moving_on(stack)) {
            save_later(stack, save.slot);
        } else if (!write_slot(live, save, false)) {
            dn_slots_log_failure(stack);
        }

        arrdel(live->waiting_saves, i);
        dn_free(save.slot);
    }
}

void dn_live_scene_finish_saves(dn_live_scene *live) {
    finish_saves(live, false);
}

void dn_scene_stack_finish_later_saves(dn_scene_stack *stack) {
    for (size_t i = 0; i < arrlenu(stack->later_saves); i++) {
        dn_waiting_save save = {stack->later_saves[i], true};

        if (stack->count > 0 && !write_slot(stack->scenes[stack->count - 1], save, false)) {
            dn_slots_log_failure(stack);
        }
    }

    while (arrlenu(stack->later_saves) > 0) {
        dn_free(arrpop(stack->later_saves));
    }
}

void dn_scene_stack_finish_saves(dn_scene_stack *stack) {
    if (!is_play_moving_on(stack)) {
        dn_scene_stack_finish_later_saves(stack);
    }

    for (int i = 0; i < stack->count; i++) {
        finish_saves(stack->scenes[i], true);
    }
}

void dn_live_scene_drop_saves(dn_live_scene *live) {
    for (size_t i = 0; i < arrlenu(live->waiting_saves); i++) {
        dn_free(live->waiting_saves[i].slot);
    }

    arrfree(live->waiting_saves);
}

bool dn_save_exists(const dn_scene *scene, const char *slot) {
    char path[DN_PATH_SIZE];

    if (DN_REFUSED_NULL(scene) || DN_REFUSED_NULL(slot)) {
        return false;
    }

    const dn_scene_stack *stack = ((const dn_live_scene *)scene)->stack;
    return dn_slots_find_file(stack, slot, path) && dn_slots_have_file(stack, slot);
}

/* It ends as a save that was written and then deleted does. */
static void cancel_waiting(dn_live_scene *live, const char *slot) {
    dn_waiting_save *waiting = find_waiting(live, slot);

    if (waiting) {
        size_t index = (size_t)(waiting - live->waiting_saves);

        dn_slots_announce(live->stack, slot, true);
        dn_free(waiting->slot);
        arrdel(live->waiting_saves, index);
    }
}

static void cancel_later(dn_scene_stack *stack, const char *slot) {
    ptrdiff_t index = find_later(stack, slot);

    if (index >= 0) {
        dn_slots_announce(stack, slot, true);
        dn_free(stack->later_saves[index]);
        arrdel(stack->later_saves, (size_t)index);
    }
}

bool dn_save_delete(dn_scene *scene, const char *slot) {
    if (DN_REFUSED_NULL(scene) || DN_REFUSED_NULL(slot)) {
        return false;
    }

    dn_live_scene *live = (dn_live_scene *)scene;
    const dn_scene_stack *stack = live->stack;
    if (stack->is_restoring || !dn_slots_have_folder(stack)) {
        return true;
    }

    cancel_later(live->stack, slot);
    cancel_waiting(live, slot); /* which may be entering, and so not on the stack */
    for (int i = 0; i < stack->count; i++) {
        cancel_waiting(stack->scenes[i], slot);
    }

    return dn_slots_use(stack, &(dn_slot_request){DN_SLOT_DELETE, .slot = slot}) ||
           dn_slots_log_failure(stack);
}

static bool run_save(const dn_command_call *call) {
    const dn_scene_stack *stack = call->user;
    const char *name = call->count > 1 ? call->args[1] : NULL;
    bool waits = !dn_commands_is_running_posted(stack->shared.commands);

    for (int i = stack->count - 1; i >= 0; i--) {
        if (!name || strcmp(stack->scenes[i]->scene.name, name) == 0) {
            return save_or_wait(stack->scenes[i], call->args[0], !name, waits);
        }
    }

    return dn_fail("there is no scene \"%s\" on the stack", name ? name : "");
}

void dn_scene_stack_add_save_command(dn_scene_stack *stack) {
    dn_commands_add(stack->shared.commands,
                    &(dn_command_desc){"save", run_save, "SLOT [SCENE]", stack, stack});
}
