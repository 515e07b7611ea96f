/* Asteroids. The ship and the rocks are concave polygons that turn, each drawn from its collider's
 * own points. A shot goes farther in a step than a small rock is wide, and still never misses it.
 */
#include <dunlin/dunlin.h>
#include <stdio.h>

enum {
    ROCKS = 1 << 0,
    OURS = 1 << 1,
};

enum {
    CORNERS = 13,
    MARGIN = 60, /* beyond the screen, where things wrap round */
    SHIELD_STEPS = 120,
};

typedef struct Rock {
    float radius, spin;
} Rock;
DN_TYPE_DEFINE(Rock, DN_FIELDS(DN_FIELD(Rock, radius), DN_FIELD(Rock, spin)));

DN_TAG_DECLARE(Shot);
DN_TAG_DEFINE(Shot);

typedef struct Game {
    dn_entity ship;
    int score, wave;
    int shield, reload; /* steps left */
} Game;
DN_TYPE_DEFINE(Game, DN_FIELDS(DN_FIELD(Game, ship), DN_FIELD(Game, score), DN_FIELD(Game, wave),
                               DN_FIELD(Game, shield), DN_FIELD(Game, reload)));

static void define_debris(dn_assets *assets) {
    dn_particle_effect effect = {
        .burst = 40,
        .lifetime = DN_SOME((dn_particle_range){0.3f, 0.9f}),
        .speed = {40, 320},
        .drag = 2,
        .size = DN_SOME((dn_particle_range){3, 7}),
        .grow = -1,
        .colors = DN_COLORS({255, 240, 200, 255}, {255, 130, 60, 255}),
        .blend = DN_BLEND_ADD,
    };

    dn_particles_define(assets, "debris", &effect);
}

static void define_exhaust(dn_assets *assets) {
    dn_particle_effect effect = {
        .burst = 3,
        .lifetime = DN_SOME((dn_particle_range){0.15f, 0.35f}),
        .speed = {80, 220},
        .direction = {-1, 0},
        .spread = 0.5f,
        .size = DN_SOME((dn_particle_range){6, 10}),
        .grow = -1,
        .colors = DN_COLORS({255, 220, 130, 255}, {240, 80, 30, 255}),
        .blend = DN_BLEND_ADD,
    };

    dn_particles_define(assets, "exhaust", &effect);
}

static dn_vec2 ahead_of(const dn_transform *pose, float distance) {
    return dn_vec2_add(pose->position, dn_vec2_scale(dn_vec2_from_angle(pose->rotation), distance));
}

static void spawn_rock(dn_scene *scene, dn_vec2 at, float radius) {
    dn_collider collider = {.shape = DN_SHAPE_POLYGON, .layers = ROCKS};
    Rock rock = {radius, dn_random_float(scene->random, -1.2f, 1.2f)};
    dn_vec2 drift = dn_vec2_scale(dn_random_direction(scene->random), 130 - radius);

    for (int i = 0; i < CORNERS; i++) {
        dn_vec2 spoke = dn_vec2_from_angle(2 * DN_PI * (float)i / CORNERS);
        float reach = radius * dn_random_float(scene->random, 0.65f, 1.1f);

        DN_LIST_APPEND(scene->world, collider.points, dn_vec2_scale(spoke, reach));
    }

    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(at.x, at.y)),
             DN_VALUE(dn_velocity, {drift.x, drift.y}), DN_VALUE(dn_collider, collider),
             DN_VALUE(Rock, rock));
}

static void spawn_wave(dn_scene *scene, Game *game) {
    int count = 5 + ++game->wave;
    dn_transform around = *DN_GET(scene->world, game->ship, dn_transform);

    for (int i = 0; i < count; i++) {
        around.rotation = 2 * DN_PI * (float)i / (float)count;
        spawn_rock(scene, ahead_of(&around, 320), 72);
    }
}

static void spawn_ship(dn_scene *scene, Game *game) {
    static const dn_vec2 dart[] = {{24, 0}, {-16, 15}, {-8, 0}, {-16, -15}};
    dn_collider hull = {.shape = DN_SHAPE_POLYGON, .layers = OURS};

    DN_LIST_APPEND_MANY(scene->world, hull.points, dart, 4);
    game->ship = DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(640, 360)),
                          DN_DEFAULT(dn_velocity), DN_VALUE(dn_collider, hull));
    game->shield = SHIELD_STEPS;
}

