/* Ellipses, parts of circles, gradients, transforms and subtraction. */
#include "pictures.h"

#include <math.h>

static void draw_ellipse(dn_canvas *canvas, dn_assets *assets, int variant) {
    (void)assets;

    if (variant == 0) {
        dn_draw_ellipse(canvas, (dn_vec2){47.3f, 32}, (dn_vec2){44, 21}, DN_WHITE);
    } else {
        dn_draw_ellipse_outline(canvas, (dn_vec2){47.3f, 32}, (dn_vec2){44, 21}, 6, DN_WHITE);
    }
}

static shade expect_ellipse(double x, double y, int variant) {
    bool in_hole = variant == 1 && hypot((x - 47.3) / 38, (y - 32) / 15) < 1;
    return shade_where(hypot((x - 47.3) / 44, (y - 32) / 21) < 1 && !in_hole, DN_WHITE);
}

/* A start and a sweep for each pair of variants: a sector, and then an arc. */
static const float parts[][2] = {{0.4f, 0.9f}, {-1, 2},  {2, DN_PI}, {20, 4}, {1, 5.9f},
                                 {1, -2.5f},   {3, -99}, {3, 0},     {NAN, 1}};

static void draw_part(dn_canvas *canvas, dn_assets *assets, int variant) {
    const float *part = parts[variant / 2];
    (void)assets;

    if (variant % 2 == 0) {
        dn_draw_sector(canvas, (dn_vec2){48, 32}, 29, part[0], part[1], DN_WHITE);
    } else {
        dn_draw_arc(canvas, (dn_vec2){48, 32}, 29, part[0], part[1], 6, DN_WHITE);
    }
}

static shade expect_part(double x, double y, int variant) {
    const float *part = parts[variant / 2];
    double radius = hypot(x - 48, y - 32);
    double turned = (atan2(y - 32, x - 48) - part[0]) * (part[1] < 0 ? -1 : 1);

    double past = fmod(turned + 20 * DN_PI, 2 * DN_PI);
    double beside = radius * fmin(past - fabsf(part[1]), 2 * DN_PI - past);

    /* An opaque part's sides reach a quarter of a pixel further, to meet its neighbours'. */
    return shade_where(radius < 29 && (variant % 2 == 0 || radius > 23) && fabsf(part[1]) > 0 &&
                           beside < 0.27,
                       DN_WHITE);
}

/* Sectors or arcs that make a whole: opaque, translucent, added and subtracted. */
static void draw_pie(dn_canvas *canvas, dn_assets *assets, int variant) {
    static const float cuts[] = {0.3f, 1, DN_PI / 2, 2.3f, 5.3f, 0.3f + 2 * DN_PI};
    static const dn_blend blends[] = {DN_BLEND_NORMAL, DN_BLEND_NORMAL, DN_BLEND_ADD,
                                      DN_BLEND_SUBTRACT};
    dn_color color = {100, 100, 100, variant / 2 == 1 ? 128 : 255};
    dn_vec2 center = {48, variant % 2 == 0 ? -4 : 32};
    (void)assets;

    dn_draw_rect(canvas, (dn_rect){0, 0, PICTURE_WIDTH, PICTURE_HEIGHT}, dn_rgb(0x0000ff));
    dn_draw_set_blend(canvas, blends[variant / 2]);

    for (size_t i = 0; i + 1 < DN_COUNT_OF(cuts); i++) {
        if (variant % 2 == 0) {
            dn_draw_sector(canvas, center, 99, cuts[i], cuts[i + 1] - cuts[i], color);
        } else {
            dn_draw_arc(canvas, center, 29, cuts[i], cuts[i + 1] - cuts[i], 16, color);
        }
    }
}

static shade expect_pie(double x, double y, int variant) {
    static const shade filled[] = {{100, 100, 100}, {50, 50, 177}, {100, 100, 255}, {0, 0, 155}};
    double radius = hypot(x - 48, y - 32);

    return variant % 2 == 0 || (radius > 13 && radius < 29) ? filled[variant / 2]
                                                            : (shade){0, 0, 255};
}

static const dn_color corner_colors[][4] = {
    {{20, 40, 90, 255}, {20, 40, 90, 255}, {255, 140, 80, 255}, {255, 140, 80, 255}},
    {{255, 0, 0, 255}, {0, 255, 0, 255}, {255, 0, 255, 128}, {255, 255, 255, 0}},
};

static void draw_rect_gradient(dn_canvas *canvas, dn_assets *assets, int variant) {
    const dn_color *at = corner_colors[variant];

    (void)assets;
    dn_draw_rect_gradient(canvas, (dn_rect){8, 4, 80, 56}, at[0], at[1], at[2], at[3]);
}

