#include "translation/po.h"

#include "core/array.h"
#include "dunlin/log.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct reader {
    const char *path;
    const char *at;
    int line;
    dn_po_entry entry;
    dn_po_string *open; /* what a string in quotes goes on the end of */
    bool next_is_fuzzy;
    dn_po_entry_fn *take;
    void *user;
} reader;

/* Reads up to `most` digits of a base. Returns zero if there are none. */
static unsigned long read_digits(const char **at, const char *digits, int base, size_t most) {
    char text[9] = "";
    size_t count = 0;

    while (count < most && (*at)[count] && strchr(digits, (*at)[count])) {
        count++;
    }

    memcpy(text, *at, count);
    *at += count;
    return strtoul(text, NULL, base);
}

/* Zero if it is unknown. */
static char read_escape(const char **at) {
    static const char letters[] = "ntrabfv\\\"'?";
    static const char meanings[] = "\n\t\r\a\b\f\v\\\"'?";
    const char *letter = **at ? strchr(letters, **at) : NULL;

    if (letter) {
        (*at)++;
        return meanings[letter - letters];
    }

    if (**at == 'x') {
        (*at)++;
        return (char)read_digits(at, HEX_DIGITS, 16, 2);
    }

    return (char)read_digits(at, "01234567", 8, 3);
}

/* After the "\u" or "\U" that C has. */
static bool read_code_point(const char **at, char **out) {
    size_t digits = *(*at)++ == 'u' ? 4 : 8;
    unsigned long code_point = read_digits(at, HEX_DIGITS, 16, digits);
    utf8proc_uint8_t bytes[4];

    if (code_point == 0 || code_point > INT32_MAX ||
        !utf8proc_codepoint_valid((int32_t)code_point)) {
        return false;
    }

    size_t size = (size_t)utf8proc_encode_char((int32_t)code_point, bytes);
    arrappend(*out, bytes, size);
    return true;
}

static bool append_escape(const char **at, char **out) {
    if (**at == 'u' || **at == 'U') {
        return read_code_point(at, out);
    }

    arrput(*out, read_escape(at));
    return arrlast(*out) != '\0';
}

bool dn_po_unquote(const char **at, char **out) {
    while (**at != '"') {
        char next = **at;
        if (next == '\0' || next == '\n' || next == '\r') {
            return dn_fail("the closing quote is missing");
        }

        (*at)++;
        if (next != '\\') {
            arrput(*out, next);
        } else if (!append_escape(at, out)) {
            return dn_fail("unknown escape after a backslash; write \\\\ for the backslash itself");
        }
    }

    (*at)++;
    return true;
}

static bool fail_at(const reader *in, int line) {
    return dn_fail_in("%s:%d", in->path, line);
}

/* Files that have been joined have a mark at each seam. */
static void skip_space(reader *in) {
    for (;; in->at++) {
        if (strncmp(in->at, BYTE_ORDER_MARK, 3) == 0) {
            in->at += 2;
        } else if (*in->at == '\n' || (*in->at == '\r' && in->at[1] != '\n')) {
            in->line++;
        } else if (*in->at == '\0' || !strchr(" \t\r\f\v", *in->at)) {
            return;
        }
    }
}

/* The flags before an obsolete entry are that entry's own. */
static void read_comment(reader *in) {
    const char *end = in->at + strcspn(in->at, "\r\n");

    if (in->at[1] == '~') {
        in->next_is_fuzzy = false;
    }

    for (const char *flag = in->at + 2; in->at[1] == ',' && flag < end; flag++) {
        size_t length = strcspn(flag, ", \t\r\n");

        in->next_is_fuzzy |= length == strlen("fuzzy") && strncmp(flag, "fuzzy", length) == 0;
        flag += length;
    }

    in->at = end;
}

static bool finish_entry(reader *in) {
    dn_po_entry *entry = &in->entry;
    int line = entry->source.line ? entry->source.line : entry->context.line;

    if (line != 0 && entry->form_count == 0) {
        dn_fail("the entry has no %s", entry->source.line ? "msgstr" : "msgid");
        return fail_at(in, line);
    }

    bool goes_on = line == 0 || in->take(entry, in->user);

    entry->context.line = entry->source.line = entry->plural.line = 0;
    entry->form_count = 0;
    entry->is_fuzzy = in->next_is_fuzzy;
    in->next_is_fuzzy = false;
    return goes_on;
}

