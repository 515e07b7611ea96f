/* Reading tilesets: sheets and collections of images. */
#include "map/read/reader.h"

#include "dunlin/texture.h"

#include <stdlib.h>

/* Tilesets that only a template names are numbered from here, clear of any tile of the map's. */
static const dn_tile first_borrowed_tile = 1 << 27;

static int read_pixels(const dn_element *element, const char *name, int fallback) {
    return dn_attribute_int(element, name, 0, DN_TEXTURE_SIDE_LIMIT, fallback);
}

static uint32_t read_tile_id(const dn_element *element, const char *name) {
    dn_element_require(element, name);
    return (uint32_t)dn_attribute_int(element, name, 0, DN_TILE_ID_LIMIT - 1, 0);
}

static dn_vec2 read_alignment(const dn_element *element, dn_orientation orientation) {
    static const char *const names[] = {"unspecified", "topleft",     "top",   "topright",
                                        "left",        "center",      "right", "bottomleft",
                                        "bottom",      "bottomright", NULL};

    int index = dn_attribute_choice(element, "objectalignment", names) - 1;
    if (index < 0) {
        return (dn_vec2){orientation == DN_ORIENTATION_ISOMETRIC ? 0.5f : 0, 1};
    }

    int column = index % 3;
    int row = index / 3;
    return (dn_vec2){(float)column / 2, (float)row / 2};
}

static void read_placement(const dn_element *element, dn_orientation orientation,
                           dn_tileset_model *tileset) {
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};

    const dn_element *offset = dn_element_child(element, "tileoffset");
    if (offset) {
        tileset->offset =
            (dn_vec2){dn_attribute_float(offset, "x", 0), dn_attribute_float(offset, "y", 0)};
    }

    tileset->alignment = read_alignment(element, orientation);
    tileset->fits_grid = dn_attribute_choice(element, "tilerendersize", sizes) == 1;
    tileset->keeps_aspect = dn_attribute_choice(element, "fillmode", fills) == 1;
}

/* As in Tiled, the last tile needs neither spacing nor a margin after it. */
static uint32_t tiles_that_fit(const dn_tileset_model *tileset, float image, int tile) {
    int room = (int)image - tileset->margin + tileset->spacing;
    return room > 0 ? (uint32_t)(room / (tile + tileset->spacing)) : 0;
}

static void read_sheet(dn_map_reader *reader, const dn_element *element,
                       dn_tileset_model *tileset) {
    dn_vec2 size;

    tileset->sheet = dn_read_image(reader, dn_element_child(element, "image"), &size);
    if (tileset->sheet == 0) {
        return;
    }

    dn_element_require(element, "tilewidth");
    dn_element_require(element, "tileheight");
    tileset->tile_width = dn_attribute_int(element, "tilewidth", 1, DN_TEXTURE_SIDE_LIMIT, 1);
    tileset->tile_height = dn_attribute_int(element, "tileheight", 1, DN_TEXTURE_SIDE_LIMIT, 1);
    tileset->margin = read_pixels(element, "margin", 0);
    tileset->spacing = read_pixels(element, "spacing", 0);
    tileset->columns = tiles_that_fit(tileset, size.x, tileset->tile_width);
    tileset->sheet_count = tileset->columns * tiles_that_fit(tileset, size.y, tileset->tile_height);

    uint32_t columns = (uint32_t)read_pixels(element, "columns", 0);
    if (columns != 0 && columns != tileset->columns) {
        dn_element_warn(element,
                        "tileset \"%s\" was saved with %u columns, but its image now has %u",
                        tileset->tileset.name, columns, tileset->columns);
    }
}

static void read_picture(dn_map_reader *reader, const dn_element *tile, dn_tile_entry *entry) {
    dn_vec2 size;

    entry->texture = dn_read_image(reader, dn_element_child(tile, "image"), &size);
    if (entry->texture == 0) {
        return;
    }

    dn_rect whole = {0, 0, size.x, size.y};
    dn_rect piece = {(float)read_pixels(tile, "x", 0), (float)read_pixels(tile, "y", 0),
                     (float)read_pixels(tile, "width", 0), (float)read_pixels(tile, "height", 0)};

    entry->source = piece.w > 0 && piece.h > 0 ? piece : whole;
    if (entry->source.x + entry->source.w > size.x || entry->source.y + entry->source.h > size.y) {
        dn_element_fault(tile, "tile %u reaches outside its image, which is %.0f by %.0f pixels",
                         entry->id, (double)size.x, (double)size.y);
    }
}

