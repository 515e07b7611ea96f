/* Writing an object's properties, shape and rotation as the text of overrides. */
#include "map/overrides.h"

#include "core/string.h"
#include "data/json.h"
#include "dunlin/log.h"

#include <math.h>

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

static bool collect(dn_object_overrides *overrides, const dn_properties *properties,
                    const char *prefix);

static bool collect_one(dn_object_overrides *overrides, const dn_property *property,
                        const char *prefix) {
    if (property->kind == DN_PROPERTY_COLOR && !*property->text) {
        return true;
    }

    const char *field = dn_arena_adopt(
        &overrides->texts, dn_string_format("%s%s%s", prefix, *prefix ? "." : "", property->name));

    switch (property->kind) {
    case DN_PROPERTY_CLASS:
        return collect(overrides, &property->members, field);
    case DN_PROPERTY_LIST:
        return dn_fail("the list \"%s\" cannot set a field; start its name with _", field);
    case DN_PROPERTY_OBJECT:
        arrput(overrides->links, ((dn_object_link){field, (int)property->number}));
        return true;
    default:
        add(overrides, field, value_as_text(property));
        return true;
    }
}

static bool collect(dn_object_overrides *overrides, const dn_properties *properties,
                    const char *prefix) {
    for (int i = 0; properties && i < properties->count; i++) {
        const dn_property *property = &properties->items[i];

        if (property->name[0] != '_' && !collect_one(overrides, property, prefix)) {
            return false;
        }
    }

    return true;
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

bool dn_object_overrides_collect(dn_object_overrides *overrides, const dn_map_object *object,
                                 const dn_collider *collider) {
    fit_collider(overrides, object, collider);

    if (object->rotation != 0) {
        add(overrides, "dn_transform.rotation", number_as_text(object->rotation));
    }

    return collect(overrides, object->properties.tile_of_, "") &&
           collect(overrides, object->properties.template_of_, "") &&
           collect(overrides, &object->properties, "");
}

void dn_object_overrides_free(dn_object_overrides *overrides) {
    arrfree(overrides->values);
    arrfree(overrides->links);
    dn_arena_free(&overrides->texts);
}
