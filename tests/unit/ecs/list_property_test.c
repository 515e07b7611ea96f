/* Random changes to lists, made alike to a model of plain arrays that C copies by itself. */
#include "packs.h"

#include "dunlin/random.h"

#include <string.h>

enum {
    MOST_NUMBERS = 24,
    MOST_BAGS = 5,
    LABEL_SIZE = 40,
    ENTITIES = 6, /* the odd ones have a SparsePack */
    SINGLETON = ENTITIES,
    LOCAL, /* a variable, which is emptied before each step and restore */
    HOLDERS,
    SAVES = 3,
};

typedef struct model_numbers {
    int count;
    int items[MOST_NUMBERS];
} model_numbers;

typedef struct model_bag {
    int weight;
    char label[LABEL_SIZE];
    model_numbers coins;
} model_bag;

typedef struct model_pack {
    model_numbers keys;
    int bag_count;
    model_bag bags[MOST_BAGS];
} model_pack;

typedef struct model {
    dn_entity entities[ENTITIES];
    model_pack packs[HOLDERS];
} model;

typedef struct trial {
    dn_random random;
    dn_registry *world;
    Pack local;
    model now;
    model saved[SAVES];
    dn_snapshot *snapshots[SAVES];
} trial;

static int below(trial *run, int count) {
    return dn_random_int(&run->random, 0, count - 1);
}

static const dn_type *type_of(int holder) {
    return holder % 2 ? DN_TYPE(SparsePack) : DN_TYPE(Pack);
}

static Pack *pack_of(trial *run, int holder) {
    if (holder >= ENTITIES) {
        return holder == LOCAL ? &run->local : DN_SINGLETON_MUT(run->world, Pack);
    }

    return dn_mut(run->world, run->now.entities[holder], type_of(holder));
}

static void check_numbers(trial *run, const Numbers *numbers, const model_numbers *expected) {
    assert_int_equal(DN_LIST_COUNT(run->world, *numbers), expected->count);
    assert_memory_equal(DN_LIST_ITEMS(run->world, *numbers), expected->items,
                        (size_t)expected->count * sizeof(int));
}

/* A pack made afresh, in a pool of its own. */
static uint64_t hash_of_model(const model_pack *expected) {
    dn_pool *pool = dn_pool_create();
    Pack pack = {0};
    uint64_t hash = 0;

    for (int i = 0; i < expected->bag_count; i++) {
        const model_bag *from = &expected->bags[i];
        Bag bag = {from->weight, .label = DN_STRING(pool, from->label)};

        DN_LIST_APPEND_MANY(pool, bag.coins, from->coins.items, from->coins.count);
        DN_LIST_APPEND(pool, pack.bags, bag);
    }

    DN_LIST_APPEND_MANY(pool, pack.keys, expected->keys.items, expected->keys.count);
    assert_true(dn_pool_hash(pool, DN_TYPE(Pack), &pack, &hash));
    dn_pool_destroy(pool);
    return hash;
}

static void check_holder(trial *run, int holder) {
    const Pack *pack = pack_of(run, holder);
    const model_pack *expected = &run->now.packs[holder];
    uint64_t hash = 0;

    check_numbers(run, &pack->keys, &expected->keys);
    assert_int_equal(DN_LIST_COUNT(run->world, pack->bags), expected->bag_count);

    for (int i = 0; i < expected->bag_count; i++) {
        const Bag *bag = DN_LIST_GET(run->world, pack->bags, i);

        assert_int_equal(bag->weight, expected->bags[i].weight);
        assert_string_equal(DN_STRING_TEXT(run->world, bag->label), expected->bags[i].label);
        check_numbers(run, &bag->coins, &expected->bags[i].coins);
    }

    assert_true(dn_pool_hash(dn_registry_pool(run->world), DN_TYPE(Pack), pack, &hash));
    assert_int_equal(hash, hash_of_model(expected));
}

static int by_last_digit(const void *a, const void *b, void *user) {
    (void)user;
    return *(const int *)a % 10 - *(const int *)b % 10;
}

