/* A game written against Dunlin 1.0. It uses each macro that ecs_client.c does not, and shows its
 * state in labels for the scripts beside it to check. */
#include <dunlin/dunlin.h>

typedef struct Health {
    int hp, max;
} Health;
DN_TYPE_DEFINE(Health, DN_FIELDS(DN_FIELD(Health, hp), DN_FIELD(Health, max)));

typedef struct Shore {
    int gold, jumps, bells, touches;
    dn_entity crab, walker, map;
} Shore;
DN_TYPE_DEFINE(Shore,
               DN_FIELDS(DN_FIELD(Shore, gold), DN_FIELD(Shore, jumps), DN_FIELD(Shore, bells),
                         DN_FIELD(Shore, touches), DN_FIELD(Shore, crab), DN_FIELD(Shore, walker),
                         DN_FIELD(Shore, map)));

typedef struct Purse {
    int gold;
} Purse;
DN_TYPE_DEFINE(Purse, DN_FIELDS(DN_FIELD(Purse, gold)));

typedef struct Profile {
    char name[32];
} Profile;
DN_TYPE_DEFINE(Profile, DN_FIELDS(DN_FIELD(Profile, name)));

static bool give(const dn_command_call *call) {
    const dn_scene *scene = call->user;
    int amount;

    if (!dn_command_int(call, 0, &amount)) {
        return false;
    }

    ((Shore *)scene->state)->gold += amount;
    return true;
}

static void ring(const dn_timer_fired *timer, dn_delivery *delivery) {
    ((Shore *)delivery->user)->bells += timer->count;
}

static void touch(const dn_contact_enter *contact, dn_delivery *delivery) {
    (void)contact;
    ((Shore *)delivery->user)->touches++;
}

static void populate(dn_scene *scene) {
    dn_registry *world = scene->world;
    Shore *shore = scene->state;
    dn_id crab = dn_asset("crab");

    shore->gold = ((const Purse *)scene->args)->gold + DN_PREFAB_GET(world, crab, Health)->max;
    shore->crab = dn_prefab_spawn(world, crab, (dn_vec2){100, 100});
    DN_PREFAB_SPAWN(world, crab, ((dn_vec2){100, 200}), DN_VALUE(Health, {1, 1}));
    DN_DEFER_PREFAB_SPAWN(world, crab, ((dn_vec2){100, 300}), DN_VALUE(Health, {2, 2}));
    dn_prefab_spawn(world, dn_asset("stock.prefab.json"), (dn_vec2){-900, -900});

    dn_id clips = dn_clips_define(
        scene->assets,
        &(dn_clip_grid_desc){.name = "dots",
                             .image = "dots.png",
                             .cell = {8, 8},
                             DN_CLIPS({"blink", .count = 2, DN_FRAME_EVENTS({"lit", 1})})});

    /* The first crab walks 60 pixels a second, and so meets this rock within one. */
    DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(150, 100)), DN_ANIMATOR(clips, "blink"),
             DN_VALUE(dn_collider, {.radius = 4, .layers = 1, .events = DN_ALL_LAYERS}));

    dn_entity path = dn_path_spawn(world, DN_ARRAY(dn_vec2, {0, 400}, {6000, 400}), 2, false);
    shore->walker =
        DN_SPAWN(world, DN_DEFAULT(dn_transform), DN_VALUE(dn_follower, dn_follower_of(path, 120)));

    shore->map = dn_map_place(world, dn_asset("cove.tmx"), NULL);

    DN_TWEEN(world, shore->crab, Health, .field = "hp", .to = dn_tween_number(0), .delay = 3);
    dn_timer_every(world, 1, "bell");
}

