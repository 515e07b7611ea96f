/* Gathering the obstacles near one mover's path, and casting the mover against them. */
#include "mover/obstacles.h"

#include "core/array.h"
#include "core/min_max.h"
#include "dunlin/hierarchy.h"
#include "dunlin/query.h"

/* How far down a pile is followed. No mover rises past so many in a step. */
enum {
    PILE_LIMIT = 256
};

static const double steepest_slope = 85 * DN_PI / 180;

/* The tolerance is this, plus a few of the steps between floats at the mover's place. */
static const double least_tolerance = 1.0 / 128;
static const double float_steps = 0x1p-21;

/* A long ray is searched a stretch at a time, so that it costs its length and not its area. */
static const double stretch = 96;

/* Corners that are nearer than this, in pixels, count as one. */
static const double same_place = 1.0 / 64;

/* Gathering a little more than is asked for lets most turns gather once. */
static const dn_xy spare = {8, 8};

void dn_obstacles_free(dn_obstacles *obstacles) {
    arrfree(obstacles->terrains);
    arrfree(obstacles->nodes);
    arrfree(obstacles->node_places);
    arrfree(obstacles->queue);
    arrfree(obstacles->stack);
    arrfree(obstacles->blocks);
    dn_tree_free(&obstacles->block_tree);
    arrfree(obstacles->found);
    arrfree(obstacles->pushers);
    arrfree(obstacles->obstacles);
    dn_convex_list_free(&obstacles->block_pieces);
    dn_convex_list_free(&obstacles->subject_pieces);
    dn_convex_list_free(&obstacles->hulls);
}

void dn_obstacles_update_poses(dn_registry *world) {
    if (DN_COUNT(world, DN_WITH(dn_collider), DN_WITH(dn_world_transform)) > 0) {
        dn_hierarchy_update(world);
    }
}

void dn_obstacles_list(dn_obstacles *obstacles, dn_registry *world, const dn_obstacles *earlier) {
    dn_obstacles_update_poses(world);
    dn_terrains_list(world, &obstacles->terrains);
    dn_nodes_list(obstacles, world, earlier);
    dn_blocks_list(obstacles, world, earlier);
}

/* Hulls hide their seams only if they overlap by more than the tolerance. */
static void thicken_subject(dn_obstacles *obstacles) {
    dn_convex_list *pieces = &obstacles->subject_pieces;
    dn_subject *subject = &obstacles->subject;
    double growth = 0;

    for (size_t i = 0; i < arrlenu(pieces->items); i++) {
        double radius = dn_convex_thicken(dn_convex_list_at(pieces, i), subject->tolerance).radius;

        growth = dn_most(growth, radius - pieces->items[i].radius);
        pieces->items[i].radius = radius;
    }

    subject->form.half = dn_xy_add(subject->form.half, (dn_xy){growth, growth});
}

bool dn_obstacles_begin(dn_obstacles *obstacles, dn_registry *world, dn_entity entity,
                        const dn_affine *pose) {
    const dn_mover *mover = DN_GET(world, entity, dn_mover);
    const dn_collider *collider = DN_GET(world, entity, dn_collider);
    dn_form form;

    dn_convex_list_clear(&obstacles->subject_pieces);
    if (!dn_form_at(world, collider, pose, true, &obstacles->subject_pieces, &form)) {
        return false;
    }

    double slope = dn_fmin_double(dn_max_slope_of(mover), steepest_slope);
    double distance = dn_most(fabs(form.center.x), fabs(form.center.y));

    obstacles->covered = DN_NOWHERE;
    obstacles->subject = (dn_subject){
        .node = dn_node_of(obstacles, entity),
        .form = form,
        .offset = dn_xy_add(dn_xy_linear(pose, dn_xy_of(collider->offset)), form.middle),
        .ignores = mover->ignores,
        .floor_cosine = dn_cos((float)slope) - 1e-6, /* so that just that slope counts */
        .tolerance = least_tolerance + distance * float_steps,
        .phase = DN_AFTER_SHIFTS,
    };

    thicken_subject(obstacles);
    return true;
}

static bool is_one_way_terrain(const dn_obstacle *obstacle) {
    return obstacle->one_way && obstacle->is_terrain;
}

/* One for each piece of the subject. */
static void add_obstacles(dn_obstacles *obstacles, dn_convex piece, dn_obstacle obstacle) {
    dn_edge edges[DN_HULL_EDGE_LIMIT];

    if (is_one_way_terrain(&obstacle)) {
        obstacle.outline = dn_convex_list_add(&obstacles->hulls, piece);
    }

    for (size_t i = 0; i < obstacles->subject.form.end_piece; i++) {
        dn_convex own = dn_convex_list_at(&obstacles->subject_pieces, i);

        obstacle.hull = dn_convex_list_add(&obstacles->hulls, dn_convex_hull(edges, piece, own));
        arrput(obstacles->obstacles, obstacle);
    }
}

