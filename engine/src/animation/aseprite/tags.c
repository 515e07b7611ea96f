/* An export's tags, each of which becomes a clip. */
#include "animation/aseprite/aseprite.h"

#include "core/array.h"
#include "core/id_map.h"
#include "core/string.h"

#include <limits.h>

static const char whole_sheet[] = "all";

static bool read_range(const dn_json *tag, const dn_clips *set, dn_clip_spec *spec) {
    dn_json from_at = dn_json_member(tag, "from");
    dn_json to_at = dn_json_member(tag, "to");
    int last = (int)arrlen(set->sheet) - 1;
    int from = 0;
    int to = 0;

    if (!dn_json_int(&from_at, INT_MIN, INT_MAX, &from) ||
        !dn_json_int(&to_at, INT_MIN, INT_MAX, &to)) {
        return false;
    }

    if (from < 0 || to < from || to > last) {
        return dn_json_fail(
            tag,
            "the tag \"%s\" runs from frame %d to %d, but the sheet has frames 0 to "
            "%d; export every frame, the empty ones too",
            spec->name, from, to, last);
    }

    spec->frames = &set->sheet[from];
    spec->count = to - from + 1;
    return true;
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

static bool add_tag(const dn_json *tag, dn_id_map *taken, dn_clips *set) {
    dn_json name = dn_json_member(tag, "name");
    dn_clip_spec spec = {0};
    char *made_up = NULL;

    if (!dn_json_expect_object(tag) || !dn_json_string(&name, &spec.name) ||
        !read_range(tag, set, &spec) || !read_direction(tag, &spec.mode) ||
        !read_repeat(tag, &spec.passes)) {
        return false;
    }

    if (!*spec.name || dn_clips_find(set, dn_id_hash(spec.name))) {
        made_up = make_up_name(spec.name, taken);
        DN_ASEPRITE_WARN(tag, "the tag \"%s\" has %s, so its clip is \"%s\"", spec.name,
                         *spec.name ? "the name of an earlier one" : "no name", made_up);
        spec.name = made_up;
    }

    bool added = dn_clips_add(set, &spec) || dn_json_fail_here(tag);
    dn_free(made_up);
    return added;
}

static bool add_tags(const dn_json *tags, dn_clips *set) {
    size_t count = json_array_size(tags->value);
    dn_id_map taken = {0};
    bool added = !tags->value || dn_json_expect_array(tags);

    for (size_t i = 0; i < count; i++) {
        json_t *name = json_object_get(json_array_get(tags->value, i), "name");

        if (json_string_length(name) > 0) {
            dn_id_map_put(&taken, dn_id_hash(json_string_value(name)), (void *)1);
        }
    }

    for (size_t i = 0; added && i < count; i++) {
        dn_json tag = dn_json_item(tags, i);
        added = add_tag(&tag, &taken, set);
    }

    dn_id_map_free(&taken);
    return added;
}

bool dn_aseprite_read_tags(const dn_json *tags, dn_clips *set) {
    if (!add_tags(tags, set)) {
        return false;
    }

    /* A sheet with tags can do without this one, if its name is taken or it is too long. */
    dn_clip_spec all = {
        .name = whole_sheet, .frames = set->sheet, .count = (int)arrlen(set->sheet)};
    return dn_clips_add(set, &all) || set->clips || dn_json_fail_here(tags->parent->parent);
}
