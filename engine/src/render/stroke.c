#include "render/stroke.h"

#include <stdlib.h>

enum {
    RIB_POINTS = 4,
    ARC_STEP_LIMIT = 64,
    SEARCH_LIMIT = 512, /* the search for an overlap takes the square of the number of knots */
};

/* How far, in pixels, a round join or cap may stray from a true circle. */
static const float tolerance = 0.05f;

typedef struct ladder {
    const dn_brush *brush;
    const dn_stroke_path *path;
    dn_vertex last[RIB_POINTS];
    bool joins_up;    /* the next rib to the last */
    dn_vec2 leans[2]; /* on each side, its clear edge moves by this, and its core the other way */
} ladder;

/* Where one segment meets the next. */
typedef struct corner {
    dn_vec2 before, after; /* the outer normals of the two */
    dn_vec2 miter;         /* to where their outer edges meet, in half widths; zero if too far */
    float turn;            /* clockwise */
    bool fits;             /* their inner edges meet within half of each */
} corner;

static dn_vec2 left_of(dn_vec2 direction) {
    return (dn_vec2){direction.y, -direction.x};
}

static dn_vec2 opposite(dn_vec2 v) {
    return (dn_vec2){-v.x, -v.y};
}

/* From a knot to the next. */
static dn_vec2 segment_of(const dn_stroke_path *path, int index) {
    return dn_vec2_sub(path->knots[(index + 1) % path->count].at, path->knots[index].at);
}

static corner corner_at(const dn_stroke_path *path, int index) {
    dn_vec2 in = segment_of(path, (index + path->count - 1) % path->count);
    dn_vec2 out = segment_of(path, index);
    float in_length = sqrtf(dn_vec2_dot(in, in));
    float out_length = sqrtf(dn_vec2_dot(out, out));

    in = dn_vec2_scale(in, 1 / in_length);
    out = dn_vec2_scale(out, 1 / out_length);

    float sine = dn_cross(in, out);
    float cosine = dn_vec2_dot(in, out);
    float side = sine >= 0 ? 1 : -1;
    corner bend = {.before = dn_vec2_scale(left_of(in), side),
                   .after = dn_vec2_scale(left_of(out), side),
                   .turn = side * dn_atan2(fabsf(sine), cosine)};

    if (1 + cosine > 1e-3f) {
        float cut_back = (path->knots[index].half + 0.5f) * fabsf(sine) / (1 + cosine);

        bend.miter = dn_vec2_scale(dn_vec2_add(bend.before, bend.after), 1 / (1 + cosine));
        bend.fits = cut_back <= dn_min(in_length, out_length) / 2;
    }

    return bend;
}

static int arc_steps(float radius, float angle) {
    float step = sqrtf(8 * tolerance / (radius + 0.5f));
    return (int)dn_clamp(ceilf(fabsf(angle) / step), 1, ARC_STEP_LIMIT);
}

/* A join that turns too little to tell its kind is mitred, which takes the fewest triangles. */
static bool is_mitered(const dn_stroke_path *path, int index, const corner *bend) {
    float reach_squared = dn_vec2_dot(bend->miter, bend->miter);

    return reach_squared > 0 && reach_squared <= DN_MITER_LIMIT * DN_MITER_LIMIT &&
           (path->stroke.join == DN_JOIN_MITER ||
            arc_steps(path->knots[index].half, bend->turn) <= 1);
}

static void reach_rib(ladder *strip, const dn_vertex rib[RIB_POINTS]) {
    for (int i = 1; i < RIB_POINTS && strip->joins_up; i++) {
        dn_vertex corners[] = {strip->last[i - 1], rib[i - 1], rib[i], strip->last[i]};
        dn_pen_add_triangle_pair(strip->brush->canvas, corners, strip->path->flags);
    }

    memcpy(strip->last, rib, sizeof strip->last);
}

