/* Movers seen from above, what counts as an obstacle, and the components' place in a scene. */
#include "unit/mover/yard.h"

#include <math.h>

#define ONE_CELL "orientation='orthogonal' width='1' height='1'"
#define FLAG(name, value) \
    "<properties><property name='" name "' type='bool' value='" value "'/></properties>"
#define LAYER(attributes, more, tile) \
    "<layer name='ground' " attributes ">" more "<data encoding='csv'>" tile "</data></layer>"
#define OBJECTS(more, objects) "<objectgroup name='walls'>" more objects "</objectgroup>"

static dn_entity ball_at(float x, float y, float radius) {
    return DN_SPAWN(yard.world, DN_VALUE(dn_transform, dn_transform_at(x, y)),
                    DN_VALUE(dn_collider, {.radius = radius}), DN_DEFAULT(dn_mover));
}

/* Where the feet of a walker come to, from high above; 100 if nothing stops it. */
static float height_at(float x) {
    dn_entity probe = yard_walker(x, -100, 0);
    float height = dn_mover_sweep(yard.world, probe, (dn_vec2){0, 0}, (dn_vec2){0, 200}).travel.y;

    dn_destroy(yard.world, probe);
    return height - 100;
}

TEST(from_above_it_slides_along_a_wall_and_rests_in_a_corner) {
    YARD("#B#B#B", ".....#", ".....B");
    dn_entity movers[] = {yard_walker(8, 34, 0), ball_at(8, 26, 4)};

    for (int step = 1; step <= 40; step++) {
        yard_set_velocity(movers[0], 120, -180);
        yard_set_velocity(movers[1], 120, -180);
        yard_steps(1);
        assert_vec2(yard_place(movers[0]), fmin(8 + 2 * step, 76), fmax(34 - 3 * step, 28));
        assert_vec2(yard_place(movers[1]), fmin(8 + 2 * step, 76), fmax(26 - 3 * step, 20));
    }

    assert_vec2(yard_velocity(movers[0]), 0, 0);
    assert_true(yard_mover(movers[0])->on_wall && !yard_mover(movers[0])->on_ceiling);
}

TEST(a_slanted_wall_keeps_the_part_of_the_velocity_along_it) {
    YARD("../", "./#", "/##");
    dn_entity puck = yard_walker(4, 40, 0);

    yard_set_velocity(puck, 1200, 0);
    yard_steps(1);
    assert_vec2(yard_place(puck), 14, 30);
    assert_vec2(yard_velocity(puck), 600, -600);
}

TEST(it_fits_a_gap_of_exactly_its_size) {
    YARD("#.#", "B.B", "#.#");
    dn_entity ball = ball_at(24, -20, 8);

    yard_set_velocity(ball, 0, 6000);
    yard_steps(1);
    assert_vec2(yard_place(ball), 24, 80);
}

TEST(a_circle_slips_round_a_corner_that_stops_a_box) {
    YARD("#");
    dn_entity ball = ball_at(18, -10, 4);
    dn_entity box = yard_walker(18, -10, 0);

    for (int i = 0; i < 40; i++) {
        yard_set_velocity(ball, 0, 60);
        yard_set_velocity(box, 0, 60);
        yard_steps(1);
    }

    assert_true(yard_place(ball).x >= 20 && yard_place(ball).x < 21);
    assert_true(yard_place(ball).y > 20);
    assert_vec2(yard_place(box), 18, 0);
}

TEST(shapes_follow_their_tiles_flips) {
    YARD("/.\\.v.t.L.o.*");

    assert_near(height_at(4), 8, 0.001);
    assert_near(height_at(32 + 10), 6, 0.001);
    assert_near(height_at(64), 0, 0.001);
    assert_near(height_at(96 + 8), 8, 0.001);
    assert_near(height_at(128 + 10), 12, 0.001);
    assert_near(height_at(160 + 8), 0, 0.001);
    assert_near(height_at(160 - 1), 8 - sqrt(64 - 25), 0.001);
    assert_near(height_at(192 + 8), 100, 0.001);
}

