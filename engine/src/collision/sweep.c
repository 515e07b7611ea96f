#include "collision/sweep.h"

#include "collision/system.h"
#include "collision/walk.h"
#include "core/array.h"
#include "core/min_max.h"
#include "dunlin/log.h"
#include "transform/family.h"
#include "transform/jump.h"
#include "transform/transform.h"

#include <stdlib.h>
#include <string.h>

/* However wide, a collider that goes this far is fast. That bounds the search for slow ones. */
static const double fast_travel = 32;

/* Without a velocity, a move this long is more likely a respawn than a flight. */
static const double doubtful_travel = 64;

/* A mover that stops at a wall has not passed into it, though rounding may say so. */
static const double least_headway = 1.0 / 64;

/* Keeps the hull of a point and a segment from having no inside. */
static const double least_radius = 0x1p-20;

typedef struct sweeping {
    dn_sweeper *sweeper;
    dn_registry *world;
    const dn_space *start;
    dn_split_cache *splits;
    float dt;
    float slow_reach;       /* no collider that is not fast has gone farther */
    uint32_t layers, wants; /* of those that are */
    size_t first_newcomer;  /* among the sweeper's bodies */
    size_t body;            /* that is being swept */
} sweeping;

void dn_sweeper_note_newcomers(dn_sweeper *sweeper, dn_registry *world) {
    static const dn_query_desc moving = {
        {DN_WITH(dn_collider), DN_READ(dn_previous_transform), DN_READ(dn_velocity)}};

    arrclear(sweeper->newcomers);

    for (dn_iter it = dn_query(world, &moving); dn_iter_next(&it);) {
        const dn_previous_transform *previous = DN_COLUMN(&it, dn_previous_transform);

        for (size_t i = 0; i < it.count; i++) {
            dn_entity entity = it.entities[i];

            if (!previous[i].known && dn_entity_is_null(dn_parent(world, entity))) {
                dn_newcomer found = {entity, DN_GET(world, entity, dn_transform)->position,
                                     DN_COLUMN(&it, dn_velocity)[i]};
                arrput(sweeper->newcomers, found);
            }
        }
    }
}

/* Whether a velocity could have taken an entity so far. If not, the game has put it elsewhere, as
 * when it wraps round the screen. The margin is for a velocity that has changed since. */
static bool accounts_for(dn_velocity velocity, float dt, dn_vec2 from, dn_vec2 to) {
    double reach = 2 * dt * dn_xy_length((dn_xy){velocity.x, velocity.y});
    return dn_xy_length(dn_xy_sub(dn_xy_of(to), dn_xy_of(from))) <= reach;
}

/* How far a collider has moved in this step. False if it has jumped. */
static bool travel_of(const sweeping *run, dn_entity entity, const dn_collider *collider,
                      dn_xy *travel) {
    const dn_registry *world = run->world;
    const dn_transform *pose = DN_GET(world, entity, dn_transform);
    const dn_previous_transform *previous = DN_GET(world, entity, dn_previous_transform);
    const dn_velocity *velocity = DN_GET(world, entity, dn_velocity);
    const dn_world_transform *in_family = DN_GET(world, entity, dn_world_transform);
    dn_vec2 from = previous->transform.position;

    if (!previous->known || (in_family && !DN_GET(world, entity, dn_family)->slides) ||
        (velocity && !accounts_for(*velocity, run->dt, from, pose->position) &&
         !DN_HAS(world, entity, dn_swept))) {
        return false;
    }

    dn_xy offset = dn_xy_of(collider->offset);
    if (!in_family && dn_xy_is_zero(offset)) {
        *travel = dn_xy_sub(dn_xy_of(pose->position), dn_xy_of(from));
        return true;
    }

    dn_world_transform motion = in_family ? *in_family : dn_motion_of(previous, pose, NULL);
    *travel =
        dn_xy_sub(dn_xy_apply(&motion.current, offset), dn_xy_apply(&motion.previous, offset));
    return true;
}

static void add_if_fast(sweeping *run, dn_entity entity, const dn_collider *collider, dn_xy travel,
                        double share_of_width) {
    dn_sweeper *sweeper = run->sweeper;
    const dn_world_transform *in_family = DN_GET(run->world, entity, dn_world_transform);
    dn_affine pose =
        in_family ? in_family->current : dn_affine_of(DN_GET(run->world, entity, dn_transform));
    double length = dn_xy_length(travel);
    dn_figure figure;

    if (!isfinite(length) || !dn_figure_at(run->world, collider, &pose, &figure)) {
        return;
    }

    if (length <= dn_least(dn_figure_least_width(&figure) * share_of_width, fast_travel)) {
        run->slow_reach = dn_max(run->slow_reach, (float)length);
        return;
    }

    dn_body model = dn_body_for(entity, collider);

    dn_bodies_add(&sweeper->bodies, &sweeper->convexes, run->splits, &figure, model);
    dn_id_map_put(&sweeper->fast, dn_entity_key(entity), sweeper);
    run->layers |= model.layers;
    run->wants |= dn_wants_of(&model);

    while (arrlenu(sweeper->travels) < arrlenu(sweeper->bodies)) {
        arrput(sweeper->travels, travel);
    }
}

