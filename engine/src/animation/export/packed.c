/* Clips for a packer's sheet: one for each of its "animations" or, without those, for each series
 * of numbered names; and one for each frame by itself. */
#include "animation/export/export.h"

#include "core/array.h"
#include "core/string.h"

#include <stdlib.h>
#include <string.h>

typedef struct numbered_frame {
    char *series; /* "walk" for "walk_07.png" */
    int number;
    int index; /* in the sheet */
} numbered_frame;

static bool add_animation(const dn_json *names, dn_clips *set) {
    dn_sheet_frame *frames = NULL;
    size_t earlier = dn_json_faults_passed();
    bool goes_on = dn_json_go_on(names, dn_json_expect_array(names));

    for (size_t i = 0; goes_on && i < json_array_size(names->value); i++) {
        dn_json item = dn_json_item(names, i);
        const char *name = "";

        goes_on = dn_json_go_on(names, dn_json_string(&item, &name) &&
                                           (dn_clips_get_frame(set, name, arraddnptr(frames, 1)) ||
                                            dn_json_fail_here(&item)));
    }

    if (goes_on && dn_json_faults_passed() == earlier) {
        dn_clip_spec spec = {.name = names->key, .frames = frames, .count = (int)arrlen(frames)};
        goes_on = dn_json_go_on(names, dn_clips_add(set, &spec) || dn_json_fail_here(names));
    }

    if (dn_json_faults_passed() != earlier) {
        dn_clips_add_stand_in(set, names->key);
    }

    arrfree(frames);
    return goes_on;
}

static bool add_animations(const dn_json *animations, dn_clips *set) {
    bool goes_on = dn_json_go_on(animations, dn_json_expect_object(animations));

    for (void *at = json_object_iter(animations->value); goes_on && at;
         at = json_object_iter_next(animations->value, at)) {
        dn_json names = dn_json_member(animations, json_object_iter_key(at));
        goes_on = add_animation(&names, set);
    }

    return goes_on;
}

/* No one asked for these clips, so a name that is taken is no fault. False if a limit is met. */
static bool offer_clip(dn_clips *set, const char *name, const dn_sheet_frame *frames,
                       size_t count) {
    return !*name || dn_clips_find(set, dn_id_hash(name)) ||
           dn_clips_add(set, &(dn_clip_spec){.name = name, .frames = frames, .count = (int)count});
}

static int compare_numbered(const void *first, const void *second) {
    const numbered_frame *a = first;
    const numbered_frame *b = second;
    int order = strcmp(a->series, b->series);

    return order != 0               ? order
           : a->number != b->number ? a->number - b->number
                                    : a->index - b->index;
}

static numbered_frame *list_numbered(const char **names) {
    numbered_frame *list = NULL;

    for (int i = 0; i < arrlen(names); i++) {
        dn_frame_name name = dn_frame_name_parse(names[i]);
        int size = (int)name.stem_size;

        while (size > 0 && strchr(" _-./(", names[i][size - 1])) {
            size--;
        }

        if (name.number >= 0) {
            arrput(list,
                   ((numbered_frame){dn_string_format("%.*s", size, names[i]), name.number, i}));
        }
    }

    if (list) {
        qsort(list, arrlenu(list), sizeof *list, compare_numbered);
    }

    return list;
}

static bool offer_series(const dn_export *export) {
    numbered_frame *list = list_numbered(export->names);
    dn_sheet_frame *frames = NULL;
    bool fits = true;

    for (size_t i = 0; i < arrlenu(list); i++) {
        arrput(frames, export->set->sheet[list[i].index]);

        if (i + 1 == arrlenu(list) || strcmp(list[i].series, list[i + 1].series) != 0) {
            fits = offer_clip(export->set, list[i].series, frames, arrlenu(frames)) && fits;
            arrclear(frames);
        }

        dn_free(list[i].series);
    }

    arrfree(frames);
    arrfree(list);
    return fits;
}

bool dn_export_add_named_clips(dn_export *export) {
    dn_json animations = dn_json_member(export->frames.parent, "animations");
    dn_clips *set = export->set;

    /* The whole sheet comes first, as the default clip. A long one can do without it. */
    if (!json_object_get(animations.value, DN_WHOLE_SHEET_CLIP)) {
        offer_clip(set, DN_WHOLE_SHEET_CLIP, set->sheet, arrlenu(set->sheet));
    }

    if (animations.value && !add_animations(&animations, set)) {
        return false;
    }

    bool fits = animations.value || offer_series(export);

    for (size_t i = 0; i < arrlenu(set->sheet); i++) {
        fits = offer_clip(set, export->names[i], &set->sheet[i], 1) && fits;
    }

    if (!fits) {
        DN_WARN_AT(&export->frames,
                   "not every name has a clip, since a set holds %d clips of %d frames at most; a "
                   "NAME.clips.json can still use the rest",
                   DN_CLIP_LIMIT, DN_CLIP_FRAME_LIMIT);
    }

    return set->clips ||
           dn_json_fail(&export->frames, "are too many for one clip, and have no names");
}
