/* From UTF-8 to clusters, and from those to runs that can each be shaped in one go. */
#include "text/layout.h"

#include "core/array.h"
#include "data/utf8.h"

#include <linebreak.h>
#include <math.h>
#include <utf8proc.h>

enum {
    SPACES_IN_TAB = 4,
    NO_BREAK_SPACE = 0xA0,
    FIGURE_SPACE = 0x2007,
    NARROW_NO_BREAK_SPACE = 0x202F,
    IDEOGRAPH = 0x4E00,
    OBJECT = 0xFFFC,
    NOT_A_CHARACTER = 0xFFFF,
    FIRST_EMOJI = 0x1F1E6,
    LAST_EMOJI = 0x1FAFF,
};

static bool is_newline(uint32_t code_point) {
    return (code_point >= '\n' && code_point <= '\r') || code_point == 0x85 ||
           code_point == 0x2028 || code_point == 0x2029;
}

static bool is_control(uint32_t code_point) {
    return is_newline(code_point) || utf8proc_category((int32_t)code_point) == UTF8PROC_CATEGORY_CC;
}

static dn_cluster_kind kind_of(uint32_t code_point) {
    if (is_newline(code_point)) {
        return DN_CLUSTER_NEWLINE;
    }

    if (code_point == DN_SOFT_HYPHEN) {
        return DN_CLUSTER_SOFT_HYPHEN;
    }

    bool space = utf8proc_category((int32_t)code_point) == UTF8PROC_CATEGORY_ZS;
    bool glue = code_point == NO_BREAK_SPACE || code_point == FIGURE_SPACE ||
                code_point == NARROW_NO_BREAK_SPACE;
    return (space && !glue) || code_point == '\t' ? DN_CLUSTER_SPACE : DN_CLUSTER_LETTER;
}

static void add_cluster(dn_text_layout *layout, dn_cluster_kind kind, size_t offset) {
    dn_cluster cluster = {
        .kind = kind,
        .offset = offset,
        .first_code_point = (int)arrlen(layout->code_points),
    };

    arrput(layout->clusters, cluster);
}

static void find_clusters(dn_text_layout *layout, const char *text, size_t size) {
    dn_grapheme_state state = {0};

    arrclear(layout->code_points);
    arrclear(layout->clusters);

    for (size_t offset = 0; offset < size;) {
        size_t start = offset;
        uint32_t code_point = dn_utf8_next(text, size, &offset);

        if (dn_starts_grapheme(&state, code_point)) {
            add_cluster(layout, kind_of(code_point), start);
        }

        arrput(layout->code_points, code_point);
    }

    add_cluster(layout, DN_CLUSTER_NEWLINE, size);
}

/* libunibreak 1.1 aborts on the letters of a flag and on U+FFFF, and takes newer emoji for letters.
 * Lines break round all of them as round an ideograph. */
static uint32_t as_known_to_breaks(uint32_t code_point) {
    bool is_emoji = code_point >= FIRST_EMOJI && code_point <= LAST_EMOJI;
    return is_emoji || code_point == NOT_A_CHARACTER ? IDEOGRAPH : code_point;
}

/* The span of a cluster, where spans move glyphs. Otherwise it is NULL. */
static const dn_text_span *span_of(const dn_text_layout *layout, const dn_cluster *cluster) {
    return layout->style.shape != 0 ? dn_markup_span_at(layout->style.markup, cluster->offset)
                                    : NULL;
}

static bool is_inside_key(const dn_text_layout *layout, const dn_cluster *cluster) {
    const dn_text_span *span = span_of(layout, cluster);
    return span && span->kind == DN_SPAN_KEY && cluster->offset > span->start;
}

static void find_breaks(dn_text_layout *layout) {
    size_t count = arrlenu(layout->code_points);
    if (count == 0 || !isfinite(layout->style.wrap)) {
        return;
    }

    arrsetlen(layout->breaks, count);
    arrsetlen(layout->stand_ins, count);

    for (size_t i = 0; i < count; i++) {
        layout->stand_ins[i] = as_known_to_breaks(layout->code_points[i]);
    }

    set_linebreaks_utf32(layout->stand_ins, count, NULL, layout->breaks);

    for (int i = 1; i < arrlen(layout->clusters) - 1; i++) {
        dn_cluster *cluster = &layout->clusters[i];
        cluster->may_start_line =
            layout->breaks[cluster->first_code_point - 1] == LINEBREAK_ALLOWBREAK &&
            !is_inside_key(layout, cluster);
    }
}

/* `last` is the newline that ends the paragraph. */
static void direct_paragraph(dn_text_layout *layout, dn_cluster *first, dn_cluster *last) {
    int start = first->first_code_point;
    int level =
        dn_bidi_resolve(&layout->bidi, layout->code_points + start, last->first_code_point - start,
                        layout->style.direction, layout->levels + start);

    layout->levels[last->first_code_point] = (uint8_t)level;

    for (dn_cluster *cluster = first; cluster <= last; cluster++) {
        cluster->level = layout->levels[cluster->first_code_point];
        cluster->paragraph_level = (uint8_t)level;
    }
}

