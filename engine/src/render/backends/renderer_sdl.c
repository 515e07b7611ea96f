/* The sdl back end: SDL_Renderer on any of its GPU drivers. */
#include "core/array.h"
#include "core/refuse.h"
#include "dunlin/texture.h"
#include "render/backends/mesh.h"

#include <SDL.h>

typedef struct sdl_page {
    SDL_Texture *texture;
    SDL_ScaleMode filter;

    SDL_Texture *silhouette; /* white with the page's alpha, for flashes; made on first use */
    bool silhouette_fresh;
} sdl_page;

typedef struct sdl_backend {
    dn_backend base;
    SDL_Renderer *renderer;
    SDL_BlendMode blends[DN_BLEND_RULE_COUNT];
    dn_mesh mesh;
    bool said_failure;
} sdl_backend;

static SDL_Rect to_sdl_rect(dn_irect box) {
    return (SDL_Rect){box.x, box.y, box.w, box.h};
}

/* A failure here, such as a lost device, would repeat in every frame. */
static void check(sdl_backend *backend, bool succeeded) {
    if (!succeeded && !backend->said_failure) {
        dn_log(DN_LOG_ERROR, "the sdl renderer could not draw: %s", SDL_GetError());
        backend->said_failure = true;
    }
}

static SDL_Texture *make_texture(sdl_backend *backend, const dn_page *page, bool target) {
    SDL_Texture *texture = SDL_CreateTexture(
        backend->renderer, SDL_PIXELFORMAT_RGBA32,
        target ? SDL_TEXTUREACCESS_TARGET : SDL_TEXTUREACCESS_STATIC, page->width, page->height);

    check(backend, texture != NULL);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    return texture;
}

static void clear_texture(sdl_backend *backend, SDL_Texture *texture, dn_color color) {
    SDL_SetRenderTarget(backend->renderer, texture);
    SDL_SetRenderDrawColor(backend->renderer, color.r, color.g, color.b, color.a);
    SDL_RenderClear(backend->renderer);
}

/* Makes the page's texture if need be, and brings it up to date. */
static sdl_page *device_page(sdl_backend *backend, dn_page *page) {
    sdl_page *device = page->device;

    if (!device) {
        device = page->device = dn_alloc(sizeof *device);
        device->texture = make_texture(backend, page, page->target);

        if (page->target && page->dirty.w == 0) {
            clear_texture(backend, device->texture, (dn_color){0});
        }
    }

    if (page->dirty.w > 0) {
        SDL_Rect dirty = to_sdl_rect(page->dirty);

        SDL_UpdateTexture(device->texture, &dirty, dn_page_at(page, dirty.x, dirty.y),
                          page->width * (int)sizeof(dn_color));
        page->dirty = (dn_irect){0};
        device->silhouette_fresh = false;
    }

    return device;
}

static void release(dn_backend *base, dn_page *page) {
    sdl_page *device = page->device;
    (void)base;

    if (device) {
        SDL_DestroyTexture(device->silhouette);
        SDL_DestroyTexture(device->texture);
        dn_free(device);
        page->device = NULL;
    }
}

static SDL_Texture *texture_to_change(sdl_backend *backend, dn_page *target) {
    sdl_page *device = device_page(backend, target);

    device->silhouette_fresh = false;
    return device->texture;
}

static void refresh_silhouette(sdl_backend *backend, const dn_page *page, sdl_page *device) {
    if (device->silhouette_fresh) {
        return;
    }

    if (!device->silhouette) {
        device->silhouette = make_texture(backend, page, true);
        SDL_SetTextureScaleMode(device->silhouette, device->filter);
    }

    clear_texture(backend, device->silhouette, DN_WHITE);
    SDL_SetTextureBlendMode(device->texture, backend->blends[DN_BLEND_TARGET_IN]);
    SDL_RenderCopy(backend->renderer, device->texture, NULL, NULL);
    device->silhouette_fresh = true;
}

static void set_filter(sdl_backend *backend, sdl_page *device, unsigned flags) {
    SDL_ScaleMode filter = flags & DN_QUAD_LINEAR ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;

    if (!(flags & (DN_QUAD_NEAREST | DN_QUAD_LINEAR)) || filter == device->filter) {
        return;
    }

    /* SDL would apply the new filter to the draws that it has queued. */
    SDL_RenderFlush(backend->renderer);

    /* SDL 2.26 binds each of these unawares, so the one that is drawn next must come last. */
    if (device->silhouette) {
        SDL_SetTextureScaleMode(device->silhouette, filter);
    }

    SDL_SetTextureScaleMode(device->texture, filter);
    device->filter = filter;

    /* Direct3D takes a filter only as it binds a texture, so an empty triangle unbinds this one. */
    static const SDL_Vertex nothing[3];
    SDL_RenderGeometry(backend->renderer, NULL, nothing, DN_COUNT_OF(nothing), NULL, 0);
}

static void draw_mesh(sdl_backend *backend, SDL_Texture *texture, SDL_BlendMode blend) {
    const dn_mesh *mesh = &backend->mesh;
    const dn_vertex *first = mesh->vertices;
    const int stride = sizeof *first;

    if (arrlen(mesh->indices) > 0) {
        SDL_SetTextureBlendMode(texture, blend);
        check(backend, SDL_RenderGeometryRaw(backend->renderer, texture, &first->position.x, stride,
                                             (const SDL_Color *)&first->color, stride, &first->uv.x,
                                             stride, (int)arrlen(first), mesh->indices,
                                             (int)arrlen(mesh->indices), sizeof(int)) == 0);
    }

    dn_mesh_clear(&backend->mesh);
}

