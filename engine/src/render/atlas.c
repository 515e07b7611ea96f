/* Packing textures into pages, by first fit on an occupancy bitmap: a texture takes the highest
 * free place that holds it, and the leftmost of those. That is the bottom-left rule of Jylanki's
 * survey, "A Thousand Ways to Pack the Bin" (2010), with y running down. */
#include "render/atlas.h"

#include "core/array.h"
#include "core/id_map.h"
#include "dunlin/log.h"

#include <string.h>

/* A shared page is handed out in square cells. With a map of them, and no list of free rectangles,
 * space that is given back joins its neighbours by itself. */
enum {
    CELL = 8,
    CELLS_ACROSS = DN_ATLAS_SIDE / CELL,
    WORD_BITS = 64,
    WORDS_ACROSS = CELLS_ACROSS / WORD_BITS,
};

/* A bit for each cell, which is set if it is taken. */
typedef struct cell_row {
    uint64_t words[WORDS_ACROSS];
} cell_row;

typedef struct dn_page_cells {
    cell_row rows[CELLS_ACROSS];
    int taken_in_row[CELLS_ACROSS];

    /* By size in cells, the row where the last search ended. Until space is given back there is no
     * room for that size higher up, so filling a page reads each row once. */
    dn_id_map searched;
} dn_page_cells;

static int cells_for(int texels) {
    return (texels + CELL - 1) / CELL;
}

static dn_irect padded_box(const dn_texture *texture) {
    dn_irect box = texture->box;
    int padding = texture->padding;

    return (dn_irect){box.x - padding, box.y - padding, box.w + 2 * padding, box.h + 2 * padding};
}

/* The cells must all be the other way before. */
static void mark_cells(dn_page_cells *cells, dn_irect box, bool taken) {
    cell_row span = {0};

    for (int x = box.x / CELL; x < cells_for(box.x + box.w); x++) {
        span.words[x / WORD_BITS] |= UINT64_C(1) << x % WORD_BITS;
    }

    for (int y = box.y / CELL; y < cells_for(box.y + box.h); y++) {
        cells->taken_in_row[y] += taken ? cells_for(box.w) : -cells_for(box.w);

        for (int i = 0; i < WORDS_ACROSS; i++) {
            cells->rows[y].words[i] ^= span.words[i];
        }
    }
}

/* The first cell from `x` on that is taken, or free; CELLS_ACROSS if there is none. */
static int next_cell(const cell_row *row, int x, bool taken) {
    for (; x < CELLS_ACROSS; x += WORD_BITS - x % WORD_BITS) {
        uint64_t word = row->words[x / WORD_BITS];
        uint64_t rest = (taken ? word : ~word) >> x % WORD_BITS;

        if (rest != 0) {
            return x + __builtin_ctzll(rest);
        }
    }

    return CELLS_ACROSS;
}

/* The leftmost of `columns` cells that are free in all of `count` rows, or -1. */
static int find_gap(const cell_row *rows, int count, int columns) {
    cell_row taken = {0};

    for (int y = 0; y < count; y++) {
        for (int i = 0; i < WORDS_ACROSS; i++) {
            taken.words[i] |= rows[y].words[i];
        }
    }

    for (int end = 0; end < CELLS_ACROSS;) {
        int start = next_cell(&taken, end, false);

        end = next_cell(&taken, start, true);
        if (end - start >= columns) {
            return start;
        }
    }

    return -1;
}

/* Moves `box` to the highest free place that holds it. */
static bool find_room(dn_page_cells *cells, dn_irect *box) {
    int columns = cells_for(box->w);
    int rows = cells_for(box->h);
    uint64_t size = (uint64_t)rows << 32 | (uint64_t)columns;
    int y = dn_max_int((int)dn_id_map_get_index(&cells->searched, size), 0);
    int x = -1;

    for (; y + rows <= CELLS_ACROSS; y++) {
        bool may_fit = cells->taken_in_row[y] + columns <= CELLS_ACROSS;

        if (may_fit && (x = find_gap(&cells->rows[y], rows, columns)) >= 0) {
            break;
        }
    }

    dn_id_map_put_index(&cells->searched, size, (size_t)y);
    if (x >= 0) {
        box->x = x * CELL;
        box->y = y * CELL;
    }

    return x >= 0;
}

static dn_page *add_page(dn_atlas *atlas, dn_page model) {
    dn_page *page = dn_alloc(sizeof *page);

    *page = model;
    page->index = arrlenu(atlas->pages);
    if (!page->target) {
        page->pixels = dn_alloc(dn_page_bytes(page));
    }

    arrput(atlas->pages, page);
    return page;
}

