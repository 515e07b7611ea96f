/* A set's slices and still pictures, as a game sees them. */
#include "animation/playback.h"
#include "core/array.h"
#include "core/causes.h"
#include "core/suggest.h"

static bool fail_as_absent(const dn_clips *set, const char *name, int frame) {
    if (dn_clips_slice(set, dn_id_hash(name), INT32_MAX)) {
        return dn_fail("the slice \"%s\" is not in frame %d", name, frame);
    }

    dn_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < arrlenu(set->slices); i++) {
        dn_suggest(&suggestion, dn_id_name(set->slices[i].name));
    }

    return dn_fail_unknown("slice", &suggestion);
}

/* Trimming may have cut into the slice, and what lies beyond belongs to other frames. */
static dn_nine_slice picture_of(const dn_slice *slice, const dn_sheet_frame *frame) {
    dn_rect kept = frame->source;
    dn_vec2 corner = {kept.x - frame->offset.x + slice->bounds.x,
                      kept.y - frame->offset.y + slice->bounds.y};

    float left = dn_fmax(corner.x, kept.x);
    float top = dn_fmax(corner.y, kept.y);
    float right = dn_fmin(corner.x + slice->bounds.w, kept.x + kept.w);
    float bottom = dn_fmin(corner.y + slice->bounds.h, kept.y + kept.h);

    if (right <= left || bottom <= top) {
        return (dn_nine_slice){0};
    }

    dn_nine_slice picture = {.texture = frame->texture,
                             .source = {left, top, right - left, bottom - top}};
    dn_rect center = slice->center;

    if (center.w > 0 && center.h > 0) {
        picture.left = dn_clamp(corner.x + center.x, left, right) - left;
        picture.top = dn_clamp(corner.y + center.y, top, bottom) - top;
        picture.right = right - dn_clamp(corner.x + center.x + center.w, left, right);
        picture.bottom = bottom - dn_clamp(corner.y + center.y + center.h, top, bottom);
    }

    return picture;
}

static bool describe(const dn_clips *set, const char *name, int number, dn_sheet_slice *out) {
    const dn_sheet_frame *frame =
        number >= 0 && number < arrlen(set->sheet) ? &set->sheet[number] : NULL;
    const dn_slice *slice = frame ? dn_clips_slice(set, dn_id_hash(name), frame->moment) : NULL;

    /* Aseprite hides a slice from a frame on by giving it an empty key. */
    if (!slice || slice->bounds.w == 0 || slice->bounds.h == 0) {
        return fail_as_absent(set, name, number);
    }

    *out = (dn_sheet_slice){slice->bounds, slice->pivot, picture_of(slice, frame)};
    out->bounds.x -= frame->pivot.x;
    out->bounds.y -= frame->pivot.y;
    return true;
}

bool dn_clips_get_slice(dn_assets *assets, dn_id clips, const char *name, int frame,
                        dn_sheet_slice *slice) {
    if (DN_REFUSED_NULL(assets) || DN_REFUSED_NULL(name) || DN_REFUSED_NULL(slice)) {
        return false;
    }

    *slice = (dn_sheet_slice){0};
    const dn_clips *set = dn_assets_require(assets, DN_CLIPS_KIND, clips);

    return set && (describe(set, name, frame, slice) || dn_fail_in("%s", dn_id_name(clips)));
}

bool dn_animator_get_slice(dn_assets *assets, const dn_animator *animator, const char *name,
                           dn_sheet_slice *slice) {
    if (DN_REFUSED_NULL(assets) || DN_REFUSED_NULL(animator) || DN_REFUSED_NULL(name) ||
        DN_REFUSED_NULL(slice)) {
        return false;
    }

    *slice = (dn_sheet_slice){0};
    const dn_clips *set = dn_assets_require(assets, DN_CLIPS_KIND, animator->clips);
    const dn_clip *clip = set ? dn_clips_find(set, animator->clip) : NULL;

    if (!clip) {
        return set && dn_clips_fail_unknown(set, dn_id_name(animator->clip));
    }

    dn_animator shown = *animator;
    dn_playback_catch_up(&shown, clip, NULL);
    return dn_clips_get_slice(assets, animator->clips, name, clip->frames[shown.frame].number,
                              slice);
}

bool dn_clips_get_image(dn_assets *assets, dn_id clips, const char *clip, dn_image *image) {
    if (DN_REFUSED_NULL(assets) || DN_REFUSED_NULL(image)) {
        return false;
    }

    *image = (dn_image){0};
    const dn_clips *set = dn_assets_require(assets, DN_CLIPS_KIND, clips);
    const dn_clip *found = set ? dn_clips_find(set, dn_id_hash(clip)) : NULL;

    if (!found) {
        return set && dn_clips_fail_unknown(set, clip ? clip : "");
    }

    *image = dn_image_at(found->frames[0].texture, (dn_vec2){0, 0});
    image->source = DN_SOME(found->frames[0].source);
    image->pivot = found->sets_pivot ? found->frames[0].pivot : (dn_vec2){0.5f, 0.5f};
    return true;
}
