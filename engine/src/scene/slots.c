/* Using slots through the replay hooks, and sending a draft on its way with its header. */
#include "scene/slots.h"

#include "core/utf8.h"
#include "core/values.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "dunlin/save.h"
#include "save/survey.h"

#include <string.h>

enum {
    PICTURE_SIDE = 512, /* twice a thumbnail's, which smooths it */

    /* Drawing more again, for a thumbnail, would hold up the frame. */
    MOST_QUADS_REDRAWN = 10000,

    /* For each of these, a headless run has a save's result one tick later. */
    ENTITIES_A_TICK = 1000,
};

_Static_assert(DN_SAVE_NAME_SIZE == DN_LONGEST_SLOT_NAME + 1, "an event holds any slot's name");

DN_TYPE_DEFINE(dn_save_finished,
               DN_FIELDS(DN_FIELD(dn_save_finished, slot), DN_FIELD(dn_save_finished, succeeded),
                         DN_FIELD(dn_save_finished, message)));

bool dn_slots_have_folder(const dn_scene_stack *stack) {
    return *stack->shared.user_folder != '\0';
}

bool dn_slots_find_file(const dn_scene_stack *stack, const char *slot, char path[DN_PATH_SIZE]) {
    if (!dn_slots_have_folder(stack)) {
        dn_fail("there is no user folder; give one with --user-dir");
        return false;
    }

    return dn_slot_file_name(slot, path);
}

bool dn_slots_use(const dn_scene_stack *stack, dn_slot_request *request) {
    const dn_scene_stack_desc *shared = &stack->shared;

    if (stack->is_retaking) {
        ((dn_scene_stack *)stack)->file_uses++;
        return dn_fail("the tick's first take did not use the user folder");
    }

    request->folder = shared->user_folder;
    request->queue = stack->save_queue;
    bool succeeded = shared->replay_hooks ? shared->replay_hooks->slot(request, shared->replay_user)
                                          : dn_slot_perform(request);

    /* Each tick asks for results, and mostly there are none. */
    ((dn_scene_stack *)stack)->file_uses += succeeded || request->use != DN_SLOT_RESULT;
    return succeeded;
}

bool dn_slots_have_file(const dn_scene_stack *stack, const char *slot) {
    return dn_slots_use(stack, &(dn_slot_request){DN_SLOT_FIND, .slot = slot});
}

/* That a headless run keeps no saves is no fault of the game's. */
bool dn_slots_log_failure(const dn_scene_stack *stack) {
    dn_log(dn_slots_have_folder(stack) ? DN_LOG_ERROR : DN_LOG_WARNING, "%s", dn_error());
    return false;
}

static bool fail_to_save(const char *slot) {
    return dn_fail_in("cannot save \"%.*s\"", DN_LONGEST_SLOT_NAME, slot);
}

bool dn_slots_announce(const dn_scene_stack *stack, const char *slot, bool succeeded) {
    dn_save_finished event = {.succeeded = succeeded};
    dn_utf8_copy(event.slot, sizeof event.slot, slot);

    if (!succeeded) {
        fail_to_save(event.slot);
        dn_utf8_copy(event.message, sizeof event.message, dn_error());
    }

    DN_POST(stack->shared.bus, dn_save_finished, event);
    return succeeded;
}

/* As its last step left it. The next frame is drawn as if this had not been. */
static void draw_settled(dn_live_scene *live) {
    float alpha = live->alpha;

    live->alpha = 1;
    dn_live_scene_draw(live, 1, false);
    live->alpha = alpha;
}

/* With the scenes that show through it, and none that lie over it. */
static void draw_uncovered(void *user) {
    dn_live_scene *shown = user;
    dn_live_scene *const *scenes = shown->stack->scenes;
    int place = 0;

    while (place < shown->stack->count && scenes[place] != shown) {
        place++;
    }

    int lowest = place;
    while (lowest > 0 && (lowest == place ? shown : scenes[lowest])->desc->draws_below) {
        lowest--;
    }

    for (int i = lowest; i < place; i++) {
        draw_settled(scenes[i]);
    }

    draw_settled(shown);
}

