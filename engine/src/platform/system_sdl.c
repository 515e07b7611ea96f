#include "platform/system.h"

#include "core/utf8.h"
#include "dunlin/log.h"

#include <SDL.h>
#include <string.h>

dn_console dn_program_console;

bool dn_is_windows(void) {
    return strcmp(SDL_GetPlatform(), "Windows") == 0;
}

void dn_sleep(double seconds) {
    if (seconds > 0) {
        SDL_Delay((Uint32)(seconds * 1000));
    }
}

/* Takes a folder that SDL allocated, or NULL if SDL failed. */
static bool join_and_free(char *folder, const char *name, char out[DN_PATH_SIZE]) {
    bool joined = folder ? dn_path_join(folder, name, out) : dn_fail("%s", SDL_GetError());

    SDL_free(folder);
    return joined;
}

bool dn_program_path(const char *name, char out[DN_PATH_SIZE]) {
    char *folder = SDL_GetBasePath();

    /* Wine gives a folder on a network share as UNC\server\share. */
    if (folder && strncmp(folder, "UNC\\", 4) == 0) {
        folder[2] = '\\';
        memmove(folder, folder + 2, strlen(folder + 2) + 1);
    }

    return join_and_free(folder, name, out) || dn_fail_in("cannot find the program's folder");
}

void dn_program_name(const char *path, char out[DN_PATH_SIZE]) {
    dn_utf8_copy(out, DN_PATH_SIZE, dn_path_file_name(path));

    if (dn_is_windows() && dn_path_has_suffix(out, ".exe")) {
        *strrchr(out, '.') = '\0';
    }
}

bool dn_user_folder(const char *game, char out[DN_PATH_SIZE]) {
    char escaped[DN_PATH_SIZE];
    bool is_named = !dn_is_windows() || dn_path_escape_for_windows(game, escaped);

    return (is_named &&
            join_and_free(SDL_GetPrefPath("", dn_is_windows() ? escaped : game), "", out)) ||
           dn_fail_in("cannot make the folder for settings");
}

void dn_system_languages(char *out, size_t size) {
    SDL_Locale *locales = SDL_GetPreferredLocales();
    out[0] = '\0';

    for (const SDL_Locale *locale = locales; locale && locale->language; locale++) {
        size_t used = strlen(out);

        SDL_snprintf(out + used, size - used, "%s%s%s%s", used > 0 ? "," : "", locale->language,
                     locale->country ? "_" : "", locale->country ? locale->country : "");
    }

    SDL_free(locales);
}

void dn_show_error(const char *title, const char *text) {
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, text, NULL);
}
