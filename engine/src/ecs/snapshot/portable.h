/* Portable snapshots: the form in which one is written to a file, and read from it.
 *
 * Which types share a table depends on the program that reads the file, so a portable snapshot goes
 * type by type. Every component is in DN_RUNS_SETS, sparse or not, and `living` lists the entities
 * in the order of iteration. Of a slot's record only the generation counts.
 *
 * It says nothing of systems, commands, or what is not saved, so restoring leaves those alone. */
#ifndef DUNLIN_ECS_SNAPSHOT_PORTABLE_H
#define DUNLIN_ECS_SNAPSHOT_PORTABLE_H

#include "ecs/snapshot/snapshot.h"

/* Converts a snapshot of a registry, which is then good only for encoding. Its sets are then in
 * order of name, and a type has one for each table that it is in. */
void dn_snapshot_make_portable(dn_snapshot *snapshot);

/* The rest are for one that was read from a file, and has one set for each type, in any order. */

/* Fails, saying why, unless some registry could have held these entities. */
bool dn_snapshot_validate(const dn_snapshot *snapshot);

/* Sorts a valid snapshot's entities into the tables of a registry at rest, and restores it. The
 * registry's own entities go first, with their remove hooks. The snapshot's values are then
 * left with their lists in the registry's pool. */
bool dn_snapshot_import(dn_snapshot *snapshot, dn_registry *world, const char *call);

/* Runs the add hooks of the entities just imported. What the hooks do to the snapshot's values is
 * undone, and their commands are dropped. */
void dn_snapshot_run_add_hooks(const dn_snapshot *snapshot, dn_registry *world);

/* Applies an ordinary snapshot as a save is applied, for when what its values pointed to has gone.
 * Remove and add hooks run. Unsaved members take their defaults or, in a singleton that the
 * registry has, stay as they are. */
bool dn_snapshot_transplant(const dn_snapshot *snapshot, dn_registry *world, const char *call);

#endif