/* Tiled stays for ever on a frame of no duration, which is how its animations play once. */
static void read_frames(dn_map_reader *reader, const dn_element *animation, dn_tile_entry *entry) {
    size_t count = (size_t)dn_element_count(animation, "frame");
    if (count == 0) {
        return;
    }

    dn_tile_frame *frames = dn_arena_alloc(&reader->map->arena, count * sizeof *frames);
    const dn_element *frame = dn_element_child(animation, "frame");

    for (int64_t end = 0; frame && !entry->holds; frame = dn_element_next(frame)) {
        int duration = dn_attribute_int(frame, "duration", 0, INT32_MAX, 0);

        end += duration;
        entry->holds = duration == 0;
        frames[entry->frame_count++] = (dn_tile_frame){read_tile_id(frame, "tileid"), end};
    }

    entry->frames = frames;
}

static dn_tile_entry read_entry(dn_map_reader *reader, const dn_element *tile) {
    dn_tile_entry entry = {.id = read_tile_id(tile, "id")};

    entry.info.class_name = dn_read_class(reader, tile);
    entry.info.properties = dn_read_properties(
        reader, tile, dn_class_defaults(reader, entry.info.class_name, DN_USE_TILE));
    dn_read_shapes(reader, dn_element_child(tile, "objectgroup"), &entry.info);
    read_picture(reader, tile, &entry);
    read_frames(reader, dn_element_child(tile, "animation"), &entry);
    return entry;
}

static void read_entries(dn_map_reader *reader, const dn_element *element,
                         dn_tileset_model *tileset) {
    size_t count = (size_t)dn_element_count(element, "tile");
    tileset->entries = dn_arena_alloc(&reader->map->arena, count * sizeof *tileset->entries);

    for (const dn_element *at = dn_element_child(element, "tile"); at; at = dn_element_next(at)) {
        dn_report_go_on(&reader->report);
        tileset->entries[tileset->entry_count++] = read_entry(reader, at);
    }

    qsort(tileset->entries, (size_t)tileset->entry_count, sizeof *tileset->entries,
          dn_compare_tile_entries);
}

/* One more than its highest ID. */
static uint32_t id_range(const dn_tileset_model *tileset) {
    uint32_t listed =
        tileset->entry_count > 0 ? tileset->entries[tileset->entry_count - 1].id + 1 : 0;

    return listed > tileset->sheet_count ? listed : tileset->sheet_count;
}

static void check_entries(const dn_element *element, const dn_tileset_model *tileset) {
    for (int i = 0; i < tileset->entry_count; i++) {
        const dn_tile_entry *entry = &tileset->entries[i];

        if (i > 0 && entry->id == entry[-1].id) {
            dn_element_flaw(element, "tile %u is described twice", entry->id);
        }

        for (int k = 0; k < entry->frame_count; k++) {
            if (!dn_tileset_picture(tileset, entry->frames[k].id).texture) {
                dn_element_warn(element, "tile %u's animation shows tile %u, which \"%s\" lacks",
                                entry->id, entry->frames[k].id, tileset->tileset.name);
            }
        }
    }

    if (tileset->tileset.first + id_range(tileset) > DN_TILE_ID_LIMIT) {
        dn_element_fault(element, "its tile IDs go past the limit of %d", DN_TILE_ID_LIMIT - 1);
    }
}

/* How far a tile's shape goes beyond a picture of that size. */
static float overhang_of(const dn_map_object *shape, dn_vec2 picture) {
    const dn_vec2 box[] = {{0, 0}, {shape->size.x, 0}, {0, shape->size.y}, shape->size};
    int count = shape->point_count > 0 ? shape->point_count : (int)DN_COUNT_OF(box);
    float overhang = 0;

    for (int i = 0; i < count; i++) {
        dn_vec2 at =
            dn_affine_apply(shape->pose, shape->point_count > 0 ? shape->points[i] : box[i]);
        overhang = dn_fmax(
            overhang, dn_fmax(dn_fmax(-at.x, at.x - picture.x), dn_fmax(-at.y, at.y - picture.y)));
    }

    return dn_fmin(overhang, DN_TEXTURE_SIDE_LIMIT);
}

