/* Picture files. Decoding is safe on any thread, and fails with NULL.
 *
 *   image_file.c     telling the format by the contents
 *   image_png.c      PNG, read and written by libpng
 *   image_sdl.c      running one of SDL_image's decoders, and converting what it gives
 *   image_*_sdl.c    a format each. SDL_image allocates whatever a header asks for, and makes a
 *                    picture of most damaged files, so these look a file over before it does
 *   image_bitmap.c   the calls of dunlin/bitmap.h that change pixels
 */
#ifndef DUNLIN_RENDER_IMAGE_FILE_H
#define DUNLIN_RENDER_IMAGE_FILE_H

#include "dunlin/bitmap.h"
#include "render/page.h"
#include "resource/owners.h"

/* Ends the name of a texture that is its file turned a quarter anticlockwise. */
#define DN_TURNED_TEXTURE DN_VARIANT_MARK "turned"

static inline dn_color *dn_bitmap_at(const dn_bitmap *bitmap, int x, int y) {
    return &bitmap->pixels[(ptrdiff_t)y * bitmap->width + x];
}

/* Those of a picture whose centres are in `area`. The sides are zero or less if there are none. */
dn_irect dn_pixels_in(dn_rect area, int width, int height);

/* Fails unless each side is from 1 to the limit. */
bool dn_bitmap_check_size(int64_t width, int64_t height);

/* Refuses NULL, in the name of `call`. */
bool dn_bitmap_is_given(const dn_bitmap *bitmap, const char *call);

/* As dn_bitmap_flipped, but it takes over the bitmap, which may be NULL. */
dn_bitmap *dn_bitmap_flip_over(dn_bitmap *bitmap, unsigned flip);

/* Start on the main thread, before any decoding on another. */
void dn_image_formats_start(void);
void dn_image_formats_stop(void);

dn_bitmap *dn_png_decode(const uint8_t *bytes, size_t size);
dn_bitmap *dn_jpeg_decode(const uint8_t *bytes, size_t size);
dn_bitmap *dn_gif_decode(const uint8_t *bytes, size_t size);
dn_bitmap *dn_bmp_decode(const uint8_t *bytes, size_t size);
dn_bitmap *dn_tga_decode(const uint8_t *bytes, size_t size);
dn_bitmap *dn_qoi_decode(const uint8_t *bytes, size_t size);
dn_bitmap *dn_webp_decode(const uint8_t *bytes, size_t size);

/* TGA has no signature, so this goes by whether the header makes sense. */
bool dn_tga_recognize(const uint8_t *bytes, size_t size);

/* Fails, before taking any memory for it, on an image with a side of more than `side` pixels. */
dn_bitmap *dn_png_decode_within(const uint8_t *bytes, size_t size, uint32_t side);

bool dn_png_write(const char *path, const dn_color *pixels, int width, int height);

/* Takes over a bitmap, which may be NULL, and returns it or its replacement. `exif` starts at its
 * byte order mark. */
dn_bitmap *dn_exif_turn_upright(dn_bitmap *stored, const uint8_t *exif, size_t size);

#endif
