/* Casts and outlines meet the same parts of maps as movers do. */
#include "unit/mover/yard.h"

#include "collision/terrain.h"

#include <math.h>

#define SOLID "<properties><property name='solid' type='bool' value='true'/></properties>"

static dn_hit cast(float x, float y, float to_x, float to_y) {
    return dn_cast(yard.world, (dn_vec2){x, y}, (dn_vec2){to_x, to_y}, DN_ALL_LAYERS, NULL);
}

static bool is_clear(dn_hit hit) {
    return dn_entity_is_null(hit.entity);
}

TEST(a_ray_says_which_tile_of_which_map_it_met) {
    YARD("....", "..#/");
    dn_entity other =
        dn_map_place(yard.world, dn_asset("yard.tmx"), &(dn_map_desc){.position = {0, 100}});
    dn_hit hit = cast(0, 120, 500, 120);

    assert_true(dn_entity_equal(hit.entity, other));
    assert_int_equal(hit.tile, yard_tile('#'));
    assert_true(hit.cell.x == 2 && hit.cell.y == 1 && hit.object == 0);
    assert_string_equal(dn_map_layer_at(dn_map_of(yard.world, other), hit.layer)->name, "ground");
    assert_vec2(hit.point, 32, 120);
    assert_vec2(hit.normal, -1, 0);

    hit = cast(60, -1e6f, 60, 1e30f);
    assert_true(dn_entity_equal(hit.entity, yard.map));
    assert_vec2(hit.point, 60, 20);
    assert_vec2(hit.normal, -sqrt(0.5), -sqrt(0.5));
}

TEST(the_nearer_of_a_tile_and_a_collider_is_hit_and_dn_raycast_sees_no_tile) {
    YARD(".#~");
    dn_entity behind = yard_solid((dn_rect){60, 0, 4, 16}, false);
    dn_vec2 from = {0, 8};
    dn_vec2 to = {99, 8};

    assert_near(cast(0, 8, 99, 8).distance, 16, 0);
    assert_true(dn_entity_equal(cast(99, 8, 0, 8).entity, behind));
    assert_near(dn_cast(yard.world, from, to, 2, NULL).distance, 32, 0);
    assert_near(dn_cast(yard.world, from, to, 1, &(dn_cast_desc){.ignore = yard.map}).distance, 60,
                0);
    assert_near(dn_raycast(yard.world, from, to, 1, DN_NO_ENTITY).distance, 60, 0);
}

TEST(no_ray_slips_between_tiles_but_one_may_run_along_a_floor) {
    YARD("#B..", "B#..", "..#.", "...B");
    yard_solid((dn_rect){64, 48, 16, 16}, false);

    assert_vec2(cast(16, -9, 16, 99).point, 16, 0);
    assert_vec2(cast(-9, 16, 99, 16).point, 0, 16);
    assert_vec2(cast(12, -1, 20, 1).normal, 0, -1);
    assert_near(cast(40, 24, 24, 40).distance, sqrt(128), 0.01);
    assert_near(cast(64, 0, 64, 99).distance, 48, 0.01);
    assert_true(is_clear(cast(-9, 0, 99, 0)));
}

TEST(a_shape_slides_along_a_floor_and_stops_at_a_wall) {
    YARD("....#", "#B#B#");
    const dn_collider shapes[] = {{.size = {8, 8}},
                                  {.radius = 4},
                                  {.shape = DN_SHAPE_CAPSULE, .size = {8, 8}},
                                  {.shape = DN_SHAPE_BOX, .size = {8, 8}}};

    for (size_t i = 0; i < DN_COUNT_OF(shapes); i++) {
        dn_hit hit = dn_cast(yard.world, (dn_vec2){4, 12}, (dn_vec2){200, 12}, 1,
                             &(dn_cast_desc){&shapes[i], .rotation = DN_PI / 2});

        assert_near(hit.distance, 56, 1e-3);
        assert_near(hit.point.y, 12, 1e-3);
        assert_true(hit.cell.x == 4 && hit.cell.y == 0);
    }
}

TEST(a_plank_stops_only_what_comes_down_on_it) {
    YARD("--");

    assert_near(cast(16, -9, 16, 30).distance, 9, 0.01);
    assert_true(is_clear(cast(8, 30, 8, -9)) && is_clear(cast(-9, 2, 50, 2)));
}

