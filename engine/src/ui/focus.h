/* The focus, and the layers (modals and popups) that trap it. */
#ifndef DUNLIN_UI_FOCUS_H
#define DUNLIN_UI_FOCUS_H

#include "ui/node.h"

/* The focused node, and enough of its surroundings to find a neighbour if it goes. */
typedef struct dn_focus {
    dn_node node;
    dn_node parent;
    dn_node panel; /* the nearest solid ancestor above the parent */
    int index;
    bool borrowed; /* a click on a field took it in a tree that had none, and will give it back */
} dn_focus;

typedef struct dn_open_layer {
    dn_node node;
    dn_focus before;
} dn_open_layer;

typedef struct dn_ui_focus_state {
    dn_focus current;
    dn_node *wanted;  /* built with `focused` since the last check */
    bool ring_hidden; /* the pointer was used last */
    bool is_covered;  /* by another scene */
    bool unrevealed;  /* it has moved since the last layout */
    bool unchecked;   /* nodes have come, gone, or been hidden or disabled since the last check */
    dn_node *layers;  /* shown or not */
    dn_open_layer *open; /* bottom first */
} dn_ui_focus_state;

/* Opens and closes layers, and takes the focus, a press or a grab from nodes that can no longer
 * have them. It is put off until needed, so that a menu can be rebuilt without losing its place. */
void dn_ui_check_focus(dn_ui *ui);

/* The top layer, or NULL. */
dn_ui_node *dn_ui_top_layer(const dn_ui *ui);

/* The top layer, or else the root: all that can take input. */
dn_ui_node *dn_ui_scope(const dn_ui *ui);

dn_ui_node *dn_ui_focus_node(const dn_ui *ui);

/* The same, but in a list it is the item at the cursor, if that is built. */
dn_ui_node *dn_ui_focus_face(const dn_ui *ui);

/* `node` may be NULL. */
void dn_ui_move_focus(dn_ui *ui, dn_ui_node *node);

/* Clears a borrowed focus, and returns whether there was one. */
bool dn_ui_return_focus(dn_ui *ui);

/* By the node's own kind and content, whatever the state of its ancestors. */
bool dn_node_takes_focus(const dn_ui_node *node);

/* Searches of what can take the focus. They return NULL if there is nothing. */
dn_ui_node *dn_focus_first_in(dn_ui_node *node);
dn_ui_node *dn_focus_near_child(dn_ui_node *parent, int index);
dn_ui_node *dn_focus_next(dn_ui_node *from, bool backwards);
dn_ui_node *dn_focus_toward(const dn_ui *ui, dn_ui_node *from, dn_vec2 direction, bool wrap);

#endif
