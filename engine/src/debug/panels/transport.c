/* The bar at the bottom: pause, step, the timeline, and the switches. */
#include "debug/panels/panels.h"

#include "ui/widgets/widgets.h"

#include <math.h>
#include <stdio.h>

enum {
    END_ROOM = 8,
    FINEST_MARKS = 4 /* units between the marks of moments */
};

static const dn_timeline *timeline_of(const dn_panels *panels) {
    return &panels->inspector->timeline;
}

static int rate_of(const dn_panels *panels) {
    return panels->inspector->app->config.tick_rate;
}

static void go_to(dn_panels *panels, const dn_timeline *timeline, int64_t time) {
    int64_t ticks = timeline->end - time;
    int64_t micros = ticks * 1000000 / rate_of(panels);
    char seconds[48];

    dn_inspector_set_paused(panels->inspector, true);
    snprintf(seconds, sizeof seconds, "%d.%06d", (int)(micros / 1000000), (int)(micros % 1000000));
    panels->until_due = 0;

    if (time != timeline->now && dn_inspector_scene(panels->inspector) &&
        !dn_inspector_run(panels->inspector, (const char *[]){"debug.rewind", seconds}, 2)) {
        dn_log(DN_LOG_ERROR, "%s", dn_error());
    }
}

static float x_of(const dn_widget *widget, const dn_timeline *timeline, int64_t time) {
    float seconds = (float)(timeline->end - time) / (float)rate_of(dn_widget_node(widget)->user);
    float fraction = fmaxf(1 - seconds / DN_TIMELINE_SECONDS, 0);

    return END_ROOM + fraction * (widget->size.x - 2 * END_ROOM);
}

static bool scrub(const dn_widget *widget) {
    dn_panels *panels = dn_widget_node(widget)->user;
    const dn_timeline *timeline = timeline_of(panels);
    dn_gesture_kind kind = widget->gesture->kind;

    if (kind != DN_GESTURE_PRESS && kind != DN_GESTURE_DRAG) {
        return false;
    }

    float fraction = (widget->gesture->position.x - END_ROOM) / (widget->size.x - 2 * END_ROOM);
    float seconds = (1 - dn_clamp(fraction, 0, 1)) * DN_TIMELINE_SECONDS;

    go_to(
        panels, timeline,
        dn_timeline_nearest(timeline, timeline->end - llroundf(seconds * (float)rate_of(panels))));
    return true;
}

static void draw_moments(const dn_widget *widget, const dn_timeline *timeline, float middle) {
    float start = x_of(widget, timeline, timeline->moments[0].time);
    float now = x_of(widget, timeline, timeline->now);
    float end = x_of(widget, timeline, timeline->end);
    float spacing = end - x_of(widget, timeline, timeline->end - timeline->stride);

    dn_widget_draw_rect(widget, (dn_rect){start, middle - 4, end - start, 8}, 2, DN_INK_LINE);
    dn_widget_draw_rect(widget, (dn_rect){start, middle - 4, now - start, 8}, 2,
                        dn_color_fade(DN_INK_BLUE, 0.8f));

    for (size_t i = 0; spacing >= FINEST_MARKS && i < arrlenu(timeline->moments); i++) {
        float x = x_of(widget, timeline, timeline->moments[i].time);
        dn_widget_draw_rect(widget, (dn_rect){x, middle - 4, 1, 8}, 0, DN_INK_TEXT);
    }

    dn_widget_draw_rect(widget, (dn_rect){now - 3, 2, 6, widget->size.y - 4}, 3,
                        widget->hovered || timeline->now != timeline->end ? DN_INK_ACCENT
                                                                          : DN_INK_TEXT);
}

static void draw_timeline(const dn_widget *widget) {
    const dn_timeline *timeline = timeline_of(dn_widget_node(widget)->user);
    float second = (widget->size.x - 2 * END_ROOM) / DN_TIMELINE_SECONDS;

    dn_widget_draw_background(widget);

    for (int i = 0; i <= DN_TIMELINE_SECONDS; i++) {
        dn_rect mark = {END_ROOM + second * (float)i, 3, 1, widget->size.y - 6};
        dn_widget_draw_rect(widget, mark, 0, DN_INK_LINE);
    }

    if (arrlenu(timeline->moments) > 0) {
        draw_moments(widget, timeline, widget->size.y / 2);
    }
}

static void on_pause(const dn_ui_event *event) {
    dn_inspector *inspector = ((dn_panels *)event->user)->inspector;
    dn_inspector_set_paused(inspector, !inspector->paused);
}

static void on_back(const dn_ui_event *event) {
    const dn_timeline *timeline = timeline_of(event->user);

    for (size_t i = arrlenu(timeline->moments); i-- > 0;) {
        if (timeline->moments[i].time < timeline->now) {
            go_to(event->user, timeline, timeline->moments[i].time);
            return;
        }
    }
}

static void on_step(const dn_ui_event *event) {
    dn_commands_run(((dn_panels *)event->user)->inspector->tools, "debug.step");
}

static void on_console(const dn_ui_event *event) {
    dn_panels_toggle_console(event->user);
}

