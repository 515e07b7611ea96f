/* The syntax of gettext's .po and .pot files. */
#ifndef DUNLIN_TRANSLATION_PO_H
#define DUNLIN_TRANSLATION_PO_H

#include "translation/plural.h"

typedef struct dn_po_string {
    char *text; /* an array of core/array.h, with a terminator */
    int line;   /* of its keyword; zero if the entry has no such string */
} dn_po_string;

typedef struct dn_po_entry {
    dn_po_string context, source, plural;
    dn_po_string forms[DN_PLURAL_FORM_LIMIT];
    int form_count;
    bool is_fuzzy; /* a tool's guess, which no translator has approved */
} dn_po_entry;

/* It may change the entry's texts, which last until it returns. False stops the reading. */
typedef bool dn_po_entry_fn(dn_po_entry *entry, void *user);

/* Passes on each entry in turn, but for obsolete ones. The first is usually the header, whose
 * source is empty. Fails, naming `path` and the line, at the first fault of syntax. */
bool dn_po_read(const char *path, const char *text, dn_po_entry_fn *take, void *user);

/* Appends the contents of a C string that `*at` is just inside, and leaves it past the closing
 * quote. Fails if there is none on the line, or an escape is unknown or gives a zero. */
bool dn_po_unquote(const char **at, char **out);

#endif
