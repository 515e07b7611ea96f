/* A dialogue box: a line that appears letter by letter, with a speaker, a portrait and choices.
 *
 *     dn_node box = dn_ui_dialogue(ui, &(dn_node_desc){.command = "reply", .closes = true});
 *     dn_ui_say(ui, box, &(dn_dialogue_line){.speaker = "Ada", .text = "Coming?",
 *                                            .choices = DN_OPTIONS("Yes", "Later")});
 *
 * The box is not part of play, and so is not saved. For a conversation that is, see sequence.h. */
#ifndef DUNLIN_UI_DIALOGUE_H
#define DUNLIN_UI_DIALOGUE_H

#include "dunlin/ui.h"

DN_BEGIN_API

/* Adds a box over the tree, hidden until it has a line. A click or tap anywhere, Return, Space
 * or pad A shows the rest of the line, and then answers it: the box posts its command, with the
 * value of any choice, and raises DN_UI_ACTIVATED. Keys that it has no use for go to the game.
 *
 * The desc's text, `speaker`, `image`, `source`, `options` and `values` are its first line. With
 * `closes`, an answer hides it. Without a width, it lies along the bottom of the screen. */
dn_node dn_ui_dialogue(dn_ui *ui, const dn_node_desc *desc);

/* Only the text, or a phrase, is required. */
typedef struct dn_dialogue_line {
    const char *text;
    const char *speaker;
    dn_id portrait;
    dn_rect source;             /* the part of the portrait to show; all zero is all of it */
    const char *const *choices; /* ends in NULL */
    const char *const *values;  /* what the command gets for each; default: "0", "1" and so on */
    const char *command;        /* for this line, in place of the box's and of `closes` */
    bool markup;                /* in the text, the speaker and the choices; or if the box has it */

    /* In place of `text`. The speaker and the choices are then translated too, in its context and
     * with its values. */
    const dn_phrase *phrase;
} dn_dialogue_line;

/* Shows the box, and starts to reveal a line. Refuses any other kind of node, as the next do. */
bool dn_ui_say(dn_ui *ui, dn_node box, const dn_dialogue_line *line);

/* Whether some of the line is still to appear. That depends on the language, so play may not ask:
 * it is refused, with false, in `enter`, steps, listeners and commands. */
bool dn_ui_is_revealing(const dn_ui *ui, dn_node box);

/* The seconds between one grapheme and the next. Zero shows each line at once. */
void dn_ui_set_reveal_delay(dn_ui *ui, dn_node box, float seconds);

DN_END_API

#endif
