#include "fixture.h"

#include "dunlin/random.h"

TEST(children_keep_the_order_in_which_they_were_attached) {
    dn_registry *world = create_world();
    dn_entity parent = spawn_root(world, 0, 0);
    dn_entity a = spawn_under(world, parent, 0, 0);
    dn_entity b = spawn_under(world, parent, 0, 0);
    dn_entity c = spawn_under(world, parent, 0, 0);

    dn_destroy(world, b);
    dn_set_parent(world, a, parent, DN_KEEP_WORLD);

    assert_entity(dn_first_child(world, parent), c);
    assert_entity(dn_next_sibling(world, c), a);
    assert_no_entity(dn_next_sibling(world, a));
    assert_entity(dn_parent(world, a), parent);
    assert_no_entity(dn_parent(world, parent));
    dn_registry_destroy(world);
}

TEST(cycles_and_bad_handles_are_refused) {
    dn_registry *world = create_world();
    dn_entity root = spawn_root(world, 0, 0);
    dn_entity leaf = spawn_under(world, spawn_under(world, root, 0, 0), 0, 0);
    dn_entity dead = spawn_root(world, 0, 0);
    dn_destroy(world, dead);

    assert_false(dn_set_parent(world, root, leaf, DN_KEEP_LOCAL));
    assert_false(dn_set_parent(world, leaf, leaf, DN_KEEP_LOCAL));
    assert_int_equal(test_count_logged("cycle"), 2);

    assert_false(dn_set_parent(world, leaf, dead, DN_KEEP_LOCAL));
    assert_false(dn_set_parent(world, dead, root, DN_KEEP_LOCAL));
    assert_int_equal(test_count_logged("stale"), 2);
    assert_entity(dn_parent(world, dn_parent(world, leaf)), root);
    dn_registry_destroy(world);
}

TEST(parenting_needs_the_module_installed) {
    dn_registry *world = dn_registry_create(NULL);

    assert_false(
        dn_set_parent(world, dn_spawn(world, NULL, 0), dn_spawn(world, NULL, 0), DN_KEEP_LOCAL));
    assert_logged_once("call dn_transform_install first");
    dn_registry_destroy(world);
}

TEST(a_dead_child_is_not_left_in_its_parent) {
    dn_registry *world = create_world();
    dn_entity parent = spawn_root(world, 0, 0);
    dn_entity child = spawn_under(world, parent, 0, 0);

    dn_destroy(world, child);
    assert_no_entity(dn_first_child(world, parent));

    dn_entity stranger = spawn_root(world, 0, 0);
    assert_int_equal(stranger.index, child.index);
    dn_destroy(world, parent);
    assert_true(dn_alive(world, stranger));
    dn_registry_destroy(world);
}

static void destroy_children(const dn_step *step) {
    for (size_t i = 0; i < step->batch->count; i++) {
        dn_entity child = dn_first_child(step->world, step->batch->entities[i]);

        for (; !dn_entity_is_null(child); child = dn_next_sibling(step->world, child)) {
            dn_defer_destroy(step->world, child);
        }
    }
}

TEST(a_system_may_delete_children_that_match_its_query) {
    dn_registry *world = create_world();
    dn_entity root = spawn_root(world, 0, 0);

    for (int i = 0; i < 5; i++) {
        spawn_under(world, spawn_under(world, root, 0, 0), 0, 0);
    }

    dn_system_add(world, &(dn_system_desc){.run = destroy_children,
                                           .parallel = true,
                                           .query = {{DN_READ(dn_transform)}},
                                           .slice = 2});
    dn_registry_step(world, 1);

    assert_int_equal(dn_entity_count(world), 1);
    assert_true(dn_alive(world, root));
    dn_registry_destroy(world);
}

static void spawn_a_pair(const dn_step *step) {
    dn_entity *pair = step->user;
    pair[0] = DN_DEFER_SPAWN(step->world, DN_VALUE(dn_transform, dn_transform_at(10, 0)));
    pair[1] = DN_DEFER_SPAWN(step->world, DN_VALUE(dn_transform, dn_transform_at(1, 2)));
    dn_defer_set_parent(step->world, pair[1], pair[0], DN_KEEP_LOCAL);
}