static void sort_model(model_numbers *numbers) {
    model_numbers unsorted = *numbers;
    int count = 0;

    for (int digit = 0; digit < 10; digit++) {
        for (int i = 0; i < unsorted.count; i++) {
            if (unsorted.items[i] % 10 == digit) {
                numbers->items[count++] = unsorted.items[i];
            }
        }
    }
}

static void change_numbers(trial *run, Numbers *numbers, model_numbers *copy) {
    int action = below(run, 12);
    int value = below(run, 1000);
    int index = action < 4 ? copy->count : below(run, copy->count);
    int *at = copy->items + index;

    if (action < 6 && copy->count < MOST_NUMBERS) {
        assert_true(action < 4 ? DN_LIST_APPEND(run->world, *numbers, value)
                               : DN_LIST_INSERT(run->world, *numbers, index, value));
        memmove(at + 1, at, (size_t)(copy->count++ - index) * sizeof *at);
        *at = value;
    } else if (action < 7 || copy->count == 0) {
        int count = below(run, MOST_NUMBERS);

        assert_true(DN_LIST_RESIZE(run->world, *numbers, count));
        memset(copy->items + copy->count, 0, (size_t)(MOST_NUMBERS - copy->count) * sizeof *at);
        copy->count = count;
    } else if (action < 9) {
        assert_true(DN_LIST_REMOVE(run->world, *numbers, index));
        memmove(at, at + 1, (size_t)(--copy->count - index) * sizeof *at);
    } else if (action < 11) {
        *(action == 9 ? DN_LIST_MUT(run->world, *numbers, index)
                      : DN_LIST_MUT_ALL(run->world, *numbers) + index) = value;
        *at = value;
    } else {
        assert_true(DN_LIST_SORT(run->world, *numbers, by_last_digit, NULL));
        sort_model(copy);
    }
}

static void change_bag(trial *run, Pack *pack, model_pack *copy, int index) {
    Bag *bag = DN_LIST_MUT(run->world, pack->bags, index);
    model_bag *expected = &copy->bags[index];
    int action = below(run, 6);
    size_t length = strlen(expected->label);

    if (action == 0) {
        int with = below(run, copy->bag_count);
        Bag *other = DN_LIST_MUT(run->world, pack->bags, with);
        Bag held = *bag;
        model_bag held_model = *expected;

        *bag = *other;
        *other = held;
        *expected = copy->bags[with];
        copy->bags[with] = held_model;
    } else if (action == 1 && length + 1 < LABEL_SIZE) {
        expected->label[length] = (char)('a' + below(run, 26));
        assert_true(DN_STRING_APPEND(run->world, bag->label, expected->label + length));
    } else if (action == 2) {
        pack->keys = bag->coins;
        copy->keys = expected->coins;
    } else {
        change_numbers(run, &bag->coins, &expected->coins);
    }
}

static void change_pack(trial *run, int holder) {
    Pack *pack = pack_of(run, holder);
    model_pack *copy = &run->now.packs[holder];
    int action = below(run, 10);
    int index = below(run, copy->bag_count);

    if (action < 2 && copy->bag_count < MOST_BAGS) {
        assert_true(DN_LIST_APPEND(run->world, pack->bags, {index, .coins = pack->keys}));
        copy->bags[copy->bag_count++] = (model_bag){index, .coins = copy->keys};
    } else if (action < 5 || copy->bag_count == 0) {
        change_numbers(run, &pack->keys, &copy->keys);
    } else if (action == 5) {
        assert_true(DN_LIST_REMOVE(run->world, pack->bags, index));
        memmove(&copy->bags[index], &copy->bags[index + 1],
                (size_t)(--copy->bag_count - index) * sizeof(model_bag));
    } else {
        change_bag(run, pack, copy, index);
    }
}

/* Meanwhile a pointer to another holder's keys must go on showing them. */
static void change_under_watch(trial *run, int holder, int watched) {
    const int *keys = DN_LIST_ITEMS(run->world, pack_of(run, watched)->keys);
    const model_numbers *expected = &run->now.packs[watched].keys;

    change_pack(run, holder);
    assert_memory_equal(keys, expected->items, (size_t)expected->count * sizeof *keys);
}

