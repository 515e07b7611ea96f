/* Text placed in lines. Measuring, carets and drawing all read this one result, so they agree. It
 * knows nothing of the screen: lengths are the style's, from the position that is drawn at. */
#ifndef DUNLIN_TEXT_LAYOUT_H
#define DUNLIN_TEXT_LAYOUT_H

#include "dunlin/text.h"
#include "text/bidi.h"
#include "text/font.h"
#include "text/markup.h"

#include <string.h>

enum {
    DN_LONG_TEXT = 1024, /* bytes */
    DN_SOFT_HYPHEN = 0xAD,
};

/* Clusters that share a face, a size, a script and a direction, and so are shaped together. Control
 * characters are in no run. */
typedef struct dn_glyph_run {
    int first, end; /* clusters */
    dn_face *face;
    float size;
    float shift; /* of its baseline, downwards */
    hb_script_t script;
} dn_glyph_run;

typedef struct dn_glyph {
    int run;
    uint32_t index; /* in the run's face */
    dn_vec2 offset; /* from its cluster's left edge, on the line's baseline */
} dn_glyph;

typedef enum dn_cluster_kind {
    DN_CLUSTER_LETTER,
    DN_CLUSTER_SPACE, /* may hang past the end of a line */
    DN_CLUSTER_NEWLINE,
    DN_CLUSTER_SOFT_HYPHEN, /* has a glyph and a reach, which count only if a line breaks there */
} dn_cluster_kind;

/* A grapheme, such as a letter with its accents: what neither a line break nor a caret divides.
 * Clusters are in the order of the text, whichever way they run. */
typedef struct dn_cluster {
    dn_cluster_kind kind;
    bool may_start_line;
    bool is_in_ligature;            /* the glyphs of an earlier cluster show this one too */
    uint8_t level, paragraph_level; /* see bidi.h */
    uint8_t beat;                   /* counts what can move apart: letters, or words if they join */
    size_t offset;                  /* of its first byte */
    int first_code_point;
    int first_glyph, end_glyph;
    float left; /* from its line's left */

    /* These go the way that it runs, from the edge where it starts. */
    float advance;  /* kerned against the next cluster */
    float overhang; /* how far its ink lies before that edge */
    float reach;    /* to the end of its ink, or of its unkerned advance */
} dn_cluster;

typedef struct dn_text_line {
    int first, end; /* clusters, with any newline */
    float width;
    bool hyphenated; /* it shows the soft hyphen that it ends with */
    dn_vec2 corner;  /* top left */
    float baseline;  /* below its top */
    float height;
} dn_text_line;

static inline bool dn_is_right_to_left(int level) {
    return level % 2 != 0;
}

/* Whether a script's letters stand apart, and do not join. */
bool dn_script_is_detached(hb_script_t script);

/* A dn_text_style with its defaults filled in. */
typedef struct dn_full_style {
    float size, wrap, line_spacing;
    dn_text_align align;
    dn_text_valign valign;
    dn_text_direction direction;
    hb_language_t language;

    dn_color color, outline_color, shadow_color;
    float outline;
    dn_vec2 shadow;
    float fade;
    const dn_text_run *runs;
    int run_count;

    const dn_markup *markup; /* NULL for plain text */
    uint64_t shape;          /* the markup's, or zero */
    float largest_size;      /* of any span */
    size_t revealed;         /* clusters from this byte on are not drawn */
} dn_full_style;

/* The pointers are arrays, whose storage is reused. */
struct dn_text_layout {
    dn_full_style style;
    float em;            /* the style's size, as the font takes it */
    float longest_reach; /* of any cluster's ink */
    dn_vec2 size;

    dn_glyph_run *runs;
    dn_glyph *glyphs;     /* only those that have ink */
    dn_cluster *clusters; /* and one more: a newline at the end of the text */
    dn_text_line *lines;  /* at least one */
    int *order;           /* from a line's `first` to its `end`: its clusters, from the left */

    /* For making it. A layout that is kept has none of these. */
    uint32_t *code_points;
    uint32_t *stand_ins; /* for those, in finding breaks */
    char *breaks;
    uint8_t *levels;
    dn_bidi bidi;
    hb_buffer_t *buffer;
};

void dn_layout_init(dn_text_layout *layout);
void dn_layout_free(dn_text_layout *layout);

/* Text to lay out. Unless `version` is zero, no other text ever has it, so a long text that was
 * laid out before is recognised without being read. */
typedef struct dn_text_source {
    const char *text;
    uint64_t version;
} dn_text_source;

/* The result lasts until the next call. Misuse is refused in the name of `call`, and gives NULL. */
const dn_text_layout *dn_layout_text(const char *call, dn_assets *assets, dn_text_source source,
                                     const dn_text_style *style);

/* The same in two steps, between which a cache may be asked. The first fills in `full`, and takes
 * any tags out of `source`. */
const dn_font *dn_layout_prepare(const char *call, dn_assets *assets, dn_text_source *source,
                                 const dn_text_style *style, dn_full_style *full);
const dn_text_layout *dn_layout_make(const char *call, const dn_font *font, dn_text_source source,
                                     const dn_full_style *style);

static inline bool dn_is_short_text(const char *text) {
    return memchr(text, '\0', DN_LONG_TEXT) != NULL;
}

/* As dn_draw_text, but `zoom` times as large, which moves no line break. */
void dn_draw_text_source(dn_canvas *canvas, dn_text_source source, dn_vec2 position, float zoom,
                         const dn_text_style *style);

/* As dn_draw_text at the origin, but its letters lean right by `slant` times their height. */
void dn_draw_text_slanted(dn_canvas *canvas, const char *text, float slant,
                          const dn_text_style *style);

/* The first line whose top is below `y`, or the end of the lines. */
const dn_text_line *dn_layout_line_below(const dn_text_layout *layout, float y);

/* The work of dn_layout_make. The first makes clusters and runs, and the second their glyphs. The
 * third makes lines, and places each cluster in its line. */
void dn_layout_itemize(dn_text_layout *layout, const dn_font *font, const char *text, size_t size);
void dn_layout_shape(dn_text_layout *layout, const dn_font *font);
void dn_layout_wrap(dn_text_layout *layout);

#endif
