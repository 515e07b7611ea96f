/* The asset kind "texture", from image files or from pixels made in code. */
#include "dunlin/texture.h"

#include "core/path.h"
#include "core/refuse.h"
#include "dunlin/draw.h"
#include "dunlin/memory.h"
#include "render/canvas.h"
#include "render/image_file.h"
#include "render/loaders.h"

#include <math.h>

enum {
    PADDING = 1,
    PLACEHOLDER_SIDE = 32,
    PLACEHOLDER_CHECK = 8,
};

/* What a manifest may say about a texture. */
typedef struct dn_texture_options {
    dn_filter filter;
    bool repeat;
} dn_texture_options;

static const char *const filter_names[] = {"default", "nearest", "linear", NULL};

DN_TYPE_DEFINE(dn_texture_options,
               DN_FIELDS(DN_ENUM_FIELD(dn_texture_options, filter, filter_names),
                         DN_FIELD(dn_texture_options, repeat)));

static void *decode(const dn_load *load) {
    bool is_turned = dn_path_has_suffix(load->name, DN_TURNED_TEXTURE);

    return dn_bitmap_flip_over(dn_bitmap_decode(load->bytes, load->size),
                               is_turned ? DN_FLIP_DIAGONAL | DN_FLIP_Y : 0);
}

static void *create(const dn_load *load) {
    const dn_texture_options *options = load->options;
    dn_bitmap *bitmap = load->decoded;
    dn_texture_desc desc = {
        .width = bitmap->width,
        .height = bitmap->height,
        .pixels = bitmap->pixels,
        .filter = options->filter,
        .repeat = options->repeat,
    };

    dn_texture *texture = dn_atlas_add(load->user, &desc, PADDING);
    dn_free(bitmap);
    return texture;
}

static void destroy(void *texture, void *atlas) {
    (void)atlas;
    dn_atlas_remove(texture);
}

dn_texture *dn_texture_placeholder_create(dn_atlas *atlas) {
    dn_color pixels[PLACEHOLDER_SIDE * PLACEHOLDER_SIDE];

    for (int y = 0; y < PLACEHOLDER_SIDE; y++) {
        for (int x = 0; x < PLACEHOLDER_SIDE; x++) {
            bool dark = (x / PLACEHOLDER_CHECK + y / PLACEHOLDER_CHECK) % 2 == 1;
            pixels[y * PLACEHOLDER_SIDE + x] = dark ? DN_BLACK : dn_rgb(0xff00ff);
        }
    }

    dn_texture_desc desc = {.width = PLACEHOLDER_SIDE,
                            .height = PLACEHOLDER_SIDE,
                            .pixels = pixels,
                            .filter = DN_FILTER_NEAREST};
    dn_texture *texture = dn_atlas_add(atlas, &desc, PADDING);
    texture->placeholder = true;
    return texture;
}

bool dn_texture_add_loader(dn_resources *resources, dn_texture *placeholder) {
    dn_loader_desc loader = {
        .kind = "texture",
        .suffixes = ".png .jpg .jpeg .gif .bmp .tga .qoi .webp",
        .options = DN_TYPE(dn_texture_options),
        .decode = decode,
        .discard = dn_free,
        .create = create,
        .destroy = destroy,
        .placeholder = placeholder,
        .user = placeholder->atlas,
    };

    return dn_resources_add_loader(resources, &loader);
}

static bool check_desc(const dn_texture_desc *desc) {
    if (!desc || !desc->name || !desc->name[0]) {
        return dn_fail("a texture needs a description with a name");
    }

    if (dn_min_int(desc->width, desc->height) < 1 ||
        dn_max_int(desc->width, desc->height) > DN_TEXTURE_SIDE_LIMIT) {
        return dn_fail("\"%s\" is %d by %d pixels, but each side must be from 1 to %d", desc->name,
                       desc->width, desc->height, DN_TEXTURE_SIDE_LIMIT);
    }

    if ((unsigned)desc->filter > DN_FILTER_LINEAR) {
        return dn_fail("\"%s\" has an unknown filter", desc->name);
    }

    if (desc->target && desc->pixels) {
        return dn_fail("\"%s\" is a target, so it takes no pixels", desc->name);
    }

    return true;
}