static void copy_pack(trial *run, int to, int from) {
    dn_registry *world = run->world;
    dn_value value = {type_of(to), pack_of(run, from)};
    int way = to < ENTITIES ? below(run, 5) : 0;
    dn_entity *entity = &run->now.entities[to % ENTITIES];
    dn_entity old = *entity;

    run->now.packs[to] = run->now.packs[from];
    if (way == 0) {
        *pack_of(run, to) = *pack_of(run, from);
    } else if (way == 1) {
        assert_true(dn_set(world, *entity, value));
    } else if (way == 2) {
        assert_true(dn_defer_set(world, *entity, value));
        change_pack(run, from == to ? LOCAL : from);
        dn_registry_flush(world);
    } else {
        bool clones = from < ENTITIES && type_of(from) == type_of(to);

        *entity = clones ? dn_clone(world, run->now.entities[from]) : dn_spawn(world, &value, 1);
        dn_destroy(world, old);
    }
}

static void empty_local(trial *run) {
    run->local = (Pack){0};
    run->now.packs[LOCAL] = (model_pack){0};
}

/* Half of the time it goes into a new registry. */
static void restore(trial *run, int save) {
    if (below(run, 2)) {
        dn_registry_destroy(run->world);
        run->world = dn_registry_create(NULL);
    }

    assert_true(dn_registry_restore(run->world, run->snapshots[save]));
    run->now = run->saved[save];
    empty_local(run);
}

static void capture(trial *run, int save) {
    assert_true(dn_registry_capture(run->world, run->snapshots[save]));
    run->saved[save] = run->now;
}

/* A step frees lists and moves the rest, which no comparison may notice. */
static void step(trial *run) {
    capture(run, 0);
    uint64_t hash = hash_of(run->world);

    empty_local(run);
    dn_registry_step(run->world, 0);
    capture(run, 1);
    assert_int_equal(hash_of(run->world), hash);
    assert_true(dn_snapshot_equal(run->snapshots[0], run->snapshots[1], NULL));
}

/* Reading affects how the next change is made, so only some turns do any. */
static void take_turn(trial *run) {
    int action = below(run, 100);
    int holder = below(run, HOLDERS);
    int other = below(run, HOLDERS);

    if (action < 60 || (action < 68 && holder == other)) {
        change_pack(run, holder);
    } else if (action < 68) {
        change_under_watch(run, holder, other);
    } else if (action < 80) {
        copy_pack(run, holder, other);
    } else if (action < 95) {
        check_holder(run, holder);
    } else if (action < 97) {
        step(run);
    } else if (action < 99) {
        capture(run, below(run, SAVES));
    } else {
        restore(run, below(run, SAVES));
    }
}

static void run_trial(uint64_t seed) {
    static trial run;

    run = (trial){.random = {seed}, .world = dn_registry_create(NULL)};
    dn_singleton_set(run.world, DN_DEFAULT(Pack));
    for (int i = 0; i < ENTITIES; i++) {
        run.now.entities[i] = dn_spawn(run.world, &(dn_value){type_of(i), NULL}, 1);
    }

    for (int i = 0; i < SAVES; i++) {
        run.snapshots[i] = dn_snapshot_create();
        capture(&run, i);
    }

    for (int turn = 0; turn < 4000; turn++) {
        take_turn(&run);
    }

    for (int holder = 0; holder < HOLDERS; holder++) {
        check_holder(&run, holder);
    }

    for (int i = 0; i < SAVES; i++) {
        dn_snapshot_destroy(run.snapshots[i]);
    }

    dn_registry_destroy(run.world);
}

TEST(lists_behave_as_plain_arrays_that_assignment_copies) {
    size_t before = test_bytes_in_use();

    for (uint64_t seed = 1; seed <= 40; seed++) {
        run_trial(seed);
    }

    assert_int_equal(test_bytes_in_use(), before);
}
