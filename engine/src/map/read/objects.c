/* Reading objects: those of layers, of templates, and the shapes of tiles. */
#include "map/read/reader.h"

#include "data/file.h"
#include "resource/owners.h"

#include <stdlib.h>

static const dn_map_object blank = {.name = "", .class_name = "", .opacity = 1, .visible = true};

static void read_points(dn_map_reader *reader, const dn_element *shape, dn_map_object *object) {
    size_t count = (size_t)dn_element_count(shape, "vertex");
    dn_vec2 *points = dn_arena_alloc(&reader->map->arena, count * sizeof *points);

    object->points = points;
    object->point_count = (int)count;

    for (const dn_element *at = dn_element_child(shape, "vertex"); at; at = dn_element_next(at)) {
        *points++ = (dn_vec2){dn_attribute_float(at, "x", 0), dn_attribute_float(at, "y", 0)};
    }
}

static const dn_object_text *read_text(dn_map_reader *reader, const dn_element *element) {
    static const char *const across[] = {"left", "center", "right", "justify", NULL};
    static const char *const down[] = {"top", "center", "bottom", NULL};

    dn_text_model *model = dn_arena_alloc(&reader->map->arena, sizeof *model);
    dn_object_text *text = &model->text;

    *text = (dn_object_text){
        .text = dn_keep_contents(reader, element),
        .font = dn_keep_attribute(reader, element, "fontfamily"),
        .size = dn_attribute_float(element, "pixelsize", 16),
        .color = dn_attribute_color(element, "color", DN_BLACK),
        .align = {(float)(dn_attribute_choice(element, "halign", across) % 3) / 2,
                  (float)dn_attribute_choice(element, "valign", down) / 2},
        .wrap = dn_attribute_flag(element, "wrap", false),
        .bold = dn_attribute_flag(element, "bold", false),
        .italic = dn_attribute_flag(element, "italic", false),
        .underline = dn_attribute_flag(element, "underline", false),
        .strikeout = dn_attribute_flag(element, "strikeout", false),
    };

    /* Tiled names a font of the artist's system, which the manifest may have as an alias. */
    dn_id font = dn_asset(text->font);
    model->font = font != 0 && dn_assets_exists(reader->load->assets, "font", font) ? font : 0;
    return text;
}

static void read_shape(dn_map_reader *reader, const dn_element *element, dn_map_object *object) {
    static const char *const tags[] = {"ellipse",  "capsule", "point",      "polygon",
                                       "polyline", "text",    "properties", NULL};
    static const dn_object_shape shapes[] = {DN_OBJECT_ELLIPSE, DN_OBJECT_CAPSULE,  DN_OBJECT_POINT,
                                             DN_OBJECT_POLYGON, DN_OBJECT_POLYLINE, DN_OBJECT_TEXT};

    dn_element_expect_children(element, tags);

    for (size_t i = 0; i < DN_COUNT_OF(shapes); i++) {
        const dn_element *shape = dn_element_child(element, tags[i]);

        if (shape) {
            object->shape = shapes[i];
            object->text = shapes[i] == DN_OBJECT_TEXT ? read_text(reader, shape) : NULL;
            read_points(reader, shape, object);
        }
    }
}

/* A tile object without a class has its tile's. */
static const dn_properties *defaults_of(dn_map_reader *reader, const dn_map_object *object) {
    if (*object->class_name || object->tile == 0) {
        return dn_class_defaults(reader, object->class_name, DN_USE_OBJECT);
    }

    return dn_class_defaults(reader, dn_map_tile_info(&reader->map->map, object->tile)->class_name,
                             DN_USE_OBJECT | DN_USE_TILE);
}

/* What the element leaves out, or gives as nothing, stays as the template has it. */
static void read_fields(dn_map_reader *reader, const dn_element *element, dn_map_object *object) {
    const char *name = dn_keep_attribute(reader, element, "name");
    const char *class_name = dn_read_class(reader, element);
    dn_tile tile = dn_attribute_tile(element, "gid");

    object->name = *name ? name : object->name;
    object->class_name = *class_name ? class_name : object->class_name;
    object->tile = tile != 0 ? tile : object->tile;
    object->size.x = dn_attribute_float(element, "width", object->size.x);
    object->size.y = dn_attribute_float(element, "height", object->size.y);
    object->opacity = dn_clamp(dn_attribute_float(element, "opacity", object->opacity), 0, 1);
    object->visible = dn_attribute_flag(element, "visible", object->visible);
    object->properties = dn_read_properties(reader, element, defaults_of(reader, object));

    if (dn_attribute_text(element, "rotation", NULL)) {
        object->rotation = dn_attribute_float(element, "rotation", 0) / 180 * DN_PI;
    }

    read_shape(reader, element, object);
}

