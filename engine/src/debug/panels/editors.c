/* A widget for each form of field. Every change goes through a command, such as debug.set. */
#include "debug/panels/panels.h"

#include "core/field.h"
#include "core/string.h"
#include "ui/widgets/field.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Past this, a slider is too coarse to be of use. */
static const double widest_slider = 256;

static const int longest_string = 1 << 16;

static const dn_editor *editor_of(const dn_details *details, dn_node node) {
    for (size_t i = 0; i < arrlenu(details->editors); i++) {
        if (dn_node_equal(details->editors[i].node, node)) {
            return &details->editors[i];
        }
    }

    return NULL;
}

/* The scene that the editors were built for, unless it or their entity has gone since. */
static dn_live_scene *edited_scene(const dn_panels *panels) {
    const dn_details *details = &panels->details;
    int depth = dn_inspector_depth_of(panels->inspector, details->scene);
    dn_scene *scene = dn_app_scene(panels->inspector->app, depth);

    bool lives =
        scene && (dn_entity_is_null(details->entity) || dn_alive(scene->world, details->entity));
    return lives ? (dn_live_scene *)scene : NULL;
}

static const char *present_text(dn_panels *panels, const dn_editor *editor) {
    dn_details *details = &panels->details;
    dn_live_scene *live = edited_scene(panels);

    arrclear(details->text);
    return live && dn_subject_get(live, details->entity, editor->path, &details->text)
               ? details->text
               : NULL;
}

/* `text` is NULL for a command that takes no value. */
static void run_command(dn_panels *panels, const char *command, const char *path,
                        const char *text) {
    const dn_details *details = &panels->details;
    char target[16] = "scene";

    if (!dn_entity_is_null(details->entity)) {
        snprintf(target, sizeof target, "#%u", details->entity.index);
    }

    bool accepted = text ? DN_PANELS_RUN(panels, details->scene, command, target, path, text)
                         : DN_PANELS_RUN(panels, details->scene, command, target, path);
    const char *cause = accepted ? "" : dn_error();
    size_t length = strlen(command);

    cause += strncmp(cause, command, length) == 0 && cause[length] == ':' ? length + 2 : 0;
    dn_ui_set_text(panels->ui, details->fault, cause);
    dn_ui_set_visible(panels->ui, details->fault, !accepted);
}

/* What is shown may be rounded, so leaving it as it is must not write it back. */
static void submit(dn_panels *panels, const dn_editor *editor, const char *text) {
    const char *present = present_text(panels, editor);

    if (present && strcmp(present, text) != 0) {
        run_command(panels, "debug.set", editor->path, text);
    } else {
        dn_ui_set_visible(panels->ui, panels->details.fault, false);
    }
}

static void submit_slider(dn_panels *panels, const dn_editor *editor, float value) {
    const dn_field *field = &editor->field;
    max_align_t stored;
    char *text = NULL;

    dn_field_set_number(field, &stored, fmin(fmax(value, field->min), field->max));
    dn_field_print(&text, NULL, field, &stored, DN_SPELL_SHORT);
    submit(panels, editor, text);
    arrfree(text);
}

static void on_edit(const dn_ui_event *event) {
    dn_panels *panels = event->user;
    const dn_editor *editor = editor_of(&panels->details, event->node);
    const dn_stock_widget *stock = dn_ui_get(event->ui, event->node)->stock;

    if (stock == &dn_slider_widget) {
        submit_slider(panels, editor, event->value);
    } else if (stock == &dn_checkbox_widget) {
        submit(panels, editor, event->value != 0 ? "true" : "false");
    } else if (stock == &dn_dropdown_widget || event->kind == DN_UI_SUBMITTED) {
        submit(panels, editor, event->text);
    }
}

static void on_visit(const dn_ui_event *event) {
    dn_panels *panels = event->user;
    const char *text = present_text(panels, editor_of(&panels->details, event->node));

    if (text) {
        DN_PANELS_RUN(panels, panels->details.scene, "debug.select", text);
    }
}

static void on_list_button(const dn_ui_event *event, const char *command) {
    dn_panels *panels = event->user;

    if (edited_scene(panels)) {
        run_command(panels, command, editor_of(&panels->details, event->node)->path, NULL);
    }
}

static void on_add(const dn_ui_event *event) {
    on_list_button(event, "debug.add");
}

static void on_remove(const dn_ui_event *event) {
    on_list_button(event, "debug.remove");
}

static dn_node add_text(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_bare_field(ui, *desc);
}

/* What the widgets of one field share. */
typedef struct site {
    dn_panels *panels;
    dn_node row;
    size_t subject;
    const dn_field *field;
    const char *path;
} site;

/* Its ID is "inspector.", the role, a dot and the field's path. */
static void add_widget(const site *at, const char *role,
                       dn_node (*add)(dn_ui *, const dn_node_desc *), dn_node_desc desc) {
    char *id = dn_string_format("inspector.%s.%s", role, at->path);

    desc.parent = at->row;
    desc.id = id;
    desc.user = at->panels;
    desc.on_event = desc.on_event ? desc.on_event : on_edit;

    dn_node node = add(at->panels->ui, &desc);
    if (dn_ui_alive(at->panels->ui, node)) {
        dn_editor editor = {node, at->subject, *at->field, dn_string_copy(at->path)};
        arrput(at->panels->details.editors, editor);
    }

    dn_free(id);
}

