/* Questions about a layout: its size, and where carets and selections go. */
#include "dunlin/text.h"

#include "core/array.h"
#include "core/refuse.h"
#include "text/decoration.h"
#include "text/label_cache.h"

#include <math.h>

static dn_vec2 measure_afresh(const dn_font *font, const char *text, const dn_full_style *style) {
    const dn_text_layout *layout =
        dn_layout_make("dn_text_measure", font, (dn_text_source){text, 0}, style);
    return layout ? layout->size : (dn_vec2){0};
}

dn_vec2 dn_text_measure(dn_assets *assets, const char *text, const dn_text_style *style) {
    dn_full_style full;
    dn_text_source source = {text, 0};
    const dn_font *font = dn_layout_prepare(__func__, assets, &source, style, &full);

    text = source.text;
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

int dn_text_length(dn_assets *assets, const char *text, const dn_text_style *style) {
    dn_full_style full;
    dn_text_source source = {text, 0};

    return dn_layout_prepare(__func__, assets, &source, style, &full)
               ? (int)dn_reveal_length(source.text)
               : 0;
}

/* From a place in a line to one in the text. Spaces that hang past the wrap width do not take the
 * caret with them. */
static float x_of(const dn_text_layout *layout, const dn_text_line *line, float place) {
    float limit = fmaxf(line->width, layout->style.wrap);
    return line->corner.x + dn_clamp(place, line->width - limit, limit);
}

static float edge_of(const dn_cluster *cluster, bool is_right) {
    return cluster->left + (is_right ? cluster->advance : 0);
}

/* Where the direction changes, the clusters on either side of a caret lie apart. It stays with the
 * one that is less deeply embedded, as in Pango, so that each gap in a line has its own offset. */
static float caret_x(const dn_text_layout *layout, const dn_text_line *line, int index) {
    const dn_cluster *cluster = &layout->clusters[index];

    if (index > line->first && cluster[-1].level < cluster->level) {
        return x_of(layout, line, edge_of(cluster - 1, !dn_is_right_to_left(cluster[-1].level)));
    }

    int level = cluster->level;

    if (index == line->first) {
        level = cluster->paragraph_level;
        cluster =
            &layout->clusters[layout->order[dn_is_right_to_left(level) ? line->end - 1 : index]];
    }

    return x_of(layout, line, edge_of(cluster, dn_is_right_to_left(level)));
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

    return (dn_rect){caret_x(layout, line, cluster), line->corner.y, 0, line->height};
}

static const dn_text_line *nearest_line(const dn_text_layout *layout, float y) {
    const dn_text_line *line = layout->lines;
    const dn_text_line *last = &arrlast(layout->lines);

    while (line < last && y >= (line[0].corner.y + line->height + line[1].corner.y) / 2) {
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
    float x = dn_clamp(point.x, -layout->size.x - layout->em, layout->size.x + layout->em);
    float least = INFINITY;
    int nearest = line->first;

    for (int i = line->first; i < line->end; i++) {
        float distance = fabsf(caret_x(layout, line, i) - x);

        if (distance <= least) {
            least = distance;
            nearest = i;
        }
    }

    return layout->clusters[nearest].offset;
}

typedef struct selection {
    int first, end; /* clusters */
    dn_rect *boxes;
    size_t capacity;
    size_t count;
} selection;

static void select_in_line(const dn_text_layout *layout, const dn_text_line *line,
                           selection *chosen) {
    const dn_cluster *leftmost = NULL;

    for (int place = line->first; place <= line->end; place++) {
        int index = place < line->end ? layout->order[place] : -1;

        if (index >= chosen->first && index < chosen->end) {
            leftmost = leftmost ? leftmost : &layout->clusters[index];
        } else if (leftmost) {
            const dn_cluster *rightmost = &layout->clusters[layout->order[place - 1]];
            float left = x_of(layout, line, leftmost->left);
            float right = x_of(layout, line, edge_of(rightmost, true));

            if (chosen->count < chosen->capacity) {
                chosen->boxes[chosen->count] =
                    (dn_rect){left, line->corner.y, right - left, line->height};
            }

            chosen->count++;
            leftmost = NULL;
        }
    }
}

size_t dn_text_selection(dn_assets *assets, const char *text, size_t start, size_t end,
                         const dn_text_style *style, dn_rect *boxes, size_t capacity) {
    if (!boxes && capacity > 0) {
        return DN_REFUSE("boxes is NULL");
    }

    const dn_text_layout *layout =
        dn_layout_text(__func__, assets, (dn_text_source){text, 0}, style);
    if (!layout) {
        return 0;
    }

    selection chosen = {cluster_at(layout, start < end ? start : end),
                        cluster_at(layout, start < end ? end : start), .capacity = capacity};
    chosen.boxes = boxes;

    for (int i = 0; i < arrlen(layout->lines) && layout->lines[i].first < chosen.end; i++) {
        if (layout->lines[i].end > chosen.first) {
            select_in_line(layout, &layout->lines[i], &chosen);
        }
    }

    return chosen.count;
}
