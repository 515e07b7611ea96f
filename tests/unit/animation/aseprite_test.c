#include "unit/scene/bare_scene.h"

#include "animation/clips.h"
#include "core/array.h"
#include "data/file.h"
#include "render/image_file.h"

#include <stdio.h>
#include <string.h>

#define CORPUS PROJECT_DIR "/../shared/corpus/aseprite/"

#define CELL(x) "{'frame': {'x': " #x ", 'y': 0, 'w': 8, 'h': 8}, 'duration': 100}"
#define THREE_FRAMES "'frames': [" CELL(0) "," CELL(8) "," CELL(16) "]"
#define WITH_META(meta) "{" THREE_FRAMES ", 'meta': {" meta "}}"
#define BOUNDS(x, y, w, h) "{'x': " #x ", 'y': " #y ", 'w': " #w ", 'h': " #h "}"

static const dn_clips *load(bare_scene *s, const char *name, const char *json) {
    return dn_assets_require(s->assets, "clips", bare_scene_write_json(name, json));
}

static void write_image(const char *name, int width, int height) {
    static const dn_color clear[64 * 64];
    assert_true(dn_png_write(test_path(name), clear, width, height));
}

/* The cells that a clip shows, one digit for each 100 ms. */
static const char *play(bare_scene *s, const char *name, const char *clip, int steps) {
    static char shown[32];
    dn_entity entity = DN_SPAWN(s->world, DN_ANIMATOR(dn_asset(name), clip));

    memset(shown, 0, sizeof shown);
    for (int i = 0; i < steps; i++) {
        shown[i] = "0123456789ab"[(int)DN_GET(s->world, entity, dn_sprite)->source.x / 8];
        bare_scene_step(s, 1, 0.1f);
    }

    return shown;
}

static void assert_rect(dn_rect rect, float x, float y, float w, float h) {
    assert_vec2(((dn_vec2){rect.x, rect.y}), x, y);
    assert_vec2(((dn_vec2){rect.w, rect.h}), w, h);
}

TEST(hash_frames_keep_the_order_of_the_file) {
    bare_scene *s = bare_scene_create();
    char json[4096] = "{'frames': {";

    for (int i = 0; i < 12; i++) {
        snprintf(json + strlen(json), sizeof json - strlen(json),
                 "'p %d': {'frame': {'x': %d, 'y': 0, 'w': 8, 'h': 8}, 'duration': %d}%s", i, i * 8,
                 i == 1 ? 200 : 100, i < 11 ? "," : "}}");
    }

    assert_non_null(load(s, "p.json", json));
    assert_string_equal(play(s, "p.json", NULL, 14), "01123456789ab0");
    bare_scene_destroy(s);
}

#define NAMED(first, second, tags)                   \
    "{'frames': {'" first "': " CELL(0) ", '" second \
                                        "': " CELL(8) "}, 'meta': {'frameTags': [" tags "]}}"
#define RUN_AT(frame) "{'name': 'run', 'from': " #frame ", 'to': " #frame "}"

TEST(split_layers_are_warned_of) {
    bare_scene *s = bare_scene_create();

    assert_non_null(load(s, "a.json", NAMED("a (2) 0.ase", "a (2) 1.ase", RUN_AT(1))));
    assert_non_null(load(s, "b.json", NAMED("b #run 0.ase", "b #fall 0.ase", RUN_AT(0))));
    assert_int_equal(test_count_logged("export without"), 0);

    assert_non_null(load(s, "c.json", NAMED("c (body) 0.ase", "c (hat) 0.ase", RUN_AT(0))));
    assert_logged_once("c.json: frames: \"c (body) 0.ase\" and \"c (hat) 0.ase\" are of different");
    bare_scene_destroy(s);
}

