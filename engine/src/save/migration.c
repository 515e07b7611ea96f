/* Running the migrations of the modules and of the game, and showing them what a save held. */
#include "dunlin/migration.h"
#include "dunlin/query.h"
#include "dunlin/sleep.h"

#include "core/array.h"
#include "core/causes.h"
#include "dunlin/defer.h"
#include "dunlin/hierarchy.h"
#include "ecs/slots.h"
#include "ecs/snapshot/snapshot.h"
#include "save/save.h"

#include <string.h>

static dn_migration migration_of(dn_save *save) {
    return (dn_migration){.version = save->reader.game_version,
                          .format = save->reader.format,
                          .world = save->world,
                          .save_ = save};
}

void dn_save_migrate_modules(dn_save *save) {
    const dn_module *const *modules = save->reader.catalog->modules;
    dn_migration old = migration_of(save);

    for (; old.format < DN_SAVE_FORMAT && modules && *modules; modules++) {
        if ((*modules)->migrate) {
            (*modules)->migrate(save->world, &old);
            dn_registry_flush(save->world);
        }
    }
}

/* Wakes every entity for the while, so that the game's queries miss none. */
static bool migrate_all(const dn_catalog *catalog, const dn_migration *old, dn_registry *world) {
    dn_entity *sleepers = NULL;

    if (world) {
        for (dn_iter it = DN_QUERY(world, DN_WITH(dn_asleep)); dn_iter_each(&it);) {
            arrput(sleepers, it.entity);
        }
    }

    for (size_t i = 0; i < arrlenu(sleepers); i++) {
        DN_REMOVE(world, sleepers[i], dn_asleep);
    }

    dn_fail("the game's `migrate` returned false");
    bool migrated = catalog->migrate(old);

    for (size_t i = 0; i < arrlenu(sleepers); i++) {
        if (dn_alive(world, sleepers[i])) {
            DN_ADD(world, sleepers[i], dn_asleep);
        }
    }

    arrfree(sleepers);
    return migrated;
}

bool dn_save_migrate(dn_save *save, struct dn_scene *scene, void *state) {
    const dn_catalog *catalog = save->reader.catalog;
    dn_migration old = migration_of(save);
    if (!catalog->migrate || old.version == catalog->game_version) {
        return true;
    }

    old.scene = scene;
    old.state = state;
    old.user = catalog->user;
    if (!migrate_all(catalog, &old, save->world)) {
        return dn_fail_in("%s: cannot be migrated from version %d", save->reader.file, old.version);
    }

    if (save->world) {
        dn_registry_flush(save->world);
        dn_hierarchy_update(save->world);
    }

    return true;
}

bool dn_save_holds_old_values(const dn_save *save) {
    for (size_t i = 0; i < arrlenu(save->reader.types); i++) {
        if (arrlenu(save->reader.types[i].values) > 0) {
            return true;
        }
    }

    return false;
}

static dn_read_type *find_type(const dn_migration *old, const char *name) {
    dn_read_type *types = old->save_->reader.types;

    for (size_t i = 0; i < arrlenu(types); i++) {
        if (strcmp(types[i].name, name) == 0) {
            return &types[i];
        }
    }

    return NULL;
}

size_t dn_migration_count(const dn_migration *old, const char *type_name) {
    if (DN_REFUSED_NULL(old) || DN_REFUSED_NULL(type_name)) {
        return 0;
    }

    const dn_read_type *type = find_type(old, type_name);
    return type ? arrlenu(type->values) : 0;
}

static dn_entity owner_of(const dn_save *save, uint32_t index) {
    const dn_run *slots =
        save->has_world ? &save->snapshot->runs[DN_RUNS_BOOKS][DN_BOOK_SLOTS] : NULL;
    if (!slots || index >= slots->count) {
        return (dn_entity){0};
    }

    return (dn_entity){index, dn_record_generation_(((const dn_record *)slots->data)[index])};
}

bool dn_migration_read(const dn_migration *old, const char *type_name, size_t index,
                       const dn_type *as, void *value, dn_entity *owner) {
    if (DN_REFUSED_NULL(old) || DN_REFUSED_NULL(type_name) || DN_REFUSED_NULL(as) ||
        DN_REFUSED(!value && as->size > 0, "the value is NULL")) {
        return false;
    }

    dn_read_type *type = find_type(old, type_name);
    size_t count = type ? arrlenu(type->values) : 0;
    if (index >= count) {
        return DN_REFUSE("the save has %zu of %s, so none has the index %zu", count, type_name,
                         index);
    }

    dn_read_again(&old->save_->reader, type, index, as, value);
    if (owner) {
        *owner = owner_of(old->save_, type->values[index].owner);
    }

    return true;
}
