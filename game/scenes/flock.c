/* A flock of `count` animated birds, all on the screen, with what they cost to draw. */
#include "scenes/scenes.h"

#include "common.h"

#include <math.h>

enum {
    MOST_BIRDS = 2000000
};

/* The flock wheels in an ellipse that stays inside the screen. */
static const dn_vec2 centre = {640, 350};
static const dn_vec2 radii = {620, 330};

typedef struct FlockArgs {
    int count;
} FlockArgs;
DN_TYPE_DEFINE(FlockArgs, DN_FIELDS(DN_FIELD(FlockArgs, count, .max = MOST_BIRDS)),
               DN_DEFAULTS(FlockArgs, {20000}));

/* A bird's place in the flock: a point in the unit disc, which turns a little on every step. */
typedef struct Wheeling {
    dn_vec2 place;
    dn_vec2 turn; /* the cosine and sine of one step's angle */
} Wheeling;
DN_TYPE_DEFINE(Wheeling, DN_FIELDS(DN_FIELD(Wheeling, place), DN_FIELD(Wheeling, turn)));

static dn_vec2 screen_position(dn_vec2 place) {
    return (dn_vec2){centre.x + place.x * radii.x, centre.y + place.y * radii.y};
}

static void wheel(const dn_step *step) {
    Wheeling *birds = DN_COLUMN_MUT(step->batch, Wheeling);
    const dn_transform *poses = DN_COLUMN(step->batch, dn_transform);
    dn_velocity *velocities = DN_COLUMN_MUT(step->batch, dn_velocity);
    dn_sprite *sprites = DN_COLUMN_MUT(step->batch, dn_sprite);

    for (size_t i = 0; i < step->batch->count; i++) {
        dn_vec2 from = birds[i].place;
        dn_vec2 turn = birds[i].turn;
        birds[i].place =
            (dn_vec2){from.x * turn.x - from.y * turn.y, from.x * turn.y + from.y * turn.x};

        dn_vec2 way = dn_vec2_sub(screen_position(birds[i].place), poses[i].position);
        velocities[i] = (dn_velocity){way.x / step->dt, way.y / step->dt};
        sprites[i].flip_x = way.x < 0;
    }
}

/* Birds gather along three spiral arms, so that the sky shows between them. */
static Wheeling choose_place(dn_scene *scene) {
    dn_random *random = scene->random;
    float radius = sqrtf(dn_random_float(random, 0.01f, 1));
    float arm = (float)dn_random_int(random, 0, 2) * 2 * DN_PI / 3;
    float stray = dn_random_float(random, -1, 1);
    float speed = dn_random_float(random, 0.295f, 0.305f);

    return (Wheeling){
        .place =
            dn_vec2_rotate((dn_vec2){radius, 0}, arm - 4 * radius + 0.8f * stray * fabsf(stray)),
        .turn = dn_vec2_rotate((dn_vec2){1, 0}, speed * scene->dt),
    };
}

static int count_birds(dn_scene *scene) {
    return (int)DN_COUNT(scene->world, DN_WITH(Wheeling));
}

static void set_count(dn_scene *scene, int wanted) {
    int count = count_birds(scene);

    for (; count < wanted; count++) {
        Wheeling wheeling = choose_place(scene);
        float size = dn_random_float(scene->random, 0.2f, 0.36f);
        dn_entity bird = spawn_bird(scene, screen_position(wheeling.place), size, "fly");

        DN_SET(scene->world, bird, Wheeling, wheeling);
        DN_ADD(scene->world, bird, dn_velocity);
    }

    for (dn_iter it = DN_QUERY(scene->world, DN_WITH(Wheeling));
         count > wanted && dn_iter_each(&it); count--) {
        dn_defer_destroy(scene->world, it.entity);
    }
}

static bool enter(dn_scene *scene) {
    const FlockArgs *args = scene->args;

    set_count(scene, args->count);
    dn_system_add(scene->world, &(dn_system_desc){
                                    .name = "wheeling",
                                    .run = wheel,
                                    .query = {{DN_WRITE(Wheeling), DN_READ(dn_transform),
                                               DN_WRITE(dn_velocity), DN_WRITE(dn_sprite)}},
                                    .parallel = true,
                                });

    dn_node figures = add_figures_panel(scene->ui);
    add_figure(scene->ui, figures, DN_WORDS("Birds"), "flock.count");
    add_figure(scene->ui, figures, DN_WORDS("Frame"), "flock.frame");
    add_figure(scene->ui, figures, DN_WORDS("Draw calls"), "flock.draw_calls");

    add_help_and_back(
        scene, DN_WORDS("Up or a high tap doubles the flock, and Down or a low tap halves it"),
        "flock.back");
    return true;
}

static void step(dn_scene *scene) {
    int count = count_birds(scene);
    dn_finger finger = dn_input_finger(scene->input, 0);
    bool is_high = finger.screen.y < scene->screen.y / 2;

    if (dn_input_pressed(scene->input, "more") || (finger.pressed && is_high)) {
        set_count(scene, (int)dn_clamp(2 * (float)count, 1, MOST_BIRDS));
    } else if (dn_input_pressed(scene->input, "fewer") || finger.pressed) {
        set_count(scene, count / 2);
    }
}

static void update(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    dn_stats stats = dn_app_stats(scene->app);

    dn_ui_format(ui, dn_ui_find(ui, "flock.count"), "%d", count_birds(scene));
    dn_ui_set_phrase(ui, dn_ui_find(ui, "flock.frame"),
                     DN_PHRASE("{time} ms", DN_DECIMAL("time", stats.frame_ms, 1)));
    dn_ui_format(ui, dn_ui_find(ui, "flock.draw_calls"), "%d", stats.draw_calls);
}

/* The sky is drawn, not spawned, so that every entity here is a bird. */
static void draw(dn_scene *scene) {
    dn_draw_set_layer(scene->canvas, LAYER_BACKDROP, 0);
    dn_draw_texture(scene->canvas, dn_asset("art/sky.png"), (dn_vec2){0, 0});
}

const dn_scene_desc flock_scene = {
    .name = "flock",
    .enter = enter,
    .step = step,
    .update = update,
    .draw = draw,
    .args = DN_TYPE(FlockArgs),
    .action_set = "flock",
    .transition = DN_TRANSITION_SLIDE_LEFT,
};
