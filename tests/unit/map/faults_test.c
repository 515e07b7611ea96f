/* Bad files are refused, and doubtful ones warned of, with the file, the place and the cause. */
#include "resource/owners.h"
#include "unit/map/cove.h"

#include <string.h>

#define JSON_MAP(more)                                                                  \
    "{\"orientation\": \"orthogonal\", \"width\": 1, \"height\": 1, \"tilewidth\": 4, " \
    "\"tileheight\": 4, " more "}"
#define DATA(attributes, text) "<layer><data " attributes ">" text "</data></layer>"
#define PACKED(method, text) DATA("encoding='base64' compression='" method "'", text)
#define OBJECTS(objects) "<objectgroup>" objects "</objectgroup>"

typedef struct fault {
    const char *file, *message;
} fault;

static void assert_refused(const fault *faults, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (cove_load(faults[i].file)) {
            fail_msg("this loaded: %s", faults[i].file);
        }

        assert_error(faults[i].message);
    }
}

TEST(bad_xml_is_refused_by_line) {
    static const fault faults[] = {
        {"<map>\n<layer></map>", ".tmx:2:10: bad XML: mismatched tag"},
        {"<tileset/>", ".tmx:1: expected a Tiled map, found \"tileset\""},
        {MAP_OF("width='1' height='1'", ""), ":1: the map has no \"orientation\""},
        {MAP_OF("width='1' height='1' orientation='isometrc'", ""), "nearest is \"isometric\""},
        {MAP(1.5, 1, ""), "\"width\": expected a whole number, found 1.5"},
        {MAP(1, 1, "<layer opacity='0,5'/>"), ":2: \"opacity\": expected a number, found \"0,5\""},
        {MAP(1, 1, "<layer visible='no'/>"), "\"visible\": expected true or false"},
        {MAP(1, 1, "<layer tintcolor='#red'/>"), "expected #RRGGBB or #AARRGGBB"},
        {MAP(1, 1, OBJECTS("<object><polygon points='1,2 3'/></object>")), "expected x,y"},
        {MAP(1, 1, "<properties><property type='vec'/></properties>"), "unknown type \"vec\""},
        {MAP(1, 1, SHEET SHEET), "two tilesets have the \"firstgid\" 1"},
        {MAP(1, 1, SHEET_WITH("<tile id='1'/><tile id='1'/>")), "tile 1 is described twice"},
        {MAP(1, 1,
             SHEET_WITH("<tile id='9' x='6' width='4' height='4'><image source='sheet.png'/>"
                        "</tile>")),
         "tile 9 reaches outside its image"},
        {MAP(1, 1,
             "<layer><properties><property name='sprite_layer' value='top'/></properties>"
             "</layer>"),
         "\"sprite_layer\" must be an int"},
    };

    cove_open();
    assert_refused(faults, DN_COUNT_OF(faults));
}

TEST(bad_json_is_refused_by_key_path) {
    static const fault faults[] = {
        {JSON_MAP("\"layers\": [],"), "comma"},
        {JSON_MAP("/* none */ \"layers\": []"), "comment"},
        {JSON_MAP("\"layers\": 3"), ".tmj: \"layers\": expected an array"},
        {JSON_MAP("\"layers\": [{\"type\": \"tilelayr\"}]"), "layers[0]: unknown type"},
        {JSON_MAP("\"layers\": [{\"type\": \"tilelayer\", \"data\": [-1]}]"),
         "layers[0].data: item 0 is not a tile ID"},
        {JSON_MAP("\"layers\": [{\"type\": \"group\", \"layers\": [{\"type\": \"objectgroup\","
                  "\"objects\": [{}, {\"x\": [1]}]}]}]"),
         "layers[0].layers[0].objects[1]: \"x\": expected a number"},
        {"{\"type\": \"tileset\"}", "expected a Tiled map"},
    };

    cove_open();
    assert_refused(faults, DN_COUNT_OF(faults));
}

TEST(bad_cell_data_is_refused) {
    static const fault faults[] = {
        {MAP(2, 2, LAYER("0,0,0")), "expected 2 by 2 tiles, which is 4, but found 3"},
        {MAP(1, 1, LAYER("0,0")), "but found 2"},
        {MAP(2, 1, LAYER("0 0")), "item 0 of the CSV is not a tile ID"},
        {MAP(1, 1, LAYER("4294967296")), "is not a tile ID"},
        {MAP(1, 1, DATA("encoding='base64'", "AA*AAA==")), "character 3 of the data is not base64"},
        {MAP(1, 1, DATA("encoding='base64'", "AAAA")), "ends within a tile"},
        {MAP(1, 1, DATA("encoding='hex'", "00")), "unknown encoding \"hex\""},
        {MAP(1, 1, PACKED("lzma", "AAAA")), "unknown compression \"lzma\""},
        {MAP(2, 2, PACKED("zlib", "eJxjZGBgYGKAAGYG")), "cut short"},
        {MAP(2, 2, PACKED("zstd", "KLUv/QRYgQAAAQAAAAIA")), "cut short"},
        {MAP(2, 2, PACKED("gzip", "AAAAAAAA")), "damaged"},
    };

    cove_open();
    assert_refused(faults, DN_COUNT_OF(faults));
}

