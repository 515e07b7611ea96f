/* The order of turns. A mover goes after its ancestors and after whatever moves its floor, and
 * those that move solids go before the rest. */
#include "core/array.h"
#include "dunlin/query.h"
#include "world/mover/turn.h"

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
static void queue_relatives(dn_scenery *scenery, const dn_registry *world) {
    arrclear(scenery->queue);

    for (size_t i = 0; i < arrlenu(scenery->relatives); i++) {
        const dn_relative *relative = &scenery->relatives[i];

        if (relative->leader == i) {
            double y = relative->block == DN_NO_BLOCK
                           ? relative->pose.origin.y
                           : scenery->blocks[relative->block].figure.center.y;
            double depth = DN_GET(world, relative->entity, dn_mover)->gravity < 0 ? -y : y;
            bool is_early = relative->has_blocks && isfinite(depth);

            arrput(scenery->queue,
                   ((dn_queued){relative->entity, i, is_early ? depth : -INFINITY}));
        }
    }

    if (arrlenu(scenery->queue) > 1) {
        qsort(scenery->queue, arrlenu(scenery->queue), sizeof(dn_queued), compare_queued);
    }
}

/* Puts the mover that moves a relative on the stack, unless it has been there. */
static bool call_leader(dn_scenery *scenery, size_t relative) {
    size_t leader = dn_leader_of(scenery, relative);

    if (leader == DN_NO_RELATIVE || scenery->relatives[leader].is_called) {
        return false;
    }

    scenery->relatives[leader].is_called = true;
    arrput(scenery->called, leader);
    return true;
}

/* With a stack of its own, since a chain or a pile may be of any height. */
static void move_after_its_leaders(dn_scenery *scenery, const dn_round *round, size_t mover) {
    call_leader(scenery, mover);

    while (arrlenu(scenery->called) > 0) {
        const dn_relative *top = &scenery->relatives[arrlast(scenery->called)];

        if (!call_leader(scenery, top->parent) && !call_leader(scenery, top->support)) {
            size_t relative = arrpop(scenery->called);

            dn_turn_take(scenery, round, top->entity, relative);
            dn_relative_arrive(scenery, round->world, relative);
        }
    }
}

void dn_round_play(dn_scenery *scenery, const dn_round *round) {
    queue_relatives(scenery, round->world);

    for (size_t i = 0; i < arrlenu(scenery->queue); i++) {
        move_after_its_leaders(scenery, round, scenery->queue[i].relative);
    }

    for (dn_iter it = DN_QUERY(round->world, DN_WITH(dn_mover)); dn_iter_each(&it);) {
        if (dn_relative_of(scenery, it.entity) == DN_NO_RELATIVE) {
            dn_turn_take(scenery, round, it.entity, DN_NO_RELATIVE);
        }
    }
}
