/* The layout of a save's file: a header that can be read alone, and then sections, each of which
 * holds what save.h encodes. docs/formats.md gives the bytes. */
#ifndef DUNLIN_SAVE_FILE_H
#define DUNLIN_SAVE_FILE_H

#include "save/bytes.h"

/* What a list of slots shows. */
typedef struct dn_save_header {
    int64_t date;       /* seconds since 1970 in UTC; zero if it is not known */
    int32_t utc_offset; /* seconds by which the player's clock was ahead of that */
    uint64_t play_microseconds;
    int game_version;
    dn_bytes thumbnail; /* a PNG file, or nothing */
    dn_bytes summary;   /* encoded as the state of a scene with no world, or nothing */
} dn_save_header;

typedef enum dn_section_kind {
    DN_SECTION_APP = 1,
    DN_SECTION_SCENE = 2, /* of the stack, from the bottom up */
    DN_SECTION_KEPT = 3,
} dn_section_kind;

typedef struct dn_section {
    dn_section_kind kind;
    const char *key, *name; /* of its scene; NULL is written as "" */
    uint64_t hash;
    const uint8_t *bytes;
    size_t size;
} dn_section;

/* It points into the bytes that it was opened from. */
typedef struct dn_save_file {
    dn_save_header header;
    dn_section *sections; /* an array of core/array.h */
    uint8_t *migrated;    /* what a file of version 1 has become */
} dn_save_file;

/* Returns a whole file, as an array of core/array.h. */
uint8_t *dn_save_file_build(const dn_save_header *header, const dn_section *sections, size_t count);

/* Fails, saying why, unless the file is whole and of a version that can be read. One of version 1
 * has an empty header and one scene. It needs freeing whether this succeeds or not. */
bool dn_save_file_open(dn_save_file *file, const void *bytes, size_t size);
void dn_save_file_free(dn_save_file *file);

/* Returns how many bytes at the start of a file hold its header, which has a checksum of its own,
 * so that the rest may be damaged or missing. With zero, `header` is empty. */
size_t dn_save_header_read(dn_save_header *header, const void *bytes, size_t size);

#endif