static bool take_word(reader *in, const char *word) {
    bool is_next = strncmp(in->at, word, strlen(word)) == 0;

    in->at += is_next ? strlen(word) : 0;
    return is_next;
}

/* After "msgstr". Fails with NULL. */
static dn_po_string *choose_form(reader *in) {
    dn_po_entry *entry = &in->entry;
    bool is_next = entry->form_count == 0;

    in->at += strspn(in->at, " \t");
    bool is_numbered = take_word(in, "[");

    if (is_numbered) {
        is_next = (int)read_digits(&in->at, "0123456789", 10, 3) == entry->form_count &&
                  take_word(in, "]");
    }

    if (entry->source.line == 0 || (!is_next && entry->plural.line == 0)) {
        dn_fail("the msgstr has no msgid before it");
    } else if (entry->form_count == DN_PLURAL_FORM_LIMIT) {
        dn_fail("there are more than the limit of %d forms", DN_PLURAL_FORM_LIMIT);
    } else if (entry->plural.line != 0 && !(is_numbered && is_next)) {
        dn_fail("expected msgstr[%d]", entry->form_count);
    } else if (entry->plural.line == 0 && is_numbered) {
        dn_fail("a numbered msgstr needs a msgid_plural");
    } else {
        return &entry->forms[entry->form_count++];
    }

    return NULL;
}

static bool open_string(reader *in, dn_po_string *string) {
    if (!string) {
        return fail_at(in, in->line);
    }

    in->open = string;
    string->line = in->line;
    arrclear(string->text);
    arrput(string->text, '\0');

    skip_space(in);
    return *in->at == '"' || dn_fail("expected a text in straight double quotes") ||
           fail_at(in, string->line);
}

static bool read_keyword(reader *in) {
    dn_po_entry *entry = &in->entry;
    bool has_context_only = entry->context.line != 0 && entry->source.line == 0;

    if (take_word(in, "msgctxt")) {
        return finish_entry(in) && open_string(in, &entry->context);
    }

    if (take_word(in, "msgid_plural")) {
        bool is_due = entry->source.line != 0 && entry->plural.line == 0 && entry->form_count == 0;

        return (is_due || dn_fail("a msgid_plural must follow a msgid") || fail_at(in, in->line)) &&
               open_string(in, &entry->plural);
    }

    if (take_word(in, "msgid")) {
        return (has_context_only || finish_entry(in)) && open_string(in, &entry->source);
    }

    if (take_word(in, "msgstr")) {
        return open_string(in, choose_form(in));
    }

    bool follows_quote = in->open && in->at[-1] == '"';
    dn_fail("%s", follows_quote ? "there is more after the closing quote; write \\\" for a quote"
                                : "expected msgid, msgstr, msgctxt, a text in quotes or a comment");
    return fail_at(in, in->line);
}

static bool read_string(reader *in) {
    if (!in->open) {
        dn_fail("the text has no msgid or msgstr before it");
        return fail_at(in, in->line);
    }

    in->at++;
    (void)arrpop(in->open->text);
    bool is_read = dn_po_unquote(&in->at, &in->open->text);

    arrput(in->open->text, '\0');
    return is_read || fail_at(in, in->line);
}

/* A comment belongs to the entry that follows it, so it closes the strings before. */
static bool read_all(reader *in) {
    for (skip_space(in); *in->at; skip_space(in)) {
        if (*in->at == '#') {
            in->open = NULL;
            read_comment(in);
        } else if (!(*in->at == '"' ? read_string(in) : read_keyword(in))) {
            return false;
        }
    }

    return finish_entry(in);
}

bool dn_po_read(const char *path, const char *text, dn_po_entry_fn *take, void *user) {
    reader in = {.path = path, .at = text, .line = 1, .take = take, .user = user};
    bool is_read = read_all(&in);

    arrfree(in.entry.context.text);
    arrfree(in.entry.source.text);
    arrfree(in.entry.plural.text);

    for (int i = 0; i < DN_PLURAL_FORM_LIMIT; i++) {
        arrfree(in.entry.forms[i].text);
    }

    return is_read;
}
