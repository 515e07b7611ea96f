/* A placed map meets a new version of its file: through a save, a kept scene or a live reload. */
#include "unit/map/cove.h"

#include "data/file.h"

#include <string.h>

#define TILESET(first, name, image, more)                                          \
    "<tileset firstgid='" #first "' name='" name "' tilewidth='4' tileheight='4'>" \
    "<image source='" image "'/>" more "</tileset>"
#define GROUND(csv) LAYER_OF("id='1' name='ground'", csv)
#define WALL(id)                                                                       \
    "<tile id='" #id "'><properties><property name='solid' type='bool' value='true'/>" \
    "</properties></tile>"

#define OBJECTS(objects) \
    MAP(4, 1, SHEET "<objectgroup id='2' name='life'>" objects "</objectgroup>")
#define THING(id, attributes, properties) \
    "<object id='" #id "' " attributes "><properties>" properties "</properties></object>"
#define CRAB(id, name, properties) THING(id, "name='" name "' type='Crab'", properties)
#define VALUE(name, value) "<property name='" name "' value='" #value "'/>"
#define FRIEND(id) "<property name='friend' type='object' value='" #id "'/>"

typedef enum way {
    BY_SAVE,
    BY_KEEPING,
    BY_RELOAD,
    WAYS,
} way;

static dn_map_desc placing;
static way current;

static bool enter(dn_scene *scene) {
    dn_entity level = dn_map_place(scene->world, dn_asset("level.tmx"), &placing);
    return !dn_entity_is_null(level) && dn_set_name(scene->world, level, "level");
}

static dn_entity named(const char *name) {
    return dn_find_entity(cove.world, name);
}

static bool exists(const char *name) {
    return !dn_entity_is_null(named(name));
}

static Crab *crab(const char *name) {
    assert_true(exists(name));
    return DN_MUT(cove.world, named(name), Crab);
}

static dn_vec2 place_of(const char *name) {
    return DN_GET(cove.world, named(name), dn_transform)->position;
}

static void find_scene(void) {
    cove.scene = dn_app_scene(cove.app, 0);
    cove.world = cove.scene->world;
    cove.level = named("level");
}

static void open_app(void) {
    static const dn_scene_desc title = {.name = "title"};
    static const dn_scene_desc room = {.name = "room", .enter = enter};
    static const dn_app_desc desc = {.scenes = {&title, &room},
                                     .components = {DN_TYPE(Crab)},
                                     .width = COVE_WIDTH,
                                     .height = COVE_HEIGHT};

    cove_close();
    cove.app = RIG_TRY(&desc, "--user-dir", test_path("user"));
    assert_non_null(cove.app);
}

static void begin(way how, const char *map) {
    current = how;
    cove_open();
    test_write("Crab.prefab.json", "{\"components\": {\"Crab\": {\"speed\": 1, \"gold\": 9}}}");
    test_write("Gull.prefab.json", "{\"components\": {\"Crab\": {\"speed\": 50}}}");
    test_write("level.tmx", map);
    open_app();
    rig_run(cove.app, "replace room @here");
    find_scene();
}

#define EACH_WAY(map) for (way how = 0; how < WAYS && (begin(how, map), true); how++)

/* Unless it is a live reload, the game ends, and a patched one loads its save. */
static void update_to(const char *map) {
    if (current == BY_RELOAD) {
        test_write("level.tmx", map);
        assert_true(dn_resources_reload(dn_app_resources(cove.app)) > 0);
        rig_frames(cove.app, 1);
        return;
    }

    if (current == BY_KEEPING) {
        rig_run(cove.app, "replace title");
    }

    rig_run(cove.app, "save slot");
    cove_close();
    test_write("level.tmx", map);
    open_app();
    rig_run(cove.app, "load slot");

    if (current == BY_KEEPING) {
        rig_run(cove.app, "replace room @here");
    }

    find_scene();
    assert_string_equal(cove.scene->name, "room");
}

static void set_tile(int x, dn_tile tile) {
    dn_tiles tiles = cove_ground();
    assert_true(dn_tile_set(&tiles, (dn_cell){x, 0}, tile));
}

