#include "core/suggest.h"

#include "core/string.h"
#include "dunlin/log.h"

#include <string.h>

/* Longer names are compared by their beginnings. */
enum {
    LONGEST_NAME = 63
};

enum {
    FEW_EDITS = 2,
    SHORTEST_PART = 3, /* fewer letters are in another word by chance */
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The Levenshtein distance, by the Wagner-Fischer algorithm with one row of its table. */
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = smaller(strlen(a), LONGEST_NAME);
    size_t b_length = smaller(strlen(b), LONGEST_NAME);
    size_t row[LONGEST_NAME + 1];

    for (size_t j = 0; j <= LONGEST_NAME; j++) {
        row[j] = j;
    }

    for (size_t i = 1; i <= a_length; i++) {
        size_t diagonal = row[0];
        row[0] = i;

        for (size_t j = 1; j <= b_length; j++) {
            size_t replace = diagonal + (a[i - 1] != b[j - 1]);
            diagonal = row[j];
            row[j] = smaller(replace, smaller(row[j], row[j - 1]) + 1);
        }
    }

    return row[b_length];
}

/* Whether one is part of the other, or at least half of the longer stays. Naming anything farther
 * off would only mislead. */
static bool are_alike(const char *a, const char *b, size_t edits) {
    const char *shorter = strlen(a) < strlen(b) ? a : b;
    const char *longer = shorter == a ? b : a;

    return edits <= FEW_EDITS || 2 * edits <= smaller(strlen(longer), LONGEST_NAME) ||
           (strlen(shorter) >= SHORTEST_PART && strstr(longer, shorter));
}

void dn_suggest(dn_suggestion *suggestion, const char *name) {
    /* An abbreviation, such as Esc, counts as nearer than one wrong letter. */
    size_t length = strlen(suggestion->word);
    bool abbreviates = length > 1 && strncmp(suggestion->word, name, length) == 0;
    size_t distance = abbreviates ? 1 : 2 * edit_distance(suggestion->word, name);

    if (dn_string_equal_folded(suggestion->word, name)) {
        distance = 0;
    }

    if ((!suggestion->nearest || distance < suggestion->distance) &&
        are_alike(suggestion->word, name, distance / 2)) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

bool dn_suggestion_is_slip(const dn_suggestion *suggestion) {
    return suggestion->nearest && suggestion->distance <= (strlen(suggestion->word) > 4 ? 2u : 1u);
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool dn_is_plain_slip(const char *typed, const char *name) {
    enum {
        SHORTEST_SLIP = 4
    };

    if (dn_string_equal_folded(typed, name)) {
        return true;
    }

    size_t at = 0;
    while (typed[at] && typed[at] == name[at]) {
        at++;
    }

    const char *a = typed + at;
    const char *b = name + at;
    if (strlen(name) < SHORTEST_SLIP || at == 0 || !is_letter(*a) || !is_letter(*b)) {
        return false;
    }

    return (a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0) || strcmp(a + 1, b) == 0 ||
           strcmp(a, b + 1) == 0;
}

bool dn_fail_unknown(const char *what, const dn_suggestion *suggestion) {
    if (!suggestion->nearest) {
        return dn_fail("unknown %s \"%s\"", what, suggestion->word);
    }

    return dn_fail("unknown %s \"%s\" (the nearest is \"%s\")", what, suggestion->word,
                   suggestion->nearest);
}

bool dn_find_name(const char *const *names, const char *what, const char *word, int *index) {
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], word) == 0) {
            *index = i;
            return true;
        }
    }

    dn_suggestion suggestion = {.word = word};
    for (int i = 0; names[i]; i++) {
        dn_suggest(&suggestion, names[i]);
    }

    return dn_fail_unknown(what, &suggestion);
}
