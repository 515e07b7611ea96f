/* A set of clips: checking a clip and adding it, and finding clips and slices by name. */
#include "animation/clips.h"

#include "core/array.h"
#include "core/suggest.h"
#include "dunlin/log.h"

/* A microsecond and a day. Within these, every frame counts for something in a lap's length. */
#define SHORTEST_MS 0.001
#define LONGEST_MS 86400000.0

const char *const dn_clip_mode_names[] = {
    "loop", "once", "reverse", "ping_pong", "reverse_ping_pong", NULL,
};

dn_clips *dn_clips_create(dn_id texture, bool sets_pivot) {
    dn_clips *set = dn_alloc(sizeof *set);
    set->texture = texture;
    set->sets_pivot = sets_pivot;
    return set;
}

void dn_clips_destroy(dn_clips *set) {
    for (size_t i = 0; i < arrlenu(set->clips); i++) {
        arrfree(set->clips[i].frames);
        arrfree(set->clips[i].events);
    }

    arrfree(set->clips);
    dn_id_map_free(&set->clips_by_name);
    arrfree(set->slices);
    arrfree(set->sheet);
    arrfree(set->frame_names);
    dn_id_map_free(&set->frames_by_name);
    dn_free(set);
}

static bool check_durations(const dn_clip_spec *spec) {
    double total = 0;

    for (int i = 0; i < spec->count; i++) {
        double ms = spec->frames[i].ms;

        if (!(ms == 0 || (ms >= SHORTEST_MS && ms <= LONGEST_MS))) {
            return dn_fail("frame %d lasts %g ms; it must be 0, or from %g to %.0f", i, ms,
                           SHORTEST_MS, LONGEST_MS);
        }

        total += ms;
    }

    return total > 0 || dn_fail("every frame lasts 0 ms; at least one must take time");
}

static bool check_events(const dn_clip_spec *spec) {
    for (const dn_frame_event_desc *event = spec->events; event && event->name; event++) {
        if (!*event->name) {
            return dn_fail("an event needs a name");
        }

        if (event->frame < 0 || event->frame >= spec->count) {
            return dn_fail("the event \"%s\" is on frame %d, but the frames are 0 to %d",
                           event->name, event->frame, spec->count - 1);
        }
    }

    return true;
}

static bool check_spec(const dn_clips *set, const dn_clip_spec *spec) {
    if (!spec->name || !*spec->name) {
        return dn_fail("a clip needs a name");
    }

    if (dn_clips_find(set, dn_id_hash(spec->name))) {
        return dn_fail("another clip has this name");
    }

    if (arrlen(set->clips) == DN_CLIP_LIMIT) {
        return dn_fail("a set holds at most %d clips", DN_CLIP_LIMIT);
    }

    if (spec->count < 1 || spec->count > DN_CLIP_FRAME_LIMIT) {
        return dn_fail("a clip needs 1 to %d frames, not %d", DN_CLIP_FRAME_LIMIT, spec->count);
    }

    if (set->frame_count + spec->count > DN_SET_FRAME_LIMIT) {
        return dn_fail("a set's clips hold at most %d frames in all", DN_SET_FRAME_LIMIT);
    }

    if ((unsigned)spec->mode > DN_CLIP_REVERSE_PING_PONG) {
        return dn_fail("%d is not a mode", (int)spec->mode);
    }

    if (spec->passes < 0 || (spec->mode == DN_CLIP_ONCE && spec->passes > 1)) {
        return dn_fail("a clip in the mode \"%s\" cannot make %d passes",
                       dn_clip_mode_names[spec->mode], spec->passes);
    }

    return check_durations(spec) && check_events(spec);
}

static float share_of(float length, float whole) {
    return whole > 0 ? length / whole : 0;
}

static dn_clip_frame frame_from(const dn_sheet_frame *frame) {
    dn_vec2 pivot = dn_vec2_sub(frame->pivot, frame->offset);

    return (dn_clip_frame){
        .texture = frame->texture,
        .source = frame->source,
        .pivot = {share_of(pivot.x, frame->source.w), share_of(pivot.y, frame->source.h)},
        .seconds = frame->ms / 1000,
        .number = frame->number,
    };
}

bool dn_clips_add(dn_clips *set, const dn_clip_spec *spec) {
    if (!check_spec(set, spec)) {
        return false;
    }

    dn_clip_mode mode = spec->mode;
    bool bounces =
        (mode == DN_CLIP_PING_PONG || mode == DN_CLIP_REVERSE_PING_PONG) && spec->count > 1;

    dn_clip clip = {
        .name = dn_id_of(spec->name),
        .sets_pivot = set->sets_pivot || spec->sets_pivot,
        .count = spec->count,
        .passes = mode == DN_CLIP_ONCE ? 1 : spec->passes,
        .starts_reversed = mode == DN_CLIP_REVERSE || mode == DN_CLIP_REVERSE_PING_PONG,
        .bounces = bounces,
        .lap_passes = bounces ? 2 : 1,
    };
    arrsetlen(clip.frames, (size_t)clip.count);

    for (int i = 0; i < clip.count; i++) {
        clip.frames[i] = frame_from(&spec->frames[i]);
        clip.lap_seconds += clip.frames[i].seconds * dn_clip_visits(&clip, i);
    }

    for (const dn_frame_event_desc *event = spec->events; event && event->name; event++) {
        arrput(clip.events, ((dn_frame_event){dn_id_of(event->name), event->frame}));
        clip.frames[event->frame].has_events = true;
    }

    dn_id_map_put_index(&set->clips_by_name, clip.name, arrlenu(set->clips));
    arrput(set->clips, clip);
    set->frame_count += clip.count;
    return true;
}

void dn_clips_add_stand_in(dn_clips *set, const char *name) {
    dn_sheet_frame frame = {.ms = DN_CLIP_DEFAULT_MS};

    dn_clips_add(set, &(dn_clip_spec){.name = name, .frames = &frame, .count = 1});
}

bool dn_clips_get_frame(const dn_clips *set, const char *name, dn_sheet_frame *frame) {
    ptrdiff_t index = *name ? dn_id_map_get_index(&set->frames_by_name, dn_id_hash(name)) : -1;
    if (index >= 0) {
        *frame = set->sheet[index];
        return true;
    }

    dn_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < arrlenu(set->frame_names); i++) {
        dn_suggest(&suggestion, dn_id_name(set->frame_names[i]));
    }

    return dn_fail_unknown("frame", &suggestion);
}

const dn_clip *dn_clips_find(const dn_clips *set, dn_id name) {
    ptrdiff_t index = name == 0 ? 0 : dn_id_map_get_index(&set->clips_by_name, name);
    return index >= 0 && set->clips ? &set->clips[index] : NULL;
}

bool dn_clips_fail_unknown(const dn_clips *set, const char *name) {
    dn_suggestion suggestion = {.word = name};

    for (size_t i = 0; i < arrlenu(set->clips); i++) {
        dn_suggest(&suggestion, dn_id_name(set->clips[i].name));
    }

    return dn_fail_unknown("clip", &suggestion);
}

const dn_slice *dn_clips_slice(const dn_clips *set, dn_id name, int moment) {
    const dn_slice *latest = NULL;

    for (size_t i = 0; i < arrlenu(set->slices); i++) {
        const dn_slice *slice = &set->slices[i];
        bool applies = slice->name == name && slice->from_frame <= moment;

        if (applies && (!latest || slice->from_frame > latest->from_frame)) {
            latest = slice;
        }
    }

    return latest;
}
