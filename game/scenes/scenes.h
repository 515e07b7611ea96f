/* Tideline's scenes, one to a file. */
#ifndef TIDELINE_SCENES_SCENES_H
#define TIDELINE_SCENES_SCENES_H

#include <dunlin/dunlin.h>

/* The arguments of `game`. */
typedef struct GameArgs {
    int level; /* from 1 */
} GameArgs;
DN_TYPE_DECLARE(GameArgs);

/* The arguments of `result`. */
typedef struct Result {
    int level;
    bool won;
    int eggs, eggs_at_start;
    int wave, stopped;
} Result;
DN_TYPE_DECLARE(Result);

/* Puts the stars in the settings, if they are the level's best. */
void award_stars(dn_scene *scene, const Result *result);

/* What a list of saves says of each. */
typedef struct SaveSummary {
    char shore[32];
    int wave, gold;
} SaveSummary;
DN_TYPE_DECLARE(SaveSummary);

void summarize_save(const dn_summary_call *call);

extern const dn_scene_desc title_scene;
extern const dn_scene_desc levels_scene;
extern const dn_scene_desc game_scene;
extern const dn_scene_desc pause_scene;
extern const dn_scene_desc save_scene;
extern const dn_scene_desc load_scene;
extern const dn_scene_desc result_scene;
extern const dn_scene_desc settings_scene;
extern const dn_scene_desc birds_scene;
extern const dn_scene_desc flock_scene;

#endif
