/* A game is a stack of scenes. A scene owns a registry, a UI tree and everything else that it
 * makes, and all of that is released when it leaves.
 *
 *     static bool enter(dn_scene *scene) { ...spawn entities, build the UI...; return true; }
 *     const dn_scene_desc pause_scene = {.name = "pause", .enter = enter, .draws_below = true};
 *
 *     dn_scene_push(scene, "pause", NULL);
 */
#ifndef DUNLIN_SCENE_H
#define DUNLIN_SCENE_H

#include "dunlin/audio.h"
#include "dunlin/camera.h"
#include "dunlin/command.h"
#include "dunlin/controls.h"
#include "dunlin/draw.h"
#include "dunlin/input.h"
#include "dunlin/optional.h"
#include "dunlin/particles.h"
#include "dunlin/platform.h"
#include "dunlin/registry.h"
#include "dunlin/translation.h"
#include "dunlin/ui.h"

DN_BEGIN_API

typedef struct dn_app dn_app;

enum {
    DN_SCENE_LIMIT = 64,   /* on the stack at once */
    DN_SCENE_KEY_SIZE = 96 /* with the terminator */
};

/* The mouse's cursor while a scene is the top one. All zero is the system's arrow. It is only seen,
 * so no snapshot or save holds it. */
typedef struct dn_mouse_cursor {
    dn_cursor_shape shape;
    dn_id image;     /* a picture's file, of up to 128 by 128 pixels, in place of the shape */
    dn_vec2 hotspot; /* the pixel of the image that points */
    bool hidden;

    /* Hides it and keeps it in the window. The pointer then moves on without bounds, so that its
     * change is the mouse's motion, and widgets do not see it. */
    bool captured;
} dn_mouse_cursor;

/* What every hook is given. It stays at one address from `enter` to `leave`. Write to `time_scale`,
 * to `cursor` and through the pointers; the rest is the engine's. */
typedef struct dn_scene {
    const char *name;
    void *state;      /* of the desc's `state` type, starting at its defaults */
    const void *args; /* of the desc's `args` type */
    void *user;       /* the desc's */

    dn_registry *world;
    dn_ui *ui;
    dn_bus *bus; /* also hears the app's bus */
    dn_assets *assets;
    dn_input *input;
    dn_sounds *sounds;
    dn_particles *particles;
    dn_camera *camera; /* at first, world and screen coordinates agree */
    dn_random *random; /* seeded from the run's seed */

    dn_app *app; /* these three are shared by all scenes */
    dn_commands *commands;
    dn_controls *controls;

    /* Steps to an app tick, up to 64: 0 pauses, and 4 is fast-forward. `dt` is the same at any
     * scale, so the outcome is too. */
    float time_scale;
    float dt;       /* seconds in a step */
    uint64_t steps; /* taken so far */
    dn_vec2 screen; /* the logical size */

    float frame_seconds; /* in `update`: real time since the last frame */
    dn_canvas *canvas;   /* in `draw` and `draw_screen` */
    dn_value result;     /* in `resume`: what the scene above was popped with */
    bool from_save; /* what `enter` spawns gives way to the entities of a save or a kept scene */

    void *app_state; /* of the app desc's `state` type, and shared by all scenes */
    const char *key; /* under which it is kept when it leaves; empty if it is not */

    dn_pool *app_pool;   /* has the lists of `app_state`; those of `state` are `world`'s */
    dn_pool *table_pool; /* has those of data tables; NULL if the app lists none */

    dn_translator *translator; /* shared by all scenes */
    dn_mouse_cursor cursor;
} dn_scene;

/* The result as a T, or NULL if there is none or it has another type. Valid during `resume`. */
#define DN_RESULT(scene, T) ((const T *)dn_scene_result(scene, DN_TYPE(T)))
const void *dn_scene_result(const dn_scene *scene, const dn_type *type);

typedef enum dn_transition {
    DN_TRANSITION_DEFAULT = 0, /* that of the scene that comes or, for a pop, goes */
    DN_TRANSITION_CUT = 1,
    DN_TRANSITION_FADE = 2, /* through black */
    DN_TRANSITION_CROSS_FADE = 3,
    DN_TRANSITION_SLIDE_LEFT = 4, /* a scene's own slide runs the other way when it is popped */
    DN_TRANSITION_SLIDE_RIGHT = 5,
    DN_TRANSITION_SLIDE_UP = 6,
    DN_TRANSITION_SLIDE_DOWN = 7,
} dn_transition;

typedef void dn_scene_fn(dn_scene *scene);

