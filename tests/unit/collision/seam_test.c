/* Colliders that abut leave no gap, and an outline with nothing against it stays open. */
#include "field.h"

#include <math.h>

enum {
    SIDE = 9
};

static size_t count_at(dn_vec2 point) {
    return dn_overlap_point(field.world, point, 1, NULL, 0);
}

static dn_hit cast(float x, float y, float to_x, float to_y) {
    return dn_raycast(field.world, (dn_vec2){x, y}, (dn_vec2){to_x, to_y}, 1, DN_NO_ENTITY);
}

static void assert_hit(dn_hit hit, float x, float y, float normal_x, float normal_y) {
    assert_false(dn_entity_is_null(hit.entity));
    assert_near(hit.point.x, x, 0.02);
    assert_near(hit.point.y, y, 0.02);
    assert_vec2(hit.normal, normal_x, normal_y);
}

static void assert_is_inside(dn_vec2 point) {
    dn_hit nearest = dn_nearest(field.world, point, 0, 1, DN_NO_ENTITY);

    assert_true(count_at(point) > 0);
    assert_true(dn_overlap_circle(field.world, point, 0, 1, NULL, 0) > 0);
    assert_true(dn_overlap_box(field.world, (dn_rect){point.x, point.y, 0, 0}, 1, NULL, 0) > 0);
    assert_hit(nearest, point.x, point.y, 0, 0);
    assert_hit(cast(point.x, point.y, point.x, point.y), point.x, point.y, 0, 0);
}

static void check_joint(float low, float high, float size, float at) {
    assert_hit(cast(low - 50, at, high + 50, at), low, at, -1, 0);
    assert_hit(cast(high + 50, at, low - 50, at), high, at, 1, 0);
    assert_hit(cast(at, low - 50, at, high + 50), at, low, 0, -1);
    assert_hit(cast(at, high + 50, at, low - 50), at, high, 0, 1);
    assert_hit(cast(at - 32, low - 16, at + 32, low + 16), at, low, 0, -1);
    assert_hit(cast(low - 32, at + 16, low + 32, at - 16), low, at, -1, 0);

    assert_is_inside((dn_vec2){at, low + size / 2});
    assert_is_inside((dn_vec2){low + size / 2, at});
    assert_is_inside((dn_vec2){at, at});
    assert_true(dn_overlap_box(field.world, (dn_rect){low, at, high - low, 0}, 1, NULL, 0) >= SIDE);
}

TEST(a_block_of_boxes_has_no_gap_whatever_the_rounding) {
    const float sizes[] = {16, 0.1f, 10.3f, 100.0f / 3};
    const float corners[] = {0, -7.7f, 1234.56f, -20000.3f};

    for (size_t i = 0; i < DN_COUNT_OF(sizes) * DN_COUNT_OF(corners); i++) {
        float size = sizes[i % DN_COUNT_OF(sizes)];
        float low = corners[i / DN_COUNT_OF(sizes)];

        field_open(NULL);

        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                FIELD_ADD(low + ((float)column + 0.5f) * size, low + ((float)row + 0.5f) * size,
                          .size = {size, size});
            }
        }

        for (int joint = 1; joint < SIDE; joint++) {
            float at = low + (float)joint * size;

            check_joint(low, low + SIDE * size, size, at);
            check_joint(low, low + SIDE * size, size, nextafterf(at, INFINITY));
            check_joint(low, low + SIDE * size, size, nextafterf(at, -INFINITY));
        }
    }
}

TEST(corners_circles_and_lines_that_meet_at_a_point_stop_a_ray) {
    field_open(NULL);
    FIELD_ADD(-8, -8, .size = {16, 16});
    FIELD_ADD(8, 8, .size = {16, 16});
    assert_near(cast(-10, 10, 10, -10).distance, sqrt(200), 0.01);
    assert_near(cast(-30, 0, 30, 0).distance, 30, 0.01);

    FIELD_ADD(100, 0, .radius = 5);
    FIELD_ADD(106, 8, .radius = 5);
    assert_near(cast(95, 10, 111, -2).distance, 10, 0.01);
    assert_is_inside((dn_vec2){103, 4});

    FIELD_ADD(200, -5, .radius = 5);
    FIELD_ADD(200, 5, .size = {40, 10});
    assert_near(cast(150, 0, 250, 0).distance, 50, 0.01);

    FIELD_ADD(300, -5, .size = {0, 10});
    FIELD_ADD(300, 5, .size = {0, 10});
    assert_hit(cast(280, 0, 320, 0), 300, 0, -1, 0);
}

TEST(the_top_of_a_floor_stays_open_up_to_what_stands_on_it) {
    field_open(NULL);
    FIELD_ADD(8, 8, .size = {16, 16}, .mask = 1);
    FIELD_ADD(24, 8, .size = {16, 16}, .mask = 1);

    assert_entity(cast(-10, 0, 50, 0).entity, DN_NO_ENTITY);
    assert_entity(cast(16, 0, 16, -20).entity, DN_NO_ENTITY);
    assert_entity(cast(16, 0, 30, -1).entity, DN_NO_ENTITY);
    assert_int_equal(count_at((dn_vec2){8, 0}), 0);
    assert_int_equal(dn_overlap_box(field.world, (dn_rect){0, -8, 32, 8}, 1, NULL, 0), 0);

    dn_entity post = FIELD_ADD(26, -5, .size = {4, 10}, .mask = 1);
    assert_entity(cast(-10, 0, 50, 0).entity, post);
    assert_hit(cast(-10, 0, 50, 0), 24, 0, -1, 0);
    assert_entity(cast(24, 0, 0, -20).entity, DN_NO_ENTITY);
    assert_entity(dn_raycast(field.world, (dn_vec2){26, 0}, (dn_vec2){50, 0}, 1, post).entity,
                  DN_NO_ENTITY);
    assert_int_equal(dn_contacts(field.world).count, 0);
}

TEST(a_narrow_gap_is_still_a_gap) {
    field_open(NULL);
    FIELD_ADD(0, -8.01f, .size = {16, 16});
    FIELD_ADD(0, 8.01f, .size = {16, 16});

    assert_entity(cast(-20, 0, 20, 0).entity, DN_NO_ENTITY);
    assert_int_equal(count_at((dn_vec2){0, 0}), 0);
}

TEST(a_point_between_two_layers_is_on_both) {
    field_open(NULL);
    FIELD_ADD(-8, 0, .size = {16, 16}, .layers = 1);
    FIELD_ADD(8, 0, .size = {16, 16}, .layers = 2);

    assert_int_equal(count_at((dn_vec2){0, 0}), 1);
    assert_int_equal(dn_overlap_point(field.world, (dn_vec2){0, 0}, 2, NULL, 0), 1);
    field_close();
}
