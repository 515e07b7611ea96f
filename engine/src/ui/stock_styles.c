/* The default theme, and how any palette becomes the stock styles. */
#include "ui/styles.h"

#include <math.h>

DN_TYPE_DEFINE(dn_palette,
               DN_FIELDS(DN_FIELD(dn_palette, surface), DN_FIELD(dn_palette, control),
                         DN_FIELD(dn_palette, well), DN_FIELD(dn_palette, border),
                         DN_FIELD(dn_palette, text), DN_FIELD(dn_palette, muted),
                         DN_FIELD(dn_palette, accent), DN_FIELD(dn_palette, on_accent),
                         DN_FIELD(dn_palette, danger), DN_ASSET_FIELD(dn_palette, font, "font"),
                         DN_FIELD(dn_palette, text_size, .min = 4, .max = 200),
                         DN_FIELD(dn_palette, radius, .min = 0, .max = 200),
                         DN_ASSET_FIELD(dn_palette, sound, "sound"),
                         DN_ASSET_FIELD(dn_palette, focus_sound, "sound")),
               DN_DEFAULTS(dn_palette, {.surface = {22, 34, 49, 255},
                                        .control = {43, 64, 87, 255},
                                        .well = {12, 20, 31, 255},
                                        .border = {66, 92, 119, 255},
                                        .text = {238, 243, 247, 255},
                                        .muted = {150, 170, 189, 255},
                                        .accent = {250, 190, 88, 255},
                                        .on_accent = {43, 29, 8, 255},
                                        .danger = {196, 68, 66, 255},
                                        .text_size = 18,
                                        .radius = 8}));

#define STYLE_NAME(index, name) name,
static const char *const stock_names[] = {DN_STOCK_STYLES(STYLE_NAME)};

static const dn_color NONE = {0, 0, 0, 0};

static float em(const dn_palette *palette, float count) {
    return fmaxf(roundf(palette->text_size * count), 1);
}

static dn_color lighter(dn_color color, float amount) {
    return dn_color_lerp(color, (dn_color){255, 255, 255, color.a}, amount);
}

static dn_color darker(dn_color color, float amount) {
    return dn_color_lerp(color, (dn_color){0, 0, 0, color.a}, amount);
}

/* A style that does not react to the pointer. */
static dn_style still(const dn_palette *palette, dn_color fill, dn_color border, dn_color color) {
    dn_paint paint = {fill, border, color, 0};
    dn_paint disabled = {fill, border, dn_color_fade(color, 0.4f), 0};

    return (dn_style){
        .normal = paint,
        .hover = paint,
        .pressed = paint,
        .disabled = disabled,
        .radius = palette->radius,
        .border_width = 1,
        .font = palette->font,
        .text_size = palette->text_size,
        .text_align = DN_ALIGN_START,
        .gap = em(palette, 0.6f),
    };
}

static dn_style control(const dn_palette *palette, dn_color fill, dn_color border, dn_color color) {
    dn_style style = still(palette, fill, border, color);

    style.hover = (dn_paint){lighter(fill, 0.1f), lighter(border, 0.22f), color, 0};
    style.pressed = (dn_paint){darker(fill, 0.2f), border, color, 0};
    style.disabled = (dn_paint){dn_color_fade(palette->control, fill.a > 0 ? 0.45f : 0),
                                dn_color_fade(palette->border, border.a > 0 ? 0.35f : 0),
                                dn_color_fade(palette->muted, 0.6f), 0};
    style.padding = dn_edges_of(em(palette, 0.7f), em(palette, 0.4f));
    style.gap = em(palette, 0.5f);
    style.sound = palette->sound;
    style.focus_sound = palette->focus_sound;
    return style;
}

static dn_style button(const dn_palette *palette, dn_color fill, dn_color border, dn_color color) {
    dn_style style = control(palette, fill, border, color);

    style.text_align = DN_ALIGN_CENTER;
    style.padding = dn_edges_of(em(palette, 1.1f), em(palette, 0.4f));
    style.shadow = (dn_vec2){0, em(palette, 0.1f)};
    return style;
}

/* A control with no background until the pointer is over it. */
static dn_style flat(const dn_palette *palette, dn_color color) {
    dn_style style = control(palette, NONE, NONE, color);

    style.hover.fill = dn_color_fade(palette->text, 0.1f);
    style.pressed.fill = dn_color_fade(palette->text, 0.05f);
    style.radius = palette->radius * 0.75f;
    return style;
}

