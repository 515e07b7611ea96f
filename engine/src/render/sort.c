/* A least-significant-digit radix sort (Knuth, The Art of Computer Programming, vol. 3, 5.2.5), one
 * word of the key after another. Most frames need few of its passes: the lowest words are skipped
 * while they are already in order, and a word takes only as many passes as the range of its values
 * needs. */
#include "render/sort.h"

#include "dunlin/memory.h"

enum {
    MOST_DIGIT_BITS = 13,
    TALLY_SIZE = 1 << MOST_DIGIT_BITS,
};

/* The keys that are being sorted. */
typedef struct run {
    dn_sorter *sorter;
    size_t first, count;
    bool shuffled; /* the sorter's items hold an order */
} run;

/* The first word that needs sorting: the keys are in order by all the words below it. */
static int first_unsorted_word(const run *keys) {
    const uint32_t *ties = keys->sorter->words[DN_SORT_TIE] + keys->first;
    const uint32_t *depths = keys->sorter->words[DN_SORT_DEPTH] + keys->first;
    const uint32_t *layers = keys->sorter->words[DN_SORT_LAYER] + keys->first;
    int falls[DN_SORT_WORDS] = {0};

    /* Without branches, so that the compiler can use vector instructions. */
    for (size_t i = 1; i < keys->count; i++) {
        int by_tie = ties[i - 1] > ties[i];
        int by_depth = (depths[i - 1] > depths[i]) | ((depths[i - 1] == depths[i]) & by_tie);
        int by_layer = (layers[i - 1] > layers[i]) | ((layers[i - 1] == layers[i]) & by_depth);

        falls[DN_SORT_TIE] |= by_tie;
        falls[DN_SORT_DEPTH] |= by_depth;
        falls[DN_SORT_LAYER] |= by_layer;
    }

    int word = DN_SORT_WORDS;
    while (word > 0 && falls[word - 1]) {
        word--;
    }

    return word;
}

/* The lowest of the values, and how many bits it takes to count from there to the highest. */
static int measure(const uint32_t *values, size_t count, uint32_t *lowest) {
    uint32_t low = UINT32_MAX;
    uint32_t high = 0;

    for (size_t i = 0; i < count; i++) {
        low = values[i] < low ? values[i] : low;
        high = values[i] > high ? values[i] : high;
    }

    int bits = 0;
    for (uint32_t range = high - low; range > 0; range >>= 1) {
        bits++;
    }

    *lowest = low;
    return bits;
}

static void sort_by_digit(run *keys, int shift, uint32_t mask, uint32_t *tally) {
    uint64_t *from = keys->sorter->items;
    uint64_t *to = keys->sorter->spare;
    uint32_t start = 0;

    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t size = tally[digit];
        tally[digit] = start;
        start += size;
    }

    for (size_t i = 0, count = keys->count; i < count; i++) {
        uint64_t item = from[i];
        to[tally[item >> shift & mask]++] = item;
    }

    keys->sorter->items = to;
    keys->sorter->spare = from;
}

/* Puts each value, less the lowest, above the index in its item. */
static void load_items(run *keys, const uint32_t *values, uint32_t lowest) {
    uint64_t *items = keys->sorter->items;

    for (size_t i = 0, count = keys->count; i < count; i++) {
        uint32_t index = (uint32_t)(keys->shuffled ? items[i] : keys->first + i);
        items[i] = (uint64_t)(values[index] - lowest) << 32 | index;
    }

    keys->shuffled = true;
}

static void sort_by_word(run *keys, const uint32_t *values) {
    uint32_t lowest = 0;
    int bits = measure(values + keys->first, keys->count, &lowest);
    if (bits == 0) {
        return;
    }

    int digits = (bits + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
    int width = (bits + digits - 1) / digits;
    uint32_t mask = (1U << width) - 1;
    uint32_t *tally = keys->sorter->tallies;

    load_items(keys, values, lowest);

    for (int digit = 0; digit < digits; digit++) {
        const uint64_t *items = keys->sorter->items;
        int shift = 32 + digit * width;

        memset(tally, 0, (mask + 1) * sizeof *tally);
        for (size_t i = 0, count = keys->count; i < count; i++) {
            tally[items[i] >> shift & mask]++;
        }

        sort_by_digit(keys, shift, mask, tally);
    }
}

void dn_sorter_reserve(dn_sorter *sorter, size_t capacity) {
    for (int word = 0; word < DN_SORT_WORDS; word++) {
        sorter->words[word] = dn_realloc(sorter->words[word], capacity * sizeof(uint32_t));
    }

    sorter->items = dn_realloc(sorter->items, capacity * sizeof *sorter->items);
    sorter->spare = dn_realloc(sorter->spare, capacity * sizeof *sorter->spare);
    sorter->tallies = dn_realloc(sorter->tallies, TALLY_SIZE * sizeof *sorter->tallies);
}

void dn_sorter_move(dn_sorter *sorter, size_t to, size_t from, size_t count) {
    for (int word = 0; word < DN_SORT_WORDS; word++) {
        memmove(&sorter->words[word][to], &sorter->words[word][from], count * sizeof(uint32_t));
    }
}

const uint64_t *dn_sort(dn_sorter *sorter, size_t first, size_t count) {
    run keys = {sorter, first, count, false};

    for (int word = first_unsorted_word(&keys); word < DN_SORT_WORDS; word++) {
        sort_by_word(&keys, sorter->words[word]);
    }

    return keys.shuffled ? sorter->items : NULL;
}

void dn_sorter_free(dn_sorter *sorter) {
    for (int word = 0; word < DN_SORT_WORDS; word++) {
        dn_free(sorter->words[word]);
    }

    dn_free(sorter->items);
    dn_free(sorter->spare);
    dn_free(sorter->tallies);
}
