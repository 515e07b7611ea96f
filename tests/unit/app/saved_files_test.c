/* Every kind of file, as people and their editors save it. */
#include "unit/app/files.h"

#include "app/app_state.h"
#include "core/string.h"
#include "data/file.h"
#include "particles/particles.h"
#include "render/image_file.h"
#include "resource/owners.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SAVED_ON_WINDOWS(json) "\xEF\xBB\xBF{\r\n\t" json "\r\n}\r\n"

static const dn_scene_desc empty = {.name = "empty"};

static const char *const json_kinds[] = {"clips", "particles", "ui", "theme", "prefab"};

static void write_game(void) {
    write_json("game.json", SAVED_ON_WINDOWS("'tick_rate': 30.0, 'theme': 'Menü\\\\A.THEME.JSON'"));
    write_json("assets.json",
               SAVED_ON_WINDOWS("'assets': {'crab': 'Bilder neu\\\\蟹.Clips.Json'}"));
    write_json("Menü/A.THEME.JSON", SAVED_ON_WINDOWS("'version': 1.0, 'text_size': 12.5"));
    write_json("Menü/a.ui.json",
               SAVED_ON_WINDOWS("'root': {'type': 'slider', 'id': 'a', 'step': 0.25,"
                                "'layout': {'width': '62.5%'}, 'focused': true,"
                                "'command': 'setting music_volume'}"));
    write_json("Bilder neu/蟹.Clips.Json",
               SAVED_ON_WINDOWS("'image': '.\\\\teile\\\\Krabbe ä.PNG', 'cell': [8.0, 8],"
                                "'clips': {'go': {'first': 1.0, 'count': 1}}"));
    write_json("a.particles.json", SAVED_ON_WINDOWS("'burst': 3.0, 'drag': 1.5, 'rate': 2"));
    write_halves("Bilder neu/teile/Krabbe ä.PNG", 16, 8, DN_BLACK, dn_rgb(0x00ff00));
}

static void write_level(void) {
    write_json("Größe/a.Prefab.json",
               SAVED_ON_WINDOWS("'components': {'velocity': {'x': 1.5, 'y': 2}}"));
    write_json("Größe/b.prefab.json", SAVED_ON_WINDOWS("'base': '..\\\\Größe\\\\a.Prefab.json'"));
    write_json("Größe/a.TMJ",
               SAVED_ON_WINDOWS("'orientation': 'orthogonal', 'width': 1.0, 'height': 1,"
                                "'tilewidth': 8, 'tileheight': 8, 'layers': ["
                                "{'type': 'objectgroup', 'name': 'a', 'opacity': 0.25}]"));
    test_write("Größe/a.TMX", "\xEF\xBB\xBF<map orientation='orthogonal' width='1' height='1'\r\n"
                              "tilewidth='8' tileheight='8'>\r\n"
                              "<objectgroup name='a' opacity='0.25'/></map>\r\n");
}

static void check_level(dn_scene *scene) {
    const char *maps[] = {"Größe\\a.TMJ", "Größe\\a.TMX"};

    for (size_t i = 0; i < DN_COUNT_OF(maps); i++) {
        const dn_map *map = dn_map_get(scene->assets, dn_asset(maps[i]));
        assert_non_null(map);
        assert_near(dn_map_layer_at(map, 0)->opacity, 0.25, 0);
    }

    dn_override slower = {.field = "velocity.y", .text = "0.75"};
    dn_entity entity = dn_prefab_spawn_overriding(scene->world, dn_asset("Größe/b.prefab.json"),
                                                  (dn_vec2){0, 0}, &slower, 1);
    const dn_velocity *velocity = DN_GET(scene->world, entity, dn_velocity);
    assert_non_null(velocity);
    assert_vec2(((dn_vec2){velocity->x, velocity->y}), 1.5, 0.75);
}

static void play_game(const char *asset_folder) {
    dn_app_desc desc = {.scenes = {&empty}, .config = "game.json", .manifest = "assets.json"};
    dn_app *app = RIG_TRY(&desc, "--assets", asset_folder, "--user-dir", test_path("user"));
    assert_non_null(app);

    dn_scene *scene = dn_app_scene(app, 0);
    assert_near(scene->dt, 1 / 30.0, 1e-6);
    assert_near(dn_ui_style(scene->ui, "label")->text_size, 12.5, 0);
    assert_near(dn_particles_effect(scene->particles, dn_asset("a.particles.json"))->drag, 1.5, 0);

    check_level(scene);

    assert_true(dn_assets_preload(scene->assets, "crab"));
    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(10, 10)),
             DN_ANIMATOR(dn_asset("crab"), "go"));
    dn_node slider = dn_ui_load(scene->ui, DN_NO_NODE, dn_asset("Menü\\a.ui.json"));
    assert_near(dn_ui_rect(scene->ui, slider).w, 200, 0);

    rig_key(app, "Left", true);
    rig_key(app, "Left", false);
    rig_frames(app, 2);
    assert_int_equal(rig_pixel(app, 10, 10).g, 255);

    dn_app_destroy(app);
    assert_contains(test_read(test_path("user/settings.json")), "\"music_volume\": 0.75,");
}