TEST(a_family_spawned_in_a_system_is_in_place_when_the_step_ends) {
    dn_registry *world = create_world();
    dn_entity pair[2];
    dn_system_add(world, &(dn_system_desc){.run = spawn_a_pair, .user = pair, .parallel = true});

    dn_registry_step(world, 1);
    assert_vec2(DN_GET(world, pair[1], dn_world_transform)->current.origin, 11, 2);
    assert_vec2(DN_GET(world, pair[1], dn_world_transform)->previous.origin, 11, 2);
    dn_registry_destroy(world);
}

TEST(only_members_of_a_hierarchy_have_a_world_transform) {
    dn_registry *world = create_world();
    dn_entity parent = spawn_root(world, 0, 0);
    assert_int_equal(DN_COUNT(world, DN_WITH(dn_world_transform)), 0);

    dn_entity a = spawn_under(world, parent, 0, 0);
    dn_entity b = spawn_under(world, parent, 0, 0);
    assert_int_equal(DN_COUNT(world, DN_WITH(dn_world_transform)), 3);

    dn_set_parent(world, a, DN_NO_ENTITY, DN_KEEP_LOCAL);
    assert_int_equal(DN_COUNT(world, DN_WITH(dn_world_transform)), 2);

    dn_destroy(world, b);
    assert_int_equal(DN_COUNT(world, DN_WITH(dn_world_transform)), 0);
    dn_registry_destroy(world);
}

TEST(a_clone_is_a_sibling_without_children) {
    dn_registry *world = create_world();
    dn_entity root = spawn_root(world, 0, 0);
    dn_entity middle = spawn_under(world, root, 0, 0);
    dn_entity leaf = spawn_under(world, middle, 0, 0);

    dn_entity copy = dn_clone(world, middle);
    assert_entity(dn_next_sibling(world, middle), copy);
    assert_no_entity(dn_first_child(world, copy));
    assert_false(DN_HAS(world, dn_clone(world, root), dn_world_transform));

    dn_destroy(world, copy);
    assert_entity(dn_parent(world, leaf), middle);
    dn_registry_destroy(world);
}

TEST(a_very_deep_chain_is_built_updated_and_destroyed) {
    enum {
        DEPTH = 100000
    };
    dn_registry *world = create_world();
    dn_entity root = spawn_root(world, 0, 0);
    dn_entity tip = root;

    for (int i = 0; i < DEPTH; i++) {
        tip = spawn_under(world, tip, 1, 0);
    }

    assert_int_equal(dn_hierarchy_update(world), DEPTH + 1);
    assert_vec2(DN_GET(world, tip, dn_world_transform)->current.origin, DEPTH, 0);
    assert_vec2(dn_world_affine(world, tip).origin, DEPTH, 0);

    dn_destroy(world, root);
    assert_int_equal(dn_entity_count(world), 0);
    dn_registry_destroy(world);
}

/* A forest as a plain array of parents. Node 0 stands for no parent. */
enum {
    NODES = 40
};

typedef struct forest {
    dn_entity entities[NODES];
    int parents[NODES];
    float offsets[NODES];
} forest;

static bool descends(const forest *model, int node, int ancestor) {
    while (node != 0 && node != ancestor) {
        node = model->parents[node];
    }

    return node != 0;
}

static void replant(dn_registry *world, forest *model, int felled) {
    forest before = *model;

    for (int i = 1; i < NODES; i++) {
        assert_int_equal(dn_alive(world, model->entities[i]), !descends(&before, i, felled));

        if (descends(&before, i, felled)) {
            model->entities[i] = spawn_root(world, model->offsets[i], 0);
            model->parents[i] = 0;
        }
    }
}

static void check_forest(dn_registry *world, const forest *model) {
    dn_hierarchy_update(world);

    for (int i = 1; i < NODES; i++) {
        const dn_world_transform *placed = DN_GET(world, model->entities[i], dn_world_transform);
        bool is_member = model->parents[i] != 0;
        float x = 0;

        for (int other = 1; other < NODES; other++) {
            is_member |= model->parents[other] == i;
            x += descends(model, i, other) ? model->offsets[other] : 0;
        }

        assert_entity(dn_parent(world, model->entities[i]), model->entities[model->parents[i]]);
        assert_int_equal(placed != NULL, is_member);
        assert_true(!placed || placed->current.origin.x == x);
    }
}

