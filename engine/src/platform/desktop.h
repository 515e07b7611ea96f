/* What a game may change about its window: its title, icon, size, display and cursor. And the
 * clipboard as play reads it, and the pads' motors. */
#ifndef DUNLIN_PLATFORM_DESKTOP_H
#define DUNLIN_PLATFORM_DESKTOP_H

#include "platform/window.h"

typedef struct dn_window_picture {
    int width, height;
    const dn_color *pixels;
} dn_window_picture;

const char *dn_window_title(const dn_window *window);
void dn_window_set_title(dn_window *window, const char *title);
void dn_window_set_icon(dn_window *window, dn_window_picture icon);

/* In the desktop's units. */
dn_window_size dn_window_measure(const dn_window *window);

/* As dn_window_resize, but no larger than its display has room for. */
void dn_window_resize_to_fit(dn_window *window, dn_window_size size);

typedef struct dn_display_mode {
    const char *name;
    dn_window_size size;
    int refresh_rate;
} dn_display_mode;

int dn_display_count(void);
dn_display_mode dn_display_mode_of(int display);
int dn_window_display(const dn_window *window);
void dn_window_move_to_display(dn_window *window, int display);

void dn_window_set_cursor_shape(dn_window *window, dn_cursor_shape shape);
void dn_window_set_cursor_image(dn_window *window, dn_window_picture image, int x, int y);
void dn_window_set_cursor_mode(dn_window *window, bool hidden, bool captured);

/* As dn_clipboard_get, but fails with NULL where the system's clipboard is out of reach. */
char *dn_clipboard_read(void);

/* `pad` is that of a raw event. One that is unknown, or has no motors, does nothing. */
void dn_pad_rumble(int pad, float low, float high, float seconds);

#endif
