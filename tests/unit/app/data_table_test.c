/* Data tables, through a whole app. */
#include "unit/app/rig.h"

typedef struct Ware {
    dn_string name;
    int price;
    dn_id picture;
} Ware;
DN_TYPE_DEFINE(Ware,
               DN_FIELDS(DN_FIELD(Ware, name),
                         DN_FIELD(Ware, price, .max = 99, .former_name = "Cost (gold)"),
                         DN_ASSET_FIELD(Ware, picture, "texture")),
               DN_DEFAULTS(Ware, {.price = 5}));

typedef struct Shop {
    int tax;
    DN_LIST(Ware) wares;
} Shop;
DN_TYPE_DEFINE(Shop, DN_FIELDS(DN_FIELD(Shop, tax), DN_STRUCT_LIST_FIELD(Shop, wares, Ware)),
               DN_DEFAULTS(Shop, {.tax = 2}));

typedef struct Export {
    DN_LIST(Ware) rows;
} Export;
DN_TYPE_DEFINE(Export, DN_FIELDS(DN_STRUCT_LIST_FIELD(Export, rows, Ware)));

static const dn_scene_desc market = {.name = "market"};
static const dn_app_desc game = {
    .scenes = {&market},
    .tables = {{DN_TYPE(Shop), .suffixes = ".shop.json"},
               {DN_TYPE(Export), .suffixes = "export.json", .ignores_unknown_keys = true}},
};

static const Shop *shop_in(dn_app *app, const char *name) {
    return DN_DATA_TABLE(dn_app_scene(app, 0)->assets, dn_asset(name), Shop);
}

static void assert_ware(dn_app *app, const char *file, int index, const char *name, int price) {
    dn_pool *pool = dn_app_scene(app, 0)->table_pool;
    const Ware *ware = DN_LIST_GET(pool, shop_in(app, file)->wares, index);

    assert_non_null(ware);
    assert_string_equal(DN_STRING_TEXT(pool, ware->name), name);
    assert_int_equal(ware->price, price);
}

TEST(a_table_loads_once_with_its_lists_and_defaults) {
    test_write("a.shop.json",
               "\xEF\xBB\xBF{\"wares\": [{\"name\": \"Rope\", \"price\": 7},\r\n{}]}");
    dn_app *app = rig_open(&game);
    const Shop *shop = shop_in(app, "a.shop.json");

    rig_frames(app, 3);
    size_t allocations = test_allocation_count();
    assert_ptr_equal(shop_in(app, "a.shop.json"), shop);
    assert_int_equal(test_allocation_count(), allocations);

    assert_int_equal(shop->tax, 2);
    assert_ware(app, "a.shop.json", 0, "Rope", 7);
    assert_ware(app, "a.shop.json", 1, "", 5);
    dn_app_destroy(app);
}

TEST(a_broken_or_missing_table_is_reported_once_and_has_its_defaults) {
    test_write("a.shop.json", "{\"tax\": 9, \"wares\": [{\"name\": \"Rope\"}, {\"prize\": 1}]}");
    dn_app *app = rig_open(&game);

    for (int i = 0; i < 2; i++) {
        assert_int_equal(shop_in(app, "a.shop.json")->tax, 2);
        assert_int_equal(shop_in(app, "b.shop.json")->tax, 2);
    }

    assert_logged_once("a.shop.json: wares[1]: unknown field \"prize\" (the nearest is \"price\")");
    assert_logged_once("b.shop.json: no such file");

    assert_null(DN_DATA_TABLE(dn_app_scene(app, 0)->assets, dn_asset("a.shop.json"), Ware));
    assert_logged_once("Ware is not listed in dn_app_desc.tables");
    dn_app_destroy(app);
}

