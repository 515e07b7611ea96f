#include "ui/paint.h"

#include "core/all_zero.h"
#include "core/causes.h"
#include "dunlin/draw.h"
#include "dunlin/texture.h"
#include "render/quads.h"
#include "text/layout.h"
#include "ui/check.h"
#include "ui/hooks.h"
#include "ui/tree.h"

#include <math.h>

static float scale_of(const dn_widget *widget) {
    return widget->size.x > 0 ? widget->screen.w / widget->size.x : 0;
}

static dn_color faded(const dn_widget *widget, dn_color color) {
    return dn_color_fade(color, widget->opacity);
}

static dn_vec2 point_to_screen(const dn_widget *widget, dn_vec2 point) {
    float scale = scale_of(widget);

    point.x = dn_widget_is_turned(widget) ? widget->size.x - point.x : point.x;
    return (dn_vec2){widget->screen.x + point.x * scale, widget->screen.y + point.y * scale};
}

static float snapped(const dn_widget *widget, float position) {
    float density = dn_canvas_pixels_per_unit(widget->canvas);
    return floorf(position * density + 0.5f) / density;
}

/* A whole number of the window's pixels, and at least one. */
static float line_width(const dn_widget *widget, float width) {
    float pixel = 1 / dn_canvas_pixels_per_unit(widget->canvas);
    return fmaxf(snapped(widget, width * scale_of(widget)), pixel);
}

dn_rect dn_widget_to_screen(const dn_widget *widget, dn_rect area) {
    dn_vec2 from = point_to_screen(widget, (dn_vec2){area.x, area.y});
    dn_vec2 to = point_to_screen(widget, (dn_vec2){area.x + area.w, area.y + area.h});
    float x = snapped(widget, fminf(from.x, to.x));
    float y = snapped(widget, from.y);

    float width = snapped(widget, fmaxf(from.x, to.x)) - x;
    return (dn_rect){x, y, area.w < 0 ? -width : width, snapped(widget, to.y) - y};
}

static bool is_drawing(const dn_widget *widget, const char *call) {
    return (widget && widget->canvas) || dn_refuse(call, "it works only in a draw hook");
}

dn_rect dn_widget_content(const dn_widget *widget) {
    if (!widget) {
        DN_REFUSE("the widget is NULL");
        return (dn_rect){0};
    }

    return dn_rect_inset(dn_widget_area(widget), widget->style->padding);
}

void dn_widget_draw_rect(const dn_widget *widget, dn_rect area, float radius, dn_color color) {
    if (!is_drawing(widget, __func__)) {
        return;
    }

    dn_rect rect = dn_widget_to_screen(widget, area);

    if (color.a > 0 && rect.w > 0 && rect.h > 0) {
        dn_draw_rounded(widget->canvas, rect, radius * scale_of(widget), faded(widget, color));
    }
}

/* Rings that overlap less and less stand in for a blur. Only a rim is drawn, because filling the
 * whole area several times is slow in software, and would darken a translucent panel. */
static void draw_shadow(const dn_widget *widget, dn_rect area, const dn_style *style) {
    const int rings = 4;
    float reach = dn_vec2_length(style->shadow);
    float scale = scale_of(widget);

    area.x += style->shadow.x;
    area.y += style->shadow.y;

    for (int ring = 0; reach > 0 && ring < rings; ring++) {
        float spread = reach * (float)ring / (float)(rings - 1);
        dn_rect rect =
            dn_widget_to_screen(widget, dn_rect_inset(area, dn_edges_of(-spread, -spread)));

        dn_draw_rounded_outline(widget->canvas, rect, (style->radius + spread) * scale,
                                line_width(widget, spread + reach + 1),
                                faded(widget, (dn_color){0, 0, 0, 16}));
    }
}

static void draw_sliced(const dn_widget *widget, dn_rect rect, dn_edges edges, dn_id image) {
    dn_nine_slice slice = {image,       edges.left,   edges.top,
                           edges.right, edges.bottom, .scale = DN_SOME(scale_of(widget))};

    dn_draw_nine_slice(widget->canvas, &slice, rect, faded(widget, DN_WHITE));
}

void dn_widget_draw_box(const dn_widget *widget, dn_rect area, const dn_style *style,
                        dn_paint paint) {
    dn_rect rect = dn_widget_to_screen(widget, area);
    if (!(rect.w > 0 && rect.h > 0)) {
        return;
    }

    if (paint.image != 0) {
        draw_sliced(widget, rect, style->slice, paint.image);
        return;
    }

    if (paint.fill.a > 0 && !widget->pressed && !widget->disabled) {
        draw_shadow(widget, area, style);
    }

    dn_widget_draw_rect(widget, area, style->radius, paint.fill);

    if (paint.border.a > 0 && style->border_width > 0) {
        dn_draw_rounded_outline(widget->canvas, rect, style->radius * scale_of(widget),
                                line_width(widget, style->border_width),
                                faded(widget, paint.border));
    }
}

void dn_widget_draw_background(const dn_widget *widget) {
    if (is_drawing(widget, __func__)) {
        dn_widget_draw_box(widget, dn_widget_area(widget), widget->style, widget->paint);
    }
}

