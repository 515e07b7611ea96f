#include "text/layout.h"

#include "core/array.h"
#include "core/min_max.h"
#include "core/named_numbers.h"
#include "core/refuse.h"
#include "text/decoration.h"
#include "text/layout_cache.h"

#include <linebreak.h>
#include <math.h>
#include <string.h>

enum {
    DEFAULT_SIZE = 16,
    LENGTH_LIMIT = 1000000, /* of sizes in a style, so that no sum of them overflows */
    TEXT_SIZE_LIMIT = 4 << 20,
    /* Room from the start, so that a label can grow without an allocation. */
    RESERVED_CHARACTERS = DN_LONG_TEXT,
    RESERVED_LINES = 128,
};

void dn_layout_init(dn_text_layout *layout) {
    init_linebreak();

    *layout = (dn_text_layout){.buffer = hb_buffer_create()};
    hb_buffer_pre_allocate(layout->buffer, RESERVED_CHARACTERS);
    dn_bidi_reserve(&layout->bidi, RESERVED_CHARACTERS);
    arrsetcap(layout->runs, RESERVED_CHARACTERS);
    arrsetcap(layout->order, RESERVED_CHARACTERS);
    arrsetcap(layout->glyphs, RESERVED_CHARACTERS);
    arrsetcap(layout->clusters, RESERVED_CHARACTERS);
    arrsetcap(layout->lines, RESERVED_LINES);
    arrsetcap(layout->code_points, RESERVED_CHARACTERS);
    arrsetcap(layout->levels, RESERVED_CHARACTERS);
    arrsetcap(layout->stand_ins, RESERVED_CHARACTERS);
    arrsetcap(layout->breaks, RESERVED_CHARACTERS);
}

void dn_layout_free(dn_text_layout *layout) {
    hb_buffer_destroy(layout->buffer);
    dn_bidi_free(&layout->bidi);
    arrfree(layout->runs);
    arrfree(layout->order);
    arrfree(layout->glyphs);
    arrfree(layout->clusters);
    arrfree(layout->lines);
    arrfree(layout->code_points);
    arrfree(layout->levels);
    arrfree(layout->stand_ins);
    arrfree(layout->breaks);
}

static bool check_style(const dn_full_style *style) {
    if (!dn_check_between(DN_NUMBERS({"size", style->size}, {"line_spacing", style->line_spacing},
                                     {"outline", style->outline}),
                          0, LENGTH_LIMIT) ||
        !dn_check_finite(DN_NUMBERS({"shadow.x", style->shadow.x}, {"shadow.y", style->shadow.y},
                                    {"fade", style->fade}))) {
        return false;
    }

    if (!(style->wrap >= 0)) {
        return dn_fail("wrap must be zero or more, not %g", style->wrap);
    }

    if ((unsigned)style->align > DN_TEXT_RIGHT) {
        return dn_fail("align %d is unknown", (int)style->align);
    }

    if ((unsigned)style->valign > DN_TEXT_BOTTOM) {
        return dn_fail("valign %d is unknown", (int)style->valign);
    }

    if ((unsigned)style->direction > DN_TEXT_RIGHT_TO_LEFT) {
        return dn_fail("direction %d is unknown", (int)style->direction);
    }

    if (style->run_count < 0) {
        return dn_fail("run_count is %d", style->run_count);
    }

    return style->run_count == 0 || style->runs ||
           dn_fail("runs is NULL, and run_count is %d", style->run_count);
}

static dn_full_style with_defaults(const dn_text_style *style) {
    return (dn_full_style){
        .size = DN_VALUE_OR(style->size, DEFAULT_SIZE),
        .wrap = DN_VALUE_OR(style->wrap, INFINITY),
        .line_spacing = DN_VALUE_OR(style->line_spacing, 1),
        .align = style->align,
        .valign = style->valign,
        .direction = style->direction,
        .color = DN_VALUE_OR(style->color, DN_WHITE),
        .outline_color = DN_VALUE_OR(style->outline_color, DN_BLACK),
        .shadow_color = DN_VALUE_OR(style->shadow_color, (dn_color){0, 0, 0, 160}),
        .outline = style->outline,
        .shadow = style->shadow,
        .fade = style->fade,
        .runs = style->runs,
        .run_count = style->run_count,
        .largest_size = DN_VALUE_OR(style->size, DEFAULT_SIZE),
        .revealed = SIZE_MAX,
    };
}

