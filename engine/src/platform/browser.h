/* What a game asks of the page that it runs in, which is cmake/web/page. Only a build for the web
 * has these functions, so each call stands behind DN_IN_BROWSER. */
#ifndef DUNLIN_PLATFORM_BROWSER_H
#define DUNLIN_PLATFORM_BROWSER_H

#include "dunlin/math.h"

#ifdef __EMSCRIPTEN__
#define DN_IN_BROWSER 1
#else
#define DN_IN_BROWSER 0
#endif

/* Hands the thread to the browser until it wants a frame, at least `period` seconds after the last.
 * Returns false, at once, as the page is hidden or closed, after which it may never return again.
 *
 * Emscripten's Asyncify suspends the callers meanwhile, from `main` down. It rewrites only those
 * that lead here by direct calls, which keeps the rest small and fast: so never call this, or
 * dn_browser_yield, under a callback. */
bool dn_browser_wait_for_frame(double period);

/* Lets the browser catch up, if it has been kept waiting long. */
void dn_browser_yield(void);

/* Whether reading a file would not wait for the network. If it would, the file is fetched next. */
bool dn_browser_has_file(const char *path);

/* Browsers hold sound back until the player's first gesture. */
bool dn_browser_plays_sound(void);

/* Whether the device is worked by touch, and has a smaller screen than a tablet. */
bool dn_browser_is_on_phone(void);

/* A wish for the full screen waits for a gesture too. The player can change it from outside. */
void dn_browser_set_fullscreen(bool fullscreen);
bool dn_browser_wants_fullscreen(void);

/* `area` is in CSS pixels, or NULL when no field wants text. */
void dn_browser_set_text_area(const dn_rect *area);
void dn_browser_copy(const char *text);

/* `pad` counts those that are plugged in, from the first to come. */
void dn_browser_rumble(int pad, float low, float high, float seconds);

#endif
