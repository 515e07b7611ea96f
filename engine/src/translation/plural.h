/* A file's Plural-Forms: how many forms its language has, and a C expression in `n` that chooses
 * one, such as "nplurals=2; plural=(n != 1);". */
#ifndef DUNLIN_TRANSLATION_PLURAL_H
#define DUNLIN_TRANSLATION_PLURAL_H

#include "dunlin/base.h"

enum {
    DN_PLURAL_FORM_LIMIT = 16
};

typedef struct dn_plural_rule {
    int form_count;
    char expression[1024];
} dn_plural_rule;

/* Reads the header's value, which ends at a newline. On failure the rule stays as it was. */
bool dn_plural_rule_read(dn_plural_rule *rule, const char *text);

/* As in gettext, a result past the last form gives the first. */
int dn_plural_form(const dn_plural_rule *rule, uint64_t n);

#endif
