#include "unit/scene/bare_scene.h"

#include "animation/clips.h"
#include "resource/owners.h"

#include <math.h>
#include <stdio.h>

static const dn_clips *load(bare_scene *s, const char *name, const char *json) {
    test_write(name, json);
    return dn_assets_require(s->assets, DN_CLIPS_KIND, dn_asset(name));
}

static dn_vec2 corner_of(const dn_clip *clip, int frame) {
    return (dn_vec2){clip->frames[frame].source.x, clip->frames[frame].source.y};
}

TEST(a_clip_gives_its_first_frame_as_an_image) {
    bare_scene *s = bare_scene_create();
    dn_image image;
    test_write("a.clips.json", "{\"image\": \"sheet.png\", \"cell\": [16, 8], \"pivot\": [4, 8],"
                               " \"clips\": {\"walk\": {\"first\": 3, \"count\": 2}}}");

    assert_true(dn_clips_get_image(s->assets, dn_asset("a.clips.json"), "walk", &image));
    assert_int_equal(image.texture, dn_asset("sheet.png"));
    dn_rect source = DN_VALUE_OR(image.source, (dn_rect){0});
    assert_vec2(((dn_vec2){source.x, source.w}), 48, 16);
    assert_vec2(image.pivot, 0.25, 1);

    assert_false(dn_clips_get_image(s->assets, dn_asset("a.clips.json"), "wolk", &image));
    assert_error("the nearest is \"walk\"");
    assert_int_equal(image.tint.a, 0);
    bare_scene_destroy(s);
}

TEST(a_file_gives_cells_durations_modes_and_events) {
    bare_scene *s = bare_scene_create();
    const dn_clips *set = load(
        s, "art/a.clips.json",
        "{\"version\": 1, \"image\": \"../sheet.png\", \"cell\": [16, 8], \"pivot\": [0, 0],"
        " \"clips\": {\"walk\": {\"first\": 3, \"count\": 2},"
        "  \"hit\": {\"row\": 2, \"frames\": [1, 1, 4], \"ms\": [10, 0, 12.5], \"passes\": 3,"
        "   \"mode\": \"reverse_ping_pong\", \"events\": [{\"frame\": 2, \"name\": \"ow\"}]}}}");
    assert_non_null(set);

    const dn_clip *walk = dn_clips_find(set, 0);
    assert_int_equal(walk->name, dn_id_of("walk"));
    assert_int_equal(walk->frames[0].texture, dn_asset("sheet.png"));
    assert_true(walk->sets_pivot);
    assert_vec2(corner_of(walk, 0), 48, 0);
    assert_vec2(corner_of(walk, 1), 0, 8);
    assert_near(walk->lap_seconds, 0.2, 1e-12);

    const dn_clip *hit = dn_clips_find(set, dn_id_of("hit"));
    assert_vec2(corner_of(hit, 1), 16, 16);
    assert_vec2(corner_of(hit, 2), 0, 24);
    assert_near(hit->frames[2].seconds, 0.0125, 1e-12);
    assert_true(hit->bounces && hit->starts_reversed && hit->passes == 3);
    assert_true(hit->events[0].name == dn_id_of("ow") && hit->events[0].frame == 2);
    bare_scene_destroy(s);
}

TEST(margin_and_spacing_decide_how_many_columns_fit) {
    bare_scene *s = bare_scene_create();

    /* Columns start at 2, 18, 34 and 50; the last ends at the image's very edge. */
    dn_clip_grid_desc grid = {"a",         "sheet.png",  {14, 14},
                              .margin = 2, .spacing = 2, DN_CLIPS({"a", .first = 3, .count = 2})};
    const dn_clips *set =
        dn_assets_require(s->assets, DN_CLIPS_KIND, dn_clips_define(s->assets, &grid));

    assert_vec2(corner_of(set->clips, 0), 50, 2);
    assert_vec2(corner_of(set->clips, 1), 2, 18);
    bare_scene_destroy(s);
}

TEST(a_bad_clip_is_named_with_its_file_and_place) {
    static const char *const cases[][2] = {
        {"{\"count\": 2, \"ms\": 0}", "clips.a: every frame lasts 0 ms"},
        {"{\"count\": 2, \"ms\": -5}", "clips.a: frame 0 lasts -5 ms"},
        {"{\"count\": 2, \"ms\": [1]}", "clips.a.ms: 1 durations for 2 frames"},
        {"{\"count\": 2, \"ms\": [1, \"2\"]}", "clips.a.ms[1]: "},
        {"{\"count\": 0}", "clips.a.count: "},
        {"{\"frames\": []}", "clips.a.frames: a clip needs"},
        {"{\"frames\": [0, -1]}", "clips.a.frames[1]: "},
        {"{\"frames\": [0], \"count\": 1}", "clips.a: give either"},
        {"{}", "clips.a: give either"},
        {"{\"count\": 9}", "clips.a: frame 8: column 0 of row 2 is outside sheet.png"},
        {"{\"count\": 1, \"row\": 2147483647}", "is outside sheet.png, which is 64x32"},
        {"{\"count\": 1, \"mode\": \"pingpong\"}", "\"ping_pong\""},
        {"{\"count\": 1, \"mode\": \"once\", \"passes\": 2}", "cannot make 2 passes"},
        {"{\"count\": 1, \"cuont\": 1}", "\"cuont\""},
        {"{\"count\": 1, \"events\": [{\"frame\": 1, \"name\": \"x\"}]}", "events[0].frame: "},
        {"{\"count\": 1, \"events\": [{\"frame\": 0}]}", "events[0].name: "},
        {"7", "clips.a: "},
    };
    bare_scene *s = bare_scene_create();

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        char name[32];
        char json[256];
        snprintf(name, sizeof name, "%zu.clips.json", i);
        snprintf(json, sizeof json,
                 "{\"image\": \"sheet.png\", \"cell\": [16, 16], \"clips\": {\"a\": %s}}",
                 cases[i][0]);

        assert_null(load(s, name, json));
        assert_error(name);
        assert_error(cases[i][1]);
    }

    bare_scene_destroy(s);
}

