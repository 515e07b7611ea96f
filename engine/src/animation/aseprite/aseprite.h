/* Reads the JSON that Aseprite exports beside a sprite sheet. docs/aseprite.md has the rules. Keys
 * that are not used are ignored, since Aseprite keeps adding them. */
#ifndef DUNLIN_ANIMATION_ASEPRITE_ASEPRITE_H
#define DUNLIN_ANIMATION_ASEPRITE_ASEPRITE_H

#include "animation/clips.h"
#include "data/json.h"
#include "dunlin/log.h"

bool dn_aseprite_recognize(const dn_json *root);

/* Fails with NULL. */
dn_clips *dn_aseprite_read(const dn_json *root, const dn_load *load);

/* Its steps, in order; the frames are read after the image. The image's size is zero if it did not
 * load. */
bool dn_aseprite_find_image(const dn_json *meta, const dn_load *load, dn_id *image, dn_vec2 *size);
bool dn_aseprite_read_slices(const dn_json *slices, dn_clips *set);
bool dn_aseprite_read_tags(const dn_json *tags, dn_clips *set);

/* Call it once the steps have found that every tag lies within the frames. */
void dn_aseprite_warn_if_split(const dn_json *frames, const dn_json *tags);

/* Each reads a member of `object`: {"x", "y"}, {"w", "h"}, or all four. */
bool dn_aseprite_point(const dn_json *object, const char *key, dn_vec2 *point);
bool dn_aseprite_size(const dn_json *object, const char *key, dn_vec2 *size);
bool dn_aseprite_rect(const dn_json *object, const char *key, dn_rect *rect);

/* Logs "file: key.path: message" as a warning. Takes what dn_json_fail does. */
#define DN_ASEPRITE_WARN(at, ...) \
    (dn_fail(__VA_ARGS__), dn_json_fail_here(at), dn_log(DN_LOG_WARNING, "%s", dn_error()))

#endif
