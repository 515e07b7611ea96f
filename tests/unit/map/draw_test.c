/* How maps look. Expected pictures are worked out from Tiled's manual. */
#include "unit/map/cove.h"

#include "app/app_state.h"
#include "resource/owners.h"

#include <stdio.h>
#include <string.h>

#define PICTURE(first, attributes, image)                                                  \
    "<tileset firstgid='" #first "' " attributes "><tile id='0'><image " image "/></tile>" \
    "</tileset>"
#define BIG PICTURE(9, "", "source='sheet.png'")
#define GRID(kind, w, h) \
    "orientation='" kind "' width='2' height='2' tilewidth='" #w "' tileheight='" #h "' "

static void place_formatted(const char *format, ...) DN_PRINTF(1, 2);

static void place_formatted(const char *format, ...) {
    static char text[8192];
    va_list values;

    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    cove_place(text);
}

/* Cell data with one tile throughout. */
static const char *filled(int count) {
    static char csv[4096];

    for (size_t i = 0; i < (size_t)count; i++) {
        memcpy(csv + 2 * i, "1,", 3);
    }

    return csv;
}

TEST(a_map_is_drawn_where_its_entity_is_only_if_it_is_a_solid) {
    cove_open();
    cove_place(MAP(2, 1, SHEET LAYER("1,2")));
    DN_SET(cove.world, cove.level, dn_transform, dn_transform_at(8, 0));
    DN_MUT(cove.world, cove.level, dn_tilemap)->position.x = 4;
    assert_cells(5, 1, ".rg..");

    DN_ADD(cove.world, cove.level, dn_solid);
    assert_cells(5, 1, "...rg");
}

TEST(the_diagonal_flip_comes_before_the_other_two) {
    static const char *const pictures[] = {"rg by", "rb gy", "by rg", "gy rb",
                                           "gr yb", "br yg", "yb gr", "yg br"};

    cove_open();
    for (unsigned flags = 0; flags < 8; flags++) {
        place_formatted(MAP(1, 2, BIG LAYER("0,%u")), 9 | flags << 29);
        assert_cells(2, 2, pictures[flags]);
    }
}

TEST(a_tile_on_its_side_still_stands_on_its_cell) {
    cove_open();
    cove_image("wide.png", 2, 4, "rg");
    cove_place(MAP(1, 2, PICTURE(1, "", "source='wide.png'") LAYER("0,536870913")));
    assert_cells(2, 2, "r. g.");
}

TEST(tiles_are_found_beside_their_tileset_and_between_the_spacing) {
    char letters[33 * 16 + 1] = "";

    for (int i = 0; i < 33 * 16; i++) {
        letters[i] = "rmg"[(i % 33 >= 16) + (i % 33 > 16)];
    }

    cove_open();
    cove_image("tiles/t.png", 33, 1, letters);
    test_write("tiles/t.tsx", "<tileset tilewidth='16' tileheight='16' spacing='1'>"
                              "<image source='t.png'/></tileset>");
    cove_place(MAP_OF(GRID("orthogonal", 16, 16),
                      "<tileset firstgid='1' source='tiles/t.tsx'/>" LAYER("2,1,0,0")));
    cove_draw();
    assert_string_equal(cove_letters(0, 0, 33, 1, 1), "ggggggggggggggggrrrrrrrrrrrrrrrr.");
}

TEST(margins_offsets_colour_keys_and_parts_of_images_apply) {
    cove_open();
    cove_image("keyed.png", 3, 4, "wwwwmgwww");
    cove_place(MAP(2, 1,
                   SHEET "<tileset firstgid='9' tilewidth='8' tileheight='4' margin='4'>"
                         "<image source='keyed.png' trans='ff00ff'/></tileset>"
                         "<tileset firstgid='20'><tileoffset x='4' y='4'/>"
                         "<tile id='3' x='4' y='4' width='4' height='4'><image source='sheet.png'/>"
                         "</tile></tileset>" LAYER("3,3") LAYER("9,23")));
    assert_cells(3, 2, "bg. ..y");
}

