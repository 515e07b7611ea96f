/* Breaking text into lines by the greedy, or first-fit, method. Lines may end where the Unicode
 * line breaking algorithm (UAX #14) allows, which libunibreak works out. */
#include "text/layout.h"

#include "core/array.h"

#include <math.h>

/* A measured width still fits after its caller has added and taken away some padding. */
static const float ROUNDING_SLACK = 1.0f / 64;

static dn_text_line line_of(int first, int end, float width) {
    return (dn_text_line){.first = first, .end = end, .width = width};
}

/* The line that a break before `end` would make. */
static dn_text_line line_broken_at(const dn_cluster *clusters, int first, int end, float width) {
    const dn_cluster *last = &clusters[end - 1];
    dn_text_line line = line_of(first, end, width);

    if (last->kind == DN_CLUSTER_SOFT_HYPHEN) {
        line.hyphenated = true;
        line.width = fmaxf(width, last->pen + last->reach);
    }

    return line;
}

/* Takes as many clusters as fit, up to the last place where Unicode allows a break. A word too long
 * for any line breaks where it overflows, and a line always takes its first letter. */
static dn_text_line fill_line(dn_cluster *clusters, int first, float wrap) {
    dn_text_line at_last_break = {0};
    float pen = clusters[first].overhang;
    float width = 0;
    int at = first;

    for (; clusters[at].kind != DN_CLUSTER_NEWLINE; at++) {
        dn_cluster *cluster = &clusters[at];

        if (cluster->may_start_line && width > 0) {
            dn_text_line line = line_broken_at(clusters, first, at, width);

            if (!line.hyphenated || line.width <= wrap + ROUNDING_SLACK) {
                at_last_break = line;
            }
        }

        if (cluster->kind == DN_CLUSTER_LETTER) {
            if (at > first && pen + cluster->reach > wrap + ROUNDING_SLACK) {
                return at_last_break.end > 0 ? at_last_break : line_of(first, at, width);
            }

            width = fmaxf(width, pen + cluster->reach);
        }

        cluster->pen = pen;
        pen += cluster->advance;
    }

    /* Spaces before a newline were typed on purpose, so they count as far as they fit. */
    clusters[at].pen = pen;
    return line_of(first, at + 1, fmaxf(width, fminf(pen, wrap)));
}

void dn_layout_wrap(dn_text_layout *layout) {
    arrclear(layout->lines);

    for (int first = 0; first < arrlen(layout->clusters);) {
        dn_text_line line = fill_line(layout->clusters, first, layout->style.wrap);

        arrput(layout->lines, line);
        first = line.end;
    }
}