TEST(changed_tiles_count_at_once) {
    YARD("#..");
    dn_tiles ground = dn_map_tiles(yard.world, yard.map, "ground");

    dn_tile_set(&ground, (dn_cell){0, 0}, 0);
    dn_tile_set(&ground, (dn_cell){2, 0}, yard_tile('#'));
    assert_near(height_at(8), 100, 0.001);
    assert_near(height_at(40), 0, 0.001);
}

TEST(layers_say_what_is_solid) {
    static const struct {
        const char *layers;
        float height;
    } cases[] = {
        {LAYER("", FLAG("solid", "true"), "12"), 0},
        {"<group offsety='3'>" FLAG("solid", "true") LAYER("", "", "12") "</group>", 3},
        {LAYER("", FLAG("solid", "false"), "1"), 100},
        {LAYER("parallaxx='0.5'", "", "1"), 100},
        {LAYER("visible='0' offsety='5'", "", "2"), 5},
        {OBJECTS("", "<object id='1' y='7' width='16' height='9'/>"), 100},
        {OBJECTS(FLAG("solid", "true"), "<object id='1' y='7' width='16' height='9'/>"), 7},
        {OBJECTS(FLAG("solid", "true"), "<object id='1' x='8' y='2' width='40' height='40' "
                                        "rotation='45'/>"),
         2},
        {OBJECTS(FLAG("solid", "true"), "<object id='1' x='-12' y='6' width='60' height='8'>"
                                        "<capsule/></object>"),
         6},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        yard_open_tmx(ONE_CELL, cases[i].layers);
        assert_near(height_at(8), cases[i].height, 0.001);
    }
}

TEST(a_solid_cell_has_the_shape_of_its_grid) {
    yard_open_tmx("orientation='isometric' width='1' height='1'", LAYER("", "", "1"));
    assert_near(height_at(8), 0, 0.001);
    assert_near(height_at(-1), 5, 0.001);

    yard_open_tmx("orientation='hexagonal' hexsidelength='8' width='1' height='1'",
                  LAYER("", "", "1"));
    assert_near(height_at(-2), 3, 0.001);
}

TEST(it_passes_through_the_layers_that_it_ignores) {
    YARD("~.#");
    dn_entity gate = yard_solid((dn_rect){20, 0, 4, 16}, false);
    dn_entity boat = yard_walker(-10, 14, 0);

    DN_MUT(yard.world, gate, dn_collider)->layers = 4;
    yard_walk(boat, 6000, 1);
    assert_vec2(yard_place(boat), -4, 14);

    yard_mover(boat)->ignores = 2;
    yard_walk(boat, 6000, 1);
    assert_vec2(yard_place(boat), 16, 14);

    yard_mover(boat)->ignores = 2 | 4;
    yard_walk(boat, 6000, 1);
    assert_vec2(yard_place(boat), 28, 14);
}

TEST(a_solid_that_names_no_layer_is_on_the_first) {
    YARD(".");
    dn_entity gate = yard_solid((dn_rect){20, 0, 4, 16}, false);
    dn_entity ghost = yard_walker(0, 14, 0);

    *DN_MUT(yard.world, gate, dn_collider) = (dn_collider){.size = {4, 16}, .offset = {2, 8}};
    yard_mover(ghost)->ignores = 1;
    yard_walk(ghost, 6000, 1);
    assert_vec2(yard_place(ghost), 100, 14);
}

TEST(a_solid_that_is_taken_off_every_layer_blocks_nothing) {
    YARD(".");
    dn_entity gate = yard_solid((dn_rect){20, 0, 4, 16}, false);
    dn_entity walker = yard_walker(0, 14, 0);

    DN_MUT(yard.world, gate, dn_collider)->layers = 0;
    yard_walk(walker, 6000, 1);
    assert_vec2(yard_place(walker), 100, 14);
}

