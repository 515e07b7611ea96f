#include "light/shadows.h"

#include "core/array.h"

/* Of a radius. Two points this far out, and up to a quarter turn apart, have all of the light on
 * the near side of the line between them. */
static const float overreach = 1.5f;

static const float widest_feather = DN_PI / 3;

/* A penumbra's rays go from its corner along `way`, and up to `aside` more. */
typedef struct wedge {
    dn_vec2 corner, way, aside;
    float first, last; /* the part that there is, from 0 at the umbra to 1 in full light */
} wedge;

static float cross(dn_vec2 a, dn_vec2 b) {
    return (float)dn_xy_cross(dn_xy_of(a), dn_xy_of(b));
}

static dn_vec2 turned(dn_vec2 way, float length) {
    return (dn_vec2){-way.y * length, way.x * length};
}

static void add_triangle(dn_vertex **mesh, dn_vec2 a, dn_vec2 b, dn_vec2 c) {
    dn_vertex corners[] = {{.position = a}, {.position = b}, {.position = c}};
    arrappend(*mesh, corners, DN_COUNT_OF(corners));
}

/* `far` is the end of `way`. The triangle beside the wedge has that very point, so there is no
 * crack between them. */
static void add_wedge(dn_light_mesh *mesh, const wedge *fan, dn_vec2 far) {
    dn_vertex corners[] = {
        {.position = fan->corner},
        {.position = dn_vec2_add(far, dn_vec2_scale(fan->aside, fan->first)),
         .uv = {1, fan->first}},
        {.position = dn_vec2_add(far, dn_vec2_scale(fan->aside, fan->last)), .uv = {1, fan->last}},
    };

    if (fan->first < fan->last) {
        arrappend(mesh->penumbra, corners, DN_COUNT_OF(corners));
    }
}

/* It holds the light's circle, in five sixths of the pixels that a square would. */
static void add_octagon(dn_light_mesh *mesh, const dn_placed_light *placed) {
    const float cut = 0.4143f; /* just over the tangent of a sixteenth of a turn */
    const dn_vec2 ways[] = {{1, cut},   {cut, 1},   {-cut, 1}, {-1, cut},
                            {-1, -cut}, {-cut, -1}, {cut, -1}, {1, -cut}};
    dn_vec2 corners[DN_COUNT_OF(ways)];

    for (size_t i = 0; i < DN_COUNT_OF(ways); i++) {
        corners[i] = dn_vec2_add(placed->center, dn_vec2_scale(ways[i], placed->light.radius));

        if (i >= 2) {
            add_triangle(&mesh->lit, corners[0], corners[i - 1], corners[i]);
        }
    }
}

/* `side` is 1 where the light is clockwise of the edge, and otherwise -1. */
static void feather_cone(dn_light_mesh *mesh, const dn_placed_light *placed, dn_vec2 far,
                         float side) {
    const dn_light *light = &placed->light;
    float angle = dn_fmin(dn_fmin(light->feather, 1) * light->spread / 2, widest_feather);
    dn_vec2 way = dn_vec2_sub(far, placed->center);

    if (light->feather > 0) {
        add_wedge(mesh, &(wedge){placed->center, way, turned(way, side * dn_tan(angle)), 0, 1},
                  far);
    }
}

static dn_vec2 cone_rim(const dn_placed_light *placed, float share) {
    dn_vec2 way = dn_vec2_rotate(placed->way, (share - 0.5f) * placed->light.spread);
    return dn_vec2_add(placed->center, dn_vec2_scale(way, overreach * placed->light.radius));
}

static void add_cone(dn_light_mesh *mesh, const dn_placed_light *placed) {
    int slices = (int)ceilf(placed->light.spread / (DN_PI / 2));

    for (int i = 0; i < slices; i++) {
        add_triangle(&mesh->lit, placed->center, cone_rim(placed, (float)i / (float)slices),
                     cone_rim(placed, (float)(i + 1) / (float)slices));
    }

    feather_cone(mesh, placed, cone_rim(placed, 0), 1);
    feather_cone(mesh, placed, cone_rim(placed, 1), -1);
}

/* Where a point's shadow has left the light behind. */
static dn_vec2 far_point(const dn_placed_light *placed, dn_vec2 point) {
    dn_vec2 way = dn_vec2_normalize(dn_vec2_sub(point, placed->center));
    return dn_vec2_add(point, dn_vec2_scale(way, overreach * placed->light.radius));
}

