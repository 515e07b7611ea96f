/* What a drag looks like: marks on its source and its targets, and the ghost above everything. */
#include "ui/widgets/list.h"

static const float GHOST_OPACITY = 0.85f;
static const float LIFT = 0.3f; /* of its height, to clear a finger or the focus ring */

/* -1 for no mark. In a list, the items are marked. */
static int mark_of(const dn_ui *ui, dn_ui_node *node, const dn_ui_node *target) {
    if (dn_drag_is_source(ui, dn_drag_end_of(node))) {
        return DN_STYLE_DRAG_SOURCE;
    }

    if (node == target) {
        return dn_drag_is_accepted(ui, node) ? DN_STYLE_DROP_ACCEPTED : DN_STYLE_DROP_REFUSED;
    }

    bool has_items = node->stock == &dn_ui_list_widget && dn_list_of(node)->count > 0;
    return !has_items && dn_node_is_within(node, dn_ui_scope(ui)) && dn_drag_is_accepted(ui, node)
               ? DN_STYLE_DROP_READY
               : -1;
}

void dn_drag_draw_mark(const dn_widget *widget, const dn_ui_node *target) {
    int mark = mark_of(widget->ui, dn_widget_node(widget), target);

    if (mark >= 0) {
        dn_style style = *dn_ui_style_at(widget->ui, mark);

        style.radius = widget->style->radius;
        dn_widget_draw_box(widget, dn_widget_area(widget), &style, style.normal);
    }
}

static dn_vec2 ghost_corner(const dn_ui *ui, dn_vec2 size) {
    const dn_ui_node *face = dn_ui_focus_face(ui);
    float lift = size.y * LIFT;

    if (ui->drag.phase == DN_DRAG_BY_FOCUS && face) {
        dn_rect under = dn_ui_place(ui, face).rect;
        return (dn_vec2){under.x + (under.w - size.x) / 2 + lift,
                         under.y + (under.h - size.y) / 2 - lift};
    }

    dn_vec2 corner = dn_vec2_sub(ui->input.pointer, ui->drag.grip);
    return (dn_vec2){corner.x, corner.y - (ui->input.pointer_is_finger ? lift : 0)};
}

void dn_drag_draw_ghost(dn_ui *ui, dn_canvas *canvas) {
    const dn_ui_drag *drag = &ui->drag;
    dn_ui_node *ghost = dn_ui_get(ui, drag->source.index >= 0 ? drag->ghost : drag->source.node);
    if (!dn_drag_is_active(drag) || !ghost) {
        return;
    }

    dn_vec2 size = dn_vec2_scale(dn_box_size(&ghost->box), ui->scale);
    dn_vec2 corner = ghost_corner(ui, size);
    dn_placement placement = {.rect = {corner.x, corner.y, size.x, size.y},
                              .clip = {0, 0, ui->screen.x, ui->screen.y},
                              .scale = ui->scale,
                              .opacity = GHOST_OPACITY,
                              .mirrored = dn_ui_is_mirrored(ui, ghost)};

    const dn_style *style = dn_ui_style_at(ui, DN_STYLE_GHOST);
    dn_widget backing = {.ui = ui,
                         .state = ghost->state,
                         .size = dn_box_size(&ghost->box),
                         .canvas = canvas,
                         .screen = placement.rect,
                         .opacity = GHOST_OPACITY};

    dn_widget_draw_box(&backing, dn_widget_area(&backing), style, style->normal);
    dn_ui_draw_copy(ui, canvas, ghost, &placement);
}
