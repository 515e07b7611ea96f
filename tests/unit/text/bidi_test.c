/* Every case of Unicode's two conformance files. */
#include "fixture.h"

#include "text/bidi.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST = 256,
    REMOVED = -1, /* "x" in the files: the algorithm gives the character no level */
};

typedef struct example {
    uint32_t code_points[LONGEST];
    int count;
    int levels[LONGEST];
    int order[LONGEST];
} example;

/* Ends the line or the field, and moves past it. */
static char *take(char **at, const char *stops) {
    char *start = *at;
    size_t length = strcspn(start, stops);

    *at += length + (start[length] != '\0');
    start[length] = '\0';
    return start;
}

static int read_numbers(const char *text, int base, int *numbers) {
    int count = 0;

    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t")) {
        numbers[count++] = *text == 'x' ? REMOVED : (int)strtol(text, NULL, base);
        text += strcspn(text, " \t");
    }

    return count;
}

/* Returns the paragraph's level. */
static int check(dn_bidi *bidi, const example *given, dn_text_direction direction, int line) {
    uint8_t levels[LONGEST];
    int order[LONGEST];
    int level = dn_bidi_resolve(bidi, given->code_points, given->count, direction, levels);

    dn_bidi_reorder(levels, 0, given->count, order);

    for (int i = 0, shown = 0; i < given->count; i++) {
        if ((given->levels[i] != REMOVED && given->levels[i] != levels[i]) ||
            (given->levels[order[i]] != REMOVED && given->order[shown++] != order[i])) {
            fail_msg("line %d, direction %d: wrong at %d", line, direction, i);
        }
    }

    return level;
}

static uint32_t member_of(const char *name) {
    static const struct {
        const char *name;
        uint32_t code_point;
    } classes[] = {
        {"L", 'a'},      {"R", 0x5D0},    {"AL", 0x627},   {"EN", '1'},     {"ES", '+'},
        {"ET", '$'},     {"AN", 0x660},   {"CS", ','},     {"NSM", 0x300},  {"BN", 0xAD},
        {"B", '\n'},     {"S", '\t'},     {"WS", ' '},     {"ON", '!'},     {"LRE", 0x202A},
        {"RLE", 0x202B}, {"PDF", 0x202C}, {"LRO", 0x202D}, {"RLO", 0x202E}, {"LRI", 0x2066},
        {"RLI", 0x2067}, {"FSI", 0x2068}, {"PDI", 0x2069},
    };

    for (size_t i = 0; i < DN_COUNT_OF(classes); i++) {
        if (strcmp(classes[i].name, name) == 0) {
            return classes[i].code_point;
        }
    }

    fail_msg("unknown class %s", name);
    return 0;
}

/* Returns in how many directions. */
static int check_classes(dn_bidi *bidi, example *given, char *line, int number) {
    char *names = take(&line, ";");
    long directions = strtol(line, NULL, 16);
    int checked = 0;

    for (given->count = 0; *names; given->count++) {
        given->code_points[given->count] = member_of(take(&names, " "));
    }

    for (dn_text_direction way = DN_TEXT_NATURAL; way <= DN_TEXT_RIGHT_TO_LEFT; way++) {
        if (directions >> way & 1) {
            check(bidi, given, way, number);
            checked++;
        }
    }

    return checked;
}

TEST(every_series_of_classes_has_unicodes_levels_and_order) {
    char *file = (char *)test_read(UNICODE_FILE("BidiTest.txt"));
    dn_bidi bidi = {0};
    example given = {0};
    int checked = 0;

    for (int number = 1; *file; number++) {
        char *line = take(&file, "\n");

        if (*line == '@') {
            bool is_levels = strcmp(take(&line, ":"), "@Levels") == 0;
            read_numbers(line, 10, is_levels ? given.levels : given.order);
        } else if (*line && *line != '#') {
            checked += check_classes(&bidi, &given, line, number);
        }
    }

    assert_true(checked > 700000);
    dn_bidi_free(&bidi);
}

TEST(every_series_of_characters_has_unicodes_levels_and_order) {
    const dn_text_direction ways[] = {DN_TEXT_LEFT_TO_RIGHT, DN_TEXT_RIGHT_TO_LEFT,
                                      DN_TEXT_NATURAL};
    char *file = (char *)test_read(UNICODE_FILE("BidiCharacterTest.txt"));
    dn_bidi bidi = {0};
    example given = {0};
    int checked = 0;

    for (int number = 1; *file; number++) {
        char *line = take(&file, "\n");

        if (*line && *line != '#') {
            given.count = read_numbers(take(&line, ";"), 16, (int *)given.code_points);
            dn_text_direction way = ways[*take(&line, ";") - '0'];
            int level = *take(&line, ";") - '0';

            read_numbers(take(&line, ";"), 10, given.levels);
            read_numbers(line, 10, given.order);
            assert_int_equal(check(&bidi, &given, way, number), level);
            checked++;
        }
    }

    assert_true(checked > 90000);
    dn_bidi_free(&bidi);
}
