/* The asset kind "ui". One walk over the JSON serves twice: without a tree it checks the file as it
 * loads, and with one it builds, which also checks what only a tree knows: its styles, its
 * registered widgets and the IDs in use. */
#include "core/all_zero.h"
#include "core/refuse.h"
#include "core/string.h"
#include "core/suggest.h"
#include "text/markup.h"
#include "ui/check.h"
#include "ui/files/read.h"
#include "ui/host.h"
#include "ui/widgets/widgets.h"

#include <string.h>

enum {
    NEWEST_VERSION = 1
};

typedef struct tree_file {
    char *path;
    dn_json json;
} tree_file;

/* A node as read. Its strings belong to the JSON. */
typedef struct node_entry {
    const char *type;
    dn_node_desc desc;
    const char **options;
    const char **values;
    bool has_fault; /* which a check has gone past */
} node_entry;

/* What a type's name stands for: one of the two, or else the nearest name. */
typedef struct found_type {
    const dn_widget_type *custom;
    const dn_stock_widget *stock;
    dn_suggestion suggestion;
} found_type;

static const dn_stock_widget *const stock_widgets[] = {
    &dn_column_widget,    &dn_row_widget,     &dn_grid_widget,     &dn_overlay_widget,
    &dn_panel_widget,     &dn_scroll_widget,  &dn_tabs_widget,     &dn_modal_widget,
    &dn_label_widget,     &dn_image_widget,   &dn_progress_widget, &dn_button_widget,
    &dn_checkbox_widget,  &dn_slider_widget,  &dn_dropdown_widget, &dn_field_widget,
    &dn_languages_widget, &dn_ui_list_widget, &dn_dialogue_widget,
};

static const dn_type desc_type = {
    .name = "node",
    .size = sizeof(dn_node_desc),
    DN_FIELDS(
        DN_FIELD(dn_node_desc, hidden), DN_FIELD(dn_node_desc, disabled),
        DN_FIELD(dn_node_desc, focused), DN_ENUM_FIELD(dn_node_desc, text_align, dn_align_names),
        DN_FIELD(dn_node_desc, wrap), DN_ASSET_FIELD(dn_node_desc, image, "texture"),
        DN_ASSET_FIELD(dn_node_desc, hover_image, "texture"),
        DN_ASSET_FIELD(dn_node_desc, pressed_image, "texture"),
        DN_ASSET_FIELD(dn_node_desc, disabled_image, "texture"),
        DN_FIELD(dn_node_desc, source, .max = DN_UI_LENGTH_LIMIT),
        DN_ASSET_FIELD(dn_node_desc, sound, "sound"), DN_FIELD(dn_node_desc, min),
        DN_FIELD(dn_node_desc, step), DN_FIELD(dn_node_desc, item_size, .max = DN_UI_LENGTH_LIMIT),
        DN_FIELD(dn_node_desc, max_length, .max = DN_UI_LENGTH_LIMIT),
        DN_FIELD(dn_node_desc, closes), DN_FIELD(dn_node_desc, translate),
        DN_FIELD(dn_node_desc, markup)),
};

static bool read_strings(const dn_json *at, dn_node_desc *desc) {
    return dn_ui_read_string(at, "id", &desc->id) && dn_ui_read_string(at, "text", &desc->text) &&
           dn_ui_read_string(at, "style", &desc->style) &&
           dn_ui_read_string(at, "command", &desc->command) &&
           dn_ui_read_string(at, "tooltip", &desc->tooltip) &&
           dn_ui_read_string(at, "placeholder", &desc->placeholder) &&
           dn_ui_read_string(at, "context", &desc->context) &&
           dn_ui_read_string(at, "speaker", &desc->speaker) &&
           dn_ui_read_string(at, "action", &desc->action) &&
           dn_ui_read_string(at, "opens", &desc->opens);
}

static bool read_drag_and_items(const dn_json *at, dn_node_desc *desc) {
    return dn_ui_read_string(at, "drag", &desc->drag) &&
           dn_ui_read_string(at, "accepts", &desc->accepts) &&
           dn_ui_read_string(at, "drop", &desc->drop) &&
           dn_ui_read_string(at, "items", &desc->items) &&
           dn_ui_read_string(at, "item_style", &desc->item_style) &&
           dn_ui_read_string(at, "key_field", &desc->key_field) &&
           dn_ui_read_string(at, "drag_field", &desc->drag_field) &&
           dn_ui_read_string(at, "field", &desc->field);
}

