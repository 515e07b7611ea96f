/* The app owns the window, the loop and the scenes. A game's main is one call:
 *
 *     int main(int argc, char **argv) {
 *         return dn_main(&(dn_app_desc){.name = "Crabs", .scenes = {&title, &play}}, argc, argv);
 *     }
 *
 * It gives the game the flags that --help lists. A process has one app at a time, on its main
 * thread. */
#ifndef DUNLIN_APP_H
#define DUNLIN_APP_H

#include "dunlin/data_table.h"
#include "dunlin/migration.h"
#include "dunlin/platform.h"
#include "dunlin/save_list.h"
#include "dunlin/scene.h"
#include "dunlin/texture.h"

DN_BEGIN_API

/* What it points to must outlive the app. */
typedef struct dn_app_desc {
    const char *name; /* the window's title and the user folder's name; default: the program's */
    const dn_scene_desc *scenes[64]; /* the game starts with the first */

    /* Files in the asset folder. The config's values override those below. */
    const char *config;
    const char *manifest;
    const char *theme;

    int width, height; /* the logical screen; default 1280 by 720 */
    dn_scaling scaling;
    dn_filter filter; /* of textures that name none */
    int tick_rate;    /* app ticks a second; default 60 */

    const dn_type *settings; /* the game's own, kept with the player's other settings */

    /* Optional. Runs before the manifest and settings are read and the first scene enters: the
     * place to add loaders, actions and commands. It may end with `return dn_fail(...)`. */
    bool (*start)(dn_app *app);
    void *user;

    /* The game's components and singletons, as DN_TYPEs, for prefabs and saves to find by name. */
    const dn_type *components[256];

    /* The type of the state that all scenes share, such as the party and its quests. Snapshots,
     * hashes and saves all hold it, so the app does not start unless it is fully described. */
    const dn_type *state;

    /* The version of the game's data, which each save records. A later save is refused, and an
     * earlier one is passed to `migrate`, which is optional. See dunlin/migration.h. */
    int version;
    dn_migrate_fn *migrate;

    /* Optional: the type of what a menu shows of each save, such as the place and the hero's level,
     * and the hook that fills one in. See dunlin/save_list.h. */
    const dn_type *summary;
    dn_summarize_fn *summarize;

    dn_data_table_desc tables[64]; /* the types of the game's data tables */

    const char *language; /* that the game's own texts are written in; default "en" */
} dn_app_desc;

/* Makes an app, runs it and destroys it. Returns the exit status: 0, 1 for a failure that it has
 * reported, or 2 for wrong flags. */
int dn_main(const dn_app_desc *desc, int argc, char **argv);

/* The parts of dn_main, for a test or a host that drives the loop. `argv` must outlive the app, and
 * `argc` may be zero. Creating logs its failure, and returns NULL. Destroying is refused from
 * inside the app's own callbacks. */
dn_app *dn_app_create(const dn_app_desc *desc, int argc, char **argv);
void dn_app_destroy(dn_app *app);

/* Runs one frame, as if `seconds` had passed since the last. Returns false once the app has ended.
 * Refused from inside the app's own callbacks. */
bool dn_app_step(dn_app *app, double seconds);

/* Steps until the app ends, and writes any screenshot and stats. Returns whether all went well.
 * Refused while it is running. */
bool dn_app_run(dn_app *app);

/* Ends the app after this frame, as the command `quit` does. */
void dn_app_quit(dn_app *app);

/* Handles an event as if it came from the player. */
void dn_app_send(dn_app *app, const dn_raw_event *event);

/* The scene `depth` below the top, or NULL. */
dn_scene *dn_app_scene(const dn_app *app, int depth);

/* Each lives as long as the app. What is sent on its bus reaches every scene's bus too; queued
 * events are delivered after the scenes have stepped. Scenes should subscribe on their own. */
dn_bus *dn_app_bus(const dn_app *app);
dn_commands *dn_app_commands(const dn_app *app);
dn_controls *dn_app_controls(const dn_app *app);
dn_resources *dn_app_resources(const dn_app *app);
dn_translator *dn_app_translator(const dn_app *app);
void *dn_app_user(const dn_app *app);

/* The state that all scenes share, or NULL if the desc gives no `state` type. It starts at its
 * defaults, and stays at one address. */
void *dn_app_state(const dn_app *app);

/* The pool (list.h) for the lists and strings of that state, and of events on the app's bus. */
dn_pool *dn_app_pool(const dn_app *app);

/* The player's settings. The command `setting NAME VALUE` changes these and the game's own. */
typedef struct dn_settings {
    float master_volume, music_volume, effects_volume; /* 0 to 1 */
    float ui_scale;                                    /* 0.5 to 3 */
    bool fullscreen;
    char language[DN_LANGUAGE_CODE_SIZE]; /* such as "pt_BR"; empty is the system's */
    float rumble;                         /* 0 to 1; it scales all of it, so 0 is off */
} dn_settings;
DN_TYPE_DECLARE(dn_settings);

/* Both may be written to: a change takes effect in that frame, and is saved soon after. The game's
 * are of the desc's `settings` type, or NULL. */
dn_settings *dn_app_settings(const dn_app *app);
void *dn_app_game_settings(const dn_app *app);

typedef struct dn_stats {
    uint64_t frames, ticks;
    const char *renderer; /* the back end in use, as --renderer names it */
    float frame_ms;       /* the work of a frame, smoothed over the last few */
    int sprites;          /* these two are of the last frame */
    int draw_calls;
} dn_stats;

/* `renderer` lasts as long as the app. */
dn_stats dn_app_stats(const dn_app *app);

/* Draws the present state, and writes it as a PNG. Refused from inside a scene's hooks. Fails if
 * the file cannot be written. It is for tests and tools, so `path` is taken as fopen takes it: a
 * relative one starts at the working directory. */
bool dn_app_screenshot(dn_app *app, const char *path);

DN_END_API

#endif