static dn_tile tile_at(int x) {
    dn_tiles tiles = cove_ground();
    return dn_tile_get(&tiles, (dn_cell){x, 0});
}

TEST(changed_tiles_stay_the_same_when_tilesets_are_reordered_renamed_or_added) {
    cove_image("other.png", 2, 4, "wm");

    EACH_WAY(MAP(4, 1, SHEET TILESET(5, "t", "other.png", "") GROUND("1,1,1,1"))) {
        set_tile(0, 6 | DN_TILE_FLIP_Y);
        set_tile(1, 2);
        set_tile(2, 0);

        update_to(MAP(4, 1,
                      TILESET(1, "new", "sheet.png", "") TILESET(5, "s", "sheet.png", "")
                          TILESET(9, "renamed", "other.png", "") GROUND("7,7,7,7")));
        assert_cells(4, 1, "mg.b");
        assert_int_equal(tile_at(0), 10 | DN_TILE_FLIP_Y);
        assert_int_equal(tile_at(1), 6);

        update_to(MAP(4, 1,
                      TILESET(1, "renamed", "other.png", "") TILESET(3, "s", "sheet.png", "")
                          GROUND("3,3,3,3")));
        assert_cells(4, 1, "mg.r");
    }
}

TEST(a_changed_tile_keeps_its_row_and_column_in_a_wider_sheet_and_follows_its_class) {
    cove_image("wide.png", 3, 4, "rgwbmy");

    EACH_WAY(MAP(2, 1, SHEET_WITH("<tile id='3' type='stump'/>") GROUND("1,1"))) {
        set_tile(0, 3);
        set_tile(1, 4);
        update_to(
            MAP(2, 1, TILESET(1, "s", "wide.png", "<tile id='5' type='stump'/>") GROUND("1,1")));
        assert_cells(2, 1, "by");
    }
}

TEST(a_change_goes_with_its_tile_or_its_cell) {
    cove_image("other.png", 2, 4, "wm");

    EACH_WAY(MAP(3, 1, SHEET TILESET(5, "t", "other.png", "") GROUND("1,1,1"))) {
        set_tile(0, 6);
        set_tile(1, 2);
        set_tile(2, 2);
        update_to(MAP(2, 1, SHEET GROUND("3,3")));
        assert_logged("level.tmx: tile 1 of tileset \"t\" is gone");
        assert_cells(3, 1, "bg.");
    }
}

static uint8_t cost_at(int x) {
    return dn_nav_cost(cove.world, named("grid"), (dn_cell){x, 0});
}

TEST(a_grid_follows_the_map_but_for_the_costs_that_the_game_set) {
    EACH_WAY(MAP(4, 1, SHEET_WITH(WALL(0)) GROUND("2,1,2,2"))) {
        dn_set_name(cove.world, dn_nav_grid_from_map(cove.world, cove.level, "solid"), "grid");
        dn_nav_set_cost(cove.world, named("grid"), (dn_cell){2, 0}, 7);
        set_tile(3, 3);
        assert_true(dn_nav_find_cells(cove.world, named("grid"), (dn_cell){2, 0}, (dn_cell){0, 0},
                                      NULL, 0) <= 0);

        update_to(MAP(6, 1, SHEET_WITH(WALL(0)) GROUND("2,2,1,1,2,1")));
        assert_int_equal(cost_at(1), 1);
        assert_int_equal(cost_at(2), 7);
        assert_int_equal(cost_at(3), 1);
        assert_int_equal(cost_at(5), DN_NAV_BLOCKED);
        assert_int_equal(
            dn_nav_find_cells(cove.world, named("grid"), (dn_cell){4, 0}, (dn_cell){0, 0}, NULL, 0),
            5);

        update_to(MAP(6, 1, SHEET_WITH(WALL(0) WALL(2)) GROUND("2,2,1,1,2,1")));
        assert_int_equal(cost_at(2), 7);
        assert_int_equal(cost_at(3), DN_NAV_BLOCKED);
    }
}

