/* Making the renderer, and fitting its screen to the window. */
#include "render/renderer.h"

#include "core/causes.h"
#include "core/string.h"
#include "dunlin/memory.h"
#include "render/image_file.h"
#include "render/renderer_state.h"

#include <math.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
};

const char *const dn_backend_names[] = {"gl", "gles", "sdl", "software", NULL};
const char *const dn_scaling_names[] = {"letterbox", "integer", "window", NULL};

static bool open_backend(dn_renderer *renderer, dn_window_desc window, dn_backend_kind kind) {
    static const dn_window_graphics graphics[] = {DN_WINDOW_GL, DN_WINDOW_GLES, DN_WINDOW_PLAIN,
                                                  DN_WINDOW_PLAIN};
    window.graphics = graphics[kind];
    window.uses_gpu = kind != DN_BACKEND_SOFTWARE;

    renderer->window = dn_window_open(&window);
    if (!renderer->window) {
        return false;
    }

    if (kind == DN_BACKEND_SOFTWARE) {
        renderer->backend = dn_software_backend_create(renderer->window);
    } else if (kind == DN_BACKEND_SDL) {
        renderer->backend = dn_sdl_backend_create(renderer->window, window.vsync);
    } else {
        renderer->backend = dn_gl_backend_create(renderer->window, kind == DN_BACKEND_GLES);
    }

    if (!renderer->backend) {
        dn_window_close(renderer->window);
    }

    /* A hidden GPU window is still presented, which paces the driver as a real one would. */
    renderer->presents = !window.headless || kind != DN_BACKEND_SOFTWARE;
    if (!renderer->presents) {
        renderer->backend = dn_deferred_backend_create(renderer->backend);
    }

    return renderer->backend != NULL;
}

static bool open_best_backend(dn_renderer *renderer, dn_window_desc window,
                              dn_backend_kind wanted) {
    if (open_backend(renderer, window, wanted)) {
        return true;
    }

    char *cause = dn_string_copy(dn_error());

    for (dn_backend_kind kind = wanted + 1; kind <= DN_BACKEND_SOFTWARE; kind++) {
        if (open_backend(renderer, window, kind)) {
            dn_log(DN_LOG_WARNING, "using the %s renderer, because %s is not available: %s",
                   dn_backend_names[kind], dn_backend_names[wanted], cause);
            break;
        }
    }

    dn_free(cause);
    return renderer->backend != NULL;
}

static bool is_refused(const dn_renderer_desc *desc, const char *call) {
    return DN_REFUSED_NULL_FOR(call, desc) || DN_REFUSED_NULL_FOR(call, desc->resources) ||
           DN_REFUSED_FOR(call,
                          dn_min_int(desc->width, desc->height) < 0 ||
                              dn_max_int(desc->width, desc->height) > DN_TEXTURE_SIDE_LIMIT,
                          "the size is %d by %d; it needs from 0 to %d a side", desc->width,
                          desc->height, DN_TEXTURE_SIDE_LIMIT) ||
           DN_REFUSED_FOR(call, (unsigned)desc->backend > DN_BACKEND_SOFTWARE,
                          "the back end is unknown") ||
           DN_REFUSED_FOR(call, (unsigned)desc->scaling > DN_SCALING_WINDOW,
                          "the scaling is unknown") ||
           DN_REFUSED_FOR(call, (unsigned)desc->filter > DN_FILTER_LINEAR, "the filter is unknown");
}

static int first_given(int first, int second, int fallback) {
    if (first > 0) {
        return first;
    }

    return second > 0 ? second : fallback;
}

dn_renderer *dn_renderer_create(const dn_renderer_desc *desc) {
    if (is_refused(desc, __func__)) {
        return NULL;
    }

    dn_window_desc window = desc->window;
    window.width = first_given(window.width, desc->width, DEFAULT_WIDTH);
    window.height = first_given(window.height, desc->height, DEFAULT_HEIGHT);

    dn_renderer *renderer = dn_alloc(sizeof *renderer);
    if (!open_best_backend(renderer, window, desc->backend)) {
        dn_free(renderer);
        return NULL;
    }

    renderer->scaling = desc->scaling;
    renderer->logical_size = (dn_vec2){(float)(desc->width ? desc->width : window.width),
                                       (float)(desc->height ? desc->height : window.height)};
    renderer->atlas = (dn_atlas){.backend = renderer->backend, .filter = desc->filter};
    renderer->missing_texture = dn_texture_placeholder_create(&renderer->atlas);
    renderer->missing_shader.backend = renderer->backend;

    dn_canvas_init(&renderer->canvas, &renderer->atlas);
    dn_image_formats_start();

    if (!dn_texture_add_loader(desc->resources, renderer->missing_texture) ||
        !dn_shader_add_loader(desc->resources, &renderer->missing_shader)) {
        dn_renderer_destroy(renderer);
        return NULL;
    }

    return renderer;
}

