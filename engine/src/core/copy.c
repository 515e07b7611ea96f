#include "core/copy.h"

#include "core/prefetch.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    /* Beyond this, an original and its copy no longer both stay in a last cache of 16 MiB. */
    MOST_BYTES_CACHED = 6 << 20,
    BYTES_AHEAD = 2048,
};

#ifdef __SSE2__
/* Only whole lines are streamed, since a part of one is slow. */
void *dn_copy_past_caches(void *to, const void *from, size_t size) {
    size_t start = -(uintptr_t)to % DN_CACHE_LINE;
    if (size < start + DN_CACHE_LINE) {
        return memcpy(to, from, size);
    }

    size_t end = size - (size - start) % DN_CACHE_LINE;
    char *copy = memcpy(to, from, start);
    const char *original = from;

    for (size_t line = start; line < end; line += DN_CACHE_LINE) {
        DN_PREFETCH(original, line + BYTES_AHEAD, 1);

        for (size_t at = line; at < line + DN_CACHE_LINE; at += sizeof(__m128i)) {
            _mm_stream_si128((void *)(copy + at), _mm_loadu_si128((const void *)(original + at)));
        }
    }

    /* Such stores are otherwise not ordered before those that hand the copy to another thread. */
    _mm_sfence();
    memcpy(copy + end, original + end, size - end);
    return to;
}
#else
void *dn_copy_past_caches(void *to, const void *from, size_t size) {
    return memcpy(to, from, size);
}
#endif

dn_copy_fn *dn_copier_for(size_t total) {
    return total > MOST_BYTES_CACHED ? dn_copy_past_caches : memcpy;
}
