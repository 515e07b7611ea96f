/* Colliders, queries and movers. Things stand on a square lattice, so that each has as many
 * neighbours at either size. */
#include "growth.h"

#include <math.h>

enum {
    SPACING = 40,
    CROWD = 1,
    RARE = 2,
};

static dn_vec2 place_of(const growth_run *run, int i) {
    int side = (int)sqrt(run->n);
    int row = i / side;

    return (dn_vec2){(float)(i % side * SPACING), (float)(row * SPACING)};
}

static dn_entity spawn_at(growth_run *run, dn_vec2 place, dn_collider collider) {
    return DN_SPAWN(run->world, DN_VALUE(dn_transform, dn_transform_at(place.x, place.y)),
                    DN_VALUE(dn_collider, collider));
}

/* Each touches its four neighbours. The first alone is on the rare layer too. */
static bool spawn_collider(growth_run *run, int i) {
    dn_collider collider = {
        .radius = 21, .layers = i == 0 ? CROWD | RARE : CROWD, .mask = CROWD, .events = CROWD};

    run->entities[i] = spawn_at(run, place_of(run, i), collider);
    return dn_alive(run->world, run->entities[i]);
}

static bool spawn_link(growth_run *run, int i) {
    run->entities[i] = spawn_at(run, (dn_vec2){4, 0}, (dn_collider){.radius = 1});
    return growth_attach_to_chain(run, i);
}

static bool overlap(growth_run *run, int i) {
    dn_vec2 place = place_of(run, i);

    return dn_overlap_point(run->world, place, CROWD, NULL, 0) == 1 &&
           dn_overlap_circle(run->world, place, 2, CROWD, NULL, 0) == 1 &&
           dn_overlap_box(run->world, (dn_rect){place.x, place.y, 2, 2}, CROWD, NULL, 0) == 1;
}

static bool cast_ray(growth_run *run, int i) {
    dn_vec2 place = place_of(run, i);
    return dn_alive(run->world, dn_raycast(run->world, place, (dn_vec2){place.x + 60, place.y},
                                           CROWD, DN_NO_ENTITY)
                                    .entity);
}

static bool spawn_polygon(growth_run *run, int i) {
    const dn_vec2 arrow[] = {{21, 0}, {-21, 12}, {-8, 0}, {-21, -12}};
    dn_collider collider = {.shape = DN_SHAPE_POLYGON, .mask = CROWD};

    DN_LIST_APPEND_MANY(run->world, collider.points, arrow, 4);
    run->entities[i] = spawn_at(run, place_of(run, i), collider);
    return dn_alive(run->world, run->entities[i]);
}

/* Each passes two others in a step, going the other way. */
static bool spawn_shot(growth_run *run, int i) {
    run->entities[i] = spawn_at(run, place_of(run, i), (dn_collider){.radius = 1, .events = CROWD});
    return DN_SET(run->world, run->entities[i], dn_velocity, {i % 2 ? 4000 : -4000, 0});
}

static bool cast_shape(growth_run *run, int i) {
    const dn_collider plank = {.shape = DN_SHAPE_CAPSULE, .size = {9, 3}};
    dn_vec2 place = place_of(run, i);

    return dn_alive(run->world, dn_cast(run->world, (dn_vec2){place.x, place.y - 20}, place, CROWD,
                                        &(dn_cast_desc){.shape = &plank})
                                    .entity);
}

static bool overlap_shape(growth_run *run, int i) {
    dn_vec2 place = place_of(run, i);

    return dn_overlap_shape(run->world, &(dn_collider){.shape = DN_SHAPE_BOX, .size = {4, 2}},
                            dn_transform_at(place.x, place.y), CROWD, NULL, 0) == 1;
}

static bool find_nearest(growth_run *run, int i) {
    return dn_alive(
        run->world,
        dn_nearest(run->world, place_of(run, i), INFINITY, CROWD, run->entities[i]).entity);
}

static bool find_rare(growth_run *run, int i) {
    return dn_alive(run->world,
                    dn_nearest(run->world, place_of(run, i), INFINITY, RARE, DN_NO_ENTITY).entity);
}

static bool find_bounds(growth_run *run, int i) {
    dn_rect bounds;
    return dn_collider_bounds(run->world, run->entities[i], &bounds);
}

static dn_entity spawn_floor(growth_run *run, dn_vec2 place) {
    dn_entity floor =
        spawn_at(run, (dn_vec2){place.x, place.y + 8}, (dn_collider){.size = {24, 8}});

    DN_ADD(run->world, floor, dn_solid);
    return floor;
}

static bool spawn_mover(growth_run *run, int i, dn_vec2 place) {
    run->entities[i] = spawn_at(run, place, (dn_collider){.size = {8, 8}});
    return DN_SET(run->world, run->entities[i], dn_mover, {.gravity = 900});
}

static bool spawn_stander(growth_run *run, int i) {
    spawn_floor(run, place_of(run, i));
    return spawn_mover(run, i, place_of(run, i));
}

static bool spawn_in_tower(growth_run *run, int i) {
    dn_vec2 place = {0, (float)(i * SPACING)};

    spawn_floor(run, place);
    return spawn_mover(run, i, place);
}

static bool spawn_rider(growth_run *run, int i) {
    return DN_SET(run->world, spawn_floor(run, place_of(run, i)), dn_velocity, {30, -10}) &&
           spawn_mover(run, i, place_of(run, i));
}

static bool spawn_moving_link(growth_run *run, int i) {
    return spawn_mover(run, i, (dn_vec2){SPACING, 0}) && growth_attach_to_chain(run, i);
}

static bool sweep(growth_run *run, int i) {
    return dn_mover_sweep(run->world, run->entities[i], (dn_vec2){0, 0}, (dn_vec2){0, 9}).blocked;
}

const growth_case growth_collision_cases[] = {
    {"contacts-enter", .add = spawn_collider, .then = growth_step},
    {"contacts-exit", .add = spawn_collider, growth_step, growth_destroy, growth_step},
    {"collider-bounds", .add = spawn_collider, .each = find_bounds},
    {"collider-chain", .add = spawn_link, growth_step, .then = growth_step, .n = 500},
    {"overlap", .add = spawn_collider, .each = overlap, .in_step = true},
    {"overlap-between-steps", .add = spawn_collider, .each = overlap, .n = 100, .ordered = true,
     .quadratic = "each call reads every collider's pose, which any write may have changed"},
    {"raycast", .add = spawn_collider, .each = cast_ray, .in_step = true},
    {"cast-shape", .add = spawn_polygon, .each = cast_shape, .in_step = true},
    {"overlap-shape", .add = spawn_polygon, .each = overlap_shape, .in_step = true},
    {"contacts-polygons", .add = spawn_polygon, growth_step, .then = growth_step},
    {"contacts-fast", .add = spawn_shot, growth_step, .then = growth_step},
    {"nearest", .add = spawn_collider, .each = find_nearest, .in_step = true},
    {"nearest-rare-layer", .add = spawn_collider, .each = find_rare, .in_step = true},

    {"movers-among-solids", .add = spawn_stander, growth_step, .then = growth_step, .n = 500},
    {"movers-in-a-tower", .add = spawn_in_tower, growth_step, .then = growth_step, .n = 500},
    {"movers-riding", .add = spawn_rider, growth_step, .then = growth_step, .n = 500},
    {"movers-in-a-chain", .add = spawn_moving_link, growth_step, .then = growth_step, .n = 300},
    {"mover-sweep", .add = spawn_stander, growth_step, sweep, .n = 300, .in_step = true},
    {0},
};
