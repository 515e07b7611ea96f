/* Telling the player what to press, which depends on their bindings and on what they used last. */
#ifndef DUNLIN_INPUT_PROMPT_H
#define DUNLIN_INPUT_PROMPT_H

#include "dunlin/controls.h"
#include "dunlin/id.h"
#include "dunlin/platform.h"

enum {
    DN_PROMPT_SIZE = 256 /* four labels, and what joins them */
};

/* Writes "Space", "W/A/S/D" or "L-stick" for an action or one of its controls, which may follow a
 * player such as "p1:". It is "?" if nothing is bound. Fails on an unknown name. */
bool dn_controls_prompt(const dn_controls *controls, const char *name, char label[DN_PROMPT_SIZE]);

/* Changes whenever a prompt may have. */
uint64_t dn_controls_prompt_edition(const dn_controls *controls);

/* Notes the device that an event shows to be in use. */
void dn_controls_note_device(dn_controls *controls, const dn_raw_event *event);

/* Whether an event is a press of a key or a pad button that an action has, for any player. */
bool dn_controls_is_press_of(const dn_controls *controls, const dn_raw_event *event, dn_id action);

#endif
