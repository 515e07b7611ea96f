/* Live reload in an app: watching the assets' files, and showing their faults on the screen. */
#include "app/app_state.h"

#include "dunlin/text.h"
#include "resource/reload.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    ASSETS_A_FRAME = 64,
    FAULTS_SHOWN = 4,
    LONGEST_FAULT = 400, /* in bytes; the log has all of it */
    LINES_A_SCREEN = 40,
    SMALLEST_TEXT = 13 /* in the window's pixels */
};

void dn_app_poll_assets(dn_app *app) {
    dn_resources_poll(app->resources, app->flags.headless ? SIZE_MAX : ASSETS_A_FRAME);
}

static bool starts_path_in(const char *at, const char *text, const char *folder) {
    size_t length = strlen(folder);
    bool starts_word = at == text || at[-1] == ' ';

    return starts_word && length > 0 && strncmp(at, folder, length) == 0 && at[length] == '/';
}

/* Appends a line, with paths from the asset folder, which is how the reader knows the files. */
static void append_fault(char *text, const char *fault, const char *folder) {
    char *end = text + strlen(text);
    const char *limit = end + LONGEST_FAULT;
    const char *at = fault;

    for (*end++ = '\n'; *at && end < limit; *end++ = *at++) {
        if (starts_path_in(at, fault, folder) && at[strlen(folder) + 1]) {
            at += strlen(folder) + 1;
        }
    }

    snprintf(end, sizeof "...", "%s", *at ? "..." : "");
}

static float text_size_for(const dn_renderer *renderer) {
    float top = dn_renderer_to_window(renderer, (dn_vec2){0, 0}).y;
    float scale = dn_renderer_to_window(renderer, (dn_vec2){0, 1}).y - top;

    return fmaxf(dn_renderer_size(renderer).y / LINES_A_SCREEN, SMALLEST_TEXT / fmaxf(scale, 0.1f));
}

void dn_app_draw_notice(const dn_app *app, dn_assets *assets, const char *text) {
    float size = text_size_for(app->renderer);
    float width = dn_renderer_size(app->renderer).x;
    float margin = size * 0.7f;

    dn_text_run heading = {0, strcspn(text, "\n"), dn_rgb(0xffb4a6)};
    dn_text_style style = {.size = DN_SOME(size),
                           .wrap = DN_SOME(fmaxf(width - 2 * margin, 1)),
                           .runs = &heading,
                           .run_count = 1};
    float height = dn_text_measure(assets, text, &style).y + 2 * margin;

    dn_canvas *canvas = dn_renderer_begin_screen(app->renderer, assets);
    dn_draw_rect(canvas, (dn_rect){0, 0, width, height}, dn_color_fade(dn_rgb(0x2a0d0d), 0.95f));
    dn_draw_rect(canvas, (dn_rect){0, height, width, size / 6}, dn_rgb(0xe5484d));
    dn_draw_text(canvas, text, (dn_vec2){margin, margin}, &style);
    dn_renderer_end_pass(app->renderer);
}

void dn_app_draw_asset_faults(const dn_app *app) {
    const char *faults[FAULTS_SHOWN];
    char text[(FAULTS_SHOWN + 1) * (LONGEST_FAULT + 4)];

    int count = dn_resources_faults(app->resources, faults, FAULTS_SHOWN);
    if (count == 0) {
        return;
    }

    snprintf(text, LONGEST_FAULT, "%d %s not load. Fix and save to try again.%s", count,
             count == 1 ? "asset did" : "assets did",
             count > FAULTS_SHOWN ? " The log lists them all." : "");

    for (int i = 0; i < count && i < FAULTS_SHOWN; i++) {
        append_fault(text, faults[i], app->asset_folder);
    }

    dn_app_draw_notice(app, app->reload, text);
}
