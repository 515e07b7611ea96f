/* What is read from good files. TMX and JSON must give the same map. */
#include "unit/map/cove.h"

#include "core/string.h"
#include "map/patch.h"
#include "resource/owners.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static const dn_map *load(const char *name) {
    const dn_map *map = dn_map_get(cove.scene->assets, dn_asset(name));

    if (!map) {
        fail_msg("%s", dn_error());
    }

    return map;
}

static void check_both_formats(void (*check)(const dn_map *map)) {
    cove_open();
    cove_copy_files("maps");
    check(load("maps/all.tmx"));
    check(load("maps/all.tmj"));
    assert_int_equal(test_count_logged("maps/"), 0);
}

static dn_tile tile_at(const dn_map *map, int x, int y) {
    dn_cell cell = {x, y};

    assert_non_null(map);
    return dn_chunk_tile(
        dn_chunk_view_of(NULL, DN_NO_ENTITY, dn_map_layer_at(map, 0), dn_chunk_of(cell)), cell);
}

static void check_properties(const dn_map *map) {
    const dn_properties *all = &map->properties;

    assert_string_equal(dn_property_text(all, "story", ""), "two & a half\nlines");
    assert_near(dn_property_number(all, "lives", 0), -3, 0);
    assert_near(dn_property_number(all, "wind", 0), 0.25, 0);
    assert_near(dn_property_number(all, "night", 0), 1, 0);
    assert_int_equal(dn_property_find(all, "night")->kind, DN_PROPERTY_BOOL);
    assert_true(same_color(dn_property_find(all, "sky")->color, dn_rgb(0x112233)));
    assert_string_equal(dn_property_text(all, "tune", ""), "sound/sea.ogg");
    assert_string_equal(dn_property_find(all, "mood")->class_name, "Mood");
    assert_string_equal(dn_property_find(all, "loot")->class_name, "Loot");
    assert_near(dn_property_number(all, "loot.gold", 0), 7, 0);

    const dn_properties *waves = &dn_property_find(all, "waves")->members;
    assert_int_equal(waves->count, 2);
    assert_near(waves->items[0].number, 5, 0);
    assert_string_equal(waves->items[1].members.items[0].text, "boss");

    int start = (int)dn_property_number(all, "start", 0);
    assert_string_equal(dn_map_object_with_id(map, start)->name, "start");

    assert_near(dn_property_number(all, "story", 9), 9, 0);
    assert_string_equal(dn_property_text(all, "absent", "none"), "none");
    assert_null(dn_property_find(NULL, "lives"));
}

TEST(properties_have_their_types) {
    check_both_formats(check_properties);
}

static void check_layers(const dn_map *map) {
    assert_string_equal(map->class_name, "Level");
    assert_true(same_color(map->background, (dn_color){0x10, 0x20, 0x30, 0x80}));
    assert_vec2(((dn_vec2){map->bounds.w, map->bounds.h}), 12, 8);
    assert_int_equal(map->layer_count, 4);
    assert_string_equal(dn_map_layer_at(map, 0)->class_name, "Floor");
    assert_int_equal(tile_at(map, 0, 1), 11 | DN_TILE_FLIP_X);
    assert_null(dn_map_layer_at(map, 4));

    const dn_map_layer *sky = dn_map_find_layer(map, "house/sky");
    assert_ptr_equal(sky->group, dn_map_find_layer(map, "house"));
    assert_int_equal(sky->image, dn_asset("maps/sheet.png"));
    assert_vec2(sky->offset, 10, -2);
    assert_vec2(sky->parallax, 0.25, 1);
    assert_true(same_color(sky->tint, dn_rgb(0xff8000)));
    assert_false(sky->visible);

    assert_null(dn_map_find_layer(map, "grund"));
    assert_error("the nearest is \"ground\"");
}

TEST(layers_take_after_their_groups) {
    check_both_formats(check_layers);
}

