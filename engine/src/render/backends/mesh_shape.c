/* A dn_smooth_box as triangles: a solid inside, and a fringe, one pixel wide, that fades out. */
#include "render/backends/coverage.h"
#include "render/backends/mesh.h"
#include "render/contour.h"

enum {
    ARC_POINT_LIMIT = 128, /* for a quarter of a turn */
    RING_LIMIT = 8 * ARC_POINT_LIMIT,
};

/* Points in the shape's own pixels. */
typedef struct ring {
    int count;
    dn_vec2 points[RING_LIMIT];
} ring;

typedef struct tracer {
    dn_mesh *mesh;
    dn_affine to_target;
    dn_vec2 uv;
    dn_color color;
    float opacity;
} tracer;

/* Returns the index of the first of its vertices. */
static int add_ring(const tracer *out, const ring *contour, bool solid) {
    int first = dn_mesh_size(out->mesh);

    for (int i = 0; i < contour->count; i++) {
        dn_vec2 position = dn_affine_apply(out->to_target, contour->points[i]);
        dn_mesh_add_vertex(out->mesh,
                           (dn_vertex){position, out->uv, solid ? out->color : (dn_color){0}});
    }

    return first;
}

static void join_rings(dn_mesh *mesh, int first, int second, int count) {
    for (int i = 0, before = count - 1; i < count; before = i++) {
        dn_mesh_join(mesh, first + before, second + before, second + i);
        dn_mesh_join(mesh, first + before, second + i, first + i);
    }
}

/* Works inwards from both ends, which suits a convex ring and an arc alike. */
static void fill_ring(dn_mesh *mesh, int first, int count) {
    for (int low = first, high = first + count - 1; low + 1 < high; low++, high--) {
        dn_mesh_join(mesh, low, low + 1, high - 1);
        dn_mesh_join(mesh, low, high - 1, high);
    }
}

/* Enough for a quarter of a turn to stay within a fiftieth of a pixel of the true arc. */
static int arc_points_for(dn_vec2 radii) {
    float radius = dn_max(radii.x, radii.y);
    return radius > 0 ? (int)dn_min(4 * sqrtf(radius + 0.5f) + 2, ARC_POINT_LIMIT) : 1;
}

/* The contour `inset` pixels inside a box, clockwise from the lower right corner. `arc` is unit
 * vectors from right to down. */
static void trace(ring *contour, dn_rounded_box box, float inset, const ring *arc) {
    box =
        dn_rounded_box_inset(box, (dn_vec2){dn_min(inset, box.half.x), dn_min(inset, box.half.y)});

    int count = arc->count;
    dn_vec2 radii = count > 1 ? box.radii : (dn_vec2){0, 0};
    contour->count = 4 * count;

    for (int i = 0; i < count; i++) {
        dn_vec2 point = {box.half.x - radii.x * (1 - arc->points[i].x),
                         box.half.y - radii.y * (1 - arc->points[i].y)};

        contour->points[i] = point;
        contour->points[2 * count - 1 - i] = (dn_vec2){-point.x, point.y};
        contour->points[2 * count + i] = (dn_vec2){-point.x, -point.y};
        contour->points[4 * count - 1 - i] = (dn_vec2){point.x, -point.y};
    }
}

static void trace_arc(ring *contour, dn_vec2 half, float start, float sweep, int count) {
    contour->count = count;

    for (int i = 0; i < count; i++) {
        float share = (float)i / (float)dn_max_int(count - 1, 1);
        contour->points[i] = dn_ellipse_point(half, start + sweep * share);
    }
}

/* Adds the fringe along a box's edge, and returns the index of its solid side. */
static int add_edge(const tracer *out, dn_rounded_box box, float solid_inset, const ring *arc) {
    ring contour;

    trace(&contour, box, -solid_inset, arc);
    int clear = add_ring(out, &contour, false);

    trace(&contour, box, solid_inset, arc);
    int solid = add_ring(out, &contour, true);

    join_rings(out->mesh, solid, clear, contour.count);
    return solid;
}

static void add_whole(const tracer *out, const dn_shape_form *form) {
    ring arc;
    trace_arc(&arc, (dn_vec2){1, 1}, 0, DN_PI / 2, arc_points_for(form->outer.radii));

    int outer = add_edge(out, form->outer, 0.5f, &arc);

    if (dn_box_strength(&form->hole) > 0) {
        join_rings(out->mesh, outer, add_edge(out, form->hole, -0.5f, &arc), 4 * arc.count);
    } else {
        fill_ring(out->mesh, outer, 4 * arc.count);
    }
}

