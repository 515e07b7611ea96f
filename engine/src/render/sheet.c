/* Sheets of glyphs, which are drawn at one texel to a pixel. */
#include "render/canvas.h"

#include <string.h>

void dn_sheet_destroy(dn_texture *sheet) {
    dn_atlas_remove(sheet);
}

void dn_sheet_write(dn_texture *sheet, int x, int y, int width, int height,
                    const dn_color *pixels) {
    dn_irect area = {sheet->box.x + x, sheet->box.y + y, width, height};

    for (int row = 0; row < height; row++) {
        memcpy(dn_page_at(sheet->page, area.x, area.y + row), pixels + (ptrdiff_t)row * width,
               (size_t)width * sizeof *pixels);
    }

    if (width > 0 && height > 0) {
        dn_page_mark_dirty(sheet->page, area);
    }
}

static dn_rect grown(dn_rect rect, float margin) {
    return (dn_rect){rect.x - margin, rect.y - margin, rect.w + 2 * margin, rect.h + 2 * margin};
}

void dn_canvas_add_glyphs(dn_canvas *canvas, const dn_texture *sheet, dn_vec2 origin,
                          const dn_glyph_quad *glyphs, int count) {
    if (!dn_pen_begin(canvas, sheet->page)) {
        return;
    }

    const dn_view *view = canvas->pass->pen.view;
    dn_vec2 start = {dn_snap(origin.x * view->scale), dn_snap(origin.y * view->scale)};
    dn_pen_stand_at(canvas, origin);

    for (const dn_glyph_quad *glyph = glyphs; glyph < glyphs + count; glyph++) {
        dn_rect source = {sheet->area.x + (float)glyph->source_x,
                          sheet->area.y + (float)glyph->source_y, (float)glyph->width,
                          (float)glyph->height};
        float magnify = (float)dn_max_int(glyph->magnify, 1);
        dn_rect place = {start.x + (float)glyph->x, start.y + (float)glyph->y, source.w * magnify,
                         source.h * magnify};
        bool is_exact = view->upright && glyph->magnify <= 1;

        /* Filtering reaches into the clear texels around it, which smooths its outer edges too. */
        if (!is_exact) {
            source = grown(source, 0.5f);
            place = grown(place, 0.5f * magnify);
        }

        dn_pen_add_picture(canvas, dn_pen_place(canvas, dn_corners_of(place)), source, glyph->color,
                           is_exact ? 0 : DN_QUAD_LINEAR);
    }
}