static void consider(sweeping *run, dn_entity entity, const dn_collider *collider) {
    dn_xy travel;

    if (travel_of(run, entity, collider, &travel)) {
        add_if_fast(run, entity, collider, travel, 0.5);
    }
}

/* Half the least width of a collider at a scale of 1, or less. */
static inline float least_half_of(const dn_registry *world, const dn_collider *collider) {
    const dn_affine unmoved = DN_AFFINE_IDENTITY;
    dn_figure figure;

    if (collider->shape == DN_SHAPE_UPRIGHT && collider->radius > 0) {
        return collider->radius;
    }

    if (collider->shape != DN_SHAPE_POLYGON && collider->shape != DN_SHAPE_CHAIN) {
        return dn_min(fabsf(collider->size.x), fabsf(collider->size.y)) / 2;
    }

    return dn_figure_at(world, collider, &unmoved, &figure)
               ? (float)dn_figure_least_width(&figure) / 2
               : 0;
}

/* Nearly all colliders are plainly slow, which shows without a look-up or a sine. */
static void sift_alone(sweeping *run, const dn_iter *batch) {
    const dn_collider *colliders = DN_COLUMN(batch, dn_collider);
    const dn_transform *poses = DN_COLUMN(batch, dn_transform);
    const dn_previous_transform *previous = DN_COLUMN(batch, dn_previous_transform);
    float slow_reach = 0;

    for (size_t i = 0; i < batch->count; i++) {
        const dn_transform *from = &previous[i].transform;
        const dn_transform *to = &poses[i];

        if (memcmp((const char *)from, (const char *)to, sizeof *to) == 0) {
            continue;
        }

        float reach =
            fabsf(to->position.x - from->position.x) + fabsf(to->position.y - from->position.y);
        bool swings = (from->rotation != to->rotation || from->scale.x != to->scale.x ||
                       from->scale.y != to->scale.y) &&
                      (colliders[i].offset.x != 0 || colliders[i].offset.y != 0);

        if (reach == 0 && !swings) {
            continue;
        }

        float scale = dn_min(fabsf(to->scale.x), fabsf(to->scale.y));
        float half = least_half_of(run->world, &colliders[i]) * scale;

        if (!swings && reach <= dn_min(half, (float)fast_travel)) {
            slow_reach = dn_max(slow_reach, reach);
        } else {
            consider(run, batch->entities[i], &colliders[i]);
        }
    }

    run->slow_reach = dn_max(run->slow_reach, slow_reach);
}

static void sift_family(sweeping *run, const dn_iter *batch) {
    const dn_collider *colliders = DN_COLUMN(batch, dn_collider);
    const dn_world_transform *placed = DN_COLUMN(batch, dn_world_transform);

    for (size_t i = 0; i < batch->count; i++) {
        dn_xy offset = dn_xy_of(colliders[i].offset);

        if (!dn_xy_equal(dn_xy_apply(&placed[i].current, offset),
                         dn_xy_apply(&placed[i].previous, offset))) {
            consider(run, batch->entities[i], &colliders[i]);
        }
    }
}

/* The step's grids do not have these where they set out, so each is swept, however slow. */
static void add_newcomers(sweeping *run) {
    for (size_t i = 0; i < arrlenu(run->sweeper->newcomers); i++) {
        dn_newcomer start = run->sweeper->newcomers[i];
        const dn_collider *collider = DN_GET(run->world, start.entity, dn_collider);
        const dn_transform *pose = DN_GET(run->world, start.entity, dn_transform);

        if (collider && accounts_for(start.velocity, run->dt, start.position, pose->position)) {
            add_if_fast(run, start.entity, collider,
                        dn_xy_sub(dn_xy_of(pose->position), dn_xy_of(start.position)), 0);
        }
    }
}

