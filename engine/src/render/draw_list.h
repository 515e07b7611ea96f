/* The draw list: quads gathered during a pass, then ordered and cut into batches. A pass into a
 * target may begin within another, so each pass owns the end of the list from some mark. */
#ifndef DUNLIN_RENDER_DRAW_LIST_H
#define DUNLIN_RENDER_DRAW_LIST_H

#include "dunlin/tasks.h"
#include "render/loaders.h"
#include "render/mask.h"
#include "render/renderer.h"
#include "render/sort.h"

/* What the quads of a batch must share. */
typedef struct dn_draw_setup {
    dn_page *page;
    dn_irect clip;
    unsigned blend;   /* as a batch has it */
    uint32_t mask;    /* from dn_mask_add, or zero */
    uint32_t shading; /* from dn_draw_list_shading, or zero */
    dn_rect area;     /* for triangles that show a texture; all zero suits any batch */
} dn_draw_setup;

typedef struct dn_shading {
    const dn_shader *shader;
    dn_shader_inputs inputs;
} dn_shading;

/* The bits that any of some quads' states has, and those that all of them have. */
typedef struct dn_state_range {
    uint32_t any, all;
} dn_state_range;

#define DN_NO_STATES ((dn_state_range){0, UINT32_MAX})
#define DN_MIXED_STATES ((dn_state_range){UINT32_MAX, 0})

static inline void dn_state_range_add(dn_state_range *range, uint32_t state) {
    range->any |= state;
    range->all &= state;
}

typedef struct dn_draw_list {
    dn_backend *backend;
    dn_vec2 white; /* for each batch */
    float time;
    dn_render_stats stats;

    void *storage;
    dn_quad *quads;   /* within it, on cache lines */
    dn_sorter sorter; /* their keys */
    size_t count, capacity;
    dn_state_range states;

    dn_draw_setup *setups;
    dn_shading *shadings;
    dn_uniform_array *arrays;
    float *floats;
    dn_masks masks;
    dn_quad *gathered; /* within `storage`: room for one batch, in sorted order */
} dn_draw_list;

typedef struct dn_submission {
    size_t mark;
    dn_page *target;
    bool sorted;
    bool count_only;
    dn_tasks tasks; /* that its sprites came with, if any */
} dn_submission;

void dn_draw_list_init(dn_draw_list *list, dn_backend *backend);
void dn_draw_list_free(dn_draw_list *list);

void dn_draw_list_grow(dn_draw_list *list, size_t more);

/* Makes room for `more` quads and keys past `count`. */
static inline void dn_draw_list_reserve(dn_draw_list *list, size_t more) {
    if (list->count + more > list->capacity) {
        dn_draw_list_grow(list, more);
    }
}

/* Gives back the room that busy frames took. The list must be empty. */
void dn_draw_list_trim(dn_draw_list *list);

/* Appends quads and keys that were written in that room, from `start` on. */
void dn_draw_list_take(dn_draw_list *list, size_t start, size_t count, dn_state_range states);

/* Returns the bits of a quad's state that stand for the setup. */
uint32_t dn_draw_list_setup(dn_draw_list *list, const dn_draw_setup *setup);

uint32_t dn_draw_list_shading(dn_draw_list *list, dn_shading shading);

/* Returns a range of arrays that has these values, and the other names of `before`. */
dn_index_range dn_draw_list_array(dn_draw_list *list, dn_index_range before, dn_id name,
                                  const float *values, size_t count);

static inline const dn_draw_setup *dn_setup_of(const dn_draw_list *list, uint32_t state) {
    return &list->setups[state >> DN_QUAD_FLAG_BITS];
}

/* Draws up to DN_BATCH_LIMIT quads in the order given, whatever masks they have. */
void dn_draw_list_draw(dn_draw_list *list, const dn_submission *submission, const dn_quad *quads,
                       int count);

/* Whether any quad may show a page, and making those show another. */
bool dn_draw_list_shows(const dn_draw_list *list, const dn_page *page);
void dn_draw_list_redirect(dn_draw_list *list, const dn_page *from, dn_page *to);

/* Draws a batch that multiplies into a target that may be transparent. Returns how many draw calls
 * that takes. */
int dn_draw_multiplied(dn_backend *backend, const dn_batch *batch, bool count_only);

/* Draws the quads from the mark on, and removes them. */
void dn_draw_list_submit(dn_draw_list *list, const dn_submission *submission);

/* The three steps of that, for drawing other things in between. The order is NULL if the quads are
 * in it already, and `places` are in that order. */
const uint64_t *dn_draw_list_sort(dn_draw_list *list, const dn_submission *submission);
void dn_draw_list_draw_sorted(dn_draw_list *list, const dn_submission *submission,
                              const uint64_t *order, dn_index_range places);
void dn_draw_list_drop(dn_draw_list *list, const dn_submission *submission);

/* Forgets the setups and shadings, once no pass is open. */
void dn_draw_list_reset(dn_draw_list *list);

#endif
