/* Putting values into a text, and keeping a phrase. */
#include "translation/translator.h"

#include "core/array.h"
#include "data/utf8.h"
#include "translation/placeholder.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define ISOLATE_START "\xe2\x81\xa8"
#define ISOLATE_END "\xe2\x81\xa9"
#define REPLACEMENT "\xef\xbf\xbd"

enum {
    FIRST_ISOLATE = 0x2066,
    LAST_ISOLATE = 0x2069,
    MOST_DECIMALS = 9,
    NUMBER_SIZE = 328,  /* for the largest double */
    SPARE_CAPACITY = 64 /* so that a counter that gains digits allocates nothing */
};

typedef struct writer {
    const dn_translator *translator;
    char **out;
    bool isolates_all;
} writer;

dn_placeholder dn_placeholder_first(const char *text) {
    for (const char *brace = strchr(text, '{'); brace; brace = strchr(brace + 1, '{')) {
        size_t length = strspn(brace + 1, NAME_CHARACTERS);

        if (length > 0 && brace[length + 1] == '}') {
            return (dn_placeholder){brace, length + 2};
        }
    }

    return (dn_placeholder){NULL, 0};
}

bool dn_placeholder_is(dn_placeholder placeholder, const char *name) {
    return strlen(name) == placeholder.size - 2 &&
           memcmp(placeholder.start + 1, name, placeholder.size - 2) == 0;
}

static void append(char **out, const char *text, size_t size) {
    if (arrlenu(*out) + size > arrcap(*out)) {
        arrsetcap(*out, arrlenu(*out) + size + SPARE_CAPACITY);
    }

    arrappend(*out, text, size);
}

static void append_text(char **out, const char *text) {
    append(out, text, strlen(text));
}

static bool needs_isolating(const char *text) {
    for (size_t offset = 0, size = strlen(text); offset < size;) {
        uint32_t code_point = dn_utf8_next(text, size, &offset);

        if (code_point == '[' || dn_turns_right_to_left(code_point)) {
            return true;
        }
    }

    return false;
}

/* The value's own isolates are left out, and so are stray bytes that could join into one, so that
 * it cannot end the pair that it is in. */
static void write_text(const writer *to, const char *text) {
    bool isolates = *text && (to->isolates_all || needs_isolating(text));
    append_text(to->out, isolates ? ISOLATE_START : "");

    for (size_t offset = 0, size = strlen(text); offset < size;) {
        size_t start = offset;
        uint32_t code_point = dn_utf8_next(text, size, &offset);

        if (code_point == DN_REPLACEMENT_CHARACTER) {
            append_text(to->out, REPLACEMENT);
        } else if (code_point < FIRST_ISOLATE || code_point > LAST_ISOLATE) {
            append(to->out, text + start, offset - start);
        }
    }

    append_text(to->out, isolates ? ISOLATE_END : "");
}

/* Whatever the C library put between the whole part and the decimals gives way to the language's
 * own mark. */
static void write_digits(const writer *to, const char *digits, size_t decimals) {
    const dn_phrase *point = DN_PHRASE_IN("the point in a number such as 1.5", ".");
    size_t whole = strspn(digits, "-0123456789");
    bool has_point = decimals > 0 && whole > (size_t)(*digits == '-');
    bool isolates = *digits == '-' && dn_translator_is_right_to_left(to->translator);

    append_text(to->out, isolates ? ISOLATE_START : "");
    append(to->out, digits, has_point ? whole : strlen(digits));

    if (has_point) {
        append_text(to->out, dn_translator_look_up(to->translator, point));
        append_text(to->out, digits + strlen(digits) - decimals);
    }

    append_text(to->out, isolates ? ISOLATE_END : "");
}

static void write_value(const writer *to, const dn_phrase_value *value) {
    if (value->text) {
        dn_phrase inner = {.text = value->text, .context = value->context};
        write_text(to,
                   value->translates ? dn_translator_look_up(to->translator, &inner) : inner.text);
        return;
    }

    int decimals = value->decimals < 0 ? 0 : value->decimals;
    char digits[NUMBER_SIZE];

    decimals = decimals > MOST_DECIMALS ? MOST_DECIMALS : decimals;
    snprintf(digits, sizeof digits, "%.*f", decimals, value->number);

    bool is_minus_zero = *digits == '-' && value->number > -1 && !strpbrk(digits, "123456789");
    write_digits(to, digits + is_minus_zero, (size_t)decimals);
}

static void write_placeholder(const writer *to, const dn_phrase *phrase, dn_placeholder place) {
    for (const dn_phrase_value *value = phrase->values; value && value->name; value++) {
        if (dn_placeholder_is(place, value->name)) {
            write_value(to, value);
            return;
        }
    }

    if (phrase->plural && dn_placeholder_is(place, "count")) {
        char digits[NUMBER_SIZE];
        snprintf(digits, sizeof digits, "%" PRId64, phrase->count);
        write_digits(to, digits, 0);
    } else {
        append(to->out, place.start, place.size);
    }
}

const char *dn_phrase_write(const dn_translator *translator, const dn_phrase *phrase, char **out) {
    const char *text = dn_translator_look_up(translator, phrase);
    writer to = {translator, out, dn_translator_is_right_to_left(translator) || strchr(text, '[')};
    arrclear(*out);

    for (dn_placeholder place = dn_placeholder_first(text); place.start;
         place = dn_placeholder_next(place)) {
        append(out, text, (size_t)(place.start - text));
        write_placeholder(&to, phrase, place);
        text = place.start + place.size;
    }

    append(out, text, strlen(text) + 1);
    return *out;
}

static size_t size_of(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

/* The array has room already, so earlier copies do not move. */
static const char *keep_text(char **texts, const char *text) {
    return text ? memcpy(arraddnptr(*texts, size_of(text)), text, size_of(text)) : NULL;
}

void dn_phrase_keep(dn_kept_phrase *kept, const dn_phrase *phrase) {
    kept->phrase = phrase ? *phrase : (dn_phrase){0};
    if (!phrase) {
        return;
    }

    size_t size = size_of(phrase->text) + size_of(phrase->context) + size_of(phrase->plural);
    for (const dn_phrase_value *value = phrase->values; value && value->name; value++) {
        size += size_of(value->name) + size_of(value->text) + size_of(value->context);
    }

    if (size > arrcap(kept->texts)) {
        arrsetcap(kept->texts, size + SPARE_CAPACITY);
    }

    arrclear(kept->texts);
    arrclear(kept->values);
    kept->phrase.text = keep_text(&kept->texts, phrase->text);
    kept->phrase.context = keep_text(&kept->texts, phrase->context);
    kept->phrase.plural = keep_text(&kept->texts, phrase->plural);

    for (const dn_phrase_value *value = phrase->values; value && value->name; value++) {
        dn_phrase_value copy = *value;

        copy.name = keep_text(&kept->texts, value->name);
        copy.text = keep_text(&kept->texts, value->text);
        copy.context = keep_text(&kept->texts, value->context);
        arrput(kept->values, copy);
    }

    if (kept->values) {
        arrput(kept->values, (dn_phrase_value){0});
    }

    kept->phrase.values = kept->values;
}

void dn_kept_phrase_free(dn_kept_phrase *kept) {
    arrfree(kept->values);
    arrfree(kept->texts);
}
