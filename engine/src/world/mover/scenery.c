#include "world/mover/scenery.h"

#include "core/array.h"
#include "dunlin/hierarchy.h"
#include "dunlin/query.h"

/* How far down a pile is followed. No mover rises past so many in a step. */
enum {
    PILE_LIMIT = 256
};

static const double default_slope = 50 * DN_PI / 180;
static const double steepest_slope = 85 * DN_PI / 180;

/* The tolerance is this, plus a few of the steps between floats at the mover's place. */
static const double least_tolerance = 1.0 / 128;
static const double float_steps = 0x1p-21;

/* A long ray is searched a stretch at a time, so that it costs its length and not its area. */
static const double stretch = 96;

/* Gathering a little more than is asked for lets most turns gather once. */
static const dn_xy spare = {8, 8};

void dn_scenery_free(dn_scenery *scenery) {
    for (size_t i = 0; i < arrlenu(scenery->shape_indices); i++) {
        dn_tree_free(&scenery->shape_indices[i].tree);
    }

    arrfree(scenery->terrains);
    arrfree(scenery->shape_indices);
    arrfree(scenery->relatives);
    arrfree(scenery->relative_places);
    arrfree(scenery->queue);
    arrfree(scenery->called);
    arrfree(scenery->blocks);
    dn_tree_free(&scenery->block_tree);
    arrfree(scenery->found);
    arrfree(scenery->pushers);
    arrfree(scenery->obstacles);
    arrfree(scenery->slabs);
    arrfree(scenery->outlines);
}

void dn_scenery_update_poses(dn_registry *world) {
    if (DN_COUNT(world, DN_WITH(dn_collider), DN_WITH(dn_world_transform)) > 0) {
        dn_hierarchy_update(world);
    }
}

void dn_scenery_list(dn_scenery *scenery, dn_registry *world, const dn_scenery *earlier) {
    for (size_t i = 0; i < arrlenu(scenery->shape_indices); i++) {
        scenery->shape_indices[i].layer = NULL;
    }

    dn_scenery_update_poses(world);
    dn_terrains_list(scenery, world);
    dn_relatives_list(scenery, world, earlier);
    dn_blocks_list(scenery, world, earlier);
}

void dn_scenery_begin(dn_scenery *scenery, dn_entity entity, const dn_mover *mover,
                      dn_figure figure) {
    double slope = mover->max_slope > 0 ? fmin(mover->max_slope, steepest_slope) : default_slope;
    double distance = dn_most(fabs(figure.center.x), fabs(figure.center.y));

    scenery->covered = DN_NOWHERE;
    scenery->subject = (dn_subject){
        .relative = dn_relative_of(scenery, entity),
        .figure = figure,
        .ignores = mover->ignores,
        .floor_cosine = cos(slope) - 1e-6, /* so that a slope of just that angle counts */
        .tolerance = least_tolerance + distance * float_steps,
        .moment = DN_AFTER_SHIFTS,
    };

    /* Hulls hide their seams only if they overlap by more than the tolerance. */
    dn_xy *half = &scenery->subject.figure.half;
    half->x = dn_most(half->x, 4 * scenery->subject.tolerance);
    half->y = dn_most(half->y, 4 * scenery->subject.tolerance);
}

static bool is_one_way_terrain(const dn_obstacle *obstacle) {
    return obstacle->one_way && obstacle->block == DN_NO_BLOCK;
}

void dn_scenery_add(dn_scenery *scenery, const dn_outline *outline, dn_obstacle obstacle) {
    if (is_one_way_terrain(&obstacle)) {
        obstacle.outline = arrlenu(scenery->outlines);
        arrput(scenery->outlines, *outline);
    }

    obstacle.first_slab = arrlenu(scenery->slabs);
    dn_hull_build(&scenery->slabs, outline, &scenery->subject.figure);
    obstacle.slab_count = arrlenu(scenery->slabs) - obstacle.first_slab;
    arrput(scenery->obstacles, obstacle);
}

