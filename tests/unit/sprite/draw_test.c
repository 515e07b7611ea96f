/* Sprites, from the registry to the picture. */
#include "unit/render/stage.h"

#include "core/array.h"
#include "dunlin/ecs.h"
#include "ecs/module_state.h"
#include "render/camera/system.h"
#include "sprite/system.h"

#include <math.h>

DN_TAG_DEFINE(Marked);

static dn_registry *world;
static dn_camera camera;

static void set_up_world(void) {
    dn_registry_destroy(world);
    world = dn_registry_create(NULL);
    dn_transform_install(world);
    dn_module_install(world, &dn_sprite_module, (dn_module_setup){0});
    dn_module_install(world, &dn_render_module, (dn_module_setup){0});
    camera = dn_camera_of(SCREEN);
}

static dn_entity spawn(dn_id texture, float x, float y) {
    return DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(x, y)),
                    DN_VALUE(dn_sprite, dn_sprite_of(texture)));
}

static dn_sprite *sprite_of(dn_entity entity) {
    return DN_MUT(world, entity, dn_sprite);
}

static void step(void) {
    dn_registry_step(world, 1);
    dn_camera_step(&camera, world, 1);
}

static void draw(float alpha) {
    dn_sprites_draw(world, stage_world(&camera, alpha));
    stage_finish();
}

PICTURE_TEST(the_shortest_sprite_is_centred_at_its_natural_size) {
    set_up_world();
    spawn(stage_solid(8, 6, RED), 20, 10);
    spawn(stage_solid(5, 5, GREEN), 40.5f, 10.5f);
    draw(1);

    assert_block(RED, 16, 7, 8, 6);
    assert_block(GREEN, 38, 8, 5, 5);
}

PICTURE_TEST(source_offset_scale_and_flips_all_apply) {
    set_up_world();
    dn_entity entity = spawn(stage_coded(6, 6), 40, 30);
    DN_MUT(world, entity, dn_transform)->scale = (dn_vec2){3, 2};

    dn_sprite *sprite = sprite_of(entity);
    sprite->source = (dn_rect){1, 2, 2, 2};
    sprite->offset = (dn_vec2){5, 0};
    sprite->flip_x = true;
    draw(1);
    assert_block(coded_texel(2, 2), 52, 28, 3, 2);

    sprite->flip_y = true;
    draw(1);
    assert_block(coded_texel(2, 3), 52, 28, 3, 2);
}

PICTURE_TEST(tint_flash_and_blend_are_the_sprites_own) {
    set_up_world();
    dn_id white = stage_solid(4, 4, DN_WHITE);

    sprite_of(spawn(white, 2, 2))->tint = RED;
    sprite_of(spawn(white, 10, 2))->flash = BLUE;

    dn_sprite *glow = sprite_of(spawn(white, 2, 2));
    glow->tint = GREEN;
    glow->blend = DN_BLEND_ADD;
    draw(1);

    assert_block(YELLOW, 0, 0, 4, 4);
    assert_block(BLUE, 8, 0, 4, 4);
}

SHADER_TEST(an_effect_component_shades_its_sprite) {
    set_up_world();
    dn_id texture = stage_solid(4, 4, RED);
    dn_id shader = dn_shader_define(stage.assets, "swap",
                                    "vec4 shade(vec2 uv) { return dn_sample(uv).grba; }");

    DN_SET(world, spawn(texture, 2, 2), dn_material, {.shader = shader});
    spawn(texture, 10, 2);
    draw(1);

    assert_block(GREEN, 0, 0, 4, 4);
    assert_block(RED, 8, 0, 4, 4);
}

