#include "render/placement.h"

/* Farther than this, a float cannot tell texels apart. */
static const float repeat_limit = 1 << 22;

static bool is_upright(const dn_affine *pose) {
    return pose->x_axis.y == 0 && pose->y_axis.x == 0;
}

/* An upright placement's box, scaled by its pose. */
static dn_lanes scaled_box(const dn_quad_desc *placement) {
    dn_vec2 scale = {placement->pose.x_axis.x, placement->pose.y_axis.y};
    return dn_lanes_mul(dn_lanes_load(&placement->box), dn_lanes_twice(scale));
}

/* Moves the position, and an upright picture's corner, onto whole world pixels. */
static dn_quad_desc on_whole_units(dn_quad_desc placement) {
    dn_affine *pose = &placement.pose;

    pose->origin = (dn_vec2){dn_snap(pose->origin.x), dn_snap(pose->origin.y)};

    if (is_upright(pose)) {
        dn_lanes_store(&placement.box, scaled_box(&placement));
        placement.box.x = -dn_snap(-placement.box.x);
        placement.box.y = -dn_snap(-placement.box.y);
        pose->x_axis.x = 1;
        pose->y_axis.y = 1;
    }

    return placement;
}

/* a * xs + b * ys + c, for each of four points. */
static dn_lanes combine(float a, dn_lanes xs, float b, dn_lanes ys, float c) {
    dn_lanes sum =
        dn_lanes_add(dn_lanes_mul(dn_lanes_all(a), xs), dn_lanes_mul(dn_lanes_all(b), ys));
    return dn_lanes_add(sum, dn_lanes_all(c));
}

/* Goes through the world, so that neighbours that meet there get exactly the same corners. */
static void set_turned_corners(dn_quad *quad, const dn_view *view, const dn_quad_desc *placement) {
    const dn_affine *pose = &placement->pose;
    dn_vec2 turn = dn_vec2_scale(view->turn, view->scale);
    dn_vec2 shift = view->shift;

    /* Moving by whole pixels, as the camera does, keeps a followed sprite steady. */
    if (placement->moving && view->upright) {
        dn_vec2 scaled = dn_vec2_scale(pose->origin, view->scale);

        shift.x += dn_snap(scaled.x) - scaled.x;
        shift.y += dn_snap(scaled.y) - scaled.y;
    }

    dn_bounds box;
    dn_lanes_store(&box,
                   dn_edges_flip(dn_lanes_edges(dn_lanes_load(&placement->box)), placement->flip));

    dn_lanes own_xs = dn_lanes_of(box.left, box.right, box.right, box.left);
    dn_lanes own_ys = dn_lanes_of(box.top, box.top, box.bottom, box.bottom);
    dn_lanes world_xs = combine(pose->x_axis.x, own_xs, pose->y_axis.x, own_ys, pose->origin.x);
    dn_lanes world_ys = combine(pose->x_axis.y, own_xs, pose->y_axis.y, own_ys, pose->origin.y);
    dn_lanes xs = combine(turn.x, world_xs, -turn.y, world_ys, shift.x);
    dn_lanes ys = combine(turn.y, world_xs, turn.x, world_ys, shift.y);

    dn_lanes_store(&quad->corners[0], dn_lanes_zip(xs, ys));
    dn_lanes_store(&quad->corners[2], dn_lanes_zip(dn_lanes_swap(xs), dn_lanes_swap(ys)));
}

/* The edges of the texels to show. */
static dn_lanes region_of(const dn_texture *texture, dn_rect source) {
    if (texture->placeholder) {
        return dn_lanes_load(&texture->whole);
    }

    if (!texture->page->repeat) {
        return dn_source_within(texture, dn_lanes_load(&source));
    }

    /* Moved by whole textures to start in the first, where floats are finest. */
    source.x -= floorf(source.x / texture->area.w) * texture->area.w;
    source.y -= floorf(source.y / texture->area.h) * texture->area.h;

    dn_lanes edges = dn_lanes_max(dn_lanes_all(0), dn_lanes_edges(dn_lanes_load(&source)));
    return dn_lanes_min(dn_lanes_all(repeat_limit), edges);
}

bool dn_quad_place(dn_quad *quad, const dn_view *view, const dn_bounds *bounds,
                   const dn_texture *texture, const dn_quad_desc *placement) {
    dn_quad_desc exact;
    if (view->pixel_exact) {
        exact = on_whole_units(*placement);
        placement = &exact;
    }

    dn_lanes pixels = dn_lanes_all(0);
    bool visible;

    if (view->upright && is_upright(&placement->pose)) {
        dn_upright shape = dn_upright_of(view, scaled_box(placement), placement->flip);
        dn_lanes edges =
            dn_upright_at(&shape, dn_lanes_twice(placement->pose.origin), placement->moving);

        dn_quad_set_edges(quad, edges);
        visible = dn_edges_visible(edges, dn_lanes_load(bounds));
        pixels = dn_upright_extent(&shape);
    } else {
        set_turned_corners(quad, view, placement);
        visible = dn_corners_visible(quad->corners, bounds);
    }

    /* Moving corners instead of texels reverses the order: the diagonal flip comes last here. */
    if (placement->flip & DN_FLIP_DIAGONAL) {
        dn_vec2 held = quad->corners[1];

        quad->corners[1] = quad->corners[3];
        quad->corners[3] = held;
        pixels = dn_lanes_all(0);
    }

    dn_sampling sampling = dn_sampling_of(texture, region_of(texture, placement->source), pixels);
    dn_quad_set_texels(quad, sampling.texels);
    quad->state = sampling.flags;
    return visible && !sampling.empty;
}
