/* What the rest of the inspector does with its user interface. */
#ifndef DUNLIN_DEBUG_PANELS_HOST_H
#define DUNLIN_DEBUG_PANELS_HOST_H

#include "debug/state.h"

dn_panels *dn_panels_create(dn_inspector *inspector);

/* Does nothing with NULL. */
void dn_panels_destroy(dn_panels *panels);

dn_ui *dn_panels_ui(const dn_panels *panels);

/* The result is as that of dn_scene_stack_handle. */
bool dn_panels_handle(dn_panels *panels, const dn_raw_event *event);

/* For when they close. An unfinished edit is dropped. */
void dn_panels_cancel(dn_panels *panels);

void dn_panels_toggle_console(dn_panels *panels);
void dn_panels_update(dn_panels *panels, float seconds);

/* Each draws a pass of its own. The second says why a game with no panels over it stands still. */
void dn_panels_draw(dn_panels *panels);
void dn_panels_draw_reminder(dn_panels *panels);

#endif
