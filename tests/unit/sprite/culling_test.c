/* A wide world, most of which is passed over unread, must look as it does when all of it is read.
 */
#include "unit/render/stage.h"

#include "dunlin/ecs.h"
#include "ecs/module_state.h"
#include "sprite/culling.h"
#include "sprite/system.h"

#include <math.h>
#include <string.h>

enum {
    CROWD = 6000,
    SPREAD = 400, /* from the origin */
};

static dn_registry *world;
static dn_camera camera;
static dn_random chance;
static dn_id textures[3];
static dn_entity crowd[CROWD];

static float any(float low, float high) {
    return dn_random_float(&chance, low, high);
}

static dn_entity *anyone(void) {
    return &crowd[dn_random_int(&chance, 0, CROWD - 1)];
}

static dn_vec2 near_the_view(void) {
    return dn_vec2_add(camera.position, (dn_vec2){any(-70, 70), any(-50, 50)});
}

/* One in ten reaches far from its position in some way. */
static dn_entity spawn_at(dn_vec2 position) {
    dn_transform pose = dn_transform_at(position.x, position.y);
    dn_sprite sprite = dn_sprite_of(textures[dn_random_int(&chance, 0, 2)]);
    int kind = dn_random_int(&chance, 0, 60);

    sprite.layer = (int8_t)dn_random_int(&chance, 0, 1);
    sprite.tint = (dn_color){(uint8_t)any(0, 255), (uint8_t)any(0, 255), 255, 200};
    sprite.size = kind == 0 ? (dn_vec2){any(-90, 90), 3} : sprite.size;
    sprite.source = kind == 1 ? (dn_rect){0, 0, 3, 60} : sprite.source;
    sprite.pivot = kind == 2 ? (dn_vec2){any(-20, 20), any(-20, 20)} : sprite.pivot;
    sprite.offset = kind == 3 ? (dn_vec2){any(-99, 99), any(-99, 99)} : sprite.offset;
    sprite.visible = kind != 4;
    pose.scale.y = kind == 5 ? any(-20, 20) : 1;
    pose.rotation = kind < 10 && any(0, 1) < 0.5f ? any(0, 7) : 0;

    return DN_SPAWN(world, DN_VALUE(dn_transform, pose), DN_VALUE(dn_sprite, sprite));
}

static void step(void) {
    assert_true(dn_registry_step(world, 1));
}

static void start(void) {
    stage_use(DN_BACKEND_SOFTWARE);
    dn_registry_destroy(world);
    world = dn_registry_create(NULL);
    dn_transform_install(world);
    dn_module_install(world, &dn_sprite_module, (dn_module_setup){0});

    camera = dn_camera_of(SCREEN);
    chance = (dn_random){3};
    textures[0] = stage_coded(5, 4);
    textures[1] = stage_coded(3, 7);
    textures[2] =
        dn_texture_define(stage.assets, &(dn_texture_desc){"dot", 1, 1, .pixels = &DN_WHITE});

    for (int i = 0; i < CROWD; i++) {
        crowd[i] = spawn_at((dn_vec2){any(-SPREAD, SPREAD), any(-SPREAD, SPREAD)});
    }

    step();
}

static dn_sprite_columns columns_of(const dn_iter *it) {
    return (dn_sprite_columns){.entities = it->entities,
                               .sprites = DN_COLUMN(it, dn_sprite),
                               .transforms = DN_COLUMN(it, dn_transform),
                               .previous = DN_COLUMN(it, dn_previous_transform),
                               .world_transforms = DN_COLUMN(it, dn_world_transform)};
}

static const dn_query_desc sprites = {{DN_READ(dn_sprite), DN_READ(dn_transform),
                                       DN_READ(dn_previous_transform),
                                       DN_OPTIONAL(dn_world_transform)}};

static void draw_every_row(dn_canvas *canvas) {
    dn_canvas_begin_sprites(canvas, dn_query_count(world, &sprites));

    for (dn_iter it = dn_query(world, &sprites); dn_iter_next(&it);) {
        dn_sprite_columns columns = columns_of(&it);
        dn_canvas_add_sprites(canvas, &columns, it.count, &(dn_tasks){0});
    }
}

static void assert_nothing_is_missed(void) {
    static dn_color picture[STAGE_WIDTH * STAGE_HEIGHT];

    dn_sprites_draw(world, stage_world(&camera, 0.5f));
    stage_finish();
    memcpy(picture, stage.pixels, sizeof picture);
    int drawn = dn_renderer_stats(stage.renderer).sprites;

    draw_every_row(stage_world(&camera, 0.5f));
    stage_finish();
    assert_true(drawn > 0);
    assert_int_equal(drawn, dn_renderer_stats(stage.renderer).sprites);
    assert_memory_equal(picture, stage.pixels, sizeof picture);
}

