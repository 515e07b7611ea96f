/* The structures are the OpenType specification's "Table Directory" and "cmap" format 12. */
#include "text/indexed_font.h"

#include "core/array.h"

#include <hb.h>
#include <string.h>

enum {
    DIRECTORY_HEADER_SIZE = 12,
    RECORD_SIZE = 16,
    CMAP_HEADER_SIZE = 12,
    SUBTABLE_HEADER_SIZE = 16,
};

/* What drawing needs. Without the rest, SDL_ttf can neither replace a glyph nor move it. */
static const char *const drawing_tables[] = {"CFF ", "CFF2", "OS/2", "avar", "cvar", "cvt ",
                                             "fpgm", "fvar", "glyf", "gvar", "head", "hhea",
                                             "hmtx", "loca", "maxp", "name", "post", "prep"};

typedef struct table {
    uint32_t tag, offset, size;
} table;

/* Consecutive code points with consecutive glyphs. */
typedef struct group {
    uint32_t first, last, glyph;
} group;

static void put_words(uint8_t **bytes, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (int shift = 24; shift >= 0; shift -= 8) {
            arrput(*bytes, (uint8_t)(words[i] >> shift));
        }
    }
}

#define PUT(bytes, ...)                         \
    put_words(bytes, (uint32_t[]){__VA_ARGS__}, \
              sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/* Zero past the end of the file. */
static uint32_t word_at(const uint8_t *file, size_t size, size_t offset) {
    uint32_t word = 0;

    for (size_t i = 0; i < 4 && offset < size && size - offset >= 4; i++) {
        word = word << 8 | file[offset + i];
    }

    return word;
}

/* Returns an array. Of a collection, they are the first font's. */
static table *find_tables(const uint8_t *file, size_t size) {
    bool is_collection = word_at(file, size, 0) == HB_TAG('t', 't', 'c', 'f');
    size_t directory = is_collection ? word_at(file, size, DIRECTORY_HEADER_SIZE) : 0;
    size_t count = directory < size ? word_at(file, size, directory + 4) >> 16 : 0;
    table *tables = NULL;

    for (size_t i = 0; i < DN_COUNT_OF(drawing_tables); i++) {
        hb_tag_t tag = hb_tag_from_string(drawing_tables[i], -1);

        for (size_t k = 0; k < count; k++) {
            size_t at = directory + DIRECTORY_HEADER_SIZE + k * RECORD_SIZE;

            if (word_at(file, size, at) == tag && word_at(file, size, at + 8) < size) {
                table found = {tag, word_at(file, size, at + 8), word_at(file, size, at + 12)};
                arrput(tables, found);
                break;
            }
        }
    }

    return tables;
}

/* Returns an array. The font's own characters stay, since the hinter learns its heights by them. */
static group *map_glyphs(hb_face_t *face) {
    hb_font_t *font = hb_font_create(face);
    hb_set_t *covered = hb_set_create();
    group *groups = NULL;
    uint32_t count = hb_face_get_glyph_count(face);

    hb_face_collect_unicodes(face, covered);

    for (uint32_t at = HB_SET_VALUE_INVALID; hb_set_next(covered, &at) && at < DN_GLYPH_PLANE;) {
        group *open = arrlen(groups) > 0 ? &arrlast(groups) : NULL;
        uint32_t glyph;

        if (!hb_font_get_nominal_glyph(font, at, &glyph) || glyph >= count) {
            continue;
        }

        if (open && at == open->last + 1 && glyph == open->glyph + (at - open->first)) {
            open->last = at;
        } else {
            arrput(groups, ((group){at, at, glyph}));
        }
    }

    arrput(groups, ((group){DN_GLYPH_PLANE, DN_GLYPH_PLANE + (count > 0 ? count - 1 : 0), 0}));
    hb_set_destroy(covered);
    hb_font_destroy(font);
    return groups;
}

/* Checksums and hints for searching are left zero. FreeType reads neither. */
static void put_directory(uint8_t **bytes, const table *tables, uint32_t cmap_size) {
    uint32_t count = (uint32_t)arrlen(tables) + 1;
    uint32_t cmap_offset = DIRECTORY_HEADER_SIZE + count * RECORD_SIZE;
    bool is_cff = count > 1 && tables[0].tag >> 8 == HB_TAG(0, 'C', 'F', 'F');

    PUT(bytes, is_cff ? HB_TAG('O', 'T', 'T', 'O') : 0x10000, count << 16, 0);
    PUT(bytes, HB_TAG('c', 'm', 'a', 'p'), 0, cmap_offset, cmap_size);

    for (int i = 0; i < arrlen(tables); i++) {
        PUT(bytes, tables[i].tag, 0, cmap_offset + cmap_size + tables[i].offset, tables[i].size);
    }
}

static void put_cmap(uint8_t **bytes, const group *groups, uint32_t size) {
    const uint32_t one_subtable = 1, windows_full_unicode = 3 << 16 | 10, format_12 = 12 << 16;

    PUT(bytes, one_subtable, windows_full_unicode, CMAP_HEADER_SIZE);
    PUT(bytes, format_12, size - CMAP_HEADER_SIZE, 0, (uint32_t)arrlen(groups));

    for (int i = 0; i < arrlen(groups); i++) {
        PUT(bytes, groups[i].first, groups[i].last, groups[i].glyph);
    }
}

uint8_t *dn_indexed_font_make(const uint8_t *file, size_t size) {
    hb_blob_t *blob =
        hb_blob_create((const char *)file, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    table *tables = find_tables(file, size);
    group *groups = map_glyphs(face);
    size_t cmap_size = CMAP_HEADER_SIZE + SUBTABLE_HEADER_SIZE + arrlenu(groups) * sizeof *groups;
    uint8_t *bytes = NULL;

    put_directory(&bytes, tables, (uint32_t)cmap_size);
    put_cmap(&bytes, groups, (uint32_t)cmap_size);
    arrappend(bytes, file, size);

    arrfree(groups);
    arrfree(tables);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return bytes;
}
