/* Strokes: thick lines through many points, with joins and caps, as triangles.
 *
 * A stroke is a ladder of ribs, each of which crosses it: a clear edge, a solid core, and a clear
 * edge again. The space between two ribs is filled. At a corner the inner ends of the ribs stay
 * where the two inner edges meet, while the outer ends fan out, so nothing is covered twice. */
#ifndef DUNLIN_RENDER_STROKE_H
#define DUNLIN_RENDER_STROKE_H

#include "render/brush.h"

/* A point of a stroke. Lengths are in pixels. */
typedef struct dn_knot {
    dn_vec2 at;
    float half;     /* of the width */
    float distance; /* from the start */
    dn_color color;
} dn_knot;

typedef struct dn_stroke_path {
    const dn_knot *knots; /* at least one, and each apart from the next */
    int count;
    dn_stroke stroke; /* with its dashes in pixels */
    uint32_t flags;   /* of its triangles */

    /* With a length, u grows by one over it, and v runs across. Without, uv spans the brush's box.
     */
    float texture_length;
} dn_stroke_path;

/* A mitre reaches at most this many half widths from its corner. */
#define DN_MITER_LIMIT 4.0f

float dn_stroke_length(const dn_stroke_path *path);

void dn_stroke_add(const dn_brush *brush, const dn_stroke_path *path);

/* The same, without its dashes. */
void dn_stroke_add_solid(const dn_brush *brush, const dn_stroke_path *path);

/* False only if no pixel is covered twice. The stroke must have one width. */
bool dn_stroke_may_overlap(const dn_stroke_path *path);

#endif
