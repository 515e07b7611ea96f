/* The Frame page: a graph of recent frame times, their sections, and the cost of each system. */
#include "debug/panels/panels.h"

#include "core/string.h"
#include "ui/widgets/widgets.h"

#include <math.h>
#include <stdio.h>

enum {
    AVERAGED = 60 /* frames, or ticks */
};

/* From the bottom of a bar up. Presenting is left out, since it is mostly waiting. */
static const struct {
    dn_interval_kind kind;
    const char *title;
    uint32_t color;
} sections[] = {
    {DN_INTERVAL_TICK, "Ticks", 0xfabe58},          {DN_INTERVAL_UPDATE, "UI update", 0x6fd39b},
    {DN_INTERVAL_DRAW, "Drawing", 0x5aa9f0},        {DN_INTERVAL_EVENTS, "Events", 0xc792ea},
    {DN_INTERVAL_INSPECTOR, "Inspector", 0x7d8ba0},
};

static float work_of(const dn_frame_cost *frame) {
    float ms = 0;

    for (size_t i = 0; i < DN_COUNT_OF(sections); i++) {
        ms += frame->ms[sections[i].kind];
    }

    return ms;
}

/* A power of two that all but the few tallest bars fit under, so that one stall flattens nothing.
 */
static float graph_ceiling(const dn_profile *profile) {
    const int outliers = 2;
    float ceiling = 0.5f;

    for (int above = outliers + 1; above > outliers;) {
        ceiling *= 2;
        above = 0;

        for (size_t age = 0; dn_profile_frame(profile, age); age++) {
            above += work_of(dn_profile_frame(profile, age)) > ceiling;
        }
    }

    return ceiling;
}

static void draw_bar(const dn_widget *widget, const dn_frame_cost *frame, dn_rect column,
                     float ceiling) {
    float bottom = column.y + column.h;

    for (size_t i = 0; i < DN_COUNT_OF(sections); i++) {
        float top = fmaxf(bottom - column.h * frame->ms[sections[i].kind] / ceiling, column.y);

        dn_widget_draw_rect(widget, (dn_rect){column.x, top, column.w, bottom - top}, 0,
                            dn_rgb(sections[i].color));
        bottom = top;
    }
}

static void draw_graph(const dn_widget *widget) {
    const dn_profile *profile = dn_widget_node(widget)->user;
    dn_rect plot = dn_rect_inset(dn_widget_area(widget), (dn_edges){48, 10, 6, 6});
    float ceiling = graph_ceiling(profile);
    float width = plot.w / DN_PROFILE_FRAMES;

    dn_widget_draw_background(widget);

    for (int half = 0; half < 2; half++) {
        float y = plot.y + plot.h * (float)half / 2;
        char label[32];

        snprintf(label, sizeof label, "%g ms", (double)ceiling / (1 + half));
        dn_widget_draw_rect(widget, (dn_rect){plot.x, y, plot.w, 1}, 0, DN_INK_LINE);
        dn_widget_draw_line(widget, label, (dn_rect){0, y - 8, plot.x - 4, 16}, DN_ALIGN_END,
                            DN_INK_MUTED);
    }

    for (size_t age = 0; dn_profile_frame(profile, age); age++) {
        dn_rect column = {plot.x + plot.w - width * (float)(age + 1), plot.y, width, plot.h};
        draw_bar(widget, dn_profile_frame(profile, age), column, ceiling);
    }
}

static void on_export(const dn_ui_event *event) {
    dn_panels *panels = event->user;
    const char *folder = panels->inspector->app->user_folder;
    char *path = dn_string_format("%s%strace.json", folder, *folder ? "/" : "");

    if (dn_inspector_run(panels->inspector, (const char *[]){"debug.trace", path}, 2)) {
        dn_ui_format(event->ui, panels->frame.outcome, "Wrote %s", path);
    } else {
        dn_ui_set_text(event->ui, panels->frame.outcome, dn_error());
    }

    dn_free(path);
}

static void build_export(dn_panels *panels, dn_node parent) {
    dn_node row = dn_ui_row(panels->ui, &(dn_node_desc){.parent = parent});

    dn_ui_button(panels->ui, &(dn_node_desc){.parent = row,
                                             .id = "inspector.trace",
                                             .text = "Export trace",
                                             .on_event = on_export,
                                             .user = panels});
    panels->frame.outcome =
        dn_ui_label(panels->ui, &(dn_node_desc){.parent = row,
                                                .id = "inspector.traced",
                                                .text = "For Perfetto or chrome://tracing",
                                                .style = "muted",
                                                .layout.width = DN_GROW(1),
                                                .wrap = true});
}

