/* Clip sets: the asset kind "clips". A set names the animations of one sprite sheet, and any number
 * of animators share it. A NAME.clips.json file, or the JSON of Aseprite or TexturePacker, needs no
 * call here, because its ID loads it on first use; docs/animation.md has the formats. This makes a
 * set in code:
 *
 *     dn_id crab = dn_clips_define(assets, &(dn_clip_grid_desc){
 *         .name = "crab", .image = "art/crab.png", .cell = {32, 32},
 *         DN_CLIPS({"walk", .count = 6, .ms = 90},
 *                  {"die", .row = 1, .count = 4, .mode = DN_CLIP_ONCE})});
 */
#ifndef DUNLIN_CLIPS_H
#define DUNLIN_CLIPS_H

#include "dunlin/draw.h"
#include "dunlin/resource.h"

DN_BEGIN_API

typedef enum dn_clip_mode {
    DN_CLIP_LOOP = 0,              /* 0 1 2 0 1 2 */
    DN_CLIP_ONCE = 1,              /* 0 1 2, and holds the last frame */
    DN_CLIP_REVERSE = 2,           /* 2 1 0 2 1 0 */
    DN_CLIP_PING_PONG = 3,         /* 0 1 2 1 0 1 */
    DN_CLIP_REVERSE_PING_PONG = 4, /* 2 1 0 1 2 1 */
} dn_clip_mode;

/* Posts a dn_frame_reached whenever the clip enters a frame. */
typedef struct dn_frame_event_desc {
    const char *name;
    int frame; /* a position in the clip, from zero */
} dn_frame_event_desc;

/* Cells are numbered from the start of `row`, to the right and then down. */
typedef struct dn_clip_desc {
    const char *name;
    int row;
    int first; /* the first frame's cell */
    int count; /* of frames */
    float ms;  /* of every frame; default 100 */

    const int *cells;       /* instead of `first`: each frame's cell */
    const float *durations; /* instead of `ms`: each frame's milliseconds */

    dn_clip_mode mode;
    int passes; /* finishes after going from one end to the other so often; zero never does */
    const dn_frame_event_desc *events; /* see DN_FRAME_EVENTS; ends with one that has no name */

    /* Instead of cells, a file for each frame: `count` paths, or a pattern such as "walk_##.png",
     * whose # signs take the numbers from `first` on, or those in `cells`. */
    const char *const *files;
    const char *pattern;
} dn_clip_desc;

typedef struct dn_clip_grid_desc {
    const char *name;  /* required; the ID is dn_asset(name) */
    const char *image; /* a texture's path or alias; needless if every clip names its files */
    dn_vec2 cell;      /* its size in pixels */
    dn_vec2 pivot;     /* in pixels from a cell's top left; all zero leaves each sprite its own */
    int columns;       /* default: as many as fit the image */
    int margin;        /* pixels around the grid */
    int spacing;       /* pixels between cells */
    const dn_clip_desc *clips; /* see DN_CLIPS; ends with one that has no name */
    const char *sheet; /* TexturePacker's JSON, if the clips' files have been packed into one */
} dn_clip_grid_desc;

#define DN_CLIPS(...) .clips = DN_ARRAY(dn_clip_desc, __VA_ARGS__, {.name = NULL})
#define DN_FRAME_EVENTS(...) .events = DN_ARRAY(dn_frame_event_desc, __VA_ARGS__, {.name = NULL})

/* Cuts clips from a grid, or gathers them from files, and returns the set's ID, or zero if the
 * description is refused. The set lasts as long as any dn_assets that has used it. Defining a name
 * again replaces its set, but another scene that defined it keeps its own. */
dn_id dn_clips_define(dn_assets *assets, const dn_clip_grid_desc *desc);

/* Gives a clip's first frame as an image at the origin, with the set's pivot or else centred: for
 * an icon, or the ghost of what is about to be built. A NULL clip is the set's first. Fails,
 * leaving an image that draws nothing, if the set does not load or has no such clip. */
bool dn_clips_get_image(dn_assets *assets, dn_id clips, const char *clip, dn_image *image);

/* A slice of an Aseprite export, as it is in one frame. */
typedef struct dn_sheet_slice {
    dn_rect bounds; /* in pixels from the frame's pivot, which is where its entity is */
    dn_vec2 pivot;  /* the slice's own, in pixels from its top left */

    /* Its picture, with borders if it has a nine-slice centre. The texture is zero if trimming has
     * left nothing of it. */
    dn_nine_slice image;
} dn_sheet_slice;

/* `frame` counts the sheet's frames from zero. Fails, leaving the slice all zero, if the set has no
 * such slice or the slice is absent from that frame. */
bool dn_clips_get_slice(dn_assets *assets, dn_id clips, const char *name, int frame,
                        dn_sheet_slice *slice);

DN_END_API

#endif
