/* The table of the engine's modules, through which apps and scenes reach them. */
#ifndef DUNLIN_SCENE_MODULES_H
#define DUNLIN_SCENE_MODULES_H

#include "core/module.h"
#include "prefab/catalog.h"

/* It ends at a NULL. */
extern const dn_module *const dn_modules[];

/* Calls one member of every descriptor that has it. */
#define DN_MODULES_CALL(member, ...)                                    \
    for (const dn_module *const *each_ = dn_modules; *each_; each_++) { \
        if ((*each_)->member) {                                         \
            (*each_)->member(__VA_ARGS__);                              \
        }                                                               \
    }

/* Of every module, and of a game, whose list ends after `most` types or at a NULL. */
dn_catalog dn_catalog_create(const dn_type *const *types, size_t most);
void dn_catalog_free(dn_catalog *catalog);

#endif
