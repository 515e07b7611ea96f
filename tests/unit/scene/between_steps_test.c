/* What a frame shows half-way between two steps, after a jump or a late change. */
#include "unit/app/rig.h"

#include "app/app_state.h"

#include <math.h>

static dn_app *app;
static dn_scene *scene;
static dn_registry *world;
static dn_entity hero, other;

static dn_scene_fn *next_step; /* runs once, in the next step */
static dn_vec2 hero_at, other_at;
static dn_transform hero_pose, other_pose;
static dn_affine other_affine;
static dn_rect view; /* of the last camera that was drawn */

static void step(dn_scene *self) {
    dn_scene_fn *run = next_step;
    next_step = NULL;

    if (run) {
        run(self);
    }
}

static void draw(dn_scene *self) {
    hero_at = dn_drawn_position(self->canvas, self->world, hero);
    other_at = dn_drawn_position(self->canvas, self->world, other);
    hero_pose = dn_drawn_pose(self->canvas, self->world, hero);
    other_pose = dn_drawn_pose(self->canvas, self->world, other);
    other_affine = dn_drawn_affine(self->canvas, self->world, other);
    view = dn_canvas_view(self->canvas);
}

static dn_entity spawn_square(float x, float y) {
    dn_texture_desc white = {"white", 1, 1, .pixels = &DN_WHITE};
    dn_sprite sprite = dn_sprite_of(dn_texture_define(scene->assets, &white));

    sprite.size = (dn_vec2){20, 20};
    return DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(x, y)),
                    DN_VALUE(dn_sprite, sprite));
}

/* From here on, each frame of one tick is drawn half-way through its step. */
static void start(void) {
    static const dn_scene_desc play = {.name = "play", .step = step, .draw = draw};

    dn_app_destroy(app);
    app = RIG_TRY(&(dn_app_desc){.scenes = {&play}}, "--fps", "120");
    scene = dn_app_scene(app, 0);
    world = scene->world;
    hero = spawn_square(100, 100);
    other = DN_NO_ENTITY;
    dn_app_step(app, 1.5 / 60);
}

static void finish(void) {
    dn_app_destroy(app);
    app = NULL;
}

static void step_with(dn_scene_fn *run) {
    next_step = run;
    rig_frames(app, 1);
}

static void redraw(void) {
    dn_app_step(app, 0);
}

static dn_transform *pose_of(dn_entity entity) {
    return DN_MUT(world, entity, dn_transform);
}

static int count_white(void) {
    int width, height, count = 0;

    dn_scene_stack_draw(app->stack, &(dn_frame_desc){.clear = DN_BLACK}, app->alpha);
    dn_color *pixels = dn_renderer_capture(app->renderer, &width, &height);

    for (int i = 0; i < width * height; i++) {
        count += pixels[i].g > 127;
    }

    dn_free(pixels);
    return count;
}

static void add_child(void) {
    other = spawn_square(40, 0);
    dn_set_parent(world, other, hero, DN_KEEP_LOCAL);
}

static void assert_view_centre(float x, float y) {
    assert_near(view.x + view.w / 2, x, 0.01);
    assert_near(view.y + view.h / 2, y, 0.01);
}

/* Poses */

static dn_transform wanted;

static void take_wanted_pose(dn_scene *self) {
    DN_SET(self->world, hero, dn_transform, wanted);
}

TEST(turning_round_shows_at_once_while_the_position_glides) {
    const dn_transform turns[] = {
        {{110, 100}, {-1, 1}, 0},    {{110, 100}, {1, -1}, 0},     {{110, 100}, {-1, -1}, 0},
        {{110, 100}, {1, 1}, DN_PI}, {{110, 100}, {1, -1}, DN_PI},
    };

    for (size_t i = 0; i < 2 * DN_COUNT_OF(turns); i++) {
        bool has_child = i % 2;
        wanted = turns[i / 2];
        start();

        if (has_child) {
            add_child();
        }

        step_with(take_wanted_pose);
        assert_vec2(hero_at, 105, 100);
        assert_int_equal(count_white(), has_child ? 800 : 400);

        if (has_child) {
            assert_vec2(other_at, 105 + 40 * wanted.scale.x * cosf(wanted.rotation), 100);
        }
    }

    finish();
}