/* Only the name is required. What it points to must outlive the app. */
typedef struct dn_scene_desc {
    const char *name;

    /* Builds the scene, or ends with `return dn_fail(...)`: then the stack stays as it was, and
     * `leave` is not called. The scenes that it replaces leave afterwards. */
    bool (*enter)(dn_scene *scene);
    dn_scene_fn *leave;
    dn_scene_fn *pause;       /* another scene is pushed over it */
    dn_scene_fn *resume;      /* it is the top again */
    dn_scene_fn *step;        /* once a step, first in DN_PHASE_UPDATE */
    dn_scene_fn *update;      /* once a frame while it shows: for the UI, never for play */
    dn_scene_fn *draw;        /* in the world, among the sprites, once for each camera */
    dn_scene_fn *draw_screen; /* on the screen, over the world and under the UI */

    const dn_type *state;
    const dn_type *args; /* also set by --arg KEY=VALUE, and by `push SCENE KEY=VALUE` */
    void *user;

    /* What the scene below goes on doing while this one covers it. */
    bool steps_below;
    bool draws_below;
    bool input_below;

    dn_color background;        /* fills the screen first; translucent dims the scene below */
    const char *action_set;     /* unless `enter` calls dn_input_use_set */
    const char *const *preload; /* assets to decode in the background first; ends in NULL */
    dn_transition transition;   /* default: a cut */
    float transition_seconds;   /* default 0.4 */

    dn_scene_fn *loaded;   /* after `enter`, once what was saved or kept is in place */
    dn_scene_fn *restored; /* after a snapshot is restored, to bring the UI and sounds into line */

    /* After `enter` and any `loaded`, if the scene comes by a change and not from a save or a
     * snapshot: the place to put the player at the door that the arguments name. */
    dn_scene_fn *arrive;

    bool unsaved; /* a save of the game leaves it out, as suits a menu */
} dn_scene_desc;

typedef struct dn_change_desc {
    dn_value value; /* copied: the new scene's arguments or, for a pop, the result */
    dn_transition transition;
    dn_optional_number transition_seconds; /* default: the scene's; zero is a cut */

    /* Optional, and copied. Resumes the scene that is kept under this key, or else starts a fresh
     * one, and keeps it when it leaves. Without a `value`, it resumes with its old arguments. */
    const char *key;
} dn_change_desc;

/* Each asks for a change, and may be called from any hook, system or listener on the main thread.
 * Changes are applied in order at the end of the app tick, and a scene that asks in a step takes no
 * more in that tick. Asking again in a later frame for a change that still waits adds nothing.
 * `desc` may be NULL. An unknown name, or arguments of the wrong type, are refused. */
bool dn_scene_push(dn_scene *scene, const char *name, const dn_change_desc *desc);
bool dn_scene_replace(dn_scene *scene, const char *name, const dn_change_desc *desc); /* the top */
bool dn_scene_reset(dn_scene *scene, const char *name, const dn_change_desc *desc);   /* all */

/* Removes the top scene; without one, the app ends. It is dropped if `scene` has left by its turn,
 * so a scene that asks twice leaves once and takes no other with it. */
bool dn_scene_pop(dn_scene *scene, const dn_change_desc *desc);

/* Gives a scene a key, so that it is kept when it leaves, in place of any other under that key.
 * A kept scene holds what a save would, and neither runs nor holds assets. NULL takes the key away.
 * Refused in `leave`, and for a key that is too long or that another scene on the stack has. */
bool dn_scene_keep(dn_scene *scene, const char *key);

/* In these three, `scene` is any living scene. A scene that has been resumed is not kept until it
 * leaves again. */
bool dn_scene_is_kept(const dn_scene *scene, const char *key);

/* The keys of the kept scenes, in the order of strcmp, and NULL past the last. Each lasts until a
 * scene is next kept, resumed or forgotten. */
const char *dn_scene_kept_key(const dn_scene *scene, int index);

/* Makes the next change to a key start afresh. A scene on the stack loses that key. */
void dn_scene_forget(dn_scene *scene, const char *key);

/* Adds a named command that ends with the scene, and has it as `user`. See dn_command_desc. Refused
 * as dn_commands_add is. */
bool dn_scene_add_command(dn_scene *scene, const char *name, const char *usage, dn_command_fn *run);

/* Posted on the app's bus, and logged, when a change fails. */
typedef struct dn_scene_failed {
    dn_id scene;
    char message[256];
} dn_scene_failed;
DN_TYPE_DECLARE(dn_scene_failed);

DN_END_API

#endif
