/* Which frames of Aseprite's timeline a sheet holds. Tags and slices count the timeline's frames,
 * but an export may leave some out, repeat them or cut them up, and only the names that Aseprite
 * gives them show it: "hero 3.aseprite", or "hero #walk 0.aseprite" if it exports by tag. */
#include "animation/export/export.h"

#include "core/array.h"
#include "core/min_max.h"
#include "core/string.h"
#include "dunlin/memory.h"

#include <limits.h>
#include <string.h>

/* Faults in the tags are reported later, as they become clips. */
typedef struct tag_span {
    int from, to;
    int namesake; /* the next tag of the same name, or -1 */
} tag_span;

typedef struct tag_list {
    tag_span *spans;
    dn_id_map unused; /* by name, the first tag that has no run yet */
    int last_frame;   /* that any reaches */
} tag_list;

static int frame_in(const json_t *tag, const char *key) {
    double frame = json_number_value(json_object_get(tag, key));
    return frame < 0 ? 0 : frame > DN_SET_FRAME_LIMIT ? DN_SET_FRAME_LIMIT : (int)frame;
}

static tag_list list_tags(const json_t *tags) {
    tag_list list = {dn_alloc((json_array_size(tags) + 1) * sizeof(tag_span)), .last_frame = -1};

    for (size_t i = json_array_size(tags); i-- > 0;) {
        const json_t *tag = json_array_get(tags, i);
        dn_id name = dn_id_hash(dn_export_text(tag, "name")) | 1;

        list.spans[i] = (tag_span){frame_in(tag, "from"), frame_in(tag, "to"),
                                   (int)dn_id_map_get_index(&list.unused, name)};
        list.last_frame = dn_max_int(list.last_frame, list.spans[i].to);
        dn_id_map_put_index(&list.unused, name, i);
    }

    return list;
}

/* The key in `unused` for what lies between a name's last '#' and `end`, or zero. */
static dn_id tag_key(const char *name, const char *end) {
    const char *mark = strrchr(name, '#');
    if (!mark || end <= mark + 1) {
        return 0;
    }

    char *tag = dn_string_format("%.*s", (int)(end - mark - 1), mark + 1);
    dn_id key = dn_id_hash(tag) | 1;

    dn_free(tag);
    return key;
}

/* The frame of a tag that has only one has no number, and the tag's own name may end in one. */
static dn_id tag_named_by(const char *name, const tag_list *tags, int *number) {
    dn_frame_name parts = dn_frame_name_parse(name);
    dn_id whole = tag_key(name, parts.extension);
    ptrdiff_t tag = whole ? dn_id_map_get_index(&tags->unused, whole) : -1;

    if (parts.number < 0 || parts.stem_size == 0 ||
        (tag >= 0 && tags->spans[tag].from == tags->spans[tag].to)) {
        *number = 0;
        return whole;
    }

    *number = parts.number;
    return tag_key(name, name + parts.stem_size - 1);
}

/* Adds the run that starts at a frame, if that names a tag. Returns how many frames it has passed.
 */
static int add_tag_run(dn_export *export, tag_list *tags, int first) {
    int number = 0;
    dn_id key = tag_named_by(export->names[first], tags, &number);
    int tag = key ? (int)dn_id_map_get_index(&tags->unused, key) : -1;
    if (tag < 0) {
        return 1;
    }

    tag_span span = tags->spans[tag];
    dn_export_run run = {first, 0, span.from, span.to, tag};

    for (int i = first, previous = -1; i < arrlen(export->names); i++, run.count++) {
        bool is_same_tag = tag_named_by(export->names[i], tags, &number) == key;
        bool goes_on = export->is_grid ? number >= previous
                                       : number > previous && run.count <= span.to - span.from;

        if (i > first && !(is_same_tag && goes_on)) {
            break;
        }

        export->set->sheet[i].moment = dn_min_int(span.from + number, span.to);
        previous = number;
    }

    if (span.namesake < 0) {
        dn_id_map_remove(&tags->unused, key);
    } else {
        dn_id_map_put_index(&tags->unused, key, (size_t)span.namesake);
    }

    arrput(export->runs, run);
    return run.count;
}

/* A whole timeline may have tags in its names too, but then each tag lies where it says. */
static bool trace_by_tags(dn_export *export, tag_list *tags) {
    bool is_split = tags->last_frame >= arrlen(export->names);

    for (int i = 0; i < arrlen(export->names);) {
        i += add_tag_run(export, tags, i);
    }

    for (size_t i = 0; i < arrlenu(export->runs); i++) {
        const dn_export_run *run = &export->runs[i];
        is_split = is_split || run->first < run->from || run->first + run->count - 1 > run->to;
    }

    return is_split && arrlen(export->runs) > 0;
}

