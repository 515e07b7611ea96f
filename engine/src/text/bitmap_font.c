#include "text/bitmap_font.h"

#include "core/array.h"
#include "core/path.h"
#include "data/file.h"
#include "dunlin/log.h"
#include "render/image_file.h"

#include <stdlib.h>

enum {
    PIXEL_LIMIT = 64 << 20 /* of all the pages */
};

void dn_bitmap_font_destroy(dn_bitmap_font *font) {
    if (!font) {
        return;
    }

    for (int i = 0; i < arrlen(font->pages); i++) {
        dn_free(font->pages[i].file);
        dn_bitmap_destroy(font->pages[i].image);
    }

    arrfree(font->pages);
    arrfree(font->pairs);
    arrfree(font->glyphs);
    dn_free(font);
}

/* Loading */

static dn_bitmap *read_image(const dn_load *load, const char *name) {
    char path[DN_PATH_SIZE];
    if (!dn_path_beside(load->path, name, path)) {
        return NULL;
    }

    dn_load_watch(load, path);

    size_t size;
    uint8_t *bytes = dn_file_read(path, &size);
    dn_bitmap *image = bytes ? dn_bitmap_decode(bytes, size) : NULL;

    if (bytes && !image) {
        dn_fail_in("%s", name);
    }

    dn_free(bytes);
    return image;
}

/* An image that has no transparency is white on black. */
static void prepare_pixels(dn_bitmap *image) {
    dn_color *end = image->pixels + (size_t)image->width * (size_t)image->height;
    bool is_opaque = true;

    for (const dn_color *pixel = image->pixels; pixel < end; pixel++) {
        is_opaque &= pixel->a == UINT8_MAX;
    }

    for (dn_color *pixel = image->pixels; pixel < end; pixel++) {
        *pixel = is_opaque ? dn_white_of(pixel->g) : dn_premultiply(*pixel);
    }
}

static bool read_pages(dn_bitmap_font *font, const dn_load *load) {
    size_t pixels = 0;

    for (int i = 0; i < arrlen(font->pages); i++) {
        dn_bitmap *image = read_image(load, font->pages[i].file);
        if (!image) {
            return dn_fail_in("page %d", font->pages[i].id);
        }

        font->pages[i].image = image;
        pixels += (size_t)image->width * (size_t)image->height;

        if (pixels > PIXEL_LIMIT) {
            return dn_fail("its pages are over the limit of %d million pixels", PIXEL_LIMIT >> 20);
        }

        if (!font->is_packed) {
            prepare_pixels(image);
        }
    }

    return true;
}

static const dn_bitmap *page_of(const dn_bitmap_font *font, const dn_bitmap_glyph *glyph) {
    for (int i = 0; i < arrlen(font->pages); i++) {
        if (font->pages[i].id == glyph->page) {
            return font->pages[i].image;
        }
    }

    return NULL;
}

static dn_color pixel_of(const dn_bitmap_font *font, const dn_bitmap *page,
                         const dn_bitmap_glyph *glyph, int x, int y) {
    dn_color pixel = page->pixels[(glyph->y + y) * page->width + glyph->x + x];

    if (!font->is_packed) {
        return pixel;
    }

    return dn_white_of(glyph->channel == 1   ? pixel.b
                       : glyph->channel == 2 ? pixel.g
                       : glyph->channel == 4 ? pixel.r
                                             : pixel.a);
}

static bool check_glyph(const dn_bitmap_font *font, const dn_bitmap_glyph *glyph) {
    const dn_bitmap *page = page_of(font, glyph);

    if (glyph->width == 0 || glyph->height == 0) {
        return true;
    }

    if (!page) {
        return dn_fail("char %d is on page %d, which is not listed", glyph->code_point,
                       glyph->page);
    }

    return (glyph->x + glyph->width <= page->width && glyph->y + glyph->height <= page->height) ||
           dn_fail("char %d lies outside page %d, which is %d by %d pixels", glyph->code_point,
                   glyph->page, page->width, page->height);
}

static bool has_soft_edges(const dn_bitmap_font *font, const dn_bitmap_glyph *glyph) {
    const dn_bitmap *page = page_of(font, glyph);

    for (int i = 0; i < glyph->width * glyph->height; i++) {
        uint8_t alpha = pixel_of(font, page, glyph, i % glyph->width, i / glyph->width).a;

        if (alpha > 0 && alpha < UINT8_MAX) {
            return true;
        }
    }

    return false;
}

static bool check_glyphs(dn_bitmap_font *font) {
    int pixels_seen = 0;

    for (int i = 0; i < arrlen(font->glyphs); i++) {
        const dn_bitmap_glyph *glyph = &font->glyphs[i];

        if (!check_glyph(font, glyph)) {
            return false;
        }

        /* Glyphs may overlap, so there could be far more to look at than the pages hold. */
        if (!font->has_soft_edges && pixels_seen < PIXEL_LIMIT) {
            font->has_soft_edges = has_soft_edges(font, glyph);
            pixels_seen += glyph->width * glyph->height;
        }
    }

    return true;
}

static int compare_glyphs(const void *a, const void *b) {
    return ((const dn_bitmap_glyph *)a)->code_point - ((const dn_bitmap_glyph *)b)->code_point;
}

static int compare_pairs(const void *first, const void *second) {
    const dn_kerning_pair *a = first, *b = second;
    return a->first != b->first ? a->first - b->first : a->second - b->second;
}

