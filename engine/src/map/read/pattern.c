#include "map/read/pattern.h"

#include "core/string.h"
#include "dunlin/log.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 255
};

static bool is_in(const uint8_t set[32], unsigned char byte) {
    return set[byte / 8] >> byte % 8 & 1;
}

static void add_range(uint8_t set[32], unsigned char first, unsigned char last) {
    for (unsigned byte = first; byte <= last; byte++) {
        set[byte / 8] |= (uint8_t)(1U << byte % 8);
    }
}

/* `ranges` are pairs of a first and a last byte. */
static void add_ranges(uint8_t set[32], const char *ranges, bool inverted) {
    uint8_t own[32] = {0};

    for (; *ranges; ranges += 2) {
        add_range(own, (unsigned char)ranges[0], (unsigned char)ranges[1]);
    }

    for (int i = 0; i < 32; i++) {
        set[i] |= inverted ? (uint8_t)~own[i] : own[i];
    }
}

/* Each of these reads on from `*at`, and leaves it after what it has read. */

static bool take(const char **at, const char *prefix) {
    bool is_there = strncmp(*at, prefix, strlen(prefix)) == 0;

    *at += is_there ? strlen(prefix) : 0;
    return is_there;
}

static bool read_character(const char **at, uint8_t set[32]) {
    static const char letters[] = "dDwWsS";
    static const char *const ranges[] = {"09", "09azAZ__", "\t\r  "};

    bool is_escaped = take(at, "\\");
    char byte = **at;
    if (!byte) {
        return dn_fail("it ends too soon");
    }

    const char *letter = is_escaped ? strchr(letters, byte) : NULL;
    uint8_t reserved[32] = {0};

    add_ranges(reserved, "09azAZ", false);
    ++*at;

    if (letter) {
        add_ranges(set, ranges[(letter - letters) / 2], (letter - letters) % 2 == 1);
    } else if (is_escaped && is_in(reserved, (unsigned char)byte)) {
        return dn_fail("\\%c is not supported", byte);
    } else {
        add_range(set, (unsigned char)byte, (unsigned char)byte);
    }

    return true;
}

static bool read_set(const char **at, uint8_t set[32]) {
    bool inverted = take(at, "^");

    do {
        const char *from = *at;

        if (take(at, "[:")) {
            return dn_fail("\"[:\" is not supported");
        }

        if (from[0] && from[0] != '\\' && from[1] == '-' && from[2] && !strchr("]\\", from[2])) {
            add_range(set, (unsigned char)from[0], (unsigned char)from[2]);
            *at += 3;
        } else if (!read_character(at, set)) {
            return false;
        }
    } while (!take(at, "]"));

    for (int i = 0; inverted && i < 32; i++) {
        set[i] = (uint8_t)~set[i];
    }

    return true;
}

static int read_count(const char **at, int fallback) {
    int count = **at >= '0' && **at <= '9' ? 0 : fallback;

    for (; **at >= '0' && **at <= '9'; ++*at) {
        count = count > LONGEST_NAME ? count : count * 10 + (**at - '0');
    }

    return count;
}

static bool read_quantifier(const char **at, dn_pattern_part *part) {
    char sign = **at;

    part->least = sign == '*' || sign == '?' ? 0 : 1;
    part->most = sign == '*' || sign == '+' ? LONGEST_NAME : 1;
    if (!sign || !strchr("*+?{", sign)) {
        return true;
    }

    ++*at;
    if (sign == '{') {
        part->least = read_count(at, 0);
        part->most = take(at, ",") ? read_count(at, LONGEST_NAME) : part->least;

        if (!take(at, "}")) {
            return dn_fail("a \"{\" is not closed");
        }
    }

    part->is_lazy = take(at, "?");
    return true;
}

static bool read_group_name(const char **at) {
    if (!take(at, "?P<") && !take(at, "?<")) {
        return **at != '?' || dn_fail("\"(?\" is not supported");
    }

    *at += strcspn(*at, ">=!");
    return take(at, ">") || dn_fail("a group's name is not closed");
}

static bool read_part(const char **at, dn_pattern_part *part) {
    if (strchr("^$()", **at)) {
        part->mark = *(*at)++;
        return part->mark != '(' || read_group_name(at);
    }

    if (strchr("|*+?{", **at)) {
        return dn_fail("\"%c\" is not supported there; use several patterns instead", **at);
    }

    bool is_read = true;

    if (take(at, ".")) {
        add_ranges(part->set, "", true);
    } else {
        is_read = take(at, "[") ? read_set(at, part->set) : read_character(at, part->set);
    }

    return is_read && read_quantifier(at, part);
}

bool dn_pattern_parse(dn_pattern *pattern, const char *text) {
    const char *brackets = "()()";
    bool is_in_order = true;

    for (pattern->count = 0; *text; pattern->count++) {
        if (pattern->count == DN_PATTERN_PART_LIMIT) {
            return dn_fail("it is over the limit of %d parts", DN_PATTERN_PART_LIMIT);
        }

        dn_pattern_part *part = &pattern->parts[pattern->count];

        *part = (dn_pattern_part){0};
        if (!read_part(&text, part)) {
            return false;
        }

        if (part->mark == '(' || part->mark == ')') {
            is_in_order = is_in_order && take(&brackets, part->mark == '(' ? "(" : ")");
        }
    }

    return (is_in_order && !*brackets) || dn_fail("it needs exactly two groups, for x and y");
}

/* Backtracking, which tries no part twice at one place, and so never takes long. */
typedef struct search {
    const dn_pattern *pattern;
    const char *name;
    uint8_t tried[DN_PATTERN_PART_LIMIT][32];
    int places[DN_PATTERN_PART_LIMIT]; /* where each part begins */
} search;

static bool matches(search *run, int index, int place) {
    if (index == run->pattern->count) {
        return true;
    }

    const dn_pattern_part *part = &run->pattern->parts[index];
    const char *rest = run->name + place;

    if (is_in(run->tried[index], (unsigned char)place) || (part->mark == '^' && place > 0) ||
        (part->mark == '$' && *rest)) {
        return false;
    }

    add_range(run->tried[index], (unsigned char)place, (unsigned char)place);
    run->places[index] = place;

    int most = 0;
    while (most < part->most && rest[most] && is_in(part->set, (unsigned char)rest[most])) {
        most++;
    }

    for (int i = 0; i <= most - part->least; i++) {
        if (matches(run, index + 1, place + (part->is_lazy ? part->least + i : most - i))) {
            return true;
        }
    }

    return false;
}

static int number_between(const char *name, int start, int end) {
    char text[LONGEST_NAME + 1];
    int64_t number = 0;

    snprintf(text, sizeof text, "%.*s", end - start, name + start);
    return dn_string_to_int(text, &number) && number == (int32_t)number ? (int)number : 0;
}

bool dn_pattern_find(const dn_pattern *pattern, const char *name, int numbers[2]) {
    search run = {.pattern = pattern, .name = name};
    int length = strlen(name) <= LONGEST_NAME ? (int)strlen(name) : -1;
    bool is_found = false;

    for (int start = 0; !is_found && start <= length; start++) {
        is_found = matches(&run, 0, start);
    }

    for (int i = 0, start = 0; is_found && i < pattern->count; i++) {
        start = pattern->parts[i].mark == '(' ? run.places[i] : start;

        if (pattern->parts[i].mark == ')') {
            *numbers++ = number_between(name, start, run.places[i]);
        }
    }

    return is_found;
}
