/* Reading a tile layer's cells into chunks. */
#include "map/read/reader.h"

#include "data/base64.h"
#include "data/compress.h"
#include "dunlin/log.h"

enum {
    /* A chunk takes the same room however few of its cells are used. */
    CHUNK_LIMIT = 2 * (DN_CELL_LIMIT / DN_CHUNK_CELLS),
    TILE_BYTES = 4,
};

typedef enum encoding {
    ENCODING_LIST,
    ENCODING_CSV,
    ENCODING_BASE64,
} encoding;

typedef enum compression {
    COMPRESSION_NONE,
    COMPRESSION_ZLIB,
    COMPRESSION_GZIP,
    COMPRESSION_ZSTD,
} compression;

static const char *const encoding_names[] = {"xml", "csv", "base64", NULL};
static const char *const compression_names[] = {"none", "zlib", "gzip", "zstd", NULL};

typedef struct cell_reader {
    dn_map_reader *reader;
    dn_layer_model *layer;
    encoding encoding;
    compression compression;
    dn_tile last_good;
    bool warned;
} cell_reader;

static size_t skip_blanks(const char *text, size_t size, size_t at) {
    while (at < size &&
           (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t')) {
        at++;
    }

    return at;
}

static bool decode_csv(const char *text, size_t size, uint32_t **tiles) {
    for (size_t at = skip_blanks(text, size, 0); at < size; at = skip_blanks(text, size, at + 1)) {
        size_t start = at;
        uint64_t tile = 0;

        for (; at < size && text[at] >= '0' && text[at] <= '9' && tile <= UINT32_MAX; at++) {
            tile = tile * 10 + (uint64_t)(text[at] - '0');
        }

        bool is_tile = at > start && tile <= UINT32_MAX;
        at = skip_blanks(text, size, at);

        if (!is_tile || (at < size && text[at] != ',')) {
            return dn_fail("item %zu of the CSV is not a tile ID", arrlenu(*tiles));
        }

        arrput(*tiles, (uint32_t)tile);
    }

    return true;
}

static bool unpack(compression method, const dn_element *block, size_t count, uint8_t **bytes) {
    if (method == COMPRESSION_NONE) {
        return dn_base64_decode(block->text, arrlenu(block->text), bytes);
    }

    uint8_t *packed = NULL;
    bool unpacked = dn_base64_decode(block->text, arrlenu(block->text), &packed) &&
                    (method == COMPRESSION_ZSTD ? dn_decompress_zstd : dn_decompress_zlib)(
                        packed, arrlenu(packed), count * TILE_BYTES, bytes);

    arrfree(packed);
    return arrlenu(*bytes) <= count * TILE_BYTES
               ? unpacked
               : dn_fail("the data unpacks to more than the %zu bytes that its cells take",
                         count * TILE_BYTES);
}

static bool decode_binary(compression method, const dn_element *block, size_t count,
                          dn_tile **tiles) {
    uint8_t *bytes = NULL;
    bool decoded = unpack(method, block, count, &bytes) &&
                   (arrlenu(bytes) % TILE_BYTES == 0 || dn_fail("the data ends within a tile"));

    for (size_t i = 0; decoded && i < arrlenu(bytes); i += TILE_BYTES) {
        arrput(*tiles, (dn_tile)bytes[i] | (dn_tile)bytes[i + 1] << 8 |
                           (dn_tile)bytes[i + 2] << 16 | (dn_tile)bytes[i + 3] << 24);
    }

    arrfree(bytes);
    return decoded;
}

static bool decode(const cell_reader *cells, const dn_element *block, size_t count,
                   dn_tile **tiles) {
    switch (cells->encoding) {
    case ENCODING_CSV:
        return decode_csv(block->text, arrlenu(block->text), tiles);
    case ENCODING_BASE64:
        return decode_binary(cells->compression, block, count, tiles);
    default:
        return true;
    }
}

static bool accept_tile(cell_reader *cells, const dn_element *block, dn_cell cell, dn_tile tile) {
    if (tile == cells->last_good) {
        return true;
    }

    const dn_tileset_model *tileset = dn_map_owner_of(cells->reader->map, tile);
    if (tileset) {
        cells->last_good = tile;
        cells->layer->reach = dn_fmax(cells->layer->reach, tileset->reach);
    } else if (!cells->warned) {
        cells->warned = true;
        dn_element_warn(block,
                        "layer \"%s\" has tile %u at (%d, %d), which no tileset has; all such "
                        "cells are left empty",
                        cells->layer->layer.name, tile & ~DN_TILE_FLAGS, cell.x, cell.y);
    }

    return tileset != NULL;
}

static dn_tile *chunk_for(cell_reader *cells, const dn_element *block, dn_cell cell) {
    dn_layer_model *layer = cells->layer;
    dn_cell at = dn_chunk_of(cell);
    dn_tile *chunk = dn_id_map_get(&layer->chunks, dn_chunk_key(at));

    if (chunk) {
        return chunk;
    }

    if (++cells->reader->chunks > CHUNK_LIMIT) {
        dn_element_fault(block, "the tiles are spread over more than the limit of %d chunks",
                         CHUNK_LIMIT);
    }

    dn_cell_range covered = {at.x * DN_CHUNK_SIDE, at.y * DN_CHUNK_SIDE, DN_CHUNK_SIDE,
                             DN_CHUNK_SIDE};

    chunk = dn_arena_alloc(&cells->reader->map->arena, DN_CHUNK_CELLS * sizeof *chunk);
    dn_id_map_put(&layer->chunks, dn_chunk_key(at), chunk);
    layer->layer.cells = dn_range_union(layer->layer.cells, covered);
    return chunk;
}

static void store(cell_reader *cells, const dn_element *block, dn_cell_range area,
                  const dn_tile *tiles) {
    for (int y = area.y; y < area.y + area.h; y++) {
        for (int x = area.x; x < area.x + area.w && !dn_element_failed(block); x++) {
            dn_cell cell = {x, y};
            dn_tile tile = *tiles++;

            if ((tile & ~DN_TILE_FLAGS) != 0 && accept_tile(cells, block, cell, tile)) {
                chunk_for(cells, block, cell)[dn_place_in_chunk(cell)] = tile;
            }
        }
    }
}

/* `block` is all of a layer's data, or one chunk of it. */
static void read_block(cell_reader *cells, const dn_element *block, dn_cell_range area) {
    int64_t count = (int64_t)area.w * area.h;

    cells->reader->cells += dn_element_failed(block) ? 0 : count;
    if (cells->reader->cells > DN_CELL_LIMIT) {
        dn_element_fault(block, "the layers are over the limit of %d Mi cells a map",
                         DN_CELL_LIMIT >> 20);
    }

    if (dn_element_failed(block)) {
        return;
    }

    dn_tile *decoded = NULL;
    bool readable = block->tiles || decode(cells, block, (size_t)count, &decoded);
    const dn_tile *tiles = block->tiles ? block->tiles : decoded;

    if (!readable) {
        dn_element_fault(block, "%s", dn_error());
    } else if (arrlenu(tiles) != (size_t)count) {
        dn_element_fault(block, "expected %d by %d tiles, which is %lld, but found %zu", area.w,
                         area.h, (long long)count, arrlenu(tiles));
    } else if (tiles) {
        store(cells, block, area, tiles);
    }

    arrfree(decoded);
}

static dn_cell_range read_area(const dn_element *element, dn_cell_range fallback) {
    const int farthest = DN_CELL_LIMIT / 4;

    return (dn_cell_range){dn_attribute_int(element, "x", -farthest, farthest, 0),
                           dn_attribute_int(element, "y", -farthest, farthest, 0),
                           dn_attribute_int(element, "width", 0, DN_CELL_LIMIT, fallback.w),
                           dn_attribute_int(element, "height", 0, DN_CELL_LIMIT, fallback.h)};
}

static bool is_blank(const dn_element *data) {
    for (size_t i = 0; i < arrlenu(data->text); i++) {
        if ((unsigned char)data->text[i] > ' ') {
            return false;
        }
    }

    return !data->tiles;
}

void dn_read_cells(dn_map_reader *reader, const dn_element *element, dn_layer_model *layer) {
    const dn_map *map = &reader->map->map;
    const dn_element *data = dn_element_child(element, "data");
    const dn_element *chunk = dn_element_child(data, "chunk");
    size_t faults = dn_report_count(&reader->report);
    dn_cell_range area = read_area(element, map->cells);

    if (!data) {
        return;
    }

    cell_reader cells = {
        .reader = reader,
        .layer = layer,
        .encoding = (encoding)dn_attribute_choice(data, "encoding", encoding_names),
        .compression = (compression)dn_attribute_choice(data, "compression", compression_names),
    };

    if (reader->lacks_size || dn_report_count(&reader->report) > faults) {
        return;
    }

    /* An infinite map's empty layer has neither chunks nor cells. */
    if (!chunk && !(map->infinite && is_blank(data))) {
        read_block(&cells, data, area);
        layer->layer.cells = map->infinite ? layer->layer.cells : area;
    }

    for (; chunk && dn_report_go_on(&reader->report); chunk = dn_element_next(chunk)) {
        dn_cell_range piece = read_area(chunk, (dn_cell_range){0});

        piece.x += area.x;
        piece.y += area.y;
        read_block(&cells, chunk, piece);
    }
}
