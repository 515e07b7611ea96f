/* The stack of scenes, and which of them get input, tick and draw. */
#include "scene/stage_state.h"

#include "core/array.h"
#include "core/hash.h"
#include "core/refuse.h"
#include "core/suggest.h"
#include "ui/host.h"

#include <string.h>

dn_stage *dn_stage_create(const dn_stage_desc *desc) {
    dn_stage *stage = dn_alloc(sizeof *stage);

    stage->shared = *desc;
    stage->seeds = (dn_random){desc->seed};
    dn_stage_add_commands(stage);
    dn_stage_add_save_commands(stage);
    return stage;
}

void dn_stage_destroy(dn_stage *stage) {
    if (!stage) {
        return;
    }

    dn_stage_shrink(stage, 0, true);
    dn_stage_drop_changes(stage, 0);
    dn_commands_remove(stage->shared.commands, stage);

    for (size_t i = 0; i < arrlenu(stage->catalog); i++) {
        dn_free(stage->catalog[i]);
    }

    arrfree(stage->catalog);
    arrfree(stage->changes);
    dn_free(stage);
}

const dn_scene_desc *dn_stage_find_scene(const dn_stage *stage, const char *name) {
    for (size_t i = 0; i < arrlenu(stage->catalog); i++) {
        if (strcmp(stage->catalog[i]->name, name) == 0) {
            return stage->catalog[i];
        }
    }

    dn_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < arrlenu(stage->catalog); i++) {
        dn_suggest(&suggestion, stage->catalog[i]->name);
    }

    dn_fail_unknown("scene", &suggestion);
    return NULL;
}

bool dn_stage_add_scene(dn_stage *stage, const dn_scene_desc *desc) {
    if (!desc || !desc->name || !*desc->name) {
        return dn_fail("a scene has no name");
    }

    if (dn_stage_find_scene(stage, desc->name)) {
        return dn_fail("two scenes are named \"%s\"", desc->name);
    }

    dn_scene_desc *copy = dn_alloc(sizeof *copy);
    *copy = *desc;
    arrput(stage->catalog, copy);
    return true;
}

bool dn_stage_start(dn_stage *stage, const char *name, const char *const *args, int arg_count) {
    if (!name && arrlenu(stage->catalog) == 0) {
        return dn_fail("the game has no scenes");
    }

    name = name ? name : stage->catalog[0]->name;
    if (!dn_stage_request_with_text(stage, DN_REQUEST_RESET, name, args, arg_count)) {
        return false;
    }

    dn_stage_apply_changes(stage);
    return stage->count > 0 || stage->failures == 0 || dn_fail("the first scene did not start");
}

void dn_stage_wait_for_loads(dn_stage *stage, bool wait) {
    stage->waits_for_loads = wait;
}

int dn_stage_count(const dn_stage *stage) {
    return stage->count;
}

dn_scene *dn_stage_scene(const dn_stage *stage, int index) {
    return index >= 0 && index < stage->count ? &stage->scenes[index]->scene : NULL;
}

bool dn_stage_is_busy(const dn_stage *stage) {
    return arrlenu(stage->changes) > 0 || stage->transition.ticks > 0;
}

int dn_stage_failures(const dn_stage *stage) {
    return stage->failures;
}

static bool steps_below(const dn_scene_desc *desc) {
    return desc->steps_below;
}

static bool draws_below(const dn_scene_desc *desc) {
    return desc->draws_below;
}

static bool input_below(const dn_scene_desc *desc) {
    return desc->input_below;
}

static int lowest_through(const dn_stage *stage, bool (*lets_through)(const dn_scene_desc *)) {
    int lowest = stage->count > 0 ? stage->count - 1 : 0;

    while (lowest > 0 && lets_through(stage->scenes[lowest]->desc)) {
        lowest--;
    }

    return lowest;
}

int dn_stage_lowest_ticking(const dn_stage *stage) {
    bool fades_out =
        stage->transition.kind == DN_TRANSITION_FADE && dn_transition_is_early(&stage->transition);

    /* Play that went on during a load would end differently on a slower disk. */
    if (fades_out || stage->loading.ticks > 0) {
        return stage->count;
    }

    return lowest_through(stage, steps_below);
}

int dn_stage_lowest_drawn(const dn_stage *stage) {
    return lowest_through(stage, draws_below);
}

int dn_stage_lowest_with_input(const dn_stage *stage) {
    /* A press made at the old picture is not meant for the new scene. */
    if (dn_transition_is_early(&stage->transition) || stage->loading.ticks > 0) {
        return stage->count;
    }

    return lowest_through(stage, input_below);
}

