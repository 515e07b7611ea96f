/* Reading and changing what a node holds. */
#include "core/all_zero.h"
#include "core/refuse.h"
#include "text/markup.h"
#include "ui/check.h"
#include "ui/tree.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A tween moves the value inside an optional field, under the field's name. */
#define LOOK_OPTION(field, T, field_kind)                                             \
    {                                                                                 \
        .name = #field, .offset = offsetof(dn_look, field.value_), .size = sizeof(T), \
        .kind = (field_kind)                                                          \
    }

DN_TYPE_DEFINE(dn_look,
               DN_FIELDS(DN_FIELD(dn_look, opacity), DN_FIELD(dn_look, offset),
                         DN_FIELD(dn_look, scale), LOOK_OPTION(color, dn_color, DN_KIND_COLOR),
                         LOOK_OPTION(fill, dn_color, DN_KIND_COLOR),
                         LOOK_OPTION(reveal, float, DN_KIND_FLOAT)),
               DN_DEFAULTS(dn_look, {.opacity = 1, .scale = 1}));

static dn_edges padding_of(const dn_ui *ui, const dn_ui_node *node, dn_flow flow) {
    dn_edges padding = DN_VALUE_OR(node->layout.padding, dn_ui_style_at(ui, node->style)->padding);

    /* The bar has its own strip whether or not it shows, so that nothing moves when it appears. */
    if (node->stock->scrolls && node->type->clips) {
        const dn_style *bar = dn_ui_style_at(ui, DN_STYLE_SCROLLBAR);
        *(flow == DN_FLOW_ROW ? &padding.bottom : &padding.right) += bar->min_size.x + bar->gap;
    }

    return padding;
}

/* A style's minimum gives way to any size that the node asks for. */
static float minimum_of(dn_size rule, dn_optional_number least, float most, float styled) {
    bool is_sized = rule.kind == DN_SIZE_FIXED || rule.kind == DN_SIZE_PERCENT;
    return DN_VALUE_OR(least, is_sized ? 0 : fminf(styled, most));
}

static dn_box_spec spec_of(const dn_ui *ui, const dn_ui_node *node) {
    const dn_style *style = dn_ui_style_at(ui, node->style);
    const dn_layout *given = &node->layout;
    dn_box_spec spec = {
        .width = given->width,
        .height = given->height,
        .max_size = {DN_VALUE_OR(given->max_width, INFINITY),
                     DN_VALUE_OR(given->max_height, INFINITY)},
        .anchor = given->anchor,
        .margin = given->margin,
        .flow = node->stock->has_flow ? node->stock->flow : given->flow,
        .columns = given->columns > 0 ? given->columns : 2,
        .gap = DN_VALUE_OR(given->gap, style->gap),
        .align = given->align,
        .justify = given->justify,
    };

    spec.min_size.x = minimum_of(spec.width, given->min_width, spec.max_size.x, style->min_size.x);
    spec.min_size.y =
        minimum_of(spec.height, given->min_height, spec.max_size.y, style->min_size.y);
    spec.padding = padding_of(ui, node, spec.flow);
    return spec;
}

void dn_ui_respecify(dn_ui *ui, dn_ui_node *node) {
    const float narrowest_wrap_in_ems = 4;
    const float longest_line_in_ems = 32;
    float text_size = DN_VALUE_OR(node->text_size, dn_ui_style_at(ui, node->style)->text_size);
    dn_box *box = &node->box;

    box->spec = spec_of(ui, node);
    box->hidden = node->hidden || node->concealed || node->removed;
    box->floats = node->stock->floats;
    box->scrolls = node->stock->scrolls;
    box->has_content = node->type->measure != NULL;
    box->wrap_width =
        node->wraps && box->has_content ? fmaxf(text_size * narrowest_wrap_in_ems, 1) : 0;
    box->longest_line = box->wrap_width > 0 ? text_size * longest_line_in_ems : 0;
    dn_box_respecify(&ui->boxes, box);
}

void dn_ui_restyle(dn_ui *ui, dn_ui_node *node, int style) {
    if (node->style != style && !node->removed) {
        dn_ui_leave_style(ui, node);
        node->style = style;
        dn_ui_join_style(ui, node);
        dn_ui_respecify(ui, node);
    }
}

static void set_hiding_flag(dn_ui *ui, dn_ui_node *node, bool *flag, bool value) {
    if (*flag != value) {
        *flag = value;
        dn_ui_respecify(ui, node);
        ui->focus.unchecked = true;
    }
}

void dn_ui_conceal(dn_ui *ui, dn_ui_node *node, bool concealed) {
    set_hiding_flag(ui, node, &node->concealed, concealed);
}

void dn_ui_store_text(dn_ui *ui, dn_ui_node *node, const char *text) {
    if (dn_node_set_text(node, text)) {
        dn_box_invalidate(&ui->boxes, &node->box);
    }
}

const char *dn_ui_text(const dn_ui *ui, dn_node node) {
    const dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    return found ? dn_chars_text(found->text) : "";
}

