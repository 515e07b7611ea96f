/* The texts in C and C++: the arguments of dunlin/phrase.h's macros. */
#include "pot.h"

#include "core/array.h"
#include "core/path.h"
#include "core/string.h"
#include "data/file.h"
#include "dunlin/id.h"
#include "dunlin/log.h"
#include "translation/po.h"

#include <limits.h>
#include <string.h>

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum {
    NOTE_REACH = 3 /* how many lines before a macro a note for translators may end */
};

typedef enum token_kind {
    TOKEN_SIGN,
    TOKEN_WORD,
    TOKEN_STRING, /* with those that it is joined to */
} token_kind;

typedef struct token {
    token_kind kind;
    char sign;
    char *text; /* of the others: an array with a terminator */
    int line;
    const char *note;
} token;

typedef struct lexer {
    const char *at;
    int line;
    token *tokens;
    char **notes;
    int note_line; /* where the last of them ended; zero once a macro has taken it */
} lexer;

/* Which of its arguments are which, from 1. */
typedef struct macro {
    const char *name;
    int context, text, plural;
} macro;

static const macro macros[] = {
    {"DN_PHRASE", 0, 1, 0},     {"DN_PHRASE_IN", 1, 2, 0},     {"DN_PLURAL", 0, 1, 2},
    {"DN_PLURAL_IN", 1, 2, 3},  {"DN_WORDS", 0, 1, 0},         {"DN_WORDS_IN", 1, 2, 0},
    {"DN_TRANSLATED", 0, 2, 0}, {"DN_TRANSLATED_IN", 2, 3, 0},
};

static const macro *find_macro(const char *name) {
    for (size_t i = 0; i < DN_COUNT_OF(macros); i++) {
        if (strcmp(macros[i].name, name) == 0) {
            return &macros[i];
        }
    }

    return NULL;
}

static void advance_to(lexer *in, const char *end) {
    for (; in->at < end; in->at++) {
        in->line += *in->at == '\n';
    }
}

/* On one line, without the stars that start a comment's later ones. */
static void keep_note(lexer *in, const char *at, const char *end) {
    char *note = NULL;

    while (at < end) {
        size_t length = strcspn(at, "\r\n");
        length = at + length < end ? length : (size_t)(end - at);

        arrappend(note, at, length);
        arrput(note, ' ');
        at += length + strspn(at + length, " \t\r\n*");
    }

    while (arrlenu(note) > 0 && arrlast(note) == ' ') {
        (void)arrpop(note);
    }

    arrput(note, '\0');
    arrput(in->notes, note);
}

static void read_comment(lexer *in) {
    bool is_block = in->at[1] == '*';
    const char *start = in->at + 2 + strspn(in->at + 2, " \t");
    const char *close = strstr(in->at + 2, is_block ? "*/" : "\n");
    const char *end = close ? close : in->at + strlen(in->at);

    advance_to(in, close && is_block ? end + 2 : end);

    if (dn_string_starts_folded(start, "translators:")) {
        keep_note(in, start, end);
        in->note_line = in->line;
    }
}

/* Skips what is in quotes, to the end of its line at most. */
static void skip_quoted(lexer *in) {
    const char *end = in->at + 1;

    while (*end && *end != *in->at && *end != '\n') {
        end += end[0] == '\\' && end[1] ? 2 : 1;
    }

    advance_to(in, end + (*end == *in->at));
}

/* One that cannot be read becomes a sign, which a macro that has it reports. */
static void read_string(lexer *in) {
    const char *end = in->at + 1;
    token string = {.kind = TOKEN_STRING, .line = in->line};

    if (arrlenu(in->tokens) > 0 && arrlast(in->tokens).kind == TOKEN_STRING) {
        string = arrpop(in->tokens);
        (void)arrpop(string.text);
    }

    if (!dn_po_unquote(&end, &string.text)) {
        string.kind = TOKEN_SIGN;
        string.sign = '"';
    }

    arrput(string.text, '\0');
    arrput(in->tokens, string);
    skip_quoted(in);
}

static void read_word(lexer *in, size_t length) {
    token word = {.kind = TOKEN_WORD, .line = in->line};

    arrappend(word.text, in->at, length);
    arrput(word.text, '\0');
    in->at += length;

    if (in->note_line > 0 && in->line <= in->note_line + NOTE_REACH && find_macro(word.text)) {
        word.note = arrlast(in->notes);
        in->note_line = 0;
    }

    arrput(in->tokens, word);
}

static void read_tokens(lexer *in) {
    while (*in->at) {
        size_t length = strspn(in->at, WORD_CHARACTERS);

        if (strncmp(in->at, "u8\"", 3) == 0) {
            in->at += 2;
        } else if (length > 0) {
            read_word(in, length);
        } else if (*in->at == '"') {
            read_string(in);
        } else if (*in->at == '\'') {
            skip_quoted(in);
        } else if (in->at[0] == '/' && (in->at[1] == '*' || in->at[1] == '/')) {
            read_comment(in);
        } else if (strchr(" \t\r\n\\", *in->at)) {
            advance_to(in, in->at + 1);
        } else {
            arrput(in->tokens, ((token){.sign = *in->at++, .line = in->line}));
        }
    }

    arrput(in->tokens, ((token){.line = in->line}));
}

static bool is_last(const token *at) {
    return at->kind == TOKEN_SIGN && at->sign == '\0';
}

static int nesting_of(const token *at) {
    return (at->sign == '(' || at->sign == '{') - (at->sign == ')' || at->sign == '}');
}

