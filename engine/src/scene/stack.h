/* A scene is one screen of a game, such as a menu or a level. It owns a registry, a UI tree, a bus,
 * its input, its sounds and its assets, and all of them go when it leaves. Scenes lie in a stack,
 * and each says whether those below it go on stepping, drawing and getting input.
 *
 * A scene has no list of the engine's features. It installs, steps and draws whatever the table in
 * modules.c holds. A push or a pop is only a request: it waits for the end of the tick, and for
 * the new scene's assets, so that the stack never changes under a running system.
 *
 *     scene.c       one scene: what it owns, and its step, update and draw
 *     stack.c       which scenes get input, tick and draw
 *     request.c     asking for a change, which change.c then applies
 *     draw.c        a whole frame, with any transition and the loading bar
 *     rewind.c      snapshots and hashes of a scene
 *     campaign.h    what outlasts the scenes: the app's state, and the kept scenes (kept.h)
 *     keep.c        keeping a scene as it leaves, and resuming it
 *     game.h        snapshots of the whole game
 *     save.c        saving a scene or the game, which load.c brings back
 *     app_events.h  the events on the app's bus, in a save
 *     slots.h       the way to the slots, which save_list.c lists and save_menu.c shows
 *
 * The app calls, in each frame:
 *
 *     dn_scene_stack_handle   for each event
 *     dn_scene_stack_tick     for each app tick
 *     dn_scene_stack_update
 *     dn_scene_stack_draw
 */
#ifndef DUNLIN_SCENE_STACK_H
#define DUNLIN_SCENE_STACK_H

#include "audio/system.h"
#include "dunlin/save_list.h"
#include "dunlin/scene.h"
#include "input/drive.h"
#include "prefab/catalog.h"
#include "render/renderer.h"
#include "save/slot.h"

typedef struct dn_scene_stack dn_scene_stack;

/* How a recording or a replay sees what scenes take from outside the game. */
typedef struct dn_scene_replay_hooks {
    /* Returns where the pointer is in the world of a scene, counted from the bottom. */
    dn_vec2 (*pointer)(int scene, dn_vec2 world, void *user);

    dn_vec2 (*finger)(int scene, int slot, dn_vec2 world, void *user); /* likewise */

    /* A scene is about to leave. In place of running the waiting commands, if they are due. */
    void (*leaving)(bool commands_are_due, void *user);

    bool (*slot)(dn_slot_request *request, void *user); /* in place of dn_slot_perform */

    /* Says whether what is asked from now on is play's, and returns whether it was. It is not
     * needed with `discards_saves`. */
    bool (*set_in_play)(bool in_play, void *user);
} dn_scene_replay_hooks;

/* What scenes are made from. All of it must outlive the stack. */
typedef struct dn_scene_stack_desc {
    dn_app *app;
    dn_resources *resources;
    dn_renderer *renderer;
    dn_audio *audio;
    dn_controls *controls;
    dn_translator *translator;
    dn_commands *commands; /* gains those that change, keep, save and load scenes */
    dn_bus *bus;
    dn_tasks tasks;
    const dn_catalog *catalog;
    const char *user_folder; /* empty if there is none */
    const dn_type *state;    /* the app's; optional */
    const dn_type *summary;  /* of a save; optional, with the hook that fills it in */
    dn_summarize_fn *summarize;
    bool discards_saves; /* as a replay does, so that they need no thumbnails */

    dn_id theme;
    const float *ui_scale;
    float dt;
    uint64_t seed;

    void (*draw_over)(void *user); /* optional: the last passes of each frame that is shown */
    void *draw_over_user;

    const dn_scene_replay_hooks *replay_hooks; /* optional */
    void *replay_user;
} dn_scene_stack_desc;

dn_scene_stack *dn_scene_stack_create(const dn_scene_stack_desc *desc);

/* Every scene leaves, from the top down. */
void dn_scene_stack_destroy(dn_scene_stack *stack);

bool dn_scene_stack_register(dn_scene_stack *stack, const dn_scene_desc *desc);

/* Asks for the first scene, with arguments written as KEY=VALUE, and enters it unless it has assets
 * to wait for. Fails if it cannot enter. */
bool dn_scene_stack_start(dn_scene_stack *stack, const char *name, const char *const *args,
                          int arg_count);

/* With `wait`, a change blocks until its assets are loaded, and so happens on a known tick. */
void dn_scene_stack_wait_for_loads(dn_scene_stack *stack, bool wait);

/* Shows an event to the UIs that get input, top first. Returns whether one consumed it or, for a
 * pointer move, whether the pointer is over a widget. */
bool dn_scene_stack_handle(dn_scene_stack *stack, const dn_raw_event *event);

/* Whether the top scene gets input, and has had no event since it came or was uncovered. */
bool dn_scene_stack_awaits_pointer(const dn_scene_stack *stack);

/* Whether a tree belongs to a scene that gets input. */
bool dn_scene_stack_gives_input_to(const dn_scene_stack *stack, const dn_ui *ui);

/* Gives every scene the screen's size now, so that a tick does not depend on which were drawn. */
void dn_scene_stack_follow_screen(dn_scene_stack *stack);

/* Steps the scenes, delivers the app's events, then applies changes. */
void dn_scene_stack_tick(dn_scene_stack *stack, const dn_input_frame *input);

/* In place of a tick that is held back: frees the lists that the frames since have left. */
void dn_scene_stack_skip_tick(dn_scene_stack *stack);

void dn_scene_stack_update(dn_scene_stack *stack, float seconds);

/* Draws a whole frame. `alpha` is how far it lies from the last app tick to the next. */
void dn_scene_stack_draw(dn_scene_stack *stack, const dn_frame_desc *frame, float alpha);

/* Scenes count from the bottom. Past either end there is NULL. */
int dn_scene_stack_count(const dn_scene_stack *stack);
dn_scene *dn_scene_stack_at(const dn_scene_stack *stack, int index);

/* The app's state. It has no type if the game has none. */
dn_value dn_scene_stack_state(const dn_scene_stack *stack);
dn_pool *dn_scene_stack_pool(const dn_scene_stack *stack);

/* Whether a change, its loading or its transition is still under way. */
bool dn_scene_stack_is_busy(const dn_scene_stack *stack);

/* How many changes have failed so far. */
int dn_scene_stack_failures(const dn_scene_stack *stack);

/* Whether a text field wants text, and where it is. */
bool dn_scene_stack_text_area(const dn_scene_stack *stack, dn_rect *area);

/* As dn_game_hash. */
bool dn_scene_stack_hash(const dn_scene_stack *stack, uint64_t *hash);

#endif
