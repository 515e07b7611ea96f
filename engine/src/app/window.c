/* The calls of dunlin/desktop.h for the window, the displays and the clipboard. */
#include "dunlin/desktop.h"

#include "app/app_state.h"
#include "core/causes.h"
#include "platform/browser.h"
#include "platform/desktop.h"

static dn_window *window_of(const dn_app *app) {
    return dn_renderer_window(app->renderer);
}

/* Under `dunlin run`, each reload runs `leave`, `start` and `enter` again. What they ask for was
 * done when they first ran, and play or the player may have changed it since. */
static bool is_held(const dn_app *app) {
    return app->is_changing_code;
}

dn_window_info dn_app_window(const dn_app *app) {
    if (!app) {
        return (dn_window_info){0};
    }

    dn_window_size size = dn_window_measure(window_of(app));
    return (dn_window_info){size.width, size.height, dn_window_display(window_of(app))};
}

void dn_app_set_title(dn_app *app, const char *title) {
    if (DN_REFUSED_NULL(app) || DN_REFUSED_NULL(title)) {
        return;
    }

    if (!is_held(app)) {
        dn_window_set_title(window_of(app), title);
    }
}

bool dn_app_set_icon(dn_app *app, const dn_bitmap *icon) {
    if (DN_REFUSED_NULL(app) || DN_REFUSED_NULL(icon)) {
        return false;
    }

    if (DN_IN_BROWSER) {
        return dn_fail("a page's icon is the ICON of dunlin_add_game, and cannot be changed");
    }

    if (!is_held(app)) {
        dn_window_set_icon(window_of(app),
                           (dn_window_picture){icon->width, icon->height, icon->pixels});
    }

    return true;
}

bool dn_app_set_window_size(dn_app *app, int width, int height) {
    if (!app) {
        return DN_REFUSE("the app is NULL");
    }

    if (width < 1 || height < 1 || width > DN_TEXTURE_SIDE_LIMIT ||
        height > DN_TEXTURE_SIDE_LIMIT) {
        return DN_REFUSE("the size is %d by %d, and a side must be from 1 to %d", width, height,
                         DN_TEXTURE_SIDE_LIMIT);
    }

    if (DN_IN_BROWSER) {
        return dn_fail("in a browser, the game has the size of its page");
    }

    if (!is_held(app)) {
        app->desktop.next_size = (dn_window_size){width, height};
    }

    return true;
}

int dn_app_display_count(const dn_app *app) {
    return app ? dn_display_count() : 0;
}

dn_display dn_app_display(const dn_app *app, int index) {
    if (index < 0 || index >= dn_app_display_count(app)) {
        return (dn_display){.name = ""};
    }

    dn_display_mode mode = dn_display_mode_of(index);
    return (dn_display){mode.name, mode.size.width, mode.size.height, mode.refresh_rate};
}

bool dn_app_move_to_display(dn_app *app, int index) {
    if (!app) {
        return DN_REFUSE("the app is NULL");
    }

    if (DN_IN_BROWSER) {
        return dn_fail("a page cannot move the browser's window");
    }

    if (index < 0 || index >= dn_display_count()) {
        return dn_fail("there is no display %d; the last is %d", index, dn_display_count() - 1);
    }

    if (!is_held(app)) {
        app->desktop.next_display = index;
        app->desktop.is_moving = true;
    }

    return true;
}

void dn_app_follow_window(dn_app *app) {
    dn_desktop *desktop = &app->desktop;

    if (desktop->is_moving) {
        dn_window_move_to_display(window_of(app), desktop->next_display);
    }

    if (desktop->next_size.width > 0) {
        dn_window_resize_to_fit(window_of(app), desktop->next_size);
    }

    desktop->is_moving = false;
    desktop->next_size = (dn_window_size){0};
}

char *dn_app_clipboard(dn_app *app) {
    if (!app) {
        DN_REFUSE("the app is NULL");
        return NULL;
    }

    return app->replay ? app->replay->hooks->clipboard(app->replay)
                       : dn_retake_clipboard(&app->retake);
}

void dn_app_set_clipboard(dn_app *app, const char *text) {
    if (DN_REFUSED_NULL(app) || DN_REFUSED_NULL(text)) {
        return;
    }

    if (!app->flags.replay && !is_held(app) && app->retake.take != DN_TAKE_SECOND) {
        dn_clipboard_set(text);
    }
}
