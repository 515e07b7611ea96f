/* Small string helpers. None depends on the locale. */
#ifndef DUNLIN_CORE_STRING_H
#define DUNLIN_CORE_STRING_H

#include "dunlin/base.h"

/* Each returns a string for dn_free. Copying NULL gives NULL. */
char *dn_string_copy(const char *text);
char *dn_string_format(const char *format, ...) DN_PRINTF(1, 2);

/* For keywords and identifiers: these ignore the case of ASCII letters only. data/utf8.h has the
 * same for any script. */
bool dn_string_starts_folded(const char *text, const char *prefix);
bool dn_string_equal_folded(const char *a, const char *b);

/* The whole text must be a finite decimal number. They fail, quoting the text, if it is not. */
bool dn_string_to_int(const char *text, int64_t *value);
bool dn_string_to_double(const char *text, double *value);

/* Whether the text is only digits of base 10 or 16, and fits. The caller words the error. */
bool dn_string_to_unsigned(const char *text, int base, uint64_t *value);

#endif
