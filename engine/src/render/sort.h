/* Putting a pass's quads in order: by layer, then depth, then tie. */
#ifndef DUNLIN_RENDER_SORT_H
#define DUNLIN_RENDER_SORT_H

#include "core/lanes.h"
#include "dunlin/camera.h"
#include "dunlin/tasks.h"

#include <string.h>

/* The words of a key, from the least significant. */
enum {
    DN_SORT_TIE,
    DN_SORT_DEPTH,
    DN_SORT_LAYER,
    DN_SORT_WORDS,
};

/* Draw calls come after sprites of the same layer and depth, whose ties are entity indices. */
#define DN_LAST_TIE UINT32_MAX

typedef struct dn_sort_key {
    uint32_t words[DN_SORT_WORDS];
} dn_sort_key;

/* The keys, with an array for each word so that a word is quick to scan, and room to sort them. All
 * zero is empty. */
typedef struct dn_sorter {
    uint32_t *words[DN_SORT_WORDS];
    uint64_t *items, *spare;
} dn_sorter;

static inline dn_sort_key dn_sort_key_of(int layer, float depth, uint32_t tie) {
    /* Adding zero turns -0 into 0. The flip makes the bits compare as the numbers do. */
    float value = depth + 0.0f;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits ^= (0U - (bits >> 31)) | 0x80000000U;

    return (dn_sort_key){{tie, bits, (uint32_t)(layer - DN_LAYER_MIN)}};
}

static inline void dn_sorter_set(const dn_sorter *sorter, size_t index, dn_sort_key key) {
    for (int word = 0; word < DN_SORT_WORDS; word++) {
        sorter->words[word][index] = key.words[word];
    }
}

static inline dn_sort_key dn_sorter_get(const dn_sorter *sorter, size_t index) {
    return (dn_sort_key){
        {sorter->words[0][index], sorter->words[1][index], sorter->words[2][index]}};
}

/* Sets a key for each lane, as dn_sort_key_of makes them. `layers` count from DN_LAYER_MIN. */
DN_ALWAYS_INLINE void dn_sorter_set_lanes(const dn_sorter *sorter, size_t index,
                                          dn_int_lanes layers, dn_lanes depths, dn_lanes ties) {
    dn_int_lanes bits = (dn_int_lanes)(depths + 0.0f);

    dn_lanes_store(&sorter->words[DN_SORT_TIE][index], ties);
    dn_lanes_store(&sorter->words[DN_SORT_DEPTH][index],
                   (dn_lanes)(bits ^ (bits >> 31 | INT32_MIN)));
    dn_lanes_store(&sorter->words[DN_SORT_LAYER][index], (dn_lanes)layers);
}

/* Makes room for `capacity` keys, keeping those that it has. */
void dn_sorter_reserve(dn_sorter *sorter, size_t capacity);

void dn_sorter_move(dn_sorter *sorter, size_t to, size_t from, size_t count);

/* A stable sort of `count` keys from `first` on. Returns items whose low 32 bits are their indices,
 * from the lowest key up, good until the next sort; or NULL if the keys are in order already.
 * `tasks`, which may be NULL, share a large count. */
const uint64_t *dn_sort(dn_sorter *sorter, size_t first, size_t count, const dn_tasks *tasks);

void dn_sorter_free(dn_sorter *sorter);

#endif
