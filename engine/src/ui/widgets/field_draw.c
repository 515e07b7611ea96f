/* Drawing a field's line: its text or placeholder, selection, composition and caret. */
#include "ui/widgets/field.h"

#include "dunlin/draw.h"
#include "text/layout.h"

#include <math.h>
#include <string.h>

static const float BLINK_PERIOD = 1.06f;
static const float CARET_WIDTH = 1.5f;

/* A line as it is drawn, and the parts of it that are marked. */
typedef struct shown_line {
    const dn_widget *widget;
    const char *text;
    dn_rect area; /* whose left edge is the text's */
    size_t caret;
    size_t mark_start, mark_end; /* the selection, or the composition */
    bool is_composing;
} shown_line;

static shown_line line_of(const dn_widget *widget, dn_ui_node *node, dn_rect area) {
    dn_text_field *self = dn_text_field_of(node);
    const dn_line_edit *edit = &self->edit;
    const char *text = dn_chars_text(node->text);
    size_t size = strlen(dn_chars_text(self->composition));

    if (size == 0) {
        return (shown_line){
            widget, text, area, edit->caret, dn_line_edit_start(edit), dn_line_edit_end(edit),
            false};
    }

    size_t tail = strlen(text + edit->caret) + 1;
    arrsetlen(self->shown, edit->caret + size + tail);
    memcpy(self->shown, text, edit->caret);
    memcpy(self->shown + edit->caret, self->composition, size);
    memcpy(self->shown + edit->caret + size, text + edit->caret, tail);

    return (shown_line){
        widget,      self->shown,        area, edit->caret + self->composition_caret,
        edit->caret, edit->caret + size, true};
}

static float x_of(const shown_line *line, size_t offset) {
    dn_text_style style = dn_widget_text_style(line->widget);
    return dn_text_caret(line->widget->ui->assets, line->text, offset, &style).x;
}

bool dn_text_field_is_reversed(const dn_widget *widget, const char *text) {
    dn_text_style style = dn_widget_text_style(widget);
    const dn_text_layout *layout =
        dn_layout_text(__func__, widget->ui->assets, (dn_text_source){text, 0}, &style);

    return layout && dn_is_right_to_left(layout->clusters[0].paragraph_level);
}

/* The scroll that puts the right end of the text at the right of the area. */
static float scroll_to_right(const shown_line *line, const char *text) {
    dn_text_style style = dn_widget_text_style(line->widget);
    return dn_text_measure(line->widget->ui->assets, text, &style).x - line->area.w + CARET_WIDTH;
}

/* A line that runs from right to left starts at the right, as any that fits does in a mirrored
 * layout. */
static float scroll_to_start(const shown_line *line, const char *text) {
    if (dn_text_field_is_reversed(line->widget, text)) {
        return scroll_to_right(line, text);
    }

    return line->widget->right_to_left ? fminf(scroll_to_right(line, text), 0) : 0;
}

/* Slides no further than the caret needs, and leaves no gap after the end of the text. */
static float scroll_to_caret(const shown_line *line, float scroll) {
    float most = scroll_to_right(line, line->text);
    float caret = x_of(line, line->caret);

    if (most <= 0) {
        return scroll_to_start(line, line->text);
    }

    scroll = dn_clamp(scroll, 0, most);
    return fminf(fmaxf(scroll, caret - line->area.w + CARET_WIDTH), caret);
}

/* Where directions mix, what is marked may be in several pieces. */
static void find_marks(const shown_line *line, dn_rect **marks) {
    dn_text_style style = dn_widget_text_style(line->widget);

    arrsetcap(*marks, strlen(line->text) + 1);
    size_t count = dn_text_selection(line->widget->ui->assets, line->text, line->mark_start,
                                     line->mark_end, &style, *marks, arrcap(*marks));
    arrsetlen(*marks, count);
}

static void draw_marks(const shown_line *line, dn_text_field *self) {
    dn_paint paint = dn_ui_style_at(line->widget->ui, DN_STYLE_SELECTION)->normal;
    dn_rect area = line->area;

    find_marks(line, &self->marks);

    for (int i = 0; i < arrlen(self->marks); i++) {
        dn_rect mark = {area.x + self->marks[i].x, area.y, self->marks[i].w, area.h};

        if (line->is_composing) {
            mark = dn_rect_inset(mark, (dn_edges){.top = area.h - CARET_WIDTH});
        }

        dn_widget_draw_rect(line->widget, mark, 0, line->is_composing ? paint.color : paint.fill);
    }

    if (fmodf(self->blink, BLINK_PERIOD) < BLINK_PERIOD / 2) {
        dn_rect caret = {area.x + x_of(line, line->caret), area.y, CARET_WIDTH, area.h};
        dn_widget_draw_rect(line->widget, caret, 0, paint.color);
    }
}

void dn_text_field_draw_line(const dn_widget *widget, dn_ui_node *node, dn_rect area,
                             float *scroll) {
    dn_text_field *self = dn_text_field_of(node);

    /* Carets are measured from the left, whatever alignment the style has. */
    dn_style style = *widget->style;
    dn_widget plain = *widget;
    style.text_align = widget->right_to_left ? DN_ALIGN_END : DN_ALIGN_START;
    plain.style = &style;

    shown_line line = line_of(&plain, node, area);
    *scroll = self->editing ? scroll_to_caret(&line, *scroll) : scroll_to_start(&line, line.text);
    line.area.x -= *scroll;

    dn_rect window = {area.x, 0, fmaxf(area.w, 0), widget->size.y};
    dn_draw_push_clip(widget->canvas, dn_widget_to_screen(widget, window));

    if (self->editing) {
        draw_marks(&line, self);
    }

    if (*line.text != '\0') {
        dn_widget_draw_text(&plain, line.text, line.area, widget->paint.color);
    } else if (self->placeholder) {
        const char *placeholder = dn_ui_translated(widget->ui, node, self->placeholder);

        area.x -= scroll_to_start(&line, placeholder);
        dn_widget_draw_text(&plain, placeholder, area, dn_color_fade(widget->paint.color, 0.4f));
    }

    dn_draw_pop_clip(widget->canvas);
}
