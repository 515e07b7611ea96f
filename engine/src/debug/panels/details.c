/* The fields of the selected entity or, without one, of the scene, in groups that fold. */
#include "debug/panels/panels.h"

#include "core/hash.h"
#include "core/list_field.h"
#include "core/string.h"
#include "ui/widgets/widgets.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_WIDTH = 116,
    INDEX_WIDTH = 44,
    INDENT = 10,
    ELEMENTS_A_GROUP = 64
};

/* Where the next rows go. */
typedef struct place {
    size_t subject;
    int depth;
    bool in_list; /* they are its items */
} place;

typedef struct fold {
    dn_id group;
    bool open;
} fold;

static size_t find_toggled(const dn_details *details, dn_id group) {
    size_t at = 0;

    while (at < arrlenu(details->toggled) && details->toggled[at] != group) {
        at++;
    }

    return at;
}

static bool toggle_fold(const dn_widget *widget) {
    if (widget->gesture->kind != DN_GESTURE_ACTIVATE) {
        return false;
    }

    dn_details *details = dn_widget_node(widget)->user;
    dn_id group = ((const fold *)widget->state)->group;
    size_t at = find_toggled(details, group);

    if (at < arrlenu(details->toggled)) {
        arrdelswap(details->toggled, at);
    } else {
        arrput(details->toggled, group);
    }

    details->shape = 0;
    return true;
}

static void draw_fold(const dn_widget *widget) {
    dn_label_draw(widget);
    dn_widget_draw_fold(widget, (dn_vec2){widget->style->padding.left - 10, widget->size.y / 2},
                        ((const fold *)widget->state)->open, DN_INK_MUTED);
}

static const dn_widget_type fold_widget = {
    .name = "fold",
    .state_size = sizeof(fold),
    .solid = true,
    .measure = dn_label_measure,
    .input = toggle_fold,
    .draw = draw_fold,
};

static bool is_open(const dn_details *details, const char *path, bool starts_open) {
    return starts_open != (find_toggled(details, dn_id_hash(path)) < arrlenu(details->toggled));
}

static dn_node add_heading(dn_panels *panels, place at, const char *path, const char *title,
                           bool starts_open) {
    dn_details *details = &panels->details;
    char *id = dn_string_format("inspector.group.%s", path);
    dn_node_desc desc = {.parent = details->body,
                         .id = id,
                         .text = title,
                         .style = at.depth == 0 ? "group" : "fold",
                         .user = details};

    if (at.depth > 0) {
        desc.layout.padding = DN_SOME((dn_edges){(float)(INDENT * at.depth + 8), 2, 0, 2});
    }

    dn_node node = dn_ui_add(panels->ui, &fold_widget, &desc);
    fold *stored = dn_ui_state(panels->ui, node, &fold_widget);
    if (stored) {
        *stored = (fold){dn_id_hash(path), is_open(details, path, starts_open)};
    }

    dn_free(id);
    return node;
}

/* Adds a group's heading, and returns whether its rows should follow. */
static bool add_fold(dn_panels *panels, place at, const char *path, const char *title,
                     bool starts_open) {
    add_heading(panels, at, path, title, starts_open);
    return is_open(&panels->details, path, starts_open);
}

static float indent_of(place at) {
    return (float)(INDENT * at.depth - 4);
}

static dn_node add_empty_row(dn_panels *panels, place at) {
    return dn_ui_row(panels->ui,
                     &(dn_node_desc){.parent = panels->details.body,
                                     .layout.padding = DN_SOME((dn_edges){.left = indent_of(at)}),
                                     .layout.gap = DN_SOME(4),
                                     .disabled = panels->details.subjects[at.subject].read_only});
}

/* An item's name is short, which leaves room for its button. */
static void add_row(dn_panels *panels, place at, const dn_field *field, const char *path,
                    const char *name) {
    dn_node row = add_empty_row(panels, at);
    float width = at.in_list ? INDEX_WIDTH : NAME_WIDTH - indent_of(at);

    dn_ui_clipped_label(panels->ui, (dn_node_desc){.parent = row,
                                                   .text = name,
                                                   .style = "muted",
                                                   .layout.width = DN_FIXED(width),
                                                   .tooltip = path});
    dn_editors_add(panels, row, at.subject, field, path);

    if (at.in_list) {
        dn_editors_add_list_button(panels, row, at.subject, path, true);
    }
}

