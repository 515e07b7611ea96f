#include "text/rasterizer.h"

#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "text/indexed_font.h"

#include <SDL_ttf.h>
#include <math.h>

enum {
    /* SDL_ttf takes whole points. At this many, one dot per inch is a quarter of a pixel. */
    POINTS = 18,
    DPI_PER_PIXEL = 4,
    LARGEST_HINTED_SIZE = 48,
    SURFACE_SIDE_LIMIT = 4096,
};

/* One font is resized as needed: the glyph cache keeps what each size has drawn. */
struct dn_rasterizer {
    TTF_Font *font;
    float size;
    bool hinted;
};

dn_rasterizer *dn_rasterizer_create(const uint8_t *bytes, size_t size) {
    if (TTF_Init() != 0) {
        dn_fail("cannot start SDL_ttf: %s", TTF_GetError());
        return NULL;
    }

    TTF_Font *font = TTF_OpenFontRW(SDL_RWFromConstMem(bytes, (int)size), 1, POINTS);
    if (!font) {
        dn_fail("the font is damaged: %s", TTF_GetError());
        TTF_Quit();
        return NULL;
    }

    dn_rasterizer *rasterizer = dn_alloc(sizeof *rasterizer);
    rasterizer->font = font;
    return rasterizer;
}

void dn_rasterizer_destroy(dn_rasterizer *rasterizer) {
    TTF_CloseFont(rasterizer->font);
    TTF_Quit();
    dn_free(rasterizer);
}

int dn_rasterizer_phases(float size) {
    if (size > LARGEST_HINTED_SIZE) {
        return 1;
    }

    return size > 24 ? 2 : 4;
}

/* SDL_ttf keeps the pen on whole pixels, so glyphs are drawn too wide by the number of phases and
 * then narrowed. Light hinting moves only horizontal edges, which leaves the layout true. */
static bool set_size(dn_rasterizer *rasterizer, float size, bool hinted) {
    hinted = hinted && size <= LARGEST_HINTED_SIZE;

    if (size == rasterizer->size && hinted == rasterizer->hinted) {
        return true;
    }

    unsigned down = (unsigned)lroundf(size * DPI_PER_PIXEL);
    unsigned across = down * (unsigned)dn_rasterizer_phases(size);
    bool resized = TTF_SetFontSizeDPI(rasterizer->font, POINTS, across, down) == 0;

    TTF_SetFontHinting(rasterizer->font, hinted ? TTF_HINTING_LIGHT : TTF_HINTING_NONE);
    rasterizer->hinted = hinted;
    rasterizer->size = resized ? size : 0;
    return resized;
}

static int alpha_at(const SDL_Surface *surface, int x, int y) {
    const uint32_t *row = (const void *)((const uint8_t *)surface->pixels + y * surface->pitch);
    return (int)(row[x] >> 24);
}

static SDL_Rect find_ink(const SDL_Surface *surface) {
    SDL_Point low = {surface->w, surface->h};
    SDL_Point high = {0, 0};

    for (int y = 0; y < surface->h; y++) {
        for (int x = 0; x < surface->w; x++) {
            if (alpha_at(surface, x, y) > 0) {
                low = (SDL_Point){SDL_min(low.x, x), SDL_min(low.y, y)};
                high = (SDL_Point){SDL_max(high.x, x + 1), y + 1};
            }
        }
    }

    return (SDL_Rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* Averages each `phases` columns of the ink into one. `pen` is a place in the surface. */
static bool narrow(const SDL_Surface *surface, SDL_Point pen, int phases, dn_glyph_image *glyph) {
    SDL_Rect ink = find_ink(surface);
    dn_rect box = {(float)(ink.x - pen.x) / (float)phases, (float)(ink.y - pen.y),
                   (float)ink.w / (float)phases, (float)ink.h};

    if (!dn_glyph_image_reset(glyph, box)) {
        return false;
    }

    for (int y = 0; y < glyph->height; y++) {
        for (int x = 0; x < glyph->width; x++) {
            int first = pen.x + (glyph->left + x) * phases;
            int end = SDL_min(first + phases, surface->w);
            int sum = 0;

            for (int column = SDL_max(first, 0); column < end; column++) {
                sum += alpha_at(surface, column, ink.y + y);
            }

            glyph->pixels[y * glyph->width + x] = dn_white_of(sum / phases);
        }
    }

    return true;
}

/* SDL_ttf gives a surface its pixels by editing its flags. sdl2-compat 2.32.56 sees that edit only
 * when the surface is next used, and leaks the pixels of one that is freed first. */
static void free_rendered(SDL_Surface *surface) {
    SDL_SetSurfaceBlendMode(surface, SDL_BLENDMODE_NONE);
    SDL_FreeSurface(surface);
}

bool dn_rasterize(dn_rasterizer *rasterizer, dn_glyph_form form, dn_glyph_image *image) {
    TTF_Font *font = rasterizer->font;
    uint32_t code_point = DN_GLYPH_PLANE + form.index;
    int phases = dn_rasterizer_phases(form.size);
    int left, right, bottom, top, advance;

    if (!set_size(rasterizer, form.size, form.hinted) ||
        TTF_GlyphMetrics32(font, code_point, &left, &right, &bottom, &top, &advance) != 0) {
        return false;
    }

    SDL_Point pen = {SDL_max(0, -left), SDL_max(TTF_FontAscent(font), top)};
    if (pen.x + SDL_max(right, advance) > SURFACE_SIDE_LIMIT ||
        SDL_max(pen.y - bottom, TTF_FontHeight(font)) > SURFACE_SIDE_LIMIT) {
        return false;
    }

    SDL_Color white = {255, 255, 255, 255};
    SDL_Surface *surface = TTF_RenderGlyph32_Blended(font, code_point, white);
    if (!surface) {
        return false;
    }

    pen.x -= (int)(form.pen * (float)phases);
    bool inked = narrow(surface, pen, phases, image);

    free_rendered(surface);
    return inked;
}
