/* What the tree remembers of the pointer, keys and pads. */
#ifndef DUNLIN_UI_INPUT_H
#define DUNLIN_UI_INPUT_H

#include "ui/geometry.h"

enum {
    DN_UI_PAD_AXES = DN_AXIS_RIGHT_TRIGGER + 1
};

/* What a key, button or stick asks of the focus. */
typedef enum dn_intent {
    DN_INTENT_NONE,
    DN_INTENT_LEFT,
    DN_INTENT_RIGHT,
    DN_INTENT_UP,
    DN_INTENT_DOWN,
    DN_INTENT_NEXT,
    DN_INTENT_PREVIOUS,
    DN_INTENT_ACTIVATE,
    DN_INTENT_BACK,
} dn_intent;

/* The key, button or stick that was last pressed for the focus, while it stays down. */
typedef struct dn_held_intent {
    dn_intent intent;
    dn_raw_kind kind;
    int code;
    int pad;
    dn_node target; /* what had the focus when it went down */
    float wait;     /* until it repeats */
} dn_held_intent;

typedef struct dn_ui_pad {
    int device;
    uint32_t taken; /* a bit for each button whose press the UI consumed */
    float axes[DN_UI_PAD_AXES];
    bool axis_is_games[DN_UI_PAD_AXES]; /* the game saw it move, so must see it return */
    dn_intent tilt;                     /* of the left stick */
    bool stick_is_spent;                /* on a grab, so it moves nothing until it is let go */
} dn_ui_pad;

/* A finger's press, which may turn out to scroll a view, and the glide that follows. */
typedef struct dn_swipe {
    bool is_down;
    dn_node landed_on;
    dn_raw_event press; /* has no kind unless it is being held back from its widget */
    float wait;         /* until it is given to the widget after all */
    bool is_decided;    /* the finger scrolls `view`, or else nothing */

    dn_node view;
    dn_vec2 last;   /* where the finger was when the view last followed it */
    float travel;   /* in the view's units, since the last update */
    float velocity; /* in those a second */
} dn_swipe;

typedef struct dn_ui_input {
    dn_vec2 pointer;
    bool pointer_inside;
    bool pointer_is_finger;
    dn_swipe swipe;
    dn_node hovered;
    dn_node captured;
    dn_placement captured_at; /* as at the press, so that a drag cannot chase its own effect */
    uint32_t taken_buttons;
    dn_node pressed_in; /* the root or layer that got the last left press, and where */
    dn_vec2 pressed_at;

    bool taken_keys[DN_KEY_LIMIT];
    dn_ui_pad *pads;
    dn_held_intent held;
    bool using_pad;

    dn_node grabber;
} dn_ui_input;

/* Each returns whether the event is consumed. */
bool dn_ui_handle_pointer(dn_ui *ui, const dn_raw_event *event);
bool dn_ui_handle_key(dn_ui *ui, const dn_raw_event *event);
bool dn_ui_handle_pad(dn_ui *ui, const dn_raw_event *event);

/* Moves the focus for a left press on a node, and tells the node if it has captured the pointer.
 * Returns whether it took the gesture. */
bool dn_ui_deliver_press(dn_ui *ui, dn_ui_node *node, const dn_raw_event *event);

/* A finger's press, moves and release. The first two return whether the widget under it must not
 * hear of the event. */
bool dn_swipe_begin(dn_ui *ui, dn_ui_node *node, const dn_raw_event *event);
bool dn_swipe_move(dn_ui *ui);
void dn_swipe_end(dn_ui *ui);
void dn_swipe_update(dn_ui *ui, float dt);

/* Offers an event to the widget that is grabbing, and returns whether there is one. */
bool dn_ui_give_to_grabber(dn_ui *ui, const dn_raw_event *event);

/* Whether keys and pads are the UI's rather than the game's. */
bool dn_ui_wants_keys(const dn_ui *ui);

/* Offers a press to the focused widget, then acts on its intent, and repeats that until the same
 * key, button or stick is given to dn_ui_let_go. Returns whether the press is consumed. */
bool dn_ui_press(dn_ui *ui, const dn_raw_event *event, dn_intent intent);
void dn_ui_let_go(dn_ui *ui, const dn_raw_event *event);

void dn_ui_update_hover(dn_ui *ui);
void dn_ui_update_repeat(dn_ui *ui, float dt);
void dn_ui_update_sticks(dn_ui *ui, float dt);

/* Clears a capture or a grab, and tells its node. */
void dn_ui_cut_short(dn_ui *ui, dn_node *holder);

#endif
