/* What dropdowns and tabs share: a list of options, one of which is chosen. The node's value is its
 * index, and the node's text is its text. */
#ifndef DUNLIN_UI_WIDGETS_OPTIONS_H
#define DUNLIN_UI_WIDGETS_OPTIONS_H

#include "core/id_map.h"
#include "ui/node.h"

typedef struct dn_option {
    char *text;
    char *value;
} dn_option;

/* The state of such a widget starts with this. */
typedef struct dn_options {
    dn_option *list;
    dn_id_map indices; /* of the first option that has each text or value */
} dn_options;

/* Hooks. Creating fails if there are no options. */
bool dn_options_create(const dn_widget *widget);
void dn_options_destroy(const dn_widget *widget);
void dn_options_translate(const dn_widget *widget);
bool dn_options_set_text(dn_ui *ui, dn_ui_node *node, const char *text);
void dn_options_set_value(dn_ui *ui, dn_ui_node *node, float value);

/* The player's choice: sets the value, and tells the game if that changed it. */
void dn_options_choose(dn_ui *ui, dn_ui_node *node, int index);

/* Builds the node that stands for one option, whose ID ends in its index. */
dn_ui_node *dn_options_build_item(dn_ui *ui, dn_ui_node *node, int index,
                                  const dn_stock_widget *stock, dn_node_desc desc);

static inline int dn_options_count(dn_ui_node *node) {
    return (int)arrlen(((const dn_options *)dn_node_state(node))->list);
}

#endif
