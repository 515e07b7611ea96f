#include "support/test.h"

#include "core/copy.h"

#include <string.h>

enum {
    ROOM = 512,
    UNTOUCHED = 0xEE,
};

TEST(a_copy_past_the_caches_has_every_byte_and_no_more_at_any_alignment) {
    _Alignas(64) uint8_t from[ROOM];
    _Alignas(64) uint8_t to[ROOM];
    uint8_t expected[ROOM];

    for (size_t i = 0; i < ROOM; i++) {
        from[i] = (uint8_t)(i % 199);
    }

    for (size_t offset = 0; offset <= 64; offset++) {
        for (size_t size = 0; size <= 300; size++) {
            memset(to, UNTOUCHED, ROOM);
            memset(expected, UNTOUCHED, ROOM);
            memcpy(expected + offset, from + size % 17, size);

            assert_ptr_equal(dn_copy_past_caches(to + offset, from + size % 17, size), to + offset);
            assert_memory_equal(to, expected, ROOM);
        }
    }
}