static void trace_by_places(dn_export *export) {
    for (int i = 0, moment = 0; i < arrlen(export->names); i++) {
        moment +=
            i > 0 && !(export->is_grid && strcmp(export->names[i], export->names[i - 1]) == 0);
        export->set->sheet[i].moment = moment;
    }
}

/* Whether the names differ only in a number, which rises as the frames' moments do. */
static bool is_numbered(const dn_export *export) {
    dn_frame_name first = dn_frame_name_parse(export->names[0]);
    const dn_sheet_frame *sheet = export->set->sheet;

    for (int i = 1, previous = first.number; i < arrlen(export->names); i++) {
        dn_frame_name name = dn_frame_name_parse(export->names[i]);

        if (name.stem_size != first.stem_size || strcmp(name.extension, first.extension) != 0 ||
            strncmp(export->names[i], export->names[0], first.stem_size) != 0 ||
            name.number - previous < sheet[i].moment - sheet[i - 1].moment) {
            return false;
        }

        previous = name.number;
    }

    return first.number >= 0 && !strchr(export->names[0], '#');
}

/* Aseprite's own names count from 0, but a chosen format may start anywhere. */
static bool has_default_form(const char *name) {
    dn_frame_name parts = dn_frame_name_parse(name);

    return parts.stem_size > 0 && name[parts.stem_size - 1] == ' ' &&
           name[parts.stem_size] != '0' && *parts.extension;
}

/* Ignore Empty leaves gaps in the numbers. */
static void trace_by_numbers(dn_export *export, const tag_list *tags) {
    int first = dn_frame_name_parse(export->names[0]).number;
    int last = dn_frame_name_parse(arrlast(export->names)).number;
    int last_moment = arrlast(export->set->sheet).moment;

    bool has_gaps = last - first > last_moment;
    bool starts_at_zero = first == 0 || has_default_form(export->names[0]);
    bool tags_fit = tags->last_frame <= last_moment;

    /* Some versions 1.2 moved the tags to suit, and a count from 1 looks like an empty frame 0. */
    bool is_old = strncmp(dn_export_text(export->meta.value, "version"), "1.2.", 4) == 0;
    bool is_in_doubt = !starts_at_zero || (tags_fit && (is_old || (first == 1 && !has_gaps)));

    if (!is_in_doubt) {
        export->may_end_early = true;

        for (int i = 0; i < arrlen(export->names); i++) {
            export->set->sheet[i].moment = dn_frame_name_parse(export->names[i]).number;
        }
    } else if (tags_fit && tags->last_frame >= 0 && (has_gaps || (starts_at_zero && first > 0))) {
        DN_WARN_AT(&export->frames,
                   "numbers are missing from the names \"%s\" to \"%s\", so tags may be on the "
                   "wrong frames; export without Ignore Empty (--ignore-empty), and number the "
                   "frames from 0",
                   export->names[0], arrlast(export->names));
    }
}

/* "hero (body) 0.aseprite" and "hero (hat) 3.aseprite" first differ within the brackets. */
static bool differ_in_layer(const char *first, const char *last) {
    bool in_brackets = false;

    for (; *first && *first == *last; first++, last++) {
        in_brackets = *first == '(' || (in_brackets && *first != ')');
    }

    /* Numbered files, such as "walk (1).png", are frames. */
    return in_brackets && strstr(first, ") ") && strstr(last, ") ");
}

void dn_export_trace_timeline(dn_export *export) {
    tag_list tags = list_tags(export->tags.value);

    if (differ_in_layer(export->names[0], arrlast(export->names))) {
        DN_WARN_AT(
            &export->frames,
            "\"%s\" and \"%s\" are of different layers, and clips show one at a time; export "
            "without Split Layers",
            export->names[0], arrlast(export->names));
    }

    if (!trace_by_tags(export, &tags)) {
        arrclear(export->runs);
        arrput(export->runs, ((dn_export_run){0, (int)arrlen(export->names), 0, INT_MAX, -1}));
        trace_by_places(export);

        if (is_numbered(export)) {
            trace_by_numbers(export, &tags);
        }
    }

    dn_free(tags.spans);
    dn_id_map_free(&tags.unused);
}
