/* The families that have a mover in them, flattened depth first. A mover's turn then reaches what
 * is below it without walking any ancestor, so a chain costs its length. */
#include "core/array.h"
#include "dunlin/query.h"
#include "transform/family.h"
#include "world/mover/scenery.h"

#include <string.h>

size_t dn_relative_of(const dn_scenery *scenery, dn_entity entity) {
    if (entity.index >= arrlenu(scenery->relative_places)) {
        return DN_NO_RELATIVE;
    }

    size_t place = scenery->relative_places[entity.index];
    bool listed = place < arrlenu(scenery->relatives) &&
                  dn_entity_equal(scenery->relatives[place].entity, entity);

    return listed ? place : DN_NO_RELATIVE;
}

dn_affine dn_pose_now(const dn_registry *world, dn_entity entity) {
    const dn_world_transform *placed = DN_GET(world, entity, dn_world_transform);
    return placed ? placed->current : dn_affine_of(DN_GET(world, entity, dn_transform));
}

bool dn_has_jumped(const dn_registry *world, dn_entity entity) {
    const dn_family *family = DN_GET(world, entity, dn_family);
    const dn_previous_transform *previous = DN_GET(world, entity, dn_previous_transform);

    return family ? !family->slides : !(previous && previous->known);
}

dn_affine dn_pose_before(const dn_registry *world, dn_entity entity) {
    const dn_world_transform *placed = DN_GET(world, entity, dn_world_transform);

    if (dn_has_jumped(world, entity)) {
        return dn_pose_now(world, entity);
    }

    return placed ? placed->previous
                  : dn_affine_of(&DN_GET(world, entity, dn_previous_transform)->transform);
}

static dn_affine pose_since(const dn_scenery *earlier, const dn_registry *world, dn_entity entity) {
    if (!earlier) {
        return dn_pose_before(world, entity);
    }

    size_t place = dn_relative_of(earlier, entity);
    return place == DN_NO_RELATIVE || dn_has_jumped(world, entity) ? dn_pose_now(world, entity)
                                                                   : earlier->relatives[place].pose;
}

static void add_relative(dn_scenery *scenery, const dn_registry *world, dn_entity entity,
                         const dn_scenery *earlier) {
    size_t place = arrlenu(scenery->relatives);
    size_t known = arrlenu(scenery->relative_places);
    dn_relative relative = {
        .entity = entity,
        .parent = dn_relative_of(scenery, dn_parent(world, entity)),
        .end = place + 1,
        .leader = DN_NO_RELATIVE,
        .support = DN_NO_RELATIVE,
        .block = DN_NO_BLOCK,
        .carrier = DN_NO_BLOCK,
        .pose = dn_pose_now(world, entity),
        .previous = pose_since(earlier, world, entity),
    };

    if (DN_HAS(world, entity, dn_mover)) {
        relative.leader = place;
    } else if (relative.parent != DN_NO_RELATIVE) {
        relative.leader = scenery->relatives[relative.parent].leader;
    }

    if (entity.index >= known) {
        size_t more = entity.index + 1 - known;
        memset(arraddnptr(scenery->relative_places, more), 0, more * sizeof(uint32_t));
    }

    scenery->relative_places[entity.index] = (uint32_t)place;
    arrput(scenery->relatives, relative);
}

static void add_family(dn_scenery *scenery, dn_registry *world, dn_entity root,
                       const dn_scenery *earlier) {
    size_t first = arrlenu(scenery->relatives);

    while (!dn_entity_is_null(dn_parent(world, root))) {
        root = dn_parent(world, root);
    }

    for (dn_entity at = root; !dn_entity_is_null(at); at = dn_next_in_subtree(world, at, root)) {
        add_relative(scenery, world, at, earlier);
    }

    for (size_t i = arrlenu(scenery->relatives) - 1; i > first; i--) {
        dn_relative *parent = &scenery->relatives[scenery->relatives[i].parent];

        if (parent->end < scenery->relatives[i].end) {
            parent->end = scenery->relatives[i].end;
        }
    }
}

static void find_supports(dn_scenery *scenery, const dn_registry *world) {
    for (size_t i = 0; i < arrlenu(scenery->relatives); i++) {
        dn_relative *own = &scenery->relatives[i];

        if (own->leader == i) {
            dn_entity floor = DN_GET(world, own->entity, dn_mover)->floor.entity;
            own->support = dn_leader_of(scenery, dn_relative_of(scenery, floor));
        }
    }
}

void dn_relatives_list(dn_scenery *scenery, dn_registry *world, const dn_scenery *earlier) {
    arrclear(scenery->relatives);

    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_mover), DN_WITH(dn_family)); dn_iter_each(&it);) {
        if (dn_relative_of(scenery, it.entity) == DN_NO_RELATIVE) {
            add_family(scenery, world, it.entity, earlier);
        }
    }

    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_mover), DN_WITH(dn_solid), DN_WITHOUT(dn_family));
         dn_iter_each(&it);) {
        add_relative(scenery, world, it.entity, earlier);
    }

    find_supports(scenery, world);
}

static void update_pose(dn_scenery *scenery, const dn_registry *world, size_t relative) {
    dn_relative *own = &scenery->relatives[relative];

    own->pose = dn_affine_of(DN_GET(world, own->entity, dn_transform));
    if (own->parent != DN_NO_RELATIVE) {
        own->pose = dn_affine_multiply(scenery->relatives[own->parent].pose, own->pose);
    }
}

void dn_relative_arrive(dn_scenery *scenery, const dn_registry *world, size_t mover) {
    scenery->relatives[mover].has_moved = true;

    for (size_t i = mover; i < scenery->relatives[mover].end;) {
        const dn_relative *relative = &scenery->relatives[i];

        if (relative->leader != mover) {
            i = relative->end;
            continue;
        }

        update_pose(scenery, world, i++);
        if (relative->block != DN_NO_BLOCK) {
            dn_block_arrive(scenery, world, relative->block, &relative->pose);
        }
    }
}
