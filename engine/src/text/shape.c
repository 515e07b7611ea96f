/* From runs of clusters to glyphs, which HarfBuzz chooses, joins and kerns. */
#include "text/layout.h"

#include "core/array.h"
#include "core/min_max.h"

#include <math.h>

enum {
    INVISIBLE_LIMIT = 32, /* in a row */
    ZERO_WIDTH_SPACE = 0x200B,
    ZERO_WIDTH_NON_JOINER = 0x200C,
};

/* In ems: how far rounding to device pixels can move ink sideways. */
static const float INK_MARGIN = 0.02f;

/* Glyphs that HarfBuzz does not let be divided, and the clusters that they show. */
typedef struct ligature {
    int run;
    int first, end; /* clusters */

    /* From its left edge. */
    float advance;
    float unkerned;
    float ink_left, ink_right;
} ligature;

/* HarfBuzz's y points up. */
static void add_glyph(dn_text_layout *layout, ligature *group, uint32_t index,
                      const hb_glyph_position_t *place) {
    const dn_glyph_run *run = &layout->runs[group->run];
    const dn_face *face = run->face;
    float scale = face->unit * run->size;
    float advance = (float)place->x_advance * scale;
    float unkerned = advance;
    dn_rect ink = dn_face_ink(face, index);
    dn_vec2 offset = {group->advance + (float)place->x_offset * scale,
                      run->shift - (float)place->y_offset * scale};

    if (index == DN_MISSING_GLYPH && face->lacks_box) {
        advance = unkerned = (2 * ink.x + ink.w) * run->size;
    } else if (ink.w > 0 && place->x_advance != 0) {
        unkerned = (float)hb_font_get_glyph_h_advance(face->shaper, index) * scale;
    }

    if (ink.w > 0) {
        group->ink_left = dn_min(group->ink_left, offset.x + ink.x * run->size);
        group->ink_right = dn_max(group->ink_right, offset.x + (ink.x + ink.w) * run->size);
        arrput(layout->glyphs, ((dn_glyph){group->run, index, offset}));
    }

    group->unkerned = dn_max(group->unkerned, advance != 0 ? offset.x + unkerned : 0);
    group->advance += advance;
}

static void measure_ink(dn_text_layout *layout, const ligature *group) {
    const dn_glyph_run *run = &layout->runs[group->run];
    dn_cluster *cluster = &layout->clusters[group->first];
    bool is_reversed = dn_is_right_to_left(cluster->level);
    float margin = run->face->pixel_size > 0 ? 0 : INK_MARGIN * run->size;
    float start = is_reversed ? group->advance - group->ink_right : group->ink_left;
    float end = is_reversed ? group->advance - group->ink_left : group->ink_right;

    cluster->overhang = start < 0 ? margin - start : 0;
    cluster->reach = dn_max(end + margin, is_reversed ? group->advance : group->unkerned);
    layout->longest_reach = dn_max(layout->longest_reach, cluster->overhang + cluster->reach);
}

/* The first cluster holds the glyphs. All share the advance, so that a caret can go between them.
 */
static void divide_ligature(dn_text_layout *layout, const ligature *group) {
    dn_cluster *first = &layout->clusters[group->first];
    float share = group->advance / (float)(group->end - group->first);

    first->end_glyph = (int)arrlen(layout->glyphs);
    first->advance = share;

    for (dn_cluster *rest = first + 1; rest < layout->clusters + group->end; rest++) {
        rest->advance = share;
        rest->is_in_ligature = true;
        rest->may_start_line = false;
        first->kind = DN_CLUSTER_LETTER;
    }

    for (int i = first->first_glyph; dn_is_right_to_left(first->level) && i < first->end_glyph;
         i++) {
        layout->glyphs[i].offset.x -= group->advance - share;
    }
}

static void report_missing(const dn_text_layout *layout, const dn_font *font,
                           const ligature *group) {
    int end = layout->clusters[group->end].first_code_point;

    for (int i = layout->clusters[group->first].first_code_point; i < end; i++) {
        uint32_t code_point = layout->code_points[i];

        if (dn_face_glyph(layout->runs[group->run].face, code_point) == DN_MISSING_GLYPH &&
            !dn_is_invisible(code_point)) {
            dn_font_report_missing(font, code_point);
        }
    }
}

/* HarfBuzz hides a soft hyphen, so it is given a plain one that moves nothing. */
static void add_soft_hyphen(dn_text_layout *layout, ligature *group) {
    uint32_t hyphen = dn_face_glyph(layout->runs[group->run].face, '-');

    if (hyphen != DN_MISSING_GLYPH) {
        add_glyph(layout, group, hyphen, &(hb_glyph_position_t){0});
    }
}

