/* Reads NAME.clips.json, whose format is in docs/animation.md. */
#include "animation/clips.h"

#include "animation/export/export.h"
#include "core/array.h"
#include "core/path.h"
#include "data/json.h"

#include <limits.h>

enum {
    FORMAT_VERSION = 1
};

static const char *const root_keys[] = {
    "version", "image", "cell", "pivot", "columns", "margin", "spacing", "sheet", "clips", NULL,
};

static const char *const clip_keys[] = {
    "row", "first", "count", "frames", "files", "pattern", "ms", "mode", "passes", "events", NULL,
};

static const char *const event_keys[] = {"frame", "name", NULL};

/* A clip's description, and the arrays that it will point to. */
typedef struct clip_draft {
    dn_clip_desc desc;
    const dn_clips *sheet; /* that its files were packed into, or NULL */
    int *cells;
    const char **files;
    float *durations;
    dn_frame_event_desc *events;
} clip_draft;

static bool read_optional_int(const dn_json *object, const char *key, int low, int *value) {
    dn_json member = dn_json_member(object, key);
    return dn_json_go_on(object, !member.value || dn_json_int(&member, low, INT_MAX, value));
}

static bool read_vec2(const dn_json *at, dn_vec2 *value) {
    static const dn_field field = {.name = "", .size = sizeof(dn_vec2), .kind = DN_KIND_VEC2};
    return dn_json_read_field(at, &field, value);
}

/* The name is looked up here as well, so that a check reports each one that is wrong. */
static bool read_file_name(const dn_json *item, clip_draft *draft) {
    const char **name = arraddnptr(draft->files, 1);
    dn_sheet_frame frame;

    return dn_json_string(item, name) &&
           (!draft->sheet || dn_clips_get_frame(draft->sheet, *name, &frame) ||
            dn_json_fail_here(item));
}

/* Of cells, or of files. */
static bool read_frame_list(const dn_json *frames, bool has_names, clip_draft *draft) {
    if (!dn_json_expect_array(frames)) {
        return false;
    }

    size_t count = json_array_size(frames->value);
    if (count < 1 || count > DN_CLIP_FRAME_LIMIT) {
        return dn_json_fail(frames, "a clip needs 1 to %d frames", DN_CLIP_FRAME_LIMIT);
    }

    draft->desc.count = (int)count;

    for (size_t i = 0; i < count; i++) {
        dn_json item = dn_json_item(frames, i);
        bool is_read = has_names ? read_file_name(&item, draft)
                                 : dn_json_int(&item, 0, INT_MAX, arraddnptr(draft->cells, 1));

        if (!dn_json_go_on(frames, is_read)) {
            return false;
        }
    }

    return true;
}

static bool read_cells(const dn_json *clip, clip_draft *draft) {
    dn_json frames = dn_json_member(clip, "frames");
    dn_json files = dn_json_member(clip, "files");
    dn_json count = dn_json_member(clip, "count");
    dn_json first = dn_json_member(clip, "first");

    if (files.value) {
        return dn_json_has_keys(clip, "frames|count|first|row|pattern")
                   ? dn_json_fail(&files, "names every frame, so the clip takes no \"frames\", "
                                          "\"count\", \"first\", \"row\" or \"pattern\"")
                   : read_frame_list(&files, true, draft);
    }

    if (frames.value && !count.value && !first.value) {
        return read_frame_list(&frames, false, draft);
    }

    if (!frames.value && !count.value &&
        (dn_json_is_misspelt(&frames, NULL, clip_keys) ||
         dn_json_is_misspelt(&files, NULL, clip_keys) ||
         dn_json_is_misspelt(&count, NULL, clip_keys))) {
        return true;
    }

    if (frames.value || !count.value) {
        return dn_json_fail(clip, "give either \"frames\", or \"count\" and perhaps \"first\"");
    }

    return dn_json_go_on(clip, dn_json_int(&count, 1, DN_CLIP_FRAME_LIMIT, &draft->desc.count)) &&
           read_optional_int(clip, "first", 0, &draft->desc.first);
}

static bool read_durations(const dn_json *clip, clip_draft *draft) {
    static const dn_field field = {.name = "ms", .size = sizeof(float), .kind = DN_KIND_FLOAT};

    dn_json ms = dn_json_member(clip, "ms");
    bool is_list = json_is_array(ms.value);
    size_t count = (size_t)draft->desc.count;
    size_t given = is_list ? json_array_size(ms.value) : ms.value != NULL;

    if (is_list && count > 0 && given != count) {
        return dn_json_fail(&ms, "%zu durations for %zu frames", given, count);
    }

    for (size_t i = 0; i < given; i++) {
        dn_json item = is_list ? dn_json_item(&ms, i) : ms;
        float duration = 0;

        if (!dn_json_go_on(clip, dn_json_read_field(&item, &field, &duration))) {
            return false;
        }

        for (size_t k = 0; k < (is_list ? 1 : count); k++) {
            arrput(draft->durations, duration);
        }
    }

    return true;
}

