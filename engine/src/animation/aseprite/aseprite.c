/* Reading an export: its points, sizes and rectangles, its frames, and the order of the steps. */
#include "animation/aseprite/aseprite.h"

#include "core/array.h"

enum {
    FARTHEST = 1 << 20,  /* in pixels; a slice may lie outside its sprite */
    MOST_FRAMES = 65536, /* as many as Aseprite allows */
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

static bool read_source(const dn_json *at, dn_vec2 image_size, dn_rect *source) {
    dn_json rotated = dn_json_member(at, "rotated");
    dn_json area = dn_json_member(at, "frame");

    if (!dn_json_expect_object(at) || !dn_aseprite_rect(at, "frame", source)) {
        return false;
    }

    if (json_is_true(rotated.value)) {
        return dn_json_fail(&rotated, "rotated frames are not supported; pack without rotation");
    }

    /* A sprite takes an empty rectangle for its whole texture. */
    if (source->x < 0 || source->y < 0 || source->w == 0 || source->h == 0) {
        return dn_json_fail(&area, "is empty, or starts outside the image");
    }

    bool fits = source->x + source->w <= image_size.x && source->y + source->h <= image_size.y;
    return fits || image_size.x == 0 ||
           dn_json_fail(&area, "reaches outside the image, which is %.0fx%.0f", image_size.x,
                        image_size.y);
}

/* The pivot is the middle of the untrimmed cell, until a slice says otherwise. */
static bool read_placement(const dn_json *at, dn_sheet_frame *frame) {
    dn_rect kept = {0, 0, frame->source.w, frame->source.h};
    dn_vec2 cell = {kept.w, kept.h};

    if (dn_json_has_keys(at, "spriteSourceSize|sourceSize") &&
        (!dn_aseprite_rect(at, "spriteSourceSize", &kept) ||
         !dn_aseprite_size(at, "sourceSize", &cell))) {
        return false;
    }

    /* Inner padding makes the frame larger than what was kept, by as much on every side. */
    dn_vec2 padding = {(frame->source.w - kept.w) / 2, (frame->source.h - kept.h) / 2};

    frame->offset = (dn_vec2){kept.x - padding.x, kept.y - padding.y};
    frame->pivot = dn_vec2_scale(cell, 0.5f);
    return true;
}

static bool is_trimmed(const dn_sheet_frame *frame) {
    return frame->offset.x != 0 || frame->offset.y != 0 || frame->source.w != frame->pivot.x * 2 ||
           frame->source.h != frame->pivot.y * 2;
}

static bool add_frame(const dn_json *at, dn_vec2 image_size, dn_clips *set) {
    dn_sheet_frame frame = {.number = (int)arrlen(set->sheet), .ms = DN_CLIP_DEFAULT_MS};
    dn_json duration = dn_json_member(at, "duration");

    if (!read_source(at, image_size, &frame.source) || !read_placement(at, &frame) ||
        (duration.value && !dn_json_number(&duration, &frame.ms))) {
        return false;
    }

    if (frame.ms < 0) {
        return dn_json_fail(&duration, "must not be negative");
    }

    set->sets_pivot = set->sets_pivot || is_trimmed(&frame);
    arrput(set->sheet, frame);
    return true;
}

/* They are a list, or an object in the order of the file. */
static bool read_frames(const dn_json *frames, dn_vec2 image_size, dn_clips *set) {
    size_t count = json_array_size(frames->value) + json_object_size(frames->value);
    void *member = json_object_iter(frames->value);

    if (count == 0) {
        return dn_json_fail_expecting(frames, "at least one frame");
    }

    if (count > MOST_FRAMES) {
        return dn_json_fail(frames, "there are more than the limit of %d", MOST_FRAMES);
    }

    for (size_t i = 0; i < count; i++) {
        dn_json at =
            member ? dn_json_member(frames, json_object_iter_key(member)) : dn_json_item(frames, i);

        if (!add_frame(&at, image_size, set)) {
            return false;
        }

        member = json_object_iter_next(frames->value, member);
    }

    return true;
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
        read_frames(&frames, image_size, set) && dn_aseprite_read_slices(&slices, set) &&
        dn_aseprite_read_tags(&tags, set)) {
        dn_aseprite_warn_if_split(&frames, &tags);
        return set;
    }

    dn_clips_destroy(set);
    return NULL;
}
