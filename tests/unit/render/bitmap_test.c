#include "stage.h"

#include "dunlin/bitmap.h"
#include "dunlin/memory.h"
#include "resource/owners.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* Each letter is an opaque pixel's red. */
static dn_bitmap *spell(const char *letters, int width) {
    dn_bitmap *bitmap = dn_bitmap_create(width, (int)strlen(letters) / width);

    for (int i = 0; letters[i]; i++) {
        dn_bitmap_set(bitmap, i % width, i / width, (dn_color){letters[i], 0, 0, 255});
    }

    return bitmap;
}

/* Destroys the bitmap. */
static void assert_spells(dn_bitmap *bitmap, const char *letters, int width) {
    char found[64] = "";

    assert_non_null(bitmap);
    for (int i = 0; i < bitmap->width * bitmap->height; i++) {
        found[i] = (char)bitmap->pixels[i].r;
    }

    assert_int_equal(bitmap->width, width);
    assert_string_equal(found, letters);
    dn_bitmap_destroy(bitmap);
}

TEST(what_lies_outside_a_bitmap_is_transparent_and_stays_so) {
    dn_bitmap *bitmap = spell("abcdef", 3);
    const int outside[][2] = {{-1, 1}, {3, 0}, {0, 2}, {0, -1}, {INT_MAX, INT_MIN}};

    for (size_t i = 0; i < DN_COUNT_OF(outside); i++) {
        dn_bitmap_set(bitmap, outside[i][0], outside[i][1], RED);
        assert_int_equal(dn_bitmap_get(bitmap, outside[i][0], outside[i][1]).a, 0);
    }

    assert_int_equal(dn_bitmap_get(bitmap, 2, 1).r, 'f');
    assert_spells(bitmap, "abcdef", 3);
}

TEST(an_area_covers_the_pixels_whose_centres_are_in_it) {
    dn_bitmap *bitmap = spell("abcdefghijkl", 4);

    assert_spells(dn_bitmap_cropped(bitmap, (dn_rect){0.6f, 1, 2, 1e30f}), "fgjk", 2);
    assert_null(dn_bitmap_cropped(bitmap, (dn_rect){4, 0, 2, 2}));
    assert_error("holds none of the bitmap's pixels");

    dn_bitmap_fill(bitmap, (dn_rect){-5, -5, 7.4f, 6}, (dn_color){'x', 0, 0, 0});
    dn_bitmap_fill(bitmap, (dn_rect){NAN, 0, 9, 9}, RED);
    dn_bitmap_fill(bitmap, (dn_rect){3, 3, -2, -2}, RED);
    assert_spells(bitmap, "xxcdefghijkl", 4);
}

TEST(a_bitmap_is_flipped_turned_and_scaled) {
    dn_bitmap *bitmap = spell("abcdef", 3);

    assert_spells(dn_bitmap_flipped(bitmap, 0), "abcdef", 3);
    assert_spells(dn_bitmap_flipped(bitmap, DN_FLIP_X), "cbafed", 3);
    assert_spells(dn_bitmap_flipped(bitmap, DN_FLIP_DIAGONAL | DN_FLIP_X), "daebfc", 2);
    assert_spells(dn_bitmap_scaled(bitmap, 6, 2), "aabbccddeeff", 6);
    assert_spells(dn_bitmap_scaled(bitmap, 1, 4), "bbee", 1);
    dn_bitmap_destroy(bitmap);
}

TEST(a_drawn_bitmap_is_clipped) {
    dn_bitmap *bitmap = spell("......", 3);
    dn_bitmap *stamp = spell("abcd", 2);

    dn_bitmap_draw(bitmap, stamp, -1, -1);
    dn_bitmap_draw(bitmap, stamp, 2, 1);
    dn_bitmap_draw(bitmap, stamp, INT_MAX, INT_MIN);
    assert_spells(bitmap, "d....a", 3);
    dn_bitmap_destroy(stamp);
}

