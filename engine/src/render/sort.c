/* A radix sort (Knuth, The Art of Computer Programming, vol. 3, 5.2.5), one word of the key after
 * another, from the least significant. Most frames need few of its passes: the lowest words are
 * skipped while they are already in order, and a word takes only as many passes as the range of its
 * values needs.
 *
 * A word's highest digit goes first, and deals the keys into buckets that fit the nearest cache.
 * Each bucket is then sorted by the other digits, from the lowest. Threads share both steps: the
 * first by slices of the keys, and the second by buckets. */
#include "render/sort.h"

#include "core/min_max.h"
#include "core/prefetch.h"
#include "core/tasks.h"
#include "dunlin/memory.h"

enum {
    MOST_TOP_BITS = 8,
    BUCKET_LIMIT = 1 << MOST_TOP_BITS,
    BUCKET_SIZE = 512, /* that the top digit aims for */
    MOST_DIGIT_BITS = 11,
    ITEMS_AHEAD = 128,
    HAND = 4,
    BLOCK = 256, /* of items that are made and dealt at once */
    SLICE_LIMIT = 8,
    SMALLEST_SLICE = 8192,
};

/* Some of the keys, and what one thread has found out about them. */
typedef struct slice {
    size_t start, end;
    int falls[DN_SORT_WORDS]; /* whether they are out of order by a word and those below it */
    uint32_t lowest, highest;
    uint32_t sizes[BUCKET_LIMIT], places[BUCKET_LIMIT]; /* of its part of each bucket */
} slice;

/* The keys that are being sorted. Each item holds a key's index, and above it a word's value. */
typedef struct run {
    const dn_sorter *sorter;
    const dn_tasks *tasks;
    size_t first;
    uint64_t *items, *spare;
    bool shuffled; /* `items` hold an order */
    slice slices[SLICE_LIMIT];
    int slice_count;

    /* Of the present word. */
    const uint32_t *values;
    uint32_t lowest;
    int low_bits; /* those below the top digit */
    int bucket_count;
    uint32_t bucket_starts[BUCKET_LIMIT + 1];
} run;

static int bits_in(size_t value) {
    return value == 0 ? 0 : 64 - __builtin_clzll(value);
}

static void find_falls(void *work, int index) {
    run *keys = work;
    slice *own = &keys->slices[index];
    const uint32_t *ties = keys->sorter->words[DN_SORT_TIE] + keys->first;
    const uint32_t *depths = keys->sorter->words[DN_SORT_DEPTH] + keys->first;
    const uint32_t *layers = keys->sorter->words[DN_SORT_LAYER] + keys->first;
    int falls[DN_SORT_WORDS] = {0};

    /* Without branches, so that the compiler can use vector instructions. */
    for (size_t i = own->start + (index == 0), end = own->end; i < end; i++) {
        int by_tie = ties[i - 1] > ties[i];
        int by_depth = (depths[i - 1] > depths[i]) | ((depths[i - 1] == depths[i]) & by_tie);
        int by_layer = (layers[i - 1] > layers[i]) | ((layers[i - 1] == layers[i]) & by_depth);

        falls[DN_SORT_TIE] |= by_tie;
        falls[DN_SORT_DEPTH] |= by_depth;
        falls[DN_SORT_LAYER] |= by_layer;
    }

    memcpy(own->falls, falls, sizeof falls);
}

/* The first word that needs sorting: the keys are in order by all the words below it. */
static int first_unsorted_word(run *keys) {
    dn_tasks_run(keys->tasks, find_falls, keys, keys->slice_count);

    for (int word = DN_SORT_WORDS; word > 0; word--) {
        int falls = 0;
        for (int i = 0; i < keys->slice_count; i++) {
            falls |= keys->slices[i].falls[word - 1];
        }

        if (!falls) {
            return word;
        }
    }

    return 0;
}

static void measure_slice(void *work, int index) {
    run *keys = work;
    slice *own = &keys->slices[index];
    const uint32_t *values = keys->values + keys->first;
    uint32_t low = values[own->start];
    uint32_t high = low;

    /* Most passes have a word that never changes, which memcmp finds several times as fast. */
    bool varies = memcmp(&values[own->start], &values[own->start + 1],
                         (own->end - own->start - 1) * sizeof *values) != 0;

    for (size_t i = own->start, end = varies ? own->end : 0; i < end; i++) {
        low = values[i] < low ? values[i] : low;
        high = values[i] > high ? values[i] : high;
    }

    own->lowest = low;
    own->highest = high;
}

