/* The textures that a pass has met, in a small hash table with linear probing. It saves asking the
 * resource cache over and over, and any thread may read it. */
#ifndef DUNLIN_RENDER_TEXTURE_MEMO_H
#define DUNLIN_RENDER_TEXTURE_MEMO_H

#include "render/atlas.h"

#include <string.h>

enum {
    DN_MEMO_SLOTS = 1024,
    DN_MEMO_LIMIT = DN_MEMO_SLOTS / 2, /* one more makes it forget the rest */
};

/* What placing a picture must know of its texture, besides the area. */
enum {
    DN_TEXTURE_LINEAR = 1,
    DN_TEXTURE_REPEATS = 2,
    DN_TEXTURE_PLACEHOLDER = 4,
    DN_TEXTURE_TRAITS = 7,
};

/* Tells a sprite's state from none, since zero is a quad's state too. */
enum {
    DN_MEMO_KNOWN = 8
};

typedef struct dn_texture_memo {
    dn_rect area;
    dn_id key;                 /* the texture's ID, plus a sprite's blend */
    const dn_texture *texture; /* NULL in a free slot */

    /* Zero, or for sprites without a shader: the bits of a quad's state above its sampling flags,
     * and in place of those the traits and DN_MEMO_KNOWN. */
    uint32_t sprite_state;
} dn_texture_memo;

/* All zero is empty. */
typedef struct dn_texture_memos {
    dn_texture_memo slots[DN_MEMO_SLOTS];
    uint16_t taken[DN_MEMO_LIMIT];
    int count;
} dn_texture_memos;

static inline uint32_t dn_texture_traits(const dn_texture *texture) {
    return (texture->linear ? DN_TEXTURE_LINEAR : 0U) |
           (texture->page->repeat ? DN_TEXTURE_REPEATS : 0U) |
           (texture->placeholder ? DN_TEXTURE_PLACEHOLDER : 0U);
}

/* A key's memo, or the free slot where it would go. */
static inline dn_texture_memo *dn_texture_memo_slot(dn_texture_memos *memos, dn_id key) {
    dn_texture_memo *memo = &memos->slots[key % DN_MEMO_SLOTS];

    while (__builtin_expect(memo->key != key, 0) && memo->texture) {
        memo = memo == &memos->slots[DN_MEMO_SLOTS - 1] ? memos->slots : memo + 1;
    }

    return memo;
}

static inline void dn_texture_memos_clear(dn_texture_memos *memos) {
    while (memos->count > 0) {
        memos->slots[memos->taken[--memos->count]] = (dn_texture_memo){0};
    }
}

/* Returns the key's memo, which it makes if there is none. */
static inline dn_texture_memo *dn_texture_memos_add(dn_texture_memos *memos, dn_id key,
                                                    const dn_texture *texture) {
    dn_texture_memo *memo = dn_texture_memo_slot(memos, key);
    if (memo->texture) {
        return memo;
    }

    if (memos->count == DN_MEMO_LIMIT) {
        dn_texture_memos_clear(memos);
        memo = dn_texture_memo_slot(memos, key);
    }

    memos->taken[memos->count++] = (uint16_t)(memo - memos->slots);
    *memo = (dn_texture_memo){.area = texture->area, .key = key, .texture = texture};
    return memo;
}

#endif
