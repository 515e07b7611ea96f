/* Answers a misspelt name with the nearest valid one:
 *
 *     dn_suggestion suggestion = {.word = typed};
 *     for (...) { dn_suggest(&suggestion, valid_name); }
 *     return dn_fail_unknown("scene", &suggestion);
 */
#ifndef DUNLIN_CORE_SUGGEST_H
#define DUNLIN_CORE_SUGGEST_H

#include "dunlin/base.h"

typedef struct dn_suggestion {
    const char *word;
    const char *nearest;
    size_t distance;
} dn_suggestion;

/* Offers a valid name, which must outlive the suggestion. */
void dn_suggest(dn_suggestion *suggestion, const char *name);

/* For a word that should be one of the engine's few names: whether it is the nearest in the wrong
 * case, cut short or, from five letters up, with any one character wrong, missing or added. */
bool dn_suggestion_is_slip(const dn_suggestion *suggestion);

/* For a game's own names, which come in families: the wrong case, two letters swapped, or one left
 * out or added inside a word. The test above cannot serve, since "door2", "key_b" and "coins" are
 * one edit from their like and may well be meant. */
bool dn_is_plain_slip(const char *typed, const char *name);

/* Fails with: unknown scene "titel" (the nearest is "title"). */
bool dn_fail_unknown(const char *what, const dn_suggestion *suggestion);

/* Finds a word in a list that ends in NULL, or fails as above. */
bool dn_find_name(const char *const *names, const char *what, const char *word, int *index);

#endif
