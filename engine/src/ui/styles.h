/* Sheets of named styles: the stock ones made from a palette, and those of theme files. */
#ifndef DUNLIN_UI_STYLES_H
#define DUNLIN_UI_STYLES_H

#include "core/id_map.h"
#include "dunlin/resource.h"
#include "dunlin/ui_theme.h"

/* Every sheet starts with these, in this order, so widgets find their parts without a search. */
typedef enum dn_stock_style {
    DN_STYLE_BOX,
    DN_STYLE_PANEL,
    DN_STYLE_HUD_PANEL,
    DN_STYLE_MODAL,
    DN_STYLE_SCRIM,
    DN_STYLE_POPUP,
    DN_STYLE_TOOLTIP,
    DN_STYLE_FOCUS,
    DN_STYLE_LABEL,
    DN_STYLE_TITLE,
    DN_STYLE_HEADING,
    DN_STYLE_MUTED,
    DN_STYLE_HUD,
    DN_STYLE_IMAGE,
    DN_STYLE_BUTTON,
    DN_STYLE_PRIMARY,
    DN_STYLE_DANGER,
    DN_STYLE_PLAIN,
    DN_STYLE_KEY,
    DN_STYLE_CHECKBOX,
    DN_STYLE_MARK,
    DN_STYLE_MARK_ON,
    DN_STYLE_SLIDER,
    DN_STYLE_KNOB,
    DN_STYLE_PROGRESS,
    DN_STYLE_DROPDOWN,
    DN_STYLE_OPTION,
    DN_STYLE_OPTION_ON,
    DN_STYLE_TAB_BAR,
    DN_STYLE_TAB,
    DN_STYLE_TAB_ON,
    DN_STYLE_SCROLL,
    DN_STYLE_SCROLLBAR,
    DN_STYLE_FIELD,
    DN_STYLE_SELECTION,
    DN_STOCK_STYLE_COUNT,
} dn_stock_style;

/* What the stock styles are made from. */
typedef struct dn_palette {
    dn_color surface; /* panels */
    dn_color control; /* buttons */
    dn_color well;    /* fields and tracks */
    dn_color border;
    dn_color text;
    dn_color muted;
    dn_color accent;
    dn_color on_accent;
    dn_color danger;

    dn_id font;
    float text_size; /* all spacing is in proportion to it */
    float radius;
    dn_id sound;
    dn_id focus_sound;
} dn_palette;

DN_TYPE_DECLARE(dn_palette);

typedef struct dn_named_style {
    char *name;
    dn_style style;
    bool is_from_game; /* rather than from a theme */
    struct dn_ui_node **users;
} dn_named_style;

/* All zero is an empty sheet. A style keeps its index for the life of the sheet. */
typedef struct dn_style_sheet {
    dn_named_style *styles;
    dn_id_map indices; /* by the hash of the name */
} dn_style_sheet;

/* Puts the stock styles into a sheet, made from the default palette if `palette` is NULL. */
void dn_style_sheet_put_stock(dn_style_sheet *sheet, const dn_palette *palette);

/* Adds or replaces a style, and returns its index. */
int dn_style_sheet_put(dn_style_sheet *sheet, const char *name, const dn_style *style);
void dn_style_sheet_free(dn_style_sheet *sheet);

/* The first gives -1 for an unknown name, and the second fails with the nearest. */
int dn_style_sheet_index(const dn_style_sheet *sheet, const char *name);
bool dn_style_sheet_find(const dn_style_sheet *sheet, const char *name, int *index);

/* Fails, naming the field, if a length is negative, too large or not a number. */
bool dn_style_check(const dn_style *style);

/* The kind "theme", whose assets are style sheets. */
extern const dn_loader_desc dn_theme_loader;

#endif
