/* The software back end, which needs no GPU. It draws in the pages' own pixels. */
#include "dunlin/memory.h"
#include "dunlin/texture.h"
#include "render/backends/raster.h"

#include <SDL.h>

static dn_color *pixels_of(dn_page *page) {
    if (!page->pixels) {
        page->pixels = dn_alloc(dn_page_bytes(page));
    }

    return page->pixels;
}

static void clear(dn_backend *base, dn_page *target, dn_color color) {
    dn_color *first_row = pixels_of(target);
    (void)base;

    for (int x = 0; x < target->width; x++) {
        first_row[x] = color;
    }

    for (int y = 1; y < target->height; y++) {
        memcpy(dn_page_at(target, 0, y), first_row, (size_t)target->width * sizeof color);
    }
}

static void draw(dn_backend *base, const dn_batch *batch) {
    (void)base;
    pixels_of(batch->page);
    pixels_of(batch->target);
    dn_raster_draw(batch);
}

static void read_target(dn_backend *base, dn_page *target, dn_color *pixels) {
    (void)base;
    memcpy(pixels, pixels_of(target), dn_page_bytes(target));
}

static void release(dn_backend *base, dn_page *page) {
    (void)base;
    (void)page;
}

static void present(dn_backend *base, dn_page *target, dn_irect area) {
    SDL_Window *window = dn_window_sdl(base->window);
    SDL_Surface *screen = SDL_GetWindowSurface(window);
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormatFrom(pixels_of(target), target->width, target->height, 32,
                                           target->width * 4, SDL_PIXELFORMAT_RGBA32);

    if (screen && picture) {
        SDL_FillRect(screen, NULL, SDL_MapRGB(screen->format, 0, 0, 0));
        SDL_SetSurfaceBlendMode(picture, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(picture, NULL, screen, &(SDL_Rect){area.x, area.y, area.w, area.h});
        SDL_UpdateWindowSurface(window);
    }

    SDL_FreeSurface(picture);
}

static void destroy(dn_backend *base) {
    dn_free(base);
}

dn_backend *dn_software_backend_create(dn_window *window) {
    dn_backend *backend = dn_alloc(sizeof *backend);

    *backend = (dn_backend){
        .name = "software",
        .window = window,
        .side_limit = DN_TEXTURE_SIDE_LIMIT,
        .destroy = destroy,
        .clear = clear,
        .draw = draw,
        .read = read_target,
        .release = release,
        .present = present,
    };

    return backend;
}
