/* Reading custom properties. */
#include "map/read/reader.h"

#include "dunlin/log.h"

#include <math.h>
#include <string.h>

const char *const dn_property_kind_names[] = {"string", "int",    "float", "bool", "color",
                                              "file",   "object", "class", "list", NULL};

static dn_properties read_all(dn_map_reader *reader, const dn_element *parent, const char *tag);

/* TMX puts text of several lines inside the element. */
static const char *read_text(dn_map_reader *reader, const dn_element *element) {
    return dn_attribute_text(element, "value", NULL) ? dn_keep_attribute(reader, element, "value")
                                                     : dn_keep_contents(reader, element);
}

static const char *read_file_name(dn_map_reader *reader, const dn_element *element) {
    const char *text = read_text(reader, element);
    char name[DN_PATH_SIZE];

    if (!*text || strstr(text, "://")) {
        return text;
    }

    if (!dn_path_beside(element->document->name, text, name)) {
        dn_element_fault(element, "%s", dn_error());
        return "";
    }

    return dn_arena_text(&reader->map->arena, name);
}

/* Empty if the colour is unset, which tells that from a transparent one. */
static const char *read_color_text(dn_map_reader *reader, const dn_element *element) {
    const char *text = dn_keep_attribute(reader, element, "value");
    return *text == '#' ? text : "";
}

static double read_number(const dn_element *element, dn_property_kind kind) {
    if (!*dn_attribute_text(element, "value", "")) {
        return 0;
    }

    if (kind == DN_PROPERTY_BOOL) {
        return dn_attribute_flag(element, "value", false);
    }

    if (kind == DN_PROPERTY_OBJECT) {
        return dn_attribute_int(element, "value", 0, INT32_MAX, 0);
    }

    double number = dn_attribute_number(element, "value", 0);
    if (kind == DN_PROPERTY_INT && number != floor(number)) {
        dn_element_fault(element, "\"value\": expected a whole number, found %s",
                         dn_attribute_text(element, "value", ""));
    }

    return number;
}

/* A new property in Tiled is a string, so this is the likeliest reason for falling through a floor.
 */
static void check_flag_as_text(const dn_element *element, const dn_property *property) {
    bool is_flag = strcmp(property->name, "solid") == 0 || strcmp(property->name, "one_way") == 0;

    if (is_flag && (strcmp(property->text, "true") == 0 || strcmp(property->text, "false") == 0)) {
        dn_element_warn(element, "\"%s\" is a string, so movers ignore it; make it a bool",
                        property->name);
    }
}

static dn_property read_property(dn_map_reader *reader, const dn_element *element) {
    dn_property property = {
        .name = dn_keep_attribute(reader, element, "name"),
        .kind = (dn_property_kind)dn_attribute_choice(element, "type", dn_property_kind_names),
        .class_name = dn_keep_attribute(reader, element, "propertytype"),
        .text = "",
    };

    switch (property.kind) {
    case DN_PROPERTY_STRING:
        property.text = read_text(reader, element);
        check_flag_as_text(element, &property);
        break;
    case DN_PROPERTY_FILE:
        property.text = read_file_name(reader, element);
        break;
    case DN_PROPERTY_COLOR:
        property.color = dn_attribute_color(element, "value", (dn_color){0});
        property.text = read_color_text(reader, element);
        break;
    case DN_PROPERTY_CLASS:
        property.members = dn_read_properties(reader, element);
        break;
    case DN_PROPERTY_LIST:
        property.members = read_all(reader, element, "item");
        break;
    default:
        property.number = read_number(element, property.kind);
        break;
    }

    return property;
}

static dn_properties read_all(dn_map_reader *reader, const dn_element *parent, const char *tag) {
    int count = dn_element_count(parent, tag);
    if (count == 0) {
        return (dn_properties){0};
    }

    dn_property *items = dn_arena_alloc(&reader->map->arena, (size_t)count * sizeof *items);
    dn_property *item = items;

    for (const dn_element *at = dn_element_child(parent, tag); at; at = dn_element_next(at)) {
        *item++ = read_property(reader, at);
    }

    dn_properties properties = {.items = items, .count = count};
    dn_properties_index(&properties, &reader->map->arena);
    return properties;
}

dn_properties dn_read_properties(dn_map_reader *reader, const dn_element *owner) {
    return read_all(reader, dn_element_child(owner, "properties"), "property");
}