/* A template numbers its tile by its own tileset. */
static dn_tile renumber(dn_map_reader *reader, const dn_element *root, dn_tile tile) {
    const dn_element *element = dn_element_child(root, "tileset");

    if (!element || reader->in_tileset) {
        dn_element_fault(root, element ? "a tile's shape cannot itself be a tile"
                                       : "the template shows a tile, but has no tileset");
        return 0;
    }

    dn_tile first = (dn_tile)dn_attribute_int(element, "firstgid", 1, DN_TILE_ID_LIMIT - 1, 1);
    const dn_tileset_model *tileset = dn_read_template_tileset(reader, element);
    uint32_t id = (tile & ~DN_TILE_FLAGS) - first;

    if (!tileset || !dn_tileset_picture(tileset, id).texture) {
        dn_element_fault(root, "the template's tileset has no tile for the ID %u",
                         tile & ~DN_TILE_FLAGS);
        return 0;
    }

    return (tileset->tileset.first + id) | (tile & DN_TILE_FLAGS);
}

const dn_map_object *dn_read_template(dn_map_reader *reader, const dn_element *root) {
    const dn_element *element = dn_element_child(root, "object");

    if (!element || dn_attribute_text(element, "template", NULL)) {
        dn_element_fault(root, element ? "a template cannot have a template of its own"
                                       : "the template has no object");
        return &blank;
    }

    dn_map_object *object = dn_arena_alloc(&reader->map->arena, sizeof *object);

    *object = blank;
    read_fields(reader, element, object);
    object->tile = object->tile != 0 ? renumber(reader, root, object->tile) : 0;
    return object;
}

static const dn_map_object *template_for(dn_map_reader *reader, const dn_element *element) {
    dn_linked_file file;
    dn_id id =
        *dn_attribute_text(element, "template", "") ? dn_link_find(element, "template", &file) : 0;
    if (id == 0) {
        return &blank;
    }

    const dn_map_object *known = dn_id_map_get(&reader->templates, id);
    if (known) {
        return known;
    }

    const dn_element *root = dn_link_parse(reader, element, &file, "template");
    const dn_map_object *object = root ? dn_read_template(reader, root) : &blank;

    dn_id_map_put(&reader->templates, id, (void *)object);
    dn_document_free(&file.document);
    return object;
}

static dn_map_object read_object(dn_map_reader *reader, const dn_element *element) {
    const dn_map_object *base = template_for(reader, element);
    dn_map_object object = *base;

    read_fields(reader, element, &object);
    object.properties.template_of_ = base == &blank ? NULL : &base->properties;
    object.position =
        (dn_vec2){dn_attribute_float(element, "x", 0), dn_attribute_float(element, "y", 0)};
    return object;
}

/* `own` takes the object's space to one whose origin is its position. */
static void set_pose(dn_map_object *object, dn_affine own) {
    bool has_box = object->shape != DN_OBJECT_POINT && object->shape != DN_OBJECT_POLYGON &&
                   object->shape != DN_OBJECT_POLYLINE;

    object->pose = dn_affine_multiply(
        dn_affine_from(object->position, object->rotation, (dn_vec2){1, 1}), own);
    object->center = has_box ? dn_affine_apply(object->pose, dn_vec2_scale(object->size, 0.5f))
                             : object->position;
}

/* A tileset is still of use without one of its shapes. */
static bool lacks_template(dn_map_reader *reader, const dn_element *element) {
    dn_linked_file file;

    if (!*dn_attribute_text(element, "template", "") ||
        dn_link_find(element, "template", &file) == 0 || dn_file_exists(file.path)) {
        return false;
    }

    dn_load_watch(reader->load, file.path);
    dn_element_warn(element, "a tile's shape is left out, because %s does not exist", file.path);
    return true;
}

void dn_read_shapes(dn_map_reader *reader, const dn_element *group, dn_tile_info *info) {
    size_t count = (size_t)dn_element_count(group, "object");
    if (count == 0) {
        return;
    }

    dn_map_object *shapes = dn_arena_alloc(&reader->map->arena, count * sizeof *shapes);
    info->shapes = shapes;

    for (const dn_element *at = dn_element_child(group, "object"); at; at = dn_element_next(at)) {
        if (lacks_template(reader, at)) {
            continue;
        }

        dn_map_object *shape = &shapes[info->shape_count++];

        *shape = read_object(reader, at);
        shape->id = dn_attribute_int(at, "id", 0, INT32_MAX, 0);
        set_pose(shape, DN_AFFINE_IDENTITY);

        if (shape->tile != 0) {
            dn_element_fault(at, "a tile's shape cannot itself be a tile");
        }
    }
}

