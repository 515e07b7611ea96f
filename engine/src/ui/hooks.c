#include "ui/hooks.h"

#include "core/refuse.h"
#include "event/commands.h"
#include "ui/tree.h"

static bool is_pressed(const dn_ui *ui, dn_node node) {
    const dn_ui_input *input = &ui->input;
    bool by_key =
        input->held.intent == DN_INTENT_ACTIVATE && dn_node_equal(input->held.target, node);

    return by_key || (dn_node_equal(input->captured, node) && dn_node_equal(input->hovered, node));
}

dn_paint dn_widget_paint_of(const dn_widget *widget, const dn_style *style) {
    if (widget->disabled) {
        return style->disabled;
    }

    if (widget->pressed) {
        return style->pressed;
    }

    bool shows_focus = widget->focused && !widget->ui->focus.ring_hidden;
    return widget->hovered || shows_focus ? style->hover : style->normal;
}

static dn_paint paint_of(const dn_widget *widget, const dn_look *look) {
    dn_paint paint = dn_widget_paint_of(widget, widget->style);
    float strength = widget->disabled ? 0.4f : 1;

    if (DN_IS_SOME(look->color)) {
        paint.color = dn_color_fade(DN_VALUE_OR(look->color, paint.color), strength);
    }

    if (DN_IS_SOME(look->fill)) {
        paint.fill = dn_color_fade(DN_VALUE_OR(look->fill, paint.fill), strength);
    }

    return paint;
}

dn_widget *dn_widget_call_prepare(dn_widget_call *hook, dn_ui *ui, dn_ui_node *node) {
    hook->style = *dn_ui_style_at(ui, node->style);
    hook->style.padding = node->box.spec.padding;
    hook->style.gap = node->box.spec.gap;
    hook->style.text_size = DN_VALUE_OR(node->text_size, hook->style.text_size);

    if (node->text_align != DN_ALIGN_AUTO) {
        hook->style.text_align = node->text_align;
    }

    hook->widget = (dn_widget){
        .ui = ui,
        .node = node->handle,
        .state = node->state,
        .user = node->type_user,
        .size = dn_box_size(&node->box),
        .style = &hook->style,
        .hovered = dn_node_equal(ui->input.hovered, node->handle),
        .pressed = is_pressed(ui, node->handle),
        .focused = dn_node_equal(ui->focus.current.node, node->handle),
        .disabled = !dn_node_is_enabled(node),
        .grabbing = dn_node_equal(ui->input.grabber, node->handle),
        .opacity = 1,
        .right_to_left = dn_ui_is_mirrored(ui, node),
    };

    if (hook->widget.right_to_left && !dn_widget_is_turned(&hook->widget)) {
        hook->style.padding.left = node->box.spec.padding.right;
        hook->style.padding.right = node->box.spec.padding.left;
    }

    hook->widget.paint = paint_of(&hook->widget, &node->look);
    return &hook->widget;
}

bool dn_ui_send(dn_ui *ui, dn_ui_node *node, dn_gesture gesture) {
    bool activates = node && node->stock->activate && gesture.kind == DN_GESTURE_ACTIVATE;
    if (!node || node->removed || !(node->type->input || activates)) {
        return false;
    }

    bool is_captured = dn_node_equal(ui->input.captured, node->handle);
    dn_placement placement = is_captured ? ui->input.captured_at : dn_ui_place(ui, node);
    gesture.position = dn_placement_to_local(&placement, ui->input.pointer);

    dn_widget_call hook;
    dn_widget_call_prepare(&hook, ui, node)->gesture = &gesture;

    if (dn_widget_is_turned(&hook.widget)) {
        gesture.position.x = hook.widget.size.x - gesture.position.x;
        gesture.direction.x = -gesture.direction.x;
    }

    dn_ui_hold(ui);
    if (activates) {
        node->stock->activate(&hook.widget);
    }

    bool taken = activates || node->type->input(&hook.widget);
    dn_ui_release(ui);

    return taken;
}

bool dn_ui_bubble(dn_ui *ui, dn_ui_node *node, dn_gesture gesture) {
    dn_ui_hold(ui);

    while (node && !(dn_node_is_usable(node) && dn_ui_send(ui, node, gesture))) {
        node = dn_node_container(node);
    }

    bool taken = node != NULL;
    dn_ui_release(ui);
    return taken;
}

static void play(dn_ui *ui, dn_id sound) {
    /* Detached, because a click often ends the scene that it sounds in. */
    if (ui->sounds && sound != 0) {
        dn_sound_play(ui->sounds, sound, &(dn_sound_desc){.detached = true});
    }
}

void dn_ui_play_sound(dn_ui *ui, const dn_ui_node *node) {
    play(ui, node->sound != 0 ? node->sound : dn_ui_style_at(ui, node->style)->sound);
}

void dn_ui_play_focus_sound(dn_ui *ui, const dn_ui_node *node) {
    play(ui, dn_ui_style_at(ui, node->style)->focus_sound);
}

void dn_ui_post(dn_ui *ui, const char *command, const char *value) {
    if (ui->commands && command && *command &&
        !dn_commands_post_from(ui->commands, ui, command, value)) {
        dn_log_error();
    }
}

void dn_ui_raise(dn_ui *ui, dn_ui_node *node, dn_ui_event event) {
    if (!node->on_event || node->removed) {
        return;
    }

    event.ui = ui;
    event.node = dn_node_is_null(event.node) ? node->handle : event.node;
    event.value = node->value;
    event.text = dn_chars_text(event.text);
    event.user = node->user;

    dn_ui_hold(ui);
    node->on_event(&event);
    dn_ui_release(ui);
}

void dn_ui_call_back(dn_ui *ui, dn_ui_node *node, dn_ui_event_kind kind, const char *value) {
    dn_ui_raise(ui, node, (dn_ui_event){.kind = kind, .text = value});
}

void dn_ui_notify(dn_ui *ui, dn_node node, dn_ui_event_kind kind, const char *value) {
    dn_ui_node *source = DN_UI_REQUIRE(ui, node);

    if (source) {
        dn_ui_play_sound(ui, source);
        dn_ui_post(ui, source->command, value);
        dn_ui_call_back(ui, source, kind, value);
    }
}

void *dn_ui_state(dn_ui *ui, dn_node node, const dn_widget_type *type) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);

    if (found && found->type != type) {
        DN_REFUSE("the node is of another type, \"%s\"", found->type->name);
        return NULL;
    }

    return found ? found->state : NULL;
}

void dn_ui_remeasure(dn_ui *ui, dn_node node) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);

    if (found) {
        dn_box_invalidate(&ui->boxes, &found->box);
    }
}
