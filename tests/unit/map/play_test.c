/* A map in a running scene: its cells, changes to them, and the entities made of its objects. */
#include "unit/map/cove.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define ENDLESS(grid) \
    MAP_OF(grid " infinite='1' height='3'", SHEET LAYER_OF("name='ground' offsetx='3'", ""))
#define OBJECTS(objects) MAP(1, 1, SHEET "<objectgroup name='life'>" objects "</objectgroup>")
#define CRAB(id, properties) \
    "<object id='" #id "' type='Crab'><properties>" properties "</properties></object>"
#define FRIEND(id, other) CRAB(id, "<property name='friend' type='object' value='" #other "'/>")

static const char *const grids[] = {
    ENDLESS("orientation='orthogonal' tilewidth='35' tileheight='7'"),
    ENDLESS("orientation='oblique' tilewidth='8' tileheight='8' skewx='3' skewy='-2'"),
    ENDLESS("orientation='isometric' tilewidth='16' tileheight='8'"),
    ENDLESS("orientation='staggered' tilewidth='16' tileheight='8' staggerindex='even'"),
    ENDLESS("orientation='staggered' tilewidth='16' tileheight='8' staggeraxis='x'"),
    ENDLESS("orientation='hexagonal' tilewidth='14' tileheight='16' hexsidelength='8'"),
    ENDLESS("orientation='hexagonal' tilewidth='16' tileheight='14' hexsidelength='8' "
            "staggeraxis='x' staggerindex='even'"),
};

static bool same_cell(dn_cell a, dn_cell b) {
    return a.x == b.x && a.y == b.y;
}

static uint64_t state_hash(void) {
    uint64_t hash = 0;

    assert_true(dn_registry_hash(cove.world, &hash));
    return hash;
}

static void open_with_crabs(void) {
    cove_open();
    test_write("prefabs/Crab.prefab.json",
               "{\"components\": {\"Crab\": {\"speed\": 1, \"gold\": 9}}}");
}

static const Crab *crab_of(int object) {
    const Crab *found = NULL;

    for (dn_iter it = DN_QUERY(cove.world, DN_READ(dn_from_map), DN_READ(Crab));
         dn_iter_each(&it);) {
        found = DN_ITEM(&it, dn_from_map)->object == object ? DN_ITEM(&it, Crab) : found;
    }

    assert_non_null(found);
    return found;
}

/* Between the middles of two cells that share an edge, the edge lies half way. */
static void check_cell(const dn_tiles *tiles, dn_cell cell, int sides) {
    dn_vec2 center = dn_cell_center(tiles, cell);
    dn_cell neighbors[6];

    assert_int_equal(dn_cell_neighbors(tiles, cell, neighbors), sides);

    for (int i = 0; i < sides; i++) {
        dn_vec2 other = dn_cell_center(tiles, neighbors[i]);
        dn_vec2 inside = dn_vec2_lerp(center, other, 0.48f);
        dn_cell_range near = dn_cells_in(tiles, (dn_rect){inside.x, inside.y, 0, 0});

        assert_true(same_cell(dn_cell_at(tiles, inside), cell));
        assert_true(same_cell(dn_cell_at(tiles, dn_vec2_lerp(center, other, 0.52f)), neighbors[i]));
        assert_true(cell.x >= near.x && cell.x < near.x + near.w);
        assert_true(cell.y >= near.y && cell.y < near.y + near.h);
    }
}

TEST(cells_and_points_convert_in_every_orientation) {
    cove_open();

    for (size_t i = 0; i < DN_COUNT_OF(grids); i++) {
        cove_place(grids[i]);
        dn_tiles tiles = cove_ground();

        for (int k = 0; k < 25; k++) {
            check_cell(&tiles, (dn_cell){k % 5 - 2, k / 5 - 2},
                       tiles.map->orientation == DN_ORIENTATION_HEXAGONAL ? 6 : 4);
        }

        assert_int_equal(dn_tile_get(&tiles, dn_cell_at(&tiles, (dn_vec2){NAN, INFINITY})), 0);
    }
}

