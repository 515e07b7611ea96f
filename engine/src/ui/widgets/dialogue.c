/* A dialogue box: a layer whose parts are ordinary widgets. Its choices take their room from the
 * start, unseen and disabled, so that nothing moves as the line appears. A line that has too little
 * room is shown in pages, which only the box knows of. */
#include "dunlin/ui_dialogue.h"

#include "core/causes.h"
#include "core/seconds.h"
#include "core/string.h"
#include "input/prompt.h"
#include "ui/check.h"
#include "ui/widgets/speech.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const float USUAL_DELAY = 0.025f;
static const float WIDEST_IN_EMS = 42;
static const float TALLEST_CHOICES = 0.45f; /* of the screen */

typedef struct dialogue {
    dn_ui_node *portrait, *speaker, *line, *choices;
    char *command; /* of this line; an array, as the next are */
    char **values;
    uint64_t text_version; /* of the box, when its line began */
    dn_id said;            /* the hash of the last line's text, as it was given */
    dn_id action;
    float delay;
    float waited;    /* seconds since the reveal ended */
    bool has_more;   /* pages after the one that shows */
    bool has_spoken; /* a line other than the desc's */
    bool closes;
} dialogue;

static bool is_revealing(const dialogue *self) {
    return DN_IS_SOME(self->line->look.reveal);
}

static bool has_choices(const dialogue *self) {
    return arrlen(self->values) > 0;
}

static bool is_all_shown(const dialogue *self) {
    return !is_revealing(self) && !self->has_more;
}

static void show_choices_if_due(dn_ui *ui, const dialogue *self) {
    self->choices->look.opacity = is_all_shown(self) ? 1 : 0;
    dn_ui_set_enabled(ui, self->choices->handle, is_all_shown(self));
}

static void set_reveal(dn_ui *ui, dialogue *self, dn_optional_number reveal) {
    self->line->look.reveal = reveal;
    self->waited = 0;
    show_choices_if_due(ui, self);
}

static void start_page(dn_ui *ui, dialogue *self, size_t grapheme) {
    dn_speech_turn_to(self->line, grapheme);
    set_reveal(ui, self, self->delay > 0 ? DN_SOME((float)grapheme) : DN_NONE(number));
}

/* These follow the theme and the screen, which can change under a line. */
static void size_parts(dn_ui *ui, const dialogue *self) {
    dn_vec2 frame = dn_ui_style_at(ui, self->portrait->style)->min_size;
    dn_layout portrait = {DN_FIXED(frame.x), .height = DN_FIXED(frame.y)};
    dn_layout choices = self->choices->layout;

    choices.max_height = DN_SOME(floorf(ui->boxes.screen.y * TALLEST_CHOICES));
    dn_ui_set_layout(ui, self->portrait->handle, &portrait);
    dn_ui_set_layout(ui, self->choices->handle, &choices);
}

/* So do the pages. */
static dn_speech_page find_page(dn_ui *ui, dialogue *self) {
    size_parts(ui, self);
    dn_ui_lay_out(ui);

    dn_speech_page page = dn_speech_page_of(ui, self->line);
    self->has_more = !page.is_last;
    show_choices_if_due(ui, self);
    return page;
}

static void answer(dn_ui *ui, dn_ui_node *box, const char *value) {
    const dialogue *self = dn_node_state(box);
    bool has_own_command = *dn_chars_text(self->command) != '\0';

    if (self->closes && !has_own_command) {
        dn_ui_set_visible(ui, box->handle, false);
    }

    dn_ui_post(ui, has_own_command ? self->command : box->command, value);
    dn_ui_call_back(ui, box, DN_UI_ACTIVATED, value);
}

/* The game's callback may say the next line, which frees this one's values. */
static void choose(const dn_ui_event *event) {
    dn_ui_node *box = event->user;
    const dialogue *self = dn_node_state(box);
    char *value = dn_string_copy(dn_chars_text(self->values[(int)event->value]));

    box->value = event->value;
    answer(event->ui, box, value);
    dn_free(value);
}

static void forget_values(dialogue *self) {
    while (has_choices(self)) {
        char *value = arrpop(self->values);
        arrfree(value);
    }
}

static void show_text(dn_ui *ui, const dn_ui_node *part, const char *text, const dn_phrase *line) {
    if (line && *text) {
        dn_ui_set_phrase(ui, part->handle,
                         &(dn_phrase){text, line->context, .values = line->values});
    } else {
        dn_ui_set_text(ui, part->handle, text);
    }

    dn_ui_remeasure(ui, part->handle);
}

