/* A draft is a copy of all that a save is to hold. Making one costs about as much as a snapshot,
 * and any thread can then encode it while the game goes on. */
#ifndef DUNLIN_SAVE_DRAFT_H
#define DUNLIN_SAVE_DRAFT_H

#include "save/file.h"
#include "save/save.h"

typedef struct dn_draft_section {
    dn_section section; /* it owns the key and the name */
    uint8_t *encoded;   /* an array of core/array.h; NULL until `scene` has been encoded */
    dn_scene_copy scene;
} dn_draft_section;

typedef struct dn_draft {
    dn_save_header header; /* what it points to must last until the draft is encoded */
    dn_draft_section *sections;
    dn_snapshot **spares; /* whose memory the system has already supplied */
} dn_draft;

dn_draft *dn_draft_create(void);
void dn_draft_destroy(dn_draft *draft);

/* Empties it for another save, and keeps the memory of its snapshots. */
void dn_draft_clear(dn_draft *draft);

/* Each copies what it is given. The first fails as dn_save_can_encode does. */
bool dn_draft_add_scene(dn_draft *draft, dn_section section, const dn_save_desc *desc);
void dn_draft_add_bytes(dn_draft *draft, dn_section section);

/* Returns the whole file, as an array of core/array.h. */
uint8_t *dn_draft_encode(dn_draft *draft);

#endif
