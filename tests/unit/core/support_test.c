/* Errors, memory, maps, maths and random numbers. */
#include "support/test.h"

#include "core/id_map.h"
#include "dunlin/interop/cglm.h"
#include "dunlin/memory.h"
#include "dunlin/random.h"

#include <cglm/struct.h>
#include <limits.h>
#include <stdlib.h>

TEST(an_error_gains_places_and_never_reads_them_as_formats) {
    assert_false(dn_fail("%s", "100%s %n"));
    assert_false(dn_fail_in("level %d", 2));
    assert_string_equal(dn_error(), "level 2: 100%s %n");

    dn_fail("[%s]", dn_error());
    assert_string_equal(dn_error(), "[level 2: 100%s %n]");
}

TEST(a_long_message_is_logged_whole) {
    dn_log(DN_LOG_INFO, "start%5000s", "end");
    assert_logged_once("start  ");
    assert_logged_once("  end");
}

static void *resize_plainly(void *user, void *block, size_t size) {
    (void)user;
    return realloc(block, size);
}

TEST(the_allocator_sees_every_byte_and_cannot_be_changed_late) {
    size_t before = test_bytes_in_use();
    char *block = dn_alloc(100);

    assert_int_equal(test_bytes_in_use() - before, 100);
    assert_int_equal(block[99], 0);
    assert_false(dn_allocator_set(&(dn_allocator){.resize = resize_plainly}));
    assert_logged_once("dn_allocator_set: memory has already been allocated");

    dn_free(block);
    assert_int_equal(test_bytes_in_use(), before);
}

TEST(a_map_agrees_with_an_array) {
    enum {
        KEYS = 200
    };
    static char values[KEYS];
    bool present[KEYS] = {false};
    dn_random random = {1};
    dn_id_map map = {0};

    for (int step = 0; step < 20000; step++) {
        int key = dn_random_int(&random, 1, KEYS - 1);
        int probe = dn_random_int(&random, 1, KEYS - 1);
        present[key] = dn_random_int(&random, 0, 1);

        /* The keys differ only in their upper halves. */
        if (present[key]) {
            dn_id_map_put(&map, (uint64_t)key << 32 | 0x80000000, &values[key]);
        } else {
            dn_id_map_remove(&map, (uint64_t)key << 32 | 0x80000000);
        }

        assert_ptr_equal(dn_id_map_get(&map, (uint64_t)probe << 32 | 0x80000000),
                         present[probe] ? &values[probe] : NULL);
    }

    dn_id_map_free(&map);
}

TEST(random_numbers_are_splitmix64) {
    /* The algorithm's published first outputs for the seed zero. */
    dn_random random = {0};

    assert_int_equal(dn_random_bits(&random), 0xe220a8397b1dcdaf);
    assert_int_equal(dn_random_bits(&random), 0x6e789e6aa1b965f4);
}

TEST(random_ranges_are_even_and_include_their_ends) {
    dn_random random = {7};
    int counts[3] = {0};
    double sum = 0;

    for (int i = 0; i < 30000; i++) {
        counts[dn_random_int(&random, -1, 1) + 1]++;
        sum += dn_random_float(&random, 10, 20);
    }

    assert_near(counts[0], 10000, 400);
    assert_near(counts[2], 10000, 400);
    assert_near(sum / 30000, 15, 0.1);
    assert_near(dn_vec2_length(dn_random_direction(&random)), 1, 1e-6);
    assert_int_equal(dn_random_int(&random, INT_MAX, INT_MAX), INT_MAX);
}

TEST(positive_angles_turn_clockwise_on_the_screen) {
    assert_vec2(dn_vec2_rotate((dn_vec2){1, 0}, DN_PI / 2), 0, 1);
    assert_near(dn_vec2_angle((dn_vec2){0, 5}), DN_PI / 2, 1e-6);
    assert_near(dn_angle_between(3, -3), 2 * DN_PI - 6, 1e-5);
    assert_vec2(dn_vec2_normalize((dn_vec2){0, 0}), 0, 0);
}

