/* Painting with terrain sets. In each set here, a tile's ID has a bit for each point that has the
 * terrain, so the tile that a cell needs can be worked out from a picture of the map. */
#include "unit/map/cove.h"

#include <string.h>

enum {
    SIDE = 9,
    EDGES = 0x55,
    CORNERS = 0xaa,
};

static dn_tiles ground;

static bool is_blob(unsigned bits) {
    return (bits & CORNERS & ~(bits << 1 & (bits >> 1 | bits << 7))) == 0;
}

static void open_sheet(void) {
    cove_open();
    dn_texture_define(cove.scene->assets, &(dn_texture_desc){"all", .width = 64, .height = 68});
}

static void spawn_with(dn_tileset_desc tileset, dn_orientation orientation, bool stagger_x) {
    cove.level = dn_map_spawn(
        cove.world, &(dn_map_spawn_desc){SIDE, SIDE, false, 4, 4, .orientation = orientation,
                                         .stagger_x = stagger_x, .tilesets = {tileset},
                                         .layers = {{.name = "ground"}}});
    ground = cove_ground();
    assert_non_null(ground.layer);
}

static void open_set(unsigned points, dn_orientation orientation, bool stagger_x) {
    dn_terrain_tile tiles[256];
    int count = 0;

    for (unsigned bits = points == CORNERS; bits < 256; bits++) {
        if ((bits & ~points) == 0 && (points == CORNERS || is_blob(bits))) {
            tiles[count].id = (int)bits;

            for (int i = 0; i < 8; i++) {
                tiles[count].terrains[i] = bits >> i & 1;
            }

            count++;
        }
    }

    open_sheet();
    spawn_with((dn_tileset_desc){.texture = dn_asset("all"),
                                 .terrain_sets = {{"cave", {"wall"}, tiles, count}}},
               orientation, stagger_x);
}

static dn_cell_range at(int x, int y) {
    return (dn_cell_range){x, y, 1, 1};
}

static dn_tile tile_at(int x, int y) {
    return dn_tile_get(&ground, (dn_cell){x, y});
}

static bool picture[SIDE][SIDE];

static bool is_wall(int x, int y, bool outside) {
    return x >= 0 && y >= 0 && x < SIDE && y < SIDE ? picture[y][x] : outside;
}

static dn_tile expected_join(int x, int y, bool blob) {
    bool up = is_wall(x, y - 1, blob);
    bool right = is_wall(x + 1, y, blob);
    bool down = is_wall(x, y + 1, blob);
    bool left = is_wall(x - 1, y, blob);
    int corners = 2 * (up && right && is_wall(x + 1, y - 1, true)) +
                  8 * (down && right && is_wall(x + 1, y + 1, true)) +
                  32 * (down && left && is_wall(x - 1, y + 1, true)) +
                  128 * (up && left && is_wall(x - 1, y - 1, true));

    return picture[y][x] ? 1 + up + 4 * right + 16 * down + 64 * left + (blob ? corners : 0) : 0;
}

static void check_random_strokes(bool blob) {
    dn_random random = {3};

    open_set(blob ? EDGES | CORNERS : EDGES, DN_ORIENTATION_ORTHOGONAL, false);
    memset(picture, 0, sizeof picture);

    for (int stroke = 0; stroke < 300; stroke++) {
        int x = dn_random_int(&random, -1, SIDE);
        int y = dn_random_int(&random, -1, SIDE);
        int w = dn_random_int(&random, 1, 3);
        dn_cell_range cells = {x, y, w, dn_random_int(&random, 1, 2)};
        bool paints = dn_random_int(&random, 0, 1);

        assert_true((paints ? dn_tiles_paint : dn_tiles_erase)(&ground, cells, "wall"));
        for (int i = 0; i < SIDE * SIDE; i++) {
            if (i % SIDE >= x && i % SIDE < x + w && i / SIDE >= y && i / SIDE < y + cells.h) {
                picture[i / SIDE][i % SIDE] = paints;
            }
        }

        for (int i = 0; i < SIDE * SIDE; i++) {
            assert_int_equal(tile_at(i % SIDE, i / SIDE), expected_join(i % SIDE, i / SIDE, blob));
            assert_int_equal(
                dn_tile_has_terrain(&ground, (dn_cell){i % SIDE, i / SIDE}, "cave/wall"),
                picture[i / SIDE][i % SIDE]);
        }
    }
}

