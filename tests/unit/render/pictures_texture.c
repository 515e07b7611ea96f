/* Textures and targets that change between their draws, and are read back. */
#include "pictures.h"

enum {
    SIDE = 16,
    STAMPS = 4,
};

/* The stages of one picture, which are shown side by side. */
enum {
    UPDATED,
    UPDATED_ALONE, /* it repeats, so it has a page to itself */
    DRAWN_INTO,
    READ_BACK,
    WAYS,
};

static const dn_color inks[STAMPS] = {
    {255, 0, 0, 255}, {0, 255, 0, 255}, {40, 80, 255, 255}, {255, 200, 0, 255}};

/* Each stage paints a band that starts lower and further right than the last. */
static dn_rect band(int stage) {
    return (dn_rect){2 * (float)stage, 4 * (float)stage, SIDE, 4};
}

static void paint(dn_canvas *canvas, dn_assets *assets, dn_id texture, int way, int stage) {
    dn_rect area = band(stage);

    if (way < DRAWN_INTO) {
        dn_bitmap *bitmap = dn_bitmap_create(SIDE, SIDE);

        dn_bitmap_fill(bitmap, area, inks[stage]);
        dn_texture_update_part(assets, texture, bitmap, area, (int)area.x, (int)area.y);
        dn_bitmap_destroy(bitmap);
    } else if (dn_draw_begin_target(canvas, texture, NULL)) {
        dn_draw_rect(canvas, area, inks[stage]);
        dn_draw_end_target(canvas);
    }
}

static dn_id read_back(dn_assets *assets, dn_id target) {
    dn_bitmap *bitmap = dn_texture_read(assets, target);
    dn_id copy = dn_texture_from_bitmap(assets, "copy", bitmap);

    dn_bitmap_destroy(bitmap);
    return copy;
}

static void draw_stages(dn_canvas *canvas, dn_assets *assets, int way) {
    dn_id texture = dn_texture_define(assets, &(dn_texture_desc){.name = "stages",
                                                                 .width = SIDE,
                                                                 .height = SIDE,
                                                                 .repeat = way == UPDATED_ALONE,
                                                                 .target = way >= DRAWN_INTO});

    for (int stage = 0; stage < STAMPS; stage++) {
        paint(canvas, assets, texture, way, stage);
        dn_draw_texture(canvas, way == READ_BACK ? read_back(assets, texture) : texture,
                        (dn_vec2){24 * (float)stage, 8});
    }
}

static shade expect_stages(double x, double y, int way) {
    int stamp = (int)(x / 24);
    int stage = (int)((y - 8) / 4);
    double across = x - 24 * stamp;
    (void)way;

    if (y < 8 || stamp >= STAMPS || stage > stamp) {
        return (shade){0, 0, 0};
    }

    return shade_where(across > 2 * stage && across < SIDE, inks[stage]);
}

/* Multiplying into a target whose right half is transparent. */
static void draw_multiplied(dn_canvas *canvas, dn_assets *assets, int variant) {
    dn_texture_desc desc = {.name = "half", .width = 64, .height = 32, .target = true};
    dn_id target = dn_texture_define(assets, &desc);
    (void)variant;

    if (dn_draw_begin_target(canvas, target, NULL)) {
        dn_draw_rect(canvas, (dn_rect){0, 0, 32, 32}, dn_rgb(0x33ccff));
        dn_draw_set_blend(canvas, DN_BLEND_MULTIPLY);
        dn_draw_rect(canvas, (dn_rect){0, 0, 64, 32}, dn_rgb(0xff6600));
        dn_draw_end_target(canvas);
    }

    dn_draw_texture(canvas, target, (dn_vec2){0, 0});
}

static shade expect_multiplied(double x, double y, int variant) {
    (void)variant;

    if (x > 64 || y > 32) {
        return (shade){0, 0, 0};
    }

    return x < 32 ? (shade){51, 204 * 0.4, 0} : (shade){255, 102, 0};
}

const picture texture_pictures[] = {
    {"stages of a texture", draw_stages, expect_stages, WAYS, 0, 0},
    {"multiplied target", draw_multiplied, expect_multiplied, 1, 0, 0},
    {0},
};
