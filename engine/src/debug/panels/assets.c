/* The Assets page: all that is in the resource cache. */
#include "debug/panels/panels.h"

#include "resource/cache.h"
#include "resource/owners.h"

#include <stdlib.h>
#include <string.h>

void dn_loaded_build(dn_panels *panels, dn_node parent) {
    static const dn_list_desc list = {.columns = {{"Asset", 0, DN_ALIGN_START},
                                                  {"Kind", 66, DN_ALIGN_START},
                                                  {"Holds", 52, DN_ALIGN_END}}};

    panels->loaded.totals = dn_panels_caption(panels, parent, "inspector.loaded");
    panels->loaded.list = dn_panels_list(panels, parent, "inspector.assets", &list, DN_GROW(1));
}

/* Failures first, then by kind and name. */
static int in_listed_order(const void *a, const void *b) {
    const dn_entry *first = *(const dn_entry *const *)a;
    const dn_entry *second = *(const dn_entry *const *)b;
    int order = (second->error != NULL) - (first->error != NULL);

    order = order != 0 ? order : strcmp(first->loader->kind, second->loader->kind);
    return order != 0 ? order : strcmp(dn_id_name(first->id), dn_id_name(second->id));
}

static void fill_row(dn_list_row *row, const dn_entry *entry) {
    dn_list_print(row, 0, "%s", dn_id_name(entry->id));
    dn_list_print(row, 1, "%s", entry->loader->kind);
    dn_list_print(row, 2, "%d", entry->holds);

    if (entry->error) {
        row->color = DN_INK_FAULT;
        dn_list_print(row, 2, "failed");
    } else if (entry->state != DN_ENTRY_READY) {
        row->color = DN_INK_MUTED;
        dn_list_print(row, 2, "loading");
    }
}

void dn_loaded_refresh(dn_panels *panels, dn_live_scene *live) {
    dn_assets_page *page = &panels->loaded;
    const dn_scene_stack_desc *shared = &live->stack->shared;
    size_t count = arrlenu(shared->resources->entries);
    int failed = 0;

    arrclear(page->sorted);
    for (size_t i = 0; i < count; i++) {
        arrput(page->sorted, shared->resources->entries[i]);
        failed += shared->resources->entries[i]->error != NULL;
    }

    if (page->sorted) {
        qsort((void *)page->sorted, count, sizeof(const dn_entry *), in_listed_order);
    }

    dn_list *list = dn_list_begin(panels->ui, page->list, count);
    for (size_t i = list->first; page->sorted && i < list->end; i++) {
        fill_row(dn_list_row_at(list, i), page->sorted[i]);
    }

    dn_ui_format(panels->ui, page->totals, "%d loaded, %d failed; texture pages: %d",
                 dn_resources_count(shared->resources), failed,
                 dn_renderer_stats(shared->renderer).pages);
}