static void check_objects(const dn_map *map) {
    const dn_map_object *objects = dn_map_find_layer(map, "things")->objects;

    /* The group moves it to (11, 2), and it turns clockwise about that corner. */
    assert_string_equal(objects[0].class_name, "Zone");
    assert_vec2(objects[0].position, 11, 2);
    assert_vec2(objects[0].center, 10, 4);

    assert_int_equal(objects[1].shape, DN_OBJECT_ELLIPSE);
    assert_false(objects[1].visible);
    assert_int_equal(objects[2].shape, DN_OBJECT_POINT);
    assert_vec2(objects[2].center, 15.5, 6);
    assert_int_equal(objects[6].shape, DN_OBJECT_CAPSULE);
    assert_near(objects[6].opacity, 0.5, 0);

    const dn_map_object *path = dn_map_find_object(map, "path");
    assert_int_equal(path->shape, DN_OBJECT_POLYLINE);
    assert_int_equal(path->point_count, 2);
    assert_vec2(dn_affine_apply(path->pose, path->points[1]), 14, 0.5);

    const dn_object_text *text = objects[4].text;
    assert_string_equal(text->text, "Grüße");
    assert_string_equal(text->font, "Serif");
    assert_vec2(text->align, 1, 0.5);
    assert_true(text->size == 9 && text->wrap && text->bold && !text->italic);
    assert_true(same_color(text->color, RED));
}

TEST(every_kind_of_object_is_read) {
    check_both_formats(check_objects);
}

static void check_template(const dn_map *map) {
    const dn_map_object *rock = dn_map_find_object(map, "boulder");

    assert_int_equal(map->tileset_count_, 2);
    assert_int_equal(rock->tile, 11);
    assert_string_equal(rock->class_name, "Rock");
    assert_vec2(rock->size, 8, 6);
    assert_vec2(rock->center, 30, 20);
    assert_near(dn_property_number(&rock->properties, "cost", 0), 3, 0);
    assert_near(dn_property_number(&rock->properties, "weight", 0), 2, 0);
    assert_near(dn_property_number(&rock->properties, "worth", 0), 3, 0);
}

TEST(an_object_falls_back_on_its_template_and_then_its_tile) {
    check_both_formats(check_template);
}

static void check_tiles(const dn_map *map) {
    const dn_tileset *things = dn_map_find_tileset(map, "things");
    const dn_tile_info *rock = dn_map_tile_info(map, 11 | DN_TILE_FLIP_Y);

    assert_int_equal(things->first, 10);
    assert_string_equal(dn_property_text(&things->properties, "pack", ""), "beach");
    assert_int_equal(dn_map_find_tile(map, "Rock"), 11);
    assert_int_equal(rock->shape_count, 2);
    assert_string_equal(rock->shapes[0].class_name, "solid");
    assert_vec2(rock->shapes[0].center, 1, 2.5);
    assert_vec2(dn_affine_apply(rock->shapes[1].pose, rock->shapes[1].points[2]), 0, 4);
    assert_int_equal(dn_map_tile_info(map, 10)->shape_count, 0);
    assert_string_equal(dn_map_tile_info(map, 0)->class_name, "");
}

TEST(tiles_have_classes_properties_and_shapes) {
    check_both_formats(check_tiles);
}

TEST(a_template_may_bring_a_tileset_of_its_own) {
    cove_open();
    cove_copy_files("parts");

    const dn_map *map = cove_load(
        MAP(1, 1, SHEET "<objectgroup><object id='1' template='parts/rock.tx'/></objectgroup>"));
    assert_int_equal(map->tileset_count_, 2);
    assert_int_equal(dn_map_object_with_id(map, 1)->tile, dn_map_find_tile(map, "Rock"));
}

TEST(json_from_before_tiled_1_2_is_read) {
    cove_open();
    cove_copy_files("maps");

    const dn_map *map = load("maps/old.json");
    assert_int_equal(dn_property_find(&map->properties, "sky")->kind, DN_PROPERTY_COLOR);
    assert_string_equal(dn_map_tile_info(map, 2)->class_name, "Rock");
    assert_near(dn_property_number(&dn_map_tile_info(map, 2)->properties, "cost", 0), 2, 0);
    assert_near(dn_property_number(&dn_map_tile_info(map, 4)->properties, "cost", 0), 4.5, 0);
    assert_int_not_equal(dn_map_layer_at(map, 0)->id, dn_map_layer_at(map, 1)->id);
}

