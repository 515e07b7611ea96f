/* Dunlin as a game uses it. What is timed is dn_app_step, with one tick in each frame and the frame
 * drawn halfway between two ticks. Only the checks afterwards reach inside the app. */
#include "sprites.h"

#include "app/app_state.h"
#include "dunlin/dunlin.h"

#include <string.h>

typedef struct spin {
    float rate;
} spin;
DN_TYPE_DEFINE(spin, DN_FIELDS(DN_FIELD(spin, rate)));

typedef struct game {
    const item_arrays *items;
    dn_app *app;
    dn_id textures[MOST_IMAGES];
    dn_id clips[MOST_IMAGES];
} game;

static void define_image(game *run, dn_assets *assets, int image) {
    int frames = run->items->work.animated ? CLIP_FRAMES : 1;
    dn_color pixels[CLIP_FRAMES * SPRITE_SIDE * SPRITE_SIDE];
    char name[] = {(char)('a' + image), 0};
    char clips_name[] = {(char)('a' + image), 's', 0};

    for (int i = 0; i < frames; i++) {
        paint_image(image, i, pixels + i * SPRITE_SIDE, frames * SPRITE_SIDE);
    }

    run->textures[image] = dn_texture_define(
        assets,
        &(dn_texture_desc){
            .name = name, .width = frames * SPRITE_SIDE, .height = SPRITE_SIDE, .pixels = pixels});
    run->clips[image] = dn_clips_define(
        assets, &(dn_clip_grid_desc){.name = clips_name,
                                     .image = name,
                                     .cell = {SPRITE_SIDE, SPRITE_SIDE},
                                     DN_CLIPS({"walk", .count = frames, .ms = CLIP_FRAME_MS})});
}

static void turn(const dn_step *step) {
    dn_transform *poses = DN_COLUMN_MUT(step->batch, dn_transform);
    const spin *spins = DN_COLUMN(step->batch, spin);

    for (size_t i = 0; i < step->batch->count; i++) {
        poses[i].rotation += spins[i].rate * step->dt;
    }
}

static void spawn_sprite(const game *run, dn_registry *world, size_t i) {
    const item_arrays *items = run->items;
    dn_transform pose = {items->positions[i], items->scales ? items->scales[i] : (dn_vec2){1, 1},
                         items->angles ? items->angles[i] : 0};
    dn_entity entity = DN_SPAWN(world, DN_VALUE(dn_transform, pose),
                                DN_VALUE(dn_sprite, dn_sprite_of(run->textures[items->images[i]])));

    if (items->velocities) {
        DN_SET(world, entity, dn_velocity, {items->velocities[i].x, items->velocities[i].y});
    }

    if (items->spins) {
        DN_SET(world, entity, spin, {items->spins[i]});
    }

    if (items->phases) {
        dn_animator animator = dn_animator_of(run->clips[items->images[i]], "walk");

        animator.time = items->phases[i];
        DN_SET(world, entity, dn_animator, animator);
    }
}

static bool enter(dn_scene *scene) {
    game *run = scene->user;
    workload work = run->items->work;

    for (int i = 0; i < work.images; i++) {
        define_image(run, scene->assets, i);
    }

    for (size_t i = 0; work.kind <= STANDING_SPRITES && i < run->items->count; i++) {
        spawn_sprite(run, scene->world, i);
    }

    if (work.kind == MOVING_SPRITES && work.images > 1) {
        dn_camera_rule_for(scene->camera, 0)->y_sort = true;
    }

    if (work.spins) {
        dn_system_add(scene->world,
                      &(dn_system_desc){.name = "spin",
                                        .run = turn,
                                        .query = {{DN_WRITE(dn_transform), DN_READ(spin)}},
                                        .parallel = true});
    }

    return true;
}

static void draw(dn_scene *scene) {
    const game *run = scene->user;
    const item_arrays items = *run->items;
    dn_canvas *canvas = scene->canvas;

    for (size_t i = 0; items.work.kind == TEXTURE_CALLS && i < items.count; i++) {
        dn_draw_texture(canvas, run->textures[items.images[i]], items.positions[i]);
    }

    for (size_t i = 0; items.work.kind == CIRCLES && i < items.count; i++) {
        dn_draw_circle(canvas, items.positions[i], CIRCLE_RADIUS, items.colors[i]);
    }

    for (size_t i = 0; items.work.kind == LINES && i < items.count; i++) {
        dn_draw_line(canvas, items.positions[i], items.ends[i], LINE_WIDTH, items.colors[i]);
    }

    for (size_t i = 0; items.work.kind == LABELS && i < items.count; i++) {
        dn_draw_text(canvas, items.labels[i], items.positions[i],
                     &(dn_text_style){.color = DN_SOME(items.colors[i])});
    }
}

static void frame(void *self) {
    dn_app_step(((game *)self)->app, 1.0 / 60);
}

static dn_color *capture(void *self) {
    int width = 0, height = 0;
    return dn_renderer_capture(((game *)self)->app->renderer, &width, &height);
}

static size_t drawn(void *self) {
    const game *run = self;
    size_t quads = (size_t)dn_renderer_stats(run->app->renderer).quads;
    bool are_shapes = run->items->work.kind == CIRCLES || run->items->work.kind == LINES;

    /* A shape may be made of several quads. */
    return are_shapes && quads > run->items->count ? run->items->count : quads;
}

static double checksum(void *self) {
    dn_registry *world = dn_app_scene(((game *)self)->app, 0)->world;
    double sum = 0;

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_transform), DN_READ(dn_sprite));
         dn_iter_each(&it);) {
        dn_vec2 position = DN_ITEM(&it, dn_transform)->position;
        sum += (double)position.x + position.y + DN_ITEM(&it, dn_sprite)->source.x / SPRITE_SIDE;
    }

    return sum;
}

/* `threads` is a flag, or NULL for the default. With --fps, a headless app interpolates. */
static void run_with(bench_trial *trial, const item_arrays *items, char *threads) {
    char *flags[] = {"dunlin-bench", "--headless", "--renderer=gl", "--fps=60", threads};
    game run = {.items = items};
    dn_scene_desc scene = {.name = "bench", .enter = enter, .draw = draw, .user = &run};
    dn_app_desc desc = {.scenes = {&scene}, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};

    run.app = dn_app_create(&desc, (int)DN_COUNT_OF(flags) - !threads, flags);

    if (run.app && strcmp(dn_app_stats(run.app).renderer, "gl") == 0) {
        dn_app_step(run.app, 0.5 / 60);
        time_frames(trial, items, &(subject){&run, frame, capture, drawn, checksum});
    } else {
        trial->error = "OpenGL is not available";
    }

    dn_app_destroy(run.app);
}

void run_dunlin(bench_trial *trial, item_arrays *items) {
    run_with(trial, items, NULL);
}

void run_dunlin_alone(bench_trial *trial, item_arrays *items) {
    run_with(trial, items, "--threads=1");
}