static void unshare(dn_atlas *atlas, dn_page *page) {
    size_t i = 0;

    while (atlas->shared[i] != page) {
        i++;
    }

    arrdel(atlas->shared, i);
    dn_id_map_free(&page->cells->searched);
    dn_free(page->cells);
}

static void remove_page(dn_atlas *atlas, dn_page *page) {
    arrlast(atlas->pages)->index = page->index;
    arrdelswap(atlas->pages, page->index);
    atlas->backend->release(atlas->backend, page);

    if (page->cells) {
        unshare(atlas, page);
    }

    dn_free(page->pixels);
    dn_free(page);
}

static dn_page *page_with_room(dn_atlas *atlas, dn_irect *box) {
    for (ptrdiff_t i = 0; i < arrlen(atlas->shared); i++) {
        if (find_room(atlas->shared[i]->cells, box)) {
            return atlas->shared[i];
        }
    }

    dn_page *page = add_page(atlas, (dn_page){.width = DN_ATLAS_SIDE,
                                              .height = DN_ATLAS_SIDE,
                                              .cells = dn_alloc(sizeof(dn_page_cells))});
    arrput(atlas->shared, page);
    return page;
}

static void place_shared(dn_texture *texture, int padding) {
    dn_irect room = {0, 0, texture->box.w + 2 * padding, texture->box.h + 2 * padding};

    texture->page = page_with_room(texture->atlas, &room);
    texture->padding = padding;
    texture->box.x = room.x + padding;
    texture->box.y = room.y + padding;
    mark_cells(texture->page->cells, room, true);
}

dn_texture *dn_atlas_add(dn_atlas *atlas, const dn_texture_desc *desc, int padding) {
    int side = dn_max_int(desc->width, desc->height);
    if (side > atlas->backend->side_limit) {
        dn_fail("%d by %d pixels is over this graphics device's limit of %d a side", desc->width,
                desc->height, atlas->backend->side_limit);
        return NULL;
    }

    dn_texture *texture = dn_alloc(sizeof *texture);
    texture->atlas = atlas;
    texture->box = (dn_irect){0, 0, desc->width, desc->height};
    texture->whole = dn_irect_to_rect(texture->box);
    texture->linear = (desc->filter ? desc->filter : atlas->filter) == DN_FILTER_LINEAR;

    if (desc->repeat || desc->target || side > DN_ATLAS_SHARED_LIMIT) {
        texture->page = add_page(atlas, (dn_page){.width = desc->width,
                                                  .height = desc->height,
                                                  .repeat = desc->repeat,
                                                  .target = desc->target});
    } else {
        place_shared(texture, padding);
    }

    texture->page->users++;
    texture->area = dn_irect_to_rect(texture->box);

    if (!desc->target) {
        dn_atlas_write(texture, desc->pixels);
    }

    return texture;
}

static void free_texture(dn_texture *texture) {
    dn_page *page = texture->page;

    if (--page->users == 0) {
        remove_page(texture->atlas, page);
    } else {
        mark_cells(page->cells, padded_box(texture), false);
        dn_id_map_clear(&page->cells->searched);
    }

    dn_free(texture);
}

void dn_atlas_remove(dn_texture *texture) {
    if (texture && texture->atlas->held) {
        arrput(texture->atlas->retired, texture);
        return;
    }

    while (texture) {
        dn_texture *next = texture->spare;

        free_texture(texture);
        texture = next;
    }
}

static dn_texture *free_spare(dn_texture *texture) {
    dn_texture **link = &texture->spare;

    while (*link && (*link)->shown_in == texture->shown_in) {
        link = &(*link)->spare;
    }

    if (!*link) {
        dn_texture_desc desc = {
            .width = texture->box.w, .height = texture->box.h, .repeat = texture->page->repeat};
        *link = dn_atlas_add(texture->atlas, &desc, texture->padding);
    }

    return *link;
}

static void take_place(dn_texture *texture, const dn_texture *other) {
    texture->page = other->page;
    texture->box = other->box;
    texture->area = other->area;
    texture->shown_in = other->shown_in;
}

