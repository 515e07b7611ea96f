/* The words and the widgets that stand for a slot in the save menu. */
#include "scene/save_card.h"

#include "core/array.h"
#include "core/list_field.h"
#include "core/string.h"
#include "core/utf8.h"
#include "dunlin/ui_theme.h"
#include "translation/translator.h"

#include <stdio.h>
#include <string.h>

static const dn_vec2 thumbnail_ems = {6.95f, 4};

static void define_missing(dn_ui *ui, const char *name, const dn_style *style) {
    if (!dn_ui_style(ui, name)) {
        dn_ui_define_style(ui, name, style);
    }
}

static void paint_all(dn_style *style, dn_paint paint) {
    style->normal = style->hover = style->pressed = style->disabled = paint;
}

float dn_save_card_em(const dn_ui *ui) {
    return dn_ui_style(ui, "label")->text_size;
}

void dn_save_card_define_styles(dn_ui *ui) {
    float em = dn_save_card_em(ui);
    dn_style slot = *dn_ui_style(ui, "button");
    dn_style thumbnail = *dn_ui_style(ui, "image");
    dn_style fault = *dn_ui_style(ui, "muted");
    dn_color ink = dn_ui_style(ui, "label")->normal.color;
    dn_color danger = dn_ui_style(ui, "danger")->normal.fill;

    slot.padding = (dn_edges){0.45f * em, 0.45f * em, 0.8f * em, 0.45f * em};
    slot.gap = 0.8f * em;
    define_missing(ui, "save_slot", &slot);

    paint_all(&thumbnail,
              (dn_paint){.fill = dn_ui_style(ui, "field")->normal.fill, .color = DN_WHITE});
    thumbnail.radius = slot.radius / 4;
    thumbnail.padding = dn_edges_of(0.1f * em, 0.1f * em);
    define_missing(ui, "save_thumbnail", &thumbnail);

    /* Towards the colour of text, which is known to stand out from the panel. */
    paint_all(&fault, (dn_paint){.color = danger.a > 0 ? dn_color_lerp(danger, ink, 0.45f) : ink});
    define_missing(ui, "save_fault", &fault);
}

/* "slot_1" becomes "Slot 1". */
static void append_as_words(char **text, const char *name) {
    for (const char *at = name; *at; at++) {
        bool is_capital = at == name && *at >= 'a' && *at <= 'z';
        arrput(*text, (char)(is_capital ? *at - 'a' + 'A' : (*at == '_' ? ' ' : *at)));
    }
}

static void append_phrase(char **text, const dn_save_card *card, const dn_phrase *phrase) {
    char *written = NULL;

    dn_phrase_write(card->translator, phrase, &written);
    arrappend(*text, written, strlen(written));
    arrfree(written);
}

static void append_separator(char **text, const char *separator) {
    if (arrlenu(*text) > 0) {
        arrappend(*text, separator, strlen(separator));
    }
}

static void append_leaf(char **text, const dn_save_card *card, const dn_field *field,
                        const char *at) {
    char *word = NULL;

    dn_field_print(&word, card->pool, field, at, DN_SPELL_SHORT);
    if (*word) {
        const dn_phrase_value values[] = {{"value", word, .translates = field->translate}, {0}};

        append_separator(text, ", ");
        append_phrase(text, card, &(dn_phrase){"{value}", "save menu", .values = values});
    }

    arrfree(word);
}

/* A player sees no brackets or quotes: items have commas between them, and a struct is known by its
 * first field. */
static void append_values(char **text, const dn_save_card *card, const dn_field *field,
                          const char *at) {
    dn_list_view view;

    if (dn_form_of(field) == DN_FORM_LIST) {
        if (dn_list_open(card->pool, field, at, &view)) {
            if (view.items.count > 0) {
                append_values(text, card, &view.items, view.data);
            }

            dn_list_leave();
        }
    } else if (dn_field_is_leaf(field)) {
        append_leaf(text, card, field, at);
    } else {
        bool is_struct = dn_form_of(field) == DN_FORM_STRUCT;

        for (size_t i = 0; i < dn_field_child_count(field) && (i == 0 || !is_struct); i++) {
            dn_field child = dn_field_child(field, i);
            append_values(text, card, &child, at + child.offset);
        }
    }
}

/* Text speaks for itself, and any other value follows its field's name. */
static void append_field(char **text, const dn_save_card *card, const dn_field *field,
                         const char *at) {
    bool is_text =
        field->count == 0 && (field->kind == DN_KIND_TEXT || field->kind == DN_KIND_STRING);
    char *name = NULL;
    char *value = NULL;

    append_values(&value, card, field, at);
    if (!value) {
        return;
    }

    arrput(value, '\0');
    append_separator(text, "  ·  ");
    append_as_words(&name, field->name);
    arrput(name, '\0');

    const dn_phrase_value values[] = {
        DN_TRANSLATED("name", name), DN_VERBATIM("value", value), {0}};
    const char *line = is_text ? "{value}" : DN_WORDS_IN("save menu", "{name} {value}");

    append_phrase(text, card, &(dn_phrase){line, "save menu", .values = values});
    arrfree(name);
    arrfree(value);
}

