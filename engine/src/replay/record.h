/* One line of a recording, to and from text. docs/replay.md defines the format, which never changes
 * within a version. */
#ifndef DUNLIN_REPLAY_RECORD_H
#define DUNLIN_REPLAY_RECORD_H

#include "dunlin/base.h"

#define DN_RECORDING_SIGNATURE "dunlin-recording"

enum {
    DN_RECORDING_VERSION = 2,

    /* In hexadecimal digits. */
    DN_SHORT_HASH = 4,
    DN_CHECKSUM = 8,
    DN_WHOLE_HASH = 16,
};

typedef enum dn_record_kind {
    DN_RECORD_NONE, /* past the last line */

    /* About the run as a whole. */
    DN_RECORD_GAME,
    DN_RECORD_ENGINE,
    DN_RECORD_RATE,
    DN_RECORD_SEED,
    DN_RECORD_SCENE,
    DN_RECORD_ARG,
    DN_RECORD_SAVES,
    DN_RECORD_ASSET,
    DN_RECORD_STOPPED,
    DN_RECORD_CHECK,

    /* What came before a tick. */
    DN_RECORD_SCREEN,
    DN_RECORD_SETTINGS,
    DN_RECORD_RUN,
    DN_RECORD_DROP,
    DN_RECORD_POINTER,
    DN_RECORD_PADS,
    DN_RECORD_ACTION,
    DN_RECORD_FINGER,

    /* What the game was told as it ran. The first number says which call was told so. */
    DN_RECORD_WORLD,
    DN_RECORD_FINGER_WORLD,
    DN_RECORD_LOADING,
    DN_RECORD_SUBMIT,
    DN_RECORD_FOUND,
    DN_RECORD_READ,
    DN_RECORD_FAILED,
    DN_RECORD_CLIPBOARD,
    DN_RECORD_WRITING,
    DN_RECORD_WRITTEN, /* has no number: a tick asks at one moment only */

    DN_RECORD_TICK,
    DN_RECORD_END,
    DN_RECORD_KIND_COUNT,
} dn_record_kind;

/* The fields of each sort, in the order that the line has them. */
typedef struct dn_record {
    dn_record_kind kind;
    uint64_t whole[3];
    float real[4];
    uint64_t hash;
    int digits; /* of the hash; zero if there is none */
    const char *text;
} dn_record;

/* Appends the line, with its newline, to an array of core/array.h. */
void dn_record_print(const dn_record *record, char **text);

/* Reads a line that has no newline, or fails with the cause. The record's text is kept in the array
 * `scratch`. */
bool dn_record_parse(const char *line, size_t length, dn_record *record, char **scratch);

/* The first version of the format that has this kind of line. */
int dn_record_first_version(dn_record_kind kind);

/* A state hash in the form that has this many digits. */
uint64_t dn_record_shorten(uint64_t hash, int digits);

/* A file's contents as the text of a record, and back. Each appends to an array. */
void dn_record_pack(const uint8_t *bytes, size_t size, char **text);
bool dn_record_unpack(const char *text, uint8_t **bytes);

#endif