static size_t count_rows_read(dn_sprite_culler *culler) {
    dn_iter it = dn_query(world, &sprites);
    assert_true(dn_iter_next(&it));

    dn_sprite_columns columns = columns_of(&it);
    dn_rows rows = dn_sprites_cull(culler, &it, &columns, stage_world(&camera, 1));
    stage_finish();
    return rows.count;
}

static void write_every_sprite(void) {
    for (dn_iter it = DN_QUERY(world, DN_WRITE(dn_sprite)); dn_iter_next(&it);) {
        for (size_t i = 0; i < it.count; i++) {
            DN_COLUMN_MUT(&it, dn_sprite)[i].offset.x += 50;
        }
    }
}

TEST(only_sprites_near_the_view_are_read) {
    dn_sprite_culler culler = {0};
    start();

    /* The view is a hundredth of the world. */
    assert_in_range(count_rows_read(&culler), CROWD / 200, CROWD / 8);

    DN_MUT(world, crowd[0], dn_transform)->position.x += 1;
    dn_destroy(world, crowd[1]);
    assert_in_range(count_rows_read(&culler), CROWD / 200, CROWD / 8);
    dn_sprite_culler_free(&culler);
}

TEST(a_table_that_is_rewritten_every_so_often_soon_goes_without_a_grid) {
    dn_sprite_culler culler = {0};
    int passes_with_grid = 0;
    start();

    for (int i = 0; i < 100; i++) {
        if (i % 5 == 4) {
            write_every_sprite();
        }

        passes_with_grid += count_rows_read(&culler) < CROWD;
        step();
    }

    assert_in_range(passes_with_grid, 1, 12);
    dn_sprite_culler_free(&culler);
}

TEST(every_camera_sees_all_that_it_should) {
    start();
    dn_camera_rule_for(&camera, 1)->parallax = (dn_vec2){0.3f, 1.2f};
    dn_camera_rule_for(&camera, 0)->y_sort = true;

    for (int i = 0; i < 60; i++) {
        camera.position = (dn_vec2){any(-300, 300), any(-300, 300)};
        camera.zoom = i % 10 == 0 ? 0.1f : any(0.5f, 3);
        camera.rotation = i % 3 == 0 ? any(0, 7) : 0;
        camera.pixel_exact = i % 4 == 0;
        dn_camera_jump(&camera, camera.position);
        assert_nothing_is_missed();
    }
}

static void change_someone(void) {
    dn_entity *entity = anyone();
    dn_vec2 to = near_the_view();
    dn_vec2 from = DN_GET(world, *entity, dn_transform)->position;

    switch (dn_random_int(&chance, 0, 5)) {
    case 0:
        DN_MUT(world, *entity, dn_transform)->position = to;
        break;
    case 1: /* it passes through the view, and is there halfway */
        DN_SET(world, *entity, dn_transform, dn_transform_at(2 * to.x - from.x, 2 * to.y - from.y));
        break;
    case 2:
        DN_MUT(world, *entity, dn_sprite)->offset = dn_vec2_sub(to, from);
        DN_MUT(world, *entity, dn_sprite)->visible = true;
        break;
    case 3:
        dn_destroy(world, *entity);
        *entity = spawn_at(to);
        break;
    case 4:
        DN_REMOVE(world, *entity, dn_sprite);
        DN_SET(world, *entity, dn_sprite, dn_sprite_of(textures[0]));
        break;
    default:
        DN_MUT(world, *entity, dn_transform)->position.x = NAN;
    }
}

TEST(what_is_changed_far_away_shows_at_once_and_ever_after) {
    start();

    for (int i = 0; i < 80; i++) {
        for (int k = dn_random_int(&chance, 0, 60); k > 0; k--) {
            change_someone();
        }

        /* Some steps go undrawn, and some frames have no step. */
        if (i % 4 != 1) {
            assert_nothing_is_missed();
        }

        if (i % 5 != 2) {
            step();
        }
    }
}

TEST(a_pointer_from_before_a_frame_may_be_written_through_after_it) {
    start();
    dn_transform *pose = DN_MUT(world, crowd[9], dn_transform);
    assert_nothing_is_missed();

    pose->position = camera.position;
    assert_nothing_is_missed();
}

