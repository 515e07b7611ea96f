/* From a layout to quads, with glyphs rasterised for the pixels that they will cover. */
#include "dunlin/text.h"

#include "core/array.h"
#include "core/min_max.h"
#include "core/refuse.h"
#include "text/decoration.h"
#include "text/label_cache.h"

#include <float.h>
#include <math.h>

/* In device pixels. Smaller text cannot be seen, and places further away are no longer exact. */
static const float SMALLEST_SIZE = 1;
static const float FURTHEST = 1 << 24;

/* Larger text is not kept as a label, whose glyphs are all rasterised, in view or not. */
static const float LARGEST_LABEL_SIZE = 128;

enum {
    GLYPHS_AT_ONCE = 64,
    /* A font may make any number of glyphs of one letter, and a label must fit in its cache. */
    MOST_LABEL_GLYPHS = 4 * DN_LONG_TEXT,
};

typedef enum coat_kind {
    SHADOW,
    OUTLINE,
    FILL,
} coat_kind;

/* One coat of a text: its shadow, its outline or its fill. */
typedef struct coat {
    dn_canvas *canvas;
    const dn_text_layout *layout;
    dn_vec2 position;
    float scale;  /* device pixels to a unit */
    dn_rect view; /* from `position`, and wide enough to hold the pen of any visible glyph */
    float slant;

    dn_label *label; /* if not NULL, its glyphs go here and not to the canvas */

    coat_kind kind;
    dn_vec2 shift;
    float outline;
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

/* How a run's glyphs are rasterised, and the device pixels to each of theirs. Hinting would part
 * letters that join, since it treats the forms that have no code point apart. */
static dn_glyph_key choose_raster(const coat *paint, const dn_glyph_run *run, int *magnify) {
    const dn_face *face = run->face;
    float size = run->size * paint->scale;
    float width = paint->outline * paint->scale;
    float factor =
        dn_max(ceilf(dn_max(size / DN_GLYPH_SIZE_LIMIT, width / DN_GLYPH_OUTLINE_LIMIT)), 1);

    size /= factor;
    *magnify = (int)factor;

    return (dn_glyph_key){
        .face = face,
        .form = {.size = face->pixel_size > 0 ? roundf(size * 4) / 4 : round_size(size),
                 .hinted = dn_script_is_detached(run->script)},
        .outline = round_size(width / factor),
        .is_silhouette = paint->kind != FILL && (face->has_colors || face->bitmaps),
    };
}

static dn_color faded(const dn_full_style *style, dn_color color) {
    return style->fade > 0 ? dn_color_fade(color, 1 - style->fade) : color;
}

static dn_color color_at(const dn_full_style *style, coat_kind kind, size_t offset) {
    dn_color color = kind == FILL      ? style->color
                     : kind == OUTLINE ? style->outline_color
                                       : style->shadow_color;

    if (kind == FILL && style->markup) {
        color = dn_span_color(dn_markup_span_at(style->markup, offset), color);
    }

    for (int i = 0; kind == FILL && i < style->run_count; i++) {
        if (offset >= style->runs[i].start && offset < style->runs[i].end) {
            color = style->runs[i].color;
        }
    }

    return faded(style, color);
}

static dn_glyph_quad quad_of(const dn_cached_glyph *image, int x, int y, int magnify,
                             dn_color color) {
    return (dn_glyph_quad){
        .x = x + image->left * magnify,
        .y = y + image->top * magnify,
        .source_x = image->x,
        .source_y = image->y,
        .width = image->width,
        .height = image->height,
        .color = image->is_colored ? (dn_color){255, 255, 255, color.a} : color,
        .magnify = magnify,
    };
}

/* By whole pixels, so that its image serves as it is. `offset` and `beat` are its cluster's. */
static void move_quad(const coat *paint, const dn_full_style *style, dn_glyph_quad *quad,
                      size_t offset, uint8_t beat) {
    if (style->markup) {
        const dn_text_span *span = dn_markup_span_at(style->markup, offset);
        dn_vec2 motion = dn_span_motion(span, beat, dn_canvas_time(paint->canvas));

        quad->x += (int)roundf(motion.x * paint->scale);
        quad->y += (int)roundf(motion.y * paint->scale);
    }
}

/* `pen` is in device pixels. */
static void paint_glyph(const coat *paint, const dn_glyph *glyph, dn_vec2 pen,
                        const dn_cluster *cluster) {
    if (fabsf(pen.x) > FURTHEST || fabsf(pen.y) > FURTHEST) {
        return;
    }

    int magnify;
    dn_glyph_key key = choose_raster(paint, &paint->layout->runs[glyph->run], &magnify);
    float phases = (float)dn_face_phases(key.face, key.form.size);
    float place = roundf(pen.x * phases) / phases;
    float pixel = floorf(place);

    key.form.index = glyph->index;
    key.form.pen = place - pixel;

    const dn_cached_glyph *cached = dn_glyph_cache_get(dn_canvas_text(paint->canvas), key);
    if (!cached || cached->width == 0) {
        return;
    }

    int x = (int)pixel;
    int y = (int)roundf(pen.y);
    dn_label *label = paint->label;

    if (label) {
        label->glyphs[label->glyph_count++] = (dn_label_glyph){
            cached,       (int16_t)x, (int16_t)y, (uint16_t)cluster->offset, (uint8_t)paint->kind,
            cluster->beat};
        label->edition = x == (int16_t)x && y == (int16_t)y && magnify == 1 ? label->edition : 0;
        return;
    }

    const dn_full_style *style = &paint->layout->style;
    dn_color color = color_at(style, paint->kind, cluster->offset);
    dn_glyph_quad quad = quad_of(cached, x, y, magnify, color);

    move_quad(paint, style, &quad, cluster->offset, cluster->beat);
    dn_canvas_add_glyphs(paint->canvas, cached->sheet, paint->position, &quad, 1);
}

static bool is_shown(const dn_text_line *line, int index, dn_cluster_kind kind) {
    if (kind == DN_CLUSTER_SOFT_HYPHEN) {
        return line->hyphenated && index == line->end - 1;
    }

    return kind != DN_CLUSTER_NEWLINE;
}

/* The first place in a line's order whose cluster is not left of `x`, or the line's end. */
static int first_place_from(const dn_text_layout *layout, const dn_text_line *line, float x) {
    int low = line->first;
    int high = line->end;

    while (low < high) {
        int middle = low + (high - low) / 2;

        if (layout->clusters[layout->order[middle]].left < x) {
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
    dn_vec2 start = {line->corner.x, line->corner.y + line->baseline};
    dn_vec2 start_pixel = {
        roundf(start.x * paint->scale) + roundf(paint->shift.x * paint->scale),
        roundf(start.y * paint->scale) + roundf(paint->shift.y * paint->scale),
    };

    float left = paint->view.x - start.x - paint->shift.x;
    int end = first_place_from(layout, line, left + paint->view.w + layout->longest_reach);

    for (int i = first_place_from(layout, line, left - layout->longest_reach); i < end; i++) {
        const dn_cluster *cluster = &layout->clusters[layout->order[i]];

        /* A label keeps all its glyphs, and hides them as it is shown. */
        if (!is_shown(line, layout->order[i], cluster->kind) ||
            (!paint->label && cluster->offset >= layout->style.revealed)) {
            continue;
        }

        for (int at = cluster->first_glyph; at < cluster->end_glyph; at++) {
            const dn_glyph *glyph = &layout->glyphs[at];
            dn_vec2 offset = {cluster->left + glyph->offset.x, glyph->offset.y};

            offset = dn_vec2_scale(offset, paint->scale);
            paint_glyph(paint, glyph, dn_vec2_add(start_pixel, offset), cluster);
        }
    }
}

/* Each line leans from its own baseline, so that the lines stay above each other. */
static void paint_slanted_line(coat paint, const dn_text_line *line) {
    float baseline = paint.position.y + line->corner.y + line->baseline;
    float zoom = paint.scale / dn_canvas_pixels_per_unit(paint.canvas);

    dn_draw_push_transform(paint.canvas,
                           (dn_affine){{1, 0}, {-paint.slant, 1}, {paint.slant * baseline, 0}});
    paint.scale = dn_canvas_pixels_per_unit(paint.canvas) * zoom;
    paint_line(&paint, line);
    dn_draw_pop_transform(paint.canvas);
}

static bool has_pictures(const dn_full_style *style) {
    return style->markup && style->markup->has_pictures;
}

static void paint_coat(coat paint, coat_kind kind, float outline, dn_vec2 shift) {
    paint.kind = kind;
    paint.shift = shift;
    paint.outline = outline;

    const dn_full_style *style = &paint.layout->style;
    float top = paint.view.y - shift.y;
    const dn_text_line *end = dn_layout_line_below(paint.layout, top + paint.view.h);

    for (const dn_text_line *line = dn_layout_line_below(paint.layout, top - style->largest_size);
         line < end; line++) {
        if (kind == FILL && has_pictures(style)) {
            dn_draw_line_pictures(paint.canvas, paint.layout, line, paint.position,
                                  paint.scale / dn_canvas_pixels_per_unit(paint.canvas));
        }

        if (paint.slant != 0) {
            paint_slanted_line(paint, line);
        } else {
            paint_line(&paint, line);
        }
    }
}

static bool has_shadow(const dn_full_style *style) {
    return style->shadow.x != 0 || style->shadow.y != 0;
}

static void paint_coats(const coat *paint) {
    const dn_full_style *style = &paint->layout->style;

    if (has_shadow(style)) {
        paint_coat(*paint, SHADOW, style->outline, style->shadow);
    }

    if (style->outline > 0) {
        paint_coat(*paint, OUTLINE, style->outline, (dn_vec2){0});
    }

    paint_coat(*paint, FILL, 0, (dn_vec2){0});
}

static dn_rect view_of_pens(const dn_canvas *canvas, const dn_full_style *style, dn_vec2 position,
                            float zoom) {
    dn_rect view = dn_canvas_view(canvas);
    float margin = 3 * style->largest_size + style->outline;

    return (dn_rect){(view.x - position.x) / zoom - margin, (view.y - position.y) / zoom - margin,
                     view.w / zoom + 2 * margin, view.h / zoom + 2 * margin};
}

/* Whether a pen of a text of this size, or of its shadow, may be in the view. */
static bool may_show(const coat *paint, const dn_full_style *style, dn_vec2 size) {
    dn_rect view = paint->view;
    dn_vec2 corner = {-size.x * (float)style->align / 2, -size.y * (float)style->valign / 2};
    dn_vec2 reach = {fabsf(style->shadow.x), fabsf(style->shadow.y)};

    return corner.x - reach.x <= view.x + view.w && corner.x + size.x + reach.x >= view.x &&
           corner.y - reach.y <= view.y + view.h && corner.y + size.y + reach.y >= view.y;
}

/* One that is out of view gets only its size, so that its glyphs are not rasterised for nothing. */
static dn_label *make_label(coat paint, dn_label_cache *cache, const dn_label_key *key) {
    const dn_text_layout *layout = paint.layout;
    const dn_full_style *style = &layout->style;
    bool shows = may_show(&paint, style, layout->size);
    size_t coats = 1U + has_shadow(style) + (style->outline > 0);

    paint.label = dn_label_cache_add(cache, key, shows ? coats * arrlenu(layout->glyphs) : 0);
    paint.label->size = layout->size;

    if (shows) {
        paint.label->edition = dn_glyph_cache_edition(dn_canvas_text(paint.canvas));
        paint.view = (dn_rect){-FLT_MAX / 2, -FLT_MAX / 2, FLT_MAX, FLT_MAX};
        paint_coats(&paint);
    }

    return paint.label;
}

/* Returns how many of the glyphs show. */
static int decorate_quads(const coat *paint, const dn_full_style *style,
                          const dn_label_glyph *glyphs, dn_glyph_quad *quads, int count) {
    int shown = 0;

    for (const dn_label_glyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
        if (glyph->offset < style->revealed) {
            dn_color color = color_at(style, glyph->coat, glyph->offset);

            quads[shown] = quad_of(glyph->image, glyph->x, glyph->y, 1, color);
            move_quad(paint, style, &quads[shown++], glyph->offset, glyph->beat);
        }
    }

    return shown;
}

static void show_label(const coat *paint, const dn_label *label, const dn_full_style *style) {
    const dn_color plain[] = {faded(style, style->shadow_color), faded(style, style->outline_color),
                              faded(style, style->color)};
    const dn_label_glyph *end = label->glyphs + label->glyph_count;

    for (const dn_label_glyph *glyph = label->glyphs; glyph < end;) {
        const dn_texture *sheet = glyph->image->sheet;
        dn_glyph_quad quads[GLYPHS_AT_ONCE];
        int count = 0;

        for (; glyph < end && glyph->image->sheet == sheet && count < GLYPHS_AT_ONCE; glyph++) {
            quads[count++] = quad_of(glyph->image, glyph->x, glyph->y, 1, plain[glyph->coat]);
        }

        if (style->run_count > 0 || style->markup || style->revealed != SIZE_MAX) {
            count = decorate_quads(paint, style, glyph - count, quads, count);
        }

        dn_canvas_add_glyphs(paint->canvas, sheet, paint->position, quads, count);
    }
}

/* Returns false if the text is not drawn although it may show. */
static bool try_label(const coat *paint, const dn_label *label, const dn_full_style *style) {
    if (!may_show(paint, style, label->size)) {
        return true;
    }

    if (label->edition != dn_glyph_cache_edition(dn_canvas_text(paint->canvas))) {
        return false;
    }

    show_label(paint, label, style);
    return true;
}

static void paint_text(coat *paint, const dn_font *font, dn_text_source source,
                       const dn_full_style *style) {
    bool is_label = paint->slant == 0 && style->largest_size * paint->scale <= LARGEST_LABEL_SIZE &&
                    !has_pictures(style) &&
                    style->outline * paint->scale <= DN_GLYPH_OUTLINE_LIMIT &&
                    dn_is_short_text(source.text);
    dn_label_key key;

    if (is_label) {
        key = dn_label_key_of(font, style, paint->scale, source.text);
        const dn_label *label = dn_label_cache_find(font->label_cache, &key);

        if (label && try_label(paint, label, style)) {
            return;
        }
    }

    paint->layout = dn_layout_make("dn_draw_text", font, source, style);
    is_label = is_label && paint->layout && arrlen(paint->layout->glyphs) <= MOST_LABEL_GLYPHS;

    /* Making a label fails if it is huge, or if its own glyphs make a sheet be dropped. */
    if (paint->layout &&
        !(is_label && try_label(paint, make_label(*paint, font->label_cache, &key), style))) {
        paint_coats(paint);
    }
}

static void draw_text(dn_canvas *canvas, dn_text_source source, dn_vec2 position, float zoom,
                      float slant, const dn_text_style *style) {
    const char *call = "dn_draw_text";

    if (!dn_canvas_ready(canvas, call)) {
        return;
    }

    if (!dn_canvas_text(canvas)) {
        dn_refuse(call, "the renderer has no text system");
        return;
    }

    dn_full_style full;
    const dn_font *font = dn_layout_prepare(call, dn_canvas_assets(canvas), &source, style, &full);
    if (!font) {
        return;
    }

    coat paint = {
        .canvas = canvas,
        .position = position,
        .scale = dn_canvas_pixels_per_unit(canvas) * zoom,
        .view = view_of_pens(canvas, &full, position, zoom),
        .slant = slant,
    };

    bool visible = full.fade < 1 && full.largest_size * paint.scale >= SMALLEST_SIZE;
    if (visible && dn_max(full.largest_size, full.outline) * paint.scale <= FURTHEST) {
        paint_text(&paint, font, source, &full);
    }
}

void dn_draw_text_source(dn_canvas *canvas, dn_text_source source, dn_vec2 position, float zoom,
                         const dn_text_style *style) {
    draw_text(canvas, source, position, zoom, 0, style);
}

void dn_draw_text_slanted(dn_canvas *canvas, const char *text, float slant,
                          const dn_text_style *style) {
    draw_text(canvas, (dn_text_source){text, 0}, (dn_vec2){0, 0}, 1, slant, style);
}

void dn_draw_text(dn_canvas *canvas, const char *text, dn_vec2 position,
                  const dn_text_style *style) {
    draw_text(canvas, (dn_text_source){text, 0}, position, 1, 0, style);
}
