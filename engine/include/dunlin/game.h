/* Restarting, saving, loading and snapshots of the whole game: the app's state, the stack of
 * scenes, and the scenes that are kept. save.h and rewind.h do the same for one scene.
 *
 *     dn_game_reset(scene, "village", NULL);    // a new game
 *     dn_game_save(scene, "quick");
 *     dn_game_load(scene, "quick");
 *
 * In every call here, `scene` is any living scene. */
#ifndef DUNLIN_GAME_H
#define DUNLIN_GAME_H

#include "dunlin/scene.h"
#include "dunlin/snapshot.h"

DN_BEGIN_API

/* Starts a new game. As dn_scene_reset, but the app's state goes back to its defaults and every
 * kept scene is forgotten, just before the new scene enters. */
bool dn_game_reset(dn_scene *scene, const char *name, const dn_change_desc *desc);

/* As dn_scene_save (save.h), but with every scene on the stack that is not marked `unsaved`. Fails
 * if the scene that is being played cannot be saved. Any other such scene gives a warning, and
 * starts afresh in a load. Asked for in a step, the save is made once the tick's steps are over.
 * It is written in the background, so true means only that it has begun: dn_save_finished tells how
 * it went. */
bool dn_game_save(dn_scene *scene, const char *slot);

/* Loads whatever the slot holds, a game or one scene, exactly as dn_scene_load (save.h) does. */
bool dn_game_load(dn_scene *scene, const char *slot);

/* An exact copy of the game in memory, for undo or a checkpoint across changes of scene. */
typedef struct dn_game_snapshot dn_game_snapshot;

/* An empty snapshot. It may outlive the app. Destroying does nothing with NULL. */
dn_game_snapshot *dn_game_snapshot_create(void);
void dn_game_snapshot_destroy(dn_game_snapshot *snapshot);

/* Replaces what a snapshot held. This call and the next are refused, changing nothing, in the hooks
 * and steps of scenes, and in their UI's callbacks. Make them from a named command, or between the
 * app's frames. */
bool dn_game_capture(const dn_scene *scene, dn_game_snapshot *snapshot);

/* Puts the game back at once. Scenes that have come since the capture leave, so `scene` may be gone
 * when this returns. Those that have left enter again. Then each scene's `restored` runs. Refuses a
 * snapshot of another app, and fails if a scene does not enter. */
bool dn_game_restore(dn_scene *scene, const dn_game_snapshot *snapshot);

/* The hash that recordings hold: of the app's state, the stack and the kept scenes. Fails, naming
 * it, on a type with no described fields. */
bool dn_game_hash(const dn_scene *scene, uint64_t *hash);

/* As dn_snapshot_equal, for all that dn_game_hash covers. The message names the scene. */
bool dn_game_snapshot_equal(const dn_game_snapshot *first, const dn_game_snapshot *second,
                            dn_difference *difference);

DN_END_API

#endif