TEST(cells_follow_the_position_and_the_offset) {
    cove_open();
    cove.level =
        dn_map_place(cove.world, cove_write(grids[0]), &(dn_map_desc){.position = {100, 0}});

    dn_tiles tiles = cove_ground();
    assert_vec2(dn_cell_center(&tiles, (dn_cell){1, -1}), 155.5, -3.5);
    assert_true(same_cell(dn_cell_at(&tiles, (dn_vec2){103 + 3 * 35, 21}), (dn_cell){3, 3}));
}

TEST(the_pose_of_a_tile_takes_its_shapes_to_the_world) {
    cove_open();
    cove_place(MAP(2, 1, SHEET_WITH("<tile id='0' type='Slope'/>") LAYER("0,2684354561")));

    /* Diagonal and then horizontal is a quarter turn clockwise. */
    dn_tiles tiles = cove_ground();
    dn_affine pose = dn_tile_pose(&tiles, (dn_cell){1, 0});
    assert_vec2(dn_affine_apply(pose, (dn_vec2){0, 0}), 8, 0);
    assert_vec2(dn_affine_apply(pose, (dn_vec2){4, 1}), 7, 4);
    assert_string_equal(dn_tile_info_at(&tiles, (dn_cell){1, 0})->class_name, "Slope");
}

TEST(a_change_belongs_to_one_placed_map) {
    cove_open();
    dn_id file = cove_write(MAP(2, 1, SHEET LAYER("1,2")));
    cove.level = dn_map_place(cove.world, file, NULL);
    dn_map_place(cove.world, file, &(dn_map_desc){.position = {0, 4}});

    dn_tiles tiles = cove_ground();
    uint64_t before = state_hash();

    assert_true(dn_tile_set(&tiles, (dn_cell){0, 0}, 0));
    uint64_t between = state_hash();
    assert_true(dn_tile_set(&tiles, (dn_cell){1, 0}, 3));

    assert_cells(2, 2, ".b rg");
    assert_true(before != between && between != state_hash());

    dn_destroy(cove.world, cove.level);
    assert_int_equal(dn_entity_count(cove.world), 1);
}

TEST(many_changes_agree_with_a_plain_array) {
    enum {
        SIDE = 200
    };
    static dn_tile expected[SIDE][SIDE];
    dn_random random = {7};

    cove_open();
    cove_place(grids[0]);
    dn_tiles tiles = cove_ground();

    for (int i = 0; i < 3000; i++) {
        int x = (int)(dn_random_bits(&random) % SIDE);
        int y = (int)(dn_random_bits(&random) % SIDE);

        expected[y][x] = i % 5;
        assert_true(dn_tile_set(&tiles, (dn_cell){x - 100, y - 100}, expected[y][x]));
    }

    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_int_equal(dn_tile_get(&tiles, (dn_cell){i % SIDE - 100, i / SIDE - 100}),
                         expected[i / SIDE][i % SIDE]);
    }
}

TEST(a_change_in_a_query_is_deferred) {
    cove_open();
    cove_place(MAP(1, 1, SHEET LAYER("1")));
    dn_tiles tiles = cove_ground();

    for (dn_iter it = DN_QUERY(cove.world, DN_READ(dn_tilemap)); dn_iter_each(&it);) {
        assert_true(dn_tile_set(&tiles, (dn_cell){0, 0}, 2));
        assert_int_equal(dn_tile_get(&tiles, (dn_cell){0, 0}), 1);
    }

    dn_registry_flush(cove.world);
    assert_int_equal(dn_tile_get(&tiles, (dn_cell){0, 0}), 2);
}

TEST(misuse_is_refused) {
    cove_open();
    cove_place(OBJECTS(""));
    assert_null(dn_map_tiles(cove.world, cove.level, "life").layer);
    assert_logged("\"life\" is not a tile layer");

    cove_place(MAP(1, 1, SHEET LAYER("1")));
    dn_tiles tiles = cove_ground();
    assert_false(dn_tile_set(&tiles, (dn_cell){1, 0}, 1));
    assert_error("outside the map");
    assert_false(dn_tile_set(&tiles, (dn_cell){0, 0}, 5));
    assert_logged("no tileset of the map has tile 5");

    tiles = dn_map_tiles(cove.world, DN_NO_ENTITY, "ground");
    assert_logged("not a placed map");
    assert_int_equal(dn_tile_get(&tiles, (dn_cell){0, 0}), 0);
    assert_false(dn_tile_set(NULL, (dn_cell){0, 0}, 1));
    assert_logged("not those of a placed map");

    assert_true(dn_entity_is_null(dn_map_place(NULL, 1, NULL)));
    assert_logged("needs a scene's registry");
    assert_true(dn_entity_is_null(dn_map_place(cove.world, dn_asset("gone.tmx"), NULL)));
    assert_error("gone.tmx");
}