TEST(the_cells_of_a_blob_set_join_their_neighbours) {
    check_random_strokes(true);
}

TEST(so_do_those_of_an_edge_set) {
    check_random_strokes(false);
}

static const char *row_of_ids(int y, int count) {
    for (int x = 0; x < count; x++) {
        rig_note("%d", (int)(tile_at(x, y) & ~DN_TILE_FLAGS) - 1);
    }

    return rig_take_notes();
}

TEST(a_corner_set_spreads_into_the_cells_around_but_not_over_other_tiles) {
    open_set(CORNERS, DN_ORIENTATION_ORTHOGONAL, false);
    dn_tile_set(&ground, (dn_cell){0, 2}, 261);
    dn_tiles_paint(&ground, (dn_cell_range){1, 1, 2, 1}, "cave");

    assert_string_equal(row_of_ids(0, 5), "8 40 40 32 -1");
    assert_string_equal(row_of_ids(1, 5), "10 170 170 160 -1");
    assert_string_equal(row_of_ids(2, 5), "260 130 130 128 -1");

    dn_tiles_erase(&ground, at(3, 1), "wall");
    assert_string_equal(row_of_ids(0, 5), "8 40 32 -1 -1");
    assert_string_equal(row_of_ids(1, 5), "10 170 160 -1 -1");
}

/* On a slanted map, a tile's top edge is the one at its top right. */
TEST(on_a_slanted_map_edges_join_the_cells_that_lie_there) {
    static const dn_vec2 offsets[] = {{2, -2}, {2, 2}, {-2, 2}, {-2, -2}};

    for (int kind = 0; kind < 3; kind++) {
        open_set(EDGES, kind == 0 ? DN_ORIENTATION_ISOMETRIC : DN_ORIENTATION_STAGGERED, kind == 2);

        for (int i = 0; i < 8; i++) {
            dn_cell cell = {3 + i / 4, 3 + i / 4};
            dn_cell next =
                dn_cell_at(&ground, dn_vec2_add(dn_cell_center(&ground, cell), offsets[i % 4]));

            dn_tiles_erase(&ground, ground.map->cells, "wall");
            dn_tiles_paint(&ground, at(cell.x, cell.y), "wall");
            dn_tiles_paint(&ground, at(next.x, next.y), "wall");
            assert_int_equal(dn_tile_get(&ground, cell), 1 + (1 << 2 * (i % 4)));
            assert_int_equal(dn_tile_get(&ground, next), 1 + (1 << 2 * ((i + 2) % 4)));
        }
    }
}

static void open_file(const char *name, const char *text) {
    open_sheet();
    test_write(name, text);
    spawn_with((dn_tileset_desc){.file = dn_asset(name)}, DN_ORIENTATION_ORTHOGONAL, false);
}

#define TSX(body) \
    "<tileset name='t' tilewidth='4' tileheight='4'><image source='all'/>" body "</tileset>"
#define WANG(id, colors) "<wangtile tileid='" #id "' wangid='" colors "'/>"

static void assert_roads(void) {
    dn_tiles_paint(&ground, at(1, 1), "road");
    assert_int_equal(tile_at(1, 1), 1 + 7);

    /* The one end piece points up, and is turned for the others. */
    dn_tiles_paint(&ground, at(2, 1), "road");
    assert_int_equal(tile_at(1, 1), (1 + 5) | DN_TILE_FLIP_DIAGONAL | DN_TILE_FLIP_X);
    assert_int_equal(tile_at(2, 1), (1 + 5) | DN_TILE_FLIP_DIAGONAL | DN_TILE_FLIP_Y);

    dn_tiles_paint(&ground, (dn_cell_range){5, 0, 1, 3}, "road");
    assert_int_equal(tile_at(5, 0), (1 + 5) | DN_TILE_FLIP_X | DN_TILE_FLIP_Y);
    assert_int_equal(tile_at(5, 1), 1 + 6);
}

