/* What surrounds the body of a save: a signature, the version and the length in front, and a
 * checksum behind. */
#ifndef DUNLIN_SAVE_ENVELOPE_H
#define DUNLIN_SAVE_ENVELOPE_H

#include "save/bytes.h"

enum {
    DN_SAVE_HEAD_SIZE = 20,
    DN_SAVE_TAIL_SIZE = 8,
};

/* Returns a whole file, as an array of core/array.h. */
uint8_t *dn_envelope_seal(const uint8_t *body, size_t size);

/* Fails, saying why, unless the file is a whole and undamaged save of a version that can be read.
 */
bool dn_envelope_open(const uint8_t *bytes, size_t size, dn_cursor *body);

/* Whether a file is undamaged, whatever its version. */
bool dn_envelope_is_whole(const uint8_t *bytes, size_t size);

#endif
