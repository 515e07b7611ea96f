/* Drag and drop between widgets, by mouse, touch, keys and pad. A node's desc says what it offers
 * and what it takes, and a drop reaches play as a command, so it records and replays.
 *
 *     dn_ui_image(ui, &(dn_node_desc){.id = "sword", .image = sword, .drag = "weapon"});
 *     dn_ui_panel(ui, &(dn_node_desc){.id = "hand", .accepts = "weapon tool", .drop = "equip"});
 *
 * The drop posts `equip sword -1 hand -1`. The UI moves nothing: that is for the command to do. */
#ifndef DUNLIN_UI_DRAG_H
#define DUNLIN_UI_DRAG_H

#include "dunlin/command.h"
#include "dunlin/ui.h"

DN_BEGIN_API

/* Where a drag starts and ends: a node's ID and, in a list, the item's index, or else -1. Past the
 * last item of a list, `to_index` is the count. */
typedef struct dn_drop {
    const char *from;
    int from_index;
    const char *to;
    int to_index;
} dn_drop;

/* Give a drop's command this `usage`. In it, dn_command_drop reads those four arguments, which come
 * after any of the command's own. */
#define DN_DROP_USAGE "FROM INDEX TO INDEX"
bool dn_command_drop(const dn_command_call *call, dn_drop *drop);

/* Changes the kind of thing that a node offers. With NULL it cannot be dragged. */
void dn_ui_set_drag(dn_ui *ui, dn_node node, const char *kind);

/* A drop that the player could make. */
typedef struct dn_drag {
    const char *kind;
    dn_drop drop;
    void *user;
} dn_drag;

/* Lets the game refuse drops whose kind a target accepts. It is asked in each frame of a drag about
 * each such target in view, and must change nothing. NULL refuses none. */
typedef bool dn_drop_filter_fn(const dn_drag *drag);
void dn_ui_filter_drops(dn_ui *ui, dn_drop_filter_fn *allows, void *user);

/* Whether something is being dragged. */
bool dn_ui_dragging(const dn_ui *ui);

DN_END_API

#endif