static dn_surface surface_of(const dn_piece *piece) {
    return (dn_surface){.entity = piece->entity, .tile = piece->tile, .cell = piece->cell};
}

static size_t block_of_map(const dn_obstacles *obstacles, dn_entity map) {
    return obstacles->has_maps ? dn_block_of(obstacles, map) : DN_NO_BLOCK;
}

static void add_terrain(const dn_piece *piece, void *user) {
    dn_obstacle obstacle = {.block = block_of_map(user, piece->entity),
                            .one_way = piece->one_way,
                            .is_terrain = true,
                            .surface = surface_of(piece)};

    add_obstacles(user, piece->convex, obstacle);
}

/* A map that is a solid is searched by itself, since it counts also where it was. */
static void add_still_terrain(const dn_piece *piece, void *user) {
    if (block_of_map(user, piece->entity) == DN_NO_BLOCK) {
        add_terrain(piece, user);
    }
}

static void search_map(const dn_obstacles *obstacles, const dn_block *map, dn_extent area,
                       dn_piece_fn *visit, void *user) {
    dn_piece_search search = {area, DN_ALL_LAYERS, obstacles->subject.ignores, visit, user};

    for (size_t i = 0; i < arrlenu(obstacles->terrains); i++) {
        const dn_terrain *terrain = &obstacles->terrains[i];

        if (dn_entity_equal(terrain->entity, map->entity) &&
            dn_extents_meet(terrain->bounds, area)) {
            terrain->search(terrain, &search);
        }
    }
}

/* A piece of a block, in the world. False if it is not in the area. */
static bool block_piece(const dn_obstacles *obstacles, const dn_block *block, size_t index,
                        dn_extent area, dn_edge edges[DN_EDGE_LIMIT], dn_convex *piece) {
    *piece = dn_convex_list_at(&obstacles->block_pieces, index);

    for (int i = 0; i < piece->count; i++) {
        edges[i] = piece->edges[i];
        edges[i].start = dn_xy_add(edges[i].start, block->form.center);
    }

    piece->edges = edges;

    dn_extent now = dn_convex_extent(*piece);
    dn_extent_enclose(&now, dn_extent_move(now, dn_xy_negate(block->shift)));
    return dn_extents_meet(now, area);
}

/* Whether a block is in a pile on the subject, and waits to be carried by it. */
static bool rides_subject(const dn_obstacles *obstacles, const dn_block *block) {
    size_t own = obstacles->subject.node;
    size_t rider = dn_leader_of(obstacles, block->node);

    /* Two with opposite gravity may stand on each other. */
    if (!block->yields || own == DN_NO_FAMILY_NODE || dn_support_of(obstacles, own) == rider) {
        return false;
    }

    for (int i = 0;
         i < PILE_LIMIT && rider != DN_NO_FAMILY_NODE && !obstacles->nodes[rider].has_moved; i++) {
        rider = dn_support_of(obstacles, rider);

        if (rider == own) {
            return true;
        }
    }

    return false;
}

/* A solid on no layer is hidden, but a map's pieces have layers of their own. A mover's descendants
 * and riders go with it, and cannot stop it. */
static bool can_block(const dn_obstacles *obstacles, const dn_block *block) {
    uint32_t layers = block->solidity.layers;

    return (block->is_map || (layers != 0 && !(layers & obstacles->subject.ignores))) &&
           !dn_node_contains(obstacles, obstacles->subject.node, block->node) &&
           !rides_subject(obstacles, block);
}

static void gather_blocks(dn_obstacles *obstacles, dn_extent area) {
    dn_tree_list(&obstacles->block_tree, area, 1, &obstacles->found);

    for (size_t k = 0; k < arrlenu(obstacles->found); k++) {
        size_t i = obstacles->found[k];
        const dn_block *block = &obstacles->blocks[i];
        dn_obstacle obstacle = {
            .block = i, .one_way = block->solidity.one_way, .surface.entity = block->entity};
        dn_edge edges[DN_EDGE_LIMIT];
        dn_convex piece;

        if (!can_block(obstacles, block)) {
            continue;
        }

        if (block->is_map) {
            dn_extent passed = dn_extent_move(area, block->shift);

            dn_extent_enclose(&passed, area);
            search_map(obstacles, block, passed, add_terrain, obstacles);
        }

        for (size_t at = block->form.first_piece; at < block->form.end_piece; at++) {
            if (block_piece(obstacles, block, at, area, edges, &piece)) {
                add_obstacles(obstacles, piece, obstacle);
            }
        }
    }
}

