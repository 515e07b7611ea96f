/* A platformer: gather coins on the way to the lighthouse. The Tiled map holds the whole level, and
 * each of its objects names a prefab, so this file is only the rules. */
#include "platformer.h"

DN_TAG_DEFINE(Coin);
DN_TAG_DEFINE(Flag);
DN_TAG_DEFINE(Goal);
DN_TAG_DEFINE(Hazard);

typedef struct Level {
    dn_entity hero;
    float sea_bed; /* a hero that sinks below this has had a tumble */
    bool hurt;     /* in this step, by any number of hazards */
    Score score;
} Level;
DN_TYPE_DEFINE(Level, DN_FIELDS(DN_FIELD(Level, hero), DN_FIELD(Level, sea_bed),
                                DN_FIELD(Level, hurt), DN_STRUCT_FIELD(Level, score, Score)));

static dn_vec2 position_of(const dn_scene *scene, dn_entity entity) {
    return DN_GET(scene->world, entity, dn_transform)->position;
}

void play_effect(dn_scene *scene, dn_entity where, const char *particles, const char *sound) {
    dn_particles_burst(scene->particles, dn_asset(particles), position_of(scene, where));
    dn_sound_play(scene->sounds, dn_asset(sound), NULL);
}

static void tumble(dn_scene *scene) {
    Level *level = scene->state;
    dn_registry *world = scene->world;

    level->hurt = false;
    level->score.tumbles++;
    play_effect(scene, level->hero, "puff.particles.json", "sound/ouch.wav");
    dn_camera_shake(scene->camera, 3, 0.3f);

    dn_teleport(world, level->hero, DN_GET(world, level->hero, Hero)->checkpoint);
    DN_SET(world, level->hero, dn_velocity, {0, 0});
    DN_TWEEN(world, level->hero, dn_sprite, .field = "flash", .from = dn_tween_color(DN_WHITE),
             .to = dn_tween_color(dn_color_fade(DN_WHITE, 0)), .seconds = 0.6f);
}

static void take_coin(dn_scene *scene, dn_entity coin) {
    Level *level = scene->state;

    level->score.coins++;
    play_effect(scene, coin, "sparkle.particles.json", "sound/coin.wav");
    dn_destroy(scene->world, coin);
}

static void raise_flag(dn_scene *scene, dn_entity hero, dn_entity flag) {
    DN_MUT(scene->world, hero, Hero)->checkpoint = position_of(scene, flag);
    play_effect(scene, flag, "sparkle.particles.json", "sound/flag.wav");
    dn_animator_play(scene->world, flag, "flying");
    DN_REMOVE(scene->world, flag, Flag);
}

static void stomp(dn_scene *scene, dn_entity hero, dn_entity crab) {
    DN_MUT(scene->world, hero, dn_velocity)->y = -DN_GET(scene->world, hero, Hero)->jump_speed;
    play_effect(scene, crab, "puff.particles.json", "sound/stomp.wav");
    dn_destroy(scene->world, crab);
}

/* Only the hero's collider asks for events. */
static void on_touch(const dn_contact_enter *touch, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    Level *level = scene->state;
    dn_registry *world = scene->world;
    bool falling = DN_GET(world, touch->entity, dn_velocity)->y > 0;

    if (DN_HAS(world, touch->other, Coin)) {
        take_coin(scene, touch->other);
    } else if (DN_HAS(world, touch->other, Flag)) {
        raise_flag(scene, touch->entity, touch->other);
    } else if (DN_HAS(world, touch->other, Crab) && falling) {
        stomp(scene, touch->entity, touch->other);
    } else if (DN_HAS(world, touch->other, Hazard)) {
        level->hurt = true;
    } else if (DN_HAS(world, touch->other, Goal)) {
        dn_scene_push(scene, "result", &(dn_change_desc){.value = DN_VALUE(Score, level->score)});
    }
}

static void aim_camera(dn_camera *camera, dn_entity hero, dn_rect bounds) {
    camera->pixel_exact = true;
    camera->follow = hero;
    camera->follow_offset = (dn_vec2){24, -12};
    camera->dead_zone = (dn_vec2){24, 48};
    camera->smoothing = 0.08f;
    camera->bounds = bounds;
}

static bool enter(dn_scene *scene) {
    Level *level = scene->state;
    dn_registry *world = scene->world;

    dn_entity map = dn_map_place(world, dn_asset("level.tmx"), NULL);
    if (dn_entity_is_null(map)) {
        return false;
    }

    level->hero = DN_FIRST(world, DN_WITH(Hero));
    if (dn_entity_is_null(level->hero)) {
        return dn_fail("level.tmx has no object of the class \"hero\"");
    }

    dn_rect bounds = dn_map_of(world, map)->bounds;
    level->sea_bed = bounds.y + bounds.h;
    level->score.all_coins = (int)DN_COUNT(world, DN_WITH(Coin));
    DN_MUT(world, level->hero, Hero)->checkpoint = position_of(scene, level->hero);

    aim_camera(scene->camera, level->hero, bounds);
    add_hero_systems(scene);
    add_crab_system(world);
    DN_SUBSCRIBE(scene->bus, dn_contact_enter, on_touch, scene);
    return dn_ui_alive(scene->ui, dn_ui_load(scene->ui, DN_NO_NODE, dn_asset("hud.ui.json")));
}

static void step(dn_scene *scene) {
    const Level *level = scene->state;

    if (level->hurt || position_of(scene, level->hero).y > level->sea_bed) {
        tumble(scene);
    }

    if (dn_input_pressed(scene->input, "quit")) {
        dn_scene_pop(scene, NULL);
    }
}

static void update_hud(dn_scene *scene) {
    const Score *score = &((const Level *)scene->state)->score;
    dn_ui *ui = scene->ui;

    dn_ui_format(ui, dn_ui_find(ui, "hud.coins"), "%d / %d", score->coins, score->all_coins);
    dn_ui_set_visible(ui, dn_ui_find(ui, "hud.hint"), score->coins == 0);
}

static const dn_scene_desc level_scene = {
    .name = "level",
    .enter = enter,
    .step = step,
    .update = update_hud,
    .state = DN_TYPE(Level),
    .transition = DN_TRANSITION_FADE,
};

int main(int argc, char **argv) {
    const dn_app_desc app = {
        .name = "Platformer",
        .scenes = {&level_scene, &result_scene},
        .config = "game.json",
        .components = {DN_TYPE(Hero), DN_TYPE(Crab), DN_TYPE(Coin), DN_TYPE(Flag), DN_TYPE(Goal),
                       DN_TYPE(Hazard)},
    };

    return dn_main(&app, argc, argv);
}