void dn_widget_draw_strokes(const dn_widget *widget, const dn_vec2 *points, int count,
                            float thickness, dn_color color) {
    thickness *= scale_of(widget);
    color = faded(widget, color);

    for (int i = 0; color.a > 0 && i < count; i++) {
        dn_vec2 point = point_to_screen(widget, points[i]);
        dn_draw_circle(widget->canvas, point, thickness / 2, color);

        if (i > 0) {
            dn_vec2 previous = point_to_screen(widget, points[i - 1]);
            dn_draw_line(widget->canvas, previous, point, thickness, color);
        }
    }
}

float dn_widget_em(const dn_widget *widget) {
    return widget->style->text_size;
}

dn_text_style dn_widget_text_style(const dn_widget *widget) {
    return (dn_text_style){.font = widget->style->font,
                           .size = DN_SOME(dn_widget_em(widget)),
                           .markup = dn_widget_node(widget)->markup};
}

dn_vec2 dn_widget_measure_text(const dn_widget *widget, const char *text) {
    if (DN_REFUSED_NULL(widget) || DN_REFUSED_NULL(text)) {
        return (dn_vec2){0, 0};
    }

    dn_text_style style = dn_widget_text_style(widget);
    style.wrap = widget->width > 0 ? DN_SOME(widget->width) : DN_NONE(number);
    return dn_text_measure(widget->ui->assets, text, &style);
}

static float align_text(const dn_widget *widget, dn_text_style *style, dn_rect area) {
    dn_align align = widget->style->text_align;
    if (align == DN_ALIGN_CENTER) {
        style->align = DN_TEXT_CENTER;
        return area.x + area.w / 2;
    }

    bool is_at_right = (align == DN_ALIGN_END) != widget->right_to_left;

    style->align = is_at_right ? DN_TEXT_RIGHT : DN_TEXT_LEFT;
    return is_at_right != dn_widget_is_turned(widget) ? area.x + area.w : area.x;
}

/* A widget that sets its own text may edit it in place, so the node's version does not cover it. */
static dn_text_source source_of(const dn_widget *widget, const char *text) {
    const dn_ui_node *node = dn_widget_node(widget);
    bool is_versioned = text == node->text && !node->stock->set_text;

    return (dn_text_source){text, is_versioned ? node->text_version : 0};
}

void dn_widget_draw_text(const dn_widget *widget, const char *text, dn_rect area, dn_color color) {
    /* Keeps rounding from breaking a line that fitted when it was measured. */
    const float wrap_slack = 0.01f;

    if (!is_drawing(widget, __func__) || color.a == 0 || !(scale_of(widget) > 0)) {
        return;
    }

    dn_text_style style = dn_widget_text_style(widget);
    dn_vec2 at = {align_text(widget, &style, area), area.y + area.h / 2};

    style.color = DN_SOME(color);
    style.valign = DN_TEXT_MIDDLE;
    style.fade = 1 - widget->opacity;
    style.reveal = dn_widget_node(widget)->look.reveal;

    if (dn_widget_node(widget)->wraps || widget->width > 0) {
        style.wrap = DN_SOME(fmaxf(area.w, 1) + wrap_slack);
    }

    if (widget->paint.fill.a == 0 && widget->paint.image == 0) {
        style.shadow = widget->style->shadow;
    }

    dn_draw_text_source(widget->canvas, source_of(widget, text), point_to_screen(widget, at),
                        scale_of(widget), &style);
}

static bool is_cropped(const dn_node_images *images) {
    return !dn_rect_is_zero(images->source);
}

dn_vec2 dn_widget_image_size(const dn_widget *widget) {
    const dn_node_images *images = &dn_widget_node(widget)->images;

    if (images->normal == 0) {
        return (dn_vec2){0, 0};
    }

    if (is_cropped(images)) {
        return (dn_vec2){images->source.w, images->source.h};
    }

    return dn_texture_size(widget->ui->assets, images->normal);
}

static dn_id image_for_state(const dn_widget *widget, const dn_node_images *images) {
    dn_style by_state = {.normal.image = images->normal,
                         .hover.image = images->hover,
                         .pressed.image = images->pressed,
                         .disabled.image = images->disabled};
    dn_id image = dn_widget_paint_of(widget, &by_state).image;

    return image != 0 ? image : images->normal;
}

void dn_widget_draw_image(const dn_widget *widget, dn_rect area, dn_color tint) {
    const dn_node_images *images = &dn_widget_node(widget)->images;
    dn_vec2 natural = dn_widget_image_size(widget);
    if (!(natural.x > 0 && natural.y > 0 && area.w > 0 && area.h > 0)) {
        return;
    }

    dn_vec2 size = dn_vec2_scale(natural, fminf(area.w / natural.x, area.h / natural.y));
    dn_edges spare = dn_edges_of((area.w - size.x) / 2, (area.h - size.y) / 2);
    dn_rect rect = dn_widget_to_screen(widget, dn_rect_inset(area, spare));

    dn_image image = dn_image_at(image_for_state(widget, images), (dn_vec2){rect.x, rect.y});
    image.tint = faded(widget, tint);
    image.source = is_cropped(images) ? DN_SOME(images->source) : DN_NONE(rect);
    image.size = DN_SOME((dn_vec2){rect.w, rect.h});

    dn_draw_image(widget->canvas, &image);
}
