/* Creating the inspector, its shortcut keys, and the calls that the app makes to it in each frame.
 */
#include "debug/state.h"

#include "audio/system.h"
#include "debug/crash.h"
#include "debug/panels/panels.h"
#include "dunlin/memory.h"
#include "event/commands.h"
#include "resource/owners.h"

/* USB usage numbers. */
enum {
    KEY_OPEN = 58, /* F1 */
    KEY_PAUSE,
    KEY_STEP,
    KEY_CONSOLE
};

/* Nobody can press F1 in a plain headless run, so that is spared even the timeline's cost. */
static bool may_be_wanted(const dn_flags *flags) {
    return !flags->headless || flags->script || flags->record || flags->replay;
}

dn_inspector *dn_inspector_create(dn_app *app) {
    dn_inspector *inspector = dn_alloc(sizeof *inspector);

    inspector->app = app;
    inspector->tools = dn_commands_create();
    inspector->picks = true;
    inspector->timeline.budget = (size_t)DN_TIMELINE_MEGABYTES << 20;

    dn_inspector_add_commands(inspector);
    dn_explain_crashes();

    /* A check listens to the log too, and goes on doing so after the app has gone. */
    if (!app->flags.check) {
        dn_journal_open(&inspector->journal);
    }

    if (may_be_wanted(&app->flags)) {
        dn_inspector_watch(inspector);
    }

    return inspector;
}

void dn_inspector_destroy(dn_inspector *inspector) {
    if (!inspector) {
        return;
    }

    dn_stop_explaining_crashes();
    dn_panels_destroy(inspector->panels);
    dn_assets_destroy(inspector->assets);
    dn_timeline_free(&inspector->timeline);
    dn_profile_free(&inspector->profile);
    dn_journal_close(&inspector->journal);
    dn_commands_destroy(inspector->tools);
    dn_free(inspector);
}

void dn_inspector_end_visit(dn_inspector *inspector) {
    if (inspector) {
        dn_timeline_end_visit(&inspector->timeline, inspector->app->stack);
    }
}

void dn_inspector_watch(dn_inspector *inspector) {
    inspector->watching = true;
    dn_profile_start(&inspector->profile);
}

void dn_inspector_set_open(dn_inspector *inspector, bool open) {
    if (open && !inspector->panels) {
        dn_inspector_watch(inspector);
        inspector->assets = dn_assets_create(inspector->app->resources);
        inspector->ring = dn_overlay_ring_create(inspector->assets);
        inspector->panels = dn_panels_create(inspector);
    }

    if (inspector->open && !open) {
        dn_panels_cancel(inspector->panels);
    }

    inspector->open = open;
}

void dn_inspector_set_paused(dn_inspector *inspector, bool paused) {
    inspector->paused = paused;
    inspector->steps_owed = 0;
}

bool dn_inspector_is_paused(const dn_inspector *inspector) {
    return inspector->paused;
}

dn_ui *dn_inspector_ui(const dn_inspector *inspector) {
    return inspector->open ? inspector->panels->ui : NULL;
}

int dn_inspector_depth_of(const dn_inspector *inspector, uint64_t serial) {
    const dn_scene_stack *stack = inspector->app->stack;
    int place = dn_scene_stack_place_of(stack, serial);

    return place < 0 ? -1 : stack->count - 1 - place;
}

dn_live_scene *dn_inspector_scene(const dn_inspector *inspector) {
    int depth = dn_inspector_depth_of(inspector, inspector->chosen_scene);
    return (dn_live_scene *)dn_app_scene(inspector->app, depth < 0 ? 0 : depth);
}

dn_entity dn_inspector_selection(const dn_inspector *inspector) {
    const dn_live_scene *live = dn_inspector_scene(inspector);
    return live && live->serial == inspector->selected_in ? inspector->selected : DN_NO_ENTITY;
}

void dn_inspector_select(dn_inspector *inspector, const dn_live_scene *live, dn_entity entity) {
    bool is_top = &live->scene == dn_app_scene(inspector->app, 0);

    inspector->chosen_scene = is_top ? 0 : live->serial;
    inspector->selected_in = live->serial;
    inspector->selected = entity;
}

