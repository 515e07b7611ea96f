/* The order of turns. A mover goes after its ancestors and after whatever moves its floor, and
 * those that move solids go before the rest. */
#include "core/array.h"
#include "dunlin/query.h"
#include "mover/turn.h"

#include <stdlib.h>

static int compare_queued(const void *first, const void *second) {
    const dn_queued *a = first;
    const dn_queued *b = second;

    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }

    return (a->entity.index > b->entity.index) - (a->entity.index < b->entity.index);
}

/* The lowest goes first, so that each one of a pile lands on the one below. */
static void queue_relatives(dn_obstacles *obstacles, const dn_registry *world) {
    arrclear(obstacles->queue);

    for (size_t i = 0; i < arrlenu(obstacles->relatives); i++) {
        const dn_relative *relative = &obstacles->relatives[i];

        if (relative->leader == i) {
            double y = relative->block == DN_NO_BLOCK
                           ? relative->pose.origin.y
                           : obstacles->blocks[relative->block].figure.center.y;
            double depth = DN_GET(world, relative->entity, dn_mover)->gravity < 0 ? -y : y;
            bool is_early = relative->has_blocks && isfinite(depth);

            arrput(obstacles->queue,
                   ((dn_queued){relative->entity, i, is_early ? depth : -INFINITY}));
        }
    }

    if (arrlenu(obstacles->queue) > 1) {
        qsort(obstacles->queue, arrlenu(obstacles->queue), sizeof(dn_queued), compare_queued);
    }
}

/* Puts the mover that moves a relative on the stack, unless it has been there. */
static bool call_leader(dn_obstacles *obstacles, size_t relative) {
    size_t leader = dn_leader_of(obstacles, relative);

    if (leader == DN_NO_RELATIVE || obstacles->relatives[leader].is_called) {
        return false;
    }

    obstacles->relatives[leader].is_called = true;
    arrput(obstacles->called, leader);
    return true;
}

/* With a stack of its own, since a chain or a pile may be of any height. */
static void move_after_its_leaders(dn_obstacles *obstacles, const dn_round *round, size_t mover) {
    call_leader(obstacles, mover);

    while (arrlenu(obstacles->called) > 0) {
        const dn_relative *top = &obstacles->relatives[arrlast(obstacles->called)];

        if (!call_leader(obstacles, top->parent) && !call_leader(obstacles, top->support)) {
            size_t relative = arrpop(obstacles->called);

            dn_turn_take(obstacles, round, top->entity, relative);
            dn_relative_arrive(obstacles, round->world, relative);
        }
    }
}

void dn_round_play(dn_obstacles *obstacles, const dn_round *round) {
    queue_relatives(obstacles, round->world);

    for (size_t i = 0; i < arrlenu(obstacles->queue); i++) {
        move_after_its_leaders(obstacles, round, obstacles->queue[i].relative);
    }

    for (dn_iter it = DN_QUERY(round->world, DN_WITH(dn_mover)); dn_iter_each(&it);) {
        if (dn_relative_of(obstacles, it.entity) == DN_NO_RELATIVE) {
            dn_turn_take(obstacles, round, it.entity, DN_NO_RELATIVE);
        }
    }
}
