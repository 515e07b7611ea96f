/* Reading custom properties. */
#include "map/read/reader.h"

#include "dunlin/log.h"

#include <math.h>
#include <string.h>

const char *const dn_property_kind_names[] = {"string", "int",    "float", "bool", "color",
                                              "file",   "object", "class", "list", NULL};

static dn_properties read_all(dn_map_reader *reader, const dn_element *parent, const char *tag,
                              const dn_properties *defaults);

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
        dn_element_flaw(element, "%s", dn_error());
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
        dn_element_flaw(element, "\"value\": expected a whole number, found %s",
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

/* JSON leaves out the types of a class's members, and some cannot be told from their values. */
static dn_property_kind read_kind(const dn_element *element, const dn_property *declared) {
    dn_property_kind kind =
        (dn_property_kind)dn_attribute_choice(element, "type", dn_property_kind_names);
    if (!declared || !dn_attribute_flag(element, "inferred", false)) {
        return kind;
    }

    bool is_text = declared->kind == DN_PROPERTY_COLOR || declared->kind == DN_PROPERTY_FILE;
    bool is_number = declared->kind == DN_PROPERTY_FLOAT || declared->kind == DN_PROPERTY_OBJECT;

    return (kind == DN_PROPERTY_STRING && is_text) || (kind == DN_PROPERTY_INT && is_number)
               ? declared->kind
               : kind;
}

/* A member may have defaults of its own, which come before those of its class. */
static dn_properties read_members(dn_map_reader *reader, const dn_element *element,
                                  const dn_property *property, const dn_property *declared) {
    bool is_declared =
        declared && declared->kind == DN_PROPERTY_CLASS &&
        (!*property->class_name || strcmp(property->class_name, declared->class_name) == 0);

    return dn_read_properties(
        reader, element,
        is_declared ? &declared->members
                    : dn_class_defaults(reader, property->class_name, DN_USE_PROPERTY));
}

static dn_property read_property(dn_map_reader *reader, const dn_element *element,
                                 const dn_properties *defaults) {
    const char *name = dn_keep_attribute(reader, element, "name");
    const dn_property *declared = dn_property_find(defaults, name);
    dn_property property = {
        .name = name,
        .kind = read_kind(element, declared),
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
        property.members = read_members(reader, element, &property, declared);
        break;
    case DN_PROPERTY_LIST:
        property.members = read_all(reader, element, "item", NULL);
        break;
    default:
        property.number = read_number(element, property.kind);
        break;
    }

    return property;
}

static dn_properties read_all(dn_map_reader *reader, const dn_element *parent, const char *tag,
                              const dn_properties *defaults) {
    int count = dn_element_count(parent, tag);
    if (count == 0) {
        return (dn_properties){.class_of_ = defaults};
    }

    dn_property *items = dn_arena_alloc(&reader->map->arena, (size_t)count * sizeof *items);
    dn_property *item = items;

    for (const dn_element *at = dn_element_child(parent, tag); at; at = dn_element_next(at)) {
        *item++ = read_property(reader, at, defaults);
    }

    dn_properties properties = {.items = items, .count = count, .class_of_ = defaults};

    reader->member_count += (size_t)count;
    dn_properties_index(&properties, &reader->map->arena);
    return properties;
}

dn_properties dn_read_properties(dn_map_reader *reader, const dn_element *owner,
                                 const dn_properties *defaults) {
    return read_all(reader, dn_element_child(owner, "properties"), "property", defaults);
}
