/* A scrolling list or grid widget, bound to a DN_LIST (list.h) or an array of any length. It builds
 * only the items in view, and finds its data by name in each frame, so it follows changes, loads
 * and rewinds.
 *
 *     dn_node bag = dn_ui_list(ui, &(dn_node_desc){.id = "bag", .items = "state.bag",
 *                                                  .command = "use"});
 *     dn_ui_label(ui, &(dn_node_desc){.parent = bag, .field = "name"});
 *
 * Its children are a template, of which each item in view gets a copy. The list takes the focus as
 * a whole, and its value is the index of the item under its cursor. */
#ifndef DUNLIN_UI_LIST_H
#define DUNLIN_UI_LIST_H

#include "dunlin/ui.h"

DN_BEGIN_API

/* A column, a row or a grid, by `layout.flow`. Its command gets the index of an activated item. */
dn_node dn_ui_list(dn_ui *ui, const dn_node_desc *desc);

/* Shows another list, named as by `items` in the desc, from its start. */
void dn_ui_set_items(dn_ui *ui, dn_node list, const char *items);

/* The index of the item that a node shows or is a part of. -1 for any other node, null included. */
int dn_ui_item_index(const dn_ui *ui, dn_node node);

/* An item's copy of the template's node that has this ID. Refused if there is none. */
dn_node dn_ui_item_part(const dn_ui *ui, dn_node item, const char *id);

DN_END_API

#endif