/* The packed forms come from Python's zlib and gzip modules and from the zstd program. */
TEST(every_encoding_gives_the_same_tiles) {
    static const char *const forms[] = {
        "><tile gid='1'/><tile gid='2'/><tile/><tile gid='2147483651'/>",
        "encoding='csv'>\r\n1,2,\r\n0, 2147483651\r\n",
        "encoding='base64'>\n  AQAAAAIAAAAA\nAAAAAwAAgA==\n",
        "encoding='base64' compression='zlib'>eJxjZGBgYGKAAGYGhgYAAMQAhw==",
        "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkYGBgYoAAZgaGBgCVaOVREAAAAA==",
        "encoding='base64' compression='zstd'>KLUv/QRYgQAAAQAAAAIAAAAAAAAAAwAAgCeJdEA=",
    };

    cove_open();
    for (size_t i = 0; i < DN_COUNT_OF(forms); i++) {
        char text[512];
        snprintf(text, sizeof text, MAP(2, 2, SHEET "<layer><data %s</data></layer>"), forms[i]);

        const dn_map *map = cove_load(text);
        assert_int_equal(tile_at(map, 0, 0), 1);
        assert_int_equal(tile_at(map, 1, 0), 2);
        assert_int_equal(tile_at(map, 0, 1), 0);
        assert_int_equal(tile_at(map, 1, 1), 3 | DN_TILE_FLIP_X);
    }
}

TEST(json_chunks_may_be_packed_and_lie_anywhere) {
    cove_open();

    const dn_map *map = cove_load(
        "{\"orientation\": \"orthogonal\", \"tilewidth\": 4, \"tileheight\": 4, \"infinite\": true,"
        "\"tilesets\": [{\"firstgid\": 1, \"tilewidth\": 4, \"tileheight\": 4,"
        "\"image\": \"sheet.png\"}], \"layers\": [{\"type\": \"tilelayer\","
        "\"encoding\": \"base64\", \"compression\": \"zlib\", \"chunks\": [{\"x\": -1, \"y\": "
        "99999,"
        "\"width\": 2, \"height\": 2, \"data\": \"eJxjZGBgYGKAAGYGhgYAAMQAhw==\"}]},"
        "{\"type\": \"tilelayer\", \"chunks\": [], \"width\": 16, \"height\": 16}]}");

    assert_int_equal(tile_at(map, -1, 99999), 1);
    assert_int_equal(tile_at(map, 0, 100000), 3 | DN_TILE_FLIP_X);
}

TEST(files_are_read_as_people_save_them) {
    cove_open();
    cove_image("Mes cartes/tuiles é/Ça.PNG", 1, 4, "g");
    test_write("Mes cartes/tuiles é/T.TSJ",
               "\xEF\xBB\xBF{\"tilewidth\": 4.0,\r\n\"tileheight\": 4, \"image\": \"Ça.PNG\"}");
    test_write("Mes cartes/ÎLE.TMX",
               "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>\r\n" MAP(
                   1.0, 1, "<tileset firstgid='1' source='.\\tuiles é\\T.TSJ'/>\r\n" LAYER("1")));

    dn_map_place(cove.world, dn_asset("Mes cartes\\ÎLE.TMX"), NULL);
    assert_cells(1, 1, "g");
}

TEST(numbers_are_read_alike_in_a_locale_with_a_decimal_comma) {
    cove_open();
    cove_copy_files("maps");
    test_use_decimal_comma();

    check_objects(load("maps/all.tmx"));
    check_objects(load("maps/all.tmj"));
    setlocale(LC_ALL, "C");
}

TEST(shapes_on_an_isometric_map_are_projected) {
    cove_open();

    /* Objects are given in units of the tile's height along both axes. */
    const dn_map *map = cove_load(
        MAP_OF("orientation='isometric' width='2' height='3' tilewidth='8' tileheight='4'",
               "<objectgroup><object id='1' x='4' y='0' width='4' height='4'/></objectgroup>"));
    const dn_map_object *floor = dn_map_object_with_id(map, 1);

    assert_vec2(floor->position, 16, 2);
    assert_vec2(floor->center, 16, 4);
    assert_vec2(dn_affine_apply(floor->pose, (dn_vec2){0, 4}), 12, 4);
}

