/* Finding the pairs of bodies that touch, within each grid and between each two. */
#include "collision/scan.h"

#include "core/array.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    BATCH_SIZE = 256,
    LANES = 4, /* candidates that are written at a time, whether or not there are so many */
};

/* Pairs that may touch, by their places in `bodies`. Whether a cell is empty, and whether a pair is
 * close, are both too random for a processor to predict. So candidates are gathered, and then
 * sifted, without a branch on either. */
typedef struct batch {
    dn_space *space;
    bool has_boxes;
    size_t count;
    uint32_t firsts[BATCH_SIZE + LANES], seconds[BATCH_SIZE + LANES];
} batch;

/* These two work in floats, and so err towards yes. */
static bool circles_may_touch(const dn_body *a, const dn_body *b) {
    const float margin = 1.0001f;
    float dx = a->center.x - b->center.x;
    float dy = a->center.y - b->center.y;
    float reach = a->half.x + b->half.x;

    return dx * dx + dy * dy <= reach * reach * margin + FLT_MIN;
}

static bool may_touch(const dn_body *a, const dn_body *b) {
    bool wanted = (dn_wants_of(a) & b->layers) | (dn_wants_of(b) & a->layers);
    bool near_in_x = fabsf(a->center.x - b->center.x) <= a->half.x + b->half.x;
    bool near_in_y = fabsf(a->center.y - b->center.y) <= a->half.y + b->half.y;
    bool round = a->round & b->round;

    return wanted & near_in_x & near_in_y & (circles_may_touch(a, b) | !round);
}

static dn_contact reversed(dn_contact contact) {
    return (dn_contact){contact.other, contact.entity, dn_vec2_scale(contact.normal, -1),
                        contact.depth};
}

static inline void record(dn_space *space, const dn_body *a, const dn_body *b, dn_vec2 normal,
                          float depth, float time) {
    dn_contact contact = {a->entity, b->entity, normal, depth};

    if (a->mask & b->layers) {
        arrput(space->contacts, contact);
    } else if (b->mask & a->layers) {
        arrput(space->contacts, reversed(contact));
    }

    if (a->events & b->layers) {
        arrput(space->touches, ((dn_event_contact){contact, a->stay, time}));
    }

    if (b->events & a->layers) {
        arrput(space->touches, ((dn_event_contact){reversed(contact), b->stay, time}));
    }
}

static bool has_pass(const dn_space *space, const dn_body *body) {
    return body->entity.index < arrlenu(space->has_pass) && space->has_pass[body->entity.index];
}

static dn_gap gap_between(const dn_space *space, const dn_body *a, const dn_body *b) {
    dn_edge edges[2][4];

    /* A circle is a point with a radius, and needs no hull. */
    if (a->round || b->round) {
        const dn_body *circle = a->round ? a : b;
        dn_gap gap = dn_point_gap(dn_xy_of(circle->center),
                                  dn_convex_of(&space->convexes, a->round ? b : a, edges[0]));

        return (dn_gap){gap.distance - circle->half.x, dn_xy_scale(gap.normal, a->round ? 1 : -1)};
    }

    return dn_convex_gap(dn_convex_of(&space->convexes, a, edges[0]),
                         dn_convex_of(&space->convexes, b, edges[1]));
}

static void add_meeting(dn_space *space, const dn_body *a, const dn_body *b, dn_gap gap) {
    bool is_lower = a->entity.index < b->entity.index;
    dn_meeting meeting = {is_lower ? *a : *b,
                          is_lower ? *b : *a,
                          dn_xy_narrow(is_lower ? gap.normal : dn_xy_negate(gap.normal)),
                          (float)-gap.distance,
                          1,
                          false};

    arrput(space->meetings, meeting);
}

static dn_gap measure(const dn_space *space, const dn_body *a, const dn_body *b) {
    if (!(a->convex | b->convex)) {
        return dn_round_box_gap(dn_round_box_of(a), dn_round_box_of(b));
    }

    return a->entity.index == b->entity.index ? (dn_gap){0} : gap_between(space, a, b);
}

/* The same bits as dn_round_box_gap gives. */
static dn_gap measure_circles(const dn_body *a, const dn_body *b) {
    dn_xy apart = dn_xy_sub(dn_xy_of(a->center), dn_xy_of(b->center));

    if (apart.x * apart.y == 0) {
        return dn_round_box_gap(dn_round_box_of(a), dn_round_box_of(b));
    }

    double length = dn_xy_length(apart);
    return (dn_gap){length - ((double)a->half.x + b->half.x), dn_xy_scale(apart, 1 / length)};
}

