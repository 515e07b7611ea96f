/* Writing a widget of your own. A type is a few hooks and a block of state; the tree supplies
 * layout, focus, pointer capture, style, text, value and command.
 *
 * Hooks work in the widget's own UI units, with (0, 0) at its top left corner. */
#ifndef DUNLIN_UI_CUSTOM_H
#define DUNLIN_UI_CUSTOM_H

#include "dunlin/platform.h"
#include "dunlin/ui_theme.h"

DN_BEGIN_API

typedef struct dn_canvas dn_canvas;

typedef enum dn_gesture_kind {
    /* The left button. The widget captures the pointer from the press to the release. */
    DN_GESTURE_PRESS = 1,
    DN_GESTURE_DRAG = 2,
    DN_GESTURE_RELEASE = 3,

    DN_GESTURE_ACTIVATE = 4, /* a release inside it; or Return, Space or pad a, with the focus */

    /* These go on to the parent unless the hook returns true. */
    DN_GESTURE_MOVE = 5,  /* `direction` from arrows, pad or stick; untaken, it moves the focus */
    DN_GESTURE_BACK = 6,  /* Escape or pad b; untaken, it posts the tree's back command */
    DN_GESTURE_WHEEL = 7, /* `direction` holds the notches, as in dn_raw_event */
    DN_GESTURE_RAW = 8,   /* a key or pad press, or text, with the focus; anything in a grab */

    DN_GESTURE_FOCUS = 9,
    DN_GESTURE_BLUR = 10,
    DN_GESTURE_CANCEL = 11, /* its press or grab was cut short, or the player turned elsewhere */
} dn_gesture_kind;

typedef struct dn_gesture {
    dn_gesture_kind kind;
    dn_vec2 position; /* of the pointer */
    dn_vec2 direction;
    const dn_raw_event *raw; /* the event behind it, or NULL */
} dn_gesture;

/* What a hook is given. It lasts until the hook returns, even if the hook removes the node. */
typedef struct dn_widget {
    dn_ui *ui;
    dn_node node;
    void *state; /* `state_size` bytes, zero at first */
    void *user;  /* the type's, or the one given to dn_ui_register */
    dn_vec2 size;
    const dn_style *style; /* with the node's own text size, alignment and padding */
    dn_paint paint;        /* for its present state, with the node's own colours */
    bool hovered, pressed, focused, disabled, grabbing;

    const dn_node_desc *desc;  /* in `create` */
    float width;               /* in `measure`: the room for the content, or zero if not known */
    const dn_gesture *gesture; /* in `input` */
    float dt;                  /* in `update`: unscaled seconds */

    /* In `draw`. To use the canvas directly, map the widget's units through `screen`. */
    dn_canvas *canvas;
    dn_rect screen;
    float opacity;

    bool right_to_left; /* the layout is mirrored here; its padding and text are so already */
} dn_widget;

/* Every hook is optional. A type must outlive its nodes. */
typedef struct dn_widget_type {
    const char *name;  /* for messages, and its "type" in UI files */
    const char *style; /* default "box" */
    size_t state_size;
    bool focusable; /* takes the focus and the pointer */
    bool solid;     /* stops clicks and the wheel from reaching what is behind */
    bool clips;     /* its children show, and take input, only inside it */

    bool (*create)(const dn_widget *widget);     /* fails with dn_fail; then `destroy` is called */
    void (*destroy)(const dn_widget *widget);    /* the handle is stale by now */
    dn_vec2 (*measure)(const dn_widget *widget); /* the content, without padding */
    bool (*input)(const dn_widget *widget);      /* returns whether it took the gesture */
    void (*update)(const dn_widget *widget);     /* each frame, while it shows */
    void (*draw)(const dn_widget *widget);       /* before its children */
    void *user;

    void (*translate_)(const dn_widget *widget); /* the language has changed */
} dn_widget_type;

/* Adds a node, as the calls of ui.h do. */
dn_node dn_ui_add(dn_ui *ui, const dn_widget_type *type, const dn_node_desc *desc);

/* Lets UI files name a type. Unless it is NULL, `user` replaces the type's in this tree. */
bool dn_ui_register(dn_ui *ui, const dn_widget_type *type, void *user);

/* A node's state. Refused, with NULL, if the node is of another type. */
void *dn_ui_state(dn_ui *ui, dn_node node, const dn_widget_type *type);

/* Plays the node's sound, posts its command with `value`, which may be NULL, and calls its
 * callback, which may remove it. */
void dn_ui_notify(dn_ui *ui, dn_node node, dn_ui_event_kind kind, const char *value);

/* Has `measure` called again. Setting the text or the style does so already. */
void dn_ui_remeasure(dn_ui *ui, dn_node node);

/* Sends all keys, text, buttons, axes, wheel turns and pointer moves to one node as DN_GESTURE_RAW,
 * and keeps them from the rest of the tree and from the game. A null node ends the grab. So does
 * hiding, disabling or removing the node, or the window losing the focus. */
void dn_ui_grab(dn_ui *ui, dn_node node);

/* The size of some text in the widget's style. */
dn_vec2 dn_widget_measure_text(const dn_widget *widget, const char *text);

/* Refused outside `draw`. Together, the first two make a button. */
void dn_widget_draw_background(const dn_widget *widget);
void dn_widget_draw_text(const dn_widget *widget, const char *text, dn_rect area, dn_color color);
void dn_widget_draw_rect(const dn_widget *widget, dn_rect area, float radius, dn_color color);

/* The widget's area, less its padding. */
dn_rect dn_widget_content(const dn_widget *widget);

DN_END_API

#endif
