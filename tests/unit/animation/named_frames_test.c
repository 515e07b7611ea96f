/* Frames that have names: a file each, or a place in a sheet from TexturePacker. */
#include "unit/scene/bare_scene.h"

#include "animation/clips.h"
#include "dunlin/memory.h"
#include "render/image_file.h"

#include <stdio.h>
#include <string.h>

static const dn_clips *load(bare_scene *s, const char *name, const char *json) {
    return dn_assets_require(s->assets, "clips", bare_scene_write_json(name, json));
}

static void write_image(const char *name, int width, int height) {
    static const dn_color clear[16 * 16];
    assert_true(dn_png_write(test_path(name), clear, width, height));
}

/* For each 100 ms, the width of the frame that a clip shows. */
static const char *widths(bare_scene *s, const char *name, const char *clip, int steps) {
    static char shown[16];
    dn_entity entity = DN_SPAWN(s->world, DN_ANIMATOR(dn_asset(name), clip));

    memset(shown, 0, sizeof shown);
    for (int i = 0; i < steps; i++) {
        shown[i] = (char)('0' + (int)DN_GET(s->world, entity, dn_sprite)->source.w);
        bare_scene_step(s, 1, 0.1f);
    }

    return shown;
}

TEST(a_clip_file_takes_a_file_for_each_frame) {
    bare_scene *s = bare_scene_create();

    test_write("art/readme.txt", "");
    write_image("art/run_09.png", 1, 4);
    write_image("art/run_10.png", 2, 4);
    write_image("hit.png", 4, 8);

    const dn_clips *set =
        load(s, "art/a.clips.json",
             "{'pivot': [1, 4], 'clips': {"
             "'run': {'pattern': 'run_##.png', 'first': 9, 'count': 2},"
             "'limp': {'pattern': 'run_##.png', 'frames': [10, 10, 9]},"
             "'hit': {'files': ['../hit.png', 'run_09.png'], 'ms': [200, 100]}}}");
    assert_non_null(set);
    assert_string_equal(widths(s, "art/a.clips.json", "run", 3), "121");
    assert_string_equal(widths(s, "art/a.clips.json", "limp", 4), "2212");
    assert_string_equal(widths(s, "art/a.clips.json", "hit", 4), "4414");

    dn_entity entity = DN_SPAWN(s->world, DN_ANIMATOR(dn_asset("art/a.clips.json"), "hit"));
    assert_int_equal(DN_GET(s->world, entity, dn_sprite)->texture, dn_asset("hit.png"));
    assert_vec2(DN_GET(s->world, entity, dn_sprite)->pivot, 0.25, 0.5);

    bare_scene_step(s, 2, 0.1f);
    assert_int_equal(DN_GET(s->world, entity, dn_sprite)->texture, dn_asset("art/run_09.png"));
    bare_scene_destroy(s);
}

TEST(code_takes_a_file_for_each_frame) {
    bare_scene *s = bare_scene_create();

    write_image("f0.png", 3, 4);
    write_image("f1.png", 5, 4);
    dn_clips_define(
        s->assets,
        &(dn_clip_grid_desc){
            "made", DN_CLIPS({"on", .pattern = "f#.png", .count = 2},
                             {"back", .files = (const char *[]){"f1.png", "f0.png"}, .count = 2})});

    assert_string_equal(widths(s, "made", "on", 3), "353");
    assert_string_equal(widths(s, "made", "back", 3), "535");
    bare_scene_destroy(s);
}

TEST(named_frames_that_cannot_be_found_are_named_errors) {
    bare_scene *s = bare_scene_create();

    assert_null(load(s, "a.clips.json", "{'clips': {'a': {'pattern': '%d.png', 'count': 2}}}"));
    assert_error("the pattern \"%d.png\" has no #");
    assert_null(load(s, "b.clips.json", "{'clips': {'a': {'files': ['a.png'], 'count': 1}}}"));
    assert_error("clips.a.files: names every frame");
    assert_null(
        load(s, "c.clips.json", "{'sheet': 'c.clips.json', 'clips': {'a': {'files': ['a']}}}"));
    assert_error("c.clips.json");
    test_clear_log();
    bare_scene_destroy(s);
}

#define FRAME(w) "'frame': {'x': 0, 'y': 0, 'w': " #w ", 'h': 4}"
#define META "'meta': {'image': 'sheet.png'}"

