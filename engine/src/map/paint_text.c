/* Drawing text objects. A font has one face, so bold is an outline, and italic a slant. */
#include "dunlin/text.h"
#include "map/objects.h"
#include "map/painter.h"
#include "render/quads.h"
#include "text/layout.h"

#include <math.h>

enum {
    RULED_LINE_LIMIT = 64
};

static const float largest_size = 4096;
static const float italic_slant = 0.2126f; /* the tangent of 12 degrees, as in FreeType */

/* No character is taken to be more than two ems either way, so it is sure only when it says no. */
static bool may_be_seen(const dn_map_painter *painter, const dn_map_object *object) {
    float length = 2 * object->text->size * (float)strlen(object->text->text);
    float reach = fabsf(object->size.x) + fabsf(object->size.y) + length;
    dn_rect view = painter->view;

    return dn_rect_contains(
        (dn_rect){view.x - reach, view.y - reach, view.w + 2 * reach, view.h + 2 * reach},
        dn_vec2_sub(object->center, object->layer->offset));
}

static dn_text_style style_of(const dn_map_object *object, dn_color color) {
    const dn_object_text *text = object->text;
    dn_text_style style = {
        .font = ((const dn_text_model *)text)->font,
        .size = DN_SOME(text->size),
        .color = DN_SOME(color),
        .align = (dn_text_align)(int)(text->align.x * 2),
        .valign = (dn_text_valign)(int)(text->align.y * 2),
        .outline = text->bold ? text->size / 32 : 0,
        .outline_color = DN_SOME(color),
    };

    if (text->wrap && object->size.x > 0) {
        style.wrap = DN_SOME(object->size.x);
    }

    return style;
}

/* `height` is the share of each line that lies above the rule. */
static void rule_lines(dn_canvas *canvas, const dn_object_text *text, const dn_text_style *style,
                       float height, dn_color color) {
    dn_rect lines[RULED_LINE_LIMIT];
    size_t count = dn_text_selection(dn_canvas_assets(canvas), text->text, 0, strlen(text->text),
                                     style, lines, RULED_LINE_LIMIT);

    for (size_t i = 0; i < count && i < RULED_LINE_LIMIT; i++) {
        dn_rect rule = {lines[i].x, lines[i].y + lines[i].h * height, lines[i].w,
                        dn_fmax(text->size / 16, 1)};
        dn_draw_rect(canvas, rule, color);
    }
}

void dn_paint_text(dn_map_painter *painter, const dn_map_object *object, dn_affine pose) {
    const dn_object_text *text = object->text;
    dn_canvas *canvas = painter->canvas;

    if (!painter->world || text->size <= 0 || text->size > largest_size ||
        !may_be_seen(painter, object) ||
        dn_map_hides_object(painter->world, painter->entity, object->id)) {
        return;
    }

    dn_color color = dn_color_fade(dn_color_multiply(text->color, painter->tint), object->opacity);
    dn_text_style style = style_of(object, color);

    pose.origin = dn_affine_apply(
        pose, (dn_vec2){object->size.x * text->align.x, object->size.y * text->align.y});
    dn_draw_push_transform(canvas, pose);
    dn_draw_text_slanted(canvas, text->text, text->italic ? italic_slant : 0, &style);

    if (text->underline) {
        rule_lines(canvas, text, &style, 0.85f, color);
    }

    if (text->strikeout) {
        rule_lines(canvas, text, &style, 0.55f, color);
    }

    dn_draw_pop_transform(canvas);
    painter->texture = 0; /* so that the next tile chooses its own again */
}