static void press_shortcut(dn_inspector *inspector, int key) {
    if (key == KEY_OPEN) {
        dn_inspector_set_open(inspector, !inspector->open);
    } else if (key == KEY_PAUSE) {
        dn_inspector_set_paused(inspector, !inspector->paused);
    } else if (key == KEY_STEP) {
        dn_commands_run(inspector->tools, "debug.step");
    } else {
        dn_panels_toggle_console(inspector->panels);
    }
}

bool dn_inspector_handle(dn_inspector *inspector, const dn_raw_event *event) {
    int last_shortcut = inspector->open ? KEY_CONSOLE : KEY_OPEN;
    bool is_shortcut = event->kind == DN_RAW_KEY && event->code >= KEY_OPEN &&
                       event->code <= last_shortcut && !(event->modifiers & DN_MOD_ALT);

    if (is_shortcut && event->down && (!event->repeat || event->code == KEY_STEP)) {
        press_shortcut(inspector, event->code);
    }

    return is_shortcut || (inspector->open && dn_panels_handle(inspector->panels, event));
}

static void watch_systems(dn_inspector *inspector) {
    for (int depth = 0; dn_app_scene(inspector->app, depth); depth++) {
        dn_profile_watch(&inspector->profile, dn_app_scene(inspector->app, depth)->world);
    }
}

/* The next tick lets go of those whose scenes run. */
static void hold_sounds(const dn_app *app) {
    for (int depth = 0; dn_app_scene(app, depth); depth++) {
        dn_sounds_set_paused(dn_app_scene(app, depth)->sounds, true);
    }
}

bool dn_inspector_begin_tick(dn_inspector *inspector) {
    if (inspector->paused && inspector->steps_owed == 0) {
        hold_sounds(inspector->app);
        return false;
    }

    inspector->steps_owed -= inspector->steps_owed > 0;
    dn_watch_for_unseen(&inspector->unseen, inspector->app->stack);

    if (inspector->watching) {
        dn_inspector_end_visit(inspector);
        dn_profile_begin_frame(&inspector->profile);
        watch_systems(inspector);
        dn_profile_switch(&inspector->profile, DN_INTERVAL_TICK);
    }

    return true;
}

void dn_inspector_end_tick(dn_inspector *inspector) {
    dn_inspector_explain_zeros(inspector);

    if (inspector->watching) {
        dn_profile_switch(&inspector->profile, DN_INTERVAL_INSPECTOR);
        dn_timeline_follow(&inspector->timeline, inspector->app->stack);
        dn_profile_switch(&inspector->profile, DN_INTERVAL_EVENTS);
    }
}

/* Frames of a pause go unrecorded, so that the graph holds still on what led up to it. */
void dn_inspector_mark(dn_inspector *inspector, dn_frame_mark mark) {
    dn_profile *profile = &inspector->profile;

    if (mark == DN_FRAME_BEGINS && !inspector->paused) {
        dn_profile_begin_frame(profile);
    } else if (mark == DN_FRAME_ENDS) {
        dn_profile_end_frame(profile);
    } else if (mark != DN_FRAME_BEGINS) {
        dn_profile_switch(profile,
                          mark == DN_FRAME_UPDATES ? DN_INTERVAL_UPDATE : DN_INTERVAL_DRAW);
    }
}

void dn_inspector_update(dn_inspector *inspector, float seconds) {
    if (inspector->open) {
        dn_interval_kind section = dn_profile_switch(&inspector->profile, DN_INTERVAL_INSPECTOR);

        dn_panels_update(inspector->panels, seconds);
        dn_profile_switch(&inspector->profile, section);
    }
}

void dn_inspector_draw(dn_inspector *inspector) {
    dn_profile *profile = &inspector->profile;
    dn_render_stats of_game = dn_renderer_stats_so_far(inspector->app->renderer);
    dn_interval_kind section = dn_profile_switch(profile, DN_INTERVAL_INSPECTOR);

    profile->frame.draw_calls = of_game.draw_calls;
    profile->frame.sprites = of_game.sprites;

    if (inspector->open) {
        dn_inspector_draw_overlays(inspector);
        dn_panels_draw(inspector->panels);
    } else if (inspector->paused && inspector->panels) {
        dn_panels_draw_reminder(inspector->panels);
    }

    dn_profile_switch(profile, section == DN_INTERVAL_DRAW ? DN_INTERVAL_PRESENT : section);
}
