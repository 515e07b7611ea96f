/* A large, varied crowd, drawn with and without worker threads, and one image at a time. */
#include "unit/render/stage.h"

#include "dunlin/ecs.h"
#include "ecs/module_state.h"
#include "platform/thread.h"
#include "render/renderer_state.h"
#include "render/sprite_kernel.h"
#include "sprite/system.h"

#include <string.h>

enum {
    CROWD = 13003,
    STIRRED = 1501,
    TEXTURES = 600, /* more than a pass remembers */
};

static dn_id textures[TEXTURES];
static dn_color expected[STAGE_WIDTH * STAGE_HEIGHT];

/* Most are alike in all but one respect, so that neighbours in a table differ in every way. */
static void spawn_one(dn_registry *world, dn_random *random) {
    dn_transform pose =
        dn_transform_at(dn_random_int(random, -150, 250), dn_random_int(random, -60, 120));
    dn_sprite sprite = dn_sprite_of(textures[dn_random_int(random, 0, 3)]);
    int kind = dn_random_int(random, 0, 15);

    sprite.source = (dn_rect){kind == 0, 0, kind == 1 ? 2 : 4, 4};
    sprite.size = kind == 2 ? (dn_vec2){8, 8} : DN_SOURCE_SIZE;
    sprite.pivot.y = kind == 3 ? 1 : 0.5f;
    sprite.offset.y = kind == 4 ? 3 : 0;
    sprite.flip_x = kind == 5;
    sprite.flip_y = kind == 6;
    sprite.layer = kind == 7;
    sprite.blend = kind == 8 ? DN_BLEND_ADD : DN_BLEND_NORMAL;
    sprite.visible = kind != 9;
    sprite.tint = kind == 10 ? YELLOW : DN_WHITE;
    pose.scale.x = kind == 11 ? -2 : 1;
    pose.rotation = kind == 12 ? DN_PI / 2 : 0;

    /* Rarely, one that a worker has to leave to the main thread. */
    if (dn_random_int(random, 0, 2000) == 0) {
        sprite.texture = textures[dn_random_int(random, 0, TEXTURES - 1)];
        sprite.blend = DN_BLEND_MULTIPLY;
    }

    DN_SPAWN(world, DN_VALUE(dn_transform, pose), DN_VALUE(dn_sprite, sprite));
}

static void draw_as_images(dn_registry *world, dn_canvas *canvas) {
    for (dn_iter it = DN_QUERY(world, DN_READ(dn_sprite), DN_READ(dn_transform));
         dn_iter_each(&it);) {
        const dn_sprite *sprite = DN_ITEM(&it, dn_sprite);
        const dn_transform *pose = DN_ITEM(&it, dn_transform);
        dn_vec2 size =
            sprite->size.x == 8 ? sprite->size : (dn_vec2){sprite->source.w, sprite->source.h};
        dn_image image = {
            .texture = sprite->texture,
            .position = dn_vec2_add(pose->position, sprite->offset),
            .tint = dn_color_fade(sprite->tint, sprite->visible),
            .source = DN_SOME(sprite->source),
            .size = DN_SOME((dn_vec2){size.x * pose->scale.x, size.y}),
            .pivot = sprite->pivot,
            .rotation = pose->rotation,
            .flip = sprite->flip_x * DN_FLIP_X + sprite->flip_y * DN_FLIP_Y,
        };

        dn_draw_set_layer(canvas, sprite->layer, 0);
        dn_draw_set_blend(canvas, sprite->blend);
        dn_draw_image(canvas, &image);
    }
}

static void draw_crowd(int threads, void (*draw)(dn_registry *world, dn_canvas *canvas)) {
    dn_tasks pool = dn_thread_pool_create(threads);
    dn_registry *world = dn_registry_create(&(dn_registry_desc){.tasks = pool});
    dn_camera camera = dn_camera_of(SCREEN);
    dn_random random = {11};

    dn_transform_install(world);
    dn_module_install(world, &dn_sprite_module, (dn_module_setup){0});

    for (int i = 0; i < CROWD; i++) {
        spawn_one(world, &random);
    }

    draw(world, stage_world(&camera, 1));
    stage_finish();

    dn_registry_destroy(world);
    dn_thread_pool_destroy(&pool);
}

