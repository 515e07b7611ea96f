/* A dn_triangle for a device that can neither wrap nor clamp within a page. It is cut along the
 * texture's edges, into rows and then into cells, by the method of Sutherland and Hodgman
 * ("Reentrant Polygon Clipping", 1974). */
#include "render/backends/mesh.h"

#include <math.h>

/* A corner's numbers. */
enum {
    U,
    V,
    X,
    Y,
    RED,
    GREEN,
    BLUE,
    ALPHA,
    VALUES,
};

/* Four cuts add a corner each, or two if rounding has dented the piece. */
enum {
    CORNER_LIMIT = 16
};

typedef struct corner {
    float at[VALUES];
} corner;

typedef struct piece {
    int count;
    corner corners[CORNER_LIMIT];
} piece;

/* Equal stretches of U or V. */
typedef struct cells {
    float first, step;
    int count;
    bool repeats;
} cells;

/* Works from the same end whichever side is kept, so that pieces and neighbours still meet. */
static corner crossing(const corner *a, const corner *b, int axis, float line) {
    const corner *from = a->at[axis] < b->at[axis] ? a : b;
    const corner *to = from == a ? b : a;
    float share = (line - from->at[axis]) / (to->at[axis] - from->at[axis]);
    corner result;

    for (int i = 0; i < VALUES; i++) {
        result.at[i] = dn_lerp(from->at[i], to->at[i], share);
    }

    result.at[axis] = line;
    return result;
}

/* Cuts off and returns what lies below a line. */
static piece split(piece *whole, int axis, float line) {
    piece sides[2] = {{0}, {0}};

    for (int i = 0;
         i < whole->count && dn_max_int(sides[0].count, sides[1].count) + 2 <= CORNER_LIMIT; i++) {
        const corner *here = &whole->corners[i];
        const corner *next = &whole->corners[(i + 1) % whole->count];
        piece *side = &sides[here->at[axis] >= line];

        side->corners[side->count++] = *here;

        if ((here->at[axis] >= line) != (next->at[axis] >= line)) {
            sides[0].corners[sides[0].count++] = crossing(here, next, axis, line);
            sides[1].corners[sides[1].count++] = crossing(here, next, axis, line);
        }
    }

    *whole = sides[1];
    return sides[0];
}

static cells cells_of(const piece *whole, int axis, bool repeats) {
    float least = INFINITY;
    float most = -INFINITY;

    for (int i = 0; i < whole->count; i++) {
        least = dn_min(least, whole->corners[i].at[axis]);
        most = dn_max(most, whole->corners[i].at[axis]);
    }

    if (repeats) {
        float count = dn_max(ceilf(most) - floorf(least), 1);
        return (cells){floorf(least), dn_max(count / DN_MESH_REPEAT_LIMIT, 1),
                       (int)dn_min(count, DN_MESH_REPEAT_LIMIT), true};
    }

    /* Before the texture, within it and past it. */
    return (cells){-1, 1, least >= 0 && most <= 1 ? 1 : 3, false};
}

/* Takes one cell off the start of `rest`, with its U or V moved into the texture. */
static piece take_cell(piece *rest, int axis, const cells *cuts, int index) {
    float start = cuts->first + (float)index * cuts->step;
    piece cell = index == cuts->count - 1 ? *rest : split(rest, axis, start + cuts->step);

    for (int i = 0; i < cell.count; i++) {
        float *value = &cell.corners[i].at[axis];
        *value = dn_clamp(cuts->repeats ? (*value - start) / cuts->step : *value, 0, 1);
    }

    return cell;
}

static void add_fan(dn_mesh *mesh, const piece *cell, const dn_page *page, dn_rect area) {
    int first = dn_mesh_size(mesh);

    for (int i = 0; i < cell->count; i++) {
        const float *at = cell->corners[i].at;
        dn_vec2 texel = {area.x + at[U] * area.w, area.y + at[V] * area.h};
        dn_color color = {(uint8_t)(at[RED] + 0.5f), (uint8_t)(at[GREEN] + 0.5f),
                          (uint8_t)(at[BLUE] + 0.5f), (uint8_t)(at[ALPHA] + 0.5f)};

        dn_mesh_add_vertex(mesh, (dn_vertex){{at[X], at[Y]}, dn_mesh_uv(page, texel), color});

        if (i >= 2) {
            dn_mesh_join(mesh, first, first + i - 1, first + i);
        }
    }
}

void dn_mesh_add_triangle(dn_mesh *mesh, const dn_quad *quad, const dn_batch *batch) {
    const dn_triangle *triangle = &quad->triangle;
    piece whole = {.count = 3};

    for (int i = 0; i < 3; i++) {
        dn_color color = dn_quad_paint(quad, triangle->colors[i]);

        whole.corners[i] = (corner){{triangle->uvs[i].x, triangle->uvs[i].y, triangle->corners[i].x,
                                     triangle->corners[i].y, color.r, color.g, color.b, color.a}};
    }

    if (quad->state & DN_QUAD_SOLID) {
        add_fan(mesh, &whole, batch->page, (dn_rect){batch->white.x, batch->white.y, 0, 0});
        return;
    }

    /* Filtering may reach past a texture's edge, where its padding or its page's end guards it. */
    bool repeats = batch->page->repeat;
    cells rows = cells_of(&whole, V, repeats);

    for (int y = 0; y < rows.count; y++) {
        piece row = take_cell(&whole, V, &rows, y);
        cells columns = cells_of(&row, U, repeats);

        for (int x = 0; row.count > 0 && x < columns.count; x++) {
            piece cell = take_cell(&row, U, &columns, x);
            add_fan(mesh, &cell, batch->page, batch->area);
        }
    }
}
