/* A placeholder is a name in braces, such as "{count}". Any other brace is only text. */
#ifndef DUNLIN_TRANSLATION_PLACEHOLDER_H
#define DUNLIN_TRANSLATION_PLACEHOLDER_H

#include "dunlin/base.h"

typedef struct dn_placeholder {
    const char *start; /* at its opening brace; NULL if there is none */
    size_t size;       /* with both braces */
} dn_placeholder;

/* The first in a text, and the one after another. */
dn_placeholder dn_placeholder_first(const char *text);

static inline dn_placeholder dn_placeholder_next(dn_placeholder before) {
    return dn_placeholder_first(before.start + before.size);
}

bool dn_placeholder_is(dn_placeholder placeholder, const char *name);

#endif
