/* What the formats that SDL_image decodes have in common. */
#ifndef DUNLIN_RENDER_IMAGE_SDL_H
#define DUNLIN_RENDER_IMAGE_SDL_H

#include "dunlin/log.h"
#include "render/image_file.h"

#include <SDL_image.h>

#define DN_CUT_SHORT "the file is cut short"

typedef struct dn_sdl_image {
    const char *format; /* its name, for messages */
    SDL_Surface *(*load)(SDL_RWops *stream);
    const uint8_t *bytes;
    size_t size;
    int64_t width, height; /* as the header has them */

    const dn_color *palette; /* NULL, or 256 colours to use in place of the decoder's */
    uint32_t alpha_mask;     /* zero, or the bits of a pixel that the decoder overlooks */
} dn_sdl_image;

/* Decodes a file, unless its size is over the limit. */
dn_bitmap *dn_sdl_image_decode(const dn_sdl_image *image);

/* Fails with "damaged FORMAT: cause". */
dn_bitmap *dn_image_damaged(const char *format, const char *cause);

/* A number of up to four bytes. */
static inline uint32_t dn_little_endian(const uint8_t *bytes, int size) {
    uint32_t number = 0;

    while (size-- > 0) {
        number = number << 8 | bytes[size];
    }

    return number;
}

static inline uint32_t dn_big_endian(const uint8_t *bytes, int size) {
    uint32_t number = 0;

    for (int i = 0; i < size; i++) {
        number = number << 8 | bytes[i];
    }

    return number;
}

/* The bits of `pixel` under a mask that is not zero, scaled to the nearest of 0 to 255. */
static inline uint8_t dn_masked_channel(uint32_t pixel, uint32_t mask) {
    return (uint8_t)(((uint64_t)(pixel & mask) * 255 + mask / 2) / mask);
}

#endif
