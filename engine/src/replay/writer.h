/* Writing a recording's file, so that whatever has been flushed outlives a crash. */
#ifndef DUNLIN_REPLAY_WRITER_H
#define DUNLIN_REPLAY_WRITER_H

#include "replay/record.h"

#include <stdio.h>

typedef struct dn_record_writer {
    const char *path;
    FILE *file;
    char *pending; /* an array of core/array.h */
    uint64_t size, ticks;
    uint32_t sum;
} dn_record_writer;

/* Records wait in memory until the file is opened. */
dn_record_writer dn_record_writer_for(const char *path);

/* Fails rather than write over a file that is not a recording. */
bool dn_record_writer_open(dn_record_writer *writer);

void dn_record_writer_add(dn_record_writer *writer, const dn_record *record);

/* Adds a checksum of all that came before. */
void dn_record_writer_add_check(dn_record_writer *writer);

/* Hands what has been added to the system, if the file is open. */
bool dn_record_writer_flush(dn_record_writer *writer);

/* Drops what has not been flushed. Closing twice is harmless. */
void dn_record_writer_close(dn_record_writer *writer);

#endif
