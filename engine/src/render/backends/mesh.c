#include "render/backends/mesh.h"

#include <math.h>

/* A stretch of one axis: from `start` to `end` of the quad (0 to 1), it shows these texels. */
typedef struct span {
    float start, end;
    float first, last;
} span;

typedef struct spans {
    int count;
    span items[DN_MESH_REPEAT_LIMIT];
} spans;

/* Cuts only from `low` to `high` of the quad (0 to 1), since a background may be vast. */
static void cut_repeats(spans *out, float first, float last, float period, float low, float high) {
    float skipped = floorf(dn_lerp(first, last, dn_clamp(low, 0, 1)) / period);
    float end = ceilf(dn_lerp(first, last, dn_clamp(high, 0, 1)) / period);
    float step = period * dn_max((end - skipped) / DN_MESH_REPEAT_LIMIT, 1);

    out->count = (int)dn_min(dn_max(end - skipped, 0), DN_MESH_REPEAT_LIMIT);

    for (int i = 0; i < out->count; i++) {
        float base = skipped * period + (float)i * step;
        float from = dn_max(first, base);
        float to = dn_min(last, base + step);

        out->items[i] = (span){(from - first) / (last - first), (to - first) / (last - first),
                               from - base, dn_min(to - base, period)};
    }
}

/* The part of a quad, from 0 to 1 each way, that lies within a clip. */
static dn_rect region_in_view(const dn_picture *quad, dn_irect clip) {
    const dn_vec2 *corners = quad->corners;
    dn_affine place = {dn_vec2_sub(corners[1], corners[0]), dn_vec2_sub(corners[3], corners[0]),
                       corners[0]};
    dn_affine back;

    if (!dn_affine_invert(place, &back)) {
        return (dn_rect){0};
    }

    /* A pixel to spare covers rounding. */
    dn_rect around = dn_irect_to_rect((dn_irect){clip.x - 1, clip.y - 1, clip.w + 2, clip.h + 2});
    dn_vec2 middle =
        dn_affine_apply(back, (dn_vec2){around.x + around.w / 2, around.y + around.h / 2});
    float width = fabsf(back.x_axis.x) * around.w + fabsf(back.y_axis.x) * around.h;
    float height = fabsf(back.x_axis.y) * around.w + fabsf(back.y_axis.y) * around.h;

    return (dn_rect){middle.x - width / 2, middle.y - height / 2, width, height};
}

/* The outer half texels hold their colour instead of blending with their neighbours. Unless they
 * cover about a pixel, it is enough to leave them out. */
static void cut_clamped(spans *out, float first, float last, float pixels) {
    float half = dn_min(0.5f, (last - first) / 2);
    float share = half / (last - first);

    out->count = 1;
    out->items[0] = (span){0, 1, first + half, last - half};

    if (share * pixels >= 1) {
        out->count = 3;
        out->items[0] = (span){0, share, first + half, first + half};
        out->items[1] = (span){share, 1 - share, first + half, last - half};
        out->items[2] = (span){1 - share, 1, last - half, last - half};
    }
}

static void add_piece(dn_mesh *mesh, const dn_vec2 corners[4], const dn_page *page, span across,
                      span down, dn_color color) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    int first = dn_mesh_size(mesh);
    dn_vertex *vertices = arraddnptr(mesh->vertices, 4);
    int *indices = arraddnptr(mesh->indices, 6);
    dn_vec2 start = dn_mesh_uv(page, (dn_vec2){across.first, down.first});
    dn_vec2 end = dn_mesh_uv(page, (dn_vec2){across.last, down.last});

    vertices[0] = (dn_vertex){corners[0], start, color};
    vertices[1] = (dn_vertex){corners[1], {end.x, start.y}, color};
    vertices[2] = (dn_vertex){corners[2], end, color};
    vertices[3] = (dn_vertex){corners[3], {start.x, end.y}, color};

    for (int i = 0; i < 6; i++) {
        indices[i] = first + order[i];
    }
}

/* Gives the ends exactly, so that neighbouring quads still meet. */
static dn_vec2 between(dn_vec2 from, dn_vec2 to, float share) {
    return share == 1 ? to : dn_vec2_lerp(from, to, share);
}

static dn_vec2 point_in(const dn_picture *quad, float across, float down) {
    return between(between(quad->corners[0], quad->corners[1], across),
                   between(quad->corners[3], quad->corners[2], across), down);
}

static void add_cut(dn_mesh *mesh, const dn_picture *quad, const dn_batch *batch, dn_color color) {
    const dn_page *page = batch->page;
    spans columns, rows;

    if (page->repeat) {
        dn_rect seen = region_in_view(quad, batch->clip);
        cut_repeats(&columns, quad->u0, quad->u1, (float)page->width, seen.x, seen.x + seen.w);
        cut_repeats(&rows, quad->v0, quad->v1, (float)page->height, seen.y, seen.y + seen.h);
    } else {
        const dn_vec2 *corners = quad->corners;
        cut_clamped(&columns, quad->u0, quad->u1, dn_vec2_distance(corners[0], corners[1]));
        cut_clamped(&rows, quad->v0, quad->v1, dn_vec2_distance(corners[0], corners[3]));
    }

    for (int i = 0; i < rows.count * columns.count; i++) {
        span across = columns.items[i % columns.count];
        span down = rows.items[i / columns.count];
        dn_vec2 corners[4] = {
            point_in(quad, across.start, down.start),
            point_in(quad, across.end, down.start),
            point_in(quad, across.end, down.end),
            point_in(quad, across.start, down.end),
        };

        add_piece(mesh, corners, page, across, down, color);
    }
}

void dn_mesh_add_picture(dn_mesh *mesh, const dn_quad *quad, const dn_batch *batch,
                         dn_color color) {
    const dn_picture *picture = &quad->picture;

    if (batch->page->repeat || (quad->state & DN_QUAD_CLAMP)) {
        add_cut(mesh, picture, batch, color);
        return;
    }

    span across = {0, 1, picture->u0, picture->u1};
    span down = {0, 1, picture->v0, picture->v1};
    add_piece(mesh, picture->corners, batch->page, across, down, color);
}

void dn_mesh_add_vertex(dn_mesh *mesh, dn_vertex vertex) {
    arrput(mesh->vertices, vertex);
}

void dn_mesh_join(dn_mesh *mesh, int a, int b, int c) {
    int *indices = arraddnptr(mesh->indices, 3);

    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
}

void dn_mesh_clear(dn_mesh *mesh) {
    arrclear(mesh->vertices);
    arrclear(mesh->indices);
}

void dn_mesh_free(dn_mesh *mesh) {
    arrfree(mesh->vertices);
    arrfree(mesh->indices);
}
