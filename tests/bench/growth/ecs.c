/* Entities, components, names, the hierarchy, hooks, systems, deferred commands and snapshots. */
#include "growth.h"

typedef struct Mark {
    int value;
} Mark;
DN_TYPE_DEFINE(Mark, DN_FIELDS(DN_FIELD(Mark, value)), .sparse = true);

bool growth_spawn(growth_run *run, int i) {
    run->entities[i] = DN_SPAWN(run->world, DN_VALUE(dn_transform, dn_transform_at(1, 0)));
    return dn_alive(run->world, run->entities[i]);
}

bool growth_destroy(growth_run *run, int i) {
    return dn_destroy(run->world, run->entities[i]);
}

bool growth_step(growth_run *run) {
    return dn_registry_step(run->world, 1.0f / 60);
}

static bool clone_one(growth_run *run, int i) {
    return dn_alive(run->world, dn_clone(run->world, run->entities[i]));
}

static bool get_and_set(growth_run *run, int i) {
    return DN_GET(run->world, run->entities[i], dn_transform) &&
           DN_SET(run->world, run->entities[i], dn_transform, dn_transform_at(2, 2));
}

static bool add_and_remove(growth_run *run, int i) {
    return DN_ADD(run->world, run->entities[i], dn_velocity) &&
           DN_REMOVE(run->world, run->entities[i], dn_transform);
}

static bool spawn_marked(growth_run *run, int i) {
    return growth_spawn(run, i) && DN_ADD(run->world, run->entities[i], Mark);
}

static bool unmark(growth_run *run, int i) {
    return DN_REMOVE(run->world, run->entities[i], Mark);
}

static bool count_and_first(growth_run *run, int i) {
    (void)i;
    return DN_COUNT(run->world, DN_WITH(dn_transform)) == (size_t)run->n &&
           dn_alive(run->world, DN_FIRST(run->world, DN_WITH(Mark)));
}

/* Each entity has a table of its own: its tags are the bits of its number. */
static bool spawn_unique(growth_run *run, int i) {
    static dn_type tags[16];
    dn_value values[DN_COUNT_OF(tags)];
    size_t count = 0;

    for (int bit = 0; bit < (int)DN_COUNT_OF(tags); bit++) {
        if (!tags[bit].name) {
            tags[bit] = (dn_type){.name = dn_id_name(dn_id_of(growth_name(bit))), .align = 1};
        }

        if (i >> bit & 1) {
            values[count++] = (dn_value){&tags[bit], NULL};
        }
    }

    return dn_alive(run->world, dn_spawn(run->world, values, count));
}

static bool give_name(growth_run *run, int i) {
    return dn_set_name(run->world, run->entities[i], growth_name(i));
}

static bool spawn_named(growth_run *run, int i) {
    return growth_spawn(run, i) && give_name(run, i);
}

static bool find_named(growth_run *run, int i) {
    return dn_entity_equal(dn_find_entity(run->world, growth_name(i)), run->entities[i]);
}

static bool intern(growth_run *run, int i) {
    (void)run;
    return *dn_id_name(dn_id_of(growth_name(i))) && dn_asset(growth_name(i));
}

static bool defer_changes(growth_run *run, int i) {
    return DN_DEFER_ADD(run->world, run->entities[i], dn_velocity) &&
           dn_defer_set_name(run->world, dn_defer_clone(run->world, run->entities[i]),
                             growth_name(i)) &&
           dn_defer_destroy(run->world, run->entities[i]);
}

static bool flush(growth_run *run) {
    return dn_registry_flush(run->world);
}

static bool clear(growth_run *run) {
    return dn_registry_clear(run->world);
}

static bool rewind_and_hash(growth_run *run) {
    dn_snapshot *snapshot = dn_snapshot_create();
    uint64_t hash;
    bool done = dn_scene_capture(run->scene, snapshot) && dn_scene_restore(run->scene, snapshot) &&
                dn_snapshot_equal(snapshot, snapshot, NULL) && dn_scene_hash(run->scene, &hash);

    dn_snapshot_destroy(snapshot);
    return done;
}

