/* Image files, and the atlas. */
#include "stage.h"

#include "data/file.h"
#include "dunlin/memory.h"
#include "render/image_file.h"
#include "resource/owners.h"

#include <SDL_image.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

typedef struct png_form {
    int type, depth;
    bool keyed; /* has a tRNS chunk */
    int interlace;
} png_form;

/* Test images are this square, and each of their samples is 0, or a third, two thirds or all of the
 * most that the depth holds. */
enum {
    SIDE = 5
};

static int thirds_at(png_form form, int x, int y, int channel) {
    int thirds = (x + 2 * y + channel) % 4;
    return form.depth == 1 ? thirds % 2 * 3 : thirds;
}

static int sample_at(png_form form, int x, int y, int channel) {
    return thirds_at(form, x, y, channel) * ((1 << form.depth) - 1) / 3;
}

static dn_color palette_color(int index, bool keyed) {
    return (dn_color){index, 255 - index, 7, keyed ? index : 255};
}

static void describe_colors(png_structp png, png_infop info, png_form form) {
    png_color palette[256];
    png_byte alphas[256];

    for (int i = 0; i < 256; i++) {
        dn_color color = palette_color(i, true);
        palette[i] = (png_color){color.r, color.g, color.b};
        alphas[i] = color.a;
    }

    if (form.type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 1 << form.depth);
    }

    /* The transparent colour is that of pixel (1, 0). */
    png_color_16 key = {0, sample_at(form, 1, 0, 0), sample_at(form, 1, 0, 1),
                        sample_at(form, 1, 0, 2), sample_at(form, 1, 0, 0)};
    if (form.keyed) {
        png_set_tRNS(png, info, alphas, form.depth <= 8 ? 1 << form.depth : 1, &key);
    }
}

static void write_png(const char *path, png_form form) {
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);

    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, form.depth, form.type, form.interlace, 0, 0);
    describe_colors(png, info, form);
    png_write_info(png, info);
    png_set_packing(png);

    int channels = png_get_channels(png, info);
    int bytes = form.depth == 16 ? 2 : 1;

    for (int row = png_set_interlace_handling(png) * SIDE - 1, y = 0; row >= 0; row--, y++) {
        png_byte samples[SIDE * 4 * 2];

        /* Both bytes of a third of 65535 are the same. */
        for (int i = 0; i < SIDE * channels * bytes; i++) {
            samples[i] = sample_at(form, i / bytes / channels, y % SIDE, i / bytes % channels);
        }

        png_write_row(png, samples);
    }

    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static dn_color expected_pixel(png_form form, int x, int y) {
    uint8_t levels[4];
    for (int channel = 0; channel < 4; channel++) {
        levels[channel] = 85 * thirds_at(form, x, y, channel);
    }

    bool is_key = form.keyed && thirds_at(form, x, y, 0) == thirds_at(form, 1, 0, 0);

    switch (form.type) {
    case PNG_COLOR_TYPE_PALETTE:
        return palette_color(sample_at(form, x, y, 0), form.keyed);
    case PNG_COLOR_TYPE_GRAY:
        return (dn_color){levels[0], levels[0], levels[0], is_key ? 0 : 255};
    case PNG_COLOR_TYPE_GRAY_ALPHA:
        return (dn_color){levels[0], levels[0], levels[0], levels[1]};
    case PNG_COLOR_TYPE_RGB:
        return (dn_color){levels[0], levels[1], levels[2], is_key ? 0 : 255};
    default:
        return (dn_color){levels[0], levels[1], levels[2], levels[3]};
    }
}

static dn_bitmap *decode_file(const char *path) {
    size_t size = 0;
    uint8_t *bytes = dn_file_read(path, &size);
    dn_bitmap *bitmap = dn_bitmap_decode(bytes, size);

    dn_free(bytes);
    return bitmap;
}

static void check_form(png_form form) {
    write_png(test_path("form.png"), form);

    dn_bitmap *bitmap = decode_file(test_path("form.png"));
    assert_non_null(bitmap);

    for (int i = 0; i < SIDE * SIDE; i++) {
        if (color_distance(bitmap->pixels[i], expected_pixel(form, i % SIDE, i / SIDE)) != 0) {
            fail_msg("type %d, depth %d, keyed %d: pixel %d", form.type, form.depth, form.keyed, i);
        }
    }

    dn_free(bitmap);
}