TEST(tiles_may_be_fitted_to_the_grid) {
    cove_open();
    cove_image("wide.png", 2, 16, "rg");
    cove_place(MAP_OF(GRID("orthogonal", 8, 8),
                      PICTURE(1, "tilerendersize='grid'", "source='wide.png'")
                          PICTURE(2, "tilerendersize='grid' fillmode='preserve-aspect-fit'",
                                  "source='wide.png'") LAYER("1,2,0,0")));
    cove_draw();
    assert_string_equal(cove_letters(1, 1, 8, 4, 2), "rrgg.... rrggrrgg rrggrrgg rrgg....");
}

TEST(an_image_may_be_inside_the_map) {
    cove_open();
    cove_place(MAP(1, 1,
                   "<imagelayer><image format='png'><data encoding='base64'>"
                   "iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAIAAAAmkwkpAAAAD0"
                   "lEQVR4nGNg+M+AQMRxAJ6jD/Flt2QIAAAAAElFTkSuQmCC"
                   "</data></image></imagelayer>"));
    assert_cells(2, 1, "g.");
}

TEST(nested_groups_add_offsets_and_multiply_opacity) {
    const char *const inner = "<group offsetx='10' opacity='0.5'>" LAYER("1") "</group>";

    cove_open();
    place_formatted(MAP(1, 1, SHEET "<group offsetx='10' opacity='0.5'>%s</group>"), inner);
    cove_draw();
    assert_string_equal(cove_letters(19, 0, 6, 1, 1), ".????.");
    assert_int_equal(cove_pixel(20, 0).r, 64);

    place_formatted(MAP(1, 1, SHEET "<group offsetx='10' visible='0'>%s</group>"), inner);
    cove_draw();
    assert_string_equal(cove_letters(19, 0, 6, 1, 1), "......");
}

TEST(a_chunk_at_a_negative_x_lies_left_of_the_origin) {
    cove_open();
    cove_place(MAP_OF(SQUARE(1, 1) "infinite='1'",
                      SHEET LAYER("<chunk x='-16' y='0' width='2' height='1'>1,2</chunk>")));
    DN_MUT(cove.world, cove.level, dn_tilemap)->position.x = 68;
    assert_cells(4, 1, ".rg.");
    assert_near(dn_map_of(cove.world, cove.level)->bounds.x, -64, 0);
}

TEST(tints_and_blend_modes_apply) {
    cove_open();
    cove_place(MAP(3, 1,
                   SHEET LAYER_OF("tintcolor='#00ffff'", "4,0,0") LAYER("0,1,4")
                       LAYER_OF("mode='add'", "0,3,0") LAYER_OF("mode='multiply'", "0,0,1")));
    assert_cells(3, 1, "gmr");
}

/* All four tiles cover the pixel that is looked at, each with another quarter. */
TEST(the_render_order_says_which_tile_is_in_front) {
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    static const char *const fronts[] = {"r", "b", "g", "y"};

    cove_open();
    for (size_t i = 0; i < DN_COUNT_OF(orders); i++) {
        place_formatted(MAP_OF(SQUARE(2, 2) "renderorder='%s'", BIG LAYER("9,9,9,9")), orders[i]);
        cove_draw();
        assert_string_equal(cove_letters(5, 1, 1, 1, 1), fronts[i]);
    }
}

TEST(each_orientation_puts_tiles_in_their_places) {
    static const struct {
        const char *grid, *picture;
    } cases[] = {
        {GRID("isometric", 8, 8), ".... .r.. b.g. .y.."},
        {GRID("staggered", 8, 8) "staggeraxis='y' staggerindex='odd'", ".... r.g. .b.y ...."},
        {GRID("staggered", 8, 8) "staggeraxis='x' staggerindex='even'", ".... .g.. r... .y.."},
        {GRID("hexagonal", 8, 12) "hexsidelength='4' staggerindex='even'", ".... .... .r.g ...."},
        {GRID("oblique", 4, 4) "skewx='4'", ".rg. ..by .... ...."},
    };

    cove_open();
    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        place_formatted(MAP_OF("%s", SHEET LAYER("1,2,3,4")), cases[i].grid);
        assert_cells(4, 4, cases[i].picture);
    }
}