PICTURE_TEST(still_sprites_and_a_followed_one_do_not_jitter) {
    const float zooms[] = {1, 1.9392626f};
    dn_id textures[] = {stage_solid(3, 3, RED), stage_solid(3, 3, GREEN), stage_solid(5, 5, BLUE)};

    for (size_t i = 0; i < DN_COUNT_OF(zooms); i++) {
        set_up_world();
        spawn(textures[0], 10.3f, -9);
        spawn(textures[1], 20.7f, -9);
        camera.zoom = zooms[i];
        camera.follow = spawn(textures[2], -2.4f, 0);
        camera.follow_offset = (dn_vec2){1.3f, 0};
        DN_SET(world, camera.follow, dn_velocity, {0.3f, 0});

        step();
        step();
        draw(1);
        float gap = stage_extent(GREEN).x - stage_extent(RED).x;
        dn_rect player = stage_extent(BLUE);
        assert_near(gap, 10.4 * zooms[i], 1);

        for (int frame = 0; frame < 20; frame++) {
            step();
            draw((float)(frame % 3) / 3);

            assert_near(stage_extent(GREEN).x - stage_extent(RED).x, gap, 0);
            assert_block(BLUE, player.x, player.y, player.w, player.h);
        }
    }
}

static void teleport_followed(const dn_step *step) {
    dn_teleport(step->world, camera.follow, (dn_vec2){900, 700});
}

TEST(a_camera_that_keeps_up_cuts_when_its_target_teleports) {
    stage_use(DN_BACKEND_SOFTWARE);
    set_up_world();
    camera.follow = spawn(stage_solid(4, 4, RED), 0, 0);
    step();

    dn_system_add(world, &(dn_system_desc){.name = "door", .run = teleport_followed});
    step();
    draw(0.5f);
    assert_block(RED, 46, 30, 4, 4);
}

TEST(sprites_and_their_children_are_drawn_between_steps) {
    stage_use(DN_BACKEND_SOFTWARE);
    set_up_world();

    dn_entity alone = spawn(stage_solid(2, 2, RED), 10, 10);
    dn_entity parent = spawn(stage_solid(2, 2, GREEN), 10, 30);
    dn_set_parent(world, spawn(stage_solid(2, 2, BLUE), 5, 0), parent, DN_KEEP_LOCAL);
    DN_MUT(world, parent, dn_transform)->scale.x = 2;
    DN_SET(world, alone, dn_velocity, {8, 0});
    DN_SET(world, parent, dn_velocity, {8, 0});

    step();
    step();
    draw(0.25f);

    assert_block(RED, 19, 9, 2, 2);
    assert_block(GREEN, 18, 29, 4, 2);
    assert_block(BLUE, 28, 29, 4, 2);
}

TEST(hidden_and_flattened_sprites_show_nothing) {
    stage_use(DN_BACKEND_SOFTWARE);
    set_up_world();
    dn_id texture = stage_solid(8, 8, RED);

    sprite_of(spawn(texture, 9, 9))->visible = false;
    DN_MUT(world, spawn(texture, 9, 9), dn_transform)->scale = (dn_vec2){0, 0};
    DN_MUT(world, spawn(texture, 9, 9), dn_transform)->rotation = NAN;
    draw(1);

    assert_int_equal(stage_count(RED), 0);
}

TEST(order_is_by_layer_then_by_depth_or_y) {
    stage_use(DN_BACKEND_SOFTWARE);
    set_up_world();

    dn_entity low = spawn(stage_solid(20, 20, RED), 20, 22);
    dn_entity high = spawn(stage_solid(20, 20, GREEN), 20, 18);
    sprite_of(low)->depth = -1.5f;
    draw(1);
    assert_pixel(20, 20, GREEN);

    dn_camera_rule_for(&camera, 0)->y_sort = true;
    draw(1);
    assert_pixel(20, 20, RED);

    sprite_of(low)->layer = -1;
    sprite_of(high)->depth = -1000;
    draw(1);
    assert_pixel(20, 20, GREEN);
}

TEST(draw_calls_take_their_place_among_sprites) {
    stage_use(DN_BACKEND_SOFTWARE);
    set_up_world();
    spawn(stage_solid(4, 4, RED), 2, 2);

    dn_canvas *canvas = stage_world(&camera, 1);
    dn_draw_rect(canvas, (dn_rect){0, 0, 1, 4}, GREEN);
    dn_sprites_draw(world, canvas);
    dn_draw_set_layer(canvas, 0, -1);
    dn_draw_rect(canvas, SCREEN, BLUE);
    stage_finish();

    assert_block(GREEN, 0, 0, 1, 4);
    assert_block(RED, 1, 0, 3, 4);
}

