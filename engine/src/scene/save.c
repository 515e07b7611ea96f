/* What a save holds of the game, or of one scene of it. save_request.c decides when it is made. */
#include "scene/save.h"

#include "core/array.h"
#include "core/string.h"
#include "core/values.h"
#include "dunlin/defer.h"
#include "dunlin/log.h"
#include "ecs/snapshot/snapshot.h"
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
    return found && found != stack->scenes[0] && seems_a_menu(found) ? NULL : found;
}

static bool fail_without_game(const dn_scene_stack *stack) {
    for (int i = 0; i < stack->count; i++) {
        if (!stack->scenes[i]->desc->unsaved) {
            return dn_fail("there is no game to save: scene \"%s\" seems a menu over an `unsaved` "
                           "one; if it is the game, open it with dn_scene_reset",
                           stack->scenes[i]->scene.name);
        }
    }

    return dn_fail("there is no game to save: every scene on the stack is marked `unsaved`");
}

/* The commands that wait may change which scene that is, so they are applied first. */
static dn_live_scene *settle_scene_in_play(const dn_scene_stack *stack) {
    for (int i = 0; i < stack->count; i++) {
        if (!stack->scenes[i]->desc->unsaved) {
            dn_registry_flush(stack->scenes[i]->scene.world);
        }
    }

    return dn_scene_stack_scene_in_play(stack);
}

static bool add_stack(dn_draft *draft, const dn_live_scene *in_play, const char *slot) {
    const dn_scene_stack *stack = in_play->stack;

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

static bool fill_draft(dn_draft *draft, dn_live_scene *live, const char *slot, bool of_game) {
    return (of_game ? add_stack(draft, live, slot) : add_scene(draft, live)) &&
           dn_draft_add_campaign(draft, live->stack, of_game);
}

bool dn_live_scene_write_save(dn_live_scene *live, const char *slot, bool of_game, bool waits) {
    dn_scene_stack *stack = live->stack;
    live = of_game ? settle_scene_in_play(stack) : live;

    if (!live) {
        return dn_slots_announce(stack, slot, fail_without_game(stack));
    }

    dn_draft *draft = dn_save_queue_draft(stack->save_queue);
    if (!fill_draft(draft, live, slot, of_game)) {
        dn_save_queue_recycle(stack->save_queue, draft);
        return dn_slots_announce(stack, slot, false);
    }

    return dn_slots_write(live, slot, draft, waits);
}
