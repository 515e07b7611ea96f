/* Finds the frames of described clips: in a grid, in a file each, or by name in a packer's sheet.
 */
#include "animation/clips.h"

#include "core/causes.h"
#include "core/named_numbers.h"
#include "core/path.h"
#include "core/string.h"
#include "dunlin/memory.h"
#include "dunlin/texture.h"

#include <math.h>
#include <string.h>

static bool is_within_texture(double value, double low) {
    return value >= low && value <= DN_TEXTURE_SIDE_LIMIT;
}

static bool check_grid(const dn_clip_grid_desc *desc) {
    if (!is_within_texture(desc->cell.x, 1) || !is_within_texture(desc->cell.y, 1)) {
        return dn_fail("each side of `cell` must be 1 to %d pixels", DN_TEXTURE_SIDE_LIMIT);
    }

    return dn_check_between(DN_NUMBERS({"columns", desc->columns}, {"margin", desc->margin},
                                       {"spacing", desc->spacing}),
                            0, DN_TEXTURE_SIDE_LIMIT);
}

bool dn_grid_init(dn_grid *grid, dn_assets *assets, const dn_clip_grid_desc *desc) {
    *grid = (dn_grid){.desc = *desc, .assets = assets};

    if (!isfinite(desc->pivot.x + desc->pivot.y)) {
        return dn_fail("`pivot` is not finite");
    }

    if (desc->sheet) {
        grid->sheet = dn_assets_require(assets, DN_CLIPS_KIND, dn_asset(desc->sheet));
        if (!grid->sheet) {
            return false;
        }
    }

    if (!desc->image || !*desc->image) {
        return true;
    }

    if (!check_grid(desc)) {
        return false;
    }

    /* Without their image, clips still play and post their events, and sprites show the fault. */
    dn_id texture = dn_asset(desc->image);

    if (dn_assets_require(assets, "texture", texture)) {
        grid->image_size = dn_texture_size(assets, texture);
    }

    if (desc->columns == 0) {
        float width = grid->image_size.x - (float)desc->margin + (float)desc->spacing;
        grid->desc.columns = (int)dn_fmax(width / (desc->cell.x + (float)desc->spacing), 1);
    }

    return true;
}

static bool cut_frame(const dn_grid *grid, int first_row, int64_t index, dn_sheet_frame *frame) {
    const dn_clip_grid_desc *desc = &grid->desc;
    if (!desc->image || !*desc->image) {
        return dn_fail("`image` must name a texture");
    }

    int64_t cell = (int64_t)first_row * desc->columns + index;
    int64_t column = cell % desc->columns;
    int64_t row = cell / desc->columns;

    dn_rect source = {
        (float)desc->margin + (float)column * (desc->cell.x + (float)desc->spacing),
        (float)desc->margin + (float)row * (desc->cell.y + (float)desc->spacing),
        desc->cell.x,
        desc->cell.y,
    };

    dn_vec2 size = grid->image_size;
    if (size.x > 0 && (source.x + source.w > size.x || source.y + source.h > size.y)) {
        return dn_fail("column %lld of row %lld is outside %s, which is %.0fx%.0f",
                       (long long)column, (long long)row, desc->image, size.x, size.y);
    }

    *frame =
        (dn_sheet_frame){.number = (int)cell, .texture = dn_asset(desc->image), .source = source};
    return true;
}

/* A file that is missing plays as the placeholder, unless a whole set is already in use. */
static bool take_frame(const dn_grid *grid, const char *name, dn_sheet_frame *frame) {
    char path[DN_PATH_SIZE];

    if (!name || !*name) {
        return dn_fail("expected a name");
    }

    if (grid->sheet) {
        return dn_clips_get_frame(grid->sheet, name, frame);
    }

    if (grid->load && !dn_path_beside(grid->load->name, name, path)) {
        return false;
    }

    dn_id texture = dn_asset(grid->load ? path : name);
    if (!dn_assets_require(grid->assets, "texture", texture) && grid->load &&
        grid->load->replaces) {
        return false;
    }

    dn_vec2 size = dn_texture_size(grid->assets, texture);

    *frame = (dn_sheet_frame){.texture = texture, .source = {0, 0, size.x, size.y}};
    return true;
}

/* The last run of '#' stands for the number, with zeros in front to fill it. */
static bool take_numbered(const dn_grid *grid, const char *pattern, int64_t number,
                          dn_sheet_frame *frame) {
    const char *last = strrchr(pattern, '#');
    const char *first = last;

    if (!last) {
        return dn_fail("the pattern \"%s\" has no # for the frame's number", pattern);
    }

    while (first > pattern && first[-1] == '#') {
        first--;
    }

    char *name = dn_string_format("%.*s%0*lld%s", (int)(first - pattern), pattern,
                                  (int)(last - first) + 1, (long long)number, last + 1);
    bool is_taken = take_frame(grid, name, frame);

    dn_free(name);
    return is_taken;
}

