/* From UTF-8 to clusters of kerned glyphs. */
#include "text/layout.h"

#include "core/array.h"
#include "data/utf8.h"

#include <linebreak.h>
#include <math.h>

enum {
    SPACES_IN_TAB = 4,
    NO_BREAK_SPACE = 0xA0,
    SOFT_HYPHEN = 0xAD,
    FIGURE_SPACE = 0x2007,
    NARROW_NO_BREAK_SPACE = 0x202F,
};

/* In ems: how far rounding to device pixels can move ink sideways. */
static const float INK_MARGIN = 0.02f;

/* Code points that share a face and a script, and so are shaped together. */
typedef struct span {
    int first, end;
    dn_face *face;
    hb_script_t script;
} span;

static hb_unicode_general_category_t category_of(uint32_t code_point) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
}

static bool is_newline(uint32_t code_point) {
    return (code_point >= '\n' && code_point <= '\r') || code_point == 0x85 ||
           code_point == 0x2028 || code_point == 0x2029;
}

static bool is_control(uint32_t code_point) {
    return is_newline(code_point) || category_of(code_point) == HB_UNICODE_GENERAL_CATEGORY_CONTROL;
}

/* Accents and invisible joiners have to be shaped with the character before them. */
static bool is_attached(uint32_t code_point) {
    hb_unicode_general_category_t category = category_of(code_point);

    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

static dn_cluster_kind kind_of(uint32_t code_point) {
    if (is_newline(code_point)) {
        return DN_CLUSTER_NEWLINE;
    }

    if (code_point == SOFT_HYPHEN) {
        return DN_CLUSTER_SOFT_HYPHEN;
    }

    bool space = category_of(code_point) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
    bool glue = code_point == NO_BREAK_SPACE || code_point == FIGURE_SPACE ||
                code_point == NARROW_NO_BREAK_SPACE;
    return (space && !glue) || code_point == '\t' ? DN_CLUSTER_SPACE : DN_CLUSTER_LETTER;
}

static void decode(dn_text_layout *layout, const char *text, size_t size) {
    arrclear(layout->code_points);
    arrclear(layout->offsets);

    for (size_t offset = 0; offset < size;) {
        arrput(layout->offsets, offset);

        uint32_t code_point = dn_utf8_next(text, size, &offset);
        arrput(layout->code_points, code_point);
    }

    size_t count = arrlenu(layout->code_points);
    arrsetlen(layout->breaks, count);

    if (count > 0 && isfinite(layout->style.wrap)) {
        set_linebreaks_utf32(layout->code_points, count, NULL, layout->breaks);
    }
}

static dn_cluster *add_cluster(dn_text_layout *layout, int index) {
    bool wraps = isfinite(layout->style.wrap);
    dn_cluster cluster = {
        .kind = kind_of(layout->code_points[index]),
        .may_start_line = wraps && index > 0 && layout->breaks[index - 1] == LINEBREAK_ALLOWBREAK,
        .offset = layout->offsets[index],
        .first_glyph = (int)arrlen(layout->glyphs),
    };

    arrput(layout->clusters, cluster);
    return &arrlast(layout->clusters);
}

/* Returns the index after it. A carriage return and a line feed make one newline. */
static int add_control(dn_text_layout *layout, const dn_face *face, int index) {
    const uint32_t *here = &layout->code_points[index];
    dn_cluster *cluster = add_cluster(layout, index);
    hb_codepoint_t space;

    if (here[0] == '\t' && hb_font_get_nominal_glyph(face->shaper, ' ', &space)) {
        float width = (float)hb_font_get_glyph_h_advance(face->shaper, space) * face->unit;
        cluster->advance = SPACES_IN_TAB * width * layout->style.size;
        cluster->reach = cluster->advance;
    }

    bool pair = here[0] == '\r' && index + 1 < arrlen(layout->code_points) && here[1] == '\n';
    return index + (pair ? 2 : 1);
}

/* Digits and punctuation belong to whichever script surrounds them. */
static bool join_script(hb_script_t *script, uint32_t code_point) {
    hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);

    if (*script == HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED) {
        *script = own;
    }

    return own == *script || own == HB_SCRIPT_COMMON || own == HB_SCRIPT_INHERITED;
}

