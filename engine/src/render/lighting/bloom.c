/* Bloom, by a pyramid of ever smaller copies (Bjorge, "Bandwidth-Efficient Rendering", 2015). The
 * picture is halved, less the threshold, and halved again and again. On the way back up each copy
 * is mixed into the one above, which gives a bright core with a long, faint skirt. */
#include "render/lighting/lighting.h"

enum {
    MARGIN = 2 /* of black round each copy, for the blur to read */
};

/* How much of each copy, on the way up, comes from the smaller ones. */
static const float scatter = 0.6f;

/* Some pixels of a target. */
typedef struct level {
    dn_page *page;
    dn_irect box;
} level;

static void fill(dn_canvas *canvas, const level *to, unsigned blend, dn_color color) {
    dn_quad quad = dn_quad_filling(canvas, to->box, blend, color);
    dn_draw_list_draw_others(&canvas->list, &(dn_submission){.target = to->page}, &quad, 1);
}

/* Adds some texels, scaled, from the top left of a level on. */
static void add(dn_canvas *canvas, const level *to, dn_page *from, dn_rect source, float scale,
                float weight) {
    dn_draw_setup setup = {.page = from, .clip = to->box};
    dn_rect place = {(float)to->box.x, (float)to->box.y, source.w * scale, source.h * scale};
    uint32_t flags = DN_QUAD_ADD | DN_QUAD_LINEAR | (scale > 1 ? DN_QUAD_CLAMP : 0U);
    dn_quad quad = dn_quad_showing(source, place, dn_color_fade(DN_WHITE, weight),
                                   dn_draw_list_setup(&canvas->list, &setup) | flags);

    dn_draw_list_draw_others(&canvas->list, &(dn_submission){.target = to->page}, &quad, 1);
}

static level begin_half(dn_canvas *canvas, const level *whole, int index) {
    dn_irect box = {MARGIN, MARGIN, (whole->box.w + 1) / 2, (whole->box.h + 1) / 2};
    dn_irect room = {0, 0, box.w + 2 * MARGIN, box.h + 2 * MARGIN};

    return (level){dn_scratch_prepare(canvas->white->atlas, &canvas->lighting->blurs[index], room,
                                      (dn_color){0}),
                   box};
}

static level take_highlights(dn_canvas *canvas, const level *picture, float threshold) {
    level half = begin_half(canvas, picture, 0);
    dn_irect even = {picture->box.x, picture->box.y, picture->box.w & ~1, picture->box.h & ~1};

    if (even.w > 0 && even.h > 0) {
        add(canvas, &half, picture->page, dn_irect_to_rect(even), 0.5f, 1);
        fill(canvas, &half, DN_BLEND_SUBTRACT, dn_color_fade(DN_WHITE, threshold));
    }

    return half;
}

/* Each pixel is `gain` times the mean of four by four, from four filtered samples. */
static level shrink(dn_canvas *canvas, const level *whole, int index, float gain) {
    level half = begin_half(canvas, whole, index);

    for (int i = 0; i < 4; i++) {
        dn_irect source = {MARGIN + (i & 1 ? 1 : -1), MARGIN + (i & 2 ? 1 : -1), 2 * half.box.w,
                           2 * half.box.h};
        add(canvas, &half, whole->page, dn_irect_to_rect(source), 0.5f, gain / 4);
    }

    return half;
}

void dn_bloom_draw(dn_canvas *canvas) {
    const dn_pass *pass = canvas->pass;
    dn_bloom bloom = canvas->lighting->bloom;
    level picture = {pass->submission.target, pass->clip};
    level levels[DN_BLOOM_LEVELS] = {take_highlights(canvas, &picture, bloom.threshold)};

    /* A pixel of level i is 2 to the i + 1 across. The gain takes white back to white. */
    float depth = dn_round(dn_log2(bloom.radius * (float)picture.page->width / pass->size.x)) - 1;
    int last = (int)dn_min(dn_max(depth, 1), DN_BLOOM_LEVELS - 1);
    float gain = 1 / dn_max(1 - bloom.threshold, 0.25f);

    for (int i = 1; i <= last; i++) {
        levels[i] = shrink(canvas, &levels[i - 1], i, i == 1 ? gain : 1);
    }

    for (int i = last; i > 1; i--) {
        fill(canvas, &levels[i - 1], DN_BLEND_NORMAL, dn_color_fade(DN_BLACK, scatter));
        add(canvas, &levels[i - 1], levels[i].page, dn_irect_to_rect(levels[i].box), 2, scatter);
    }

    float intensity = dn_min(bloom.intensity, DN_INTENSITY_LIMIT);

    for (int coat = 0; (float)coat < intensity; coat++) {
        add(canvas, &picture, levels[1].page, dn_irect_to_rect(levels[1].box), 4,
            intensity - (float)coat);
    }
}