/* A shot or the ship has met a rock. */
static void on_hit(const dn_contact_enter *hit, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    Game *game = scene->state;
    dn_vec2 at = DN_GET(scene->world, hit->other, dn_transform)->position;
    float radius = DN_GET(scene->world, hit->other, Rock)->radius;

    dn_particles_burst(scene->particles, dn_asset("debris"), at);
    dn_destroy(scene->world, hit->other);
    dn_destroy(scene->world, hit->entity);
    game->score += 10;

    for (int i = 0; i < 2 && radius > 20; i++) {
        spawn_rock(scene, at, radius / 2);
    }

    if (dn_entity_equal(hit->entity, game->ship)) {
        game->score = 0;
        spawn_ship(scene, game);
    }
}

static bool enter(dn_scene *scene) {
    spawn_ship(scene, scene->state);
    define_debris(scene->assets);
    define_exhaust(scene->assets);
    dn_ui_label(scene->ui, &(dn_node_desc){.id = "score",
                                           .layout = {.anchor = DN_ANCHOR_TOP, .margin = {0, 20}}});
    DN_SUBSCRIBE(scene->bus, dn_contact_enter, on_hit, scene);

    return DN_BIND(scene->controls, "turn", "A/D", "Left/Right") &&
           DN_BIND(scene->controls, "thrust", "W", "Up") &&
           DN_BIND(scene->controls, "fire", "Space");
}

static void fire(dn_registry *world, dn_transform pose) {
    dn_vec2 speed = dn_vec2_scale(dn_vec2_from_angle(pose.rotation), 2400);

    pose.position = ahead_of(&pose, 12);
    DN_SPAWN(
        world, DN_VALUE(dn_transform, pose), DN_VALUE(dn_velocity, {speed.x, speed.y}),
        DN_VALUE(dn_collider,
                 {.shape = DN_SHAPE_CAPSULE, .size = {24, 3}, .layers = OURS, .events = ROCKS}),
        DN_DEFAULT(Shot));
}

static void fly(dn_scene *scene, Game *game) {
    dn_transform *pose = DN_MUT(scene->world, game->ship, dn_transform);
    dn_velocity *velocity = DN_MUT(scene->world, game->ship, dn_velocity);
    bool thrusts = dn_input_held(scene->input, "thrust");
    dn_vec2 push = dn_vec2_scale(dn_vec2_from_angle(pose->rotation), thrusts ? 7 : 0);

    pose->rotation += dn_input_axis(scene->input, "turn") * 4 * scene->dt;
    *velocity = (dn_velocity){velocity->x * 0.99f + push.x, velocity->y * 0.99f + push.y};

    game->shield -= game->shield > 0;
    game->reload -= game->reload > 0;
    DN_MUT(scene->world, game->ship, dn_collider)->events = game->shield > 0 ? 0 : ROCKS;

    if (thrusts) {
        dn_particles_burst_with(scene->particles, dn_asset("exhaust"),
                                &(dn_burst_desc){ahead_of(pose, -10), .rotation = pose->rotation});
    }

    if (game->reload == 0 && dn_input_held(scene->input, "fire")) {
        game->reload = 9;
        fire(scene->world, *pose);
    }
}

static float wrapped(float position, float side) {
    float span = side + 2 * MARGIN;
    return position < -MARGIN         ? position + span
           : position > side + MARGIN ? position - span
                                      : position;
}

/* A teleport meets nothing on its way across the screen. */
static void wrap_round(dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(dn_transform), DN_WITH(dn_collider));
         dn_iter_each(&it);) {
        dn_vec2 from = DN_ITEM(&it, dn_transform)->position;
        dn_vec2 to = {wrapped(from.x, scene->screen.x), wrapped(from.y, scene->screen.y)};

        if (to.x == from.x && to.y == from.y) {
            continue;
        }

        if (DN_HAS(scene->world, it.entity, Shot)) {
            dn_defer_destroy(scene->world, it.entity);
        } else {
            dn_defer_teleport(scene->world, it.entity, to);
        }
    }
}

