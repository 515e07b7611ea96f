/* How widgets look and sound. A theme is a JSON asset: a palette that the stock styles are made
 * from, and any styles of its own. docs/ui-files.md has the format and the stock styles' names. */
#ifndef DUNLIN_UI_THEME_H
#define DUNLIN_UI_THEME_H

#include "dunlin/ui.h"

DN_BEGIN_API

/* A widget's colours in one state. Those that are transparent are not drawn. */
typedef struct dn_paint {
    dn_color fill;
    dn_color border;
    dn_color color; /* of text, an image or a bar */
    dn_id image;    /* a texture that replaces the fill and border, cut by the style's `slice` */
} dn_paint;

typedef struct dn_style {
    dn_paint normal, hover, pressed, disabled; /* `hover` also shows the focus */
    float radius;
    float border_width;
    dn_vec2 shadow; /* its offset: under the background, or under the text if there is no fill */
    dn_edges slice; /* the edges of the paints' images that do not stretch */

    dn_id font;
    float text_size; /* default 16 */
    dn_align text_align;

    dn_edges padding;
    float gap;
    dn_vec2 min_size;

    dn_id sound;       /* on activation */
    dn_id focus_sound; /* when the pointer or the focus arrives */

    bool keeps_zeros; /* a zero `text_size` is meant, not left out; set in each style of a tree */
} dn_style;

/* Restyles the tree from a "theme" asset, or with zero from the default theme. On failure it logs
 * why and changes nothing. */
bool dn_ui_set_theme(dn_ui *ui, dn_id asset);

/* Returns a style of the tree, valid until its styles change, or fails with the nearest name. */
const dn_style *dn_ui_style(const dn_ui *ui, const char *name);

/* Adds a style to this tree or replaces one, until a theme that has its name is set. The style is
 * copied, and is refused if a value is out of range. */
bool dn_ui_define_style(dn_ui *ui, const char *name, const dn_style *style);

DN_END_API

#endif
