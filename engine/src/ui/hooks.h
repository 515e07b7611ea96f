/* Calling a widget's hooks, and telling the game what a widget did. */
#ifndef DUNLIN_UI_HOOKS_H
#define DUNLIN_UI_HOOKS_H

#include "ui/node.h"

/* What a hook is given, with the style that it points to. */
typedef struct dn_widget_call {
    dn_widget widget;
    dn_style style;
} dn_widget_call;

/* Fills `hook` for a node as it is now, and returns its widget. */
dn_widget *dn_widget_call_prepare(dn_widget_call *hook, dn_ui *ui, dn_ui_node *node);

/* One of a style's paints, for the state that a widget is in. */
dn_paint dn_widget_paint_of(const dn_widget *widget, const dn_style *style);

/* Each returns whether the gesture was taken. `node` may be NULL. The second goes on to the node's
 * containers. */
bool dn_ui_send(dn_ui *ui, dn_ui_node *node, dn_gesture gesture);
bool dn_ui_bubble(dn_ui *ui, dn_ui_node *node, dn_gesture gesture);

/* The steps of dn_ui_notify. */
void dn_ui_play_sound(dn_ui *ui, const dn_ui_node *node);
void dn_ui_post(dn_ui *ui, const char *command, const char *value);
void dn_ui_call_back(dn_ui *ui, dn_ui_node *node, dn_ui_event_kind kind, const char *value);

/* Calls a node's callback. It fills in what the node knows, and the node itself if that is null. */
void dn_ui_raise(dn_ui *ui, dn_ui_node *node, dn_ui_event event);

void dn_ui_play_focus_sound(dn_ui *ui, const dn_ui_node *node);

#endif
