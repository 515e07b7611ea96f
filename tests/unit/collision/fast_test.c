/* A fast collider does not pass a thin one unseen, and a jump passes nothing. A step is 1/64 of a
 * second, so 6400 pixels a second are 100 a step. */
#include "field.h"

#define WALL .size = {1, 100}
#define assert_step(expected) (field_step(), assert_notes(expected))

static dn_entity shot;

static dn_entity add_shot(float x, float speed) {
    shot = FIELD_ADD(x, 0, .radius = 1, .layers = 2, .mask = 1, .events = 1);
    DN_SET(field.world, shot, dn_velocity, {speed, 0});
    return shot;
}

/* Entity 0 is a wall at x = 50. */
static dn_registry *open_range(void) {
    dn_registry *world = field_open(NULL);

    field_note_events(field.bus);
    FIELD_ADD(50, 0, WALL);
    return world;
}

static void check_contact(void) {
    dn_contact_list contacts = dn_contacts(field.world);

    assert_int_equal(contacts.count, 1);
    assert_entity(contacts.items[0].entity, shot);
    assert_vec2(contacts.items[0].normal, -1, 0);
    assert_near(contacts.items[0].depth, 100 - 48.5, 1e-4);
}

TEST(a_shot_that_passes_a_wall_enters_and_then_exits) {
    open_range();
    add_shot(0, 6400);
    assert_step("");

    field_step_with(check_contact);
    assert_notes("+1:0");
    assert_step("-1:0");
}

TEST(one_that_ends_in_the_wall_enters_once) {
    open_range();
    add_shot(-50, 6400);
    assert_step("");
    assert_int_equal(dn_contacts(field.world).count, 1);
    assert_step("+1:0");
    assert_step("-1:0");
}

static void spend(const dn_contact_enter *hit, dn_delivery *delivery) {
    dn_destroy(delivery->user, hit->entity);
}

TEST(it_hits_the_nearest_first_whatever_the_indices) {
    dn_registry *world = open_range();

    FIELD_ADD(100, 0, WALL);
    FIELD_ADD(20, 0, WALL);
    add_shot(0, 6400);
    DN_SUBSCRIBE(field.bus, dn_contact_enter, spend, world);
    assert_step("");
    assert_step("+3:2");
}

static void fire(void) {
    add_shot(0, 6400);
}

TEST(it_is_seen_in_the_step_in_which_it_is_fired) {
    open_range();
    field_step_with(fire);
    assert_step("+1:0");
}

static void fire_point_blank(void) {
    add_shot(49, 6400);
    add_shot(50, 6400); /* as from the middle of its gunner */
}

TEST(one_that_is_fired_from_against_a_wall_hits_it) {
    open_range();
    field_step_with(fire_point_blank);
    assert_step("+1:0");
}

static void push(void) {
    field_move(shot, 100, 0);
}

static void push_and_refresh(void) {
    push();
    dn_collision_refresh(field.world);
}

TEST(a_system_or_a_parent_may_move_it) {
    open_range();
    shot = FIELD_ADD(0, 0, .events = 1);
    field_step_with(push_and_refresh);
    assert_step("+1:0");

    open_range();
    dn_entity child = FIELD_ADD(0, 0, .radius = 1, .events = 1);
    shot = DN_SPAWN(field.world, DN_DEFAULT(dn_transform));
    dn_set_parent(field.world, child, shot, DN_KEEP_LOCAL);
    field_step_with(push);
    assert_step("+1:0");
}

TEST(a_long_move_by_hand_through_a_collider_is_reported_once) {
    open_range();
    add_shot(0, 6400);
    field_step();
    assert_int_equal(test_count_logged("dn_teleport"), 0);

    FIELD_ADD(-50, 0, WALL);
    for (int i = 0; i < 2; i++) {
        shot = FIELD_ADD(-100, 0, .radius = 1, .events = 1);
        field_step_with(i == 0 ? push : push_and_refresh);
    }

    assert_logged_once("use dn_teleport");
}

static void teleport(void) {
    dn_teleport(field.world, shot, (dn_vec2){100, 0});
}

TEST(a_jump_passes_nothing) {
    open_range();
    shot = FIELD_ADD(0, 0, .radius = 1, .events = 1);
    field_step_with(teleport);
    assert_step("");

    field_move(shot, 0, 0); /* between steps */
    assert_step("");
    assert_step("");

    DN_SET(field.world, shot, dn_velocity, {-64, 0});
    field_step_with(push); /* as a game wraps it round the screen */
    assert_step("");

    open_range();
    dn_entity child = FIELD_ADD(0, 0, .radius = 1, .events = 1);
    shot = DN_SPAWN(field.world, DN_DEFAULT(dn_transform));
    dn_set_parent(field.world, child, shot, DN_KEEP_LOCAL);
    field_step_with(teleport);
    assert_step("");
}

TEST(two_whose_ways_cross_meet_only_if_they_are_there_together) {
    const float starts[] = {-50, -20};

    for (int i = 0; i < 2; i++) {
        field_open(NULL);
        field_note_events(field.bus);
        DN_SET(field.world, FIELD_ADD(50, starts[i], .radius = 1), dn_velocity, {0, 6400});
        add_shot(0, 6400);
        assert_step("");
        assert_step(i == 0 ? "+1:0" : "");
    }
}

TEST(a_point_does_not_pass_a_line) {
    dn_registry *world = field_open(NULL);
    dn_collider fence = {.shape = DN_SHAPE_CHAIN};

    DN_LIST_APPEND_MANY(world, fence.points, ((dn_vec2[]){{-7, -30}, {0, 0}, {-3, 30}}), 3);
    field_add(50, 0, fence);

    for (int y = -20; y <= 20; y++) {
        DN_SET(world, FIELD_ADD(0, (float)y, .layers = 2, .mask = 1), dn_velocity, {6400, 0});
    }

    field_step();
    assert_int_equal(dn_contacts(world).count, 41);
}

TEST(a_snapshot_keeps_a_pass_that_is_yet_to_be_told) {
    dn_snapshot *snapshot = dn_snapshot_create();

    open_range();
    add_shot(0, 6400);
    field_step();
    assert_true(dn_registry_capture(field.world, snapshot));

    assert_true(dn_registry_restore(field_open(NULL), snapshot));
    field_note_events(field.bus);
    assert_step("+1:0");
    dn_snapshot_destroy(snapshot);
}

TEST(a_steady_step_of_fast_concave_shapes_allocates_nothing) {
    dn_registry *world = field_open(NULL);
    dn_collider dart = {.shape = DN_SHAPE_POLYGON, .mask = 1, .events = 1};

    DN_LIST_APPEND_MANY(world, dart.points, ((dn_vec2[]){{9, 0}, {-9, 6}, {-4, 0}, {-9, -6}}), 4);

    for (int i = 0; i < 50; i++) {
        DN_SET(world, field_add((float)i * 8, 0, dart), dn_velocity, {6400, 0});
    }

    field_step();
    field_step();
    size_t allocations = test_allocation_count();
    field_step();
    assert_int_equal(test_allocation_count(), allocations);
    field_close();
}
