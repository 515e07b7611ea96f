/* The families that have a mover in them, flattened depth first into nodes. Moving a mover then
 * reaches what is below it without walking any ancestor, so a chain costs its length. */
#include "core/array.h"
#include "dunlin/query.h"
#include "dunlin/sleep.h"
#include "mover/obstacles.h"
#include "transform/family.h"

#include <string.h>

size_t dn_node_of(const dn_obstacles *obstacles, dn_entity entity) {
    if (entity.index >= arrlenu(obstacles->node_places)) {
        return DN_NO_FAMILY_NODE;
    }

    size_t place = obstacles->node_places[entity.index];
    bool listed = place < arrlenu(obstacles->nodes) &&
                  dn_entity_equal(obstacles->nodes[place].entity, entity);

    return listed ? place : DN_NO_FAMILY_NODE;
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

    size_t place = dn_node_of(earlier, entity);
    return place == DN_NO_FAMILY_NODE || dn_has_jumped(world, entity) ? dn_pose_now(world, entity)
                                                                      : earlier->nodes[place].pose;
}

static void add_node(dn_obstacles *obstacles, const dn_registry *world, dn_entity entity,
                     const dn_obstacles *earlier) {
    size_t place = arrlenu(obstacles->nodes);
    size_t known = arrlenu(obstacles->node_places);
    dn_family_node node = {
        .entity = entity,
        .parent = dn_node_of(obstacles, dn_parent(world, entity)),
        .end = place + 1,
        .leader = DN_NO_FAMILY_NODE,
        .support = DN_NO_FAMILY_NODE,
        .block = DN_NO_BLOCK,
        .carrier = DN_NO_BLOCK,
        .pose = dn_pose_now(world, entity),
        .previous = pose_since(earlier, world, entity),
    };

    if (DN_HAS(world, entity, dn_mover) && !DN_HAS(world, entity, dn_asleep)) {
        node.leader = place;
    } else if (node.parent != DN_NO_FAMILY_NODE) {
        node.leader = obstacles->nodes[node.parent].leader;
    }

    if (entity.index >= known) {
        size_t more = entity.index + 1 - known;
        memset(arraddnptr(obstacles->node_places, more), 0, more * sizeof(uint32_t));
    }

    obstacles->node_places[entity.index] = (uint32_t)place;
    arrput(obstacles->nodes, node);
}

static void add_family(dn_obstacles *obstacles, dn_registry *world, dn_entity root,
                       const dn_obstacles *earlier) {
    size_t first = arrlenu(obstacles->nodes);

    while (!dn_entity_is_null(dn_parent(world, root))) {
        root = dn_parent(world, root);
    }

    for (dn_entity at = root; !dn_entity_is_null(at); at = dn_next_in_subtree(world, at, root)) {
        add_node(obstacles, world, at, earlier);
    }

    for (size_t i = arrlenu(obstacles->nodes) - 1; i > first; i--) {
        dn_family_node *parent = &obstacles->nodes[obstacles->nodes[i].parent];

        if (parent->end < obstacles->nodes[i].end) {
            parent->end = obstacles->nodes[i].end;
        }
    }
}

static size_t find_support(const dn_obstacles *obstacles, const dn_registry *world, size_t node) {
    const dn_family_node *own = &obstacles->nodes[node];

    if (own->leader != node) {
        return DN_NO_FAMILY_NODE;
    }

    dn_entity floor = DN_GET(world, own->entity, dn_mover)->floor.entity;
    return dn_leader_of(obstacles, dn_node_of(obstacles, floor));
}

size_t dn_support_of(const dn_obstacles *obstacles, size_t mover) {
    return obstacles->live ? find_support(obstacles, obstacles->live, mover)
                           : obstacles->nodes[mover].support;
}

void dn_nodes_list(dn_obstacles *obstacles, dn_registry *world, const dn_obstacles *earlier) {
    arrclear(obstacles->nodes);

    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_mover), DN_WITH(dn_family)); dn_iter_each(&it);) {
        if (dn_node_of(obstacles, it.entity) == DN_NO_FAMILY_NODE) {
            add_family(obstacles, world, it.entity, earlier);
        }
    }

    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_mover), DN_WITH(dn_solid), DN_WITHOUT(dn_family));
         dn_iter_each(&it);) {
        add_node(obstacles, world, it.entity, earlier);
    }

    for (size_t i = 0; i < arrlenu(obstacles->nodes); i++) {
        obstacles->nodes[i].support = find_support(obstacles, world, i);
    }
}

static void update_pose(dn_obstacles *obstacles, const dn_registry *world, size_t node) {
    dn_family_node *own = &obstacles->nodes[node];

    own->pose = dn_affine_of(DN_GET(world, own->entity, dn_transform));
    if (own->parent != DN_NO_FAMILY_NODE) {
        own->pose = dn_affine_multiply(obstacles->nodes[own->parent].pose, own->pose);
    }
}

void dn_node_moved(dn_obstacles *obstacles, const dn_registry *world, size_t mover) {
    obstacles->nodes[mover].has_moved = true;

    for (size_t i = mover; i < obstacles->nodes[mover].end;) {
        const dn_family_node *node = &obstacles->nodes[i];

        if (node->leader != mover) {
            i = node->end;
            continue;
        }

        update_pose(obstacles, world, i++);
        if (node->block != DN_NO_BLOCK) {
            dn_block_moved(obstacles, world, node->block, &node->pose);
        }
    }
}
