/* What a list of slots needs of a slot's file. It is packed as bytes, so that a recording can hold
 * it: the file's condition, when it was written, and its header. */
#ifndef DUNLIN_SAVE_SURVEY_H
#define DUNLIN_SAVE_SURVEY_H

#include "save/file.h"

typedef enum dn_save_condition {
    DN_SAVE_WHOLE = 0,
    DN_SAVE_DAMAGED = 1,
    DN_SAVE_OF_NEWER_FORMAT = 2,
} dn_save_condition;

typedef struct dn_survey {
    dn_save_condition condition;
    dn_save_header header; /* without one of its own, a file gives only its date */
} dn_survey;

/* Returns bytes for dn_free. A file that cannot be read counts as damaged. */
uint8_t *dn_survey_take(const char *path, size_t *size);

/* The result points into the bytes. */
dn_survey dn_survey_unpack(dn_bytes bytes);

/* Sets the date, and the offset from UTC that the player's clock had then. Main thread only. */
void dn_save_header_set_date(dn_save_header *header, int64_t seconds_ago);

#endif