TEST(a_bad_set_is_named_with_its_cause) {
    static const char *const cases[][2] = {
        {"{\"version\": 2, \"new\": 1}", "version"},
        {"{\"cell\": [1, 1]}", "image: "},
        {"{\"image\": \"sheet.png\"}", "cell: "},
        {"{\"image\": \"sheet.png\", \"cell\": [0, 8]}", "each side of `cell`"},
        {"{\"image\": \"sheet.png\", \"cell\": [8, 8], \"clips\": {}}", "at least one clip"},
        {"[]", "object"},
    };
    bare_scene *s = bare_scene_create();

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        char name[32];
        snprintf(name, sizeof name, "%zu.clips.json", i);

        assert_null(load(s, name, cases[i][0]));
        assert_error(name);
        assert_error(cases[i][1]);
    }

    bare_scene_destroy(s);
}

TEST(clips_still_play_when_their_image_is_missing) {
    bare_scene *s = bare_scene_create();
    dn_clip_grid_desc grid = {
        "a", "absent.png", {16, 16}, DN_CLIPS({"a", .count = 9, .mode = DN_CLIP_ONCE})};
    DN_SPAWN(s->world, DN_ANIMATOR(dn_clips_define(s->assets, &grid), NULL));

    assert_string_equal(bare_scene_step(s, 1, 0.9f), "finished:a ");
    bare_scene_destroy(s);
}

TEST(a_set_made_twice_is_shared_and_lasts_for_both_owners) {
    bare_scene *s = bare_scene_create();
    dn_assets *first = dn_assets_create(s->resources);
    dn_clip_grid_desc grid = {"a", "sheet.png", {16, 16}, DN_CLIPS({"a", .count = 2})};

    assert_int_equal(dn_clips_define(first, &grid), dn_asset("a"));
    assert_int_equal(dn_clips_define(s->assets, &grid), dn_asset("a"));
    dn_assets_destroy(first);

    assert_non_null(dn_assets_require(s->assets, DN_CLIPS_KIND, dn_asset("a")));
    bare_scene_destroy(s);
}

TEST(a_bad_description_is_refused) {
    const struct {
        dn_clip_grid_desc grid;
        const char *error;
    } cases[] = {
        {{"a", "sheet.png", .cell = {8, 8}}, "at least one clip"},
        {{"a", NULL, {8, 8}, DN_CLIPS({"x", .count = 1})}, "`image`"},
        {{"a", "sheet.png", {NAN, 8}, DN_CLIPS({"x", .count = 1})}, "`cell`"},
        {{"a", "sheet.png", {8, 8}, DN_CLIPS({"x", .count = 1 << 30})}, "a: clip \"x\": `count`"},
        {{"a", "sheet.png", {8, 8}, DN_CLIPS({"x", .first = -1, .count = 1})}, "counted from 0"},
        {{"a", "sheet.png", {8, 8}, DN_CLIPS({"x", .count = 1}, {"x", .count = 1})},
         "another clip"},
        {{"a", "sheet.png", {8, 8}, DN_CLIPS({"x", .count = 1, DN_FRAME_EVENTS({"e", 1})})},
         "\"e\" is on frame 1"},
    };
    bare_scene *s = bare_scene_create();

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_int_equal(dn_clips_define(s->assets, &cases[i].grid), 0);
        assert_logged_once(cases[i].error);
    }

    bare_scene_destroy(s);
}

TEST(defining_a_set_again_replaces_it) {
    bare_scene *s = bare_scene_create();
    dn_clip_grid_desc grid = {"a", "sheet.png", {16, 16}, DN_CLIPS({"a", .count = 2})};
    dn_entity crab = DN_SPAWN(s->world, DN_ANIMATOR(dn_clips_define(s->assets, &grid), NULL));
    bare_scene_step(s, 1, 0.01f);

    grid.cell = (dn_vec2){8, 8};
    assert_int_equal(dn_clips_define(s->assets, &grid), dn_asset("a"));
    bare_scene_step(s, 1, 0.01f);
    assert_near(DN_GET(s->world, crab, dn_sprite)->source.w, 8, 0);
    bare_scene_destroy(s);
}