static dn_style sheet_of(const dn_palette *palette, float padding, float shadow) {
    dn_style style = still(palette, palette->surface, palette->border, palette->text);

    style.padding = dn_edges_of(em(palette, padding), em(palette, padding));
    style.shadow = (dn_vec2){0, em(palette, shadow)};
    return style;
}

static void make_surfaces(const dn_palette *palette, dn_style *styles) {
    styles[DN_STYLE_BOX] = still(palette, NONE, NONE, palette->text);
    styles[DN_STYLE_SCRIM] = still(palette, dn_color_fade(palette->well, 0.7f), NONE, NONE);

    dn_style *panel = &styles[DN_STYLE_PANEL];
    *panel = sheet_of(palette, 1.1f, 0.35f);
    panel->radius = palette->radius * 1.75f;

    dn_style *modal = &styles[DN_STYLE_MODAL];
    *modal = *panel;
    modal->gap = em(palette, 0.9f);
    modal->min_size.x = em(palette, 16);

    dn_style *hud = &styles[DN_STYLE_HUD_PANEL];
    *hud = still(palette, dn_color_fade(palette->surface, 0.85f),
                 dn_color_fade(palette->border, 0.7f), palette->text);
    hud->padding = dn_edges_of(em(palette, 0.7f), em(palette, 0.4f));

    styles[DN_STYLE_POPUP] = sheet_of(palette, 0.25f, 0.3f);

    dn_style *tooltip = &styles[DN_STYLE_TOOLTIP];
    *tooltip = still(palette, palette->text, NONE, palette->well);
    tooltip->text_size = em(palette, 0.82f);
    tooltip->padding = dn_edges_of(em(palette, 0.55f), em(palette, 0.3f));
    tooltip->radius = palette->radius * 0.75f;
    tooltip->shadow = (dn_vec2){0, em(palette, 0.15f)};
    tooltip->gap = em(palette, 0.4f);

    dn_style *focus = &styles[DN_STYLE_FOCUS];
    *focus = still(palette, NONE, lighter(palette->accent, 0.25f), NONE);
    focus->border_width = em(palette, 0.11f);
    focus->gap = em(palette, 0.11f);
}

static void make_text(const dn_palette *palette, dn_style *styles) {
    styles[DN_STYLE_LABEL] = still(palette, NONE, NONE, palette->text);
    styles[DN_STYLE_IMAGE] = still(palette, NONE, NONE, DN_WHITE);

    dn_style *title = &styles[DN_STYLE_TITLE];
    *title = styles[DN_STYLE_LABEL];
    title->text_size = em(palette, 3.1f);
    title->text_align = DN_ALIGN_CENTER;
    title->shadow = (dn_vec2){0, em(palette, 0.17f)};

    styles[DN_STYLE_HEADING] = styles[DN_STYLE_LABEL];
    styles[DN_STYLE_HEADING].text_size = em(palette, 1.45f);

    styles[DN_STYLE_MUTED] = still(palette, NONE, NONE, palette->muted);
    styles[DN_STYLE_MUTED].text_size = em(palette, 0.85f);

    styles[DN_STYLE_HUD] = styles[DN_STYLE_LABEL];
    styles[DN_STYLE_HUD].shadow = (dn_vec2){0, em(palette, 0.08f)};
}

static void make_buttons(const dn_palette *palette, dn_style *styles) {
    dn_color accent = palette->accent;
    dn_color danger = palette->danger;

    styles[DN_STYLE_BUTTON] = button(palette, palette->control, palette->border, palette->text);
    styles[DN_STYLE_PRIMARY] = button(palette, accent, lighter(accent, 0.3f), palette->on_accent);
    styles[DN_STYLE_PRIMARY].hover.fill = lighter(accent, 0.22f);
    styles[DN_STYLE_DANGER] = button(palette, danger, lighter(danger, 0.2f), DN_WHITE);

    dn_style *plain = &styles[DN_STYLE_PLAIN];
    *plain = flat(palette, palette->text);
    plain->text_align = DN_ALIGN_CENTER;
    plain->padding = dn_edges_of(em(palette, 0.3f), em(palette, 0.3f));

    dn_style *key = &styles[DN_STYLE_KEY];
    *key = styles[DN_STYLE_BUTTON];
    key->padding = dn_edges_of(0, 0);
    key->radius = palette->radius * 0.75f;
    key->gap = em(palette, 0.28f);
}