TEST(new_objects_appear_removed_ones_go_and_destroyed_ones_stay_gone) {
    EACH_WAY(
        OBJECTS(CRAB(1, "stays", "") CRAB(2, "eaten", "") CRAB(3, "cut", "") CRAB(4, "pet", ""))) {
        dn_entity stays = named("stays");

        dn_destroy(cove.world, named("eaten"));
        DN_REMOVE(cove.world, named("pet"), dn_from_map);
        update_to(OBJECTS(CRAB(5, "new", FRIEND(1)) CRAB(1, "stays", "")
                              THING(2, "name='eaten' type='Gull' x='5'", "")));

        assert_true(dn_entity_equal(named("stays"), stays));
        assert_true(dn_entity_equal(crab("new")->friend, stays));
        assert_true(exists("pet") && !exists("eaten") && !exists("cut"));

        dn_destroy(cove.world, named("new"));
        update_to(OBJECTS(CRAB(5, "new", "") CRAB(1, "stays", "") CRAB(2, "eaten", "")));
        assert_int_equal(DN_COUNT(cove.world, DN_WITH(Crab)), 2);
    }
}

#define TWINS(attributes, properties)                           \
    THING(1, "name='idle' type='Crab' " attributes, properties) \
    THING(2, "name='busy' type='Crab' " attributes, properties)

TEST(an_edit_reaches_what_play_has_left_alone) {
    EACH_WAY(OBJECTS(TWINS("x='1'", VALUE("speed", 2) VALUE("gold", 3)) CRAB(3, "Ada", ""))) {
        *crab("busy") = (Crab){.speed = 20, .gold = 30};
        dn_teleport(cove.world, named("busy"), (dn_vec2){40, 0});

        update_to(OBJECTS(TWINS("x='8' y='6' rotation='90'", VALUE("speed", 5) VALUE("angry", true)
                                                                 FRIEND(3)) CRAB(3, "Bo", "")));
        assert_true(crab("idle")->speed == 5 && crab("idle")->gold == 9 && crab("idle")->angry);
        assert_true(crab("busy")->speed == 20 && crab("busy")->gold == 30 && crab("busy")->angry);
        assert_true(exists("Bo") && dn_entity_equal(crab("idle")->friend, named("Bo")));
        assert_vec2(place_of("idle"), 8, 6);
        assert_vec2(place_of("busy"), 40, 0);
        assert_near(DN_GET(cove.world, named("idle"), dn_transform)->rotation, DN_PI / 2, 1e-6);
    }
}

TEST(an_object_of_another_class_is_spawned_anew_and_links_follow_it) {
    EACH_WAY(OBJECTS(CRAB(1, "Ada", FRIEND(2)) CRAB(2, "Bo", ""))) {
        update_to(OBJECTS(CRAB(1, "Ada", FRIEND(2)) THING(2, "name='Bo' type='Gull'", "")));
        assert_true(crab("Bo")->speed == 50);
        assert_true(dn_entity_equal(crab("Ada")->friend, named("Bo")));
        assert_int_equal(DN_COUNT(cove.world, DN_WITH(Crab)), 2);
    }
}

#define BEAT(points) "<object id='2' name='beat'><polyline points='" points "'/></object>"
#define ZONE(width) THING(3, "name='zone' type='Zone' height='2' width='" #width "'", "")

TEST(paths_and_colliders_take_their_new_shapes) {
    test_write("Zone.prefab.json", "{\"components\": {\"dn_collider\": {}}}");

    EACH_WAY(OBJECTS(CRAB(1, "Ada", FRIEND(2)) BEAT("0,0 3,4") ZONE(4))) {
        dn_entity beat = named("beat");

        update_to(OBJECTS(CRAB(1, "Ada", FRIEND(2)) BEAT("0,0 30,40") ZONE(10)));
        assert_true(dn_entity_equal(crab("Ada")->friend, beat));
        assert_vec2(dn_path_at(cove.world, beat, 25), 15, 20);
        assert_int_equal(DN_COUNT(cove.world, DN_WITH(dn_path)), 1);
        assert_vec2(DN_GET(cove.world, named("zone"), dn_collider)->size, 10, 2);
    }
}

