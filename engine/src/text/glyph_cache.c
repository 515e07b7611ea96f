/* Glyphs are placed by shelf packing (Jylanki, "A Thousand Ways to Pack the Bin", 2010): a sheet is
 * cut into rows, and each row takes glyphs of about one height from left to right. */
#include "text/glyph_cache.h"

#include "core/array.h"
#include "core/hash.h"
#include "core/id_map.h"

#include <string.h>

enum {
    SHEET_SIDE = 1024,
    GLYPHS_IN_SHEET = 4096,
    GAP = 1,        /* keeps neighbours out of a filtered glyph */
    SHELF_STEP = 8, /* glyphs within this of each other in height share shelves */
    LARGEST_COUNTER_SIZE = 128,
    RESERVED_PIXELS = 256 * 256,
};

/* A row of a sheet that is being filled from the left. All zero is none. */
typedef struct shelf {
    int x, y;
} shelf;

typedef struct glyph_sheet {
    dn_texture *texture;
    dn_cached_glyph *glyphs; /* room for GLYPHS_IN_SHEET, so that they never move */
    int count;
} glyph_sheet;

struct dn_glyph_cache {
    dn_renderer *renderer;
    dn_id_map by_hash;
    glyph_sheet sheets[DN_GLYPH_SHEET_LIMIT];
    int newest;
    uint64_t sheets_dropped;

    /* The free space of the newest sheet. */
    shelf shelves[SHEET_SIDE / SHELF_STEP + 1]; /* by height */
    int free_y;

    dn_glyph_image image, scratch;
};

dn_glyph_cache *dn_glyph_cache_create(dn_renderer *renderer) {
    dn_glyph_cache *cache = dn_alloc(sizeof *cache);

    cache->renderer = renderer;
    cache->newest = DN_GLYPH_SHEET_LIMIT - 1;
    arrsetcap(cache->image.pixels, RESERVED_PIXELS);
    arrsetcap(cache->scratch.pixels, RESERVED_PIXELS);
    return cache;
}

static void empty_sheet(dn_glyph_cache *cache, glyph_sheet *sheet) {
    for (int i = 0; i < sheet->count; i++) {
        dn_id_map_remove(&cache->by_hash, sheet->glyphs[i].hash);
    }

    if (sheet->texture) {
        dn_sheet_destroy(sheet->texture);
        cache->sheets_dropped++;
    }

    sheet->texture = NULL;
    sheet->count = 0;
}

void dn_glyph_cache_destroy(dn_glyph_cache *cache) {
    for (int i = 0; i < DN_GLYPH_SHEET_LIMIT; i++) {
        empty_sheet(cache, &cache->sheets[i]);
        dn_free(cache->sheets[i].glyphs);
    }

    dn_id_map_free(&cache->by_hash);
    arrfree(cache->image.pixels);
    arrfree(cache->scratch.pixels);
    dn_free(cache);
}

uint64_t dn_glyph_cache_edition(const dn_glyph_cache *cache) {
    return cache->sheets_dropped + 1;
}

/* Many games never fill one sheet. One that does will slowly fill them all, so it gets the records
 * of all at once, and its memory does not creep up for hours. */
static void reserve_records(dn_glyph_cache *cache) {
    int sheets = cache->sheets[0].glyphs ? DN_GLYPH_SHEET_LIMIT : 1;

    for (glyph_sheet *sheet = cache->sheets; sheet < cache->sheets + sheets; sheet++) {
        if (!sheet->glyphs) {
            sheet->glyphs = dn_realloc(NULL, GLYPHS_IN_SHEET * sizeof *sheet->glyphs);
        }
    }

    dn_id_map_reserve(&cache->by_hash, (size_t)sheets * GLYPHS_IN_SHEET);
}

/* Makes all the allocations that the sheet's glyphs will need. */
static void start_sheet(dn_glyph_cache *cache) {
    cache->newest = (cache->newest + 1) % DN_GLYPH_SHEET_LIMIT;
    glyph_sheet *sheet = &cache->sheets[cache->newest];

    empty_sheet(cache, sheet);
    sheet->texture = dn_sheet_create(cache->renderer, SHEET_SIDE, SHEET_SIDE);
    reserve_records(cache);

    memset(cache->shelves, 0, sizeof cache->shelves);
    cache->free_y = GAP;
}