static float longest_overhang(const dn_tileset_model *tileset) {
    float longest = 0;

    for (int i = 0; i < tileset->entry_count; i++) {
        const dn_tile_entry *entry = &tileset->entries[i];
        dn_vec2 picture = entry->texture != 0
                              ? (dn_vec2){entry->source.w, entry->source.h}
                              : (dn_vec2){(float)tileset->tile_width, (float)tileset->tile_height};

        for (int k = 0; k < entry->info.shape_count; k++) {
            longest = dn_fmax(longest, overhang_of(&entry->info.shapes[k], picture));
        }
    }

    return longest;
}

/* Allows for a turned picture, and for the offset and overhang of one that is stretched. */
static float reach_of(const dn_tileset_model *tileset, dn_vec2 cell, float overhang) {
    float largest = dn_fmax((float)tileset->tile_width, (float)tileset->tile_height);
    float smallest = tileset->sheet
                         ? dn_fmin((float)tileset->tile_width, (float)tileset->tile_height)
                         : (float)DN_TEXTURE_SIDE_LIMIT;

    for (int i = 0; i < tileset->entry_count; i++) {
        dn_rect source = tileset->entries[i].source;

        if (tileset->entries[i].texture != 0) {
            largest = dn_fmax(largest, dn_fmax(source.w, source.h));
            smallest = dn_fmin(smallest, dn_fmin(source.w, source.h));
        }
    }

    largest = tileset->fits_grid ? dn_fmax(cell.x, cell.y) : largest;
    return largest * 1.25f + (dn_vec2_length(tileset->offset) + overhang) * largest / smallest;
}

static void read_body(dn_map_reader *reader, const dn_element *element, dn_tileset_model *tileset) {
    dn_map_model *map = reader->map;

    tileset->tileset.name = dn_keep_attribute(reader, element, "name");
    tileset->tileset.class_name = dn_keep_attribute(reader, element, "class");
    tileset->tileset.properties = dn_read_properties(
        reader, element, dn_class_defaults(reader, tileset->tileset.class_name, DN_USE_TILESET));
    read_placement(element, map->map.orientation, tileset);
    read_sheet(reader, element, tileset);
    reader->report.is_quiet |= dn_element_failed(element);

    reader->in_tileset = true;
    read_entries(reader, element, tileset);
    reader->in_tileset = false;

    check_entries(element, tileset);
    dn_read_wang_sets(reader, element, tileset);
    tileset->reach = reach_of(tileset, map->map.cell_size, 0);
    map->reach = dn_fmax(map->reach, tileset->reach);
    map->shape_reach =
        dn_fmax(map->shape_reach, reach_of(tileset, map->map.cell_size, longest_overhang(tileset)));
}

const dn_tileset_model *dn_read_tileset(dn_map_reader *reader, const dn_element *element,
                                        dn_tile first) {
    dn_tileset_model *tileset = dn_arena_alloc(&reader->map->arena, sizeof *tileset);
    size_t faults = dn_report_count(&reader->report);
    dn_linked_file file = {0};

    if (dn_attribute_text(element, "source", NULL)) {
        tileset->file = dn_link_find(element, "source", &file);
        element = dn_link_parse(reader, element, &file, "tileset");
    }

    if (element && dn_attribute_text(element, "source", NULL)) {
        dn_element_fault(element, "a tileset file cannot refer to another");
    }

    if (element) {
        tileset->tileset.first = first;
        read_body(reader, element, tileset);
        arrput(reader->map->tilesets, tileset);
    }

    dn_document_free(&file.document);

    bool is_sound = !reader->report.fault && dn_report_count(&reader->report) == faults;
    reader->report.is_quiet |= !is_sound;
    return is_sound ? tileset : NULL;
}

const dn_tileset_model *dn_read_template_tileset(dn_map_reader *reader, const dn_element *element) {
    dn_tileset_model **tilesets = reader->map->tilesets;
    dn_linked_file file;
    dn_id id = dn_link_find(element, "source", &file);
    dn_tile first = first_borrowed_tile;

    if (id == 0) {
        return NULL;
    }

    for (size_t i = 0; i < arrlenu(tilesets); i++) {
        if (tilesets[i]->file == id) {
            return tilesets[i];
        }

        dn_tile after = tilesets[i]->tileset.first + id_range(tilesets[i]) + 1;
        first = after > first ? after : first;
    }

    return dn_read_tileset(reader, element, first);
}
