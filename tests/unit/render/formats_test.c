/* GIF, BMP, TGA, QOI and WebP. The fuzzer's seeds were written by Pillow and qoiconv, and the files
 * that are spelt out here follow the formats' specifications. */
#include "support/test.h"

#include "data/file.h"
#include "dunlin/bitmap.h"
#include "dunlin/memory.h"

#include <stdio.h>
#include <string.h>

#define DECODE(text) dn_bitmap_decode(text, sizeof(text) - 1)

/* Each holds the same card of 5 by 3 pixels. A soft one fades to the right, and a keyed one has a
 * hole in the middle. */
static const char *const cards[] = {
    "solid.gif", "keyed.gif",          "solid-animated.gif", "solid.bmp",
    "soft.bmp",  "solid-palette.bmp",  "soft-runs.tga",      "soft.qoi",
    "soft.webp", "solid-from-top.tga", "solid-palette.tga",  "solid-exif.webp",
};

static uint8_t *read_seed(const char *name, size_t *size) {
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/fuzz/inputs/image/valid-%s", PROJECT_DIR, name);

    uint8_t *bytes = dn_file_read(path, size);
    assert_non_null(bytes);
    return bytes;
}

static bool is_card(const dn_bitmap *bitmap, const char *name) {
    bool matches = bitmap && bitmap->width == 5 && bitmap->height == 3;

    for (int i = 0; matches && i < 15; i++) {
        int x = i % 5;
        int alpha = strstr(name, "soft") ? 255 - 60 * x : strstr(name, "keyed") && i == 7 ? 0 : 255;
        dn_color expected = {50 * x + 10, 100 * (i / 5) + 20, 200 - 30 * x, alpha};

        matches = memcmp(&bitmap->pixels[i], &expected, sizeof expected) == 0;
    }

    return matches;
}

/* Destroys the bitmap. Its pixels are written as rrggbbaa, with a slash between rows. */
static void assert_pixels(dn_bitmap *bitmap, const char *expected) {
    char text[512] = "";
    if (!bitmap) {
        fail_msg("%s", dn_error());
        return;
    }

    for (int i = 0; i < bitmap->width * bitmap->height; i++) {
        dn_color pixel = bitmap->pixels[i];
        const char *gap = i % bitmap->width ? " " : "/";

        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%02x%02x%02x%02x",
                 i == 0 ? "" : gap, pixel.r, pixel.g, pixel.b, pixel.a);
    }

    dn_bitmap_destroy(bitmap);
    assert_string_equal(text, expected);
}

TEST(what_other_programs_wrote_loads_exactly_and_is_never_made_from_a_part) {
    for (size_t i = 0; i < DN_COUNT_OF(cards); i++) {
        size_t size = 0;
        uint8_t *bytes = read_seed(cards[i], &size);

        /* A file that lacks only its trailer may load. */
        for (size_t length = 0; length <= size; length++) {
            dn_bitmap *bitmap = dn_bitmap_decode(bytes, length);

            if ((bitmap || length == size) && !is_card(bitmap, cards[i])) {
                fail_msg("%s, %d bytes of %d: %s", cards[i], (int)length, (int)size, dn_error());
            }

            dn_bitmap_destroy(bitmap);
        }

        dn_free(bytes);
    }
}

TEST(a_lossy_webp_is_near_its_original) {
    size_t size = 0;
    uint8_t *bytes = read_seed("lossy.webp", &size);
    dn_bitmap *bitmap = dn_bitmap_decode(bytes, size);
    dn_color pixel = dn_bitmap_get(bitmap, 4, 2);

    assert_near(pixel.r, 200, 4);
    assert_near(pixel.b, 90, 4);
    assert_int_equal(pixel.a, 255);
    dn_bitmap_destroy(bitmap);
    dn_free(bytes);
}

/* A canvas with black, red, green and blue. */
#define GIF(size) "GIF89a" size "\x81\0\0\0\0\0\xff\0\0\0\xff\0\0\0\xff"

/* Codes of three bits: clear, 1, 2, clear, 3, end. */
#define RED_GREEN_BLUE "\x02\x03\x8c\xb8\x02\0;"

TEST(a_gif_frame_lies_in_its_place_on_the_canvas) {
    assert_pixels(DECODE(GIF("\x04\0\x02\0") ",\x01\0\x01\0\x03\0\x01\0\0" RED_GREEN_BLUE),
                  "00000000 00000000 00000000 00000000/00000000 ff0000ff 00ff00ff 0000ffff");
}

