/* A retained tree of widgets, which works by mouse, keyboard and pad. Each scene has one.
 *
 *     dn_node menu = dn_ui_panel(ui, NULL);
 *     dn_ui_label(ui, &(dn_node_desc){.parent = menu, .text = "Paused", .style = "heading"});
 *     dn_ui_button(ui, &(dn_node_desc){.parent = menu, .id = "pause.resume", .text = "Resume",
 *                                      .command = "pop", .focused = true});
 *     dn_ui_set_back(ui, "pop");
 *
 * Strings and lists are copied. A null or stale node is refused, except where a call says that it
 * is not. Any node may be added, changed or removed inside any callback. Use all of this from the
 * main thread. */
#ifndef DUNLIN_UI_H
#define DUNLIN_UI_H

#include "dunlin/phrase.h"
#include "dunlin/tween_desc.h"
#include "dunlin/ui_layout.h"

DN_BEGIN_API

typedef struct dn_ui dn_ui;

/* All zero is null. Once its node is removed, a handle is never valid again. */
typedef struct dn_node {
    uint32_t index;
    uint32_t generation;
} dn_node;

#define DN_NO_NODE (DN_LITERAL(dn_node){0, 0})

static inline bool dn_node_equal(dn_node a, dn_node b) {
    return a.index == b.index && a.generation == b.generation;
}

typedef enum dn_ui_event_kind {
    DN_UI_ACTIVATED = 1, /* a button was pressed */
    DN_UI_CHANGED = 2,   /* the player changed a value, or a field's text */
    DN_UI_SUBMITTED = 3, /* the player finished editing a field */
    DN_UI_DISMISSED = 4, /* the player backed out of a modal, which is now hidden */
    DN_UI_TWEENED = 5,   /* a tween that names an event ended; `text` is the name */
    DN_UI_ITEM = 6,      /* each frame, for each item of a list in view: fill in `node` */
} dn_ui_event_kind;

/* What the player did. Calls that set a value raise no event. */
typedef struct dn_ui_event {
    dn_ui *ui;
    dn_node node;
    dn_ui_event_kind kind;
    float value;      /* as dn_ui_value gives it */
    const char *text; /* what the command gets as its value, or ""; valid until the node changes */
    void *user;

    int index;        /* of the item, in an event of a list */
    const void *item; /* with DN_UI_ITEM: its data */
} dn_ui_event;

typedef void dn_ui_event_fn(const dn_ui_event *event);

/* A list of strings for `options` and `values`. */
#define DN_OPTIONS(...) DN_ARRAY(dn_option_, __VA_ARGS__, NULL)
typedef const char *dn_option_;

/* Describes a node of any kind. A widget ignores the fields that it has no use for. */
typedef struct dn_node_desc {
    dn_node parent;    /* null is the root: an overlay that covers the screen */
    const char *id;    /* for dn_ui_find and scripts, such as "title.play"; unique in the tree */
    const char *text;  /* UTF-8, shown as it is */
    const char *style; /* the name of one of the theme's styles; by default the widget's own */
    dn_layout layout;

    /* Posted when a button is pressed, a value changes, a field is submitted or a modal is
     * dismissed. A widget's value becomes one more argument. */
    const char *command;
    dn_ui_event_fn *on_event; /* called at once; play that is to replay should use `command` */
    void *user;

    const char *tooltip;
    bool hidden;   /* takes no space and no input, with its children */
    bool disabled; /* takes no input, with its children */
    bool focused;  /* starts with the focus, so that keys and pads steer this tree */

    /* Text. */
    dn_optional_number text_size; /* default: the style's */
    dn_optional_color color;      /* of text, an image or a bar; default: the style's */
    dn_align text_align;          /* by default, the style's */
    bool wrap;                    /* a label breaks its lines to fit */

    /* Images and buttons. A state without an image of its own uses `image`. */
    dn_id image, hover_image, pressed_image, disabled_image;
    dn_rect source; /* the part of the image to show; all zero is all of it */
    dn_id sound;    /* played on activation; zero is the theme's */

    /* Values. A checkbox is 0 or 1; a dropdown or tabs hold the index of an option. */
    float value;
    float min;                  /* of a slider or progress bar */
    dn_optional_number max;     /* default: 1 if `min` is zero, and otherwise 0 */
    float step;                 /* a slider's values are multiples of it from `min` */
    const char *const *options; /* what a dropdown or tabs show; ends in NULL */
    const char *const *values;  /* what their command gets instead of the option's text */

    /* Text fields. */
    const char *placeholder;
    int max_length; /* in code points; default 256 */

    /* Dialogs that need no code. */
    const char *opens; /* the ID of a node, usually a hidden modal, that a button shows */
    bool closes;       /* a button hides the modal that it is in */

    /* Texts that follow the player's language. */
    const dn_phrase *phrase; /* in place of `text` */
    bool translate;      /* translates `tooltip`, `placeholder`, `options` and any fixed `text` */
    const char *context; /* of those translations */

    /* Drag and drop; see ui_drag.h. */
    const char *drag;    /* the kind of thing that it, or each item of a list, offers: one word */
    const char *accepts; /* the kinds that may be dropped on it, between spaces */
    const char *drop;    /* the command that a drop on it posts */

    /* Lists; see ui_list.h. */
    const char *items;      /* the path of the data, such as "state.bag" or "hero.Pack.slots" */
    dn_vec2 item_size;      /* a side that is zero fits the largest item so far */
    const char *item_style; /* default "item" */
    const char *key_field;  /* what tells one item from another; by default, all of it */
    const char *drag_field; /* holds an item's kind, in place of `drag`; "" and "none" stay put */
    const char *field;      /* in a list's template: what it shows of the item; "." is all */

    bool markup; /* its text and options have tags, as in dn_text_style. A field's never do */

    /* Dialogue boxes; see ui_dialogue.h. */
    const char *speaker;
    const char *action;              /* one of the game's, whose keys and buttons also answer */
    dn_optional_number reveal_delay; /* seconds for each grapheme; default 0.025 */
} dn_node_desc;

