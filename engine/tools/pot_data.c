/* The texts in a game's data. */
#include "pot.h"

#include "app/config.h"
#include "core/array.h"
#include "core/path.h"
#include "core/string.h"
#include "data/file.h"
#include "data/json.h"
#include "dunlin/log.h"
#include "input/controls.h"
#include "input/drive.h"
#include "map/read/element.h"

#include <string.h>

static const char *string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* A string, or an array of them. */
static void add_strings(dn_pot *pot, const json_t *value, const char *context, const char *note) {
    dn_pot_add(pot, &(dn_phrase){.text = json_string_value(value), .context = context}, 0, note);

    for (size_t i = 0; i < json_array_size(value); i++) {
        add_strings(pot, json_array_get(value, i), context, note);
    }
}

static void read_node(dn_pot *pot, const json_t *node) {
    static const char *const keys[] = {"text", "tooltip", "placeholder", "options", "speaker"};
    const json_t *children = json_object_get(node, "children");
    const char *type = string_at(node, "type") ? string_at(node, "type") : "";
    bool translates = !json_is_false(json_object_get(node, "translate"));

    /* A field's text is the player's. */
    for (size_t i = strcmp(type, "field") == 0; translates && i < DN_COUNT_OF(keys); i++) {
        add_strings(pot, json_object_get(node, keys[i]), string_at(node, "context"), NULL);
    }

    for (size_t i = 0; i < json_array_size(children); i++) {
        read_node(pot, json_array_get(children, i));
    }
}

static bool read_ui(dn_pot *pot, const dn_json *root) {
    read_node(pot, json_object_get(root->value, "root"));
    return true;
}

/* The engine makes some labels, such as "Move up", so they are taken from the actions it reads. */
static bool read_config(dn_pot *pot, const dn_json *root) {
    dn_controls *controls = dn_controls_create();
    dn_config config;
    bool is_read =
        dn_config_load(&config, &(dn_app_desc){.name = "", .config = root->key}, "", controls);

    for (int i = 0; is_read && i < controls->action_count; i++) {
        const dn_action *action = controls->actions[i];

        for (int direction = 0; direction < action->direction_count; direction++) {
            dn_pot_add(pot, &(dn_phrase){.text = action->direction_labels[direction]}, 0,
                       "An action, in the list of controls.");
        }
    }

    dn_controls_destroy(controls);
    return is_read;
}

static void read_keys(dn_pot *pot, json_t *value, const dn_id_map *keys) {
    const char *key;
    json_t *member;

    json_object_foreach (value, key, member) {
        if (*key && dn_id_map_get(keys, dn_id_hash(key))) {
            add_strings(pot, member, NULL, NULL);
        }

        read_keys(pot, member, keys);
    }

    for (size_t i = 0; i < json_array_size(value); i++) {
        read_keys(pot, json_array_get(value, i), keys);
    }
}

static bool read_table(dn_pot *pot, const dn_json *root) {
    read_keys(pot, root->value, &pot->fields);
    return true;
}

/* An entity's own name is no text for the player, so only what is in components counts. */
static void read_entity(dn_pot *pot, json_t *entity) {
    json_t *children = json_object_get(entity, "children");
    const char *name;
    json_t *child;

    read_keys(pot, json_object_get(entity, "components"), &pot->fields);

    json_object_foreach (children, name, child) {
        read_entity(pot, child);
    }

    for (size_t i = 0; i < json_array_size(children); i++) {
        read_entity(pot, json_array_get(children, i));
    }
}

static bool read_prefab(dn_pot *pot, const dn_json *root) {
    read_entity(pot, root->value);
    return true;
}

/* Who speaks decides the form of a sentence in many languages. */
static void read_line(dn_pot *pot, const json_t *step) {
    const json_t *choices = json_object_get(step, "choices");
    const char *speaker = string_at(step, "speaker");
    char *note = speaker ? dn_string_format("Said by %s.", speaker) : NULL;
    dn_phrase line = {string_at(step, "say"), string_at(step, "context"),
                      .plural = string_at(step, "plural")};

    add_strings(pot, json_object_get(step, "speaker"), line.context, NULL);
    dn_pot_add(pot, &line, 0, note);

    for (size_t i = 0; i < json_array_size(choices); i++) {
        add_strings(pot, json_object_get(json_array_get(choices, i), "text"), line.context,
                    "The player's answer.");
    }

    dn_free(note);
}