TEST(a_path_from_the_map_follows_its_line_and_outlasts_it) {
    EACH_WAY(OBJECTS(BEAT("0,0 3,4"))) {
        dn_entity beat = dn_path_from_map(cove.world, cove.level, "beat");
        dn_follower waiting = {.path = beat, .distance = 5};
        dn_entity guard = DN_SPAWN(cove.world, DN_VALUE(dn_follower, waiting));

        update_to(OBJECTS(BEAT("0,0 40,30")));
        rig_frames(cove.app, 1);
        assert_near(DN_GET(cove.world, beat, dn_path)->length, 50, 0);
        assert_vec2(DN_GET(cove.world, guard, dn_transform)->position, 4, 3);

        update_to(OBJECTS(""));
        assert_vec2(dn_path_at(cove.world, beat, 50), 40, 30);
    }
}

TEST(a_path_says_why_when_it_takes_a_new_shape_and_only_then) {
    int changes = 0;

    EACH_WAY(OBJECTS(BEAT("0,0 3,4"))) {
        dn_path_from_map(cove.world, cove.level, "beat");
        update_to(OBJECTS(BEAT("0,0 3,4") CRAB(1, "Ada", FRIEND(2))));
        assert_int_equal(test_count_logged("has a new shape"), changes);

        /* One is the game's, and the other Ada's. */
        update_to(OBJECTS(BEAT("0,0 6,8") CRAB(1, "Ada", FRIEND(2))));
        changes += 2;
        assert_int_equal(test_count_logged("\"beat\" has a new shape, since its line was edited; "
                                           "for a path that keeps its shape, use dn_path_spawn"),
                         changes);
    }
}

