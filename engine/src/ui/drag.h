/* Drag and drop. The pointer drags, and keys or a pad carry: what is carried follows the focus.
 * drag.c has the rules, drag_input.c the controls, and drag_draw.c the ghost and the marks. */
#ifndef DUNLIN_UI_DRAG_STATE_H
#define DUNLIN_UI_DRAG_STATE_H

#include "dunlin/ui_drag.h"
#include "ui/input.h"

/* A node, or with an index other than -1 an item of a list. Items' own nodes do not last. */
typedef struct dn_drag_end {
    dn_node node;
    int index;
} dn_drag_end;

typedef enum dn_drag_phase {
    DN_DRAG_NONE,
    DN_DRAG_ARMED, /* pressed, but not yet moved far enough */
    DN_DRAG_BY_POINTER,
    DN_DRAG_BY_FOCUS,
} dn_drag_phase;

typedef struct dn_ui_drag {
    dn_drag_phase phase;
    dn_drag_end source;
    dn_item_mark item; /* by which a list's item is found again */
    dn_node ghost;     /* a copy of that item; any other source is its own ghost */
    dn_vec2 size;      /* of the source, in units */
    dn_vec2 pressed_at;
    dn_vec2 grip; /* from the source's corner to that point */
    char *kind;

    dn_drop_filter_fn *allows;
    void *user;
} dn_ui_drag;

static inline bool dn_drag_is_active(const dn_ui_drag *drag) {
    return drag->phase >= DN_DRAG_BY_POINTER;
}

/* Notes the nearest draggable node, from `node` outwards, as the source. False if there is none. */
bool dn_drag_arm(dn_ui *ui, dn_ui_node *node);
void dn_drag_begin(dn_ui *ui, dn_drag_phase phase);
void dn_drag_cancel(dn_ui *ui);

/* Ends a drag whose source has gone, and keeps up with one that has moved in its list. */
void dn_drag_check(dn_ui *ui);

dn_drag_end dn_drag_end_of(dn_ui_node *node);
bool dn_drag_is_source(const dn_ui *ui, dn_drag_end end);

/* The node or item that a drop now would land on, whether or not it would be taken, or NULL. */
dn_ui_node *dn_drag_target(const dn_ui *ui);
bool dn_drag_is_accepted(const dn_ui *ui, dn_ui_node *target);

/* Ends the drag with a drop and returns true, or leaves it as it is if that would be refused. */
bool dn_drag_drop(dn_ui *ui);

/* The controls. Those that return a flag say whether they took the event. */
bool dn_drag_move(dn_ui *ui);
void dn_drag_release(dn_ui *ui);
bool dn_drag_press(dn_ui *ui, const dn_raw_event *event, dn_intent intent);
void dn_drag_update(dn_ui *ui, float dt);

/* `target` is what dn_drag_target gave. */
void dn_drag_draw_mark(const dn_widget *widget, const dn_ui_node *target);
void dn_drag_draw_ghost(dn_ui *ui, dn_canvas *canvas);

#endif
