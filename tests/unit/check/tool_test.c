/* `dunlin check`, run as a user runs it, and a game's --check. */
#include "unit/app/files.h"

#include "core/string.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *output;

/* Runs in a folder within the scratch one, and returns the exit status. */
static int run_in(const char *folder, const char *program, const char *arguments) {
    const char *log = test_path(".output");
    int status = test_run_program(test_path(folder), program, arguments, log);

    output = test_read(log);
    return status;
}

static int dunlin(const char *arguments) {
    return run_in("", "dunlin", arguments);
}

TEST(the_sample_games_assets_pass_both_checks) {
    assert_int_equal(dunlin("check \"" PROJECT_DIR "/assets\""), 0);
    assert_contains(output, ": 0 errors");

    if (access(BUILD_DIR "/bin/tideline.assets", F_OK) == 0) {
        assert_int_equal(run_in("", "tideline", "--check"), 0);
        assert_contains(output, ": 0 errors, 0 warnings");
    }
}

TEST(wrong_usage_is_told_apart_from_failure) {
    assert_int_equal(dunlin("--help"), 0);
    assert_contains(output, "  check ");
    assert_int_equal(dunlin("check --help"), 0);
    assert_contains(output, "--assets DIR");

    assert_int_equal(dunlin(""), 2);
    assert_int_equal(dunlin("chek a"), 2);
    assert_contains(output, "the nearest is \"check\"");
    assert_int_equal(dunlin("check"), 2);
    assert_int_equal(dunlin("check --quiet a"), 2);
    assert_int_equal(dunlin("check a --assets"), 2);

    test_write("notes.txt", "");
    assert_int_equal(dunlin("check -- -absent.png notes.txt"), 1);
    assert_contains(output, "-absent.png: no such file");
    assert_contains(output, "notes.txt: is no known kind of asset");
}

TEST(kinds_of_json_are_told_apart_by_content_and_every_fault_is_reported) {
    write_json("a/1.json", "{'frames': [{}], 'meta': {}}");
    write_json("a/2.json", "{'image': 'x.png', 'cell': [0, 0], 'clips': {}}");
    write_json("a/3.json", "{'rate': -1, 'lifetime': {'min': 1}}");
    write_json("a/4.json", "{'root': {'type': 'buton'}}");
    write_json("a/5.json", "{'accent': 'red'}");
    write_json("a/6.json", "{'window': {'widht': 3}}");
    write_json("a/7.json", "{'assets': {'x': {'path': 'x.png', 'kind': 'textur'}}}");
    write_json("a/8.json", "{'mine': 1,}");
    write_json("a/9.ui.json",
               "{'root': {'type': 'row', 'id': 'a', 'children': [{'type': 'row', 'id': 'a'}]}}");
    test_write("a/deep/b.WAV", "RIFF");
    test_write("a/deep/c.png", "");
    test_write("a/.hidden/d.png", "");
    test_write("a/notes.txt", "");
    assert_true(test_run_shell("ln -s .. a/deep/loop"));

    assert_int_equal(dunlin("check a"), 1);
    assert_contains(output, "error: a/1.json: frames[0].frame: is missing");
    assert_contains(output, "a/1.json: its texture does not load: a/1.png");
    assert_contains(output, "a/2.json: each side of `cell`");
    assert_contains(output, "a/2.json: clips: a set needs at least one clip");
    assert_contains(output, "a/2.json: its texture does not load");
    assert_contains(output, "a/3.json: rate: ");
    assert_contains(output, "a/4.json: root: unknown type \"buton\"");
    assert_contains(output, "a/5.json: accent: expected a colour");
    assert_contains(output, "a/6.json: window: unknown field \"widht\"");
    assert_contains(output, "a/7.json: assets.x: unknown kind of asset \"textur\"");
    assert_contains(output, "a/7.json: assets.x: a/x.png: no such file");
    assert_contains(output, "a/8.json:1:12: JSON does not allow a trailing comma");
    assert_contains(output, "a/9.ui.json: root.children[0]: the ID \"a\" is in use");
    assert_contains(output, "Checked 11 files: 15 errors, 0 warnings");
}

TEST(a_sequence_is_known_by_its_steps) {
    write_json("talk.json", "{'steps': [{'goto': 'nowhere'}]}");

    assert_int_equal(dunlin("check talk.json"), 1);
    assert_contains(output, "talk.json: steps[0]: unknown label \"nowhere\"");
}

