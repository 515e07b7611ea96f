/* An export's tags, each of which becomes a clip. */
#include "animation/export/export.h"

#include "core/array.h"
#include "core/id_map.h"
#include "core/string.h"

#include <limits.h>

/* A tag's own, or else one that covers it. NULL if other tags alone were exported. */
static const dn_export_run *run_of(const dn_export *export, int tag, int from, int to) {
    const dn_export_run *cover = NULL;

    for (const dn_export_run *run = export->runs; run < export->runs + arrlen(export->runs);
         run++) {
        if (run->tag == tag) {
            return run;
        }

        cover = !cover && run->from <= from && to <= run->to ? run : cover;
    }

    return cover;
}

/* How many of a run's frames come at or before a moment. */
static int count_until(const dn_sheet_frame *frames, int count, int moment) {
    int low = 0;

    while (low < count) {
        int middle = (low + count) / 2;

        if (frames[middle].moment <= moment) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }

    return low;
}

/* Leaves the clip without frames if none of the tag's were exported. */
static bool find_frames(const dn_json *tag, const dn_export *export, int from, int to,
                        dn_clip_spec *spec) {
    const dn_export_run *run = run_of(export, (int)tag->index, from, to);
    if (!run && from >= 0 && to >= from) {
        return true;
    }

    int last = arrlast(export->set->sheet).moment;
    bool runs_over = run && run->tag < 0 && to > last;

    if (from < 0 || to < from || (runs_over && !export->may_end_early)) {
        return dn_json_fail(
            tag,
            "the tag \"%s\" runs from frame %d to %d, but the sheet has frames 0 to "
            "%d; export every frame, without Ignore Empty (--ignore-empty)",
            spec->name, from, to, last);
    }

    const dn_sheet_frame *frames = &export->set->sheet[run->first];
    int skipped = count_until(frames, run->count, from - 1);

    spec->frames = frames + skipped;
    spec->count = count_until(frames, run->count, to) - skipped;

    /* Without a gap in the numbers, the sheet may as well be a range from the timeline's middle. */
    if (spec->count == 0 || (runs_over && last == run->count - 1)) {
        DN_WARN_AT(tag,
                   "the sheet has %d of the frames %d to %d of the tag \"%s\"; export every frame, "
                   "without Ignore Empty (--ignore-empty)",
                   spec->count, from, to, spec->name);
    }

    return true;
}

static bool read_range(const dn_json *tag, const dn_export *export, dn_clip_spec *spec) {
    dn_json from_at = dn_json_member(tag, "from");
    dn_json to_at = dn_json_member(tag, "to");
    size_t earlier = dn_json_faults_passed();
    int from = 0;
    int to = 0;

    return dn_json_go_on(tag, dn_json_int(&from_at, INT_MIN, INT_MAX, &from)) &&
           dn_json_int(&to_at, INT_MIN, INT_MAX, &to) &&
           (dn_json_faults_passed() != earlier || find_frames(tag, export, from, to, spec));
}

static bool read_direction(const dn_json *tag, dn_clip_mode *mode) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};
    static const dn_clip_mode modes[] = {DN_CLIP_LOOP, DN_CLIP_REVERSE, DN_CLIP_PING_PONG,
                                         DN_CLIP_REVERSE_PING_PONG};

    dn_json at = dn_json_member(tag, "direction");
    int index = 0;
    bool is_read = !at.value || dn_json_choice(&at, names, &index);

    *mode = modes[index];
    return is_read;
}

/* Aseprite writes the number as a string, and counts each way of a ping-pong, as passes do. */
static bool read_repeat(const dn_json *tag, int *passes) {
    dn_json at = dn_json_member(tag, "repeat");
    int64_t number = 0;

    if (!json_is_string(at.value)) {
        return !at.value || dn_json_int(&at, 0, INT_MAX, passes);
    }

    if (!dn_string_to_int(json_string_value(at.value), &number) || number < 0 || number > INT_MAX) {
        return dn_json_fail_expecting(&at, "a count of 0 or more");
    }

    *passes = (int)number;
    return true;
}

/* The second "fall" becomes "fall#2". Returns a name for dn_free. `taken` holds every tag's own
 * name and, for each, the number to try next. */
static char *make_up_name(const char *wanted, dn_id_map *taken) {
    uint64_t key = dn_id_hash(wanted) | (*wanted == '\0');
    uintptr_t number = (uintptr_t)dn_id_map_get(taken, key);
    char *name = NULL;

    do {
        dn_free(name);
        name = dn_string_format("%s#%d", wanted, (int)++number);
    } while (dn_id_map_get(taken, dn_id_hash(name)));

    dn_id_map_put(taken, key, (void *)number);
    return name;
}

static bool add_tag(const dn_json *tag, dn_id_map *taken, const dn_export *export) {
    dn_json name = dn_json_member(tag, "name");
    dn_clips *set = export->set;
    dn_clip_spec spec = {.name = ""};
    size_t earlier = dn_json_faults_passed();
    char *made_up = NULL;

    if (!dn_json_expect_object(tag) || !dn_json_go_on(tag, dn_json_string(&name, &spec.name)) ||
        !dn_json_go_on(tag, read_range(tag, export, &spec)) ||
        !dn_json_go_on(tag, read_direction(tag, &spec.mode)) ||
        !dn_json_go_on(tag, read_repeat(tag, &spec.passes))) {
        return false;
    }

    if (dn_json_faults_passed() != earlier) {
        dn_clips_add_stand_in(set, spec.name);
        return true;
    }

    if (spec.count == 0) {
        return true;
    }

    if (!*spec.name || dn_clips_find(set, dn_id_hash(spec.name))) {
        made_up = make_up_name(spec.name, taken);
        DN_WARN_AT(tag, "the tag \"%s\" has %s, so its clip is \"%s\"", spec.name,
                   *spec.name ? "the name of an earlier one" : "no name", made_up);
        spec.name = made_up;
    }

    bool added = dn_clips_add(set, &spec) || dn_json_fail_here(tag);
    dn_free(made_up);
    return added;
}

static bool add_tags(const dn_export *export) {
    const dn_json *tags = &export->tags;
    size_t count = json_array_size(tags->value);
    dn_id_map taken = {0};
    bool added = dn_json_go_on(tags, !tags->value || dn_json_expect_array(tags));

    for (size_t i = 0; i < count; i++) {
        json_t *name = json_object_get(json_array_get(tags->value, i), "name");

        if (json_string_length(name) > 0) {
            dn_id_map_put(&taken, dn_id_hash(json_string_value(name)), (void *)1);
        }
    }

    for (size_t i = 0; added && i < count; i++) {
        dn_json tag = dn_json_item(tags, i);
        added = dn_json_go_on(tags, add_tag(&tag, &taken, export));
    }

    dn_id_map_free(&taken);
    return added;
}

bool dn_export_read_tags(dn_export *export) {
    dn_clips *set = export->set;

    if (!add_tags(export)) {
        return false;
    }

    /* A sheet with tags can do without this one, if its name is taken or it is too long. */
    dn_clip_spec all = {
        .name = DN_WHOLE_SHEET_CLIP, .frames = set->sheet, .count = (int)arrlen(set->sheet)};
    return dn_clips_add(set, &all) || set->clips || dn_json_fail_here(export->frames.parent);
}
