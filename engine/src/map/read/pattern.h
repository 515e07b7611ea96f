/* The regular expressions by which a world finds its maps, as far as the names of files need them:
 * characters, ".", sets, \d, \w and \s, each with any quantifier; "^" and "$"; and two groups. The
 * C library has none on Windows. */
#ifndef DUNLIN_MAP_READ_PATTERN_H
#define DUNLIN_MAP_READ_PATTERN_H

#include "dunlin/base.h"

enum {
    DN_PATTERN_PART_LIMIT = 128
};

/* A run of the bytes in a set, or a place between two. */
typedef struct dn_pattern_part {
    uint8_t set[32];
    int least, most;
    bool is_lazy;
    char mark; /* '^', '$', '(' or ')', or zero for a run */
} dn_pattern_part;

typedef struct dn_pattern {
    dn_pattern_part parts[DN_PATTERN_PART_LIMIT];
    int count;
} dn_pattern;

/* Fails, saying what it cannot take. */
bool dn_pattern_parse(dn_pattern *pattern, const char *text);

/* Searches the name of a file. `numbers` are what the two groups hold, or zero if that is none. */
bool dn_pattern_find(const dn_pattern *pattern, const char *name, int numbers[2]);

#endif