/* Each adds a node after its parent's other children. `desc` may be NULL. They give a null node if
 * the desc is refused, such as for an ID in use, an unknown style or a depth past 128. */

/* Containers that draw nothing and let clicks through. */
dn_node dn_ui_column(dn_ui *ui, const dn_node_desc *desc);
dn_node dn_ui_row(dn_ui *ui, const dn_node_desc *desc);
dn_node dn_ui_grid(dn_ui *ui, const dn_node_desc *desc);
dn_node dn_ui_overlay(dn_ui *ui, const dn_node_desc *desc);

/* Containers that stop clicks. They arrange their children by `layout.flow`. */
dn_node dn_ui_panel(dn_ui *ui, const dn_node_desc *desc);
dn_node dn_ui_scroll(dn_ui *ui, const dn_node_desc *desc); /* sideways if it is a row */
dn_node dn_ui_tabs(dn_ui *ui, const dn_node_desc *desc);   /* child N is the page of option N */
dn_node dn_ui_modal(dn_ui *ui, const dn_node_desc *desc);  /* takes all input while it shows */

dn_node dn_ui_label(dn_ui *ui, const dn_node_desc *desc);
dn_node dn_ui_image(dn_ui *ui, const dn_node_desc *desc);
dn_node dn_ui_progress(dn_ui *ui, const dn_node_desc *desc);

dn_node dn_ui_button(dn_ui *ui, const dn_node_desc *desc);
dn_node dn_ui_checkbox(dn_ui *ui, const dn_node_desc *desc);
dn_node dn_ui_slider(dn_ui *ui, const dn_node_desc *desc);
dn_node dn_ui_dropdown(dn_ui *ui, const dn_node_desc *desc);
dn_node dn_ui_field(dn_ui *ui, const dn_node_desc *desc);

/* A dropdown of the game's languages, each under its own name, for the setting `language`. */
dn_node dn_ui_languages(dn_ui *ui, const dn_node_desc *desc);

/* Adds the tree in a "ui" asset under `parent`, which may be null, and returns its top node. On
 * failure it logs why, adds nothing, and returns a null node. */
dn_node dn_ui_load(dn_ui *ui, dn_node parent, dn_id asset);

/* Removes a node with its children, or only the children. Removing a node again does nothing, and
 * clearing the null node empties the tree. */
void dn_ui_remove(dn_ui *ui, dn_node node);
void dn_ui_clear(dn_ui *ui, dn_node node);

/* One hash look-up, cheap enough for every frame. A miss gives a null node and sets dn_error. */
dn_node dn_ui_find(const dn_ui *ui, const char *id);

bool dn_ui_alive(const dn_ui *ui, dn_node node);

/* Null for a child of the root. */
dn_node dn_ui_parent(const dn_ui *ui, dn_node node);

/* The text of a label, button, checkbox or field, or the chosen option of a dropdown or tabs. Valid
 * until the node changes. */
const char *dn_ui_text(const dn_ui *ui, dn_node node);

