/* `debug` is the inspector: a set of panels over the running game that show its entities, assets,
 * widgets and timings, edit its fields, and step it forwards and back. No module depends on it. The
 * app calls it at a few points in each frame (inspector.c), and a packaged game leaves it out.
 *
 * It reads the game directly, and needs nothing from it but the descriptions of its types. It
 * changes play only through named commands (commands.c), which the panels and the console both run,
 * so a recording holds each edit and replays it.
 *
 *     subject.h    the values that can be shown and edited, found by paths such as "Health.hp"
 *     outline.h    a registry's entities as a tree; pick.c finds the one under a click
 *     timeline.h   snapshots of the last ten seconds, for stepping back
 *     profile.h    where the time of recent frames went; trace.c writes that to a file
 *     journal.h    the latest lines of the log
 *     overlays.c   colliders, paths and the selection, drawn over the world
 *     zeros.c      a line in the log for a zero that may be a mistake
 *     unseen.h     a warning of a sprite from a bare initialiser
 *     crash.h      the misspelt name behind a crash
 *     panels/      the user interface, a file for each page
 *     live/        apart from the inspector: new code for a running game; start at session.h
 *
 * This header holds the state that those files share. */
#ifndef DUNLIN_DEBUG_STATE_H
#define DUNLIN_DEBUG_STATE_H

#include "app/app_state.h"
#include "debug/journal.h"
#include "debug/profile.h"
#include "debug/timeline.h"
#include "debug/unseen.h"
#include "dunlin/sprite.h"

typedef struct dn_panels dn_panels;

struct dn_inspector {
    dn_app *app;
    dn_commands *tools; /* those that leave play alone, and so stay out of recordings */
    bool open;

    /* These are made when it is first opened. */
    dn_assets *assets;
    dn_id ring;
    dn_panels *panels;

    bool paused;
    int steps_owed;

    bool watching; /* the timeline and the profile are running */
    dn_timeline timeline;
    dn_profile profile;
    dn_journal journal;

    /* Scenes are named by serial, since they may leave at any tick. */
    uint64_t chosen_scene; /* zero follows the top of the stack */
    uint64_t selected_in;
    dn_entity selected;

    bool picks;
    bool shows_colliders, shows_paths;

    dn_unseen_watch unseen;
    size_t zero_rounds;
    unsigned zeros_explained; /* a bit for each type */
};

/* Starts the timeline and the profile, if they are not running. */
void dn_inspector_watch(dn_inspector *inspector);

void dn_inspector_set_open(dn_inspector *inspector, bool open);
void dn_inspector_set_paused(dn_inspector *inspector, bool paused);

/* The scene that it shows, or NULL if the stack is empty. */
dn_live_scene *dn_inspector_scene(const dn_inspector *inspector);

/* How far below the top a scene is, or -1 if it has left. */
int dn_inspector_depth_of(const dn_inspector *inspector, uint64_t serial);

/* The entity selected in the scene that it shows, which may be stale, or null. */
dn_entity dn_inspector_selection(const dn_inspector *inspector);

/* Shows a scene, and in it an entity, which may be null. */
void dn_inspector_select(dn_inspector *inspector, const dn_live_scene *live, dn_entity entity);

void dn_inspector_add_commands(dn_inspector *inspector);

/* Call it after each tick. */
void dn_inspector_explain_zeros(dn_inspector *inspector);

/* Fills an array of core/array.h with every command that can be run now, in order of name. */
void dn_inspector_list_commands(const dn_inspector *inspector, dn_command_desc **commands);

/* Selects what is at a point of the screen. With `deeper`, that is the next one under the present
 * selection. */
void dn_inspector_pick(dn_inspector *inspector, dn_vec2 point, bool deeper);

/* The texture that stands for a small round collider. */
dn_id dn_overlay_ring_create(dn_assets *assets);

/* Draws the colliders, paths and selection over the world. */
void dn_inspector_draw_overlays(const dn_inspector *inspector);

/* The box of a sprite's picture, in its entity's own space. */
dn_rect dn_sprite_box(dn_assets *assets, const dn_sprite *sprite);

#endif