static void make_checkbox(const dn_palette *palette, dn_style *styles) {
    dn_style *checkbox = &styles[DN_STYLE_CHECKBOX];
    *checkbox = control(palette, NONE, NONE, palette->text);
    checkbox->padding = dn_edges_of(0, em(palette, 0.15f));
    checkbox->radius = palette->radius * 0.65f;

    dn_style *mark = &styles[DN_STYLE_MARK];
    *mark = control(palette, palette->well, lighter(palette->border, 0.1f), NONE);
    mark->disabled.color = NONE;

    dn_style *mark_on = &styles[DN_STYLE_MARK_ON];
    *mark_on = control(palette, palette->accent, NONE, palette->on_accent);

    mark->min_size = mark_on->min_size = (dn_vec2){em(palette, 1.25f), em(palette, 1.25f)};
    mark->radius = mark_on->radius = checkbox->radius;
}

static void make_bars(const dn_palette *palette, dn_style *styles) {
    dn_color rim = dn_color_fade(palette->border, 0.8f);

    dn_style *slider = &styles[DN_STYLE_SLIDER];
    *slider = control(palette, palette->well, rim, palette->accent);
    slider->padding = dn_edges_of(0, em(palette, 0.6f));
    slider->min_size = (dn_vec2){em(palette, 8), em(palette, 1.65f)};

    dn_style *knob = &styles[DN_STYLE_KNOB];
    *knob = button(palette, palette->text, NONE, NONE);
    knob->pressed.fill = lighter(palette->accent, 0.5f);
    knob->disabled.fill = palette->border;
    knob->min_size = (dn_vec2){em(palette, 1.1f), em(palette, 1.1f)};
    knob->radius = palette->radius * 2;

    dn_style *progress = &styles[DN_STYLE_PROGRESS];
    *progress = still(palette, palette->well, rim, palette->accent);
    progress->min_size = (dn_vec2){em(palette, 8), em(palette, 0.75f)};
    progress->padding = dn_edges_of(em(palette, 0.11f), em(palette, 0.11f));

    dn_style *scroll = &styles[DN_STYLE_SCROLL];
    *scroll = styles[DN_STYLE_BOX];
    scroll->padding = dn_edges_of(em(palette, 0.25f), em(palette, 0.25f));
    scroll->min_size = (dn_vec2){em(palette, 2.5f), em(palette, 2.5f)};

    dn_style *bar = &styles[DN_STYLE_SCROLLBAR];
    *bar = still(palette, dn_color_fade(palette->well, 0.7f), NONE, lighter(palette->border, 0.1f));
    bar->hover.color = palette->muted;
    bar->pressed.color = palette->accent;
    bar->min_size = (dn_vec2){em(palette, 0.35f), em(palette, 1.4f)};
    bar->gap = em(palette, 0.3f);
}

static void make_choices(const dn_palette *palette, dn_style *styles) {
    dn_style *dropdown = &styles[DN_STYLE_DROPDOWN];
    *dropdown = control(palette, palette->control, palette->border, palette->text);
    dropdown->shadow = styles[DN_STYLE_BUTTON].shadow;

    styles[DN_STYLE_OPTION] = flat(palette, palette->text);
    styles[DN_STYLE_OPTION_ON] = flat(palette, palette->accent);
    styles[DN_STYLE_OPTION].padding = styles[DN_STYLE_OPTION_ON].padding =
        dn_edges_of(em(palette, 0.45f), em(palette, 0.25f));

    dn_style *bar = &styles[DN_STYLE_TAB_BAR];
    *bar = still(palette, palette->well, NONE, palette->text);
    bar->padding = dn_edges_of(em(palette, 0.17f), em(palette, 0.17f));
    bar->gap = bar->padding.left;
    bar->focus_sound = palette->focus_sound;

    dn_style *tab = &styles[DN_STYLE_TAB];
    *tab = flat(palette, palette->muted);
    tab->hover.color = palette->text;

    dn_style *tab_on = &styles[DN_STYLE_TAB_ON];
    *tab_on = control(palette, palette->control, palette->border, palette->accent);
    tab_on->radius = tab->radius;

    tab->text_align = tab_on->text_align = DN_ALIGN_CENTER;
    tab->padding = tab_on->padding = dn_edges_of(em(palette, 0.8f), em(palette, 0.25f));
}

