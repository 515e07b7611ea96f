/* TGA. SDL_image unpacks the pixels. It has no rows that run from the right, no grey with alpha and
 * no alpha in palettes or 16-bit pixels, so it is given a plainer header, and those are done here.
 */
#include "render/image_sdl.h"

#include "dunlin/draw.h"
#include "dunlin/memory.h"

#include <string.h>

/* Places in the header. */
enum {
    ID_SIZE = 0,
    HAS_PALETTE = 1,
    TYPE = 2,
    FIRST_COLOR = 3,
    COLOR_COUNT = 5,
    COLOR_BITS = 7,
    WIDTH = 12,
    HEIGHT = 14,
    PIXEL_BITS = 16,
    FLAGS = 17,
    HEADER_SIZE = 18,
};

enum {
    TYPE_INDEXED = 1,
    TYPE_COLOR = 2,
    TYPE_GRAY = 3,
    TYPE_HAS_RUNS = 8,
    FLAG_ALPHA_BITS = 0x0f,
    FLAG_FROM_RIGHT = 0x10,
    FLAG_INTERLEAVED = 0xc0,
    PACKET_IS_RUN = 0x80,
};

static bool is_color_depth(int bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static int type_of(const uint8_t *header) {
    return header[TYPE] & ~TYPE_HAS_RUNS;
}

bool dn_tga_recognize(const uint8_t *bytes, size_t size) {
    if (size < HEADER_SIZE || bytes[HAS_PALETTE] > 1 || bytes[FLAGS] & FLAG_INTERLEAVED) {
        return false;
    }

    int bits = bytes[PIXEL_BITS];

    switch (type_of(bytes)) {
    case TYPE_INDEXED:
        return bits == 8 && bytes[HAS_PALETTE] && is_color_depth(bytes[COLOR_BITS]);
    case TYPE_COLOR:
        return is_color_depth(bits);
    default:
        return type_of(bytes) == TYPE_GRAY && (bits == 8 || bits == 16);
    }
}

static int bytes_for(int bits) {
    return (bits + 7) / 8;
}

static size_t start_of_pixels(const uint8_t *header) {
    size_t colors = header[HAS_PALETTE] ? dn_little_endian(&header[COLOR_COUNT], 2) : 0;
    return HEADER_SIZE + header[ID_SIZE] + colors * (size_t)bytes_for(header[COLOR_BITS]);
}

static bool holds_pixels(const uint8_t *bytes, size_t size, int64_t count) {
    int64_t pixel_size = bytes_for(bytes[PIXEL_BITS]);
    int64_t at = (int64_t)start_of_pixels(bytes);

    if (!(bytes[TYPE] & TYPE_HAS_RUNS)) {
        return at + count * pixel_size <= (int64_t)size;
    }

    while (count > 0 && at < (int64_t)size) {
        int length = (bytes[at] & ~PACKET_IS_RUN) + 1;

        at += 1 + pixel_size * (bytes[at] & PACKET_IS_RUN ? 1 : length);
        count -= length;
    }

    return count <= 0 && at <= (int64_t)size;
}

static dn_color color_at(const uint8_t *entry, int bits, bool has_alpha) {
    if (bits >= 24) {
        return (dn_color){entry[2], entry[1], entry[0], bits == 32 ? entry[3] : 255};
    }

    uint32_t packed = dn_little_endian(entry, 2);

    return (dn_color){dn_masked_channel(packed, 0x7c00), dn_masked_channel(packed, 0x03e0),
                      dn_masked_channel(packed, 0x001f), has_alpha && packed < 0x8000 ? 0 : 255};
}

static void read_palette(const uint8_t *bytes, dn_color palette[256]) {
    const uint8_t *entry = &bytes[HEADER_SIZE + bytes[ID_SIZE]];
    uint32_t first = dn_little_endian(&bytes[FIRST_COLOR], 2);
    uint32_t end = first + dn_little_endian(&bytes[COLOR_COUNT], 2);
    int bits = bytes[COLOR_BITS];

    for (uint32_t i = first; i < end && i < 256; i++, entry += bytes_for(bits)) {
        palette[i] = color_at(entry, bits, bits == 16 && bytes[FLAGS] & FLAG_ALPHA_BITS);
    }
}

/* Grey with alpha has been read as colours of five bits and one of alpha, which loses nothing. */
static void restore_gray(dn_bitmap *bitmap) {
    for (int i = 0; i < bitmap->width * bitmap->height; i++) {
        dn_color *pixel = &bitmap->pixels[i];
        int packed = pixel->a >> 7 << 15 | pixel->r >> 3 << 10 | pixel->g >> 3 << 5 | pixel->b >> 3;
        uint8_t gray = (uint8_t)packed;

        *pixel = (dn_color){gray, gray, gray, (uint8_t)(packed >> 8)};
    }
}

/* Many writers have alpha without saying so, and some leave the spare bits zero. */
static void drop_unused_alpha(dn_bitmap *bitmap) {
    int count = bitmap->width * bitmap->height;

    for (int i = 0; i < count; i++) {
        if (bitmap->pixels[i].a != 0) {
            return;
        }
    }

    for (int i = 0; i < count; i++) {
        bitmap->pixels[i].a = 255;
    }
}

static dn_bitmap *decode_as_type(dn_sdl_image image, int type) {
    uint8_t *plain = memcpy(dn_alloc(image.size), image.bytes, image.size);

    plain[TYPE] = (uint8_t)(type | (plain[TYPE] & TYPE_HAS_RUNS));
    plain[FLAGS] &= (uint8_t)~FLAG_FROM_RIGHT;
    image.bytes = plain;

    dn_bitmap *bitmap = dn_sdl_image_decode(&image);
    dn_free(plain);
    return bitmap;
}

dn_bitmap *dn_tga_decode(const uint8_t *bytes, size_t size) {
    dn_color palette[256] = {{0}};
    dn_sdl_image image = {"TGA",
                          IMG_LoadTGA_RW,
                          bytes,
                          size,
                          .width = dn_little_endian(&bytes[WIDTH], 2),
                          .height = dn_little_endian(&bytes[HEIGHT], 2)};

    if (!dn_bitmap_check_size(image.width, image.height)) {
        return NULL;
    }

    if (!holds_pixels(bytes, size, image.width * image.height)) {
        return dn_image_damaged("TGA", DN_CUT_SHORT);
    }

    int bits = bytes[PIXEL_BITS];
    bool states_alpha = bytes[FLAGS] & FLAG_ALPHA_BITS;
    bool is_gray_with_alpha = type_of(bytes) == TYPE_GRAY && bits == 16;

    if (type_of(bytes) == TYPE_INDEXED) {
        read_palette(bytes, palette);
        image.palette = palette;
    } else if (is_gray_with_alpha || (bits == 16 && states_alpha)) {
        image.alpha_mask = 0x8000;
    }

    dn_bitmap *bitmap = decode_as_type(image, bits == 8 ? TYPE_GRAY : TYPE_COLOR);

    if (bitmap && is_gray_with_alpha) {
        restore_gray(bitmap);
    } else if (bitmap && (!states_alpha || bits == 16)) {
        drop_unused_alpha(bitmap);
    }

    return dn_bitmap_flip_over(bitmap, bytes[FLAGS] & FLAG_FROM_RIGHT ? DN_FLIP_X : 0);
}
