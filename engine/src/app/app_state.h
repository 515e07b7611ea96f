/* The app owns one of everything (the window, the asset cache, the controls, the stack of scenes)
 * and runs the loop that joins them. It is the top of the engine: it hands the modules below it
 * what they need, and only the inspector looks inside it.
 *
 * create.c puts an app together from the game's desc, its flags (flags.c), its config (config.c)
 * and the player's settings (settings.c). loop.c runs the frames, with the arithmetic of timing.c.
 * app.c and stats.c answer the game's questions, and desktop.h says what joins it to the desktop.
 *
 * A key press goes one way through loop.c:
 *
 *     poll_events   takes it from the window, as a dn_raw_event
 *     dn_app_send   offers it to the inspector and the scenes' UI, and then to the controls, whose
 *                   bindings turn it into an action (input/drive.h)
 *     run_tick      collects the actions in a dn_input_frame, passes that through the replay
 * driver, which records it (replay/driver.h), and gives it to the scenes
 *
 * A script's events join at dn_app_send, and fingers turn off there to touch.c. */
#ifndef DUNLIN_APP_APP_STATE_H
#define DUNLIN_APP_APP_STATE_H

#include "app/config.h"
#include "app/desktop.h"
#include "app/flags.h"
#include "app/host.h"
#include "app/inspector.h"
#include "app/retake.h"
#include "app/settings.h"
#include "app/timing.h"
#include "app/touch.h"
#include "audio/system.h"
#include "check/check.h"
#include "core/path.h"
#include "replay/driver.h"
#include "scene/stack.h"
#include "script/script.h"
#include "text/system.h"
#include "translation/translator.h"

struct dn_app {
    dn_app_desc desc;
    dn_flags flags;
    dn_config config;
    dn_catalog catalog;
    char user_folder[DN_PATH_SIZE]; /* empty if there is none */
    char asset_folder[DN_PATH_SIZE];
    bool is_shipped; /* its assets are beside it, not in a source tree or given by a flag */

    dn_tasks pool;
    dn_bus *bus;
    dn_commands *commands;
    dn_controls *controls;
    dn_resources *resources;
    size_t own_loaders; /* the first of the cache's, which are not the game's */
    dn_renderer *renderer;
    dn_text_system *text;
    dn_translator *translator;
    dn_audio *audio;
    dn_settings_store *settings;
    dn_scene_stack *stack;
    dn_script *script;
    dn_assets *reload; /* what the notice of live reload draws with; NULL when that is off */
    dn_inspector *inspector;
    dn_replay_driver *replay; /* NULL unless it records or replays */

    dn_retake retake;
    dn_ticker ticker;
    dn_frame_times frame_times;
    uint64_t frames, ticks;
    double seconds; /* since the start, for shaders */
    float alpha;    /* of the last frame */

    dn_raw_event last_move; /* has no kind while the pointer is outside the window */
    dn_touches touches;
    dn_desktop desktop;

    /* What the window and the UI were last told. */
    dn_settings applied;
    const dn_language *next_language; /* chosen, and waiting for its font */
    dn_rect text_area;
    bool wants_text;

    bool stepping;  /* inside dn_app_step */
    bool in_scenes; /* inside their hooks */
    bool ended;
    bool failed;
    bool is_changing_code; /* it has ended only to go on with new code; see host.h */
};

/* Hands the player's settings to the mixer, the pads, the window and the UI. */
void dn_app_apply_settings(dn_app *app);

/* Takes the language from `flag`, which may be NULL, or the settings, or the system. */
void dn_app_choose_language(dn_app *app, const char *flag);

/* Brackets all that is play, in which the mixer and the translator keep to their rules for it. */
void dn_app_begin_play(const dn_app *app);
void dn_app_end_play(const dn_app *app);

/* Asks for the scene that the flags name, or else for the first. */
bool dn_app_enter_first_scene(dn_app *app);

/* Brings the UI up to date with the last tick, for what looks at it between two frames. */
void dn_app_catch_up(dn_app *app);

/* Whether a text field wants text, and where it is in logical pixels. */
bool dn_app_text_area(const dn_app *app, dn_rect *area);

/* Live reload. Call the first between ticks, and the second between passes. */
void dn_app_poll_assets(dn_app *app);
void dn_app_draw_asset_faults(const dn_app *app);

/* Draws text across the top of the screen. Its first line is the heading. */
void dn_app_draw_notice(const dn_app *app, dn_assets *assets, const char *text);

/* For an app that was made with --check. */
dn_checked_game dn_app_as_checked(dn_app *app);

/* Writes the JSON of --stats. */
bool dn_app_write_stats(const dn_app *app, const char *path);

#endif