/* Below a list's items, or below the fields of one of them. */
static void add_button_row(dn_panels *panels, place at, const char *path, bool removes) {
    at.depth++;
    dn_editors_add_list_button(panels, add_empty_row(panels, at), at.subject, path, removes);
}

static void add_field(dn_panels *panels, place at, const dn_field *field, const char *path,
                      const char *name);

static void add_children(dn_panels *panels, place at, const dn_field *whole, const char *path) {
    at.depth++;
    at.in_list = false;

    for (size_t i = 0, count = dn_field_child_count(whole); i < count; i++) {
        dn_field child = dn_field_placed_child(whole, i);
        char *inner = dn_string_format("%s.%s", path, child.name);

        add_field(panels, at, &child, inner, child.name);
        dn_free(inner);
    }
}

/* A long array is cut into groups, and those into groups, so that few rows exist at once. */
static void add_elements(dn_panels *panels, place at, const dn_field *array, const char *path,
                         size_t first, size_t end) {
    size_t stride = 1;
    at.depth++;

    while (end - first > stride * ELEMENTS_A_GROUP) {
        stride *= ELEMENTS_A_GROUP;
    }

    for (size_t i = first; i < end; i += stride) {
        size_t last = (i + stride < end ? i + stride : end) - 1;
        char *inner = last == i ? dn_string_format("%s[%zu]", path, i)
                                : dn_string_format("%s[%zu..%zu]", path, i, last);
        dn_field element = dn_field_placed_child(array, i);

        if (last == i) {
            add_field(panels, at, &element, inner, inner + strlen(path));
        } else if (add_fold(panels, at, inner, inner + strlen(path), false)) {
            add_elements(panels, at, array, path, i, last + 1);
        }

        dn_free(inner);
    }
}

/* Zero for a list that is stale or has gone. */
static size_t count_items(const dn_details *details, const dn_list_heading *list) {
    const dn_debug_subject *subject = &details->subjects[list->subject];
    dn_reached found = dn_subject_reach(subject, list->path);
    const dn_list_handle *handle = found.at;

    return handle && dn_pool_read(subject->pool, handle) ? handle->size_ / found.field.item_size
                                                         : 0;
}

static void add_list(dn_panels *panels, place at, const dn_field *field, const char *path,
                     const char *name) {
    dn_details *details = &panels->details;
    dn_list_heading list = {.node = add_heading(panels, at, path, name, false),
                            .subject = at.subject,
                            .path = dn_string_copy(path),
                            .name = dn_string_copy(name),
                            .open = is_open(details, path, false)};
    dn_field items = dn_field_item(field);

    list.count = count_items(details, &list);
    arrput(details->lists, list);

    if (list.open) {
        items.count = list.count;
        at.in_list = true;
        add_elements(panels, at, &items, path, 0, list.count);
        add_button_row(panels, at, path, false);
    }
}

static void add_field(dn_panels *panels, place at, const dn_field *field, const char *path,
                      const char *name) {
    if (field->count > 0) {
        char *title = dn_string_format("%s  (%zu)", name, field->count);

        if (add_fold(panels, at, path, title, false)) {
            add_elements(panels, at, field, path, 0, field->count);
        }

        dn_free(title);
    } else if (dn_form_of(field) == DN_FORM_LIST) {
        add_list(panels, at, field, path, name);
    } else if (dn_form_of(field) != DN_FORM_STRUCT) {
        add_row(panels, at, field, path, name);
    } else if (add_fold(panels, at, path, name, false)) {
        add_children(panels, at, field, path);

        if (at.in_list) {
            add_button_row(panels, at, path, true);
        }
    }
}

static void add_subject(dn_panels *panels, size_t index) {
    const dn_debug_subject *subject = &panels->details.subjects[index];
    const dn_type *type = subject->type;
    place at = {index, 0, false};

    if (!type->fields) {
        char *text = dn_string_format("%s  (%s)", subject->name,
                                      type->size == 0 ? "tag" : "no described fields");

        dn_ui_label(
            panels->ui,
            &(dn_node_desc){.parent = panels->details.body, .text = text, .style = "group"});
        dn_free(text);
    } else if (add_fold(panels, at, subject->name, subject->name, !subject->read_only)) {
        dn_field whole = dn_field_of_type(type);
        add_children(panels, at, &whole, subject->name);
    }
}

static void drop_editors(dn_details *details) {
    for (size_t i = 0; i < arrlenu(details->editors); i++) {
        dn_free(details->editors[i].path);
    }

    for (size_t i = 0; i < arrlenu(details->lists); i++) {
        dn_free(details->lists[i].path);
        dn_free(details->lists[i].name);
    }

    arrclear(details->editors);
    arrclear(details->lists);
}