TEST(a_class_names_a_prefab_and_properties_override_its_fields) {
    open_with_crabs();
    cove_place(OBJECTS(
        "<object id='1' name='Ada' type='Crab' x='10' y='20' width='4' height='2' rotation='90'>"
        "<properties><property name='speed' type='float' value='2.5'/>"
        "<property name='Crab' type='class'><properties>"
        "<property name='angry' type='bool' value='true'/></properties></property>"
        "<property name='shell' type='color' value='#80112233'/>"
        "<property name='friend' type='object' value='2'/>"
        "<property name='_note' value='for the designer'/></properties></object>" CRAB(
            2, "<property name='gold' type='int' value='-4'/>")));

    dn_entity ada = dn_find_entity(cove.world, "Ada");
    const Crab *crab = DN_GET(cove.world, ada, Crab);

    assert_true(crab->speed == 2.5f && crab->gold == 9 && crab->angry);
    assert_true(same_color(crab->shell, (dn_color){0x11, 0x22, 0x33, 0x80}));
    assert_int_equal(DN_GET(cove.world, crab->friend, Crab)->gold, -4);
    assert_int_equal(DN_GET(cove.world, crab->friend, dn_from_map)->object, 2);
    assert_vec2(DN_GET(cove.world, ada, dn_transform)->position, 9, 22);
    assert_near(DN_GET(cove.world, ada, dn_transform)->rotation, DN_PI / 2, 1e-6);
}

TEST(an_unset_colour_leaves_the_prefabs_but_a_transparent_one_replaces_it) {
    cove_open();
    test_write("Crab.prefab.json", "{\"components\": {\"Crab\": {\"shell\": \"#ff0000\"}}}");
    cove_place(OBJECTS(CRAB(1, "<property name='shell' type='color' value=''/>")
                           CRAB(2, "<property name='shell' type='color' value='#00000000'/>")));

    assert_true(same_color(crab_of(1)->shell, RED));
    assert_true(same_color(crab_of(2)->shell, (dn_color){0}));
}

static bool skip_keys(dn_map_object_call *spawn) {
    spawn->skip = strcmp(spawn->object->name, "key") == 0;
    return true;
}

TEST(a_link_to_an_object_without_a_prefab_marks_its_place_unless_the_hook_skipped_it) {
    open_with_crabs();
    dn_id file = cove_write(OBJECTS(FRIEND(1, 11) FRIEND(2, 11) FRIEND(3, 12) FRIEND(4, 13) FRIEND(
        5, 14) "<object id='11' name='home' x='30' y='40'><point/></object>"
               "<object id='12' x='10' y='20' width='4' height='2' rotation='90'/>"
               "<object id='13' gid='1' x='0' y='0' width='4' height='4'/>"
               "<object id='14' name='key' type='Crab'/>"
               "<object id='15' name='unused'><point/></object>"));
    dn_map_place(cove.world, file, &(dn_map_desc){.position = {0, 4}, .on_object = skip_keys});

    dn_entity home = dn_find_entity(cove.world, "home");
    assert_true(dn_entity_equal(crab_of(1)->friend, home) &&
                dn_entity_equal(crab_of(2)->friend, home));
    assert_vec2(DN_GET(cove.world, home, dn_transform)->position, 30, 44);
    assert_int_equal(DN_GET(cove.world, home, dn_from_map)->object, 11);

    const dn_transform *turned = DN_GET(cove.world, crab_of(3)->friend, dn_transform);
    assert_vec2(turned->position, 9, 26);
    assert_near(turned->rotation, DN_PI / 2, 1e-6);

    assert_true(dn_alive(cove.world, crab_of(4)->friend));
    assert_cells(1, 1, "r");

    assert_true(dn_entity_is_null(crab_of(5)->friend));
    assert_true(dn_entity_is_null(dn_find_entity(cove.world, "unused")));
}

