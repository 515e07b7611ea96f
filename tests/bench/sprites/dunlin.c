/* Dunlin's whole path: a step of the registry, then a frame drawn between two steps. */
#include "sprites.h"

#include "dunlin/ecs.h"
#include "dunlin/memory.h"
#include "ecs/module_state.h"
#include "platform/thread.h"
#include "render/camera/system.h"
#include "render/renderer.h"
#include "resource/owners.h"
#include "sprite/system.h"

#include <string.h>

typedef struct game {
    dn_renderer *renderer;
    dn_assets *assets;
    dn_registry *world;
    dn_camera camera;
    dn_tasks pool;
} game;

static void frame(void *subject) {
    game *run = subject;

    dn_registry_step(run->world, frame_seconds);
    dn_camera_step(&run->camera, run->world, frame_seconds);

    dn_renderer_begin_frame(run->renderer, &(dn_frame_desc){.clear = DN_BLACK});
    dn_sprites_draw(run->world,
                    dn_renderer_begin_world(run->renderer, run->assets, &run->camera, 0.5f));
    dn_renderer_end_pass(run->renderer);
    dn_renderer_end_frame(run->renderer);
}

static void finish(void *subject) {
    int width = 0, height = 0;
    dn_free(dn_renderer_capture(((game *)subject)->renderer, &width, &height));
}

static void populate(game *run, size_t count, workload work) {
    dn_id textures[MOST_IMAGES] = {0};
    dn_random random = {0};

    for (int i = 0; i < work.images; i++) {
        dn_color pixels[SPRITE_SIDE * SPRITE_SIDE];
        char name[] = {(char)('a' + i), 0};

        paint_image(i, pixels);
        textures[i] = dn_texture_define(run->assets, &(dn_texture_desc){.name = name,
                                                                        .width = SPRITE_SIDE,
                                                                        .height = SPRITE_SIDE,
                                                                        .pixels = pixels});
    }

    for (size_t i = 0; i < count; i++) {
        mover next = next_mover(&random);
        dn_transform pose = {next.position, {1, 1}, work.rotated ? angle_of(i) : 0};

        DN_SPAWN(run->world, DN_VALUE(dn_transform, pose),
                 DN_VALUE(dn_velocity, {next.velocity.x, next.velocity.y}),
                 DN_VALUE(dn_sprite, dn_sprite_of(textures[i % work.images])));
    }
}

static void measure(bench_trial *trial, game *run, workload work) {
    run->world = dn_registry_create(&(dn_registry_desc){.tasks = run->pool});
    run->camera = dn_camera_of((dn_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT});
    dn_camera_rule_for(&run->camera, 0)->y_sort = work.images > 1;

    dn_transform_install(run->world);
    dn_module_install(run->world, &dn_sprite_module, (dn_module_setup){0});
    dn_module_install(run->world, &dn_render_module, (dn_module_setup){0});
    populate(run, trial->n, work);
    time_frames(trial, &(frame_runner){frame, finish, run});

    for (dn_iter it = DN_QUERY(run->world, DN_READ(dn_transform)); dn_iter_each(&it);) {
        dn_vec2 position = DN_ITEM(&it, dn_transform)->position;
        trial->checksum += (double)position.x + position.y;
    }

    if ((size_t)dn_renderer_stats(run->renderer).sprites != trial->n) {
        trial->error = "not every sprite was drawn";
    }

    dn_registry_destroy(run->world);
}

static void run_with(bench_trial *trial, workload work, int threads) {
    dn_resources *resources = dn_resources_create(NULL);
    game run = {.assets = dn_assets_create(resources), .pool = dn_pool_create(threads)};

    run.renderer = dn_renderer_create(&(dn_renderer_desc){.resources = resources,
                                                          .window.headless = true,
                                                          .width = SCREEN_WIDTH,
                                                          .height = SCREEN_HEIGHT});

    if (run.renderer && strcmp(dn_renderer_name(run.renderer), "gl") == 0) {
        measure(trial, &run, work);
    } else {
        trial->error = "OpenGL is not available";
    }

    dn_assets_destroy(run.assets);
    dn_resources_destroy(resources);
    dn_renderer_destroy(run.renderer);
    dn_pool_destroy(&run.pool);
}

void run_dunlin(bench_trial *trial, workload work) {
    run_with(trial, work, dn_processor_count());
}

void run_dunlin_alone(bench_trial *trial, workload work) {
    run_with(trial, work, 1);
}