/* Finds the lowest value, and returns how many bits it takes to count from there to the highest. */
static int measure(run *keys) {
    uint32_t highest = 0;

    dn_tasks_run(keys->tasks, measure_slice, keys, keys->slice_count);
    keys->lowest = UINT32_MAX;

    for (const slice *own = keys->slices; own < keys->slices + keys->slice_count; own++) {
        keys->lowest = own->lowest < keys->lowest ? own->lowest : keys->lowest;
        highest = own->highest > highest ? own->highest : highest;
    }

    return bits_in(highest - keys->lowest);
}

static inline uint64_t item_of(const uint32_t *values, uint32_t lowest, uint32_t key) {
    return (uint64_t)(values[key] - lowest) << 32 | key;
}

/* Counts each key towards its bucket. Those that are shuffled keep their values in their items,
 * which saves a second scattered read. */
static void count_slice(void *work, int index) {
    run *keys = work;
    slice *own = &keys->slices[index];
    uint64_t *items = keys->items;
    const uint32_t *values = keys->values;
    const uint32_t lowest = keys->lowest;
    const int shift = 32 + keys->low_bits;
    const bool shuffled = keys->shuffled;
    const size_t first = keys->first;

    memset(own->sizes, 0, sizeof own->sizes);

    for (size_t i = own->start, end = own->end; i < end; i++) {
        uint64_t item = item_of(values, lowest, (uint32_t)(shuffled ? items[i] : first + i));

        if (shuffled) {
            items[i] = item;
        }

        own->sizes[item >> shift]++;
    }
}

static void place_buckets(run *keys) {
    uint32_t place = 0;

    for (int bucket = 0; bucket < keys->bucket_count; bucket++) {
        keys->bucket_starts[bucket] = place;

        for (slice *own = keys->slices; own < keys->slices + keys->slice_count; own++) {
            own->places[bucket] = place;
            place += own->sizes[bucket];
        }
    }

    keys->bucket_starts[keys->bucket_count] = place;
}

/* Moves each item to the next place for its digit. A few places are found before any is written,
 * since a processor may hold back every read while the address of an earlier write is unknown. */
DN_ALWAYS_INLINE void deal(const uint64_t *from, size_t count, uint64_t *to, uint32_t *places,
                           int shift, uint32_t mask) {
    size_t done = 0;

    for (; done + HAND <= count; done += HAND) {
        uint64_t items[HAND];
        uint32_t found[HAND];

        for (size_t i = 0; i < HAND; i++) {
            items[i] = from[done + i];
        }

        for (size_t i = 0; i < HAND; i++) {
            found[i] = places[items[i] >> shift & mask]++;
        }

        for (size_t i = 0; i < HAND; i++) {
            to[found[i]] = items[i];
        }
    }

    for (; done < count; done++) {
        to[places[from[done] >> shift & mask]++] = from[done];
    }
}

/* Writes to each cache line that a slice will fill. Many are then fetched at once, and taken from
 * the other cores that read the last order, which an ordinary prefetch would not do. */
static void claim_places(const run *keys, const slice *own) {
    for (int bucket = 0; bucket < keys->bucket_count; bucket++) {
        uint64_t *part = keys->spare + own->places[bucket];

        for (size_t i = 0; i < own->sizes[bucket]; i += DN_CACHE_LINE / sizeof *part) {
            part[i] = 0;
        }
    }
}

static void deal_slice(void *work, int index) {
    run *keys = work;
    slice *own = &keys->slices[index];
    uint64_t made[BLOCK];

    claim_places(keys, own);

    for (size_t start = own->start; start < own->end; start += BLOCK) {
        size_t count = own->end - start < BLOCK ? own->end - start : BLOCK;

        for (size_t i = 0; !keys->shuffled && i < count; i++) {
            made[i] = item_of(keys->values, keys->lowest, (uint32_t)(keys->first + start + i));
        }

        deal(keys->shuffled ? keys->items + start : made, count, keys->spare, own->places,
             32 + keys->low_bits, BUCKET_LIMIT - 1);
    }
}

