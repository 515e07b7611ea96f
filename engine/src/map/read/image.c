/* Reading the images of tilesets and layers. */
#include "map/read/reader.h"

#include "core/hash.h"
#include "core/string.h"
#include "data/base64.h"
#include "dunlin/log.h"
#include "dunlin/texture.h"
#include "render/image_file.h"

static void remove_key(dn_bitmap *bitmap, dn_color key) {
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;

    for (dn_color *pixel = bitmap->pixels; pixel < bitmap->pixels + count; pixel++) {
        if (pixel->r == key.r && pixel->g == key.g && pixel->b == key.b && pixel->a == 255) {
            *pixel = (dn_color){0};
        }
    }
}

static bool create_texture(dn_assets *assets, const char *name, const uint8_t *bytes, size_t size,
                           const dn_color *key) {
    dn_bitmap *bitmap = dn_bitmap_decode(bytes, size);
    if (!bitmap) {
        return false;
    }

    if (key) {
        remove_key(bitmap, *key);
    }

    dn_texture_desc desc = {
        .name = name, .width = bitmap->width, .height = bitmap->height, .pixels = bitmap->pixels};
    bool created = dn_texture_define(assets, &desc) != 0;

    dn_free(bitmap);
    return created;
}

/* A texture that is no plain file is named for its contents, so maps share it until it changes. */
static dn_id texture_from_bytes(dn_map_reader *reader, const dn_element *image, const char *file,
                                const uint8_t *bytes, size_t size) {
    dn_color key = dn_attribute_color(image, "trans", (dn_color){0});
    uint64_t hash = dn_hash_bytes(dn_hash_bytes(DN_HASH_START, bytes, size), &key, sizeof key);
    char *name = dn_string_format("%s#%016llx", file, (unsigned long long)hash);
    dn_id texture = dn_asset(name);
    dn_assets *assets = reader->load->assets;

    if (!dn_assets_find(assets, "texture", texture) &&
        !create_texture(assets, name, bytes, size, key.a > 0 ? &key : NULL)) {
        dn_element_fault(image, "%s: %s", file, dn_error());
    }

    dn_free(name);
    return texture;
}

static dn_id read_embedded(dn_map_reader *reader, const dn_element *image, const dn_element *data) {
    uint8_t *bytes = NULL;
    dn_id texture = 0;

    if (dn_base64_decode(data->text, arrlenu(data->text), &bytes)) {
        texture = texture_from_bytes(reader, image, "embedded image", bytes, arrlenu(bytes));
    } else {
        dn_element_fault(data, "%s", dn_error());
    }

    arrfree(bytes);
    return texture;
}

static dn_id read_linked(dn_map_reader *reader, const dn_element *image) {
    dn_linked_file file;
    dn_id texture = dn_link_find(image, "source", &file);

    if (!*dn_attribute_text(image, "trans", "")) {
        if (texture != 0 && !dn_assets_require(reader->load->assets, "texture", texture)) {
            dn_element_fault(image, "%s", dn_error());
        }

        return texture;
    }

    size_t size = 0;
    uint8_t *bytes = dn_link_read(reader, image, &file, &size);

    texture = bytes ? texture_from_bytes(reader, image, file.name, bytes, size) : 0;
    dn_free(bytes);
    return texture;
}

dn_id dn_read_image(dn_map_reader *reader, const dn_element *image, dn_vec2 *size) {
    const dn_element *data = dn_element_child(image, "data");
    *size = (dn_vec2){0, 0};

    if (!image || dn_element_failed(image)) {
        return 0;
    }

    dn_id texture = 0;
    if (*dn_attribute_text(image, "source", "")) {
        texture = read_linked(reader, image);
    } else if (data) {
        texture = read_embedded(reader, image, data);
    }

    if (texture == 0 || dn_element_failed(image)) {
        return 0;
    }

    *size = dn_texture_size(reader->load->assets, texture);
    return texture;
}
