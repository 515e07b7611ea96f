#include "ui/styles.h"

#include "core/array.h"
#include "core/min_max.h"
#include "core/string.h"
#include "core/suggest.h"
#include "ui/check.h"

enum {
    DEFAULT_TEXT_SIZE = 16
};

int dn_style_sheet_index(const dn_style_sheet *sheet, const char *name) {
    return (int)dn_id_map_get_index(&sheet->indices, dn_id_hash(name));
}

int dn_style_sheet_put(dn_style_sheet *sheet, const char *name, const dn_style *style) {
    int index = dn_style_sheet_index(sheet, name);
    dn_style complete = *style;

    complete.text_size = dn_limit_or(style->text_size, style->keeps_zeros, DEFAULT_TEXT_SIZE);
    complete.keeps_zeros = true;

    if (index >= 0) {
        sheet->styles[index].style = complete;
        return index;
    }

    dn_named_style added = {.name = dn_string_copy(name), .style = complete};
    index = (int)arrlen(sheet->styles);
    arrput(sheet->styles, added);
    dn_id_map_put_index(&sheet->indices, dn_id_hash(added.name), (size_t)index);
    return index;
}

void dn_style_sheet_free(dn_style_sheet *sheet) {
    for (int i = 0; i < arrlen(sheet->styles); i++) {
        dn_free(sheet->styles[i].name);
        arrfree(sheet->styles[i].users);
    }

    arrfree(sheet->styles);
    dn_id_map_free(&sheet->indices);
}

bool dn_style_sheet_find(const dn_style_sheet *sheet, const char *name, int *index) {
    *index = dn_style_sheet_index(sheet, name);
    if (*index >= 0) {
        return true;
    }

    dn_suggestion suggestion = {.word = name};

    for (int i = 0; i < arrlen(sheet->styles); i++) {
        dn_suggest(&suggestion, sheet->styles[i].name);
    }

    return dn_fail_unknown("style", &suggestion);
}

bool dn_style_check(const dn_style *style) {
    const float limit = DN_UI_LENGTH_LIMIT;

    return dn_ui_check_range("radius", style->radius, 0, limit) &&
           dn_ui_check_range("border_width", style->border_width, 0, limit) &&
           dn_ui_check_range("shadow", style->shadow.x, -limit, limit) &&
           dn_ui_check_range("shadow", style->shadow.y, -limit, limit) &&
           dn_ui_check_edges("slice", style->slice, 0) &&
           dn_ui_check_range("text_size", style->text_size, 0, DN_UI_TEXT_SIZE_LIMIT) &&
           dn_ui_check_align("text_align", style->text_align) &&
           dn_ui_check_edges("padding", style->padding, 0) &&
           dn_ui_check_range("gap", style->gap, 0, limit) &&
           dn_ui_check_size("min_size", style->min_size);
}
