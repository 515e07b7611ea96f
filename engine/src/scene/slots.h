/* The stack's way to the save slots. Each use passes the replay hooks, so a recording has what it
 * gave, and the tick on which a save in the background ended. */
#ifndef DUNLIN_SCENE_SLOTS_H
#define DUNLIN_SCENE_SLOTS_H

#include "save/queue.h"
#include "scene/stack_state.h"

bool dn_slots_have_folder(const dn_scene_stack *stack);

/* The name of a slot's file, for messages. Fails if there is no user folder, or the name cannot be
 * used. */
bool dn_slots_find_file(const dn_scene_stack *stack, const char *slot, char path[DN_PATH_SIZE]);

bool dn_slots_use(const dn_scene_stack *stack, dn_slot_request *request);
bool dn_slots_have_file(const dn_scene_stack *stack, const char *slot);

/* Logs dn_error, and returns false. */
bool dn_slots_log_failure(const dn_scene_stack *stack);

/* Posts dn_save_finished, with dn_error if it failed, and returns `succeeded`. */
bool dn_slots_announce(const dn_scene_stack *stack, const char *slot, bool succeeded);

/* Gives a draft from dn_save_queue_draft its header, with a picture and a summary of `shown`, and
 * takes it over. Unless it `waits`, it may succeed only in that the save has begun. Either way the
 * result is announced. */
bool dn_slots_write(dn_live_scene *shown, const char *slot, dn_draft *draft, bool waits);

/* Counts play time, and gets ready to save the scene that is being played, which may be NULL. */
void dn_slots_begin_tick(dn_scene_stack *stack, const dn_live_scene *in_play);

/* Announces the saves that have ended in the background. Once a tick. */
void dn_slots_poll(dn_scene_stack *stack);

#endif
