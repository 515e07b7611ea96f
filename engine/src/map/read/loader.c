/* The asset kind "map", and those that let a tileset, a template or a project be checked alone. */
#include "map/maps.h"

#include "dunlin/log.h"
#include "dunlin/texture.h"
#include "map/read/reader.h"

#include <stdlib.h>

enum {
    NEWEST_MINOR_VERSION = 12
};

typedef void root_reader(dn_map_reader *reader, const dn_element *root);

/* Old JSON files give the version as a number, whose digits after the point may run on. */
static void check_version(const dn_element *root) {
    const char *version = dn_attribute_text(root, "version", "1");
    char *rest;
    long major = strtol(version, &rest, 10);
    long minor = *rest == '.' && strlen(rest) <= 3 ? strtol(rest + 1, NULL, 10) : 0;

    if (major > 1 || (major == 1 && minor > NEWEST_MINOR_VERSION)) {
        dn_element_warn(root, "format version %s is newer than 1.%d; what it adds is ignored",
                        version, NEWEST_MINOR_VERSION);
    }
}

static int read_cell_side(const dn_element *root, const char *name) {
    dn_element_require(root, name);
    return dn_attribute_int(root, name, 1, DN_TEXTURE_SIDE_LIMIT, 1);
}

static float read_skew(const dn_element *root, const char *name) {
    return (float)dn_attribute_int(root, name, -DN_TEXTURE_SIDE_LIMIT, DN_TEXTURE_SIDE_LIMIT, 0);
}

static void read_grid(const dn_element *root, dn_map_model *model) {
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const indices[] = {"odd", "even", NULL};

    dn_map *map = &model->map;
    dn_element_require(root, "orientation");
    map->orientation =
        (dn_orientation)dn_attribute_choice(root, "orientation", dn_orientation_names);

    dn_map_grid_desc desc = {.orientation = map->orientation, .rows = map->cells.h};
    desc.cell_width = read_cell_side(root, "tilewidth");
    desc.cell_height = read_cell_side(root, "tileheight");

    if (map->orientation == DN_ORIENTATION_STAGGERED ||
        map->orientation == DN_ORIENTATION_HEXAGONAL) {
        desc.stagger_x = dn_attribute_choice(root, "staggeraxis", axes) == 1;
        desc.stagger_even = dn_attribute_choice(root, "staggerindex", indices) == 1;
    }

    if (map->orientation == DN_ORIENTATION_HEXAGONAL) {
        desc.hex_side = dn_attribute_int(root, "hexsidelength", 0, DN_TEXTURE_SIDE_LIMIT, 0);
    } else if (map->orientation == DN_ORIENTATION_OBLIQUE) {
        desc.skew = (dn_vec2){read_skew(root, "skewx"), read_skew(root, "skewy")};
    }

    map->cell_size = (dn_vec2){(float)desc.cell_width, (float)desc.cell_height};
    if (!dn_map_grid_init(&model->grid, &desc)) {
        dn_element_fault(root, "%s", dn_error());
    }
}

static void read_size(const dn_element *root, dn_map *map) {
    map->infinite = dn_attribute_flag(root, "infinite", false);
    map->cells.w = dn_attribute_int(root, "width", 0, DN_CELL_LIMIT, 0);
    map->cells.h = dn_attribute_int(root, "height", 0, DN_CELL_LIMIT, 0);

    if (map->infinite) {
        return;
    }

    dn_element_require(root, "width");
    dn_element_require(root, "height");

    if ((int64_t)map->cells.w * map->cells.h > DN_CELL_LIMIT) {
        dn_element_fault(root, "%d by %d is over the limit of %d Mi cells a map", map->cells.w,
                         map->cells.h, DN_CELL_LIMIT >> 20);
    }
}

static void read_render_order(const dn_element *root, dn_map_model *model) {
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    int order = dn_attribute_choice(root, "renderorder", orders);

    model->draws_up = order % 2 == 1;
    model->draws_left = order >= 2;
}

static int compare_tilesets(const void *a, const void *b) {
    dn_tile first = (*(dn_tileset_model *const *)a)->tileset.first;
    dn_tile second = (*(dn_tileset_model *const *)b)->tileset.first;

    return (first > second) - (first < second);
}

/* Tiled 1.9 and later save this in any map where the automapping tiles have been used. */
static bool is_editors_own(const dn_element *tileset) {
    const char *source = dn_attribute_text(tileset, "source", "");
    return strcmp(source, ":/automap-tiles.tsx") == 0 ||
           strcmp(source, "qrc:/automap-tiles.tsx") == 0;
}

static void read_tilesets(dn_map_reader *reader, const dn_element *root) {
    dn_id_map firsts = {0};

    for (const dn_element *at = dn_element_child(root, "tileset");
         at && dn_report_go_on(&reader->report); at = dn_element_next(at)) {
        if (is_editors_own(at)) {
            continue;
        }

        int first = dn_attribute_int(at, "firstgid", 1, DN_TILE_ID_LIMIT - 1, 1);

        dn_element_require(at, "firstgid");
        if (dn_id_map_get(&firsts, dn_number_key(first))) {
            dn_element_fault(at, "two tilesets have the \"firstgid\" %d", first);
        }

        /* An empty tileset shares its number with the next. */
        const dn_tileset_model *tileset = dn_read_tileset(reader, at, (dn_tile)first);
        if (tileset && tileset->sheet_count == 0 && tileset->entry_count == 0) {
            (void)arrpop(reader->map->tilesets);
        } else {
            dn_id_map_put(&firsts, dn_number_key(first), reader);
        }
    }

    dn_tileset_model **tilesets = reader->map->tilesets;
    if (tilesets) {
        qsort((void *)tilesets, arrlenu(tilesets), sizeof(dn_tileset_model *), compare_tilesets);
    }

    dn_id_map_free(&firsts);
}