static void record_touch(dn_space *space, const dn_body *a, const dn_body *b, dn_gap gap) {
    if ((a->is_part | b->is_part) || (has_pass(space, a) && has_pass(space, b))) {
        add_meeting(space, a, b, gap);
    } else {
        record(space, a, b, dn_xy_narrow(gap.normal), (float)-gap.distance, 1);
    }
}

/* Leaves only the pairs that are close. */
static void sift(batch *pairs) {
    const dn_body *bodies = pairs->space->bodies;
    bool close[BATCH_SIZE + LANES];
    size_t count = pairs->count;
    size_t kept = 0;

    for (size_t i = 0; pairs->has_boxes && i < count; i++) {
        close[i] = may_touch(&bodies[pairs->firsts[i]], &bodies[pairs->seconds[i]]);
    }

    for (size_t i = 0; !pairs->has_boxes && i < count; i++) {
        close[i] = circles_may_touch(&bodies[pairs->firsts[i]], &bodies[pairs->seconds[i]]);
    }

    for (size_t i = 0; i < count; i++) {
        pairs->firsts[kept] = pairs->firsts[i];
        pairs->seconds[kept] = pairs->seconds[i];
        kept += close[i];
    }

    pairs->count = kept;
}

/* Short loops let the roots and divisions of many pairs overlap. */
static void settle(batch *pairs) {
    dn_space *space = pairs->space;
    const dn_body *bodies = space->bodies;
    dn_gap gaps[BATCH_SIZE + LANES];

    sift(pairs);

    size_t count = pairs->count;

    for (size_t i = 0; i < count; i++) {
        const dn_body *a = &bodies[pairs->firsts[i]];
        const dn_body *b = &bodies[pairs->seconds[i]];

        gaps[i] = pairs->has_boxes ? measure(space, a, b) : measure_circles(a, b);
    }

    for (size_t i = 0; i < count; i++) {
        if (gaps[i].distance < 0) {
            record_touch(space, &bodies[pairs->firsts[i]], &bodies[pairs->seconds[i]], gaps[i]);
        }
    }

    pairs->count = 0;
}

/* Pairs a body with each of those from `other` up to `end`. */
static inline void propose(batch *pairs, uint32_t body, uint32_t other, uint32_t end) {
    do {
        size_t count = pairs->count;
        uint32_t taken = end - other < LANES ? end - other : LANES;

        for (uint32_t lane = 0; lane < LANES; lane++) {
            pairs->firsts[count + lane] = body;
            pairs->seconds[count + lane] = other + lane;
        }

        other += taken;
        pairs->count = count + taken;

        if (pairs->count >= BATCH_SIZE) {
            settle(pairs);
        }
    } while (other < end);
}

static void propose_scan(batch *pairs, uint32_t body, dn_grid_scan scan) {
    while (dn_scan_next(&scan)) {
        propose(pairs, body, (uint32_t)(scan.first - scan.bodies),
                (uint32_t)(scan.end - scan.bodies));
    }
}

/* A body looks at those after it in its cell, at the cell to the right and at the three below. The
 * other four neighbours look at it. */
static void pair_within(batch *pairs, const dn_body_grid *grid) {
    const dn_space *space = pairs->space;
    const uint32_t *starts = space->starts;
    const uint32_t *slots = space->slots;
    size_t stride = grid->stride;
    size_t end_slot = grid->first_slot + grid->slot_count;

    /* From this body on, the row below goes round the end of the ring. */
    uint32_t first_wrapped = starts[end_slot - stride - 1];

    for (uint32_t body = starts[grid->first_slot]; body < first_wrapped; body++) {
        const uint32_t *here = &starts[slots[body]];

        propose(pairs, body, body + 1, here[2]);
        propose(pairs, body, here[stride - 1], here[stride + 2]);
    }

    for (uint32_t body = first_wrapped; body < starts[end_slot]; body++) {
        size_t slot = slots[body] - grid->first_slot;

        propose(pairs, body, body + 1, starts[slots[body] + 1]);
        propose_scan(pairs, body, dn_scan_slots(space, grid, slot + 1, 1, 1));
        propose_scan(pairs, body, dn_scan_slots(space, grid, slot + stride - 1, 3, 1));
    }
}

