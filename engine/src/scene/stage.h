/* The stage runs the scene stack. The app calls, in each frame:
 *
 *     dn_stage_handle   for each event
 *     dn_stage_tick     for each app tick
 *     dn_stage_update
 *     dn_stage_draw
 */
#ifndef DUNLIN_SCENE_STAGE_H
#define DUNLIN_SCENE_STAGE_H

#include "audio/system.h"
#include "dunlin/scene.h"
#include "input/drive.h"
#include "prefab/catalog.h"
#include "render/renderer.h"
#include "save/slot.h"

typedef struct dn_stage dn_stage;

/* How a recording or a replay sees what scenes take from outside the game. */
typedef struct dn_scene_replay_hooks {
    /* Returns where the pointer is in the world of a scene, counted from the bottom. */
    dn_vec2 (*pointer)(int scene, dn_vec2 world, void *user);

    /* A scene is about to leave. In place of running the waiting commands, if they are due. */
    void (*leaving)(bool commands_are_due, void *user);

    bool (*slot)(dn_slot_request *request, void *user); /* in place of dn_slot_perform */
} dn_scene_replay_hooks;

/* What scenes are made from. All of it must outlive the stage. */
typedef struct dn_stage_desc {
    dn_app *app;
    dn_resources *resources;
    dn_renderer *renderer;
    dn_audio *audio;
    dn_controls *controls;
    dn_commands *commands; /* gains push, pop, replace, reset, save and load */
    dn_bus *bus;
    dn_tasks tasks;
    const dn_catalog *catalog;
    const char *user_folder; /* empty if there is none */

    dn_id theme;
    const float *ui_scale;
    float dt;
    uint64_t seed;

    void (*draw_over)(void *user); /* optional: the last passes of each frame that is shown */
    void *draw_over_user;

    const dn_scene_replay_hooks *replay_hooks; /* optional */
    void *replay_user;
} dn_stage_desc;

dn_stage *dn_stage_create(const dn_stage_desc *desc);

/* Every scene leaves, from the top down. */
void dn_stage_destroy(dn_stage *stage);

bool dn_stage_add_scene(dn_stage *stage, const dn_scene_desc *desc);

/* Asks for the first scene, with arguments written as KEY=VALUE, and enters it unless it has assets
 * to wait for. Fails if it cannot enter. */
bool dn_stage_start(dn_stage *stage, const char *name, const char *const *args, int arg_count);

/* With `wait`, a change blocks until its assets are loaded, and so happens on a known tick. */
void dn_stage_wait_for_loads(dn_stage *stage, bool wait);

/* Shows an event to the UIs that get input, top first. Returns whether one consumed it or, for a
 * pointer move, whether the pointer is over a widget. */
bool dn_stage_handle(dn_stage *stage, const dn_raw_event *event);

/* Whether the top scene gets input, and has had no event since it came or was uncovered. */
bool dn_stage_awaits_pointer(const dn_stage *stage);

/* Whether a tree belongs to a scene that gets input. */
bool dn_stage_gives_input_to(const dn_stage *stage, const dn_ui *ui);

/* Gives every scene the screen's size now, so that a tick does not depend on which were drawn. */
void dn_stage_follow_screen(dn_stage *stage);

/* Steps the scenes, delivers the app's events, then applies changes. */
void dn_stage_tick(dn_stage *stage, const dn_input_frame *input);

void dn_stage_update(dn_stage *stage, float seconds);

/* Draws a whole frame. `alpha` is how far it lies from the last app tick to the next. */
void dn_stage_draw(dn_stage *stage, const dn_frame_desc *frame, float alpha);

/* Scenes count from the bottom. Past either end there is NULL. */
int dn_stage_count(const dn_stage *stage);
dn_scene *dn_stage_scene(const dn_stage *stage, int index);

/* Whether a change, its loading or its transition is still under way. */
bool dn_stage_is_busy(const dn_stage *stage);

/* How many changes have failed so far. */
int dn_stage_failures(const dn_stage *stage);

/* Whether a text field wants text, and where it is. */
bool dn_stage_text_area(const dn_stage *stage, dn_rect *area);

/* Hashes what affects play in every scene. Fails, naming it, on a type with no described fields. */
bool dn_stage_hash(const dn_stage *stage, uint64_t *hash);

#endif
