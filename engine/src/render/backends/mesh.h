/* Turns quads into plain triangles, for a device that can neither wrap nor clamp within a page. */
#ifndef DUNLIN_RENDER_BACKENDS_MESH_H
#define DUNLIN_RENDER_BACKENDS_MESH_H

#include "core/array.h"
#include "render/backend.h"

/* Past this many repeats along an axis, they are too small to make out, and are stretched. */
enum {
    DN_MESH_REPEAT_LIMIT = 1024
};

/* All zero is empty. Both arrays are stb_ds's. A vertex's uv runs across the page, and its colour
 * is premultiplied. */
typedef struct dn_mesh {
    dn_vertex *vertices;
    int *indices;
} dn_mesh;

/* One for each kind of quad. */
void dn_mesh_add_picture(dn_mesh *mesh, const dn_quad *quad, const dn_batch *batch, dn_color color);
void dn_mesh_add_shape(dn_mesh *mesh, const dn_quad *quad, const dn_batch *batch);
void dn_mesh_add_triangle(dn_mesh *mesh, const dn_quad *quad, const dn_batch *batch);

void dn_mesh_add_vertex(dn_mesh *mesh, dn_vertex vertex);

/* Makes a triangle of three vertices. */
void dn_mesh_join(dn_mesh *mesh, int a, int b, int c);

void dn_mesh_clear(dn_mesh *mesh);
void dn_mesh_free(dn_mesh *mesh);

static inline int dn_mesh_size(const dn_mesh *mesh) {
    return (int)arrlen(mesh->vertices);
}

/* SDL fails a whole batch for one coordinate that is just over 1. */
static inline dn_vec2 dn_mesh_uv(const dn_page *page, dn_vec2 texel) {
    return (dn_vec2){dn_min(texel.x / (float)page->width, 1),
                     dn_min(texel.y / (float)page->height, 1)};
}

#endif
