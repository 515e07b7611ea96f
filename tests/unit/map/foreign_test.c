/* Maps that were made with no thought of this engine. */
#include "unit/map/cove.h"

#include "data/json.h"

#include <string.h>

#define OBJECTS_OF(attributes, objects) "<objectgroup " attributes ">" objects "</objectgroup>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define FLAG(name, value) "<property name='" name "' type='bool' value='" #value "'/>"

static void place_with(const char *text, const dn_map_solid_desc *solids, int count) {
    cove.level = dn_map_place(cove.world, cove_write(text),
                              &(dn_map_desc){.solids = solids, .solid_count = count});
    assert_true(dn_alive(cove.world, cove.level));
}

/* A # for each of the first four cells in which a ray from above is stopped. */
static const char *walls_of(uint32_t mask) {
    static char cells[5];

    rig_frames(cove.app, 1);
    for (int i = 0; i < 4; i++) {
        float x = (float)i * 4 + 2;
        dn_hit hit = dn_cast(cove.world, (dn_vec2){x, -5}, (dn_vec2){x, 3}, mask, NULL);

        cells[i] = dn_entity_is_null(hit.entity) ? '.' : '#';
    }

    return cells;
}

#define assert_walls(expected) assert_string_equal(walls_of(DN_ALL_LAYERS), expected)
#define SET_SOLID(...) \
    assert_true(dn_map_set_solid(cove.world, cove.level, &(dn_map_solid_desc){__VA_ARGS__}))

TEST(rules_choose_by_layer_class_property_and_tile) {
    static const int ids[] = {3, 0};
    static const struct {
        dn_map_solid_desc rule;
        const char *walls;
    } cases[] = {
        {{.layer = "a"}, "###."},
        {{.layer = "a#2"}, "..#."},
        {{.layer = "group"}, "..##"},
        {{.class_name = "rock"}, ".#.."},
        {{.property = "collides"}, "..#."},
        {{.tileset = "s", .tile_ids = ids, .tile_id_count = 2}, "#..#"},
        {{.layer = "b", .tile_ids = ids, .tile_id_count = 2}, "...#"},
        {{.tileset = "other"}, "...."},
        {{.layer = "other"}, "...."},
    };
    const char *const map = MAP(
        4, 1,
        SHEET_WITH("<tile id='0'>" PROPERTIES(
            FLAG("collides", false)) "</tile>"
                                     "<tile id='1' type='rock'/>"
                                     "<tile id='2'>" PROPERTIES(
                                         "<property name='collides' value='true'/>") "</tile>")
            LAYER_OF("name='a'", "1,2,0,0") "<group name='group'>" LAYER_OF("name='a'", "0,0,3,0")
                LAYER_OF("name='b'", "0,0,0,4") "</group>");

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        cove_open();
        place_with(map, &cases[i].rule, 1);
        assert_walls(cases[i].walls);
    }
}

TEST(a_later_rule_wins_over_an_earlier_one_and_over_the_file) {
    cove_open();
    cove_place(MAP(4, 1,
                   SHEET_WITH("<tile id='0'>" PROPERTIES(
                       FLAG("solid", true)) "</tile>"
                                            "<tile id='1' type='rock'/>") LAYER("1,2,3,0")));
    assert_walls("#...");
    SET_SOLID(.layer = "ground", .passable = true);
    assert_walls("....");
    SET_SOLID(.class_name = "rock", .collision_layers = 4);
    assert_walls(".#..");
    assert_string_equal(walls_of(1), "....");

    for (int i = 0; i < 2 * DN_MAP_SOLID_LIMIT; i++) {
        SET_SOLID(.layer = "ground");
    }

    assert_string_equal(walls_of(1), "###.");
    assert_false(dn_map_set_solid(cove.world, cove.level, &(dn_map_solid_desc){.layer = "grond"}));
    assert_logged("ground");
    assert_false(dn_map_set_solid(cove.world, cove.level, &(dn_map_solid_desc){.one_way = true}));
    assert_logged("must name");
}

TEST(objects_that_a_rule_makes_solid_are_not_entities) {
    cove_open();
    test_write("wall.prefab.json", "{\"components\": {\"Crab\": {}}}");
    place_with(MAP(4, 1,
                   OBJECTS_OF("", "<object type='wall' width='4' height='4'/>"
                                  "<object x='4' width='4' height='4'/>"
                                  "<object type='fence' x='8' width='4' height='4'/>")),
               (dn_map_solid_desc[]){{.class_name = "wall"}, {.class_name = "fence"}}, 2);
    assert_walls("#.#.");
    assert_int_equal(dn_entity_count(cove.world), 1);
    assert_int_equal(test_count_logged("no prefab"), 0);
}