static void draw(dn_backend *base, const dn_batch *batch) {
    sdl_backend *backend = (sdl_backend *)base;
    sdl_page *source = device_page(backend, batch->page);
    SDL_BlendMode blend = backend->blends[batch->blend];
    SDL_Rect clip = to_sdl_rect(batch->clip);
    unsigned glow_blend = batch->blend == DN_BLEND_SUBTRACT ? DN_BLEND_SUBTRACT : DN_BLEND_ADD;
    bool flashes = batch->flags & DN_QUAD_FLASH;

    set_filter(backend, source, batch->flags);
    if (flashes) {
        refresh_silhouette(backend, batch->page, source);
    }

    SDL_SetRenderTarget(backend->renderer, texture_to_change(backend, batch->target));
    SDL_RenderSetClipRect(backend->renderer, &clip);

    for (const dn_quad *quad = batch->quads; quad < batch->quads + batch->count; quad++) {
        if (quad->state & DN_QUAD_SHAPE) {
            dn_mesh_add_shape(&backend->mesh, quad, batch);
        } else if (quad->state & DN_QUAD_TRIANGLE) {
            dn_mesh_add_triangle(&backend->mesh, quad, batch);
        } else {
            dn_mesh_add_picture(&backend->mesh, quad, batch, dn_quad_color(quad));
        }

        if (flashes) {
            draw_mesh(backend, source->texture, blend);
            dn_mesh_add_picture(&backend->mesh, quad, batch, dn_quad_glow(quad));
            draw_mesh(backend, source->silhouette, backend->blends[glow_blend]);
        }
    }

    draw_mesh(backend, source->texture, blend);
}

static void clear(dn_backend *base, dn_page *target, dn_color color) {
    sdl_backend *backend = (sdl_backend *)base;
    clear_texture(backend, texture_to_change(backend, target), color);
}

static void read_target(dn_backend *base, dn_page *target, dn_color *pixels) {
    sdl_backend *backend = (sdl_backend *)base;

    SDL_SetRenderTarget(backend->renderer, device_page(backend, target)->texture);
    check(backend, SDL_RenderReadPixels(backend->renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels,
                                        target->width * (int)sizeof(dn_color)) == 0);
}

static void present(dn_backend *base, dn_page *target, dn_irect area) {
    sdl_backend *backend = (sdl_backend *)base;
    SDL_Texture *picture = device_page(backend, target)->texture;
    SDL_Rect place = to_sdl_rect(area);

    clear_texture(backend, NULL, DN_BLACK);
    SDL_SetTextureBlendMode(picture, SDL_BLENDMODE_NONE);
    SDL_RenderCopy(backend->renderer, picture, NULL, &place);
    SDL_RenderPresent(backend->renderer);
}

static void destroy(dn_backend *base) {
    sdl_backend *backend = (sdl_backend *)base;

    SDL_DestroyRenderer(backend->renderer);
    dn_mesh_free(&backend->mesh);
    dn_free(backend);
}

static SDL_BlendMode blend_mode(dn_blend_rule rule) {
    static const SDL_BlendFactor of_source[] = {
        SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_DST_ALPHA,
        SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA, SDL_BLENDFACTOR_DST_COLOR};
    static const SDL_BlendFactor of_target[] = {
        SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_SRC_ALPHA,
        SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDFACTOR_SRC_COLOR};
    SDL_BlendOperation operation =
        rule.subtracts ? SDL_BLENDOPERATION_REV_SUBTRACT : SDL_BLENDOPERATION_ADD;

    return SDL_ComposeCustomBlendMode(of_source[rule.source], of_target[rule.target], operation,
                                      of_source[rule.keeps_alpha ? DN_BY_ZERO : rule.source],
                                      of_target[rule.keeps_alpha ? DN_BY_ONE : rule.target],
                                      operation);
}

static bool choose_blend_modes(sdl_backend *backend) {
    bool supported = true;

    for (unsigned i = 0; supported && i < DN_BLEND_RULE_COUNT; i++) {
        backend->blends[i] = blend_mode(dn_blend_rule_of(i));
        supported = SDL_SetRenderDrawBlendMode(backend->renderer, backend->blends[i]) == 0;
    }

    return supported;
}

dn_backend *dn_sdl_backend_create(dn_window *window, bool vsync) {
    Uint32 flags = SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE;

    /* A driver chosen through the environment would otherwise turn batching off. */
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");

    SDL_Renderer *renderer = SDL_CreateRenderer(dn_window_sdl(window), -1,
                                                vsync ? flags | SDL_RENDERER_PRESENTVSYNC : flags);
    SDL_RendererInfo info;
    if (!renderer || SDL_GetRendererInfo(renderer, &info) != 0) {
        dn_fail("SDL has no GPU renderer: %s", SDL_GetError());
        return NULL;
    }

    int side_limit = dn_min_int(info.max_texture_width, info.max_texture_height);
    sdl_backend *backend = dn_alloc(sizeof *backend);
    backend->renderer = renderer;
    backend->base = (dn_backend){
        .name = "sdl",
        .window = window,
        .side_limit = side_limit > 0 ? side_limit : DN_TEXTURE_SIDE_LIMIT,
        .plain_batches = true,
        .destroy = destroy,
        .clear = clear,
        .draw = draw,
        .read = read_target,
        .release = release,
        .present = present,
        .can_lose_pages = true,
    };

    if (!choose_blend_modes(backend)) {
        dn_fail("SDL's %s renderer cannot blend premultiplied alpha", info.name);
        destroy(&backend->base);
        return NULL;
    }

    return &backend->base;
}
