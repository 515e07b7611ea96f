#include "data/path_guard.h"

#include "core/path.h"
#include "core/refuse.h"

#include <string.h>

static _Atomic(const char *) game_assets;

void dn_path_guard_set(const char *asset_folder) {
    game_assets = asset_folder;
}

static bool is_deliberate(const char *path) {
    const char *assets = game_assets;
    size_t dots = strspn(path, ".");
    char plain[DN_PATH_SIZE];

    if (!assets || dn_path_is_absolute(path) || (dots <= 2 && strspn(path + dots, "/\\") > 0)) {
        return true;
    }

    return dn_path_normalize(path, plain) && dn_path_within(assets, plain);
}

bool dn_path_guard_check(const char *call, const char *path) {
    return is_deliberate(path) ||
           dn_refuse(call,
                     "%s would depend on the folder that the game was started from; use "
                     "dunlin/data_table.h for assets and dunlin/user_file.h for the player's "
                     "files, or write ./%s to mean that folder",
                     path, path);
}