static void find_fast(sweeping *run) {
    if (DN_COUNT(run->world, DN_WITH(dn_collider), DN_WITH(dn_world_transform)) > 0) {
        dn_hierarchy_update(run->world);
    }

    for (dn_iter it = dn_query(run->world, &dn_placed_colliders); dn_iter_next(&it);) {
        if (DN_COLUMN(&it, dn_world_transform)) {
            sift_family(run, &it);
        } else {
            sift_alone(run, &it);
        }
    }

    run->first_newcomer = arrlenu(run->sweeper->bodies);
    add_newcomers(run);
}

static bool are_of_interest(const dn_body *a, const dn_body *b) {
    return a->entity.index != b->entity.index &&
           ((dn_wants_of(a) & b->layers) | (dn_wants_of(b) & a->layers));
}

/* Two that began by overlapping had a contact already, unless one is new: a shot that is fired
 * point-blank goes through what has more of itself ahead than behind. */
static bool is_pass(dn_span span, double length, bool is_new) {
    if (span.enter < 0) {
        return is_new && span.enter + span.leave > least_headway && span.leave <= length;
    }

    return span.enter <= length - least_headway;
}

/* For a collider that has gone right through another. */
static void warn_if_doubtful(const sweeping *run, dn_entity entity, double length) {
    if (run->sweeper->has_warned || length <= doubtful_travel) {
        return;
    }

    for (dn_entity at = entity; !dn_entity_is_null(at); at = dn_parent(run->world, at)) {
        if (DN_HAS(run->world, at, dn_velocity)) {
            return;
        }
    }

    run->sweeper->has_warned = true;
    dn_log(DN_LOG_WARNING,
           "entity %u was moved %.0f pixels in a step, and touches the colliders on its way. If "
           "that is a jump, use dn_teleport; if it is a flight, give it a dn_velocity",
           (unsigned)entity.index, length);
}

/* `target` lies `behind` from where `other` began the step. */
static void sweep_against(const sweeping *run, const dn_body *other, dn_convex target, dn_xy behind,
                          dn_xy other_travel, bool is_other_new) {
    dn_sweeper *sweeper = run->sweeper;
    const dn_body *own = &sweeper->bodies[run->body];
    dn_xy travel = sweeper->travels[run->body];
    dn_ray ray = dn_ray_of(dn_xy_sub(behind, travel), dn_xy_sub(travel, other_travel));
    dn_edge edges[DN_HULL_EDGE_LIMIT];
    dn_convex hull =
        dn_convex_hull(edges, target, dn_convex_list_at(&sweeper->convexes, own->convex - 1u));
    dn_span span;

    if (hull.radius == 0 && dn_convex_width(hull) < least_radius) {
        hull.radius = least_radius;
    }

    if (!dn_convex_span(hull, &ray, &span) ||
        !is_pass(span, ray.length, is_other_new || run->body >= run->first_newcomer)) {
        return;
    }

    if (span.leave <= ray.length) {
        warn_if_doubtful(run, own->entity, dn_xy_length(travel));
    }

    bool is_lower = own->entity.index < other->entity.index;
    dn_open_contact pass = {
        .entity = is_lower ? own->entity : other->entity,
        .other = is_lower ? other->entity : own->entity,
        .is_pass = true,
        .normal = dn_xy_narrow(is_lower ? span.normal : dn_xy_negate(span.normal)),
        .depth = (float)((span.enter - ray.length) * dn_xy_dot(ray.along, span.normal)),
        .time = (float)(dn_most(span.enter, 0) / ray.length),
    };

    arrput(sweeper->passes, pass);
}

static void try_slow(const dn_body *other, void *user) {
    const sweeping *run = user;

    if (!are_of_interest(&run->sweeper->bodies[run->body], other) ||
        dn_id_map_get(&run->sweeper->fast, dn_entity_key(other->entity))) {
        return;
    }

    const dn_collider *collider = DN_GET(run->world, other->entity, dn_collider);
    dn_edge edges[4];
    dn_xy travel;

    /* One that was nudged by hand is as good as still. */
    if (collider && !travel_of(run, other->entity, collider, &travel)) {
        const dn_previous_transform *previous =
            DN_GET(run->world, other->entity, dn_previous_transform);

        travel = dn_xy_sub(dn_xy_of(DN_GET(run->world, other->entity, dn_transform)->position),
                           dn_xy_of(previous->transform.position));
        collider = previous->known && dn_xy_length(travel) <= run->slow_reach ? collider : NULL;
    }

    if (collider) {
        sweep_against(run, other, dn_convex_of(&run->start->convexes, other, edges), (dn_xy){0, 0},
                      travel, false);
    }
}