TEST(a_concave_outline_is_solid_inside) {
    yard_open_tmx(
        "orientation='orthogonal' width='1' height='1'",
        "<objectgroup name='walls'>" SOLID "<object id='7' x='100'>"
        "<polygon points='0,0 90,0 90,200 200,200 200,290 0,290'/></object></objectgroup>");
    dn_entity buried = yard_walker(145, 250, 0);
    dn_hit inside = cast(145, 100, 146, 100);

    yard_steps(1);
    assert_true(yard_mover(buried)->crushed);
    assert_true(inside.object == 7 && inside.tile == 0 && inside.distance == 0);
    assert_near(cast(250, 0, 250, 999).distance, 200, 0);
    assert_near(cast(290, 100, 0, 390).distance, sqrt(2e4), 0.01);
}

/* The tiles of a random yard, as colliders of the same shapes, are checked by brute force
 * elsewhere. */
static void copy_piece(const dn_piece *piece, void *user) {
    dn_registry *copy = user;
    dn_collider collider = {.shape = DN_SHAPE_POLYGON, .radius = (float)piece->convex.radius};

    for (int i = 0; i < piece->convex.count; i++) {
        DN_LIST_APPEND(copy, collider.points, dn_xy_narrow(piece->convex.edges[i].start));
    }

    DN_SPAWN(copy, DN_VALUE(dn_collider, collider));
}

TEST(casts_at_a_map_agree_with_casts_at_its_outlines) {
    const dn_collider plank = {.shape = DN_SHAPE_BOX, .size = {9, 2}};
    dn_registry *copy = dn_registry_create(NULL);
    dn_random dice = {3};
    int hits = 0;

    YARD("#...L....../..o.....", "......R...........|.", "..v.......t...#.....",
         "....................", ".o....|.....Z....L.B");
    dn_collision_install(copy);
    dn_outlines_search(
        yard.world,
        &(dn_outline_search){{{-99, -99, 999, 999}, 1, 0, copy_piece, copy}, .terrain = true});

    for (int i = 0; i < 2000; i++) {
        dn_cast_desc desc = {i % 2 ? &plank : NULL, .rotation = (float)i};
        dn_vec2 ends[2];

        for (int k = 0; k < 2; k++) {
            ends[k].x = dn_random_float(&dice, -60, 380);
            ends[k].y = dn_random_float(&dice, -30, 110);
        }

        dn_hit found = dn_cast(yard.world, ends[0], ends[1], 1, &desc);
        dn_hit expected = dn_cast(copy, ends[0], ends[1], 1, &desc);

        assert_int_equal(is_clear(found), is_clear(expected));
        assert_near(found.distance, expected.distance, 1e-3);
        hits += found.distance > 0;
    }

    assert_in_range(hits, 500, 1800);
    dn_registry_destroy(copy);
}

static void note_left(const dn_piece *piece, void *user) {
    (void)user;
    rig_note("%g", dn_convex_extent(piece->convex).left);
}

TEST(outlines_are_where_things_are_drawn_and_change_no_state) {
    YARD(".#..#");
    dn_outline_search search = {{{0, 0, 60, 16}, DN_ALL_LAYERS, 0, note_left, NULL},
                                true,
                                true,
                                DN_TYPE(dn_solid),
                                .blend = 0.5f};
    uint64_t before, after;

    yard_walker(8, 14, 0);
    yard_set_velocity(yard_solid((dn_rect){40, 0, 4, 4}, false), 240, 0);
    yard_steps(1);

    assert_true(dn_registry_hash(yard.world, &before));
    dn_outlines_search(yard.world, &search);
    assert_notes("16 42");
    assert_true(dn_registry_hash(yard.world, &after));
    assert_int_equal(before, after);
}

static void look(const dn_step *step) {
    *(float *)step->user = cast(0, 8, 99, 8).distance;
}

TEST(a_parallel_system_sees_changed_tiles_without_declaring_them) {
    YARD(".#.#");
    dn_tiles ground = dn_map_tiles(yard.world, yard.map, "ground");
    static float distance;

    dn_tile_set(&ground, (dn_cell){1, 0}, 0);
    dn_system_add(
        yard.world,
        &(dn_system_desc){.name = "look", .run = look, .user = &distance, .parallel = true});
    yard_steps(1);
    assert_near(distance, 48, 0);
}

/* Maps that move */

static void set_sail(float x, float y) {
    DN_ADD(yard.world, yard.map, dn_solid);
    DN_SET(yard.world, yard.map, dn_velocity, {x, y});
}

static dn_entity standing_at(float x, float y) {
    dn_entity walker = yard_walker(x, y, 900);

    yard_steps(2);
    assert_true(yard_mover(walker)->on_floor);
    return walker;
}

