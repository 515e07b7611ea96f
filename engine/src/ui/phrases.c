/* Nodes that follow the player's language. Each keeps its phrases, and the tree writes them all
 * again when the translator has changed. */
#include "core/causes.h"
#include "ui/hooks.h"
#include "ui/tree.h"

static dn_node_phrases *phrases_of(dn_ui_node *node) {
    if (!node->phrases) {
        node->phrases = dn_alloc(sizeof *node->phrases);
    }

    return node->phrases;
}

void dn_node_free_phrases(dn_ui_node *node) {
    if (node->phrases) {
        dn_kept_phrase_free(&node->phrases->text);
        dn_kept_phrase_free(&node->phrases->tooltip);
        arrfree(node->phrases->context);
        dn_free(node->phrases);
    }
}

static const char *write_phrase(dn_ui *ui, const dn_phrase *phrase) {
    return dn_phrase_write(ui->translator, phrase, &ui->translated);
}

static void keep_source(dn_kept_phrase *kept, const char *text, const char *context) {
    if (text && *text) {
        dn_phrase_keep(kept, &(dn_phrase){.text = text, .context = context});
    }
}

/* What a field or a list of options has as its text is the player's to give. */
void dn_ui_take_phrases(dn_ui *ui, dn_ui_node *node, const dn_node_desc *desc) {
    if (!desc->translate && !desc->phrase) {
        return;
    }

    dn_node_phrases *phrases = phrases_of(node);

    if (desc->translate) {
        phrases->translates = true;
        dn_chars_set(&phrases->context, dn_chars_text(desc->context));
        keep_source(&phrases->text, node->stock->set_text ? NULL : desc->text, desc->context);
        keep_source(&phrases->tooltip, desc->tooltip, desc->context);
    }

    if (desc->phrase && !node->stock->set_text) {
        dn_phrase_keep(&phrases->text, desc->phrase);
    }

    if (phrases->text.phrase.text) {
        dn_node_set_text(node, write_phrase(ui, &phrases->text.phrase));
    }

    if (phrases->tooltip.phrase.text) {
        dn_chars_set(&node->tooltip, write_phrase(ui, &phrases->tooltip.phrase));
    }
}

const char *dn_ui_translated(const dn_ui *ui, const dn_ui_node *node, const char *text) {
    if (!node->phrases || !node->phrases->translates) {
        return text;
    }

    return dn_translator_look_up(ui->translator,
                                 &(dn_phrase){.text = text, .context = node->phrases->context});
}

void dn_ui_set_phrase(dn_ui *ui, dn_node node, const dn_phrase *phrase) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    if (!found) {
        return;
    }

    if (!phrase || !phrase->text) {
        DN_REFUSE(phrase ? "the phrase's text is NULL" : "the phrase is NULL");
    } else if (found->stock->set_text) {
        DN_REFUSE("a %s takes no phrase; its desc's `translate` has its other texts translated",
                  found->type->name);
    } else {
        dn_phrase_keep(&phrases_of(found)->text, phrase);
        dn_ui_store_text(ui, found, write_phrase(ui, phrase));
    }
}

void dn_ui_set_tooltip_phrase(dn_ui *ui, dn_node node, const dn_phrase *phrase) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);

    if (found && !DN_REFUSED_NULL(phrase) && !DN_REFUSED_NULL(phrase->text)) {
        dn_phrase_keep(&phrases_of(found)->tooltip, phrase);
        dn_chars_set(&found->tooltip, write_phrase(ui, phrase));
    }
}

static void translate_node(dn_ui *ui, dn_ui_node *node) {
    const dn_node_phrases *phrases = node->phrases;

    if (dn_node_phrase(node)) {
        dn_ui_store_text(ui, node, write_phrase(ui, &phrases->text.phrase));
    }

    if (phrases && phrases->tooltip.phrase.text) {
        dn_chars_set(&node->tooltip, write_phrase(ui, &phrases->tooltip.phrase));
    }

    /* Even the same text may be shaped otherwise. */
    dn_box_invalidate(&ui->boxes, &node->box);

    if (node->type->translate_) {
        dn_widget_call hook;
        node->type->translate_(dn_widget_call_prepare(&hook, ui, node));
    }
}

void dn_ui_follow_language(dn_ui *ui) {
    if (ui->language_version == dn_translator_version(ui->translator)) {
        return;
    }

    ui->language_version = dn_translator_version(ui->translator);
    ui->right_to_left = dn_translator_is_right_to_left(ui->translator);
    ui->focus.unrevealed = true;

    dn_ui_hold(ui);
    bool was_playing = dn_translator_set_playing(ui->translator, false);

    for (size_t i = 0; i < arrlenu(ui->slots); i++) {
        if (ui->slots[i].node) {
            translate_node(ui, ui->slots[i].node);
        }
    }

    dn_translator_set_playing(ui->translator, was_playing);
    dn_ui_release(ui);
}

bool dn_ui_is_mirrored(const dn_ui *ui, const dn_ui_node *node) {
    while (ui->right_to_left && node && !node->layout.left_to_right) {
        node = dn_node_parent(node);
    }

    return ui->right_to_left && !node;
}