/* The next token of the same call, past anything in brackets. NULL at its end. */
static const token *next_in_call(const token *at) {
    int depth = 0;

    do {
        depth += nesting_of(at);
        at++;
    } while (depth > 0 && !is_last(at));

    return is_last(at) || at->sign == ')' ? NULL : at;
}

/* The first token of an argument, from 1, of the call whose name is at `call`; or NULL. */
static const token *argument(const token *call, int number) {
    const token *at = number > 0 && !is_last(call + 2) ? call + 2 : NULL;

    for (; at && number > 1; at = next_in_call(at)) {
        number -= at->sign == ',';
    }

    return at;
}

/* Whether a token ends the argument that it is in, so many brackets deep. */
static bool ends_argument(const token *at, int depth) {
    return is_last(at) || (depth <= 0 && (at->sign == ',' || at->sign == ')'));
}

/* The strings that an argument may come to, such as both of `(won ? "Victory" : "Defeat")`, in an
 * array. Those that it passes to a function are not among them. */
static const token **strings_in(const dn_pot *pot, const token *at) {
    const token **strings = NULL;
    int call_depth = INT_MAX; /* of the outermost function's arguments */

    for (int depth = 0; at && !ends_argument(at, depth); at++) {
        depth += nesting_of(at);

        if (depth < call_depth) {
            call_depth = at->sign == '(' && at[-1].kind == TOKEN_WORD ? depth : INT_MAX;

            if (at->kind == TOKEN_STRING) {
                arrput(strings, at);
            } else if (at->sign == '"') {
                dn_log(DN_LOG_WARNING, "%s:%d: cannot read the string", pot->file, at->line);
            }
        }
    }

    return strings;
}

/* Any context may go with any text. */
static void add_text(dn_pot *pot, const token *call, const token *text, const token *plural,
                     const token **contexts) {
    for (size_t i = 0; i == 0 || i < arrlenu(contexts); i++) {
        dn_phrase phrase = {.text = text->text,
                            .context = contexts ? contexts[i]->text : NULL,
                            .plural = plural ? plural->text : NULL};

        dn_pot_add(pot, &phrase, text->line, call->note);
    }
}

static void read_call(dn_pot *pot, const token *call, const macro *form) {
    const token **contexts = strings_in(pot, argument(call, form->context));
    const token **plurals = strings_in(pot, argument(call, form->plural));
    const token **texts = strings_in(pot, argument(call, form->text));
    bool lacks_context = form->context && !contexts;
    bool shares_plural = arrlenu(plurals) == 1;
    bool lacks_plural = form->plural && !shares_plural && arrlenu(plurals) != arrlenu(texts);

    for (size_t i = 0; i < arrlenu(texts); i++) {
        if (lacks_context || lacks_plural) {
            dn_log(DN_LOG_WARNING, "%s:%d: \"%s\" is left out, because its %s", pot->file,
                   call->line, texts[i]->text,
                   lacks_context ? "context is not written out there"
                                 : "plural is not written out there, once");
        } else {
            add_text(pot, call, texts[i], plurals ? plurals[shares_plural ? 0 : i] : NULL,
                     contexts);
        }
    }

    arrfree(contexts);
    arrfree(plurals);
    arrfree(texts);
}

static bool is_word(const token *at, const char *word) {
    return at->kind == TOKEN_WORD && strcmp(at->text, word) == 0;
}

/* Such as DN_FIELD(Item, title, .translate = true). */
static void read_field(dn_pot *pot, const token *call) {
    const token *member = argument(call, 2);

    for (const token *at = argument(call, 3); at; at = next_in_call(at)) {
        if (member->kind == TOKEN_WORD && is_word(at, "translate") && at[1].sign == '=' &&
            !is_word(at + 2, "false")) {
            dn_id_map_put(&pot->fields, dn_id_hash(member->text), pot);
        }
    }
}

static void read_calls(dn_pot *pot, const token *tokens) {
    for (const token *at = tokens; !is_last(at); at++) {
        if (at->kind != TOKEN_WORD || at[1].sign != '(' || strncmp(at->text, "DN_", 3) != 0) {
            continue;
        }

        const macro *form = find_macro(at->text);

        if (form) {
            read_call(pot, at, form);
        } else if (strstr(at->text, "_FIELD")) {
            read_field(pot, at);
        }
    }
}

static bool is_code(const char *path) {
    static const char *const suffixes[] = {".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".inc"};

    for (size_t i = 0; i < DN_COUNT_OF(suffixes); i++) {
        if (dn_path_has_suffix(path, suffixes[i])) {
            return true;
        }
    }

    return false;
}

static void read_text(dn_pot *pot, const char *text) {
    lexer in = {.at = text, .line = 1};

    read_tokens(&in);
    read_calls(pot, in.tokens);

    for (size_t i = 0; i < arrlenu(in.tokens); i++) {
        arrfree(in.tokens[i].text);
    }

    for (size_t i = 0; i < arrlenu(in.notes); i++) {
        arrfree(in.notes[i]);
    }

    arrfree(in.tokens);
    arrfree(in.notes);
}

bool dn_pot_read_code(dn_pot *pot, const char *path) {
    if (!is_code(path)) {
        return true;
    }

    size_t size = 0;
    uint8_t *bytes = dn_file_read(path, &size);
    const char *text = bytes ? dn_file_as_text(bytes, &size) : NULL;

    if (text) {
        read_text(pot, text);
    } else if (bytes) {
        dn_fail_in("%s", path);
    }

    dn_free(bytes);
    return text != NULL;
}