static void assert_at(dn_entity mover, float x, float y) {
    assert_near(yard_place(mover).x, x, 0.05);
    assert_near(yard_place(mover).y, y, 0.05);
}

TEST(a_solid_map_carries_its_riders_any_way_at_any_speed) {
    static const dn_vec2 speeds[] = {{60, 0}, {0, -120}, {0, 600}, {-6000, 3000}, {45, -9000}};

    for (size_t i = 0; i < DN_COUNT_OF(speeds); i++) {
        YARD("....", "#B--");
        dn_entity riders[] = {standing_at(16, 16), standing_at(48, 16)};
        dn_vec2 way = dn_vec2_scale(speeds[i], 20 * STEP);

        set_sail(speeds[i].x, speeds[i].y);
        yard_steps(20);

        for (int k = 0; k < 2; k++) {
            assert_at(riders[k], 16 + 32 * (float)k + way.x, 16 + way.y);
            assert_true(yard_mover(riders[k])->on_floor && !yard_mover(riders[k])->crushed);
            assert_near(yard_mover(riders[k])->floor_velocity.y, speeds[i].y, 0.1);
        }

        assert_near(dn_map_tiles(yard.world, yard.map, "ground").origin.x, way.x, 0.05);
    }
}

TEST(a_rider_walks_over_a_moving_maps_seams_and_up_its_slope_to_its_wall) {
    YARD("....#", "../##", "#B###");
    dn_entity rider = standing_at(8, 32);

    set_sail(-120, 60);
    yard_walk(rider, 120, 60);
    assert_at(rider, 60 - 120, 16 + 60);
    assert_true(yard_mover(rider)->on_floor && yard_mover(rider)->on_wall);
}

TEST(a_solid_map_pushes_what_is_in_its_way_and_crushes_it_against_a_wall) {
    YARD("#");
    dn_entity floater = yard_walker(40, 14, 0);

    yard_solid((dn_rect){130, 0, 16, 16}, false);
    set_sail(6000, 0);
    yard_steps(1);
    assert_at(floater, 120, 14);
    assert_int_equal(yard_mover(floater)->wall.tile, yard_tile('#'));
    assert_false(yard_mover(floater)->crushed);

    yard_set_velocity(yard.map, 600, 0);
    yard_steps(1);
    assert_true(yard_mover(floater)->crushed);
}

TEST(a_maps_plank_passes_through_a_rider_that_it_cannot_lift) {
    YARD(".", "-");
    dn_entity rider = standing_at(8, 16);

    yard_solid((dn_rect){0, -16, 16, 16}, false);
    set_sail(0, -180);

    for (int i = 0; i < 4; i++) {
        yard_steps(1);
        assert_false(yard_mover(rider)->crushed);
    }
}

static void nudge_map(const dn_step *step) {
    DN_MUT(step->world, yard.map, dn_transform)->position.x += 2;
}

TEST(a_late_system_may_move_a_solid_map_and_a_teleport_takes_nothing_along) {
    YARD("...", "###");
    dn_entity rider = standing_at(24, 16);

    set_sail(0, 0);
    dn_teleport(yard.world, yard.map, (dn_vec2){-8, 0});
    yard_steps(1);
    assert_at(rider, 24, 16);
    assert_true(is_clear(cast(-12, -4, -4, 4)));

    dn_system_add(yard.world,
                  &(dn_system_desc){.name = "nudge", .run = nudge_map, .phase = DN_PHASE_LATE});
    rig_frames(yard.app, 3);
    assert_at(rider, 30, 16);
}

TEST(a_map_that_a_mover_leads_carries_too) {
    YARD("..", "##");
    dn_entity rider = standing_at(16, 16);
    dn_entity tug = yard_walker(-50, 0, 0);

    DN_ADD(yard.world, yard.map, dn_solid);
    dn_set_parent(yard.world, yard.map, tug, DN_KEEP_WORLD);
    yard_steps(1);
    yard_set_velocity(tug, 120, -60);
    yard_steps(10);
    assert_at(rider, 36, 6);
}

static void scroll_map(const dn_step *step) {
    DN_MUT(step->world, yard.map, dn_tilemap)->position.x -= 1;
}

TEST(a_map_that_scrolls_by_its_position_leaves_a_runner_where_it_is) {
    YARD("...", "###");
    dn_entity runner = standing_at(8, 16);

    dn_system_add(yard.world, &(dn_system_desc){.name = "scroll", .run = scroll_map});
    rig_frames(yard.app, 10);
    assert_vec2(dn_map_tiles(yard.world, yard.map, "ground").origin, -10, 0);
    assert_at(runner, 8, 16);
}