static dn_bitmap *take_picture(dn_live_scene *shown) {
    const dn_scene_stack *stack = shown->stack;
    dn_renderer *renderer = stack->shared.renderer;
    bool is_busy =
        dn_renderer_stats(renderer).quads > MOST_QUADS_REDRAWN ||
        (stack->waits_for_loads && dn_entity_count(shown->scene.world) > MOST_QUADS_REDRAWN);
    bool is_covered = stack->count == 0 || stack->scenes[stack->count - 1] != shown;

    /* A scene that is leaving may have freed what its hooks draw. */
    if (shown->is_leaving || (is_busy && (!is_covered || stack->waits_for_loads))) {
        return dn_renderer_miniature(renderer, PICTURE_SIDE, NULL, NULL);
    }

    return dn_renderer_miniature(renderer, PICTURE_SIDE, draw_uncovered, shown);
}

/* A replay takes none, so what the draw hooks ask of the outside must not be recorded. */
static dn_bitmap *take_picture_outside_play(dn_live_scene *shown) {
    const dn_scene_stack_desc *shared = &shown->stack->shared;
    if (!shared->replay_hooks) {
        return take_picture(shown);
    }

    bool was_in_play = shared->replay_hooks->set_in_play(false, shared->replay_user);
    dn_bitmap *picture = take_picture(shown);

    shared->replay_hooks->set_in_play(was_in_play, shared->replay_user);
    return picture;
}

static uint8_t *summarize(dn_live_scene *shown) {
    const dn_scene_stack_desc *shared = &shown->stack->shared;
    if (!shared->summary || !shared->summarize) {
        return NULL;
    }

    dn_value *summary = NULL;
    void *data = dn_values_add(&summary, (dn_value){shared->summary, NULL});
    shared->summarize(&(dn_summary_call){&shown->scene, data, shared->catalog->user});

    uint8_t *bytes = dn_save_encode(&(dn_save_desc){
        .state = *summary, .pool = shown->scene.app_pool, .catalog = shared->catalog});
    if (!bytes) {
        dn_log(DN_LOG_WARNING, "a save is made without its summary: %s", dn_error());
    }

    dn_values_free(summary);
    return bytes;
}

bool dn_slots_write(dn_live_scene *shown, const char *slot, dn_draft *draft, bool waits) {
    dn_scene_stack *stack = shown->stack;
    dn_save_job job = {slot, draft, .waits = waits};

    /* So that the same input gives the same run, however fast the disk is. */
    if (stack->waits_for_loads && !waits) {
        job.ticks = (int)(draft->entities / ENTITIES_A_TICK);
        job.waits = job.ticks == 0;
    }

    dn_save_header_set_date(&draft->header, 0);
    draft->header.play_microseconds = (uint64_t)(stack->campaign.play_seconds * 1e6 + 0.5);
    draft->summary = summarize(shown);
    job.picture = stack->shared.discards_saves ? NULL : take_picture_outside_play(shown);

    dn_slot_request request = {DN_SLOT_WRITE, .slot = slot, .job = &job};
    bool succeeded = dn_slots_use(stack, &request);
    if (request.job) {
        dn_save_queue_recycle(stack->save_queue, draft);
        dn_bitmap_destroy(job.picture);
    }

    return request.is_pending ? succeeded || fail_to_save(slot)
                              : dn_slots_announce(stack, slot, succeeded);
}

void dn_slots_begin_tick(dn_scene_stack *stack, const dn_live_scene *in_play) {
    /* No snapshot holds the play time, which the first take has counted. */
    if (stack->is_retaking) {
        return;
    }

    for (int i = dn_scene_stack_lowest_ticking(stack); i < stack->count; i++) {
        stack->campaign.play_seconds += stack->scenes[i] == in_play ? stack->shared.dt : 0;
    }

    if (in_play && dn_slots_have_folder(stack) && !stack->shared.discards_saves) {
        dn_save_queue_prepare(stack->save_queue, in_play->scene.world);
    }
}

void dn_slots_poll(dn_scene_stack *stack) {
    dn_slot_request request = {.use = DN_SLOT_RESULT};
    if (stack->is_retaking) {
        return;
    }

    dn_save_queue_tick(stack->save_queue);
    while (dn_slots_use(stack, &request)) {
        char *slot = (char *)request.bytes;
        char *cause = strstr(slot, ": ");

        if (cause) {
            *cause = '\0';
            dn_fail("%s", cause + 2);
        }

        if (!dn_slots_announce(stack, slot, !cause)) {
            dn_slots_log_failure(stack);
        }

        dn_free(slot);
        request.bytes = NULL;
    }
}