/* A line is as high as the style's font, and grows either way for the spans in it. */
static void size_line(const dn_text_layout *layout, const dn_face *face, dn_text_line *line) {
    line->baseline = face->baseline * layout->em;
    line->height = face->line_height * layout->em;

    for (int i = line->first; layout->style.shape != 0 && i < line->end; i++) {
        const dn_text_span *span =
            dn_markup_span_at(layout->style.markup, layout->clusters[i].offset);
        const dn_face *own = span->font->face;
        float em = dn_face_fit_size(own, span->size);
        float below =
            dn_max(line->height - line->baseline, (own->line_height - own->baseline) * em);

        line->baseline = dn_max(line->baseline, own->baseline * em);
        line->height = line->baseline + below;
    }
}

/* Spacing goes only between lines, so the box holds the first and last whole however tight. */
static void align_lines(dn_text_layout *layout, const dn_face *face) {
    const dn_full_style *style = &layout->style;
    dn_text_line *end = layout->lines + arrlen(layout->lines);
    double y = 0;

    layout->size = (dn_vec2){0, 0};

    for (dn_text_line *line = layout->lines; line < end; line++) {
        size_line(layout, face, line);
        line->corner = (dn_vec2){-line->width * (float)style->align / 2, (float)y};
        layout->size = (dn_vec2){fmaxf(layout->size.x, line->width),
                                 fmaxf(layout->size.y, (float)y + line->height)};
        y += line->height * style->line_spacing;
    }

    for (dn_text_line *line = layout->lines; line < end; line++) {
        line->corner.y -= layout->size.y * (float)style->valign / 2;
    }
}

static const dn_text_layout *lay_out(const dn_font *font, const char *text, size_t size,
                                     const dn_full_style *style) {
    dn_text_layout *layout = font->layout;
    layout->style = *style;
    layout->em = dn_face_fit_size(font->face, style->size);
    layout->longest_reach = 0;

    dn_layout_itemize(layout, font, text, size);
    dn_layout_shape(layout, font);
    dn_layout_wrap(layout);
    align_lines(layout, font->face);
    return layout;
}

/* What shows can change while the source does not, so it has no version. */
static void read_markup(const dn_font *font, dn_assets *assets, dn_text_source *source,
                        dn_full_style *full) {
    full->markup = dn_font_read_markup(font, assets, source->text, full->size);

    if (full->markup) {
        full->shape = full->markup->shape;
        full->largest_size = full->markup->largest_size;
        *source = (dn_text_source){full->markup->text, 0};
    }
}

const dn_font *dn_layout_prepare(const char *call, dn_assets *assets, dn_text_source *source,
                                 const dn_text_style *style, dn_full_style *full) {
    static const dn_text_style plain = {0};
    style = style ? style : &plain;

    if (!assets || !source->text) {
        dn_refuse(call, "%s is NULL", assets ? "text" : "assets");
        return NULL;
    }

    *full = with_defaults(style);
    if (!check_style(full)) {
        dn_refuse_with_error(call);
        return NULL;
    }

    const dn_font *font = dn_assets_get(assets, "font", style->font);
    if (!font || !font->face) {
        return NULL;
    }

    full->language = dn_text_language(font->text);

    /* Text that is over the limit is refused as it is laid out. */
    if (style->markup && memchr(source->text, '\0', TEXT_SIZE_LIMIT + 1) &&
        strchr(source->text, '[')) {
        read_markup(font, assets, source, full);
    }

    if (DN_IS_SOME(style->reveal)) {
        full->revealed = dn_reveal_end(source->text, DN_VALUE_OR(style->reveal, 0));
    }

    return font;
}

const dn_text_layout *dn_layout_make(const char *call, const dn_font *font, dn_text_source source,
                                     const dn_full_style *style) {
    /* A short text's layout is not kept, so that it can change without an allocation. */
    if (dn_is_short_text(source.text)) {
        return lay_out(font, source.text, strlen(source.text), style);
    }

    dn_layout_cache *cache = font->layout_cache;
    const dn_text_layout *layout = dn_layout_cache_find(cache, font, source, style);
    if (layout) {
        return layout;
    }

    size_t size = strlen(source.text);
    if (size > TEXT_SIZE_LIMIT) {
        dn_refuse(call, "the text is over the limit of 4 MiB");
        return NULL;
    }

    layout = lay_out(font, source.text, size, style);
    dn_layout_cache_put(cache, font, source, layout);
    return layout;
}

const dn_text_layout *dn_layout_text(const char *call, dn_assets *assets, dn_text_source source,
                                     const dn_text_style *style) {
    dn_full_style full;
    const dn_font *font = dn_layout_prepare(call, assets, &source, style, &full);

    return font ? dn_layout_make(call, font, source, &full) : NULL;
}

const dn_text_line *dn_layout_line_below(const dn_text_layout *layout, float y) {
    const dn_text_line *low = layout->lines;
    const dn_text_line *high = low + arrlen(layout->lines);

    while (low < high) {
        const dn_text_line *middle = low + (high - low) / 2;

        if (middle->corner.y > y) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }

    return low;
}
