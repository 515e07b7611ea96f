/* Fitting a saved value into a field that may have changed its kind or size since. */
#ifndef DUNLIN_SAVE_CONVERT_H
#define DUNLIN_SAVE_CONVERT_H

#include "core/field.h"

/* A `saved` field is a leaf as the file describes it. Its name is its whole path, the size of text
 * or of a list is zero, and an enum's names are an array of core/array.h, with no NULL to end it.
 */
bool dn_saved_field_is_possible(const dn_field *saved);

typedef enum dn_loss {
    DN_LOSS_NONE,
    DN_LOSS_SOME, /* a number was rounded, or text was cut between characters */
    DN_LOSS_ALL,  /* the value does not fit, and the leaf is as it was */
} dn_loss;

/* Each writes the leaf at `at`. */
dn_loss dn_convert_bits(const dn_field *saved, uint64_t bits, const dn_field *leaf, void *at);
dn_loss dn_convert_text(dn_pool *pool, const char *text, const dn_field *leaf, void *at);

#endif