void dn_renderer_destroy(dn_renderer *renderer) {
    if (!renderer) {
        return;
    }

    dn_image_formats_stop();
    dn_canvas_free(&renderer->canvas);
    dn_atlas_remove(renderer->kept);
    dn_atlas_remove(renderer->next_kept);
    dn_atlas_remove(renderer->group);
    dn_atlas_remove(renderer->picture);
    dn_atlas_remove(renderer->missing_texture);
    dn_atlas_free(&renderer->atlas);

    renderer->backend->destroy(renderer->backend);
    dn_window_close(renderer->window);
    dn_free(renderer);
}

dn_window *dn_renderer_window(const dn_renderer *renderer) {
    return renderer->window;
}

dn_render_stats dn_renderer_stats_so_far(const dn_renderer *renderer) {
    return renderer->canvas.list.stats;
}

const char *dn_renderer_name(const dn_renderer *renderer) {
    return renderer->backend->name;
}

dn_render_stats dn_renderer_stats(const dn_renderer *renderer) {
    return renderer->stats;
}

void dn_renderer_set_text(dn_renderer *renderer, void *text) {
    renderer->canvas.text = text;
}

dn_texture *dn_sheet_create(dn_renderer *renderer, int width, int height) {
    return dn_atlas_add(&renderer->atlas, &(dn_texture_desc){.width = width, .height = height}, 0);
}

dn_screen dn_renderer_screen(const dn_renderer *renderer) {
    int width = 0;
    int height = 0;
    dn_window_pixel_size(renderer->window, &width, &height);

    int limit = renderer->backend->side_limit;
    dn_vec2 room = {(float)dn_clamp_int(width, 1, limit), (float)dn_clamp_int(height, 1, limit)};
    dn_screen screen = {.size = renderer->logical_size};
    screen.scale = dn_min(room.x / screen.size.x, room.y / screen.size.y);

    if (renderer->scaling == DN_SCALING_WINDOW) {
        screen.scale = dn_window_pixel_ratio(renderer->window);
        screen.size = dn_vec2_scale(room, 1 / screen.scale);
    } else if (renderer->scaling == DN_SCALING_INTEGER && screen.scale > 1) {
        screen.scale = floorf(screen.scale);
    }

    screen.area.w = dn_max_int((int)dn_snap(screen.size.x * screen.scale), 1);
    screen.area.h = dn_max_int((int)dn_snap(screen.size.y * screen.scale), 1);
    screen.area.x = (width - screen.area.w) / 2;
    screen.area.y = (height - screen.area.h) / 2;
    return screen;
}

dn_vec2 dn_renderer_size(const dn_renderer *renderer) {
    return dn_renderer_screen(renderer).size;
}

void dn_renderer_fix_size(dn_renderer *renderer, dn_vec2 size) {
    renderer->logical_size = size;

    if (renderer->scaling == DN_SCALING_WINDOW) {
        renderer->scaling = DN_SCALING_LETTERBOX;
    }
}

dn_vec2 dn_renderer_to_logical(const dn_renderer *renderer, dn_vec2 pixel) {
    dn_screen screen = dn_renderer_screen(renderer);

    return (dn_vec2){(pixel.x - (float)screen.area.x) / screen.scale,
                     (pixel.y - (float)screen.area.y) / screen.scale};
}

dn_vec2 dn_renderer_to_window(const dn_renderer *renderer, dn_vec2 logical) {
    dn_screen screen = dn_renderer_screen(renderer);

    return (dn_vec2){logical.x * screen.scale + (float)screen.area.x,
                     logical.y * screen.scale + (float)screen.area.y};
}

void dn_renderer_handle_event(dn_renderer *renderer, const dn_raw_event *event) {
    bool reset = event->kind == DN_RAW_TARGETS_RESET || event->kind == DN_RAW_DEVICE_RESET;
    dn_backend *backend = renderer->backend;

    if (!reset || !backend->can_lose_pages) {
        return;
    }

    dn_atlas_restore(&renderer->atlas);
    if (backend->restore) {
        backend->restore(backend);
    }
}
