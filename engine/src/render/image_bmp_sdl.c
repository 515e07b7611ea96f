/* BMP, with any of Windows' headers or the first of OS/2. */
#include "render/image_sdl.h"

#include <stdlib.h>

enum {
    FILE_HEADER_SIZE = 14,
    CORE_HEADER_SIZE = 12,
    INFO_HEADER_SIZE = 40,
    LONGEST_RUN = 255,
};

enum {
    PLAIN,
    RUNS_OF_8_BITS,
    RUNS_OF_4_BITS,
    MASKED
};

/* The decoder would take the data of any other for plain pixels. Runs go from the bottom up. */
static bool is_supported(uint32_t compression, uint32_t bits, int64_t height) {
    switch (compression) {
    case PLAIN:
        return bits <= 8 || bits == 16 || bits == 24 || bits == 32;
    case RUNS_OF_8_BITS:
    case RUNS_OF_4_BITS:
        return bits == (compression == RUNS_OF_8_BITS ? 8 : 4) && height > 0;
    default:
        return compression == MASKED && (bits == 16 || bits == 24 || bits == 32);
    }
}

dn_bitmap *dn_bmp_decode(const uint8_t *bytes, size_t size) {
    const uint8_t *header = bytes + FILE_HEADER_SIZE;
    bool is_core = size >= FILE_HEADER_SIZE + CORE_HEADER_SIZE &&
                   dn_little_endian(header, 4) == CORE_HEADER_SIZE;

    if (!is_core && size < FILE_HEADER_SIZE + INFO_HEADER_SIZE) {
        return dn_image_damaged("BMP", DN_CUT_SHORT);
    }

    int side_size = is_core ? 2 : 4;
    int64_t width = (int32_t)dn_little_endian(&header[4], side_size);
    int64_t height = (int32_t)dn_little_endian(&header[4 + side_size], side_size);
    uint32_t bits = dn_little_endian(&header[is_core ? 10 : 14], 2);
    uint32_t compression = is_core ? PLAIN : dn_little_endian(&header[16], 4);

    /* A negative height says that the top row comes first. */
    dn_sdl_image image = {"BMP", IMG_LoadBMP_RW, bytes,
                          size,  .width = width, .height = llabs(height)};

    if (!dn_bitmap_check_size(image.width, image.height)) {
        return NULL;
    }

    if (!is_supported(compression, bits, height)) {
        dn_fail("this kind of BMP (%lu bits, compression %lu) is not supported; save it as PNG",
                (unsigned long)bits, (unsigned long)compression);
        return NULL;
    }

    /* So that a few bytes cannot ask for a gigabyte. */
    return width * image.height / LONGEST_RUN > (int64_t)size
               ? dn_image_damaged("BMP", DN_CUT_SHORT)
               : dn_sdl_image_decode(&image);
}
