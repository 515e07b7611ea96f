/* Triangles that the game lays out itself. */
#include "core/refuse.h"
#include "render/canvas.h"

#include <math.h>

void dn_pen_add_triangle(dn_canvas *canvas, dn_vertex a, dn_vertex b, dn_vertex c, uint32_t flags) {
    dn_vec2_lanes scaled = {{a.position.x, b.position.x, c.position.x, c.position.x},
                            {a.position.y, b.position.y, c.position.y, c.position.y}};
    float uv_reach = fabsf(a.uv.x) + fabsf(a.uv.y) + fabsf(b.uv.x) + fabsf(b.uv.y) + fabsf(c.uv.x) +
                     fabsf(c.uv.y);
    dn_quad *quad = uv_reach < DN_REACH_LIMIT ? dn_pen_add_at(canvas, dn_pen_place(canvas, scaled),
                                                              flags | DN_QUAD_TRIANGLE)
                                              : NULL;

    if (quad) {
        memcpy(quad->triangle.uvs, (dn_vec2[]){a.uv, b.uv, c.uv}, sizeof quad->triangle.uvs);
        memcpy(quad->triangle.colors, (dn_color[]){a.color, b.color, c.color},
               sizeof quad->triangle.colors);
    }
}

static bool coincide(dn_vertex a, dn_vertex b) {
    return a.position.x == b.position.x && a.position.y == b.position.y;
}

void dn_pen_add_triangle_pair(dn_canvas *canvas, const dn_vertex corners[4], uint32_t flags) {
    for (int i = 1; i <= 2; i++) {
        if (!coincide(corners[0], corners[i]) && !coincide(corners[i], corners[i + 1]) &&
            !coincide(corners[i + 1], corners[0])) {
            dn_pen_add_triangle(canvas, corners[0], corners[i], corners[i + 1], flags);
        }
    }
}

static int corner_count(const dn_triangles *mesh) {
    return mesh->indices ? mesh->index_count : mesh->vertex_count;
}

static bool check_mesh(const dn_triangles *mesh) {
    if (!mesh || mesh->vertex_count < 0 || (mesh->vertex_count > 0 && !mesh->vertices)) {
        return dn_fail("it needs an array of vertices");
    }

    if (mesh->index_count < 0 || (mesh->index_count > 0 && !mesh->indices)) {
        return dn_fail("index_count is %d, but that is not the length of `indices`",
                       mesh->index_count);
    }

    if (corner_count(mesh) % 3 != 0) {
        return dn_fail("%d %s do not make whole triangles", corner_count(mesh),
                       mesh->indices ? "indices" : "vertices");
    }

    for (int i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] < 0 || mesh->indices[i] >= mesh->vertex_count) {
            return dn_fail("indices[%d] is %d, but there are %d vertices", i, mesh->indices[i],
                           mesh->vertex_count);
        }
    }

    return true;
}

static dn_vec2 lowest_of(const dn_triangles *mesh) {
    dn_vec2 lowest = {0, -INFINITY};

    for (int i = 0; i < mesh->vertex_count; i++) {
        lowest = mesh->vertices[i].position.y > lowest.y ? mesh->vertices[i].position : lowest;
    }

    return lowest;
}

uint32_t dn_pen_begin_triangles(dn_canvas *canvas, dn_id id) {
    if (id == 0) {
        return dn_pen_begin(canvas, canvas->white->page) ? DN_QUAD_SOLID : 0;
    }

    const dn_texture_memo *memo = dn_canvas_memo(canvas, id);
    if (!memo || !dn_pen_begin(canvas, memo->texture->page)) {
        return 0;
    }

    /* This state suits no other draw, so the pen is left without a page. */
    dn_pass *pass = canvas->pass;
    pass->pen.page = NULL;
    pass->pen.state = dn_canvas_state(canvas, (dn_draw_setup){.page = memo->texture->page,
                                                              .blend = pass->blend,
                                                              .shading = pass->shading,
                                                              .area = memo->texture->area});

    return (memo->texture->linear ? DN_QUAD_LINEAR : DN_QUAD_NEAREST) |
           (memo->texture->page->repeat ? 0U : DN_QUAD_CLAMP);
}

static dn_vertex scaled_corner(const dn_triangles *mesh, int corner, float scale) {
    dn_vertex vertex = mesh->vertices[mesh->indices ? mesh->indices[corner] : corner];

    vertex.position = dn_vec2_scale(vertex.position, scale);
    return vertex;
}

void dn_draw_triangles(dn_canvas *canvas, const dn_triangles *triangles) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if (!check_mesh(triangles)) {
        (void)DN_REFUSE("%s", dn_error());
        return;
    }

    uint32_t flags = dn_pen_begin_triangles(canvas, triangles->texture);
    if (flags == 0) {
        return;
    }

    float scale = canvas->pass->pen.view->scale;
    dn_pen_stand_at(canvas, lowest_of(triangles));

    for (int i = 0; i < corner_count(triangles); i += 3) {
        dn_pen_add_triangle(canvas, scaled_corner(triangles, i, scale),
                            scaled_corner(triangles, i + 1, scale),
                            scaled_corner(triangles, i + 2, scale), flags);
    }
}
