/* What a game can ask of a running app. */
#include "app/app_state.h"

#include "audio/system.h"
#include "core/refuse.h"
#include "dunlin/interop/sdl.h"
#include "input/rumble.h"
#include "platform/system.h"

#include <math.h>
#include <string.h>

void dn_app_quit(dn_app *app) {
    if (app) {
        app->ended = true;
    }
}

dn_scene *dn_app_scene(const dn_app *app, int depth) {
    return app && depth >= 0
               ? dn_scene_stack_at(app->stack, dn_scene_stack_count(app->stack) - 1 - depth)
               : NULL;
}

dn_bus *dn_app_bus(const dn_app *app) {
    return app ? app->bus : NULL;
}

dn_commands *dn_app_commands(const dn_app *app) {
    return app ? app->commands : NULL;
}

dn_controls *dn_app_controls(const dn_app *app) {
    return app ? app->controls : NULL;
}

dn_resources *dn_app_resources(const dn_app *app) {
    return app ? app->resources : NULL;
}

dn_translator *dn_app_translator(const dn_app *app) {
    return app ? app->translator : NULL;
}

void *dn_app_user(const dn_app *app) {
    return app ? app->desc.user : NULL;
}

void *dn_app_state(const dn_app *app) {
    return app ? (void *)dn_scene_stack_state(app->stack).data : NULL;
}

dn_pool *dn_app_pool(const dn_app *app) {
    return app ? dn_scene_stack_pool(app->stack) : NULL;
}

dn_settings *dn_app_settings(const dn_app *app) {
    return app ? dn_settings_of_engine(app->settings) : NULL;
}

void *dn_app_game_settings(const dn_app *app) {
    return app ? dn_settings_of_game(app->settings) : NULL;
}

/* A NaN is no choice at all, so the setting stays as it was. */
static void keep_within(float *value, float last, float low, float high) {
    *value = isnan(*value) ? last : dn_clamp(*value, low, high);
}

/* In a browser the font for a language may be megabytes away, and the game does not wait for it. A
 * script does, since it expects the language from its first step. */
static void follow_language(dn_app *app) {
    const dn_language *next = app->next_language;

    if (next && (app->flags.script || dn_text_system_is_ready_for(app->text, next->name))) {
        dn_translator_use(app->translator, next);
        dn_text_system_set_language(app->text, next->code);
        app->next_language = NULL;
    }
}

/* A test must do the same on every machine, so only a player's run asks the system. */
void dn_app_choose_language(dn_app *app, const char *flag) {
    const dn_language *found =
        dn_translator_match(app->translator, flag ? flag : app->applied.language);
    char system[256];

    if (!found && flag) {
        dn_log(DN_LOG_WARNING, "--language: the game has no translation for \"%s\"", flag);
    } else if (!found && !app->flags.headless && !app->flags.script) {
        dn_system_languages(system, sizeof system);
        found = dn_translator_match(app->translator, system);
    }

    app->next_language = found ? found : dn_language_at(app->translator, 0);
    follow_language(app);
}

void dn_app_begin_play(const dn_app *app) {
    dn_audio_begin_play(app->audio);
    dn_translator_set_playing(app->translator, true);
}

void dn_app_end_play(const dn_app *app) {
    dn_translator_set_playing(app->translator, false);
    dn_audio_end_play(app->audio);
}

void dn_app_apply_settings(dn_app *app) {
    dn_settings *settings = dn_app_settings(app);
    dn_settings last = app->applied;

    keep_within(&settings->master_volume, last.master_volume, 0, 1);
    keep_within(&settings->music_volume, last.music_volume, 0, 1);
    keep_within(&settings->effects_volume, last.effects_volume, 0, 1);
    keep_within(&settings->ui_scale, last.ui_scale, 0.5f, 3);
    keep_within(&settings->rumble, last.rumble, 0, 1);

    dn_audio_set_volumes(app->audio, settings->master_volume, settings->music_volume,
                         settings->effects_volume);
    dn_controls_scale_rumble(app->controls, settings->rumble);
    settings->language[sizeof settings->language - 1] = '\0';
    app->applied = *settings;

    if (strcmp(last.language, settings->language) != 0) {
        dn_app_choose_language(app, NULL);
    }

    follow_language(app);

    if (last.fullscreen != settings->fullscreen) {
        dn_window_set_fullscreen(dn_renderer_window(app->renderer), settings->fullscreen);
    }
}

struct SDL_Window *dn_app_sdl_window(const dn_app *app) {
    return app ? dn_window_sdl(dn_renderer_window(app->renderer)) : NULL;
}

void dn_app_observe_sdl(dn_app *app, bool (*observer)(const union SDL_Event *event, void *user),
                        void *user) {
    if (app) {
        dn_window_observe(dn_renderer_window(app->renderer), observer, user);
    }
}
