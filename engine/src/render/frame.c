/* A frame: its passes and groups, and the picture that they make. */
#include "core/array.h"
#include "core/refuse.h"
#include "render/image_file.h"
#include "render/lighting/lighting.h"
#include "render/renderer_state.h"

/* Makes a target of the screen's size, unless it is that already, and clears it. */
static void prepare_target(dn_renderer *renderer, dn_texture **target, dn_color clear) {
    dn_irect area = renderer->screen.area;

    if (!*target || (*target)->box.w != area.w || (*target)->box.h != area.h) {
        dn_texture_desc desc = {.width = area.w, .height = area.h, .target = true};

        dn_atlas_remove(*target);
        *target = dn_atlas_add(&renderer->atlas, &desc, 0);
        (*target)->page->is_scratch = target != &renderer->next_kept;
    }

    dn_target_clear(renderer->backend, (*target)->page, clear);
}

static dn_texture **frame_target(dn_renderer *renderer) {
    if (renderer->miniature) {
        return &renderer->miniature;
    }

    return renderer->frame.keep ? &renderer->next_kept : &renderer->picture;
}

static bool is_between_passes(const dn_renderer *renderer, const char *call) {
    if (!renderer->in_frame || renderer->canvas.pass) {
        return dn_refuse(call, "it must be called within a frame, between passes; %s",
                         renderer->in_frame ? "a pass is open" : "no frame has begun");
    }

    return true;
}

void dn_renderer_begin_frame(dn_renderer *renderer, const dn_frame_desc *desc) {
    if (renderer->in_frame) {
        (void)DN_REFUSE("the last frame has not ended");
        return;
    }

    renderer->in_frame = true;
    renderer->frame = *desc;
    renderer->frame.count_only = desc->count_only && !desc->keep;
    renderer->screen = dn_renderer_screen(renderer);
    renderer->blank.width = renderer->screen.area.w;
    renderer->blank.height = renderer->screen.area.h;
    renderer->canvas.list.stats = (dn_render_stats){0};
    renderer->canvas.list.time = desc->time;
    dn_lighting_begin_picture(renderer->canvas.lighting);

    if (!renderer->frame.count_only) {
        prepare_target(renderer, frame_target(renderer), desc->clear);
    }

    renderer->atlas.held = true;
}

/* Reading back is slow, so a target is copied once a frame has left it alone. One that is cleared
 * in every frame needs no copy, and one that every frame adds to gets one now and then. */
static void preserve(dn_backend *backend, dn_page *target) {
    const int most_frames_uncopied = 120;
    bool is_due = target->drawn_this_frame ? target->frames_uncopied >= most_frames_uncopied
                                           : target->frames_uncopied > 0;

    if (!target->pixels) {
        target->pixels = dn_alloc(dn_page_bytes(target));
    }

    if (is_due && !target->cleared_this_frame) {
        backend->read(backend, target, target->pixels);
        target->frames_uncopied = 0;
    } else if (target->drawn_this_frame) {
        target->frames_uncopied = target->cleared_this_frame ? 1 : target->frames_uncopied + 1;
    }
}

/* Preserves the game's targets, and counts the game's pages. */
static int visit_pages(dn_renderer *renderer) {
    dn_backend *backend = renderer->backend;
    int count = 0;

    for (ptrdiff_t i = 0; i < arrlen(renderer->atlas.pages); i++) {
        dn_page *page = renderer->atlas.pages[i];
        if (page->is_scratch) {
            continue;
        }

        if (page->target && backend->can_lose_pages) {
            preserve(backend, page);
        }

        page->drawn_this_frame = page->cleared_this_frame = false;
        count += !renderer->kept || renderer->kept->page != page;
    }

    return count;
}

