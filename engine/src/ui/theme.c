/* The styles of one tree. */
#include "core/causes.h"
#include "ui/check.h"
#include "ui/tree.h"

void dn_ui_join_style(dn_ui *ui, dn_ui_node *node) {
    node->style_user = (int)arrlen(ui->sheet.styles[node->style].users);
    arrput(ui->sheet.styles[node->style].users, node);
}

void dn_ui_leave_style(dn_ui *ui, const dn_ui_node *node) {
    dn_ui_node **users = ui->sheet.styles[node->style].users;

    arrlast(users)->style_user = node->style_user;
    arrdelswap(users, node->style_user);
}

void dn_ui_respecify_all(dn_ui *ui) {
    for (int i = 0; i < arrlen(ui->slots); i++) {
        if (ui->slots[i].node) {
            dn_ui_respecify(ui, ui->slots[i].node);
        }
    }
}

void dn_ui_refresh_theme(dn_ui *ui, const dn_style_sheet *theme) {
    for (int i = 0; theme && i < arrlen(theme->styles); i++) {
        const dn_named_style *named = &theme->styles[i];
        int index = dn_style_sheet_index(&ui->sheet, named->name);

        if (index < 0 || !ui->sheet.styles[index].is_from_game) {
            dn_style_sheet_put(&ui->sheet, named->name, &named->style);
        }
    }

    dn_ui_respecify_all(ui);
}

bool dn_ui_set_theme(dn_ui *ui, dn_id asset) {
    if (!ui) {
        return DN_REFUSE("the UI is NULL");
    }

    const dn_style_sheet *theme = asset != 0 ? dn_assets_require(ui->assets, "theme", asset) : NULL;

    /* Even one that fails is remembered, so that it applies once its file is put right. */
    ui->theme = asset;

    if (asset == 0) {
        dn_style_sheet_put_stock(&ui->sheet, NULL);
    } else if (!theme) {
        dn_log_error();
        return false;
    }

    for (int i = 0; i < arrlen(ui->sheet.styles); i++) {
        ui->sheet.styles[i].is_from_game = false;
    }

    dn_ui_refresh_theme(ui, theme);
    return true;
}

const dn_style *dn_ui_style(const dn_ui *ui, const char *name) {
    if (DN_REFUSED_NULL(ui) || DN_REFUSED_NULL(name)) {
        return NULL;
    }

    int index;
    return dn_style_sheet_find(&ui->sheet, name, &index) ? dn_ui_style_at(ui, index) : NULL;
}

bool dn_ui_define_style(dn_ui *ui, const char *name, const dn_style *style) {
    if (DN_REFUSED_NULL(ui) || DN_REFUSED_NULL(name) || DN_REFUSED(!*name, "name is empty") ||
        DN_REFUSED_NULL(style)) {
        return false;
    }

    if (!dn_style_check(style)) {
        return dn_ui_refuse_failure(__func__);
    }

    int index = dn_style_sheet_put(&ui->sheet, name, style);
    dn_named_style *named = &ui->sheet.styles[index];
    named->is_from_game = true;

    /* Widgets measure the parts that they draw by stock styles that are not their own. */
    if (index < DN_STOCK_STYLE_COUNT) {
        dn_ui_respecify_all(ui);
    }

    for (int i = 0; i < arrlen(named->users); i++) {
        dn_ui_respecify(ui, named->users[i]);
    }

    return true;
}