static void add_ligature(dn_text_layout *layout, const dn_font *font, ligature group,
                         const hb_glyph_info_t *glyphs, const hb_glyph_position_t *places,
                         unsigned count) {
    dn_cluster *first = &layout->clusters[group.first];
    bool has_missing = false;

    first->first_glyph = (int)arrlen(layout->glyphs);
    group.ink_left = INFINITY;
    group.ink_right = -INFINITY;

    for (unsigned i = 0; i < count; i++) {
        add_glyph(layout, &group, glyphs[i].codepoint, &places[i]);
        has_missing |= glyphs[i].codepoint == DN_MISSING_GLYPH;
    }

    if (has_missing) {
        report_missing(layout, font, &group);
    }

    if (first->kind == DN_CLUSTER_SOFT_HYPHEN && group.end == group.first + 1) {
        add_soft_hyphen(layout, &group);
    }

    measure_ink(layout, &group);
    divide_ligature(layout, &group);
}

/* HarfBuzz sees the whole text, so that letters join across the ends of a run. */
static void fill_buffer(dn_text_layout *layout, const dn_glyph_run *run, bool is_reversed) {
    const dn_cluster *clusters = layout->clusters;
    int start = clusters[run->first].first_code_point;

    hb_buffer_clear_contents(layout->buffer);
    hb_buffer_add_codepoints(layout->buffer, layout->code_points, (int)arrlen(layout->code_points),
                             (unsigned)start, clusters[run->end].first_code_point - start);

    unsigned count;
    hb_glyph_info_t *items = hb_buffer_get_glyph_infos(layout->buffer, &count);
    uint32_t cluster = (uint32_t)run->first;

    for (hb_glyph_info_t *item = items; item < items + count; item++) {
        cluster += (int)item->cluster == clusters[cluster + 1].first_code_point;
        item->cluster = cluster;

        /* A line may break at these, so no ligature may span them. */
        if (!is_reversed &&
            (item->codepoint == DN_SOFT_HYPHEN || item->codepoint == ZERO_WIDTH_SPACE)) {
            item->codepoint = ZERO_WIDTH_NON_JOINER;
        }
    }
}

/* HarfBuzz takes quadratic time over a row of invisible characters. */
static void thin_out_invisibles(hb_buffer_t *buffer) {
    unsigned count;
    hb_glyph_info_t *items = hb_buffer_get_glyph_infos(buffer, &count);
    unsigned kept = 0;

    for (unsigned i = 0, row = 0; i < count; i++) {
        row = dn_is_invisible(items[i].codepoint) ? row + 1 : 0;

        if (row <= INVISIBLE_LIMIT) {
            items[kept++] = items[i];
        }
    }

    if (kept < count) {
        hb_buffer_set_length(buffer, kept);
    }
}

/* Leaves the ligatures in the order of the text, and the glyphs of each from left to right. Text
 * with no letters is shaped as Latin, the script under which fonts kern their digits. */
static void shape_buffer(dn_text_layout *layout, const dn_glyph_run *run) {
    /* Some builds of HarfBuzz have other shapers too, and text must be the same everywhere. */
    static const char *const shapers[] = {"ot", NULL};
    bool is_reversed = dn_is_right_to_left(layout->clusters[run->first].level);
    hb_buffer_t *buffer = layout->buffer;

    fill_buffer(layout, run, is_reversed);
    thin_out_invisibles(buffer);
    hb_buffer_set_direction(buffer, is_reversed ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, layout->style.language);
    hb_buffer_set_script(buffer, run->script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : run->script);

    if (!hb_shape_full(run->face->shaper, buffer, NULL, 0, shapers)) {
        hb_buffer_set_length(buffer, 0);
    } else if (is_reversed) {
        hb_buffer_reverse_clusters(buffer);
    }
}

static void shape_run(dn_text_layout *layout, const dn_font *font, int number) {
    const dn_glyph_run *run = &layout->runs[number];
    shape_buffer(layout, run);

    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(layout->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(layout->buffer, NULL);
    ligature group = {.run = number, .end = run->first};

    for (unsigned first = 0, end = 1; end <= count; end++) {
        if (end == count || (int)glyphs[end].cluster > (int)glyphs[first].cluster) {
            group.first = group.end;
            group.end = end < count ? (int)glyphs[end].cluster : run->end;
            add_ligature(layout, font, group, glyphs + first, places + first, end - first);
            first = end;
        }
    }
}

void dn_layout_shape(dn_text_layout *layout, const dn_font *font) {
    arrclear(layout->glyphs);

    for (int i = 0; i < arrlen(layout->runs); i++) {
        shape_run(layout, font, i);
    }
}