/* Whether a block is in a pile on the subject, and waits to be carried by it. */
static bool rides_subject(const dn_scenery *scenery, const dn_block *block) {
    size_t own = scenery->subject.relative;
    size_t rider = dn_leader_of(scenery, block->relative);

    /* Two with opposite gravity may stand on each other. */
    if (!block->yields || own == DN_NO_RELATIVE || scenery->relatives[own].support == rider) {
        return false;
    }

    for (int i = 0;
         i < PILE_LIMIT && rider != DN_NO_RELATIVE && !scenery->relatives[rider].has_moved; i++) {
        rider = scenery->relatives[rider].support;

        if (rider == own) {
            return true;
        }
    }

    return false;
}

/* A mover's descendants and riders go with it, and so cannot stop it. */
static bool can_block(const dn_scenery *scenery, const dn_block *block) {
    return !(block->solidity.layers & scenery->subject.ignores) &&
           !dn_relative_holds(scenery, scenery->subject.relative, block->relative) &&
           !rides_subject(scenery, block);
}

static void gather_blocks(dn_scenery *scenery, dn_area area) {
    dn_blocks_near(scenery, area, &scenery->found);

    for (size_t k = 0; k < arrlenu(scenery->found); k++) {
        size_t i = scenery->found[k];
        const dn_block *block = &scenery->blocks[i];

        if (can_block(scenery, block)) {
            dn_outline outline = dn_figure_outline(&block->figure);
            dn_obstacle obstacle = {
                .block = i, .one_way = block->solidity.one_way, .surface.entity = block->entity};

            dn_scenery_add(scenery, &outline, obstacle);
        }
    }
}

static bool holds_area(dn_area outer, dn_area inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y &&
           outer.high.x >= inner.high.x && outer.high.y >= inner.high.y;
}

void dn_scenery_cover(dn_scenery *scenery, dn_area area) {
    if (holds_area(scenery->covered, area)) {
        return;
    }

    scenery->covered = dn_area_grow(area, spare);
    arrclear(scenery->obstacles);
    arrclear(scenery->slabs);
    arrclear(scenery->outlines);

    dn_area touched = dn_area_grow(scenery->covered, scenery->subject.figure.half);

    for (size_t i = 0; i < arrlenu(scenery->terrains); i++) {
        dn_terrain_gather(scenery, &scenery->terrains[i], touched);
    }

    gather_blocks(scenery, touched);
}

static bool has_had_its_effect(const dn_subject *subject, size_t block) {
    return subject->pusher != subject->carrier &&
           (block == subject->carrier || block < subject->pusher);
}