void dn_frame_build(dn_panels *panels, dn_node parent) {
    static const dn_widget_type graph = {.name = "graph", .style = "well", .draw = draw_graph};
    static const dn_list_desc of_sections = {.columns = {{"In a frame", 0, DN_ALIGN_START},
                                                         {"Mean ms", 76, DN_ALIGN_END},
                                                         {"Worst ms", 76, DN_ALIGN_END}}};
    static const dn_list_desc of_systems = {.columns = {{"System, in a tick", 0, DN_ALIGN_START},
                                                        {"Mean ms", 76, DN_ALIGN_END},
                                                        {"Worst ms", 76, DN_ALIGN_END}}};

    dn_ui *ui = panels->ui;
    dn_frame_page *page = &panels->frame;
    size_t section_count = DN_COUNT_OF(sections);
    dn_size sections_height = DN_FIXED((section_count + 1) * DN_LIST_ROW_HEIGHT + 5);

    page->summary = dn_panels_caption(panels, parent, "inspector.work");
    dn_ui_add(ui, &graph,
              &(dn_node_desc){.parent = parent,
                              .layout.height = DN_PERCENT(20),
                              .user = &panels->inspector->profile,
                              .text_size = DN_SOME(11)});
    page->drawing = dn_panels_caption(panels, parent, "inspector.draws");
    page->sections = dn_panels_list(panels, parent, NULL, &of_sections, sections_height);
    page->systems = dn_panels_list(panels, parent, "inspector.systems", &of_systems, DN_GROW(1));
    build_export(panels, parent);
}

static void print_times(dn_list_row *row, const char *name, float mean, float worst) {
    dn_list_print(row, 0, "%s", name);
    dn_list_print(row, 1, "%.3f", (double)mean);
    dn_list_print(row, 2, "%.3f", (double)worst);
}

/* Of one section of recent frames or, for a section past the last, of all their work. */
static dn_system_cost measure_section(const dn_profile *profile, size_t section) {
    dn_system_cost cost = {0};
    size_t count = 0;

    for (; count < AVERAGED && dn_profile_frame(profile, count); count++) {
        const dn_frame_cost *frame = dn_profile_frame(profile, count);
        float ms =
            section < DN_COUNT_OF(sections) ? frame->ms[sections[section].kind] : work_of(frame);

        cost.mean_ms += ms;
        cost.worst_ms = fmaxf(cost.worst_ms, ms);
    }

    cost.mean_ms /= fmaxf((float)count, 1);
    return cost;
}

static void refresh_sections(dn_panels *panels) {
    const dn_profile *profile = &panels->inspector->profile;
    const dn_frame_page *page = &panels->frame;
    const dn_frame_cost *last = dn_profile_frame(profile, 0);
    dn_system_cost whole = measure_section(profile, DN_COUNT_OF(sections));
    dn_list *list = dn_list_begin(panels->ui, page->sections, DN_COUNT_OF(sections));

    for (size_t i = list->first; i < list->end; i++) {
        dn_system_cost cost = measure_section(profile, i);

        print_times(dn_list_row_at(list, i), sections[i].title, cost.mean_ms, cost.worst_ms);
        dn_list_row_at(list, i)->color = dn_rgb(sections[i].color);
    }

    dn_ui_format(panels->ui, page->summary, "%.2f ms of work a frame; at worst %.2f",
                 (double)whole.mean_ms, (double)whole.worst_ms);
    dn_ui_format(panels->ui, page->drawing, "Draw calls: %d    Sprites: %s",
                 last ? last->draw_calls : 0,
                 dn_count_text(last ? (uint64_t)last->sprites : 0).text);
}

void dn_frame_refresh(dn_panels *panels, dn_live_scene *live) {
    dn_frame_page *page = &panels->frame;

    if (panels->due) {
        dn_profile_systems(&panels->inspector->profile, live->scene.world, AVERAGED, &page->costs);
        refresh_sections(panels);
    }

    dn_list *list = dn_list_begin(panels->ui, page->systems, arrlenu(page->costs));

    for (size_t i = list->first; i < list->end; i++) {
        const dn_system_cost *cost = &page->costs[i];

        print_times(dn_list_row_at(list, i), cost->name, cost->mean_ms, cost->worst_ms);
        dn_list_row_at(list, i)->share = cost->mean_ms / fmaxf(page->costs[0].mean_ms, 1e-6f);
    }
}