TEST(a_short_interlaced_gif_has_all_its_rows) {
    assert_pixels(DECODE(GIF("\x01\0\x03\0") ",\0\0\0\0\x01\0\x03\0\x40" RED_GREEN_BLUE),
                  "ff0000ff/0000ffff/00ff00ff");
}

TEST(a_gif_with_too_few_pixels_or_an_unknown_code_is_refused) {
    assert_null(DECODE(GIF("\x04\0\x01\0") ",\0\0\0\0\x04\0\x01\0\0" RED_GREEN_BLUE));
    assert_error("damaged GIF: its pixels are cut short");

    /* Clear, 7, 6, 7: these would make two codes stand for each other. */
    assert_null(DECODE(GIF("\x08\0\x01\0") ",\0\0\0\0\x08\0\x01\0\0\x02\x03\xbc\x7f\x77\0;"));
    assert_error("damaged GIF: its pixels have an unknown code");
}

/* Two pixels in a row. `form` is their bits and the flags. */
#define TGA(kind, palette, form) "\0" kind palette "\0\0\0\0\x02\0\x01\0" form
#define NO_PALETTE "\0\0\0\0\0"

TEST(a_tga_may_run_from_the_right) {
    assert_pixels(DECODE(TGA("\0\x02", NO_PALETTE, "\x18\x10") "\x01\x02\x03\x04\x05\x06"),
                  "060504ff 030201ff");
}

TEST(a_tga_has_alpha_in_its_palette_its_grey_or_its_top_bit) {
    assert_pixels(DECODE(TGA("\x01\x01", "\x05\0\x02\0\x20", "\x08\x08") "\x01\x02\x03\x40"
                                                                         "\x04\x05\x06\0\x06\x05"),
                  "06050400 03020140");
    assert_pixels(DECODE(TGA("\0\x03", NO_PALETTE, "\x10\x08") "\x37\xc9\xfe\x01"),
                  "373737c9 fefefe01");
    assert_pixels(DECODE(TGA("\0\x02", NO_PALETTE, "\x10\x01") "\0\xfc\x10\0"),
                  "ff0000ff 00008400");
}

TEST(the_spare_bits_of_a_tga_do_not_hide_it) {
    assert_pixels(DECODE(TGA("\0\x02", NO_PALETTE, "\x20\0") "\x01\x02\x03\0\x04\x05\x06\0"),
                  "030201ff 060504ff");
}

/* The pixels, or the masks, follow these 54 bytes. */
#define BMP(start, size, bits, compression)                                           \
    "BM\0\0\0\0\0\0\0\0" start "\0\0\0\x28\0\0\0" size "\x01\0" bits "\0" compression \
    "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"

TEST(a_bmp_may_start_at_the_top_and_have_masks) {
    assert_pixels(DECODE(BMP("\x42", "\x01\0\0\0\xfe\xff\xff\xff", "\x10", "\x03") //
                         "\0\xf8\0\0\xe0\x07\0\0\x1f\0\0\0"
                         "\0\xf8\0\0\xf0\x07\0\0"),
                  "ff0000ff/00ff84ff");
}

TEST(a_kind_that_would_be_misread_is_named) {
    assert_null(DECODE(BMP("\x36", "\x01\0\0\0\x01\0\0\0", "\x18", "\x05") "\x89PNG"));
    assert_error("this kind of BMP (24 bits, compression 5) is not supported");
    assert_null(DECODE("RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\x02\0\0\0\0\0\0\0\0\0"));
    assert_error("an animated WebP is not supported");
}

static void assert_oversized(const dn_bitmap *bitmap) {
    assert_null(bitmap);
    assert_error("20000 by 1 pixels is over the limit of 16384");
    dn_fail("nothing");
}

TEST(an_oversized_picture_is_refused_by_its_header) {
    assert_oversized(DECODE(GIF("\x20\x4e\x01\0") ",\0\0\0\0\x03\0\x01\0\0" RED_GREEN_BLUE));
    assert_oversized(DECODE(GIF("\x01\0\x01\0") ",\0\0\0\0\x20\x4e\x01\0\0" RED_GREEN_BLUE));
    assert_oversized(DECODE(BMP("\x36", "\x20\x4e\0\0\x01\0\0\0", "\x18", "\0")));
    assert_oversized(DECODE("\0\0\x02" NO_PALETTE "\0\0\0\0\x20\x4e\x01\0\x18\0"));
    assert_oversized(DECODE("qoif\0\0\x4e\x20\0\0\0\x01\x04\0\0\0\0\0\0\0\0\x01"));
    assert_oversized(DECODE("RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x1f\x4e\0\0\0\0"));
}
