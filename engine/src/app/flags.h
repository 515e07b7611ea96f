/* The command-line flags that every game gets. Strings point into argv. */
#ifndef DUNLIN_APP_FLAGS_H
#define DUNLIN_APP_FLAGS_H

#include "core/path.h"
#include "replay/driver.h"

/* NULL and zero stand for a flag that was not given. */
typedef struct dn_flags {
    char program[DN_PATH_SIZE]; /* its name */
    bool help;
    bool headless;
    bool check, check_rewind;
    bool keep_going;
    bool has_reload, reload;

    dn_launch launch;
    dn_backend_kind backend;
    int frames, fps, threads, hash_every;

    const char *screenshot, *audio, *stats, *script, *assets, *user_dir, *record, *replay;
    const char *language;
} dn_flags;

bool dn_flags_parse(dn_flags *flags, int argc, char **argv);

/* The folder for a game's settings and saves, which is empty if the run has none. Fails if the
 * system cannot give one. */
bool dn_flags_user_folder(const dn_flags *flags, const char *game, char out[DN_PATH_SIZE]);

bool dn_flags_want_reload(const dn_flags *flags, bool is_shipped);

void dn_flags_print_help(const dn_flags *flags, const dn_scene_desc *const *scenes, size_t count);

#endif
