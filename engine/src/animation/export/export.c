/* Reading an export: its points, sizes and rectangles, its frames, and the order of the steps. */
#include "animation/export/export.h"

#include "core/array.h"
#include "core/string.h"
#include "render/image_file.h"

#include <math.h>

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

bool dn_export_point(const dn_json *object, const char *key, dn_vec2 *point) {
    dn_json at = dn_json_member(object, key);
    return read_pair(&at, (const char *[]){"x", "y"}, -FARTHEST, point);
}

bool dn_export_size(const dn_json *object, const char *key, dn_vec2 *size) {
    dn_json at = dn_json_member(object, key);
    return read_pair(&at, (const char *[]){"w", "h"}, 0, size);
}

bool dn_export_rect(const dn_json *object, const char *key, dn_rect *rect) {
    dn_vec2 corner;
    dn_vec2 size;

    if (!dn_export_point(object, key, &corner) || !dn_export_size(object, key, &size)) {
        return false;
    }

    *rect = (dn_rect){corner.x, corner.y, size.x, size.y};
    return true;
}

const char *dn_export_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* A rotated frame lies a quarter turn clockwise, and its size is given as it was before. It is
 * upright in a copy of the image that is turned back, so nothing that draws need know of it. */
static bool read_source(const dn_json *at, const dn_export *export, dn_sheet_frame *frame) {
    dn_json rotated = dn_json_member(at, "rotated");
    dn_json area = dn_json_member(at, "frame");
    bool is_rotated = json_is_true(rotated.value);
    dn_vec2 image = export->image_size;
    dn_rect given;

    if (!dn_export_rect(at, "frame", &given)) {
        return false;
    }

    if (given.x < 0 || given.y < 0) {
        return dn_json_fail(&area, "starts outside the image, at (%.0f, %.0f)", given.x, given.y);
    }

    if (given.w == 0 || given.h == 0) {
        return dn_json_fail(&area, "is empty: %.0fx%.0f", given.w, given.h);
    }

    float right = given.x + (is_rotated ? given.h : given.w);
    float bottom = given.y + (is_rotated ? given.w : given.h);

    if (image.x > 0 && (right > image.x || bottom > image.y)) {
        return dn_json_fail(&area, "reaches outside the image, which is %.0fx%.0f", image.x,
                            image.y);
    }

    frame->source = given;

    if (is_rotated && image.x > 0) {
        char *name = dn_string_format("%s" DN_TURNED_TEXTURE, dn_id_name(export->set->texture));

        frame->texture = dn_asset(name);
        frame->source = (dn_rect){given.y, image.x - right, given.w, given.h};
        dn_free(name);
    }

    return !dn_json_has_keys(at, "triangles") ||
           dn_json_fail(at, "is trimmed to a polygon, which other frames may reach into; pack "
                            "with the trim mode \"Trim\"");
}

/* `cell` becomes the frame's size before it was trimmed. */
static bool read_placement(const dn_json *at, dn_export *export, dn_sheet_frame *frame,
                           dn_vec2 *cell) {
    dn_rect kept = {0, 0, frame->source.w, frame->source.h};
    *cell = (dn_vec2){kept.w, kept.h};

    if (dn_json_has_keys(at, "spriteSourceSize|sourceSize") &&
        (!dn_json_go_on(at, dn_export_rect(at, "spriteSourceSize", &kept)) ||
         !dn_export_size(at, "sourceSize", cell))) {
        return false;
    }

    /* With Split Grid, this is the cell's place on the canvas, and nothing has been trimmed. */
    if (!export->is_packed && kept.w == cell->x && kept.h == cell->y &&
        (kept.x != 0 || kept.y != 0)) {
        kept.x = kept.y = 0;
        export->is_grid = true;
    }

    /* Inner padding makes the frame larger than what was kept, by as much on every side. */
    dn_vec2 padding = {(frame->source.w - kept.w) / 2, (frame->source.h - kept.h) / 2};

    frame->offset = (dn_vec2){kept.x - padding.x, kept.y - padding.y};
    return true;
}

static bool read_share(const dn_json *pivot, const char *key, float length, float *pixels) {
    dn_json at = dn_json_member(pivot, key);
    double share = 0;

    if (!dn_json_number(&at, &share)) {
        return false;
    }

    if (fabs(share) > FARTHEST) {
        return dn_json_fail_expecting(&at, "a share of the frame's size");
    }

    *pixels = (float)(share * length);
    return true;
}

/* It is the middle of the cell, until a slice says otherwise. For PixiJS it is called "anchor". */
static bool read_pivot(const dn_json *at, dn_vec2 cell, dn_vec2 *pivot) {
    dn_json given = dn_json_member(at, dn_json_has_keys(at, "anchor") ? "anchor" : "pivot");

    *pivot = dn_vec2_scale(cell, 0.5f);
    return !given.value ||
           (dn_json_expect_object(&given) && read_share(&given, "x", cell.x, &pivot->x) &&
            read_share(&given, "y", cell.y, &pivot->y));
}

