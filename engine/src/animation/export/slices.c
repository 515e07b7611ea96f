/* An export's slices, one of which may give the frames their pivot. */
#include "animation/export/export.h"

#include "core/array.h"
#include "core/id_map.h"
#include "core/string.h"

#include <limits.h>

enum {
    MOST_KEYS = 65536
};

/* One slice's keys, within the set's. */
typedef struct key_run {
    size_t first, end;
    bool has_pivot;
} key_run;

typedef struct slice_survey {
    dn_id_map names;
    key_run named_pivot; /* empty if there is none */
    key_run with_pivot;
    int with_pivot_count;
} slice_survey;

static bool read_center(const dn_json *key, dn_slice *slice) {
    dn_json at = dn_json_member(key, "center");
    dn_rect *center = &slice->center;

    if (at.value && !dn_export_rect(key, "center", center)) {
        return false;
    }

    /* Shrinking a slice in Aseprite can leave its centre behind. */
    if (center->x < 0 || center->y < 0 || center->x + center->w > slice->bounds.w ||
        center->y + center->h > slice->bounds.h) {
        DN_WARN_AT(&at, "the centre of \"%s\" is not inside it, and is ignored",
                   dn_id_name(slice->name));
        *center = (dn_rect){0};
    }

    return true;
}

static bool add_key(const dn_json *key, dn_id name, key_run *run, dn_clips *set) {
    dn_json frame = dn_json_member(key, "frame");
    dn_slice slice = {.name = name};

    if (arrlen(set->slices) == MOST_KEYS) {
        return dn_json_fail(key, "slices have more keys than the limit of %d", MOST_KEYS);
    }

    size_t earlier = dn_json_faults_passed();

    if (!dn_json_expect_object(key) ||
        !dn_json_go_on(key, dn_json_int(&frame, 0, INT_MAX, &slice.from_frame)) ||
        !dn_export_rect(key, "bounds", &slice.bounds) || !read_center(key, &slice)) {
        return false;
    }

    if (dn_json_faults_passed() != earlier) {
        return true;
    }

    if (run->end > run->first && slice.from_frame <= arrlast(set->slices).from_frame) {
        return dn_json_fail(&frame, "a slice's keys must be in the order of their frames");
    }

    bool has_pivot = dn_json_has_keys(key, "pivot");
    slice.pivot = (dn_vec2){slice.bounds.w / 2, slice.bounds.h / 2};

    if (has_pivot && !dn_export_point(key, "pivot", &slice.pivot)) {
        return false;
    }

    arrput(set->slices, slice);
    run->end++;
    run->has_pivot = run->has_pivot || has_pivot;
    return true;
}

static bool add_slice(const dn_json *at, slice_survey *survey, dn_clips *set) {
    dn_json name_at = dn_json_member(at, "name");
    dn_json keys = dn_json_member(at, "keys");
    key_run run = {arrlenu(set->slices), arrlenu(set->slices), false};
    const char *name = "";

    if (!dn_json_expect_object(at) || !dn_json_string(&name_at, &name) ||
        (keys.value && !dn_json_expect_array(&keys))) {
        return false;
    }

    if (!*name || dn_id_map_get(&survey->names, dn_id_hash(name))) {
        DN_WARN_AT(at, "the slice \"%s\" has no name of its own, and is ignored", name);
        return true;
    }

    dn_id_map_put(&survey->names, dn_id_hash(name), survey);

    for (size_t i = 0; i < json_array_size(keys.value); i++) {
        dn_json key = dn_json_item(&keys, i);

        if (!dn_json_go_on(at, add_key(&key, dn_id_of(name), &run, set))) {
            return false;
        }
    }

    if (dn_string_equal_folded(name, "pivot")) {
        survey->named_pivot = run;
    } else if (run.has_pivot) {
        survey->with_pivot = run;
        survey->with_pivot_count++;
    }

    return true;
}

/* Frames before the first key take its pivot too, so that the sprite does not jump. */
static void apply_pivot(key_run run, dn_clips *set) {
    const dn_slice *first = &set->slices[run.first];
    const dn_slice *last = &set->slices[run.end - 1];
    const dn_slice *key = first;
    const dn_slice *shown = first;

    for (int i = 0; i < arrlen(set->sheet); i++) {
        /* A sheet that is split by tags may go back in time. */
        if (set->sheet[i].moment < key->from_frame) {
            key = shown = first;
        }

        while (key < last && key[1].from_frame <= set->sheet[i].moment) {
            key++;
            shown = key->bounds.w > 0 ? key : shown;
        }

        set->sheet[i].pivot =
            dn_vec2_add((dn_vec2){shown->bounds.x, shown->bounds.y}, shown->pivot);
    }

    set->sets_pivot = true;
}

static void choose_pivot(const dn_json *slices, const slice_survey *survey, dn_clips *set) {
    if (survey->named_pivot.end > survey->named_pivot.first) {
        apply_pivot(survey->named_pivot, set);
    } else if (survey->with_pivot_count == 1) {
        apply_pivot(survey->with_pivot, set);
    } else if (survey->with_pivot_count > 1 && arrlen(set->sheet) > 1) {
        DN_WARN_AT(slices,
                   "%d slices have a pivot, \"%s\" among them, so the sprite takes none; name one "
                   "\"pivot\"",
                   survey->with_pivot_count,
                   dn_id_name(set->slices[survey->with_pivot.first].name));
    }
}

bool dn_export_read_slices(const dn_json *slices, dn_clips *set) {
    slice_survey survey = {0};
    bool is_read = dn_json_go_on(slices, !slices->value || dn_json_expect_array(slices));

    for (size_t i = 0; is_read && i < json_array_size(slices->value); i++) {
        dn_json slice = dn_json_item(slices, i);
        is_read = dn_json_go_on(slices, add_slice(&slice, &survey, set));
    }

    if (is_read) {
        choose_pivot(slices, &survey, set);
    }

    dn_id_map_free(&survey.names);
    return is_read;
}
