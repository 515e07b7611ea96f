/* The draw pass: the tree, then its layers, then the tooltip. */
#include "dunlin/draw.h"

#include "ui/hooks.h"
#include "ui/paint.h"
#include "ui/tree.h"
#include "ui/widgets/widgets.h"

static dn_widget *prepare(dn_widget_call *hook, dn_ui *ui, dn_canvas *canvas, dn_ui_node *node,
                          const dn_placement *placement) {
    dn_widget *widget = dn_widget_call_prepare(hook, ui, node);

    widget->canvas = canvas;
    widget->screen = placement->rect;
    widget->opacity = placement->opacity;
    return widget;
}

static void draw_focus_ring(const dn_widget *widget) {
    dn_style ring = *dn_ui_style_at(widget->ui, DN_STYLE_FOCUS);
    float reach = ring.gap + ring.border_width;
    dn_rect area = dn_rect_inset(dn_widget_area(widget), dn_edges_of(-reach, -reach));

    ring.radius = widget->style->radius > 0 ? widget->style->radius + reach : 0;
    dn_widget_draw_box(widget, area, &ring, ring.normal);
}

static void draw_node(dn_ui *ui, dn_canvas *canvas, dn_ui_node *node,
                      const dn_placement *placement);

static void draw_children(dn_ui *ui, dn_canvas *canvas, const dn_ui_node *node,
                          const dn_placement *placement) {
    int first;
    int end;
    dn_node_visible_children(node, placement, &first, &end);

    if (node->type->clips) {
        dn_draw_push_clip(canvas, placement->rect);
    }

    for (dn_ui_node *child = dn_node_shown_from(node, first, 1);
         child && dn_node_slot_in_parent(child) < end; child = dn_node_next_shown(child, 1)) {
        if (!child->removed) {
            dn_placement inner = dn_place_child(placement, child);
            draw_node(ui, canvas, child, &inner);
        }
    }

    if (node->type->clips) {
        dn_draw_pop_clip(canvas);
    }
}

static void draw_node(dn_ui *ui, dn_canvas *canvas, dn_ui_node *node,
                      const dn_placement *placement) {
    if (!(placement->opacity > 0 && placement->scale > 0)) {
        return;
    }

    dn_widget_call hook;
    bool shows = dn_placement_shows(placement);
    ui->drawn++;

    if (shows && node->type->draw) {
        node->type->draw(prepare(&hook, ui, canvas, node, placement));
    }

    if (shows || !node->type->clips) {
        draw_children(ui, canvas, node, placement);
    }

    if (!shows || ui->draws_copy) {
        return;
    }

    if (dn_drag_is_active(&ui->drag)) {
        dn_drag_draw_mark(prepare(&hook, ui, canvas, node, placement), ui->drop_target);
    }

    if (node == dn_ui_focus_face(ui) && !ui->focus.ring_hidden) {
        draw_focus_ring(prepare(&hook, ui, canvas, node, placement));
    }
}

void dn_ui_draw_copy(dn_ui *ui, dn_canvas *canvas, dn_ui_node *node,
                     const dn_placement *placement) {
    ui->draws_copy = true;
    draw_node(ui, canvas, node, placement);
    ui->draws_copy = false;
}

static void draw_layer(dn_ui *ui, dn_canvas *canvas, dn_ui_node *layer) {
    dn_placement placement = dn_ui_place(ui, layer);

    if (!layer->hangs && !layer->stock->is_sheer) {
        dn_color scrim = dn_ui_style_at(ui, DN_STYLE_SCRIM)->normal.fill;
        dn_draw_rect(canvas, placement.clip, dn_color_fade(scrim, placement.opacity));
    }

    draw_node(ui, canvas, layer, &placement);
}

void dn_ui_set_curtain(dn_ui *ui, dn_color color) {
    ui->curtain = color;
}

void dn_ui_draw(dn_ui *ui, dn_canvas *canvas) {
    dn_ui_hold(ui);
    dn_ui_settle(ui);

    ui->drawn = 0;
    ui->drop_target = dn_drag_target(ui);
    dn_placement screen = dn_ui_place(ui, ui->root);
    draw_children(ui, canvas, ui->root, &screen);

    if (ui->curtain.a > 0) {
        dn_draw_rect(canvas, screen.clip, ui->curtain);
    }

    for (int i = 0; i < arrlen(ui->focus.open); i++) {
        dn_ui_node *layer = dn_ui_get(ui, ui->focus.open[i].node);

        if (layer) {
            draw_layer(ui, canvas, layer);
        }
    }

    dn_drag_draw_ghost(ui, canvas);
    dn_tooltip_draw(ui, canvas);
    dn_ui_release(ui);
}