/* Moves the solid contour's two straight sides outwards, until neighbours that meet half-way across
 * their fringes add up to their opacity, as they do by dn_side_coverage. */
static void thicken_sides(ring *solid, const dn_shape_form *form, int rim_count, float opacity) {
    float share = 1 - sqrtf(1 - opacity);
    dn_vec2 before = {form->first.y * share / 2, -form->first.x * share / 2};
    dn_vec2 after = {-form->last.y * share / 2, form->last.x * share / 2};
    dn_vec2 *points = solid->points;
    int last = solid->count - 1;

    points[0] = dn_vec2_add(points[0], before);
    points[rim_count - 1] = dn_vec2_add(points[rim_count - 1], after);

    if (last == rim_count) {
        points[last] = dn_vec2_scale(points[last], 1 - share);
    } else {
        points[rim_count] = dn_vec2_add(points[rim_count], after);
        points[last] = dn_vec2_add(points[last], before);
    }
}

/* Where the sides are close together, the contour that runs between them turns further from the
 * centre than dn_contour_offset lets it. */
static void sharpen_centre(ring *contour, const dn_shape_form *form) {
    float opening = dn_vec2_distance(form->first, form->last);
    dn_vec2 between = dn_vec2_normalize(dn_vec2_add(form->first, form->last));
    float radius = dn_min(form->outer.half.x, form->outer.half.y);

    if (opening < 0.5f) {
        contour->points[contour->count - 1] =
            dn_vec2_scale(between, 1 / dn_max(opening, 1 / radius));
    }
}

static void add_part(const tracer *out, const dn_shape_form *form, float start) {
    float quarters = form->sweep / (DN_PI / 2);
    int count = (int)((float)arc_points_for(form->outer.radii) * quarters);
    bool hollow = dn_box_strength(&form->hole) > 0;
    ring edge, contour;

    count = dn_clamp_int(count + 1, 2, RING_LIMIT / 2);
    trace_arc(&edge, form->outer.half, start, form->sweep, count);

    /* The way back is through the centre, or along the hole on the same rays. */
    for (int i = count - 1; i >= (hollow ? 0 : count - 1); i--) {
        dn_vec2 ray = edge.points[i];
        dn_vec2 hole = form->hole.half;
        float share = hollow ? 1 / dn_vec2_length((dn_vec2){ray.x / hole.x, ray.y / hole.y}) : 0;

        edge.points[edge.count++] = dn_vec2_scale(ray, share);
    }

    contour.count = edge.count;
    dn_contour_offset(edge.points, edge.count, 0.5f, contour.points);
    if (!hollow && form->sweep > DN_PI) {
        sharpen_centre(&contour, form);
    }

    int clear = add_ring(out, &contour, false);

    dn_contour_offset(edge.points, edge.count, -0.5f, contour.points);
    if (!hollow && form->sweep < DN_PI) {
        sharpen_centre(&contour, form);
    }

    thicken_sides(&contour, form, count, out->opacity);
    int solid = add_ring(out, &contour, true);

    join_rings(out->mesh, solid, clear, edge.count);

    if (hollow) {
        fill_ring(out->mesh, solid, edge.count);
    }

    for (int i = 1; !hollow && i < count; i++) {
        dn_mesh_join(out->mesh, solid + count, solid + i - 1, solid + i);
    }
}

void dn_mesh_add_shape(dn_mesh *mesh, const dn_quad *quad, const dn_batch *batch) {
    const dn_vec2 *corners = quad->shape.corners;
    dn_shape_form form = dn_shape_form_of(&quad->shape);
    dn_vec2 size = {2 * form.outer.half.x + 1, 2 * form.outer.half.y + 1};
    float strength = dn_box_strength(&form.outer);

    tracer out = {
        .mesh = mesh,
        .to_target = {dn_vec2_scale(dn_vec2_sub(corners[1], corners[0]), 1 / size.x),
                      dn_vec2_scale(dn_vec2_sub(corners[3], corners[0]), 1 / size.y),
                      dn_vec2_lerp(corners[0], corners[2], 0.5f)},
        .uv = dn_mesh_uv(batch->page, batch->white),
        .color = dn_quad_paint(quad, dn_color_fade(quad->shape.color, strength)),
    };

    if (strength > 0 && form.sweep > 0) {
        out.opacity = dn_shape_opacity(batch, out.color);
        add_part(&out, &form, quad->shape.start);
    } else if (strength > 0) {
        add_whole(&out, &form);
    }
}