TEST(on_a_hexagonal_map_the_flags_turn_tiles) {
    cove_open();
    place_formatted(MAP_OF(GRID("hexagonal", 8, 8) "hexsidelength='4'", BIG LAYER("%u,0,0,0")),
                    9 | DN_TILE_FLIP_DIAGONAL | DN_TILE_TURN_120);
    assert_cells(2, 2, "yb gr");

    /* A turn of 60 degrees brings the red quarter's middle from 225 degrees to 285. */
    dn_tiles ground = cove_ground();
    dn_tile_set(&ground, (dn_cell){0, 0}, 9 | DN_TILE_FLIP_DIAGONAL);
    cove_draw();
    assert_true(same_color(cove_pixel(4, 1), RED));
}

TEST(tile_objects_are_stretched_turned_and_ordered) {
    static const char *const objects = "<object gid='2' x='0' y='8' width='8' height='8'/>"
                                       "<object gid='1' x='0' y='4'/>"
                                       "<object gid='3' x='8' y='0' width='8' rotation='90'/>"
                                       "<object gid='4' x='12' y='4' visible='0'/>";

    cove_open();
    place_formatted(MAP(1, 1, SHEET "<objectgroup>%s</objectgroup>"), objects);
    assert_cells(4, 2, "ggb. ggb.");

    place_formatted(MAP(1, 1, SHEET "<objectgroup draworder='index'>%s</objectgroup>"), objects);
    assert_cells(4, 2, "rgb. ggb.");
}

TEST(isometric_objects_are_ordered_by_their_height_on_the_screen) {
    /* Red has the lesser y in the file, but stands at (12, 10), in front of green at (6, 8). */
    cove_open();
    cove_place(MAP_OF(GRID("isometric", 8, 8),
                      SHEET "<objectgroup><object gid='1' x='14' y='6' width='8' height='8'/>"
                            "<object gid='2' x='6' y='10' width='8' height='8'/></objectgroup>"));
    cove_draw();
    assert_string_equal(cove_letters(5, 5, 3, 1, 4), "grr");
}

TEST(image_layers_repeat) {
    cove_open();
    cove_place(MAP(1, 1,
                   "<imagelayer offsetx='4' offsety='4' repeatx='1'>"
                   "<image source='sheet.png'/></imagelayer>"));
    assert_cells(5, 4, "..... grgrg ybyby .....");
}

TEST(parallax_is_measured_from_the_middle_of_the_view) {
    cove_open();
    cove_place(MAP_OF(SQUARE(4, 1) "parallaxoriginx='48'",
                      SHEET LAYER_OF("parallaxx='0.5'", "0,0,0,1") LAYER("0,0,2,0")));
    assert_cells(4, 1, "..gr");

    dn_camera_jump(cove.scene->camera, (dn_vec2){56, 32});
    assert_cells(4, 1, "g.r.");
}

#define ANIMATED(frames) \
    MAP(1, 1, SHEET_WITH("<tile id='0'><animation>" frames "</animation></tile>") LAYER("1"))

TEST(tiles_animate_on_scene_time) {
    cove_open();
    cove_place(ANIMATED("<frame tileid='1' duration='100'/><frame tileid='2' duration='50'/>"));
    rig_frames(cove.app, 5);
    assert_cells(1, 1, "g");
    rig_frames(cove.app, 1);
    assert_cells(1, 1, "b");

    cove.scene->time_scale = 0;
    rig_frames(cove.app, 4);
    assert_cells(1, 1, "b");

    cove.scene->time_scale = 3;
    rig_frames(cove.app, 1);
    assert_cells(1, 1, "g");
}

TEST(a_frame_of_no_duration_holds) {
    cove_open();
    cove_place(ANIMATED("<frame tileid='1' duration='0'/><frame tileid='2' duration='0'/>"));
    rig_frames(cove.app, 2);
    assert_cells(1, 1, "g");

    cove_place(ANIMATED("<frame tileid='1' duration='20'/><frame tileid='3' duration='0'/>"));
    rig_frames(cove.app, 30);
    assert_cells(1, 1, "y");
}

static void spawn_white_sprite(dn_vec2 position) {
    dn_sprite sprite = dn_sprite_of(dn_asset("white.png"));

    cove_image("white.png", 3, 4, "www");
    sprite.pivot = (dn_vec2){0, 0};
    DN_SPAWN(cove.world, DN_VALUE(dn_sprite, sprite),
             DN_VALUE(dn_transform, dn_transform_at(position.x, position.y)));
}