TEST(pngs_of_every_colour_type_and_depth_load_right) {
    const struct {
        int type, least_depth, most_depth;
    } types[] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                 {PNG_COLOR_TYPE_PALETTE, 1, 8},
                 {PNG_COLOR_TYPE_RGB, 8, 16},
                 {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                 {PNG_COLOR_TYPE_RGBA, 8, 16}};

    for (size_t i = 0; i < DN_COUNT_OF(types); i++) {
        for (int depth = types[i].least_depth; depth <= types[i].most_depth; depth *= 2) {
            bool can_be_keyed = !(types[i].type & PNG_COLOR_MASK_ALPHA);

            check_form((png_form){types[i].type, depth, false, PNG_INTERLACE_NONE});
            check_form((png_form){types[i].type, depth, can_be_keyed, PNG_INTERLACE_NONE});
            check_form((png_form){types[i].type, depth, can_be_keyed, PNG_INTERLACE_ADAM7});
        }
    }
}

static const char *write_jpeg(const char *name) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 32, 16, 24, SDL_PIXELFORMAT_RGB24);

    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 200, 40, 90));
    SDL_FillRect(surface, &(SDL_Rect){16, 0, 16, 16}, SDL_MapRGB(surface->format, 10, 120, 250));
    assert_int_equal(IMG_SaveJPG(surface, test_path(name), 98), 0);
    SDL_FreeSurface(surface);
    return test_path(name);
}

static void write_solid(const char *name, dn_color color) {
    assert_true(dn_png_write(test_path(name), (dn_color[]){color, color}, 2, 1));
}

static void show(dn_assets *assets, const char *name) {
    dn_renderer_begin_frame(stage.renderer, &(dn_frame_desc){.clear = DN_BLACK});
    dn_draw_texture(dn_renderer_begin_screen(stage.renderer, assets), dn_asset(name),
                    (dn_vec2){0, 0});
    stage_finish();
}

TEST(a_jpeg_loads_whatever_its_name) {
    stage_use_files(DN_BACKEND_SOFTWARE);
    write_jpeg("photo.png");
    show(stage.assets, "photo.png");

    assert_vec2(dn_texture_size(stage.assets, dn_asset("photo.png")), 32, 16);
    assert_pixel_near(4, 8, ((dn_color){200, 40, 90, 255}), 3);
    assert_pixel_near(28, 8, ((dn_color){10, 120, 250, 255}), 3);
}

/* The picture of write_jpeg, with an EXIF segment after its first marker. */
static dn_bitmap *decode_with_exif(const void *exif, uint8_t exif_size) {
    const uint8_t start[] = {0xff, 0xd8, 0xff, 0xe1, 0, exif_size + 8, 'E', 'x', 'i', 'f', 0, 0};
    size_t size = 0;
    uint8_t *plain = dn_file_read(write_jpeg("plain.jpg"), &size);
    uint8_t *bytes = dn_alloc(sizeof start + exif_size + size);

    memcpy(bytes, start, sizeof start);
    memcpy(bytes + sizeof start, exif, exif_size);
    memcpy(bytes + sizeof start + exif_size, plain + 2, size - 2);

    dn_bitmap *bitmap = dn_bitmap_decode(bytes, sizeof start + exif_size + size - 2);
    dn_free(bytes);
    dn_free(plain);
    return bitmap;
}

TEST(a_photograph_is_turned_upright_unless_its_exif_data_is_cut_short) {
    /* Little-endian, with a width and then orientation 8: the stored left is the bottom. */
    static const char exif[] = "II*\0\x08\0\0\0\x02\0"
                               "\0\x01\x03\0\x01\0\0\0\x20\0\0\0"
                               "\x12\x01\x03\0\x01\0\0\0\x08\0\0";

    for (size_t size = 0; size <= sizeof exif; size++) {
        dn_bitmap *bitmap = decode_with_exif(exif, size);
        bool whole = size == sizeof exif;

        assert_int_equal(bitmap->width, whole ? 16 : 32);
        assert_near(bitmap->pixels[0].r, whole ? 10 : 200, 3);
        dn_free(bitmap);
    }
}

TEST(every_exif_orientation_is_understood) {
    /* The stored rows are "abc" and "def". There are no orientations 0 and 9. */
    const char *shown[] = {"abcdef", "abcdef", "cbafed", "fedcba", "defabc",
                           "adbecf", "daebfc", "fcebda", "cfbead", "abcdef"};
    uint8_t exif[] = "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0";

    for (size_t number = 0; number < DN_COUNT_OF(shown); number++) {
        dn_bitmap *bitmap = dn_bitmap_create(3, 2);
        for (int i = 0; i < 6; i++) {
            bitmap->pixels[i].r = 'a' + i;
        }

        exif[19] = number;
        bitmap = dn_exif_turn_upright(bitmap, exif, sizeof exif);

        for (int i = 0; i < 6; i++) {
            assert_int_equal(bitmap->pixels[i].r, shown[number][i]);
        }

        dn_free(bitmap);
    }
}