static void pair_between(batch *pairs, const dn_body_grid *from, const dn_body_grid *to) {
    const dn_space *space = pairs->space;
    const uint32_t *starts = space->starts + from->first_slot;

    for (uint32_t i = starts[0]; i < starts[from->slot_count]; i++) {
        const dn_body *body = &space->bodies[i];

        if ((dn_wants_of(body) & to->layers) | (to->wants & body->layers)) {
            propose_scan(pairs, i, dn_scan_near(space, to, dn_round_box_of(body)));
        }
    }
}

/* Roughly how many rows and bodies pair_between would visit. */
static double cost_between(const dn_space *space, const dn_body_grid *from,
                           const dn_body_grid *to) {
    dn_round_box largest = {.half = dn_xy_of(from->reach)};
    dn_grid_scan scan = dn_scan_near(space, to, largest);
    double in_a_row = (double)scan.width * (double)to->count / (double)to->slot_count;

    return (double)from->count * (2 + (double)scan.rows * (1 + in_a_row));
}

static void pair_grids(dn_space *space, const dn_body_grid *a, const dn_body_grid *b) {
    batch pairs = {.space = space, .has_boxes = a->has_boxes || b->has_boxes};

    if (a == b) {
        pair_within(&pairs, a);
    } else if (cost_between(space, a, b) <= cost_between(space, b, a)) {
        pair_between(&pairs, a, b);
    } else {
        pair_between(&pairs, b, a);
    }

    settle(&pairs);
}

static void mark_pass(dn_space *space, dn_entity entity) {
    while (arrlenu(space->has_pass) <= entity.index) {
        arrput(space->has_pass, false);
    }

    space->has_pass[entity.index] = true;
}

static void add_passes(dn_space *space, const dn_registry *world, const dn_open_contact *passes) {
    for (size_t i = 0; i < arrlenu(passes); i++) {
        dn_open_contact pass = passes[i];
        const dn_collider *first = DN_GET(world, pass.entity, dn_collider);
        const dn_collider *second = DN_GET(world, pass.other, dn_collider);

        if (first && second) {
            dn_meeting meeting = {dn_body_for(pass.entity, first),
                                  dn_body_for(pass.other, second),
                                  pass.normal,
                                  pass.depth,
                                  pass.time,
                                  true};

            arrput(space->meetings, meeting);
            mark_pass(space, pass.entity);
            mark_pass(space, pass.other);
        }
    }
}

static int compare_meetings(const void *first, const void *second) {
    const dn_meeting *a = first;
    const dn_meeting *b = second;
    const double keys[][2] = {{a->first.entity.index, b->first.entity.index},
                              {a->second.entity.index, b->second.entity.index},
                              {a->is_pass, b->is_pass},
                              {b->depth, a->depth},
                              {a->first.convex, b->first.convex},
                              {a->second.convex, b->second.convex}};

    return dn_compare_keys(keys, DN_COUNT_OF(keys));
}

/* A pair's contact is its deepest overlap, or else its pass. */
static void record_meetings(dn_space *space) {
    const dn_meeting *all = space->meetings;
    size_t count = arrlenu(all);

    if (count > 1) {
        qsort(space->meetings, count, sizeof *all, compare_meetings);
    }

    for (size_t first = 0, last = 0; first < count; first = ++last) {
        const dn_meeting *best = &all[first];

        while (last + 1 < count && all[last + 1].first.entity.index == best->first.entity.index &&
               all[last + 1].second.entity.index == best->second.entity.index) {
            last++;
        }

        record(space, &best->first, &best->second, best->normal, best->depth, all[last].time);
    }
}

void dn_space_pair(dn_space *space, const dn_registry *world, const dn_open_contact *passes) {
    const dn_body_grid *grids = space->grids;

    arrclear(space->contacts);
    arrclear(space->touches);
    arrclear(space->meetings);
    arrclear(space->has_pass);
    add_passes(space, world, passes);

    for (size_t a = 0; a < arrlenu(grids); a++) {
        for (size_t b = a; b < arrlenu(grids); b++) {
            if ((grids[a].wants & grids[b].layers) | (grids[b].wants & grids[a].layers)) {
                pair_grids(space, &grids[a], &grids[b]);
            }
        }
    }

    record_meetings(space);
}
