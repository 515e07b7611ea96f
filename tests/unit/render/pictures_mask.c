/* Masks, over a ground that must show wherever they hide something. */
#include "pictures.h"

#include <math.h>

static const dn_rect all = {0, 0, PICTURE_WIDTH, PICTURE_HEIGHT};
static const shade ground = {200, 100, 40};
static const dn_color ink = {40, 120, 255, 200};

static void draw_ground(dn_canvas *canvas) {
    dn_draw_rect(canvas, all, dn_rgb(0xc86428));
}

static double blended(double under, double source, dn_blend blend) {
    double alpha = ink.a / 255.0;
    double results[] = {under + (source - under) * alpha, fmin(under + source * alpha, 255),
                        under + (under * source / 255 - under) * alpha,
                        fmax(under - source * alpha, 0)};

    return results[blend];
}

static shade inked(dn_blend blend) {
    return (shade){blended(ground.r, ink.r, blend), blended(ground.g, ink.g, blend),
                   blended(ground.b, ink.b, blend)};
}

/* Each side of a mask, with each blend. The mask's colour and blend do not count. */
static void draw_porthole(dn_canvas *canvas, dn_assets *assets, int variant) {
    (void)assets;
    draw_ground(canvas);
    dn_draw_set_blend(canvas, variant / 2);

    dn_draw_begin_mask(canvas);
    dn_draw_circle(canvas, (dn_vec2){40, 30}, 24, DN_BLACK);
    dn_draw_rect(canvas, (dn_rect){50, 40, 40, 8}, DN_WHITE);
    dn_draw_push_mask(canvas, variant % 2);
    dn_draw_rect(canvas, (dn_rect){24, 10, 56, 50}, ink);
    dn_draw_pop_mask(canvas);

    dn_draw_rect(canvas, (dn_rect){2, 2, 6, 6}, ink);
}

static shade expect_porthole(double x, double y, int variant) {
    bool in_mask = hypot(x - 40, y - 30) < 24 || (x > 50 && x < 90 && y > 40 && y < 48);
    bool shown = x > 24 && x < 80 && y > 10 && y < 60 && in_mask == (variant % 2 == 0);

    return shown || (x > 2 && x < 8 && y > 2 && y < 8) ? inked(variant / 2) : ground;
}

/* An image of four alphas, with a gradient's worth more taken out by a mask within it. */
static void draw_nested(dn_canvas *canvas, dn_assets *assets, int variant) {
    static const dn_color alphas[] = {{9, 9, 9, 0}, {9, 9, 9, 85}, {9, 9, 9, 170}, {9, 9, 9, 255}};
    dn_texture_desc desc = {.name = "alphas", .width = 4, .height = 1, .pixels = alphas};
    dn_image image = dn_image_at(dn_texture_define(assets, &desc), (dn_vec2){8, 0});
    dn_color clear = {0};

    (void)variant;
    image.size = DN_SOME((dn_vec2){80, 64});
    draw_ground(canvas);

    dn_draw_begin_mask(canvas);
    dn_draw_image(canvas, &image);
    dn_draw_push_mask(canvas, DN_MASK_INSIDE);

    dn_draw_begin_mask(canvas);
    dn_draw_rect_gradient(canvas, all, clear, clear, DN_WHITE, DN_WHITE);
    dn_draw_push_mask(canvas, DN_MASK_OUTSIDE);
    dn_draw_rect(canvas, (dn_rect){0, 0, 96, 50}, ink);
    dn_draw_pop_mask(canvas);

    dn_draw_rect(canvas, (dn_rect){0, 50, 96, 14}, ink);
    dn_draw_pop_mask(canvas);
}

static shade expect_nested(double x, double y, int variant) {
    double share = x > 8 && x < 88 ? floor((x - 8) / 20) / 3 : 0;

    (void)variant;
    return shade_mix(ground, inked(DN_BLEND_NORMAL), y < 50 ? share * (1 - y / 64) : share);
}

/* A mask in a target that is partly transparent, begun while the screen has an empty mask. */
static void draw_in_target(dn_canvas *canvas, dn_assets *assets, int variant) {
    dn_texture_desc desc = {.name = "card", .width = 130, .height = 40, .target = true};
    dn_id card = dn_texture_define(assets, &desc);

    (void)variant;
    draw_ground(canvas);
    dn_draw_begin_mask(canvas);
    dn_draw_push_mask(canvas, DN_MASK_INSIDE);
    dn_draw_rect(canvas, all, DN_WHITE);

    if (dn_draw_begin_target(canvas, card, NULL)) {
        dn_draw_begin_mask(canvas);
        dn_draw_circle(canvas, (dn_vec2){110, 20}, 15, DN_WHITE);
        dn_draw_push_mask(canvas, DN_MASK_OUTSIDE);
        dn_draw_rect(canvas, (dn_rect){70, 0, 60, 40}, ink);
        dn_draw_pop_mask(canvas);
        dn_draw_end_target(canvas);
    }

    dn_draw_pop_mask(canvas);
    dn_draw_texture(canvas, card, (dn_vec2){-50, 10});
}

static shade expect_in_target(double x, double y, int variant) {
    bool shown = x > 20 && x < 80 && y > 10 && y < 50 && hypot(x - 60, y - 30) > 15;

    (void)variant;
    return shown ? inked(DN_BLEND_NORMAL) : ground;
}

const picture mask_pictures[] = {
    {"porthole", draw_porthole, expect_porthole, 8, 40, 0},
    {"nested masks", draw_nested, expect_nested, 1, 0, 0},
    {"mask in a target", draw_in_target, expect_in_target, 1, 24, 0},
    {0},
};
