/* Saved games. A save is a snapshot of a scene's registry (ecs/snapshot/snapshot.h), written so
 * that a later version of the game can read it. A snapshot copies bytes and refers to types by
 * address; a save describes each type that it uses, and a load matches fields to today's by name.
 *
 * Data flows one way in each direction, and this module never calls back into the scene:
 *
 *     saving    registry -> copy.c -> encode.c -> file.c -> slot.c
 *     loading   slot.c -> file.c -> decode.c -> snapshot -> apply.c -> registry
 *
 * Only the copy holds up the game: any thread can encode and write it. Decoding checks everything
 * and touches no registry, so a bad save changes nothing. A scene's encoding is whole in itself,
 * and a file holds several, with the app's state as one more.
 *
 *     copy.c, draft.c      a copy of one scene; and of all that a file is to hold
 *     encode.c, decode.c   what a scene's encoding holds, and in which order
 *     writer.c, reader.c   described values, and the descriptions of their types
 *     convert.c            a saved value into a field that has changed its kind or size
 *     migration.c          what the modules and the game do to an old save
 *     apply.c              a decoded scene into a registry
 *     file.c               the header and the sections
 *     bytes.c, envelope.c  numbers and text; the signature, version and checksum
 *     queue.c              the thread that encodes and writes
 *     survey.c             what a list of slots shows of a file
 *     user_files.c         beside the slots, the files that a game reads and writes itself
 *     slot.c               the files, which a crash never leaves half written */
#ifndef DUNLIN_SAVE_SAVE_H
#define DUNLIN_SAVE_SAVE_H

#include "dunlin/camera.h"
#include "dunlin/snapshot.h"
#include "prefab/store.h"
#include "save/envelope.h"
#include "save/reader.h"

/* What the engine keeps for a scene, outside its registry. */
typedef struct dn_progress {
    uint64_t steps;
    dn_random random;
    dn_random seeds; /* for the scenes that are still to come */
    dn_vec2 screen;
    dn_camera camera;
    bool covered; /* by another scene, so that its `pause` has run */
} dn_progress;
DN_TYPE_DECLARE(dn_progress);

/* A scene to save. */
typedef struct dn_save_desc {
    const char *scene;
    dn_progress progress;
    dn_value args, state;         /* either may have no type */
    const dn_registry *world;     /* at rest, with no commands waiting; or NULL */
    const dn_baseline *baselines; /* that its entities' origins refer to */
    dn_pool *pool;                /* has the state's lists, if there is no world */
    const dn_value *events; /* if any, in place of those on the world's bus; of core/array.h */
    const dn_catalog *catalog;
} dn_save_desc;

/* Fails, naming the type, on one that is not fully described or not in the catalog. */
bool dn_save_can_encode(const dn_save_desc *desc);

/* Returns a scene's encoding, as an array of core/array.h. Fails likewise, with NULL. */
uint8_t *dn_save_encode(const dn_save_desc *desc);

/* Whether a catalog has this very type. */
bool dn_save_lists(const dn_catalog *catalog, const dn_type *type);

typedef struct dn_saved_system {
    char *name;
    bool enabled;
} dn_saved_system;

void dn_saved_systems_free(dn_saved_system *systems);

/* What a dn_save_desc leads to, copied. The lists are arrays of core/array.h. */
typedef struct dn_scene_copy {
    char *scene;
    dn_value *progress, *args, *state; /* none or one of each; see core/values.h */
    dn_snapshot *snapshot;             /* the caller's; NULL if there is no world */
    dn_pool *pool;                     /* then has the state's lists */
    dn_baseline *baselines;
    dn_saved_system *systems; /* in running order */
    const dn_catalog *catalog;
} dn_scene_copy;

/* The two halves of dn_save_encode. The second is safe on any thread, once. */
bool dn_scene_copy_take(dn_scene_copy *copy, const dn_save_desc *desc, dn_snapshot *snapshot);
uint8_t *dn_scene_copy_encode(dn_scene_copy *copy);
void dn_scene_copy_free(dn_scene_copy *copy);

/* A scene that is being loaded. The lists are arrays of core/array.h. */
typedef struct dn_save {
    char *scene;
    dn_value *progress, *args, *state; /* none or one of each; see core/values.h */
    dn_snapshot *snapshot;             /* see ecs/snapshot/portable.h */
    const dn_type **absent; /* the components that the game knew of, and had no singleton of */
    dn_baseline *baselines;
    dn_saved_system *systems;
    bool has_world;     /* if not, it cannot be applied */
    dn_registry *world; /* that it was applied to */
    dn_reader reader;
} dn_save;

typedef struct dn_scene_types {
    const dn_type *args, *state;
} dn_scene_types;

/* Decoding takes two calls, because only the caller knows the types of the scene that a save names.
 * The first reads as far as that name. The second reads the rest, and what it accepts is safe to
 * apply; with NULL it leaves out the arguments and state. `file` is for messages, and `bytes`
 * must last until then. The save needs freeing whether they succeed or not. */
bool dn_save_open(dn_save *save, const char *file, const void *bytes, size_t size,
                  const dn_catalog *catalog);
bool dn_save_decode(dn_save *save, const dn_scene_types *types);
void dn_save_free(dn_save *save);

/* Puts a decoded save into a scene's registry at rest, once, and gives its baselines to `prefabs`.
 */
bool dn_save_apply(dn_save *save, dn_registry *world, dn_prefabs *prefabs);

/* The modules' migrations, which dn_save_apply runs. */
void dn_save_migrate_modules(dn_save *save);

/* The game's, if an older version of it made the save. Call it once the state and the world are in
 * place. `scene` is NULL for the app's state. */
bool dn_save_migrate(dn_save *save, struct dn_scene *scene, void *state);

/* Whether a migration would find anything in it to read. */
bool dn_save_holds_old_values(const dn_save *save);

/* Reads a whole file as a load would. Fails, naming the file and the cause. What a load would drop
 * is logged as a warning. */
bool dn_save_check(const char *file, const void *bytes, size_t size, const dn_catalog *catalog);

#endif