TEST(ties_keep_their_order_whatever_is_created_destroyed_or_moved) {
    enum {
        COUNT = 20
    };
    dn_entity row[COUNT], others[COUNT];

    stage_use(DN_BACKEND_SOFTWARE);
    set_up_world();
    dn_id white = stage_solid(8, 2, DN_WHITE);

    for (int i = 0; i < COUNT; i++) {
        others[i] = spawn(white, 10, 40);
        row[i] = spawn(white, 4 + 4 * i, 1);
        sprite_of(row[i])->tint = dn_rgb(0x800000 + i);
    }

    for (int round = 0; round < COUNT; round++) {
        dn_destroy(world, others[round]);
        DN_ADD(world, row[round * 7 % COUNT], Marked);
        DN_REMOVE(world, row[round * 3 % COUNT], Marked);
        spawn(white, 10, 50);
        draw(1);

        for (int i = 0; i < COUNT; i++) {
            assert_pixel(4 * i, 0, dn_rgb(0x800000 + i));
        }
    }
}

TEST(a_large_tile_whose_cell_is_off_the_screen_is_not_culled) {
    stage_use(DN_BACKEND_SOFTWARE);
    set_up_world();

    sprite_of(spawn(stage_solid(96, 96, RED), -64, 32))->pivot = (dn_vec2){0, 1};
    sprite_of(spawn(stage_solid(96, 96, GREEN), 64, 128))->pivot = (dn_vec2){0, 1};
    draw(1);

    assert_block(RED, 0, 0, 32, 32);
    assert_block(GREEN, 64, 32, 32, 32);
}

/* Nothing is near the edges of a much larger view, so its middle is the picture without culling. */
TEST(culling_is_right_under_rotation_pivot_and_negative_scale) {
    enum {
        COUNT = 300,
        MARGIN = 128,
    };
    dn_random random = {5};

    stage_open((dn_renderer_desc){.width = STAGE_WIDTH + 2 * MARGIN,
                                  .height = STAGE_HEIGHT + 2 * MARGIN,
                                  .backend = DN_BACKEND_SOFTWARE});
    set_up_world();
    dn_id white = stage_solid(8, 4, DN_WHITE);

    for (int i = 0; i < COUNT; i++) {
        dn_entity entity =
            spawn(white, dn_random_float(&random, -50, 146), dn_random_float(&random, -50, 114));
        dn_transform *pose = DN_MUT(world, entity, dn_transform);

        pose->scale = (dn_vec2){dn_random_float(&random, -3, 3), dn_random_float(&random, -3, 3)};
        pose->rotation = i % 2 ? dn_random_float(&random, 0, 7) : 0;
        sprite_of(entity)->pivot = dn_vec2_scale(dn_random_direction(&random), 1.5f);
        sprite_of(entity)->tint = dn_rgb(0x800000 + i);
    }

    static dn_color unculled[STAGE_WIDTH * STAGE_HEIGHT];
    camera.viewport = (dn_rect){0, 0, STAGE_WIDTH + 2 * MARGIN, STAGE_HEIGHT + 2 * MARGIN};
    draw(1);
    assert_int_equal(dn_renderer_stats(stage.renderer).sprites, COUNT);

    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        unculled[i] = stage_pixel(MARGIN + i % STAGE_WIDTH, MARGIN + i / STAGE_WIDTH);
    }

    camera.viewport = (dn_rect){MARGIN, MARGIN, STAGE_WIDTH, STAGE_HEIGHT};
    draw(1);
    assert_in_range(dn_renderer_stats(stage.renderer).sprites, 1, COUNT / 2);

    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        assert_pixel(MARGIN + i % STAGE_WIDTH, MARGIN + i / STAGE_WIDTH, unculled[i]);
    }
}

