#include "core/prefetch.h"
#include "dunlin/random.h"
#include "platform/thread.h"
#include "render/gather.h"
#include "support/test.h"

#include <string.h>

/* Enough for four threads to share, and not evenly, after the quads of an outer pass. */
enum {
    OUTER = 77,
    SORTED = 2 * DN_BATCH_LIMIT + 2501,
    STRIDE = 7919, /* a prime that does not divide SORTED */
};

static _Alignas(DN_CACHE_LINE) dn_quad quads[OUTER + SORTED];
static _Alignas(DN_CACHE_LINE) dn_quad batch[DN_BATCH_LIMIT];
static uint64_t order[SORTED];

static void assert_gathers(size_t first, size_t count, const dn_tasks *tasks) {
    memset(batch, 0, sizeof batch);
    dn_gather((dn_gathering){quads, {OUTER, SORTED}, order + first, count, batch}, tasks);

    for (size_t i = 0; i < count; i++) {
        assert_memory_equal(&batch[i], &quads[(uint32_t)order[first + i]], sizeof(dn_quad));
    }
}

TEST(every_quad_reaches_its_place_with_any_number_of_threads) {
    dn_random random = {3};

    for (size_t i = 0; i < sizeof quads; i++) {
        ((unsigned char *)quads)[i] = (unsigned char)dn_random_bits(&random);
    }

    /* As the sort leaves them, with part of a key above each index. */
    for (uint64_t i = 0; i < SORTED; i++) {
        order[i] = i << 32 | (OUTER + i * STRIDE % SORTED);
    }

    for (int threads = 1; threads <= 5; threads++) {
        dn_tasks pool = dn_thread_pool_create(threads);

        for (size_t first = 0; first < SORTED; first += DN_BATCH_LIMIT) {
            size_t left = SORTED - first;
            assert_gathers(first, left < DN_BATCH_LIMIT ? left : DN_BATCH_LIMIT, &pool);
        }

        assert_gathers(5, 3, &pool);
        dn_thread_pool_destroy(&pool);
    }
}
