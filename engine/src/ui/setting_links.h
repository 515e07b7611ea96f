/* A widget whose command sets a value, as `setting name` does, shows what that value holds. */
#ifndef DUNLIN_UI_SETTING_LINKS_H
#define DUNLIN_UI_SETTING_LINKS_H

#include "ui/node.h"

/* Links a new node, if it is a widget and has a command of that sort. */
void dn_ui_link_setting(dn_ui *ui, dn_ui_node *node);

/* Brings linked widgets up to date, but for those whose own change is still on its way. */
void dn_ui_show_settings(dn_ui *ui);

void dn_ui_free_setting_links(dn_ui *ui);

#endif
