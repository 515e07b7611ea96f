/* In a large table only the rows that may have been written are visited. Whatever the way of
 * writing, the result must be as if all were. */
#include "unit/transform/fixture.h"

#include "ecs/writes.h"
#include "transform/jump.h"

enum {
    CROWD = 2 * DN_TRACKED_ROWS
};

DN_TAG_DEFINE(Chosen, .sparse = true);
DN_TAG_DEFINE(Apart);

static dn_registry *world;
static dn_entity crowd[CROWD];

static void step(void) {
    assert_true(dn_registry_step(world, 1));
}

static void start(void) {
    world = create_world();

    for (int i = 0; i < CROWD; i++) {
        crowd[i] = DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at((float)i, 0)),
                            DN_DEFAULT(dn_previous_transform));
    }

    step();
}

static void assert_step_records_every_pose(void) {
    step();

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_transform), DN_READ(dn_previous_transform));
         dn_iter_each(&it);) {
        assert_true(DN_ITEM(&it, dn_previous_transform)->known);
        assert_memory_equal(&DN_ITEM(&it, dn_previous_transform)->transform,
                            DN_ITEM(&it, dn_transform), sizeof(dn_transform));
    }
}

static size_t count_written(void) {
    dn_iter it = DN_QUERY(world, DN_WITH(dn_previous_transform), DN_WITHOUT(Apart));

    assert_true(dn_iter_next(&it));
    return dn_written_rows(&it).count;
}

/* Ways of moving `count` of the crowd down to `y`. */

static void through_pointers(int count, float y) {
    for (int i = 0; i < count; i++) {
        DN_MUT(world, crowd[i], dn_transform)->position.y = y;
    }
}

static void by_setting(int count, float y) {
    for (int i = 0; i < count; i++) {
        DN_SET(world, crowd[i], dn_transform, dn_transform_at((float)i, y));
    }
}

static void item_by_item(int count, float y) {
    for (dn_iter it = DN_QUERY(world, DN_WRITE(dn_transform)); dn_iter_each(&it);) {
        if (DN_ITEM(&it, dn_transform)->position.x < (float)count) {
            DN_ITEM_MUT(&it, dn_transform)->position.y = y;
        }
    }
}

static void by_batches_of_a_sparse_tag(int count, float y) {
    for (int i = 0; i < count; i++) {
        DN_ADD(world, crowd[i], Chosen);
    }

    for (dn_iter it = DN_QUERY(world, DN_WRITE(dn_transform), DN_WITH(Chosen));
         dn_iter_next(&it);) {
        for (size_t i = 0; i < it.count; i++) {
            DN_COLUMN_MUT(&it, dn_transform)[i].position.y = y;
        }
    }
}

static void after_changing_tables(int count, float y) {
    for (int i = 0; i < count; i++) {
        DN_ADD(world, crowd[i], Apart);
        DN_MUT(world, crowd[i], dn_transform)->position.y = y;
        DN_REMOVE(world, crowd[i], Apart);
    }
}

static void (*const ways[])(int count, float y) = {
    through_pointers, by_setting, item_by_item, by_batches_of_a_sparse_tag, after_changing_tables};
static const int counts[] = {1, 300, CROWD};

TEST(a_step_visits_only_the_poses_that_were_asked_for) {
    start();
    assert_int_equal(count_written(), 0);

    through_pointers(300, 1);
    assert_int_equal(count_written(), 300);

    step();
    assert_int_equal(count_written(), 0);
    dn_registry_destroy(world);
}

TEST(a_pose_is_recorded_however_it_was_written) {
    start();

    for (size_t i = 0; i < DN_COUNT_OF(ways) * DN_COUNT_OF(counts); i++) {
        ways[i % DN_COUNT_OF(ways)](counts[i / DN_COUNT_OF(ways)], (float)i + 1);
        assert_step_records_every_pose();
    }

    dn_registry_destroy(world);
}

TEST(a_pose_that_is_written_after_a_step_jumps_however_it_was_written) {
    dn_pose_marks marks = {0};
    start();

    for (size_t i = 0; i < DN_COUNT_OF(ways) * DN_COUNT_OF(counts); i++) {
        int count = counts[i / DN_COUNT_OF(ways)];

        step();
        through_pointers(CROWD, -1); /* as the step itself would */
        dn_poses_mark(world, &marks);
        ways[i % DN_COUNT_OF(ways)](count, (float)i + 1);
        dn_poses_find_jumps(world, &marks);

        for (int k = 0; k < CROWD; k++) {
            float from = DN_GET(world, crowd[k], dn_previous_transform)->transform.position.y;
            assert_int_equal(from == (float)i + 1, k < count);
        }
    }

    dn_registry_destroy(world);
    dn_pose_marks_free(&marks);
}

static void sink_one(const dn_step *turn) {
    DN_MUT(turn->world, crowd[7], dn_transform)->position.y += 1;
}

TEST(a_pose_that_a_parallel_system_looks_up_is_recorded) {
    start();

    dn_system sinking = dn_system_add(world, &(dn_system_desc){.name = "sink",
                                                               .run = sink_one,
                                                               .uses = {{DN_WRITE(dn_transform)}},
                                                               .parallel = true});
    step();
    dn_system_remove(world, sinking);
    assert_step_records_every_pose();
    assert_near(DN_GET(world, crowd[7], dn_transform)->position.y, 1, 0);

    dn_registry_destroy(world);
}

TEST(a_written_pose_is_followed_when_a_destroy_moves_it_to_another_row) {
    start();
    DN_MUT(world, crowd[CROWD - 1], dn_transform)->position.y = 5;
    dn_destroy(world, crowd[3]);
    DN_SPAWN(world, DN_DEFAULT(dn_transform), DN_DEFAULT(dn_previous_transform));

    assert_step_records_every_pose();
    dn_registry_destroy(world);
}

TEST(poses_are_recorded_after_a_restore_and_after_a_clear) {
    dn_snapshot *snapshot = dn_snapshot_create();
    start();

    through_pointers(300, 5);
    assert_true(dn_registry_capture(world, snapshot));
    step();
    assert_true(dn_registry_restore(world, snapshot));
    assert_step_records_every_pose();

    dn_registry_clear(world);
    DN_SPAWN_MANY(world, 10, NULL, DN_DEFAULT(dn_transform), DN_DEFAULT(dn_previous_transform));
    assert_step_records_every_pose();

    dn_snapshot_destroy(snapshot);
    dn_registry_destroy(world);
}

TEST(children_in_a_large_table_follow_their_parent_and_then_come_to_rest) {
    start();
    dn_entity parents[] = {spawn_root(world, 0, 0), spawn_root(world, 0, 0)};

    for (int i = 0; i < CROWD; i++) {
        dn_set_parent(world, crowd[i], parents[i >= 300], DN_KEEP_LOCAL);
    }

    for (int moved = 0; moved < 2; moved++) {
        step();
        DN_MUT(world, parents[moved], dn_transform)->position.y = 9;
        assert_int_equal(dn_hierarchy_update(world), 1 + (moved ? CROWD - 300 : 300));
        step();

        for (int i = 0; i < CROWD; i++) {
            const dn_world_transform *placed = DN_GET(world, crowd[i], dn_world_transform);

            assert_vec2(placed->current.origin, i, moved || i < 300 ? 9 : 0);
            assert_memory_equal(&placed->previous, &placed->current, sizeof(dn_affine));
        }
    }

    dn_registry_destroy(world);
}
