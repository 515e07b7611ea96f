/* Reading a bitmap from a file of any format. */
#include "render/image_file.h"

#include "core/causes.h"
#include "data/file.h"
#include "dunlin/memory.h"

#include <string.h>

static const struct {
    const char *signature;
    size_t offset;
    dn_bitmap *(*decode)(const uint8_t *bytes, size_t size);
} formats[] = {
    {"\x89PNG", 0, dn_png_decode}, {"\xff\xd8\xff", 0, dn_jpeg_decode},
    {"GIF8", 0, dn_gif_decode},    {"BM", 0, dn_bmp_decode},
    {"qoif", 0, dn_qoi_decode},    {"WEBPVP8", 8, dn_webp_decode},
};

dn_bitmap *dn_bitmap_decode(const void *bytes, size_t size) {
    const uint8_t *file = bytes;

    if (DN_REFUSED(size > 0 && !file, "the bytes are NULL") ||
        DN_REFUSED(size > DN_FILE_SIZE_LIMIT, "the bytes are over the limit of %d MiB",
                   DN_FILE_SIZE_LIMIT >> 20)) {
        return NULL;
    }

    for (size_t i = 0; i < DN_COUNT_OF(formats); i++) {
        size_t length = strlen(formats[i].signature);

        if (size >= formats[i].offset + length &&
            memcmp(file + formats[i].offset, formats[i].signature, length) == 0) {
            return formats[i].decode(file, size);
        }
    }

    if (dn_tga_recognize(file, size)) {
        return dn_tga_decode(file, size);
    }

    dn_fail("%s",
            size == 0 ? "the file is empty" : "not a PNG, JPEG, GIF, BMP, TGA, QOI or WebP image");
    return NULL;
}

dn_bitmap *dn_bitmap_load(dn_assets *assets, dn_id file) {
    if (DN_REFUSED_NULL(assets) || DN_REFUSED(!*dn_id_name(file), "it needs an ID from dn_asset")) {
        return NULL;
    }

    size_t size = 0;
    uint8_t *bytes = dn_assets_read(assets, file, &size);
    dn_bitmap *bitmap = bytes ? dn_bitmap_decode(bytes, size) : NULL;

    if (bytes && !bitmap) {
        dn_fail_in("%s", dn_id_name(file));
    }

    dn_free(bytes);
    return bitmap;
}