/* It has a third far point, since an edge beside the light hides nearly half a turn. */
static void add_umbra(dn_light_mesh *mesh, const dn_placed_light *placed,
                      const dn_caster_edge *edge) {
    float from_away = dn_vec2_distance(edge->from, placed->center);
    float to_away = dn_vec2_distance(edge->to, placed->center);
    dn_vec2 bisected = dn_vec2_lerp(edge->from, edge->to, from_away / (from_away + to_away));
    dn_vec2 middle = far_point(placed, bisected);

    add_triangle(&mesh->umbra, edge->from, far_point(placed, edge->from), middle);
    add_triangle(&mesh->umbra, edge->from, middle, edge->to);
    add_triangle(&mesh->umbra, edge->to, middle, far_point(placed, edge->to));
}

/* Keeps the rays that have a neighbouring corner on the umbra's side. The others graze that corner
 * instead, so a penumbra passes smoothly from one to the next as the light moves. */
static void keep_clear_of(wedge *fan, dn_vec2 neighbour, float side) {
    dn_vec2 along = dn_vec2_sub(neighbour, fan->corner);
    float at_first = side * cross(fan->way, along);
    float change = side * cross(fan->aside, along);

    if (change > 0) {
        fan->last = dn_fmin(fan->last, -at_first / change);
    } else if (change < 0) {
        fan->first = dn_fmax(fan->first, -at_first / change);
    } else if (at_first > 0) {
        fan->last = 0;
    }
}

/* Those at the start of an edge, if the outline bulges or ends there. */
static void add_penumbras(dn_light_mesh *mesh, const dn_placed_light *placed, dn_vec2 before,
                          const dn_caster_edge *edge) {
    dn_vec2 in = dn_vec2_sub(edge->from, before);
    dn_vec2 out = dn_vec2_sub(edge->to, edge->from);

    if (cross(in, out) < 0 || (cross(in, out) == 0 && dn_vec2_dot(in, out) > 0)) {
        return;
    }

    float slope = dn_fmin(placed->light.softness / dn_vec2_distance(edge->from, placed->center), 1);
    dn_vec2 far = far_point(placed, edge->from);
    dn_vec2 way = dn_vec2_sub(far, edge->from);

    for (int side = -1; side <= 1; side += 2) {
        wedge fan = {edge->from, way, turned(way, (float)side * slope), 0, 1};

        keep_clear_of(&fan, before, (float)side);
        keep_clear_of(&fan, edge->to, (float)side);
        add_wedge(mesh, &fan, far);
    }
}

static void add_shadow(dn_light_mesh *mesh, const dn_placed_light *placed,
                       const dn_casters *casters, const dn_caster *caster) {
    for (int i = caster->first; i < caster->end; i++) {
        const dn_caster_edge *edge = &casters->edges[i];
        if (edge->twin >= 0) {
            continue;
        }

        if (cross(dn_vec2_sub(edge->to, edge->from), dn_vec2_sub(placed->center, edge->from)) > 0) {
            add_umbra(mesh, placed, edge);
        }

        if (placed->light.softness > 0) {
            add_penumbras(mesh, placed, dn_edge_before(casters, edge)->from, edge);
        }
    }
}

/* A light shines out of a collider that it is in, such as its bearer's. */
static bool blocks(const dn_casters *casters, const dn_caster *caster,
                   const dn_placed_light *placed) {
    return dn_extents_meet(caster->extent, dn_light_extent(placed)) &&
           dn_search_admits(&(dn_piece_search){.mask = placed->light.shadows}, caster->layers) &&
           (dn_entity_is_null(caster->collider) ||
            !dn_caster_contains(casters, caster, placed->center));
}

void dn_light_mesh_make(dn_light_mesh *mesh, const dn_placed_light *placed,
                        const dn_casters *casters) {
    arrclear(mesh->lit);
    arrclear(mesh->umbra);
    arrclear(mesh->penumbra);

    /* A file gives a whole turn to a few digits. */
    if (placed->light.spread >= 6.28f) {
        add_octagon(mesh, placed);
    } else {
        add_cone(mesh, placed);
    }

    for (size_t i = 0; placed->light.shadows != 0 && i < arrlenu(casters->all); i++) {
        if (blocks(casters, &casters->all[i], placed)) {
            add_shadow(mesh, placed, casters, &casters->all[i]);
        }
    }
}

void dn_light_mesh_free(dn_light_mesh *mesh) {
    arrfree(mesh->lit);
    arrfree(mesh->umbra);
    arrfree(mesh->penumbra);
}
