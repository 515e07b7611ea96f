#include "text/face.h"

#include "core/array.h"
#include "dunlin/log.h"
#include "text/indexed_font.h"

#include <hb-ot.h>
#include <math.h>
#include <stdlib.h>

enum {
    TRIAL_SIZE = 64,
    TRIAL_LIMIT = 1 << 16,
    SMALLEST_PIXEL_SIZE = 4,
    LARGEST_PIXEL_SIZE = 64,
};

/* They have curves and diagonals, unless they are made of pixels. */
static const char PIXEL_SAMPLES[] = "AOSXWKgsx0247";

static hb_font_t *create_shaper(const uint8_t *bytes, size_t size) {
    hb_blob_t *blob =
        hb_blob_create((const char *)bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *file = hb_face_create(blob, 0);
    hb_font_t *shaper = hb_font_create(file);

    hb_face_destroy(file);
    hb_blob_destroy(blob);
    return shaper;
}

static bool has_table(hb_face_t *file, const char *name) {
    hb_blob_t *table = hb_face_reference_table(file, hb_tag_from_string(name, -1));
    bool present = hb_blob_get_length(table) > 0;

    hb_blob_destroy(table);
    return present;
}

static void read_metrics(dn_face *face) {
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(face->shaper, HB_DIRECTION_LTR, &extents);

    float gap = (float)(extents.line_gap > 0 ? extents.line_gap : 0);
    float height = (float)(extents.ascender - extents.descender) + gap;

    face->unit = 1.0f / (float)hb_face_get_upem(hb_font_get_face(face->shaper));
    face->baseline = height > 0 ? ((float)extents.ascender + gap / 2) * face->unit : 0.8f;
    face->line_height = height > 0 ? height * face->unit : 1;
    face->lacks_box = dn_face_ink(face, DN_MISSING_GLYPH).w == 0;
    face->fallback_scale = 1;

    for (uint32_t digit = 0; digit < DN_COUNT_OF(face->digits); digit++) {
        face->digits[digit] = dn_face_glyph(face, '0' + digit);
    }
}

static bool open_glyphs(dn_face *face) {
    hb_face_t *file = hb_font_get_face(face->shaper);
    face->has_colors = hb_ot_color_has_png(file) || hb_ot_color_has_layers(file);

    if (has_table(file, "glyf") || has_table(file, "CFF ") || has_table(file, "CFF2")) {
        face->rasterizer = dn_rasterizer_create(face->bytes, arrlenu(face->bytes));
        return face->rasterizer != NULL;
    }

    if (hb_face_get_table_tags(file, 0, NULL, NULL) == 0) {
        return dn_fail("not a TrueType or OpenType font");
    }

    return hb_ot_color_has_png(file) || dn_fail("the font has no outlines and no colour pictures");
}

static const char *explain_blank(const dn_face *face) {
    hb_face_t *file = hb_font_get_face(face->shaper);

    if (has_table(file, "SVG ")) {
        return "it has only SVG glyphs";
    }

    return has_table(file, "COLR") && !hb_ot_color_has_layers(file)
               ? "it has only COLR version 1 glyphs"
               : "the font is damaged";
}

/* A file that was cut short still opens, but every glyph is then blank. */
static bool check_drawable(const dn_face *face) {
    dn_glyph_image trial = {0};
    dn_glyph_image scratch = {0};
    hb_set_t *covered = hb_set_create();
    bool drawn = false;

    hb_face_collect_unicodes(hb_font_get_face(face->shaper), covered);

    for (uint32_t at = ' ', i = 0; i < TRIAL_LIMIT && !drawn && hb_set_next(covered, &at); i++) {
        dn_glyph_form form = {.index = dn_face_glyph(face, at), .size = TRIAL_SIZE};

        drawn = form.index != DN_MISSING_GLYPH &&
                dn_face_draw(face, form, &trial, &scratch) != DN_GLYPH_BLANK;
    }

    hb_set_destroy(covered);
    arrfree(trial.pixels);
    arrfree(scratch.pixels);
    return drawn || dn_fail("none of its characters can be drawn: %s", explain_blank(face));
}

static int common_divisor(int a, int b) {
    while (b != 0) {
        int rest = a % b;
        a = b;
        b = rest;
    }

    return abs(a);
}

static bool has_hard_edges(const dn_glyph_image *image) {
    for (int i = 0; i < image->width * image->height; i++) {
        if (abs(image->pixels[i].a - UINT8_MAX / 2) < UINT8_MAX / 4) {
            return false;
        }
    }

    return true;
}

/* Fonts do not say that they are made of pixels. Such a font has its letters' boxes on a coarse
 * grid, and has no half-covered pixel when each square of that grid is one. */
static float find_pixel_size(const dn_face *face) {
    int grid = 0;

    for (const char *sample = PIXEL_SAMPLES; *sample; sample++) {
        uint32_t glyph = dn_face_glyph(face, (uint32_t)*sample);
        hb_glyph_extents_t box;

        if (glyph != DN_MISSING_GLYPH && hb_font_get_glyph_extents(face->shaper, glyph, &box)) {
            grid = common_divisor(common_divisor(grid, box.width), box.height);
            grid = common_divisor(common_divisor(grid, box.x_bearing), box.y_bearing);
        }
    }

    float size =
        grid > 0 ? (float)hb_face_get_upem(hb_font_get_face(face->shaper)) / (float)grid : 0;
    bool is_hard = size >= SMALLEST_PIXEL_SIZE && size <= LARGEST_PIXEL_SIZE;
    dn_glyph_image image = {0};

    for (const char *sample = PIXEL_SAMPLES; *sample && is_hard; sample++) {
        dn_glyph_form form = {.index = dn_face_glyph(face, (uint32_t)*sample),
                              .size = roundf(size * 4) / 4};

        is_hard = form.index == DN_MISSING_GLYPH || !dn_rasterize(face->rasterizer, form, &image) ||
                  has_hard_edges(&image);
    }

    arrfree(image.pixels);
    return is_hard ? size : 0;
}

dn_face *dn_face_create(const uint8_t *bytes, size_t size, uint64_t serial) {
    dn_face *face = dn_alloc(sizeof *face);
    face->serial = serial;
    face->bytes = dn_indexed_font_make(bytes, size);
    face->shaper = create_shaper(face->bytes + arrlenu(face->bytes) - size, size);

    bool is_open = open_glyphs(face);
    read_metrics(face);

    if (!is_open || !check_drawable(face)) {
        dn_face_destroy(face);
        return NULL;
    }

    face->pixel_size = face->has_colors ? 0 : find_pixel_size(face);
    return face;
}

dn_face *dn_face_of_bitmaps(dn_bitmap_font *bitmaps, uint64_t serial) {
    dn_face *face = dn_alloc(sizeof *face);
    face->serial = serial;
    face->bitmaps = bitmaps;
    face->shaper = dn_bitmap_font_create_shaper(bitmaps);
    face->pixel_size = bitmaps->has_soft_edges ? 0 : (float)bitmaps->size;

    read_metrics(face);
    return face;
}

void dn_face_destroy(dn_face *face) {
    if (!face) {
        return;
    }

    if (face->rasterizer) {
        dn_rasterizer_destroy(face->rasterizer);
    }

    hb_font_destroy(face->shaper);
    dn_bitmap_font_destroy(face->bitmaps);
    arrfree(face->bytes);
    dn_free(face);
}

uint32_t dn_face_glyph(const dn_face *face, uint32_t code_point) {
    hb_codepoint_t glyph;
    return hb_font_get_nominal_glyph(face->shaper, code_point, &glyph) ? glyph : DN_MISSING_GLYPH;
}

/* Below half of its own size it shrinks freely, so that it can shrink to nothing. */
float dn_face_fit_size(const dn_face *face, float size) {
    float multiple = face->pixel_size > 0 ? roundf(size / face->pixel_size) : 0;
    return multiple > 0 ? multiple * face->pixel_size : size;
}
