#include "fixture.h"

#include "resource/owners.h"
#include "text/font.h"
#include "text/system.h"

enum {
    TIDE = 0x6F6E /* 潮 */
};

/* Fonts whose default folder is the scratch folder's "dunlin-fonts", which a case fills as it
 * likes. */
typedef struct library {
    dn_resources *resources;
    dn_text_system *fonts;
    dn_assets *assets;
} library;

static library open_library(const char *manifest) {
    library shelf = {.resources = dn_resources_create(&(dn_resources_desc){.root = test_folder()})};

    shelf.fonts = dn_text_system_create_in(NULL, shelf.resources, test_path("dunlin-fonts"));
    shelf.assets = dn_assets_create(shelf.resources);

    if (manifest) {
        test_write("manifest.json", manifest);
        assert_true(dn_resources_load_manifest(shelf.resources, "manifest.json"));
    }

    return shelf;
}

static void close_library(library *shelf) {
    dn_assets_destroy(shelf->assets);
    assert_int_equal(dn_resources_count(shelf->resources), 0);
    dn_text_system_destroy(shelf->fonts);
    dn_resources_destroy(shelf->resources);
}

static float width_in(library *shelf, const char *font, const char *text) {
    dn_text_style style = {.font = dn_asset(font), .size = DN_SOME(100)};
    return dn_text_measure(shelf->assets, text, &style).x;
}

static float latin(int code_point) {
    return reference_advance(DEFAULT_FONT, 100, code_point);
}

static float cjk(int code_point) {
    return reference_advance(CJK_FONT, 100, code_point);
}

TEST(a_character_that_no_font_has_is_a_box_and_is_logged_once) {
    copy_font(DEFAULT_FONT, "dunlin-fonts/default.ttf");
    library shelf = open_library(NULL);

    assert_true(latin(TIDE) > 0 && latin(TIDE) < 90);
    assert_near(width_in(&shelf, "", "潮"), latin(TIDE), 0.001);
    assert_near(width_in(&shelf, "", "潮潮\u200D\uFE0F\u2067"), 2 * latin(TIDE), 0.001);
    assert_logged_once("no font has");
    assert_logged_once("U+6F6E");

    close_library(&shelf);
}

TEST(the_default_fallbacks_load_when_needed_and_serve_every_font) {
    copy_font(DEFAULT_FONT, "dunlin-fonts/default.ttf");
    copy_font(CJK_FONT, "dunlin-fonts/fallback-1.ttf");
    copy_font(DEFAULT_FONT, "own.ttf");
    library shelf = open_library(NULL);

    assert_near(width_in(&shelf, "", "H\n"), latin('H'), 0.001);
    size_t bytes = test_bytes_in_use();

    assert_near(width_in(&shelf, "", "H潮H"), 2 * latin('H') + cjk(TIDE), 0.001);
    assert_true(test_bytes_in_use() - bytes > 4000000);
    assert_near(width_in(&shelf, "own.ttf", "潮か한"), cjk(TIDE) + cjk(0x304B) + cjk(0xD55C),
                0.001);

    close_library(&shelf);
}

TEST(a_manifest_gives_a_font_fallbacks) {
    copy_font(DEFAULT_FONT, "dunlin-fonts/default.ttf");
    copy_font(DEFAULT_FONT, "own.ttf");
    copy_font(CJK_FONT, "wide.ttc");
    library shelf = open_library("{\"assets\": {\"body\": {\"path\": \"own.ttf\", "
                                 "\"fallbacks\": [\"gone.ttf\", \"wide.ttc\"]}}}");

    assert_near(width_in(&shelf, "body", "H潮"), latin('H') + cjk(TIDE), 0.001);
    assert_logged_once("gone.ttf");
    assert_near(width_in(&shelf, "wide.ttc", "H"), cjk('H'), 0.001);
    assert_near(width_in(&shelf, "", "潮"), latin(TIDE), 0.001);

    close_library(&shelf);
}

TEST(fonts_that_name_each_other_still_work_and_are_freed) {
    copy_font(DEFAULT_FONT, "dunlin-fonts/default.ttf");
    copy_font(DEFAULT_FONT, "own.ttf");
    copy_font(CJK_FONT, "wide.ttc");
    library shelf = open_library(
        "{\"assets\": {\"body\": {\"path\": \"own.ttf\", \"fallbacks\": [\"wide.ttc\"]}, "
        "\"wide.ttc\": {\"fallbacks\": [\"body\"]}}}");

    assert_near(width_in(&shelf, "body", "H潮"), latin('H') + cjk(TIDE), 0.001);
    assert_logged("own.ttf");

    close_library(&shelf);
}

TEST(a_missing_or_corrupt_font_is_reported_once_and_the_default_stands_in) {
    const char *names[] = {"missing.ttf", "empty.ttf", "words.ttf", "cut.ttf"};
    copy_font(DEFAULT_FONT, "dunlin-fonts/default.ttf");
    test_write("empty.ttf", "");
    test_write("words.ttf", "This is not a font.");
    test_write_bytes("cut.ttf", test_read(DEFAULT_FONT), 30000);
    library shelf = open_library(NULL);

    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        assert_near(width_in(&shelf, names[i], "H"), latin('H'), 0.001);
        assert_near(width_in(&shelf, names[i], "HH"), 2 * latin('H'), 0.001);
        assert_logged_once(names[i]);
    }

    close_library(&shelf);
}

TEST(a_corrupt_default_fallback_is_reported_once_and_skipped) {
    copy_font(DEFAULT_FONT, "dunlin-fonts/default.ttf");
    test_write("dunlin-fonts/fallback-1.ttf", "This is not a font.");
    copy_font(CJK_FONT, "dunlin-fonts/fallback-2.ttf");
    library shelf = open_library(NULL);

    assert_near(width_in(&shelf, "", "潮"), cjk(TIDE), 0.001);
    assert_near(width_in(&shelf, "", "\U0001F426"), latin(0x1F426), 0.001);
    assert_logged_once("fallback-1.ttf");

    close_library(&shelf);
}

TEST(without_the_default_font_other_fonts_still_work) {
    copy_font(DEFAULT_FONT, "own.ttf");
    library shelf = open_library(NULL);

    assert_near(width_in(&shelf, "", "H"), 0, 0);
    assert_near(width_in(&shelf, "own.ttf", "H潮"), latin('H') + latin(TIDE), 0.001);
    assert_logged_once("default.ttf");

    close_library(&shelf);
}
