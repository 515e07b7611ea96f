/* `ui` is a retained tree of widgets. A game builds nodes once, from code or from a file, and
 * changes them through handles. The tree runs on real time and depends on the window, so it is not
 * part of play: it never touches the ECS, and acts on the game by posting named commands.
 *
 * Its owner (host.h) drives it in three ways:
 *
 *     events.c   takes a raw event to pointer.c, keys.c or pads.c. The last two reduce a press to
 * an intent, such as "down" or "back", which intents.c carries out on the focus (focus.h). Widgets
 * get gestures through hooks.h, which bubble up until one takes them ui.c       updates: lays out
 * what has changed (layout/), then runs tweens and widgets' hooks draw.c     places each node on
 * the screen (geometry.h) and has its widget paint it (paint.h)
 *
 * A node (node.h) is a layout box, a style (styles.h), and a widget type whose hooks give it its
 * behaviour. widgets/ has the stock types, and files/ loads trees and themes from JSON.
 *
 * This header holds the tree's state, and the calls on it that those files share. */
#ifndef DUNLIN_UI_TREE_H
#define DUNLIN_UI_TREE_H

#include "core/id_map.h"
#include "ui/drag.h"
#include "ui/files/mount.h"
#include "ui/focus.h"
#include "ui/host.h"
#include "ui/input.h"
#include "ui/node.h"
#include "ui/styles.h"

typedef struct dn_node_slot {
    dn_ui_node *node;
    uint32_t generation;
    int tweens;           /* running */
    uint32_t tween_epoch; /* tweens that began in an earlier one are cancelled */
} dn_node_slot;

/* The node whose tooltip is due or showing. */
typedef struct dn_tooltip {
    dn_node node;
    float wait;
    bool follows_focus; /* rather than the pointer, because keys or a pad were used last */
} dn_tooltip;

struct dn_ui {
    dn_assets *assets;
    dn_commands *commands;
    dn_sounds *sounds;
    const dn_controls *controls;
    uint64_t prompt_edition; /* that markup was measured in */
    dn_vec2 screen;
    float scale;

    dn_translator *translator;
    uint64_t language_version; /* that the nodes show */
    bool right_to_left;

    char missed_id[64]; /* the last that dn_ui_find did not find, to explain a null node by */
    bool is_miss_new;   /* no node has been added to the root since */

    dn_ui_node *root;
    dn_node_slot *slots;
    uint32_t *free_slots;
    dn_id_map ids;
    dn_boxes boxes;
    dn_style_sheet sheet;
    dn_id theme;
    const dn_widget_type **registered;
    dn_id_map types_by_name; /* the latest of each name */
    dn_id_map type_users;    /* by the address of the type */
    dn_ui_mounts mounts;

    int callbacks;        /* how many calls that may run a game's code are under way */
    dn_ui_node **removed; /* the tops of subtrees that wait for those to end */
    bool laying_out;

    dn_node *updating; /* nodes with an update hook; stale ones are dropped as they are met */
    struct dn_setting_link *setting_links;
    struct dn_node_tween *tweens;
    dn_id *tween_events; /* scratch */
    dn_ui_focus_state focus;
    dn_ui_input input;
    dn_ui_activity *activity; /* the host's, or else the next */
    dn_ui_activity own_activity;
    dn_tooltip tooltip;
    dn_ui_drag drag;
    dn_ui_node **lists;
    bool settling_lists;
    dn_ui_data_fn *find_data;
    void *data_user;
    dn_color curtain;
    char *back_command;
    char *formatted, *translated; /* scratch */
    char *escaped;                /* likewise, for markup */
    int drawn;
    bool draws_copy;
    const dn_ui_node *drop_target; /* while drawing */
};

/* NULL for a null or stale handle. */
dn_ui_node *dn_ui_get(const dn_ui *ui, dn_node handle);

void dn_ui_refuse_node(const dn_ui *ui, dn_node handle, const char *call);

/* A null parent is the root, so it is not refused. This warns if it came of a misspelt ID. */
void dn_ui_check_null_parent(dn_ui *ui, const char *child_id);

/* As dn_ui_get, but refuses a missing node or UI in the name of `call`. */
static inline dn_ui_node *dn_ui_require(const dn_ui *ui, dn_node handle, const char *call) {
    dn_ui_node *node = ui ? dn_ui_get(ui, handle) : NULL;

    if (!node) {
        dn_ui_refuse_node(ui, handle, call);
    }

    return node;
}

