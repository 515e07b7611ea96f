/* Cutting a stroke into dashes, each of which is a short stroke of its own. */
#include "core/array.h"
#include "render/stroke.h"

enum {
    DASH_LIMIT = 1 << 16 /* a stroke with more is drawn solid */
};

/* The first knot comes again at the end of a closed stroke. */
static dn_knot knot_at(const dn_stroke_path *path, int index) {
    dn_knot knot = path->knots[index % path->count];

    knot.distance = index == path->count ? dn_stroke_length(path) : knot.distance;
    return knot;
}

static dn_knot knot_between(const dn_stroke_path *path, int segment, float distance) {
    dn_knot from = knot_at(path, segment);
    dn_knot to = knot_at(path, segment + 1);
    float share = (distance - from.distance) / dn_max(to.distance - from.distance, 1e-6f);

    return (dn_knot){dn_vec2_lerp(from.at, to.at, share), dn_lerp(from.half, to.half, share),
                     distance, dn_color_between(from.color, to.color, share)};
}

static void add_to_dash(dn_canvas *canvas, dn_knot knot) {
    if (arrlen(canvas->dash) == 0 || dn_points_apart(arrlast(canvas->dash).at, knot.at)) {
        arrput(canvas->dash, knot);
    }
}

/* `segment` is one at or before the start. Returns the one in which it ends. */
static int add_dash(const dn_brush *brush, const dn_stroke_path *path, int segment, float start,
                    float end) {
    dn_canvas *canvas = brush->canvas;

    while (knot_at(path, segment + 1).distance < start) {
        segment++;
    }

    arrclear(canvas->dash);
    add_to_dash(canvas, knot_between(path, segment, start));

    while (knot_at(path, segment + 1).distance < end) {
        add_to_dash(canvas, knot_at(path, ++segment));
    }

    add_to_dash(canvas, knot_between(path, segment, end));

    dn_stroke_path dash = *path;
    dash.knots = canvas->dash;
    dash.count = (int)arrlen(canvas->dash);
    dash.stroke.closed = false;
    dn_stroke_add_solid(brush, &dash);
    return segment;
}

void dn_stroke_add(const dn_brush *brush, const dn_stroke_path *path) {
    float length = dn_stroke_length(path);
    float period = dn_min(path->stroke.dash + path->stroke.gap, 2 * length);

    if (path->stroke.gap == 0 || length >= period * DASH_LIMIT) {
        dn_stroke_add_solid(brush, path);
        return;
    }

    for (int i = 0, segment = 0; (float)i * period <= length; i++) {
        float start = (float)i * period;
        segment = add_dash(brush, path, segment, start, dn_min(start + path->stroke.dash, length));
    }
}
