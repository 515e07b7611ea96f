/* Arcs and sectors, transforms that nest, subtraction, and masks made of text and of a gradient. */
#include <dunlin/dunlin.h>

static void draw_dial(dn_canvas *canvas, dn_vec2 center, float time) {
    const float shares[] = {0.45f, 0.3f, 0.25f};
    const dn_color colors[] = {dn_rgb(0xffc53d), dn_rgb(0xee5a3f), dn_rgb(0x6fe3c1)};
    float start = 0;

    for (int i = 0; i < 3; i++) {
        dn_draw_sector(canvas, center, 100, start, 2 * DN_PI * shares[i], colors[i]);
        start += 2 * DN_PI * shares[i];
    }

    dn_draw_arc(canvas, center, 130, time, 4.5f, 16, DN_WHITE);
}

/* The moon is placed within the planet's transform, and so goes round with it. */
static void draw_orbit(dn_canvas *canvas, dn_vec2 center, float time) {
    dn_text_style label = {.size = DN_SOME(28)};

    dn_draw_push_transform(canvas, dn_affine_from(center, time, (dn_vec2){1, 1}));
    dn_draw_ellipse_outline(canvas, (dn_vec2){0, 0}, (dn_vec2){150, 80}, 3, DN_WHITE);
    dn_draw_ellipse(canvas, (dn_vec2){0, 0}, (dn_vec2){75, 45}, dn_rgb(0xee5a3f));
    dn_draw_text(canvas, "Planet", (dn_vec2){-42, -18}, &label);

    dn_draw_push_transform(canvas,
                           dn_affine_from((dn_vec2){150, 0}, -3 * time, (dn_vec2){0.6f, 0.6f}));
    dn_draw_rounded(canvas, (dn_rect){-55, -28, 110, 56}, 16, dn_rgb(0x141d3b));
    dn_draw_text(canvas, "Moon", (dn_vec2){-38, -18}, &label);
    dn_draw_pop_transform(canvas);

    dn_draw_pop_transform(canvas);
}

static void draw_inks(dn_canvas *canvas, dn_vec2 center) {
    dn_draw_circle(canvas, center, 135, DN_WHITE);
    dn_draw_set_blend(canvas, DN_BLEND_SUBTRACT);

    for (int i = 0; i < 3; i++) {
        dn_vec2 offset = dn_vec2_scale(dn_vec2_from_angle((float)i * 2 * DN_PI / 3), 48);
        dn_draw_circle(canvas, dn_vec2_add(center, offset), 72, dn_rgb(0xffU << (8 * i)));
    }

    dn_draw_set_blend(canvas, DN_BLEND_NORMAL);
}

static void draw_masked(dn_canvas *canvas, float time) {
    dn_image beach = dn_image_at(dn_asset("art/shore.png"), (dn_vec2){680, 380});
    beach.size = DN_SOME((dn_vec2){540, 300});

    dn_draw_begin_mask(canvas);
    dn_draw_text(canvas, "Mask", (dn_vec2){70, 390}, &(dn_text_style){.size = DN_SOME(210)});
    dn_draw_push_mask(canvas, DN_MASK_INSIDE);
    dn_draw_rect_gradient(canvas, (dn_rect){60, 400, 580, 260}, dn_rgb(0xffc53d), dn_rgb(0x6fe3c1),
                          DN_WHITE, dn_rgb(0xee5a3f));
    dn_draw_pop_mask(canvas);

    /* A torch: darkness everywhere but in a soft circle. */
    dn_draw_image(canvas, &beach);
    dn_draw_begin_mask(canvas);
    dn_draw_circle_gradient(canvas, (dn_vec2){950 + 140 * dn_sin(time), 530}, 170, DN_WHITE,
                            (dn_color){0});
    dn_draw_push_mask(canvas, DN_MASK_OUTSIDE);
    dn_draw_rect(canvas, (dn_rect){680, 380, 540, 300}, dn_color_fade(DN_BLACK, 0.9f));
    dn_draw_pop_mask(canvas);
}

static void draw(dn_scene *scene) {
    float time = (float)scene->steps * scene->dt;

    draw_dial(scene->canvas, (dn_vec2){220, 190}, time);
    draw_orbit(scene->canvas, (dn_vec2){630, 190}, time);
    draw_inks(scene->canvas, (dn_vec2){1060, 190});
    draw_masked(scene->canvas, time);
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {.name = "masks", .draw = draw, .background = dn_rgb(0x2f4a7d)};
    return dn_main(&(dn_app_desc){.scenes = {&scene}, .filter = DN_FILTER_LINEAR}, argc, argv);
}
