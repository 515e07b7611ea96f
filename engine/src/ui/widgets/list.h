/* The list widget. It is a scroll view that holds nodes for only the rows in view, and tells
 * geometry.h how much is unbuilt before and after them. When the view moves on by a row, each node
 * is given another item. So nothing that must last refers to those nodes: the cursor and a drag
 * keep indices.
 *
 *     list.c         which rows are built, and where they are
 *     list_input.c   the cursor
 *     list_item.c    an item's node, and its copy of the template
 *     list_data.c    reading the game's data */
#ifndef DUNLIN_UI_WIDGETS_LIST_H
#define DUNLIN_UI_WIDGETS_LIST_H

#include "core/field_path.h"
#include "ui/widgets/widgets.h"

typedef struct dn_list_state {
    dn_scroll_state scroll; /* first, for the scroll view's hooks */
    char *items, *key_field, *drag_field, *item_style;
    dn_vec2 given_size; /* of an item */
    dn_vec2 grown_size; /* the largest that any has needed */
    dn_style sized_for; /* the items' style, and the screen, when that was found */
    dn_vec2 screen;

    dn_ui_node **nodes; /* whole rows; those past the last item are invisible */
    int count;          /* of items, when they were last read */
    int first;          /* the index that nodes[0] shows */
    int cursor;

    bool is_unread;       /* since the last frame */
    bool is_outdated;     /* the template has changed */
    bool reveals_cursor;  /* once the rows are next placed */
    bool game_gives_text; /* so an item's own text is left alone */
    bool has_looked;      /* for its data */
    bool has_complained;
    bool game_gives_items; /* in place of the desc's */
} dn_list_state;

/* A list or an array, as it is until play next runs. */
typedef struct dn_item_span {
    dn_pool *pool;
    dn_field item;
    const char *data;
    int count;
} dn_item_span;

extern const dn_stock_widget dn_item_widget;

static inline dn_list_state *dn_list_of(dn_ui_node *node) {
    return dn_node_state(node);
}

static inline int dn_item_index(dn_ui_node *item) {
    return *(int *)dn_node_state(item);
}

/* An item of a column is a line, and any other is a tile. */
static inline dn_flow dn_item_flow(const dn_ui_node *list) {
    return list->layout.flow == DN_FLOW_COLUMN ? DN_FLOW_ROW : DN_FLOW_OVERLAY;
}

/* From one row's start to the next. */
double dn_list_pitch(dn_ui_node *list);

/* The node that shows an item, or NULL if it is not built. */
dn_ui_node *dn_list_node_of(dn_ui_node *list, int index);

/* For a point on the list itself: the item beside it or, past the last, the list. */
dn_ui_node *dn_list_target_at(const dn_ui *ui, dn_ui_node *list, dn_vec2 point);

bool dn_list_input(const dn_widget *widget);
void dn_list_put_cursor(dn_ui *ui, dn_ui_node *list, int index);
void dn_list_activate(dn_ui *ui, dn_ui_node *list, int index);

/* Logs dn_error, but only once for a list, since it reads its data in every frame. */
void dn_list_complain(dn_ui_node *list);

/* There are none if they cannot be found. */
dn_item_span dn_items_read(const dn_ui *ui, dn_ui_node *list);

/* A field of an item, or with "." or NULL all of it. Complains, with a NULL `at`, if it has none.
 */
dn_reached dn_items_reach(dn_ui_node *list, const dn_item_span *items, int index, const char *path);

/* A value as the player reads it, until the next call. */
const char *dn_items_text(dn_ui *ui, const dn_item_span *items, dn_reached value);

/* Note an item, and find it again after the list has changed. False if it is not there. */
bool dn_items_mark(const dn_ui *ui, dn_ui_node *list, int index, dn_item_mark *mark);
bool dn_items_follow(const dn_ui *ui, dn_ui_node *list, dn_item_mark *mark, int *index);

/* NULL on failure, of which they have complained. */
dn_ui_node *dn_item_build(dn_ui *ui, dn_ui_node *list, dn_layout layout);
dn_ui_node *dn_item_build_ghost(dn_ui *ui, dn_ui_node *list, dn_vec2 size);

/* `index` may be past the end. */
void dn_item_show(dn_ui *ui, dn_ui_node *item, const dn_item_span *items, int index);
void dn_item_show_ghost(dn_ui *ui, dn_ui_node *list, dn_ui_node *ghost, int index);

#endif
