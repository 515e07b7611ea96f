/* Creating and destroying a tree, and its update pass. */
#include "core/causes.h"
#include "input/prompt.h"
#include "ui/check.h"
#include "ui/hooks.h"
#include "ui/tree.h"
#include "ui/widgets/widgets.h"

#include <math.h>

enum {
    FIRST_FORMAT_CAPACITY = 256
};

static dn_vec2 measure_node(dn_box *box, float width, void *user) {
    dn_ui_node *node = (dn_ui_node *)box;
    if (node->removed) {
        return (dn_vec2){0, 0};
    }

    dn_widget_call hook;
    dn_widget_call_prepare(&hook, user, node)->width = width;
    dn_vec2 size = node->type->measure(&hook.widget);

    /* fmaxf also turns a NaN into zero. */
    return (dn_vec2){fminf(fmaxf(size.x, 0), DN_UI_LENGTH_LIMIT),
                     fminf(fmaxf(size.y, 0), DN_UI_LENGTH_LIMIT)};
}

dn_ui *dn_ui_create(const dn_ui_desc *desc) {
    if (DN_REFUSED_NULL(desc) || DN_REFUSED_NULL(desc->assets)) {
        return NULL;
    }

    dn_ui *ui = dn_alloc(sizeof *ui);
    ui->assets = desc->assets;
    ui->commands = desc->commands;
    ui->sounds = desc->sounds;
    ui->controls = desc->controls;
    ui->translator = desc->translator;
    ui->language_version = dn_translator_version(ui->translator);
    ui->right_to_left = dn_translator_is_right_to_left(ui->translator);
    ui->find_data = desc->find_data;
    ui->data_user = desc->data_user;
    ui->activity = desc->activity ? desc->activity : &ui->own_activity;
    ui->boxes = (dn_boxes){.measure = measure_node, .user = ui};
    arrsetcap(ui->formatted, FIRST_FORMAT_CAPACITY);
    dn_style_sheet_put_stock(&ui->sheet, NULL);

    dn_layout whole_screen = {DN_PERCENT(100), DN_PERCENT(100),
                              .padding = DN_SOME(dn_edges_of(0, 0))};
    ui->root = dn_ui_build(ui, &dn_overlay_widget, &(dn_node_desc){.layout = whole_screen});

    dn_vec2 usual_screen = {1280, 720};
    dn_ui_set_screen(ui, usual_screen, 1);
    dn_ui_set_screen(ui, desc->screen.x != 0 ? desc->screen : usual_screen,
                     desc->scale != 0 ? desc->scale : 1);

    dn_ui_follow_reloads(ui);

    if (desc->theme != 0) {
        dn_ui_set_theme(ui, desc->theme);
    }

    return ui;
}

void dn_ui_destroy(dn_ui *ui) {
    if (!ui) {
        return;
    }

    if (ui->callbacks > 0) {
        DN_REFUSE("a UI cannot be destroyed from one of its own callbacks");
        return;
    }

    /* The root goes last and alone, because destroy hooks may still use the tree. */
    while (dn_node_child_count(ui->root) > 0) {
        dn_ui_clear(ui, DN_NO_NODE);
    }

    dn_ui_discard(ui, ui->root);
    dn_ui_free_mounts(ui);
    dn_boxes_free(&ui->boxes);
    dn_style_sheet_free(&ui->sheet);
    dn_id_map_free(&ui->ids);
    dn_id_map_free(&ui->types_by_name);
    dn_id_map_free(&ui->type_users);

    arrfree(ui->slots);
    arrfree(ui->free_slots);
    arrfree(ui->registered);
    arrfree(ui->removed);
    arrfree(ui->updating);
    arrfree(ui->setting_links);
    arrfree(ui->tweens);
    arrfree(ui->tween_events);
    arrfree(ui->focus.wanted);
    arrfree(ui->focus.layers);
    arrfree(ui->focus.open);
    arrfree(ui->input.pads);
    arrfree(ui->drag.kind);
    arrfree(ui->lists);
    arrfree(ui->escaped);
    arrfree(ui->formatted);
    arrfree(ui->translated);
    arrfree(ui->back_command);
    dn_free(ui);
}

