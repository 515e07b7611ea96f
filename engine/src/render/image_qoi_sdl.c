/* QOI, the Quite OK Image format. */
#include "render/image_sdl.h"

enum {
    HEADER_SIZE = 14,
    END_MARKER_SIZE = 8,
    OP_LUMA = 0x80, /* this and the next are in a chunk's top two bits */
    OP_RUN = 0xc0,
    OP_RGB = 0xfe,
    OP_RGBA = 0xff,
};

/* The decoder would repeat the last pixel in place of those that are missing. */
static int64_t count_pixels(const uint8_t *bytes, size_t size) {
    int64_t count = 0;

    for (size_t at = HEADER_SIZE;;) {
        int op = bytes[at] >= OP_RGB ? bytes[at] : bytes[at] & OP_RUN;
        int pixels = op == OP_RUN ? bytes[at] - OP_RUN + 1 : 1;

        at += op == OP_RGBA ? 5 : op == OP_RGB ? 4 : op == OP_LUMA ? 2 : 1;
        if (at > size - END_MARKER_SIZE) {
            return count;
        }

        count += pixels;
    }
}

dn_bitmap *dn_qoi_decode(const uint8_t *bytes, size_t size) {
    if (size < HEADER_SIZE + END_MARKER_SIZE) {
        return dn_image_damaged("QOI", DN_CUT_SHORT);
    }

    dn_sdl_image image = {"QOI",
                          IMG_LoadQOI_RW,
                          bytes,
                          size,
                          .width = dn_big_endian(&bytes[4], 4),
                          .height = dn_big_endian(&bytes[8], 4)};

    if (!dn_bitmap_check_size(image.width, image.height)) {
        return NULL;
    }

    return count_pixels(bytes, size) < image.width * image.height
               ? dn_image_damaged("QOI", DN_CUT_SHORT)
               : dn_sdl_image_decode(&image);
}