TEST(a_turning_parent_keeps_its_size_and_swings_its_child_in_an_arc) {
    start();
    add_child();
    wanted = (dn_transform){{100, 100}, {1, 1}, DN_PI / 2};
    step_with(take_wanted_pose);

    assert_vec2(other_at, 100 + 40 * sqrtf(0.5f), 100 + 40 * sqrtf(0.5f));
    assert_near(count_white(), 800, 60);
    finish();
}

TEST(a_draw_hook_gets_the_whole_pose_between_two_steps) {
    start();
    wanted = (dn_transform){{120, 100}, {3, 5}, 1};
    step_with(take_wanted_pose);

    assert_vec2(hero_pose.position, 110, 100);
    assert_vec2(hero_pose.scale, 2, 3);
    assert_near(hero_pose.rotation, 0.5, 1e-5);
    assert_vec2(other_pose.scale, 1, 1);
    finish();
}

TEST(the_drawn_pose_of_a_child_is_in_the_world_and_mirrored_as_its_parent_is) {
    start();
    add_child();
    *pose_of(hero) = (dn_transform){{100, 100}, {-2, 2}, 0};
    wanted = (dn_transform){{100, 100}, {-2, 2}, 1};
    step_with(take_wanted_pose);

    assert_vec2(other_pose.position, 100 - 80 * cosf(0.5f), 100 - 80 * sinf(0.5f));
    assert_vec2(other_pose.scale, -2, 2);
    assert_near(other_pose.rotation, 0.5, 1e-5);
    assert_vec2(other_affine.x_axis, -2 * cosf(0.5f), -2 * sinf(0.5f));
    assert_vec2(other_affine.y_axis, -2 * sinf(0.5f), 2 * cosf(0.5f));
    finish();
}

static void gain_child(dn_scene *self) {
    (void)self;
    add_child();
}

static void drop_child(dn_scene *self) {
    dn_set_parent(self->world, other, DN_NO_ENTITY, DN_KEEP_WORLD);
}

static void pick_up(dn_scene *self) {
    dn_set_parent(self->world, other, hero, DN_KEEP_WORLD);
}

TEST(a_child_keeps_to_its_moving_parent_from_its_first_frame) {
    start();
    DN_SET(world, hero, dn_velocity, {600, 0});
    step_with(gain_child);
    assert_vec2(other_at, 145, 100);

    step_with(drop_child);
    assert_vec2(other_at, 150, 100);

    step_with(pick_up);
    assert_vec2(other_at, 155, 100);
    finish();
}

TEST(a_pose_that_is_written_between_steps_jumps_even_in_a_crowd) {
    start();
    add_child();
    DN_SPAWN_MANY(world, 20000, NULL, DN_DEFAULT(dn_transform), DN_DEFAULT(dn_previous_transform));
    DN_SET(world, hero, dn_velocity, {600, 0});
    rig_frames(app, 1);

    pose_of(hero)->position.y = 20;
    redraw();
    assert_vec2(hero_at, 105, 20);
    assert_vec2(other_at, 145, 20);
    finish();
}

static void stand_up(dn_scene *self) {
    DN_MUT(self->world, hero, dn_collider)->size.y = 60;
}

static void swell(dn_scene *self) {
    DN_MUT(self->world, hero, dn_transform)->scale.y = 3;
}

TEST(a_resized_mover_rises_at_once_unless_its_scale_glides) {
    for (int i = 0; i < 4; i++) {
        bool by_scale = i % 2;

        start();
        if (i >= 2) {
            add_child();
        }

        DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(100, 120)),
                 DN_VALUE(dn_collider, {.size = {400, 20}}), DN_VALUE(dn_solid, {false}));
        DN_SET(world, hero, dn_collider, {.size = {20, 20}});
        DN_SET(world, hero, dn_mover, {.gravity = 900});
        rig_frames(app, 5);

        step_with(by_scale ? swell : stand_up);
        assert_near(hero_at.y, by_scale ? 90 : 80, 0.01);
    }

    finish();
}

TEST(the_picture_does_not_go_back_when_a_pause_ends) {
    start();
    DN_SET(world, hero, dn_velocity, {600, 0});
    rig_frames(app, 1);

    scene->time_scale = 0;
    rig_frames(app, 2);
    scene->time_scale = 1;
    redraw();
    assert_vec2(hero_at, 110, 100);
    finish();
}

