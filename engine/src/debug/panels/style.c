#include "debug/panels/style.h"

#include "dunlin/draw.h"
#include "ui/widgets/widgets.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void adjust_stock(dn_ui *ui) {
    dn_style field = *dn_ui_style(ui, "field");
    field.padding = dn_edges_of(5, 2);
    field.gap = 0;
    field.min_size.x = 24;
    dn_ui_define_style(ui, "field", &field);

    dn_style dropdown = *dn_ui_style(ui, "dropdown");
    dropdown.padding = field.padding;
    dropdown.shadow = (dn_vec2){0, 0};
    dn_ui_define_style(ui, "dropdown", &dropdown);

    for (int i = 0; i < 2; i++) {
        dn_style button = *dn_ui_style(ui, i == 0 ? "button" : "primary");
        button.padding = dn_edges_of(9, 3);
        button.shadow = (dn_vec2){0, 0};
        dn_ui_define_style(ui, i == 0 ? "button" : "primary", &button);
    }

    dn_style muted = *dn_ui_style(ui, "muted");
    muted.text_size = field.text_size;
    dn_ui_define_style(ui, "muted", &muted);
}

static void add_own(dn_ui *ui) {
    dn_style dock = *dn_ui_style(ui, "panel");
    dock.padding = dn_edges_of(8, 8);
    dock.gap = 6;
    dock.radius = 6;
    dock.shadow = (dn_vec2){0, 0};
    dn_ui_define_style(ui, "dock", &dock);

    dn_style well = *dn_ui_style(ui, "scroll");
    well.normal.fill = well.hover.fill = well.pressed.fill = DN_INK_WELL;
    well.gap = 1;
    dn_ui_define_style(ui, "well", &well);

    dn_style fold = *dn_ui_style(ui, "option");
    fold.padding = (dn_edges){16, 2, 4, 2};
    fold.normal.color = DN_INK_MUTED;
    dn_ui_define_style(ui, "fold", &fold);

    dn_style group = fold;
    group.padding = (dn_edges){20, 3, 6, 3};
    group.normal = (dn_paint){.fill = dn_rgb(0x253140), .color = DN_INK_TEXT};
    dn_ui_define_style(ui, "group", &group);
}

void dn_inspector_style(dn_ui *ui) {
    dn_palette palette = *(const dn_palette *)DN_TYPE(dn_palette)->defaults;

    palette.surface = dn_rgb(0x171e28);
    palette.control = dn_rgb(0x2b394a);
    palette.well = DN_INK_WELL;
    palette.border = DN_INK_LINE;
    palette.text = DN_INK_TEXT;
    palette.muted = DN_INK_MUTED;
    palette.accent = DN_INK_ACCENT;
    palette.text_size = 13;
    palette.radius = 4;

    dn_style_sheet_put_stock(&ui->sheet, &palette);
    adjust_stock(ui);
    add_own(ui);
}

static dn_vec2 measure_clipped(const dn_widget *widget) {
    return (dn_vec2){0, dn_widget_measure_text(widget, "").y};
}

static void draw_clipped(const dn_widget *widget) {
    dn_draw_push_clip(widget->canvas, widget->screen);
    dn_label_draw(widget);
    dn_draw_pop_clip(widget->canvas);
}

dn_node dn_ui_clipped_label(dn_ui *ui, dn_node_desc desc) {
    static const dn_widget_type type = {.name = "clipped_label",
                                        .style = "label",
                                        .measure = measure_clipped,
                                        .draw = draw_clipped};

    if (desc.layout.width.kind == DN_SIZE_FIT) {
        desc.layout.width = DN_GROW(1);
    }

    return dn_ui_add(ui, &type, &desc);
}

dn_node dn_ui_bare_field(dn_ui *ui, dn_node_desc desc) {
    desc.layout.width = desc.layout.width.kind == DN_SIZE_FIT ? DN_GROW(1) : desc.layout.width;

    dn_node field = dn_ui_field(ui, &desc);
    if (dn_ui_alive(ui, field)) {
        dn_ui_discard(ui, dn_node_child(dn_ui_get(ui, field), 0));
    }

    return field;
}

void dn_widget_draw_fold(const dn_widget *widget, dn_vec2 center, bool open, dn_color color) {
    dn_vec2 points[] = {{-1.5f, -3.5f}, {2, 0}, {-1.5f, 3.5f}};

    for (size_t i = 0; i < DN_COUNT_OF(points); i++) {
        points[i] = dn_vec2_add(center, open ? (dn_vec2){points[i].y, points[i].x} : points[i]);
    }

    dn_widget_draw_strokes(widget, points, DN_COUNT_OF(points), 1.5f, color);
}

void dn_widget_draw_line(const dn_widget *widget, const char *text, dn_rect area, dn_align align,
                         dn_color color) {
    dn_style style = *widget->style;
    dn_widget aligned = *widget;

    style.text_align = align;
    aligned.style = &style;
    dn_widget_draw_text(&aligned, text, area, color);
}

dn_amount dn_count_text(uint64_t count) {
    char digits[24];
    dn_amount amount = {""};
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);

    for (int i = 0, at = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            amount.text[at++] = ',';
        }

        amount.text[at++] = digits[i];
    }

    return amount;
}

dn_amount dn_bytes_text(size_t bytes) {
    dn_amount amount;
    bool is_large = bytes >= 1 << 20;

    if (bytes < 1024) {
        snprintf(amount.text, sizeof amount.text, "%zu B", bytes);
    } else {
        snprintf(amount.text, sizeof amount.text, "%.1f %s",
                 (double)bytes / (is_large ? 1 << 20 : 1024), is_large ? "MiB" : "KiB");
    }

    return amount;
}
