/* `dunlin render-map`, and other people's maps where a corpus of them lies beside the project. */
#include "unit/map/cove.h"

#include "core/path.h"
#include "core/string.h"
#include "data/file.h"
#include "render/image_file.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>

#define CORPUS PROJECT_DIR "/../shared/corpus/tiled"

static int maps_loaded;

static int render_map(const char *map, const char *out) {
    char *arguments = out ? dn_string_format("render-map \"%s\" \"%s\"", map, out)
                          : dn_string_format("render-map \"%s\"", map);
    int status = test_run_program(test_folder(), "dunlin", arguments, test_path("output"));

    dn_free(arguments);
    return status;
}

static dn_bitmap *read_picture(const char *path) {
    size_t size = 0;
    uint8_t *bytes = dn_file_read(path, &size);
    dn_bitmap *picture = bytes ? dn_bitmap_decode(bytes, size) : NULL;

    dn_free(bytes);
    assert_non_null(picture);
    return picture;
}

TEST(render_map_frames_the_layers_on_transparency) {
    cove_image("sheet.png", 2, 4, "rgby");

    const char *map = test_write(
        "a map.tmx",
        MAP_OF(SQUARE(2, 1) "backgroundcolor='#ffffff'",
               SHEET LAYER("1,0") LAYER_OF("offsetx='-3' offsety='5' parallaxx='2'", "2,0")));
    assert_int_equal(render_map(map, test_path("out.png")), 0);

    dn_bitmap *picture = read_picture(test_path("out.png"));
    assert_int_equal(picture->width, 11);
    assert_int_equal(picture->height, 9);
    assert_int_equal(picture->pixels[2].a, 0);
    assert_true(same_color(picture->pixels[3], RED));
    assert_true(same_color(picture->pixels[55], GREEN));
    dn_free(picture);
}

TEST(render_map_frames_an_infinite_isometric_map_as_tmxrasterizer_does) {
    cove_image("sheet.png", 2, 4, "rgby");

    const char *map = test_write(
        "iso.tmx",
        MAP_OF("orientation='isometric' infinite='1' width='2' height='2' "
               "tilewidth='4' tileheight='4'",
               SHEET "<layer width='2' height='2'><data encoding='csv'>"
                     "<chunk x='0' y='0' width='1' height='1'>1</chunk></data></layer>"));
    assert_int_equal(render_map(map, test_path("out.png")), 0);

    dn_bitmap *picture = read_picture(test_path("out.png"));
    assert_int_equal(picture->width, 64);
    assert_int_equal(picture->pixels[1].a, 0);
    assert_true(same_color(picture->pixels[2], RED));
    dn_free(picture);
}

TEST(render_map_frames_a_lone_shifted_row_from_the_origin) {
    cove_image("sheet.png", 2, 4, "rgby");

    const char *map = test_write(
        "row.tmx", MAP_OF("orientation='staggered' staggerindex='even' width='2' height='1' "
                          "tilewidth='4' tileheight='4'",
                          SHEET LAYER("1,2")));
    assert_int_equal(render_map(map, test_path("out.png")), 0);

    dn_bitmap *picture = read_picture(test_path("out.png"));
    assert_int_equal(picture->pixels[1].a, 0);
    assert_true(same_color(picture->pixels[2], RED));
    dn_free(picture);
}

TEST(render_map_fails_on_a_bad_or_vast_map_and_on_wrong_usage) {
    const char *out = test_path("out.png");

    assert_int_equal(render_map(test_write("bad.tmx", "<map"), out), 1);
    assert_int_equal(render_map(test_write("vast.tmx", MAP(5000, 1, "")), out), 1);
    assert_int_equal(render_map(test_path("bad.tmx"), NULL), 2);
    assert_false(dn_file_exists(out));
}

TEST(render_map_does_not_write_over_a_map) {
    const char *second = test_write("second.tmx", MAP(1, 1, ""));

    assert_int_equal(render_map(test_write("first.tmx", MAP(1, 1, "")), second), 1);
    assert_string_equal(test_read(second), MAP(1, 1, ""));
}

static bool is_map(const char *path) {
    return dn_path_has_suffix(path, ".tmx") || dn_path_has_suffix(path, ".tmj") ||
           (dn_path_has_suffix(path, ".json") && strstr(test_read(path), "\"layers\""));
}

static int load_if_map(const char *path, const struct stat *status, int kind) {
    (void)status;

    if (kind == FTW_F && is_map(path)) {
        if (!dn_map_get(cove.scene->assets, dn_asset(path))) {
            print_error("%s\n", dn_error());
            return 1;
        }

        maps_loaded++;
    }

    return 0;
}

static void need_corpus(void) {
    if (!dn_folder_exists(CORPUS)) {
        print_message("there is no %s\n", CORPUS);
        skip();
    }
}

TEST(every_map_of_the_corpus_loads) {
    need_corpus();
    cove_open();
    assert_int_equal(ftw(CORPUS, load_if_map, 16), 0);
    assert_int_equal(maps_loaded, 76);
}

static bool is_close(dn_color a, dn_color b) {
    const int slack = 4;

    return abs(a.a - b.a) <= slack && abs(a.r * a.a - b.r * b.a) <= slack * 255 &&
           abs(a.g * a.a - b.g * b.a) <= slack * 255 && abs(a.b * a.a - b.b * b.a) <= slack * 255;
}

#define PICTURED(map) \
    { CORPUS "/tiled-examples/" map, CORPUS "/tiled-examples/" map ".expected.png" }

TEST(a_map_of_each_orientation_matches_the_picture_that_tiled_made) {
    static const char *const maps[][2] = {
        PICTURED("orthogonal-outside.tmx"),
        PICTURED("isometric_grass_and_water.tmx"),
        PICTURED("isometric_staggered_grass_and_water.tmx"),
        PICTURED("hexagonal-mini.tmx"),
    };

    need_corpus();
    for (size_t i = 0; i < DN_COUNT_OF(maps); i++) {
        assert_int_equal(render_map(maps[i][0], test_path("out.png")), 0);

        dn_bitmap *ours = read_picture(test_path("out.png"));
        dn_bitmap *theirs = read_picture(maps[i][1]);
        int count = ours->width * ours->height;
        int wrong = 0;

        assert_true(ours->width == theirs->width && ours->height == theirs->height);
        for (int k = 0; k < count; k++) {
            wrong += !is_close(ours->pixels[k], theirs->pixels[k]);
        }

        assert_in_range(wrong, 0, count / 500);
        dn_free(ours);
        dn_free(theirs);
    }
}