TEST(it_leaves_what_it_starts_in_by_the_shortest_way) {
    YARD("..#", "###", "###", "###");
    dn_entity sunk = yard_walker(15, 21, 0);
    dn_entity cornered = yard_walker(30, 18, 0);
    dn_entity buried = yard_walker(24, 46, 900);

    yard_steps(1);
    assert_vec2(yard_place(sunk), 15, 16);
    assert_vec2(yard_place(cornered), 28, 16);
    assert_vec2(yard_place(buried), 24, 46);
    assert_true(yard_mover(buried)->crushed && !yard_mover(cornered)->crushed);
    assert_true(dn_mover_sweep(yard.world, buried, (dn_vec2){0, 0}, (dn_vec2){0, 0}).blocked);
}

TEST(a_tile_blocks_where_its_shape_overhangs) {
    yard_open_tmx("orientation='orthogonal' width='1' height='1'",
                  "<tileset firstgid='100' name='t' tilewidth='16' tileheight='16'>"
                  "<image source='sheet.png'/><tile id='0'><objectgroup>"
                  "<object id='1' x='-200' width='216' height='4'/></objectgroup></tile></tileset>"
                  "<layer id='1'><data encoding='csv'>100</data></layer>");
    dn_entity hero = yard_walker(-190, -10, 900);

    yard_steps(20);
    assert_vec2(yard_place(hero), -190, 0);
}

static dn_collider outline_of(dn_collider_shape shape, const dn_vec2 *points, int count) {
    dn_collider collider = {.shape = shape};

    DN_LIST_APPEND_MANY(yard.world, collider.points, points, count);
    return collider;
}

static dn_entity spawn_as(dn_value role, dn_collider collider, float x, float y, float rotation) {
    return DN_SPAWN(yard.world, DN_VALUE(dn_transform, {{x, y}, {1, 1}, rotation}),
                    DN_VALUE(dn_collider, collider), role);
}

TEST(solids_of_every_shape_block) {
    YARD(".");
    const dn_vec2 cup[] = {{-20, 0}, {-10, 0}, {-10, 9}, {10, 9}, {10, 0}, {20, 0}, {0, 30}};
    dn_value solid = DN_DEFAULT(dn_solid);

    spawn_as(solid, (dn_collider){.shape = DN_SHAPE_BOX, .size = {10, 10}}, 100, 0, DN_PI / 4);
    spawn_as(solid, (dn_collider){.shape = DN_SHAPE_CAPSULE, .size = {40, 10}}, 200, 0, DN_PI / 2);
    spawn_as(solid, outline_of(DN_SHAPE_POLYGON, cup, 7), 300, 0, 0);
    spawn_as(solid, outline_of(DN_SHAPE_CHAIN, cup, 6), 400, 0, DN_PI);

    assert_near(height_at(100), -sqrt(50), 0.001);
    assert_near(height_at(200 + 7), -15 - 4, 0.001);
    assert_near(height_at(300), 9, 0.001);
    assert_near(height_at(400), -9, 0.001);
}

TEST(movers_of_every_shape_land_and_walk) {
    YARD("........", "#B#B#B#B");
    const dn_vec2 legs[] = {{0, -6}, {5, 3}, {0, 0}, {-5, 3}};
    dn_value faller = DN_VALUE(dn_mover, {.gravity = 900});
    const dn_entity movers[] = {
        spawn_as(faller, (dn_collider){.shape = DN_SHAPE_BOX, .size = {6, 6}}, 8, 0, DN_PI / 4),
        spawn_as(faller, (dn_collider){.shape = DN_SHAPE_CAPSULE, .size = {6, 14}}, 8, 0, 0),
        spawn_as(faller, outline_of(DN_SHAPE_POLYGON, legs, 4), 8, 0, 0),
        spawn_as(faller, outline_of(DN_SHAPE_CHAIN, legs, 4), 8, 0, DN_PI)};
    const double heights[] = {sqrt(18), 7, 3, 6};

    yard_steps(20);

    for (size_t i = 0; i < DN_COUNT_OF(movers); i++) {
        yard_walk(movers[i], 120, 50);
        yard_set_velocity(movers[i], 0, 0);
        assert_true(yard_mover(movers[i])->on_floor);
        assert_near(yard_place(movers[i]).x, 108, 0.01);
        assert_near(yard_place(movers[i]).y, 16 - heights[i], 0.04);
    }
}

