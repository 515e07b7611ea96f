#include "platform/thread.h"
#include "render/sort.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

/* The second is shared among threads, and dealt into many buckets. */
enum {
    FEW = 1000,
    MANY = 25000,
};

typedef struct entry {
    int layer;
    float depth;
    uint32_t tie;
    int index;
} entry;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_entries(const void *first, const void *second) {
    const entry *a = first, *b = second;

    return 8 * COMPARE(a->layer, b->layer) + 4 * COMPARE(a->depth, b->depth) +
           2 * COMPARE(a->tie, b->tie) + COMPARE(a->index, b->index);
}

static void assert_sorts_as_qsort_does(entry *entries, int count, const dn_tasks *tasks) {
    dn_sorter sorter = {0};
    dn_sorter_reserve(&sorter, count);

    for (int i = 0; i < count; i++) {
        entries[i].index = i;
        dn_sorter_set(&sorter, i,
                      dn_sort_key_of(entries[i].layer, entries[i].depth, entries[i].tie));
    }

    const uint64_t *order = dn_sort(&sorter, 0, count, tasks);
    qsort(entries, count, sizeof *entries, compare_entries);

    for (int i = 0; i < count; i++) {
        assert_int_equal(order ? (uint32_t)order[i] : (uint32_t)i, entries[i].index);
    }

    dn_sorter_free(&sorter);
}

/* Constant, rising, few values or many: each takes a different way through the sort. */
static float pattern(int kind, int i, dn_random *random) {
    const float few[] = {-INFINITY, -1, -0.0f, 0, 1e-30f, INFINITY};

    switch (kind) {
    case 0:
        return 1;
    case 1:
        return (float)i / 10;
    case 2:
        return few[dn_random_int(random, 0, DN_COUNT_OF(few) - 1)];
    default:
        return dn_random_float(random, -100, 100);
    }
}

TEST(every_mix_of_patterns_sorts_as_a_stable_comparison_sort_does) {
    static entry entries[MANY];
    dn_random random = {9};
    dn_tasks pool = dn_thread_pool_create(3);

    for (int mix = 0; mix < 4 * 4 * 4; mix++) {
        int count = mix % 3 == 0 ? MANY : FEW;

        for (int i = 0; i < count; i++) {
            entries[i] = (entry){
                .layer = (int)dn_clamp(pattern(mix % 4, i, &random), DN_LAYER_MIN, DN_LAYER_MAX),
                .depth = pattern(mix / 4 % 4, i, &random),
                .tie =
                    (uint32_t)(2e7f * (dn_clamp(pattern(mix / 16, i, &random), -100, 100) + 100)),
            };
        }

        assert_sorts_as_qsort_does(entries, count, &pool);
        assert_sorts_as_qsort_does(entries, count, &pool);
    }

    dn_thread_pool_destroy(&pool);
}
