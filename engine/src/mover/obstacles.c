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

/* Gathering a little more than is asked for lets most turns gather once. */
static const dn_xy spare = {8, 8};

void dn_obstacles_free(dn_obstacles *obstacles) {
    for (size_t i = 0; i < arrlenu(obstacles->shape_indices); i++) {
        dn_tree_free(&obstacles->shape_indices[i].tree);
    }

    arrfree(obstacles->terrains);
    arrfree(obstacles->shape_indices);
    arrfree(obstacles->nodes);
    arrfree(obstacles->node_places);
    arrfree(obstacles->queue);
    arrfree(obstacles->stack);
    arrfree(obstacles->blocks);
    dn_tree_free(&obstacles->block_tree);
    arrfree(obstacles->found);
    arrfree(obstacles->pushers);
    arrfree(obstacles->obstacles);
    arrfree(obstacles->slabs);
    arrfree(obstacles->outlines);
}

void dn_obstacles_update_poses(dn_registry *world) {
    if (DN_COUNT(world, DN_WITH(dn_collider), DN_WITH(dn_world_transform)) > 0) {
        dn_hierarchy_update(world);
    }
}

void dn_obstacles_list(dn_obstacles *obstacles, dn_registry *world, const dn_obstacles *earlier) {
    for (size_t i = 0; i < arrlenu(obstacles->shape_indices); i++) {
        obstacles->shape_indices[i].layer = NULL;
    }

    dn_obstacles_update_poses(world);
    dn_terrains_list(obstacles, world);
    dn_nodes_list(obstacles, world, earlier);
    dn_blocks_list(obstacles, world, earlier);
}

void dn_obstacles_begin(dn_obstacles *obstacles, dn_entity entity, const dn_mover *mover,
                        dn_figure figure) {
    double slope = dn_fmin_double(dn_max_slope_of(mover), steepest_slope);
    double distance = dn_most(fabs(figure.center.x), fabs(figure.center.y));

    obstacles->covered = DN_NOWHERE;
    obstacles->subject = (dn_subject){
        .node = dn_node_of(obstacles, entity),
        .figure = figure,
        .ignores = mover->ignores,
        .floor_cosine = dn_cos((float)slope) - 1e-6, /* so that just that slope counts */
        .tolerance = least_tolerance + distance * float_steps,
        .phase = DN_AFTER_SHIFTS,
    };

    /* Hulls hide their seams only if they overlap by more than the tolerance. */
    dn_xy *half = &obstacles->subject.figure.half;
    half->x = dn_most(half->x, 4 * obstacles->subject.tolerance);
    half->y = dn_most(half->y, 4 * obstacles->subject.tolerance);
}

static bool is_one_way_terrain(const dn_obstacle *obstacle) {
    return obstacle->one_way && obstacle->block == DN_NO_BLOCK;
}

void dn_obstacles_add(dn_obstacles *obstacles, const dn_outline *outline, dn_obstacle obstacle) {
    if (is_one_way_terrain(&obstacle)) {
        obstacle.outline = arrlenu(obstacles->outlines);
        arrput(obstacles->outlines, *outline);
    }

    obstacle.first_slab = arrlenu(obstacles->slabs);
    dn_hull_build(&obstacles->slabs, outline, &obstacles->subject.figure);
    obstacle.slab_count = arrlenu(obstacles->slabs) - obstacle.first_slab;
    arrput(obstacles->obstacles, obstacle);
}

/* Whether a block is in a pile on the subject, and waits to be carried by it. */
static bool rides_subject(const dn_obstacles *obstacles, const dn_block *block) {
    size_t own = obstacles->subject.node;
    size_t rider = dn_leader_of(obstacles, block->node);

    /* Two with opposite gravity may stand on each other. */
    if (!block->yields || own == DN_NO_FAMILY_NODE || obstacles->nodes[own].support == rider) {
        return false;
    }

    for (int i = 0;
         i < PILE_LIMIT && rider != DN_NO_FAMILY_NODE && !obstacles->nodes[rider].has_moved; i++) {
        rider = obstacles->nodes[rider].support;

        if (rider == own) {
            return true;
        }
    }

    return false;
}

/* A mover's descendants and riders go with it, and so cannot stop it. */
static bool can_block(const dn_obstacles *obstacles, const dn_block *block) {
    return !(block->solidity.layers & obstacles->subject.ignores) &&
           !dn_node_contains(obstacles, obstacles->subject.node, block->node) &&
           !rides_subject(obstacles, block);
}

