#include "collision/terrain.h"

#include "collision/system.h"
#include "core/array.h"
#include "transform/family.h"

void dn_terrain_supply(dn_registry *world, dn_terrain_supplier *supplier) {
    dn_collision *state = dn_collision_of(world);

    if (state) {
        state->supplier = supplier;
    }
}

void dn_terrains_list(dn_registry *world, dn_terrain **terrains) {
    const dn_collision *state = dn_collision_of(world);

    arrclear(*terrains);
    if (state && state->supplier) {
        state->supplier(world, terrains);
    }
}

void dn_terrains_search(const dn_terrain *terrains, const dn_piece_search *search) {
    for (const dn_terrain *at = terrains; at && at < terrains + arrlenu(terrains); at++) {
        if (dn_extents_meet(at->bounds, search->area) && dn_alive(at->world, at->entity)) {
            at->search(at, search);
        }
    }
}

typedef struct outlining {
    const dn_piece_search *search;
    dn_piece piece;
} outlining;

static void give_piece(dn_convex convex, void *user) {
    outlining *to = user;

    if (dn_extents_meet(dn_convex_extent(convex), to->search->area)) {
        to->piece.convex = convex;
        to->search->visit(&to->piece, to->search->user);
    }
}

static dn_affine drawn_pose(const dn_iter *batch, size_t i, float blend) {
    const dn_world_transform *in_family = DN_COLUMN(batch, dn_world_transform);
    if (in_family) {
        return dn_world_transform_blend(&in_family[i], blend);
    }

    dn_transform pose = dn_transform_blend(&DN_COLUMN(batch, dn_previous_transform)[i],
                                           &DN_COLUMN(batch, dn_transform)[i], blend);
    return dn_affine_of(&pose);
}

static void outline_colliders(dn_registry *world, const dn_outline_search *search) {
    for (dn_iter it = dn_query(world, &dn_placed_colliders); dn_iter_next(&it);) {
        const dn_collider *colliders = DN_COLUMN(&it, dn_collider);

        for (size_t i = 0; i < it.count; i++) {
            outlining to = {&search->pieces,
                            {.entity = it.entities[i], .layers = dn_layers_of(&colliders[i])}};

            if (!dn_search_admits(to.search, to.piece.layers) ||
                (search->with && !dn_has(world, it.entities[i], search->with))) {
                continue;
            }

            dn_affine pose = drawn_pose(&it, i, search->blend);
            dn_figure figure;

            if (dn_figure_at(world, &colliders[i], &pose, &figure)) {
                dn_figure_split(&figure, &dn_collision_of(world)->splits, give_piece, &to);
            }
        }
    }
}

void dn_outlines_search(dn_registry *world, const dn_outline_search *search) {
    dn_collision *state = dn_collision_of(world);

    if (state && search->terrain) {
        dn_terrains_list(world, &state->drawn);

        for (size_t i = arrlenu(state->drawn); i-- > 0;) {
            if (state->drawn[i].grain > 0 && state->drawn[i].grain < search->finest) {
                arrdel(state->drawn, i);
            }
        }

        dn_terrains_search(state->drawn, &search->pieces);
    }

    if (state && search->colliders) {
        outline_colliders(world, search);
    }
}