TEST(two_maps_share_an_image_until_the_last_is_released) {
    cove_open();

    dn_resources *resources = dn_app_resources(cove.app);
    dn_assets *first = dn_assets_create(resources);
    dn_assets *second = dn_assets_create(resources);
    int before = dn_resources_count(resources);

    assert_non_null(dn_map_get(first, cove_write(MAP(1, 1, SHEET))));
    assert_non_null(dn_map_get(
        second, cove_write(MAP(1, 1,
                               SHEET "<tileset firstgid='9' tilewidth='8' tileheight='8'>"
                                     "<image source='./sheet.png'/></tileset>"))));
    assert_int_equal(dn_resources_count(resources), before + 3);

    dn_assets_destroy(first);
    assert_int_equal(dn_resources_count(resources), before + 2);
    assert_int_equal(remove(test_path("sheet.png")), 0);
    assert_vec2(dn_texture_size(second, dn_asset("sheet.png")), 8, 8);

    dn_assets_destroy(second);
    assert_int_equal(dn_resources_count(resources), before);
}

TEST(the_first_of_a_name_is_found_and_each_kind_has_names_of_its_own) {
    cove_open();
    const dn_map *map = cove_load(MAP(
        1, 1,
        SHEET_WITH(
            "<tile id='1' type='s'/><tile id='2' type='s'/>") "<group id='1' name='a'><objectgroup "
                                                              "id='2' name='s'><object id='5' "
                                                              "name='s'/></objectgroup></group>"
                                                              "<group id='3' name='b'><objectgroup "
                                                              "id='4' name='s'><object id='6' "
                                                              "name='s'/></objectgroup></group>"));

    assert_int_equal(dn_map_find_layer(map, "s")->id, 2);
    assert_int_equal(dn_map_find_layer(map, "b/s")->id, 4);
    assert_int_equal(dn_map_find_object(map, "s")->id, 5);
    assert_int_equal(dn_map_find_tileset(map, "s")->first, 1);
    assert_int_equal(dn_map_find_tile(map, "s"), 2);
    assert_null(dn_map_find_object(map, "b"));
    assert_null(dn_map_find_layer(map, "a/b"));
}

TEST(a_layer_is_found_by_a_path_of_any_length) {
    cove_open();

    for (int length = 505; length < 515; length++) {
        char path[600];
        char text[800];

        snprintf(path, sizeof path, "%0*d/in", length, 0);
        snprintf(text, sizeof text,
                 MAP(1, 1, "<group name='%0*d'><objectgroup id='7' name='in'/></group>"), length,
                 0);
        assert_int_equal(dn_map_find_layer(cove_load(text), path)->id, 7);
    }
}

TEST(a_misspelt_object_gets_its_suggestion_wherever_it_is_among_many) {
    static char objects[1000 * 32];
    static char text[sizeof objects + 200];
    size_t length = 0;

    for (int i = 0; i < 1000; i++) {
        length += snprintf(objects + length, 32, "<object name='%03d door'/>", i * 7 % 1000);
    }

    snprintf(text, sizeof text, MAP(1, 1, "<objectgroup>%s</objectgroup>"), objects);
    cove_open();
    const dn_map *map = cove_load(text);

    for (int i = 0; i < 1000; i++) {
        char name[32];

        snprintf(name, sizeof name, "%03d %s", i, i % 2 ? "dour" : "boor");
        assert_null(dn_map_find_object(map, name));
        snprintf(name, sizeof name, "\"%03d door\"", i);
        assert_error(name);
    }
}

#define NUMBER(name, value) "<property name='" name "' type='int' value='" #value "'/>"

TEST(a_long_list_of_properties_is_searched_like_a_short_one) {
    cove_open();
    const dn_map *map = cove_load(
        MAP(1, 1,
            "<properties>" NUMBER("a", 1) NUMBER("b", 2) NUMBER("c", 3) NUMBER("d", 4)
                NUMBER("e", 5) NUMBER("f", 6) NUMBER("a", 7)
                    NUMBER("loot.gems", 8) "<property name='loot' type='class'><properties>" NUMBER(
                        "gold", 9) NUMBER("gems", 10) "</properties></property></properties>"));

    assert_int_equal(dn_property_number(&map->properties, "a", 0), 1);
    assert_int_equal(dn_property_number(&map->properties, "f", 0), 6);
    assert_int_equal(dn_property_number(&map->properties, "loot.gems", 0), 8);
    assert_int_equal(dn_property_number(&map->properties, "loot.gold", 0), 9);
    assert_null(dn_property_find(&map->properties, "gold"));
    assert_null(dn_property_find(&map->properties, "a.b"));
}
