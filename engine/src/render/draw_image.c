/* Drawing from a texture: images, particles, tiles and nine-slice frames. */
#include "core/all_zero.h"
#include "core/causes.h"
#include "render/canvas.h"
#include "render/placement.h"

/* The region of a texture that `source` stands for. */
static dn_rect source_or_whole(const dn_texture *texture, dn_rect source) {
    return dn_rect_is_zero(source) ? texture->whole : source;
}

/* Returns NULL if there is nothing to draw. */
DN_ALWAYS_INLINE const dn_texture *begin(dn_canvas *canvas, dn_id id) {
    const dn_texture_memo *memo = dn_canvas_memo(canvas, id);
    return memo && dn_pen_begin(canvas, memo->texture->page) ? memo->texture : NULL;
}

/* Inline, so that dn_draw_texture loses the work that its constants make needless. */
DN_ALWAYS_INLINE void place_piece(dn_canvas *canvas, const dn_texture *texture,
                                  const dn_quad_desc *piece, dn_color tint, dn_color flash) {
    const dn_view *view = canvas->pass->pen.view;
    dn_places at = {
        .pose = {dn_vec2_lanes_all(piece->pose.origin), dn_vec2_lanes_all(piece->pose.x_axis),
                 dn_vec2_lanes_all(piece->pose.y_axis), dn_int_lanes_all(-piece->moving)},
        .box = dn_rect_lanes_all(piece->box),
        .flip = dn_int_lanes_all((int32_t)(piece->flip & INT32_MAX)),
        .shift = dn_vec2_lanes_all(view->shift),
    };

    dn_outlines outlines = dn_outlines_of(view, at);
    dn_outlines_flip_diagonally(&outlines, at.flip);

    dn_samplings texels =
        dn_samplings_of(dn_rect_lanes_all(piece->source), dn_rect_lanes_all(texture->area),
                        dn_int_lanes_all((int32_t)dn_texture_traits(texture)), outlines.pixels);
    dn_int_lanes shown = dn_outlines_visible(&outlines, &canvas->pass->bounds) & texels.shown;

    if (shown[0] && tint.a > 0) {
        dn_quad *quad =
            dn_pen_add(canvas, (uint32_t)texels.flags[0] | (flash.a > 0 ? DN_QUAD_FLASH : 0U));

        dn_pictures_store(quad, false, &outlines, &texels);
        quad->picture.tint = tint;
        quad->picture.flash = flash;
    }
}

static void add_piece(dn_canvas *canvas, const dn_texture *texture, const dn_quad_desc *piece,
                      dn_color tint, dn_color flash) {
    place_piece(canvas, texture, piece, tint, flash);
}

static dn_affine pose_at(dn_vec2 position, float rotation) {
    dn_pose_lanes pose;

    dn_pose_set_axes(&pose, dn_vec2_lanes_all((dn_vec2){1, 1}), dn_lanes_all(rotation));
    return (dn_affine){
        {pose.x_axis.x[0], pose.x_axis.y[0]}, {pose.y_axis.x[0], pose.y_axis.y[0]}, position};
}

static void add_image(dn_canvas *canvas, const dn_texture *texture, const dn_image *image) {
    dn_rect source = DN_VALUE_OR(image->source, texture->whole);
    dn_vec2 natural = image->flip & DN_FLIP_DIAGONAL ? (dn_vec2){source.h, source.w}
                                                     : (dn_vec2){source.w, source.h};
    dn_vec2 size = DN_VALUE_OR(image->size, natural);

    if (size.x == 0 || size.y == 0 || source.w == 0 || source.h == 0) {
        return;
    }

    dn_quad_desc piece = {
        .pose = pose_at(image->position, image->rotation),
        .box = {-image->pivot.x * size.x, -image->pivot.y * size.y, size.x, size.y},
        .source = source,
        .flip = image->flip,
    };

    dn_pen_stand_at(canvas, image->position);
    add_piece(canvas, texture, &piece, image->tint, image->flash);
}

void dn_draw_image(dn_canvas *canvas, const dn_image *image) {
    if (!dn_canvas_can_draw(canvas, __func__)) {
        return;
    }

    if (!image) {
        (void)DN_REFUSE("the image is NULL");
        return;
    }

    const dn_texture *texture = begin(canvas, image->texture);
    if (texture) {
        add_image(canvas, texture, image);
    }
}

