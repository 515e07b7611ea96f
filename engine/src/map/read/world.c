/* The asset kind "world": where the maps of a .world file lie. */
#include "map/world/world.h"

#include "data/file.h"
#include "data/folder.h"
#include "dunlin/log.h"
#include "map/read/pattern.h"
#include "map/read/reader.h"
#include "resource/owners.h"

#include <stdlib.h>

enum {
    FARTHEST = 1 << 24, /* beyond that, a float cannot tell one pixel from the next */
    PATTERN_LIMIT = 64,
};

typedef struct world_reader {
    const dn_load *load;
    dn_world_layout *layout;
} world_reader;

static int read_pixels(const dn_element *element, const char *name, int fallback) {
    return dn_attribute_int(element, name, -FARTHEST, FARTHEST, fallback);
}

/* A map may be listed without its size. It is then loaded for that, but not kept. */
static dn_rect measure(const world_reader *reader, const dn_element *entry, dn_id map) {
    dn_assets *assets = dn_assets_create_beside(reader->load->assets);
    const dn_map *loaded = dn_map_get(assets, map);
    dn_rect bounds = loaded ? loaded->bounds : (dn_rect){0};

    if (!loaded) {
        dn_element_fault(entry, "%s", dn_error());
    }

    dn_assets_destroy(assets);
    return bounds;
}

/* As in Tiled, a map lies where it is first listed. */
static void add_area(const world_reader *reader, dn_id map, dn_vec2 corner, dn_rect bounds) {
    dn_world_layout *layout = reader->layout;
    dn_rect rect = {corner.x + bounds.x, corner.y + bounds.y, bounds.w, bounds.h};

    if (!dn_world_area_of(layout, map)) {
        dn_id_map_put_index(&layout->by_map, map, arrlenu(layout->areas));
        arrput(layout->areas, ((dn_world_area){map, corner, rect}));
    }
}

static void read_entry(const world_reader *reader, const dn_element *entry) {
    dn_linked_file file;
    dn_id map = dn_link_find(entry, "fileName", &file);
    dn_vec2 corner = {(float)read_pixels(entry, "x", 0), (float)read_pixels(entry, "y", 0)};
    dn_rect bounds = {0, 0, (float)read_pixels(entry, "width", 0),
                      (float)read_pixels(entry, "height", 0)};

    if (map == 0 || dn_world_area_of(reader->layout, map)) {
        return;
    }

    if (!dn_file_expect(file.path)) {
        dn_element_fault(entry, "%s", dn_error());
        dn_load_watch(reader->load, file.path);
        return;
    }

    if (bounds.w <= 0 || bounds.h <= 0) {
        dn_load_watch(reader->load, file.path);
        bounds = measure(reader, entry, map);
    }

    add_area(reader, map, corner, bounds);
}

/* One axis of a pattern. */
typedef struct spacing {
    int multiplier, offset, size;
} spacing;

static spacing read_spacing(const dn_element *pattern, const char *multiplier, const char *offset,
                            const char *size) {
    spacing axis = {read_pixels(pattern, multiplier, 1), read_pixels(pattern, offset, 0), 0};

    axis.size = dn_attribute_int(pattern, size, 1, FARTHEST, abs(axis.multiplier));
    if (axis.multiplier == 0) {
        dn_element_flaw(pattern, "\"%s\" cannot be zero", multiplier);
    }

    return axis;
}

static float place_on(const dn_element *pattern, spacing axis, int number, const char *name) {
    int64_t place = (int64_t)number * axis.multiplier + axis.offset;

    if (place < -FARTHEST || place > FARTHEST) {
        dn_element_fault(pattern, "%s would lie beyond the limit of %d pixels", name, FARTHEST);
    }

    return (float)place;
}

/* A pattern may also fit a backup or a picture of a map. */
static bool may_be_map(const char *name) {
    return dn_path_has_suffix(name, ".tmx") || dn_path_has_suffix(name, ".tmj") ||
           dn_path_has_suffix(name, ".json") || dn_path_has_suffix(name, ".xml");
}

static void read_pattern(const world_reader *reader, const dn_element *element, char **paths) {
    spacing across = read_spacing(element, "multiplierX", "offsetX", "mapWidth");
    spacing down = read_spacing(element, "multiplierY", "offsetY", "mapHeight");
    dn_pattern pattern;
    int found = 0;

    if (!dn_pattern_parse(&pattern, dn_attribute_text(element, "regexp", ""))) {
        dn_element_fault(element, "\"regexp\": %s", dn_error());
        return;
    }

    for (size_t i = 0; i < arrlenu(paths); i++) {
        const char *name = dn_path_file_name(paths[i]);
        char asset[DN_PATH_SIZE];
        int numbers[2];

        if (may_be_map(name) && dn_pattern_find(&pattern, name, numbers) &&
            dn_path_beside(reader->load->name, name, asset)) {
            dn_vec2 corner = {place_on(element, across, numbers[0], name),
                              place_on(element, down, numbers[1], name)};

            add_area(reader, dn_asset(asset), corner,
                     (dn_rect){0, 0, (float)across.size, (float)down.size});
            found++;
        }
    }

    if (found == 0) {
        dn_element_warn(element, "no map in the world's folder has a name that fits");
    }
}

static void read_world(const world_reader *reader, const dn_element *root, dn_report *report) {
    char folder[DN_PATH_SIZE];
    char **paths = NULL;
    int patterns = dn_element_count(root, "pattern");

    if (patterns > PATTERN_LIMIT) {
        dn_element_fault(root, "the world is over the limit of %d patterns", PATTERN_LIMIT);
        return;
    }

    for (const dn_element *at = dn_element_child(root, "entry"); at && dn_report_go_on(report);
         at = dn_element_next(at)) {
        read_entry(reader, at);
    }

    if (patterns > 0 && dn_path_beside(reader->load->path, ".", folder)) {
        dn_folder_list(folder, false, &paths);
    }

    for (const dn_element *at = dn_element_child(root, "pattern"); at && dn_report_go_on(report);
         at = dn_element_next(at)) {
        read_pattern(reader, at, paths);
    }

    if (patterns == 0 && !dn_element_child(root, "entry")) {
        dn_element_warn(root, "the world has neither \"maps\" nor \"patterns\"");
    }

    dn_folder_free_list(paths);
}

static void destroy(void *asset, void *user) {
    dn_world_layout *layout = asset;

    (void)user;
    arrfree(layout->areas);
    dn_id_map_free(&layout->by_map);
    dn_free(layout);
}

static void *create(const dn_load *load) {
    world_reader reader = {load, dn_alloc(sizeof(dn_world_layout))};
    dn_report report = {0};
    dn_document document = {.name = load->name, .path = load->path, .report = &report};

    if (dn_document_parse(&document, "world", load->bytes, load->size)) {
        read_world(&reader, document.root, &report);
    }

    dn_document_free(&document);
    if (dn_report_finish(&report, load->path)) {
        return reader.layout;
    }

    destroy(reader.layout, NULL);
    return NULL;
}

const dn_loader_desc dn_world_loader = {
    .kind = "world",
    .suffixes = ".world",
    .create = create,
    .destroy = destroy,
};
