/* A game's own files in the player's user folder, such as high scores or a level that they made.
 *
 *     Scores scores = {0};
 *     DN_USER_FILE_LOAD(scene, "scores.json", scene->world, Scores, &scores);
 *     DN_LIST_APPEND(scene->world, scores.best, points);
 *     DN_USER_FILE_SAVE(scene, "scores.json", scene->world, Scores, &scores);
 *
 * A recording holds what these calls gave the game, so a replay neither needs nor touches the
 * files. Call them on the main thread. `scene` is any living scene.
 *
 * A name must be a valid file name on every system, with no folder. A failure is logged, unless it
 * is only that the file is not there. */
#ifndef DUNLIN_USER_FILE_H
#define DUNLIN_USER_FILE_H

#include "dunlin/list.h"
#include "dunlin/scene.h"

DN_BEGIN_API

/* Reads JSON into a value, whose lists and strings go to `owner`: a registry or a pool. Fields that
 * the file leaves out keep what they held, and a failure changes nothing. A value that does not
 * suit its field is passed over with a warning. A file with any fault is copied to NAME.broken. */
#define DN_USER_FILE_LOAD(scene, name, owner, T, value) \
    dn_user_file_load(scene, name, DN_POOL_(owner), DN_TYPE(T), DN_POINTER_(T, value))
bool dn_user_file_load(dn_scene *scene, const char *name, dn_pool *pool, const dn_type *type,
                       void *value);

/* Writes a value as JSON. Fails as dn_data_save does, and as dn_user_file_write does. */
#define DN_USER_FILE_SAVE(scene, name, owner, T, value) \
    dn_user_file_save(scene, name, DN_POOL_(owner), DN_TYPE(T), DN_CONST_POINTER_(T, value))
bool dn_user_file_save(dn_scene *scene, const char *name, dn_pool *pool, const dn_type *type,
                       const void *value);

/* Returns a file's bytes and a final zero, for dn_free, or NULL. `size` may be NULL. */
void *dn_user_file_read(dn_scene *scene, const char *name, size_t *size);

/* Replaces a file in one step: after a failure or a crash it is as it was, and after success it is
 * on the disk. */
bool dn_user_file_write(dn_scene *scene, const char *name, const void *bytes, size_t size);

bool dn_user_file_exists(dn_scene *scene, const char *name);

/* Removing what is absent succeeds. */
bool dn_user_file_delete(dn_scene *scene, const char *name);

DN_END_API

#endif