TEST(a_world_that_shrinks_grows_and_is_restored_is_drawn_whole) {
    dn_snapshot *snapshot = dn_snapshot_create();
    start();
    assert_true(dn_registry_capture(world, snapshot));

    for (int i = 0; i < 24; i++) {
        for (int k = 0; i < 3 && k < 200; k++) {
            dn_destroy(world, crowd[CROWD - 1 - i * 200 - k]);
        }

        for (int k = 0; i >= 3 && i < 12 && k < 400; k++) {
            spawn_at((dn_vec2){any(-SPREAD, SPREAD), any(-SPREAD, SPREAD)});
        }

        if (i == 13) {
            write_every_sprite();
        } else if (i == 17) {
            assert_true(dn_registry_restore(world, snapshot));
        }

        assert_nothing_is_missed();
        step();
    }

    dn_snapshot_destroy(snapshot);
}

TEST(children_come_into_view_with_their_parent) {
    start();
    dn_entity parents[] = {DN_SPAWN(world, DN_DEFAULT(dn_transform)),
                           DN_SPAWN(world, DN_DEFAULT(dn_transform))};

    for (int i = 0; i < CROWD; i++) {
        dn_set_parent(world, crowd[i], parents[i >= 400], DN_KEEP_LOCAL);
    }

    for (int i = 0; i < 12; i++) {
        step();
        assert_nothing_is_missed();

        if (i % 4 == 0) {
            *DN_MUT(world, parents[i / 8], dn_transform) =
                (dn_transform){{any(-99, 99), any(-99, 99)}, {2, 0.7f}, any(0, 1)};
            assert_nothing_is_missed();
        }
    }
}

/* Half of the crowd starts under parents, so that both tables are large. */
TEST(clones_and_adoptions_are_drawn_whole_through_restores) {
    static dn_entity kept[CROWD];
    dn_snapshot *snapshot = dn_snapshot_create();
    dn_entity parents[64] = {DN_NO_ENTITY};
    start();

    for (int i = 1; i < 64; i++) {
        parents[i] = spawn_at((dn_vec2){any(-99, 99), any(-99, 99)});
    }

    for (int i = 0; i < CROWD / 2; i++) {
        dn_set_parent(world, crowd[i], parents[1 + i % 63], DN_KEEP_LOCAL);
    }

    for (int i = 0; i < 45; i++) {
        for (int k = 0; k < 25; k++) {
            dn_entity *copy = anyone();
            *copy = dn_clone(world, *copy);

            assert_true(dn_set_parent(world, *anyone(), parents[dn_random_int(&chance, 0, 63)],
                                      k % 2 ? DN_KEEP_LOCAL : DN_KEEP_WORLD));
        }

        DN_MUT(world, parents[1 + i], dn_transform)->position.x += 60;

        if (i % 15 == 2) {
            assert_true(dn_registry_capture(world, snapshot));
            memcpy(kept, crowd, sizeof crowd);
        } else if (i % 15 == 8) {
            assert_true(dn_registry_restore(world, snapshot));
            memcpy(crowd, kept, sizeof crowd);
        }

        dn_camera_jump(&camera, (dn_vec2){any(-300, 300), any(-300, 300)});
        assert_nothing_is_missed();

        for (dn_iter it = DN_QUERY(world, DN_READ(dn_world_transform)); dn_iter_each(&it);) {
            assert_near(DN_ITEM(&it, dn_world_transform)->current.origin.x,
                        dn_world_affine(world, it.entity).origin.x, 0.01);
        }

        step();
    }

    dn_snapshot_destroy(snapshot);
}

TEST(a_texture_that_grows_brings_its_sprites_into_view) {
    static dn_color pixels[60 * 2];
    memset(pixels, 255, sizeof pixels);
    start();
    assert_nothing_is_missed();

    dn_texture_define(stage.assets, &(dn_texture_desc){"dot", 60, 2, .pixels = pixels});
    assert_nothing_is_missed();
}

TEST(a_steady_frame_of_a_wide_world_allocates_nothing) {
    size_t before = 0;
    start();

    for (int i = 0; i < 40; i++) {
        before = i == 3 ? test_allocation_count() : before;

        for (int k = 0; k < 20; k++) {
            DN_MUT(world, *anyone(), dn_transform)->position = near_the_view();
        }

        step();
        dn_renderer_begin_frame(stage.renderer, &(dn_frame_desc){.count_only = true});
        dn_sprites_draw(world, dn_renderer_begin_world(stage.renderer, stage.assets, &camera, 1));
        dn_renderer_end_pass(stage.renderer);
        dn_renderer_end_frame(stage.renderer);
    }

    assert_int_equal(test_allocation_count(), before);
}
