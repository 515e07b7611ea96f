/* Frame animation: showing the pictures of a sprite sheet in turn.
 *
 * A clip is a list of frames with their durations, and a set of clips is an asset. An entity's
 * animator names a set and a clip, and holds how far it has played. In each step a system adds the
 * time, posts the events of the frames that it passes, and copies the frame to the entity's
 * sprite. A set does not change once built, so any thread may read it. Arrays are those of
 * core/array.h.
 *
 *   clips_file.c, export/     reading a set from NAME.clips.json or from an art tool's export
 *   clips_grid.c              taking frames from a grid, from files or from a sheet by name
 *   clips.c                   checking each clip and adding it to a set
 *   animator.c, playback.c    the component, and moving it through a clip
 *   system.c                  the systems and hooks that do so for a registry
 *   slices.c                  a set's named areas and still pictures, for a game to ask for
 */
#ifndef DUNLIN_ANIMATION_CLIPS_H
#define DUNLIN_ANIMATION_CLIPS_H

#include "core/id_map.h"
#include "core/module.h"
#include "dunlin/clips.h"

#define DN_CLIPS_KIND "clips"
#define DN_WHOLE_SHEET_CLIP "all"

enum {
    DN_CLIP_FRAME_LIMIT = 4096,   /* in one clip */
    DN_CLIP_LIMIT = 4096,         /* in one set */
    DN_SET_FRAME_LIMIT = 1 << 20, /* in all of its clips */
    DN_SHEET_FRAME_LIMIT = 65536, /* in an export, as in Aseprite, or from files */
    DN_CLIP_DEFAULT_MS = 100
};

/* One picture of a sheet. Its cell is the box that it was drawn in, before any trimming. */
typedef struct dn_sheet_frame {
    int number; /* in the sheet */
    int moment; /* its frame on Aseprite's timeline, which tags and slices count */
    dn_id texture;
    dn_rect source; /* in texels */
    dn_vec2 offset; /* of `source`, from the cell's top left */
    dn_vec2 pivot;  /* likewise */
    double ms;
} dn_sheet_frame;

/* A named area of the cell, from one moment on. */
typedef struct dn_slice {
    dn_id name;
    int from_frame;
    dn_rect bounds;
    dn_rect center; /* for nine-slice drawing, within `bounds`; all zero is none */
    dn_vec2 pivot;  /* within `bounds` */
} dn_slice;

typedef struct dn_frame_event {
    dn_id name;
    int frame;
} dn_frame_event;

typedef struct dn_clip_frame {
    dn_id texture;
    dn_rect source;
    dn_vec2 pivot; /* as a sprite has it: a share of `source`, and perhaps outside it */
    double seconds;
    int number;
    bool has_events;
} dn_clip_frame;

typedef struct dn_clip {
    dn_id name;
    bool sets_pivot;
    dn_clip_frame *frames;
    int count;
    int passes; /* zero is endless */
    bool starts_reversed;
    bool bounces;
    dn_frame_event *events;

    /* After a lap, a clip is at the same frame, going the same way. */
    double lap_seconds;
    int lap_passes;
} dn_clip;

typedef struct dn_clips {
    dn_id texture;   /* of an export's sheet */
    bool sets_pivot; /* for the clips that are added; needed if any frame is trimmed */
    dn_clip *clips;  /* the first is the default */
    int frame_count; /* in all of them */
    dn_id_map clips_by_name;
    dn_slice *slices;
    dn_sheet_frame *sheet; /* every frame, if the set came from an art tool */
    dn_id *frame_names;    /* likewise */
    dn_id_map frames_by_name;
} dn_clips;

typedef struct dn_grid {
    dn_clip_grid_desc desc; /* with `columns` filled in */
    dn_vec2 image_size;     /* zero if the image did not load */
    dn_assets *assets;
    const dn_clips *sheet; /* NULL if the names of frames are those of files */
    const dn_load *load;   /* of the file that those are relative to, or NULL */
} dn_grid;

typedef struct dn_clip_spec {
    const char *name;
    const dn_sheet_frame *frames;
    int count;
    dn_clip_mode mode;
    int passes;
    const dn_frame_event_desc *events; /* NULL, or ends with one that has no name */
    bool sets_pivot;                   /* even if the set does not */
} dn_clip_spec;

/* How often a lap shows a frame. */
static inline int dn_clip_visits(const dn_clip *clip, int frame) {
    return clip->bounces && frame > 0 && frame < clip->count - 1 ? 2 : 1;
}

/* As data files spell dn_clip_mode. */
extern const char *const dn_clip_mode_names[];

dn_clips *dn_clips_create(dn_id texture, bool sets_pivot);
void dn_clips_destroy(dn_clips *set);

/* Copies a clip into a set. Fails, saying why, if it could not be played. */
bool dn_clips_add(dn_clips *set, const dn_clip_spec *spec);

/* Keeps the name of a clip that a check has faulted, so that a prefab that plays it is not blamed.
 */
void dn_clips_add_stand_in(dn_clips *set, const char *name);

/* Copies the frame of an export that has a name. Fails with the nearest. */
bool dn_clips_get_frame(const dn_clips *set, const char *name, dn_sheet_frame *frame);

/* Zero finds the default clip. Returns NULL, without setting dn_error, if there is none. */
const dn_clip *dn_clips_find(const dn_clips *set, dn_id name);

/* Fails with the nearest name that the set has. */
bool dn_clips_fail_unknown(const dn_clips *set, const char *name);

/* The latest slice of a name to have started by a moment, or NULL. */
const dn_slice *dn_clips_slice(const dn_clips *set, dn_id name, int moment);

/* Checks a grid against its image, if it has one, ignoring `name` and `clips`. */
bool dn_grid_init(dn_grid *grid, dn_assets *assets, const dn_clip_grid_desc *desc);

/* Finds one clip's frames and adds it to a set. */
bool dn_grid_add_clip(const dn_grid *grid, const dn_clip_desc *clip, dn_clips *set);

/* Reads NAME.clips.json files, and art tools' exports. */
extern const dn_loader_desc dn_clips_loader;

extern const dn_module dn_animation_module;

#endif