TEST(an_oversized_image_is_refused_before_it_is_decoded) {
    /* A header for 20000 by 20000, and the start of a data chunk. */
    static const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x4e\x20\0\0\x4e\x20\x08\x06\0\0\0"
                              "\xe3\x70\x46\x39\0\0\0\x01IDAT";
    static const char jpeg[] = "\xff\xd8\xff\xc0\0\x11\x08\0\x10\x4e\x20\x03\xff\xd9";
    size_t allocations = test_allocation_count();

    assert_null(dn_bitmap_decode((const uint8_t *)png, sizeof png));
    assert_error("20000 by 20000 pixels is over the limit of 16384");
    assert_null(dn_bitmap_decode((const uint8_t *)jpeg, sizeof jpeg));
    assert_error("20000 by 16 pixels is over the limit of 16384");
    assert_int_equal(test_allocation_count(), allocations);
}

static void check_cut_everywhere(const char *path, size_t needless_tail) {
    size_t size = 0;
    uint8_t *bytes = dn_file_read(path, &size);

    for (size_t length = 0; length < size - needless_tail; length++) {
        assert_null(dn_bitmap_decode(bytes, length));
    }

    dn_free(bytes);
}

TEST(a_file_that_is_cut_short_anywhere_is_refused) {
    enum {
        END_CHUNK_SIZE = 12
    };

    write_solid("cut.png", RED);
    check_cut_everywhere(test_path("cut.png"), END_CHUNK_SIZE);
    check_cut_everywhere(write_jpeg("cut.jpg"), 0);
}

TEST(a_missing_or_corrupt_file_is_reported_once_and_shows_a_placeholder) {
    const char *names[] = {"absent.png", "corrupt.png"};

    stage_use_files(DN_BACKEND_SOFTWARE);
    test_write("corrupt.png", "plain text");

    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        show(stage.assets, names[i]);
        show(stage.assets, names[i]);

        assert_logged_once(names[i]);
        assert_int_equal(stage_count(dn_rgb(0xff00ff)), 32 * 32 / 2);
    }

    assert_logged("not a PNG, JPEG, GIF, BMP, TGA, QOI or WebP image");
}

TEST(a_shared_texture_is_loaded_once_and_freed_with_its_last_owner) {
    stage_use_files(DN_BACKEND_SOFTWARE);
    write_solid("tiles.png", RED);

    dn_assets *first = dn_assets_create(stage.resources);
    dn_assets *second = dn_assets_create(stage.resources);
    show(first, "tiles.png");

    /* A second load would show. */
    write_solid("tiles.png", GREEN);
    show(second, "tiles.png");
    show(second, "sets/../tiles.png");
    assert_int_equal(dn_resources_count(stage.resources), 1);

    dn_assets_destroy(first);
    show(second, "tiles.png");
    assert_block(RED, 0, 0, 2, 1);

    dn_assets_destroy(second);
    assert_int_equal(dn_resources_count(stage.resources), 0);
    show(stage.assets, "tiles.png");
    assert_block(GREEN, 0, 0, 2, 1);
}

TEST(a_manifest_sets_a_files_filter_and_wrapping) {
    stage_use_files(DN_BACKEND_SOFTWARE);
    assert_true(dn_png_write(test_path("ramp.png"), (dn_color[]){DN_BLACK, DN_WHITE}, 2, 1));
    test_write("assets.json", "{\"version\": 1, \"assets\": {\"ramp\": {\"path\": \"ramp.png\", "
                              "\"filter\": \"linear\", \"repeat\": true}}}");
    assert_true(dn_resources_load_manifest(stage.resources, "assets.json"));

    dn_image image = dn_image_at(dn_asset("ramp"), (dn_vec2){0, 0});
    image.source = DN_SOME((dn_rect){0, 0, 4, 1});
    image.size = DN_SOME((dn_vec2){8, 1});
    dn_draw_image(stage_screen(), &image);
    stage_finish();

    /* A quarter of the way from the first texel back to the last, and then on to the second. */
    assert_pixel_near(4, 0, dn_rgb(0x404040), 1);
    assert_pixel_near(6, 0, dn_rgb(0xbfbfbf), 1);
}

static int page_count(void) {
    stage_screen();
    stage_finish();
    return dn_renderer_stats(stage.renderer).pages;
}

static void add_blanks(int count, int side) {
    for (int i = 0; i < count; i++) {
        stage_texture((dn_texture_desc){.width = side, .height = side});
    }
}

