/* The page that shows a scene's UI tree. */
#include "debug/panels/panels.h"

#include "ui/tree.h"

typedef struct walk {
    const dn_widgets_page *page;
    const dn_list *list; /* NULL while it only counts */
    size_t count;
    size_t chosen_row;
} walk;

static void choose(void *user, const dn_list_row *row, bool on_fold) {
    (void)on_fold;
    ((dn_panels *)user)->widgets.chosen = (dn_node){row->index, row->generation};
}

void dn_widgets_build(dn_panels *panels, dn_node parent) {
    static const dn_list_desc list = {
        .columns = {{"Node", 0, DN_ALIGN_START}, {"Text", 130, DN_ALIGN_START}}, .choose = choose};
    dn_widgets_page *page = &panels->widgets;

    page->totals = dn_panels_caption(panels, parent, "inspector.nodes");
    page->list = dn_panels_list(panels, parent, "inspector.tree", &list, DN_GROW(1));
    page->facts = dn_ui_label(panels->ui, &(dn_node_desc){.parent = parent,
                                                          .id = "inspector.node",
                                                          .style = "muted",
                                                          .layout.min_height = DN_SOME(96),
                                                          .wrap = true});
}

static void visit_children(walk *through, const dn_ui_node *parent, uint32_t depth) {
    for (int i = 0; i < dn_node_child_count(parent); i++) {
        const dn_ui_node *node = dn_node_child(parent, i);
        bool is_chosen = dn_node_equal(node->handle, through->page->chosen);
        dn_list_row *row = through->list ? dn_list_row_at(through->list, through->count) : NULL;

        if (row) {
            *row = (dn_list_row){.index = node->handle.index,
                                 .generation = node->handle.generation,
                                 .depth = depth,
                                 .color = dn_node_is_shown(node) ? DN_INK_TEXT : dn_rgb(0x66748a),
                                 .selected = is_chosen};
            dn_list_print(row, 0, "%s  %s", node->type->name, dn_chars_text(node->id));
            dn_list_print(row, 1, "%s", dn_chars_text(node->text));
        }

        through->chosen_row = is_chosen ? through->count : through->chosen_row;
        through->count++;
        visit_children(through, node, depth + 1);
    }
}

static void show_facts(dn_panels *panels, dn_ui *ui) {
    const dn_widgets_page *page = &panels->widgets;
    const dn_ui_node *node = dn_ui_get(ui, page->chosen);

    if (!node) {
        dn_ui_set_text(panels->ui, page->facts, "Click a node, here or in the game.");
        return;
    }

    dn_rect area = dn_ui_rect(ui, node->handle);
    dn_ui_format(panels->ui, page->facts,
                 "%s  %s\n%.0f by %.0f, at %.0f, %.0f\nStyle: %s\nCommand: %s\n%s, %s%s",
                 node->type->name, dn_chars_text(node->id), (double)area.w, (double)area.h,
                 (double)area.x, (double)area.y, ui->sheet.styles[node->style].name,
                 node->command ? node->command : "none",
                 dn_node_is_shown(node) ? "Shown" : "Hidden",
                 dn_node_is_enabled(node) ? "enabled" : "disabled",
                 node == dn_ui_focus_node(ui) ? ", focused" : "");
}

void dn_widgets_refresh(dn_panels *panels, dn_live_scene *live) {
    dn_widgets_page *page = &panels->widgets;
    dn_ui *ui = live->scene.ui;

    if (page->scene != live->serial) {
        page->scene = live->serial;
        page->chosen = DN_NO_NODE;
    }

    walk counting = {.page = page};
    visit_children(&counting, ui->root, 0);

    if (page->unrevealed) {
        dn_list_reveal(panels->ui, page->list, counting.chosen_row);
        page->unrevealed = false;
    }

    walk filling = {.page = page, .list = dn_list_begin(panels->ui, page->list, counting.count)};
    visit_children(&filling, ui->root, 0);

    dn_ui_format(panels->ui, page->totals, "Nodes: %zu", counting.count);
    show_facts(panels, ui);
}

/* Unlike a click, this finds labels too. Containers that draw nothing are passed over. */
static const dn_ui_node *topmost_at(const dn_ui *ui, const dn_ui_node *node, dn_vec2 point) {
    if (node->hidden || node->concealed) {
        return NULL;
    }

    for (int i = dn_node_child_count(node); i-- > 0;) {
        const dn_ui_node *found = topmost_at(ui, dn_node_child(node, i), point);

        if (found) {
            return found;
        }
    }

    dn_placement placement = dn_ui_place(ui, node);
    bool shows = node->type->solid || node->type->measure || node->type->focusable ||
                 dn_node_child_count(node) == 0;

    return shows && dn_rect_contains(dn_placement_visible(&placement), point) ? node : NULL;
}

void dn_widgets_pick(dn_panels *panels, const dn_live_scene *live, dn_vec2 point) {
    const dn_ui *ui = live->scene.ui;
    const dn_ui_node *node = topmost_at(ui, ui->root, point);

    panels->widgets.scene = live->serial;
    panels->widgets.chosen = node == ui->root ? DN_NO_NODE : dn_node_handle(node);
    panels->widgets.unrevealed = true;
}

void dn_widgets_outline_chosen(dn_panels *panels, const dn_live_scene *live, dn_canvas *canvas) {
    const dn_widgets_page *page = &panels->widgets;

    if (live && live->serial == page->scene && dn_ui_alive(live->scene.ui, page->chosen)) {
        dn_rect area = dn_ui_rect(live->scene.ui, page->chosen);

        dn_draw_rect(canvas, area, dn_color_fade(DN_INK_BLUE, 0.3f));
        dn_draw_rect_outline(canvas, area, 2 * panels->scale, DN_INK_BLUE);
    }
}
