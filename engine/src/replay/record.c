#include "replay/record.h"

#include "core/array.h"
#include "core/string.h"
#include "data/base64.h"
#include "data/compress.h"
#include "data/file.h"
#include "dunlin/controls.h"
#include "dunlin/input.h"
#include "dunlin/log.h"
#include "dunlin/scene.h"

#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

enum {
    WORD_SIZE = 32
};

static const char hex_digits[] = "0123456789abcdef";

/* A letter for each field: w is a whole number, r a real one, h a hash and t text. A final h may be
 * left out. */
static const struct {
    const char *name;
    const char *fields;
    uint64_t most[3]; /* of the whole numbers; zero for any */
} forms[DN_RECORD_KIND_COUNT] = {
    [DN_RECORD_GAME] = {"game", "t", {0}},
    [DN_RECORD_ENGINE] = {"engine", "t", {0}},
    [DN_RECORD_RATE] = {"rate", "w", {0}},
    [DN_RECORD_SEED] = {"seed", "w", {0}},
    [DN_RECORD_SCENE] = {"scene", "t", {0}},
    [DN_RECORD_ARG] = {"arg", "t", {0}},
    [DN_RECORD_SAVES] = {"saves", "", {0}},
    [DN_RECORD_ASSET] = {"asset", "ht", {0}},
    [DN_RECORD_STOPPED] = {"stopped", "t", {0}},
    [DN_RECORD_CHECK] = {"check", "wh", {0}},
    [DN_RECORD_SCREEN] = {"screen", "rr", {0}},
    [DN_RECORD_SETTINGS] = {"settings", "t", {0}},
    [DN_RECORD_RUN] = {"run", "t", {0}},
    [DN_RECORD_DROP] = {"drop", "wt", {1}},
    [DN_RECORD_POINTER] = {"pointer", "rrw", {1}},
    [DN_RECORD_PADS] = {"pads", "w", {UINT8_MAX}},
    [DN_RECORD_ACTION] = {"action", "wwrrrrt", {DN_PLAYER_LIMIT - 1, 7}},
    [DN_RECORD_FINGER] = {"finger", "wwrr", {DN_FINGER_LIMIT - 1, 15}},
    [DN_RECORD_WORLD] = {"world", "wrr", {DN_SCENE_LIMIT - 1}},
    [DN_RECORD_FINGER_WORLD] = {"finger_world", "wwrr", {DN_SCENE_LIMIT - 1, DN_FINGER_LIMIT - 1}},
    [DN_RECORD_LOADING] = {"loading", "www", {0, INT32_MAX, INT32_MAX}},
    [DN_RECORD_SUBMIT] = {"submit", "wt", {0}},
    [DN_RECORD_FOUND] = {"found", "w", {0}},
    [DN_RECORD_READ] = {"read", "wt", {0}},
    [DN_RECORD_FAILED] = {"failed", "wt", {0}},
    [DN_RECORD_CLIPBOARD] = {"clipboard", "wt", {0}},
    [DN_RECORD_WRITING] = {"writing", "w", {0}},
    [DN_RECORD_WRITTEN] = {"written", "t", {0}},
    [DN_RECORD_TICK] = {"tick", "h", {0}},
    [DN_RECORD_END] = {"end", "h", {0}},
};

static uint32_t bits_of(float value) {
    uint32_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool parse_hash(const char *word, uint64_t *hash, int *digits) {
    *digits = (int)strlen(word);

    return (dn_string_to_unsigned(word, 16, hash) && *digits <= DN_WHOLE_HASH) ||
           dn_fail("expected hexadecimal digits");
}

static bool parse_whole(const char *word, uint64_t most, uint64_t *value) {
    most = most ? most : UINT64_MAX;

    return (dn_string_to_unsigned(word, 10, value) && *value <= most) ||
           dn_fail("expected a whole number up to %" PRIu64, most);
}

static bool parse_real(const char *word, float *value) {
    double number = 0;
    uint64_t bits;

    if (word[0] == 'x' && strlen(word + 1) == 2 * sizeof *value &&
        dn_string_to_unsigned(word + 1, 16, &bits)) {
        memcpy(value, &(uint32_t){(uint32_t)bits}, sizeof *value);
        return true;
    }

    if (!dn_string_to_double(word, &number) || number > FLT_MAX || number < -FLT_MAX) {
        return dn_fail("expected a number");
    }

    *value = (float)number;
    return true;
}

/* The shortest decimal that reads back as the same bits, or else the bits. */
static void print_real(float value, char word[WORD_SIZE]) {
    const char *point = localeconv()->decimal_point;

    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(word, WORD_SIZE, "%.*g", digits, (double)value);

        char *at = strstr(word, point);
        if (at) {
            *at = '.';
            memmove(at + 1, at + strlen(point), strlen(at + strlen(point)) + 1);
        }

        float read = 0;
        if (parse_real(word, &read) && bits_of(read) == bits_of(value)) {
            return;
        }
    }

    snprintf(word, WORD_SIZE, "x%08" PRIx32, bits_of(value));
}

