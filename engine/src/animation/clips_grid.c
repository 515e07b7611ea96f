/* Cuts clips from a sheet whose frames lie in a grid. */
#include "animation/clips.h"

#include "core/refuse.h"
#include "dunlin/memory.h"
#include "dunlin/texture.h"

#include <math.h>

static bool is_within_texture(double value, double low) {
    return value >= low && value <= DN_TEXTURE_SIDE_LIMIT;
}

static bool check_grid(const dn_clip_grid_desc *desc) {
    if (!desc->image || !*desc->image) {
        return dn_fail("`image` must name a texture");
    }

    if (!is_within_texture(desc->cell.x, 1) || !is_within_texture(desc->cell.y, 1)) {
        return dn_fail("each side of `cell` must be 1 to %d pixels", DN_TEXTURE_SIDE_LIMIT);
    }

    if (!is_within_texture(desc->columns, 0) || !is_within_texture(desc->margin, 0) ||
        !is_within_texture(desc->spacing, 0)) {
        return dn_fail("`columns`, `margin` and `spacing` must be 0 to %d", DN_TEXTURE_SIDE_LIMIT);
    }

    return isfinite(desc->pivot.x + desc->pivot.y) || dn_fail("`pivot` is not finite");
}

bool dn_grid_init(dn_grid *grid, dn_assets *assets, const dn_clip_grid_desc *desc) {
    if (!check_grid(desc)) {
        return false;
    }

    /* Without their image, clips still play and post their events, and sprites show the fault. */
    dn_id texture = dn_asset(desc->image);
    *grid = (dn_grid){.desc = *desc};

    if (dn_assets_require(assets, "texture", texture)) {
        grid->image_size = dn_texture_size(assets, texture);
    }

    if (desc->columns == 0) {
        float width = grid->image_size.x - (float)desc->margin + (float)desc->spacing;
        grid->desc.columns = (int)dn_fmax(width / (desc->cell.x + (float)desc->spacing), 1);
    }

    return true;
}

static bool cut_frame(const dn_grid *grid, int64_t cell, dn_sheet_frame *frame) {
    const dn_clip_grid_desc *desc = &grid->desc;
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

    *frame = (dn_sheet_frame){.number = (int)cell, .source = source, .pivot = desc->pivot};
    return true;
}

static bool cut_frames(const dn_grid *grid, const dn_clip_desc *clip, dn_sheet_frame *frames) {
    float uniform_ms = clip->ms == 0 ? DN_CLIP_DEFAULT_MS : clip->ms;

    for (int i = 0; i < clip->count; i++) {
        int64_t cell = clip->cells ? clip->cells[i] : (int64_t)clip->first + i;

        if (cell < 0 || clip->row < 0) {
            return dn_fail("rows and cells are counted from 0");
        }

        if (!cut_frame(grid, (int64_t)clip->row * grid->desc.columns + cell, &frames[i])) {
            return dn_fail_in("frame %d", i);
        }

        frames[i].ms = clip->durations ? clip->durations[i] : uniform_ms;
    }

    return true;
}

bool dn_grid_add_clip(const dn_grid *grid, const dn_clip_desc *clip, dn_clips *set) {
    if (clip->count < 1 || clip->count > DN_CLIP_FRAME_LIMIT) {
        return dn_fail("`count` must be 1 to %d frames", DN_CLIP_FRAME_LIMIT);
    }

    dn_sheet_frame *frames = dn_alloc(sizeof *frames * (size_t)clip->count);
    dn_clip_spec spec = {
        .name = clip->name,
        .frames = frames,
        .count = clip->count,
        .mode = clip->mode,
        .passes = clip->passes,
        .events = clip->events,
    };

    bool added = cut_frames(grid, clip, frames) && dn_clips_add(set, &spec);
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
    if (!assets || !desc || !desc->name || !*desc->name || !desc->clips || !desc->clips->name) {
        return DN_REFUSE("needs assets, and a description with a name and at least one clip");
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