static bool read_event(const dn_json *at, clip_draft *draft) {
    dn_json name = dn_json_member(at, "name");
    dn_json frame = dn_json_member(at, "frame");
    int frames = draft->desc.count > 0 ? draft->desc.count : DN_CLIP_FRAME_LIMIT;
    dn_frame_event_desc event = {.name = NULL};

    bool is_read = dn_json_expect_keys(at, event_keys) &&
                   dn_json_go_on(at, dn_json_is_misspelt(&name, NULL, event_keys) ||
                                         dn_json_string(&name, &event.name)) &&
                   (dn_json_is_misspelt(&frame, NULL, event_keys) ||
                    dn_json_int(&frame, 0, frames - 1, &event.frame));

    arrput(draft->events, event);
    return is_read;
}

static bool read_events(const dn_json *clip, clip_draft *draft) {
    dn_json events = dn_json_member(clip, "events");
    if (events.value && !dn_json_expect_array(&events)) {
        return false;
    }

    for (size_t i = 0; i < json_array_size(events.value); i++) {
        dn_json item = dn_json_item(&events, i);

        if (!dn_json_go_on(clip, read_event(&item, draft))) {
            return false;
        }
    }

    arrput(draft->events, (dn_frame_event_desc){.name = NULL});
    return true;
}

/* In a check, the draft's count stays zero if the clip does not say what it is. */
static bool read_draft(const dn_json *clip, clip_draft *draft) {
    dn_json mode = dn_json_member(clip, "mode");
    dn_json pattern = dn_json_member(clip, "pattern");
    int mode_index = DN_CLIP_LOOP;

    bool is_read =
        dn_json_expect_keys(clip, clip_keys) &&
        read_optional_int(clip, "row", 0, &draft->desc.row) &&
        read_optional_int(clip, "passes", 0, &draft->desc.passes) &&
        dn_json_go_on(clip,
                      !mode.value || dn_json_choice(&mode, dn_clip_mode_names, &mode_index)) &&
        dn_json_go_on(clip, !pattern.value || dn_json_string(&pattern, &draft->desc.pattern)) &&
        dn_json_go_on(clip, read_cells(clip, draft)) &&
        dn_json_go_on(clip, read_durations(clip, draft)) && read_events(clip, draft);

    draft->desc.mode = (dn_clip_mode)mode_index;
    draft->desc.cells = draft->cells;
    draft->desc.files = draft->files;
    draft->desc.durations = draft->durations;
    draft->desc.events = draft->events;
    return is_read;
}

/* `grid` is NULL if a check has faulted it. */
static bool read_clip(const dn_json *clip, const dn_grid *grid, dn_clips *set) {
    clip_draft draft = {.desc.name = clip->key, .sheet = grid ? grid->sheet : NULL};
    size_t earlier = dn_json_faults_passed();
    bool goes_on = dn_json_go_on(clip, read_draft(clip, &draft));

    if (goes_on && grid && dn_json_faults_passed() == earlier) {
        goes_on = dn_json_go_on(clip, dn_grid_add_clip(grid, &draft.desc, set) ||
                                          dn_json_fail_here(clip));
    }

    if (goes_on && (!grid || dn_json_faults_passed() != earlier)) {
        dn_clips_add_stand_in(set, clip->key);
    }

    arrfree(draft.cells);
    arrfree(draft.files);
    arrfree(draft.durations);
    arrfree(draft.events);
    return goes_on;
}

static bool read_clips(const dn_json *root, const dn_grid *grid, dn_clips *set) {
    dn_json clips = dn_json_member(root, "clips");
    if (dn_json_is_misspelt(&clips, NULL, root_keys)) {
        return true;
    }

    if (!dn_json_expect_object(&clips)) {
        return false;
    }

    for (void *at = json_object_iter(clips.value); at;
         at = json_object_iter_next(clips.value, at)) {
        dn_json clip = dn_json_member(&clips, json_object_iter_key(at));

        if (!read_clip(&clip, grid, set)) {
            return false;
        }
    }

    return json_object_size(clips.value) > 0 ||
           dn_json_fail(&clips, "a set needs at least one clip");
}

