/* One picture, drawn in each of the ways that an image can be. */
#include <dunlin/dunlin.h>

/* A frame of the bird's sheet, in a labelled cell of a grid. */
static dn_image begin_cell(dn_canvas *canvas, int index, const char *label) {
    int column = index % 5;
    int row = index / 5;
    dn_vec2 middle = {160 + 240 * (float)column, 170 + 330 * (float)row};

    dn_draw_set_blend(canvas, DN_BLEND_NORMAL);
    dn_draw_rounded(canvas, (dn_rect){middle.x - 105, middle.y - 105, 210, 210}, 16,
                    dn_rgb(0x27a0b4));
    dn_draw_text(canvas, label, (dn_vec2){middle.x - 100, middle.y + 115}, NULL);

    dn_image bird = dn_image_at(dn_asset("art/bird.png"), middle);
    bird.source = DN_SOME((dn_rect){0, 0, 64, 64});
    bird.size = DN_SOME((dn_vec2){160, 160});
    bird.pivot = (dn_vec2){0.5f, 0.5f};
    return bird;
}

static void draw_poses(dn_canvas *canvas, float time) {
    dn_image bird = begin_cell(canvas, 0, "Plain");
    dn_draw_image(canvas, &bird);

    bird = begin_cell(canvas, 1, "Rotated");
    bird.rotation = time;
    dn_draw_image(canvas, &bird);

    bird = begin_cell(canvas, 2, "Flipped");
    bird.flip = DN_FLIP_X | DN_FLIP_Y;
    dn_draw_image(canvas, &bird);

    bird = begin_cell(canvas, 3, "Clipped");
    dn_draw_push_clip(canvas, (dn_rect){bird.position.x - 80, bird.position.y - 80, 90, 160});
    dn_draw_image(canvas, &bird);
    dn_draw_pop_clip(canvas);

    bird = begin_cell(canvas, 4, "Nine-slice");
    dn_nine_slice coin = {dn_asset("art/icons.png"), 23, 23, 23, 23, .source = {144, 0, 48, 48}};
    dn_draw_nine_slice(canvas, &coin,
                       (dn_rect){bird.position.x - 90, bird.position.y - 50, 180, 100}, DN_WHITE);
}

static void draw_colors(dn_canvas *canvas, float time) {
    dn_image bird = begin_cell(canvas, 5, "Tinted");
    bird.tint = dn_rgb(0xffc53d);
    dn_draw_image(canvas, &bird);

    bird = begin_cell(canvas, 6, "Faded");
    bird.tint = dn_color_fade(DN_WHITE, 0.5f);
    dn_draw_image(canvas, &bird);

    bird = begin_cell(canvas, 7, "Flashing");
    bird.flash = dn_color_fade(DN_WHITE, dn_sin(4 * time));
    dn_draw_image(canvas, &bird);

    bird = begin_cell(canvas, 8, "Added");
    dn_draw_set_blend(canvas, DN_BLEND_ADD);
    dn_draw_image(canvas, &bird);

    bird = begin_cell(canvas, 9, "Multiplied");
    dn_draw_set_blend(canvas, DN_BLEND_MULTIPLY);
    dn_draw_image(canvas, &bird);
}

static void draw(dn_scene *scene) {
    float time = (float)scene->steps * scene->dt;

    draw_poses(scene->canvas, time);
    draw_colors(scene->canvas, time);
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {.name = "images", .draw = draw, .background = dn_rgb(0x2f4a7d)};
    return dn_main(&(dn_app_desc){.scenes = {&scene}, .filter = DN_FILTER_LINEAR}, argc, argv);
}
