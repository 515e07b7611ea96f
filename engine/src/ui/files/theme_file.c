/* The asset kind "theme": a palette, then styles that change or add to those made from it. */
#include "core/array.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "ui/check.h"
#include "ui/files/read.h"
#include "ui/styles.h"

#include <string.h>

enum {
    NEWEST_VERSION = 1,
    MOST_STYLES = 4096
};

DN_TYPE_DEFINE(dn_paint,
               DN_FIELDS(DN_FIELD(dn_paint, fill), DN_FIELD(dn_paint, border),
                         DN_FIELD(dn_paint, color), DN_ASSET_FIELD(dn_paint, image, "texture")));

static const dn_type style_type = {
    .name = "style",
    .size = sizeof(dn_style),
    DN_FIELDS(
        DN_STRUCT_FIELD(dn_style, normal, dn_paint), DN_STRUCT_FIELD(dn_style, hover, dn_paint),
        DN_STRUCT_FIELD(dn_style, pressed, dn_paint), DN_STRUCT_FIELD(dn_style, disabled, dn_paint),
        DN_FIELD(dn_style, radius, .max = DN_UI_LENGTH_LIMIT),
        DN_FIELD(dn_style, border_width, .max = DN_UI_LENGTH_LIMIT),
        DN_FIELD(dn_style, shadow, .min = -DN_UI_LENGTH_LIMIT, .max = DN_UI_LENGTH_LIMIT),
        DN_ASSET_FIELD(dn_style, font, "font"),
        DN_FIELD(dn_style, text_size, .max = DN_UI_TEXT_SIZE_LIMIT),
        DN_ENUM_FIELD(dn_style, text_align, dn_align_names),
        DN_FIELD(dn_style, gap, .max = DN_UI_LENGTH_LIMIT),
        DN_FIELD(dn_style, min_size, .max = DN_UI_LENGTH_LIMIT),
        DN_ASSET_FIELD(dn_style, sound, "sound"), DN_ASSET_FIELD(dn_style, focus_sound, "sound")),
};

static const char *const style_keys[] = {"base", "all", "padding", "slice", NULL};

/* A style starts as its "base", or as the one that it replaces. A new one needs a base, which is
 * how a misspelt stock name gets noticed. */
static bool read_base(const dn_style_sheet *sheet, const dn_json *at, dn_style *style) {
    dn_json base = dn_json_member(at, "base");
    const char *name = at->key;
    int index;

    if (base.value && !dn_json_string(&base, &name)) {
        return false;
    }

    if (dn_style_sheet_find(sheet, name, &index)) {
        *style = sheet->styles[index].style;
        return true;
    }

    if (dn_json_is_misspelt(&base, &style_type, style_keys)) {
        return true;
    }

    if (!base.value) {
        dn_fail_in("a new style needs a \"base\"");
    }

    return dn_json_fail_here(base.value ? &base : at);
}

/* "all" is written to every state, before their own keys. */
static bool read_common_paint(const dn_json *at, dn_style *style) {
    dn_json all = dn_json_member(at, "all");
    dn_paint *paints[] = {&style->normal, &style->hover, &style->pressed, &style->disabled};

    for (size_t i = 0; all.value && i < DN_COUNT_OF(paints); i++) {
        if (!dn_json_read(&all, DN_TYPE(dn_paint), paints[i], NULL)) {
            return false;
        }
    }

    return true;
}

/* Its base comes from `bases`. In a check, a style with a fault keeps its name, so that what uses
 * it is not blamed. */
static bool read_style(dn_style_sheet *sheet, const dn_style_sheet *bases, const dn_json *at) {
    const dn_style plain = sheet->styles[0].style;
    dn_style style = plain;

    bool is_read = dn_json_expect_object(at) && dn_json_go_on(at, read_base(bases, at, &style)) &&
                   dn_json_go_on(at, read_common_paint(at, &style)) &&
                   dn_json_read(at, &style_type, &style, style_keys) &&
                   dn_ui_read_edges(at, "padding", &style.padding) &&
                   dn_ui_read_edges(at, "slice", &style.slice) &&
                   (dn_style_check(&style) || dn_json_fail_here(at));

    style.keeps_zeros = false; /* in a file, a text size of zero is the default */
    dn_style_sheet_put(sheet, at->key, is_read ? &style : &plain);
    return dn_json_go_on(at, is_read);
}

typedef struct style_reader {
    dn_style_sheet *sheet;
    dn_style_sheet stock; /* as the palette made it */
    const dn_json *styles;
    dn_id_map seen; /* by the hash of the name */
    dn_json *chain; /* styles that wait to be read, each before its base */
} style_reader;

static const char *base_of(const dn_json *style) {
    const char *name = json_string_value(json_object_get(style->value, "base"));
    return name ? name : "";
}