static bool holds_area(dn_extent outer, dn_extent inner) {
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

void dn_obstacles_cover(dn_obstacles *obstacles, dn_extent area) {
    if (holds_area(obstacles->covered, area)) {
        return;
    }

    obstacles->covered = dn_extent_grow(area, spare);
    arrclear(obstacles->obstacles);
    dn_convex_list_clear(&obstacles->hulls);

    dn_extent touched = dn_extent_grow(obstacles->covered, obstacles->subject.form.half);

    dn_terrains_search(obstacles->terrains,
                       &(dn_piece_search){touched, DN_ALL_LAYERS, obstacles->subject.ignores,
                                          add_still_terrain, obstacles});
    gather_blocks(obstacles, touched);
}

static bool has_had_its_effect(const dn_subject *subject, size_t block) {
    return subject->pusher != subject->carrier &&
           (block == subject->carrier || block < subject->pusher);
}

bool dn_obstacle_hull(const dn_obstacles *obstacles, const dn_obstacle *obstacle, dn_convex *hull,
                      dn_xy *point) {
    const dn_subject *subject = &obstacles->subject;

    *hull = dn_convex_list_at(&obstacles->hulls, obstacle->hull);
    if (obstacle->block == DN_NO_BLOCK || subject->phase == DN_AFTER_SHIFTS) {
        return true;
    }

    const dn_block *block = &obstacles->blocks[obstacle->block];
    if (subject->phase == DN_BEFORE_SHIFTS) {
        *point = dn_xy_add(*point, block->shift);
        return true;
    }

    /* One that yields will be pushed in its own turn, as the top of a rising pile is. */
    return !block->yields &&
           (dn_xy_is_zero(block->shift) || has_had_its_effect(subject, obstacle->block));
}

static bool stops_at(const dn_subject *subject, bool one_way, dn_xy normal) {
    return !one_way || (!subject->drops && -normal.y >= subject->floor_cosine);
}

/* The corner that lies farthest along a unit vector. False if a whole side does. */
static bool find_tip(dn_convex piece, dn_xy direction, dn_xy *tip) {
    double front = dn_convex_support(piece, direction);
    dn_extent tips = DN_NOWHERE;

    for (int i = 0; i < piece.count; i++) {
        dn_xy corner = piece.edges[i].start;

        if (dn_xy_dot(corner, direction) > front - same_place) {
            dn_extent_enclose(&tips, dn_extent_between(corner, corner));
        }
    }

    *tip = dn_extent_center(tips);
    return 2 * dn_xy_length(dn_extent_half(tips)) < same_place;
}

static bool has_corner(dn_convex piece, dn_xy point) {
    for (int i = 0; i < piece.count; i++) {
        if (dn_xy_length(dn_xy_sub(piece.edges[i].start, point)) < same_place) {
            return true;
        }
    }

    return false;
}

/* A one-way surface may be in pieces. A mover that is already passing through one piece must not
 * land on the corner where the next joins it. */
static bool is_inner_corner(const dn_obstacles *obstacles, const dn_obstacle *met, dn_xy from,
                            dn_xy motion, const dn_crossing *entry) {
    const dn_subject *subject = &obstacles->subject;
    dn_xy center = dn_xy_add(from, dn_xy_scale(motion, entry->time));
    dn_xy corner;

    if (!is_one_way_terrain(met) ||
        !find_tip(dn_convex_list_at(&obstacles->hulls, met->outline), entry->normal, &corner)) {
        return false;
    }

    for (size_t i = 0; i < arrlenu(obstacles->obstacles); i++) {
        const dn_obstacle *other = &obstacles->obstacles[i];
        dn_convex hull = dn_convex_list_at(&obstacles->hulls, other->hull);

        if (other != met && is_one_way_terrain(other) &&
            has_corner(dn_convex_list_at(&obstacles->hulls, other->outline), corner) &&
            dn_point_gap(center, hull).distance < -2 * subject->tolerance) {
            return true;
        }
    }

    return false;
}

static void cast_at_obstacles(const dn_obstacles *obstacles, dn_xy motion, dn_impact *first) {
    const dn_subject *subject = &obstacles->subject;
    const dn_ray way = dn_ray_of(subject->form.center, motion);

    for (size_t i = 0; i < arrlenu(obstacles->obstacles); i++) {
        const dn_obstacle *obstacle = &obstacles->obstacles[i];
        dn_ray ray = way;
        dn_crossing entry;
        dn_convex hull;

        if (!dn_entity_equal(obstacle->surface.entity, subject->passes) &&
            dn_obstacle_hull(obstacles, obstacle, &hull, &ray.from) &&
            dn_hull_cast(hull, &ray, subject->tolerance, &entry) &&
            entry.deep_time < first->entry.deep_time &&
            stops_at(subject, obstacle->one_way, entry.normal) &&
            !is_inner_corner(obstacles, obstacle, ray.from, motion, &entry)) {
            *first = (dn_impact){entry, obstacle->surface, obstacle->one_way};
            first->surface.normal = dn_xy_narrow(entry.normal);
        }
    }
}

bool dn_obstacles_cast(dn_obstacles *obstacles, dn_xy motion, dn_impact *impact) {
    dn_xy from = obstacles->subject.form.center;
    dn_xy reached = from;
    int stretches = (int)ceil(dn_xy_length(motion) / stretch);

    *impact = (dn_impact){.entry = {.time = 1, .deep_time = INFINITY}};

    for (int i = 1; i <= stretches; i++) {
        double time = (double)i / stretches;
        dn_xy next = dn_xy_add(from, dn_xy_scale(motion, time));

        dn_obstacles_cover(obstacles, dn_extent_between(reached, next));
        cast_at_obstacles(obstacles, motion, impact);
        reached = next;

        if (impact->entry.deep_time <= time) {
            break;
        }
    }

    return isfinite(impact->entry.deep_time);
}

typedef struct block_cast {
    const dn_obstacles *obstacles;
    dn_ray ray;
    dn_impact *first;
} block_cast;

static void cast_at_piece(const dn_piece *piece, void *user) {
    const block_cast *cast = user;
    const dn_subject *subject = &cast->obstacles->subject;
    dn_edge edges[DN_HULL_EDGE_LIMIT];
    dn_crossing entry;

    for (size_t i = 0; i < subject->form.end_piece; i++) {
        dn_convex own = dn_convex_list_at(&cast->obstacles->subject_pieces, i);
        dn_convex hull = dn_convex_hull(edges, piece->convex, own);

        if (dn_hull_cast(hull, &cast->ray, subject->tolerance, &entry) &&
            entry.deep_time < cast->first->entry.deep_time &&
            stops_at(subject, piece->one_way, entry.normal)) {
            *cast->first = (dn_impact){entry, surface_of(piece), piece->one_way};
            cast->first->surface.normal = dn_xy_narrow(entry.normal);
        }
    }
}

bool dn_obstacles_cast_block(dn_obstacles *obstacles, size_t block, dn_xy from, dn_xy motion,
                             dn_impact *impact) {
    const dn_subject *subject = &obstacles->subject;
    const dn_block *target = &obstacles->blocks[block];
    dn_xy start = dn_xy_add(from, target->shift);
    dn_extent path =
        dn_extent_grow(dn_extent_between(start, dn_xy_add(start, motion)), subject->form.half);

    if (!dn_extents_meet(path, target->swept) || !can_block(obstacles, target)) {
        return false;
    }

    block_cast cast = {obstacles, dn_ray_of(start, motion), impact};
    dn_piece piece = {.entity = target->entity, .one_way = target->solidity.one_way};
    dn_edge edges[DN_EDGE_LIMIT];

    *impact = (dn_impact){.entry.deep_time = INFINITY};

    if (target->is_map) {
        search_map(obstacles, target, path, cast_at_piece, &cast);
    }

    for (size_t at = target->form.first_piece; at < target->form.end_piece; at++) {
        if (block_piece(obstacles, target, at, path, edges, &piece.convex)) {
            cast_at_piece(&piece, &cast);
        }
    }

    return isfinite(impact->entry.deep_time);
}

bool dn_obstacle_overlaps(const dn_obstacles *obstacles, const dn_obstacle *obstacle,
                          dn_xy *normal) {
    bool yields = obstacle->block != DN_NO_BLOCK && obstacles->blocks[obstacle->block].yields &&
                  obstacles->subject.phase != DN_AFTER_SHIFTS;
    dn_xy point = obstacles->subject.form.center;
    dn_convex hull;

    if (obstacle->one_way || yields || !dn_obstacle_hull(obstacles, obstacle, &hull, &point)) {
        return false;
    }

    dn_gap gap = dn_point_gap(point, hull);

    *normal = gap.normal;
    return gap.distance < -obstacles->subject.tolerance;
}

const dn_obstacle *dn_obstacles_first_overlap(dn_obstacles *obstacles) {
    dn_xy center = obstacles->subject.form.center;
    dn_xy normal;

    dn_obstacles_cover(obstacles, dn_extent_between(center, center));

    for (size_t i = 0; i < arrlenu(obstacles->obstacles); i++) {
        if (dn_obstacle_overlaps(obstacles, &obstacles->obstacles[i], &normal)) {
            return &obstacles->obstacles[i];
        }
    }

    return NULL;
}