static void offer_choices(dn_ui *ui, dn_ui_node *box, const dn_dialogue_line *line) {
    dialogue *self = dn_node_state(box);

    forget_values(self);

    for (int i = dn_node_child_count(self->choices) - 1; i >= 0; i--) {
        dn_ui_discard(ui, dn_node_child(self->choices, i));
    }

    for (int i = 0; line->choices && line->choices[i]; i++) {
        dn_node_desc button = {.parent = self->choices->handle,
                               .style = "choice",
                               .on_event = choose,
                               .user = box,
                               .text_size = box->text_size,
                               .wrap = true,
                               .value = (float)i,
                               .markup = self->line->markup};
        char number[16];
        char *value = NULL;

        snprintf(number, sizeof number, "%d", i);
        dn_chars_set(&value, line->values ? line->values[i] : number);
        arrput(self->values, value);

        dn_ui_node *choice = dn_ui_build_child(ui, &dn_button_widget, box, number, button);
        if (choice) {
            choice->is_internal = true;
            show_text(ui, choice, line->choices[i], line->phrase);
        }
    }

    self->choices->scroll = 0;
    dn_ui_set_visible(ui, self->choices->handle, has_choices(self));
}

/* The box's own text is the line, so all that sets or translates a node's text serves for it. */
static void start_line(dn_ui *ui, dn_ui_node *box) {
    dialogue *self = dn_node_state(box);

    self->text_version = box->text_version;
    dn_ui_set_text(ui, self->line->handle, dn_chars_text(box->text));
    dn_ui_remeasure(ui, self->line->handle);
    start_page(ui, self, 0);
}

/* All of a line but its text. */
static void dress(dn_ui *ui, dn_ui_node *box, const dn_dialogue_line *line) {
    dialogue *self = dn_node_state(box);

    self->line->markup = self->speaker->markup = line->markup || box->markup;
    show_text(ui, self->speaker, dn_chars_text(line->speaker), line->phrase);
    dn_ui_set_visible(ui, self->speaker->handle, line->speaker && *line->speaker);
    dn_ui_set_image(ui, self->portrait->handle, line->portrait, line->source);
    dn_ui_set_visible(ui, self->portrait->handle, line->portrait != 0);
    offer_choices(ui, box, line);

    dn_chars_set(&self->command, dn_chars_text(line->command));
    box->value = 0;
    start_line(ui, box);
}

/* A part's text as it was given. */
static const char *source_of(const dn_ui_node *part) {
    return dn_node_phrase(part) ? dn_node_phrase(part)->text : dn_chars_text(part->text);
}

static void put_line(dn_ui *ui, dn_ui_node *box, const dn_dialogue_line *line) {
    dialogue *self = dn_node_state(box);

    if (line->phrase) {
        dn_ui_set_phrase(ui, box->handle, line->phrase);
    } else {
        dn_ui_set_text(ui, box->handle, line->text);
    }

    dress(ui, box, line);
    self->said = dn_id_hash(source_of(box));
    self->has_spoken = true;
}

static void inherit(dn_ui *ui, dn_ui_node *box, dn_ui_node *old_box) {
    const dialogue *old = dn_node_state(old_box);
    const char **choices = NULL;
    const char **values = NULL;

    if (!old->has_spoken) {
        return;
    }

    for (int i = 0; i < dn_node_child_count(old->choices); i++) {
        const dn_ui_node *choice = dn_node_child(old->choices, i);

        if (choice->is_internal && !choice->removed) {
            arrput(choices, source_of(choice));
            arrput(values, dn_chars_text(old->values[(int)choice->value]));
        }
    }

    arrput(choices, NULL);
    put_line(ui, box,
             &(dn_dialogue_line){source_of(old_box), source_of(old->speaker),
                                 old->portrait->images.normal, old->portrait->images.source,
                                 choices, values, old->command, old->line->markup,
                                 dn_node_phrase(old_box)});
    arrfree(choices);
    arrfree(values);
}

static dn_ui_node *add_part(const dn_widget *widget, const dn_stock_widget *stock, const char *name,
                            dn_node_desc desc) {
    dn_ui_node *part = dn_ui_build_child(widget->ui, stock, dn_widget_node(widget), name, desc);

    if (part) {
        part->is_internal = true;
    }

    return part;
}