bool dn_obstacle_hull(const dn_scenery *scenery, const dn_obstacle *obstacle, dn_hull *hull,
                      dn_xy *point) {
    const dn_subject *subject = &scenery->subject;

    *hull = (dn_hull){scenery->slabs + obstacle->first_slab, obstacle->slab_count};
    if (obstacle->block == DN_NO_BLOCK || subject->moment == DN_AFTER_SHIFTS) {
        return true;
    }

    const dn_block *block = &scenery->blocks[obstacle->block];
    if (subject->moment == DN_BEFORE_SHIFTS) {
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
static bool is_inner_corner(const dn_scenery *scenery, const dn_obstacle *met, dn_xy motion,
                            const dn_crossing *entry) {
    const dn_subject *subject = &scenery->subject;
    dn_xy center = dn_xy_add(subject->figure.center, dn_xy_scale(motion, entry->time));
    dn_xy corner;

    if (!is_one_way_terrain(met) ||
        !dn_outline_tip(&scenery->outlines[met->outline], entry->normal, &corner)) {
        return false;
    }

    for (size_t i = 0; i < arrlenu(scenery->obstacles); i++) {
        const dn_obstacle *other = &scenery->obstacles[i];
        dn_hull hull = {scenery->slabs + other->first_slab, other->slab_count};
        dn_xy normal;

        if (other != met && is_one_way_terrain(other) &&
            dn_outline_has_point(&scenery->outlines[other->outline], corner) &&
            dn_hull_depth(hull, center, &normal) > 2 * subject->tolerance) {
            return true;
        }
    }

    return false;
}

static void cast_at_obstacles(const dn_scenery *scenery, dn_xy motion, dn_impact *first) {
    const dn_subject *subject = &scenery->subject;

    for (size_t i = 0; i < arrlenu(scenery->obstacles); i++) {
        const dn_obstacle *obstacle = &scenery->obstacles[i];
        dn_xy from = subject->figure.center;
        dn_crossing entry;
        dn_hull hull;

        if (!dn_entity_equal(obstacle->surface.entity, subject->passes) &&
            dn_obstacle_hull(scenery, obstacle, &hull, &from) &&
            dn_hull_cast(hull, from, motion, subject->tolerance, &entry) &&
            entry.deep_time < first->entry.deep_time &&
            stops_at(subject, obstacle->one_way, entry.normal) &&
            !is_inner_corner(scenery, obstacle, motion, &entry)) {
            *first = (dn_impact){entry, obstacle->surface};
            first->surface.normal = dn_xy_narrow(entry.normal);
        }
    }
}

bool dn_scenery_cast(dn_scenery *scenery, dn_xy motion, dn_impact *impact) {
    dn_xy from = scenery->subject.figure.center;
    dn_xy reached = from;
    int stretches = (int)ceil(dn_xy_length(motion) / stretch);

    *impact = (dn_impact){.entry = {.time = 1, .deep_time = INFINITY}};

    for (int i = 1; i <= stretches; i++) {
        double time = (double)i / stretches;
        dn_xy next = dn_xy_add(from, dn_xy_scale(motion, time));

        dn_scenery_cover(scenery, dn_area_between(reached, next));
        cast_at_obstacles(scenery, motion, impact);
        reached = next;

        if (impact->entry.deep_time <= time) {
            break;
        }
    }

    return isfinite(impact->entry.deep_time);
}

bool dn_scenery_cast_block(dn_scenery *scenery, size_t block, dn_xy from, dn_xy motion,
                           dn_crossing *entry) {
    const dn_subject *subject = &scenery->subject;
    const dn_block *target = &scenery->blocks[block];
    dn_xy start = dn_xy_add(from, target->shift);
    dn_area path = dn_area_between(start, dn_xy_add(start, motion));

    if (!dn_areas_meet(dn_area_grow(path, subject->figure.half), target->swept) ||
        !can_block(scenery, target)) {
        return false;
    }

    dn_outline outline = dn_figure_outline(&target->figure);
    size_t kept = arrlenu(scenery->slabs);

    dn_hull_build(&scenery->slabs, &outline, &subject->figure);
    dn_hull hull = {scenery->slabs + kept, arrlenu(scenery->slabs) - kept};
    bool hit = dn_hull_cast(hull, start, motion, subject->tolerance, entry);

    arrsetlen(scenery->slabs, kept);
    return hit && stops_at(subject, target->solidity.one_way, entry->normal);
}

bool dn_obstacle_holds(const dn_scenery *scenery, const dn_obstacle *obstacle, dn_xy *normal) {
    bool yields = obstacle->block != DN_NO_BLOCK && scenery->blocks[obstacle->block].yields &&
                  scenery->subject.moment != DN_AFTER_SHIFTS;
    dn_xy point = scenery->subject.figure.center;
    dn_hull hull;

    return !obstacle->one_way && !yields && dn_obstacle_hull(scenery, obstacle, &hull, &point) &&
           dn_hull_depth(hull, point, normal) > scenery->subject.tolerance;
}

const dn_obstacle *dn_scenery_holder(dn_scenery *scenery) {
    dn_xy center = scenery->subject.figure.center;
    dn_xy normal;

    dn_scenery_cover(scenery, (dn_area){center, center});

    for (size_t i = 0; i < arrlenu(scenery->obstacles); i++) {
        if (dn_obstacle_holds(scenery, &scenery->obstacles[i], &normal)) {
            return &scenery->obstacles[i];
        }
    }

    return NULL;
}