void dn_renderer_end_frame(dn_renderer *renderer) {
    if (!is_between_passes(renderer, __func__)) {
        return;
    }

    if (renderer->in_group) {
        dn_renderer_end_group(renderer);
    }

    if (renderer->frame.keep) {
        dn_atlas_remove(renderer->kept);
        renderer->kept = renderer->next_kept;
        renderer->next_kept = NULL;
    }

    dn_canvas_age_copies(&renderer->canvas);
    dn_atlas_let_go(&renderer->atlas);
    renderer->in_frame = false;
    renderer->stats = renderer->canvas.list.stats;
    renderer->stats.pages = visit_pages(renderer);

    if (!renderer->frame.count_only && !renderer->frame.keep && renderer->presents) {
        renderer->backend->present(renderer->backend, renderer->picture->page,
                                   renderer->screen.area);
    }
}

static dn_screen shrunk(dn_screen screen, int side) {
    float scale = dn_min((float)side / (float)dn_max_int(screen.area.w, screen.area.h), 1);

    screen.scale *= scale;
    screen.area.w = dn_max_int((int)dn_snap((float)screen.area.w * scale), 1);
    screen.area.h = dn_max_int((int)dn_snap((float)screen.area.h * scale), 1);
    return screen;
}

static void draw_last_picture(void *user) {
    dn_renderer *renderer = user;

    dn_canvas_add_page(dn_renderer_begin_screen(renderer, NULL), renderer->picture->page,
                       (dn_vec2){0, 0}, DN_WHITE);
    dn_renderer_end_pass(renderer);
}

dn_bitmap *dn_renderer_miniature(dn_renderer *renderer, int side, void (*draw)(void *user),
                                 void *user) {
    bool has_picture = renderer->picture && !renderer->frame.count_only;
    if (renderer->in_frame || (!draw && !has_picture)) {
        return NULL;
    }

    dn_frame_desc last_frame = renderer->frame;
    renderer->frame = (dn_frame_desc){0};
    renderer->screen = shrunk(dn_renderer_screen(renderer), side);
    prepare_target(renderer, &renderer->miniature, DN_BLACK);
    dn_lighting_begin_picture(renderer->canvas.lighting);

    renderer->in_frame = renderer->atlas.held = true;
    draw ? draw(user) : draw_last_picture(renderer);
    dn_atlas_let_go(&renderer->atlas);
    renderer->in_frame = false;
    visit_pages(renderer); /* so that the next frame's cameras clear their targets again */

    dn_page *page = renderer->miniature->page;
    dn_bitmap *bitmap = dn_bitmap_create(page->width, page->height);
    renderer->backend->read(renderer->backend, page, bitmap->pixels);

    dn_atlas_remove(renderer->miniature);
    renderer->miniature = NULL;
    renderer->frame = last_frame;
    return bitmap;
}

void dn_renderer_trim(dn_renderer *renderer) {
    if (!renderer->in_frame && renderer->canvas.list.count == 0) {
        dn_draw_list_trim(&renderer->canvas.list);
        dn_lighting_destroy(renderer->canvas.lighting);
        renderer->canvas.lighting = NULL;
    }
}

static dn_canvas *begin_pass(dn_renderer *renderer, const char *call, dn_pass_desc desc) {
    if (!is_between_passes(renderer, call)) {
        return NULL;
    }

    if (renderer->frame.count_only) {
        desc.target = &renderer->blank;
        renderer->blank.is_opaque = !renderer->in_group && renderer->frame.clear.a == 255;
    } else {
        desc.target = renderer->in_group ? renderer->group->page : (*frame_target(renderer))->page;
    }

    desc.size = renderer->screen.size;
    desc.scale = renderer->screen.scale;
    desc.count_only = renderer->frame.count_only;

    dn_canvas_open(&renderer->canvas, &desc);
    return &renderer->canvas;
}

/* The first camera to draw into a target in a frame clears it. One that is refused draws nothing.
 */
static dn_canvas *begin_pass_into(dn_renderer *renderer, dn_id target, dn_pass_desc desc) {
    dn_page *page = dn_target_find(desc.assets, target, "dn_camera.texture");

    if (page && !page->cleared_this_frame) {
        dn_target_clear(renderer->backend, page, (dn_color){0});
    }

    desc.target = page ? page : &renderer->blank;
    desc.size = (dn_vec2){(float)desc.target->width, (float)desc.target->height};
    desc.scale = 1;
    desc.count_only = !page;

    dn_canvas_open(&renderer->canvas, &desc);
    return &renderer->canvas;
}