void dn_atlas_move(dn_texture *texture) {
    dn_texture *spare = free_spare(texture);
    dn_texture before = *texture;
    dn_irect from = padded_box(texture);
    dn_irect to = padded_box(spare);

    for (int y = 0; y < to.h; y++) {
        memcpy(dn_page_at(spare->page, to.x, to.y + y),
               dn_page_at(texture->page, from.x, from.y + y), (size_t)to.w * sizeof(dn_color));
    }

    dn_page_mark_dirty(spare->page, to);
    take_place(texture, spare);
    take_place(spare, &before);
}

void dn_atlas_let_go(dn_atlas *atlas) {
    atlas->held = false;

    while (arrlen(atlas->retired) > 0) {
        dn_atlas_remove(arrpop(atlas->retired));
    }
}

void dn_atlas_restore(dn_atlas *atlas) {
    for (ptrdiff_t i = 0; i < arrlen(atlas->pages); i++) {
        dn_page *page = atlas->pages[i];

        atlas->backend->release(atlas->backend, page);
        page->is_opaque = false;

        if (page->pixels) {
            page->dirty = dn_page_box(page);
        }
    }
}

void dn_atlas_free(dn_atlas *atlas) {
    dn_atlas_let_go(atlas);

    while (arrlen(atlas->pages) > 0) {
        remove_page(atlas, arrlast(atlas->pages));
    }

    arrfree(atlas->pages);
    arrfree(atlas->shared);
    arrfree(atlas->retired);
}

void dn_atlas_write(dn_texture *texture, const dn_color *pixels) {
    dn_irect box = texture->box;
    dn_atlas_write_part(texture, (dn_irect){0, 0, box.w, box.h}, pixels, box.w);
}

void dn_atlas_write_part(dn_texture *texture, dn_irect part, const dn_color *pixels, int stride) {
    dn_irect box = texture->box;

    /* From the part's corner. The padding follows any edge of the texture that the part touches. */
    int left = part.x == 0 ? -texture->padding : 0;
    int top = part.y == 0 ? -texture->padding : 0;
    int right = part.w + (part.x + part.w == box.w ? texture->padding : 0);
    int bottom = part.h + (part.y + part.h == box.h ? texture->padding : 0);

    for (int y = top; y < bottom; y++) {
        dn_color *row = dn_page_at(texture->page, box.x + part.x, box.y + part.y + y);

        if (!pixels) {
            memset(row + left, 0, (size_t)(right - left) * sizeof *row);
            continue;
        }

        const dn_color *from = pixels + (ptrdiff_t)dn_clamp_int(y, 0, part.h - 1) * stride;
        for (int x = left; x < right; x++) {
            row[x] = dn_premultiply(from[dn_clamp_int(x, 0, part.w - 1)]);
        }
    }

    dn_page_mark_dirty(texture->page, (dn_irect){box.x + part.x + left, box.y + part.y + top,
                                                 right - left, bottom - top});
}

static bool are_opaque(const dn_color *pixels, int count) {
    uint32_t all = UINT32_MAX;

    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &pixels[i], sizeof bits);
        all &= bits;
    }

    dn_color common;
    memcpy(&common, &all, sizeof common);
    return common.a == 255;
}

/* `to` may be `from`. Most rows of a screen are opaque, and so need no arithmetic. */
static void unpremultiply_row(dn_color *to, const dn_color *from, int count) {
    if (are_opaque(from, count)) {
        memmove(to, from, (size_t)count * sizeof *to);
        return;
    }

    for (int x = 0; x < count; x++) {
        to[x] = dn_unpremultiply(from[x]);
    }
}

void dn_atlas_read(const dn_texture *texture, dn_color *pixels) {
    dn_backend *backend = texture->atlas->backend;
    dn_page *page = texture->page;
    dn_irect box = texture->box;
    bool has_copy = !page->target || (backend->can_lose_pages && page->pixels);

    /* A device that is lost reads nothing, which leaves the last copy. */
    if (page->target) {
        backend->read(backend, page, has_copy ? page->pixels : pixels);
        page->frames_uncopied = 0;
    }

    for (int y = 0; y < box.h; y++) {
        dn_color *row = pixels + (ptrdiff_t)y * box.w;

        unpremultiply_row(row, has_copy ? dn_page_at(page, box.x, box.y + y) : row, box.w);
    }
}

void dn_page_mark_dirty(dn_page *page, dn_irect area) {
    dn_irect old = page->dirty.w > 0 ? page->dirty : area;
    int left = dn_min_int(old.x, area.x);
    int top = dn_min_int(old.y, area.y);

    page->dirty = (dn_irect){left, top, dn_max_int(old.x + old.w, area.x + area.w) - left,
                             dn_max_int(old.y + old.h, area.y + area.h) - top};
}
