/* What the owner of a UI tree does: make it, feed it events, and run its passes. */
#ifndef DUNLIN_UI_HOST_H
#define DUNLIN_UI_HOST_H

#include "core/module.h"
#include "dunlin/audio.h"
#include "dunlin/command.h"
#include "dunlin/controls.h"
#include "dunlin/translation.h"
#include "dunlin/ui_custom.h"

/* What the player used last. Trees share it, so that a menu knows what opened it. */
typedef struct dn_ui_activity {
    bool pressed_last; /* a key or a pad, the game's too, since the pointer last stirred */
    bool clicked_last; /* a mouse button, since a key or a pad */
} dn_ui_activity;

/* dn_ui_handle does this too, so it is needed only for events that may reach no tree. */
void dn_ui_activity_note(dn_ui_activity *activity, const dn_raw_event *event);

typedef struct dn_ui_data {
    const char *path;
    dn_value value; /* has no data if it does not exist just now */
    struct dn_pool *pool;
} dn_ui_data;

/* Finds the value that the start of a list's `items` names, and leaves the path into it. Fails if
 * there can never be one. */
typedef bool dn_ui_data_fn(dn_ui_data *data, void *user);

/* All of these must outlive the tree. */
typedef struct dn_ui_desc {
    dn_assets *assets;
    dn_commands *commands;     /* optional */
    dn_sounds *sounds;         /* optional */
    dn_ui_activity *activity;  /* optional */
    dn_translator *translator; /* optional */
    dn_id theme;               /* one that fails to load is logged, and the default is used */
    dn_vec2 screen;            /* in logical pixels; default 1280x720 */
    float scale;               /* default 1 */
    dn_ui_data_fn *find_data;  /* without it, lists are empty */
    void *data_user;

    const dn_controls *controls; /* optional */
} dn_ui_desc;

/* It has the asset kinds "ui" and "theme". */
extern const dn_module dn_ui_module;

dn_ui *dn_ui_create(const dn_ui_desc *desc);

/* Not from inside one of its own callbacks. */
void dn_ui_destroy(dn_ui *ui);

/* Costs nothing if neither has changed. */
void dn_ui_set_screen(dn_ui *ui, dn_vec2 size, float scale);

/* Takes an event whose position is in logical pixels, and returns whether the UI consumed it.
 * Pointer moves never are, so that the game always knows where the pointer is. A release is
 * consumed exactly if its press was. A DN_RAW_FINGER changes nothing, and is consumed if a press
 * there would be: fingers act through pointer events that have `touch` set. */
bool dn_ui_handle(dn_ui *ui, const dn_raw_event *event);

/* Runs repeats, tweens and widgets on unscaled time, and lays out what has changed. */
void dn_ui_update(dn_ui *ui, float dt);

/* The canvas must be in a screen pass. */
void dn_ui_draw(dn_ui *ui, dn_canvas *canvas);

/* Covers the screen with a colour, over the tree and under its layers, such as a dialogue box. */
void dn_ui_set_curtain(dn_ui *ui, dn_color color);

/* False also for a null or stale node. */
bool dn_ui_is_dialogue(const dn_ui *ui, dn_node node);

/* If the node is a dialogue box whose line has that command, clears all of that line and hides the
 * box. A text that the box has been given since stays, and shows. */
void dn_ui_take_back_line(dn_ui *ui, dn_node node, const char *command);

/* Ends hovering, presses, repeats, grabs, editing and popups, for when the tree stops getting
 * input. The focus stays. */
void dn_ui_cancel(dn_ui *ui);

/* A tree that another scene covers highlights nothing. Uncovering it resumes it. */
void dn_ui_set_covered(dn_ui *ui, bool covered);

/* For when the player comes back to a tree: its focus is highlighted if a key or a pad did that. */
void dn_ui_resume(dn_ui *ui);

/* Whether a field wants text events, and the area in logical pixels that they are for. */
bool dn_ui_text_area(dn_ui *ui, dn_rect *area);

/* Whether a click now would stop at the UI. */
bool dn_ui_has_pointer(dn_ui *ui);

/* Scrolls a node into view and finds where a click reaches it. Fails, saying why, if it is hidden,
 * disabled, off the screen or covered. */
bool dn_ui_aim(dn_ui *ui, dn_node node, dn_vec2 *position);

/* If the ID is that of an item of a list, such as "bag.500", scrolls until it has a node. */
void dn_ui_seek_item(dn_ui *ui, const char *id);

/* The ID that a node was given, or "", also for a null node. Valid until the node is removed. */
const char *dn_ui_id(const dn_ui *ui, dn_node node);

/* Builds a UI file in the tree to see that it can be built, and fails if not. Types and styles that
 * only a scene would know are logged as warnings. */
bool dn_ui_check_file(dn_ui *ui, dn_id asset);

typedef struct dn_ui_stats {
    int nodes;
    uint64_t layouts; /* steps of layout so far, at most a few for each node that was affected */
    int drawn;        /* nodes that the last dn_ui_draw visited */
} dn_ui_stats;

dn_ui_stats dn_ui_get_stats(const dn_ui *ui);

#endif