static float color_change(dn_color a, dn_color b) {
    int most = dn_max_int(dn_max_int(abs(a.r - b.r), abs(a.g - b.g)),
                          dn_max_int(abs(a.b - b.b), abs(a.a - b.a)));
    return (float)most / 255;
}

/* Where a ribbon's colour or width changes much from one rib to the next, two long triangles would
 * show a crease between them, so that space is cut into steps. */
static int steps_between(const dn_vertex *from, const dn_vertex *to) {
    const float most_steps = 12;
    const float shortest_step = 3;
    float before = dn_vec2_distance(from[0].position, from[RIB_POINTS - 1].position);
    float after = dn_vec2_distance(to[0].position, to[RIB_POINTS - 1].position);
    float change = dn_max(color_change(from[1].color, to[1].color),
                          fabsf(after - before) / dn_max(dn_max(after, before), 1));

    return (int)dn_min(ceilf(change * most_steps),
                       dn_vec2_distance(from[1].position, to[1].position) / shortest_step);
}

static void step_towards(ladder *strip, const dn_vertex rib[RIB_POINTS]) {
    dn_vertex from[RIB_POINTS], between[RIB_POINTS];
    memcpy(from, strip->last, sizeof from);

    for (int step = 1, steps = steps_between(from, rib); step < steps; step++) {
        float share = (float)step / (float)steps;

        for (int i = 0; i < RIB_POINTS; i++) {
            between[i] = (dn_vertex){dn_vec2_lerp(from[i].position, rib[i].position, share),
                                     dn_vec2_lerp(from[i].uv, rib[i].uv, share),
                                     dn_color_between(from[i].color, rib[i].color, share)};
        }

        reach_rib(strip, between);
    }
}

/* `left` and `right` are in half widths, and `spread` is the share of v that lies between them. */
static void add_rib(ladder *strip, const dn_knot *knot, dn_vec2 left, dn_vec2 right, float spread) {
    /* Under a pixel wide, it is only a ridge, which still has the area that it should. */
    float solid = dn_max(knot->half - 0.5f, 0);
    float clear = solid + dn_min(2 * knot->half, 1);
    float core = solid > 0 ? solid / knot->half : 0;
    const float reaches[RIB_POINTS] = {clear, solid, solid, clear};
    const float across[RIB_POINTS] = {-1, -core, core, 1};
    dn_vertex rib[RIB_POINTS];

    for (int i = 0; i < RIB_POINTS; i++) {
        dn_vec2 at = dn_vec2_add(knot->at, dn_vec2_scale(i < 2 ? left : right, reaches[i]));
        bool is_core = i == 1 || i == 2;
        dn_color color = is_core ? knot->color : (dn_color){0};
        float length = strip->path->texture_length;

        at = dn_vec2_add(at, is_core ? opposite(strip->leans[i / 2]) : strip->leans[i / 2]);
        rib[i] =
            length > 0
                ? (dn_vertex){at, {knot->distance / length, 0.5f + across[i] * spread / 2}, color}
                : dn_brush_vertex(strip->brush, at, color);
    }

    if (strip->joins_up && strip->path->texture_length > 0) {
        step_towards(strip, rib);
    }

    reach_rib(strip, rib);
}

static void add_corner_rib(ladder *strip, const dn_knot *knot, const corner *bend, dn_vec2 outer,
                           dn_vec2 inner) {
    add_rib(strip, knot, bend->turn >= 0 ? outer : inner, bend->turn >= 0 ? inner : outer, 1);
}

/* Its ribs lean towards each other, so that the fringe between them is a whole pixel wide. */
static void add_bevel(ladder *strip, const dn_knot *knot, const corner *bend, dn_vec2 inner) {
    dn_vec2 *lean = &strip->leans[bend->turn < 0];
    float amount = dn_tan(bend->turn / 4) * dn_clamp(knot->half - 0.5f, 0, 0.5f);

    *lean = dn_vec2_scale(left_of(bend->before), -amount);
    add_corner_rib(strip, knot, bend, bend->before, inner);
    *lean = dn_vec2_scale(left_of(bend->after), amount);
    add_corner_rib(strip, knot, bend, bend->after, inner);
    *lean = (dn_vec2){0, 0};
}

