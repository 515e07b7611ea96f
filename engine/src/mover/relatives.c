/* The families that have a mover in them, flattened depth first. A mover's turn then reaches what
 * is below it without walking any ancestor, so a chain costs its length. */
#include "core/array.h"
#include "dunlin/query.h"
#include "mover/obstacles.h"
#include "transform/family.h"

#include <string.h>

size_t dn_relative_of(const dn_obstacles *obstacles, dn_entity entity) {
    if (entity.index >= arrlenu(obstacles->relative_places)) {
        return DN_NO_RELATIVE;
    }

    size_t place = obstacles->relative_places[entity.index];
    bool listed = place < arrlenu(obstacles->relatives) &&
                  dn_entity_equal(obstacles->relatives[place].entity, entity);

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

static dn_affine pose_since(const dn_obstacles *earlier, const dn_registry *world,
                            dn_entity entity) {
    if (!earlier) {
        return dn_pose_before(world, entity);
    }

    size_t place = dn_relative_of(earlier, entity);
    return place == DN_NO_RELATIVE || dn_has_jumped(world, entity) ? dn_pose_now(world, entity)
                                                                   : earlier->relatives[place].pose;
}

static void add_relative(dn_obstacles *obstacles, const dn_registry *world, dn_entity entity,
                         const dn_obstacles *earlier) {
    size_t place = arrlenu(obstacles->relatives);
    size_t known = arrlenu(obstacles->relative_places);
    dn_relative relative = {
        .entity = entity,
        .parent = dn_relative_of(obstacles, dn_parent(world, entity)),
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
        relative.leader = obstacles->relatives[relative.parent].leader;
    }

    if (entity.index >= known) {
        size_t more = entity.index + 1 - known;
        memset(arraddnptr(obstacles->relative_places, more), 0, more * sizeof(uint32_t));
    }

    obstacles->relative_places[entity.index] = (uint32_t)place;
    arrput(obstacles->relatives, relative);
}

static void add_family(dn_obstacles *obstacles, dn_registry *world, dn_entity root,
                       const dn_obstacles *earlier) {
    size_t first = arrlenu(obstacles->relatives);

    while (!dn_entity_is_null(dn_parent(world, root))) {
        root = dn_parent(world, root);
    }

    for (dn_entity at = root; !dn_entity_is_null(at); at = dn_next_in_subtree(world, at, root)) {
        add_relative(obstacles, world, at, earlier);
    }

    for (size_t i = arrlenu(obstacles->relatives) - 1; i > first; i--) {
        dn_relative *parent = &obstacles->relatives[obstacles->relatives[i].parent];

        if (parent->end < obstacles->relatives[i].end) {
            parent->end = obstacles->relatives[i].end;
        }
    }
}

static void find_supports(dn_obstacles *obstacles, const dn_registry *world) {
    for (size_t i = 0; i < arrlenu(obstacles->relatives); i++) {
        dn_relative *own = &obstacles->relatives[i];

        if (own->leader == i) {
            dn_entity floor = DN_GET(world, own->entity, dn_mover)->floor.entity;
            own->support = dn_leader_of(obstacles, dn_relative_of(obstacles, floor));
        }
    }
}

void dn_relatives_list(dn_obstacles *obstacles, dn_registry *world, const dn_obstacles *earlier) {
    arrclear(obstacles->relatives);

    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_mover), DN_WITH(dn_family)); dn_iter_each(&it);) {
        if (dn_relative_of(obstacles, it.entity) == DN_NO_RELATIVE) {
            add_family(obstacles, world, it.entity, earlier);
        }
    }

    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_mover), DN_WITH(dn_solid), DN_WITHOUT(dn_family));
         dn_iter_each(&it);) {
        add_relative(obstacles, world, it.entity, earlier);
    }

    find_supports(obstacles, world);
}

static void update_pose(dn_obstacles *obstacles, const dn_registry *world, size_t relative) {
    dn_relative *own = &obstacles->relatives[relative];

    own->pose = dn_affine_of(DN_GET(world, own->entity, dn_transform));
    if (own->parent != DN_NO_RELATIVE) {
        own->pose = dn_affine_multiply(obstacles->relatives[own->parent].pose, own->pose);
    }
}

void dn_relative_arrive(dn_obstacles *obstacles, const dn_registry *world, size_t mover) {
    obstacles->relatives[mover].has_moved = true;

    for (size_t i = mover; i < obstacles->relatives[mover].end;) {
        const dn_relative *relative = &obstacles->relatives[i];

        if (relative->leader != mover) {
            i = relative->end;
            continue;
        }

        update_pose(obstacles, world, i++);
        if (relative->block != DN_NO_BLOCK) {
            dn_block_arrive(obstacles, world, relative->block, &relative->pose);
        }
    }
}