/* A space at the end is escaped too, since an editor or a mail program may drop it. */
static void print_text(const char *value, char **text) {
    for (const uint8_t *at = (const uint8_t *)value; *at; at++) {
        if (*at < ' ' || *at > '~' || *at == '%' || (*at == ' ' && !at[1])) {
            char escape[] = {'%', hex_digits[*at >> 4], hex_digits[*at & 15]};
            arrappend(*text, escape, sizeof escape);
        } else {
            arrput(*text, (char)*at);
        }
    }
}

static bool parse_text(const char *at, const char *end, char **scratch) {
    while (at < end) {
        uint64_t byte = (uint8_t)*at++;

        if (byte < ' ' || byte > '~') {
            return dn_fail("expected printable ASCII");
        }

        if (byte == '%') {
            int digits;
            if (end - at < 2 || !parse_hash((char[]){at[0], at[1], '\0'}, &byte, &digits) ||
                digits != 2 || byte == 0) {
                return dn_fail("expected a byte from 01 to ff after %%");
            }

            at += 2;
        }

        arrput(*scratch, (char)byte);
    }

    return true;
}

void dn_record_print(const dn_record *record, char **text) {
    const uint64_t *whole = record->whole;
    const float *real = record->real;

    arrappend(*text, forms[record->kind].name, strlen(forms[record->kind].name));

    for (const char *field = forms[record->kind].fields; *field; field++) {
        char word[WORD_SIZE] = "";

        if (*field == 'w') {
            snprintf(word, sizeof word, "%" PRIu64, *whole++);
        } else if (*field == 'r') {
            print_real(*real++, word);
        } else if (*field == 'h' && record->digits > 0) {
            snprintf(word, sizeof word, "%0*" PRIx64, record->digits, record->hash);
        }

        const char *value = *field == 't' ? record->text : word;
        if (*value) {
            arrput(*text, ' ');
            print_text(value, text);
        }
    }

    arrput(*text, '\n');
}

/* Moves past a word and the space after it. What cannot be a word reads as "?". */
static void take_word(const char **at, const char *end, char word[WORD_SIZE]) {
    const char *space = memchr(*at, ' ', (size_t)(end - *at));
    size_t length = (size_t)((space ? space : end) - *at);
    bool fits = length < WORD_SIZE && !memchr(*at, '\0', length);

    length = fits ? length : 1;
    memcpy(word, fits ? *at : "?", length);
    word[length] = '\0';
    *at = space ? space + 1 : end;
}

static bool parse_fields(const char *at, const char *end, dn_record *record, char **scratch) {
    int wholes = 0;
    int reals = 0;

    for (const char *field = forms[record->kind].fields; *field; field++) {
        if (*field == 't') {
            return parse_text(at, end, scratch);
        }

        if (*field == 'h' && at == end && !field[1]) {
            return true;
        }

        char word[WORD_SIZE];
        take_word(&at, end, word);

        bool parsed;
        if (*field == 'w') {
            parsed = parse_whole(word, forms[record->kind].most[wholes], &record->whole[wholes]);
            wholes++;
        } else if (*field == 'r') {
            parsed = parse_real(word, &record->real[reals++]);
        } else {
            parsed = parse_hash(word, &record->hash, &record->digits);
        }

        if (!parsed) {
            return false;
        }
    }

    return at == end || dn_fail("expected the end of the line");
}

bool dn_record_parse(const char *line, size_t length, dn_record *record, char **scratch) {
    const char *end = line + length;
    char name[WORD_SIZE];

    take_word(&line, end, name);
    arrclear(*scratch);

    /* From the back, where the commonest are. */
    *record = (dn_record){.kind = DN_RECORD_END, .text = ""};
    while (record->kind != DN_RECORD_NONE && strcmp(forms[record->kind].name, name) != 0) {
        record->kind--;
    }

    if (record->kind == DN_RECORD_NONE) {
        return dn_fail("the line is of no known kind");
    }

    if (!parse_fields(line, end, record, scratch)) {
        return dn_fail_in("%s", name);
    }

    arrput(*scratch, '\0');
    record->text = *scratch;
    return true;
}

int dn_record_first_version(dn_record_kind kind) {
    bool is_of_fingers = kind == DN_RECORD_FINGER || kind == DN_RECORD_FINGER_WORLD;
    bool is_of_saving = kind == DN_RECORD_WRITING || kind == DN_RECORD_WRITTEN;
    bool is_of_desktop = kind == DN_RECORD_DROP || kind == DN_RECORD_CLIPBOARD;

    return is_of_fingers || is_of_saving || is_of_desktop ? 2 : 1;
}

uint64_t dn_record_shorten(uint64_t hash, int digits) {
    return digits == DN_SHORT_HASH ? (hash ^ hash >> 16 ^ hash >> 32 ^ hash >> 48) & UINT16_MAX
                                   : hash;
}

void dn_record_pack(const uint8_t *bytes, size_t size, char **text) {
    uint8_t *packed = NULL;

    dn_compress_zlib(bytes, size, &packed);
    dn_base64_encode(packed, arrlenu(packed), text);
    arrput(*text, '\0');
    arrfree(packed);
}

bool dn_record_unpack(const char *text, uint8_t **bytes) {
    uint8_t *packed = NULL;
    bool unpacked = dn_base64_decode(text, strlen(text), &packed) &&
                    dn_decompress_zlib(packed, arrlenu(packed), DN_FILE_SIZE_LIMIT, bytes);

    arrfree(packed);
    return unpacked || dn_fail("the recording's copy of it is damaged");
}