static bool find_frame(const dn_grid *grid, const dn_clip_desc *clip, int i,
                       dn_sheet_frame *frame) {
    int64_t cell = clip->cells ? clip->cells[i] : (int64_t)clip->first + i;

    if (cell < 0 || clip->row < 0) {
        return dn_fail("rows and cells are counted from 0");
    }

    if (clip->files) {
        return take_frame(grid, clip->files[i], frame);
    }

    return clip->pattern ? take_numbered(grid, clip->pattern, cell, frame)
                         : cut_frame(grid, clip->row, cell, frame);
}

static bool is_from_sheet(const dn_grid *grid, const dn_clip_desc *clip) {
    return grid->sheet && (clip->files || clip->pattern);
}

static bool find_frames(const dn_grid *grid, const dn_clip_desc *clip, const dn_clips *set,
                        dn_sheet_frame *frames) {
    float uniform_ms = clip->ms == 0 ? DN_CLIP_DEFAULT_MS : clip->ms;

    if ((clip->files || clip->pattern) && set->frame_count + clip->count > DN_SHEET_FRAME_LIMIT) {
        return dn_fail("a set with named frames holds at most %d in all", DN_SHEET_FRAME_LIMIT);
    }

    for (int i = 0; i < clip->count; i++) {
        if (!find_frame(grid, clip, i, &frames[i])) {
            return dn_fail_in("frame %d", i);
        }

        if (set->sets_pivot || !is_from_sheet(grid, clip)) {
            frames[i].pivot = grid->desc.pivot;
        }

        frames[i].ms = clip->durations ? clip->durations[i] : uniform_ms;
    }

    return true;
}

bool dn_grid_add_clip(const dn_grid *grid, const dn_clip_desc *clip, dn_clips *set) {
    if (clip->count < 1 || clip->count > DN_CLIP_FRAME_LIMIT) {
        return dn_fail("`count` must be 1 to %d frames", DN_CLIP_FRAME_LIMIT);
    }

    if (clip->files && clip->pattern) {
        return dn_fail("give either `files` or `pattern`");
    }

    dn_sheet_frame *frames = dn_alloc(sizeof *frames * (size_t)clip->count);
    dn_clip_spec spec = {
        .name = clip->name,
        .frames = frames,
        .count = clip->count,
        .mode = clip->mode,
        .passes = clip->passes,
        .events = clip->events,
        .sets_pivot = is_from_sheet(grid, clip) && grid->sheet->sets_pivot,
    };

    bool added = find_frames(grid, clip, set, frames) && dn_clips_add(set, &spec);
    dn_free(frames);
    return added;
}

static dn_clips *cut_set(dn_assets *assets, const dn_clip_grid_desc *desc) {
    dn_grid grid;
    if (!dn_grid_init(&grid, assets, desc)) {
        return NULL;
    }

    bool has_pivot = desc->pivot.x != 0 || desc->pivot.y != 0;
    dn_clips *set = dn_clips_create(dn_asset(desc->image), has_pivot);

    for (const dn_clip_desc *clip = desc->clips; clip->name; clip++) {
        if (!dn_grid_add_clip(&grid, clip, set)) {
            dn_fail_in("clip \"%s\"", clip->name);
            dn_clips_destroy(set);
            return NULL;
        }
    }

    return set;
}

dn_id dn_clips_define(dn_assets *assets, const dn_clip_grid_desc *desc) {
    if (DN_REFUSED_NULL(assets) || DN_REFUSED_NULL(desc) || DN_REFUSED_NULL(desc->name) ||
        DN_REFUSED(!*desc->name, "desc->name is empty") ||
        DN_REFUSED(!desc->clips || !desc->clips->name, "the description needs at least one clip")) {
        return false;
    }

    dn_clips *set = cut_set(assets, desc);
    if (!set) {
        return DN_REFUSE("%s: %s", desc->name, dn_error());
    }

    if (dn_assets_put(assets, DN_CLIPS_KIND, desc->name, set)) {
        return dn_asset(desc->name);
    }

    dn_clips *old = dn_assets_find(assets, DN_CLIPS_KIND, dn_asset(desc->name));
    if (old) {
        dn_clips retired = *old;
        *old = *set;
        *set = retired;
    }

    dn_clips_destroy(set);
    return old ? dn_asset(desc->name) : 0;
}
