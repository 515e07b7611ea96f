/* Solid entities, and how far each has come in this step. That is read from the previous poses, so
 * a solid needs no state of its own, and a teleport sweeps nothing along. */
#include "collision/system.h"
#include "core/array.h"
#include "dunlin/map.h"
#include "dunlin/query.h"
#include "mover/obstacles.h"

#include <stdlib.h>

static void keep_piece(dn_convex piece, void *user) {
    dn_convex_list_add(user, piece);
}

bool dn_form_at(dn_registry *world, const dn_collider *collider, const dn_affine *pose,
                bool is_centered, dn_convex_list *pieces, dn_form *form) {
    dn_figure figure;

    if (!dn_figure_at(world, collider, pose, &figure)) {
        return false;
    }

    *form = (dn_form){.center = figure.center, .first_piece = arrlenu(pieces->items)};
    figure.center = (dn_xy){0, 0};

    dn_extent extent = dn_figure_extent(&figure);
    form->middle = dn_extent_center(extent);
    form->half = dn_extent_half(extent);
    form->round =
        figure.shape == DN_SHAPE_CAPSULE || (figure.shape == DN_SHAPE_UPRIGHT && figure.radius > 0);

    if (is_centered) {
        figure.center = dn_xy_negate(form->middle);
        form->center = dn_xy_add(form->center, form->middle);
    }

    dn_figure_split(&figure, &dn_collision_of(world)->splits, keep_piece, pieces);
    form->end_piece = arrlenu(pieces->items);
    return isfinite((float)(form->half.x + form->half.y));
}

/* False unless the entity has terrains. */
static bool form_of_map(const dn_obstacles *obstacles, dn_block *block) {
    dn_extent bounds = DN_NOWHERE;

    for (size_t i = 0; i < arrlenu(obstacles->terrains); i++) {
        if (dn_entity_equal(obstacles->terrains[i].entity, block->entity)) {
            dn_extent_enclose(&bounds, obstacles->terrains[i].bounds);
            block->is_map = true;
        }
    }

    if (block->is_map) {
        block->form = (dn_form){block->origin, dn_xy_sub(dn_extent_center(bounds), block->origin),
                                .half = dn_extent_half(bounds)};
    }

    return block->is_map;
}

static dn_xy center_under(const dn_block *block, const dn_collider *collider,
                          const dn_affine *pose) {
    return block->is_map ? dn_xy_of(pose->origin) : dn_xy_apply(pose, dn_xy_of(collider->offset));
}

static dn_extent swept_by(const dn_block *block) {
    dn_xy middle = dn_xy_add(block->form.center, block->form.middle);
    return dn_extent_grow(dn_extent_between(dn_xy_sub(middle, block->shift), middle),
                          block->form.half);
}

static double swing_of(const dn_block *block, const dn_registry *world, const dn_affine *pose) {
    dn_affine before = dn_pose_before(world, block->entity);
    dn_xy from = dn_ray_of((dn_xy){0, 0}, dn_xy_of(before.x_axis)).along;
    dn_xy to = dn_ray_of((dn_xy){0, 0}, dn_xy_of(pose->x_axis)).along;

    return dn_xy_length(dn_xy_sub(to, from)) *
           (dn_xy_length(block->form.half) + dn_xy_length(block->form.middle));
}

static int compare_blocks(const void *first, const void *second) {
    uint32_t a = ((const dn_block *)first)->entity.index;
    uint32_t b = ((const dn_block *)second)->entity.index;

    return (a > b) - (a < b);
}

static dn_xy shift_of(const dn_block *block, const dn_registry *world, const dn_collider *collider,
                      const dn_obstacles *earlier) {
    if (!earlier) {
        dn_affine before = dn_pose_before(world, block->entity);
        return dn_travel_between(center_under(block, collider, &before), block->form.center);
    }

    size_t same = dn_block_of(earlier, block->entity);
    if (same == DN_NO_BLOCK || dn_has_jumped(world, block->entity)) {
        return (dn_xy){0, 0};
    }

    return dn_travel_between(earlier->blocks[same].form.center, block->form.center);
}

static void index_blocks(dn_obstacles *obstacles) {
    dn_tree_clear(&obstacles->block_tree);
    obstacles->has_shifts = obstacles->has_maps = false;

    for (size_t i = 0; i < arrlenu(obstacles->blocks); i++) {
        dn_block *block = &obstacles->blocks[i];
        dn_family_node *node =
            block->node == DN_NO_FAMILY_NODE ? NULL : &obstacles->nodes[block->node];

        dn_tree_add(&obstacles->block_tree, (dn_tree_box){block->swept, 1, (uint32_t)i});
        obstacles->has_shifts |= !dn_xy_is_zero(block->shift);
        obstacles->has_maps |= block->is_map;

        if (node && node->leader != DN_NO_FAMILY_NODE) {
            node->block = i;
            obstacles->nodes[node->leader].has_blocks = true;
            block->yields = true;
        }
    }
}