static bool read_duration(const dn_json *at, double *ms) {
    dn_json duration = dn_json_member(at, "duration");
    double given = *ms;

    if (duration.value && !dn_json_number(&duration, &given)) {
        return false;
    }

    if (given < 0) {
        return dn_json_fail(&duration, "must not be negative");
    }

    *ms = given;
    return true;
}

static bool is_whole_and_centred(const dn_sheet_frame *frame) {
    return frame->offset.x == 0 && frame->offset.y == 0 && frame->source.w == frame->pivot.x * 2 &&
           frame->source.h == frame->pivot.y * 2;
}

/* A check keeps a faulty frame, so that the tags still fit. */
static bool add_frame(const dn_json *at, dn_export *export) {
    dn_clips *set = export->set;
    dn_sheet_frame frame = {
        .number = (int)arrlen(set->sheet), .texture = set->texture, .ms = DN_CLIP_DEFAULT_MS};
    const char *name = at->key ? at->key : dn_export_text(at->value, "filename");
    dn_vec2 cell;

    bool is_read =
        dn_json_expect_object(at) && dn_json_go_on(at, read_source(at, export, &frame)) &&
        dn_json_go_on(at, read_placement(at, export, &frame, &cell)) &&
        dn_json_go_on(at, read_pivot(at, cell, &frame.pivot)) && read_duration(at, &frame.ms);

    if (*name && dn_id_map_get_index(&set->frames_by_name, dn_id_hash(name)) < 0) {
        dn_id_map_put_index(&set->frames_by_name, dn_id_of(name), arrlenu(set->sheet));
    } else if (*name && export->is_packed) {
        DN_WARN_AT(at, "an earlier frame is named \"%s\" too, and the name means that one", name);
    }

    set->sets_pivot = set->sets_pivot || !is_whole_and_centred(&frame);
    arrput(set->sheet, frame);
    arrput(set->frame_names, dn_id_hash(name));
    arrput(export->names, name);
    return is_read;
}

/* They are a list, or an object in the order of the file. */
static bool read_frames(dn_export *export) {
    const dn_json *frames = &export->frames;
    size_t count = json_array_size(frames->value) + json_object_size(frames->value);
    void *member = json_object_iter(frames->value);

    if (dn_json_has_keys(frames->parent, "textures") && !frames->value) {
        return dn_json_fail(frames->parent, "is an atlas for Phaser; export it in the format "
                                            "\"JSON (Hash)\" or \"JSON (Array)\"");
    }

    if (count == 0) {
        return dn_json_fail_expecting(frames, "at least one frame");
    }

    if (count > DN_SHEET_FRAME_LIMIT) {
        return dn_json_fail(frames, "there are more than the limit of %d", DN_SHEET_FRAME_LIMIT);
    }

    /* Aseprite gives every frame a duration. */
    json_t *first = member ? json_object_iter_value(member) : json_array_get(frames->value, 0);
    export->is_packed =
        !json_object_get(first, "duration") && !dn_json_has_keys(&export->meta, "frameTags|slices");

    for (size_t i = 0; i < count; i++) {
        dn_json at =
            member ? dn_json_member(frames, json_object_iter_key(member)) : dn_json_item(frames, i);

        if (!dn_json_go_on(frames, add_frame(&at, export))) {
            return false;
        }

        member = json_object_iter_next(frames->value, member);
    }

    return true;
}

/* So that a preload covers it, and it lasts as long as the set. */
static void hold_turned_image(const dn_clips *set, dn_assets *assets) {
    for (size_t i = 0; i < arrlenu(set->sheet); i++) {
        if (set->sheet[i].texture != set->texture) {
            dn_assets_require(assets, "texture", set->sheet[i].texture);
            return;
        }
    }
}

static bool read_timeline(dn_export *export) {
    dn_json slices = dn_json_member(&export->meta, "slices");

    if (json_array_size(export->tags.value) > DN_CLIP_LIMIT) {
        return dn_json_fail(&export->tags, "a set holds at most %d clips", DN_CLIP_LIMIT);
    }

    dn_export_trace_timeline(export);
    return dn_export_read_slices(&slices, export->set) && dn_export_read_tags(export);
}

bool dn_export_recognize(const dn_json *root) {
    return dn_json_has_keys(root, "frames|meta") && !dn_json_has_keys(root, "clips|cell");
}

dn_clips *dn_export_read(dn_json *root, const dn_load *load) {
    dn_clips *set = dn_clips_create(0, false);
    dn_export export = {dn_json_member(root, "meta"), dn_json_member(root, "frames"), .set = set};

    export.tags = dn_json_member(&export.meta, "frameTags");
    root->can_go_on = true;

    bool is_read = dn_json_go_on(root, !export.meta.value || dn_json_expect_object(&export.meta)) &&
                   dn_json_go_on(root, dn_export_find_image(&export.meta, load, &set->texture,
                                                            &export.image_size)) &&
                   read_frames(&export) &&
                   (export.is_packed ? dn_export_add_named_clips(&export) : read_timeline(&export));

    arrfree(export.names);
    arrfree(export.runs);

    if (!is_read) {
        dn_clips_destroy(set);
        return NULL;
    }

    hold_turned_image(set, load->assets);
    return set;
}