static dn_cell_range cells_with_tiles(const dn_map_model *model) {
    dn_cell_range cells = {0};

    for (size_t i = 0; i < arrlenu(model->layers); i++) {
        cells = dn_range_union(cells, model->layers[i]->layer.cells);
    }

    return cells.w > 0 ? cells : (dn_cell_range){0, 0, 1, 1};
}

static void count_steps(dn_map_model *model) {
    int step = 0;

    /* Counted from the lowest layer of tiles. */
    for (size_t i = 0; i < arrlenu(model->layers) && model->layers[i]->chunks.count == 0; i++) {
        step -= model->layers[i]->layer.object_count > 0;
    }

    for (size_t i = 0; i < arrlenu(model->layers); i++) {
        model->layers[i]->step = step;
        step += model->layers[i]->layer.object_count > 0;
    }
}

static void read_map(dn_map_reader *reader, const dn_element *root) {
    dn_map_model *model = reader->map;
    dn_map *map = &model->map;
    size_t faults = dn_report_count(&reader->report);

    model->serial = dn_map_new_serial();
    read_size(root, map);
    reader->lacks_size = dn_report_count(&reader->report) > faults;
    read_grid(root, model);
    read_render_order(root, model);

    dn_read_nearest_project(reader, root);
    map->class_name = dn_keep_attribute(reader, root, "class");
    map->properties =
        dn_read_properties(reader, root, dn_class_defaults(reader, map->class_name, DN_USE_MAP));
    map->background = dn_attribute_color(root, "backgroundcolor", (dn_color){0});
    model->parallax_origin = (dn_vec2){dn_attribute_float(root, "parallaxoriginx", 0),
                                       dn_attribute_float(root, "parallaxoriginy", 0)};

    read_tilesets(reader, root);
    dn_read_layers(reader, root, NULL);
    count_steps(model);

    map->cells = map->infinite ? cells_with_tiles(model) : map->cells;
    map->bounds = dn_map_grid_bounds(&model->grid, map->cells);
    map->layer_count = (int)arrlen(model->layers);
    map->tileset_count_ = (int)arrlen(model->tilesets);

    if (dn_report_count(&reader->report) == 0) {
        dn_map_index_names(model);
        dn_map_index_outlines(model);
    }
}

static void read_lone_tileset(dn_map_reader *reader, const dn_element *root) {
    dn_read_tileset(reader, root, 1);
}

static void read_lone_template(dn_map_reader *reader, const dn_element *root) {
    dn_read_template(reader, root);
}

static dn_map_model *read_file(const dn_load *load, const char *tag, root_reader *read) {
    dn_map_reader reader = {.load = load, .map = dn_alloc(sizeof(dn_map_model))};
    dn_document document = {.name = load->name, .path = load->path, .report = &reader.report};

    if (dn_document_parse(&document, tag, load->bytes, load->size)) {
        check_version(document.root);
        read(&reader, document.root);
    }

    dn_document_free(&document);
    dn_id_map_free(&reader.templates);
    dn_id_map_free(&reader.layer_ids);
    dn_id_map_free(&reader.classes);

    if (dn_report_finish(&reader.report, load->path)) {
        return reader.map;
    }

    dn_map_model_destroy(reader.map);
    return NULL;
}

static void *create_map(const dn_load *load) {
    return read_file(load, "map", read_map);
}

static void *create_tileset(const dn_load *load) {
    return read_file(load, "tileset", read_lone_tileset);
}

static void *create_template(const dn_load *load) {
    return read_file(load, "template", read_lone_template);
}

static void *create_project(const dn_load *load) {
    return read_file(load, "project", dn_read_project);
}

static void destroy(void *map, void *user) {
    (void)user;
    dn_map_model_destroy(map);
}

const dn_loader_desc dn_map_loader = {
    .kind = "map",
    .suffixes = ".tmx .tmj",
    .json_keys = "layers orientation",
    .create = create_map,
    .destroy = destroy,
};

const dn_loader_desc dn_tileset_loader = {
    .kind = "tileset",
    .suffixes = ".tsx .tsj",
    .json_keys = "tilewidth tileheight image|tilewidth tileheight tiles",
    .create = create_tileset,
    .destroy = destroy,
};

const dn_loader_desc dn_template_loader = {
    .kind = "template",
    .suffixes = ".tx .tj",
    .json_keys = "object type",
    .create = create_template,
    .destroy = destroy,
};

const dn_loader_desc dn_project_loader = {
    .kind = "tiled_project",
    .suffixes = ".tiled-project",
    .create = create_project,
    .destroy = destroy,
};