static void try_fast(uint32_t id, void *user) {
    const sweeping *run = user;
    const dn_sweeper *sweeper = run->sweeper;
    const dn_body *other = &sweeper->bodies[id];

    if (are_of_interest(&sweeper->bodies[run->body], other)) {
        sweep_against(run, other, dn_convex_list_at(&sweeper->convexes, other->convex - 1u),
                      sweeper->travels[id], sweeper->travels[id], id >= run->first_newcomer);
    }
}

static dn_extent swept_by(const dn_sweeper *sweeper, size_t index) {
    const dn_body *body = &sweeper->bodies[index];
    dn_xy end = dn_xy_of(body->center);

    return dn_extent_grow(dn_extent_between(dn_xy_sub(end, sweeper->travels[index]), end),
                          dn_xy_of(body->half));
}

static void sweep_among_slow(sweeping *run) {
    const dn_body *body = &run->sweeper->bodies[run->body];
    dn_xy travel = run->sweeper->travels[run->body];
    dn_walk walk = {
        .ray = dn_ray_of(dn_xy_sub(dn_xy_of(body->center), travel), travel),
        .half = {(double)body->half.x + run->slow_reach, (double)body->half.y + run->slow_reach},
        .visit = try_slow,
        .user = run,
    };

    walk.limit = &walk.ray.length;

    for (size_t i = 0; i < arrlenu(run->start->grids); i++) {
        const dn_body_grid *grid = &run->start->grids[i];

        if ((dn_wants_of(body) & grid->layers) | (grid->wants & body->layers)) {
            dn_walk_grid(run->start, grid, &walk);
        }
    }
}

static void sweep_among_fast(sweeping *run) {
    dn_sweeper *sweeper = run->sweeper;

    dn_tree_clear(&sweeper->tree);

    for (uint32_t i = 0; i < arrlenu(sweeper->bodies); i++) {
        if (sweeper->bodies[i].layers & run->wants) {
            dn_tree_add(&sweeper->tree,
                        (dn_tree_box){swept_by(sweeper, i), sweeper->bodies[i].layers, i});
        }
    }

    dn_tree_build(&sweeper->tree);

    for (run->body = 0; run->body < arrlenu(sweeper->bodies); run->body++) {
        dn_tree_overlap(&sweeper->tree, swept_by(sweeper, run->body),
                        dn_wants_of(&sweeper->bodies[run->body]), try_fast, run);
    }
}

static int compare_passes(const void *first, const void *second) {
    const dn_open_contact *a = first;
    const dn_open_contact *b = second;
    const double keys[][2] = {{a->entity.index, b->entity.index},
                              {a->other.index, b->other.index},
                              {a->time, b->time},
                              {a->depth, b->depth},
                              {a->normal.x, b->normal.x},
                              {a->normal.y, b->normal.y}};

    return dn_compare_keys(keys, DN_COUNT_OF(keys));
}

static void keep_earliest(dn_sweeper *sweeper) {
    dn_open_contact *passes = sweeper->passes;
    size_t kept = 1;

    if (arrlenu(passes) < 2) {
        return;
    }

    qsort(passes, arrlenu(passes), sizeof *passes, compare_passes);

    for (size_t i = 1; i < arrlenu(passes); i++) {
        if (passes[i].entity.index != passes[kept - 1].entity.index ||
            passes[i].other.index != passes[kept - 1].other.index) {
            passes[kept++] = passes[i];
        }
    }

    arrsetlen(sweeper->passes, kept);
}

void dn_sweeper_run(dn_sweeper *sweeper, dn_registry *world, const dn_space *start,
                    dn_split_cache *splits, float dt) {
    sweeping run = {.sweeper = sweeper, .world = world, .start = start, .splits = splits, .dt = dt};

    arrclear(sweeper->passes);
    arrclear(sweeper->bodies);
    arrclear(sweeper->travels);
    dn_convex_list_clear(&sweeper->convexes);

    if (sweeper->fast.count > 0) {
        dn_id_map_clear(&sweeper->fast);
    }

    find_fast(&run);
    arrclear(sweeper->newcomers);

    for (run.body = 0; run.body < arrlenu(sweeper->bodies); run.body++) {
        sweep_among_slow(&run);
    }

    if (run.layers & run.wants) {
        sweep_among_fast(&run);
    }

    keep_earliest(sweeper);
}

void dn_sweeper_free(dn_sweeper *sweeper) {
    arrfree(sweeper->passes);
    arrfree(sweeper->newcomers);
    arrfree(sweeper->bodies);
    arrfree(sweeper->travels);
    dn_convex_list_free(&sweeper->convexes);
    dn_tree_free(&sweeper->tree);
    dn_id_map_free(&sweeper->fast);
}