/* Fills in what a tile object takes from its tile, and returns where its box lies. */
static dn_vec2 adopt_tile(const dn_map_model *map, const dn_element *element,
                          dn_map_object *object) {
    const dn_tileset_model *tileset = dn_map_owner_of(map, object->tile);
    const dn_tile_info *info = dn_map_tile_info(&map->map, object->tile);

    object->shape = DN_OBJECT_TILE;
    if (!tileset) {
        dn_element_warn(element, "object %d shows tile %u, which no tileset has; it is not drawn",
                        object->id, object->tile & ~DN_TILE_FLAGS);
        object->tile = 0;
        return (dn_vec2){0, -object->size.y};
    }

    dn_rect source = dn_tileset_picture(tileset, dn_tile_id_in(tileset, object->tile)).source;

    object->class_name = *object->class_name ? object->class_name : info->class_name;
    object->properties.tile_of_ = &info->properties;
    object->size.x = object->size.x != 0 ? object->size.x : source.w;
    object->size.y = object->size.y != 0 ? object->size.y : source.h;
    return (dn_vec2){-tileset->alignment.x * object->size.x,
                     -tileset->alignment.y * object->size.y};
}

/* Shapes lie on the ground and slant with it. Tiles and text stand upright. */
static void place_in_map(const dn_map_model *map, const dn_element *element,
                         dn_map_object *object) {
    dn_affine projection = map->grid.projection;
    dn_affine own = DN_AFFINE_IDENTITY;

    if (object->tile != 0) {
        own.origin = adopt_tile(map, element, object);
    } else if (object->shape != DN_OBJECT_TEXT) {
        own = (dn_affine){projection.x_axis, projection.y_axis, {0, 0}};
    }

    object->position =
        dn_vec2_add(dn_affine_apply(projection, object->position), object->layer->offset);
    set_pose(object, own);
}

typedef struct picture {
    float y;
    const dn_map_object *object;
} picture;

/* Objects lie in one array, so their addresses keep the file's order. */
static int compare_pictures(const void *first, const void *second) {
    const picture *a = first;
    const picture *b = second;

    if (a->y != b->y) {
        return a->y < b->y ? -1 : 1;
    }

    return (a->object > b->object) - (a->object < b->object);
}

static const dn_map_object **keep_sorted(dn_map_reader *reader, picture *pictures, size_t count) {
    const dn_map_object **sorted =
        dn_arena_alloc(&reader->map->arena, count * sizeof(const dn_map_object *));

    qsort(pictures, count, sizeof *pictures, compare_pictures);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = pictures[i].object;
    }

    return sorted;
}

/* `pictures` come with the y of the file, which on a slanted grid is not that on the screen. */
static void keep_pictures(dn_map_reader *reader, picture *pictures, bool by_height,
                          dn_layer_model *layer) {
    size_t count = arrlenu(pictures);
    if (count == 0) {
        return;
    }

    layer->picture_count = (int)count;
    layer->still_pictures = keep_sorted(reader, pictures, count);

    for (size_t i = 0; by_height && i < count; i++) {
        pictures[i].y = pictures[i].object->position.y;
    }

    layer->pictures = keep_sorted(reader, pictures, count);
}

void dn_read_objects(dn_map_reader *reader, const dn_element *element, dn_layer_model *layer) {
    static const char *const orders[] = {"topdown", "index", NULL};

    bool by_height = dn_attribute_choice(element, "draworder", orders) == 0;
    size_t count = (size_t)dn_element_count(element, "object");
    dn_map_object *objects = dn_arena_alloc(&reader->map->arena, count * sizeof *objects);
    picture *pictures = NULL;

    layer->layer.objects = objects;

    for (const dn_element *at = dn_element_child(element, "object");
         at && dn_report_go_on(&reader->report); at = dn_element_next(at)) {
        dn_map_object *object = &objects[layer->layer.object_count++];

        *object = read_object(reader, at);
        object->id = dn_read_id(reader, at, &reader->map->objects_by_id, object);
        object->layer = &layer->layer;

        picture entry = {by_height ? object->position.y : 0, object};
        place_in_map(reader->map, at, object);

        if ((object->tile != 0 || object->shape == DN_OBJECT_TEXT) && object->visible) {
            arrput(pictures, entry);
        }
    }

    keep_pictures(reader, pictures, by_height, layer);
    arrfree(pictures);
}