static bool read_list(const dn_json *object, const char *key, const char ***list) {
    dn_json at = dn_json_member(object, key);
    if (!at.value) {
        return true;
    }

    if (!dn_json_expect_array(&at)) {
        return false;
    }

    *list = dn_alloc((json_array_size(at.value) + 1) * sizeof **list);

    for (size_t i = 0; i < json_array_size(at.value); i++) {
        dn_json item = dn_json_item(&at, i);

        if (!dn_json_go_on(object, dn_json_string(&item, &(*list)[i]))) {
            return false;
        }
    }

    return true;
}

/* A checkbox's reads better as true or false. */
static bool read_value(const dn_json *object, float *value) {
    static const dn_field field = DN_FIELD(dn_node_desc, value);
    dn_json at = dn_json_member(object, "value");

    *value = json_is_true(at.value) ? 1 : 0;
    return !at.value || json_is_boolean(at.value) || dn_json_read_field(&at, &field, value);
}

/* In a file, a colour, a maximum or a text size of zero is as if it were left out. */
static bool read_optionals(const dn_json *at, dn_node_desc *desc) {
    static const dn_field color_field = {
        .name = "color", .size = sizeof(dn_color), .kind = DN_KIND_COLOR};
    static const dn_field max_field = {.name = "max", .size = sizeof(float), .kind = DN_KIND_FLOAT};
    static const dn_field size_field = {.name = "text_size",
                                        .size = sizeof(float),
                                        .kind = DN_KIND_FLOAT,
                                        .max = DN_UI_TEXT_SIZE_LIMIT};
    dn_color color = {0};
    float max = 0;
    float size = 0;

    if (!dn_ui_read_member(at, &size_field, &size) ||
        !dn_ui_read_member(at, &color_field, &color) || !dn_ui_read_member(at, &max_field, &max)) {
        return false;
    }

    desc->color = dn_color_is_zero(color) ? DN_NONE(color) : DN_SOME(color);
    desc->max = max != 0 ? DN_SOME(max) : DN_NONE(number);
    desc->text_size = size != 0 ? DN_SOME(size) : DN_NONE(number);
    return true;
}

static bool read_delay(const dn_json *at, dn_node_desc *desc) {
    static const dn_field field = {
        .name = "reveal_delay", .size = sizeof(float), .kind = DN_KIND_FLOAT, .max = 10};
    float delay = -1;
    bool is_read = dn_ui_read_member(at, &field, &delay);

    desc->reveal_delay = delay >= 0 ? DN_SOME(delay) : DN_NONE(number);
    return is_read;
}

static void check_markup(const dn_json *node) {
    dn_json text = dn_json_member(node, "text");
    dn_json speaker = dn_json_member(node, "speaker");
    dn_json options = dn_json_member(node, "options");

    dn_markup_check_json(&text);
    dn_markup_check_json(&speaker);

    for (size_t i = 0; i < json_array_size(options.value); i++) {
        dn_json option = dn_json_item(&options, i);
        dn_markup_check_json(&option);
    }
}

static bool read_entry(const dn_json *at, node_entry *entry) {
    static const char *const own_keys[] = {
        "type",        "id",     "text",         "style",     "command",    "tooltip",
        "placeholder", "opens",  "layout",       "value",     "options",    "values",
        "children",    "color",  "max",          "context",   "drag",       "accepts",
        "drop",        "items",  "item_style",   "key_field", "drag_field", "field",
        "speaker",     "action", "reveal_delay", "text_size", NULL,
    };

    dn_json type = dn_json_member(at, "type");
    dn_json layout = dn_json_member(at, "layout");
    dn_node_desc *desc = &entry->desc;
    size_t earlier = dn_json_faults_passed();

    if (!dn_json_read(at, &desc_type, desc, own_keys) ||
        !dn_json_go_on(at, dn_json_is_misspelt(&type, &desc_type, own_keys) ||
                               dn_json_string(&type, &entry->type)) ||
        !read_strings(at, desc) || !read_drag_and_items(at, desc) || !read_optionals(at, desc) ||
        !read_delay(at, desc) || !dn_json_go_on(at, dn_ui_read_layout(&layout, &desc->layout)) ||
        !dn_json_go_on(at, read_value(at, &desc->value)) ||
        !dn_json_go_on(at, read_list(at, "options", &entry->options)) ||
        !dn_json_go_on(at, read_list(at, "values", &entry->values))) {
        return false;
    }

    if (desc->markup) {
        check_markup(at);
    }

    desc->options = entry->options;
    desc->values = entry->values;

    /* These tests compare values, so one that is missing would mislead them. */
    bool goes_on = dn_json_faults_passed() != earlier ||
                   dn_json_go_on(at, dn_ui_check_desc(desc) || dn_json_fail_here(at));

    entry->has_fault = dn_json_faults_passed() != earlier;
    return goes_on;
}

