/* Text with a renderer or without one, and stb_truetype's independent reading of the fonts. */
#ifndef TESTS_TEXT_FIXTURE_H
#define TESTS_TEXT_FIXTURE_H

#include "dunlin/text.h"
#include "render/renderer.h"
#include "support/test.h"
#include "text/system.h"

#define DEFAULT_FONT BUILD_DIR "/tests/dunlin-fonts/default.ttf"
#define CJK_FONT BUILD_DIR "/tests/dunlin-fonts/fallback-1.ttf"
#define UNICODE_FILE(name) BUILD_DIR "/tests/unicode/" name
#define ARABIC_FONT UNICODE_FILE("NotoSansArabic-Regular.ttf")
#define HEBREW_FONT UNICODE_FILE("NotoSansHebrew-Regular.ttf")
#define DEVANAGARI_FONT UNICODE_FILE("NotoSansDevanagari-Regular.ttf")
#define THAI_FONT UNICODE_FILE("NotoSansThai-Regular.ttf")
#define EMOJI_FONT UNICODE_FILE("NotoColorEmoji.ttf")

enum {
    PAGE_WIDTH = 400,
    PAGE_HEIGHT = 300,
};

typedef struct press {
    dn_resources *resources;
    dn_renderer *renderer;
    dn_text_system *text;
    dn_assets *assets;
    dn_color *pixels; /* of the last page */
    int width, height;
} press;

press press_for_measuring(void);

/* The window has `density` pixels to each of the page's. */
press press_for_drawing(dn_backend_kind backend, int density);

void press_close(press *shop);

/* A page starts black. Ending it captures its pixels. */
dn_canvas *page_begin(press *shop);
void page_end(press *shop);
void page_of_text(press *shop, const char *text, dn_vec2 position, dn_text_style style);

dn_color pixel_at(const press *shop, int x, int y);

/* The box round the pixels that are not black, and the area of white that they add up to. */
dn_rect ink_box(const press *shop);
double ink_area(const press *shop);

/* Makes a font an asset. */
dn_id copy_font(const char *path, const char *name);

/* Loads a manifest whose assets are these members. */
void list_assets(press *shop, const char *members);

/* In pixels, at a size. The box is from the pen's place on the baseline. */
float reference_advance(const char *path, float size, int code_point);
float reference_kerning(const char *path, float size, int left, int right);
float reference_ascent(const char *path, float size);
float reference_line_height(const char *path, float size);
dn_rect reference_box(const char *path, float size, int code_point);
int reference_glyph(const char *path, int code_point);

/* The same box by a glyph's index. It is all zero if the glyph is blank. */
dn_rect reference_glyph_box(const char *path, float size, int index);

/* Draws a glyph into a grey image, with the pen at a place that may be between pixels. */
void reference_draw(const char *path, float size, int code_point, dn_vec2 pen, uint8_t *image,
                    int width, int height);

#endif
