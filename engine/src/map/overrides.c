/* Writing an object's properties, shape and rotation as the text of overrides. */
#include "map/overrides.h"

#include "collision/figure.h"
#include "core/string.h"
#include "data/json.h"
#include "prefab/store.h"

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

/* A search for the defaults that an object leaves as they are. */
typedef struct defaulting {
    dn_object_overrides *overrides;
    const dn_map_object *object;
    dn_registry *world;
    dn_id prefab;
} defaulting;

/* A class must give each member a value, so these only say that there is none. */
static bool is_blank(const dn_property *property) {
    bool is_text = property->kind == DN_PROPERTY_STRING || property->kind == DN_PROPERTY_FILE;

    return is_unset(property) || (is_text && !*property->text) ||
           (property->kind == DN_PROPERTY_OBJECT && property->number == 0) ||
           (property->kind == DN_PROPERTY_LIST && property->members.count == 0);
}

static void collect_defaults(const defaulting *run, const dn_properties *properties,
                             const char *prefix, bool are_defaults) {
    for (int i = 0; properties && i < properties->count; i++) {
        const dn_property *property = &properties->items[i];
        bool is_class = property->kind == DN_PROPERTY_CLASS;
        if (property->name[0] == '_' || !(is_class || (are_defaults && !is_blank(property)))) {
            continue;
        }

        char *field = dn_string_format("%s%s%s", prefix, *prefix ? "." : "", property->name);

        if (is_class) {
            collect_defaults(run, &property->members, field, are_defaults);
        } else if (dn_property_find(&run->object->properties, field) == property &&
                   dn_prefab_has_field(run->world, run->prefab, field)) {
            collect_one(run->overrides, property, prefix);
        }

        dn_free(field);
    }

    if (properties && properties->class_of_) {
        collect_defaults(run, properties->class_of_, prefix, true);
    }
}

static void fit_size(dn_object_overrides *overrides, float width, float height) {
    add(overrides, "dn_collider.size.x", number_as_text(width));
    add(overrides, "dn_collider.size.y", number_as_text(height));
}

/* The circle round an ellipse, and otherwise the upright box round the object's own. */
static void fit_upright(dn_object_overrides *overrides, const dn_map_object *object) {
    dn_vec2 across = dn_vec2_scale(object->pose.x_axis, object->size.x);
    dn_vec2 down = dn_vec2_scale(object->pose.y_axis, object->size.y);

    if (object->shape == DN_OBJECT_ELLIPSE) {
        add(overrides, "dn_collider.radius",
            number_as_text(dn_fmax(dn_vec2_length(across), dn_vec2_length(down)) / 2));
    } else {
        fit_size(overrides, fabsf(across.x) + fabsf(down.x), fabsf(across.y) + fabsf(down.y));
    }
}

/* Takes an object's own space to that of its entity, which has the object's rotation. That leaves
 * only what a map's projection slants or stretches. */
static dn_affine axes_of(const dn_map_object *object) {
    dn_affine unturn = dn_affine_from((dn_vec2){0, 0}, -object->rotation, (dn_vec2){1, 1});
    dn_affine axes =
        dn_affine_multiply(unturn, (dn_affine){object->pose.x_axis, object->pose.y_axis, {0, 0}});
    float skew = dn_vec2_distance(axes.x_axis, (dn_vec2){1, 0}) +
                 dn_vec2_distance(axes.y_axis, (dn_vec2){0, 1});

    return skew > 1e-5f ? axes : DN_AFFINE_IDENTITY;
}

static void fit_points(dn_object_overrides *overrides, const dn_map_object *object,
                       const dn_vec2 *points, int count, bool is_chain) {
    bool is_open = object->shape == DN_OBJECT_POLYLINE;
    bool repeats_first = is_chain && !is_open && count > 2;
    dn_affine axes = axes_of(object);
    json_t *list = json_array();

    for (int i = 0; i < count + repeats_first; i++) {
        dn_vec2 point = dn_affine_apply(axes, points[i < count ? i : 0]);
        json_array_append_new(list, json_pack("[ff]", (double)point.x, (double)point.y));
    }

    add(overrides, "dn_collider.shape", dn_string_copy(is_chain || is_open ? "chain" : "polygon"));
    add(overrides, "dn_collider.points", dn_json_print(list, JSON_COMPACT));
    json_decref(list);
}

