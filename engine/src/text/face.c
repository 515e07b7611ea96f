#include "text/face.h"

#include "core/array.h"
#include "dunlin/log.h"

#include <string.h>

enum {
    /* Unicode will never assign this, so drawing it gives a font's missing-character box. */
    NONCHARACTER = 0x10FFFF,
    TRIAL_SIZE = 64,
};

/* Hides the substitution table. Its ligatures and alternates have no code points to draw by. */
static hb_blob_t *table_for_shaping(hb_face_t *face, hb_tag_t tag, void *file) {
    (void)face;
    return tag == HB_TAG('G', 'S', 'U', 'B') ? hb_blob_get_empty()
                                             : hb_face_reference_table(file, tag);
}

static void release_file(void *file) {
    hb_face_destroy(file);
}

static hb_font_t *create_shaper(const uint8_t *bytes, size_t size) {
    hb_blob_t *blob =
        hb_blob_create((const char *)bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *file = hb_face_create(blob, 0);
    hb_face_t *tables = hb_face_create_for_tables(table_for_shaping, file, release_file);
    hb_font_t *shaper = hb_font_create(tables);

    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    return shaper;
}

static bool has_table(hb_font_t *shaper, const char *name) {
    hb_blob_t *table =
        hb_face_reference_table(hb_font_get_face(shaper), hb_tag_from_string(name, -1));
    bool present = hb_blob_get_length(table) > 0;

    hb_blob_destroy(table);
    return present;
}

static bool has_outlines(hb_font_t *shaper) {
    return has_table(shaper, "glyf") || has_table(shaper, "CFF ") || has_table(shaper, "CFF2");
}

/* Goes downwards, so that a glyph shared by "-" and the invisible soft hyphen is drawn as "-". */
static void map_glyphs_to_code_points(dn_face *face) {
    hb_face_t *tables = hb_font_get_face(face->shaper);
    unsigned count = hb_face_get_glyph_count(tables);

    for (unsigned i = 0; i < count; i++) {
        arrput(face->code_points, NONCHARACTER);
    }

    hb_set_t *covered = hb_set_create();
    hb_face_collect_unicodes(tables, covered);

    for (hb_codepoint_t at = HB_SET_VALUE_INVALID; hb_set_previous(covered, &at) && at >= ' ';) {
        hb_codepoint_t glyph;

        if (hb_font_get_nominal_glyph(face->shaper, at, &glyph) && glyph < count) {
            face->code_points[glyph] = at;
        }
    }

    hb_set_destroy(covered);
}

static void read_metrics(dn_face *face) {
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(face->shaper, HB_DIRECTION_LTR, &extents);

    float gap = (float)(extents.line_gap > 0 ? extents.line_gap : 0);
    float height = (float)(extents.ascender - extents.descender) + gap;

    face->unit = 1.0f / (float)hb_face_get_upem(hb_font_get_face(face->shaper));
    face->baseline = height > 0 ? ((float)extents.ascender + gap / 2) * face->unit : 0.8f;
    face->line_height = height > 0 ? height * face->unit : 1;
}

/* A file that was cut short still opens, but every glyph is then blank. */
static bool check_drawable(const dn_face *face) {
    dn_coverage trial = {0};
    bool drawn = false;

    for (size_t i = 0; i < arrlenu(face->code_points) && !drawn; i++) {
        drawn = face->code_points[i] != NONCHARACTER &&
                dn_rasterize(face->rasterizer, face->code_points[i], TRIAL_SIZE, 0, &trial);
    }

    arrfree(trial.pixels);
    return drawn || dn_fail("the font is damaged: none of its characters can be drawn");
}

dn_face *dn_face_create(const uint8_t *bytes, size_t size, uint64_t serial) {
    dn_face *face = dn_alloc(sizeof *face);
    face->serial = serial;
    face->bytes = memcpy(dn_alloc(size + 1), bytes, size);
    face->shaper = create_shaper(face->bytes, size);

    if (has_outlines(face->shaper)) {
        face->rasterizer = dn_rasterizer_create(face->bytes, size);
    } else {
        dn_fail("not a TrueType or OpenType font with outlines");
    }

    map_glyphs_to_code_points(face);
    read_metrics(face);

    if (!face->rasterizer || !check_drawable(face)) {
        dn_face_destroy(face);
        return NULL;
    }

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
    arrfree(face->code_points);
    dn_free(face->bytes);
    dn_free(face);
}

bool dn_face_has(const dn_face *face, uint32_t code_point) {
    hb_codepoint_t glyph;
    return hb_font_get_nominal_glyph(face->shaper, code_point, &glyph);
}

uint32_t dn_face_code_point(const dn_face *face, uint32_t glyph_index) {
    return glyph_index < arrlenu(face->code_points) ? face->code_points[glyph_index] : NONCHARACTER;
}
