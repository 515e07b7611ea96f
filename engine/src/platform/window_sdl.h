/* What the files that open the window and read its events share. */
#ifndef DUNLIN_PLATFORM_WINDOW_SDL_H
#define DUNLIN_PLATFORM_WINDOW_SDL_H

#include "platform/window.h"

#include <SDL.h>

struct dn_window {
    SDL_Window *handle;
    SDL_GLContext context;
    SDL_GameController **pads;
    bool is_headless;
    bool finds_pads;

    char *text;       /* backs the last event's text */
    dn_vec2 pointer;  /* the last position, which wheel events lack */
    bool is_captured; /* so that the pointer moves without bounds */
    SDL_Cursor *cursor;
    SDL_TouchFingerEvent last_landing;
    int taps; /* in quick succession at one place, ending with that one */

    dn_window_observer *observer;
    void *observer_user;
};

#endif