static bool read_sequence(dn_pot *pot, const dn_json *root) {
    const json_t *steps = json_object_get(root->value, "steps");

    for (size_t i = 0; i < json_array_size(steps); i++) {
        read_line(pot, json_array_get(steps, i));
    }

    return true;
}

/* An object's property is named after its field, as "text" or "Sign.text". */
static void read_property(dn_pot *pot, const dn_element *property) {
    const char *name = dn_attribute_text(property, "name", "");
    const char *field = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    char *lines = NULL;

    arrappend(lines, property->text, arrlenu(property->text));
    arrput(lines, '\0');

    if (*field && dn_id_map_get(&pot->fields, dn_id_hash(field)) && !property->first) {
        dn_pot_add(pot, &(dn_phrase){.text = dn_attribute_text(property, "value", lines)},
                   (int)property->line, NULL);
    }

    arrfree(lines);
}

static bool read_tiled(dn_pot *pot, const char *path, const char *tag) {
    dn_report report = {0};
    dn_document document = {.name = path, .path = path, .report = &report};
    size_t size = 0;
    uint8_t *bytes = dn_file_read(path, &size);
    bool is_read = bytes && dn_document_parse(&document, tag, bytes, size);

    for (size_t i = 0; is_read && i < arrlenu(document.elements); i++) {
        if (dn_element_is(document.elements[i], "property")) {
            read_property(pot, document.elements[i]);
        }
    }

    if (report.fault) {
        is_read = dn_fail("%s", report.fault);
    }

    dn_document_free(&document);
    dn_free(report.fault);
    dn_free(bytes);
    return is_read;
}

static bool member_has_keys(const dn_json *root, const char *member, const char *keys) {
    dn_json object = dn_json_member(root, member);
    return dn_json_has_keys(&object, keys);
}

/* Its name does not tell its kind, and a table's keys may be called anything. So it is read in each
 * way that could find a text, unless it is plainly of one kind. A table's way also serves
 * for a prefab. */
static bool read_plain(dn_pot *pot, const dn_json *root) {
    if (dn_json_has_keys(root, "layers orientation tilewidth")) {
        return read_tiled(pot, root->key, "map");
    }

    if (dn_json_has_keys(root, "frames") && member_has_keys(root, "meta", "frameTags|app image")) {
        return true;
    }

    /* A table that is taken for a config is refused by its keys, and so not lost. */
    if (member_has_keys(root, "input", "actions")) {
        return read_config(pot, root);
    }

    return read_ui(pot, root) && read_sequence(pot, root) && read_table(pot, root);
}

/* A file is of the first kind whose suffix it has. */
static const struct {
    const char *suffix;
    bool (*read)(dn_pot *pot, const dn_json *root); /* NULL for kinds that hold no texts */
} json_kinds[] = {
    {".ui.json", read_ui}, {".prefab.json", read_prefab}, {".sequence.json", read_sequence},
    {".clips.json", NULL}, {".theme.json", NULL},         {"/game.json", read_config},
    {".json", read_plain},
};

static bool read_json(dn_pot *pot, const char *path) {
    size_t kind = 0;
    dn_json root;

    if (!dn_json_load(path, &root)) {
        return false;
    }

    while (!dn_path_has_suffix(path, json_kinds[kind].suffix)) {
        kind++;
    }

    bool is_read = !json_kinds[kind].read || json_kinds[kind].read(pot, &root);
    dn_json_free(&root);
    return is_read;
}

bool dn_pot_read_data(dn_pot *pot, const char *path) {
    static const char *const tiled[][2] = {{".tmx", "map"},     {".tmj", "map"},
                                           {".tsx", "tileset"}, {".tsj", "tileset"},
                                           {".tx", "template"}, {".tj", "template"}};

    for (size_t i = 0; i < DN_COUNT_OF(tiled); i++) {
        if (dn_path_has_suffix(path, tiled[i][0])) {
            return read_tiled(pot, path, tiled[i][1]);
        }
    }

    return !dn_path_has_suffix(path, ".json") || read_json(pot, path);
}
