/* A check reports every fault of a file, once, and nothing that only follows from one. */
#include "unit/app/files.h"

#include <stdio.h>
#include <string.h>

typedef struct Health {
    float hp, max;
    int marks[3];
} Health;

DN_TYPE_DEFINE(Health, DN_FIELDS(DN_FIELD(Health, hp, .max = 10), DN_FIELD(Health, max),
                                 DN_ARRAY_FIELD(Health, marks)));

static const dn_scene_desc first = {.name = "first"};
static const dn_app_desc plain = {.scenes = {&first}, .components = {DN_TYPE(Health)}};

/* The game's check must log each of these once, and nothing else. */
#define assert_faults(game, ...) check_faults(game, (const char *[]){__VA_ARGS__, NULL})

static void check_faults(const dn_app_desc *game, const char *const *faults) {
    assert_int_equal(RIG_MAIN(game, "--check"), 1);

    for (; *faults; faults++) {
        if (test_count_logged(*faults) != 1) {
            test_clear_log();
            fail_msg("not logged once: %s", *faults);
        }
    }

    assert_int_equal(test_clear_log(), 0);
}

TEST(a_prefab_has_each_key_value_component_and_child_reported) {
    write_json(
        "a.prefab.json",
        "{'version': 'one', 'Health': {}, 'childern': 1, 'components': {'Helth': {},"
        "'Health': {'hp': 11, 'mxa': 1, 'marks': [0.5, 1, 'x']}, 'transform': 3,"
        "'sprite': {'tint': 'red', 'texture': 'none.png'}},"
        "'children': {'a/b': {}, 'gone': null, 'c': 1,"
        "'d': {'components': [], 'children': {'e': {'components': {'Health': {'hp': -1}}}}}}}");

    assert_faults(
        &plain, "version: expected a whole number", "\"Health\" is a component",
        "unknown key \"childern\"", "unknown component \"Helth\"", "Health.hp: 11 is outside",
        "unknown field \"mxa\"", "marks[0]: ", "marks[2]: ", "components.transform: expected",
        "sprite.tint: ", "none.png: no such file", "children.a/b: ", "unknown child \"gone\"",
        "children.c: expected an object", "children.d.components: expected an object",
        "children.d.children.e.components.Health.hp: -1");
}

TEST(a_bases_fault_is_not_blamed_on_the_prefabs_that_use_it) {
    write_json("a.prefab.json", "{'components': {'Health': {'hp': 11}}, 'children': {'x': {}}}");
    write_json("b.prefab.json", "{'base': 'a.prefab.json', 'children': {'x': null}}");
    write_json("c.prefab.json", "{'base': 'none.prefab.json', 'children': {'x': null},"
                                "'components': {'Health': {'hp': 12}}}");
    write_json("d.prefab.json", "{'bse': 'a.prefab.json', 'children': {'x': null}}");

    assert_faults(&plain, "hp: 11", "none.prefab.json: no such file", "hp: 12",
                  "unknown key \"bse\"");
}

TEST(a_ui_file_has_each_widget_reported_whether_it_fails_to_load_or_to_build) {
    write_json("a.ui.json",
               "{'bakc': 'quit', 'root': {'type': 'colum', 'id': 'a', 'children': ["
               "{'type': 'label', 'text': 1, 'text_size': -1, 'style': 'titl', 'layout':"
               "{'width': 'wide', 'gap': -1, 'padding': [1], 'columns': 99, 'flw': 'row'}},"
               "{'tpye': 'row', 'children': [{'type': 'buton', 'id': 'a'}]}, 7,"
               "{'type': 'slider', 'min': 5, 'max': 'ten'}, {'type': 'slider', 'min': 5, 'max': 1},"
               "{'type': 'dropdown', 'options': [1, 'b', 3], 'values': ['a', 'b', 'c']},"
               "{'type': 'row', 'id': 'a', 'children': {}}, {'text': 'lost'}]}}");
    write_json("b.ui.json", "{'roots': {'type': 'row'}}");

    assert_faults(&plain, "unknown key \"bakc\"", "root: unknown type \"colum\"",
                  "[0].text: ", "[0].text_size: -1", "unknown style \"titl\"",
                  "layout.width: ", "layout.gap: ", "layout.padding: ", "layout.columns: 99",
                  "unknown field \"flw\"", "unknown field \"tpye\"", "unknown type \"buton\"",
                  "children[1].children[0]: the ID \"a\" is in use", "[2]: expected an object",
                  "[3].max: expected a number", "[4]: max: 1 is outside",
                  "options[0]: ", "options[2]: ", "[6]: the ID \"a\" is in use",
                  "[6].children: expected an array", "[7].type: is missing",
                  "unknown key \"roots\"");
}