TEST(properties_and_rules_put_layers_among_the_sprites) {
    cove_open();
    spawn_white_sprite((dn_vec2){0, 0});
    cove_place(MAP(3, 1,
                   SHEET LAYER("1,0,0") "<group name='roofs'><properties>"
                                        "<property name='sprite_layer' type='int' value='1'/>"
                                        "</properties>" LAYER_OF("", "0,2,0") "</group>"));
    assert_cells(3, 1, "wgw");

    dn_map_rule_for(cove.world, cove.level, "ground")->layer = 1;
    dn_map_rule_for(cove.world, cove.level, "roofs")->offset.x = 4;
    assert_cells(3, 1, "rwg");

    dn_map_rule_for(cove.world, cove.level, "roofs")->visible = false;
    dn_map_rule_for(cove.world, cove.level, "ground")->tint = BLUE;
    assert_cells(3, 1, ".ww");

    dn_map_rule_for(cove.world, cove.level, "rofs")->layer = 1;
    assert_logged("the nearest is \"roofs\"");
}

TEST(tiles_sort_with_sprites_by_their_bottom_edges) {
    cove_open();
    dn_camera_rule_for(cove.scene->camera, 0)->y_sort = true;
    spawn_white_sprite((dn_vec2){0, 5});
    cove_place(MAP(2, 2, SHEET_WITH("<tileoffset y='2'/>") LAYER("1,0,0,2")));
    dn_map_rule_for(cove.world, cove.level, "ground")->layer = 0;

    cove_draw();
    assert_string_equal(cove_letters(1, 5, 1, 1, 1), "w");
    assert_string_equal(cove_letters(5, 7, 1, 1, 1), "g");
}

static void assert_all_red(void) {
    cove_draw();

    for (int i = 0; i < COVE_WIDTH * COVE_HEIGHT; i++) {
        assert_true(same_color(cove.pixels[i], RED));
    }
}

TEST(no_seams_show_at_an_awkward_zoom) {
    static const char *const filters[] = {"nearest", "linear"};

    for (size_t i = 0; i < DN_COUNT_OF(filters); i++) {
        char manifest[128];
        snprintf(manifest, sizeof manifest, "{\"assets\": {\"sheet.png\": {\"filter\": \"%s\"}}}",
                 filters[i]);

        cove_open();
        test_write("assets.json", manifest);
        assert_true(dn_resources_load_manifest(dn_app_resources(cove.app), "assets.json"));
        place_formatted(MAP(40, 40, SHEET LAYER_OF("offsetx='0.3' parallaxy='0.7'", "%s")),
                        filled(1600));
        cove.scene->camera->zoom = 1.9392626f;

        for (int step = 0; step < 24; step++) {
            dn_camera_jump(cove.scene->camera, (dn_vec2){80 + step * 0.043f, 80 + step * 0.071f});
            assert_all_red();
        }
    }
}

TEST(a_turned_camera_misses_no_tile) {
    cove_open();
    place_formatted(MAP(40, 40, SHEET LAYER("%s")), filled(1600));
    cove.scene->camera->rotation = DN_PI / 4;
    dn_camera_jump(cove.scene->camera, (dn_vec2){80, 80});
    assert_all_red();
}

TEST(a_large_tile_shows_while_its_cell_is_off_the_screen) {
    cove_open();
    cove_image("tower.png", 1, 96, "r");
    cove_place(
        MAP_OF(GRID("orthogonal", 32, 32), PICTURE(1, "", "source='tower.png'") LAYER("1,0,0,0")));

    /* It covers 96 by 96 pixels from (0, -64) of the map. */
    DN_MUT(cove.world, cove.level, dn_tilemap)->position = (dn_vec2){-95, 127};
    cove_draw();
    assert_string_equal(cove_letters(0, 62, 2, 2, 1), ".. r.");
}

TEST(only_what_is_on_screen_is_drawn_and_nothing_is_allocated) {
    cove_open();
    place_formatted(MAP(40, 40, SHEET LAYER("%s")), filled(1600));

    dn_tiles ground = cove_ground();
    dn_tile_set(&ground, (dn_cell){1, 1}, 2);
    rig_frames(cove.app, 2);

    size_t allocations = test_allocation_count();
    rig_frames(cove.app, 3);
    assert_int_equal(test_allocation_count(), allocations);
    assert_int_equal(dn_renderer_stats(cove.app->renderer).quads, (96 / 4) * (64 / 4));
}