TEST(an_object_that_does_not_fit_its_prefab_fails_the_whole_map) {
    static const char *const cases[][2] = {
        {OBJECTS(CRAB(1, "") CRAB(2, "<property name='sped' value='1'/>")), "nearest is \"speed\""},
        {OBJECTS(CRAB(1, "") CRAB(2, "<property name='gold' value='lots'/>")), "gold"},
        {OBJECTS(CRAB(2, "<property name='friend' type='object' value='7'/>")), "does not exist"},
        {OBJECTS(CRAB(2, "<property name='gold' type='list'/>")), "gold: expected a"},
    };

    open_with_crabs();
    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_true(dn_entity_is_null(dn_map_place(cove.world, cove_write(cases[i][0]), NULL)));
        assert_error(".tmx: layer \"life\", object 2: ");
        assert_error(cases[i][1]);
        assert_int_equal(dn_entity_count(cove.world), 0);
    }
}

TEST(a_class_without_a_prefab_is_warned_of_once) {
    cove_open();
    cove_place(OBJECTS(CRAB(1, "") CRAB(2, "")));
    assert_logged_once("the class \"Crab\" has no prefab");
    assert_int_equal(dn_entity_count(cove.world), 1);
}

static bool choose(dn_map_object_call *spawn) {
    rig_note("%d", spawn->object->id);
    spawn->skip = spawn->object->id == 1;

    if (spawn->object->id == 2) {
        spawn->entity = DN_SPAWN(spawn->world, DN_VALUE(Crab, {.gold = 100}));
    }

    return spawn->object->id != *(int *)spawn->user || dn_fail("not today");
}

TEST(a_hook_may_skip_an_object_or_make_its_entity) {
    open_with_crabs();

    int fails_at = 3;
    dn_map_desc desc = {.on_object = choose, .user = &fails_at};
    dn_id map = cove_write(OBJECTS(
        CRAB(1, "") CRAB(2, "") CRAB(3, "<property name='friend' type='object' value='2'/>")));

    assert_true(dn_entity_is_null(dn_map_place(cove.world, map, &desc)));
    assert_error("object 3: not today");
    assert_notes("1 2 3");
    assert_int_equal(dn_entity_count(cove.world), 0);

    fails_at = 0;
    dn_map_place(cove.world, map, &desc);
    assert_int_equal(DN_COUNT(cove.world, DN_WITH(Crab)), 2);

    int gold_of_friends = 0;
    for (dn_iter it = DN_QUERY(cove.world, DN_READ(Crab)); dn_iter_each(&it);) {
        const Crab *friend = DN_GET(cove.world, DN_ITEM(&it, Crab)->friend, Crab);
        gold_of_friends += friend ? friend->gold : 0;
    }

    assert_int_equal(gold_of_friends, 100);
}

#define CRAB_TILE_MAP                                                                       \
    MAP(3, 1,                                                                               \
        SHEET_WITH("<tile id='0' type='Crab'><animation><frame tileid='1' duration='100'/>" \
                   "<frame tileid='2' duration='100'/></animation></tile>")                 \
            LAYER("0,0,4") "<objectgroup><object id='1' name='Bo' gid='1' y='4'/></objectgroup>")

TEST(a_tile_object_that_is_spawned_takes_its_picture_along) {
    open_with_crabs();
    cove_place(CRAB_TILE_MAP);
    assert_cells(3, 1, "g.y");

    dn_entity crab = dn_find_entity(cove.world, "Bo");
    dn_teleport(cove.world, crab, (dn_vec2){6, 2});
    rig_frames(cove.app, 7);
    assert_cells(3, 1, ".by");

    dn_destroy(cove.world, crab);
    assert_cells(3, 1, "..y");
}

#define CRABS(order)                                                  \
    "<objectgroup draworder='" order "'>"                             \
    "<object id='1' type='Crab' gid='2' y='8' width='8' height='8'/>" \
    "<object id='2' type='Crab' gid='1' y='4' width='4' height='4'/></objectgroup>"