/* A check cannot know the types and styles that a scene will add, so it only warns of an unknown
 * name, unless that looks like a slip for a known one. */
static bool go_on_past_unknown(const dn_json *at, const char *what, const dn_suggestion *unknown) {
    dn_fail_unknown(what, unknown);
    dn_json_fail_here(at);

    if (dn_suggestion_is_slip(unknown)) {
        return dn_json_go_on(at, false);
    }

    dn_log(DN_LOG_WARNING, "%s; the game must add it", dn_error());
    return true;
}

static bool check_style(const dn_ui *ui, const dn_json *at, const char **name) {
    if (!*name || dn_style_sheet_index(&ui->sheet, *name) >= 0) {
        return true;
    }

    dn_suggestion suggestion = {.word = *name};
    for (int i = 0; i < arrlen(ui->sheet.styles); i++) {
        dn_suggest(&suggestion, ui->sheet.styles[i].name);
    }

    *name = NULL;
    return go_on_past_unknown(at, "style", &suggestion);
}

static bool has_id(const json_t *node, const char *id) {
    const char *own = json_string_value(json_object_get(node, "id"));
    const json_t *children = json_object_get(node, "children");
    bool found = own && strcmp(own, id) == 0;

    for (size_t i = 0; !found && i < json_array_size(children); i++) {
        found = has_id(json_array_get(children, i), id);
    }

    return found;
}

static void check_opens(const dn_json *at, const char *id) {
    const dn_json *file = at;
    while (file->parent) {
        file = file->parent;
    }

    if (!has_id(json_object_get(file->value, "root"), id)) {
        dn_json_fail(at, "opens \"%s\", which is not in this file", id);
        dn_log(DN_LOG_WARNING, "%s; the game must add it", dn_error());
    }
}

/* The latest type of a name hides the others, and the stock one. */
static found_type find_type(const dn_ui *ui, const char *name) {
    found_type found = {.custom =
                            *name ? dn_id_map_get(&ui->types_by_name, dn_id_hash(name)) : NULL,
                        .suggestion.word = name};
    if (found.custom) {
        return found;
    }

    for (size_t i = 0; i < DN_COUNT_OF(stock_widgets); i++) {
        if (strcmp(stock_widgets[i]->type.name, name) == 0) {
            return (found_type){.stock = stock_widgets[i]};
        }
    }

    for (size_t i = 0; i < DN_COUNT_OF(stock_widgets); i++) {
        dn_suggest(&found.suggestion, stock_widgets[i]->type.name);
    }

    for (int i = 0; i < arrlen(ui->registered); i++) {
        dn_suggest(&found.suggestion, ui->registered[i]->name);
    }

    return found;
}

static dn_ui_node *build_entry(dn_ui *ui, const dn_json *at, const node_entry *entry) {
    found_type type = find_type(ui, entry->type);
    dn_ui_node *node = NULL;

    if (type.custom) {
        node = dn_ui_build_custom(ui, type.custom, &entry->desc);
    } else if (type.stock) {
        node = dn_ui_build(ui, type.stock, &entry->desc);
    } else {
        dn_fail_unknown("type", &type.suggestion);
    }

    if (!node) {
        dn_json_fail_here(at);
    }

    return node;
}

/* A column takes the place of a node that cannot be built, to hold its ID and its children. */
static dn_ui_node *build_stand_in(dn_ui *ui, const dn_json *at, const dn_node_desc *desc) {
    node_entry entry = {.type = "column", .desc = {.parent = desc->parent, .id = desc->id}};
    dn_ui_node *node = build_entry(ui, at, &entry);

    if (node || !desc->id || !dn_json_go_on(at, false)) {
        return node;
    }

    entry.desc.id = NULL;
    return build_entry(ui, at, &entry);
}

