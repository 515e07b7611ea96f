/* A round: the bird gathers pearls until the time is up. */
#include "game.h"

#include <math.h>

enum {
    ROUND_SECONDS = 20,
    MARGIN = 80,
    FULL_PULL = 60 /* pixels that a finger moves for full speed */
};

/* All that affects play is here or in a component, so a round can be replayed and rewound. */
typedef struct Round {
    int pearls;
    dn_entity clock;
} Round;
DN_TYPE_DEFINE(Round, DN_FIELDS(DN_FIELD(Round, pearls), DN_FIELD(Round, clock)));

static void gather(const dn_contact_enter *contact, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    Round *round = scene->state;
    round->pearls++;

    dn_vec2 next;
    next.x = dn_random_float(scene->random, MARGIN, scene->screen.x - MARGIN);
    next.y = dn_random_float(scene->random, MARGIN, scene->screen.y - MARGIN);

    dn_destroy(scene->world, contact->other);
    dn_prefab_spawn(scene->world, dn_asset("pearl.prefab.json"), next);
}

static void end_round(const dn_timer_fired *timer, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    const Round *round = scene->state;
    (void)timer;

    dn_scene_pop(scene, &(dn_change_desc){.value = DN_VALUE(Score, {round->pearls})});
}

static bool enter(dn_scene *scene) {
    Round *round = scene->state;
    round->clock = dn_timer_after(scene->world, ROUND_SECONDS, "tide");

    dn_prefab_spawn(scene->world, dn_asset("bird.prefab.json"), (dn_vec2){440, 360});
    dn_prefab_spawn(scene->world, dn_asset("pearl.prefab.json"), (dn_vec2){840, 360});

    DN_SUBSCRIBE(scene->bus, dn_contact_enter, gather, scene);
    DN_SUBSCRIBE(scene->bus, dn_timer_fired, end_round, scene);

    dn_node hud = dn_ui_load(scene->ui, DN_NO_NODE, dn_asset("hud.ui.json"));
    return dn_ui_alive(scene->ui, hud);
}

/* The keys or a stick, or a finger, which makes a stick of wherever it lands. */
static dn_vec2 steering(const dn_input *input) {
    dn_finger finger = dn_input_finger(input, 0);
    dn_vec2 pull = dn_vec2_sub(finger.screen, finger.start);

    return finger.held ? dn_vec2_scale(pull, 1 / dn_fmax(dn_vec2_length(pull), FULL_PULL))
                       : dn_input_vector(input, "move");
}

/* Runs once a step, sixty times a second. */
static void step(dn_scene *scene) {
    dn_vec2 way = steering(scene->input);

    for (dn_iter it =
             DN_QUERY(scene->world, DN_READ(Player), DN_WRITE(dn_transform), DN_WRITE(dn_sprite));
         dn_iter_each(&it);) {
        dn_vec2 *position = &DN_ITEM_MUT(&it, dn_transform)->position;
        float reach = DN_ITEM(&it, Player)->speed * scene->dt;

        position->x = dn_clamp(position->x + way.x * reach, 0, scene->screen.x);
        position->y = dn_clamp(position->y + way.y * reach, 0, scene->screen.y);

        if (way.x != 0) {
            DN_ITEM_MUT(&it, dn_sprite)->flip_x = way.x < 0;
        }
    }
}

/* Runs once a frame, and only shows the state. */
static void update(dn_scene *scene) {
    const Round *round = scene->state;
    float seconds = ceilf(dn_timer_left(scene->world, round->clock));

    dn_ui_format(scene->ui, dn_ui_find(scene->ui, "hud.pearls"), "Pearls: %d", round->pearls);
    dn_ui_format(scene->ui, dn_ui_find(scene->ui, "hud.time"), "Tide in %.0f", seconds);
}

static void draw(dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_WITH(Pearl), DN_READ(dn_transform));
         dn_iter_each(&it);) {
        dn_vec2 center = DN_ITEM(&it, dn_transform)->position;

        dn_draw_circle(scene->canvas, center, 16, (dn_color){96, 78, 110, 255});
        dn_draw_circle(scene->canvas, center, 13, (dn_color){236, 222, 240, 255});
        dn_draw_circle(scene->canvas, (dn_vec2){center.x - 4, center.y - 4}, 4, DN_WHITE);
    }
}

const dn_scene_desc play_scene = {
    .name = "play",
    .enter = enter,
    .step = step,
    .update = update,
    .draw = draw,
    .state = DN_TYPE(Round),
    .background = {226, 200, 150, 255},
    .transition = DN_TRANSITION_FADE,
};