TEST(a_restored_snapshot_is_shown_as_it_was_taken) {
    start();
    dn_snapshot *snapshot = dn_snapshot_create();
    DN_SET(world, hero, dn_velocity, {600, 0});
    rig_frames(app, 1);

    assert_true(dn_scene_capture(scene, snapshot));
    rig_frames(app, 5);
    assert_true(dn_scene_restore(scene, snapshot));
    redraw();
    assert_vec2(hero_at, 110, 100);

    dn_snapshot_destroy(snapshot);
    finish();
}

/* Tweens and paths */

static void assert_drawn_xs(const float *xs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rig_frames(app, 1);
        assert_near(hero_at.x, xs[i], 0.01);
    }
}

TEST(a_tween_jumps_back_for_each_pass_and_a_yoyo_does_not) {
    start();
    DN_TWEEN(world, hero, dn_transform, .field = "position.x", .to = dn_tween_number(130),
             .seconds = 0.05f, .repeat = 1);
    assert_drawn_xs((const float[]){105, 115, 100, 105, 115, 125, 130}, 7);

    DN_TWEEN(world, hero, dn_transform, .field = "position.x", .to = dn_tween_number(100),
             .seconds = 0.05f, .repeat = 1, .yoyo = true);
    assert_drawn_xs((const float[]){125, 115, 105, 105}, 4);
    finish();
}

TEST(a_tween_jumps_if_it_takes_no_time_or_starts_from_elsewhere) {
    const dn_tween_desc steps[] = {
        {DN_TYPE(dn_transform), "position.x", .to = dn_tween_number(200)},
        {DN_TYPE(dn_transform), "position.x", .from = dn_tween_number(0), .to = dn_tween_number(60),
         .delay = 0.025f, .seconds = 0.05f},
    };

    start();
    add_child();
    dn_tween_sequence(world, hero, steps, 2, 0);
    assert_drawn_xs((const float[]){200, 10, 20}, 3);
    assert_vec2(other_at, 60, 100);
    finish();
}

TEST(a_pose_jumps_when_an_older_tween_gets_it_back) {
    start();
    DN_TWEEN(world, hero, dn_transform, .field = "position.x", .by = dn_tween_number(120),
             .seconds = 1);
    assert_drawn_xs((const float[]){101}, 1);

    dn_entity newer = DN_TWEEN(world, hero, dn_transform, .field = "position.x", .seconds = 1,
                               .from = dn_tween_number(300), .to = dn_tween_number(900));
    assert_drawn_xs((const float[]){305, 315}, 2);

    dn_tween_cancel(world, newer);
    assert_drawn_xs((const float[]){108, 109, 111}, 3);
    finish();
}

TEST(a_tween_that_spins_by_whole_turns_never_stutters) {
    start();
    add_child();
    DN_TWEEN(world, hero, dn_transform, .field = "rotation", .to = dn_tween_number(2 * DN_PI),
             .seconds = 0.1f, .repeat = DN_FOREVER);

    for (int i = 0; i < 8; i++) {
        float angle = ((float)i + 0.5f) * DN_PI / 3;
        rig_frames(app, 1);
        assert_vec2(other_at, 100 + 40 * cosf(angle), 100 + 40 * sinf(angle));
    }

    finish();
}

TEST(a_follower_jumps_onto_its_path_and_to_a_distance_that_is_written) {
    start();
    dn_entity path = dn_path_spawn(world, (dn_vec2[]){{0, 0}, {300, 0}}, 2, false);
    DN_SET(world, hero, dn_follower, dn_follower_of(path, 600));
    assert_drawn_xs((const float[]){10, 15}, 2);

    DN_MUT(world, hero, dn_follower)->distance = 200;
    assert_drawn_xs((const float[]){210, 215}, 2);
    finish();
}

/* Cameras */

static void teleport_hero(dn_scene *self) {
    dn_teleport(self->world, hero, (dn_vec2){160, 100});
}

static void follow_other(dn_scene *self) {
    self->camera->follow = other;
}

TEST(a_camera_cuts_when_its_target_is_teleported_in_a_step_or_before_one) {
    for (int i = 0; i < 4; i++) {
        start();
        hero = i & 1 ? DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(100, 100))) : hero;
        scene->camera->follow = hero;
        rig_frames(app, 1);

        if (i & 2) {
            teleport_hero(scene);
        }

        step_with(teleport_hero);
        assert_view_centre(160, 100);

        DN_SET(world, hero, dn_velocity, {600, 0});
        rig_frames(app, 1);
        assert_view_centre(165, 100);
    }

    finish();
}

