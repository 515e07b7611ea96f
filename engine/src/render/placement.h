/* Working out a quad's corners and texels from a dn_quad_desc, with the rounding to pixels that
 * view.h explains. What is inline is the inner loop of drawing sprites. */
#ifndef DUNLIN_RENDER_PLACEMENT_H
#define DUNLIN_RENDER_PLACEMENT_H

#include "render/atlas.h"
#include "render/quads.h"
#include "render/view.h"

/* Sets the corners and the source, and replaces the state with the flags for sampling. Returns
 * false if none of the quad can be seen. */
bool dn_quad_place(dn_quad *quad, const dn_view *view, const dn_bounds *bounds,
                   const dn_texture *texture, const dn_quad_desc *placement);

/* The region of a texture that `source` stands for. */
static inline const dn_rect *dn_source_or_whole(const dn_texture *texture, const dn_rect *source) {
    int zeros = dn_lanes_equal(dn_lanes_load(source), dn_lanes_all(0));
    return zeros == DN_ALL_LANES ? &texture->whole : source;
}

/* The same for a sprite's, where only DN_WHOLE_TEXTURE is the whole. */
static inline const dn_rect *dn_sprite_source(const dn_texture *texture, const dn_rect *source) {
    return source->w == DN_AUTO_ && source->h == DN_AUTO_ ? &texture->whole : source;
}

/* The box of a sprite whose pivot is at `offset`. Its size may be DN_SOURCE_SIZE. */
static inline dn_lanes dn_box_around(dn_vec2 size, dn_lanes source, dn_vec2 pivot, dn_vec2 offset) {
    dn_lanes extent = dn_lanes_twice(size);

    if (dn_lanes_equal(extent, dn_lanes_all(DN_AUTO_)) == DN_ALL_LANES) {
        extent = dn_lanes_highs(source, source);
    }

    dn_lanes corner =
        dn_lanes_sub(dn_lanes_twice(offset), dn_lanes_mul(dn_lanes_twice(pivot), extent));
    return dn_lanes_lows(corner, extent);
}

/* A box that is not rotated, ready to be put at any position. Its edges are those of the source's
 * left, top, right and bottom, so they run backwards where it is mirrored. */
typedef struct dn_upright {
    dn_lanes scale, shift;
    dn_lanes units;  /* the edges, from the position */
    dn_lanes pixels; /* the same for a moving quad, rounded and shifted */
} dn_upright;

static inline dn_lanes dn_edges_flip(dn_lanes edges, unsigned flip) {
    edges = flip & DN_FLIP_X ? dn_lanes_mirror(edges, edges) : edges;
    return flip & DN_FLIP_Y ? dn_lanes_swap(dn_lanes_mirror(edges, edges)) : edges;
}

static inline dn_upright dn_upright_of(const dn_view *view, dn_lanes box, unsigned flip) {
    dn_upright shape = {.scale = dn_lanes_all(view->scale), .shift = dn_lanes_twice(view->shift)};
    dn_lanes scaled = dn_lanes_mul(box, shape.scale);
    dn_lanes back = dn_lanes_snap(dn_lanes_sub(dn_lanes_all(0), scaled));

    /* The size is rounded up, so that the parts of one moving thing leave no gap. */
    dn_lanes size = dn_lanes_snap(dn_lanes_add(dn_lanes_abs(scaled), dn_lanes_all(0.48f)));
    dn_lanes start = dn_lanes_sub(shape.shift, dn_lanes_lows(back, back));
    dn_lanes reach = dn_lanes_highs(dn_lanes_all(0), dn_lanes_with_sign(size, box));

    shape.units = dn_edges_flip(dn_lanes_edges(box), flip);
    shape.pixels = dn_edges_flip(dn_lanes_add(start, reach), flip);
    return shape;
}

/* Its width and height in pixels, before rounding. */
static inline dn_lanes dn_upright_extent(const dn_upright *shape) {
    return dn_lanes_mul(dn_lanes_extent(shape->units), shape->scale);
}

/* Its edges in pixels. `position` is x, y, x, y. */
static inline dn_lanes dn_upright_at(const dn_upright *shape, dn_lanes position, bool moving) {
    if (moving) {
        return dn_lanes_add(dn_lanes_snap(dn_lanes_mul(position, shape->scale)), shape->pixels);
    }

    dn_lanes edges = dn_lanes_mul(dn_lanes_add(position, shape->units), shape->scale);
    return dn_lanes_add(dn_lanes_snap(edges), shape->shift);
}

static inline void dn_quad_set_edges(dn_quad *quad, dn_lanes edges) {
    dn_lanes swapped = dn_lanes_swap(edges);

    dn_lanes_store(&quad->corners[0], dn_lanes_corners(edges, edges));
    dn_lanes_store(&quad->corners[2], dn_lanes_corners(swapped, swapped));
}

/* How a linear texture's `region` must be sampled, to cover `pixels`. */
static inline uint32_t dn_linear_flags(const dn_texture *texture, dn_lanes region,
                                       dn_lanes pixels) {
    int same_size = dn_lanes_equal(dn_lanes_extent(region), pixels);
    if ((same_size & dn_lanes_equal(dn_lanes_snap(region), region)) == DN_ALL_LANES) {
        return 0;
    }

    /* A whole texture is guarded by its padding. */
    bool whole = dn_lanes_equal(region, dn_lanes_load(&texture->whole)) == DN_ALL_LANES;
    return whole || texture->page->repeat ? DN_QUAD_LINEAR : DN_QUAD_LINEAR | DN_QUAD_CLAMP;
}

/* How a quad reads its page. */
typedef struct dn_sampling {
    dn_lanes texels;
    uint32_t flags;
    bool empty;
} dn_sampling;

/* `region` is the edges of region of the texture. `pixels` is the extent of an upright quad, or
 * else zero. */
static inline dn_sampling dn_sampling_of(const dn_texture *texture, dn_lanes region,
                                         dn_lanes pixels) {
    dn_lanes area = dn_lanes_load(&texture->area);
    dn_sampling sampling = {.texels = dn_lanes_add(region, dn_lanes_lows(area, area))};

    if (texture->linear) {
        sampling.flags = dn_linear_flags(texture, region, pixels);
    } else {
        /* A pixel whose centre lies on the quad's edge must not take a neighbour's texel. */
        const float inset = 1.0f / 64;

        sampling.texels = dn_lanes_add(sampling.texels, dn_lanes_of(inset, inset, -inset, -inset));
        sampling.flags = DN_QUAD_NEAREST;
    }

    sampling.empty = dn_lanes_less(sampling.texels, dn_lanes_swap(sampling.texels)) != DN_LOW_LANES;
    return sampling;
}

static inline void dn_quad_set_texels(dn_quad *quad, dn_lanes texels) {
    dn_lanes_store((char *)quad + offsetof(dn_quad, u0), texels);
}

/* The edges of what a source rectangle holds of a texture that does not repeat. */
static inline dn_lanes dn_source_within(const dn_texture *texture, dn_lanes source) {
    dn_lanes whole = dn_lanes_load(&texture->whole);
    dn_lanes edges = dn_lanes_max(dn_lanes_all(0), dn_lanes_edges(source));

    return dn_lanes_min(dn_lanes_highs(whole, whole), edges);
}

#endif
