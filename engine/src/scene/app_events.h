/* Carrying the events that wait on the app's bus through a save. The lists are of core/values.h. */
#ifndef DUNLIN_SCENE_APP_EVENTS_H
#define DUNLIN_SCENE_APP_EVENTS_H

#include "scene/stack_state.h"

/* Copies those of the game's own that nothing has heard yet. */
dn_value *dn_app_events_to_save(const dn_scene_stack *stack);

/* Copies those of a decoded save, with their lists in the app's pool. */
dn_value *dn_app_events_of_save(const dn_scene_stack *stack, const dn_save *app);

size_t dn_app_events_count(const dn_scene_stack *stack);

/* Drops the waiting events from `first` on that are of a type in `saved`. A hook that runs again in
 * a load posts again what the save already holds. */
void dn_app_events_drop_repeats(dn_scene_stack *stack, size_t first, const dn_value *saved);

/* Puts `saved` in place of what a save would hold of the first `count`, which are the old game's.
 */
void dn_app_events_replace(dn_scene_stack *stack, size_t count, const dn_value *saved);

#endif
