#include "event/words.h"

#include "core/array.h"
#include "dunlin/log.h"

#include <string.h>

static const char spaces[] = " \t\r\n";

/* Returns the end of the word, or NULL if a quote stays open. */
static const char *read_word(dn_words *words, const char *at) {
    bool quoted = false;

    for (; *at && (quoted || !strchr(spaces, *at)); at++) {
        if (*at == '"') {
            quoted = !quoted;
            continue;
        }

        if (quoted && at[0] == '\\' && (at[1] == '"' || at[1] == '\\')) {
            at++;
        }

        arrput(words->text, *at);
    }

    arrput(words->text, '\0');
    return quoted ? NULL : at;
}

bool dn_words_split(dn_words *words, const char *line, bool comments) {
    arrclear(words->text);
    arrclear(words->items);
    words->count = 0;

    const char *at = line + strspn(line, spaces);
    while (*at && !(comments && *at == '#')) {
        at = read_word(words, at);
        if (!at) {
            return dn_fail("a quote is not closed");
        }

        at += strspn(at, spaces);
    }

    /* Only now has the text stopped moving. */
    for (size_t start = 0; start < arrlenu(words->text); start += strlen(words->text + start) + 1) {
        arrput(words->items, words->text + start);
        words->count++;
    }

    return true;
}

void dn_words_free(dn_words *words) {
    arrfree(words->text);
    arrfree(words->items);
    words->count = 0;
}

static void append_quoted(char **line, const char *word) {
    arrput(*line, '"');

    for (; *word; word++) {
        if (*word == '"' || *word == '\\') {
            arrput(*line, '\\');
        }

        arrput(*line, *word);
    }

    arrput(*line, '"');
}

void dn_words_quote(char **line, const char *word) {
    arrput(*line, ' ');
    append_quoted(line, word);
}

void dn_words_join(char **line, const char *const *words, int count) {
    for (int i = 0; i < count; i++) {
        size_t length = strlen(words[i]);

        if (i > 0) {
            arrput(*line, ' ');
        }

        if (length == 0 || strpbrk(words[i], spaces) || strchr(words[i], '"')) {
            append_quoted(line, words[i]);
        } else {
            arrappend(*line, words[i], length);
        }
    }

    arrput(*line, '\0');
}