static bool save_and_load(growth_run *run) {
    return dn_scene_save(run->scene, "slot") && dn_scene_load(run->scene, "slot") &&
           growth_frame(run);
}

/* Hierarchy. The first entity is the root. */

static bool attach_to_root(growth_run *run, int i) {
    return i == 0 || dn_set_parent(run->world, run->entities[i], run->entities[0], DN_KEEP_WORLD);
}

bool growth_attach_to_chain(growth_run *run, int i) {
    return i == 0 ||
           dn_set_parent(run->world, run->entities[i], run->entities[i - 1], DN_KEEP_LOCAL);
}

static bool spawn_child(growth_run *run, int i) {
    return growth_spawn(run, i) && attach_to_root(run, i);
}

static bool spawn_link(growth_run *run, int i) {
    return growth_spawn(run, i) && growth_attach_to_chain(run, i);
}

static bool detach(growth_run *run, int i) {
    return dn_set_parent(run->world, run->entities[i], DN_NO_ENTITY, DN_KEEP_LOCAL);
}

static bool destroy_descendant(growth_run *run, int i) {
    return i == 0 || !dn_alive(run->world, run->entities[i]) || growth_destroy(run, i);
}

static bool teleport(growth_run *run, int i) {
    return dn_teleport(run->world, run->entities[i], (dn_vec2){3, 3});
}

static bool place_in_world(growth_run *run, int i) {
    return dn_world_affine(run->world, run->entities[i]).origin.x > 0;
}

/* Hooks and systems */

static void hook_nothing(const dn_hook_call *call) {
    (void)call;
}

static bool add_hook(growth_run *run, int i) {
    run->handles[i] =
        dn_hook_add(run->world, &(dn_hook_desc){DN_TYPE(Mark), .on_add = hook_nothing}).serial;
    return run->handles[i] != 0;
}

static bool remove_hook(growth_run *run, int i) {
    return dn_hook_remove(run->world, (dn_hook){run->handles[i]});
}

static void run_nothing(const dn_step *step) {
    (void)step;
}

static bool add_system(growth_run *run, int i) {
    run->handles[i] =
        dn_system_add(run->world, &(dn_system_desc){growth_name(i), run_nothing, .priority = i})
            .serial;
    return run->handles[i] != 0;
}

static bool find_and_disable_system(growth_run *run, int i) {
    dn_system_info info;

    return dn_system_at(run->world, (size_t)i, &info) &&
           dn_system_set_enabled(run->world, dn_system_find(run->world, growth_name(i)), false);
}

static bool remove_system(growth_run *run, int i) {
    return dn_system_remove(run->world, (dn_system){run->handles[i]});
}

typedef struct Bag {
    DN_LIST(int) coins;
    dn_string note;
} Bag;
DN_TYPE_DEFINE(Bag, DN_FIELDS(DN_LIST_FIELD(Bag, coins), DN_FIELD(Bag, note)));

static bool set_bag(growth_run *run) {
    bool done = dn_singleton_set(run->world, DN_DEFAULT(Bag));

    run->state = DN_SINGLETON_MUT(run->world, Bag);
    return done;
}

static bool append_coin(growth_run *run, int i) {
    Bag *bag = run->state;
    return DN_LIST_APPEND(run->world, bag->coins, i) &&
           DN_STRING_APPEND(run->world, bag->note, "x");
}

static bool read_and_write_coin(growth_run *run, int i) {
    Bag *bag = run->state;
    int coin = *DN_LIST_GET(run->world, bag->coins, i);

    return (*DN_LIST_MUT(run->world, bag->coins, i) = coin + 1) == i + 1;
}