/* Each name, of which `|` parts them, is a cell further along. A tag is "name from to". */
static const dn_clips *load_named(bare_scene *s, const char *file, const char *names,
                                  const char *tags, const char *meta) {
    char json[4096] = "{'frames': {";
    char name[64];
    int from, to, used;

    for (int x = 0; sscanf(names, "%63[^|]%n", name, &used) == 1; x += 8) {
        names += used + (names[used] == '|');
        snprintf(json + strlen(json), sizeof json - strlen(json),
                 "'%s': {'frame': {'x': %d, 'y': 0, 'w': 8, 'h': 8}, 'duration': 100}%s", name, x,
                 *names ? "," : "}, 'meta': {'frameTags': [");
    }

    for (; sscanf(tags, "%63s %d %d%n", name, &from, &to, &used) == 3; tags += used) {
        snprintf(json + strlen(json), sizeof json - strlen(json),
                 "{'name': '%s', 'from': %d, 'to': %d}%s", name, from, to, tags[used] ? "," : "");
    }

    snprintf(json + strlen(json), sizeof json - strlen(json), "]%s}}", meta);
    return load(s, file, json);
}

TEST(an_export_of_one_tag_has_that_clip_and_those_within_it) {
    bare_scene *s = bare_scene_create();
    const dn_clips *set = load_named(s, "a.json", "a #jump 0.ase|a #jump 1.ase|a #jump 2.ase",
                                     "idle 0 1 jump 4 6 land 5 6", "");

    assert_string_equal(play(s, "a.json", NULL, 4), "0120");
    assert_string_equal(play(s, "a.json", "land", 4), "1212");
    assert_null(dn_clips_find(set, dn_id_of("idle")));
    assert_int_equal(test_count_logged(""), 0);
    bare_scene_destroy(s);
}

TEST(split_tags_play_their_own_frames) {
    bare_scene *s = bare_scene_create();
    load_named(s, "a.json", "a #run 0.ase|a #run 1.ase|a #hit2.ase|a #run 0.ase|a #run 2.ase",
               "run 1 2 hit2 2 2 run 3 5", "");

    assert_string_equal(play(s, "a.json", "run", 3), "010");
    assert_string_equal(play(s, "a.json", "hit2", 2), "22");
    assert_string_equal(play(s, "a.json", "run#2", 3), "343");
    bare_scene_destroy(s);
}

TEST(a_whole_timeline_may_have_its_innermost_tags_in_its_names) {
    bare_scene *s = bare_scene_create();

    load_named(s, "a.json", "a #go 0.ase|a #peak 1.ase|a #go 2.ase", "go 0 2 peak 1 1", "");
    assert_string_equal(play(s, "a.json", "go", 4), "0120");
    bare_scene_destroy(s);
}

TEST(tags_pass_over_the_empty_frames_that_were_left_out) {
    bare_scene *s = bare_scene_create();

    load_named(s, "a.json", "a 0.ase|a 3.ase|a 4.ase|a 5.ase", "in 0 3 out 4 7", "");
    assert_string_equal(play(s, "a.json", "in", 3), "010");
    assert_string_equal(play(s, "a.json", "out", 3), "232");

    load_named(s, "b.json", "b 1.ase|b 2.ase|b 3.ase", "in 0 1 out 2 3", "");
    assert_string_equal(play(s, "b.json", "in", 2), "00");
    assert_string_equal(play(s, "b.json", "out", 3), "121");
    assert_int_equal(test_count_logged(""), 0);
    bare_scene_destroy(s);
}

TEST(where_names_do_not_settle_the_tags_a_warning_names_the_option) {
    bare_scene *s = bare_scene_create();

    load_named(s, "a.json", "a 1.ase|a 2.ase|a 3.ase", "run 1 2", "");
    assert_string_equal(play(s, "a.json", "run", 3), "121");

    load_named(s, "b.json", "b 0.ase|b 2.ase|b 3.ase", "run 1 2", ", 'version': '1.2.25'");
    assert_string_equal(play(s, "b.json", "run", 3), "121");

    load_named(s, "c.json", "c 0.ase|c 1.ase", "fade 0 2", "");
    assert_string_equal(play(s, "c.json", "fade", 3), "010");

    const dn_clips *set = load_named(s, "d.json", "d 0.ase|d 2.ase", "gone 1 1", "");
    assert_null(dn_clips_find(set, dn_id_of("gone")));
    assert_int_equal(test_count_logged("--ignore-empty"), 4);
    bare_scene_destroy(s);
}

