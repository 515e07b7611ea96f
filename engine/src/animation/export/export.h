/* Reads the JSON that an art tool exports beside a sprite sheet: TexturePacker's, and Aseprite's,
 * which adds durations, tags and slices to it. docs/aseprite.md and docs/animation.md have the
 * rules. Keys that are not used are ignored, since the tools keep adding them.
 *
 *   export.c     the order of the steps, and the frames
 *   image.c      finding the sheet's image
 *   names.c      frames' names, which hold what the rest of the file leaves out
 *   timeline.c   which frames of Aseprite's timeline the sheet holds
 *   slices.c     Aseprite's slices, and the pivot that one may give
 *   tags.c       a clip for each of Aseprite's tags
 *   packed.c     clips for a packer's frames, which have only their names
 */
#ifndef DUNLIN_ANIMATION_EXPORT_EXPORT_H
#define DUNLIN_ANIMATION_EXPORT_EXPORT_H

#include "animation/clips.h"
#include "data/json.h"
#include "dunlin/log.h"

/* Frames of the sheet, in a row, that are what was exported of a stretch of the timeline. */
typedef struct dn_export_run {
    int first, count;
    int from, to;
    int tag; /* the one that it was exported for, or -1 */
} dn_export_run;

typedef struct dn_export {
    dn_json meta, frames, tags;
    dn_clips *set;
    dn_vec2 image_size; /* zero if it did not load */
    bool is_packed;     /* it has no timeline */
    bool is_grid;       /* each frame of the timeline was split into cells */
    const char **names; /* of the frames; this and the next are arrays of core/array.h */
    dn_export_run *runs;
    bool may_end_early; /* the names show that frames which a tag lacks were left out */
} dn_export;

/* "walk_007.png" has the stem "walk_", the number 7 and the extension ".png". */
typedef struct dn_frame_name {
    size_t stem_size;
    int number; /* -1 if there is none */
    const char *extension;
} dn_frame_name;

dn_frame_name dn_frame_name_parse(const char *name);

/* As dn_json_parse, but "frames" may repeat a name, and is then read as a list. */
bool dn_export_parse(const dn_load *load, dn_json *root);

bool dn_export_recognize(const dn_json *root);

/* Fails with NULL. */
dn_clips *dn_export_read(dn_json *root, const dn_load *load);

/* Its steps, in order; the frames are read after the image. */
bool dn_export_find_image(const dn_json *meta, const dn_load *load, dn_id *image, dn_vec2 *size);
void dn_export_trace_timeline(dn_export *export);
bool dn_export_read_slices(const dn_json *slices, dn_clips *set);
bool dn_export_read_tags(dn_export *export);
bool dn_export_add_named_clips(dn_export *export);

/* Each reads a member of `object`: {"x", "y"}, {"w", "h"}, or all four. */
bool dn_export_point(const dn_json *object, const char *key, dn_vec2 *point);
bool dn_export_size(const dn_json *object, const char *key, dn_vec2 *size);
bool dn_export_rect(const dn_json *object, const char *key, dn_rect *rect);

/* A member that is a string, or else "". */
const char *dn_export_text(const json_t *object, const char *key);

/* Logs "file: key.path: message" as a warning. Takes what dn_json_fail does. */
#define DN_WARN_AT(at, ...) \
    (dn_fail(__VA_ARGS__), dn_json_fail_here(at), dn_log(DN_LOG_WARNING, "%s", dn_error()))

#endif