static void append_slot_name(char **text, const dn_save_card *card) {
    uint64_t number;
    char *words = NULL;

    if (strncmp(card->slot, "slot_", 5) == 0 &&
        dn_string_to_unsigned(card->slot + 5, 10, &number)) {
        append_phrase(
            text, card,
            DN_PHRASE_IN("save menu", "Slot {number}", DN_VERBATIM("number", card->slot + 5)));
        return;
    }

    append_as_words(&words, card->slot);
    arrput(words, '\0');
    append_phrase(text, card, DN_PHRASE_IN("a slot's name", words));
    arrfree(words);
}

static void finish_text(char *out, size_t size, char **text) {
    arrput(*text, '\0');
    dn_utf8_copy(out, size, *text);
    arrfree(*text);
}

static void describe_save(dn_save_caption *caption, const dn_save_card *card) {
    const dn_save_info *info = caption->info;
    const dn_date *date = &info->date;
    char *text = NULL;

    for (const dn_field *field = info->summary ? card->summary_type->fields : NULL;
         field && field->name; field++) {
        append_field(&text, card, field, (const char *)info->summary + field->offset);
    }

    finish_text(caption->summary, sizeof caption->summary, &text);

    if (date->unix_time != 0) {
        snprintf(caption->date, sizeof caption->date, "%d-%02d-%02d %02d:%02d", date->year,
                 date->month, date->day, date->hour, date->minute);
    }

    if (info->play_seconds > 0) {
        unsigned long long seconds = (unsigned long long)info->play_seconds;
        snprintf(caption->play_time, sizeof caption->play_time, "%llu:%02d:%02d", seconds / 3600,
                 (int)(seconds / 60 % 60), (int)(seconds % 60));
    }
}

static dn_save_caption caption_of(const dn_save_card *card) {
    dn_save_caption caption = {
        .slot = card->slot, .info = card->info, .pool = card->pool, .user = card->menu->user};
    char *name = NULL;

    append_slot_name(&name, card);
    finish_text(caption.name, sizeof caption.name, &name);

    if (card->info) {
        describe_save(&caption, card);
    }

    if (card->menu->caption) {
        bool was_playing = dn_translator_set_playing(card->translator, false);

        card->menu->caption(&caption);
        dn_translator_set_playing(card->translator, was_playing);
    }

    return caption;
}

static void add_line(dn_ui *ui, const dn_save_card *card, const char *part, dn_node_desc desc) {
    char *id = dn_string_format("%s.%s", card->id, part);

    desc.id = id;
    desc.hidden = !desc.phrase && *desc.text == '\0';
    dn_ui_label(ui, &desc);
    dn_free(id);
}

const dn_phrase *dn_save_card_fault(const dn_save_info *info) {
    static const dn_phrase damaged = {.text = DN_WORDS_IN("save menu", "This save is damaged."),
                                      .context = "save menu"};
    static const dn_phrase too_new = {
        .text = DN_WORDS_IN("save menu", "Saved by a newer version of the game."),
        .context = "save menu"};

    return info->damaged ? &damaged : &too_new;
}

static void add_summary(dn_ui *ui, dn_node lines, const dn_save_card *card, const char *summary) {
    const dn_phrase *empty = DN_PHRASE_IN("save menu", "Empty");
    dn_node_desc line = {lines, .text = summary, .style = "muted", .wrap = true};

    if (!card->info) {
        line.phrase = empty;
    } else if (card->info->damaged || card->info->too_new) {
        line.phrase = dn_save_card_fault(card->info);
        line.style = "save_fault";
    } else {
        line.color = DN_SOME(dn_ui_style(ui, "label")->normal.color);
    }

    add_line(ui, card, "summary", line);
}

void dn_save_card_fill(dn_ui *ui, dn_node row, const dn_save_card *card) {
    dn_save_caption caption = caption_of(card);
    float em = dn_save_card_em(ui);

    dn_ui_image(ui, &(dn_node_desc){row, .style = "save_thumbnail",
                                    .image = card->info ? card->info->thumbnail : 0,
                                    .layout = {.width = DN_FIXED(thumbnail_ems.x * em),
                                               .height = DN_FIXED(thumbnail_ems.y * em)}});

    dn_node lines = dn_ui_column(
        ui, &(dn_node_desc){row, .layout = {.width = DN_GROW(1), .gap = DN_SOME(0.1f * em)}});
    add_line(ui, card, "name", (dn_node_desc){lines, .text = caption.name, .wrap = true});
    add_summary(ui, lines, card, caption.summary);

    dn_node times = dn_ui_row(
        ui, &(dn_node_desc){lines, .hidden = !card->info, .layout.justify = DN_ALIGN_STRETCH});
    add_line(ui, card, "date", (dn_node_desc){times, .text = caption.date, .style = "muted"});
    add_line(ui, card, "play_time",
             (dn_node_desc){times, .text = caption.play_time, .style = "muted"});
}