TEST(navigation_follows_the_rules) {
    cove_open();
    cove_place(MAP(4, 1, SHEET LAYER("0,1,0,0")));
    dn_entity grid = dn_nav_grid_from_map(cove.world, cove.level, "solid");

    assert_true(dn_nav_cost(cove.world, grid, (dn_cell){1, 0}) > 0);
    SET_SOLID(.layer = "ground");
    assert_int_equal(dn_nav_cost(cove.world, grid, (dn_cell){1, 0}), 0);
    assert_true(dn_nav_cost(cove.world, grid, (dn_cell){2, 0}) > 0);
}

TEST(rules_are_rewound_and_saved) {
    dn_snapshot *before = dn_snapshot_create();

    cove_open();
    cove_place(MAP(4, 1, SHEET LAYER("1,0,0,1")));
    assert_true(dn_scene_capture(cove.scene, before));
    SET_SOLID(.layer = "ground");
    rig_run(cove.app, "save slot");
    assert_true(dn_scene_restore(cove.scene, before));
    assert_walls("....");

    rig_run(cove.app, "load slot");
    cove.world = dn_app_scene(cove.app, 0)->world;
    assert_walls("#..#");
    dn_snapshot_destroy(before);
}

TEST(layers_that_share_a_name_are_numbered) {
    static const char *const names[] = {"a#1", "a#2", "a#3", "b"};

    cove_open();
    cove_place(MAP(1, 1,
                   SHEET LAYER_OF("name='a'", "1") LAYER_OF("name='a#2'", "2")
                       LAYER_OF("name='a'", "3") LAYER_OF("name='b'", "4")));

    for (int i = 0; i < 4; i++) {
        dn_tiles tiles = dn_map_tiles(cove.world, cove.level, names[i]);

        assert_int_equal(dn_tile_get(&tiles, (dn_cell){0, 0}), i + 1);
        assert_string_equal(dn_map_layer_at(tiles.map, i)->unique_name, names[i]);
    }
}

TEST(hexagons_of_odd_height_are_not_rounded) {
    cove_open();
    const dn_map *map =
        cove_load(MAP_OF("orientation='hexagonal' width='2' height='40' tilewidth='56' "
                         "tileheight='65' hexsidelength='33'",
                         ""));

    assert_near(map->bounds.h, 40 * (16 + 33) + 16, 0);
    assert_near(map->bounds.w, 2 * 56 + 28, 0);
}

#define CRAB_AT(x) "<object type='Crab' gid='2' x='" #x "' y='4'/>"

TEST(an_entity_is_drawn_between_the_layers_round_its_object) {
    cove_open();
    test_write("Crab.prefab.json", "{\"components\": {\"Crab\": {}}}");
    cove_place(MAP(3, 1,
                   SHEET LAYER("1,1,1") OBJECTS_OF("", CRAB_AT(0) CRAB_AT(4))
                       LAYER_OF("name='roof'", "0,3,0")));
    assert_cells(3, 1, "gbr");

    /* Until the game says otherwise. */
    for (dn_iter it = DN_QUERY(cove.world, DN_WRITE(dn_sprite)); dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, dn_sprite)->layer = 1;
    }

    assert_cells(3, 1, "ggr");
}

TEST(an_entity_is_drawn_with_its_layers_parallax) {
    cove_open();
    test_write("Crab.prefab.json", "{\"components\": {\"Crab\": {}}}");
    cove_place(MAP(
        1, 1, SHEET OBJECTS_OF("parallaxx='0.75'", CRAB_AT(0) "<object gid='1' x='4' y='4'/>")));

    /* The view's middle is 48 pixels from the origin, and a quarter of that is three cells. */
    assert_cells(6, 1, "...gr.");
    dn_entity crab = DN_FIRST(cove.world, DN_WITH(Crab));
    assert_vec2(DN_GET(cove.world, crab, dn_transform)->position, 2, 2);

    DN_REMOVE(cove.world, crab, dn_from_map);
    assert_cells(6, 1, "g...r.");
}

TEST(a_light_moves_with_the_parallax_of_its_entity) {
    cove_open();
    test_write("Lamp.prefab.json", "{\"components\": {\"light\": {\"radius\": 8}}}");
    cove_place(MAP(6, 1,
                   SHEET LAYER("2,2,2,2,2,2")
                       OBJECTS_OF("parallaxx='0.75'", "<object type='Lamp' x='2' y='2'/>")));
    DN_SPAWN(cove.world, DN_VALUE(dn_ambient_light, {dn_rgb(0)}));

    cove_draw();
    assert_true(cove_pixel(14, 2).g > 128);
    assert_int_equal(cove_pixel(2, 2).g, 0);
}

