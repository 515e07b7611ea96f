/* Animation: clips from a file and from a grid, a frame event, and the end of a clip. The archer
 * looses an arrow on the frame that the art marks, and rests when the shot is over. */
#include "dunlin/dunlin.h"

static void on_timer(const dn_timer_fired *fired, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    dn_animator_play(scene->world, fired->owner, "shoot");
}

static void on_frame(const dn_frame_reached *event, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    if (event->name == dn_id_of("release")) {
        dn_entity arrow = DN_SPAWN(
            scene->world, DN_VALUE(dn_transform, {.position = {330, 212}, .scale = {2, 2}}),
            DN_VALUE(dn_sprite, dn_sprite_of(dn_asset("art/arrow.png"))));

        DN_TWEEN(scene->world, arrow, dn_transform, .field = "position.x",
                 .to = dn_tween_number(1400), .seconds = 1.2f, .event = "gone");
    }
}

static void on_arrow_gone(const dn_tween_finished *event, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    dn_destroy(scene->world, event->entity);
}

static void on_finished(const dn_clip_finished *event, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    dn_animator_play(scene->world, event->entity, "idle");
}

static dn_entity spawn(dn_scene *scene, dn_vec2 position, dn_id clips, const char *clip) {
    return DN_SPAWN(scene->world, DN_VALUE(dn_transform, {.position = position, .scale = {2, 2}}),
                    DN_ANIMATOR(clips, clip));
}

static const dn_clip_desc crab_clips[] = {
    {"loop", .count = 8, .ms = 70},
    {"reverse", .count = 8, .ms = 70, .mode = DN_CLIP_REVERSE},
    {"ping-pong", .row = 1, .count = 5, .ms = 120, .mode = DN_CLIP_PING_PONG},
    {.name = NULL},
};

static dn_vec2 place_of_crab(int index) {
    return (dn_vec2){340 + 300 * (float)index, 520};
}

static bool enter(dn_scene *scene) {
    dn_entity archer =
        spawn(scene, (dn_vec2){260, 280}, dn_asset("art/archer.clips.json"), "shoot");
    dn_timer_start(scene->world,
                   &(dn_timer_desc){"shoot", .seconds = 2, .repeat = DN_FOREVER, .owner = archer});

    dn_clip_grid_desc grid = {"crab", "art/crab.png", .cell = {64, 64}, .clips = crab_clips};
    dn_id crab = dn_clips_define(scene->assets, &grid);

    for (int i = 0; crab_clips[i].name; i++) {
        spawn(scene, place_of_crab(i), crab, crab_clips[i].name);
    }

    DN_SUBSCRIBE(scene->bus, dn_timer_fired, on_timer, scene);
    DN_SUBSCRIBE(scene->bus, dn_frame_reached, on_frame, scene);
    DN_SUBSCRIBE(scene->bus, dn_clip_finished, on_finished, scene);
    DN_SUBSCRIBE(scene->bus, dn_tween_finished, on_arrow_gone, scene);
    return true;
}

static void draw(dn_scene *scene) {
    for (int i = 0; crab_clips[i].name; i++) {
        dn_draw_text(scene->canvas, crab_clips[i].name,
                     dn_vec2_add(place_of_crab(i), (dn_vec2){0, 70}),
                     &(dn_text_style){.size = DN_SOME(24), .align = DN_TEXT_CENTER});
    }
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {"animation", .enter = enter, .draw = draw,
                           .background = dn_rgb(0x1c2836)};
    return dn_main(&(dn_app_desc){.scenes = {&scene}, .filter = DN_FILTER_LINEAR}, argc, argv);
}
