/* GIF: the first frame, in its place on the file's canvas. SDL_image gives the frame alone, and
 * loses rows of a short interlaced one, so it is asked for the rows as they are stored. */
#include "render/image_sdl.h"

#include "core/min_max.h"
#include "dunlin/memory.h"

#include <string.h>

enum {
    HEADER_SIZE = 13,
    HEADER_FLAGS = 10,
    DESCRIPTOR_SIZE = 10,
    DESCRIPTOR_FLAGS = 9,
    HAS_PALETTE = 0x80,
    IS_INTERLACED = 0x40,
    GRAPHIC_CONTROL = 0xf9,
    GRAPHIC_CONTROL_SIZE = 4,
    MOST_CODE_BITS = 12,
    MOST_CODES = 1 << MOST_CODE_BITS,
    MOST_CANVAS_PER_BYTE = 1 << 16,
};

/* Reads codes from data that is cut into blocks, each of which starts with its size. */
typedef struct code_reader {
    const uint8_t *next, *end;
    int left_in_block;
    uint32_t bits;
    int bit_count;
} code_reader;

static size_t palette_size(uint8_t flags) {
    return flags & HAS_PALETTE ? (size_t)6 << (flags & 7) : 0;
}

/* Where the first frame's descriptor starts, or zero if there is none. */
static size_t find_frame(const uint8_t *bytes, size_t size) {
    size_t at = HEADER_SIZE + palette_size(bytes[HEADER_FLAGS]);

    while (at + DESCRIPTOR_SIZE <= size && bytes[at] != ';') {
        if (bytes[at] == ',') {
            return at;
        }

        if (bytes[at] == '!') {
            if (bytes[at + 1] == GRAPHIC_CONTROL && bytes[at + 2] != GRAPHIC_CONTROL_SIZE) {
                return 0;
            }

            for (at += 2; at < size && bytes[at] > 0;) {
                at += 1 + (size_t)bytes[at];
            }
        }

        at++;
    }

    return 0;
}

/* Negative at the end of the data. Like SDL_image, it starts at most one block for a code. */
static int read_code(code_reader *reader, int width) {
    for (int started = 0; reader->bit_count < width;) {
        if (reader->left_in_block == 0 && reader->next < reader->end && started++ == 0) {
            reader->left_in_block = *reader->next++;
        }

        if (reader->left_in_block == 0 || reader->left_in_block > reader->end - reader->next) {
            return -1;
        }

        reader->bits |= (uint32_t)*reader->next++ << reader->bit_count;
        reader->bit_count += 8;
        reader->left_in_block--;
    }

    int code = (int)(reader->bits & ((1U << width) - 1));

    reader->bits >>= width;
    reader->bit_count -= width;
    return code;
}

static const char too_few_pixels[] = "its pixels are cut short";

/* Follows the LZW codes, keeping only the length of each one's string, to see that all are known
 * and that they come to `count` pixels. SDL_image leaves missing pixels blank, and an unknown code
 * can make it write past its buffer. NULL if all is well. */
static const char *find_fault(code_reader reader, int root_bits, int64_t count) {
    uint16_t lengths[MOST_CODES];
    int clear = 1 << root_bits;
    int known = clear + 2;
    int width = root_bits + 1;
    int previous = 0; /* the last string's length, or zero after a clear */
    bool has_begun = false;

    while (count > 0) {
        int code = read_code(&reader, width);

        /* SDL_image takes a second clear in a row for a pixel, except at the start. */
        if (code == clear && (previous > 0 || !has_begun)) {
            known = clear + 2;
            width = root_bits + 1;
            previous = 0;
            continue;
        }

        if (previous > 0 && known < MOST_CODES) {
            lengths[known++] = (uint16_t)(previous + 1);
        }

        if (code < 0 || code == clear + 1) {
            return too_few_pixels;
        }

        if (code >= known || code == clear) {
            return "its pixels have an unknown code";
        }

        width += known == 1 << width && width < MOST_CODE_BITS;
        previous = code < clear ? 1 : lengths[code];
        count -= previous;
        has_begun = true;
    }

    return NULL;
}

static const char *find_frame_fault(const dn_sdl_image *image, size_t frame) {
    size_t at = frame + DESCRIPTOR_SIZE + palette_size(image->bytes[frame + DESCRIPTOR_FLAGS]);
    if (at >= image->size) {
        return too_few_pixels;
    }

    int root_bits = image->bytes[at];
    if (root_bits < 2 || root_bits > 8) {
        return "its codes have an impossible size";
    }

    return find_fault((code_reader){&image->bytes[at + 1], .end = image->bytes + image->size},
                      root_bits, image->width * image->height);
}

static dn_bitmap *decode_stored_rows(dn_sdl_image image, size_t frame) {
    uint8_t *plain = memcpy(dn_alloc(image.size), image.bytes, image.size);

    plain[frame + DESCRIPTOR_FLAGS] &= (uint8_t)~IS_INTERLACED;
    image.bytes = plain;

    dn_bitmap *rows = dn_sdl_image_decode(&image);
    dn_free(plain);
    return rows;
}

/* Interlaced rows are stored in four passes, each with its first row and its step. */
static void place_rows(const dn_bitmap *rows, bool is_interlaced, dn_bitmap *canvas, int x, int y) {
    static const int passes[][2] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    int stored = 0;

    for (int pass = is_interlaced; stored < rows->height; pass++) {
        for (int row = passes[pass][0]; row < rows->height; row += passes[pass][1]) {
            memcpy(dn_bitmap_at(canvas, x, y + row), dn_bitmap_at(rows, 0, stored++),
                   (size_t)rows->width * sizeof(dn_color));
        }
    }
}

static int number_at(const uint8_t *bytes, size_t at) {
    return (int)dn_little_endian(&bytes[at], 2);
}

dn_bitmap *dn_gif_decode(const uint8_t *bytes, size_t size) {
    size_t frame = size >= HEADER_SIZE ? find_frame(bytes, size) : 0;
    if (frame == 0) {
        return dn_image_damaged("GIF", "it holds no picture");
    }

    dn_sdl_image image = {"GIF",
                          IMG_LoadGIF_RW,
                          bytes,
                          size,
                          .width = number_at(bytes, frame + 5),
                          .height = number_at(bytes, frame + 7)};
    int x = number_at(bytes, frame + 1);
    int y = number_at(bytes, frame + 3);

    /* As in browsers, the canvas grows to hold the frame. */
    int width = dn_max_int(number_at(bytes, 6), x + (int)image.width);
    int height = dn_max_int(number_at(bytes, 8), y + (int)image.height);

    if (!dn_bitmap_check_size(width, height)) {
        return NULL;
    }

    const char *fault = find_frame_fault(&image, frame);
    if (fault) {
        return dn_image_damaged("GIF", fault);
    }

    if ((size_t)width * (size_t)height / MOST_CANVAS_PER_BYTE > size) {
        return dn_image_damaged("GIF", "its canvas is too large for so small a file");
    }

    dn_bitmap *rows = decode_stored_rows(image, frame);
    dn_bitmap *canvas = rows ? dn_bitmap_create(width, height) : NULL;

    if (canvas) {
        place_rows(rows, bytes[frame + DESCRIPTOR_FLAGS] & IS_INTERLACED, canvas, x, y);
    }

    dn_bitmap_destroy(rows);
    return canvas;
}