TEST(a_drawn_bitmap_blends_without_darkening_what_is_transparent) {
    dn_color under[] = {BLUE, {0, 0, 0, 0}, {0, 0, 255, 102}};
    dn_bitmap *veil = dn_bitmap_create(3, 1);

    dn_bitmap_fill(veil, (dn_rect){0, 0, 3, 1}, (dn_color){255, 0, 0, 51});
    dn_bitmap_draw(&(dn_bitmap){3, 1, under}, veil, 0, 0);

    /* A fifth over two fifths gives 0.52, of which 0.2 is red and 0.32 blue. */
    const dn_color expected[] = {{51, 0, 204, 255}, {255, 0, 0, 51}, {98, 0, 157, 133}};
    assert_memory_equal(under, expected, sizeof expected);
    dn_bitmap_destroy(veil);
}

TEST(a_png_keeps_every_channel_even_where_it_is_transparent) {
    dn_color pixels[] = {{1, 2, 3, 0}, {4, 5, 6, 7}, {255, 254, 253, 255}};
    size_t size = 0;
    void *png = dn_bitmap_encode(&(dn_bitmap){1, 3, pixels}, &size);
    dn_bitmap *bitmap = dn_bitmap_decode(png, size);

    assert_int_equal(bitmap->height, 3);
    assert_memory_equal(bitmap->pixels, pixels, sizeof pixels);
    dn_bitmap_destroy(bitmap);
    dn_free(png);
}

TEST(a_file_is_loaded_by_its_alias_changed_and_shown) {
    static const char tga[] = "\0\0\x02\0\0\0\0\0\0\0\0\0\x02\0\x01\0\x18\0\0\0\xff\0\xff\0";

    stage_use_files(DN_BACKEND_SOFTWARE);
    test_write_bytes("art/flag.png", tga, sizeof tga);
    test_write("assets.json", "{\"version\": 1, \"assets\": {\"flag\": \"art/flag.png\"}}");
    assert_true(dn_resources_load_manifest(stage.resources, "assets.json"));

    dn_bitmap *bitmap = dn_bitmap_load(stage.assets, dn_asset("flag"));
    dn_bitmap_set(bitmap, 1, 0, BLUE);
    dn_id texture = dn_texture_from_bitmap(stage.assets, "team flag", bitmap);
    dn_bitmap_destroy(bitmap);

    dn_draw_texture(stage_screen(), texture, (dn_vec2){0, 0});
    stage_finish();
    assert_pixel(0, 0, RED);
    assert_pixel(1, 0, BLUE);
}

TEST(a_load_that_fails_names_the_file) {
    stage_use_files(DN_BACKEND_SOFTWARE);
    test_write("words.png", "plain text");

    assert_null(dn_bitmap_load(stage.assets, dn_asset("absent.png")));
    assert_error("absent.png");
    assert_null(dn_bitmap_load(stage.assets, dn_asset("words.png")));
    assert_error("words.png: not a PNG");
}

TEST(a_saved_bitmap_loads_with_every_pixel) {
    dn_color pixels[] = {{1, 2, 3, 0}, {250, 7, 90, 3}, {0, 0, 0, 255}};
    dn_bitmap bitmap = {1, 3, pixels};

    stage_use_files(DN_BACKEND_SOFTWARE);
    assert_true(dn_bitmap_save(&bitmap, test_path("new/a.png")));

    dn_bitmap *loaded = dn_bitmap_load(stage.assets, dn_asset("new/a.png"));
    assert_int_equal(loaded->height, 3);
    assert_memory_equal(loaded->pixels, pixels, sizeof pixels);
    dn_bitmap_destroy(loaded);

    assert_false(dn_bitmap_save(&bitmap, test_path("new/a.png/b.png")));
    assert_error("a.png");
}

TEST(misuse_is_refused) {
    dn_bitmap *bitmap = dn_bitmap_create(1, 1);

    assert_null(dn_bitmap_create(0, 4));
    assert_logged_once("dn_bitmap_create: an image of 0 by 4 has no pixels");
    assert_null(dn_bitmap_scaled(bitmap, 1, 20000));
    assert_logged_once("dn_bitmap_scaled: 1 by 20000 pixels is over the limit");
    dn_bitmap_draw(bitmap, bitmap, 0, 0);
    assert_logged_once("dn_bitmap_draw: needs two different bitmaps");
    assert_int_equal(dn_bitmap_get(NULL, 0, 0).a, 0);
    assert_logged_once("dn_bitmap_get: the bitmap is NULL");
    dn_bitmap_destroy(bitmap);
}