void dn_ui_set_screen(dn_ui *ui, dn_vec2 size, float scale) {
    if (!dn_ui_check_size("the screen", size) ||
        !dn_ui_check_range("the scale", scale, 0.01f, 100)) {
        dn_ui_refuse_failure(__func__);
        return;
    }

    if (size.x == ui->screen.x && size.y == ui->screen.y && scale == ui->scale) {
        return;
    }

    ui->screen = size;
    ui->scale = scale;
    ui->boxes.screen = (dn_vec2){size.x / scale, size.y / scale};
    ui->focus.unrevealed = true;
    dn_box_invalidate(&ui->boxes, &ui->root->box);

    for (int i = 0; i < arrlen(ui->focus.layers); i++) {
        dn_ui_node *layer = dn_ui_get(ui, ui->focus.layers[i]);

        if (layer) {
            dn_box_invalidate(&ui->boxes, &layer->box);
        }
    }
}

void dn_ui_set_back(dn_ui *ui, const char *command) {
    if (ui) {
        dn_chars_set(&ui->back_command, dn_chars_text(command));
    } else {
        DN_REFUSE("the UI is NULL");
    }
}

void dn_ui_lay_out(dn_ui *ui) {
    if (ui->laying_out) {
        return;
    }

    dn_ui_hold(ui);
    dn_ui_follow_language(ui);

    /* Play may have asked for this, but a widget that measures itself is no part of play. */
    bool was_playing = dn_translator_set_playing(ui->translator, false);
    ui->laying_out = true;
    dn_boxes_update(&ui->boxes);
    ui->laying_out = false;
    dn_translator_set_playing(ui->translator, was_playing);
    dn_ui_release(ui);
}

/* Layout comes first, because whether a scroll view can take the focus depends on it. */
void dn_ui_settle(dn_ui *ui) {
    dn_ui_lay_out(ui);
    dn_ui_settle_lists(ui);
    dn_ui_check_focus(ui);
    dn_ui_lay_out(ui);

    const dn_ui_node *focused = dn_ui_focus_node(ui);
    if (focused && ui->focus.unrevealed) {
        dn_node_reveal(focused);
    }

    ui->focus.unrevealed = false;
}

static void update_widget(dn_ui *ui, dn_ui_node *node, float dt) {
    if (node && dn_node_is_shown(node)) {
        dn_widget_call hook;
        dn_widget_call_prepare(&hook, ui, node)->dt = dt;
        node->type->update(&hook.widget);
    }
}

static void update_widgets(dn_ui *ui, float dt) {
    size_t kept = 0;

    for (dn_ui_node *node = dn_ui_focus_node(ui); node; node = dn_node_parent(node)) {
        if (node->stock->updates_with_focus) {
            update_widget(ui, node, dt);
        }
    }

    /* Nodes that a hook adds wait for the next frame. */
    for (size_t i = 0, count = arrlenu(ui->updating); i < count; i++) {
        update_widget(ui, dn_ui_get(ui, ui->updating[i]), dt);
    }

    for (size_t i = 0; i < arrlenu(ui->updating); i++) {
        if (dn_ui_get(ui, ui->updating[i])) {
            ui->updating[kept++] = ui->updating[i];
        }
    }

    arrsetlen(ui->updating, kept);
}

/* A prompt in markup changes its width with the bindings and the device. */
static void follow_prompts(dn_ui *ui) {
    uint64_t edition = ui->controls ? dn_controls_prompt_edition(ui->controls) : 0;

    for (ptrdiff_t i = 0; edition != ui->prompt_edition && i < arrlen(ui->slots); i++) {
        dn_ui_node *node = ui->slots[i].node;

        if (node && node->markup) {
            dn_box_invalidate(&ui->boxes, &node->box);
        }
    }

    ui->prompt_edition = edition;
}

void dn_ui_update(dn_ui *ui, float dt) {
    if (!(dt >= 0 && isfinite(dt))) {
        DN_REFUSE("dt is %g; it must be finite and not negative", (double)dt);
        return;
    }

    dn_ui_hold(ui);
    dn_ui_show_settings(ui);
    dn_ui_reread_lists(ui);
    follow_prompts(ui);
    dn_ui_settle(ui);

    dn_ui_update_repeat(ui, dt);
    dn_ui_update_sticks(ui, dt);
    dn_swipe_update(ui, dt);
    dn_drag_update(ui, dt);
    dn_ui_advance_tweens(ui, dt);
    update_widgets(ui, dt);

    dn_ui_settle(ui);
    dn_ui_update_hover(ui);
    dn_tooltip_update(ui, dt);
    dn_ui_release(ui);
}

dn_ui_stats dn_ui_get_stats(const dn_ui *ui) {
    int used_slots = (int)(arrlen(ui->slots) - arrlen(ui->free_slots));
    return (dn_ui_stats){.nodes = used_slots - 1, .layouts = ui->boxes.steps, .drawn = ui->drawn};
}
