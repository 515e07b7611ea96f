/* A node of the tree, and what the stock widgets can do beyond the public hooks. */
#ifndef DUNLIN_UI_NODE_H
#define DUNLIN_UI_NODE_H

#include "core/array.h"
#include "dunlin/ui_custom.h"
#include "translation/translator.h"
#include "ui/layout/box.h"

typedef struct dn_ui_node dn_ui_node;

typedef struct dn_stock_widget {
    dn_widget_type type;
    bool floats; /* it is a layer: it lies over the whole tree, and takes all input */
    bool
        is_sheer; /* a layer that dims nothing, and leaves the game the keys that it does not use */
    bool scrolls;
    bool mirrors_itself;     /* the others work from the left, and are turned round for them */
    bool updates_with_focus; /* only while it, or a layer of its own, has the focus */
    bool has_flow;           /* it ignores the flow that it is given, for `flow` */
    dn_flow flow;

    /* In place of an input hook, for a widget that takes no other gesture. */
    void (*activate)(const dn_widget *widget);

    /* These replace storing what the caller gave. The first fails with dn_fail. */
    bool (*set_text)(dn_ui *ui, dn_ui_node *node, const char *text);
    void (*set_value)(dn_ui *ui, dn_ui_node *node, float value);

    /* `child` has come, gone or moved. */
    void (*child_changed)(dn_ui *ui, dn_ui_node *node, dn_ui_node *child);

    /* After its file has reloaded, it takes over what the game gave the node that it replaces. */
    void (*inherit)(dn_ui *ui, dn_ui_node *node, dn_ui_node *old);
} dn_stock_widget;

/* Enough to know an item of a list again. */
typedef struct dn_item_mark {
    uint64_t hash;
    int count; /* of the list, when it was last seen */
} dn_item_mark;

/* Each of a button's states may have its own image. */
typedef struct dn_node_images {
    dn_id normal, hover, pressed, disabled;
    dn_rect source;
} dn_node_images;

/* What a UI file gave a node. Where the node differs from it, play or the game has had a say. */
typedef struct dn_node_origin {
    uint32_t mount; /* zero for a node that no file made */
    dn_id text;     /* hashed */
    dn_id image;
    float value;
    int style;
    bool hidden, disabled;
} dn_node_origin;

/* What a node that follows the language keeps. */
typedef struct dn_node_phrases {
    dn_kept_phrase text, tooltip;
    bool translates; /* its options and its placeholder */
    char *context;
} dn_node_phrases;

struct dn_ui_node {
    dn_box box; /* first, so that a box is its node */
    dn_node handle;
    const dn_widget_type *type;
    const dn_stock_widget *stock; /* never NULL; all zero for a game's own widget */
    void *type_user;

    char *id;
    char *command;
    dn_ui_event_fn *on_event;
    void *user;

    char *text; /* arrays that keep their storage; see dn_chars_set */
    char *tooltip;
    dn_node_phrases *phrases; /* NULL if it has never had one */
    uint64_t text_version;    /* see dn_text_source */
    float value;
    dn_node_images images;

    int style;
    int style_user;   /* its place among that style's users */
    dn_layout layout; /* as it was given */
    dn_optional_number text_size;
    dn_align text_align;
    bool wraps;
    bool markup;
    dn_id sound;
    dn_look look;
    double scroll;                        /* see dn_node_scrolled */
    double unbuilt_before, unbuilt_after; /* the lengths of a list's rows that have no nodes */
    dn_node_origin origin;

    char *drag; /* an array, as `text` is */
    char *accepts, *drop;
    char *field;
    dn_node face;           /* what shows the focus in its place: the item at a list's cursor */
    dn_node model;          /* the node of a list's template that it is a copy of */
    uint64_t model_version; /* of that node's text */

    bool hidden;
    bool concealed; /* by its parent, as the page of another tab is */
    bool disabled;
    bool removed;     /* its handle is stale, and its memory goes once no callback is running */
    bool is_internal; /* to its parent widget, so clearing the parent leaves it */
    bool prefers_focus;
    int preferences; /* how many do so among it and its descendants */
    bool is_open;    /* scratch, for a layer */
    bool hangs;      /* a layer that hangs below its parent, rather than at its anchor */

    max_align_t state[];
};

static inline dn_ui_node *dn_node_parent(const dn_ui_node *node) {
    return (dn_ui_node *)node->box.parent;
}

static inline int dn_node_child_count(const dn_ui_node *node) {
    return dn_children_count(&node->box.children, DN_CHILD_ANY);
}

static inline dn_ui_node *dn_node_child(const dn_ui_node *node, int index) {
    return (dn_ui_node *)dn_children_at(&node->box.children, DN_CHILD_ANY, index);
}

/* Where a node lies in its parent's list. Slots are in order, and last while a callback runs. */
static inline int dn_node_slot_in_parent(const dn_ui_node *node) {
    return node->box.child.slot;
}

/* The nearest child that takes space, from `slot` on in steps of 1 or -1, or NULL. */
static inline dn_ui_node *dn_node_shown_from(const dn_ui_node *node, int slot, int step) {
    return (dn_ui_node *)dn_children_shown_from(&node->box.children, slot, step);
}

static inline dn_ui_node *dn_node_next_shown(const dn_ui_node *node, int step) {
    return dn_node_shown_from(dn_node_parent(node), dn_node_slot_in_parent(node) + step, step);
}

/* The parent that a node is drawn in and passes gestures to. Layers have none. */
static inline dn_ui_node *dn_node_container(const dn_ui_node *node) {
    return node->box.floats ? NULL : dn_node_parent(node);
}

static inline dn_ui_node *dn_widget_node(const dn_widget *widget) {
    return (dn_ui_node *)((char *)widget->state - offsetof(dn_ui_node, state));
}

static inline void *dn_node_state(dn_ui_node *node) {
    return node->state;
}

/* What its text is made from, or NULL if that is shown as it is. */
static inline const dn_phrase *dn_node_phrase(const dn_ui_node *node) {
    return node->phrases && node->phrases->text.phrase.text ? &node->phrases->text.phrase : NULL;
}

void dn_node_free_phrases(dn_ui_node *node);

/* Whether its hooks' x runs from the right of the screen. */
static inline bool dn_widget_is_turned(const dn_widget *widget) {
    const dn_stock_widget *stock = dn_widget_node(widget)->stock;
    return widget->right_to_left && stock->type.name && !stock->mirrors_itself;
}

static inline bool dn_node_drags_or_accepts(const dn_ui_node *node) {
    return node->accepts || (node->drag && *node->drag);
}

/* These take the ancestors into account. */
bool dn_node_is_shown(const dn_ui_node *node);
bool dn_node_is_enabled(const dn_ui_node *node);
bool dn_node_is_usable(const dn_ui_node *node);

/* Whether `node`, which may be NULL, is `ancestor` or is drawn inside it. */
bool dn_node_is_within(const dn_ui_node *node, const dn_ui_node *ancestor);

/* Adds a subtree's `preferences` to those of its ancestors, or with -1 takes them away. */
void dn_node_share_preferences(const dn_ui_node *node, int sign);

/* Its place among its siblings. */
int dn_node_index(const dn_ui_node *node);

/* Text in a dynamic array, which is NULL until it first holds any. Setting it returns whether it
 * changed, and allocates only to grow. */
bool dn_chars_set(char **chars, const char *text);

/* As that, for the node's own text. */
bool dn_node_set_text(dn_ui_node *node, const char *text);

static inline const char *dn_chars_text(const char *chars) {
    return chars ? chars : "";
}

#endif
