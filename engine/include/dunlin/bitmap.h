/* Bitmaps: pictures in memory, whose pixels a game can read and change. To draw a file, none is
 * needed: see texture.h, which also makes a texture from a bitmap.
 *
 *     dn_bitmap *level = dn_bitmap_load(scene->assets, dn_asset("levels/1.png"));
 *     bool is_wall = level && dn_bitmap_get(level, 3, 4).a > 0;
 *     dn_bitmap_destroy(level);
 *
 * Play may depend on a bitmap's pixels, which are the same on every platform unless they came from
 * a JPEG. A bitmap is not a part of a snapshot or a save. Calls that take no assets and no scene
 * may be made on any thread. */
#ifndef DUNLIN_BITMAP_H
#define DUNLIN_BITMAP_H

#include "dunlin/math.h"
#include "dunlin/resource.h"

DN_BEGIN_API

typedef struct dn_bitmap {
    int width, height; /* each from 1 to DN_TEXTURE_SIDE_LIMIT; leave them as they are */
    dn_color *pixels;  /* rows from the top, with no gaps; colours are not multiplied by alpha */
} dn_bitmap;

/* Makes a transparent bitmap. Whatever call returns a bitmap, the caller destroys it. */
dn_bitmap *dn_bitmap_create(int width, int height);
void dn_bitmap_destroy(dn_bitmap *bitmap);

/* Reads a picture in the asset folder, by its path or alias. Each call reads the file again. Fails
 * if it is missing or damaged. */
dn_bitmap *dn_bitmap_load(dn_assets *assets, dn_id file);

/* Reads the contents of a PNG, JPEG, GIF, BMP, TGA, QOI or WebP file. Fails if they are damaged. */
dn_bitmap *dn_bitmap_decode(const void *bytes, size_t size);

/* Returns the contents of a PNG file, for dn_free. */
void *dn_bitmap_encode(const dn_bitmap *bitmap, size_t *size);

/* Writes a PNG file, and makes any missing folders. A file that is there is replaced whole or not
 * at all. Fails if it cannot be written. It takes a path as the calls of data.h do, so a game
 * should give dn_bitmap_encode's bytes to dn_user_file_write instead. */
bool dn_bitmap_save(const dn_bitmap *bitmap, const char *path);

/* Outside the bitmap, a pixel is transparent, and setting it does nothing. */
dn_color dn_bitmap_get(const dn_bitmap *bitmap, int x, int y);
void dn_bitmap_set(dn_bitmap *bitmap, int x, int y, dn_color color);

/* Replaces the pixels whose centres are in `area`, without blending. */
void dn_bitmap_fill(dn_bitmap *bitmap, dn_rect area, dn_color color);

/* Blends `source`, which is another bitmap, over this one, with its top left at (x, y). */
void dn_bitmap_draw(dn_bitmap *bitmap, const dn_bitmap *source, int x, int y);

/* Each returns a new bitmap. Cropping fails if no pixel's centre is in `area`. `flip` is dn_flip
 * bits: DN_FLIP_DIAGONAL | DN_FLIP_X is a quarter turn clockwise, and zero makes a plain copy.
 * Scaling takes the nearest pixel. */
dn_bitmap *dn_bitmap_cropped(const dn_bitmap *bitmap, dn_rect area);
dn_bitmap *dn_bitmap_flipped(const dn_bitmap *bitmap, unsigned flip);
dn_bitmap *dn_bitmap_scaled(const dn_bitmap *bitmap, int width, int height);

DN_END_API

#endif