TEST(slices_follow_the_timeline_and_not_the_sheet) {
    bare_scene *s = bare_scene_create();
    const dn_clips *set = load_named(
        s, "a.json", "a #end 0.ase|a #end 1.ase|a #start.ase", "end 4 5 start 0 0",
        ", 'slices': [{'name': 'pivot', 'keys': [{'frame': 0, 'bounds': {'x': 0, 'y': 0, 'w': 4, "
        "'h': 4}}, {'frame': 5, 'bounds': {'x': 4, 'y': 4, 'w': 4, 'h': 2}}]}]");
    dn_sheet_slice slice;

    assert_vec2(set->clips[0].frames[0].pivot, 0.25, 0.25);
    assert_vec2(set->clips[0].frames[1].pivot, 0.75, 0.625);
    assert_vec2(set->clips[1].frames[0].pivot, 0.25, 0.25);
    assert_true(dn_clips_get_slice(s->assets, dn_asset("a.json"), "pivot", 1, &slice));
    assert_near(slice.bounds.h, 2, 0);
    bare_scene_destroy(s);
}

// clang-format off
#define GRID_CELL(name, at, x, y) \
    "'" name "': {'frame': " BOUNDS(at, 0, 8, 8) ", 'spriteSourceSize': " BOUNDS(x, y, 8, 8) \
    ", 'sourceSize': {'w': 8, 'h': 8}, 'duration': 100}"

static const char split_grid[] =
    "{'frames': {" GRID_CELL("a: 0.ase", 0, 0, 0) "," GRID_CELL("a: 0.ase", 8, 0, 8) ","
    GRID_CELL("a: 1.ase", 16, 0, 0) "," GRID_CELL("a: 1.ase", 24, 0, 8) "},"
    "'meta': {'frameTags': [{'name': 'late', 'from': 1, 'to': 1}]}}";
// clang-format on

TEST(the_cells_of_a_split_grid_are_frames_that_stay_in_place) {
    bare_scene *s = bare_scene_create();

    bare_scene_write_json("a.json", split_grid);
    assert_true(dn_assets_preload(s->assets, "a.json"));
    assert_string_equal(play(s, "a.json", "all", 5), "01230");
    assert_string_equal(play(s, "a.json", "late", 3), "232");
    assert_false(load(s, "a.json", split_grid)->sets_pivot);

    assert_null(load(s, "b.json", "{'frames': {'a': " CELL(0) "}, 'meta': {}, 'meta': {}}"));
    assert_error("duplicate object key");
    bare_scene_destroy(s);
}

TEST(a_tag_outside_the_frames_is_a_named_error) {
    bare_scene *s = bare_scene_create();

    assert_null(load(s, "a.json",
                     "{'frames': [" CELL(0) "," CELL(8) "], 'meta': {'frameTags': "
                                                        "[{'name': 'run', 'from': 0, 'to': 2}]}}"));
    assert_error("a.json: meta.frameTags[0]: the tag \"run\" runs from frame 0 to 2, but the sheet "
                 "has frames 0 to 1; export every frame, without Ignore Empty (--ignore-empty)");

    assert_null(load(s, "b.json", WITH_META("'frameTags': [{'name': 'x', 'from': 0, 'to': -1}]")));
    assert_error("the tag \"x\" runs from frame 0 to -1");
    bare_scene_destroy(s);
}

TEST(tags_play_in_their_direction_and_as_often_as_they_repeat) {
    bare_scene *s = bare_scene_create();
    load(s, "a.json",
         WITH_META("'frameTags': ["
                   "{'name': 'on', 'from': 1, 'to': 2, 'direction': 'forward'},"
                   "{'name': 'back', 'from': 0, 'to': 2, 'direction': 'reverse', 'repeat': '1'},"
                   "{'name': 'twice', 'from': 0, 'to': 1, 'direction': 'forward', 'repeat': 2.0},"
                   "{'name': 'swing', 'from': 0, 'to': 2, 'direction': 'pingpong', 'repeat': '2'},"
                   "{'name': 'sway', 'from': 0, 'to': 2, 'direction': 'pingpong_reverse'}]"));

    assert_string_equal(play(s, "a.json", NULL, 7), "1212121");
    assert_string_equal(play(s, "a.json", "back", 7), "2100000");
    assert_string_equal(play(s, "a.json", "twice", 7), "0101111");
    assert_string_equal(play(s, "a.json", "swing", 7), "0121000");
    assert_string_equal(play(s, "a.json", "sway", 7), "2101210");
    assert_string_equal(play(s, "a.json", "all", 7), "0120120");
    bare_scene_destroy(s);
}

