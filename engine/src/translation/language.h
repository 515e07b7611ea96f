/* Languages by their codes, as gettext and browsers write them: "pt", "pt_BR", "zh-Hant",
 * "sr@latin". Case, and which of those marks lies between the parts, make no difference. */
#ifndef DUNLIN_TRANSLATION_LANGUAGE_H
#define DUNLIN_TRANSLATION_LANGUAGE_H

#include "dunlin/translation.h"

/* Each fails if the code, or the file's name before its suffix, is not shaped like one. */
bool dn_language_of_code(const char *code, dn_language *language);
bool dn_language_of_file(const char *path, dn_language *language);

bool dn_language_is(const char *code, const char *other);

/* Takes the last part off a code. Returns false if it has only one. */
bool dn_language_widen(char *code);

/* Which language suits the first of `wishes`, with commas between them, that any suits; or -1. */
ptrdiff_t dn_language_match(const dn_language *languages, size_t count, const char *wishes);

#endif