TEST(a_theme_with_faults_still_has_its_styles) {
    dn_app_desc game = {.scenes = {&first}, .config = "game.json"};
    write_json("game.json", "{'theme': 'a.theme.json'}");
    write_json("a.theme.json",
               "{'accent': 'red', 'radius': -1, 'styles': {"
               "'gold': {'base': 'buton', 'radius': -2, 'gap': -3, 'all': {'fill': 1}},"
               "'golden': {'base': 'gold'}, 'iron': {'bse': 'button'}, 'tin': 1, 'lead': {}}}");
    write_json("a.ui.json", "{'root': {'type': 'button', 'style': 'gold'}}");

    assert_faults(&game, "accent: ", "radius: -1", "unknown style \"buton\"", "gold.radius: -2",
                  "gold.gap: -3", "gold.all.fill: ", "unknown field \"bse\"",
                  "styles.tin: ", "styles.lead: a new style needs");
}

TEST(an_effect_has_each_field_reported) {
    write_json("a.particles.json", "{'rate': -1, 'shap': 'box', 'colors': ['a', '#ffffff', 'b'],"
                                   "'lifetime': {'min': -1}, 'size': {'max': -1}}");

    assert_faults(&plain, "rate: -1", "unknown field \"shap\"",
                  "colors[0]: ", "colors[2]: ", "lifetime: must not", "size: must not");
}

TEST(clips_with_faults_keep_their_names) {
    write_halves("a.png", 2, 2, DN_WHITE, DN_WHITE);
    write_json(
        "a.clips.json",
        "{'image': 'a.png', 'cell': [1, 1], 'clips': {'far': {'first': 9, 'count': 1},"
        "'go': {'cuont': 2, 'ms': [1, 2], 'mode': 'lop', 'events': [{'frame': 1, 'nam': 'a'}]},"
        "'hop': {'frames': [0, -1], 'ms': [1], 'events': [{'frame': 2, 'name': 3}]}}}");
    write_json("b.clips.json", "{'image': 'none.png', 'cel': [1, 1], 'margin': -1, 'clips':"
                               "{'a': {'count': 1}, 'b': {'count': 0}}}");
    write_json("a.prefab.json",
               "{'components': {'animator': {'clips': 'a.clips.json', 'clip': 'go'}}, 'children': {"
               "'x': {'components': {'animator': {'clips': 'a.clips.json', 'clip': 'fly'}}},"
               "'y': {'components': {'animator': {'clips': 'b.clips.json', 'clip': 'swim'}}}}}");

    assert_faults(&plain, "clips.far: frame 0", "unknown key \"cuont\"",
                  "go.mode: ", "unknown key \"nam\"", "hop.frames[1]: ", "1 durations for 2 frames",
                  "events[0].frame: 2", "events[0].name: ", "unknown key \"cel\"", "margin: -1",
                  "none.png: no such file", "clips.b.count: 0", "unknown clip \"fly\"",
                  "unknown clip \"swim\"");
}

#define ONE_PIXEL "'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}"

TEST(an_aseprite_export_has_each_frame_slice_and_tag_reported) {
    write_halves("a.png", 2, 2, DN_WHITE, DN_WHITE);
    write_json("a.json",
               "{'frames': [{'frame': {'x': 1, 'y': 0, 'w': 2, 'h': 1}, 'duration': -1}, 7,"
               "{" ONE_PIXEL ", 'duration': 'long'}], 'meta': {'size': 1, 'frameTags': ["
               "{'name': 'far', 'from': 0, 'to': 9}, {'from': 0, 'to': 0},"
               "{'name': 'odd', 'from': 'a', 'to': 0, 'direction': 'up', 'repeat': '-2'}],"
               "'slices': [{'name': 1}, {'name': 'hit', 'keys': [{'frame': -1}]}]}}");
    write_json("a.prefab.json", "{'components': {'animator': {'clips': 'a.json', 'clip': 'odd'}}}");

    assert_faults(
        &plain, "meta.size: ", "frames[0].frame: reaches outside",
        "frames[0].duration: ", "frames[1]: ", "frames[2].duration: ", "the tag \"far\"",
        "frameTags[1].name: ", "frameTags[2].from: ", "frameTags[2].direction: ",
        "frameTags[2].repeat: ", "slices[0].name: ", "keys[0].frame: ", "keys[0].bounds: ");
}