TEST(each_broken_reference_is_named_with_its_place) {
    write_halves("Icon.png", 2, 2, DN_WHITE, DN_WHITE);
    write_json("game.json", "{'theme': 'none.theme.json'}");
    write_json("assets.json", "{'assets': {'hit': 'none.wav', 'data': 'none.bin'}}");
    write_json("a.clips.json",
               "{'image': 'none.png', 'cell': [1, 1], 'clips': {'a': {'count': 1}}}");
    write_json("a.theme.json", "{'font': 'none.ttf'}");
    write_json("a.ui.json", "{'root': {'type': 'button', 'image': 'icon.png', 'sound': 'hit'}}");

    assert_int_equal(dunlin("check ."), 1);
    assert_contains(output, "game.json: theme: none.theme.json: no such file");
    assert_contains(output, "assets.json: assets.hit: none.wav: no such file");
    assert_contains(output, "assets.json: assets.data: none.bin: no such file");
    assert_contains(output, "a.clips.json: its texture does not load: none.png: no such file");
    assert_contains(output, "a.theme.json: font: none.ttf: no such file");
    assert_true(
        TEST_IGNORES_CASE ||
        strstr(output, "a.ui.json: root.image: icon.png: no such file; Icon.png differs only"));
    assert_contains(output, "a.ui.json: root.sound: none.wav: no such file");
    assert_contains(output, TEST_IGNORES_CASE ? "6 errors" : "7 errors");
}

TEST(the_asset_folder_is_found_from_anywhere_or_can_be_given) {
    const char *menu = "{'root': {'type': 'image', 'image': 'icon', 'style': 'gold'}}";
    write_halves("data/art/icon.png", 2, 2, DN_WHITE, DN_WHITE);
    write_json("data/assets.json", "{'assets': {'icon': 'art/icon.png'}}");
    write_json("data/setup.json", "{'theme': 'a.theme.json'}");
    write_json("data/a.theme.json", "{'styles': {'gold': {'base': 'image'}}}");
    write_json("data/menus/a.ui.json", menu);
    write_json("draft.ui.json", menu);

    assert_int_equal(run_in("data/menus", "dunlin", "check a.ui.json"), 0);
    assert_contains(output, "Checked 1 file: 0 errors, 0 warnings");
    assert_int_equal(dunlin("check draft.ui.json"), 1);
    assert_int_equal(dunlin("check --assets=data draft.ui.json"), 0);
}

TEST(what_only_the_game_could_know_is_a_warning) {
    write_json("assets.json",
               "{'assets': {'one': {'path': 'a.json', 'kind': 'dialogue', 'voice': 1}}}");
    write_json("a.json", "{'lines': []}");
    write_json("a.ui.json",
               "{'root': {'type': 'minimap', 'style': 'parchment', 'children': ["
               "{'type': 'button', 'opens': 'here'}, {'type': 'button', 'opens': 'away'},"
               "{'type': 'modal', 'id': 'here'}]}}");

    assert_int_equal(dunlin("check ."), 0);
    assert_contains(output, "warning: a.ui.json: root: unknown type \"minimap\"");
    assert_contains(output, "root.children[1]: opens \"away\"");
    assert_contains(output, "0 errors, 5 warnings");
}

static void *create_dialogue(const dn_load *load) {
    return load->size > 0 && load->bytes[load->size - 1] == '}' ? load->user
                                                                : (dn_fail("is unfinished"), NULL);
}

static bool add_dialogue(dn_app *app) {
    dn_loader_desc loader = {"dialogue", ".talk", .create = create_dialogue, .user = app,
                             .json_keys = "lines"};
    return dn_resources_add_loader(dn_app_resources(app), &loader);
}

static bool note_entry(dn_scene *scene) {
    rig_note("%s", scene->name);
    return true;
}

TEST(a_games_check_uses_its_loaders_and_compiles_shaders_but_enters_no_scene) {
    static const char *const preloads[] = {"a.json", NULL};
    static const dn_scene_desc first = {.name = "first", .enter = note_entry, .preload = preloads};
    dn_app_desc game = {.scenes = {&first}, .start = add_dialogue};

    write_json("a.json", "{'lines': []}");
    test_write("good.glsl", "vec4 shade(vec2 uv) { return vec4(1.0); }");
    assert_int_equal(RIG_MAIN(&game, "--check"), 0);
    assert_int_equal(test_count_logged(""), 0);
    assert_notes("");

    remove(test_path("a.json"));
    test_write("b.talk", "Hello");
    test_write("bad.glsl", "vec4 shade(vec2 uv) {\n    return nothing;\n}");
    assert_int_equal(RIG_MAIN(&game, "--check"), 1);
    assert_logged_once("b.talk: is unfinished");
    assert_logged_once("bad.glsl:2");
    assert_logged_once("a preload of the scene \"first\"");
}

