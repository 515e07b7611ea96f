#include "fixture.h"

#ifndef __clang_analyzer__
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb_truetype.h>

typedef struct sized_font {
    stbtt_fontinfo info;
    float scale;
} sized_font;

static sized_font open_font(const char *path, float size) {
    const uint8_t *bytes = (const uint8_t *)test_read(path);
    sized_font font;

    assert_true(stbtt_InitFont(&font.info, bytes, stbtt_GetFontOffsetForIndex(bytes, 0)));
    font.scale = stbtt_ScaleForMappingEmToPixels(&font.info, size);

    /* Open Sans has an empty GPOS table, which would hide its kern table from stb_truetype. */
    font.info.gpos = 0;
    return font;
}

float reference_advance(const char *path, float size, int code_point) {
    sized_font font = open_font(path, size);
    int advance;

    stbtt_GetCodepointHMetrics(&font.info, code_point, &advance, NULL);
    return advance * font.scale;
}

float reference_kerning(const char *path, float size, int left, int right) {
    sized_font font = open_font(path, size);
    return stbtt_GetCodepointKernAdvance(&font.info, left, right) * font.scale;
}

float reference_ascent(const char *path, float size) {
    sized_font font = open_font(path, size);
    int ascent;

    stbtt_GetFontVMetrics(&font.info, &ascent, NULL, NULL);
    return ascent * font.scale;
}

float reference_line_height(const char *path, float size) {
    sized_font font = open_font(path, size);
    int ascent, descent, gap;

    stbtt_GetFontVMetrics(&font.info, &ascent, &descent, &gap);
    return (ascent - descent + gap) * font.scale;
}

int reference_glyph(const char *path, int code_point) {
    sized_font font = open_font(path, 1);
    return stbtt_FindGlyphIndex(&font.info, code_point);
}

dn_rect reference_glyph_box(const char *path, float size, int index) {
    sized_font font = open_font(path, size);
    float scale = font.scale;
    int left = 0, bottom = 0, right = 0, top = 0;

    stbtt_GetGlyphBox(&font.info, index, &left, &bottom, &right, &top);
    return (dn_rect){left * scale, -top * scale, (right - left) * scale, (top - bottom) * scale};
}

dn_rect reference_box(const char *path, float size, int code_point) {
    dn_rect box = reference_glyph_box(path, size, reference_glyph(path, code_point));

    assert_true(box.w > 0);
    return box;
}

void reference_draw(const char *path, float size, int code_point, dn_vec2 pen, uint8_t *image,
                    int width, int height) {
    sized_font font = open_font(path, size);
    stbtt__bitmap target = {.w = width, .h = height, .stride = width, .pixels = image};
    stbtt_vertex *shape;
    int count = stbtt_GetCodepointShape(&font.info, code_point, &shape);

    float flatness = 0.01f;
    stbtt_Rasterize(&target, flatness, shape, count, font.scale, font.scale, pen.x, pen.y, 0, 0,
                    true, NULL);
    stbtt_FreeShape(&font.info, shape);
}
