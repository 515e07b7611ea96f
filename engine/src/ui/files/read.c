#include "ui/files/read.h"

#include "core/string.h"
#include "ui/check.h"
#include "ui/layout/box.h"

#include <stdio.h>
#include <string.h>

const char *const dn_align_names[] = {"auto", "start", "center", "end", "stretch", NULL};

static const char *const flow_names[] = {"column", "row", "grid", "overlay", NULL};

static const char *const anchor_names[] = {
    "center", "top_left",    "top",    "top_right",    "left",
    "right",  "bottom_left", "bottom", "bottom_right", NULL,
};

static const dn_type layout_type = {
    .name = "layout",
    .size = sizeof(dn_layout),
    DN_FIELDS(DN_ENUM_FIELD(dn_layout, anchor, anchor_names),
              DN_FIELD(dn_layout, margin, .max = DN_UI_LENGTH_LIMIT),
              DN_ENUM_FIELD(dn_layout, flow, flow_names),
              DN_FIELD(dn_layout, columns, .max = DN_BOX_COLUMN_LIMIT),
              DN_ENUM_FIELD(dn_layout, align, dn_align_names),
              DN_ENUM_FIELD(dn_layout, justify, dn_align_names), DN_FIELD(dn_layout, keeps_side),
              DN_FIELD(dn_layout, left_to_right)),
};

static bool read_length(const dn_json *at, float *length) {
    double number;
    if (!dn_json_number(at, &number)) {
        return false;
    }

    if (number < 0 || number > DN_UI_LENGTH_LIMIT) {
        return dn_json_fail(at, "%g is outside the range 0 to %d", number, DN_UI_LENGTH_LIMIT);
    }

    *length = (float)number;
    return true;
}

bool dn_ui_read_edges(const dn_json *object, const char *key, dn_edges *edges) {
    dn_json at = dn_json_member(object, key);
    if (!at.value) {
        return true;
    }

    bool is_list = json_is_array(at.value);
    size_t count = is_list ? json_array_size(at.value) : 1;

    if (is_list && count != 2 && count != 4) {
        return dn_json_go_on(
            object, dn_json_fail(&at, "expected a number, [x, y] or [left, top, right, bottom]"));
    }

    float *sides[] = {&edges->left, &edges->top, &edges->right, &edges->bottom};

    for (size_t i = 0; i < DN_COUNT_OF(sides); i++) {
        dn_json item = is_list ? dn_json_item(&at, i % count) : at;

        if (!dn_json_go_on(object, read_length(&item, sides[i]))) {
            return false;
        }
    }

    return true;
}

bool dn_ui_read_string(const dn_json *object, const char *key, const char **text) {
    dn_json at = dn_json_member(object, key);
    return dn_json_go_on(object, !at.value || dn_json_string(&at, text));
}

bool dn_ui_read_member(const dn_json *object, const dn_field *field, void *value) {
    dn_json at = dn_json_member(object, field->name);
    return dn_json_go_on(object, !at.value || dn_json_read_field(&at, field, value));
}

/* Reads text that is `prefix`, a number and `suffix`. */
static bool parse_between(const char *text, const char *prefix, const char *suffix, float *value) {
    char digits[32];
    size_t size = strlen(text);
    size_t around = strlen(prefix) + strlen(suffix);

    if (size <= around || size >= sizeof digits || strncmp(text, prefix, strlen(prefix)) != 0 ||
        strcmp(text + size - strlen(suffix), suffix) != 0) {
        return false;
    }

    double number;
    snprintf(digits, sizeof digits, "%.*s", (int)(size - around), text + strlen(prefix));

    if (!dn_string_to_double(digits, &number) || number < 0 || number > DN_UI_LENGTH_LIMIT) {
        return false;
    }

    *value = (float)number;
    return true;
}

static bool read_size(const dn_json *layout, const char *key, dn_size *size) {
    dn_json at = dn_json_member(layout, key);
    const char *text = json_is_string(at.value) ? json_string_value(at.value) : "";

    if (json_is_number(at.value)) {
        size->kind = DN_SIZE_FIXED;
        return read_length(&at, &size->value);
    }

    if (strcmp(text, "grow") == 0 || parse_between(text, "grow ", "", &size->value)) {
        *size = DN_GROW(size->value > 0 ? size->value : 1);
    } else if (parse_between(text, "", "%", &size->value)) {
        size->kind = DN_SIZE_PERCENT;
    } else if (at.value && strcmp(text, "fit") != 0) {
        return dn_json_fail(
            &at, "expected a number, \"fit\", \"grow\", or text like \"grow 2\" or \"50%%\"");
    }

    return true;
}

static bool read_spacing(const dn_json *at, dn_layout *layout) {
    dn_json member = dn_json_member(at, "gap");
    float gap = 0;
    dn_edges padding = {0};

    if (!dn_json_go_on(at, !member.value || read_length(&member, &gap)) ||
        !dn_ui_read_edges(at, "padding", &padding)) {
        return false;
    }

    layout->gap = member.value ? DN_SOME(gap) : DN_NONE(number);
    layout->padding = dn_json_member(at, "padding").value ? DN_SOME(padding) : DN_NONE(edges);
    return true;
}

/* `shared` is the axis's part of the key `both`, which gives two limits, so there a zero is none.
 */
static bool read_limit(const dn_json *layout, const char *key, const char *both, float shared,
                       dn_optional_number *limit) {
    dn_json at = dn_json_member(layout, key);
    float own = 0;

    if (!at.value) {
        *limit = shared > 0 ? DN_SOME(shared) : DN_NONE(number);
        return true;
    }

    if (shared > 0) {
        return dn_json_fail(&at, "\"%s\" gives this limit too", both);
    }

    if (!read_length(&at, &own)) {
        return false;
    }

    *limit = DN_SOME(own);
    return true;
}

static bool read_pair(const dn_json *at, const char *key, dn_vec2 *pair) {
    dn_field field = {
        .name = key, .size = sizeof(dn_vec2), .kind = DN_KIND_VEC2, .max = DN_UI_LENGTH_LIMIT};

    return dn_ui_read_member(at, &field, pair);
}

static bool read_limits(const dn_json *at, dn_layout *layout) {
    dn_vec2 least = {0, 0};
    dn_vec2 most = {0, 0};

    return read_pair(at, "min_size", &least) && read_pair(at, "max_size", &most) &&
           dn_json_go_on(at,
                         read_limit(at, "min_width", "min_size", least.x, &layout->min_width)) &&
           dn_json_go_on(at,
                         read_limit(at, "min_height", "min_size", least.y, &layout->min_height)) &&
           dn_json_go_on(at, read_limit(at, "max_width", "max_size", most.x, &layout->max_width)) &&
           dn_json_go_on(at, read_limit(at, "max_height", "max_size", most.y, &layout->max_height));
}

bool dn_ui_read_layout(const dn_json *at, dn_layout *layout) {
    static const char *const own_keys[] = {"width",    "height",    "min_width",  "min_height",
                                           "min_size", "max_width", "max_height", "max_size",
                                           "padding",  "gap",       NULL};

    if (!at->value) {
        return true;
    }

    return dn_json_read(at, &layout_type, layout, own_keys) &&
           dn_json_go_on(at, read_size(at, "width", &layout->width)) &&
           dn_json_go_on(at, read_size(at, "height", &layout->height)) && read_limits(at, layout) &&
           read_spacing(at, layout) && (dn_ui_check_layout(layout) || dn_json_fail_here(at));
}
