/* Saves of earlier versions of Tideline. */
#ifndef TIDELINE_MIGRATE_H
#define TIDELINE_MIGRATE_H

#include <dunlin/dunlin.h>

enum {
    SAVE_VERSION = 1
};

bool migrate_save(const dn_migration *old);

#endif