static dn_ui_node *build_for_check(dn_ui *ui, const dn_json *at, node_entry *entry) {
    found_type type = find_type(ui, entry->type);
    bool is_known = type.custom || type.stock;

    if (!check_style(ui, at, &entry->desc.style) || !check_style(ui, at, &entry->desc.item_style) ||
        (!is_known && !go_on_past_unknown(at, "type", &type.suggestion))) {
        return NULL;
    }

    if (entry->desc.opens) {
        check_opens(at, entry->desc.opens);
    }

    if (!is_known || entry->has_fault) {
        return build_stand_in(ui, at, &entry->desc);
    }

    dn_ui_node *node = build_entry(ui, at, entry);
    return node || !dn_json_go_on(at, false) ? node : build_stand_in(ui, at, &entry->desc);
}

static bool walk(dn_ui *ui, const dn_json *at, dn_node parent, dn_node *made);

static bool walk_children(dn_ui *ui, const dn_json *at, dn_node parent) {
    dn_json children = dn_json_member(at, "children");

    if (children.value && !dn_json_expect_array(&children)) {
        return false;
    }

    for (size_t i = 0; i < json_array_size(children.value); i++) {
        dn_json child = dn_json_item(&children, i);
        dn_node made;

        if (!dn_json_go_on(at, walk(ui, &child, parent, &made))) {
            return false;
        }
    }

    return true;
}

/* `made` is set even if a descendant fails. */
static bool walk(dn_ui *ui, const dn_json *at, dn_node parent, dn_node *made) {
    node_entry entry = {.type = "column", .desc = {.parent = parent, .translate = true}};
    bool is_good = read_entry(at, &entry);
    *made = DN_NO_NODE;

    if (is_good && ui) {
        *made = dn_node_handle(ui->mounts.is_for_check ? build_for_check(ui, at, &entry)
                                                       : build_entry(ui, at, &entry));
        is_good = !dn_node_is_null(*made);
    }

    dn_free(entry.options);
    dn_free(entry.values);
    return is_good && dn_json_go_on(at, walk_children(ui, at, *made));
}

static bool walk_file(dn_ui *ui, const tree_file *file, dn_node parent, dn_node *made) {
    static const char *const keys[] = {"version", "back", "root", NULL};
    const char *back = NULL;
    dn_json root = dn_json_member(&file->json, "root");

    if (!dn_json_expect_object(&file->json) ||
        !dn_json_version(&file->json, NEWEST_VERSION, NULL) ||
        !dn_json_expect_keys(&file->json, keys) || !dn_ui_read_string(&file->json, "back", &back)) {
        return false;
    }

    if (dn_json_is_misspelt(&root, NULL, keys)) {
        *made = ui ? dn_node_handle(build_stand_in(ui, &root, &(dn_node_desc){.parent = parent}))
                   : DN_NO_NODE;
    } else if (!walk(ui, &root, parent, made)) {
        return false;
    }

    if (ui && back) {
        dn_ui_set_back(ui, back);
    }

    return true;
}

static void destroy_file(void *asset, void *user) {
    tree_file *file = asset;
    (void)user;

    dn_json_free(&file->json);
    dn_free(file->path);
    dn_free(file);
}

static void *create_file(const dn_load *load) {
    tree_file *file = dn_alloc(sizeof *file);
    file->path = dn_string_copy(load->path);
    dn_node unused;

    bool is_parsed = dn_json_parse(file->path, load->bytes, load->size, &file->json);
    file->json.can_go_on = true;

    if (!is_parsed || !walk_file(NULL, file, DN_NO_NODE, &unused)) {
        destroy_file(file, NULL);
        return NULL;
    }

    return file;
}

static const dn_loader_desc loader = {
    .kind = "ui",
    .suffixes = ".ui.json",
    .json_keys = "root",
    .create = create_file,
    .destroy = destroy_file,
};

const dn_module dn_ui_module = {.loaders = DN_MODULE_LOADERS(&loader, &dn_theme_loader)};

dn_ui_node *dn_ui_build_file(dn_ui *ui, dn_node parent, dn_id asset) {
    const tree_file *file = dn_assets_require(ui->assets, "ui", asset);
    dn_node made = DN_NO_NODE;

    if (!file || !walk_file(ui, file, parent, &made)) {
        dn_ui_remove(ui, made);
    }

    return dn_ui_get(ui, made);
}