TEST(a_packed_sheet_and_its_clip_files_have_each_name_reported) {
    write_halves("a.png", 2, 2, DN_WHITE, DN_WHITE);
    write_json("a.json", "{'frames': {'run': {" ONE_PIXEL ", 'pivot': {'x': 'mid', 'y': 0}},"
                         "'hop': {'frame': {'x': 0, 'y': 1, 'w': 2, 'h': 1}, 'rotated': true}},"
                         "'animations': {'go': ['ran', 'run', 'hip'], 'stay': 1}, 'meta': {}}");
    write_json("b.json", "{'frames': {'run': {" ONE_PIXEL "}}, 'meta': {'image': 'a.png'}}");
    write_json("a.clips.json", "{'sheet': 'b.json', 'clips': {'a': {'files': ['rum', 'top']}}}");
    write_json("b.clips.json", "{'clips': {'a': {'pattern': 'lost#.png', 'count': 2}}}");

    assert_faults(&plain, "run.pivot.x: ", "hop.frame: reaches outside", "unknown frame \"ran\"",
                  "unknown frame \"hip\"", "animations.stay: ", "files[0]: unknown frame \"rum\"",
                  "files[1]: unknown frame \"top\"", "lost0.png: no such", "lost1.png: no such");
}

TEST(a_game_is_checked_in_spite_of_faults_in_its_config_and_manifest) {
    dn_app_desc game = {.scenes = {&first}, .config = "game.cfg", .manifest = "assets.json"};
    write_halves("a.png", 2, 2, DN_WHITE, DN_WHITE);
    write_json("game.cfg", "{'window': {'widht': 1, 'height': 0}, 'tick_rate': 0, 'input':"
                           "{'players': 0, 'dead_zone': 2, 'actions': {'jump': ['Spaec', 'pad:q'],"
                           "'fire': {'bindngs': 'F', 'fixed': 1}, 'duck': 3}}}");
    write_json("assets.json",
               "{'asets': 1, 'assets': {'one': {'path': 'a.png', 'filtre': 1}, 'two': 2,"
               "'three': {'path': 'a.png', 'kind': 'textur'}, 'four': {'pth': 'a.png'}}}");
    write_json("a.ui.json", "{'root': {'type': 'button', 'image': 'one', 'hover_image': 'two',"
                            "'pressed_image': 'three', 'disabled_image': 'four', 'wrap': 1}}");

    assert_faults(
        &game, "unknown field \"widht\"", "window.height: 0", "tick_rate: 0", "input.players: 0",
        "input.dead_zone: ", "jump[0]: ", "jump[1]: ", "unknown key \"bindngs\"",
        "fire.fixed: ", "actions.duck: ", "unknown key \"asets\"", "unknown field \"filtre\"",
        "assets.two: ", "assets.three: ", "assets.four: ", "root.wrap: ");

    assert_null(RIG_TRY(&game, "--seed=1"));
    assert_logged_once("game.cfg");
}

TEST(a_syntax_error_or_a_newer_version_ends_a_file) {
    write_json("a.particles.json", "{'rate': -1, 'burst': -1,}");
    write_json("b.particles.json", "{'version': 99, 'glitter': true}");

    assert_faults(&plain, "trailing comma", "99 is newer");
}

TEST(only_fifty_faults_of_a_file_are_listed) {
    char json[2000] = "{'children': {'last': 1";

    for (int i = 0; i < 99; i++) {
        snprintf(json + strlen(json), sizeof json - strlen(json), ", 'c%d': 1%s", i,
                 i == 98 ? "}}" : "");
    }

    write_json("a.prefab.json", json);
    write_json("b.particles.json", "{'rate': -1}");

    assert_int_equal(RIG_MAIN(&plain, "--check"), 1);
    assert_int_equal(test_count_logged("expected an object"), 50);
    assert_logged_once("a.prefab.json: has more than 50 faults");
    assert_logged_once("rate: -1");
}

static void *create_health(const dn_load *load) {
    Health health = {.hp = 1};
    bool is_loaded = dn_data_load(load->path, DN_TYPE(Health), &health);

    rig_note("%d %g", is_loaded, health.max);
    return is_loaded ? load->user : NULL;
}

static bool add_health_loader(dn_app *app) {
    dn_loader_desc loader = {"health", ".hp", .create = create_health, .user = app};
    return dn_resources_add_loader(dn_app_resources(app), &loader);
}

TEST(a_games_own_loader_is_never_given_half_of_a_file) {
    write_json("a.hp", "{'max': 5, 'hp': 11}");

    assert_faults((&(dn_app_desc){.scenes = {&first}, .start = add_health_loader}), "hp: 11");
    assert_notes("0 0");
}

TEST(a_null_character_is_explained_in_a_value_and_in_a_key) {
    write_json("a.json", "{'a': 'x\\u0000'}");
    write_json("b.json", "{'a\\u0000': 1}");

    assert_faults(&plain, "a.json:1:15: a string may not hold \\u0000",
                  "b.json:1:10: a string may not hold \\u0000");
}
