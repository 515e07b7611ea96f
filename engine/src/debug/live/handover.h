/* What passes from a game's old code to its new. Nothing in it points into either. */
#ifndef DUNLIN_DEBUG_LIVE_HANDOVER_H
#define DUNLIN_DEBUG_LIVE_HANDOVER_H

#include "app/app_state.h"
#include "data/json.h"
#include "debug/live/code.h"

typedef struct dn_inspector_view {
    bool open, paused, shows_colliders, shows_paths;
    int selected_depth; /* -1 for none */
    dn_entity selected;
} dn_inspector_view;

typedef struct dn_kept_cursor {
    bool is_from_play; /* if not, the new `enter` chooses it */
    dn_mouse_cursor cursor;
} dn_kept_cursor;

/* All zero is none. After a crash it has only the checkpoint. */
typedef struct dn_handover {
    uint8_t *checkpoint;
    dn_assets *assets[DN_SCENE_LIMIT]; /* of each scene, from the bottom */
    dn_assets *all_assets;             /* with those that only prefabs or modules hold */
    json_t *settings, *game_settings;  /* where no file keeps them */
    dn_kept_cursor cursors[DN_SCENE_LIMIT];
    dn_inspector_view view;
} dn_handover;

/* Leaves the game as it is. It needs freeing whether this succeeds or not. */
bool dn_handover_take(dn_handover *handover, dn_app *app, const dn_code *code);

/* Destroys each part of an app that points into the game's code or data. */
void dn_app_drop_game(dn_app *app);

/* For an app that has a new game, and no scene yet. After a failure, it can be given to another. */
bool dn_handover_give(const dn_handover *handover, dn_app *app, const dn_code *code);

void dn_handover_free(dn_handover *handover);

#endif