static bool has_stock_base(const style_reader *reader, const dn_json *style) {
    return dn_style_sheet_index(&reader->stock, base_of(style)) >= 0;
}

/* Reads the end of the chain, from the style at `first`, whose bases go round in a circle. Within
 * one, a stock name means the stock style, so "button" can build on a style made from "button". */
static bool read_circle(style_reader *reader, int first) {
    const dn_json *circle = reader->chain + first;
    int count = (int)arrlen(reader->chain) - first;
    int start = count - 1;
    bool is_good = true;

    while (start > 0 && !has_stock_base(reader, &circle[start])) {
        start--;
    }

    if (!has_stock_base(reader, &circle[start])) {
        dn_json base = dn_json_member(&circle[0], "base");
        dn_json_fail(&base, "\"%s\" leads back to this style", base_of(&circle[0]));

        is_good = dn_json_go_on(reader->styles, false);
        dn_style_sheet_put(reader->sheet, base_of(&circle[0]), &reader->stock.styles[0].style);
    }

    for (int i = 0; is_good && i < count; i++) {
        const dn_json *style = &circle[(start + count - i) % count];
        const dn_style_sheet *bases =
            has_stock_base(reader, style) ? &reader->stock : reader->sheet;

        is_good = read_style(reader->sheet, bases, style);
    }

    arrsetlen(reader->chain, (size_t)first);
    return is_good;
}

/* Reads a style after those that it builds on, wherever they are in the file. */
static bool read_with_bases(style_reader *reader, dn_json style) {
    while (style.value && !dn_id_map_get(&reader->seen, dn_id_hash(style.key))) {
        dn_id_map_put(&reader->seen, dn_id_hash(style.key), style.value);
        arrput(reader->chain, style);
        style = dn_json_member(reader->styles, base_of(&style));
    }

    bool is_good = true;

    for (int i = 0; i < arrlen(reader->chain); i++) {
        if (strcmp(reader->chain[i].key, style.key) == 0) {
            is_good = read_circle(reader, i);
        }
    }

    while (is_good && arrlen(reader->chain) > 0) {
        style = arrpop(reader->chain);
        is_good = read_style(reader->sheet, reader->sheet, &style);
    }

    return is_good;
}

static bool read_styles(dn_style_sheet *sheet, const dn_palette *palette, const dn_json *styles) {
    if (!dn_json_expect_object(styles)) {
        return false;
    }

    if (json_object_size(styles->value) > MOST_STYLES) {
        return dn_json_fail(styles, "there are more than the limit of %d", MOST_STYLES);
    }

    if (json_object_get(styles->value, "")) {
        return dn_json_fail(styles, "a style needs a name");
    }

    style_reader reader = {.sheet = sheet, .styles = styles};
    bool is_good = true;
    dn_style_sheet_put_stock(&reader.stock, palette);

    for (void *it = json_object_iter(styles->value); it && is_good;
         it = json_object_iter_next(styles->value, it)) {
        dn_json style = dn_json_member(styles, json_object_iter_key(it));
        is_good = read_with_bases(&reader, style);
    }

    dn_style_sheet_free(&reader.stock);
    dn_id_map_free(&reader.seen);
    arrfree(reader.chain);
    return is_good;
}

static bool read_theme(dn_style_sheet *sheet, const dn_json *root) {
    static const char *const own_keys[] = {"version", "styles", NULL};
    dn_palette palette;
    dn_type_init(DN_TYPE(dn_palette), &palette);

    if (!dn_json_expect_object(root) || !dn_json_version(root, NEWEST_VERSION, NULL) ||
        !dn_json_read(root, DN_TYPE(dn_palette), &palette, own_keys)) {
        return false;
    }

    dn_json styles = dn_json_member(root, "styles");
    dn_style_sheet_put_stock(sheet, &palette);
    return dn_json_go_on(root, !styles.value || read_styles(sheet, &palette, &styles));
}

static void destroy_theme(void *asset, void *user) {
    (void)user;
    dn_style_sheet_free(asset);
    dn_free(asset);
}

static void *create_theme(const dn_load *load) {
    dn_json root;
    if (!dn_json_parse(load->path, load->bytes, load->size, &root)) {
        return NULL;
    }

    dn_style_sheet *sheet = dn_alloc(sizeof *sheet);
    root.can_go_on = true;

    if (!read_theme(sheet, &root)) {
        destroy_theme(sheet, NULL);
        sheet = NULL;
    }

    dn_json_free(&root);
    return sheet;
}

const dn_loader_desc dn_theme_loader = {
    .kind = "theme",
    .suffixes = ".theme.json",
    .json_keys = "styles|accent|surface",
    .create = create_theme,
    .destroy = destroy_theme,
};