static bool add_parts(const dn_widget *widget, dialogue *self) {
    dn_optional_number text_size = widget->desc->text_size;

    self->portrait = add_part(widget, &dn_image_widget, "portrait",
                              (dn_node_desc){.parent = widget->node, .style = "portrait"});

    dn_layout rest = {DN_GROW(1), .gap = DN_SOME(roundf(dn_widget_em(widget) / 4))};
    dn_ui_node *body = add_part(widget, &dn_column_widget, "body",
                                (dn_node_desc){.parent = widget->node, .layout = rest});
    if (!self->portrait || !body) {
        return false;
    }

    dn_node_desc speaker = {.parent = body->handle, .style = "speaker", .text_size = text_size};
    dn_node_desc line = {
        .parent = body->handle,
        .layout = {.height = DN_GROW(1), .min_height = DN_SOME(dn_widget_em(widget))},
        .text_size = text_size,
        .color = widget->desc->color,
        .wrap = true};
    dn_node_desc choices = {.parent = body->handle, .layout.gap = rest.gap};

    self->speaker = add_part(widget, &dn_label_widget, "speaker", speaker);
    self->line = add_part(widget, &dn_speech_widget, "text", line);
    self->choices = add_part(widget, &dn_scroll_widget, "choices", choices);
    return self->speaker && self->line && self->choices;
}

static void lay_along_bottom(const dn_widget *widget, dn_layout layout) {
    float em = dn_widget_em(widget);

    if (layout.width.kind == DN_SIZE_FIT) {
        layout.width = DN_PERCENT(94);
        layout.max_width = DN_SOME(DN_VALUE_OR(layout.max_width, em * WIDEST_IN_EMS));
        layout.anchor = layout.anchor == DN_ANCHOR_CENTER ? DN_ANCHOR_BOTTOM : layout.anchor;
        layout.margin.y = layout.margin.y > 0 ? layout.margin.y : roundf(em * 0.8f);
    }

    layout.align = layout.align == DN_ALIGN_AUTO ? DN_ALIGN_START : layout.align;
    dn_ui_set_layout(widget->ui, widget->node, &layout);
}

static bool create(const dn_widget *widget) {
    const dn_node_desc *desc = widget->desc;
    dn_ui_node *box = dn_widget_node(widget);
    dialogue *self = widget->state;

    self->action = dn_id_hash(desc->action);
    self->delay = DN_VALUE_OR(desc->reveal_delay, USUAL_DELAY);
    self->closes = desc->closes;

    if (!dn_is_duration(self->delay)) {
        return dn_fail("reveal_delay: it must be zero or more");
    }

    if (!add_parts(widget, self)) {
        return false;
    }

    lay_along_bottom(widget, desc->layout);
    dress(widget->ui, box,
          &(dn_dialogue_line){desc->text, desc->speaker, desc->image, desc->source, desc->options,
                              desc->values, .phrase = dn_node_phrase(box)});
    dn_ui_set_visible(widget->ui, widget->node, !desc->hidden && *dn_chars_text(box->text));
    return true;
}

static void destroy(const dn_widget *widget) {
    dialogue *self = widget->state;

    forget_values(self);
    arrfree(self->values);
    arrfree(self->command);
}

static bool is_action_press(const dn_widget *widget) {
    const dn_gesture *gesture = widget->gesture;
    if (gesture->kind != DN_GESTURE_RAW || gesture->raw->repeat) {
        return false;
    }

    const dialogue *self = widget->state;
    const dn_controls *controls = widget->ui->controls;

    return controls && dn_controls_is_press_of(controls, gesture->raw, self->action);
}

static bool input(const dn_widget *widget) {
    dialogue *self = widget->state;
    dn_ui *ui = widget->ui;

    if (widget->gesture->kind != DN_GESTURE_ACTIVATE && !is_action_press(widget)) {
        return false;
    }

    dn_speech_page page = find_page(ui, self);

    if (is_revealing(self)) {
        set_reveal(ui, self, DN_NONE(number));
    } else if (self->has_more) {
        dn_ui_play_sound(ui, dn_widget_node(widget));
        start_page(ui, self, page.end);
        find_page(ui, self);
    } else if (!has_choices(self)) {
        dn_ui_play_sound(ui, dn_widget_node(widget));
        answer(ui, dn_widget_node(widget), NULL);
    } else if (widget->gesture->kind == DN_GESTURE_RAW) {
        dn_ui_send(ui, dn_ui_focus_node(ui), (dn_gesture){.kind = DN_GESTURE_ACTIVATE});
    }

    return true;
}

