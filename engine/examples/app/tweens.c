/* Tweens and timers: a race of easings, a sequence that walks a square, and a timer whose event
 * starts a flash. */
#include "dunlin/dunlin.h"

static const dn_easing easings[] = {
    DN_EASE_LINEAR, DN_EASE_QUAD_IN, DN_EASE_CUBIC_OUT, DN_EASE_BACK_IN_OUT, DN_EASE_BOUNCE_OUT,
};

static float lane_of(size_t index) {
    return 160 + 100 * (float)index;
}

static dn_entity spawn(dn_scene *scene, float x, float y, const char *clips) {
    return DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(x, y)),
                    DN_ANIMATOR(dn_asset(clips), NULL));
}

static void start_patrol(dn_scene *scene, dn_entity crab) {
    const dn_type *pose = DN_TYPE(dn_transform);
    const dn_tween_desc square[] = {
        {pose, "position.x", .by = dn_tween_number(200), .seconds = 1},
        {pose, "position.y", .by = dn_tween_number(200), .seconds = 1},
        {pose, "rotation", .by = dn_tween_number(2 * DN_PI), .seconds = 0.6f, .delay = 0.2f},
        {pose, "position.x", .by = dn_tween_number(-200), .seconds = 1},
        {pose, "position.y", .by = dn_tween_number(-200), .seconds = 1},
    };

    dn_tween_sequence(scene->world, crab, square, (int)DN_COUNT_OF(square), DN_FOREVER);
}

static void on_timer(const dn_timer_fired *fired, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    DN_TWEEN(scene->world, fired->owner, dn_sprite, .field = "flash",
             .from = dn_tween_color(DN_WHITE), .to = dn_tween_color(dn_color_fade(DN_WHITE, 0)),
             .seconds = 0.3f);

    /* With only `from`, a field goes back to what it held. */
    DN_TWEEN(scene->world, fired->owner, dn_transform, .field = "scale",
             .from = dn_tween_vec2(2, 2), .seconds = 0.3f, .easing = DN_EASE_QUAD_OUT);
}

static bool enter(dn_scene *scene) {
    for (size_t i = 0; i < DN_COUNT_OF(easings); i++) {
        dn_entity bird = spawn(scene, 320, lane_of(i), "art/bird.clips.json");

        DN_TWEEN(scene->world, bird, dn_transform, .field = "position.x",
                 .by = dn_tween_number(440), .seconds = 1.5f, .easing = easings[i],
                 .repeat = DN_FOREVER, .yoyo = true);
    }

    dn_entity crab = spawn(scene, 920, 270, "art/crab.clips.json");
    start_patrol(scene, crab);

    dn_timer_start(scene->world,
                   &(dn_timer_desc){"flash", .seconds = 1.3f, .repeat = DN_FOREVER, .owner = crab});
    DN_SUBSCRIBE(scene->bus, dn_timer_fired, on_timer, scene);
    return true;
}

static void draw(dn_scene *scene) {
    for (size_t i = 0; i < DN_COUNT_OF(easings); i++) {
        dn_draw_text(scene->canvas, dn_easing_names[easings[i]], (dn_vec2){60, lane_of(i)},
                     &(dn_text_style){.size = DN_SOME(24), .valign = DN_TEXT_MIDDLE});
    }
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {"tweens", .enter = enter, .draw = draw, .background = dn_rgb(0x1c2836)};
    return dn_main(&(dn_app_desc){.scenes = {&scene}, .filter = DN_FILTER_LINEAR}, argc, argv);
}
