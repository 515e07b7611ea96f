/* Saved games. A slot is a file in the user folder that holds the game (see game.h), or one scene
 * of it: its entities, singletons, state and arguments.
 *
 *     dn_scene_save(scene, "quick");
 *     dn_scene_load(scene, "quick");
 *
 * Buttons and scripts have the commands `save SLOT [SCENE]` and `load SLOT`. List the game's
 * components and singletons in dn_app_desc.components. Each call may be made from any hook,
 * command, system or listener on the main thread. */
#ifndef DUNLIN_SAVE_H
#define DUNLIN_SAVE_H

#include "dunlin/scene.h"

DN_BEGIN_API

enum {
    DN_SAVE_NAME_SIZE = 96 /* with the terminator */
};

/* Saves a scene, and keeps what the slot held as the slot "SLOT.previous". A failure is logged, and
 * leaves a whole save in the slot if it had one. A scene that is entering, or in the middle of a
 * step, is copied when that ends and written in the background; then only dn_save_finished tells
 * how it went. At any other time the call waits for the disk, and returns the result. */
bool dn_scene_save(dn_scene *scene, const char *slot);

/* Posted on the app's bus as each attempt to save ends. */
typedef struct dn_save_finished {
    char slot[DN_SAVE_NAME_SIZE];
    bool succeeded;
    char message[256]; /* why not */
} dn_save_finished;
DN_TYPE_DECLARE(dn_save_finished);

/* Reads a slot now, and fails, changing nothing, if it is missing or damaged. At the end of the app
 * tick the saved scene enters afresh, and is given what was saved. It takes the place of the scene
 * of its name and those above that, or else of the whole stack. `scene` is any living scene. */
bool dn_scene_load(dn_scene *scene, const char *slot);

/* Whether a slot has a file, which may yet turn out to be damaged. */
bool dn_save_exists(const dn_scene *scene, const char *slot);

/* Removes a slot and its previous save. Removing what is absent succeeds. A failure is logged. */
bool dn_save_delete(dn_scene *scene, const char *slot);

DN_END_API

#endif