void dn_draw_texture(dn_canvas *canvas, dn_id texture, dn_vec2 top_left) {
    const dn_texture *found = dn_canvas_can_draw(canvas, __func__) ? begin(canvas, texture) : NULL;

    if (found) {
        dn_rect whole = {0, 0, found->area.w, found->area.h};
        dn_quad_desc piece = {.pose = {{1, 0}, {0, 1}, top_left}, .box = whole, .source = whole};

        dn_pen_stand_at(canvas, top_left);
        place_piece(canvas, found, &piece, DN_WHITE, (dn_color){0});
    }
}

void dn_canvas_add_stamps(dn_canvas *canvas, dn_id texture, const dn_stamp *stamps, int count) {
    const dn_texture *found = begin(canvas, texture);

    for (int i = 0; found && i < count; i++) {
        const dn_stamp *stamp = &stamps[i];
        dn_vec2 size = stamp->size;
        dn_quad_desc piece = {
            .pose = pose_at(stamp->center, stamp->rotation),
            .box = {-size.x / 2, -size.y / 2, size.x, size.y},
            .source = source_or_whole(found, stamp->source),
            .flip = stamp->flip,
        };

        dn_pen_stand_at(canvas, stamp->center);
        add_piece(canvas, found, &piece, stamp->tint, (dn_color){0});
    }
}

bool dn_canvas_begin_tiles(dn_canvas *canvas, dn_id texture) {
    canvas->tile_texture = begin(canvas, texture);
    return canvas->tile_texture != NULL;
}

void dn_canvas_add_tile(dn_canvas *canvas, const dn_quad_desc *tile, dn_color tint, float y) {
    if (dn_pen_begin(canvas, canvas->tile_texture->page)) {
        dn_pen_stand_at(canvas, (dn_vec2){tile->pose.origin.x, y});
        add_piece(canvas, canvas->tile_texture, tile, tint, (dn_color){0});
    }
}

/* Where the three slices of one axis begin and end. Borders that do not fit shrink together. */
static void cut_axis(float start, float length, float first, float last, float cuts[4]) {
    float shrink = first + last > length ? length / (first + last) : 1;

    cuts[0] = start;
    cuts[1] = start + first * shrink;
    cuts[2] = start + length - last * shrink;
    cuts[3] = start + length;
}

/* Borders that meet leave the middle no texels of its own, so it takes the last before the cut. */
static dn_rect with_texels(dn_rect cell, dn_rect source) {
    if (cell.w < 1) {
        cell.x = dn_max(cell.x - 1, source.x);
        cell.w = 1;
    }

    if (cell.h < 1) {
        cell.y = dn_max(cell.y - 1, source.y);
        cell.h = 1;
    }

    return cell;
}

static dn_rect cell_of(const float xs[4], const float ys[4], int index) {
    int column = index % 3;
    int row = index / 3;

    return (dn_rect){xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]};
}

void dn_draw_nine_slice(dn_canvas *canvas, const dn_nine_slice *slice, dn_rect area,
                        dn_color tint) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if (DN_REFUSED_NULL(slice) ||
        DN_REFUSED(
            !(slice->left >= 0 && slice->top >= 0 && slice->right >= 0 && slice->bottom >= 0),
            "the slice's borders must be zero or more, not %g, %g, %g and %g", slice->left,
            slice->top, slice->right, slice->bottom) ||
        DN_REFUSED(!(DN_VALUE_OR(slice->scale, 1) >= 0),
                   "the slice's scale must be zero or more")) {
        return;
    }

    const dn_texture *texture = begin(canvas, slice->texture);
    if (!texture || !(area.w > 0 && area.h > 0)) {
        return;
    }

    dn_rect source = source_or_whole(texture, slice->source);
    if (source.w == 0 || source.h == 0) {
        return;
    }

    float scale = DN_VALUE_OR(slice->scale, 1);
    float us[4], vs[4], xs[4], ys[4];

    cut_axis(source.x, source.w, slice->left, slice->right, us);
    cut_axis(source.y, source.h, slice->top, slice->bottom, vs);
    cut_axis(area.x, area.w, slice->left * scale, slice->right * scale, xs);
    cut_axis(area.y, area.h, slice->top * scale, slice->bottom * scale, ys);
    dn_pen_stand_at(canvas, (dn_vec2){area.x + area.w / 2, area.y + area.h});

    for (int i = 0; i < 9; i++) {
        dn_quad_desc cell = {
            .pose = DN_AFFINE_IDENTITY,
            .box = cell_of(xs, ys, i),
            .source = with_texels(cell_of(us, vs, i), source),
        };

        if (cell.box.w > 0 && cell.box.h > 0) {
            add_piece(canvas, texture, &cell, tint, (dn_color){0});
        }
    }
}
