/* Reading conditions and assignments. scope.c carries them out. */
#include "sequence/expression.h"

#include "core/array.h"
#include "dunlin/log.h"

#include <string.h>

static const char *const operator_names[] = {"==", "!=",  "<", "<=", ">",
                                             ">=", "has", "=", "+=", "-="};

static size_t sign_length(const char *at) {
    if (strchr("=!<>+-", at[0]) && at[1] == '=') {
        return 2;
    }

    return strchr("=<>", at[0]) ? 1 : 0;
}

/* As a command line is split, but a sign needs no spaces round it. */
static bool split(dn_words *words, const char *text) {
    char *spaced = NULL;
    bool is_quoted = false;

    for (const char *at = text; *at;) {
        size_t sign = is_quoted ? 0 : sign_length(at);
        size_t length = sign > 0 ? sign : 1U + (is_quoted && at[0] == '\\' && at[1]);

        is_quoted ^= *at == '"';
        arrappend(spaced, " ", sign > 0 ? 1U : 0U);
        arrappend(spaced, at, length);
        arrappend(spaced, " ", sign > 0 ? 1U : 0U);
        at += length;
    }

    arrput(spaced, '\0');
    bool is_split = dn_words_split(words, spaced, false);
    arrfree(spaced);
    return is_split;
}

typedef struct cursor {
    const dn_words *words;
    int at;
} cursor;

static const char *peek(const cursor *in) {
    return in->at < in->words->count ? in->words->items[in->at] : NULL;
}

static bool take(cursor *in, const char *word) {
    bool is_next = peek(in) && strcmp(peek(in), word) == 0;

    in->at += is_next;
    return is_next;
}

static bool fail_expecting(const cursor *in, const char *expected) {
    return peek(in) ? dn_fail("expected %s, found \"%.60s\"", expected, peek(in))
                    : dn_fail("expected %s at the end", expected);
}

static bool take_word(cursor *in, const char *expected, const char **word) {
    *word = peek(in);
    if (!*word) {
        return fail_expecting(in, expected);
    }

    in->at++;
    return true;
}

static bool take_path(cursor *in, const char **path) {
    const char *expected = "a field, such as app.gold or state.door";
    const char *word = peek(in);

    return word && *word != '!' && strchr(word, '.') ? take_word(in, expected, path)
                                                     : fail_expecting(in, expected);
}

static bool take_operator(cursor *in, dn_operator first, dn_operator last, dn_operator *op) {
    for (int i = (int)first; i <= (int)last; i++) {
        if (take(in, operator_names[i])) {
            *op = (dn_operator)i;
            return true;
        }
    }

    return false;
}

static bool read_clause(cursor *in, dn_clause *clause) {
    clause->is_negated = take(in, "not");
    clause->op = DN_OPERATOR_TRUE;

    if (take(in, "exists")) {
        clause->op = DN_OPERATOR_EXISTS;
        return take_word(in, "an entity's name", &clause->path);
    }

    return take_path(in, &clause->path) &&
           (!take_operator(in, DN_OPERATOR_EQUAL, DN_OPERATOR_HAS, &clause->op) ||
            take_word(in, "a value", &clause->value));
}

static bool read_condition(dn_expression *condition) {
    cursor in = {&condition->words, 0};
    bool follows_or = false;

    do {
        dn_clause clause = {.follows_or = follows_or};
        if (!read_clause(&in, &clause)) {
            return false;
        }

        arrput(condition->clauses, clause);
        follows_or = take(&in, "or");
    } while (follows_or || take(&in, "and"));

    return !peek(&in) ||
           fail_expecting(&in, arrlast(condition->clauses).op == DN_OPERATOR_TRUE
                                   ? "==, !=, <, <=, >, >=, \"has\", \"and\" or \"or\""
                                   : "\"and\" or \"or\"");
}

static bool read_assignment(dn_expression *assignment) {
    cursor in = {&assignment->words, 0};
    dn_clause clause = {0};

    if (!take_path(&in, &clause.path) ||
        !(take_operator(&in, DN_OPERATOR_SET, DN_OPERATOR_SUBTRACT, &clause.op) ||
          fail_expecting(&in, "=, += or -=")) ||
        !take_word(&in, "a value", &clause.value)) {
        return false;
    }

    arrput(assignment->clauses, clause);
    return !peek(&in) || fail_expecting(&in, "one value (put quotes round one with spaces)");
}

static bool parse(dn_expression *expression, const char *text, bool (*read)(dn_expression *)) {
    *expression = (dn_expression){0};
    return !text || (split(&expression->words, text) && read(expression)) ||
           dn_fail_in("\"%.100s\"", text);
}

bool dn_condition_parse(dn_expression *condition, const char *text) {
    return parse(condition, text, read_condition);
}

bool dn_assignment_parse(dn_expression *assignment, const char *text) {
    return parse(assignment, text, read_assignment);
}

void dn_expression_free(dn_expression *expression) {
    dn_words_free(&expression->words);
    arrfree(expression->clauses);
}