TEST(files_from_windows_load_from_any_working_directory) {
    write_game();
    write_level();
    assert_int_equal(chdir(test_path("Bilder neu")), 0);
    play_game("..");
    assert_int_equal(chdir("/"), 0);
}

TEST(a_german_locale_changes_no_number) {
    test_use_decimal_comma();

    write_game();
    write_level();
    play_game(test_folder());
    assert_non_null(setlocale(LC_ALL, "C"));
}

static void assert_every_kind_says(const char *text, const char *cause) {
    dn_app *app = RIG_SCENES(&empty);
    test_write("a.json", text);

    for (size_t i = 0; i < DN_COUNT_OF(json_kinds); i++) {
        assert_null(
            dn_assets_require(dn_app_scene(app, 0)->assets, json_kinds[i], dn_asset("a.json")));
        assert_error(cause);
    }

    assert_false(dn_resources_load_manifest(app->resources, "a.json"));
    assert_error(cause);
    dn_app_destroy(app);

    assert_null(rig_try(&(dn_app_desc){.scenes = {&empty}, .config = "a.json"}, NULL));
    assert_logged(cause);
}

TEST(the_slips_of_hand_written_json_are_named_as_the_cause) {
    assert_every_kind_says("{\r\n// why\r\n}", "a.json:2:1: JSON does not allow comments");
    assert_every_kind_says("{\"a\": 1 /* why */}", "JSON does not allow comments");
    assert_every_kind_says("{\"a\": [1,\r\n]}", "a.json:2:1: JSON does not allow a trailing comma");
    assert_every_kind_says("{\"a\": \"art\\crab.png\"}",
                           "a backslash in a JSON string must be doubled");
    assert_every_kind_says("{“a”: 1}", "straight quotes");
    assert_every_kind_says("{\"a\": \"K\xF6nig\"}", "the text is not UTF-8");
}

TEST(nesting_past_even_the_parsers_own_limit_names_ours) {
    char deep[5001] = "";
    memset(deep, '[', sizeof deep - 1);
    assert_every_kind_says(deep, "nests deeper than the limit of 128");
}

TEST(a_path_that_is_nearly_right_is_explained) {
    test_write("Übersicht/Краб.png", "");

    if (!TEST_IGNORES_CASE) {
        assert_false(dn_file_expect(test_path("übersicht/краб.PNG")));
        assert_error("Übersicht/Краб.png differs only in letter case");
    }

    assert_false(dn_file_expect(test_path("art\tiles.png")));
    assert_error("a backslash should be doubled");
}

TEST(a_shader_saved_as_utf16_is_named_as_such) {
    dn_app *app = RIG_SCENES(&empty);

    test_write_bytes("a.glsl", "\xFF\xFEv\0e\0c\0", 8);
    assert_null(dn_assets_require(dn_app_scene(app, 0)->assets, "shader", dn_asset("a.glsl")));
    assert_error("a.glsl: is UTF-16");
    dn_app_destroy(app);
}

TEST(a_png_too_short_for_its_size_is_refused_before_any_pixels_are_allocated) {
    size_t size = 0;
    uint8_t *bytes =
        dn_file_read(PROJECT_DIR "/tests/fuzz/inputs/image/claims-a-gigabyte.png", &size);
    size_t allocations = test_allocation_count();

    assert_null(dn_bitmap_decode(bytes, size));
    assert_error("the file is cut short");
    assert_int_equal(test_allocation_count(), allocations);
    dn_free(bytes);
}

TEST(a_small_clip_file_cannot_ask_for_a_vast_set) {
    char json[16384] = "{'image': 'none.png', 'cell': [1, 1], 'clips': {'a': {'count': 1}";
    dn_app *app = RIG_SCENES(&empty);

    for (int i = 0; i < 256; i++) {
        snprintf(json + strlen(json), sizeof json - strlen(json), ", '%d': {'count': 4096}%s", i,
                 i == 255 ? "}}" : "");
    }

    write_json("a.json", json);
    assert_null(dn_assets_require(dn_app_scene(app, 0)->assets, "clips", dn_asset("a.json")));
    assert_error("clips.255: a set's clips hold at most 1048576 frames");
    dn_app_destroy(app);
}