TEST(a_repeated_tag_name_is_warned_of_and_both_clips_stay) {
    bare_scene *s = bare_scene_create();
    load(
        s, "a.json",
        WITH_META("'frameTags': [{'name': 'fall', 'from': 0, 'to': 0},"
                  "{'name': 'fall', 'from': 1, 'to': 1}, {'name': 'fall#2', 'from': 2, 'to': 2}]"));

    assert_logged_once("frameTags[1]: the tag \"fall\" has the name of an earlier one, so its clip "
                       "is \"fall#3\"");
    assert_string_equal(play(s, "a.json", "fall", 1), "0");
    assert_string_equal(play(s, "a.json", "fall#3", 1), "1");
    assert_string_equal(play(s, "a.json", "fall#2", 1), "2");
    bare_scene_destroy(s);
}

TEST(a_trimmed_and_padded_frame_stays_where_it_was_drawn) {
    bare_scene *s = bare_scene_create();
    const dn_clips *set =
        load(s, "a.json",
             "{'frames': [{'frame': " BOUNDS(
                 20, 0, 6, 10) ","
                               "'spriteSourceSize': " BOUNDS(
                                   10, 3, 4, 8) ","
                                                "'sourceSize': {'w': 16, 'h': 16}}]}");

    /* With a pixel of padding the picture starts at (9, 2), and the cell's middle is (8, 8). */
    assert_true(set->sets_pivot);
    assert_vec2(set->clips[0].frames[0].pivot, -1 / 6.0, 6 / 10.0);
    assert_false(load(s, "b.json", WITH_META(""))->sets_pivot);
    bare_scene_destroy(s);
}

TEST(a_slice_gives_the_pivot_from_its_frame_on) {
    bare_scene *s = bare_scene_create();
    const dn_clips *set =
        load(s, "a.json",
             WITH_META("'slices': [{'name': 'feet', 'keys': ["
                       "{'frame': 0, 'bounds': " BOUNDS(
                           2, 6, 4, 2) ", 'pivot': {'x': 2, 'y': 2}},"
                                       "{'frame': 2, 'bounds': " BOUNDS(
                                           0, 4, 4, 2) ", 'pivot': {'x': 2, 'y': 2}}]}]"));

    assert_vec2(set->clips[0].frames[1].pivot, 0.5, 1);
    assert_vec2(set->clips[0].frames[2].pivot, 0.25, 0.75);
    bare_scene_destroy(s);
}

#define PIVOT_SLICE(name, x) \
    "{'name': '" name        \
    "', 'keys': [{'frame': 0, 'bounds': " BOUNDS(x, 0, 1, 1) ", 'pivot': {'x': 0, 'y': 0}}]}"

TEST(of_several_pivots_only_one_named_pivot_counts) {
    bare_scene *s = bare_scene_create();

    assert_false(
        load(s, "a.json", WITH_META("'slices': [" PIVOT_SLICE("a", 2) "," PIVOT_SLICE("b", 4) "]"))
            ->sets_pivot);
    assert_logged_once("a.json: meta.slices: 2 slices have a pivot");

    const dn_clips *set = load(
        s, "b.json", WITH_META("'slices': [" PIVOT_SLICE("a", 2) "," PIVOT_SLICE("Pivot", 4) "]"));
    assert_vec2(set->clips[0].frames[0].pivot, 0.5, 0);
    bare_scene_destroy(s);
}

