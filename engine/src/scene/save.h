/* Between the stack and the `save` module: save.c writes slots, and load.c reads them.
 *
 * A file has a section for the app's state, one for each scene of the stack, and one for each kept
 * scene. A save of one scene differs only in holding no other of the stack. */
#ifndef DUNLIN_SCENE_SAVE_H
#define DUNLIN_SCENE_SAVE_H

#include "save/file.h"
#include "scene/slots.h"

/* The name of the app's section, if the scenes that follow are the whole stack. */
#define DN_WHOLE_GAME "game"

typedef struct dn_saved_scene {
    const dn_scene_desc *desc;
    char key[DN_SCENE_KEY_SIZE];
    dn_save save; /* with no world, the scene starts afresh */

    dn_live_scene *live;   /* once it has entered */
    dn_snapshot *snapshot; /* of that, while the hooks that cover it run */
} dn_saved_scene;

/* A slot that has been read, and waits to be applied. */
typedef struct dn_saved_game {
    bool is_whole_game;
    double play_seconds;
    dn_save app;      /* zero if the file has none */
    dn_value *events; /* for the app's bus, once the campaign is loaded; see app_events.h */
    dn_kept_scenes *kept;
    dn_saved_scene *scenes;     /* bottom first; an array of core/array.h */
    dn_campaign_copy campaign;  /* as it was before the latest scene entered */
    size_t events_before_hooks; /* that waited on the app's bus then */
} dn_saved_game;

/* What a save holds of a scene at rest. It applies the scene's deferred commands first. */
dn_save_desc dn_live_scene_as_saved(dn_live_scene *live);

/* The scene without which a save would be worthless, or NULL if there is no game to save. */
dn_live_scene *dn_scene_stack_scene_in_play(const dn_scene_stack *stack);

/* Saves a scene at rest, or the game that it is in, at once. The rest is as for dn_slots_write. */
bool dn_live_scene_write_save(dn_live_scene *live, const char *slot, bool of_game, bool waits);

/* Each writes the saves that had to wait: of one scene alone, and all that the stack's asked for.
 */
void dn_live_scene_finish_saves(dn_live_scene *live);
void dn_scene_stack_finish_saves(dn_scene_stack *stack);

/* Writes those that wait for a change of scene, without waiting any longer. */
void dn_scene_stack_finish_later_saves(dn_scene_stack *stack);

void dn_live_scene_drop_saves(dn_live_scene *live);
bool dn_scene_stack_is_about_to_save(const dn_scene_stack *stack, const char *slot);

/* Decodes one scene's bytes, and finds its desc. Fails with NULL. Free the save either way. */
const dn_scene_desc *dn_scene_stack_decode(const dn_scene_stack *stack, const char *file,
                                           const void *bytes, size_t size, dn_save *save);

/* Gives a scene that has just entered what was saved. */
bool dn_live_scene_apply_save(dn_live_scene *live, dn_save *save);

/* Carries out a request of DN_REQUEST_LOAD, or reports why not. */
bool dn_scene_stack_apply_load(dn_scene_stack *stack, dn_request *change);

/* Decodes one section of a file, and adds it to a load. */
bool dn_saved_game_read(const dn_scene_stack *stack, const char *path, const dn_section *section,
                        dn_saved_game *load);

/* Adds the app's state and the kept scenes to a save, of the whole game or of one scene. */
bool dn_draft_add_campaign(dn_draft *draft, const dn_scene_stack *stack, bool of_game);

/* Adds what a load's scenes preload. */
void dn_saved_game_preload(const dn_saved_game *load, dn_assets *assets);
void dn_saved_game_destroy(dn_saved_game *load);

void dn_scene_stack_add_save_command(dn_scene_stack *stack);
void dn_scene_stack_add_load_command(dn_scene_stack *stack);

#endif
