/* A render target that is never cleared: each step adds a dab of paint to it. */
#include <dunlin/dunlin.h>

static bool enter(dn_scene *scene) {
    dn_texture_desc paper = {.name = "paper", .width = 560, .height = 560, .target = true};
    return dn_texture_define(scene->assets, &paper) != 0;
}

static void draw(dn_scene *scene) {
    dn_canvas *canvas = scene->canvas;
    dn_id paper = dn_asset("paper");
    float turn = (float)scene->steps / 8;

    if (dn_draw_begin_target(canvas, paper, NULL)) {
        dn_vec2 dab = {280 + 240 * dn_sin(turn), 280 + 240 * dn_sin(turn * 1.37f)};
        dn_color paint = dn_color_lerp(dn_rgb(0xee5a3f), dn_rgb(0x27a0b4), dab.x / 560);

        dn_draw_circle(canvas, dab, 28, dn_color_fade(paint, 0.7f));
        dn_draw_end_target(canvas);
    }

    dn_draw_rect(canvas, (dn_rect){80, 80, 560, 560}, dn_rgb(0xfff8e8));
    dn_draw_texture(canvas, paper, (dn_vec2){80, 80});

    /* A target is a texture like any other. */
    dn_image copy = dn_image_at(paper, (dn_vec2){960, 360});
    copy.size = DN_SOME((dn_vec2){340, 340});
    copy.pivot = (dn_vec2){0.5f, 0.5f};
    copy.rotation = turn / 8;
    dn_draw_image(canvas, &copy);
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {
        .name = "targets", .enter = enter, .draw = draw, .background = dn_rgb(0x2f4a7d)};
    return dn_main(&(dn_app_desc){.scenes = {&scene}, .filter = DN_FILTER_LINEAR}, argc, argv);
}
