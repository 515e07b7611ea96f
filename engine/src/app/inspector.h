/* What the app asks of the inspector. The `debug` module defines these calls in the build that you
 * work with, and no_inspector.c does in a packaged game. */
#ifndef DUNLIN_APP_INSPECTOR_H
#define DUNLIN_APP_INSPECTOR_H

#include "dunlin/app.h"

typedef struct dn_inspector dn_inspector;

/* Where a frame has got to. */
typedef enum dn_frame_mark {
    DN_FRAME_BEGINS,
    DN_FRAME_UPDATES,
    DN_FRAME_DRAWS,
    DN_FRAME_ENDS,
} dn_frame_mark;

/* The app needs only its flags and commands so far. Destroy it after the stack. */
dn_inspector *dn_inspector_create(dn_app *app);
void dn_inspector_destroy(dn_inspector *inspector);

/* Puts the game back if whoever watches a replay is looking at its past. It takes NULL. */
void dn_inspector_end_visit(dn_inspector *inspector);

/* It sees each event first. The result is as that of dn_scene_stack_handle. */
bool dn_inspector_handle(dn_inspector *inspector, const dn_raw_event *event);

/* The first returns whether a tick may run. If so, the second follows that tick. */
bool dn_inspector_begin_tick(dn_inspector *inspector);
void dn_inspector_end_tick(dn_inspector *inspector);
bool dn_inspector_is_paused(const dn_inspector *inspector);

void dn_inspector_mark(dn_inspector *inspector, dn_frame_mark mark);
void dn_inspector_update(dn_inspector *inspector, float seconds);

/* Call it between passes. */
void dn_inspector_draw(dn_inspector *inspector);

/* NULL while it is closed. */
dn_ui *dn_inspector_ui(const dn_inspector *inspector);

/* Whether a command's name is one of the inspector's. The second call runs any command at once. */
bool dn_inspector_owns(const char *command);
bool dn_inspector_run(dn_inspector *inspector, const char *const *words, int count);

#endif
