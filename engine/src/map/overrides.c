/* Writing an object's properties, shape and rotation as the text of overrides. */
#include "map/overrides.h"

#include "core/string.h"
#include "data/json.h"

#include <math.h>
#include <string.h>

enum {
    NUMBER_SIZE = 64
};

/* Through jansson, because printf's decimal point follows the locale. */
static char *number_as_text(double number) {
    char text[NUMBER_SIZE] = "";
    json_t *value = json_real(number);

    json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY);
    json_decref(value);
    return dn_string_copy(text);
}

static char *value_as_text(const dn_property *property) {
    dn_color color = property->color;

    switch (property->kind) {
    case DN_PROPERTY_INT:
        return dn_string_format("%.0f", property->number);
    case DN_PROPERTY_FLOAT:
        return number_as_text(property->number);
    case DN_PROPERTY_BOOL:
        return dn_string_copy(property->number != 0 ? "true" : "false");
    case DN_PROPERTY_COLOR:
        return dn_string_format("#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    default:
        return dn_string_copy(property->text);
    }
}

/* Takes over `text`. */
static void add(dn_object_overrides *overrides, const char *field, char *text) {
    dn_override value = {.field = field, .text = dn_arena_adopt(&overrides->texts, text)};
    arrput(overrides->values, value);
}

static void add_link(dn_object_overrides *overrides, const char *field,
                     const dn_property *property) {
    arrput(overrides->links, ((dn_object_link){field, (int)property->number}));
}

static bool is_unset(const dn_property *property) {
    return property->kind == DN_PROPERTY_COLOR && !*property->text;
}

static json_t *as_json(dn_object_overrides *overrides, const dn_property *property,
                       const char *field);

static json_t *members_as_json(dn_object_overrides *overrides, const dn_property *property,
                               const char *field) {
    bool is_list = property->kind == DN_PROPERTY_LIST;
    json_t *whole = is_list ? json_array() : json_object();

    for (int i = 0; i < property->members.count; i++) {
        const dn_property *member = &property->members.items[i];
        const char *path = dn_arena_adopt(&overrides->texts,
                                          is_list ? dn_string_format("%s[%d]", field, i)
                                                  : dn_string_format("%s.%s", field, member->name));

        if (is_list) {
            json_array_append_new(whole, as_json(overrides, member, path));
        } else if (member->name[0] != '_' && !is_unset(member)) {
            json_object_set_new(whole, member->name, as_json(overrides, member, path));
        }
    }

    return whole;
}

/* An object in a list is null at first, and is linked to once all the objects are placed. */
static json_t *as_json(dn_object_overrides *overrides, const dn_property *property,
                       const char *field) {
    switch (property->kind) {
    case DN_PROPERTY_CLASS:
    case DN_PROPERTY_LIST:
        return members_as_json(overrides, property, field);
    case DN_PROPERTY_OBJECT:
        add_link(overrides, field, property);
        return json_null();
    case DN_PROPERTY_INT:
    case DN_PROPERTY_FLOAT:
        return json_real(property->number);
    case DN_PROPERTY_BOOL:
        return json_boolean(property->number != 0);
    default:
        return json_string(dn_arena_adopt(&overrides->texts, value_as_text(property)));
    }
}

/* An object's list takes the place of its template's, with the objects that were in that. */
static void drop_links_into(dn_object_overrides *overrides, const char *field) {
    size_t length = strlen(field);
    size_t kept = 0;

    for (size_t i = 0; i < arrlenu(overrides->links); i++) {
        const char *linked = overrides->links[i].field;

        if (strncmp(linked, field, length) != 0 || linked[length] != '[') {
            overrides->links[kept++] = overrides->links[i];
        }
    }

    arrsetlen(overrides->links, kept);
}

static void add_list(dn_object_overrides *overrides, const char *field,
                     const dn_property *property) {
    drop_links_into(overrides, field);
    json_t *items = as_json(overrides, property, field);

    add(overrides, field, dn_json_print(items, JSON_COMPACT));
    json_decref(items);
}

static void collect(dn_object_overrides *overrides, const dn_properties *properties,
                    const char *prefix);

static void collect_one(dn_object_overrides *overrides, const dn_property *property,
                        const char *prefix) {
    const char *field = dn_arena_adopt(
        &overrides->texts, dn_string_format("%s%s%s", prefix, *prefix ? "." : "", property->name));

    switch (property->kind) {
    case DN_PROPERTY_CLASS:
        collect(overrides, &property->members, field);
        break;
    case DN_PROPERTY_LIST:
        add_list(overrides, field, property);
        break;
    case DN_PROPERTY_OBJECT:
        add_link(overrides, field, property);
        break;
    default:
        add(overrides, field, value_as_text(property));
        break;
    }
}

static void collect(dn_object_overrides *overrides, const dn_properties *properties,
                    const char *prefix) {
    for (int i = 0; properties && i < properties->count; i++) {
        const dn_property *property = &properties->items[i];

        if (property->name[0] != '_' && !is_unset(property)) {
            collect_one(overrides, property, prefix);
        }
    }
}

/* Gives the object's shape to a collider that has none. */
static void fit_collider(dn_object_overrides *overrides, const dn_map_object *object,
                         const dn_collider *collider) {
    if (!collider || collider->radius > 0 || collider->size.x != 0 || collider->size.y != 0) {
        return;
    }

    dn_vec2 across = dn_vec2_scale(object->pose.x_axis, object->size.x);
    dn_vec2 down = dn_vec2_scale(object->pose.y_axis, object->size.y);

    if (object->shape == DN_OBJECT_ELLIPSE) {
        add(overrides, "dn_collider.radius",
            number_as_text(dn_fmax(dn_vec2_length(across), dn_vec2_length(down)) / 2));
    } else {
        add(overrides, "dn_collider.size.x", number_as_text(fabsf(across.x) + fabsf(down.x)));
        add(overrides, "dn_collider.size.y", number_as_text(fabsf(across.y) + fabsf(down.y)));
    }
}

void dn_object_overrides_collect(dn_object_overrides *overrides, const dn_map_object *object,
                                 const dn_collider *collider) {
    fit_collider(overrides, object, collider);

    if (object->rotation != 0) {
        add(overrides, "dn_transform.rotation", number_as_text(object->rotation));
    }

    collect(overrides, object->properties.tile_of_, "");
    collect(overrides, object->properties.template_of_, "");
    collect(overrides, &object->properties, "");
}

void dn_object_overrides_free(dn_object_overrides *overrides) {
    arrfree(overrides->values);
    arrfree(overrides->links);
    dn_arena_free(&overrides->texts);
}
