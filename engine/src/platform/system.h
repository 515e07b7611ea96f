/* Time, and what the operating system gives a program: its name, its folders and its output. */
#ifndef DUNLIN_PLATFORM_SYSTEM_H
#define DUNLIN_PLATFORM_SYSTEM_H

#include "core/clock.h"
#include "core/path.h"

bool dn_is_windows(void);

void dn_sleep(double seconds);

/* `name` within the folder that holds the running program. */
bool dn_program_path(const char *name, char out[DN_PATH_SIZE]);

/* What a program at `path` is called: its file name, without Windows' ".exe". */
void dn_program_name(const char *path, char out[DN_PATH_SIZE]);

/* The player's folder for a game's settings and saves, made if it is missing. */
bool dn_user_folder(const char *game, char out[DN_PATH_SIZE]);

/* The languages that the player has told the system, such as "pt_BR,en", the best first. */
void dn_system_languages(char *out, size_t size);

typedef struct dn_console {
    bool is_optional; /* the system opens none for this program, as for a packaged one on Windows */
    bool is_absent;   /* and standard error leads nowhere */
} dn_console;

/* Set before main, by start_windows.c. All false on other systems. */
extern dn_console dn_program_console;

/* Shows a message box, and waits until it is closed. */
void dn_show_error(const char *title, const char *text);

#endif
