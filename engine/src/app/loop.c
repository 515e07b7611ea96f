/* The frame: events, app ticks, the UI's update, and drawing. */
#include "app/app_state.h"

#include "audio/system.h"
#include "core/causes.h"
#include "core/repeats.h"
#include "data/file.h"
#include "event/commands.h"
#include "input/rumble.h"
#include "platform/browser.h"
#include "platform/system.h"
#include "ui/host.h"

#include <math.h>

/* The most that UI animation moves on in one frame, so that a stall does not skip it. */
static const double longest_ui_step = 0.1;

/* Whoever watches a replay can use the inspector, but not the game. */
bool dn_app_offer(dn_app *app, const dn_raw_event *event) {
    return dn_inspector_handle(app->inspector, event) || app->flags.replay ||
           (!dn_app_captures(app, event) && dn_scene_stack_handle(app->stack, event));
}

void dn_app_send(dn_app *app, const dn_raw_event *event) {
    if (DN_REFUSED_NULL(app) || DN_REFUSED_NULL(event)) {
        return;
    }

    if (event->kind == DN_RAW_FINGER || event->kind == DN_RAW_FINGER_MOVE) {
        dn_app_send_finger(app, event);
        return;
    }

    if (event->kind == DN_RAW_DROP) {
        dn_app_take_drop(app, event->text);
        return;
    }

    if (event->kind == DN_RAW_QUIT) {
        dn_app_quit(app);
    } else if (event->kind == DN_RAW_FOCUS_LOST) {
        app->touches.count = 0;
    }

    /* A menu that opens under a pushed stick must not take it for a new push. */
    dn_raw_event marked = *event;
    marked.repeat = event->repeat || dn_controls_holds_axis(app->controls, event);

    if (event->kind == DN_RAW_POINTER_MOVE || event->kind == DN_RAW_POINTER_LEAVE) {
        app->last_move = event->kind == DN_RAW_POINTER_MOVE ? *event : (dn_raw_event){0};
        app->last_move.repeat = true; /* for when it is sent again */
    }

    dn_renderer_handle_event(app->renderer, event);
    dn_controls_handle(app->controls, event, dn_app_offer(app, &marked));
}

static void poll_events(dn_app *app) {
    dn_raw_event event;

    while (dn_window_poll(dn_renderer_window(app->renderer), &event)) {
        event.position = dn_renderer_to_logical(app->renderer, event.position);
        dn_app_send(app, &event);

        /* The page made this copy of the player's file, in memory. */
        if (DN_IN_BROWSER && event.kind == DN_RAW_DROP) {
            dn_file_delete(event.text);
        }
    }
}

static void end_with_failure(dn_app *app) {
    dn_log_error();
    app->failed = true;
    app->ended = true;
}

static void send_for_script(void *app, const dn_raw_event *event) {
    dn_app_send(app, event);
}

static void catch_up_for_script(void *app) {
    dn_app_catch_up(app);
}

static bool run_for_script(void *user, const char *const *words, int count) {
    dn_app *app = user;

    return dn_inspector_owns(words[0]) ? dn_inspector_run(app->inspector, words, count)
                                       : dn_commands_run_words(app->commands, words, count);
}

static bool screenshot_for_script(void *app, const char *path) {
    return dn_app_screenshot(app, path);
}

static dn_ui *overlay_for_script(void *app) {
    return dn_inspector_ui(((dn_app *)app)->inspector);
}

static void play_script(dn_app *app) {
    dn_script_host host = {
        .stack = app->stack,
        .renderer = app->renderer,
        .is_paused = dn_inspector_is_paused(app->inspector),
        .send = send_for_script,
        .catch_up = catch_up_for_script,
        .run = run_for_script,
        .screenshot = screenshot_for_script,
        .overlay = overlay_for_script,
        .user = app,
    };

    if (!dn_script_play(app->script, &host)) {
        end_with_failure(app);
    } else if (app->flags.headless && dn_script_has_ended(app->script)) {
        app->ended = true;
    }
}

