/* The queries that list what a point or a shape overlaps. */
#include "collision/scan.h"
#include "collision/seam.h"
#include "collision/system.h"
#include "core/array.h"
#include "core/refuse.h"
#include "transform/family.h"

#include <math.h>

/* The caller's array. Once full it is a heap with the highest index on top, so that the lowest can
 * be kept without allocating. */
typedef struct shortlist {
    dn_entity *entities;
    size_t capacity;
    size_t offered;
} shortlist;

static void sink(dn_entity *heap, size_t count, size_t at, dn_entity entity) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1].index > heap[child].index;

        if (heap[child].index < entity.index) {
            break;
        }

        heap[at] = heap[child];
    }

    heap[at] = entity;
}

static void make_heap(dn_entity *entities, size_t count) {
    for (size_t at = count / 2; at-- > 0;) {
        sink(entities, count, at, entities[at]);
    }
}

static void offer(shortlist *list, dn_entity entity) {
    size_t place = list->offered++;

    if (place < list->capacity) {
        list->entities[place] = entity;
        return;
    }

    if (place == list->capacity) {
        make_heap(list->entities, list->capacity);
    }

    if (list->capacity > 0 && entity.index < list->entities[0].index) {
        sink(list->entities, list->capacity, 0, entity);
    }
}

static void sort_by_index(dn_entity *entities, size_t count) {
    make_heap(entities, count);

    while (count > 1) {
        dn_entity last = entities[--count];

        entities[count] = entities[0];
        sink(entities, count, 0, last);
    }
}

typedef struct search {
    dn_body_filter filter;
    dn_round_box shape;      /* or else the box round the figure */
    const dn_figure *figure; /* may be NULL */
    shortlist list;
} search;

typedef struct trial {
    const dn_body_filter *filter;
    dn_convex piece;
    bool touches;
} trial;

static void try_probe(dn_convex probe, void *user) {
    trial *test = user;
    double distance = test->touches ? -1 : dn_convex_gap(probe, test->piece).distance;

    test->touches = distance < 0 ||
                    (distance <= DN_WIDEST_SEAM && dn_seam_holds(test->filter, test->piece, probe));
}

static bool touches_piece(const search *query, dn_convex piece) {
    trial test = {&query->filter, piece, false};
    dn_round_box box = query->shape;
    dn_edge edges[4];

    if (query->figure) {
        dn_figure_split(query->figure, NULL, try_probe, &test);
    } else {
        try_probe(dn_convex_box(edges, box.center, box.half, box.radius), &test);
    }

    return test.touches;
}

/* Of a collider's pieces, only the first that is touched counts. */
static bool touches_first(const search *query, const dn_body *body) {
    const dn_convex_list *list = &query->filter.space->convexes;
    dn_edge edges[4];

    if (!touches_piece(query, dn_convex_of(list, body, edges))) {
        return false;
    }

    for (size_t at = body->convex; at > 0 && list->items[at - 1].follows; at--) {
        if (touches_piece(query, dn_convex_list_at(list, at - 2))) {
            return false;
        }
    }

    return true;
}

static inline void try_body(search *query, const dn_body *body) {
    double distance = dn_round_box_gap(query->shape, dn_round_box_of(body)).distance;
    bool is_exact = !body->convex && !query->figure;

    if (distance <= DN_WIDEST_SEAM && dn_alive(query->filter.world, body->entity) &&
        ((is_exact && distance < 0) || touches_first(query, body))) {
        offer(&query->list, body->entity);
    }
}

static void try_leaf(uint32_t id, void *user) {
    search *query = user;
    try_body(query, &query->filter.space->bodies[id]);
}

static void search_grids(search *query, dn_space *space, dn_round_box near) {
    uint32_t mask = query->filter.mask;
    size_t tried = 0;

    for (size_t i = 0; i < arrlenu(space->grids); i++) {
        if (!(space->grids[i].layers & mask)) {
            continue;
        }

        for (dn_grid_scan scan = dn_scan_near(space, &space->grids[i], near);
             dn_scan_next(&scan);) {
            tried += dn_scan_cost(&scan);

            for (const dn_body *body = scan.first; body < scan.end; body++) {
                if (body->layers & mask) {
                    try_body(query, body);
                }
            }
        }
    }

    dn_space_charge(space, mask, tried, query->list.offered);
}

/* False for a NaN too. */
static bool is_searchable(dn_round_box shape) {
    return isfinite(shape.center.x) && isfinite(shape.center.y) && shape.half.x >= 0 &&
           shape.half.y >= 0 && shape.radius >= 0;
}

static size_t overlap(dn_registry *world, dn_round_box shape, const dn_figure *figure,
                      uint32_t mask, dn_entity *found, size_t capacity, const char *call) {
    if (!found && capacity > 0) {
        dn_refuse(call, "`found` is NULL, but `capacity` is %zu", capacity);
        return 0;
    }

    dn_space *space = dn_collision_space(world, call);
    if (!space || !is_searchable(shape)) {
        return 0;
    }

    search query = {{world, space, mask, DN_NO_ENTITY, false}, shape, figure, {found, capacity, 0}};
    const dn_tree *tree = dn_space_tree(space, mask);

    shape.radius += DN_WIDEST_SEAM;
    if (tree) {
        dn_tree_overlap(tree, dn_round_box_extent(shape), mask, try_leaf, &query);
    } else {
        search_grids(&query, space, shape);
    }

    size_t count = query.list.offered;

    sort_by_index(found, count < capacity ? count : capacity);
    return count;
}

size_t dn_overlap_point(dn_registry *world, dn_vec2 point, uint32_t mask, dn_entity *found,
                        size_t capacity) {
    dn_round_box shape = {.center = dn_xy_of(point)};
    return overlap(world, shape, NULL, mask, found, capacity, __func__);
}

size_t dn_overlap_box(dn_registry *world, dn_rect box, uint32_t mask, dn_entity *found,
                      size_t capacity) {
    double half_x = box.w / 2.0;
    double half_y = box.h / 2.0;
    dn_round_box shape = {{box.x + half_x, box.y + half_y}, {fabs(half_x), fabs(half_y)}, 0};

    return overlap(world, shape, NULL, mask, found, capacity, __func__);
}

size_t dn_overlap_circle(dn_registry *world, dn_vec2 center, float radius, uint32_t mask,
                         dn_entity *found, size_t capacity) {
    dn_round_box shape = {.center = dn_xy_of(center), .radius = radius};
    return overlap(world, shape, NULL, mask, found, capacity, __func__);
}

size_t dn_overlap_shape(dn_registry *world, const dn_collider *shape, dn_transform pose,
                        uint32_t mask, dn_entity *found, size_t capacity) {
    dn_affine affine = dn_affine_of(&pose);
    dn_figure figure;

    if (!world || !shape) {
        (void)DN_REFUSE("`%s` is NULL", world ? "shape" : "world");
        return 0;
    }

    if (!dn_figure_at(world, shape, &affine, &figure)) {
        return 0;
    }

    return overlap(world, dn_round_box_in(dn_figure_extent(&figure)), &figure, mask, found,
                   capacity, __func__);
}