static span find_span(const dn_text_layout *layout, const dn_font *font, int first) {
    span found = {
        .first = first,
        .face = dn_font_face_for(font, layout->code_points[first]),
        .script = HB_SCRIPT_COMMON,
    };

    for (found.end = first; found.end < arrlen(layout->code_points); found.end++) {
        uint32_t code_point = layout->code_points[found.end];

        if (is_attached(code_point)) {
            continue;
        }

        if (is_control(code_point) || dn_font_face_for(font, code_point) != found.face ||
            !join_script(&found.script, code_point)) {
            break;
        }
    }

    return found;
}

/* Adds to the last cluster. HarfBuzz's y points up. */
static void add_glyph(dn_text_layout *layout, dn_face *face, hb_codepoint_t index,
                      const hb_glyph_position_t *place) {
    dn_cluster *cluster = &arrlast(layout->clusters);
    float scale = face->unit * layout->style.size;
    dn_vec2 offset = {cluster->advance + (float)place->x_offset * scale,
                      (float)-place->y_offset * scale};
    hb_glyph_extents_t ink;

    if (hb_font_get_glyph_extents(face->shaper, index, &ink) && ink.width != 0) {
        float margin = INK_MARGIN * layout->style.size;
        float ink_left = offset.x + (float)ink.x_bearing * scale;
        float unkerned = (float)hb_font_get_glyph_h_advance(face->shaper, index) * scale;
        bool accent = place->x_advance == 0;

        cluster->overhang = fmaxf(cluster->overhang, ink_left < 0 ? margin - ink_left : 0);
        cluster->reach = fmaxf(cluster->reach, ink_left + (float)ink.width * scale + margin);
        cluster->reach = fmaxf(cluster->reach, accent ? 0 : offset.x + unkerned);
        arrput(layout->glyphs, ((dn_glyph){face, dn_face_code_point(face, index), offset}));
    } else {
        cluster->reach = fmaxf(cluster->reach, offset.x + (float)place->x_advance * scale);
    }

    cluster->advance += (float)place->x_advance * scale;
}

/* HarfBuzz hides a soft hyphen, so it is given a plain one that moves nothing. */
static void add_soft_hyphen(dn_text_layout *layout, dn_face *face) {
    hb_codepoint_t hyphen;

    if (hb_font_get_nominal_glyph(face->shaper, '-', &hyphen)) {
        add_glyph(layout, face, hyphen, &(hb_glyph_position_t){0});
    }
}

/* Text with no letters is shaped as Latin, the script under which fonts kern their digits. */
static void shape_span(dn_text_layout *layout, span run) {
    hb_buffer_t *buffer = layout->buffer;

    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, layout->code_points, run.end, (unsigned)run.first,
                             run.end - run.first);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : run.script);
    hb_shape(run.face->shaper, buffer, NULL, 0);

    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);

    for (unsigned i = 0; i < count && places; i++) {
        if (i == 0 || glyphs[i].cluster != glyphs[i - 1].cluster) {
            add_cluster(layout, (int)glyphs[i].cluster);
        }

        if (arrlast(layout->clusters).kind == DN_CLUSTER_SOFT_HYPHEN) {
            add_soft_hyphen(layout, run.face);
        } else {
            add_glyph(layout, run.face, glyphs[i].codepoint, &places[i]);
        }
    }
}

void dn_layout_shape(dn_text_layout *layout, const dn_font *font, const char *text, size_t size) {
    arrclear(layout->glyphs);
    arrclear(layout->clusters);
    decode(layout, text, size);

    for (int index = 0; index < arrlen(layout->code_points);) {
        if (is_control(layout->code_points[index])) {
            index = add_control(layout, font->face, index);
        } else {
            span run = find_span(layout, font, index);
            shape_span(layout, run);
            index = run.end;
        }
    }

    dn_cluster end = {
        .kind = DN_CLUSTER_NEWLINE,
        .offset = size,
        .first_glyph = (int)arrlen(layout->glyphs),
    };
    arrput(layout->clusters, end);
}