TEST(a_vector_of_no_length_points_right_whichever_way_it_shrank) {
    assert_near(dn_vec2_angle(dn_vec2_scale((dn_vec2){-3, 4}, 0)), 0, 0);
    assert_near(dn_vec2_angle((dn_vec2){-3, 0}), DN_PI, 1e-6);
}

TEST(affine_transforms_compose_and_invert) {
    dn_affine outer = dn_affine_from((dn_vec2){10, 20}, DN_PI / 2, (dn_vec2){2, 3});
    dn_affine inner = dn_affine_from((dn_vec2){1, 0}, 0, (dn_vec2){1, 1});
    dn_affine both = dn_affine_multiply(outer, inner);
    dn_affine inverse = DN_AFFINE_IDENTITY;

    /* (1, 1) moves to (2, 1), scales to (4, 3), turns to (-3, 4), and moves again. */
    assert_vec2(dn_affine_apply(both, (dn_vec2){1, 1}), 7, 24);
    assert_true(dn_affine_invert(both, &inverse));
    assert_vec2(dn_affine_apply(inverse, (dn_vec2){7, 24}), 1, 1);
    assert_false(dn_affine_invert(dn_affine_from((dn_vec2){0, 0}, 1, (dn_vec2){0, 1}), &inverse));
}

TEST(cglm_moves_a_point_as_dunlin_does) {
    dn_affine shear = {.x_axis = {1, 2}, .y_axis = {3, 4}, .origin = {5, 6}};
    vec2s point = dn_vec2_to_cglm((dn_vec2){10, 100});
    vec3s moved = glms_mat3_mulv(dn_affine_to_cglm(shear), (vec3s){{point.x, point.y, 1}});

    assert_vec2(dn_vec2_from_cglm((vec2s){{moved.x, moved.y}}), 315, 426);

    dn_affine doubled = dn_affine_from_cglm(glms_mat3_scale(dn_affine_to_cglm(shear), 2));
    assert_vec2(dn_affine_apply(doubled, (dn_vec2){10, 100}), 630, 852);
}

TEST(a_lerp_goes_on_past_its_ends) {
    assert_near(dn_lerp(10, 30, 0.25f), 15, 0);
    assert_near(dn_lerp(10, 30, -1), -10, 0);
    assert_near(dn_lerp(10, 30, 2), 50, 0);
}

TEST(easings_match_their_names) {
    assert_string_equal(dn_easing_names[DN_EASE_CUBIC_OUT], "cubic_out");
    assert_string_equal(dn_easing_names[DN_EASE_BOUNCE_IN_OUT], "bounce_in_out");
    assert_near(dn_ease(DN_EASE_QUAD_IN, 0.5f), 0.25, 1e-6);
    assert_near(dn_ease(DN_EASE_CUBIC_OUT, 0.5f), 0.875, 1e-6);
    assert_near(dn_ease(DN_EASE_EXPO_IN, 0.5f), 1.0 / 32, 1e-6);
    assert_near(dn_ease(DN_EASE_ELASTIC_OUT, 2), 1, 0);
}

TEST(rectangles_and_colours_clamp) {
    dn_rect shared = dn_rect_intersect((dn_rect){0, 0, 10, 10}, (dn_rect){6, 20, 10, 10});

    assert_near(shared.w, 4, 0);
    assert_near(shared.h, 0, 0);
    assert_int_equal(dn_color_lerp(DN_BLACK, dn_rgb(0x6400ff), 0.5f).r, 50);
    assert_int_equal(dn_color_fade(DN_WHITE, 7).a, 255);
}

TEST(approaching_takes_one_step_and_never_overshoots) {
    assert_true(dn_approach(1, 10, 4) == 5);
    assert_true(dn_approach(1, -10, 4) == -3);
    assert_true(dn_approach(0.3f, 0, 4) == 0);
}