/* A path from the file's folder. `asset` becomes its name in the asset folder. */
static bool read_path(const dn_json *at, const char *file, const char *what, const char **asset) {
    char path[DN_PATH_SIZE];
    const char *name = "";

    if (!dn_json_string(at, &name)) {
        return false;
    }

    if (!*name) {
        return dn_json_fail(at, "expected the path of %s", what);
    }

    if (!dn_path_beside(file, name, path)) {
        return dn_json_fail_here(at);
    }

    *asset = dn_id_name(dn_asset(path));
    return true;
}

/* Not if its clips name their frames. One that then fails to is faulted by itself. */
static bool needs_grid(const dn_json *root) {
    bool names_frames = false;
    const char *name;
    json_t *clip;

    json_object_foreach (json_object_get(root->value, "clips"), name, clip) {
        names_frames = names_frames || dn_json_has_keys(&(dn_json){.value = clip}, "files|pattern");
    }

    return dn_json_has_keys(root, "image|cell") ||
           !(names_frames || dn_json_has_keys(root, "sheet"));
}

static bool read_grid(const dn_json *root, const char *file, dn_clip_grid_desc *desc) {
    dn_json image = dn_json_member(root, "image");
    dn_json sheet = dn_json_member(root, "sheet");
    dn_json cell = dn_json_member(root, "cell");
    dn_json pivot = dn_json_member(root, "pivot");
    bool has_grid = needs_grid(root);

    return dn_json_expect_keys(root, root_keys) &&
           dn_json_go_on(root, !has_grid || dn_json_is_misspelt(&image, NULL, root_keys) ||
                                   read_path(&image, file, "an image", &desc->image)) &&
           dn_json_go_on(root, !has_grid || dn_json_is_misspelt(&cell, NULL, root_keys) ||
                                   read_vec2(&cell, &desc->cell)) &&
           dn_json_go_on(root,
                         !sheet.value || read_path(&sheet, file, "a sheet's JSON", &desc->sheet)) &&
           dn_json_go_on(root, !pivot.value || read_vec2(&pivot, &desc->pivot)) &&
           read_optional_int(root, "columns", 1, &desc->columns) &&
           read_optional_int(root, "margin", 0, &desc->margin) &&
           read_optional_int(root, "spacing", 0, &desc->spacing);
}

/* A set can do without its image, but is then no match for the version that is in use. */
static bool expect_image(const dn_json *root, const dn_load *load, const char *path) {
    dn_json image = dn_json_member(root, "image");

    return !load->replaces || !path || dn_assets_require(load->assets, "texture", dn_asset(path)) ||
           dn_json_fail_here(&image);
}

static dn_clips *read_set(dn_json *root, const dn_load *load) {
    dn_clip_grid_desc desc = {.name = load->name};
    dn_grid grid;

    root->can_go_on = true;

    if (!dn_json_version(root, FORMAT_VERSION, NULL)) {
        return NULL;
    }

    size_t earlier = dn_json_faults_passed();
    if (!read_grid(root, load->name, &desc) || !expect_image(root, load, desc.image)) {
        return NULL;
    }

    if (dn_json_faults_passed() == earlier &&
        !dn_json_go_on(root, dn_grid_init(&grid, load->assets, &desc) || dn_json_fail_here(root))) {
        return NULL;
    }

    grid.load = load;

    bool has_grid = dn_json_faults_passed() == earlier;
    bool has_pivot = dn_json_member(root, "pivot").value != NULL;
    dn_clips *set = dn_clips_create(dn_asset(desc.image), has_pivot);

    /* Without a grid to load it, a check would not see that the image is missing. */
    if (!has_grid && desc.image) {
        dn_assets_require(load->assets, "texture", dn_asset(desc.image));
    }

    if (!dn_json_go_on(root, read_clips(root, has_grid ? &grid : NULL, set))) {
        dn_clips_destroy(set);
        return NULL;
    }

    return set;
}

static void *create(const dn_load *load) {
    dn_json root;
    if (!dn_export_parse(load, &root)) {
        return NULL;
    }

    dn_clips *set =
        dn_export_recognize(&root) ? dn_export_read(&root, load) : read_set(&root, load);
    dn_json_free(&root);
    return set;
}

static void destroy(void *set, void *user) {
    (void)user;
    dn_clips_destroy(set);
}

/* It has no clips, so it animates nothing. */
static dn_clips placeholder;

const dn_loader_desc dn_clips_loader = {
    .kind = DN_CLIPS_KIND,
    .suffixes = ".clips.json .aseprite.json .ase.json",
    .json_keys = "frames meta|image cell|clips cell|clips sheet",
    .create = create,
    .destroy = destroy,
    .placeholder = &placeholder,
};
