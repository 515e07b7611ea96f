/* Sheets of named styles: the stock ones made from a palette, and those of theme files. */
#ifndef DUNLIN_UI_STYLES_H
#define DUNLIN_UI_STYLES_H

#include "core/id_map.h"
#include "dunlin/resource.h"
#include "dunlin/ui_theme.h"

#define DN_STOCK_STYLES(X)                     \
    X(DN_STYLE_BOX, "box")                     \
    X(DN_STYLE_PANEL, "panel")                 \
    X(DN_STYLE_HUD_PANEL, "hud_panel")         \
    X(DN_STYLE_MODAL, "modal")                 \
    X(DN_STYLE_SCRIM, "scrim")                 \
    X(DN_STYLE_POPUP, "popup")                 \
    X(DN_STYLE_TOOLTIP, "tooltip")             \
    X(DN_STYLE_FOCUS, "focus")                 \
    X(DN_STYLE_LABEL, "label")                 \
    X(DN_STYLE_TITLE, "title")                 \
    X(DN_STYLE_HEADING, "heading")             \
    X(DN_STYLE_MUTED, "muted")                 \
    X(DN_STYLE_HUD, "hud")                     \
    X(DN_STYLE_IMAGE, "image")                 \
    X(DN_STYLE_BUTTON, "button")               \
    X(DN_STYLE_PRIMARY, "primary")             \
    X(DN_STYLE_DANGER, "danger")               \
    X(DN_STYLE_PLAIN, "plain")                 \
    X(DN_STYLE_KEY, "key")                     \
    X(DN_STYLE_CHECKBOX, "checkbox")           \
    X(DN_STYLE_MARK, "mark")                   \
    X(DN_STYLE_MARK_ON, "mark_on")             \
    X(DN_STYLE_SLIDER, "slider")               \
    X(DN_STYLE_KNOB, "knob")                   \
    X(DN_STYLE_PROGRESS, "progress")           \
    X(DN_STYLE_DROPDOWN, "dropdown")           \
    X(DN_STYLE_OPTION, "option")               \
    X(DN_STYLE_OPTION_ON, "option_on")         \
    X(DN_STYLE_TAB_BAR, "tab_bar")             \
    X(DN_STYLE_TAB, "tab")                     \
    X(DN_STYLE_TAB_ON, "tab_on")               \
    X(DN_STYLE_SCROLL, "scroll")               \
    X(DN_STYLE_SCROLLBAR, "scrollbar")         \
    X(DN_STYLE_LIST, "list")                   \
    X(DN_STYLE_ITEM, "item")                   \
    X(DN_STYLE_GHOST, "ghost")                 \
    X(DN_STYLE_DRAG_SOURCE, "drag_source")     \
    X(DN_STYLE_DROP_READY, "drop_ready")       \
    X(DN_STYLE_DROP_ACCEPTED, "drop_accepted") \
    X(DN_STYLE_DROP_REFUSED, "drop_refused")   \
    X(DN_STYLE_FIELD, "field")                 \
    X(DN_STYLE_SELECTION, "selection")         \
    X(DN_STYLE_DIALOGUE, "dialogue")           \
    X(DN_STYLE_PORTRAIT, "portrait")           \
    X(DN_STYLE_SPEAKER, "speaker")             \
    X(DN_STYLE_SPEECH, "speech")               \
    X(DN_STYLE_CHOICE, "choice")

#define DN_STYLE_INDEX(index, name) index,

/* Every sheet starts with these, in this order, so widgets find them without a search. */
typedef enum dn_stock_style {
    DN_STOCK_STYLES(DN_STYLE_INDEX) DN_STOCK_STYLE_COUNT,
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