TEST(broken_references_and_cycles_are_refused) {
    static const fault faults[] = {
        {MAP(1, 1, "<tileset firstgid='1' source='gone.tsx'/>"), "gone.tsx: no such file"},
#if !TEST_IGNORES_CASE
        {MAP(1, 1, "<imagelayer><image source='Sheet.png'/></imagelayer>"), "letter case"},
#endif
        {MAP(1, 1, "<tileset firstgid='1' source='self.tsx'/>"), "self.tsx:1: a tileset file"},
        {MAP(1, 1, OBJECTS("<object template='self.tx'/>")), "self.tx:1: a template cannot"},
        {MAP(1, 1, OBJECTS("<object template='ring.tx'/>")), "shape cannot itself be a tile"},
        {MAP(1, 1, OBJECTS("<object template='gone.tx'/>")), "gone.tx: no such file"},
    };

    cove_open();
    test_write("self.tsx", "<tileset source='self.tsx'/>");
    test_write("self.tx", "<template><object template='self.tx'/></template>");
    test_write("ring.tx", "<template><tileset source='ring.tsx'/><object gid='1'/></template>");
    test_write("ring.tsx", "<tileset><tile id='0'>" OBJECTS(
                               "<object template='ring.tx'/>") "</tile></tileset>");
    assert_refused(faults, DN_COUNT_OF(faults));
}

TEST(limits_hold_against_small_files) {
    static const fault faults[] = {
        {MAP(8193, 8192, ""), "over the limit of 64 Mi cells"},
        {MAP(1, 1, "<layer width='99999' height='99999'><data/></layer>"), "64 Mi cells"},
        {MAP(8192, 8192, LAYER("0")), "but found 1"},
        {MAP(2, 2, PACKED("zlib", "eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB")), "than the 16 bytes"},
        {MAP(1, 1, PACKED("zstd", "KLUv/QRYgQAAAQAAAAIAAAAAAAAAAwAAgCeJdEA=")), "than the 4 bytes"},
        {"<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map/>", "DOCTYPE with declarations"},
        {MAP_OF("orientation='hexagonal' width='1' height='1' tilewidth='1' tileheight='1'", ""),
         "at least 2 pixels"},
    };

    cove_open();
    assert_refused(faults, DN_COUNT_OF(faults));
}

TEST(groups_nest_only_to_the_limit) {
    char text[2048] = "<map " SQUARE(1, 1) ">";

    for (size_t i = 0, end = strlen(text); i < 200; i++, end += strlen("<group>")) {
        memcpy(text + end, "<group>", sizeof "<group>");
    }

    cove_open();
    assert_null(cove_load(text));
    assert_error("nests deeper than the limit of 128");
}

TEST(what_is_not_drawn_as_in_tiled_is_warned_of) {
    static const fault doubts[] = {
        {MAP(1, 1, "<layer name='glow' mode='screen'/>"), "\"glow\" cannot have the blend mode"},
        {MAP(2, 1, SHEET LAYER("1,5")), "\"ground\" has tile 5 at (1, 0), which no tileset has"},
        {MAP(1, 1, SHEET "<tileset firstgid='5' source=':/automap-tiles.tsx'/>" LAYER("6")),
         "has tile 6 at (0, 0)"},
        {MAP(1, 1, OBJECTS("<object id='4' gid='8'/>")), "object 4 shows tile 8"},
        {MAP(1, 1, OBJECTS("<object id='4'/><object id='4'/>")), "the ID 4 is used twice"},
        {MAP(1, 1, "<layer><properties><property name='solid' value='true'/></properties></layer>"),
         "\"solid\" is a string, so movers ignore it"},
        {MAP(1, 1, "<voxellayer/>"), "\"voxellayer\" is not known"},
        {MAP(1, 1, "<layer tintcolor='123456'/>"), "lacks its #"},
        {MAP_OF(SQUARE(1, 1) "version='1.13'", ""), "format version 1.13 is newer"},
        {MAP(1, 1,
             "<tileset firstgid='1' tilewidth='4' tileheight='4' columns='3'>"
             "<image source='sheet.png'/></tileset>"),
         "saved with 3 columns, but its image now has 2"},
        {MAP(1, 1, SHEET_WITH("<tile id='0'><animation><frame tileid='7'/></animation></tile>")),
         "animation shows tile 7"},
        {MAP(1, 1, SHEET_WITH("<tile id='0'>" OBJECTS("<object template='gone.tx'/>") "</tile>")),
         "a tile's shape is left out"},
    };

    cove_open();
    for (size_t i = 0; i < DN_COUNT_OF(doubts); i++) {
        assert_non_null(cove_load(doubts[i].file));
        assert_logged_once(doubts[i].message);
    }
}

TEST(a_map_that_is_cut_anywhere_is_refused_without_a_leak) {
    cove_open();
    cove_copy_files(".");

    const char *whole = test_read(test_path("all.tmx"));
    dn_resources *resources = dn_app_resources(cove.app);
    size_t in_use = 0;

    for (size_t size = 0; size < strlen(whole) - 1; size += 37) {
        dn_assets *assets = dn_assets_create(resources);

        test_write_bytes("cut.tmx", whole, size);
        assert_null(dn_map_get(assets, dn_asset("cut.tmx")));
        assert_error("cut.tmx:");
        dn_assets_destroy(assets);
        in_use = size == 0 ? test_bytes_in_use() : in_use;
    }

    assert_int_equal(test_bytes_in_use(), in_use);
}