dn_canvas *dn_renderer_begin_world(dn_renderer *renderer, dn_assets *assets,
                                   const dn_camera *camera, float alpha) {
    dn_pass_desc desc = {.assets = assets, .camera = camera, .alpha = dn_min(dn_max(alpha, 0), 1)};

    if (camera && camera->texture && is_between_passes(renderer, __func__)) {
        return begin_pass_into(renderer, camera->texture, desc);
    }

    return begin_pass(renderer, __func__, desc);
}

dn_canvas *dn_renderer_begin_screen(dn_renderer *renderer, dn_assets *assets) {
    return begin_pass(renderer, __func__, (dn_pass_desc){.assets = assets, .alpha = 1});
}

void dn_renderer_end_pass(dn_renderer *renderer) {
    dn_canvas *canvas = &renderer->canvas;
    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    if (canvas->pass != canvas->passes) {
        dn_refuse("dn_draw_begin_target", "a target was never ended");
    }

    while (canvas->pass) {
        dn_canvas_close(canvas);
    }
}

void dn_renderer_begin_group(dn_renderer *renderer, float opacity, dn_vec2 offset) {
    if (!is_between_passes(renderer, __func__)) {
        return;
    }

    if (renderer->in_group) {
        (void)DN_REFUSE("groups do not nest");
        return;
    }

    renderer->in_group = true;
    renderer->group_opacity = opacity;
    renderer->group_offset = dn_vec2_scale(offset, renderer->screen.scale);

    if (!renderer->frame.count_only) {
        prepare_target(renderer, &renderer->group, (dn_color){0});
    }
}

void dn_renderer_end_group(dn_renderer *renderer) {
    if (!is_between_passes(renderer, __func__)) {
        return;
    }

    if (!renderer->in_group) {
        (void)DN_REFUSE("no group has been begun");
        return;
    }

    renderer->in_group = false;

    dn_page *page = renderer->frame.count_only ? &renderer->blank : renderer->group->page;
    dn_canvas_add_page(dn_renderer_begin_screen(renderer, NULL), page, renderer->group_offset,
                       dn_color_fade(DN_WHITE, renderer->group_opacity));
    dn_renderer_end_pass(renderer);
}

void dn_renderer_draw_kept(dn_renderer *renderer, float opacity, dn_vec2 offset) {
    if (is_between_passes(renderer, __func__) && renderer->kept) {
        dn_canvas_add_page(dn_renderer_begin_screen(renderer, NULL), renderer->kept->page,
                           dn_vec2_scale(offset, renderer->screen.scale),
                           dn_color_fade(DN_WHITE, opacity));
        dn_renderer_end_pass(renderer);
    }
}

void dn_renderer_fill(dn_renderer *renderer, dn_color color) {
    if (is_between_passes(renderer, __func__)) {
        dn_canvas *canvas = dn_renderer_begin_screen(renderer, NULL);

        dn_canvas_fill(canvas, color);
        dn_lighting_note_fill(canvas->lighting, canvas->pass->submission.target, color);
        dn_renderer_end_pass(renderer);
    }
}

dn_color *dn_renderer_capture(dn_renderer *renderer, int *width, int *height) {
    if (!renderer->picture) {
        dn_fail("no frame has been drawn");
        return NULL;
    }

    dn_page *page = renderer->picture->page;
    dn_color *pixels = dn_alloc(dn_page_bytes(page));

    dn_atlas_read(renderer->picture, pixels);
    *width = page->width;
    *height = page->height;
    return pixels;
}

bool dn_renderer_screenshot(dn_renderer *renderer, const char *path) {
    int width = 0;
    int height = 0;
    dn_color *pixels = dn_renderer_capture(renderer, &width, &height);
    bool written = pixels && dn_png_write(path, pixels, width, height);

    dn_free(pixels);
    return written;
}