/* Keeps the address, which the cache and its other owners know the texture by. */
static void replace(dn_texture *old, dn_texture *fresh) {
    dn_texture retired = *old;

    *old = *fresh;
    *fresh = retired;
    dn_canvas_follow_texture(old->atlas->canvas, &retired, old);
    dn_atlas_remove(fresh);
}

dn_id dn_texture_define(dn_assets *assets, const dn_texture_desc *desc) {
    const dn_texture *placeholder = dn_assets_get(assets, "texture", 0);
    if (!placeholder) {
        return 0;
    }

    dn_texture *texture = check_desc(desc) ? dn_atlas_add(placeholder->atlas, desc, PADDING) : NULL;
    if (!texture) {
        return DN_REFUSE("%s", dn_error());
    }

    texture->made_in_code = true;

    /* A scene that restarts makes its textures again while its old self still holds them. */
    dn_id id = dn_asset(desc->name);
    dn_texture *old = dn_assets_find(assets, "texture", id);
    if (old && old->made_in_code) {
        replace(old, texture);
        return id;
    }

    if (dn_assets_put(assets, "texture", desc->name, texture) == 0) {
        dn_atlas_remove(texture);
        return DN_REFUSE("%s", dn_error());
    }

    return id;
}

dn_id dn_texture_from_bitmap(dn_assets *assets, const char *name, const dn_bitmap *bitmap) {
    if (!dn_bitmap_is_given(bitmap, __func__)) {
        return 0;
    }

    dn_texture_desc desc = {name, bitmap->width, bitmap->height, .pixels = bitmap->pixels};
    return dn_texture_define(assets, &desc);
}

static dn_texture *find_to_update(dn_assets *assets, dn_id id, const char *call) {
    dn_texture *texture = dn_assets_require(assets, "texture", id);

    if (texture && texture->page->target) {
        dn_refuse(call, "\"%s\" is a target; draw into it instead", dn_id_name(id));
        return NULL;
    }

    /* Draws wait until their pass ends, so the pixels that they were made with must stay. */
    if (texture && dn_canvas_awaits(texture->atlas->canvas, texture)) {
        dn_texture before = *texture;

        dn_atlas_move(texture);
        dn_canvas_follow_texture(texture->atlas->canvas, &before, texture);
    }

    return texture;
}

bool dn_texture_update(dn_assets *assets, dn_id texture, const dn_color *pixels) {
    if (!pixels) {
        return DN_REFUSE("the pixels are NULL");
    }

    dn_texture *found = find_to_update(assets, texture, __func__);
    if (found) {
        dn_atlas_write(found, pixels);
    }

    return found != NULL;
}

bool dn_texture_update_part(dn_assets *assets, dn_id texture, const dn_bitmap *bitmap, dn_rect area,
                            int x, int y) {
    dn_texture *found =
        dn_bitmap_is_given(bitmap, __func__) ? find_to_update(assets, texture, __func__) : NULL;
    if (!found) {
        return false;
    }

    /* From a pixel of the bitmap to its place in the texture. */
    double across = x - ceil(area.x - 0.5);
    double down = y - ceil(area.y - 0.5);
    dn_irect from = dn_pixels_in(area, bitmap->width, bitmap->height);
    dn_irect to = dn_pixels_in(
        (dn_rect){(float)(from.x + across), (float)(from.y + down), (float)from.w, (float)from.h},
        found->box.w, found->box.h);

    if (to.w > 0 && to.h > 0) {
        dn_atlas_write_part(found, to,
                            dn_bitmap_at(bitmap, (int)(to.x - across), (int)(to.y - down)),
                            bitmap->width);
    }

    return true;
}

dn_bitmap *dn_texture_read(dn_assets *assets, dn_id texture) {
    const dn_texture *found = dn_assets_require(assets, "texture", texture);
    if (!found) {
        return NULL;
    }

    if (found->page->is_open) {
        DN_REFUSE("\"%s\" is being drawn into; end it first", dn_id_name(texture));
        return NULL;
    }

    dn_bitmap *bitmap = dn_bitmap_create(found->box.w, found->box.h);
    dn_atlas_read(found, bitmap->pixels);
    return bitmap;
}

dn_vec2 dn_texture_size(dn_assets *assets, dn_id texture) {
    const dn_texture *found = dn_assets_get(assets, "texture", texture);
    return found ? (dn_vec2){found->area.w, found->area.h} : (dn_vec2){0, 0};
}