TEST(spawned_tile_objects_overlap_in_their_layers_drawing_order) {
    open_with_crabs();
    cove_place(MAP(1, 1, SHEET CRABS("topdown")));
    assert_cells(2, 2, "gg gg");

    open_with_crabs();
    cove_place(MAP(1, 1, SHEET CRABS("index")));
    assert_cells(2, 2, "rg gg");
}

TEST(a_save_carries_changes_rules_and_spawned_objects) {
    open_with_crabs();
    cove_place(CRAB_TILE_MAP);

    dn_tiles tiles = cove_ground();
    dn_tile_set(&tiles, (dn_cell){1, 0}, 4);
    dn_map_rule_for(cove.world, cove.level, "ground")->tint = RED;
    dn_destroy(cove.world, dn_find_entity(cove.world, "Bo"));
    assert_true(dn_scene_save(cove.scene, "slot"));

    dn_tile_set(&tiles, (dn_cell){2, 0}, 0);
    assert_true(dn_scene_load(cove.scene, "slot"));
    rig_frames(cove.app, 1);
    cove.scene = dn_app_scene(cove.app, 0);
    cove.world = cove.scene->world;
    assert_cells(3, 1, ".rr");

    tiles = cove_ground();
    assert_true(dn_tile_set(&tiles, (dn_cell){0, 0}, 4));
    assert_cells(3, 1, "rrr");
}

static void assert_reloads(const char *expected) {
    assert_true(dn_resources_reload(dn_app_resources(cove.app)) > 0);
    assert_cells(4, 1, expected);
}

TEST(a_map_reloads_with_its_tilesets_templates_and_images_and_keeps_its_changes) {
    cove_open();
    cove_image("keyed.png", 2, 4, "wb");
    test_write("t.tsx",
               "<tileset tilewidth='4' tileheight='4'><image source='sheet.png'/></tileset>");
    test_write("o.tx", "<template><tileset source='t.tsx'/><object gid='1'/></template>");
    cove_place(MAP(2, 1,
                   "<tileset firstgid='1' source='t.tsx'/>" LAYER(
                       "1,1") "<objectgroup><object "
                              "template='o.tx' x='8' y='4'/></objectgroup>"));

    dn_tiles tiles = cove_ground();
    dn_tile_set(&tiles, (dn_cell){1, 0}, 2);
    assert_cells(4, 1, "rgr.");

    test_write("o.tx", "<template><tileset source='t.tsx'/><object gid='2' width='8'/></template>");
    assert_reloads("rggg");

    test_write("t.tsx", "<tileset tilewidth='4' tileheight='4'>"
                        "<image source='keyed.png' trans='ff00ff'/></tileset>");
    assert_reloads("wbbb");

    cove_image("keyed.png", 3, 4, "myr");
    assert_reloads(".yyy");

    test_write("t.tsx", "<tileset tilew");
    assert_int_equal(dn_resources_reload(dn_app_resources(cove.app)), 0);
    assert_logged("t.tsx:1");
    assert_cells(4, 1, ".yyy");
}

TEST(a_line_that_objects_refer_to_becomes_one_path) {
    open_with_crabs();
    cove_place(OBJECTS(CRAB(1, "<property name='friend' type='object' value='3'/>") CRAB(
        2, "<property name='friend' type='object' value='3'/>") "<object id='3' name='beat' x='5' "
                                                                "y='6'><polyline points='0,0 "
                                                                "30,40'/></object>"));
    dn_entity beat = dn_find_entity(cove.world, "beat");

    assert_int_equal(DN_COUNT(cove.world, DN_WITH(dn_path)), 1);
    assert_int_equal(DN_COUNT(cove.world, DN_WITH(Crab)), 2);
    assert_vec2(dn_path_at(cove.world, beat, 25), 20, 26);

    for (dn_iter it = DN_QUERY(cove.world, DN_READ(Crab)); dn_iter_each(&it);) {
        assert_true(dn_entity_equal(DN_ITEM(&it, Crab)->friend, beat));
    }
}
