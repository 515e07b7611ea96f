#include "text/layout.h"

#include "core/array.h"
#include "core/refuse.h"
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

static bool is_length(float value) {
    return value >= 0 && value <= LENGTH_LIMIT;
}

/* What is wrong with a style, or NULL. */
static const char *find_fault(const dn_full_style *style) {
    if (!is_length(style->size) || !is_length(style->line_spacing) || !is_length(style->outline)) {
        return "size, line_spacing and outline must be from 0 to 1000000";
    }

    if (!(style->wrap >= 0)) {
        return "wrap must be zero or more";
    }

    if (!isfinite(style->shadow.x) || !isfinite(style->shadow.y) || !isfinite(style->fade)) {
        return "shadow and fade must be finite";
    }

    if ((unsigned)style->align > DN_TEXT_RIGHT || (unsigned)style->valign > DN_TEXT_BOTTOM) {
        return "align or valign is unknown";
    }

    if ((unsigned)style->direction > DN_TEXT_RIGHT_TO_LEFT) {
        return "direction is unknown";
    }

    if (style->run_count < 0 || (style->run_count > 0 && !style->runs)) {
        return "runs must hold run_count runs";
    }

    return NULL;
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
    };
}

/* Spacing goes only between lines, so the box holds the first and last whole however tight. */
static void align_lines(dn_text_layout *layout) {
    const dn_full_style *style = &layout->style;
    float pitch = layout->line_height * style->line_spacing;
    int count = (int)arrlen(layout->lines);

    layout->size = (dn_vec2){0, pitch * (float)(count - 1) + layout->line_height};
    float top = -layout->size.y * (float)style->valign / 2;

    for (int i = 0; i < count; i++) {
        dn_text_line *line = &layout->lines[i];

        line->corner = (dn_vec2){-line->width * (float)style->align / 2, top + pitch * (float)i};
        layout->size.x = fmaxf(layout->size.x, line->width);
    }
}

static const dn_text_layout *lay_out(const dn_font *font, const char *text, size_t size,
                                     const dn_full_style *style) {
    dn_text_layout *layout = font->layout;
    layout->style = *style;
    layout->em = dn_face_fit_size(font->face, style->size);
    layout->baseline = font->face->baseline * layout->em;
    layout->line_height = font->face->line_height * layout->em;

    dn_layout_itemize(layout, font, text, size);
    dn_layout_shape(layout, font);
    dn_layout_wrap(layout);
    align_lines(layout);
    return layout;
}

const dn_font *dn_layout_prepare(const char *call, dn_assets *assets, const char *text,
                                 const dn_text_style *style, dn_full_style *full) {
    static const dn_text_style plain = {0};
    style = style ? style : &plain;

    if (!assets || !text) {
        dn_refuse(call, "%s is NULL", assets ? "text" : "assets");
        return NULL;
    }

    *full = with_defaults(style);
    const char *fault = find_fault(full);
    if (fault) {
        dn_refuse(call, "%s", fault);
        return NULL;
    }

    const dn_font *font = dn_assets_get(assets, "font", style->font);
    return font && font->face ? font : NULL;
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
    const dn_font *font = dn_layout_prepare(call, assets, source.text, style, &full);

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