static void set_text(dn_ui *ui, dn_ui_node *node, const char *text, const char *call) {
    if (!text) {
        dn_refuse(call, "the text is NULL");
    } else if (!node->stock->set_text) {
        dn_ui_store_text(ui, node, text);

        if (node->phrases) {
            dn_phrase_keep(&node->phrases->text, NULL);
        }
    } else if (!node->stock->set_text(ui, node, text)) {
        dn_ui_refuse_failure(call);
    }
}

void dn_ui_set_text(dn_ui *ui, dn_node node, const char *text) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);

    if (found) {
        set_text(ui, found, text, __func__);
    }
}

void dn_ui_format(dn_ui *ui, dn_node node, const char *format, ...) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    if (!found || (!format && !DN_REFUSE("the format is NULL"))) {
        return;
    }

    const char *const used = found->markup ? dn_markup_hide_brackets(format, &ui->escaped) : format;
    va_list values;

    va_start(values, format);
    int length = vsnprintf(ui->formatted, arrcap(ui->formatted), used, values);
    va_end(values);

    if (length >= 0 && (size_t)length >= arrcap(ui->formatted)) {
        arrsetcap(ui->formatted, (size_t)length + 1);
        va_start(values, format);
        vsnprintf(ui->formatted, arrcap(ui->formatted), used, values);
        va_end(values);
    }

    const char *text = length >= 0 ? ui->formatted : "";

    if (found->markup) {
        dn_markup_restore_brackets(format, text, &ui->escaped);
    }

    set_text(ui, found, found->markup ? ui->escaped : text, __func__);
}

float dn_ui_value(const dn_ui *ui, dn_node node) {
    const dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    return found ? found->value : 0;
}

void dn_ui_set_value(dn_ui *ui, dn_node node, float value) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    if (!found) {
        return;
    }

    if (!isfinite(value)) {
        DN_REFUSE("the value is not finite");
    } else if (found->stock->set_value) {
        found->stock->set_value(ui, found, value);
    } else {
        found->value = value;
    }
}

void dn_ui_set_image(dn_ui *ui, dn_node node, dn_id image, dn_rect source) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    if (!found) {
        return;
    }

    if (!dn_ui_check_edges("source", (dn_edges){source.x, source.y, source.w, source.h}, 0)) {
        dn_refuse_with_error(__func__);
        return;
    }

    dn_node_images *images = &found->images;
    if (images->normal != image || images->source.w != source.w || images->source.h != source.h ||
        dn_rect_is_zero(images->source) != dn_rect_is_zero(source)) {
        dn_box_invalidate(&ui->boxes, &found->box);
    }

    images->normal = image;
    images->source = source;
}

void dn_ui_set_style(dn_ui *ui, dn_node node, const char *style) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    if (!found) {
        return;
    }

    int index;
    style = style ? style : found->type->style;

    if (dn_style_sheet_find(&ui->sheet, style ? style : "box", &index)) {
        dn_ui_restyle(ui, found, index);
    } else {
        dn_ui_refuse_failure(__func__);
    }
}

void dn_ui_set_tooltip(dn_ui *ui, dn_node node, const char *text) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);

    if (found) {
        dn_chars_set(&found->tooltip, dn_chars_text(text));
    }

    if (found && found->phrases) {
        dn_phrase_keep(&found->phrases->tooltip, NULL);
    }
}

dn_layout dn_ui_layout(const dn_ui *ui, dn_node node) {
    const dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    return found ? found->layout : (dn_layout){0};
}

void dn_ui_set_layout(dn_ui *ui, dn_node node, const dn_layout *layout) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    if (!found) {
        return;
    }

    if (!layout) {
        DN_REFUSE("the layout is NULL");
        return;
    }

    if (!dn_ui_check_layout(layout)) {
        dn_ui_refuse_failure(__func__);
        return;
    }

    found->layout = *layout;
    dn_box_spec spec = spec_of(ui, found);

    if (memcmp((const char *)&found->box.spec, (const char *)&spec, sizeof spec) != 0) {
        dn_ui_respecify(ui, found);
    }
}

bool dn_ui_visible(const dn_ui *ui, dn_node node) {
    const dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    return found && dn_node_is_shown(found);
}

void dn_ui_set_visible(dn_ui *ui, dn_node node, bool visible) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);

    if (found) {
        set_hiding_flag(ui, found, &found->hidden, !visible);
    }
}

bool dn_ui_enabled(const dn_ui *ui, dn_node node) {
    const dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    return found && dn_node_is_enabled(found);
}

void dn_ui_set_enabled(dn_ui *ui, dn_node node, bool enabled) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);

    if (found && found->disabled == enabled) {
        found->disabled = !enabled;
        ui->focus.unchecked = true;
    }
}

void dn_ui_listen(dn_ui *ui, dn_node node, dn_ui_event_fn *on_event, void *user) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);

    if (found) {
        found->on_event = on_event;
        found->user = user;
    }
}

dn_look *dn_ui_look(dn_ui *ui, dn_node node) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    return found ? &found->look : NULL;
}