static void gather_blocks(dn_obstacles *obstacles, dn_extent area) {
    dn_tree_list(&obstacles->block_tree, area, 1, &obstacles->found);

    for (size_t k = 0; k < arrlenu(obstacles->found); k++) {
        size_t i = obstacles->found[k];
        const dn_block *block = &obstacles->blocks[i];

        if (can_block(obstacles, block)) {
            dn_outline outline = dn_figure_outline(&block->figure);
            dn_obstacle obstacle = {
                .block = i, .one_way = block->solidity.one_way, .surface.entity = block->entity};

            dn_obstacles_add(obstacles, &outline, obstacle);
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
    arrclear(obstacles->slabs);
    arrclear(obstacles->outlines);

    dn_extent touched = dn_extent_grow(obstacles->covered, obstacles->subject.figure.half);

    for (size_t i = 0; i < arrlenu(obstacles->terrains); i++) {
        dn_terrain_gather(obstacles, &obstacles->terrains[i], touched);
    }

    gather_blocks(obstacles, touched);
}

static bool has_had_its_effect(const dn_subject *subject, size_t block) {
    return subject->pusher != subject->carrier &&
           (block == subject->carrier || block < subject->pusher);
}

bool dn_obstacle_hull(const dn_obstacles *obstacles, const dn_obstacle *obstacle, dn_hull *hull,
                      dn_xy *point) {
    const dn_subject *subject = &obstacles->subject;

    *hull = (dn_hull){obstacles->slabs + obstacle->first_slab, obstacle->slab_count};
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

/* A one-way surface may be in pieces. A mover that is already passing through one piece must not
 * land on the corner where the next joins it. */
static bool is_inner_corner(const dn_obstacles *obstacles, const dn_obstacle *met, dn_xy motion,
                            const dn_crossing *entry) {
    const dn_subject *subject = &obstacles->subject;
    dn_xy center = dn_xy_add(subject->figure.center, dn_xy_scale(motion, entry->time));
    dn_xy corner;

    if (!is_one_way_terrain(met) ||
        !dn_outline_tip(&obstacles->outlines[met->outline], entry->normal, &corner)) {
        return false;
    }

    for (size_t i = 0; i < arrlenu(obstacles->obstacles); i++) {
        const dn_obstacle *other = &obstacles->obstacles[i];
        dn_hull hull = {obstacles->slabs + other->first_slab, other->slab_count};
        dn_xy normal;

        if (other != met && is_one_way_terrain(other) &&
            dn_outline_has_point(&obstacles->outlines[other->outline], corner) &&
            dn_hull_depth(hull, center, &normal) > 2 * subject->tolerance) {
            return true;
        }
    }

    return false;
}

static void cast_at_obstacles(const dn_obstacles *obstacles, dn_xy motion, dn_impact *first) {
    const dn_subject *subject = &obstacles->subject;

    for (size_t i = 0; i < arrlenu(obstacles->obstacles); i++) {
        const dn_obstacle *obstacle = &obstacles->obstacles[i];
        dn_xy from = subject->figure.center;
        dn_crossing entry;
        dn_hull hull;

        if (!dn_entity_equal(obstacle->surface.entity, subject->passes) &&
            dn_obstacle_hull(obstacles, obstacle, &hull, &from) &&
            dn_hull_cast(hull, from, motion, subject->tolerance, &entry) &&
            entry.deep_time < first->entry.deep_time &&
            stops_at(subject, obstacle->one_way, entry.normal) &&
            !is_inner_corner(obstacles, obstacle, motion, &entry)) {
            *first = (dn_impact){entry, obstacle->surface};
            first->surface.normal = dn_xy_narrow(entry.normal);
        }
    }
}

bool dn_obstacles_cast(dn_obstacles *obstacles, dn_xy motion, dn_impact *impact) {
    dn_xy from = obstacles->subject.figure.center;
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

bool dn_obstacles_cast_block(dn_obstacles *obstacles, size_t block, dn_xy from, dn_xy motion,
                             dn_crossing *entry) {
    const dn_subject *subject = &obstacles->subject;
    const dn_block *target = &obstacles->blocks[block];
    dn_xy start = dn_xy_add(from, target->shift);
    dn_extent path = dn_extent_between(start, dn_xy_add(start, motion));

    if (!dn_extents_meet(dn_extent_grow(path, subject->figure.half), target->swept) ||
        !can_block(obstacles, target)) {
        return false;
    }

    dn_outline outline = dn_figure_outline(&target->figure);
    size_t kept = arrlenu(obstacles->slabs);

    dn_hull_build(&obstacles->slabs, &outline, &subject->figure);
    dn_hull hull = {obstacles->slabs + kept, arrlenu(obstacles->slabs) - kept};
    bool hit = dn_hull_cast(hull, start, motion, subject->tolerance, entry);

    arrsetlen(obstacles->slabs, kept);
    return hit && stops_at(subject, target->solidity.one_way, entry->normal);
}

bool dn_obstacle_overlaps(const dn_obstacles *obstacles, const dn_obstacle *obstacle,
                          dn_xy *normal) {
    bool yields = obstacle->block != DN_NO_BLOCK && obstacles->blocks[obstacle->block].yields &&
                  obstacles->subject.phase != DN_AFTER_SHIFTS;
    dn_xy point = obstacles->subject.figure.center;
    dn_hull hull;

    return !obstacle->one_way && !yields && dn_obstacle_hull(obstacles, obstacle, &hull, &point) &&
           dn_hull_depth(hull, point, normal) > obstacles->subject.tolerance;
}

const dn_obstacle *dn_obstacles_first_overlap(dn_obstacles *obstacles) {
    dn_xy center = obstacles->subject.figure.center;
    dn_xy normal;

    dn_obstacles_cover(obstacles, dn_extent_between(center, center));

    for (size_t i = 0; i < arrlenu(obstacles->obstacles); i++) {
        if (dn_obstacle_overlaps(obstacles, &obstacles->obstacles[i], &normal)) {
            return &obstacles->obstacles[i];
        }
    }

    return NULL;
}