static bool enter_shore(dn_scene *scene) {
    populate(scene);
    DN_SUBSCRIBE(scene->bus, dn_timer_fired, ring, scene->state);
    DN_SUBSCRIBE(scene->bus, dn_contact_enter, touch, scene->state);

    dn_ui_dropdown(scene->ui, &(dn_node_desc){.options = DN_OPTIONS("Ebb", "Flood"),
                                              .layout = {.width = DN_FIXED(120),
                                                         .height = DN_PERCENT(5),
                                                         .anchor = DN_ANCHOR_BOTTOM_LEFT,
                                                         .gap = DN_SOME(0)}});
    dn_ui_column(scene->ui, &(dn_node_desc){.layout.width = DN_GROW(1)});

    dn_node panel = dn_ui_load(scene->ui, DN_NO_NODE, dn_asset("shore.ui.json"));
    return dn_ui_alive(scene->ui, panel) && dn_scene_add_command(scene, "give", "AMOUNT", give) &&
           DN_BIND(scene->controls, "steer", "pad:leftx");
}

static void step_shore(dn_scene *scene) {
    Shore *shore = scene->state;

    if (dn_input_pressed(scene->input, "jump")) {
        dn_tiles ground = dn_map_tiles(scene->world, shore->map, "ground");
        dn_tile_set(&ground, (dn_cell){1, 1}, 2);
        shore->jumps++;
    }
}

static void update_shore(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    const Shore *shore = scene->state;
    const dn_settings *settings = dn_app_settings(scene->app);
    const Profile *profile = dn_app_game_settings(scene->app);

    dn_entity claw = dn_prefab_child(scene->world, shore->crab, "claw");
    dn_tiles ground = dn_map_tiles(scene->world, shore->map, "ground");
    float walked = DN_GET(scene->world, shore->walker, dn_transform)->position.x;

    dn_ui_format(ui, dn_ui_find(ui, "state"), "gold %d, jumps %d, bells %d, touches %d, laps %d",
                 shore->gold, shore->jumps, shore->bells, shore->touches, (int)(walked / 120));
    dn_ui_format(ui, dn_ui_find(ui, "crab"), "%zu crabs, hp %d, claw at %.0f, tile %u",
                 DN_COUNT(scene->world, DN_READ(Health)),
                 DN_GET(scene->world, shore->crab, Health)->hp,
                 DN_GET(scene->world, claw, dn_transform)->position.x,
                 dn_tile_get(&ground, (dn_cell){1, 1}));
    dn_ui_format(ui, dn_ui_find(ui, "settings"), "%s: %.2f %.2f %.2f, scale %.2f", profile->name,
                 settings->master_volume, settings->music_volume, settings->effects_volume,
                 settings->ui_scale);
    dn_ui_format(ui, dn_ui_find(ui, "steer"), "%.0f", dn_input_axis(scene->input, "steer"));
}

static void draw_shore(dn_scene *scene) {
    dn_color grey = dn_color_lerp(DN_BLACK, DN_WHITE, 0.5f);
    dn_draw_circle(scene->canvas, dn_vec2_rotate((dn_vec2){0, -40}, DN_PI), 8, grey);
}

static void resume_shore(dn_scene *scene) {
    const Purse *found = DN_RESULT(scene, Purse);
    ((Shore *)scene->state)->gold += found ? found->gold : 0;
}

/* It leaves when the player jumps, with a thousand gold. */
static void step_cave(dn_scene *scene) {
    if (dn_input_pressed(scene->input, "jump")) {
        dn_scene_pop(scene, &(dn_change_desc){.value = DN_VALUE(Purse, {1000})});
    }
}

_Static_assert((DN_TILE_FLIP_X | DN_TILE_FLIP_Y | DN_TILE_FLIP_DIAGONAL | DN_TILE_TURN_120) ==
                   DN_TILE_FLAGS,
               "these are all of a tile's flags");

int main(int argc, char **argv) {
    const dn_scene_desc cave = {.name = "cave", .step = step_cave};
    const dn_scene_desc shore = {
        .name = "shore",
        .enter = enter_shore,
        .step = step_shore,
        .update = update_shore,
        .draw = draw_shore,
        .resume = resume_shore,
        .state = DN_TYPE(Shore),
        .args = DN_TYPE(Purse),
    };
    const dn_app_desc app = {
        .name = "Compat",
        .scenes = {&shore, &cave},
        .config = "game.json",
        .manifest = "assets.json",
        .settings = DN_TYPE(Profile),
        .components = {DN_TYPE(Health)},
    };

    return dn_main(&app, argc, argv);
}
