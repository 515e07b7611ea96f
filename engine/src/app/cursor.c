/* The window shows the top scene's cursor. */
#include "app/app_state.h"

#include "core/refuse.h"
#include "dunlin/bitmap.h"
#include "platform/desktop.h"
#include "platform/system.h"

/* Browsers ignore a larger cursor. */
static const int largest_side = 128;

/* The whole multiple that brings an image nearest to the size of the game's other pictures. */
static int screen_scale(const dn_app *app) {
    float pixels = dn_renderer_to_window(app->renderer, (dn_vec2){1, 0}).x -
                   dn_renderer_to_window(app->renderer, (dn_vec2){0, 0}).x;

    /* Other systems magnify a cursor for HiDPI themselves. */
    float ratio = dn_is_windows() ? 1 : dn_window_pixel_ratio(dn_renderer_window(app->renderer));
    return (int)dn_clamp(dn_round(pixels / ratio), 1, (float)largest_side);
}

static int hotspot_within(float at, int side, int scale) {
    return at > 0 ? (int)dn_fmin(at * (float)scale, (float)(side * scale - 1)) : 0;
}

static bool show_image(dn_window *window, const dn_bitmap *image, const dn_mouse_cursor *cursor,
                       int scale) {
    int most = largest_side / (image->width > image->height ? image->width : image->height);
    if (most == 0) {
        return dn_fail("%s: is %d by %d pixels, and the limit is %d by %d",
                       dn_id_name(cursor->image), image->width, image->height, largest_side,
                       largest_side);
    }

    scale = scale < most ? scale : most;
    dn_bitmap *shown = dn_bitmap_scaled(image, image->width * scale, image->height * scale);

    dn_window_set_cursor_image(window,
                               (dn_window_picture){shown->width, shown->height, shown->pixels},
                               hotspot_within(cursor->hotspot.x, image->width, scale),
                               hotspot_within(cursor->hotspot.y, image->height, scale));
    dn_bitmap_destroy(shown);
    return true;
}

static void show_look(const dn_app *app, const dn_mouse_cursor *cursor, int scale) {
    dn_window *window = dn_renderer_window(app->renderer);
    dn_bitmap *image =
        cursor->image ? dn_bitmap_load(dn_app_scene(app, 0)->assets, cursor->image) : NULL;
    bool is_shown = image && show_image(window, image, cursor, scale);

    dn_bitmap_destroy(image);
    if (cursor->image && !is_shown) {
        dn_fail_in("the cursor");
        dn_log_error();
    }

    if (!is_shown) {
        dn_window_set_cursor_shape(window, cursor->shape);
    }
}

static bool look_alike(const dn_mouse_cursor *a, const dn_mouse_cursor *b) {
    return a->shape == b->shape && a->image == b->image && a->hotspot.x == b->hotspot.x &&
           a->hotspot.y == b->hotspot.y;
}

void dn_app_follow_cursor(dn_app *app) {
    dn_desktop *desktop = &app->desktop;
    const dn_scene *top = dn_app_scene(app, 0);

    /* Whoever inspects the game or watches a replay keeps their mouse. */
    bool is_games = top && !app->flags.replay && !dn_inspector_ui(app->inspector);
    dn_mouse_cursor cursor = is_games ? top->cursor : (dn_mouse_cursor){0};
    dn_mouse_cursor last = desktop->cursor;
    int scale = cursor.image ? screen_scale(app) : 0;

    if (!look_alike(&cursor, &last) || scale != desktop->cursor_scale) {
        show_look(app, &cursor, scale);
    }

    if (cursor.hidden != last.hidden || cursor.captured != last.captured) {
        dn_window_set_cursor_mode(dn_renderer_window(app->renderer), cursor.hidden,
                                  cursor.captured);
    }

    desktop->cursor = cursor;
    desktop->cursor_scale = scale;

    /* No widget stays lit under a pointer that has gone. */
    if (cursor.captured && !last.captured) {
        dn_app_offer(app, &(dn_raw_event){.kind = DN_RAW_POINTER_LEAVE});
    }
}

/* A release still ends any press that a widget had before. */
bool dn_app_captures(const dn_app *app, const dn_raw_event *event) {
    bool is_press = event->kind == DN_RAW_MOUSE_BUTTON && event->down;

    return app->desktop.cursor.captured && !event->touch &&
           (is_press || event->kind == DN_RAW_POINTER_MOVE || event->kind == DN_RAW_WHEEL);
}
