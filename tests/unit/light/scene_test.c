/* Lights in a running game: from a map's objects and prefabs, past its tiles, and through a save.
 */
#include "unit/app/files.h"

static const char map[] =
    "<map orientation='orthogonal' width='5' height='4' tilewidth='32' tileheight='32'>"
    "<tileset firstgid='1' name='t' tilewidth='32' tileheight='32' tilecount='2' columns='2'>"
    "<image source='tiles.png' width='64' height='32'/><tile id='0'>"
    "<properties><property name='solid' type='bool' value='true'/></properties></tile>"
    "<tile id='1'><properties><property name='solid' type='bool' value='true'/>"
    "<property name='one_way' type='bool' value='true'/></properties></tile></tileset>"
    "<layer id='1' name='walls' width='5' height='4'><data encoding='csv'>"
    "0,0,1,1,0, 0,0,1,1,0, 2,0,0,0,0, 0,0,0,0,0</data></layer>"
    "<objectgroup id='2' name='things'><object id='1' name='lamp' type='lamp' x='16' y='24'>"
    "<properties><property name='light.color' type='color' value='#ffff0000'/></properties>"
    "<point/></object></objectgroup></map>";

static bool enter(dn_scene *scene) {
    DN_SPAWN(scene->world, DN_VALUE(dn_ambient_light, {{0, 0, 50, 255}}));
    DN_SPAWN(scene->world, DN_VALUE(dn_ambient_light, {{0, 0, 100, 128}}));
    return !dn_entity_is_null(dn_map_place(scene->world, dn_asset("room.tmx"), NULL));
}

static const dn_scene_desc room = {
    .name = "room", .enter = enter, .background = {255, 255, 255, 255}};

static dn_app *open_room(void) {
    write_halves("tiles.png", 64, 32, DN_WHITE, DN_WHITE);
    write_json("room.tmx", map);
    write_json("lamp.prefab.json",
               "{'version': 1, 'components': {'light': {'radius': 20000, 'shadows': 1}}}");

    dn_app *app = RIG_TRY(&(dn_app_desc){.scenes = {&room}}, "--user-dir", test_folder());
    assert_non_null(app);
    rig_frames(app, 1);
    return app;
}

/* The lamp is red and reaches so far that it has not faded, and the ambient lights are blue. */
static void expect_red(dn_app *app, int x, int y, int red) {
    dn_color pixel = rig_pixel(app, x, y);

    assert_in_range(pixel.r, red > 0 ? red - 2 : 0, red);
    assert_int_equal(pixel.g, 0);
    assert_in_range(pixel.b, 99, 101);
}

TEST(solid_tiles_cast_shadows_but_not_on_their_own_wall_and_one_way_tiles_cast_none) {
    dn_app *app = open_room();

    expect_red(app, 40, 30, 255);
    expect_red(app, 120, 56, 255);
    expect_red(app, 150, 30, 0);
    expect_red(app, 16, 120, 255);
    dn_app_destroy(app);
}

TEST(a_save_holds_lights) {
    dn_app *app = open_room();
    dn_registry *world = dn_app_scene(app, 0)->world;

    DN_MUT(world, dn_find_entity(world, "lamp"), dn_light)->shadows = 0;
    rig_run(app, "save lit");
    rig_run(app, "reset room");
    expect_red(app, 150, 30, 0);

    rig_run(app, "load lit");
    rig_frames(app, 2);
    expect_red(app, 150, 30, 255);
    dn_app_destroy(app);
}
