/* A checkpoint is a save of the game that leaves out less: it has the `unsaved` scenes, the time
 * scales, and the components that the app does not list. */
#ifndef DUNLIN_DEBUG_LIVE_CHECKPOINT_H
#define DUNLIN_DEBUG_LIVE_CHECKPOINT_H

#include "debug/live/code.h"
#include "scene/stack.h"

/* Returns an array of core/array.h, or fails with NULL. A scene that cannot be saved is warned of,
 * and will start afresh. */
uint8_t *dn_checkpoint_take(dn_scene_stack *stack, const dn_code *code);

/* Fills an empty stack with as many of the scenes, from the bottom, as the code still has. That may
 * be none. Fails if one does not enter. */
bool dn_checkpoint_restore(dn_scene_stack *stack, const dn_code *code, const uint8_t *checkpoint);

/* Fails if the new code has a type that can no longer be saved, as when a member has been added to
 * a struct but not yet to its description. The reload after that would lose the scenes that use it.
 */
bool dn_checkpoint_check_types(const dn_code *old_code, const dn_code *new_code);

#endif
