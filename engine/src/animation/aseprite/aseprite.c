#include "animation/aseprite/aseprite.h"

#include "dunlin/log.h"

enum {
    FARTHEST = 1 << 20 /* in pixels; a slice may lie outside its sprite */
};

static bool read_pair(const dn_json *at, const char *const keys[2], int least, dn_vec2 *pair) {
    dn_json first = dn_json_member(at, keys[0]);
    dn_json second = dn_json_member(at, keys[1]);
    int x = 0;
    int y = 0;

    bool is_read = dn_json_expect_object(at) && dn_json_int(&first, least, FARTHEST, &x) &&
                   dn_json_int(&second, least, FARTHEST, &y);

    *pair = (dn_vec2){(float)x, (float)y};
    return is_read;
}

bool dn_aseprite_point(const dn_json *object, const char *key, dn_vec2 *point) {
    dn_json at = dn_json_member(object, key);
    return read_pair(&at, (const char *[]){"x", "y"}, -FARTHEST, point);
}

bool dn_aseprite_size(const dn_json *object, const char *key, dn_vec2 *size) {
    dn_json at = dn_json_member(object, key);
    return read_pair(&at, (const char *[]){"w", "h"}, 0, size);
}

bool dn_aseprite_rect(const dn_json *object, const char *key, dn_rect *rect) {
    dn_vec2 corner;
    dn_vec2 size;

    if (!dn_aseprite_point(object, key, &corner) || !dn_aseprite_size(object, key, &size)) {
        return false;
    }

    *rect = (dn_rect){corner.x, corner.y, size.x, size.y};
    return true;
}

void dn_aseprite_warn(const dn_json *at) {
    dn_json_fail_here(at);
    dn_log(DN_LOG_WARNING, "%s", dn_error());
}

bool dn_aseprite_recognize(const dn_json *root) {
    return dn_json_has_keys(root, "frames|meta") && !dn_json_has_keys(root, "clips|cell");
}

dn_clips *dn_aseprite_read(const dn_json *root, const dn_load *load) {
    dn_json meta = dn_json_member(root, "meta");
    dn_json frames = dn_json_member(root, "frames");
    dn_json slices = dn_json_member(&meta, "slices");
    dn_json tags = dn_json_member(&meta, "frameTags");

    dn_clips *set = dn_clips_create(0, false);
    dn_vec2 image_size;

    if ((!meta.value || dn_json_expect_object(&meta)) &&
        dn_aseprite_find_image(&meta, load, &set->texture, &image_size) &&
        dn_aseprite_read_frames(&frames, image_size, set) &&
        dn_aseprite_read_slices(&slices, set) && dn_aseprite_read_tags(&tags, set)) {
        dn_aseprite_warn_if_split(&frames, &tags);
        return set;
    }

    dn_clips_destroy(set);
    return NULL;
}