TEST(it_keeps_its_feet_as_it_turns_and_as_its_floor_does) {
    YARD(".");
    dn_collider plank = {.shape = DN_SHAPE_BOX, .size = {200, 4}};
    dn_entity seesaw = spawn_as(DN_DEFAULT(dn_solid), plank, 0, 2, 0);
    dn_entity riders[] = {yard_walker(-60, 0, 900), yard_walker(60, 0, 900),
                          spawn_as(DN_VALUE(dn_mover, {.gravity = 900}),
                                   (dn_collider){.shape = DN_SHAPE_BOX, .size = {12, 4}}, 20, -2,
                                   0)};

    yard_steps(2);
    DN_TWEEN(yard.world, seesaw, dn_transform, .field = "rotation", .to = dn_tween_number(0.5f),
             .seconds = 0.5f, .repeat = 3, .yoyo = true);

    for (int step = 0; step < 100; step++) {
        DN_MUT(yard.world, riders[2], dn_transform)->rotation += 0.1f;
        yard_steps(1);

        for (size_t i = 0; i < DN_COUNT_OF(riders); i++) {
            assert_true(yard_mover(riders[i])->on_floor && !yard_mover(riders[i])->crushed);
        }
    }
}

TEST(a_child_moves_in_the_space_of_the_world) {
    YARD("....#");
    dn_entity parent = DN_SPAWN(yard.world, DN_VALUE(dn_transform, {{8, 8}, {2, 2}, DN_PI / 2}));
    dn_entity ball = ball_at(0, 0, 2);

    dn_set_parent(yard.world, ball, parent, DN_KEEP_LOCAL);
    yard_walk(ball, 6000, 1);
    assert_vec2(yard_place(ball), 60, 8);
}

TEST(without_its_mover_an_entity_follows_its_velocity_again) {
    YARD(".#");
    dn_entity ghost = yard_walker(8, 14, 0);

    DN_REMOVE(yard.world, ghost, dn_mover);
    yard_walk(ghost, 600, 3);
    assert_vec2(yard_place(ghost), 38, 14);
}

TEST(numbers_that_are_not_finite_do_no_harm) {
    YARD("#");
    dn_entity lost = yard_walker(NAN, 0, 900);
    dn_entity wild = yard_walker(8, -5, NAN);

    yard_solid((dn_rect){INFINITY, 0, 4, 4}, false);
    yard_set_velocity(wild, INFINITY, NAN);
    yard_steps(2);
    assert_vec2(yard_place(wild), 8, -5);
    assert_false(yard_mover(lost)->on_floor);

    assert_false(dn_mover_sweep(yard.world, wild, (dn_vec2){0, 0}, (dn_vec2){0, NAN}).blocked);
    assert_logged_once("is not finite");
    assert_false(dn_mover_sweep(yard.world, yard.map, (dn_vec2){0, 0}, (dn_vec2){0, 9}).blocked);
    assert_logged_once("is not a mover");
}

TEST(a_steady_step_allocates_nothing) {
    YARD("......", "../###", "######");
    dn_entity hero = yard_walker(8, 32, 900);

    yard_walk(hero, 60, 70);
    yard_walk(hero, -60, 70);
    size_t before = test_allocation_count();

    yard_walk(hero, 60, 70);
    assert_int_equal(test_allocation_count(), before);
}