static bool has_resized_list(const dn_details *details) {
    for (size_t i = 0; i < arrlenu(details->lists); i++) {
        const dn_list_heading *list = &details->lists[i];

        if (list->open && list->count != count_items(details, list)) {
            return true;
        }
    }

    return false;
}

static void show_counts(dn_panels *panels) {
    const dn_details *details = &panels->details;

    for (size_t i = 0; i < arrlenu(details->lists); i++) {
        const dn_list_heading *list = &details->lists[i];

        if (dn_ui_alive(panels->ui, list->node)) {
            dn_ui_format(panels->ui, list->node, "%s  (%zu)", list->name,
                         count_items(details, list));
        }
    }
}

/* Never zero, which asks for a rebuild. */
static uint64_t shape_of(const dn_details *details) {
    uint64_t shape = DN_HASH_START;

    for (size_t i = 0; i < arrlenu(details->subjects); i++) {
        shape = dn_hash_number(shape, dn_id_hash(details->subjects[i].name));
    }

    return shape | 1;
}

static void show_title(dn_panels *panels, const dn_live_scene *live) {
    const dn_details *details = &panels->details;
    char title[128] = "destroyed";

    dn_ui_set_visible(panels->ui, details->back, !dn_entity_is_null(details->entity));

    if (dn_entity_is_null(details->entity)) {
        dn_ui_format(panels->ui, details->title, "Scene %s", live->scene.name);
        return;
    }

    if (dn_alive(live->scene.world, details->entity)) {
        dn_entity_title(live->scene.world, details->entity, title, sizeof title);
    }

    dn_ui_format(panels->ui, details->title, "#%u %s", details->entity.index, title);
}

void dn_details_refresh(dn_panels *panels, dn_live_scene *live) {
    dn_details *details = &panels->details;
    dn_entity entity = dn_inspector_selection(panels->inspector);

    if (details->scene != live->serial || !dn_entity_equal(details->entity, entity)) {
        dn_ui_clear(panels->ui, details->body);
        dn_ui_set_visible(panels->ui, details->fault, false);
        details->scene = live->serial;
        details->entity = entity;
        details->shape = 0;
    }

    dn_subjects_of(live, entity, &details->subjects);

    if (details->shape != shape_of(details) || has_resized_list(details)) {
        details->shape = shape_of(details);
        dn_ui_clear(panels->ui, details->body);
        drop_editors(details);

        for (size_t i = 0; i < arrlenu(details->subjects); i++) {
            add_subject(panels, i);
        }
    }

    show_title(panels, live);
    show_counts(panels);
    dn_editors_refresh(panels);
}

static void on_back(const dn_ui_event *event) {
    ((dn_panels *)event->user)->inspector->selected = DN_NO_ENTITY;
}

void dn_details_build(dn_panels *panels, dn_node parent) {
    dn_ui *ui = panels->ui;
    dn_details *details = &panels->details;
    dn_node row = dn_ui_row(ui, &(dn_node_desc){.parent = parent, .layout.height = DN_FIXED(24)});

    details->title = dn_ui_clipped_label(ui, (dn_node_desc){.parent = row,
                                                            .id = "inspector.selection",
                                                            .text_size = DN_SOME(15),
                                                            .color = DN_SOME(DN_INK_ACCENT)});
    details->back = dn_ui_button(ui, &(dn_node_desc){.parent = row,
                                                     .id = "inspector.deselect",
                                                     .text = "Scene's fields",
                                                     .on_event = on_back,
                                                     .user = panels});
    details->body = dn_ui_scroll(ui, &(dn_node_desc){.parent = parent,
                                                     .id = "inspector.fields",
                                                     .layout.height = DN_GROW(1),
                                                     .layout.padding = DN_SOME(dn_edges_of(0, 0)),
                                                     .layout.gap = DN_SOME(3)});
    details->fault = dn_ui_label(ui, &(dn_node_desc){.parent = parent,
                                                     .id = "inspector.fault",
                                                     .hidden = true,
                                                     .color = DN_SOME(DN_INK_FAULT),
                                                     .wrap = true});
}

void dn_details_free(dn_details *details) {
    drop_editors(details);
    arrfree(details->editors);
    arrfree(details->lists);
    arrfree(details->subjects);
    arrfree(details->toggled);
    arrfree(details->text);
}