static void update(const dn_widget *widget) {
    dialogue *self = widget->state;
    dn_ui_node *box = dn_widget_node(widget);

    /* A line's markup goes for its translations, but not for another text that the box is given. */
    if (self->text_version != box->text_version) {
        self->line->markup = dn_node_phrase(box) ? self->line->markup : box->markup;
        start_line(widget->ui, box);
    }

    dn_speech_page page = find_page(widget->ui, self);
    self->waited += widget->dt;

    if (!is_revealing(self)) {
        return;
    }

    float shown = self->delay > 0
                      ? DN_VALUE_OR(self->line->look.reveal, 0) + widget->dt / self->delay
                      : INFINITY;

    if (shown < (float)page.end) {
        self->line->look.reveal = DN_SOME(shown);
    } else {
        set_reveal(widget->ui, self, DN_NONE(number));
    }
}

/* An arrow bobs in the corner while the box waits for a press. */
static void draw(const dn_widget *widget) {
    const dialogue *self = widget->state;
    float half = dn_widget_em(widget) * 0.25f;
    float y = widget->size.y - widget->style->padding.bottom * 0.6f +
              half * 0.4f * dn_sin(self->waited * 2 * DN_PI);
    float x = widget->size.x - widget->style->padding.right - half;
    dn_vec2 arrow[] = {{x - half, y - half / 2}, {x, y + half / 2}, {x + half, y - half / 2}};

    dn_widget_draw_background(widget);

    if (!is_revealing(self) && (self->has_more || !has_choices(self))) {
        dn_widget_draw_strokes(widget, arrow, DN_COUNT_OF(arrow), half / 2, widget->paint.color);
    }
}

const dn_stock_widget dn_dialogue_widget = {
    .type = {.name = "dialogue",
             .style = "dialogue",
             .state_size = sizeof(dialogue),
             .solid = true,
             .create = create,
             .destroy = destroy,
             .input = input,
             .update = update,
             .draw = draw},
    .floats = true,
    .is_sheer = true,
    .has_flow = true,
    .flow = DN_FLOW_ROW,
    .inherit = inherit,
};

dn_node dn_ui_dialogue(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_dialogue_widget, desc, __func__);
}

bool dn_ui_is_dialogue(const dn_ui *ui, dn_node node) {
    const dn_ui_node *found = dn_ui_get(ui, node);
    return found && found->stock == &dn_dialogue_widget;
}

void dn_ui_take_back_line(dn_ui *ui, dn_node node, const char *command) {
    dn_ui_node *box = dn_ui_is_dialogue(ui, node) ? dn_ui_get(ui, node) : NULL;
    const dialogue *self = box ? dn_node_state(box) : NULL;

    if (!self || strcmp(dn_chars_text(self->command), command) != 0) {
        return;
    }

    if (self->said == dn_id_hash(source_of(box))) {
        dn_ui_set_text(ui, node, "");
        dn_ui_set_visible(ui, node, false);
    }

    dress(ui, box, &(dn_dialogue_line){.text = NULL});
}

static dn_ui_node *require_box(const dn_ui *ui, dn_node handle, const char *call) {
    dn_ui_node *node = dn_ui_require(ui, handle, call);

    if (node && node->stock != &dn_dialogue_widget) {
        dn_refuse(call, "the node is a %s, not a dialogue box", node->type->name);
        return NULL;
    }

    return node;
}

bool dn_ui_say(dn_ui *ui, dn_node box, const dn_dialogue_line *line) {
    dn_ui_node *node = require_box(ui, box, __func__);
    if (!node) {
        return false;
    }

    if (DN_REFUSED_NULL(line) ||
        DN_REFUSED(!(line->phrase ? line->phrase->text : line->text), "the line's text is NULL")) {
        return false;
    }

    dn_node_desc parts = {.source = line->source, .options = line->choices, .values = line->values};
    if (!dn_ui_check_desc(&parts)) {
        return dn_ui_refuse_failure(__func__);
    }

    put_line(ui, node, line);
    dn_ui_set_visible(ui, box, true);

    /* Choices that are due at once must know whether there are pages before them. */
    if (!is_revealing(dn_node_state(node))) {
        find_page(ui, dn_node_state(node));
    }

    return true;
}

bool dn_ui_is_revealing(const dn_ui *ui, dn_node box) {
    dn_ui_node *node = require_box(ui, box, __func__);

    if (node && dn_translator_is_playing(ui->translator)) {
        return DN_REFUSE("play must not depend on the language: wait for the box's command");
    }

    return node && dn_node_is_shown(node) && !is_all_shown(dn_node_state(node));
}

void dn_ui_set_reveal_delay(dn_ui *ui, dn_node box, float seconds) {
    dn_ui_node *node = require_box(ui, box, __func__);

    if (node && !dn_is_duration(seconds)) {
        DN_REFUSE("the delay is %g; it must be finite and not negative", (double)seconds);
    } else if (node) {
        ((dialogue *)dn_node_state(node))->delay = seconds;
    }
}