TEST(a_crowd_looks_as_its_images_do_with_any_kernel_and_number_of_threads) {
    stage_use(DN_BACKEND_SOFTWARE);

    for (int i = 0; i < TEXTURES; i++) {
        textures[i] = i == 0 ? stage_coded(5, 4) : stage_solid(5, 4, (dn_color){i * 60, 90, 9, 99});
    }

    draw_crowd(1, draw_as_images);
    memcpy(expected, stage.pixels, sizeof expected);
    int visible = dn_renderer_stats(stage.renderer).quads;
    assert_in_range(visible, CROWD / 20, CROWD / 5);

    for (int i = 0; i < 4; i++) {
        /* NULL lets it choose the best for this processor. */
        stage.renderer->canvas.sprite_kernel = i < 2 ? &dn_sprite_kernel_portable : NULL;

        draw_crowd(i % 2 ? 4 : 1, dn_sprites_draw);
        assert_int_equal(dn_renderer_stats(stage.renderer).sprites, visible);
        assert_memory_equal(stage.pixels, expected, sizeof expected);
    }
}

/* Leaves every sprite between two poses, and some as children. Runs of them share a texture. */
static void stir(dn_registry *world) {
    dn_random random = {5};
    dn_entity last = DN_NO_ENTITY;

    for (int i = 0; i < STIRRED; i++) {
        dn_transform pose = {{dn_random_float(&random, -20, 110), dn_random_float(&random, 0, 70)},
                             {dn_random_float(&random, -2, 2), dn_random_float(&random, 0, 2)},
                             i % 37 < 9 ? dn_random_float(&random, -9, 9) : 0};
        dn_entity entity = DN_SPAWN(world, DN_VALUE(dn_transform, pose),
                                    DN_VALUE(dn_sprite, dn_sprite_of(textures[i / 21 % 2])));

        if (i % 10 == 9) {
            dn_set_parent(world, entity, last, DN_KEEP_WORLD);
        }

        last = entity;
    }

    dn_registry_step(world, 1);

    for (dn_iter it = DN_QUERY(world, DN_WRITE(dn_transform)); dn_iter_each(&it);) {
        dn_transform *pose = DN_ITEM_MUT(&it, dn_transform);
        int kind = dn_random_int(&random, 0, 30);

        pose->position.x += kind < 20 ? dn_random_float(&random, -3, 3) : 0;
        pose->scale.y += kind == 0 ? 0.7f : 0;
        pose->rotation += kind == 1 ? 1 : (kind == 2 ? 1e5f : 0);
    }
}

/* Returns how many quads it copied. */
static size_t write_quads(dn_registry *world, const dn_camera *camera,
                          const dn_sprite_kernel *kernel, dn_quad *quads) {
    dn_canvas *canvas = stage_world(camera, 0.3f);

    canvas->sprite_kernel = kernel;
    dn_sprites_draw(world, canvas);

    size_t count = canvas->list.count;
    memcpy(quads, canvas->list.quads, count * sizeof *quads);
    stage_finish();
    return count;
}

TEST(both_kernels_write_the_same_bytes) {
    static dn_quad narrow[STIRRED], wide[STIRRED];

    if (!dn_sprite_kernel_avx2.write || !dn_processor_has_avx2()) {
        skip();
    }

    stage_use(DN_BACKEND_SOFTWARE);
    textures[0] = stage_coded(5, 4);
    textures[1] = stage_coded(7, 9);

    dn_registry *world = dn_registry_create(NULL);
    dn_transform_install(world);
    dn_module_install(world, &dn_sprite_module, (dn_module_setup){0});
    stir(world);

    for (int i = 0; i < 3; i++) {
        dn_camera camera = dn_camera_of(SCREEN);

        camera.zoom = i > 0 ? 1.3f : 1;
        camera.rotation = i == 2 ? 0.4f : 0;

        size_t count = write_quads(world, &camera, &dn_sprite_kernel_portable, narrow);
        assert_in_range(count, STIRRED / 4, STIRRED - 1);
        assert_int_equal(write_quads(world, &camera, &dn_sprite_kernel_avx2, wide), count);
        assert_memory_equal(narrow, wide, count * sizeof *wide);
    }

    dn_registry_destroy(world);
}
