/* Bringing an old save up to date. A load matches saved fields to today's by name, which covers
 * most changes to a game. For the rest, raise dn_app_desc.version and give it a `migrate` hook,
 * which can read what the save held through a description of the old struct:
 *
 *     typedef struct OldHealth { int hearts; } OldHealth;
 *     DN_TYPE_DEFINE(OldHealth, DN_FIELDS(DN_FIELD(OldHealth, hearts)));
 *
 *     static bool migrate(const dn_migration *old) {
 *         for (size_t i = 0; old->version < 2 && i < dn_migration_count(old, "Health"); i++) {
 *             OldHealth was;
 *             dn_entity owner;
 *
 *             dn_migration_read(old, "Health", i, DN_TYPE(OldHealth), &was, &owner);
 *             DN_SET(old->world, owner, Health, {.hp = 20.0f * was.hearts});
 *         }
 *
 *         return true;
 *     }
 */
#ifndef DUNLIN_MIGRATION_H
#define DUNLIN_MIGRATION_H

#include "dunlin/type.h"

DN_BEGIN_API

/* One part of an old save, the app's state or a scene, loaded as far as names match. */
typedef struct dn_migration {
    int version;               /* of the game that saved it */
    int format;                /* of the file: 1 if Dunlin 1.0 wrote it */
    struct dn_scene *scene;    /* NULL for the app's state */
    struct dn_registry *world; /* the scene's; or the one that holds the lists of the app's state */
    void *state;               /* the scene's, or the app's */
    void *user;                /* dn_app_desc.user */
    struct dn_save *save_;
} dn_migration;

/* To fail the load, return dn_fail's result. */
typedef bool dn_migrate_fn(const dn_migration *old);

/* How many values this part held of a type, by the name that it had then. Components, singletons,
 * state and arguments all count, whether or not the game still has the type. */
size_t dn_migration_count(const dn_migration *old, const char *type_name);

/* Reads one of those into `value`, of type `as`. Fields are matched by name, and those that
 * were not saved take their defaults. `owner` may be NULL; it is given the entity of a component,
 * or else a null one. The load does not warn that what was read here is dropped. */
bool dn_migration_read(const dn_migration *old, const char *type_name, size_t index,
                       const dn_type *as, void *value, dn_entity *owner);

DN_END_API

#endif
