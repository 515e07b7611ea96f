/* A headless renderer draws only what is read, and then the same pixels as if it had drawn all. */
#include "stage.h"

#include "core/hash.h"
#include "dunlin/random.h"
#include "render/renderer_state.h"

enum {
    SIDE = 8,
    TARGETS = 4
};

static void (*rasterize)(dn_backend *backend, const dn_batch *batch);
static int batches_drawn;

static void count_and_draw(dn_backend *backend, const dn_batch *batch) {
    batches_drawn++;
    rasterize(backend, batch);
}

/* Puts a software back end that counts its batches under a new stage. */
static void open_stage(bool defers) {
    stage_use_files(DN_BACKEND_SOFTWARE);

    dn_renderer *renderer = stage.renderer;
    dn_backend *backend = dn_software_backend_create(renderer->window);

    rasterize = backend->draw;
    backend->draw = count_and_draw;
    batches_drawn = 0;

    renderer->backend->destroy(renderer->backend);
    renderer->backend = defers ? dn_deferred_backend_create(backend) : backend;
    renderer->atlas.backend = renderer->canvas.list.backend = renderer->backend;
    renderer->missing_shader.backend = renderer->backend;
}

static dn_id define_target(int index) {
    char name[] = {'t', (char)('0' + index), '\0'};
    return dn_texture_define(stage.assets, &(dn_texture_desc){name, SIDE, SIDE, .target = true});
}

static dn_canvas *begin_frame(void) {
    dn_renderer_begin_frame(stage.renderer, &(dn_frame_desc){.count_only = true});
    return dn_renderer_begin_screen(stage.renderer, stage.assets);
}

static void end_frame(void) {
    dn_renderer_end_pass(stage.renderer);
    dn_renderer_end_frame(stage.renderer);
}

static void draw_into(dn_canvas *canvas, dn_id target, const dn_color *clear, dn_id texture,
                      dn_vec2 position) {
    assert_true(dn_draw_begin_target(canvas, target, clear));
    dn_draw_texture(canvas, texture, position);
    dn_draw_end_target(canvas);
}

static void assert_corner(dn_id target, dn_color expected) {
    dn_bitmap *bitmap = dn_texture_read(stage.assets, target);

    assert_int_equal(color_distance(bitmap->pixels[0], expected), 0);
    dn_bitmap_destroy(bitmap);
}

TEST(a_headless_software_renderer_leaves_a_target_unmade_until_it_is_read) {
    stage_use_files(DN_BACKEND_SOFTWARE);
    dn_id target = define_target(0);
    const dn_texture *texture = dn_assets_get(stage.assets, "texture", target);

    draw_into(begin_frame(), target, NULL, stage_solid(1, 1, RED), (dn_vec2){0, 0});
    end_frame();
    assert_null(texture->page->pixels);
    assert_corner(target, RED);
}

TEST(only_the_last_picture_of_the_target_that_is_read_is_drawn) {
    open_stage(true);
    dn_id targets[] = {define_target(0), define_target(1)};
    dn_id dot = stage_solid(1, 1, RED);

    /* Enough to fill the list of commands twice over. */
    for (int frame = 0; frame <= 15000; frame++) {
        dn_canvas *canvas = begin_frame();

        dn_texture_update(stage.assets, dot, &(dn_color){(uint8_t)(frame % 250), 9, 0, 255});
        draw_into(canvas, targets[0], &(dn_color){0}, dot, (dn_vec2){0, 0});
        draw_into(canvas, targets[1], &(dn_color){0}, dot, (dn_vec2){0, 0});
        end_frame();
    }

    assert_int_equal(batches_drawn, 0);
    assert_corner(targets[0], (dn_color){0, 9, 0, 255});
    assert_int_equal(batches_drawn, 1);
    stage_close();
}

TEST(a_target_that_is_never_cleared_is_drawn_before_its_commands_outgrow_their_list) {
    open_stage(true);
    dn_id target = define_target(0);
    dn_id dot = stage_solid(1, 1, RED);
    dn_canvas *canvas = begin_frame();

    for (int i = 0; i < 40000; i++) {
        draw_into(canvas, target, NULL, dot, (dn_vec2){i == 0 ? 0 : 1, 0});
    }

    end_frame();
    assert_in_range(batches_drawn, 1, 39999);
    assert_corner(target, RED);
    stage_close();
}

/* Draws, clears, updates, replaces and reads at random, and returns a hash of all that was read. */
static uint64_t play_at_random(bool defers) {
    dn_random random = {7};
    dn_id textures[TARGETS + 1];
    uint64_t hash = 0;

    open_stage(defers);
    for (int i = 0; i <= TARGETS; i++) {
        textures[i] = i < TARGETS ? define_target(i) : stage_solid(3, 3, RED);
    }

    for (int i = 0; i < 4000; i++) {
        int to = dn_random_int(&random, 0, TARGETS - 1);
        int from = (to + dn_random_int(&random, 1, TARGETS)) % (TARGETS + 1);
        int action = dn_random_int(&random, 0, 19);
        dn_color color = {(uint8_t)i, (uint8_t)(i * 7), (uint8_t)(i * 31), 150};

        if (action == 0) {
            define_target(to);
        } else if (action < 3) {
            dn_bitmap *read = dn_texture_read(stage.assets, textures[to]);
            hash = dn_hash_bytes(hash, read->pixels, sizeof color * SIDE * SIDE);
            dn_bitmap_destroy(read);
        } else if (action < 7) {
            dn_texture_update_part(stage.assets, textures[TARGETS], &(dn_bitmap){1, 1, &color},
                                   SCREEN, i % 3, to % 3);
        } else {
            draw_into(begin_frame(), textures[to], action < 11 ? &color : NULL, textures[from],
                      (dn_vec2){(float)(i % 5 - 2), (float)(i % 3 - 1)});
            end_frame();
        }
    }

    stage_close();
    return hash;
}

TEST(every_read_gives_the_pixels_of_a_back_end_that_draws_at_once) {
    uint64_t expected = play_at_random(false);
    int all = batches_drawn;

    assert_int_equal(play_at_random(true), expected);
    assert_in_range(batches_drawn, 1, all - 1);
}