static void make_field(const dn_palette *palette, dn_style *styles) {
    dn_style *field = &styles[DN_STYLE_FIELD];
    *field = control(palette, palette->well, palette->border, palette->text);
    field->hover.fill = palette->well;
    field->pressed = (dn_paint){palette->well, palette->accent, palette->text, 0};
    field->min_size.x = em(palette, 10);

    styles[DN_STYLE_SELECTION] =
        still(palette, dn_color_fade(palette->accent, 0.35f), NONE, palette->accent);
}

static dn_style drop_mark(const dn_palette *palette, dn_color color) {
    dn_style style = still(palette, dn_color_fade(color, 0.25f), color, NONE);

    style.border_width = em(palette, 0.11f);
    return style;
}

static void make_lists_and_drags(const dn_palette *palette, dn_style *styles) {
    styles[DN_STYLE_LIST] = styles[DN_STYLE_SCROLL];
    styles[DN_STYLE_LIST].gap = em(palette, 0.3f);

    styles[DN_STYLE_ITEM] = control(palette, palette->control, NONE, palette->text);
    styles[DN_STYLE_ITEM].padding = dn_edges_of(em(palette, 0.4f), em(palette, 0.3f));

    styles[DN_STYLE_GHOST] = sheet_of(palette, 0, 0.3f);
    styles[DN_STYLE_DRAG_SOURCE] =
        still(palette, dn_color_fade(palette->surface, 0.7f), NONE, NONE);
    styles[DN_STYLE_DROP_READY] = still(palette, NONE, dn_color_fade(palette->accent, 0.45f), NONE);
    styles[DN_STYLE_DROP_ACCEPTED] = drop_mark(palette, palette->accent);
    styles[DN_STYLE_DROP_REFUSED] = drop_mark(palette, palette->danger);
}

static void make_dialogue(const dn_palette *palette, dn_style *styles) {
    dn_style *box = &styles[DN_STYLE_DIALOGUE];
    *box = sheet_of(palette, 0.9f, 0.35f);
    box->normal.color = box->hover.color = box->pressed.color = palette->accent;
    box->radius = palette->radius * 1.75f;
    box->gap = em(palette, 0.9f);
    box->min_size.y = em(palette, 6.2f);
    box->sound = palette->sound;

    dn_style *portrait = &styles[DN_STYLE_PORTRAIT];
    *portrait = still(palette, palette->well, palette->border, DN_WHITE);
    portrait->padding = dn_edges_of(em(palette, 0.2f), em(palette, 0.2f));
    portrait->min_size = (dn_vec2){em(palette, 4.4f), em(palette, 4.4f)};

    styles[DN_STYLE_SPEAKER] = still(palette, NONE, NONE, palette->accent);
    styles[DN_STYLE_SPEECH] = styles[DN_STYLE_LABEL];

    dn_style *choice = &styles[DN_STYLE_CHOICE];
    *choice = flat(palette, palette->text);
    choice->normal.fill = dn_color_fade(palette->control, 0.5f);
    choice->hover.fill = lighter(palette->control, 0.1f);
    choice->pressed.fill = palette->control;
    choice->padding = dn_edges_of(em(palette, 0.6f), em(palette, 0.3f));
}

void dn_style_sheet_put_stock(dn_style_sheet *sheet, const dn_palette *palette) {
    dn_style styles[DN_STOCK_STYLE_COUNT];
    palette = palette ? palette : DN_TYPE(dn_palette)->defaults;

    make_surfaces(palette, styles);
    make_text(palette, styles);
    make_buttons(palette, styles);
    make_checkbox(palette, styles);
    make_bars(palette, styles);
    make_choices(palette, styles);
    make_field(palette, styles);
    make_lists_and_drags(palette, styles);
    make_dialogue(palette, styles);

    for (int i = 0; i < DN_STOCK_STYLE_COUNT; i++) {
        dn_style_sheet_put(sheet, stock_names[i], &styles[i]);
    }
}