static void run_tick(dn_app *app) {
    dn_replay_driver *driver = app->replay;

    app->in_scenes = true;
    dn_scene_stack_follow_screen(app->stack);

    bool commands_succeeded =
        driver ? driver->hooks->run_commands(driver) : dn_commands_flush(app->commands);
    int earlier_failures = dn_scene_stack_failures(app->stack);
    dn_app_play_drops(app);

    /* A recorder writes the actions down here, and a replayer swaps in the recorded ones. */
    const dn_input_frame *input = dn_controls_tick(app->controls);
    input = driver ? driver->hooks->begin_tick(driver, input) : input;

    if (!app->flags.check_rewind) {
        dn_scene_stack_tick(app->stack, input);
    } else if (!dn_retake_tick(app, input)) {
        end_with_failure(app);
    }

    app->in_scenes = false;
    app->ticks++;

    dn_controls_update_rumble(app->controls, 1.0f / (float)app->config.tick_rate,
                              app->flags.headless || app->flags.replay);

    if (app->last_move.kind != 0 && dn_scene_stack_awaits_pointer(app->stack)) {
        dn_app_send(app, &app->last_move);
    }

    bool changes_succeeded = dn_scene_stack_failures(app->stack) == earlier_failures;
    if (app->script && !(commands_succeeded && changes_succeeded)) {
        dn_script_note_failure(app->script, commands_succeeded ? "a change of scene" : "a command");
    }

    if (dn_scene_stack_count(app->stack) == 0 && !dn_scene_stack_is_busy(app->stack)) {
        app->ended = true;
        app->failed = app->failed || !changes_succeeded;
    }

    if (driver) {
        app->in_scenes = true;
        driver->hooks->end_tick(driver);
        app->in_scenes = false;
    }
}

static void run_ticks(dn_app *app, int count) {
    for (int i = 0; i < count && !app->ended; i++) {
        if (dn_inspector_begin_tick(app->inspector)) {
            dn_app_begin_play(app);
            run_tick(app);
            dn_app_end_play(app);
            dn_inspector_end_tick(app->inspector);
        } else {
            dn_scene_stack_skip_tick(app->stack);
        }

        if (app->script && !app->ended) {
            play_script(app);
        }
    }
}

bool dn_app_text_area(const dn_app *app, dn_rect *area) {
    dn_ui *over = dn_inspector_ui(app->inspector);
    return (over && dn_ui_text_area(over, area)) || dn_scene_stack_text_area(app->stack, area);
}

static void follow_text_field(dn_app *app) {
    dn_rect area = {0};
    bool wants_text = dn_app_text_area(app, &area);
    dn_vec2 start = dn_renderer_to_window(app->renderer, (dn_vec2){area.x, area.y});
    dn_vec2 end = dn_renderer_to_window(app->renderer, (dn_vec2){area.x + area.w, area.y + area.h});

    area = (dn_rect){start.x, start.y, end.x - start.x, end.y - start.y};
    bool moved = area.x != app->text_area.x || area.y != app->text_area.y;

    if (wants_text != app->wants_text || (wants_text && moved)) {
        dn_window_set_text_area(dn_renderer_window(app->renderer), wants_text ? &area : NULL);
    }

    app->wants_text = wants_text;
    app->text_area = area;
}

static void update(dn_app *app, double seconds) {
    dn_app_apply_settings(app);
    dn_settings_update(app->settings, seconds);
    dn_app_follow_window(app);

    app->in_scenes = true;
    dn_scene_stack_update(app->stack, (float)fmin(seconds, longest_ui_step));
    app->in_scenes = false;

    dn_inspector_update(app->inspector, (float)fmin(seconds, longest_ui_step));
    follow_text_field(app);
    dn_app_follow_cursor(app);
}

void dn_app_catch_up(dn_app *app) {
    /* The second pass shows any setting that a scene's hook changed in the first. */
    update(app, 0);
    update(app, 0);
}

static void draw(dn_app *app, bool count_only) {
    dn_frame_desc frame = {
        .clear = DN_BLACK, .time = (float)app->seconds, .count_only = count_only};

    app->in_scenes = true;
    dn_scene_stack_draw(app->stack, &frame, app->alpha);
    app->in_scenes = false;
}

static bool is_minimized(const dn_app *app) {
    return dn_window_is_minimized(dn_renderer_window(app->renderer));
}

static void run_frame(dn_app *app, double seconds) {
    dn_inspector_mark(app->inspector, DN_FRAME_BEGINS);
    dn_translator_end_frame(app->translator);
    poll_events(app);

    if (app->reload) {
        app->in_scenes = true;
        dn_app_poll_assets(app);
        app->in_scenes = false;
    }

    if (app->script && app->frames == 0) {
        play_script(app);
    }

    run_ticks(app, dn_ticker_advance(&app->ticker, seconds));

    bool paused = dn_inspector_is_paused(app->inspector);
    app->seconds += paused ? 0 : seconds;

    /* With a tick for every frame there is nothing to lie between, so the latest one shows. */
    bool in_lockstep = app->flags.headless && app->flags.fps == 0;
    app->alpha = in_lockstep || paused ? 1 : (float)app->ticker.owed;

    dn_inspector_mark(app->inspector, DN_FRAME_UPDATES);
    update(app, seconds);
    dn_audio_update(app->audio, seconds);

    dn_inspector_mark(app->inspector, DN_FRAME_DRAWS);
    if (!is_minimized(app)) {
        draw(app, app->flags.headless && app->flags.backend == DN_BACKEND_SOFTWARE);
    }

    dn_inspector_mark(app->inspector, DN_FRAME_ENDS);
}