#define PICTURE(id, name, gid, x) \
    THING(id, "name='" name "' type='Crab' y='4' gid='" #gid "' x='" #x "'", "")

TEST(a_tile_object_shows_its_new_tile_and_a_destroyed_one_is_not_drawn) {
    EACH_WAY(OBJECTS(PICTURE(1, "Ada", 1, 0) PICTURE(2, "Bo", 1, 4))) {
        dn_destroy(cove.world, named("Bo"));
        update_to(OBJECTS(PICTURE(1, "Ada", 3, 0) PICTURE(2, "Bo", 2, 4) PICTURE(3, "Cy", 4, 8)));
        assert_cells(3, 1, "b.y");
    }
}

static bool make_rich(dn_map_object_call *call) {
    rig_note("%s%d", dn_entity_is_null(call->entity) ? "new" : "edit", call->object->id);
    call->skip = strcmp(call->object->name, "skipped") == 0;

    if (!call->skip && dn_entity_is_null(call->entity)) {
        call->entity = DN_SPAWN(call->world, DN_DEFAULT(Crab));
    }

    if (!call->skip) {
        DN_MUT(call->world, call->entity, Crab)->gold =
            (int)strlen(dn_property_text(&call->object->properties, "loot", ""));
    }

    return true;
}

#define BEFORE_HOOK OBJECTS(CRAB(1, "skipped", "") THING(2, "name='Ada'", VALUE("loot", x)))
#define AFTER_HOOK                                                            \
    OBJECTS(CRAB(1, "skipped", "") THING(2, "name='Ada'", VALUE("loot", xxx)) \
                THING(3, "name='Bo'", VALUE("loot", xx)))

TEST(the_update_hook_sees_new_objects_and_its_own_edited_ones) {
    placing = (dn_map_desc){.on_object = make_rich, .on_update = make_rich, .user = &placing};

    EACH_WAY(BEFORE_HOOK) {
        rig_take_notes();
        update_to(AFTER_HOOK);
        assert_notes(how == BY_RELOAD ? "new3 edit2" : "new1 new2 new3 new3 edit2");
        assert_true(crab("Ada")->gold == 3 && crab("Bo")->gold == 2 && !exists("skipped"));
    }

    placing = (dn_map_desc){.user = NULL};
}

TEST(the_first_hook_is_called_again_only_if_it_has_no_user_that_could_have_gone) {
    placing = (dn_map_desc){.on_object = make_rich};
    begin(BY_SAVE, BEFORE_HOOK);
    update_to(AFTER_HOOK);
    assert_true(crab("Ada")->gold == 1 && crab("Bo")->gold == 2);

    placing.user = &placing;
    begin(BY_SAVE, BEFORE_HOOK);
    update_to(AFTER_HOOK);
    assert_logged("new objects wait");
    assert_false(exists("Bo"));

    placing.on_update = make_rich;
    update_to(AFTER_HOOK);
    assert_int_equal(crab("Bo")->gold, 2);
    placing = (dn_map_desc){.user = NULL};
}

TEST(a_faulty_object_is_reported_and_follows_once_it_is_put_right) {
    begin(BY_RELOAD, OBJECTS(CRAB(1, "Ada", VALUE("gold", 1))));
    update_to(OBJECTS(CRAB(1, "Ada", VALUE("gold", 2) VALUE("sped", 2)) CRAB(
        2, "Bo", VALUE("gold", lots)) CRAB(3, "Cy", FRIEND(7)) CRAB(4, "Di", FRIEND(2))));
    assert_logged("level.tmx: layer \"life\", object 1: ");
    assert_logged("object 2: Crab.prefab.json: Crab: gold");
    assert_logged("object 3: \"friend\" refers to object 7");
    assert_logged("object 4: \"friend\" refers to object 2, which is not spawned");
    assert_true(crab("Ada")->gold == 1 && !exists("Bo") && exists("Cy"));

    update_to(OBJECTS(CRAB(1, "Ada", VALUE("gold", 2) VALUE("speed", 2)) CRAB(
        2, "Bo", VALUE("gold", 6)) CRAB(3, "Cy", FRIEND(1)) CRAB(4, "Di", FRIEND(2))));
    assert_true(crab("Ada")->gold == 2 && crab("Ada")->speed == 2 && crab("Bo")->gold == 6);
    assert_true(dn_entity_equal(crab("Cy")->friend, named("Ada")));
    assert_true(dn_entity_equal(crab("Di")->friend, named("Bo")));
}

static uint64_t world_hash(void) {
    uint64_t hash = 0;

    assert_true(dn_registry_hash(cove.world, &hash));
    return hash;
}

TEST(a_load_of_the_same_map_changes_nothing) {
    begin(BY_SAVE,
          MAP(2, 1,
              SHEET_WITH(WALL(0)) GROUND("1,2") "<objectgroup>" CRAB(1, "Ada", FRIEND(2))
                  BEAT("0,0 3,4") PICTURE(3, "Bo", 3, 0) PICTURE(4, "Cy", 2, 0) "</objectgroup>"));
    dn_nav_grid_from_map(cove.world, cove.level, "solid");
    dn_path_from_map(cove.world, cove.level, "beat");
    set_tile(1, 1);
    dn_destroy(cove.world, named("Cy"));
    assert_true(dn_scene_save(cove.scene, "same"));
    rig_frames(cove.app, 2);
    uint64_t hash = world_hash();

    assert_true(dn_scene_load(cove.scene, "same"));
    rig_frames(cove.app, 3);
    find_scene();
    assert_int_equal(world_hash(), hash);
}

TEST(a_moment_from_before_a_reload_is_brought_up_to_date_too) {
    dn_snapshot *past = dn_snapshot_create();

    begin(BY_RELOAD, MAP(1, 1, SHEET GROUND("1")));
    set_tile(0, 2);
    assert_true(dn_scene_capture(cove.scene, past));
    update_to(MAP(1, 1,
                  TILESET(11, "s", "sheet.png", "")
                      GROUND("11") "<objectgroup>" CRAB(1, "Ada", "") "</objectgroup>"));

    assert_true(dn_scene_restore(cove.scene, past));
    rig_frames(cove.app, 1);
    assert_cells(1, 1, "g");
    assert_true(exists("Ada"));
    dn_snapshot_destroy(past);
}

TEST(a_clone_has_the_changes_as_its_own_and_no_objects) {
    begin(BY_RELOAD, MAP(2, 1, SHEET GROUND("1,1")));
    set_tile(0, 2);
    dn_entity original = cove.level;
    dn_entity clone = dn_clone(cove.world, original);

    set_tile(0, 3);
    cove.level = clone;
    set_tile(1, 4);
    update_to(MAP(2, 1, SHEET GROUND("1,1") "<objectgroup>" CRAB(1, "Ada", "") "</objectgroup>"));

    assert_true(tile_at(0) == 2 && tile_at(1) == 4);
    cove.level = original;
    assert_true(tile_at(0) == 3 && tile_at(1) == 1);
    assert_int_equal(DN_COUNT(cove.world, DN_WITH(Crab)), 1);
}

TEST(a_new_component_starts_without_changes) {
    begin(BY_RELOAD, MAP(2, 1, SHEET GROUND("1,1")));
    set_tile(0, 2);
    DN_SET(cove.world, cove.level, dn_tilemap, {.map = dn_asset("level.tmx")});
    set_tile(1, 3);
    assert_cells(2, 1, "rb");
}

TEST(setting_many_tiles_in_one_step_takes_little_more_than_their_bytes) {
    enum {
        SIDE = 256
    };

    begin(BY_RELOAD, MAP_OF(SQUARE(1, 1) "infinite='1'", SHEET GROUND("")));
    dn_tiles tiles = cove_ground();

    for (int i = 0; i < SIDE * SIDE; i++) {
        dn_tile_set(&tiles, (dn_cell){i / SIDE, i % SIDE}, 1 + i % 4);
    }

    assert_int_equal(dn_tile_get(&tiles, (dn_cell){SIDE - 1, SIDE - 1}), 4);
    assert_true(dn_pool_bytes(dn_registry_pool(cove.world)) < 2 * sizeof(dn_tile) * SIDE * SIDE);
}

#define OLD_MAP(first, objects)                                                               \
    MAP_OF(SQUARE(4, 1) "infinite='1'",                                                       \
           TILESET(first, "s", "sheet.png",                                                   \
                   "") "<layer id='1' name='ground'>"                                         \
                       "<data encoding='csv'><chunk x='0' y='0' width='2' height='1'>" #first \
                       "," #first "</chunk></data></layer><objectgroup id='2'>" objects       \
                       "</objectgroup>")
#define OLD_OBJECTS(gold) CRAB(1, "Ada", VALUE("gold", gold)) CRAB(2, "Bo", "")

/* Release 1.0 saved this after destroying Bo and Cy, emptying cell (0, 0), and setting (1, 0) to
 * tile 2 and (16 i, -20) to a flipped tile 3 for i from -5 to 5. */
TEST(a_save_of_version_1_opens_whole_and_follows_later_patches) {
    size_t size;
    void *file = dn_file_read(PROJECT_DIR "/tests/unit/map/files/room-1.0.save", &size);

    test_write_bytes("user/old.save", file, size);
    dn_free(file);
    begin(BY_SAVE, OLD_MAP(1, OLD_OBJECTS(3) PICTURE(40, "Cy", 4, 8) PICTURE(41, "Di", 4, 12)));
    rig_run(cove.app, "load old");
    find_scene();
    assert_int_equal(test_count_logged("old.save"), 0);
    assert_int_equal(dn_entity_count(cove.world), 3);
    assert_cells(4, 1, ".g.y");

    update_to(OLD_MAP(11, OLD_OBJECTS(7) PICTURE(40, "Cy", 14, 8) CRAB(42, "Ed", "")));
    assert_cells(4, 1, ".g..");
    assert_true(crab("Ada")->gold == 7 && exists("Ed") && !exists("Bo") && !exists("Di"));

    dn_tiles tiles = cove_ground();
    for (int i = -5; i <= 5; i++) {
        assert_int_equal(dn_tile_get(&tiles, (dn_cell){16 * i, -20}), 13 | DN_TILE_FLIP_X);
    }
}