/* Sorts by two digits of `width` bits from `shift` up, by way of `spare`. */
static void sort_by_digits(uint64_t *items, size_t count, uint64_t *spare, int shift, int width) {
    uint32_t low[1 << MOST_DIGIT_BITS], high[1 << MOST_DIGIT_BITS];
    const uint32_t mask = (1U << width) - 1;

    memset(low, 0, (mask + 1) * sizeof *low);
    memset(high, 0, (mask + 1) * sizeof *high);

    for (size_t i = 0; i < count; i++) {
        DN_PREFETCH(items, i + ITEMS_AHEAD, 1);
        low[items[i] >> shift & mask]++;
        high[items[i] >> (shift + width) & mask]++;
    }

    for (uint32_t digit = 0, low_end = 0, high_end = 0; digit <= mask; digit++) {
        uint32_t low_size = low[digit], high_size = high[digit];

        low[digit] = low_end;
        high[digit] = high_end;
        low_end += low_size;
        high_end += high_size;
    }

    deal(items, count, spare, low, shift, mask);
    deal(spare, count, items, high, shift + width, mask);
}

/* Sorts the buckets that start within a slice, all by way of the same room, which so stays in the
 * cache. The last digit may take in bits of the top one, which are the same throughout a bucket. */
static void sort_buckets(void *work, int index) {
    const run *keys = work;
    const slice *own = &keys->slices[index];
    const uint32_t *start = keys->bucket_starts;
    int digits = keys->low_bits > 2 * MOST_DIGIT_BITS ? 4 : 2;
    int width = (keys->low_bits + digits - 1) / digits;

    while (*start < own->start) {
        start++;
    }

    for (uint64_t *room = keys->items + *start; *start < own->end; start++) {
        size_t count = start[1] - start[0];

        for (int digit = 0; count > 1 && digit < digits; digit += 2) {
            sort_by_digits(keys->spare + *start, count, room, 32 + digit * width, width);
        }
    }
}

static void sort_by_word(run *keys, const uint32_t *values, size_t count) {
    keys->values = values;

    int bits = measure(keys);
    if (bits == 0) {
        return;
    }

    int top_bits =
        bits <= MOST_TOP_BITS ? bits : dn_clamp_int(bits_in(count / BUCKET_SIZE), 1, MOST_TOP_BITS);
    keys->low_bits = bits - top_bits;
    keys->bucket_count = 1 << top_bits;

    dn_tasks_run(keys->tasks, count_slice, keys, keys->slice_count);
    place_buckets(keys);
    dn_tasks_run(keys->tasks, deal_slice, keys, keys->slice_count);
    dn_tasks_run(keys->tasks, sort_buckets, keys, keys->low_bits > 0 ? keys->slice_count : 0);

    uint64_t *sorted = keys->spare;

    keys->spare = keys->items;
    keys->items = sorted;
    keys->shuffled = true;
}

void dn_sorter_reserve(dn_sorter *sorter, size_t capacity) {
    for (int word = 0; word < DN_SORT_WORDS; word++) {
        sorter->words[word] = dn_realloc(sorter->words[word], capacity * sizeof(uint32_t));
    }

    sorter->items = dn_realloc(sorter->items, capacity * sizeof *sorter->items);
    sorter->spare = dn_realloc(sorter->spare, capacity * sizeof *sorter->spare);
}

void dn_sorter_move(dn_sorter *sorter, size_t to, size_t from, size_t count) {
    for (int word = 0; word < DN_SORT_WORDS; word++) {
        memmove(&sorter->words[word][to], &sorter->words[word][from], count * sizeof(uint32_t));
    }
}

const uint64_t *dn_sort(dn_sorter *sorter, size_t first, size_t count, const dn_tasks *tasks) {
    size_t slices = tasks && tasks->threads > 1 ? count / SMALLEST_SLICE : 1;
    slices = slices < 1 ? 1 : (slices < SLICE_LIMIT ? slices : SLICE_LIMIT);

    run keys = {.sorter = sorter,
                .tasks = slices > 1 ? tasks : NULL,
                .first = first,
                .items = sorter->items,
                .spare = sorter->spare,
                .slice_count = (int)slices};
    for (size_t i = 0; i < slices; i++) {
        keys.slices[i].start = count * i / slices;
        keys.slices[i].end = count * (i + 1) / slices;
    }

    for (int word = first_unsorted_word(&keys); word < DN_SORT_WORDS; word++) {
        sort_by_word(&keys, sorter->words[word], count);
    }

    return keys.shuffled ? keys.items : NULL;
}

void dn_sorter_free(dn_sorter *sorter) {
    for (int word = 0; word < DN_SORT_WORDS; word++) {
        dn_free(sorter->words[word]);
    }

    dn_free(sorter->items);
    dn_free(sorter->spare);
}
