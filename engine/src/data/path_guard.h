/* A player may start a game from any folder. So while there is an app, the public calls that take a
 * path refuse one that hangs on the working directory without saying so. */
#ifndef DUNLIN_DATA_PATH_GUARD_H
#define DUNLIN_DATA_PATH_GUARD_H

#include "dunlin/base.h"

/* Paths into the asset folder, which loaders are given, still pass. NULL ends the guard, and the
 * string must last until then. */
void dn_path_guard_set(const char *asset_folder);

bool dn_path_guard_check(const char *call, const char *path);

#endif
