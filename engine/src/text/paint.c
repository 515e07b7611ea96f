/* From a layout to quads, with glyphs rasterised for the pixels that they will cover. */
#include "dunlin/text.h"

#include "core/array.h"
#include "core/refuse.h"
#include "text/glyph_cache.h"
#include "text/layout.h"

#include <math.h>

/* In device pixels. Smaller text cannot be seen, and places further away are no longer exact. */
static const float SMALLEST_SIZE = 1;
static const float FURTHEST = 1 << 24;

/* One coat of a text: its shadow, its outline or its fill. */
typedef struct coat {
    dn_canvas *canvas;
    const dn_text_layout *layout;
    dn_vec2 position;
    float scale;  /* device pixels to a unit */
    dn_rect view; /* from `position`, and wide enough to hold the pen of any visible glyph */

    dn_vec2 shift;
    dn_color color;
    bool is_fill;

    /* How its glyphs are rasterised. */
    float size, outline;
    int magnify;
} coat;

/* Sizes go in steps of a quarter of a pixel, or of about 1% if that is more, so that a slow zoom
 * reuses its glyphs. */
static float round_size(float size) {
    float step = 0.25f;

    while (size > step * 128) {
        step *= 2;
    }

    return roundf(size / step) * step;
}

static void choose_raster(coat *paint, float outline) {
    float size = paint->layout->style.size * paint->scale;
    float width = outline * paint->scale;

    paint->magnify = (int)ceilf(fmaxf(size / DN_GLYPH_SIZE_LIMIT, width / DN_GLYPH_OUTLINE_LIMIT));
    paint->size = round_size(size / (float)paint->magnify);
    paint->outline = round_size(width / (float)paint->magnify);
}

static dn_color color_at(const coat *paint, size_t offset) {
    const dn_full_style *style = &paint->layout->style;
    dn_color color = paint->color;

    for (int i = 0; paint->is_fill && i < style->run_count; i++) {
        if (offset >= style->runs[i].start && offset < style->runs[i].end) {
            color = style->runs[i].color;
        }
    }

    return dn_color_fade(color, 1 - style->fade);
}

/* `pen` is in device pixels. */
static void paint_glyph(const coat *paint, const dn_glyph *glyph, dn_vec2 pen, dn_color color) {
    if (fabsf(pen.x) > FURTHEST || fabsf(pen.y) > FURTHEST) {
        return;
    }

    float phases = (float)dn_rasterizer_phases(paint->size);
    float place = roundf(pen.x * phases);
    float pixel = floorf(place / phases);
    dn_glyph_key key = {
        .face = glyph->face,
        .code_point = glyph->code_point,
        .size = paint->size,
        .outline = paint->outline,
        .phase = (int)(place - pixel * phases),
    };

    const dn_cached_glyph *cached = dn_glyph_cache_get(dn_canvas_text(paint->canvas), key);
    if (!cached || cached->width == 0) {
        return;
    }

    dn_glyph_quad quad = {
        .x = (int)pixel + cached->left * paint->magnify,
        .y = (int)roundf(pen.y) + cached->top * paint->magnify,
        .source_x = cached->x,
        .source_y = cached->y,
        .width = cached->width,
        .height = cached->height,
        .color = color,
        .magnify = paint->magnify,
    };
    dn_canvas_add_glyphs(paint->canvas, cached->sheet, paint->position, &quad, 1);
}

static bool is_shown(const dn_text_line *line, int index, dn_cluster_kind kind) {
    if (kind == DN_CLUSTER_SOFT_HYPHEN) {
        return line->hyphenated && index == line->end - 1;
    }

    return kind != DN_CLUSTER_NEWLINE;
}

