/* The app's figures, for the game and for --stats. */
#include "app/app_state.h"

#include "core/float_bits.h"
#include "data/json.h"
#include "dunlin/log.h"

#include <inttypes.h>

enum {
    STATS_VERSION = 1
};

dn_stats dn_app_stats(const dn_app *app) {
    if (!app) {
        return (dn_stats){.renderer = ""};
    }

    dn_render_stats drawn = dn_renderer_stats(app->renderer);

    return (dn_stats){
        .frames = app->frames,
        .ticks = app->ticks,
        .renderer = dn_renderer_name(app->renderer),
        .frame_ms = (float)app->frame_times.smoothed_ms,
        .sprites = drawn.sprites,
        .draw_calls = drawn.draw_calls,
    };
}

static json_t *state_hash(const dn_app *app) {
    uint64_t hash;

    if (!dn_scene_stack_hash(app->stack, &hash)) {
        dn_log(DN_LOG_WARNING, "there is no state hash: %s", dn_error());
        return json_null();
    }

    return json_sprintf("%016" PRIx64, hash);
}

static json_t *percentile(const dn_app *app, double share) {
    return json_real(dn_round_double(dn_frame_times_percentile(&app->frame_times, share) * 1e4) /
                     1e4);
}

bool dn_app_write_stats(const dn_app *app, const char *path) {
    json_t *scenes = json_array();
    size_t entities = 0;

    for (int i = 0; i < dn_scene_stack_count(app->stack); i++) {
        const dn_scene *scene = dn_scene_stack_at(app->stack, i);
        json_array_append_new(scenes, json_string(scene->name));
        entities += dn_entity_count(scene->world);
    }

    dn_stats stats = dn_app_stats(app);
    json_t *report = json_object();

    json_object_set_new(report, "version", json_integer(STATS_VERSION));
    json_object_set_new(report, "frames", json_integer((json_int_t)stats.frames));
    json_object_set_new(report, "ticks", json_integer((json_int_t)stats.ticks));
    json_object_set_new(report, "renderer", json_string(stats.renderer));
    json_object_set_new(report, "scenes", scenes);
    json_object_set_new(report, "entities", json_integer((json_int_t)entities));
    json_object_set_new(report, "sprites", json_integer(stats.sprites));
    json_object_set_new(report, "draw_calls", json_integer(stats.draw_calls));
    json_object_set_new(report, "state_hash", state_hash(app));
    json_object_set_new(report, "frame_ms_p50", percentile(app, 0.5));
    json_object_set_new(report, "frame_ms_p99", percentile(app, 0.99));

    bool written = dn_json_save(path, report);
    json_decref(report);
    return written;
}
