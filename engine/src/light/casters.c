#include "light/casters.h"

#include "core/array.h"

#include <string.h>

static bool same_point(dn_vec2 a, dn_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/* Starts an edge at a point, unless the last of the piece starts there. */
static void add_corner(dn_casters *casters, int piece, dn_xy point) {
    dn_caster_edge edge = {.from = dn_xy_narrow(point),
                           .twin = -1,
                           .piece = piece,
                           .layers = arrlast(casters->all).layers};

    if (arrlen(casters->edges) == piece || !same_point(arrlast(casters->edges).from, edge.from)) {
        arrput(casters->edges, edge);
    }
}

/* The arc round a corner of a piece's core. Its chords stray by a quarter of a pixel at most,
 * unless it is huge. */
static void add_arc(dn_casters *casters, int piece, dn_edge edge, dn_xy normal, double radius) {
    float turn =
        dn_atan2((float)dn_xy_cross(normal, edge.normal), (float)dn_xy_dot(normal, edge.normal));
    int steps = (int)ceil(turn * sqrt(dn_least(radius, 512) / 2));

    add_corner(casters, piece, dn_xy_add(edge.start, dn_xy_scale(normal, radius)));

    for (int i = 1; i < steps; i++) {
        dn_vec2 way = dn_vec2_rotate(dn_xy_narrow(normal), turn * (float)i / (float)steps);
        add_corner(casters, piece, dn_xy_add(edge.start, dn_xy_scale(dn_xy_of(way), radius)));
    }
}

static void close_piece(dn_casters *casters, int first) {
    dn_caster_edge *edges = casters->edges;
    int last = (int)arrlen(edges) - 1;

    last -= same_point(edges[last].from, edges[first].from);
    arrsetlen(casters->edges, (size_t)(last + 1));

    for (int i = first; i <= last; i++) {
        edges[i].to = edges[i == last ? first : i + 1].from;
        edges[i].previous = i == first ? last : i - 1;
    }
}

/* The pieces of a collider come together. */
static void begin_caster(dn_casters *casters, const dn_piece *piece) {
    dn_caster caster = {.extent = DN_NOWHERE,
                        .collider = piece->is_terrain ? DN_NO_ENTITY : piece->entity,
                        .layers = piece->layers,
                        .first = (int)arrlen(casters->edges)};

    if (piece->is_terrain || arrlen(casters->all) == 0 ||
        !dn_entity_equal(arrlast(casters->all).collider, caster.collider)) {
        arrput(casters->all, caster);
    }
}

static void add_piece(const dn_piece *piece, void *user) {
    dn_casters *casters = user;
    dn_convex convex = piece->convex;
    int first = (int)arrlen(casters->edges);

    if (piece->one_way) {
        return;
    }

    begin_caster(casters, piece);

    for (int i = 0; i < convex.count; i++) {
        dn_edge edge = convex.edges[i];

        if (convex.radius > 0) {
            dn_xy before = convex.edges[(i + convex.count - 1) % convex.count].normal;
            add_arc(casters, first, edge, before, convex.radius);
        }

        add_corner(casters, first, dn_xy_add(edge.start, dn_xy_scale(edge.normal, convex.radius)));
    }

    close_piece(casters, first);
    dn_extent_enclose(&arrlast(casters->all).extent, dn_convex_extent(convex));
    arrlast(casters->all).end = (int)arrlen(casters->edges);
}

/* Of its middle, which its twin shares. Adding zero turns -0 into 0. */
static size_t hash_of(const dn_caster_edge *edge) {
    float sums[] = {edge->from.x + edge->to.x + 0.0f, edge->from.y + edge->to.y + 0.0f};
    uint64_t bits;

    memcpy(&bits, sums, sizeof bits);
    bits *= 0x9e3779b97f4a7c15U;
    return (size_t)((bits ^ bits >> 32) * 0x9e3779b97f4a7c15U >> 32);
}

static bool are_twins(const dn_caster_edge *a, const dn_caster_edge *b) {
    return a->twin < 0 && a->piece != b->piece && a->layers == b->layers &&
           same_point(a->from, b->to) && same_point(a->to, b->from);
}

static void find_twins(dn_casters *casters) {
    dn_caster_edge *edges = casters->edges;
    size_t size = 2 * arrlenu(edges) + 1;

    arrsetlen(casters->slots, size);
    memset(casters->slots, 0xff, size * sizeof *casters->slots);

    for (int i = 0; i < arrlen(edges); i++) {
        size_t slot = hash_of(&edges[i]) % size;

        while (casters->slots[slot] >= 0 && !are_twins(&edges[casters->slots[slot]], &edges[i])) {
            slot = slot + 1 == size ? 0 : slot + 1;
        }

        edges[i].twin = casters->slots[slot];

        if (edges[i].twin >= 0) {
            edges[edges[i].twin].twin = i;
        } else {
            casters->slots[slot] = i;
        }
    }
}

void dn_casters_gather(dn_casters *casters, dn_registry *world, dn_extent area, uint32_t mask,
                       float alpha) {
    arrclear(casters->all);
    arrclear(casters->edges);

    if (mask != 0) {
        dn_piece_search pieces = {.area = area, .mask = mask, .visit = add_piece, .user = casters};

        dn_outlines_search(
            world, &(dn_outline_search){
                       .pieces = pieces, .terrain = true, .colliders = true, .blend = alpha});
        find_twins(casters);
    }
}

void dn_casters_free(dn_casters *casters) {
    arrfree(casters->all);
    arrfree(casters->edges);
    arrfree(casters->slots);
}

/* It goes round the corner from piece to piece. No two edges lead to the same one, and none to the
 * first, so it ends. */
const dn_caster_edge *dn_edge_before(const dn_casters *casters, const dn_caster_edge *edge) {
    const dn_caster_edge *before = &casters->edges[edge->previous];

    while (before->twin >= 0) {
        before = &casters->edges[casters->edges[before->twin].previous];
    }

    return before;
}

/* By the winding number, since the rounded pieces of a collider overlap. */
bool dn_caster_contains(const dn_casters *casters, const dn_caster *caster, dn_vec2 point) {
    int winding = 0;

    for (int i = caster->first; i < caster->end; i++) {
        dn_xy from = dn_xy_sub(dn_xy_of(casters->edges[i].from), dn_xy_of(point));
        dn_xy to = dn_xy_sub(dn_xy_of(casters->edges[i].to), dn_xy_of(point));
        double side = dn_xy_cross(from, to);

        winding += (from.y <= 0 && to.y > 0 && side > 0) - (to.y <= 0 && from.y > 0 && side < 0);
    }

    return winding != 0;
}
