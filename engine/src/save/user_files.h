/* A game's own files on disk. They are in FOLDER/files, so that no name clashes with a save or the
 * settings, and are asked for as slots are, so that a replay can answer for them too. */
#ifndef DUNLIN_SAVE_USER_FILES_H
#define DUNLIN_SAVE_USER_FILES_H

#include "save/slot.h"

/* Fails, saying why, on a name that cannot be a file's on every system, or that the engine uses. */
bool dn_user_files_check_name(const char *name);

/* Finds, reads, puts or deletes one. */
bool dn_user_files_perform(dn_slot_request *request);

#endif