/* Finds the glyph a place on the newest sheet. */
static bool place(dn_glyph_cache *cache, dn_cached_glyph *glyph) {
    const glyph_sheet *sheet = &cache->sheets[cache->newest];
    if (!sheet->texture || sheet->count == GLYPHS_IN_SHEET) {
        return false;
    }

    int steps = (glyph->height + GAP + SHELF_STEP - 1) / SHELF_STEP;
    shelf *row = &cache->shelves[steps];

    if (row->x == 0 || row->x + glyph->width + GAP > SHEET_SIDE) {
        if (cache->free_y + steps * SHELF_STEP > SHEET_SIDE) {
            return false;
        }

        *row = (shelf){GAP, cache->free_y};
        cache->free_y += steps * SHELF_STEP;
    }

    glyph->sheet = sheet->texture;
    glyph->x = (int16_t)row->x;
    glyph->y = (int16_t)row->y;
    row->x += glyph->width + GAP;
    return true;
}

/* A glyph that cannot be drawn is blank, and is cached like any other so that it is tried once. */
static dn_glyph_image draw(dn_glyph_cache *cache, dn_glyph_key key, bool *is_colored) {
    dn_glyph_image *ink = &cache->image;
    dn_glyph_paint paint = dn_face_draw(key.face, key.form, ink, &cache->scratch);

    if (paint == DN_GLYPH_BLANK ||
        (key.outline > 0 && !dn_glyph_image_grow(ink, key.outline, &cache->scratch))) {
        return (dn_glyph_image){0};
    }

    ink = key.outline > 0 ? &cache->scratch : ink;
    *is_colored = paint == DN_GLYPH_COLORED && !key.is_silhouette;

    if (key.outline >= 1 && key.face->pixel_size > 0 && key.form.size >= key.face->pixel_size) {
        dn_glyph_image_harden(ink);
    } else if (key.is_silhouette) {
        dn_glyph_image_whiten(ink);
    }

    int side_limit = SHEET_SIDE - GAP - SHELF_STEP;
    return ink->width <= side_limit && ink->height <= side_limit ? *ink : (dn_glyph_image){0};
}

static uint64_t hash_of(dn_glyph_key key) {
    uint64_t variant = (uint64_t)(key.form.size * 4) << 16 | (uint64_t)(key.outline * 4) << 4 |
                       (uint64_t)(key.form.pen * 4) << 2 | (uint64_t)key.form.hinted << 1 |
                       key.is_silhouette;

    return dn_hash_number(dn_hash_number(DN_HASH_START, key.face->serial),
                          variant << 32 | key.form.index);
}

static const dn_cached_glyph *add(dn_glyph_cache *cache, dn_glyph_key key) {
    bool is_colored = false;
    dn_glyph_image ink = draw(cache, key, &is_colored);
    dn_cached_glyph glyph = {
        .hash = hash_of(key),
        .width = (int16_t)ink.width,
        .height = (int16_t)ink.height,
        .left = (int16_t)ink.left,
        .top = (int16_t)ink.top,
        .is_colored = is_colored,
    };

    if (!place(cache, &glyph)) {
        start_sheet(cache);

        if (!place(cache, &glyph)) {
            return NULL;
        }
    }

    glyph_sheet *sheet = &cache->sheets[cache->newest];
    if (ink.width > 0) {
        dn_sheet_write(sheet->texture, glyph.x, glyph.y, ink.width, ink.height, ink.pixels);
    }

    dn_cached_glyph *kept = &sheet->glyphs[sheet->count++];
    *kept = glyph;
    dn_id_map_put(&cache->by_hash, glyph.hash, kept);
    return kept;
}

static const dn_cached_glyph *find_or_add(dn_glyph_cache *cache, dn_glyph_key key) {
    const dn_cached_glyph *glyph = dn_id_map_get(&cache->by_hash, hash_of(key));
    return glyph ? glyph : add(cache, key);
}

/* One digit brings the others, so that a counter which is already showing never has to wait for
 * SDL_ttf, which allocates. */
static void add_digits(dn_glyph_cache *cache, dn_glyph_key key) {
    int phases = dn_face_phases(key.face, key.form.size);

    for (size_t digit = 0; digit < DN_COUNT_OF(key.face->digits); digit++) {
        for (int phase = 0; phase < phases; phase++) {
            key.form.index = key.face->digits[digit];
            key.form.pen = (float)phase / (float)phases;
            find_or_add(cache, key);
        }
    }
}

static bool is_digit(dn_glyph_key key) {
    for (size_t digit = 0; digit < DN_COUNT_OF(key.face->digits); digit++) {
        if (key.form.index == key.face->digits[digit]) {
            return key.form.index != DN_MISSING_GLYPH;
        }
    }

    return false;
}

const dn_cached_glyph *dn_glyph_cache_get(dn_glyph_cache *cache, dn_glyph_key key) {
    const dn_cached_glyph *glyph = dn_id_map_get(&cache->by_hash, hash_of(key));
    if (glyph) {
        return glyph;
    }

    if (is_digit(key) && key.form.size <= LARGEST_COUNTER_SIZE) {
        add_digits(cache, key);
    }

    return find_or_add(cache, key);
}