bool dn_stage_handle(dn_stage *stage, const dn_raw_event *event) {
    dn_ui_activity_note(&stage->activity, event);

    for (int i = stage->count - 1; i >= dn_stage_lowest_with_input(stage); i--) {
        dn_ui *ui = stage->scenes[i]->scene.ui;
        stage->scenes[i]->had_input = true;

        if (dn_ui_handle(ui, event) ||
            (event->kind == DN_RAW_POINTER_MOVE && dn_ui_has_pointer(ui))) {
            return true;
        }
    }

    return false;
}

bool dn_stage_awaits_pointer(const dn_stage *stage) {
    return dn_stage_lowest_with_input(stage) < stage->count &&
           !stage->scenes[stage->count - 1]->had_input;
}

bool dn_stage_gives_input_to(const dn_stage *stage, const dn_ui *ui) {
    for (int i = dn_stage_lowest_with_input(stage); i < stage->count; i++) {
        if (stage->scenes[i]->scene.ui == ui) {
            return true;
        }
    }

    return false;
}

/* A UI that stops getting events would otherwise keep its hover, or a button held down. */
static void cancel_covered_uis(dn_stage *stage) {
    for (int i = 0; i < dn_stage_lowest_with_input(stage); i++) {
        if (stage->scenes[i]->had_input) {
            stage->scenes[i]->had_input = false;
            dn_ui_cancel(stage->scenes[i]->scene.ui);
        }
    }

    for (int i = 0; i < stage->count; i++) {
        dn_ui_set_covered(stage->scenes[i]->scene.ui, i < lowest_through(stage, input_below));
    }
}

void dn_stage_follow_screen(dn_stage *stage) {
    for (int i = 0; i < stage->count; i++) {
        dn_scene_follow_screen(&stage->scenes[i]->scene, dn_renderer_size(stage->shared.renderer));
    }
}

static dn_vec2 pointer_in_world(const dn_stage *stage, int index) {
    const dn_stage_desc *shared = &stage->shared;
    dn_vec2 world = dn_camera_to_world(&stage->scenes[index]->camera, stage->pointer);

    return shared->replay_hooks ? shared->replay_hooks->pointer(index, world, shared->replay_user)
                                : world;
}

static void feed(dn_stage *stage, int index, const dn_input_frame *frame) {
    dn_input *input = stage->scenes[index]->scene.input;

    if (frame) {
        dn_input_feed(input, frame, pointer_in_world(stage, index));
        return;
    }

    dn_input_feed(input, NULL, (dn_vec2){0});
    dn_input_set_pads(input, stage->pads);

    /* A scene that only waits for its transition is already aimed at. */
    if (index >= lowest_through(stage, input_below) && index >= dn_stage_lowest_ticking(stage)) {
        dn_input_set_pointer(input, stage->pointer, pointer_in_world(stage, index));
    }
}

void dn_stage_tick(dn_stage *stage, const dn_input_frame *input) {
    int lowest_ticking = dn_stage_lowest_ticking(stage);
    int lowest_with_input = dn_stage_lowest_with_input(stage);

    stage->turn++;
    stage->pointer = input->pointer;
    stage->pads = input->pads;

    for (int i = 0; i < stage->count; i++) {
        feed(stage, i, i >= lowest_with_input ? input : NULL);
        dn_live_scene_tick(stage->scenes[i], i >= lowest_with_input, i >= lowest_ticking);
    }

    dn_bus_flush(stage->shared.bus);

    for (int i = 0; i < stage->count; i++) {
        dn_live_scene_finish_saves(stage->scenes[i]);
    }

    if (++stage->transition.ticks_done >= stage->transition.ticks) {
        stage->transition = (dn_running_transition){0};
    }

    dn_stage_apply_changes(stage);
    cancel_covered_uis(stage);

    for (int i = 0; i < stage->count; i++) {
        dn_live_scene_catch_up(stage->scenes[i]);
    }
}

void dn_stage_update(dn_stage *stage, float seconds) {
    stage->turn++;

    for (int i = dn_stage_lowest_drawn(stage); i < stage->count; i++) {
        dn_live_scene_update(stage->scenes[i], seconds);
    }
}

bool dn_stage_text_area(const dn_stage *stage, dn_rect *area) {
    for (int i = stage->count - 1; i >= dn_stage_lowest_with_input(stage); i--) {
        if (dn_ui_text_area(stage->scenes[i]->scene.ui, area)) {
            return true;
        }
    }

    return false;
}

bool dn_stage_hash(const dn_stage *stage, uint64_t *hash) {
    *hash = DN_HASH_START;

    for (int i = 0; i < stage->count; i++) {
        if (!dn_live_scene_fold(stage->scenes[i], hash)) {
            return dn_fail_in("scene \"%s\"", stage->scenes[i]->scene.name);
        }
    }

    return true;
}
