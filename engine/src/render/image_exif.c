/* The one thing that is read from EXIF data: which way up the picture is. */
#include "render/image_file.h"

#include "dunlin/draw.h"

enum {
    HEADER_SIZE = 8,
    ENTRY_SIZE = 12,
    ENTRY_VALUE = 8,
    ORIENTATION_TAG = 0x112,
};

/* The flips that make a picture upright, by EXIF's numbers. */
static const unsigned flips[] = {
    [2] = DN_FLIP_X,
    [3] = DN_FLIP_X | DN_FLIP_Y,
    [4] = DN_FLIP_Y,
    [5] = DN_FLIP_DIAGONAL,
    [6] = DN_FLIP_DIAGONAL | DN_FLIP_X,
    [7] = DN_FLIP_DIAGONAL | DN_FLIP_X | DN_FLIP_Y,
    [8] = DN_FLIP_DIAGONAL | DN_FLIP_Y,
};

/* The data starts with "MM" if its numbers are big-endian. */
static size_t number_at(const uint8_t *exif, size_t at, size_t size) {
    size_t number = 0;

    for (size_t i = 0; i < size; i++) {
        number = number << 8 | exif[at + (exif[0] == 'M' ? i : size - 1 - i)];
    }

    return number;
}

/* Zero if the first directory does not say, or is damaged. */
static size_t find_orientation(const uint8_t *exif, size_t size) {
    size_t directory = size >= HEADER_SIZE ? number_at(exif, 4, 4) : size;
    if (directory >= size || size - directory < 2) {
        return 0;
    }

    size_t left = number_at(exif, directory, 2);

    for (size_t at = directory + 2; left > 0 && at + ENTRY_SIZE <= size; at += ENTRY_SIZE, left--) {
        if (number_at(exif, at, 2) == ORIENTATION_TAG) {
            return number_at(exif, at + ENTRY_VALUE, 2);
        }
    }

    return 0;
}

dn_bitmap *dn_exif_turn_upright(dn_bitmap *stored, const uint8_t *exif, size_t size) {
    size_t number = find_orientation(exif, size);
    return dn_bitmap_flip_over(stored, number < DN_COUNT_OF(flips) ? flips[number] : 0);
}
