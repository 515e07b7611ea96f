/* One build of a game, as a shared object. */
#ifndef DUNLIN_DEBUG_LIVE_CODE_H
#define DUNLIN_DEBUG_LIVE_CODE_H

#include "core/path.h"
#include "dunlin/type.h"

/* All zero is none. */
typedef struct dn_code {
    char path[DN_PATH_SIZE];
    void *library;
    int (*main)(int argc, char **argv);
    const dn_type **types; /* all that it defines; an array of core/array.h */
} dn_code;

/* Loads the file at `path`. Fails if that calls a function which is nowhere defined. */
bool dn_code_open(dn_code *code);

/* It keeps its path, and may be opened again with its static variables afresh. */
void dn_code_close(dn_code *code);

/* Also deletes the file, which a debugger needed until now. */
void dn_code_discard(dn_code *code);

#endif
