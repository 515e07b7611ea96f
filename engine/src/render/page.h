/* A page is an image that a back end draws from or into: a shared atlas page, a texture that stands
 * alone, or a target. Its pixels have premultiplied alpha. */
#ifndef DUNLIN_RENDER_PAGE_H
#define DUNLIN_RENDER_PAGE_H

#include "core/min_max.h"
#include "dunlin/math.h"

/* A rectangle of whole pixels. */
typedef struct dn_irect {
    int x, y, w, h;
} dn_irect;

typedef struct dn_page {
    int width, height;
    bool repeat;
    bool target;
    bool is_open;    /* a pass is drawing into it */
    bool is_opaque;  /* true only if every pixel is known to be */
    bool is_scratch; /* the renderer's own, whose contents need not outlast a frame */

    /* The master copy, from which a back end uploads what is `dirty` before it draws. A target has
     * one only if the back end keeps it there. */
    dn_color *pixels;
    dn_irect dirty;

    /* These tell when to copy a target, if the device can lose it. */
    bool drawn_this_frame, cleared_this_frame;
    int frames_uncopied;

    struct dn_page_cells *cells; /* of a shared page: which parts are taken */
    size_t index;                /* in the atlas */
    int users;
    void *device; /* the back end's own, made on first use */
} dn_page;

static inline bool dn_irect_equal(dn_irect a, dn_irect b) {
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

static inline dn_rect dn_irect_to_rect(dn_irect box) {
    return (dn_rect){(float)box.x, (float)box.y, (float)box.w, (float)box.h};
}

static inline dn_irect dn_page_box(const dn_page *page) {
    return (dn_irect){0, 0, page->width, page->height};
}

static inline size_t dn_page_bytes(const dn_page *page) {
    return (size_t)page->width * (size_t)page->height * sizeof(dn_color);
}

static inline dn_color *dn_page_at(const dn_page *page, int x, int y) {
    return page->pixels + (ptrdiff_t)y * page->width + x;
}

/* a * b / 255, rounded. */
static inline uint8_t dn_scale_channel(unsigned a, unsigned b) {
    unsigned product = a * b + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

static inline dn_color dn_premultiply(dn_color color) {
    return (dn_color){dn_scale_channel(color.r, color.a), dn_scale_channel(color.g, color.a),
                      dn_scale_channel(color.b, color.a), color.a};
}

/* Light that was added to a target is brighter than its alpha allows, so the alpha rises to it. */
static inline dn_color dn_unpremultiply(dn_color color) {
    int alpha = dn_max_int(dn_max_int(color.r, color.g), dn_max_int(color.b, color.a));
    if (alpha == 0 || alpha == 255) {
        return (dn_color){color.r, color.g, color.b, (uint8_t)alpha};
    }

    return (dn_color){(uint8_t)((color.r * 255 + alpha / 2) / alpha),
                      (uint8_t)((color.g * 255 + alpha / 2) / alpha),
                      (uint8_t)((color.b * 255 + alpha / 2) / alpha), (uint8_t)alpha};
}

#endif