TEST(sets_are_read_from_xml_and_json_with_their_turns_and_lone_tiles) {
    open_file("t.tsx",
              TSX("<transformations rotate='1' preferuntransformed='1'/><wangsets>"
                  "<wangset name='ways' type='edge'><wangcolor name='road' tile='7'/>" WANG(
                      5, "1,1,0,0,0,0,0,0") WANG(6, "1,0,0,0,1,0,0,0") "</wangset></wangsets>"));
    assert_roads();

    open_file("t.tsj", "{\"name\": \"t\", \"tilewidth\": 4, \"tileheight\": 4, \"image\": \"all\","
                       "\"transformations\": {\"rotate\": true, \"preferuntransformed\": true},"
                       "\"wangsets\": [{\"name\": \"ways\", \"type\": \"edge\","
                       "\"colors\": [{\"name\": \"road\", \"tile\": 7}], \"wangtiles\": ["
                       "{\"tileid\": 5, \"wangid\": [1, 1, 0, 0, 0, 0, 0, 0]},"
                       "{\"tileid\": 6, \"wangid\": [1, 0, 0, 0, 1, 0, 0, 0]}]}]}");
    assert_roads();
}

TEST(variants_go_by_their_probability_and_their_place_alone) {
    dn_tile first[SIDE * SIDE];
    int counts[4] = {0};

    open_file("t.tsx",
              TSX("<tile id='1' probability='0.25'/><tile id='2' probability='0'/><wangsets>"
                  "<wangset name='land' type='corner'><wangcolor name='grass'/>" WANG(
                      0, "0,1,0,1,0,1,0,1") WANG(1, "0,1,0,1,0,1,0,1")
                      WANG(2, "0,1,0,1,0,1,0,1") "</wangset></wangsets>"));
    dn_tiles_paint(&ground, ground.map->cells, "grass");

    for (int i = 0; i < SIDE * SIDE; i++) {
        first[i] = tile_at(i % SIDE, i / SIDE);
        counts[first[i]]++;
        dn_tile_set(&ground, (dn_cell){i % SIDE, i / SIDE}, 0);
    }

    /* A fifth of 81 is 16, with a deviation of 3.6. */
    assert_in_range(counts[2], 6, 27);
    assert_int_equal(counts[1] + counts[2], SIDE * SIDE);

    for (int i = SIDE * SIDE; i-- > 0;) {
        dn_tiles_paint(&ground, at(i % SIDE, i / SIDE), "grass");
        assert_int_equal(tile_at(i % SIDE, i / SIDE), first[i]);
    }
}

TEST(a_faulty_set_is_a_warning_and_an_unknown_terrain_is_refused) {
    open_file(
        "t.tsx",
        TSX("<wangsets><wangset name='old'>" WANG(
            0, "0x10101010") "</wangset>"
                             "<wangset name='land'><wangcolor name='grass' probability='x'/>" WANG(
                                 0, "1,1,1") WANG(1, "2,0,0,0,0,0,0,0") WANG(999, "1,1,1,1,1,1,1,1")
                                 WANG(3, "1,1,1,1,1,1,1,1") "</wangset></wangsets>"));
    assert_int_equal(test_count_logged("is not eight terrains from 0 to 1"), 2);
    assert_logged_once("tile 999 is left out: the tileset lacks it");
    assert_logged_once("\"probability\" cannot be \"x\"");

    assert_false(dn_tiles_paint(&ground, at(0, 0), "gras"));
    assert_logged_once("unknown terrain \"gras\" (the nearest is \"grass\")");
    assert_true(dn_tiles_paint(&ground, at(0, 0), "grass"));
    assert_int_equal(tile_at(0, 0), 1 + 3);
}

TEST(strokes_in_a_loop_wait_for_its_end_and_then_see_each_other) {
    open_set(EDGES, DN_ORIENTATION_ORTHOGONAL, false);

    for (dn_iter it = DN_QUERY(cove.world, DN_WITH(dn_tilemap)); dn_iter_each(&it);) {
        assert_true(dn_tiles_paint(&ground, at(0, 0), "wall"));
        assert_true(dn_tiles_paint(&ground, at(1, 0), "wall"));
        assert_int_equal(tile_at(0, 0), 0);
    }

    dn_registry_flush(cove.world);
    assert_string_equal(row_of_ids(0, 3), "4 64 -1");
}
