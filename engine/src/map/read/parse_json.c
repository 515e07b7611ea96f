/* Tiled's JSON files to elements: each key that TMX writes as an element becomes one. */
#include "map/read/element.h"

#include "core/string.h"
#include "data/json.h"

#include <math.h>

enum {
    NUMBER_SIZE = 64
};

static void convert(dn_element *element, json_t *object);

/* The place is `key`, and then `index` unless that is negative. */
static dn_element *add_child(dn_element *parent, const char *tag, const char *key,
                             ptrdiff_t index) {
    dn_element *child = dn_element_add(parent->document, parent, tag);
    if (!key) {
        return child;
    }

    char *place = index < 0 ? dn_string_copy(key) : dn_string_format("%s[%td]", key, index);
    child->place = dn_arena_adopt(&parent->document->arena, place);
    return child;
}

/* An array or an object gets a value that no getter takes for a number or a choice. */
static void set_attribute(dn_element *element, const char *name, const json_t *value) {
    char text[NUMBER_SIZE] = "";

    if (json_is_string(value)) {
        dn_element_set(element, name, json_string_value(value));
    } else if (json_is_array(value) || json_is_object(value)) {
        dn_element_set(element, name, json_is_array(value) ? "[...]" : "{...}");
    } else if (value && !json_is_null(value)) {
        json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY);
        dn_element_set(element, name, text);
    }
}

static bool expect_array(const dn_element *element, const char *key, const json_t *value) {
    if (!json_is_array(value)) {
        dn_element_flaw(element, "\"%s\": expected an array", key);
    }

    return !dn_element_failed(element);
}

static void convert_list(dn_element *parent, const char *tag, const char *key, json_t *list) {
    for (size_t i = 0; expect_array(parent, key, list) && i < json_array_size(list); i++) {
        convert(add_child(parent, tag, key, (ptrdiff_t)i), json_array_get(list, i));
    }
}

/* Properties */

static void convert_value(dn_element *property, const json_t *type, json_t *value);

/* JSON leaves out the types of a class's members. */
static const char *infer_type(const json_t *value) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return "class";
    case JSON_ARRAY:
        return "list";
    case JSON_INTEGER:
        return "int";
    case JSON_REAL:
        return "float";
    case JSON_TRUE:
    case JSON_FALSE:
        return "bool";
    default:
        return "string";
    }
}

/* A class's members, and all properties before Tiled 1.2, are keyed by name. */
static void convert_keyed(dn_element *properties, json_t *values, const json_t *types) {
    const char *name;
    json_t *value;

    json_object_foreach (values, name, value) {
        dn_element *property = add_child(properties, "property", name, -1);

        dn_element_set(property, "name", name);
        convert_value(property, json_object_get(types, name), value);

        if (dn_element_failed(properties)) {
            return;
        }
    }
}

static void convert_listed(dn_element *parent, const char *tag, const char *key, json_t *list) {
    for (size_t i = 0; expect_array(parent, key, list) && i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        dn_element *property = add_child(parent, tag, key, (ptrdiff_t)i);

        if (!json_is_object(item)) {
            convert_value(property, NULL, item);
            continue;
        }

        set_attribute(property, "name", json_object_get(item, "name"));
        set_attribute(property, "propertytype", json_object_get(item, "propertytype"));
        set_attribute(property, "propertytype", json_object_get(item, "propertyType"));
        convert_value(property, json_object_get(item, "type"), json_object_get(item, "value"));
    }
}

static void convert_value(dn_element *property, const json_t *type, json_t *value) {
    if (type) {
        set_attribute(property, "type", type);
    } else if (value) {
        dn_element_set(property, "type", infer_type(value));
        dn_element_set(property, "inferred", "true");
    }

    set_attribute(property, "value", value);

    if (json_is_object(value)) {
        convert_keyed(add_child(property, "properties", NULL, -1), value, NULL);
    } else if (json_is_array(value)) {
        convert_listed(property, "item", "value", value);
    }
}

static void convert_properties(dn_element *owner, json_t *values, const json_t *types) {
    if (json_is_object(values)) {
        convert_keyed(add_child(owner, "properties", "properties", -1), values, types);
    } else if (values) {
        convert_listed(add_child(owner, "properties", NULL, -1), "property", "properties", values);
    }
}

/* Projects */

static void convert_uses(dn_element *type, const json_t *uses) {
    dn_element *list = add_child(type, "useAs", "useAs", -1);

    for (size_t i = 0; expect_array(type, "useAs", uses) && i < json_array_size(uses); i++) {
        set_attribute(add_child(list, "use", NULL, -1), "name", json_array_get(uses, i));
    }
}