static void add_arc(ladder *strip, const dn_knot *knot, const corner *bend, dn_vec2 inner) {
    for (int i = 0, steps = arc_steps(knot->half, bend->turn); i <= steps; i++) {
        dn_vec2 outer = dn_vec2_rotate(bend->before, bend->turn * (float)i / (float)steps);
        add_corner_rib(strip, knot, bend, outer, inner);
    }
}

/* Where the inner edges do not meet in time, the two segments keep their square ends and overlap.
 */
static void add_join(ladder *strip, int index, const dn_knot *knot) {
    corner bend = corner_at(strip->path, index);
    dn_vec2 inner = opposite(bend.fits ? bend.miter : bend.before);
    bool mitered = is_mitered(strip->path, index, &bend);

    if (mitered && bend.fits) {
        add_corner_rib(strip, knot, &bend, bend.miter, inner);
    } else if (mitered) {
        add_corner_rib(strip, knot, &bend, bend.before, inner);
        add_corner_rib(strip, knot, &bend, bend.miter, inner);
        add_corner_rib(strip, knot, &bend, bend.after, inner);
    } else if (strip->path->stroke.join == DN_JOIN_ROUND) {
        add_arc(strip, knot, &bend, inner);
    } else {
        add_bevel(strip, knot, &bend, inner);
    }

    if (!bend.fits) {
        add_corner_rib(strip, knot, &bend, bend.after, opposite(bend.after));
    }
}

/* The ribs of a cap are added from its tip at the start, and towards its tip at the end. */
static void add_cap(ladder *strip, const dn_knot *knot, dn_vec2 segment, bool is_end) {
    dn_cap cap = strip->path->stroke.cap;
    dn_vec2 direction = dn_vec2_normalize(segment);
    dn_vec2 left = left_of(direction);
    dn_vec2 out = is_end ? direction : opposite(direction);
    int steps = cap == DN_CAP_ROUND ? arc_steps(knot->half, DN_PI / 2) : 1;
    float inset = dn_min(0.5f, dn_vec2_length(segment) / 2);

    for (int i = 0; i <= steps; i++, strip->joins_up = true) {
        int from_tip = is_end ? steps - i : i;

        if (cap == DN_CAP_ROUND) {
            dn_vec2 turn = dn_vec2_from_angle(DN_PI / 2 * (float)from_tip / (float)steps);
            dn_vec2 ahead = dn_vec2_scale(out, turn.x);
            dn_vec2 aside = dn_vec2_scale(left, turn.y);

            add_rib(strip, knot, dn_vec2_add(ahead, aside), dn_vec2_sub(ahead, aside), turn.y);
            continue;
        }

        dn_knot moved = *knot;
        float past = (cap == DN_CAP_SQUARE ? knot->half : 0) + (from_tip == 0 ? inset : -inset);

        moved.at = dn_vec2_add(knot->at, dn_vec2_scale(out, past));
        moved.distance += (is_end ? 1.0f : -1.0f) * dn_min(past, 0);
        moved.color = from_tip == 0 ? (dn_color){0} : knot->color;
        add_rib(strip, &moved, left, opposite(left), 1);
    }
}

float dn_stroke_length(const dn_stroke_path *path) {
    int last = path->count - 1;
    float closing = path->stroke.closed ? dn_vec2_length(segment_of(path, last)) : 0;

    return path->knots[last].distance + closing;
}

static void add_loop(ladder *strip) {
    const dn_stroke_path *path = strip->path;
    dn_knot first = path->knots[0];

    /* This only finds the rib to start from. */
    add_join(strip, 0, &first);
    strip->joins_up = true;

    for (int i = 1; i < path->count; i++) {
        add_join(strip, i, &path->knots[i]);
    }

    first.distance = dn_stroke_length(path);
    add_join(strip, 0, &first);
}

