/* Calls between the engine and its page. The page's side of each is in cmake/web/page/host.js. */
#include "platform/browser.h"

#include <SDL.h>
#include <emscripten.h>

// clang-format off
EM_JS_DEPS(dn_browser, "$Asyncify,$UTF8ToString")

EM_ASYNC_JS(bool, dn_page_wait_for_frame, (double period), {
    return await Module.host.waitForFrame(period);
})
EM_ASYNC_JS(void, dn_page_yield, (void), { await Module.host.yield(); })
EM_JS(bool, dn_page_has_file, (const char *path), {
    return Module.host.hasFile(UTF8ToString(path));
})
EM_JS(bool, dn_page_plays_sound, (void), { return Module.host.playsSound(); })
EM_JS(bool, dn_page_is_on_phone, (void), { return Module.host.isOnPhone(); })
EM_JS(void, dn_page_set_fullscreen, (bool wanted), { Module.host.setFullscreen(!!wanted); })
EM_JS(bool, dn_page_wants_fullscreen, (void), { return Module.host.wantsFullscreen(); })
EM_JS(void, dn_page_start_text, (float x, float y, float height), {
    Module.host.startText(x, y, height);
})
EM_JS(void, dn_page_stop_text, (void), { Module.host.stopText(); })
EM_JS(void, dn_page_copy, (const char *text), { Module.host.copy(UTF8ToString(text)); })
EM_JS(void, dn_page_rumble, (int pad, float low, float high, float seconds), {
    Module.host.rumble(pad, low, high, seconds);
})

/* SDL calls this to have a gesture start the sound, which the page sees to. Emscripten's own would
 * throw if the game ended first. */
EM_JS(void, autoResumeAudioContext, (void), {})
// clang-format on

static const double most_ms_without_yielding = 100;

bool dn_browser_wait_for_frame(double period) {
    return dn_page_wait_for_frame(period);
}

void dn_browser_yield(void) {
    static double last;

    if (emscripten_get_now() - last > most_ms_without_yielding) {
        dn_page_yield();
        last = emscripten_get_now();
    }
}

bool dn_browser_has_file(const char *path) {
    return dn_page_has_file(path);
}

bool dn_browser_plays_sound(void) {
    return dn_page_plays_sound();
}

bool dn_browser_is_on_phone(void) {
    return dn_page_is_on_phone();
}

void dn_browser_set_fullscreen(bool fullscreen) {
    dn_page_set_fullscreen(fullscreen);
}

bool dn_browser_wants_fullscreen(void) {
    return dn_page_wants_fullscreen();
}

void dn_browser_set_text_area(const dn_rect *area) {
    if (area) {
        dn_page_start_text(area->x, area->y, area->h);
    } else {
        dn_page_stop_text();
    }
}

void dn_browser_copy(const char *text) {
    dn_page_copy(text);
}

void dn_browser_rumble(int pad, float low, float high, float seconds) {
    dn_page_rumble(pad, low, high, seconds);
}

/* The page calls these with what SDL does not notice. They join SDL's queue, to keep their place
 * among its events. */
EMSCRIPTEN_KEEPALIVE void dn_browser_send_text(const char *text);
EMSCRIPTEN_KEEPALIVE void dn_browser_send_composition(const char *text, int caret);
EMSCRIPTEN_KEEPALIVE void dn_browser_send_key(const char *name);
EMSCRIPTEN_KEEPALIVE void dn_browser_send_file(const char *path);
EMSCRIPTEN_KEEPALIVE void dn_browser_send_device_reset(void);

void dn_browser_send_text(const char *text) {
    SDL_Event event = {.type = SDL_TEXTINPUT};

    for (size_t size; (size = SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text)) > 0;
         text += size) {
        SDL_PushEvent(&event);
    }
}

void dn_browser_send_composition(const char *text, int caret) {
    SDL_Event event = {
        .editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(text), .start = caret}};

    if (SDL_PushEvent(&event) != 1) {
        SDL_free(event.editExt.text);
    }
}

void dn_browser_send_key(const char *name) {
    SDL_Keysym key = {.scancode = SDL_GetScancodeFromName(name)};

    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = key}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = key}});
}

void dn_browser_send_file(const char *path) {
    SDL_Event event = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}};

    if (SDL_PushEvent(&event) != 1) {
        SDL_free(event.drop.file);
    }
}

void dn_browser_send_device_reset(void) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
}