TEST(a_camera_cuts_with_the_parent_of_its_target) {
    start();
    add_child();
    step_with(follow_other);
    step_with(teleport_hero);
    assert_view_centre(200, 100);
    finish();
}

TEST(a_camera_cuts_to_a_new_target_and_holds_it_still) {
    start();
    scene->camera->follow = hero;
    other = spawn_square(150, 100);
    DN_SET(world, other, dn_velocity, {600, 0});

    step_with(follow_other);
    assert_view_centre(155, 100);
    finish();
}

TEST(a_camera_that_is_set_between_steps_does_not_slide_in_the_next) {
    start();
    scene->camera->position = (dn_vec2){200, 120};
    scene->camera->zoom = 2;
    rig_frames(app, 1);

    assert_view_centre(200, 120);
    assert_near(view.w, 160, 0.01);
    finish();
}

static void pan(dn_scene *self) {
    self->camera->position.x += 10;
}

static void move_far(dn_scene *self) {
    self->camera->position.x = 2000;
}

static void jump_and_zoom(dn_scene *self) {
    dn_camera_jump(self->camera, (dn_vec2){2020, 90});
    self->camera->zoom = 2;
}

TEST(a_camera_pans_in_a_step_but_cuts_to_a_far_place_or_on_a_jump) {
    start();
    step_with(pan);
    assert_view_centre(165, 90);

    step_with(move_far);
    assert_view_centre(2000, 90);

    step_with(jump_and_zoom);
    assert_view_centre(2020, 90);
    assert_near(view.w, 160, 0.01);
    finish();
}

static void zoom_out(dn_scene *self) {
    self->camera->zoom = 0.7f;
}

static void move_bounds(dn_scene *self) {
    self->camera->bounds.x = 100;
}

static void lift_bounds(dn_scene *self) {
    self->camera->bounds = (dn_rect){0};
}

static void zoom_in(dn_scene *self) {
    self->camera->zoom = 2;
}

TEST(a_camera_cuts_when_its_bounds_let_it_go_or_its_zoom_doubles) {
    start();
    scene->camera->bounds = (dn_rect){0, 0, 1000, 1000};
    scene->camera->follow = hero;

    step_with(lift_bounds);
    assert_view_centre(100, 100);

    step_with(zoom_in);
    assert_near(view.w, 160, 0.01);
    finish();
}

TEST(no_frame_shows_outside_the_bounds) {
    start();
    scene->camera->bounds = (dn_rect){0, 0, 1000, 1000};
    scene->camera->follow = hero;
    pose_of(hero)->position = (dn_vec2){0, 0};

    step_with(zoom_out);
    assert_near(view.w, 320 / 0.85, 0.01);
    assert_true(view.x >= 0 && view.y >= 0);

    step_with(move_bounds);
    assert_near(view.x, 100, 0.01);

    dn_camera_shake(scene->camera, 20, 1);
    for (int i = 0; i < 10; i++) {
        rig_frames(app, 1);
        assert_true(view.x >= 100 && view.y >= 0);
    }

    finish();
}

TEST(a_shake_shows_and_keeps_to_bounds_that_leave_it_no_room) {
    const dn_rect tight[] = {{0, 0, 1000, 180}, {0, 0, 324, 1000}, {0, 0, 320, 180}};

    for (size_t i = 0; i < DN_COUNT_OF(tight); i++) {
        float farthest = 0;

        start();
        scene->camera->bounds = tight[i];
        dn_camera_shake(scene->camera, 10, 0.5f);

        for (int k = 0; k < 40; k++) {
            rig_frames(app, 1);
            assert_true(view.x > -0.5f && view.x + view.w < tight[i].w + 0.5f);
            assert_true(view.y > -0.5f && view.y + view.h < tight[i].h + 0.5f);

            dn_vec2 middle = {view.x + view.w / 2, view.y + view.h / 2};
            farthest = fmaxf(farthest, dn_vec2_distance(middle, scene->camera->position));
        }

        assert_true(farthest > 3);
        assert_near(view.w, 320, 0.01);
    }

    finish();
}