/* Tilesets */

/* Before Tiled 1.2, tiles were keyed by ID, and their properties were kept apart. */
static void convert_keyed_tiles(dn_element *tileset, json_t *object) {
    json_t *tiles = json_object_get(object, "tiles");
    json_t *properties = json_object_get(object, "tileproperties");
    json_t *types = json_object_get(object, "tilepropertytypes");
    const char *id;
    json_t *value;

    json_object_foreach (tiles, id, value) {
        dn_element *tile = add_child(tileset, "tile", id, -1);

        dn_element_set(tile, "id", id);
        convert(tile, value);
        convert_properties(tile, json_object_get(properties, id), json_object_get(types, id));
    }

    json_object_foreach (properties, id, value) {
        if (!json_object_get(tiles, id)) {
            dn_element *tile = add_child(tileset, "tile", id, -1);

            dn_element_set(tile, "id", id);
            convert_properties(tile, value, json_object_get(types, id));
        }
    }
}

static void convert_image(dn_element *owner, const json_t *object) {
    dn_element *image = add_child(owner, "image", "image", -1);

    set_attribute(image, "source", json_object_get(object, "image"));
    set_attribute(image, "trans", json_object_get(object, "transparentcolor"));
}

/* These are read only for painting, so nothing in them is a fault. An array becomes its items,
 * between commas, as in TMX. */
static dn_element *convert_flat(dn_element *element, json_t *object) {
    const char *key;
    json_t *value;

    json_object_foreach (object, key, value) {
        if (json_is_array(value) && strcmp(key, "wangid") == 0) {
            char *text = dn_json_print(value, JSON_COMPACT);

            text[strlen(text) - 1] = '\0';
            dn_element_set(element, key, text + 1);
            dn_free(text);
        } else {
            set_attribute(element, key, value);
        }
    }

    return element;
}

static void convert_flat_list(dn_element *parent, const char *tag, const char *key, json_t *owner) {
    json_t *list = json_object_get(owner, key);

    for (size_t i = 0; i < json_array_size(list); i++) {
        convert_flat(add_child(parent, tag, key, (ptrdiff_t)i), json_array_get(list, i));
    }
}

static void convert_wang_sets(dn_element *sets, json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *object = json_array_get(list, i);
        dn_element *set =
            convert_flat(add_child(sets, "wangset", "wangsets", (ptrdiff_t)i), object);

        convert_flat_list(set, "wangcolor", "colors", object);
        convert_flat_list(set, "wangtile", "wangtiles", object);
    }
}

/* Layers */

/* Text, or a list of tiles. */
static void convert_contents(dn_element *data, const json_t *cells) {
    arrappend(data->text, json_string_value(cells), json_string_length(cells));

    if (!json_is_string(cells) && !json_is_null(cells)) {
        expect_array(data, "data", cells);
    }

    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        double tile = json_is_number(cell) ? json_number_value(cell) : -1;

        if (tile < 0 || tile > UINT32_MAX || tile != floor(tile)) {
            dn_element_flaw(data, "item %zu is not a tile ID", i);
            tile = 0;
        }

        arrput(data->tiles, (uint32_t)tile);
    }
}

static void convert_layer_data(dn_element *layer, json_t *object) {
    json_t *cells = json_object_get(object, "data");
    json_t *chunks = json_object_get(object, "chunks");
    dn_element *data = add_child(layer, "data", cells ? "data" : NULL, -1);

    set_attribute(data, "encoding", json_object_get(object, "encoding"));
    set_attribute(data, "compression", json_object_get(object, "compression"));

    if (chunks) {
        convert_list(data, "chunk", "chunks", chunks);
    } else if (cells) {
        convert_contents(data, cells);
    }
}

static const char *tag_of_layer(dn_element *layer, const json_t *object) {
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};

    set_attribute(layer, "type", json_object_get(object, "type"));
    dn_element_require(layer, "type");

    int type = dn_attribute_choice(layer, "type", types);
    return type == 0 ? "layer" : types[type];
}

static void convert_layers(dn_element *parent, json_t *list) {
    for (size_t i = 0; expect_array(parent, "layers", list) && i < json_array_size(list); i++) {
        json_t *object = json_array_get(list, i);
        dn_element *layer = add_child(parent, "layer", "layers", (ptrdiff_t)i);

        layer->tag = tag_of_layer(layer, object);
        convert(layer, object);

        if (dn_element_is(layer, "layer")) {
            convert_layer_data(layer, object);
        }
    }
}