static int count_green(int left, int right) {
    int count = 0;

    for (int i = 0; i < (right - left) * COVE_HEIGHT; i++) {
        count += cove_pixel(left + i / COVE_HEIGHT, i % COVE_HEIGHT).g > 128;
    }

    return count;
}

TEST(text_is_drawn_where_it_is_aligned_in_its_box) {
    cove_open();
    cove_place(
        MAP(1, 1,
            OBJECTS_OF("name='signs'",
                       "<object x='8' width='72' height='40'>"
                       "<text color='#00ff00' halign='right' underline='1'>Hi</text></object>")));
    cove_draw();
    assert_int_equal(count_green(0, 56) + count_green(81, COVE_WIDTH), 0);
    assert_true(count_green(56, 81) > 20);

    dn_map_rule_for(cove.world, cove.level, "signs")->visible = false;
    cove_draw();
    assert_int_equal(count_green(0, COVE_WIDTH), 0);
}

#define SIGN(attributes, text)                                                       \
    MAP(1, 1,                                                                        \
        OBJECTS_OF("", "<object x='8' width='80' height='64'><text color='#00ff00' " \
                       "pixelsize='22' " attributes ">" text "</text></object>"))

static void draw_sign(const char *map) {
    cove_open();
    cove_place(map);
    cove_draw();
}

/* How many pixels of a row the text covers, and where the middle of those is. */
typedef struct ink {
    double width, middle;
} ink;

static ink ink_in_row(int y) {
    double sum = 0, moment = 0;

    for (int x = 0; x < COVE_WIDTH; x++) {
        sum += cove_pixel(x, y).g;
        moment += cove_pixel(x, y).g * x;
    }

    return (ink){sum / 255, sum > 0 ? moment / sum : 0};
}

/* Open Sans has an ascent of 1.07 ems in a line of 1.36, so the baselines are at 23.5 and 53.5. */
TEST(each_line_of_italic_text_leans_twelve_degrees_from_its_baseline) {
    draw_sign(SIGN("", "lllll&#10;lllll"));
    double upright = ink_in_row(20).middle;
    assert_near(ink_in_row(10).middle, upright, 0.1);

    draw_sign(SIGN("italic='1'", "lllll&#10;lllll"));
    for (int top = 0; top <= 30; top += 30) {
        assert_near(ink_in_row(top + 20).middle - upright, 3 * 0.2126, 0.4);
        assert_near(ink_in_row(top + 10).middle - upright, 13 * 0.2126, 0.4);
    }
}

/* Two l's and three spaces are 30 pixels wide, and the stems cover under 6 of them. */
TEST(bold_text_is_thicker_and_rules_run_under_and_through_text) {
    draw_sign(SIGN("", "l   l"));
    double plain = ink_in_row(16).width;
    assert_true(plain < 6 && ink_in_row(25).width == 0);

    draw_sign(SIGN("bold='1'", "l   l"));
    assert_true(ink_in_row(16).width > plain + 1.5);

    draw_sign(SIGN("underline='1'", "l   l"));
    assert_near(ink_in_row(25).width + ink_in_row(26).width, 45, 17);
    assert_near(ink_in_row(16).width, plain, 0);

    draw_sign(SIGN("strikeout='1'", "l   l"));
    assert_true(ink_in_row(16).width > 25 || ink_in_row(17).width > 25);
    assert_near(ink_in_row(25).width, 0, 0);
}

static const char project[] =
    "{\"propertyTypes\": ["
    "{\"name\": \"Crab\", \"type\": \"class\", \"useAs\": [\"object\"], \"members\": ["
    " {\"name\": \"gold\", \"type\": \"int\", \"value\": 7},"
    " {\"name\": \"speed\", \"type\": \"float\", \"value\": 2},"
    " {\"name\": \"note\", \"type\": \"string\", \"value\": \"fits no field\"},"
    " {\"name\": \"_loot\", \"type\": \"class\", \"propertyType\": \"Loot\", \"value\": {\"a\": "
    "5}}]},"
    "{\"name\": \"Loot\", \"type\": \"class\", \"members\": ["
    " {\"name\": \"a\", \"type\": \"int\", \"value\": 1},"
    " {\"name\": \"b\", \"type\": \"int\", \"value\": 2},"
    " {\"name\": \"glow\", \"type\": \"color\", \"value\": \"\"},"
    " {\"name\": \"more\", \"type\": \"class\", \"propertyType\": \"Loot\", \"value\": {}}]},"
    "{\"name\": \"Wall\", \"type\": \"class\", \"useAs\": [\"tile\"], \"members\": ["
    " {\"name\": \"solid\", \"type\": \"bool\", \"value\": true}]}]}";

