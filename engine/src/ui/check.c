#include "ui/check.h"

#include "core/refuse.h"
#include "ui/layout/box.h"
#include "ui/widgets/range.h"

#include <string.h>

static const float VALUE_LIMIT = 1e15f;

bool dn_ui_check_range(const char *name, float value, float low, float high) {
    return (value >= low && value <= high) ||
           dn_fail("%s: %g is outside the range %g to %g", name, value, low, high);
}

static bool check_length(const char *name, float length, float low) {
    return dn_ui_check_range(name, length, low, DN_UI_LENGTH_LIMIT);
}

static bool check_enum(const char *name, int value, int last) {
    return (value >= 0 && value <= last) || dn_fail("%s: %d is not one of its values", name, value);
}

bool dn_ui_check_edges(const char *name, dn_edges edges, float low) {
    return check_length(name, edges.left, low) && check_length(name, edges.top, low) &&
           check_length(name, edges.right, low) && check_length(name, edges.bottom, low);
}

bool dn_ui_check_size(const char *name, dn_vec2 size) {
    return check_length(name, size.x, 0) && check_length(name, size.y, 0);
}

bool dn_ui_check_align(const char *name, dn_align align) {
    return check_enum(name, (int)align, DN_ALIGN_STRETCH);
}

static bool check_rule(const char *name, dn_size rule) {
    return check_enum(name, (int)rule.kind, DN_SIZE_PERCENT) && check_length(name, rule.value, 0);
}

bool dn_ui_check_layout(const dn_layout *layout) {
    return check_rule("width", layout->width) && check_rule("height", layout->height) &&
           check_length("min_width", DN_VALUE_OR(layout->min_width, 0), 0) &&
           check_length("min_height", DN_VALUE_OR(layout->min_height, 0), 0) &&
           check_length("max_width", DN_VALUE_OR(layout->max_width, 0), 0) &&
           check_length("max_height", DN_VALUE_OR(layout->max_height, 0), 0) &&
           check_enum("anchor", (int)layout->anchor, DN_ANCHOR_BOTTOM_RIGHT) &&
           dn_ui_check_size("margin", layout->margin) &&
           check_enum("flow", (int)layout->flow, DN_FLOW_OVERLAY) &&
           dn_ui_check_range("columns", (float)layout->columns, 0, DN_BOX_COLUMN_LIMIT) &&
           dn_ui_check_edges("padding", DN_VALUE_OR(layout->padding, (dn_edges){0}), 0) &&
           check_length("gap", DN_VALUE_OR(layout->gap, 0), 0) &&
           dn_ui_check_align("align", layout->align) &&
           dn_ui_check_align("justify", layout->justify);
}

static bool check_values(const dn_node_desc *desc) {
    return dn_ui_check_range("value", desc->value, -VALUE_LIMIT, VALUE_LIMIT) &&
           dn_ui_check_range("min", desc->min, -VALUE_LIMIT, VALUE_LIMIT) &&
           dn_ui_check_range("max", dn_range_of(desc).max, desc->min, VALUE_LIMIT) &&
           dn_ui_check_range("step", desc->step, 0, VALUE_LIMIT);
}

static int count_strings(const char *const *list) {
    int count = 0;

    while (list && list[count]) {
        count++;
    }

    return count;
}

static bool check_options(const dn_node_desc *desc) {
    int options = count_strings(desc->options);
    int values = count_strings(desc->values);

    return !desc->values || values == options ||
           dn_fail("values: there are %d, for %d options", values, options);
}

static bool check_drag(const dn_node_desc *desc) {
    bool takes_part = desc->drag || desc->drag_field || desc->accepts;

    if (desc->drag && strpbrk(desc->drag, " ,")) {
        return dn_fail("drag: \"%s\" is not one word", desc->drag);
    }

    if (desc->drop && !desc->accepts) {
        return dn_fail("drop: it needs `accepts`, to say what may be dropped");
    }

    return !takes_part || (desc->id && *desc->id) ||
           dn_fail("a node that drags or accepts needs an ID, for the drop's command");
}

bool dn_ui_check_desc(const dn_node_desc *desc) {
    dn_rect source = desc->source;

    return dn_ui_check_layout(&desc->layout) &&
           dn_ui_check_range("text_size", DN_VALUE_OR(desc->text_size, 0), 0,
                             DN_UI_TEXT_SIZE_LIMIT) &&
           dn_ui_check_align("text_align", desc->text_align) &&
           dn_ui_check_edges("source", (dn_edges){source.x, source.y, source.w, source.h}, 0) &&
           check_length("max_length", (float)desc->max_length, 0) && check_values(desc) &&
           check_options(desc) && check_drag(desc);
}

bool dn_ui_refuse_failure(const char *call) {
    return dn_refuse(call, "%s", dn_error());
}