/* All but how it has moved. False if the solid has no shape. */
static bool make_block(dn_obstacles *obstacles, dn_registry *world, dn_entity entity,
                       const dn_collider *collider, const dn_affine *pose, dn_block *block) {
    *block = (dn_block){
        .entity = entity,
        .node = dn_node_of(obstacles, entity),
        .solidity = {true, DN_GET(world, entity, dn_solid)->one_way, dn_layers_of(collider)},
        .origin = dn_xy_of(pose->origin),
    };

    return (DN_HAS(world, entity, dn_tilemap) && form_of_map(obstacles, block)) ||
           dn_form_at(world, collider, pose, false, &obstacles->block_pieces, &block->form);
}

void dn_blocks_list(dn_obstacles *obstacles, dn_registry *world, const dn_obstacles *earlier) {
    arrclear(obstacles->blocks);
    dn_convex_list_clear(&obstacles->block_pieces);

    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_solid), DN_READ(dn_collider));
         dn_iter_each(&it);) {
        const dn_collider *collider = DN_ITEM(&it, dn_collider);
        dn_affine pose = dn_pose_now(world, it.entity);
        dn_block block;

        if (make_block(obstacles, world, it.entity, collider, &pose, &block)) {
            bool turns = !block.is_map && collider->shape != DN_SHAPE_UPRIGHT;

            block.swing = turns ? swing_of(&block, world, &pose) : 0;
            block.shift = shift_of(&block, world, collider, earlier);
            block.swept = swept_by(&block);
            arrput(obstacles->blocks, block);
        }
    }

    if (arrlenu(obstacles->blocks) > 1) {
        qsort(obstacles->blocks, arrlenu(obstacles->blocks), sizeof(dn_block), compare_blocks);
    }

    index_blocks(obstacles);
}

bool dn_block_list_again(dn_obstacles *obstacles, dn_registry *world, dn_entity entity) {
    size_t place = dn_block_of(obstacles, entity);
    dn_affine pose = dn_pose_now(world, entity);
    dn_block block;
    bool has_shape =
        make_block(obstacles, world, entity, DN_GET(world, entity, dn_collider), &pose, &block);

    if (!has_shape || place == DN_NO_BLOCK) {
        return !has_shape && place == DN_NO_BLOCK;
    }

    block.swept = swept_by(&block);
    block.yields = obstacles->blocks[place].yields;
    obstacles->blocks[place] = block;
    obstacles->has_maps |= block.is_map;
    dn_tree_move(&obstacles->block_tree, (uint32_t)place, block.swept);
    return true;
}

bool dn_blocks_have_moved(const dn_obstacles *obstacles, const dn_registry *world) {
    for (size_t i = 0; i < arrlenu(obstacles->blocks); i++) {
        const dn_block *block = &obstacles->blocks[i];
        const dn_collider *collider = DN_GET(world, block->entity, dn_collider);

        if (collider) {
            dn_affine pose = dn_pose_now(world, block->entity);
            dn_xy center = center_under(block, collider, &pose);

            if (!dn_xy_is_zero(dn_travel_between(block->form.center, center)) &&
                !dn_has_jumped(world, block->entity)) {
                return true;
            }
        }
    }

    return false;
}

size_t dn_block_of(const dn_obstacles *obstacles, dn_entity entity) {
    size_t count = dn_entity_is_null(entity) ? 0 : arrlenu(obstacles->blocks);
    dn_block key = {.entity = entity};
    const dn_block *found =
        count ? bsearch(&key, obstacles->blocks, count, sizeof key, compare_blocks) : NULL;

    return found && dn_entity_equal(found->entity, entity) ? (size_t)(found - obstacles->blocks)
                                                           : DN_NO_BLOCK;
}

static void move_terrains(dn_obstacles *obstacles, dn_entity map, dn_xy travel) {
    for (size_t i = 0; i < arrlenu(obstacles->terrains); i++) {
        dn_terrain *terrain = &obstacles->terrains[i];

        if (dn_entity_equal(terrain->entity, map)) {
            terrain->origin = dn_xy_narrow(dn_xy_add(dn_xy_of(terrain->origin), travel));
            terrain->bounds = dn_extent_move(terrain->bounds, travel);
        }
    }
}

void dn_block_moved(dn_obstacles *obstacles, const dn_registry *world, size_t block,
                    const dn_affine *pose) {
    dn_block *moved = &obstacles->blocks[block];
    dn_xy center = center_under(moved, DN_GET(world, moved->entity, dn_collider), pose);
    dn_xy travel = dn_travel_between(moved->form.center, center);

    moved->yields = false;
    if (dn_xy_is_zero(travel)) {
        return;
    }

    if (moved->is_map) {
        move_terrains(obstacles, moved->entity, travel);
    }

    moved->shift = dn_xy_limit(dn_xy_add(moved->shift, travel));
    moved->form.center = center;
    moved->origin = dn_xy_of(pose->origin);
    moved->swept = swept_by(moved);
    obstacles->has_shifts = true;
    dn_tree_move(&obstacles->block_tree, (uint32_t)block, moved->swept);
}
