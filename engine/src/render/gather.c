/* A cache line that passes between cores costs more than placing its sprite did, and costs it again
 * when the next frame takes it back. So threads share a batch by where its quads come from, not by
 * where they go: each copies from the stretch of the list that it wrote, since the pool gives a
 * thread the same share of each run. Their writes interleave, and so go past the caches. */
#include "render/gather.h"

#include "core/prefetch.h"
#include "core/tasks.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    QUADS_AHEAD = 32,
    ITEMS_AHEAD = 256,
    SMALLEST_STRETCH = 4096,
    SMALLEST_SHARED_BATCH = 2048,
};

_Static_assert(DN_BATCH_LIMIT <= UINT16_MAX, "a place in a batch is kept in 16 bits");

typedef struct shared_gathering {
    dn_gathering job;
    size_t stretches;
} shared_gathering;

/* Where the processor can, it does not fetch the line that it replaces, nor keep it. */
static inline void stream_quad(dn_quad *to, const dn_quad *from) {
#ifdef __SSE2__
    for (size_t i = 0; i < sizeof *to / sizeof(__m128i); i++) {
        _mm_stream_si128((__m128i *)to + i, _mm_load_si128((const __m128i *)from + i));
    }
#else
    *to = *from;
#endif
}

/* Locks do not order streamed writes. */
static inline void finish_streaming(void) {
#ifdef __SSE2__
    _mm_sfence();
#endif
}

/* Lists the places in the batch of the quads from `first` to before `end`, and counts them. */
static size_t find_places(const dn_gathering *job, size_t first, size_t end, uint16_t *places) {
    size_t found = 0;

    for (size_t i = 0; i < job->count; i++) {
        DN_PREFETCH(job->order, i + ITEMS_AHEAD, 1);
        places[found] = (uint16_t)i;
        found += (uint32_t)job->order[i] - first < end - first;
    }

    return found;
}

static void gather_stretch(void *work, int index) {
    const shared_gathering *shared = work;
    const dn_gathering job = shared->job;
    size_t length = (job.sorted.count + shared->stretches - 1) / shared->stretches;
    size_t first = job.sorted.first + (size_t)index * length;
    uint16_t places[DN_BATCH_LIMIT];
    size_t count = find_places(&job, first, first + length, places);

    for (size_t i = 0; i < count; i++) {
        if (i + QUADS_AHEAD < count) {
            dn_prefetch(&job.quads[(uint32_t)job.order[places[i + QUADS_AHEAD]]]);
        }

        stream_quad(&job.into[places[i]], &job.quads[(uint32_t)job.order[places[i]]]);
    }

    finish_streaming();
}

/* Each quad is read once, and would otherwise push the copy out of the second cache. */
static void gather_alone(dn_gathering job) {
    for (size_t i = 0; i < job.count; i++) {
        if (i + QUADS_AHEAD < job.count) {
            DN_PREFETCH_ONCE(job.quads, (uint32_t)job.order[i + QUADS_AHEAD], 1);
        }

        job.into[i] = job.quads[(uint32_t)job.order[i]];
    }
}

void dn_gather(dn_gathering job, const dn_tasks *tasks) {
    size_t most = job.count < SMALLEST_SHARED_BATCH ? 1 : job.sorted.count / SMALLEST_STRETCH;
    int stretches = most < (size_t)tasks->threads ? (int)most : tasks->threads;

    if (stretches > 1) {
        dn_tasks_run(tasks, gather_stretch, &(shared_gathering){job, (size_t)stretches}, stretches);
    } else {
        gather_alone(job);
    }
}
