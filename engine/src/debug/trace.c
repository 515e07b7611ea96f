/* The profile as a file that Perfetto and chrome://tracing open. */
#include "debug/profile.h"

#include "data/file.h"
#include "data/json.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <math.h>
#include <string.h>

enum {
    TRACE_VERSION = 1
};

static const char *const section_names[] = {
    [DN_INTERVAL_EVENTS] = "events",       [DN_INTERVAL_TICK] = "tick",
    [DN_INTERVAL_UPDATE] = "update",       [DN_INTERVAL_DRAW] = "draw",
    [DN_INTERVAL_INSPECTOR] = "inspector", [DN_INTERVAL_PRESENT] = "present",
    [DN_INTERVAL_FRAME] = "frame",
};

static void add_thread_names(json_t *events, const dn_profile *profile) {
    for (int lane = 0; lane < DN_PROFILE_LANES && profile->lanes[lane]; lane++) {
        json_t *name = lane == 0 ? json_string("main") : json_sprintf("worker %d", lane);

        json_array_append_new(events, json_pack("{ss ss si si s{so}}", "name", "thread_name", "ph",
                                                "M", "pid", 1, "tid", lane, "args", "name", name));
    }
}

/* In eighths, which add up exactly: viewers reject a span that overhangs its parent at all. */
static double microseconds(double seconds) {
    return round(seconds * 8e6) / 8;
}

static void add_span(json_t *events, const dn_interval *span, double origin) {
    bool is_system = span->kind == DN_INTERVAL_SYSTEM;
    json_t *name = json_string(is_system ? span->name : section_names[span->kind]);
    double start = microseconds(span->start - origin);
    double length = microseconds(span->start + span->seconds - origin) - start;

    json_array_append_new(events, json_pack("{so ss ss sf sf si si}", "name",
                                            name ? name : json_string("(not UTF-8)"), "cat",
                                            is_system ? "system" : "frame", "ph", "X", "ts", start,
                                            "dur", length, "pid", 1, "tid", span->lane));

    if (span->kind == DN_INTERVAL_FRAME) {
        json_array_append_new(events,
                              json_pack("{ss ss sf si s{si}}", "name", "draw calls", "ph", "C",
                                        "ts", start, "pid", 1, "args", "count", span->draw_calls));
    }
}

static json_t *events_of(const dn_profile *profile) {
    json_t *events = json_array();
    double origin = INFINITY;
    size_t count = 0;

    for (; dn_profile_span(profile, count); count++) {
        origin = fmin(origin, dn_profile_span(profile, count)->start);
    }

    add_thread_names(events, profile);
    while (count-- > 0) {
        add_span(events, dn_profile_span(profile, count), origin);
    }

    return events;
}

bool dn_profile_write_trace(const dn_profile *profile, const char *path) {
    if (profile->frame_count == 0) {
        return dn_fail("no frame has been recorded yet");
    }

    json_t *trace = json_pack("{si ss so}", "version", TRACE_VERSION, "displayTimeUnit", "ms",
                              "traceEvents", events_of(profile));

    char *text = dn_json_print(trace, JSON_COMPACT);
    bool written = dn_file_write(path, text, strlen(text));

    dn_free(text);
    json_decref(trace);
    return written;
}
