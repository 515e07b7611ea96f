/* PNG through libpng itself, because SDL_image 2.6 loses the transparent colour of grey and 16-bit
 * images, and cannot tell an image's size without decoding it. */
#include "render/image_file.h"

#include "core/causes.h"
#include "data/file.h"
#include "data/path_guard.h"
#include "dunlin/memory.h"

#include <png.h>
#include <string.h>

typedef struct png_reader {
    const uint8_t *next;
    size_t left;
    dn_bitmap *bitmap;
    uint32_t longest_side;
} png_reader;

static void on_error(png_structp png, png_const_charp message) {
    dn_fail("damaged PNG: %s", message);
    png_longjmp(png, 1);
}

/* Warnings are about optional chunks, such as colour profiles, which are not used. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep out, size_t size) {
    png_reader *reader = png_get_io_ptr(png);

    if (size > reader->left) {
        png_error(png, "the file is cut short");
    }

    memcpy(out, reader->next, size);
    reader->next += size;
    reader->left -= size;
}

static void read_rows(png_structp png, png_infop info, dn_bitmap *bitmap) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);

    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < bitmap->height; y++) {
            png_read_row(png, (png_bytep)dn_bitmap_at(bitmap, 0, y), NULL);
        }
    }
}

/* So that a few bytes cannot ask for a gigabyte. Deflate packs at most 1032 bytes into one. */
static bool could_hold_pixels(png_structp png, png_infop info, size_t bytes_left) {
    uint64_t needed = (uint64_t)png_get_rowbytes(png, info) * png_get_image_height(png, info);
    return needed / 1032 <= bytes_left;
}

static bool read_image(png_structp png, png_infop info, png_reader *reader) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }

    png_set_user_limits(png, reader->longest_side, reader->longest_side);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_read_fn(png, reader, on_read);
    png_read_info(png, info);

    uint32_t width = png_get_image_width(png, info);
    uint32_t height = png_get_image_height(png, info);

    if (!dn_bitmap_check_size(width, height)) {
        return false;
    }

    if (!could_hold_pixels(png, info, reader->left)) {
        png_error(png, "the file is cut short");
    }

    reader->bitmap = dn_bitmap_create((int)width, (int)height);
    read_rows(png, info, reader->bitmap);
    return true;
}

/* The limit on textures is checked apart, with a clearer message than libpng's. */
dn_bitmap *dn_png_decode(const uint8_t *bytes, size_t size) {
    return dn_png_decode_within(bytes, size, PNG_UINT_31_MAX);
}

dn_bitmap *dn_png_decode_within(const uint8_t *bytes, size_t size, uint32_t side) {
    png_reader reader = {bytes, size, NULL, side};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);

    bool decoded = info ? read_image(png, info, &reader) : dn_fail("libpng could not start");
    png_destroy_read_struct(&png, &info, NULL);

    if (!decoded) {
        dn_bitmap_destroy(reader.bitmap);
        return NULL;
    }

    return reader.bitmap;
}

void *dn_bitmap_encode(const dn_bitmap *bitmap, size_t *size) {
    if (DN_REFUSED_NULL(bitmap) || DN_REFUSED_NULL(size)) {
        return NULL;
    }

    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)bitmap->width,
        .height = (png_uint_32)bitmap->height,
        .format = PNG_FORMAT_RGBA,
    };
    png_alloc_size_t used = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = dn_realloc(NULL, used);

    if (!png_image_write_to_memory(&image, bytes, &used, 0, bitmap->pixels, 0, NULL)) {
        dn_free(bytes);
        dn_fail("cannot make a PNG: %s", image.message);
        return NULL;
    }

    *size = used;
    return dn_realloc(bytes, used);
}

bool dn_png_write(const char *path, const dn_color *pixels, int width, int height) {
    size_t size = 0;
    void *bytes = dn_bitmap_encode(&(dn_bitmap){width, height, (dn_color *)pixels}, &size);
    bool written = bytes ? dn_file_write(path, bytes, size) : dn_fail_in("%s", path);

    dn_free(bytes);
    return written;
}

bool dn_bitmap_save(const dn_bitmap *bitmap, const char *path) {
    if (DN_REFUSED_NULL(bitmap) || DN_REFUSED_NULL(path)) {
        return false;
    }

    return dn_path_guard_check(__func__, path) &&
           dn_png_write(path, bitmap->pixels, bitmap->width, bitmap->height);
}
