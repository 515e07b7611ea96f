/* The template that `dunlin strings` writes. pot_code.c and pot_data.c find the texts for it. */
#ifndef DUNLIN_TOOLS_POT_H
#define DUNLIN_TOOLS_POT_H

#include "core/id_map.h"
#include "dunlin/phrase.h"

typedef struct dn_pot {
    struct dn_pot_entry *entries; /* in the order found */
    dn_id_map indices;
    dn_id_map fields; /* the names of those that are marked `.translate = true` */
    const char *file; /* where the texts now being added are, as a translator is told */
} dn_pot;

/* `line` may be zero, and `note`, which is for translators, NULL. Empty text is passed over. */
void dn_pot_add(dn_pot *pot, const dn_phrase *phrase, int line, const char *note);

bool dn_pot_write(const dn_pot *pot, const char *path);
void dn_pot_free(dn_pot *pot);

/* Each passes over a file that is not of its kinds. Data needs the fields that the code marks. */
bool dn_pot_read_code(dn_pot *pot, const char *path);
bool dn_pot_read_data(dn_pot *pot, const char *path);

#endif
