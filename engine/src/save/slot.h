/* Save slots on disk: FOLDER/SLOT.save, and beside it SLOT.previous.save. */
#ifndef DUNLIN_SAVE_SLOT_H
#define DUNLIN_SAVE_SLOT_H

#include "core/path.h"

enum {
    DN_LONGEST_SLOT_NAME = 95
};

/* A slot's file, from the folder, as every message names it. Fails, saying why, on a slot that
 * cannot be a file on every system. */
bool dn_slot_file_name(const char *slot, char name[DN_PATH_SIZE]);

/* Whenever this stops, the slot holds either all of the old save or all of the new one. The old one
 * becomes the previous save, unless it is damaged. Processes that write or delete one slot take
 * turns. */
bool dn_slot_write(const char *folder, const char *slot, const uint8_t *bytes, size_t size);

typedef enum dn_slot_use {
    DN_SLOT_FIND,  /* succeeds if it has a file */
    DN_SLOT_READ,  /* gives the file */
    DN_SLOT_WRITE, /* see save/queue.h */
    DN_SLOT_DELETE,
    DN_SLOT_SURVEY, /* gives what save/survey.h unpacks */
    DN_SLOT_LIST,   /* takes no slot; gives the name of each that has a save, with its terminator */
    DN_SLOT_RESULT, /* takes no slot; succeeds if it gives what dn_save_queue_take_result does */
    DN_SLOT_PUT,    /* writes one of the game's own files, at once */
} dn_slot_use;

/* Any use of a slot, as data, so that a replay can answer in place of the disk. */
typedef struct dn_slot_request {
    dn_slot_use use;
    const char *folder, *slot;
    uint8_t *bytes; /* those that it gives, for dn_free */
    size_t size;

    struct dn_save_queue *queue; /* whose saves the other uses wait for; they can do without */
    struct dn_save_job *job;     /* of a write; set to NULL once the queue has taken it over */
    bool is_pending;             /* set by a write whose result is still to be given */

    bool is_user_file;    /* `slot` names one of the game's own files; see save/user_files.h */
    const void *contents; /* to put, of `size` bytes */
} dn_slot_request;

bool dn_slot_perform(dn_slot_request *request);

#endif
