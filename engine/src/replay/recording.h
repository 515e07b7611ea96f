/* Reading a recording's file. All of it is checked before any of it is played. */
#ifndef DUNLIN_REPLAY_RECORDING_H
#define DUNLIN_REPLAY_RECORDING_H

#include "replay/record.h"

/* A place among the lines. Copy `at` and `end` to read on from the same place. */
typedef struct dn_record_reader {
    const char *at, *end;
    char *scratch; /* an array of core/array.h, for its owner to free */
} dn_record_reader;

typedef struct dn_recording {
    char *text;
    long version;
    const char *first, *end; /* the lines after the signature, without any that was cut off */

    char *game, *engine, *scene; /* the last two may be NULL */
    char **args;                 /* an array of core/array.h */
    uint64_t rate, seed;
    bool has_saves; /* the run had a user folder */

    uint64_t ticks;
    uint64_t summed_ticks; /* how many of them a checksum covers */
    bool is_finished;      /* the game closed it, rather than crashing */
    char *why_stopped;     /* NULL unless the game went on after it */
} dn_recording;

/* Fails, naming the file and the line, on what is not a recording, is damaged, or is of a newer
 * version. Free the recording either way. */
bool dn_recording_load(dn_recording *recording, const char *path);
void dn_recording_free(dn_recording *recording);

dn_record_reader dn_recording_reader(const dn_recording *recording);

/* The next record, whose text lasts until the reader's next call. */
dn_record dn_record_next(dn_record_reader *reader);

/* Fails, naming them, if files that the run read are not the same in this asset folder. */
bool dn_recording_check_assets(const dn_recording *recording, const char *folder);

/* What an `asset` line holds for a file: zero if there is none. */
uint64_t dn_recording_hash_file(const char *path);

/* Whether text starts as a recording of any version does. */
bool dn_recording_is_signed(const char *text);

#endif
