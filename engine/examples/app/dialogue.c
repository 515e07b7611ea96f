/* A conversation as a sequence, with rich text. E talks, F5 saves and F9 loads, even in mid-line.
 */
#include <dunlin/dunlin.h>

typedef struct Purse {
    int gold;
    bool has_lamp;
} Purse;

DN_TYPE_DEFINE(Purse, DN_FIELDS(DN_FIELD(Purse, gold), DN_FIELD(Purse, has_lamp)),
               DN_DEFAULTS(Purse, {.gold = 8}));

static dn_id paint_disc(dn_assets *assets, const char *name, dn_color color, bool has_eyes) {
    enum {
        SIDE = 16
    };
    dn_color pixels[SIDE * SIDE] = {0};

    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float away = dn_vec2_distance((dn_vec2){(float)x, (float)y}, (dn_vec2){7.5f, 7.5f});
            bool is_eye = has_eyes && (x == 5 || x == 10) && (y == 6 || y == 7);
            dn_color shade = dn_color_lerp(color, DN_BLACK, is_eye ? 0.9f : away > 6 ? 0.3f : 0);

            pixels[y * SIDE + x] = away < 7.5f ? shade : (dn_color){0};
        }
    }

    return dn_texture_define(assets, &(dn_texture_desc){name, SIDE, SIDE, .pixels = pixels});
}

static void spawn_actor(dn_scene *scene, const char *name, dn_color color, float x) {
    dn_transform pose = {.position = {x, 110}, .scale = {3, 3}};
    dn_sprite sprite = dn_sprite_of(paint_disc(scene->assets, name, color, true));

    dn_set_name(scene->world,
                DN_SPAWN(scene->world, DN_VALUE(dn_transform, pose), DN_VALUE(dn_sprite, sprite)),
                name);
}

static void define_talk(dn_assets *assets) {
    const dn_speaker speakers[] = {{.name = "Ada", .portrait = dn_asset("ada")}, {0}};
    const dn_sequence_value values[] = {{"gold", "app.gold"}, {0}};
    const dn_sequence_step steps[] = {
        {.walk = "ada", .to = "hero", .within = 70, .speed = DN_SOME(240)},
        {.go_to = "night", .when = "app.has_lamp"},
        {.say =
             "A [wave][color=#ffd75e]lamp[/color][/wave] is 5 [image=coin], and you have {gold}.",
         .speaker = "Ada",
         .choices = DN_CHOICES({.text = "I'll take it", .when = "app.gold >= 5"},
                               {.text = "Not now", .go_to = "leave"})},
        {.set = "app.gold -= 5"},
        {.set = "app.has_lamp = true"},

        {.label = "night", .fade = DN_SOME(0.7f)},
        {.say = "Keep it lit. The crabs are [shake][size=150%]huge[/size][/shake] after dark. "
                "Press [action=talk] if you want me.",
         .speaker = "Ada"},
        {.fade = DN_SOME(0), .meanwhile = true},

        {.label = "leave", .walk = "ada", .place = {480, 110}, .speed = DN_SOME(240)},
    };

    dn_sequence_define(assets,
                       &(dn_sequence_desc){"ada", steps, DN_COUNT_OF(steps), speakers, values});
}

static bool enter(dn_scene *scene) {
    DN_BIND(scene->controls, "talk", "E", "pad:x", "mouse:left");
    DN_BIND(scene->controls, "save", "F5", "pad:leftshoulder");
    DN_BIND(scene->controls, "load", "F9", "pad:rightshoulder");

    paint_disc(scene->assets, "coin", dn_rgb(0xffd75e), false);
    spawn_actor(scene, "hero", dn_rgb(0x7fc8f8), 200);
    spawn_actor(scene, "ada", dn_rgb(0xf2a07b), 480);
    define_talk(scene->assets);

    dn_ui_dialogue(scene->ui, &(dn_node_desc){.id = "dialogue", .action = "talk"});
    dn_ui_label(
        scene->ui,
        &(dn_node_desc){.text = "[action=talk] Talk   [action=save] Save   [action=load] Load",
                        .markup = true,
                        .layout = {.anchor = DN_ANCHOR_TOP, .margin = {0, 12}}});
    return true;
}

static void step(dn_scene *scene) {
    if (dn_input_pressed(scene->input, "talk") && !dn_sequence_playing(scene->world)) {
        dn_sequence_play(scene->world, dn_asset("ada"), NULL);
    }

    if (dn_input_pressed(scene->input, "save")) {
        dn_game_save(scene, "quick");
    }

    if (dn_input_pressed(scene->input, "load") && dn_save_exists(scene, "quick")) {
        dn_game_load(scene, "quick");
    }
}

static const dn_scene_desc shore = {
    .name = "shore", .enter = enter, .step = step, .background = {46, 84, 92, 255}};

int main(int argc, char **argv) {
    dn_app_desc app = {.name = "dialogue",
                       .width = 640,
                       .height = 360,
                       .scenes = {&shore},
                       .state = DN_TYPE(Purse)};

    return dn_main(&app, argc, argv);
}