static void fit_outline(dn_object_overrides *overrides, const dn_map_object *object,
                        bool is_chain) {
    dn_vec2 half = {fabsf(object->size.x) / 2, fabsf(object->size.y) / 2};
    dn_vec2 corners[DN_EDGE_LIMIT] = {
        {-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}};

    if (object->point_count > 0) {
        fit_points(overrides, object, object->points, object->point_count, is_chain);
    } else if (object->shape == DN_OBJECT_ELLIPSE || object->shape == DN_OBJECT_CAPSULE) {
        dn_oval_corners(corners, half, object->shape == DN_OBJECT_CAPSULE);
        fit_points(overrides, object, corners, DN_EDGE_LIMIT, is_chain);
    } else {
        fit_points(overrides, object, corners, 4, is_chain);
    }
}

/* Whether a field, as a property names it, may be one that gives a collider its shape. */
static bool names_shape(const char *field) {
    static const char *const owners[] = {"dn_collider.", "collider."};
    static const char *const names[] = {"radius", "size", "size.x", "size.y", "shape", "points"};

    for (size_t i = 0; i < DN_COUNT_OF(owners); i++) {
        field += strncmp(field, owners[i], strlen(owners[i])) == 0 ? strlen(owners[i]) : 0;
    }

    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        if (strcmp(field, names[i]) == 0) {
            return true;
        }
    }

    return false;
}

static bool any_names_shape(const dn_override *properties) {
    for (size_t i = 0; i < arrlenu(properties); i++) {
        if (names_shape(properties[i].field)) {
            return true;
        }
    }

    return false;
}

/* Gives a collider what its kind of shape needs and its prefab leaves out. An upright one becomes
 * the outline of a polygon or a polyline, unless a property is about to shape it. */
static void fit_collider(dn_object_overrides *overrides, const dn_map_object *object,
                         const dn_collider *collider, const dn_override *properties) {
    bool has_size = collider->size.x != 0 || collider->size.y != 0;

    if (collider->shape == DN_SHAPE_POLYGON || collider->shape == DN_SHAPE_CHAIN) {
        if (collider->points.handle_.size_ == 0) {
            fit_outline(overrides, object, collider->shape == DN_SHAPE_CHAIN);
        }
    } else if (has_size || (collider->shape == DN_SHAPE_UPRIGHT && collider->radius > 0)) {
        return;
    } else if (collider->shape != DN_SHAPE_UPRIGHT) {
        fit_size(overrides, fabsf(object->size.x), fabsf(object->size.y));
    } else if (object->point_count > 0 && !any_names_shape(properties)) {
        fit_outline(overrides, object, false);
    } else {
        fit_upright(overrides, object);
    }
}

void dn_object_overrides_collect(dn_object_overrides *overrides, const dn_map_object *object,
                                 dn_registry *world, dn_id prefab, const dn_collider *collider) {
    const defaulting run = {overrides, object, world, prefab};

    collect_defaults(&run, object->properties.tile_of_, "", false);
    collect_defaults(&run, object->properties.template_of_, "", false);
    collect_defaults(&run, &object->properties, "", false);
    overrides->default_count = arrlenu(overrides->values);
    collect(overrides, object->properties.tile_of_, "");
    collect(overrides, object->properties.template_of_, "");
    collect(overrides, &object->properties, "");

    dn_override *properties = overrides->values;

    /* The properties go last, so that they win. */
    overrides->values = NULL;

    if (collider) {
        fit_collider(overrides, object, collider, properties);
    }

    if (object->rotation != 0) {
        add(overrides, "dn_transform.rotation", number_as_text(object->rotation));
    }

    overrides->first_default = arrlenu(overrides->values);
    arrappend(overrides->values, properties, arrlenu(properties));
    arrfree(properties);
}

void dn_object_overrides_free(dn_object_overrides *overrides) {
    arrfree(overrides->values);
    arrfree(overrides->links);
    dn_arena_free(&overrides->texts);
}