/* The first of a line's clusters whose pen is not left of `x`, or the line's end. */
static int first_cluster_from(const dn_text_layout *layout, const dn_text_line *line, float x) {
    int low = line->first;
    int high = line->end;

    while (low < high) {
        int middle = low + (high - low) / 2;

        if (layout->clusters[middle].pen < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }

    return low;
}

/* A line starts on a whole pixel, and so does the shadow's shift, so both look alike anywhere. */
static void paint_line(const coat *paint, const dn_text_line *line) {
    const dn_text_layout *layout = paint->layout;
    dn_vec2 start = {line->corner.x, line->corner.y + layout->baseline};
    dn_vec2 start_pixel = {
        roundf(start.x * paint->scale) + roundf(paint->shift.x * paint->scale),
        roundf(start.y * paint->scale) + roundf(paint->shift.y * paint->scale),
    };

    float left = paint->view.x - start.x - paint->shift.x;
    int end = first_cluster_from(layout, line, left + paint->view.w);

    for (int i = first_cluster_from(layout, line, left); i < end; i++) {
        const dn_cluster *cluster = &layout->clusters[i];

        if (!is_shown(line, i, cluster->kind)) {
            continue;
        }

        dn_color color = color_at(paint, cluster->offset);

        for (int at = cluster[0].first_glyph; at < cluster[1].first_glyph; at++) {
            const dn_glyph *glyph = &layout->glyphs[at];
            dn_vec2 offset = {cluster->pen + glyph->offset.x, glyph->offset.y};

            offset = dn_vec2_scale(offset, paint->scale);
            paint_glyph(paint, glyph, dn_vec2_add(start_pixel, offset), color);
        }
    }
}

static void paint_coat(coat paint, dn_color color, float outline, dn_vec2 shift) {
    paint.color = color;
    paint.shift = shift;
    choose_raster(&paint, outline);

    float top = paint.view.y - paint.layout->baseline - shift.y;
    const dn_text_line *end = dn_layout_line_below(paint.layout, top + paint.view.h);

    for (const dn_text_line *line = dn_layout_line_below(paint.layout, top); line < end; line++) {
        paint_line(&paint, line);
    }
}

static dn_rect view_of_pens(const dn_canvas *canvas, const dn_full_style *style, dn_vec2 position) {
    dn_rect view = dn_canvas_view(canvas);
    float margin = 3 * style->size + style->outline;

    return (dn_rect){view.x - position.x - margin, view.y - position.y - margin,
                     view.w + 2 * margin, view.h + 2 * margin};
}

void dn_draw_text_source(dn_canvas *canvas, dn_text_source source, dn_vec2 position,
                         const dn_text_style *style) {
    const char *call = "dn_draw_text";

    if (!dn_canvas_ready(canvas, call)) {
        return;
    }

    if (!dn_canvas_text(canvas)) {
        dn_refuse(call, "the renderer has no text system");
        return;
    }

    const dn_text_layout *layout = dn_layout_text(call, dn_canvas_assets(canvas), source, style);
    if (!layout) {
        return;
    }

    const dn_full_style *full = &layout->style;
    coat paint = {
        .canvas = canvas,
        .layout = layout,
        .position = position,
        .scale = dn_canvas_pixels_per_unit(canvas),
        .view = view_of_pens(canvas, full, position),
    };

    bool visible = full->fade < 1 && full->size * paint.scale >= SMALLEST_SIZE;
    if (!visible || fmaxf(full->size, full->outline) * paint.scale > FURTHEST) {
        return;
    }

    if (full->shadow.x != 0 || full->shadow.y != 0) {
        paint_coat(paint, full->shadow_color, full->outline, full->shadow);
    }

    if (full->outline > 0) {
        paint_coat(paint, full->outline_color, full->outline, (dn_vec2){0});
    }

    paint.is_fill = true;
    paint_coat(paint, full->color, 0, (dn_vec2){0});
}

void dn_draw_text(dn_canvas *canvas, const char *text, dn_vec2 position,
                  const dn_text_style *style) {
    dn_draw_text_source(canvas, (dn_text_source){text, 0}, position, style);
}
