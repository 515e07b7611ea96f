/* Dropped files reach play as a name and bytes, which a recording can hold, and never as a path. */
#include "dunlin/desktop.h"

#include "app/app_state.h"
#include "core/array.h"
#include "core/string.h"
#include "data/file.h"
#include "event/pending.h"

#include <string.h>

DN_TYPE_DEFINE(dn_file_dropped,
               DN_UNSAVED(DN_MEMBER(dn_file_dropped, name), DN_MEMBER(dn_file_dropped, bytes),
                          DN_MEMBER(dn_file_dropped, size), DN_MEMBER(dn_file_dropped, error)));

/* The cause in "PATH: CAUSE; ADVICE". The rest would give the player's folders away. */
static char *describe_failure(const char *path, const char *name) {
    const char *at = strstr(dn_error(), path);
    const char *cause = at ? at + strlen(path) : ": cannot be read";

    return dn_string_format("%s%.*s", name, (int)strcspn(cause, ";"), cause);
}

void dn_app_take_drop(dn_app *app, const char *path) {
    char plain[DN_PATH_SIZE];

    /* A file that the game has no use for stays out of a recording. */
    if (!path || app->flags.replay || !dn_bus_is_heard(app->bus, DN_TYPE(dn_file_dropped))) {
        return;
    }

    const char *name = dn_path_file_name(dn_path_normalize(path, plain) ? plain : path);
    dn_dropped file = {.name = dn_string_copy(name)};

    file.bytes = dn_file_read(path, &file.size);
    if (!file.bytes) {
        file = (dn_dropped){.name = file.name, .error = describe_failure(path, name)};
    }

    arrput(app->desktop.drops, file);
}

void dn_app_deliver_drop(void *app, const dn_dropped *file) {
    DN_EMIT(dn_app_bus(app), dn_file_dropped, {file->name, file->bytes, file->size, file->error});
}

void dn_app_play_drops(dn_app *app) {
    for (size_t i = 0; i < arrlenu(app->desktop.drops); i++) {
        dn_dropped file = app->desktop.drops[i];

        if (app->replay) {
            app->replay->hooks->drop(app->replay, &file);
        } else {
            dn_app_deliver_drop(app, &file);
        }
    }

    dn_app_free_drops(app);
}

void dn_app_free_drops(dn_app *app) {
    for (size_t i = 0; i < arrlenu(app->desktop.drops); i++) {
        dn_free(app->desktop.drops[i].name);
        dn_free(app->desktop.drops[i].bytes);
        dn_free(app->desktop.drops[i].error);
    }

    arrfree(app->desktop.drops);
}
