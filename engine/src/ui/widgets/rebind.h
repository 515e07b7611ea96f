/* The list in which a player rebinds controls. rebind.c builds it, rebind_cell.c is the widget for
 * one slot, rebind_listen.c waits for the player's choice, and rebind_edit.c acts on it. */
#ifndef DUNLIN_UI_WIDGETS_REBIND_H
#define DUNLIN_UI_WIDGETS_REBIND_H

#include "dunlin/ui_custom.h"
#include "input/controls.h"

typedef struct dn_rebind_list dn_rebind_list;

typedef struct dn_rebind_cell {
    dn_rebind_list *list;
    dn_node node;
    const dn_control *control;
    dn_device device;
    int index;
    dn_source shown;
} dn_rebind_cell;

/* The wait for a key or button. */
typedef struct dn_rebind_wait {
    dn_rebind_cell *cell; /* NULL when the list is not waiting */
    float seconds;
    unsigned modifiers;              /* pressed during the wait */
    bool leaning[DN_PAD_AXIS_COUNT]; /* sticks that were already pushed when it began */
    dn_source settling;              /* the stick just chosen, which has yet to come back */
} dn_rebind_wait;

struct dn_rebind_list {
    dn_ui *ui;
    dn_node node;
    char *id;
    dn_controls *controls;
    int player;

    int action_count;      /* when the rows were made */
    uint64_t change_count; /* when the cells were last filled */
    int columns[DN_DEVICE_COUNT];
    dn_rebind_cell **cells;
    dn_node status, reset, clear, cancel;

    bool confirming_reset;
    dn_rebind_wait wait;
};

extern const dn_widget_type dn_rebind_cell_type;

static inline dn_source dn_rebind_cell_source(const dn_rebind_cell *cell) {
    return cell->control->bound[cell->device][cell->index];
}

/* Shows the present bindings and the usual hint. If the player has just edited a cell, the others
 * that changed with it are marked. */
void dn_rebind_show(dn_rebind_list *list, const dn_rebind_cell *edited);

/* Shows the buttons for waiting, or the usual one. */
void dn_rebind_show_buttons(dn_rebind_list *list, bool waiting);

/* The status line. News stands out from a hint. */
void dn_rebind_say(dn_rebind_list *list, bool news, const dn_phrase *phrase);

/* Both end by calling the game, which may remove the list. Resetting asks first. */
void dn_rebind_assign(dn_rebind_cell *cell, dn_source source);
void dn_rebind_press_reset(dn_rebind_list *list);

void dn_rebind_wait_begin(dn_rebind_cell *cell);
void dn_rebind_wait_cancel(dn_rebind_list *list);
void dn_rebind_wait_update(dn_rebind_list *list, float dt);

/* May call the game, as dn_rebind_assign does. */
void dn_rebind_wait_handle(dn_rebind_list *list, const dn_raw_event *event);

/* How much of its time a cell's wait has left, from 1 to 0, or zero if it is not waiting. */
float dn_rebind_wait_left(const dn_rebind_cell *cell);

#endif