static shade expect_rect_gradient(double x, double y, int variant) {
    const dn_color *at = corner_colors[variant];
    double u = (x - 8) / 80, v = (y - 4) / 56;

    if (u < 0 || u > 1 || v < 0 || v > 1) {
        return (shade){0, 0, 0};
    }

    return shade_mix(shade_mix(shade_of(at[0]), shade_of(at[1]), u),
                     shade_mix(shade_of(at[3]), shade_of(at[2]), u), v);
}

static const dn_color rims[] = {{0, 0, 255, 255}, {0, 0, 255, 0}};

static void draw_circle_gradient(dn_canvas *canvas, dn_assets *assets, int variant) {
    (void)assets;
    dn_draw_circle_gradient(canvas, (dn_vec2){48.2f, 32}, 30, dn_rgb(0xffc000), rims[variant]);
}

static shade expect_circle_gradient(double x, double y, int variant) {
    double share = hypot(x - 48.2, y - 32) / 30;
    return share < 1 ? shade_mix((shade){255, 192, 0}, shade_of(rims[variant]), share)
                     : (shade){0, 0, 0};
}

/* An arm, and a forearm that turns on its end. */
static void draw_arm(dn_canvas *canvas, dn_assets *assets, int variant) {
    (void)assets;
    (void)variant;

    dn_draw_push_transform(canvas, dn_affine_from((dn_vec2){14, 12}, 0.5f, (dn_vec2){2, 2}));
    dn_draw_push_transform(canvas, dn_affine_from((dn_vec2){24, 0}, -1.1f, (dn_vec2){1, 1}));
    dn_draw_ellipse(canvas, (dn_vec2){10, 0}, (dn_vec2){8, 3}, dn_rgb(0x00ff00));
    dn_draw_pop_transform(canvas);
    dn_draw_polyline(canvas, (dn_vec2[]){{0, 0}, {20, 0}}, 2, 4, dn_rgb(0xff0000), NULL);
    dn_draw_pop_transform(canvas);
    dn_draw_rect(canvas, (dn_rect){2, 50, 10, 10}, dn_rgb(0x0000ff));
}

static shade expect_arm(double x, double y, int variant) {
    double u = ((x - 14) * cos(0.5) + (y - 12) * sin(0.5)) / 2;
    double v = ((y - 12) * cos(0.5) - (x - 14) * sin(0.5)) / 2;
    double s = (u - 24) * cos(1.1) - v * sin(1.1);
    double t = v * cos(1.1) + (u - 24) * sin(1.1);

    (void)variant;
    return (shade){u > 0 && u < 20 && fabs(v) < 2 ? 255 : 0,
                   hypot((s - 10) / 8, t / 3) < 1 ? 255 : 0,
                   x > 2 && x < 12 && y > 50 && y < 60 ? 255 : 0};
}

static const dn_color taken = {255, 100, 200, 128};

static void draw_subtraction(dn_canvas *canvas, dn_assets *assets, int variant) {
    dn_texture_desc desc = {.name = "taken", .width = 1, .height = 1, .pixels = &taken};
    dn_image image = dn_image_at(dn_texture_define(assets, &desc), (dn_vec2){60, 10});

    (void)variant;
    image.size = DN_SOME((dn_vec2){20, 30});
    dn_draw_rect(canvas, (dn_rect){0, 0, 96, 64}, dn_rgb(0xc8c832));
    dn_draw_set_blend(canvas, DN_BLEND_SUBTRACT);
    dn_draw_circle(canvas, (dn_vec2){30, 30}, 20, taken);
    dn_draw_image(canvas, &image);
    dn_draw_set_blend(canvas, DN_BLEND_NORMAL);
    dn_draw_rect(canvas, (dn_rect){60, 50, 20, 10}, DN_WHITE);
}

static shade expect_subtraction(double x, double y, int variant) {
    bool in_column = x > 60 && x < 80;
    (void)variant;

    if (hypot(x - 30, y - 30) < 20 || (in_column && y > 10 && y < 40)) {
        return (shade){200 - 128, 200 - 50, 0};
    }

    return in_column && y > 50 && y < 60 ? (shade){255, 255, 255} : (shade){200, 200, 50};
}

const picture shape_pictures[] = {
    {"ellipse", draw_ellipse, expect_ellipse, 2, 32, 0},
    {"part of a circle", draw_part, expect_part, 2 * DN_COUNT_OF(parts), 110, 0},
    {"pie", draw_pie, expect_pie, 8, 48, 5},
    {"rectangle gradient", draw_rect_gradient, expect_rect_gradient, 2, 0, 0},
    {"circle gradient", draw_circle_gradient, expect_circle_gradient, 2, 32, 0},
    {"arm", draw_arm, expect_arm, 1, 64, 0},
    {"subtraction", draw_subtraction, expect_subtraction, 1, 32, 0},
    {0},
};