static bool pop_and_push_coin(growth_run *run, int i) {
    Bag *bag = run->state;

    return DN_LIST_REMOVE(run->world, bag->coins, run->n - 1) &&
           DN_LIST_INSERT(run->world, bag->coins, run->n - 1, i);
}

static int by_last_digit(const void *a, const void *b, void *user) {
    (void)user;
    return *(const int *)a % 10 - *(const int *)b % 10;
}

static bool sort_coins(growth_run *run) {
    return DN_LIST_SORT(run->world, ((Bag *)run->state)->coins, by_last_digit, NULL);
}

static bool spawn_bag(growth_run *run, int i) {
    run->entities[i] = DN_SPAWN(run->world, DN_VALUE(Bag, {.note = DN_STRING(run->world, "full")}));
    return dn_alive(run->world, run->entities[i]);
}

const growth_case growth_ecs_cases[] = {
    {"entity-spawn", .each = growth_spawn, .ordered = true},
    {"entity-clone", .add = growth_spawn, .each = clone_one},

    /* A large table notes which poses are written, at a fixed cost. Both sizes are large. */
    {"entity-destroy", .add = growth_spawn, .each = growth_destroy, .n = 3000},
    {"entity-clear", .add = spawn_named, .then = clear},
    {"component-get-set", .add = growth_spawn, .each = get_and_set},
    {"component-add-remove", .add = growth_spawn, .each = add_and_remove},
    {"sparse-add", .each = spawn_marked, .ordered = true},
    {"sparse-remove", .add = spawn_marked, .each = unmark},
    {"table-create", .each = spawn_unique, .then = growth_step, .n = 200},
    {"query-count-first", .add = spawn_marked, .each = count_and_first, .fixed = 2000},
    {"name-set", .add = growth_spawn, .each = give_name},
    {"name-find", .add = spawn_named, .each = find_named},
    {"name-destroy", .add = spawn_named, .each = growth_destroy},
    {"id-intern", .each = intern, .ordered = true},
    {"defer", .add = growth_spawn, .each = defer_changes, .then = flush},
    {"snapshot", .add = spawn_named, .then = rewind_and_hash},
    {"save-wide", .add = spawn_child, .then = save_and_load},
    {"save-deep", .add = spawn_link, .then = save_and_load},

    {"wide-attach", .add = growth_spawn, .each = attach_to_root, .then = growth_step},
    {"wide-detach", .add = spawn_child, .each = detach},
    {"wide-teleport", .add = spawn_child, .each = teleport},
    {"wide-destroy", .add = spawn_child, .each = destroy_descendant},
    {"deep-attach", .add = growth_spawn, .each = growth_attach_to_chain, .then = growth_step},
    {"deep-detach", .add = spawn_link, .each = detach},
    {"deep-teleport", .add = spawn_link, .each = teleport, .n = 300},
    {"deep-destroy", .add = spawn_link, .each = destroy_descendant},
    {"deep-world-affine", .add = spawn_link, .each = place_in_world, .n = 100, .ordered = true,
     .quadratic = "each call reads every ancestor's pose, which any write may have changed"},

    {"list-append", set_bag, .each = append_coin, .then = growth_step, .ordered = true},
    {"list-write", set_bag, append_coin, .each = read_and_write_coin, .then = growth_step},
    {"list-pop-push", set_bag, append_coin, .each = pop_and_push_coin, .ordered = true},
    {"list-sort", set_bag, append_coin, .then = sort_coins},
    {"list-free", .add = spawn_bag, .each = growth_destroy, .then = growth_step},

    {"hook-add", .each = add_hook, .ordered = true},
    {"hook-remove", .add = add_hook, .each = remove_hook},
    {"system-add", .each = add_system, .then = growth_step, .n = 500},
    {"system-find", .add = add_system, .each = find_and_disable_system, .n = 500},
    {"system-remove", .add = add_system, .each = remove_system, .then = growth_step, .n = 500},
    {0},
};