/* Any object */

typedef enum key_form {
    FORM_LIST,    /* an array of children */
    FORM_WRAPPED, /* a child, with an array of children of its own */
    FORM_CHILD,
    FORM_FLAG, /* true stands for an empty child */
} key_form;

static const struct key_rule {
    const char *key;
    key_form form;
    const char *item_tag;
} key_rules[] = {
    {"tilesets", FORM_LIST, "tileset"},   {"objects", FORM_LIST, "object"},
    {"animation", FORM_WRAPPED, "frame"}, {"polygon", FORM_WRAPPED, "vertex"},
    {"polyline", FORM_WRAPPED, "vertex"}, {"tileoffset", FORM_CHILD, NULL},
    {"objectgroup", FORM_CHILD, NULL},    {"tileset", FORM_CHILD, NULL},
    {"object", FORM_CHILD, NULL},         {"text", FORM_CHILD, NULL},
    {"ellipse", FORM_FLAG, NULL},         {"capsule", FORM_FLAG, NULL},
    {"point", FORM_FLAG, NULL},           {"propertyTypes", FORM_LIST, "propertytype"},
    {"maps", FORM_LIST, "entry"},         {"patterns", FORM_LIST, "pattern"},
};

static void apply_rule(dn_element *element, const struct key_rule *rule, json_t *value) {
    switch (rule->form) {
    case FORM_LIST:
        convert_list(element, rule->item_tag, rule->key, value);
        break;
    case FORM_WRAPPED:
        convert_list(add_child(element, rule->key, NULL, -1), rule->item_tag, rule->key, value);
        break;
    case FORM_CHILD:
        convert(add_child(element, rule->key, rule->key, -1), value);
        break;
    case FORM_FLAG:
        set_attribute(element, rule->key, value);
        if (dn_attribute_flag(element, rule->key, false)) {
            add_child(element, rule->key, rule->key, -1);
        }
        break;
    }
}

static void convert_member(dn_element *element, json_t *object, const char *key, json_t *value) {
    if ((dn_element_is(element, "text") && strcmp(key, "text") == 0) ||
        (dn_element_is(element, "chunk") && strcmp(key, "data") == 0)) {
        convert_contents(element, value);
        return;
    }

    for (size_t i = 0; i < DN_COUNT_OF(key_rules); i++) {
        if (strcmp(key, key_rules[i].key) == 0) {
            apply_rule(element, &key_rules[i], value);
            return;
        }
    }

    if (strcmp(key, "layers") == 0) {
        convert_layers(element, value);
    } else if (strcmp(key, "properties") == 0) {
        convert_properties(element, value, json_object_get(object, "propertytypes"));
    } else if (strcmp(key, "tiles") == 0 && !json_is_object(value)) {
        convert_list(element, "tile", key, value);
    } else if (dn_element_is(element, "tileset") && strcmp(key, "wangsets") == 0) {
        convert_wang_sets(add_child(element, "wangsets", NULL, -1), value);
    } else if (dn_element_is(element, "tileset") && strcmp(key, "transformations") == 0) {
        convert_flat(add_child(element, "transformations", "transformations", -1), value);
    } else if (strcmp(key, "members") == 0) {
        convert_listed(add_child(element, "properties", NULL, -1), "property", key, value);
    } else if (strcmp(key, "useAs") == 0) {
        convert_uses(element, value);
    } else if (strcmp(key, "image") == 0) {
        convert_image(element, object);
    } else if (strcmp(key, "data") != 0) {
        set_attribute(element, key, value);
    }
}

static void convert(dn_element *element, json_t *object) {
    const char *key;
    json_t *value;

    if (!json_is_object(object)) {
        dn_element_fault(element, "expected an object");
    }

    json_object_foreach (object, key, value) {
        if (!json_is_null(value) && !dn_element_failed(element)) {
            convert_member(element, object, key, value);
        }
    }

    if (dn_element_is(element, "tileset") && !dn_element_failed(element)) {
        convert_keyed_tiles(element, object);
    }
}

void dn_document_parse_json(dn_document *document, const char *tag, const uint8_t *bytes,
                            size_t size) {
    dn_json root;
    if (!dn_json_parse(document->path, bytes, size, &root)) {
        dn_report_error(document->report);
        return;
    }

    /* Older files do not say what they are. */
    const char *type = json_string_value(json_object_get(root.value, "type"));

    convert(dn_element_add(document, NULL, type ? dn_arena_text(&document->arena, type) : tag),
            root.value);
    dn_json_free(&root);
}
