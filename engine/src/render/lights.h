/* How the `light` module lights a camera's pass. What these calls describe is applied as the pass
 * ends, so it also falls on what is drawn after them. lighting/lighting.h explains how. */
#ifndef DUNLIN_RENDER_LIGHTS_H
#define DUNLIN_RENDER_LIGHTS_H

#include "dunlin/draw.h"
#include "dunlin/light.h"

enum {
    DN_INTENSITY_LIMIT = 8
};

/* A light in the world. Its entity's scale is in its radius. */
typedef struct dn_placed_light {
    dn_light light;
    dn_vec2 center;
    dn_vec2 way; /* of its cone, with length 1 */
} dn_placed_light;

/* Triangles in the world, in arrays of core/array.h. Their colours are not used. */
typedef struct dn_light_mesh {
    dn_vertex *lit;      /* where the light falls, but for the next two */
    dn_vertex *umbra;    /* where it does not */
    dn_vertex *penumbra; /* where it comes back, as v / u goes from 0 to 1 */
} dn_light_mesh;

/* Returns false if the pass makes no picture. Otherwise the next four may follow, in this order. */
bool dn_canvas_begin_lights(dn_canvas *canvas, dn_color ambient);
void dn_canvas_leave_unlit(dn_canvas *canvas, dn_unlit_layers layers);
void dn_canvas_add_normal_map(dn_canvas *canvas, dn_normal_map map);
void dn_canvas_add_light(dn_canvas *canvas, const dn_placed_light *placed,
                         const dn_light_mesh *mesh);

/* The part of the world that the camera shows, without parallax. */
dn_rect dn_canvas_lit_view(const dn_canvas *canvas);

/* Of several, the most intense counts. */
void dn_canvas_set_bloom(dn_canvas *canvas, dn_bloom bloom);

#endif