void dn_stroke_add_solid(const dn_brush *brush, const dn_stroke_path *path) {
    ladder strip = {.brush = brush, .path = path};
    int last = path->count - 1;
    dn_vec2 level = {1, 0};

    if (last == 0 && path->stroke.cap == DN_CAP_BUTT) {
        return;
    }

    if (last > 0 && path->stroke.closed) {
        add_loop(&strip);
        return;
    }

    add_cap(&strip, &path->knots[0], last > 0 ? segment_of(path, 0) : level, false);

    for (int i = 1; i < last; i++) {
        add_join(&strip, i, &path->knots[i]);
    }

    add_cap(&strip, &path->knots[last], last > 0 ? segment_of(path, last - 1) : level, true);
}

static float distance_to_segment(dn_vec2 point, dn_vec2 way) {
    float share = dn_clamp(dn_vec2_dot(point, way) / dn_vec2_dot(way, way), 0, 1);
    return dn_vec2_distance(point, dn_vec2_scale(way, share));
}

static bool come_within(const dn_stroke_path *path, int first, int second, float gap) {
    dn_vec2 a = segment_of(path, first);
    dn_vec2 b = segment_of(path, second);
    dn_vec2 to_b = dn_vec2_sub(path->knots[second].at, path->knots[first].at);
    dn_vec2 to_a = opposite(to_b);

    if (fabsf(to_b.x) > fabsf(a.x) + fabsf(b.x) + gap ||
        fabsf(to_b.y) > fabsf(a.y) + fabsf(b.y) + gap) {
        return false;
    }

    bool crosses = dn_cross(a, to_b) * dn_cross(a, dn_vec2_add(to_b, b)) < 0 &&
                   dn_cross(b, to_a) * dn_cross(b, dn_vec2_add(to_a, a)) < 0;

    return crosses || distance_to_segment(to_b, a) < gap || distance_to_segment(to_a, b) < gap ||
           distance_to_segment(dn_vec2_add(to_b, b), a) < gap ||
           distance_to_segment(dn_vec2_add(to_a, a), b) < gap;
}

/* `turned` is how far the stroke has turned, either way, by each segment. Two segments with less
 * than a right angle of turns between them lead away from each other, however near they are. */
static bool doubles_back(const dn_stroke_path *path, const float *turned, float gap) {
    bool closed = path->stroke.closed;
    int segments = closed ? path->count : path->count - 1;

    for (int i = 0; i < segments; i++) {
        for (int j = i + 2; j < (closed && i == 0 ? segments - 1 : segments); j++) {
            float between = turned[j] - turned[i];
            between = closed ? dn_min(between, turned[segments - 1] - between) : between;

            if (between >= DN_PI / 2 && come_within(path, i, j, gap)) {
                return true;
            }
        }
    }

    return false;
}

bool dn_stroke_may_overlap(const dn_stroke_path *path) {
    if (path->stroke.gap > 0) {
        float caps = path->stroke.cap == DN_CAP_BUTT ? 0 : 2 * path->knots[0].half;
        return path->count > 2 || path->stroke.closed || path->stroke.gap < caps + 1;
    }

    if (path->count < 2 || path->count > SEARCH_LIMIT) {
        return path->count > SEARCH_LIMIT;
    }

    bool closed = path->stroke.closed;
    float reach = !closed && path->stroke.cap == DN_CAP_SQUARE ? sqrtf(2) : 1;
    float turned[SEARCH_LIMIT] = {0};
    float total = 0;

    for (int i = closed ? 0 : 1; i < (closed ? path->count : path->count - 1); i++) {
        corner bend = corner_at(path, i);
        if (!bend.fits) {
            return true;
        }

        reach = is_mitered(path, i, &bend) ? dn_max(reach, dn_vec2_length(bend.miter)) : reach;
        total += fabsf(bend.turn);
        turned[i] = total;
    }

    return doubles_back(path, turned, 2 * reach * (path->knots[0].half + 0.5f));
}