static void add_number(const site *at, bool has_room) {
    const dn_field *field = at->field;
    bool has_ends = field->max > field->min;
    char range[64] = "";
    dn_node_desc text = {.tooltip = range};

    if (has_ends) {
        snprintf(range, sizeof range, "From %.10g to %.10g", field->min, field->max);
    } else if (field->min != 0) {
        snprintf(range, sizeof range, "At least %.10g", field->min);
    }

    if (has_room && has_ends && fmax(fabs(field->min), fabs(field->max)) <= widest_slider) {
        dn_node_desc slider = {.layout.width = DN_GROW(1),
                               .min = (float)field->min,
                               .max = DN_SOME((float)field->max)};

        slider.step = dn_field_is_integer(field) ? 1 : 0;
        add_widget(at, "slider", dn_ui_slider, slider);
        text.layout.width = DN_FIXED(76);
    }

    add_widget(at, "field", add_text, text);
}

static void add_numbers(const site *at) {
    for (size_t i = 0; i < dn_field_child_count(at->field); i++) {
        dn_field child = dn_field_placed_child(at->field, i);
        char *path = dn_string_format("%s.%s", at->path, child.name);

        add_number(&(site){at->panels, at->row, at->subject, &child, path}, false);
        dn_free(path);
    }
}

/* Any word can be typed; some kinds have a better way. */
static void add_word(const site *at) {
    const dn_field *field = at->field;

    if (field->kind == DN_KIND_ENUM) {
        add_widget(at, "field", dn_ui_dropdown,
                   (dn_node_desc){.layout.width = DN_GROW(1), .options = field->names});
    } else if (field->kind == DN_KIND_COLOR) {
        add_widget(at, "swatch", dn_ui_panel,
                   (dn_node_desc){.style = "field",
                                  .layout = {.width = DN_FIXED(36), .height = DN_FIXED(20)}});
        add_widget(at, "field", add_text, (dn_node_desc){0});
    } else {
        int room = field->kind == DN_KIND_STRING ? longest_string : (int)field->size + DN_PATH_SIZE;
        add_widget(at, "field", add_text, (dn_node_desc){.max_length = room});
    }
}

void dn_editors_add(dn_panels *panels, dn_node row, size_t subject, const dn_field *field,
                    const char *path) {
    site at = {panels, row, subject, field, path};

    switch (dn_form_of(field)) {
    case DN_FORM_NUMBER:
        add_number(&at, true);
        break;
    case DN_FORM_FLAG:
        add_widget(&at, "field", dn_ui_checkbox, (dn_node_desc){0});
        break;
    case DN_FORM_ENTITY:
        add_widget(&at, "field", add_text, (dn_node_desc){.tooltip = "An index, a name, or null"});
        add_widget(&at, "visit", dn_ui_button,
                   (dn_node_desc){.text = "Select", .on_event = on_visit});
        break;
    case DN_FORM_VECTOR:
        add_numbers(&at);
        break;
    default:
        add_word(&at);
        break;
    }
}

void dn_editors_add_list_button(dn_panels *panels, dn_node row, size_t subject, const char *path,
                                bool removes) {
    site at = {panels, row, subject, &(dn_field){.kind = DN_KIND_LIST}, path};

    add_widget(&at, removes ? "remove" : "add", dn_ui_button,
               (dn_node_desc){.text = removes ? "Remove" : "Add an item",
                              .on_event = removes ? on_remove : on_add});
}

static void show_text(dn_panels *panels, const dn_editor *editor, const void *at) {
    dn_details *details = &panels->details;
    dn_ui_node *node = dn_ui_get(panels->ui, editor->node);

    if (!dn_text_field_of(node)->editing) {
        arrclear(details->text);
        dn_field_print(&details->text, details->subjects[editor->subject].pool, &editor->field, at,
                       DN_SPELL_SHORT);
        dn_ui_set_text(panels->ui, editor->node, details->text);
    }
}

static void show(dn_panels *panels, const dn_editor *editor, const dn_registry *world) {
    dn_ui *ui = panels->ui;
    const dn_stock_widget *stock = dn_ui_get(ui, editor->node)->stock;
    const void *at = dn_subject_reach(&panels->details.subjects[editor->subject], editor->path).at;

    if (!at || editor->field.kind == DN_KIND_LIST) {
        return;
    }

    if (stock == &dn_field_widget) {
        show_text(panels, editor, at);
    } else if (stock == &dn_checkbox_widget) {
        dn_ui_set_value(ui, editor->node, *(const uint8_t *)at != 0);
    } else if (stock == &dn_panel_widget) {
        dn_ui_look(ui, editor->node)->fill = DN_SOME(*(const dn_color *)at);
    } else if (stock == &dn_button_widget) {
        dn_ui_set_enabled(ui, editor->node, dn_alive(world, *(const dn_entity *)at));
    } else {
        /* This way round, a NaN becomes a number too. */
        double number = fmin(fmax(dn_field_get_number(&editor->field, at), -FLT_MAX), FLT_MAX);
        dn_ui_set_value(ui, editor->node, (float)number);
    }
}

void dn_editors_refresh(dn_panels *panels) {
    const dn_live_scene *live = edited_scene(panels);

    for (size_t i = 0; live && i < arrlenu(panels->details.editors); i++) {
        show(panels, &panels->details.editors[i], live->scene.world);
    }
}
