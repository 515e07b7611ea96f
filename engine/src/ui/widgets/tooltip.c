#include "ui/widgets/widgets.h"

#include <math.h>

static const float DELAY = 0.5f;
static const float FADE = 0.1f;
static const float WIDEST_IN_EMS = 20;

static const dn_ui_node *node_in_view(const dn_ui *ui) {
    if (dn_ui_get(ui, ui->input.grabber) || dn_drag_is_active(&ui->drag)) {
        return NULL;
    }

    if (ui->tooltip.follows_focus) {
        return dn_ui_focus_face(ui);
    }

    /* A finger that steers the game or scrolls a view is asking about nothing. */
    const dn_swipe *swipe = &ui->input.swipe;
    bool is_busy = ui->input.pointer_is_finger &&
                   (dn_node_is_null(swipe->landed_on) || !dn_node_is_null(swipe->view));

    return ui->input.pointer_inside && !is_busy ? dn_ui_hit_tooltip(ui, ui->input.pointer) : NULL;
}

void dn_tooltip_update(dn_ui *ui, float dt) {
    dn_tooltip *tooltip = &ui->tooltip;
    const dn_ui_node *node = node_in_view(ui);

    if (!node || *dn_chars_text(node->tooltip) == '\0') {
        tooltip->node = DN_NO_NODE;
        return;
    }

    /* Going straight from one tooltip to the next needs no second wait. */
    if (!dn_node_equal(tooltip->node, node->handle)) {
        tooltip->wait = !dn_node_is_null(tooltip->node) && tooltip->wait <= 0 ? 0 : DELAY;
        tooltip->node = node->handle;
    }

    if (!dn_ui_get(ui, ui->input.captured) || ui->input.pointer_is_finger) {
        tooltip->wait = fmaxf(tooltip->wait - dt, -FADE);
    }
}

void dn_tooltip_dismiss(dn_ui *ui) {
    ui->tooltip.node = dn_node_handle(node_in_view(ui));
    ui->tooltip.wait = INFINITY;
}

bool dn_tooltip_is_showing(const dn_ui *ui) {
    return dn_ui_get(ui, ui->tooltip.node) && ui->tooltip.wait < 0;
}

/* Centred below what it explains, or above if there is no room or a hand is in the way, and never
 * off the screen. */
static dn_rect place(const dn_ui *ui, dn_rect owner, dn_vec2 size, float gap) {
    dn_vec2 limit = {ui->screen.x - size.x - gap, ui->screen.y - size.y - gap};
    float x = owner.x + (owner.w - size.x) / 2;
    float y = owner.y + owner.h + gap;

    if (y > limit.y || (ui->input.pointer_is_finger && owner.y - gap - size.y >= gap)) {
        y = owner.y - gap - size.y;
    }

    return (dn_rect){fmaxf(fminf(x, limit.x), gap), fmaxf(y, gap), size.x, size.y};
}

void dn_tooltip_draw(dn_ui *ui, dn_canvas *canvas) {
    const dn_ui_node *node = dn_ui_get(ui, ui->tooltip.node);
    if (!node || ui->tooltip.wait >= 0 || !dn_node_is_shown(node)) {
        return;
    }

    dn_placement owner = dn_ui_place(ui, node);
    const char *text = dn_chars_text(node->tooltip);
    if (!dn_placement_shows(&owner) || *text == '\0') {
        return;
    }

    const dn_style *style = dn_ui_style_at(ui, DN_STYLE_TOOLTIP);
    dn_vec2 padding = {style->padding.left + style->padding.right,
                       style->padding.top + style->padding.bottom};
    float room = ui->boxes.screen.x - padding.x - 2 * style->gap;

    dn_widget tip = {
        .ui = ui,
        .state = ui->root->state,
        .style = style,
        .paint = style->normal,
        .width = fmaxf(fminf(style->text_size * WIDEST_IN_EMS, room), 1),
        .canvas = canvas,
        .opacity = -ui->tooltip.wait / FADE,
        .right_to_left = ui->right_to_left,
    };

    tip.size = dn_vec2_add(dn_widget_measure_text(&tip, text), padding);
    tip.screen = place(ui, dn_placement_visible(&owner), dn_vec2_scale(tip.size, ui->scale),
                       style->gap * ui->scale);

    dn_widget_draw_background(&tip);
    dn_widget_draw_text(&tip, text, dn_widget_content(&tip), tip.paint.color);
}
