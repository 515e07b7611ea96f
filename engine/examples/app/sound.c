/* Sound: a chirp of varying pitch that circles the listener, and two tracks that cross-fade in
 * turn. Hold Space to muffle the music. */
#include <dunlin/app.h>
#include <dunlin/text.h>
#include <math.h>

enum {
    STEPS_BETWEEN_CHIRPS = 45,
    STEPS_IN_TRACK = 600,
};

static const char *track_now(const dn_scene *scene) {
    return scene->steps / STEPS_IN_TRACK % 2 ? "sound/level1.ogg" : "sound/title.ogg";
}

/* The listener follows the camera, which looks at the middle of the screen. */
static dn_vec2 listener_position(const dn_scene *scene) {
    return dn_vec2_scale(scene->screen, 0.5f);
}

static dn_vec2 bird_position(const dn_scene *scene) {
    dn_vec2 way = dn_vec2_rotate((dn_vec2){1, 0}, (float)scene->steps * scene->dt);
    return dn_vec2_add(listener_position(scene), (dn_vec2){way.x * 520, way.y * 180});
}

static bool enter(dn_scene *scene) {
    return DN_BIND(scene->controls, "muffle", "Space");
}

static void step(dn_scene *scene) {
    float hertz = dn_input_held(scene->input, "muffle") ? 500 : DN_LOW_PASS_OFF;
    dn_audio_bus_set_low_pass(scene->sounds, "music", hertz, 0.3f);

    if (scene->steps % STEPS_IN_TRACK == 0) {
        dn_music_play(scene->sounds, dn_asset(track_now(scene)), &(dn_music_desc){.fade = 3});
    }

    if (scene->steps % STEPS_BETWEEN_CHIRPS == 0) {
        dn_sound_desc from_bird = {
            .positional = true, .position = bird_position(scene), .spread = 2};
        dn_sound_play(scene->sounds, dn_asset("sound/chirp.wav"), &from_bird);
    }
}

static void draw_marker(dn_canvas *canvas, const char *name, dn_vec2 at, dn_color color) {
    dn_text_style below = {.size = DN_SOME(22), .align = DN_TEXT_CENTER};

    dn_draw_circle(canvas, at, 18, color);
    dn_draw_text(canvas, name, (dn_vec2){at.x, at.y + 24}, &below);
}

static void draw(dn_scene *scene) {
    dn_draw_text(scene->canvas, track_now(scene), (dn_vec2){40, 30},
                 &(dn_text_style){.size = DN_SOME(32)});
    dn_draw_text(scene->canvas, "Hold Space to muffle it", (dn_vec2){40, 100}, NULL);

    double played = dn_music_position(scene->sounds) / fmax(dn_music_length(scene->sounds), 1);
    dn_draw_rect(scene->canvas, (dn_rect){40, 80, 400, 8}, dn_color_fade(DN_WHITE, 0.3f));
    dn_draw_rect(scene->canvas, (dn_rect){40, 80, 400 * (float)played, 8}, DN_WHITE);

    draw_marker(scene->canvas, "Listener", listener_position(scene), DN_WHITE);
    draw_marker(scene->canvas, "Chirp", bird_position(scene), dn_rgb(0xffc53d));
}

static const dn_scene_desc shore = {
    .name = "sound",
    .enter = enter,
    .step = step,
    .draw = draw,
    .background = {0x2f, 0x4a, 0x7d, 255},
};

int main(int argc, char **argv) {
    return dn_main(&(dn_app_desc){.name = "Sound", .scenes = {&shore}}, argc, argv);
}
