/* The Scenes page: the stack, and what the chosen scene's entities are made of. */
#include "debug/panels/panels.h"

static void choose(void *user, const dn_list_row *row, bool on_fold) {
    dn_inspector *inspector = ((dn_panels *)user)->inspector;
    const dn_scene *scene = dn_app_scene(inspector->app, (int)row->index);
    (void)on_fold;

    if (scene) {
        dn_inspector_select(inspector, (const dn_live_scene *)scene, DN_NO_ENTITY);
    }
}

/* Lists the entities that have a component. */
static void search_for(void *user, const dn_list_row *row, bool on_fold) {
    dn_panels *panels = user;
    (void)on_fold;

    dn_ui_set_text(panels->ui, panels->entities.search, row->cells[0]);
    dn_ui_set_value(panels->ui, panels->tabs, DN_PAGE_ENTITIES);
    panels->entities.stale = true;
}

void dn_scenes_build(dn_panels *panels, dn_node parent) {
    static const dn_list_desc stack = {.columns = {{"Scene, top first", 0, DN_ALIGN_START},
                                                   {"State", 84, DN_ALIGN_START},
                                                   {"Steps", 70, DN_ALIGN_END},
                                                   {"Entities", 74, DN_ALIGN_END}},
                                       .choose = choose};
    static const dn_list_desc components = {.columns = {{"Component", 0, DN_ALIGN_START},
                                                        {"Count", 62, DN_ALIGN_END},
                                                        {"In use", 70, DN_ALIGN_END},
                                                        {"Reserved", 74, DN_ALIGN_END}},
                                            .choose = search_for};

    dn_scenes_page *page = &panels->scenes;
    dn_size six_rows = DN_FIXED(6 * DN_LIST_ROW_HEIGHT + 4);

    page->stack = dn_panels_list(panels, parent, "inspector.stack", &stack, six_rows);
    page->totals = dn_panels_caption(panels, parent, "inspector.totals");
    page->components =
        dn_panels_list(panels, parent, "inspector.components", &components, DN_GROW(1));
}

static const char *state_of(const dn_scene_stack *stack, int index) {
    bool ticks =
        index >= dn_scene_stack_lowest_ticking(stack) && stack->scenes[index]->scene.time_scale > 0;

    if (index >= dn_scene_stack_lowest_drawn(stack)) {
        return ticks ? "running" : "held";
    }

    return ticks ? "runs unseen" : "hidden";
}

static void refresh_stack(dn_panels *panels, const dn_live_scene *chosen) {
    const dn_scene_stack *stack = chosen->stack;
    dn_list *list = dn_list_begin(panels->ui, panels->scenes.stack, (size_t)stack->count);

    for (size_t depth = list->first; depth < list->end; depth++) {
        int index = stack->count - 1 - (int)depth;
        const dn_scene *scene = &stack->scenes[index]->scene;
        dn_list_row *row = dn_list_row_at(list, depth);

        row->index = (uint32_t)depth;
        row->selected = scene == &chosen->scene;
        dn_list_print(row, 0, "%s%s%s", scene->name, *scene->key ? " @" : "", scene->key);
        dn_list_print(row, 1, "%s", state_of(stack, index));
        dn_list_print(row, 2, "%s", dn_count_text(scene->steps).text);
        dn_list_print(row, 3, "%s", dn_count_text(dn_entity_count(scene->world)).text);
    }
}

static void refresh_components(dn_panels *panels, const dn_registry *world, size_t total_bytes) {
    size_t count = 0;

    for (size_t i = 0; dn_type_at(world, i); i++) {
        count += dn_registry_usage(world, dn_type_at(world, i)).count > 0;
    }

    dn_list *list = dn_list_begin(panels->ui, panels->scenes.components, count);

    for (size_t i = 0, place = 0; dn_type_at(world, i); i++) {
        dn_usage usage = dn_registry_usage(world, dn_type_at(world, i));
        dn_list_row *row = usage.count > 0 ? dn_list_row_at(list, place++) : NULL;

        if (row) {
            row->share = (float)usage.bytes / (float)total_bytes;
            dn_list_print(row, 0, "%s", dn_type_at(world, i)->name);
            dn_list_print(row, 1, "%s", dn_count_text(usage.count).text);
            dn_list_print(row, 2, "%s", dn_bytes_text(usage.bytes).text);
            dn_list_print(row, 3, "%s", dn_bytes_text(usage.reserved_bytes).text);
        }
    }
}

void dn_scenes_refresh(dn_panels *panels, dn_live_scene *live) {
    dn_usage total = dn_registry_usage(live->scene.world, NULL);

    refresh_stack(panels, live);
    refresh_components(panels, live->scene.world, total.bytes);
    dn_ui_format(panels->ui, panels->scenes.totals, "%s %s in %s, of %s reserved",
                 dn_count_text(total.count).text, total.count == 1 ? "entity" : "entities",
                 dn_bytes_text(total.bytes).text, dn_bytes_text(total.reserved_bytes).text);
}