/* Setting what is already there costs a comparison, so these can be called every frame. Giving text
 * to a dropdown or tabs chooses the option that has that text or value. An unknown style, a bad
 * layout and a number that is not finite are refused. */
void dn_ui_set_text(dn_ui *ui, dn_node node, const char *text);
void dn_ui_format(dn_ui *ui, dn_node node, const char *format, ...) DN_PRINTF(3, 4);
void dn_ui_set_value(dn_ui *ui, dn_node node, float value); /* brought into range */
void dn_ui_set_image(dn_ui *ui, dn_node node, dn_id image, dn_rect source);
void dn_ui_set_style(dn_ui *ui, dn_node node, const char *style);
void dn_ui_set_tooltip(dn_ui *ui, dn_node node, const char *text);
void dn_ui_set_layout(dn_ui *ui, dn_node node, const dn_layout *layout);
void dn_ui_set_visible(dn_ui *ui, dn_node node, bool visible);
void dn_ui_set_enabled(dn_ui *ui, dn_node node, bool enabled);

/* The node shows the phrase in the player's language, until it is given another text. These too can
 * be called every frame. Refused for the text of a field, a dropdown or tabs. */
void dn_ui_set_phrase(dn_ui *ui, dn_node node, const dn_phrase *phrase);
void dn_ui_set_tooltip_phrase(dn_ui *ui, dn_node node, const dn_phrase *phrase);

float dn_ui_value(const dn_ui *ui, dn_node node);
dn_layout dn_ui_layout(const dn_ui *ui, dn_node node);

/* False also if an ancestor is hidden or disabled. */
bool dn_ui_visible(const dn_ui *ui, dn_node node);
bool dn_ui_enabled(const dn_ui *ui, dn_node node);

/* Where the node is on the screen, in logical pixels, after laying out what has changed. */
dn_rect dn_ui_rect(dn_ui *ui, dn_node node);

/* The topmost node that shows at a point, in logical pixels, even one that lets clicks through.
 * Bare containers do not count, nor does what a modal covers. Null if there is none. */
dn_node dn_ui_node_at(dn_ui *ui, dn_vec2 point);

/* Scrolls the views around a node until it shows. */
void dn_ui_reveal(dn_ui *ui, dn_node node);

/* Replaces the node's callback, which is how a loaded tree gets one. */
void dn_ui_listen(dn_ui *ui, dn_node node, dn_ui_event_fn *on_event, void *user);

/* Gives the focus to a node, or to the first thing in it that can take it. It fails if there is
 * none, or a modal is in the way. With a null node nothing has the focus, and keys and pads go to
 * the game. */
bool dn_ui_focus(dn_ui *ui, dn_node node);
dn_node dn_ui_focused(dn_ui *ui);

/* The control that the player is looking at, for a preview of what it would do: the one under the
 * pointer or, if keys or a pad steered last, the one with the focus. Null if there is none. */
dn_node dn_ui_highlighted(dn_ui *ui);

/* The command for an Escape or pad b that no widget takes. With NULL they go to the game. */
void dn_ui_set_back(dn_ui *ui, const char *command);

/* How a node is shown. None of it affects layout, and the pointer follows offset and scale. */
typedef struct dn_look {
    float opacity;           /* with its children; starts at 1 */
    dn_vec2 offset;          /* with its children */
    float scale;             /* with its children, about its centre; starts at 1 */
    dn_optional_color color; /* as in dn_node_desc */
    dn_optional_color fill;  /* of its background; default: the style's */

    dn_optional_number reveal; /* how many graphemes of its text show; default: all */
} dn_look;

DN_TYPE_DECLARE(dn_look);

/* Returns a look to read or write until the node is removed, or NULL. */
dn_look *dn_ui_look(dn_ui *ui, dn_node node);

/* Moves a field of the node's look, on unscaled time. `from` applies at once, so a node that fades
 * in after a delay does not show meanwhile. Where two tweens move one field, the newer wins.
 * Refuses a field that a dn_look lacks. */
bool dn_ui_tween(dn_ui *ui, dn_node node, const dn_tween_desc *desc);

/* Runs up to DN_TWEEN_STEP_LIMIT tweens one after another, and then all of them `repeat` more
 * times. */
bool dn_ui_tween_sequence(dn_ui *ui, dn_node node, const dn_tween_desc *steps, int count,
                          int repeat);

/* Stops the node's tweens where they are. */
void dn_ui_tween_cancel_all(dn_ui *ui, dn_node node);

DN_END_API

#endif