TEST(the_conversions_keep_to_the_bounds_before_any_step_does) {
    dn_camera camera = dn_camera_of((dn_rect){0, 0, 320, 180});
    camera.bounds = (dn_rect){0, 0, 1000, 1000};
    camera.zoom = 0.5f;

    assert_near(dn_camera_view(&camera).x, 0, 0);
    assert_vec2(dn_camera_to_world(&camera, (dn_vec2){10, 10}), 20, 20);
    assert_vec2(dn_camera_to_screen(&camera, (dn_vec2){20, 20}), 10, 10);
}

TEST(a_paused_camera_keeps_up_with_its_target_and_can_be_moved_off_it) {
    start();
    dn_camera map = dn_camera_of((dn_rect){0, 0, 40, 40});
    map.follow = hero;
    other = DN_SPAWN(world, DN_VALUE(dn_camera, map));
    rig_frames(app, 1);

    scene->time_scale = 0;
    teleport_hero(scene);
    redraw();
    assert_view_centre(160, 100);

    rig_frames(app, 1);
    assert_near(dn_camera_view(DN_GET(world, other, dn_camera)).x, 140, 0);

    DN_MUT(world, other, dn_camera)->position.x = 300;
    rig_frames(app, 1);
    assert_view_centre(300, 100);
    finish();
}

/* Animators */

static uint64_t hash(void) {
    uint64_t value = 0;
    assert_true(dn_scene_hash(scene, &value));
    return value;
}

static dn_color hero_color(void) {
    return rig_pixel(app, 105, 100);
}

/* The clip "red" has its pivot on its left edge, and so has "blue". */
static void animate_hero(void) {
    const dn_color pixels[] = {{255, 0, 0, 255}, {0, 0, 255, 255}};
    dn_texture_define(scene->assets, &(dn_texture_desc){"sheet", 1, 2, .pixels = pixels});

    dn_id clips = dn_clips_define(
        scene->assets,
        &(dn_clip_grid_desc){.name = "colors",
                             .image = "sheet",
                             .cell = {1, 1},
                             .pivot = {0, 0.5f},
                             DN_CLIPS({"red", .count = 1}, {"blue", .row = 1, .count = 1})});
    DN_SET(world, hero, dn_animator, dn_animator_of(clips, "red"));
    rig_frames(app, 1);
}

TEST(a_late_change_of_clip_or_flip_is_drawn_without_touching_the_state) {
    start();
    animate_hero();
    scene->time_scale = 0;
    assert_int_equal(hero_color().r, 255);

    dn_animator_switch(DN_MUT(world, hero, dn_animator), dn_id_of("blue"));
    uint64_t before = hash();
    assert_int_equal(hero_color().b, 255);
    assert_int_equal(hash(), before);

    scene->time_scale = 1;
    rig_frames(app, 1);
    DN_MUT(world, hero, dn_sprite)->flip_x = true;
    assert_int_equal(hero_color().b, 0);
    assert_int_equal(rig_pixel(app, 95, 100).b, 255);
    finish();
}

static void turn_blue(const dn_step *late) {
    dn_animator_switch(DN_MUT(late->world, hero, dn_animator), dn_id_of("blue"));
}

/* A table of so many is not searched for late changes unless something has asked to write to it. */
static void start_in_animated_crowd(void) {
    start();
    animate_hero();

    for (int i = 0; i < 3000; i++) {
        other = dn_clone(world, hero);
        pose_of(other)->position.x = -500;
    }

    rig_frames(app, 2);
    assert_int_equal(hero_color().r, 255);
}

TEST(a_late_change_is_drawn_even_in_a_crowd) {
    start_in_animated_crowd();
    turn_blue(&(dn_step){.world = world});
    assert_int_equal(hero_color().b, 255);

    rig_frames(app, 1);
    DN_MUT(world, hero, dn_sprite)->flip_x = true;
    assert_int_equal(rig_pixel(app, 95, 100).b, 255);

    for (int parallel = 0; parallel < 2; parallel++) {
        start_in_animated_crowd();
        dn_system_add(world, &(dn_system_desc){.name = "late",
                                               .run = turn_blue,
                                               .phase = DN_PHASE_LAST,
                                               .uses = {{DN_WRITE(dn_animator)}},
                                               .parallel = parallel});
        rig_frames(app, 1);
        assert_int_equal(hero_color().b, 255);
    }

    finish();
}

TEST(a_source_that_the_game_writes_after_the_animator_is_drawn) {
    start();
    animate_hero();
    DN_MUT(world, hero, dn_sprite)->source.y = 1;
    assert_int_equal(hero_color().b, 255);
    finish();
}
