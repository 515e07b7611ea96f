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
    dn_save_header header; /* its thumbnail must last until the draft is encoded */
    uint8_t *summary;      /* for the header; an array of core/array.h, which the draft owns */
    size_t entities;       /* in the scenes that are still to be encoded */
    dn_draft_section *sections;

    /* For the copy of a large scene. The system supplies memory at its first use, which takes
     * several times as long as the copy, so this is kept from save to save and made ready before
     * the first. */
    dn_snapshot *reserve;
    size_t reserved_for; /* entities */
} dn_draft;

dn_draft *dn_draft_create(void);
void dn_draft_destroy(dn_draft *draft);

/* Empties it for another save, and keeps its reserve. */
void dn_draft_clear(dn_draft *draft);

/* Readies some more of the memory that a copy of this registry would take, if it is large. */
void dn_draft_prepare(dn_draft *draft, const dn_registry *world);

/* Each copies what it is given. The first fails as dn_save_can_encode does. */
bool dn_draft_add_scene(dn_draft *draft, dn_section section, const dn_save_desc *desc);
void dn_draft_add_bytes(dn_draft *draft, dn_section section);

/* Returns the whole file, as an array of core/array.h. */
uint8_t *dn_draft_encode(dn_draft *draft);

#endif
