/* Checking assets, for `dunlin check` and a game's --check. Faults go to the log. */
#ifndef DUNLIN_APP_CHECK_CHECK_H
#define DUNLIN_APP_CHECK_CHECK_H

#include "dunlin/app.h"

typedef struct dn_check dn_check;

typedef struct dn_check_file {
    char *name;    /* within the asset folder */
    bool is_named; /* it was asked for, rather than found in a folder, so it must be an asset */
} dn_check_file;

/* Until it ends, a check counts the log's errors and warnings, and drops any that is repeated. */
dn_check *dn_check_begin(void);

/* While `excused`, this thread's readers go past faults in silence: for a file that a check leans
 * on, whose faults it reports at another time. */
void dn_check_excuse_faults(bool excused);

/* Checks files with an app that was made with --check. A `partial` one lacks the game's own types
 * and loaders. */
void dn_check_files(dn_check *check, dn_app *app, bool partial, const dn_check_file *files,
                    size_t count);

/* Call it once no app is left: it compiles the shaders, in a window of its own. Prints the totals,
 * frees the check, and returns whether there was no error. */
bool dn_check_end(dn_check *check);

/* All of the above for a game's asset folder, and the types that it may save. It destroys the app.
 */
bool dn_check_game(dn_app *app);

#endif
