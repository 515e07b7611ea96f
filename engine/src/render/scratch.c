#include "render/scratch.h"

/* Clearing it lets a headless run forget what was drawn there before. */
dn_page *dn_scratch_prepare(dn_atlas *atlas, dn_texture **scratch, dn_irect box, dn_color clear) {
    dn_irect had = *scratch ? (*scratch)->box : (dn_irect){0};

    if (!*scratch || had.w < box.x + box.w || had.h < box.y + box.h) {
        dn_texture_desc desc = {.width = dn_max_int(had.w, box.x + box.w),
                                .height = dn_max_int(had.h, box.y + box.h),
                                .target = true};

        dn_atlas_remove(*scratch);
        *scratch = dn_atlas_add(atlas, &desc, 0);
        (*scratch)->page->is_scratch = true;
    }

    atlas->backend->clear(atlas->backend, (*scratch)->page, clear);
    return (*scratch)->page;
}

void dn_draw_list_draw_others(dn_draw_list *list, const dn_submission *submission,
                              const dn_quad *quads, size_t count) {
    /* The list's own quads may all have one state, but these need not. */
    list->states = DN_MIXED_STATES;

    for (size_t first = 0; first < count; first += DN_BATCH_LIMIT) {
        size_t chunk = count - first < DN_BATCH_LIMIT ? count - first : DN_BATCH_LIMIT;
        dn_draw_list_draw(list, submission, quads + first, (int)chunk);
    }
}

void dn_draw_list_combine(dn_draw_list *list, const dn_submission *submission, dn_draw_setup setup,
                          dn_color tint) {
    dn_rect box = dn_irect_to_rect(setup.clip);
    dn_quad quad =
        dn_quad_showing(box, box, tint, dn_draw_list_setup(list, &setup) | DN_QUAD_NEAREST);

    dn_draw_list_draw_others(list, submission, &quad, 1);
}