TEST(classes_have_the_defaults_of_the_nearest_project) {
    cove_open();
    cove_image("maps/deep/sheet.png", 2, 4, "rgby");
    test_write("maps/game.tiled-project", project);
    test_write("Crab.prefab.json", "{\"components\": {\"Crab\": {\"gold\": 1}}}");
    test_write("maps/deep/a.tmx",
               MAP(4, 1,
                   SHEET_WITH("<tile id='0' type='Wall'/>") LAYER_OF("class='Wall'", "1,2,0,0")
                       OBJECTS_OF("", "<object id='1' type='Crab'>" PROPERTIES(
                                          "<property name='speed' value='9'/>") "</object>")));

    dn_entity level = dn_map_place(cove.world, dn_asset("maps/deep/a.tmx"), NULL);
    const Crab *crab = DN_GET(cove.world, DN_FIRST(cove.world, DN_WITH(Crab)), Crab);
    const dn_map_object *object = dn_map_object_with_id(dn_map_of(cove.world, level), 1);

    assert_int_equal(crab->gold, 7);
    assert_near(crab->speed, 9, 0);
    assert_near(dn_property_number(&object->properties, "_loot.a", 0), 5, 0);
    assert_near(dn_property_number(&object->properties, "_loot.b", 0), 2, 0);
    assert_walls("#...");
    assert_logged_once("\"gold\" is 7 by its class");

    /* A prefab that agrees, or leaves the field out, loses nothing. */
    test_write("Crab.prefab.json", "{\"components\": {\"Crab\": {\"gold\": 7}}}");
    test_write("maps/b.tmx", MAP(1, 1, OBJECTS_OF("", "<object id='1' type='Crab'/>")));
    assert_true(dn_resources_reload(dn_app_resources(cove.app)) > 0);
    assert_true(dn_alive(cove.world, dn_map_place(cove.world, dn_asset("maps/b.tmx"), NULL)));
    assert_int_equal(test_count_logged("b.tmx"), 0);
}

TEST(a_post_at_a_corner_blocks_one_cell_of_a_grid) {
    cove_open();
    cove_place(
        MAP(2, 2, OBJECTS_OF("name='posts'", "<object x='3.2' y='3.2' width='1' height='1'/>")));
    assert_true(dn_map_set_solid(cove.world, cove.level, &(dn_map_solid_desc){.layer = "posts"}));

    dn_entity grid = dn_nav_grid_from_walls(cove.world, cove.level, DN_ALL_LAYERS, NULL);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(dn_nav_cost(cove.world, grid, (dn_cell){i % 2, i / 2}), i > 0);
    }

    assert_int_equal(dn_nav_find_cells(cove.world, grid, (dn_cell){1, 0}, (dn_cell){0, 1}, NULL, 0),
                     3);
}

TEST(a_project_tells_the_types_that_json_leaves_out) {
    cove_open();
    test_write("game.tiled-project", project);

    const dn_map *map = cove_load(
        "{\"orientation\": \"orthogonal\", \"width\": 1, \"height\": 1, \"tilewidth\": 4, "
        "\"tileheight\": 4, \"properties\": [{\"name\": \"loot\", \"type\": \"class\", "
        "\"propertytype\": \"Loot\", \"value\": {\"glow\": \"#ff00ff00\"}}]}");

    assert_true(same_color(dn_property_find(&map->properties, "loot.glow")->color, GREEN));
    assert_near(dn_property_number(&map->properties, "loot.a", 0), 1, 0);
}

static bool log_fault(const char *file, void *user) {
    (void)file;
    ++*(int *)user;
    dn_log(DN_LOG_ERROR, "%s", dn_error());
    return true;
}

TEST(a_check_is_told_of_every_fault_and_of_none_that_follows_from_another) {
    int passed = 0;

    cove_open();
    dn_json_observe_faults(log_fault, &passed);
    const dn_map *map = cove_load(MAP(
        2, 1,
        "<tileset firstgid='1' source='lost.tsx'/>\n" LAYER("1") "\n" LAYER("1,1") "\n" OBJECTS_OF(
            "", "<object x='left' y='top'><polygon points='1'/></object>\n<object "
                "template='lost.tx'/>\n") "<imagelayer><image "
                                          "source='lost.png'/"
                                          "></imagelayer>"));
    dn_json_observe_faults(NULL, NULL);

    assert_null(map);
    assert_error("lost.png");
    assert_int_equal(passed, 6);
    assert_logged_once("lost.tsx");
    assert_logged_once(":3: expected 2 by 1 tiles");
    assert_logged_once(":5: \"x\"");
    assert_logged_once(":5: \"y\"");
    assert_logged_once("expected x,y");
    assert_logged_once("lost.tx");
    assert_int_equal(test_count_logged("no tileset has"), 0);
}
