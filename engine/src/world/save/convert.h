/* Fitting a saved value into a field that may have changed its kind or size since. */
#ifndef DUNLIN_WORLD_SAVE_CONVERT_H
#define DUNLIN_WORLD_SAVE_CONVERT_H

#include "dunlin/type.h"

/* A leaf as the file describes it. */
typedef struct dn_saved_field {
    const char *path;
    dn_field_kind kind;
    size_t size;        /* zero for text */
    const char **names; /* of an enum, in an array of core/array.h */
} dn_saved_field;

/* Whether a leaf of that kind can have that size. */
bool dn_saved_field_is_possible(const dn_saved_field *saved);

typedef enum dn_loss {
    DN_LOSS_NONE,
    DN_LOSS_SOME, /* a number was rounded, or text was cut between characters */
    DN_LOSS_ALL,  /* the value does not fit, and the leaf is as it was */
} dn_loss;

/* Each writes the leaf at `at`. */
dn_loss dn_convert_bits(const dn_saved_field *saved, uint64_t bits, const dn_field *leaf, void *at);
dn_loss dn_convert_text(const char *text, const dn_field *leaf, void *at);

#endif
