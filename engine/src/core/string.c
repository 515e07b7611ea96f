#include "core/string.h"

#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 400
};

char *dn_string_copy(const char *text) {
    if (!text) {
        return NULL;
    }

    size_t size = strlen(text) + 1;
    return memcpy(dn_realloc(NULL, size), text, size);
}

char *dn_string_format(const char *format, ...) {
    va_list values;

    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);

    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = dn_alloc(size);

    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);

    return text;
}

static int fold(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool dn_string_starts_folded(const char *text, const char *prefix) {
    while (*prefix && fold(*text) == fold(*prefix)) {
        text++;
        prefix++;
    }

    return *prefix == '\0';
}

bool dn_string_equal_folded(const char *a, const char *b) {
    return dn_string_starts_folded(a, b) && a[strlen(b)] == '\0';
}

static bool holds_only(const char *text, const char *allowed) {
    return *text != '\0' && text[strspn(text, allowed)] == '\0';
}

bool dn_string_to_unsigned(const char *text, int base, uint64_t *value) {
    errno = 0;
    *value = strtoull(text, NULL, base);

    return holds_only(text, base == 16 ? "0123456789abcdefABCDEF" : "0123456789") && errno == 0;
}

bool dn_string_to_int(const char *text, int64_t *value) {
    char *end;

    errno = 0;
    long long parsed = strtoll(text, &end, 10);

    if (!holds_only(text, "+-0123456789") || *end != '\0') {
        return dn_fail("expected a whole number, found \"%s\"", text);
    }

    if (errno == ERANGE) {
        return dn_fail("%s is too large", text);
    }

    *value = parsed;
    return true;
}

bool dn_string_to_double(const char *text, double *value) {
    if (!holds_only(text, "+-0123456789.eE") || strlen(text) > LONGEST_NUMBER) {
        return dn_fail("expected a number, found \"%s\"", text);
    }

    /* strtod wants the locale's decimal point. */
    char local[LONGEST_NUMBER + 8];
    int whole = (int)strcspn(text, ".");
    bool has_point = text[whole] == '.';
    snprintf(local, sizeof local, "%.*s%s%s", whole, text,
             has_point ? localeconv()->decimal_point : "", text + whole + has_point);

    char *end;
    double parsed = strtod(local, &end);
    if (*end != '\0' || !isfinite(parsed)) {
        return dn_fail("expected a number, found \"%s\"", text);
    }

    *value = parsed;
    return true;
}
