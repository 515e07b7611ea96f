/* What the player does round the game: its window, the clipboard, files and the language. */
#include "endurance/player.h"

#include "platform/desktop.h"
#include "platform/window.h"

/* By its frame, or as a game's menu would. */
void resize_window(player *self) {
    static const int sizes[][2] = {{1280, 720}, {320, 180}, {200, 150}, {1600, 900},
                                   {333, 777},  {1500, 90}, {1, 1}};
    const int *size = ANY_OF(self, sizes);

    narrate(self, "resize to %dx%d", size[0], size[1]);
    if (one_in(self, 2)) {
        dn_window_resize(dn_renderer_window(self->app->renderer), size[0], size[1]);
    } else {
        dn_app_set_window_size(self->app, size[0], size[1]);
    }
}

/* It then pastes, in case a field is being edited. */
void fill_clipboard(player *self) {
    dn_raw_event paste = {DN_RAW_KEY, DN_KEY_V, .modifiers = DN_MOD_CTRL, .letter = 'v'};

    dn_clipboard_set(one_in(self, 8) ? "two\nlines, [wave]marked {up}" : any_text(self));

    for (int down = 1; down >= 0; down--) {
        paste.down = down;
        send_event(self, paste);
    }
}

/* One of the game's own files, which may be broken just now, or a file that cannot be read. */
void drop_file(player *self) {
    static const char *const others[] = {"assets", "no such file", PROJECT_DIR "/LICENSE"};
    size_t count = arrlenu(self->asset_files);
    const char *path =
        count > 0 && one_in(self, 2) ? self->asset_files[below(self, count)] : ANY_OF(self, others);

    narrate(self, "drop %s", path);
    send_event(self, (dn_raw_event){.kind = DN_RAW_DROP, .text = path});
}

void change_language(player *self) {
    const dn_translator *translator = self->app->translator;
    int count = 0;

    while (dn_language_at(translator, count)) {
        count++;
    }

    run_command(self, "setting language %s", dn_language_at(translator, below(self, count))->code);
}