static void find_directions(dn_text_layout *layout) {
    dn_cluster *end = &arrlast(layout->clusters);
    dn_cluster *first = layout->clusters;

    arrsetlen(layout->levels, arrlenu(layout->code_points) + 1);

    for (dn_cluster *last = first; last <= end; last++) {
        if (last == end || dn_bidi_ends_paragraph(layout->code_points[last->first_code_point])) {
            direct_paragraph(layout, first, last);
            first = last + 1;
        }
    }
}

/* Digits and punctuation belong to whichever script surrounds them. */
static bool join_script(hb_script_t *script, uint32_t code_point) {
    hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);

    if (*script == HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED) {
        *script = own;
    }

    return own == *script || own == HB_SCRIPT_COMMON || own == HB_SCRIPT_INHERITED;
}

bool dn_script_is_detached(hb_script_t script) {
    switch (script) {
    case HB_SCRIPT_COMMON:
    case HB_SCRIPT_LATIN:
    case HB_SCRIPT_GREEK:
    case HB_SCRIPT_CYRILLIC:
    case HB_SCRIPT_ARMENIAN:
    case HB_SCRIPT_GEORGIAN:
    case HB_SCRIPT_HEBREW:
    case HB_SCRIPT_HAN:
    case HB_SCRIPT_HIRAGANA:
    case HB_SCRIPT_KATAKANA:
    case HB_SCRIPT_HANGUL:
        return true;
    default:
        return false;
    }
}

/* The font and size of the text, or of a span of it. */
typedef struct setting {
    const dn_font *font;
    float em;
    float shift;
} setting;

static setting setting_of(const dn_text_span *span) {
    /* In ems: it brings a prompt's small capitals level with the middle of those around it. */
    const float key_rise = 0.08f;
    float em = dn_face_fit_size(span->font->face, span->size);

    return (setting){span->font, em, span->kind == DN_SPAN_KEY ? -key_rise * em : 0};
}

static dn_glyph_run *start_run(dn_text_layout *layout, setting type, dn_face *face, int first) {
    dn_glyph_run run = {first, first, face, type.em, type.shift, HB_SCRIPT_COMMON};

    if (face != type.font->face) {
        run.size = dn_face_fit_size(face, type.em * face->fallback_scale);
        run.shift += type.em * face->fallback_shift;
    }

    arrput(layout->runs, run);
    return &arrlast(layout->runs);
}

/* Returns the run that the cluster is now in: `run`, which may be NULL, or a new one. */
static dn_glyph_run *add_to_run(dn_text_layout *layout, setting type, dn_glyph_run *run,
                                int index) {
    const dn_cluster *cluster = &layout->clusters[index];
    const uint32_t *grapheme = &layout->code_points[cluster->first_code_point];
    int length = cluster[1].first_code_point - cluster->first_code_point;
    dn_face *face = run && length == 1 && dn_is_invisible(*grapheme)
                        ? run->face
                        : dn_font_face_for(type.font, grapheme, length);

    if (!run || run->face != face || cluster[-1].level != cluster->level ||
        !join_script(&run->script, *grapheme)) {
        run = start_run(layout, type, face, index);
        join_script(&run->script, *grapheme);
    }

    run->end = index + 1;
    return run;
}

static float tab_width(const dn_text_layout *layout, const dn_face *face) {
    hb_position_t space = hb_font_get_glyph_h_advance(face->shaper, dn_face_glyph(face, ' '));
    return SPACES_IN_TAB * (float)space * face->unit * layout->em;
}

/* Whether a cluster is one piece with the one before it, which motion must not tear. */
static bool is_joined(const dn_cluster *cluster, const dn_glyph_run *run,
                      const dn_text_span *span) {
    if (span && span->kind == DN_SPAN_KEY) {
        return cluster->offset > span->start;
    }

    return run && !dn_script_is_detached(run->script) && cluster[-1].kind == DN_CLUSTER_LETTER;
}

static void find_runs(dn_text_layout *layout, const dn_font *font) {
    setting type = {font, layout->em, 0};
    dn_glyph_run *run = NULL;
    uint8_t beat = 0;

    arrclear(layout->runs);

    for (int i = 0; i < arrlen(layout->clusters) - 1; i++) {
        dn_cluster *cluster = &layout->clusters[i];
        uint32_t code_point = layout->code_points[cluster->first_code_point];
        const dn_text_span *span = span_of(layout, cluster);
        bool is_image = span && span->kind == DN_SPAN_IMAGE && code_point == OBJECT;

        if (span) {
            setting own = setting_of(span);
            run =
                own.font == type.font && own.em == type.em && own.shift == type.shift ? run : NULL;
            type = own;
        }

        run = is_control(code_point) || is_image ? NULL : add_to_run(layout, type, run, i);
        beat = (uint8_t)(beat + (i > 0 && !is_joined(cluster, run, span)));
        cluster->beat = beat;

        if (code_point == '\t' || is_image) {
            cluster->advance = is_image ? dn_span_image_width(span) : tab_width(layout, font->face);
            cluster->reach = cluster->advance;
        }
    }
}

void dn_layout_itemize(dn_text_layout *layout, const dn_font *font, const char *text, size_t size) {
    find_clusters(layout, text, size);
    find_breaks(layout);
    find_directions(layout);
    find_runs(layout, font);
}
