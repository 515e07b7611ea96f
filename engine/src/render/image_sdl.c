/* Running one of SDL_image's decoders, and converting its surface to a bitmap. */
#include "render/image_sdl.h"

void dn_image_formats_start(void) {
    IMG_Init(IMG_INIT_JPG | IMG_INIT_WEBP);
}

void dn_image_formats_stop(void) {
    IMG_Quit();
}

dn_bitmap *dn_image_damaged(const char *format, const char *cause) {
    dn_fail("damaged %s: %s", format, cause);
    return NULL;
}

static const uint8_t *row_of(const SDL_Surface *surface, int y) {
    return (const uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch;
}

static void convert_indices(SDL_Surface *surface, const dn_color *palette, dn_bitmap *bitmap) {
    const SDL_Palette *own = surface->format->palette;
    dn_color colors[256];
    Uint32 key = 0;

    for (int i = 0; i < 256; i++) {
        SDL_Color color = i < own->ncolors ? own->colors[i] : (SDL_Color){0};
        colors[i] = palette ? palette[i] : (dn_color){color.r, color.g, color.b, 255};
    }

    if (SDL_GetColorKey(surface, &key) == 0) {
        colors[key % 256].a = 0;
    }

    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            *dn_bitmap_at(bitmap, x, y) = colors[row_of(surface, y)[x]];
        }
    }
}

static uint8_t channel_of(uint32_t pixel, uint32_t mask, uint8_t absent) {
    return mask ? dn_masked_channel(pixel, mask) : absent;
}

/* SDL widens channels of under eight bits differently from one processor to the next. */
static void convert_masked(const SDL_Surface *surface, uint32_t alpha_mask, dn_bitmap *bitmap) {
    const SDL_PixelFormat *format = surface->format;
    int size = format->BytesPerPixel;

    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            uint32_t pixel = dn_little_endian(row_of(surface, y) + (ptrdiff_t)x * size, size);

            *dn_bitmap_at(bitmap, x, y) =
                (dn_color){channel_of(pixel, format->Rmask, 0), channel_of(pixel, format->Gmask, 0),
                           channel_of(pixel, format->Bmask, 0),
                           channel_of(pixel, format->Amask | alpha_mask, 255)};
        }
    }
}

static bool convert(SDL_Surface *surface, const dn_sdl_image *image, dn_bitmap *bitmap) {
    const SDL_PixelFormat *format = surface->format;

    if (format->BitsPerPixel < 8) {
        return false;
    }

    if (format->palette) {
        convert_indices(surface, image->palette, bitmap);
    } else if (format->Rloss != 0) {
        convert_masked(surface, image->alpha_mask, bitmap);
    } else {
        return SDL_ConvertPixels(surface->w, surface->h, format->format, surface->pixels,
                                 surface->pitch, SDL_PIXELFORMAT_RGBA32, bitmap->pixels,
                                 bitmap->width * (int)sizeof(dn_color)) == 0;
    }

    return true;
}

dn_bitmap *dn_sdl_image_decode(const dn_sdl_image *image) {
    if (!dn_bitmap_check_size(image->width, image->height)) {
        return NULL;
    }

    SDL_RWops *stream = SDL_RWFromConstMem(image->bytes, (int)image->size);
    SDL_Surface *surface = stream ? image->load(stream) : NULL;

    SDL_FreeRW(stream);
    if (!surface) {
        return dn_image_damaged(image->format, SDL_GetError());
    }

    dn_bitmap *bitmap = dn_bitmap_create((int)image->width, (int)image->height);

    if (surface->w != bitmap->width || surface->h != bitmap->height ||
        !convert(surface, image, bitmap)) {
        dn_bitmap_destroy(bitmap);
        bitmap = dn_image_damaged(image->format, "its pixels are not as its header says");
    }

    SDL_FreeSurface(surface);
    return bitmap;
}