static void step(dn_scene *scene) {
    Game *game = scene->state;
    char text[64];

    if (DN_COUNT(scene->world, DN_WITH(Rock)) == 0) {
        spawn_wave(scene, game);
    }

    for (dn_iter it = DN_QUERY(scene->world, DN_WRITE(dn_transform), DN_READ(Rock));
         dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, dn_transform)->rotation += DN_ITEM(&it, Rock)->spin * scene->dt;
    }

    fly(scene, game);
    wrap_round(scene);

    snprintf(text, sizeof text, "Wave %d    Score %d", game->wave, game->score);
    dn_ui_set_text(scene->ui, dn_ui_find(scene->ui, "score"), text);
}

static void draw_stars(dn_scene *scene) {
    dn_random sky = {1};

    for (int i = 0; i < 160; i++) {
        float x = dn_random_float(&sky, 0, scene->screen.x);
        float y = dn_random_float(&sky, 0, scene->screen.y);
        float glow = dn_random_float(&sky, 0.15f, 0.7f);

        dn_draw_circle(scene->canvas, (dn_vec2){x, y}, 0.6f + glow, dn_color_fade(DN_WHITE, glow));
    }
}

/* Each side makes a facet with the middle, which is bright while it faces the sun. */
static void draw_polygon(dn_scene *scene, dn_entity entity, dn_color dark, dn_color bright) {
    const dn_collider *collider = DN_GET(scene->world, entity, dn_collider);
    const dn_vec2 *points = DN_LIST_ITEMS(scene->world, collider->points);
    int count = DN_LIST_COUNT(scene->world, collider->points);
    dn_affine pose = dn_world_affine(scene->world, entity);

    for (int i = 0; i < count; i++) {
        dn_vec2 from = dn_affine_apply(pose, points[i]);
        dn_vec2 to = dn_affine_apply(pose, points[(i + 1) % count]);
        float light = 0.4f + 0.4f * dn_sin(dn_vec2_angle(dn_vec2_sub(from, to)) + 2.4f);
        dn_color color = dn_color_lerp(dark, bright, light);
        dn_vertex facet[] = {{from, .color = color},
                             {to, .color = color},
                             {pose.origin, .color = dn_color_lerp(dark, color, 0.7f)}};

        dn_draw_triangles(scene->canvas, &(dn_triangles){.vertices = facet, .vertex_count = 3});
        dn_draw_line(scene->canvas, from, to, 2, dn_color_lerp(color, bright, 0.5f));
    }
}

static void draw_ship(dn_scene *scene, const Game *game) {
    const dn_transform *pose = DN_GET(scene->world, game->ship, dn_transform);
    dn_color cyan = dn_rgb(0x6be0ff);
    dn_hit aim = dn_cast(scene->world, pose->position, ahead_of(pose, 1500), ROCKS, NULL);

    if (!dn_entity_is_null(aim.entity)) {
        dn_draw_line(scene->canvas, pose->position, aim.point, 1, dn_color_fade(cyan, 0.3f));
        dn_draw_circle(scene->canvas, aim.point, 4, cyan);
    }

    draw_polygon(scene, game->ship, dn_rgb(0x14506b), cyan);
    dn_draw_circle_outline(scene->canvas, pose->position, 34, 2,
                           dn_color_fade(cyan, (float)game->shield / SHIELD_STEPS));
}

static void draw(dn_scene *scene) {
    draw_stars(scene);

    for (dn_iter it = DN_QUERY(scene->world, DN_WITH(Rock)); dn_iter_each(&it);) {
        draw_polygon(scene, it.entity, dn_rgb(0x1d1c38), dn_rgb(0xd8b8b0));
    }

    for (dn_iter it = DN_QUERY(scene->world, DN_READ(dn_transform), DN_WITH(Shot));
         dn_iter_each(&it);) {
        const dn_transform *pose = DN_ITEM(&it, dn_transform);
        dn_draw_line(scene->canvas, ahead_of(pose, -12), ahead_of(pose, 12), 3, dn_rgb(0xffd24a));
    }

    draw_ship(scene, scene->state);
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {
        .name = "asteroids",
        .state = DN_TYPE(Game),
        .enter = enter,
        .step = step,
        .draw = draw,
        .background = dn_rgb(0x0b0d1e),
    };
    dn_app_desc app = {
        .name = "Asteroids",
        .scenes = {&scene},
        .components = {DN_TYPE(Rock), DN_TYPE(Shot)},
    };

    return dn_main(&app, argc, argv);
}