typedef struct Health {
    float hp;
} Health;

DN_TYPE_DEFINE(Health, DN_FIELDS(DN_FIELD(Health, hp, .max = 10)));

TEST(a_prefabs_own_components_are_a_warning_to_the_command_and_checked_by_the_game) {
    static const dn_scene_desc first = {.name = "first"};
    dn_app_desc game = {.scenes = {&first}, .components = {DN_TYPE(Health)}};

    write_json("crab.json", "{'components': {'Health': {'hp': 11}}}");
    assert_int_equal(dunlin("check crab.json"), 0);
    assert_contains(output, "Health");
    assert_int_equal(RIG_MAIN(&game, "--check"), 1);
    assert_logged_once("crab.json: components.Health.hp: ");

    write_json("a/b.prefab.json", "{'components': {'dn_sprite': {'texture': 'none.png'}}}");
    write_json("a/c.prefab.json", "{'base': 'none.prefab.json'}");
    test_write("a/d.save", "nonsense");
    assert_int_equal(dunlin("check a"), 1);
    assert_contains(output,
                    "b.prefab.json: components.dn_sprite.texture: a/none.png: no such file");
    assert_contains(output, "a/none.prefab.json: no such file");
    assert_contains(output, "Checked 3 files: 3 errors");
}

typedef struct Pair {
    int told, untold;
} Pair;

typedef Pair Gear, Entrance, Progress, Unsaved;
DN_TYPE_DEFINE(Gear, DN_FIELDS(DN_FIELD(Pair, told)));
DN_TYPE_DEFINE(Entrance, DN_FIELDS(DN_FIELD(Pair, told)));
DN_TYPE_DEFINE(Progress, DN_FIELDS(DN_FIELD(Pair, told)));
DN_TYPE_DEFINE(Unsaved);

TEST(a_games_check_finds_each_member_that_a_description_leaves_out) {
    static const dn_scene_desc title = {.name = "title", .state = DN_TYPE(Unsaved)};
    static const dn_scene_desc level = {
        .name = "level", .args = DN_TYPE(Entrance), .state = DN_TYPE(Progress)};
    dn_app_desc game = {.scenes = {&title, &level}, .components = {DN_TYPE(Gear)}};

    assert_int_equal(RIG_MAIN(&game, "--check"), 1);
    assert_logged_once("Gear has a member at offset 4");
    assert_logged_once("Entrance has a member at offset 4");
    assert_logged_once("Progress has a member at offset 4");
    assert_int_equal(test_count_logged("Unsaved"), 0);
}

TEST(a_clip_that_a_prefab_names_must_be_in_its_set) {
    write_halves("a.png", 2, 2, DN_WHITE, DN_WHITE);
    write_json("a.clips.json", "{'image': 'a.png', 'cell': [1, 1], 'clips': {'go': {'count': 1}}}");
    write_json("a.prefab.json",
               "{'components': {'animator': {'clips': 'a.clips.json', 'clip': 'go'}}}");
    write_json("b.prefab.json", "{'children': {'leg': {'base': 'a.prefab.json', "
                                "'components': {'animator': {'clip': 'goo'}}}}}");

    assert_int_equal(dunlin("check ."), 1);
    assert_contains(output, "b.prefab.json: children.leg.components.animator.clip: "
                            "unknown clip \"goo\" (the nearest is \"go\")");
    assert_contains(output, ": 1 error,");
}

TEST(maps_and_tilesets_are_checked_with_what_they_name) {
    test_write("a.TSX",
               "<tileset name='a' tilewidth='8' tileheight='8' tilecount='1' columns='1'>\n"
               "<image source='none.png' width='8' height='8'/></tileset>");
    test_write("b.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='8' "
                        "tileheight='8'>\n<tileset firstgid='1' source='none.tsx'/></map>");

    assert_int_equal(dunlin("check ."), 1);
    assert_contains(output, "a.TSX:2: ");
    assert_contains(output, "none.png: no such file");
    assert_contains(output, "b.tmx:2: ");
    assert_contains(output, "none.tsx: no such file");
}
