/* WebP, lossy or lossless. The file is a list of chunks, and the first gives the size. */
#include "render/image_sdl.h"

#include <string.h>

enum {
    FIRST_CHUNK = 12,
    CHUNK_HEADER_SIZE = 8,
    LEAST_SIZE = 30,
    SIDE_MASK = 0x3fff,
    IS_ANIMATED = 2,
};

static void read_size(const uint8_t *chunk, dn_sdl_image *image) {
    const uint8_t *data = chunk + CHUNK_HEADER_SIZE;

    if (chunk[3] == 'X') {
        image->width = dn_little_endian(&data[4], 3) + 1;
        image->height = dn_little_endian(&data[7], 3) + 1;
    } else if (chunk[3] == 'L') {
        image->width = (dn_little_endian(&data[1], 4) & SIDE_MASK) + 1;
        image->height = (dn_little_endian(&data[1], 4) >> 14 & SIDE_MASK) + 1;
    } else {
        image->width = dn_little_endian(&data[6], 2) & SIDE_MASK;
        image->height = dn_little_endian(&data[8], 2) & SIDE_MASK;
    }
}

static dn_bitmap *turn_upright(dn_bitmap *stored, const uint8_t *bytes, size_t size) {
    for (size_t at = FIRST_CHUNK; at + CHUNK_HEADER_SIZE <= size;) {
        const uint8_t *data = &bytes[at + CHUNK_HEADER_SIZE];
        size_t length = dn_little_endian(&bytes[at + 4], 4);

        if (length > size - at - CHUNK_HEADER_SIZE) {
            break;
        }

        /* Some writers keep the label that the data has in a JPEG. */
        if (memcmp(&bytes[at], "EXIF", 4) == 0) {
            size_t label = length >= 6 && memcmp(data, "Exif\0", 6) == 0 ? 6 : 0;
            return dn_exif_turn_upright(stored, data + label, length - label);
        }

        at += CHUNK_HEADER_SIZE + length + length % 2;
    }

    return stored;
}

dn_bitmap *dn_webp_decode(const uint8_t *bytes, size_t size) {
    if (size < LEAST_SIZE || dn_little_endian(&bytes[4], 4) > size - CHUNK_HEADER_SIZE) {
        return dn_image_damaged("WebP", DN_CUT_SHORT);
    }

    const uint8_t *chunk = &bytes[FIRST_CHUNK];
    if (chunk[3] == 'X' && chunk[CHUNK_HEADER_SIZE] & IS_ANIMATED) {
        dn_fail("an animated WebP is not supported; export its frames as a sheet");
        return NULL;
    }

    dn_sdl_image image = {"WebP", IMG_LoadWEBP_RW, bytes, .size = size};

    read_size(chunk, &image);
    return turn_upright(dn_sdl_image_decode(&image), bytes, size);
}
