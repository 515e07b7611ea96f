/* Breaking text into lines by the greedy, or first-fit, method. Lines may end where the Unicode
 * line breaking algorithm (UAX #14) allows, which libunibreak works out. Lines are filled in the
 * order of the text, and then each is put in the order that it is shown in. */
#include "text/layout.h"

#include "core/array.h"

#include <math.h>

/* A measured width still fits after its caller has added and taken away some padding. */
static const float ROUNDING_SLACK = 1.0f / 64;

static dn_text_line line_of(int first, int end, float width) {
    return (dn_text_line){.first = first, .end = end, .width = width};
}

/* The line that a break before `end` would make. */
static dn_text_line line_broken_at(const dn_cluster *clusters, int first, int end, float pen,
                                   float width) {
    const dn_cluster *last = &clusters[end - 1];
    dn_text_line line = line_of(first, end, width);

    if (last->kind == DN_CLUSTER_SOFT_HYPHEN) {
        line.hyphenated = true;
        line.width = fmaxf(width, pen + last->reach);
    }

    return line;
}

/* Takes as many clusters as fit, up to the last place where Unicode allows a break. A word too long
 * for any line breaks where it overflows, and a line always takes its first letter. */
static dn_text_line fill_line(const dn_cluster *clusters, int first, float wrap) {
    dn_text_line at_last_break = {0};
    float pen = clusters[first].overhang;
    float width = 0;
    int at = first;

    for (; clusters[at].kind != DN_CLUSTER_NEWLINE; at++) {
        const dn_cluster *cluster = &clusters[at];

        if (cluster->may_start_line && width > 0) {
            dn_text_line line = line_broken_at(clusters, first, at, pen, width);

            if (!line.hyphenated || line.width <= wrap + ROUNDING_SLACK) {
                at_last_break = line;
            }
        }

        if (cluster->kind == DN_CLUSTER_LETTER && !cluster->is_in_ligature) {
            if (at > first && pen + cluster->reach > wrap + ROUNDING_SLACK) {
                return at_last_break.end > 0 ? at_last_break : line_of(first, at, width);
            }

            width = fmaxf(width, pen + cluster->reach);
        }

        pen += cluster->advance;
    }

    /* Spaces before a newline were typed on purpose, so they count as far as they fit. */
    return line_of(first, at + 1, fmaxf(width, fminf(pen, wrap)));
}

static bool is_blank(const dn_cluster *cluster) {
    return cluster->kind == DN_CLUSTER_SPACE ||
           (cluster->advance == 0 && cluster->first_glyph == cluster->end_glyph);
}

/* Blanks at the end of a line go to the end that its paragraph runs towards. */
static void order_line(dn_text_layout *layout, const dn_text_line *line) {
    bool trails = true;

    for (int i = line->end - 1; i >= line->first; i--) {
        dn_cluster *cluster = &layout->clusters[i];

        trails = trails && is_blank(cluster) && !cluster->is_in_ligature;
        cluster->level = trails ? cluster->paragraph_level : cluster->level;
        layout->levels[i] = cluster->level;
    }

    dn_bidi_reorder(layout->levels, line->first, line->end, layout->order);
}

/* It starts from the edge where the paragraph does, so that spaces hang past the other. */
static void place_clusters(dn_text_layout *layout, const dn_text_line *line) {
    const dn_cluster *first = &layout->clusters[line->first];
    bool is_reversed = dn_is_right_to_left(first->paragraph_level);
    float pen = first->overhang;

    for (int i = 0; i < line->end - line->first; i++) {
        int place = is_reversed ? line->end - 1 - i : line->first + i;
        dn_cluster *cluster = &layout->clusters[layout->order[place]];

        cluster->left = is_reversed ? line->width - pen - cluster->advance : pen;
        pen += cluster->advance;
    }
}

void dn_layout_wrap(dn_text_layout *layout) {
    arrclear(layout->lines);
    arrsetlen(layout->order, arrlenu(layout->clusters));

    for (int first = 0; first < arrlen(layout->clusters);) {
        dn_text_line line = fill_line(layout->clusters, first, layout->style.wrap);

        if (line.hyphenated) {
            layout->clusters[line.end - 1].advance = layout->clusters[line.end - 1].reach;
        }

        order_line(layout, &line);
        place_clusters(layout, &line);
        arrput(layout->lines, line);
        first = line.end;
    }
}