TEST(random_changes_agree_with_a_naive_forest) {
    dn_registry *world = create_world();
    dn_random random = {3};
    forest model = {0};

    for (int i = 1; i < NODES; i++) {
        model.entities[i] = spawn_root(world, 0, 0);
    }

    for (int round = 0; round < 4000; round++) {
        int node = dn_random_int(&random, 1, NODES - 1);
        int other = dn_random_int(&random, 0, NODES - 1);
        int verb = dn_random_int(&random, 0, 19);

        if (verb == 0) {
            dn_destroy(world, model.entities[node]);
            replant(world, &model, node);
        } else if (verb < 10) {
            model.offsets[node] = other;
            DN_MUT(world, model.entities[node], dn_transform)->position.x = other;
        } else if (!descends(&model, other, node)) {
            model.parents[node] = other;
            dn_set_parent(world, model.entities[node], model.entities[other], DN_KEEP_LOCAL);
        }

        if (round % 8 == 0) {
            check_forest(world, &model);
        }
    }

    dn_registry_destroy(world);
}

DN_TAG_DEFINE(Armed);
DN_TAG_DEFINE(Wet, .sparse = true);

typedef struct relatives {
    dn_entity parent, first_child;
} relatives;

static void note_relatives(const dn_hook_call *call) {
    *(relatives *)call->user = (relatives){dn_parent(call->world, call->entity),
                                           dn_first_child(call->world, call->entity)};
}

static void check_relatives_seen_by_hooks(const dn_type *type) {
    dn_registry *world = create_world();
    dn_entity top = spawn_root(world, 0, 0);
    dn_entity middle = spawn_under(world, top, 0, 0);
    dn_entity bottom = spawn_under(world, middle, 0, 0);
    relatives seen = {0};

    dn_add(world, middle, type);
    dn_hook_add(world, &(dn_hook_desc){.type = type,
                                       .on_add = note_relatives,
                                       .on_remove = note_relatives,
                                       .user = &seen});

    dn_clone(world, middle);
    assert_entity(seen.parent, top);
    assert_no_entity(seen.first_child);

    dn_destroy(world, middle);
    assert_entity(seen.parent, top);
    assert_entity(seen.first_child, bottom);
    dn_registry_destroy(world);
}

TEST(hooks_see_true_links_whatever_their_type_is_called) {
    check_relatives_seen_by_hooks(DN_TYPE(Armed));
    check_relatives_seen_by_hooks(DN_TYPE(Wet));
}

TEST(a_long_rope_of_links_that_carry_things_is_built_and_cannot_be_closed) {
    dn_registry *world = create_world();
    dn_entity top = spawn_root(world, 0, 0);
    dn_entity end = top;

    for (int i = 0; i < 20000; i++) {
        dn_entity link = spawn_root(world, 1, 0);
        spawn_under(world, link, 0, 0);
        assert_true(dn_set_parent(world, link, end, DN_KEEP_LOCAL));
        end = link;
    }

    assert_vec2(dn_world_affine(world, end).origin, 20000, 0);
    assert_false(dn_set_parent(world, top, dn_first_child(world, end), DN_KEEP_LOCAL));
    assert_logged_once("which is a cycle");
    dn_registry_destroy(world);
}

static void note_place(const dn_hook_call *call) {
    *(dn_vec2 *)call->user = dn_world_affine(call->world, call->entity).origin;
}

TEST(what_is_destroyed_with_an_ancestor_is_still_in_its_place_for_its_remove_hook) {
    dn_registry *world = create_world();
    dn_entity fleet = spawn_root(world, 100, 0);
    dn_entity ship = spawn_under(world, fleet, 0, 50);
    dn_entity flag = spawn_under(world, spawn_under(world, ship, 10, 0), 1, 0);
    dn_vec2 place = {0, 0};

    DN_MUT(world, ship, dn_transform)->scale.x = -2;
    DN_ADD(world, flag, dn_velocity);
    dn_hook_add(world, &(dn_hook_desc){
                           .type = DN_TYPE(dn_velocity), .on_remove = note_place, .user = &place});

    dn_destroy(world, ship);
    assert_vec2(place, 78, 50);
    dn_registry_destroy(world);
}
