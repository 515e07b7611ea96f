/* A look is all of an upright sprite's quad that does not depend on where the sprite is. A crowd
 * has few different looks, even when it is animated, so they are worked out once and kept in a
 * small cache. What is inline here is the inner loop of drawing sprites. */
#ifndef DUNLIN_SPRITE_SPRITE_LOOK_H
#define DUNLIN_SPRITE_SPRITE_LOOK_H

#include "dunlin/sprite.h"
#include "render/canvas.h"
#include "render/placement.h"

enum {
    DN_LOOK_BITS = 6
};

/* What a look was made from. */
typedef struct dn_look_key {
    dn_lanes source, size_and_pivot, offset_and_scale;
    dn_id texture;
    uint32_t layer_blend_and_flips;
} dn_look_key;

typedef struct dn_look {
    dn_look_key key;
    dn_upright shape;
    dn_lanes texels;
    uint32_t state;
    bool shown;
    bool y_sort;
} dn_look;

/* It is empty if `filled` is zero, and good for one pass and clip. */
typedef struct dn_looks {
    uint64_t filled;
    dn_look slots[1 << DN_LOOK_BITS];
} dn_looks;

_Static_assert(offsetof(dn_sprite, pivot) == offsetof(dn_sprite, size) + sizeof(dn_vec2) &&
                   offsetof(dn_sprite, flip_y) == offsetof(dn_sprite, layer) + 3,
               "a key reads these members of a sprite together");

static inline unsigned dn_sprite_flip(const dn_sprite *sprite) {
    return (sprite->flip_x ? DN_FLIP_X : 0U) | (sprite->flip_y ? DN_FLIP_Y : 0U);
}

/* The memo that lets any thread draw a sprite, or NULL if something must be looked up first. */
const dn_texture_memo *dn_sprite_memo(const dn_canvas *canvas, const dn_sprite *sprite);

/* Fills in all but the key. Returns false if the sprite has no memo, or its view or texture is not
 * an ordinary one. */
bool dn_look_make(dn_look *look, const dn_canvas *canvas, const dn_sprite *sprite, dn_lanes scale);

/* `pose` is the position and the scale. Returns NULL if no look can be made. */
static inline const dn_look *dn_looks_find(dn_looks *looks, const dn_canvas *canvas,
                                           const dn_sprite *sprite, dn_lanes pose) {
    const char *bytes = (const char *)sprite;
    dn_lanes scale = dn_lanes_highs(pose, pose);
    dn_look_key key = {
        .source = dn_lanes_load(&sprite->source),
        .size_and_pivot = dn_lanes_load(bytes + offsetof(dn_sprite, size)),
        .offset_and_scale =
            dn_lanes_cross(dn_lanes_load(bytes + offsetof(dn_sprite, pivot)), scale),
        .texture = sprite->texture,
    };
    memcpy(&key.layer_blend_and_flips, bytes + offsetof(dn_sprite, layer), sizeof(uint32_t));

    uint64_t frame;
    memcpy(&frame, &sprite->source, sizeof frame);

    uint64_t hash =
        (key.texture + frame + key.layer_blend_and_flips) * UINT64_C(0x9e3779b97f4a7c15);
    unsigned slot = (unsigned)(hash >> (64 - DN_LOOK_BITS));
    dn_look *look = &looks->slots[slot];

    if ((looks->filled >> slot & 1) && look->key.texture == key.texture &&
        look->key.layer_blend_and_flips == key.layer_blend_and_flips &&
        (dn_lanes_equal(look->key.source, key.source) &
         dn_lanes_equal(look->key.size_and_pivot, key.size_and_pivot) &
         dn_lanes_equal(look->key.offset_and_scale, key.offset_and_scale)) == DN_ALL_LANES) {
        return look;
    }

    look->key = key;
    looks->filled &= ~(UINT64_C(1) << slot);

    if (!dn_look_make(look, canvas, sprite, scale)) {
        return NULL;
    }

    looks->filled |= UINT64_C(1) << slot;
    return look;
}

#endif
