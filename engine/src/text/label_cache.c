#include "text/label_cache.h"

#include "dunlin/memory.h"

#include <stdalign.h>
#include <string.h>

enum {
    BLOCK_SIZE = 2 << 20,
    SLOTS = 1 << 15,
    MOST_LABELS = SLOTS / 2,
};

/* With an index of its labels, by linear probing. */
typedef struct dn_label_block {
    uint32_t slots[SLOTS]; /* one more than a label's offset, or zero */
    size_t count;
    size_t used;
    alignas(dn_label) char bytes[BLOCK_SIZE];
} dn_label_block;

/* A word at a time, since core/hash.h would take longer than drawing the label. */
static uint64_t hash_words(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;

    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;

        if (size - at >= sizeof word) {
            memcpy(&word, bytes + at, sizeof word);
        } else {
            for (size_t i = at; i < size; i++) {
                word = word << 8 | bytes[i];
            }
        }

        hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }

    return hash;
}

dn_label_key dn_label_key_of(const dn_font *font, const dn_full_style *style, float scale,
                             const char *text) {
    uint64_t language = (uintptr_t)style->language * UINT64_C(0x9e3779b97f4a7c15);
    dn_label_key key = {
        .style = {(uintptr_t)font ^ language ^ style->shape, style->size, style->wrap,
                  style->line_spacing, (uint8_t)style->align, (uint8_t)style->valign,
                  (uint16_t)style->direction, scale, scale > 0 ? style->outline : 0,
                  scale > 0 ? style->shadow : (dn_vec2){0, 0}},
        .text = text,
        .length = (uint32_t)strlen(text),
    };
    uint64_t hash = hash_words(hash_words(0, &key.style, sizeof key.style), text, key.length);

    key.hash = (uint32_t)(hash * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    return key;
}

static char *text_of(dn_label *label) {
    return (char *)&label->glyphs[label->room];
}

static size_t size_of(size_t room, size_t length) {
    size_t size = offsetof(dn_label, glyphs) + room * sizeof(dn_label_glyph) + length;
    return (size + alignof(dn_label) - 1) / alignof(dn_label) * alignof(dn_label);
}

static dn_label *label_in(dn_label_block *block, uint32_t slot) {
    return slot > 0 ? (dn_label *)(void *)&block->bytes[slot - 1] : NULL;
}

static bool has_key(dn_label *label, const dn_label_key *key) {
    return label->hash == key->hash && label->length == key->length &&
           memcmp((const char *)&label->style, (const char *)&key->style, sizeof key->style) == 0 &&
           memcmp(text_of(label), key->text, key->length) == 0;
}

/* The slot that has the key, or the empty one where it belongs. */
static uint32_t *slot_for(dn_label_block *block, const dn_label_key *key) {
    size_t at = key->hash % SLOTS;

    while (block->slots[at] > 0 && !has_key(label_in(block, block->slots[at]), key)) {
        at = (at + 1) % SLOTS;
    }

    return &block->slots[at];
}

static bool has_room(const dn_label_block *block, size_t size) {
    return block->count < MOST_LABELS && size <= BLOCK_SIZE - block->used;
}

static dn_label *take_room(dn_label_block *block, const dn_label_key *key, size_t size) {
    uint32_t *slot = slot_for(block, key);

    *slot = (uint32_t)block->used + 1;
    block->used += size;
    block->count++;
    return label_in(block, *slot);
}

dn_label *dn_label_cache_find(dn_label_cache *cache, const dn_label_key *key) {
    if (!cache->current) {
        return NULL;
    }

    dn_label *label = label_in(cache->current, *slot_for(cache->current, key));
    if (label) {
        return label;
    }

    label = label_in(cache->earlier, *slot_for(cache->earlier, key));
    size_t size = label ? size_of(label->room, label->length) : 0;

    return label && has_room(cache->current, size)
               ? memcpy(take_room(cache->current, key, size), label, size)
               : label;
}

/* Its bytes are left untouched, so that the system need not supply them until they are used. */
static dn_label_block *emptied(dn_label_block *block) {
    block = block ? block : dn_realloc(NULL, sizeof *block);
    return memset(block, 0, offsetof(dn_label_block, bytes));
}

dn_label *dn_label_cache_add(dn_label_cache *cache, const dn_label_key *key, size_t room) {
    size_t size = size_of(room, key->length);

    if (!cache->current) {
        *cache = (dn_label_cache){emptied(NULL), emptied(NULL)};
    } else if (!has_room(cache->current, size)) {
        *cache = (dn_label_cache){emptied(cache->earlier), cache->current};
    }

    dn_label *label = take_room(cache->current, key, size);
    *label = (dn_label){key->style, key->length, key->hash, .room = (uint32_t)room};
    memcpy(text_of(label), key->text, key->length);
    return label;
}

void dn_label_cache_clear(dn_label_cache *cache) {
    dn_free(cache->current);
    dn_free(cache->earlier);
    *cache = (dn_label_cache){0};
}
