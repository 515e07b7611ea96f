/* JPEG. */
#include "render/image_sdl.h"

#include <string.h>

enum {
    MARKER = 0xff,
    END_OF_IMAGE = 0xd9,
    APPLICATION_1 = 0xe1,
    SEGMENT_HEADER_SIZE = 10, /* of both kinds that are read here */
};

/* Any EXIF data lies before the frame, so it is whole if that has been found. */
typedef struct segments {
    const uint8_t *frame;
    const uint8_t *exif;
    size_t exif_size;
} segments;

static bool starts_frame(uint8_t code) {
    return code >= 0xc0 && code <= 0xcf && code != 0xc4 && code != 0xc8 && code != 0xcc;
}

static bool holds_exif(const uint8_t *segment) {
    return segment[1] == APPLICATION_1 && memcmp(&segment[4], "Exif\0", 6) == 0;
}

/* SDL_image cannot tell the size without decoding, and does not read EXIF data. */
static segments find_segments(const uint8_t *bytes, size_t size) {
    segments found = {0};

    for (size_t at = 2; at + SEGMENT_HEADER_SIZE <= size;) {
        if (bytes[at] != MARKER || bytes[at + 1] == MARKER || bytes[at + 1] == 0) {
            at++;
            continue;
        }

        if (starts_frame(bytes[at + 1])) {
            found.frame = &bytes[at];
            break;
        }

        size_t length = 2 + dn_big_endian(&bytes[at + 2], 2);
        if (length >= SEGMENT_HEADER_SIZE && holds_exif(&bytes[at])) {
            found.exif = &bytes[at + SEGMENT_HEADER_SIZE];
            found.exif_size = length - SEGMENT_HEADER_SIZE;
        }

        at += length;
    }

    return found;
}

/* The decoder would fill the missing part of a short file with grey. */
static bool has_end_marker(const uint8_t *from, const uint8_t *end) {
    for (; from + 1 < end; from++) {
        if (from[0] == MARKER && from[1] == END_OF_IMAGE) {
            return true;
        }
    }

    return false;
}

dn_bitmap *dn_jpeg_decode(const uint8_t *bytes, size_t size) {
    segments found = find_segments(bytes, size);
    const uint8_t *header = found.frame;
    if (!header || !has_end_marker(header, bytes + size)) {
        return dn_image_damaged("JPEG", DN_CUT_SHORT);
    }

    /* SDL_image would take the four inks for colours and alpha. */
    if (header[9] == 4) {
        dn_fail("a CMYK JPEG is not supported; save it as RGB");
        return NULL;
    }

    dn_sdl_image image = {"JPEG",
                          IMG_LoadJPG_RW,
                          bytes,
                          size,
                          .width = dn_big_endian(&header[7], 2),
                          .height = dn_big_endian(&header[5], 2)};

    return dn_exif_turn_upright(dn_sdl_image_decode(&image), found.exif, found.exif_size);
}