/* Glyph zero is the one for missing characters, which is blank unless the file has it. */
static void sort(dn_bitmap_font *font) {
    bool has_box = false;

    for (int i = 0; i < arrlen(font->glyphs); i++) {
        has_box |= font->glyphs[i].code_point == -1;
    }

    if (!has_box) {
        arrput(font->glyphs, (dn_bitmap_glyph){.code_point = -1});
    }

    qsort(font->glyphs, arrlenu(font->glyphs), sizeof *font->glyphs, compare_glyphs);

    if (font->pairs) {
        qsort(font->pairs, arrlenu(font->pairs), sizeof *font->pairs, compare_pairs);
    }
}

static bool read_font(dn_bitmap_font *font, const dn_load *load) {
    if (!dn_bitmap_font_parse(font, load->bytes, load->size)) {
        return false;
    }

    if (font->line_height == 0 || arrlen(font->glyphs) == 0) {
        return dn_fail("not a BMFont file: it has no %s",
                       font->line_height == 0 ? "\"common\" with a lineHeight" : "\"char\"");
    }

    /* The sign tells how the tool measured the font that it was given. */
    font->size = font->size != 0 ? abs(font->size) : font->line_height;
    sort(font);
    return read_pages(font, load) && check_glyphs(font);
}

dn_bitmap_font *dn_bitmap_font_load(const dn_load *load) {
    dn_bitmap_font *font = dn_alloc(sizeof *font);

    if (!read_font(font, load)) {
        dn_bitmap_font_destroy(font);
        return NULL;
    }

    return font;
}

bool dn_bitmap_font_draw(const dn_bitmap_font *font, uint32_t index, dn_glyph_image *image) {
    const dn_bitmap_glyph *glyph = &font->glyphs[index];
    const dn_bitmap *page = page_of(font, glyph);
    dn_rect box = {(float)glyph->left, (float)(glyph->top - font->baseline), (float)glyph->width,
                   (float)glyph->height};

    if (!dn_glyph_image_reset(image, box)) {
        return false;
    }

    for (int i = 0; i < glyph->width * glyph->height; i++) {
        image->pixels[i] = pixel_of(font, page, glyph, i % glyph->width, i / glyph->width);
    }

    return true;
}

/* What HarfBuzz asks of a font */

static hb_bool_t get_glyph(hb_font_t *shaper, void *data, hb_codepoint_t code_point,
                           hb_codepoint_t *index, void *user) {
    const dn_bitmap_font *font = data;
    const dn_bitmap_glyph key = {.code_point = (int)code_point};
    const dn_bitmap_glyph *found =
        bsearch(&key, font->glyphs, arrlenu(font->glyphs), sizeof key, compare_glyphs);
    (void)shaper, (void)user;

    *index = found ? (hb_codepoint_t)(found - font->glyphs) : 0;
    return found != NULL;
}

static hb_position_t get_advance(hb_font_t *shaper, void *data, hb_codepoint_t index, void *user) {
    const dn_bitmap_font *font = data;
    (void)shaper, (void)user;

    return index < arrlenu(font->glyphs) ? font->glyphs[index].advance : 0;
}

static hb_position_t get_kerning(hb_font_t *shaper, void *data, hb_codepoint_t first,
                                 hb_codepoint_t second, void *user) {
    const dn_bitmap_font *font = data;
    (void)shaper, (void)user;

    if (!font->pairs || first >= arrlenu(font->glyphs) || second >= arrlenu(font->glyphs)) {
        return 0;
    }

    const dn_kerning_pair key = {font->glyphs[first].code_point, font->glyphs[second].code_point,
                                 0};
    const dn_kerning_pair *found =
        bsearch(&key, font->pairs, arrlenu(font->pairs), sizeof key, compare_pairs);
    return found ? found->amount : 0;
}

static hb_bool_t get_ink(hb_font_t *shaper, void *data, hb_codepoint_t index,
                         hb_glyph_extents_t *ink, void *user) {
    const dn_bitmap_font *font = data;
    (void)shaper, (void)user;

    if (index >= arrlenu(font->glyphs) || font->glyphs[index].height == 0) {
        return false;
    }

    const dn_bitmap_glyph *glyph = &font->glyphs[index];
    *ink = (hb_glyph_extents_t){glyph->left, font->baseline - glyph->top, glyph->width,
                                -glyph->height};
    return true;
}

static hb_bool_t get_line(hb_font_t *shaper, void *data, hb_font_extents_t *line, void *user) {
    const dn_bitmap_font *font = data;
    (void)shaper, (void)user;

    line->ascender = font->baseline;
    line->descender = font->baseline - font->line_height;
    return true;
}

hb_font_t *dn_bitmap_font_create_shaper(dn_bitmap_font *font) {
    hb_font_funcs_t *calls = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(calls, get_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(calls, get_advance, NULL, NULL);
    hb_font_funcs_set_glyph_h_kerning_func(calls, get_kerning, NULL, NULL);
    hb_font_funcs_set_glyph_extents_func(calls, get_ink, NULL, NULL);
    hb_font_funcs_set_font_h_extents_func(calls, get_line, NULL, NULL);

    hb_face_t *no_tables = hb_face_builder_create();
    hb_face_set_upem(no_tables, (unsigned)font->size);

    hb_font_t *shaper = hb_font_create(no_tables);
    hb_font_set_funcs(shaper, calls, font, NULL);

    hb_face_destroy(no_tables);
    hb_font_funcs_destroy(calls);
    return shaper;
}
