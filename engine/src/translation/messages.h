/* The asset kind "translation": what one .po file translates.
 *
 * A fault of syntax or of encoding fails the file. An entry that is wrong in itself, as with a
 * misspelt placeholder, is logged by its line and left out, and the rest are used. */
#ifndef DUNLIN_TRANSLATION_MESSAGES_H
#define DUNLIN_TRANSLATION_MESSAGES_H

#include "dunlin/phrase.h"
#include "dunlin/resource.h"

typedef struct dn_messages dn_messages;

extern const dn_loader_desc dn_messages_loader;

/* The form that suits the phrase's count, or NULL if the file has none. */
const char *dn_messages_find(const dn_messages *messages, const dn_phrase *phrase);

/* What a source text in a context, which may be NULL, is filed under. Never zero. */
uint64_t dn_message_key(const char *context, const char *text);

#endif
