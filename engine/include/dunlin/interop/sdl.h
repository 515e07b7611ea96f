/* Opt-in access to the SDL window and events under an app. Link SDL2 yourself to use them. */
#ifndef DUNLIN_INTEROP_SDL_H
#define DUNLIN_INTEROP_SDL_H

#include "dunlin/app.h"

DN_BEGIN_API

struct SDL_Window;
union SDL_Event;

/* It lives as long as the app. */
struct SDL_Window *dn_app_sdl_window(const dn_app *app);

/* Shows `observer` each SDL event before the app sees it; returning true drops the event. NULL
 * stops that. The `file` of a drop event is the observer's to free. */
void dn_app_observe_sdl(dn_app *app, bool (*observer)(const union SDL_Event *event, void *user),
                        void *user);

DN_END_API

#endif