/* Zero for no limit. */
static double capped_period(const dn_app *app) {
    int cap = app->flags.fps ? app->flags.fps : app->config.window.max_fps;
    return cap > 0 ? 1.0 / cap : 0;
}

/* This stands where a desktop waits for vsync, so a program's own loop works in a browser too. */
static void wait_for_browser(dn_app *app) {
    if (!DN_IN_BROWSER) {
        return;
    }

    if (app->flags.headless) {
        dn_browser_yield();
        return;
    }

    while (!dn_browser_wait_for_frame(capped_period(app))) {
        dn_settings_flush(app->settings);
    }

    if (app->applied.fullscreen != dn_browser_wants_fullscreen()) {
        dn_app_settings(app)->fullscreen = !app->applied.fullscreen;
    }
}

bool dn_app_step(dn_app *app, double seconds) {
    if (DN_REFUSED_NULL(app) ||
        DN_REFUSED(app->stepping,
                   "the app is already in a frame; call it from outside the app's loop") ||
        DN_REFUSED(app->in_scenes, "a scene's hook is running; call it between frames")) {
        return false;
    }

    if (!(seconds >= 0 && isfinite(seconds))) {
        return DN_REFUSE("%g is not a length of time", seconds);
    }

    if (app->ended) {
        return false;
    }

    double start = dn_clock();
    app->stepping = true;
    dn_repeats_begin_frame();
    run_frame(app, seconds);
    dn_repeats_end_frame();
    app->stepping = false;
    dn_frame_times_add(&app->frame_times, (dn_clock() - start) * 1000);

    if (++app->frames == (uint64_t)app->flags.frames) {
        app->ended = true;
    }

    if (!app->ended && dn_app_host) {
        dn_app_host->end_frame(app);
    }

    if (!app->ended) {
        wait_for_browser(app);
    }

    return !app->ended;
}

bool dn_app_screenshot(dn_app *app, const char *path) {
    if (DN_REFUSED_NULL(app) || DN_REFUSED_NULL(path) ||
        DN_REFUSED(app->in_scenes, "a scene's hook is running; call it between frames")) {
        return false;
    }

    dn_app_catch_up(app);
    draw(app, false);
    return dn_renderer_screenshot(app->renderer, path);
}

/* The least time between frames. With vsync it is a little under the display's, so that it holds
 * the rate only where vsync does not: on some drivers, and in a covered window. */
static double frame_period(const dn_app *app) {
    const dn_window_config *window = &app->config.window;
    double capped = capped_period(app);

    if (is_minimized(app)) {
        return 1.0 / fmin(app->config.tick_rate, 30);
    }

    if (capped > 0) {
        return capped;
    }

    return window->vsync ? 0.98 / dn_window_refresh_rate(dn_renderer_window(app->renderer)) : 0;
}

static void run_in_real_time(dn_app *app) {
    double deadline = 0;
    double previous = dn_clock();

    for (double now = previous; dn_app_step(app, now - previous); now = dn_clock()) {
        previous = now;

        if (!DN_IN_BROWSER) {
            dn_sleep(dn_limiter_wait(&deadline, dn_clock(), frame_period(app)));
        }
    }
}

static void run_headless(dn_app *app) {
    double seconds = 1.0 / (app->flags.fps ? app->flags.fps : app->config.tick_rate);

    while (dn_app_step(app, seconds)) {
    }
}

bool dn_app_run(dn_app *app) {
    if (DN_REFUSED_NULL(app) ||
        DN_REFUSED(app->stepping,
                   "the app is already in a frame; call it from outside the app's loop") ||
        DN_REFUSED(app->in_scenes, "a scene's hook is running; call it between frames")) {
        return false;
    }

    if (app->flags.headless) {
        run_headless(app);
    } else {
        run_in_real_time(app);
    }

    if (app->is_changing_code) {
        return true;
    }

    if (app->replay && !app->replay->hooks->finish(app->replay)) {
        app->failed = true;
    }

    if (app->script && !app->failed && !dn_script_check_complete(app->script)) {
        end_with_failure(app);
    }

    if (app->flags.check_rewind && !app->failed) {
        dn_log(DN_LOG_INFO, "--check-rewind: %llu of %llu ticks were taken twice, and agreed",
               (unsigned long long)app->retake.compared, (unsigned long long)app->retake.ticks);
    }

    if (app->flags.screenshot && !dn_app_screenshot(app, app->flags.screenshot)) {
        end_with_failure(app);
    }

    if (app->flags.stats && !dn_app_write_stats(app, app->flags.stats)) {
        end_with_failure(app);
    }

    return dn_audio_finish(app->audio) && !app->failed;
}
