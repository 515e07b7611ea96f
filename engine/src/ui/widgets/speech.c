#include "ui/widgets/speech.h"

#include "dunlin/draw.h"
#include "text/decoration.h"
#include "text/layout.h"

#include <math.h>

/* Keeps rounding from breaking or cutting off a line that fitted when it was measured. */
static const float SLACK = 0.01f;

typedef struct speech {
    size_t bookmark; /* a grapheme, so that a resize keeps the player's place */
} speech;

static size_t start_of(const dn_text_layout *layout, const dn_text_line *line) {
    return layout->clusters[line->first].offset;
}

static float bottom_of(const dn_text_line *line) {
    return line->corner.y + line->height;
}

/* It has at least one line, however little room there is. */
static dn_speech_page cut_page(const dn_text_layout *layout, const char *text, size_t bookmark,
                               float room) {
    size_t offset = dn_reveal_end(text, (float)bookmark);
    const dn_text_line *end = layout->lines + arrlen(layout->lines);
    const dn_text_line *first = layout->lines;

    while (first + 1 < end && start_of(layout, first + 1) <= offset) {
        first++;
    }

    const dn_text_line *next = first + 1;
    while (next < end && bottom_of(next) - first->corner.y <= room + SLACK) {
        next++;
    }

    size_t length = dn_reveal_length(text);
    size_t left = next < end ? dn_reveal_length(text + start_of(layout, next)) : 0;

    return (dn_speech_page){.first = length - dn_reveal_length(text + start_of(layout, first)),
                            .end = length - left,
                            .is_last = left == 0,
                            .top = first->corner.y,
                            .height = bottom_of(next - 1) - first->corner.y,
                            .whole = layout->size.y};
}

static dn_speech_page page_of(const dn_widget *widget) {
    const dn_ui_node *node = dn_widget_node(widget);
    dn_rect area = dn_widget_content(widget);
    dn_text_source source = {dn_chars_text(node->text), node->text_version};
    dn_text_style style = dn_widget_text_style(widget);
    dn_full_style full;

    style.wrap = DN_SOME(fmaxf(area.w, 1) + SLACK);

    const dn_font *font = dn_layout_prepare(__func__, widget->ui->assets, &source, &style, &full);
    bool is_cut = node->box.span[DN_Y].natural > widget->size.y + SLACK;
    const dn_text_layout *layout =
        font && is_cut ? dn_layout_make(__func__, font, source, &full) : NULL;

    if (layout) {
        return cut_page(layout, source.text, ((const speech *)widget->state)->bookmark, area.h);
    }

    return (dn_speech_page){.end = font ? dn_reveal_length(source.text) : 0,
                            .is_last = true,
                            .height = area.h,
                            .whole = area.h};
}

dn_speech_page dn_speech_page_of(dn_ui *ui, dn_ui_node *node) {
    dn_widget_call hook;
    return page_of(dn_widget_call_prepare(&hook, ui, node));
}

void dn_speech_turn_to(dn_ui_node *node, size_t grapheme) {
    ((speech *)dn_node_state(node))->bookmark = grapheme;
}

/* Only an edge with more text beyond it cuts, so waves and overhangs show at the others. */
static void draw(const dn_widget *widget) {
    dn_speech_page page = page_of(widget);
    dn_rect area = dn_widget_content(widget);
    float spill = dn_widget_em(widget);
    dn_edges edges = {.left = -spill,
                      .top = page.first == 0 ? -spill : 0,
                      .right = -spill,
                      .bottom = page.is_last ? -spill : 0};

    if (page.first == 0 && page.is_last) {
        dn_label_draw(widget);
        return;
    }

    dn_rect window = dn_rect_inset((dn_rect){area.x, area.y, area.w, page.height}, edges);

    dn_widget_draw_background(widget);
    dn_draw_push_clip(widget->canvas, dn_widget_to_screen(widget, window));
    dn_widget_draw_text(widget, dn_chars_text(dn_widget_node(widget)->text),
                        (dn_rect){area.x, area.y - page.top, area.w, page.whole},
                        widget->paint.color);
    dn_draw_pop_clip(widget->canvas);
}

/* Layout shrinks what scrolls. With no children it has nothing to scroll, and so takes no input. */
const dn_stock_widget dn_speech_widget = {
    .type = {.name = "label",
             .style = "speech",
             .state_size = sizeof(speech),
             .measure = dn_label_measure,
             .draw = draw},
    .scrolls = true,
};
