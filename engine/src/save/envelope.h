/* What surrounds the body of a save: a signature, the version and the length in front, and a
 * checksum behind. */
#ifndef DUNLIN_SAVE_ENVELOPE_H
#define DUNLIN_SAVE_ENVELOPE_H

#include "save/bytes.h"

enum {
    DN_SAVE_FORMAT = 2,
    DN_SAVE_HEAD_SIZE = 20,
    DN_SAVE_TAIL_SIZE = 8,
};

/* A file is an array of core/array.h. Append its body between these two calls. */
uint8_t *dn_envelope_begin(int format);
void dn_envelope_seal(uint8_t **file);

/* Returns the version of a whole and undamaged save that can be read. Otherwise it fails with zero,
 * saying why. */
int dn_envelope_open(const uint8_t *bytes, size_t size, dn_cursor *body);

/* Passes over what is in front, and returns the version that it gives, or zero. */
uint32_t dn_envelope_take_head(dn_cursor *in);

/* Whether a file is undamaged, whatever its version. */
bool dn_envelope_is_whole(const uint8_t *bytes, size_t size);

#endif