TEST(another_programs_file_may_be_a_bare_array_with_unknown_keys_and_nulls) {
    test_write("export.json",
               "[{\"id\": 1, \"name\": null, \"Cost (gold)\": 12, \"meta\": {\"a\": []}}]");
    test_write("bad.export.json", "[{\"id\": 1, \"price\": 120}]");
    dn_app *app = rig_open(&game);
    dn_scene *scene = dn_app_scene(app, 0);
    const Export *table = DN_DATA_TABLE(scene->assets, dn_asset("export.json"), Export);

    assert_int_equal(DN_LIST_COUNT(scene->table_pool, table->rows), 1);
    assert_int_equal(DN_LIST_GET(scene->table_pool, table->rows, 0)->price, 12);

    assert_null(dn_assets_require(scene->assets, "Export", dn_asset("bad.export.json")));
    assert_error("[0].price: 120 is outside the range 0 to 99");
    dn_app_destroy(app);
}

TEST(an_edit_reloads_a_table_and_frees_the_old_lists_and_a_bad_one_changes_nothing) {
    test_write("a.shop.json", "{\"wares\": [{\"name\": \"Rope\"}]}");
    test_write("b.shop.json", "{\"wares\": [{\"name\": \"Net\"}]}");
    dn_app *app = RIG_TRY(&game, "--reload");
    dn_pool *pool = dn_app_scene(app, 0)->table_pool;

    assert_ware(app, "a.shop.json", 0, "Rope", 5);
    assert_ware(app, "b.shop.json", 0, "Net", 5);
    size_t bytes = dn_pool_bytes(pool);

    for (int i = 0; i < 20; i++) {
        test_write("a.shop.json",
                   i % 2 ? "{\"wares\": [{\"name\": \"Oar\"}]}" : "{\"wares\": [{}]}");
        rig_frames(app, 2);
    }

    assert_int_equal(test_count_logged("reloaded a.shop.json"), 20);
    assert_in_range(dn_pool_bytes(pool), 1, 2 * bytes);

    test_write("a.shop.json", "{\"wares\": [{\"name\": \"Sail\"}, 3]}");
    rig_frames(app, 2);
    assert_logged("wares[1]: expected an object");
    assert_ware(app, "a.shop.json", 0, "Oar", 5);
    assert_ware(app, "b.shop.json", 0, "Net", 5);
    dn_app_destroy(app);
}

TEST(a_check_lists_each_fault_of_a_table_and_follows_its_assets) {
    test_write("export.json", "[{\"id\": 1}]");
    assert_int_equal(RIG_MAIN(&game, "--check"), 0);

    test_write("a.shop.json",
               "{\"taxes\": 1, \"wares\": [{\"price\": -1}, {\"picture\": \"rope.png\"}]}");
    assert_int_equal(RIG_MAIN(&game, "--check"), 1);
    assert_logged_once("unknown field \"taxes\"");
    assert_logged_once("wares[0].price: -1 is outside the range");
    assert_logged_once("rope.png: no such file");
}

TEST(a_replay_notices_that_a_table_has_changed) {
    test_write("a.shop.json", "{\"tax\": 1}");
    dn_app *app = RIG_TRY(&game, "--record", test_path("run.rec"));

    assert_int_equal(shop_in(app, "a.shop.json")->tax, 1);
    dn_app_destroy(app);

    test_write("a.shop.json", "{\"tax\": 3}");
    assert_null(RIG_TRY(&game, "--replay", test_path("run.rec")));
    assert_logged("a.shop.json differs");
}

TEST(a_type_that_is_listed_twice_stops_the_start) {
    dn_app_desc twice = {.scenes = {&market},
                         .tables = {{.type = DN_TYPE(Shop)}, {.type = DN_TYPE(Shop)}}};

    assert_null(rig_try(&twice, NULL));
    assert_logged("the data table Shop is listed twice");

    dn_type texture = *DN_TYPE(Shop);
    texture.name = "texture";
    assert_null(rig_try(&(dn_app_desc){.scenes = {&market}, .tables = {{.type = &texture}}}, NULL));
    assert_logged("the data table texture is named like a kind of asset");
}
