/* The Entities page: a search, the tree, and below it the details. */
#include "debug/panels/panels.h"

#include "dunlin/hierarchy.h"
#include "ecs/state.h"

#include <string.h>

/* Below this many entities, building the outline is cheap enough for every frame. */
enum {
    FEW_ENTITIES = 5000
};

static void choose(void *user, const dn_list_row *row, bool on_fold) {
    dn_panels *panels = user;
    dn_entities_page *page = &panels->entities;
    const dn_live_scene *live = dn_inspector_scene(panels->inspector);
    dn_entity entity = {row->index, row->generation};

    if (on_fold) {
        dn_outline_set_unfolded(&page->outline, entity, row->fold == DN_FOLD_CLOSED);
        page->stale = true;
    } else if (live && live->serial == page->scene) {
        dn_inspector_select(panels->inspector, live, entity);
    }
}

static void on_search(const dn_ui_event *event) {
    dn_entities_page *page = &((dn_panels *)event->user)->entities;

    if (event->kind == DN_UI_CHANGED) {
        page->stale = true;
        dn_list_reveal(event->ui, page->list, 0);
    }
}

void dn_entities_build(dn_panels *panels, dn_node parent) {
    static const dn_list_desc list = {
        .columns = {{"Entity", 0, DN_ALIGN_START}, {"Index", 70, DN_ALIGN_END}},
        .is_tree = true,
        .choose = choose};

    dn_ui *ui = panels->ui;
    dn_entities_page *page = &panels->entities;
    dn_node row = dn_ui_row(ui, &(dn_node_desc){.parent = parent});

    page->search = dn_ui_bare_field(ui, (dn_node_desc){.parent = row,
                                                       .id = "inspector.search",
                                                       .on_event = on_search,
                                                       .user = panels,
                                                       .placeholder = "Name, prefab or component"});
    page->count = dn_ui_label(
        ui, &(dn_node_desc){.parent = row, .id = "inspector.matches", .style = "muted"});
    page->list = dn_panels_list(panels, parent, "inspector.entities", &list, DN_PERCENT(29));
    dn_details_build(panels, parent);
}

static bool is_searching(const dn_panels *panels) {
    const char *search = dn_ui_text(panels->ui, panels->entities.search);
    return search[strspn(search, " ")] != '\0';
}

static void keep_outline_fresh(dn_panels *panels, const dn_live_scene *live) {
    dn_entities_page *page = &panels->entities;
    const dn_registry *world = live->scene.world;

    if (page->scene != live->serial) {
        arrclear(page->outline.unfolded);
        page->scene = live->serial;
        page->revealed = DN_NO_ENTITY;
        page->stale = true;
    }

    if (page->stale || panels->due || world->slots.count < FEW_ENTITIES) {
        dn_outline_build(&page->outline, world, dn_ui_text(panels->ui, page->search));
        page->stale = false;
    }
}

/* Unfolds the way to a new selection, and scrolls to it. */
static void reveal(dn_panels *panels, const dn_live_scene *live, dn_entity entity) {
    dn_entities_page *page = &panels->entities;
    const dn_registry *world = live->scene.world;

    page->revealed = entity;
    if (!dn_alive(world, entity)) {
        return;
    }

    for (dn_entity above = dn_parent(world, entity); !dn_entity_is_null(above);
         above = dn_parent(world, above)) {
        dn_outline_set_unfolded(&page->outline, above, true);
    }

    page->stale = true;
    keep_outline_fresh(panels, live);

    size_t row = dn_outline_find(&page->outline, entity);
    if (row < arrlenu(page->outline.rows)) {
        dn_list_reveal(panels->ui, page->list, row);
    }
}

static void fill_row(const dn_panels *panels, const dn_registry *world, dn_outline_row source,
                     dn_list_row *row) {
    dn_entity entity = source.entity;

    row->index = entity.index;
    row->generation = entity.generation;
    row->depth = source.depth;
    row->selected = dn_entity_equal(entity, dn_inspector_selection(panels->inspector));
    dn_list_print(row, 1, "#%u", entity.index);

    if (!dn_alive(world, entity)) {
        dn_list_print(row, 0, "destroyed");
        row->color = DN_INK_MUTED;
        return;
    }

    dn_entity_title(world, entity, row->cells[0], sizeof row->cells[0]);

    if (!is_searching(panels) && !dn_entity_is_null(dn_first_child(world, entity))) {
        bool unfolded = dn_outline_is_unfolded(&panels->entities.outline, entity);
        row->fold = unfolded ? DN_FOLD_OPEN : DN_FOLD_CLOSED;
    }
}

void dn_entities_refresh(dn_panels *panels, dn_live_scene *live) {
    dn_entities_page *page = &panels->entities;
    const dn_registry *world = live->scene.world;
    dn_entity selected = dn_inspector_selection(panels->inspector);

    keep_outline_fresh(panels, live);
    if (!dn_entity_equal(selected, page->revealed)) {
        reveal(panels, live, selected);
    }

    dn_list *list = dn_list_begin(panels->ui, page->list, arrlenu(page->outline.rows));
    for (size_t i = list->first; i < list->end; i++) {
        fill_row(panels, world, page->outline.rows[i], dn_list_row_at(list, i));
    }

    dn_amount total = dn_count_text(dn_entity_count(world));
    if (is_searching(panels)) {
        dn_ui_format(panels->ui, page->count, "%s of %s", dn_count_text(list->count).text,
                     total.text);
    } else {
        dn_ui_format(panels->ui, page->count, "%s in all", total.text);
    }

    dn_details_refresh(panels, live);
}

bool dn_entities_take_key(dn_panels *panels, int key) {
    const dn_entity_outline *outline = &panels->entities.outline;
    const dn_live_scene *live = dn_inspector_scene(panels->inspector);
    bool confirms = key == DN_KEY_RETURN || key == DN_KEY_KEYPAD_ENTER;

    if (!live || (!confirms && key != DN_KEY_UP && key != DN_KEY_DOWN)) {
        return false;
    }

    keep_outline_fresh(panels, live);
    size_t count = arrlenu(outline->rows);
    size_t row = dn_outline_find(outline, dn_inspector_selection(panels->inspector));

    if (row == count) {
        row = 0;
    } else if (!confirms) {
        row = key == DN_KEY_UP ? row - (row > 0) : row + (row + 1 < count);
    }

    if (count > 0) {
        dn_inspector_select(panels->inspector, live, outline->rows[row].entity);
    }

    /* Return goes on to the field, which hands the keys back to the game. */
    return !confirms;
}