TEST(numbered_names_become_clips_in_the_order_of_their_numbers) {
    bare_scene *s = bare_scene_create();

    // clang-format off
    load(s, "hash.json", "{'frames': {'run/10.png': {" FRAME(3) "}, 'run/2.png': {" FRAME(2) "},"
         "'key.png': {" FRAME(7) "}, 'run/1.png': {" FRAME(1) "}}," META "}");
    load(s, "array.json", "{'frames': [{'filename': 'run (10)', " FRAME(3) "},"
         "{'filename': 'run (2)', " FRAME(2) "}, {'filename': 'run (1)', " FRAME(1) "}]," META "}");
    load(s, "listed.json", "{'frames': {'a': {" FRAME(5) "}, 'b': {" FRAME(6) "}},"
         "'animations': {'nod': ['b', 'b', 'a']}," META "}");
    // clang-format on

    assert_string_equal(widths(s, "hash.json", "run", 4), "1231");
    assert_string_equal(widths(s, "hash.json", "key.png", 2), "77");
    assert_string_equal(widths(s, "hash.json", NULL, 4), "3271");
    assert_string_equal(widths(s, "array.json", "run", 4), "1231");
    assert_string_equal(widths(s, "listed.json", "nod", 4), "6656");

    load(s, "own.clips.json",
         "{'sheet': 'hash.json', 'clips': {"
         "'slow': {'pattern': 'run/#.png', 'first': 1, 'count': 2, 'ms': 200},"
         "'mixed': {'files': ['key.png', 'run/10.png'], 'mode': 'once'}}}");
    assert_string_equal(widths(s, "own.clips.json", "slow", 5), "11221");
    assert_string_equal(widths(s, "own.clips.json", "mixed", 3), "733");

    dn_clips_define(s->assets, &(dn_clip_grid_desc){"made", .sheet = "hash.json",
                                                    DN_CLIPS({"skip", .pattern = "run/#.png",
                                                              .first = 1, .count = 2})});
    assert_string_equal(widths(s, "made", "skip", 3), "121");
    assert_int_equal(test_count_logged(""), 0);
    bare_scene_destroy(s);
}

static dn_color art_at(int x, int y) {
    return (dn_color){(uint8_t)(40 + 40 * x), (uint8_t)(40 + 40 * y), 0, 255};
}

/* Art of 3 by 2 lies at (1, 2) as it is, and at (6, 1) turned clockwise. */
static void write_packed_image(void) {
    dn_color pixels[5][9] = {0};

    for (int y = 0; y < 2; y++) {
        for (int x = 0; x < 3; x++) {
            pixels[2 + y][1 + x] = pixels[1 + x][7 - y] = art_at(x, y);
        }
    }

    assert_true(dn_png_write(test_path("p.png"), pixels[0], 9, 5));
}

static dn_color *draw_frame(bare_scene *s, const char *name) {
    dn_image image;
    int side = 0;

    assert_true(dn_clips_get_image(s->assets, dn_asset("p.json"), name, &image));
    image.position = (dn_vec2){20, 30};

    dn_renderer_begin_frame(s->renderer, &(dn_frame_desc){0});
    dn_draw_image(dn_renderer_begin_screen(s->renderer, s->assets), &image);
    dn_renderer_end_pass(s->renderer);
    dn_renderer_end_frame(s->renderer);
    return dn_renderer_capture(s->renderer, &side, &side);
}

#define TRIMMED                                                                             \
    "'trimmed': true, 'spriteSourceSize': {'x': 4, 'y': 1, 'w': 3, 'h': 2}, 'sourceSize': " \
    "{'w': 8, 'h': 6}, 'pivot': {'x': 0.25, 'y': 1}"

TEST(trimmed_and_rotated_frames_show_as_drawn_about_their_pivots) {
    bare_scene *s = bare_scene_create();

    write_packed_image();
    load(s, "p.json",
         "{'frames': {'plain': {'frame': {'x': 1, 'y': 2, 'w': 3, 'h': 2}, " TRIMMED "},"
         "'turned': {'frame': {'x': 6, 'y': 1, 'w': 3, 'h': 2}, 'rotated': true, " TRIMMED "}},"
         "'meta': {'image': 'p.png', 'size': {'w': 9, 'h': 5}}}");

    for (int turned = 0; turned < 2; turned++) {
        dn_color *picture = draw_frame(s, turned ? "turned" : "plain");

        /* The pivot is (2, 6) of the cell, so the art at (4, 1) starts at (22, 25). */
        for (int i = 0; i < BARE_SCENE_SIDE * BARE_SCENE_SIDE; i++) {
            int x = i % BARE_SCENE_SIDE - 22;
            int y = i / BARE_SCENE_SIDE - 25;
            dn_color expected = x >= 0 && x < 3 && y >= 0 && y < 2 ? art_at(x, y) : (dn_color){0};

            assert_memory_equal(&picture[i], &expected, sizeof expected);
        }

        dn_free(picture);
    }

    bare_scene_destroy(s);
}
