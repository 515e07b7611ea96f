/* Questions about a layout: its size, and where carets go. */
#include "dunlin/text.h"

#include "core/array.h"
#include "text/label_cache.h"

#include <math.h>

static dn_vec2 measure_afresh(const dn_font *font, const char *text, const dn_full_style *style) {
    const dn_text_layout *layout =
        dn_layout_make("dn_text_measure", font, (dn_text_source){text, 0}, style);
    return layout ? layout->size : (dn_vec2){0};
}

dn_vec2 dn_text_measure(dn_assets *assets, const char *text, const dn_text_style *style) {
    dn_full_style full;
    const dn_font *font = dn_layout_prepare(__func__, assets, text, style, &full);

    if (!font || !dn_is_short_text(text)) {
        return font ? measure_afresh(font, text, &full) : (dn_vec2){0};
    }

    dn_label_key key = dn_label_key_of(font, &full, 0, text);
    dn_label *label = dn_label_cache_find(font->label_cache, &key);

    if (!label) {
        label = dn_label_cache_add(font->label_cache, &key, 0);
        label->size = measure_afresh(font, text, &full);
    }

    return label->size;
}

/* Spaces that hang past the wrap width do not take the caret with them. */
static float caret_x(const dn_text_layout *layout, const dn_text_line *line, int cluster) {
    float limit = fmaxf(line->width, layout->style.wrap);
    return line->corner.x + fminf(layout->clusters[cluster].pen, limit);
}

/* The last cluster that starts at or before a byte. */
static int cluster_at(const dn_text_layout *layout, size_t offset) {
    int low = 0;
    int high = (int)arrlen(layout->clusters) - 1;

    while (low < high) {
        int middle = high - (high - low) / 2;

        if (layout->clusters[middle].offset > offset) {
            high = middle - 1;
        } else {
            low = middle;
        }
    }

    return low;
}

dn_rect dn_text_caret(dn_assets *assets, const char *text, size_t offset,
                      const dn_text_style *style) {
    const dn_text_layout *layout =
        dn_layout_text(__func__, assets, (dn_text_source){text, 0}, style);
    if (!layout) {
        return (dn_rect){0};
    }

    int cluster = cluster_at(layout, offset);
    const dn_text_line *line = layout->lines;
    while (line->end <= cluster) {
        line++;
    }

    return (dn_rect){caret_x(layout, line, cluster), line->corner.y, 0, layout->line_height};
}

static const dn_text_line *nearest_line(const dn_text_layout *layout, float y) {
    const dn_text_line *line = layout->lines;
    const dn_text_line *last = &arrlast(layout->lines);

    while (line < last && y >= (line[0].corner.y + layout->line_height + line[1].corner.y) / 2) {
        line++;
    }

    return line;
}

size_t dn_text_offset_at(dn_assets *assets, const char *text, dn_vec2 point,
                         const dn_text_style *style) {
    const dn_text_layout *layout =
        dn_layout_text(__func__, assets, (dn_text_source){text, 0}, style);
    if (!layout) {
        return 0;
    }

    const dn_text_line *line = nearest_line(layout, point.y);
    int cluster = line->first;

    while (cluster + 1 < line->end &&
           point.x >= (caret_x(layout, line, cluster) + caret_x(layout, line, cluster + 1)) / 2) {
        cluster++;
    }

    return layout->clusters[cluster].offset;
}
