#include "text/decoration.h"

#include "core/float_bits.h"
#include "core/hash.h"
#include "data/utf8.h"
#include "render/quads.h"

#include <math.h>

/* Lengths are in ems. A beat counts to 256, which holds a whole number of waves. */
static const float WAVE_HEIGHT = 0.12f;
static const float WAVES_A_SECOND = 1.25f;
static const float BEATS_IN_WAVE = 8;
static const float SHAKE_REACH = 0.06f;
static const float SHAKES_A_SECOND = 20;
static const float IMAGE_RISE = 0.86f; /* of its top, above the baseline */
static const float KEY_RISE = 1.08f;
static const float KEY_HEIGHT = 1.28f;

/* Counts up to `most`, and leaves `offset` at the next that would count, or at the end. */
static size_t count_graphemes(const char *text, double most, size_t *offset) {
    dn_grapheme_state state = {0};
    size_t size = strlen(text);
    size_t count = 0;

    for (size_t next = *offset = 0; next < size; *offset = next) {
        uint32_t code_point = dn_utf8_next(text, size, &next);

        if (dn_starts_grapheme(&state, code_point) && !dn_is_invisible(code_point)) {
            if (!((double)count + 1 <= most)) {
                break;
            }

            count++;
        }
    }

    return count;
}

size_t dn_reveal_length(const char *text) {
    size_t end;
    return count_graphemes(text, INFINITY, &end);
}

size_t dn_reveal_end(const char *text, float count) {
    size_t end;
    count_graphemes(text, count, &end);
    return end;
}

static float signed_share(uint64_t bits) {
    return (float)(uint8_t)bits * 2 / UINT8_MAX - 1;
}

dn_vec2 dn_span_motion(const dn_text_span *span, uint8_t beat, float seconds) {
    dn_vec2 motion = {0, 0};

    if (span->waves) {
        float turns = seconds * WAVES_A_SECOND - (float)beat / BEATS_IN_WAVE;
        motion.y = -WAVE_HEIGHT * dn_sin(2 * DN_PI * (turns - floorf(turns)));
    }

    if (span->shakes) {
        float moment = floorf(seconds * SHAKES_A_SECOND);
        uint64_t noise = dn_hash_number(dn_hash_number(DN_HASH_START, dn_float_bits(moment)), beat);

        motion.x += SHAKE_REACH * signed_share(noise >> 24);
        motion.y += SHAKE_REACH * signed_share(noise >> 40);
    }

    return dn_vec2_scale(motion, span->size);
}

static void draw_image(dn_canvas *canvas, const dn_text_span *span, dn_rect area, dn_color color) {
    dn_image image = dn_image_at(span->image, (dn_vec2){area.x, area.y});

    image.source = DN_SOME(span->source);
    image.size = DN_SOME((dn_vec2){area.w, area.h});
    image.tint.a = color.a;
    dn_draw_image(canvas, &image);
}

static void draw_key_cap(dn_canvas *canvas, dn_rect area, dn_color color) {
    float pixel = 1 / dn_canvas_pixels_per_unit(canvas);
    float radius = area.h / 4;
    float rim = fmaxf(roundf(area.h / 16 / pixel), 1) * pixel;
    dn_rect sharp = {roundf(area.x / pixel) * pixel, roundf(area.y / pixel) * pixel,
                     roundf(area.w / pixel) * pixel, roundf(area.h / pixel) * pixel};

    dn_draw_rounded(canvas, sharp, radius, dn_color_fade(color, 0.15f));
    dn_draw_rounded_outline(canvas, sharp, radius, rim, dn_color_fade(color, 0.7f));
}

/* `area` is from the text's position, on the baseline. */
static dn_rect picture_area(const dn_text_span *span, dn_rect area, dn_vec2 motion) {
    bool is_image = span->kind == DN_SPAN_IMAGE;

    return (dn_rect){area.x + motion.x,
                     area.y + motion.y - span->size * (is_image ? IMAGE_RISE : KEY_RISE), area.w,
                     span->size * (is_image ? 1 : KEY_HEIGHT)};
}

void dn_draw_line_pictures(dn_canvas *canvas, const dn_text_layout *layout,
                           const dn_text_line *line, dn_vec2 position, float zoom) {
    const dn_full_style *style = &layout->style;

    for (int i = line->first; i < line->end;) {
        const dn_cluster *first = &layout->clusters[i];
        const dn_text_span *span = dn_markup_span_at(style->markup, first->offset);
        float left = INFINITY;
        float right = -INFINITY;

        for (;
             i < line->end && dn_markup_span_at(style->markup, layout->clusters[i].offset) == span;
             i++) {
            const dn_cluster *cluster = &layout->clusters[i];

            if (cluster->advance > 0 && cluster->offset < style->revealed) {
                left = fminf(left, cluster->left);
                right = fmaxf(right, cluster->left + cluster->advance);
            }
        }

        if (span->kind == DN_SPAN_TEXT || left > right) {
            continue;
        }

        dn_rect base = {line->corner.x + left, line->corner.y + line->baseline, right - left, 0};
        dn_rect area =
            picture_area(span, base, dn_span_motion(span, first->beat, dn_canvas_time(canvas)));
        dn_color color =
            dn_color_fade(dn_span_color(span, style->color), 1 - fmaxf(style->fade, 0));

        area = (dn_rect){position.x + area.x * zoom, position.y + area.y * zoom, area.w * zoom,
                         area.h * zoom};

        if (span->kind == DN_SPAN_IMAGE) {
            draw_image(canvas, span, area, color);
        } else {
            draw_key_cap(canvas, area, color);
        }
    }
}