#define DN_UI_REQUIRE(ui, handle) dn_ui_require(ui, handle, __func__)

/* Adding a node. The first fails quietly, for a widget's own nodes and for files; the second
 * refuses.
 */
dn_ui_node *dn_ui_build(dn_ui *ui, const dn_stock_widget *stock, const dn_node_desc *desc);
dn_node dn_ui_add_stock(dn_ui *ui, const dn_stock_widget *stock, const dn_node_desc *desc,
                        const char *call);
dn_ui_node *dn_ui_build_custom(dn_ui *ui, const dn_widget_type *type, const dn_node_desc *desc);

/* Builds a node that belongs to a widget, such as a dropdown's list. If `owner` has an ID, the
 * node's is that, a dot and `suffix`. */
dn_ui_node *dn_ui_build_child(dn_ui *ui, const dn_stock_widget *stock, const dn_ui_node *owner,
                              const char *suffix, dn_node_desc desc);

void dn_ui_discard(dn_ui *ui, dn_ui_node *node);

/* Bracket anything that may run a game's code. No node is freed in between, so pointers stay good,
 * though their nodes may become `removed`, and lists of children may grow. */
void dn_ui_hold(dn_ui *ui);
void dn_ui_release(dn_ui *ui);

/* Brings a node's box into line with its layout, style and flags. */
void dn_ui_respecify(dn_ui *ui, dn_ui_node *node);
void dn_ui_restyle(dn_ui *ui, dn_ui_node *node, int style);

/* Each style lists the nodes that use it, so that changing it visits no others. */
void dn_ui_join_style(dn_ui *ui, dn_ui_node *node);
void dn_ui_leave_style(dn_ui *ui, const dn_ui_node *node);

/* Tells a widget that one of its children has come, gone or moved. */
void dn_ui_tell_parent(dn_ui *ui, dn_ui_node *child);

void dn_ui_conceal(dn_ui *ui, dn_ui_node *node, bool concealed);
void dn_ui_store_text(dn_ui *ui, dn_ui_node *node, const char *text);

/* Gives a new node the texts of its desc that are to be translated. */
void dn_ui_take_phrases(dn_ui *ui, dn_ui_node *node, const dn_node_desc *desc);

/* One of a widget's other texts, translated if its desc asked for that. */
const char *dn_ui_translated(const dn_ui *ui, const dn_ui_node *node, const char *text);

/* Costs nothing if the language has not changed. */
void dn_ui_follow_language(dn_ui *ui);

/* Whether what is inside a node runs from right to left. Layout knows nothing of that: a box is
 * mirrored only as it is placed on the screen. */
bool dn_ui_is_mirrored(const dn_ui *ui, const dn_ui_node *node);

/* Takes in a new version of the theme, leaving alone the styles that the game defined since. */
void dn_ui_refresh_theme(dn_ui *ui, const dn_style_sheet *theme);
void dn_ui_respecify_all(dn_ui *ui);

/* Brings layers, focus and layout up to date with every change so far. */
void dn_ui_settle(dn_ui *ui);
void dn_ui_lay_out(dn_ui *ui);

/* Draws a subtree somewhere else, without the focus ring or the marks of a drag. */
void dn_ui_draw_copy(dn_ui *ui, dn_canvas *canvas, dn_ui_node *node, const dn_placement *placement);

void dn_ui_advance_tweens(dn_ui *ui, float dt);

/* Whether a node itself has no opacity, and no tween that may be about to fade it in. */
static inline bool dn_ui_has_faded(const dn_ui *ui, const dn_ui_node *node) {
    return !(node->look.opacity > 0) && ui->slots[node->handle.index].tweens == 0;
}

static inline const dn_style *dn_ui_style_at(const dn_ui *ui, int index) {
    return &ui->sheet.styles[index].style;
}

static inline bool dn_node_is_null(dn_node handle) {
    return handle.generation == 0;
}

static inline dn_node dn_node_handle(const dn_ui_node *node) {
    return node ? node->handle : DN_NO_NODE;
}

/* Links a new node, if it is a widget and has a command of that sort. */
void dn_ui_link_setting(dn_ui *ui, dn_ui_node *node);

/* Brings linked widgets up to date, but for those whose own change is still on its way. */
void dn_ui_show_settings(dn_ui *ui);

#endif
