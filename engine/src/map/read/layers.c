/* Reading layers and their groups. */
#include "map/read/reader.h"

#include "dunlin/camera.h"

/* In the order of dn_map_layer_kind, then what else a map or a group may hold. */
static const char *const child_tags[] = {"layer",      "objectgroup", "imagelayer",     "group",
                                         "properties", "tileset",     "editorsettings", NULL};

static const dn_map_layer no_group = {
    .visible = true, .opacity = 1, .tint = {255, 255, 255, 255}, .parallax = {1, 1}};

static dn_vec2 read_offset(const dn_element *element, dn_map_layer_kind kind) {
    dn_vec2 offset = {dn_attribute_float(element, "offsetx", 0),
                      dn_attribute_float(element, "offsety", 0)};

    /* Image layers once had a position instead. */
    if (kind == DN_MAP_IMAGE && offset.x == 0 && offset.y == 0) {
        return (dn_vec2){dn_attribute_float(element, "x", 0), dn_attribute_float(element, "y", 0)};
    }

    return offset;
}

static dn_blend read_blend(const dn_element *element, const dn_map_layer *layer) {
    const char *mode = dn_attribute_text(element, "mode", "normal");

    for (int blend = 0; dn_blend_names[blend]; blend++) {
        if (strcmp(mode, dn_blend_names[blend]) == 0 &&
            (blend == 0 || layer->kind != DN_MAP_GROUP)) {
            return (dn_blend)blend;
        }
    }

    dn_element_warn(element, "layer \"%s\" cannot have the blend mode \"%s\"; it is drawn normally",
                    layer->name, mode);
    return DN_BLEND_NORMAL;
}

static void read_appearance(const dn_element *element, dn_layer_model *model) {
    dn_map_layer *layer = &model->layer;
    const dn_map_layer *group = layer->group ? layer->group : &no_group;

    model->own_visible = dn_attribute_flag(element, "visible", true);
    model->blend = read_blend(element, layer);

    layer->visible = group->visible && model->own_visible;
    layer->opacity = group->opacity * dn_clamp(dn_attribute_float(element, "opacity", 1), 0, 1);
    layer->tint =
        dn_color_multiply(group->tint, dn_attribute_color(element, "tintcolor", DN_WHITE));
    layer->offset = dn_vec2_add(group->offset, read_offset(element, layer->kind));
    layer->parallax = (dn_vec2){group->parallax.x * dn_attribute_float(element, "parallaxx", 1),
                                group->parallax.y * dn_attribute_float(element, "parallaxy", 1)};
}

static void read_sprite_layer(const dn_element *element, dn_layer_model *model) {
    const dn_property *property = dn_property_find(&model->layer.properties, "sprite_layer");
    if (!property) {
        return;
    }

    if (property->kind != DN_PROPERTY_INT || property->number < DN_LAYER_MIN ||
        property->number > DN_LAYER_MAX) {
        dn_element_flaw(element, "the property \"sprite_layer\" must be an int from %d to %d",
                        DN_LAYER_MIN, DN_LAYER_MAX);
        return;
    }

    model->names_sprite_layer = true;
    model->sprite_layer = (int8_t)property->number;
}

static void read_contents(dn_map_reader *reader, const dn_element *element, dn_layer_model *model) {
    switch (model->layer.kind) {
    case DN_MAP_TILES:
        dn_read_cells(reader, element, model);
        break;
    case DN_MAP_OBJECTS:
        dn_read_objects(reader, element, model);
        break;
    case DN_MAP_IMAGE:
        model->layer.image =
            dn_read_image(reader, dn_element_child(element, "image"), &model->image_size);
        model->repeat_x = dn_attribute_flag(element, "repeatx", false);
        model->repeat_y = dn_attribute_flag(element, "repeaty", false);
        break;
    case DN_MAP_GROUP:
        dn_read_layers(reader, element, &model->layer);
        break;
    }
}

static void read_layer(dn_map_reader *reader, const dn_element *element, dn_map_layer_kind kind,
                       const dn_map_layer *group) {
    dn_layer_model *model = dn_arena_alloc(&reader->map->arena, sizeof *model);

    model->layer = (dn_map_layer){
        .id = dn_read_id(reader, element, &reader->layer_ids, model),
        .name = dn_keep_attribute(reader, element, "name"),
        .class_name = dn_keep_attribute(reader, element, "class"),
        .kind = kind,
        .group = group,
    };

    arrput(reader->map->layers, model);
    model->layer.properties = dn_read_properties(
        reader, element, dn_class_defaults(reader, model->layer.class_name, DN_USE_LAYER));
    read_appearance(element, model);
    read_sprite_layer(element, model);
    read_contents(reader, element, model);
}

void dn_read_layers(dn_map_reader *reader, const dn_element *parent, const dn_map_layer *group) {
    dn_element_expect_children(parent, child_tags);

    for (const dn_element *at = parent->first; at && dn_report_go_on(&reader->report);
         at = at->next) {
        for (int kind = DN_MAP_TILES; kind <= DN_MAP_GROUP; kind++) {
            if (dn_element_is(at, child_tags[kind])) {
                read_layer(reader, at, (dn_map_layer_kind)kind, group);
            }
        }
    }
}
