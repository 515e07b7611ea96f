/* Which node has the focus, and where it goes when a modal or popup opens or closes, or when the
 * focused node is removed, hidden or disabled. */
#include "ui/focus.h"

#include "core/refuse.h"
#include "ui/hooks.h"
#include "ui/tree.h"

dn_ui_node *dn_ui_top_layer(const dn_ui *ui) {
    for (ptrdiff_t i = arrlen(ui->focus.open) - 1; i >= 0; i--) {
        dn_ui_node *layer = dn_ui_get(ui, ui->focus.open[i].node);

        if (layer) {
            return layer;
        }
    }

    return NULL;
}

dn_ui_node *dn_ui_scope(const dn_ui *ui) {
    dn_ui_node *layer = dn_ui_top_layer(ui);
    return layer ? layer : ui->root;
}

dn_ui_node *dn_ui_focus_node(const dn_ui *ui) {
    return dn_ui_get(ui, ui->focus.current.node);
}

dn_ui_node *dn_ui_focus_face(const dn_ui *ui) {
    dn_ui_node *node = dn_ui_focus_node(ui);
    dn_ui_node *face = node ? dn_ui_get(ui, node->face) : NULL;

    return face ? face : node;
}

static dn_focus focus_on(const dn_ui_node *node, bool borrowed) {
    if (!node) {
        return (dn_focus){0};
    }

    const dn_ui_node *parent = dn_node_container(node);
    const dn_ui_node *panel = parent ? dn_node_container(parent) : NULL;

    while (panel && !panel->type->solid) {
        panel = dn_node_container(panel);
    }

    return (dn_focus){node->handle, dn_node_handle(parent), dn_node_handle(panel),
                      dn_node_index(node), borrowed};
}

void dn_ui_move_focus(dn_ui *ui, dn_ui_node *node) {
    dn_ui_node *before = dn_ui_focus_node(ui);
    ui->focus.current = focus_on(node, ui->focus.current.borrowed);

    if (node == before) {
        return;
    }

    ui->focus.unrevealed = true;

    dn_ui_hold(ui);
    dn_ui_send(ui, before, (dn_gesture){.kind = DN_GESTURE_BLUR});

    if (dn_ui_focus_node(ui) == node) {
        dn_ui_send(ui, node, (dn_gesture){.kind = DN_GESTURE_FOCUS});
    }

    dn_ui_release(ui);
}

/* A focus that has just been put before the player is highlighted if a key or a pad did that, even
 * under a resting pointer, and has no ring if a click did. */
static void present_focus(dn_ui *ui) {
    if (ui->focus.is_covered) {
        return;
    }

    ui->tooltip.follows_focus = ui->activity->pressed_last;
    ui->focus.ring_hidden = ui->activity->clicked_last;
}

void dn_ui_resume(dn_ui *ui) {
    ui->focus.is_covered = false;

    if (dn_ui_focus_node(ui)) {
        present_focus(ui);
    }
}

void dn_ui_set_covered(dn_ui *ui, bool covered) {
    if (covered) {
        ui->focus.is_covered = true;
        ui->tooltip.follows_focus = false;
    } else if (ui->focus.is_covered) {
        dn_ui_resume(ui);
    }
}

bool dn_ui_return_focus(dn_ui *ui) {
    if (!ui->focus.current.borrowed) {
        return false;
    }

    dn_ui_move_focus(ui, NULL);
    return true;
}

static bool is_reachable(const dn_ui *ui, const dn_ui_node *node) {
    return dn_node_is_usable(node) && dn_node_is_within(node, dn_ui_scope(ui));
}

/* Looks among the lost node's siblings, then in the panels around it. It stops short of the root,
 * so that closing a shop in a HUD hands the keys back to the game, not to the HUD's buttons. */
static dn_ui_node *find_neighbour(const dn_ui *ui, const dn_focus *lost) {
    dn_ui_node *parent = dn_ui_get(ui, lost->parent);
    dn_ui_node *found = NULL;

    if (parent != ui->root && is_reachable(ui, parent)) {
        found = dn_focus_near_child(parent, lost->index);
    }

    dn_ui_node *panel = dn_ui_get(ui, lost->panel);

    for (; panel && !found; panel = dn_node_container(panel)) {
        if (panel->type->solid && is_reachable(ui, panel)) {
            found = dn_focus_first_in(panel);
        }
    }

    return found;
}

/* What a remembered focus comes to now. */
static dn_ui_node *resolve(const dn_ui *ui, const dn_focus *focus) {
    dn_ui_node *node = dn_ui_get(ui, focus->node);

    if (!is_reachable(ui, node)) {
        node = focus->borrowed ? NULL : find_neighbour(ui, focus);
    }

    dn_ui_node *layer = dn_ui_top_layer(ui);
    return !node && dn_node_is_usable(layer) ? dn_focus_first_in(layer) : node;
}