static void on_switch(const dn_ui_event *event) {
    *(bool *)event->user = event->value != 0;
}

static dn_node add_button(dn_panels *panels, dn_node row, dn_node_desc desc) {
    desc.parent = row;
    desc.user = panels;
    return dn_ui_button(panels->ui, &desc);
}

static void add_switch(dn_ui *ui, dn_node row, bool *setting, dn_node_desc desc) {
    desc.parent = row;
    desc.value = *setting;
    desc.on_event = on_switch;
    desc.user = setting;
    dn_ui_checkbox(ui, &desc);
}

static void build_time_row(dn_panels *panels, dn_node row) {
    static const dn_widget_type timeline = {
        .name = "timeline", .style = "well", .solid = true, .input = scrub, .draw = draw_timeline};

    dn_transport *transport = &panels->transport;

    transport->pause = add_button(panels, row,
                                  (dn_node_desc){.id = "inspector.pause",
                                                 .layout.width = DN_FIXED(72),
                                                 .on_event = on_pause,
                                                 .tooltip = "F2"});
    transport->back = add_button(panels, row,
                                 (dn_node_desc){.id = "inspector.back",
                                                .text = "Back",
                                                .on_event = on_back,
                                                .tooltip = "To the moment before"});
    add_button(panels, row,
               (dn_node_desc){.id = "inspector.step",
                              .text = "Step",
                              .on_event = on_step,
                              .tooltip = "One tick (F3)"});

    dn_ui_add(panels->ui, &timeline,
              &(dn_node_desc){.parent = row,
                              .id = "inspector.timeline",
                              .layout = {DN_GROW(1), DN_FIXED(24), .min_height = DN_SOME(24)},
                              .user = panels});
    transport->time = dn_ui_label(panels->ui, &(dn_node_desc){.parent = row,
                                                              .id = "inspector.time",
                                                              .layout.width = DN_FIXED(52),
                                                              .text_align = DN_ALIGN_END});
}

static void build_switch_row(dn_panels *panels, dn_node row) {
    dn_inspector *inspector = panels->inspector;
    dn_ui *ui = panels->ui;

    add_switch(ui, row, &inspector->picks,
               (dn_node_desc){.id = "inspector.pick",
                              .text = "Click to pick",
                              .tooltip = "Untick this to play with the mouse"});
    add_switch(ui, row, &inspector->shows_colliders,
               (dn_node_desc){.id = "inspector.colliders", .text = "Colliders"});
    add_switch(ui, row, &inspector->shows_paths,
               (dn_node_desc){.id = "inspector.paths", .text = "Paths"});

    panels->transport.memory = dn_ui_clipped_label(ui, (dn_node_desc){.parent = row,
                                                                      .id = "inspector.history",
                                                                      .style = "muted",
                                                                      .text_align = DN_ALIGN_END});
    add_button(
        panels, row,
        (dn_node_desc){
            .id = "inspector.console", .text = "Console", .on_event = on_console, .tooltip = "F4"});
}

void dn_transport_build(dn_panels *panels, dn_node parent) {
    dn_node bar = dn_ui_panel(panels->ui, &(dn_node_desc){.parent = parent, .style = "dock"});

    build_time_row(panels,
                   dn_ui_row(panels->ui, &(dn_node_desc){.parent = bar, .layout.gap = DN_SOME(5)}));
    build_switch_row(
        panels, dn_ui_row(panels->ui, &(dn_node_desc){.parent = bar, .layout.gap = DN_SOME(14)}));
}

static void show_memory(dn_panels *panels, const dn_timeline *timeline) {
    dn_node label = panels->transport.memory;

    if (timeline->budget == 0) {
        dn_ui_set_text(panels->ui, label, "The timeline is off");
    } else if (arrlenu(timeline->moments) == 0) {
        dn_ui_set_text(panels->ui, label, timeline->stride > 0 ? "Too large for the timeline" : "");
    } else {
        size_t count = arrlenu(timeline->moments);

        dn_ui_format(panels->ui, label, "%zu moment%s, %zu MiB", count, count == 1 ? "" : "s",
                     (timeline->bytes + (1 << 20) - 1) >> 20);
    }
}

void dn_transport_refresh(dn_panels *panels) {
    const dn_transport *transport = &panels->transport;
    const dn_timeline *timeline = timeline_of(panels);
    bool paused = panels->inspector->paused;
    dn_ui *ui = panels->ui;

    dn_ui_set_text(ui, transport->pause, paused ? "Resume" : "Pause");
    dn_ui_set_style(ui, transport->pause, paused ? "primary" : "button");
    dn_ui_set_enabled(ui, transport->back,
                      arrlenu(timeline->moments) > 0 && timeline->moments[0].time < timeline->now);

    if (timeline->now < timeline->end) {
        dn_ui_format(ui, transport->time, "-%.2f s",
                     (double)(timeline->end - timeline->now) / rate_of(panels));
    } else {
        dn_ui_set_text(ui, transport->time, "now");
    }

    if (panels->due) {
        show_memory(panels, timeline);
    }
}
