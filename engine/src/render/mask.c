#include "render/mask.h"

#include "core/array.h"
#include "render/scratch.h"
#include "render/view.h"

#include <math.h>

/* The part of a target that some masked quads touch, and the scratch targets for it. */
typedef struct patch {
    dn_draw_list *list;
    dn_submission submission;
    dn_irect box;
    dn_page *before, *coverage;
} patch;

uint32_t dn_mask_add(dn_draw_list *list, size_t mark, dn_mask_side shown, uint32_t outer) {
    dn_masks *masks = &list->masks;
    dn_mask mask = {{arrlenu(masks->quads), list->count - mark}, shown, outer};

    arrappend(masks->quads, list->quads + mark, mask.quads.count);
    arrput(masks->all, mask);
    list->count = mark;
    return (uint32_t)arrlen(masks->all);
}

void dn_masks_free(dn_masks *masks) {
    dn_atlas_remove(masks->before);
    dn_atlas_remove(masks->coverage);
    arrfree(masks->all);
    arrfree(masks->quads);
}

/* With pixels to spare, since the sdl back end's triangles may pass a shape's corners. */
static dn_irect box_around(const dn_quad *quads, int count, const dn_page *target) {
    dn_bounds all = DN_NO_BOUNDS;

    for (const dn_quad *quad = quads; quad < quads + count; quad++) {
        for (int i = 0; i < (quad->state & DN_QUAD_TRIANGLE ? 3 : 4); i++) {
            dn_bounds_add(&all, quad->picture.corners[i]);
        }
    }

    dn_view plain = dn_view_plain(1);
    return dn_view_project(&plain, dn_bounds_grown(all, 2), dn_page_box(target));
}

static void draw_into(const patch *at, dn_page *target, const dn_quad *quads, size_t count) {
    dn_submission submission = at->submission;

    submission.target = target;
    dn_draw_list_draw_others(at->list, &submission, quads, count);
}

static void combine(const patch *at, dn_page *target, unsigned blend, dn_page *source,
                    dn_color tint) {
    dn_submission submission = at->submission;

    submission.target = target;
    dn_draw_list_combine(at->list, &submission,
                         (dn_draw_setup){.page = source, .clip = at->box, .blend = blend}, tint);
}

/* Makes the target a mix of what it is and what it was, by the mask's alpha. */
static void apply(const patch *at, const dn_mask *mask) {
    bool inside = mask->shown == DN_MASK_INSIDE;
    dn_page *target = at->submission.target;

    combine(at, at->coverage, DN_BLEND_COPY, at->before, (dn_color){0});
    if (mask->quads.count > 0) {
        draw_into(at, at->coverage, &at->list->masks.quads[mask->quads.first], mask->quads.count);
    }

    combine(at, target, inside ? DN_BLEND_TARGET_IN : DN_BLEND_TARGET_OUT, at->coverage, DN_WHITE);
    combine(at, at->coverage, inside ? DN_BLEND_SOURCE_OUT : DN_BLEND_SOURCE_IN, at->before,
            DN_WHITE);
    combine(at, target, DN_BLEND_PLUS, at->coverage, DN_WHITE);
}

static void draw_masked(dn_draw_list *list, const dn_submission *submission, uint32_t mask,
                        const dn_quad *quads, int count) {
    dn_masks *masks = &list->masks;
    dn_page *target = submission->target;
    patch at = {list, *submission, box_around(quads, count, target), target, target};

    if (!submission->count_only) {
        at.before = masks->before->page;
        at.coverage = masks->coverage->page;
    }

    combine(&at, at.before, DN_BLEND_COPY, target, DN_WHITE);
    draw_into(&at, target, quads, (size_t)count);

    for (; mask != 0; mask = masks->all[mask - 1].outer) {
        apply(&at, &masks->all[mask - 1]);
    }
}

void dn_draw_through_masks(dn_draw_list *list, const dn_submission *submission,
                           const dn_quad *quads, int count) {
    if (arrlen(list->masks.all) == 0) {
        dn_draw_list_draw(list, submission, quads, count);
        return;
    }

    if (!submission->count_only) {
        dn_irect box = dn_page_box(submission->target);

        dn_scratch_prepare(list->masks.atlas, &list->masks.before, box, (dn_color){0});
        dn_scratch_prepare(list->masks.atlas, &list->masks.coverage, box, (dn_color){0});
    }

    for (int first = 0, end = 0; first < count; first = end) {
        uint32_t mask = dn_setup_of(list, quads[first].state)->mask;

        while (end < count && dn_setup_of(list, quads[end].state)->mask == mask) {
            end++;
        }

        if (mask != 0) {
            draw_masked(list, submission, mask, quads + first, end - first);
        } else {
            dn_draw_list_draw(list, submission, quads + first, end - first);
        }
    }
}