TEST(atlas_space_is_reclaimed_for_images_of_other_sizes) {
    stage_use(DN_BACKEND_SOFTWARE);
    add_blanks(300, 100);
    assert_int_equal(page_count(), 1);

    stage_use(DN_BACKEND_SOFTWARE);
    add_blanks(4, 800);
    assert_int_equal(page_count(), 1);
    add_blanks(1, 800);
    assert_int_equal(page_count(), 2);

    stage_use(DN_BACKEND_SOFTWARE);
    assert_int_equal(page_count(), 1);
}

TEST(a_full_page_reuses_the_space_of_an_image_that_is_replaced) {
    stage_use(DN_BACKEND_SOFTWARE);
    add_blanks(2, 800);

    /* A page holds four of these, and the old one goes only once the new one is in. */
    for (int i = 0; i < 5; i++) {
        assert_true(dn_texture_define(
            stage.assets, &(dn_texture_desc){.name = "again", .width = 800, .height = 800}));
        assert_int_equal(page_count(), 1);
    }
}

TEST(oversized_and_repeating_images_stand_alone) {
    stage_use(DN_BACKEND_SOFTWARE);

    stage_texture((dn_texture_desc){.width = 1024, .height = 2});
    assert_int_equal(page_count(), 1);
    stage_texture((dn_texture_desc){.width = 1025, .height = 2});
    assert_int_equal(page_count(), 2);
    stage_texture((dn_texture_desc){.width = 2, .height = 2, .repeat = true});
    assert_int_equal(page_count(), 3);
}

TEST(packed_images_never_overlap) {
    dn_id textures[60];
    dn_random random = {3};

    stage_use(DN_BACKEND_SOFTWARE);
    for (size_t i = 0; i < DN_COUNT_OF(textures); i++) {
        textures[i] = stage_solid(dn_random_int(&random, 1, 96), dn_random_int(&random, 1, 64),
                                  dn_rgb(0x400000 + i));
    }

    for (size_t i = 0; i < DN_COUNT_OF(textures); i++) {
        dn_vec2 size = dn_texture_size(stage.assets, textures[i]);

        dn_draw_texture(stage_screen(), textures[i], (dn_vec2){0, 0});
        stage_finish();
        assert_block(dn_rgb(0x400000 + i), 0, 0, size.x, size.y);
    }
}

PICTURE_TEST(new_pixels_show_in_the_next_frame) {
    dn_id texture = stage_solid(2, 1, RED);

    dn_draw_texture(stage_screen(), texture, (dn_vec2){0, 0});
    stage_finish();
    assert_true(dn_texture_update(stage.assets, texture, (dn_color[]){GREEN, BLUE}));
    dn_draw_texture(stage_screen(), texture, (dn_vec2){0, 0});
    stage_finish();

    assert_pixel(0, 0, GREEN);
    assert_pixel(1, 0, BLUE);
}

TEST(a_bad_description_is_refused) {
    const dn_texture_desc bad[] = {
        {.width = 1, .height = 1},
        {.name = "empty", .height = 1},
        {.name = "huge", .width = 20000, .height = 1},
        {.name = "both", .width = 1, .height = 1, .pixels = &DN_WHITE, .target = true},
    };

    stage_use(DN_BACKEND_SOFTWARE);
    for (size_t i = 0; i < DN_COUNT_OF(bad); i++) {
        assert_int_equal(dn_texture_define(stage.assets, &bad[i]), 0);
    }

    assert_int_equal(test_count_logged("dn_texture_define: "), DN_COUNT_OF(bad));
}

PICTURE_TEST(a_scene_that_restarts_makes_its_textures_again) {
    dn_assets *leaving = dn_assets_create(stage.resources);
    dn_id first = dn_texture_define(leaving, &(dn_texture_desc){"map", 1, 1, .target = true});
    dn_id second = dn_texture_define(
        stage.assets, &(dn_texture_desc){"map", 2, 1, .pixels = (dn_color[]){BLUE, BLUE}});

    dn_assets_destroy(leaving);
    show(stage.assets, "map");

    assert_int_equal(second, first);
    assert_block(BLUE, 0, 0, 2, 1);
}

TEST(the_name_of_a_loaded_file_is_refused_aloud) {
    stage_use_files(DN_BACKEND_SOFTWARE);
    write_solid("tiles.png", RED);
    show(stage.assets, "tiles.png");

    assert_int_equal(
        dn_texture_define(stage.assets, &(dn_texture_desc){"tiles.png", .width = 4, .height = 4}),
        0);
    assert_logged_once("already a texture named \"tiles.png\"");
}