TEST(a_slice_is_a_hit_box_or_a_nine_slice) {
    bare_scene *s = bare_scene_create();
    dn_id id = bare_scene_write_json(
        "a.json", WITH_META("'slices': [{'name': 'box', 'keys': ["
                            "{'frame': 1, 'bounds': " BOUNDS(1, 2, 6, 5) ", 'center': " BOUNDS(
                                1, 2, 2, 2) "},"
                                            "{'frame': 2, 'bounds': " BOUNDS(0, 0, 0, 0) "}]}]"));
    dn_animator animator = dn_animator_of(id, NULL);
    dn_sheet_slice slice;

    animator.time = 0.15;
    assert_true(dn_animator_get_slice(s->assets, &animator, "box", &slice));
    assert_rect(slice.bounds, -3, -2, 6, 5);
    assert_rect(slice.image.source, 9, 2, 6, 5);
    assert_rect((dn_rect){slice.image.left, slice.image.top, slice.image.right, slice.image.bottom},
                1, 2, 3, 1);
    assert_true(slice.image.texture == dn_asset("a.png"));

    assert_false(dn_clips_get_slice(s->assets, id, "box", 0, &slice));
    assert_false(dn_clips_get_slice(s->assets, id, "box", 2, &slice));
    assert_error("the slice \"box\" is not in frame 2");
    assert_false(dn_clips_get_slice(s->assets, id, "bx", 1, &slice));
    assert_error("the nearest is \"box\"");
    bare_scene_destroy(s);
}

TEST(a_slice_of_a_trimmed_frame_never_shows_its_neighbours) {
    bare_scene *s = bare_scene_create();
    dn_id id = bare_scene_write_json(
        "a.json",
        "{'frames': [{'frame': " BOUNDS(20, 0, 6, 6) ", 'spriteSourceSize': " BOUNDS(
            1, 1, 6, 6) ", 'sourceSize': {'w': 8, 'h': 8}}], 'meta': {"
                        "'slices': [{'name': 'box', 'keys': [{'frame': 0, 'bounds': " BOUNDS(
                            0, 0, 8, 8) ", 'center': " BOUNDS(3, 3, 2, 2) "}]}]}}");
    dn_sheet_slice slice;

    assert_true(dn_clips_get_slice(s->assets, id, "box", 0, &slice));
    assert_rect(slice.image.source, 20, 0, 6, 6);
    assert_vec2(((dn_vec2){slice.image.left, slice.image.bottom}), 2, 2);
    bare_scene_destroy(s);
}

static const char *image_of(bare_scene *s, const char *name, const char *json) {
    return dn_id_name(load(s, name, json)->texture);
}

TEST(the_image_is_found_beside_the_file) {
    bare_scene *s = bare_scene_create();
    write_image("art/hero.png", 24, 8);
    write_image("art/own.png", 24, 8);
    write_image("art/sub/deep.png", 24, 8);

    assert_string_equal(image_of(s, "art/hero.JSON", WITH_META("")), "art/hero.png");
    assert_string_equal(image_of(s, "art/a.json", WITH_META("'image': 'G:\\\\Art\\\\own.png'")),
                        "art/own.png");
    assert_string_equal(image_of(s, "art/b.json", WITH_META("'image': '/home/al/own.png'")),
                        "art/own.png");
    assert_string_equal(image_of(s, "art/c.json", WITH_META("'image': 'export/own.png'")),
                        "art/own.png");
    assert_string_equal(image_of(s, "art/d.json", WITH_META("'image': 'sub\\\\deep.png'")),
                        "art/sub/deep.png");
    assert_int_equal(test_count_logged(""), 0);

    assert_string_equal(image_of(s, "art/hero.json", WITH_META("'image': 'Hero.png'")),
                        "art/hero.png");
    assert_logged_once("differs only in letter case; using hero.png");
    bare_scene_destroy(s);
}

TEST(what_cannot_be_shown_as_drawn_is_refused_or_warned_of) {
    bare_scene *s = bare_scene_create();
    write_image("small.png", 20, 8);
    write_image("large.png", 48, 16);

    assert_null(load(s, "small.json", WITH_META("")));
    assert_error("small.json: frames[2].frame: reaches outside the image, which is 20x8");
    assert_non_null(load(s, "large.json", WITH_META("'size': {'w': 24, 'h': 8}")));
    assert_logged_once("meta.size: is 24x8, but large.png is 48x16");

    assert_null(
        load(s, "b.json",
             WITH_META("'frameTags': [{'name': 'a', 'from': 0, 'to': 0, 'direction': 'revers'}]")));
    assert_error("the nearest is \"reverse\"");
    assert_null(load(s, "c.json", "{'frames': [], 'meta': {}}"));
    assert_error("frames: expected at least one frame");
    bare_scene_destroy(s);
}

