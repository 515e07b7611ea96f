/* Drawing from a texture: images, particles, tiles and nine-slice frames. */
#include "core/refuse.h"
#include "render/canvas.h"
#include "render/placement.h"

static void add_piece(dn_pen *pen, const dn_texture *texture, const dn_quad_desc *placement,
                      dn_color tint, dn_color flash) {
    dn_quad quad = {.tint = tint, .flash = flash};

    if (tint.a > 0 &&
        dn_quad_place(&quad, pen->view, &pen->canvas->pass->bounds, texture, placement)) {
        quad.state |= flash.a > 0 ? DN_QUAD_FLASH : 0U;
        dn_pen_add(pen, &quad);
    }
}

/* Returns NULL if there is nothing to draw. */
static const dn_texture *begin(dn_pen *pen, dn_canvas *canvas, dn_id id) {
    const dn_texture *texture = dn_canvas_texture(canvas, id);
    return texture && dn_pen_begin(pen, canvas, texture->page) ? texture : NULL;
}

static void add_image(dn_pen *pen, const dn_texture *texture, const dn_image *image) {
    dn_rect source = DN_VALUE_OR(image->source, texture->whole);
    dn_vec2 natural = image->flip & DN_FLIP_DIAGONAL ? (dn_vec2){source.h, source.w}
                                                     : (dn_vec2){source.w, source.h};
    dn_vec2 size = DN_VALUE_OR(image->size, natural);

    if (size.x == 0 || size.y == 0 || source.w == 0 || source.h == 0) {
        return;
    }

    dn_quad_desc placement = {
        .pose = dn_affine_from(image->position, image->rotation, (dn_vec2){1, 1}),
        .box = {-image->pivot.x * size.x, -image->pivot.y * size.y, size.x, size.y},
        .source = source,
        .flip = image->flip,
    };

    dn_pen_set_y(pen, image->position.y);
    add_piece(pen, texture, &placement, image->tint, image->flash);
}

void dn_draw_image(dn_canvas *canvas, const dn_image *image) {
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if (!image) {
        (void)DN_REFUSE("the image is NULL");
        return;
    }

    dn_pen pen;
    const dn_texture *texture = begin(&pen, canvas, image->texture);
    if (texture) {
        add_image(&pen, texture, image);
    }
}

void dn_draw_texture(dn_canvas *canvas, dn_id texture, dn_vec2 top_left) {
    if (dn_canvas_ready(canvas, __func__)) {
        dn_image image = dn_image_at(texture, top_left);
        dn_draw_image(canvas, &image);
    }
}

void dn_canvas_add_stamps(dn_canvas *canvas, dn_id texture, const dn_stamp *stamps, int count) {
    dn_pen pen;
    const dn_texture *found = begin(&pen, canvas, texture);

    for (int i = 0; found && i < count; i++) {
        const dn_stamp *stamp = &stamps[i];
        dn_vec2 size = stamp->size;
        dn_quad_desc placement = {
            .pose = dn_affine_from(stamp->center, stamp->rotation, (dn_vec2){1, 1}),
            .box = {-size.x / 2, -size.y / 2, size.x, size.y},
            .source = *dn_source_or_whole(found, &stamp->source),
            .flip = stamp->flip,
        };

        dn_pen_set_y(&pen, stamp->center.y);
        add_piece(&pen, found, &placement, stamp->tint, (dn_color){0});
    }
}

bool dn_canvas_begin_tiles(dn_canvas *canvas, dn_id texture) {
    canvas->tile_texture = begin(&canvas->tile_pen, canvas, texture);
    return canvas->tile_texture != NULL;
}

void dn_canvas_add_tile(dn_canvas *canvas, const dn_quad_desc *tile, dn_color tint, float y) {
    dn_pen *pen = &canvas->tile_pen;
    dn_quad quad = {.tint = tint};

    if (dn_quad_place(&quad, pen->view, &canvas->pass->bounds, canvas->tile_texture, tile)) {
        dn_pen_set_y(pen, y);
        dn_pen_add(pen, &quad);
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

    if (!slice || !(slice->left >= 0 && slice->top >= 0 && slice->right >= 0 &&
                    slice->bottom >= 0 && DN_VALUE_OR(slice->scale, 1) >= 0)) {
        (void)DN_REFUSE("it needs a slice whose borders and scale are not negative");
        return;
    }

    dn_pen pen;
    const dn_texture *texture = begin(&pen, canvas, slice->texture);
    if (!texture || !(area.w > 0 && area.h > 0)) {
        return;
    }

    dn_rect source = *dn_source_or_whole(texture, &slice->source);
    if (source.w == 0 || source.h == 0) {
        return;
    }

    float scale = DN_VALUE_OR(slice->scale, 1);
    float us[4], vs[4], xs[4], ys[4];

    cut_axis(source.x, source.w, slice->left, slice->right, us);
    cut_axis(source.y, source.h, slice->top, slice->bottom, vs);
    cut_axis(area.x, area.w, slice->left * scale, slice->right * scale, xs);
    cut_axis(area.y, area.h, slice->top * scale, slice->bottom * scale, ys);
    dn_pen_set_y(&pen, area.y + area.h);

    for (int i = 0; i < 9; i++) {
        dn_quad_desc cell = {
            .pose = DN_AFFINE_IDENTITY,
            .box = cell_of(xs, ys, i),
            .source = with_texels(cell_of(us, vs, i), source),
        };

        if (cell.box.w > 0 && cell.box.h > 0) {
            add_piece(&pen, texture, &cell, tint, (dn_color){0});
        }
    }
}