/* A layer that closes hands what it remembered to the one above, or else to `focus`. */
static void close_layers(dn_ui *ui, dn_focus *focus) {
    dn_open_layer *open = ui->focus.open;

    for (ptrdiff_t i = arrlen(open) - 1; i >= 0; i--) {
        const dn_ui_node *layer = dn_ui_get(ui, open[i].node);

        if (!layer || !dn_node_is_shown(layer)) {
            *(i + 1 < arrlen(open) ? &open[i + 1].before : focus) = open[i].before;
            arrdel(open, (size_t)i);
        }
    }
}

/* Every layer in the list is alive, once close_layers has run. */
static void mark_open_layers(const dn_ui *ui, bool is_open) {
    for (int i = 0; i < arrlen(ui->focus.open); i++) {
        dn_ui_get(ui, ui->focus.open[i].node)->is_open = is_open;
    }
}

static void open_layers(dn_ui *ui, dn_focus *focus) {
    size_t kept = 0;
    mark_open_layers(ui, true);

    for (int i = 0; i < arrlen(ui->focus.layers); i++) {
        const dn_ui_node *layer = dn_ui_get(ui, ui->focus.layers[i]);
        if (!layer) {
            continue;
        }

        ui->focus.layers[kept++] = layer->handle;

        if (dn_node_is_shown(layer) && !layer->is_open) {
            arrput(ui->focus.open, ((dn_open_layer){layer->handle, *focus}));
            *focus = (dn_focus){0};
        }
    }

    mark_open_layers(ui, false);
    arrsetlen(ui->focus.layers, kept);
}

/* Applies `focused` from descs, to nodes in the part of the tree that takes input. */
static void grant_wishes(dn_ui *ui, dn_focus *focus) {
    for (int i = 0; i < arrlen(ui->focus.wanted); i++) {
        dn_ui_node *wanted = dn_ui_get(ui, ui->focus.wanted[i]);
        dn_ui_node *first = is_reachable(ui, wanted) ? dn_focus_first_in(wanted) : NULL;

        if (first) {
            *focus = focus_on(first, false);
        }
    }
}

static void check_holder(dn_ui *ui, dn_node *holder) {
    if (!is_reachable(ui, dn_ui_get(ui, *holder))) {
        dn_ui_cut_short(ui, holder);
    }
}

static void check_once(dn_ui *ui) {
    dn_focus focus = ui->focus.current;

    /* Wishes are tried on both sides of a new modal: some are in it, some for when it closes. */
    close_layers(ui, &focus);
    grant_wishes(ui, &focus);
    open_layers(ui, &focus);
    grant_wishes(ui, &focus);
    arrclear(ui->focus.wanted);

    dn_ui_node *node = resolve(ui, &focus);

    if (node && node != dn_ui_focus_node(ui)) {
        present_focus(ui);
    }

    ui->focus.current.borrowed = focus.borrowed;
    dn_ui_move_focus(ui, node);

    check_holder(ui, &ui->input.captured);
    check_holder(ui, &ui->input.grabber);
}

void dn_ui_check_focus(dn_ui *ui) {
    /* A widget that is told of a change may cause another, but must not be able to hang the game.
     */
    const int most_rounds = 4;

    dn_ui_hold(ui);

    for (int round = 0; ui->focus.unchecked && round < most_rounds; round++) {
        ui->focus.unchecked = false;
        check_once(ui);
    }

    dn_ui_release(ui);
}

bool dn_ui_focus(dn_ui *ui, dn_node node) {
    if (!ui) {
        return DN_REFUSE("the UI is NULL");
    }

    dn_ui_lay_out(ui);
    dn_ui_check_focus(ui);

    if (dn_node_is_null(node)) {
        dn_ui_move_focus(ui, NULL);
        return true;
    }

    dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    if (!found) {
        return false;
    }

    found = is_reachable(ui, found) ? dn_focus_first_in(found) : NULL;
    if (!found) {
        return dn_fail("nothing there can take the focus now");
    }

    present_focus(ui);
    ui->focus.current.borrowed = false;
    dn_ui_move_focus(ui, found);
    return true;
}

dn_node dn_ui_focused(dn_ui *ui) {
    if (!ui) {
        DN_REFUSE("the UI is NULL");
        return DN_NO_NODE;
    }

    dn_ui_lay_out(ui);
    dn_ui_check_focus(ui);
    return dn_node_handle(dn_ui_focus_node(ui));
}

dn_node dn_ui_highlighted(dn_ui *ui) {
    if (!ui) {
        DN_REFUSE("the UI is NULL");
        return DN_NO_NODE;
    }

    /* First, because a focus that is waiting to be given may decide which of the two it is. */
    dn_ui_focused(ui);
    return dn_node_handle(ui->tooltip.follows_focus ? dn_ui_focus_face(ui)
                                                    : dn_ui_get(ui, ui->input.hovered));
}