TEST(camera_components_follow_and_are_listed_in_order) {
    dn_listed_camera *found = NULL;

    set_up_world();
    camera.follow = spawn(0, 300, 200);

    for (int i = 0; i < 3; i++) {
        camera.order = i == 0 ? 5 : 0;
        camera.zoom = i + 1;
        DN_SPAWN(world, DN_VALUE(dn_camera, camera));
    }

    step();
    dn_cameras_collect(world, &camera, &found);
    assert_int_equal(arrlen(found), 4);
    assert_vec2(((dn_vec2){found[1].camera.zoom, found[2].camera.zoom}), 2, 3);
    assert_vec2(found[3].camera.position, 300, 200);

    dn_destroy(world, camera.follow);
    step();
    dn_cameras_collect(world, &camera, &found);
    assert_vec2(found[3].camera.position, 300, 200);
    arrfree(found);
}

static void run_frame(void) {
    step();
    dn_renderer_begin_frame(stage.renderer, &(dn_frame_desc){0});
    dn_sprites_draw(world, dn_renderer_begin_world(stage.renderer, stage.assets, &camera, 0.5f));
    dn_renderer_end_pass(stage.renderer);
    dn_renderer_end_frame(stage.renderer);
}

TEST(a_hundred_thousand_sprites_take_few_draw_calls_and_no_allocation) {
    dn_random random = {1};
    dn_id textures[8];

    stage_use(DN_BACKEND_GL);
    set_up_world();
    dn_camera_rule_for(&camera, 0)->y_sort = true;

    for (size_t i = 0; i < DN_COUNT_OF(textures); i++) {
        textures[i] = stage_solid(1, 1, RED);
    }

    for (int i = 0; i < 100000; i++) {
        dn_transform pose = dn_transform_at(48, dn_random_float(&random, 10, 54));

        DN_SPAWN(world, DN_VALUE(dn_transform, pose), DN_VALUE(dn_velocity, {i % 9 - 4, i % 3 - 1}),
                 DN_VALUE(dn_sprite, dn_sprite_of(textures[i % 8])));
    }

    run_frame();
    size_t allocations = test_allocation_count();
    run_frame();

    assert_int_equal(test_allocation_count(), allocations);
    assert_int_equal(dn_renderer_stats(stage.renderer).sprites, 100000);
    assert_in_range(dn_renderer_stats(stage.renderer).draw_calls, 1, 40);
}

PICTURE_TEST(a_source_that_closes_to_a_point_shows_nothing) {
    set_up_world();
    dn_sprite *sprite = sprite_of(spawn(stage_solid(6, 6, RED), 40, 30));

    sprite->source = (dn_rect){2, 2, 2, 2};
    draw(1);
    assert_int_equal(stage_count(RED), 4);

    sprite->source = (dn_rect){3, 3, 0, 0};
    draw(1);
    assert_int_equal(stage_count(RED), 0);
}

PICTURE_TEST(a_sprite_that_is_shrunk_or_cropped_to_zero_shows_nothing) {
    set_up_world();
    dn_sprite seed = dn_sprite_of(stage_solid(6, 6, RED));
    seed.size = (dn_vec2){0, 0};
    dn_entity entity = DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(40.3f, 30.3f)),
                                DN_VALUE(dn_sprite, seed));

    for (int way = 0; way < 4; way++) {
        camera.pixel_exact = way & 1;
        DN_MUT(world, entity, dn_transform)->rotation = way & 2 ? 1 : 0;

        *sprite_of(entity) = seed;
        draw(1);
        assert_int_equal(stage_count(RED), 0);

        sprite_of(entity)->size = (dn_vec2){6, 6};
        sprite_of(entity)->source = (dn_rect){0, 0, 0, 0};
        draw(1);
        assert_int_equal(stage_count(RED), 0);
    }
}

PICTURE_TEST(a_size_and_a_source_that_are_left_out_are_the_pictures_own) {
    set_up_world();
    dn_sprite bare = {.texture = stage_solid(6, 4, RED), .tint = DN_WHITE, .visible = true};
    dn_entity entity = DN_SPAWN(world, DN_VALUE(dn_sprite, bare));
    draw(1);
    assert_block(RED, 0, 0, 6, 4);

    sprite_of(entity)->size = (dn_vec2){2, 2};
    sprite_of(entity)->source = (dn_rect){0, 0, 1, 1};
    DN_SET(world, entity, dn_sprite, bare);
    draw(1);
    assert_block(RED, 0, 0, 6, 4);
}