TEST(a_preload_knows_an_export_by_its_contents) {
    bare_scene *s = bare_scene_create();
    dn_id id = bare_scene_write_json("hero.json", WITH_META(""));

    assert_true(dn_assets_preload(s->assets, "hero.json"));
    dn_assets_wait(s->assets);
    assert_non_null(dn_assets_find(s->assets, "clips", id));
    bare_scene_destroy(s);
}

/* The figures were read from the files with another JSON parser. */
static const struct real_export {
    const char *file;
    int frames, milliseconds, tags;
    const char *tag; /* one of them */
    int from, to, passes;
    bool bounces, reversed;
} real_exports[] = {
    {"aseprite-test-data/array/basic-indexed-1x1-green.aseprite.json", 1, 100, .tag = "all"},
    {"aseprite-test-data/basic/basic-indexed-1x1-green.aseprite.json", 1, 100, .tag = "all"},
    {"aseprite-test-data/hash/basic-indexed-1x1-green.aseprite.json", 1, 100, .tag = "all"},
    {"aseprite-test-data/array/complex.aseprite.json", 9, 4500, 6, "ping-pong", 2, 3,
     .bounces = true},
    {"aseprite-test-data/basic/complex.aseprite.json", 9, 4500, .tag = "all", .to = 8},
    {"aseprite-test-data/hash/complex.aseprite.json", 9, 4500, 6, "reverse", 4, 5,
     .reversed = true},
    {"flixel-demos/player.json", 24, 6000, 18, "walk", 9, 10, .passes = 2},
    {"ggez/boonga.json", 2, 500, .tag = "all", .to = 1},
    {"goaseprite/16x16Deliveryman.json", 6, 1450, 2, "walk", 2, .to = 5},
    {"melonjs-paladin/paladin.json", 270, 22410, 27, "War Cry", 215, .to = 230},
    {"peachy/countAndColours.json", 19, 6700, 4, "NumbersDown", 11, 14, .reversed = true},
    {"peachy/faces.json", 1, 100, .tag = "all"},
    {"peachy/man.json", 12, 1200, 8, "WalkLeft", 10, .to = 11},
    {"peachy/sound.json", 16, 320, 1, "Bounce", 0, 15, .bounces = true},
    {"peachy/spinner.json", 9, 900, 1, "Spin", 0, .to = 8},
};

static void check_real_export(bare_scene *s, const struct real_export *expected) {
    char path[1024];
    snprintf(path, sizeof path, "%s%s", CORPUS, expected->file);

    const dn_clips *set = dn_assets_require(s->assets, "clips", dn_asset(path));
    if (!set || !dn_assets_require(s->assets, "texture", set->texture)) {
        fail_msg("%s", dn_error());
        return;
    }

    const dn_clip *all = dn_clips_find(set, dn_id_of("all"));
    assert_int_equal(all->count, expected->frames);
    assert_near(all->lap_seconds * 1000, expected->milliseconds, 1e-6);
    assert_int_equal(arrlen(set->clips), expected->tags + 1);

    const dn_clip *clip = dn_clips_find(set, dn_id_of(expected->tag));
    assert_int_equal(clip->frames[0].number, expected->from);
    assert_int_equal(clip->frames[clip->count - 1].number, expected->to);
    assert_int_equal(clip->passes, expected->passes);
    assert_int_equal(clip->bounces, expected->bounces);
    assert_int_equal(clip->starts_reversed, expected->reversed);
}

/* They are other people's work, so they are kept outside the project. */
TEST(real_exports_load_with_their_frames_and_tags) {
    if (!dn_folder_exists(CORPUS)) {
        print_message("there is no %s\n", CORPUS);
        skip();
    }

    bare_scene *s = bare_scene_create();
    for (size_t i = 0; i < DN_COUNT_OF(real_exports); i++) {
        check_real_export(s, &real_exports[i]);
    }

    assert_logged_once("the tag \"fall\"");
    assert_int_equal(test_count_logged(""), 1);
    bare_scene_destroy(s);
}
