/* The box and the pixels of each kind of glyph. */
#include "text/face.h"

#include "core/array.h"
#include "render/image_file.h"

#include <hb-ot.h>
#include <math.h>

enum {
    LAYER_LIMIT = 1024
};

/* In ems: what shows for a missing character in a face that has nothing of its own. */
static const dn_rect BOX = {0.125f, -0.625f, 0.375f, 0.625f};
static const float BOX_STROKE = 1.0f / 16;

static bool is_own_box(const dn_face *face, uint32_t glyph) {
    return glyph == DN_MISSING_GLYPH && face->lacks_box;
}

static dn_rect scaled(dn_rect box, float scale, float pen) {
    return (dn_rect){box.x * scale + pen, box.y * scale, box.w * scale, box.h * scale};
}

/* HarfBuzz's y points up. */
static dn_rect plain_ink(const dn_face *face, uint32_t glyph) {
    hb_glyph_extents_t ink;

    if (!hb_font_get_glyph_extents(face->shaper, glyph, &ink) || ink.width <= 0) {
        return (dn_rect){0};
    }

    dn_rect box = {(float)ink.x_bearing, -(float)ink.y_bearing, (float)ink.width,
                   -(float)ink.height};
    return scaled(box, face->unit, 0);
}

/* The outlines of a colour glyph, from the back. Returns false past the last. */
static bool find_layer(const dn_face *face, uint32_t glyph, unsigned number,
                       hb_ot_color_layer_t *layer) {
    unsigned count = face->has_colors && face->rasterizer && number < LAYER_LIMIT;

    if (count > 0) {
        hb_ot_color_glyph_get_layers(hb_font_get_face(face->shaper), glyph, number, &count, layer);
    }

    return count > 0;
}

static dn_rect union_of(dn_rect a, dn_rect b) {
    dn_vec2 low = {fminf(a.x, b.x), fminf(a.y, b.y)};
    dn_vec2 high = {fmaxf(a.x + a.w, b.x + b.w), fmaxf(a.y + a.h, b.y + b.h)};

    return a.w == 0 ? b : b.w == 0 ? a : (dn_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

dn_rect dn_face_ink(const dn_face *face, uint32_t glyph) {
    dn_rect ink = is_own_box(face, glyph) ? BOX : plain_ink(face, glyph);
    hb_ot_color_layer_t layer;

    for (unsigned i = 0; find_layer(face, glyph, i, &layer); i++) {
        ink = union_of(ink, plain_ink(face, layer.glyph));
    }

    return ink;
}

int dn_face_phases(const dn_face *face, float size) {
    return face->rasterizer && face->pixel_size == 0 ? dn_rasterizer_phases(size) : 1;
}

static bool draw_box(float size, dn_glyph_image *image) {
    dn_rect box = scaled(BOX, size, 0);
    int stroke = (int)fmaxf(roundf(BOX_STROKE * size), 1);

    if (!dn_glyph_image_reset(image, box)) {
        return false;
    }

    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (x < stroke || y < stroke || x >= image->width - stroke ||
                y >= image->height - stroke) {
                image->pixels[y * image->width + x] = DN_WHITE;
            }
        }
    }

    return true;
}

/* A layer that asks for the text's colour is white. */
static dn_color color_of(const dn_face *face, hb_ot_color_layer_t layer) {
    hb_color_t color = UINT32_MAX;
    unsigned count = 1;

    hb_ot_color_palette_get_colors(hb_font_get_face(face->shaper), 0, layer.color_index, &count,
                                   &color);
    return (dn_color){(uint8_t)hb_color_get_red(color), (uint8_t)hb_color_get_green(color),
                      (uint8_t)hb_color_get_blue(color), (uint8_t)hb_color_get_alpha(color)};
}

static bool draw_layers(const dn_face *face, dn_glyph_form form, dn_glyph_image *image,
                        dn_glyph_image *scratch) {
    hb_ot_color_layer_t layer;

    if (!find_layer(face, form.index, 0, &layer) ||
        !dn_glyph_image_reset(image, scaled(dn_face_ink(face, form.index), form.size, form.pen))) {
        return false;
    }

    for (unsigned i = 0; find_layer(face, form.index, i, &layer); i++) {
        dn_glyph_form shape = {.index = layer.glyph, .size = form.size, .pen = form.pen};

        if (dn_rasterize(face->rasterizer, shape, scratch)) {
            dn_glyph_image_paint(image, scratch, color_of(face, layer));
        }
    }

    return true;
}

static bool draw_picture(const dn_face *face, dn_glyph_form form, dn_glyph_image *image) {
    hb_blob_t *png = hb_ot_color_glyph_reference_png(face->shaper, form.index);
    unsigned size;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(png, &size);
    dn_bitmap *bitmap = size > 0 ? dn_png_decode_within(bytes, size, DN_GLYPH_SIDE_LIMIT) : NULL;

    hb_blob_destroy(png);
    if (!bitmap) {
        return false;
    }

    for (int i = 0; i < bitmap->width * bitmap->height; i++) {
        bitmap->pixels[i] = dn_premultiply(bitmap->pixels[i]);
    }

    dn_glyph_image picture = {bitmap->pixels, bitmap->width, bitmap->height, 0, 0};
    dn_rect box = scaled(plain_ink(face, form.index), form.size, form.pen);
    bool drawn = dn_glyph_image_resample(&picture, box, image);

    dn_bitmap_destroy(bitmap);
    return drawn;
}

/* At the size that it was made for. */
static bool draw_original(const dn_face *face, uint32_t glyph, dn_glyph_image *image) {
    if (face->bitmaps) {
        return dn_bitmap_font_draw(face->bitmaps, glyph, image);
    }

    dn_glyph_form form = {.index = glyph, .size = roundf(face->pixel_size * 4) / 4};
    bool drawn = dn_rasterize(face->rasterizer, form, image);

    if (drawn) {
        dn_glyph_image_harden(image);
    }

    return drawn;
}

static bool draw_stretched(const dn_face *face, dn_glyph_form form, dn_glyph_image *image,
                           dn_glyph_image *original) {
    if (!draw_original(face, form.index, original)) {
        return false;
    }

    /* A whole multiple stays whole, although the size was rounded to a quarter of a pixel. */
    float own_size = face->bitmaps ? (float)face->bitmaps->size : face->pixel_size;
    float whole = roundf(form.size / own_size);
    float scale = fabsf(whole * own_size - form.size) < 0.25f ? whole : form.size / own_size;
    dn_rect box = {(float)original->left, (float)original->top, (float)original->width,
                   (float)original->height};

    return face->pixel_size > 0 && scale >= 1
               ? dn_glyph_image_magnify(original, scaled(box, scale, 0), image)
               : dn_glyph_image_resample(original, scaled(box, scale, 0), image);
}

dn_glyph_paint dn_face_draw(const dn_face *face, dn_glyph_form form, dn_glyph_image *image,
                            dn_glyph_image *scratch) {
    bool drawn;

    if (is_own_box(face, form.index)) {
        drawn = draw_box(form.size, image);
    } else if (face->has_colors &&
               (draw_layers(face, form, image, scratch) || draw_picture(face, form, image))) {
        return DN_GLYPH_COLORED;
    } else if (face->bitmaps || (face->rasterizer && face->pixel_size > 0)) {
        drawn = draw_stretched(face, form, image, scratch);
    } else {
        drawn = face->rasterizer && dn_rasterize(face->rasterizer, form, image);
    }

    return drawn ? DN_GLYPH_TINTED : DN_GLYPH_BLANK;
}
