/* Rules are short, so one is worked out straight from its text, by precedence climbing. */
#include "translation/plural.h"

#include "dunlin/log.h"

#include <string.h>

enum {
    DEPTH_LIMIT = 64,
    COUNTS_TRIED = 1000 /* as many as msgfmt tries */
};

typedef struct reckoning {
    const char *at;
    uint64_t n;
    int depth;
    const char *fault; /* where the first is */
} reckoning;

typedef struct binary {
    char sign[3];
    int precedence;
} binary;

/* A sign comes before any that it starts with. */
static const binary binaries[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4},
                                  {">=", 4}, {"<", 4},  {">", 4},  {"+", 5},  {"-", 5},
                                  {"*", 6},  {"/", 6},  {"%", 6}};

static bool take(reckoning *run, const char *sign) {
    run->at += strspn(run->at, " \t");
    bool is_next = !run->fault && strncmp(run->at, sign, strlen(sign)) == 0;

    run->at += is_next ? strlen(sign) : 0;
    return is_next;
}

static void insist(reckoning *run, bool holds) {
    if (!holds && !run->fault) {
        run->fault = run->at;
    }
}

static uint64_t read_number(reckoning *run) {
    uint64_t value = 0;
    insist(run, *run->at >= '0' && *run->at <= '9');

    for (; *run->at >= '0' && *run->at <= '9'; run->at++) {
        value = value * 10 + (uint64_t)(*run->at - '0');
    }

    return value;
}

/* Both sides of && and ?: are worked out, so a division by zero may be on the side not taken. */
static uint64_t apply(const char *sign, uint64_t a, uint64_t b) {
    switch (sign[0]) {
    case '|':
        return a || b;
    case '&':
        return a && b;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '<':
        return sign[1] ? a <= b : a < b;
    case '>':
        return sign[1] ? a >= b : a > b;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return b != 0 ? a / b : 0;
    default:
        return b != 0 ? a % b : 0;
    }
}

static uint64_t read_choice(reckoning *run);

static uint64_t read_operand(reckoning *run) {
    uint64_t value = 0;
    insist(run, ++run->depth <= DEPTH_LIMIT);

    if (take(run, "!")) {
        value = !read_operand(run);
    } else if (take(run, "(")) {
        value = read_choice(run);
        insist(run, take(run, ")"));
    } else {
        value = take(run, "n") ? run->n : read_number(run);
    }

    run->depth--;
    return value;
}

static const binary *take_binary(reckoning *run, int least_precedence) {
    run->at += strspn(run->at, " \t");

    for (size_t i = 0; i < DN_COUNT_OF(binaries); i++) {
        if (binaries[i].sign[0] == *run->at && binaries[i].precedence >= least_precedence &&
            take(run, binaries[i].sign)) {
            return &binaries[i];
        }
    }

    return NULL;
}

static uint64_t read_binary(reckoning *run, int least_precedence) {
    uint64_t value = read_operand(run);

    for (const binary *next; (next = take_binary(run, least_precedence));) {
        value = apply(next->sign, value, read_binary(run, next->precedence + 1));
    }

    return value;
}

static uint64_t read_choice(reckoning *run) {
    uint64_t value = read_binary(run, 1);

    if (take(run, "?")) {
        insist(run, ++run->depth <= DEPTH_LIMIT);
        uint64_t if_true = read_choice(run);

        insist(run, take(run, ":"));
        uint64_t if_false = read_choice(run);

        run->depth--;
        value = value ? if_true : if_false;
    }

    return value;
}

static bool check_expression(const dn_plural_rule *rule) {
    for (uint64_t n = 0; n <= COUNTS_TRIED; n++) {
        reckoning run = {.at = rule->expression, .n = n};
        uint64_t form = read_choice(&run);

        insist(&run, *run.at == '\0');
        if (run.fault) {
            return dn_fail("cannot read the expression %s%.20s%s",
                           *run.fault ? "at \"" : "to its end", run.fault, *run.fault ? "\"" : "");
        }

        if (form >= (uint64_t)rule->form_count) {
            return dn_fail("nplurals is %d, but the expression gives no such form for n = %d",
                           rule->form_count, (int)n);
        }
    }

    return true;
}

bool dn_plural_rule_read(dn_plural_rule *rule, const char *text) {
    reckoning run = {.at = text};
    dn_plural_rule read = {0};

    insist(&run, take(&run, "nplurals") && take(&run, "=") && take(&run, ""));
    uint64_t count = read_number(&run);

    insist(&run, take(&run, ";") && take(&run, "plural") && take(&run, "="));
    if (run.fault) {
        return dn_fail("expected such as \"nplurals=2; plural=(n != 1);\"");
    }

    size_t length = strcspn(run.at, ";\r\n");
    if (count < 1 || count > DN_PLURAL_FORM_LIMIT) {
        return dn_fail("nplurals must be from 1 to %d, not %lld", DN_PLURAL_FORM_LIMIT,
                       (long long)count);
    }

    if (length >= sizeof read.expression) {
        return dn_fail("the expression must be under %zu bytes, and has %zu",
                       sizeof read.expression, length);
    }

    read.form_count = (int)count;
    memcpy(read.expression, run.at, length);
    if (!check_expression(&read)) {
        return false;
    }

    *rule = read;
    return true;
}

int dn_plural_form(const dn_plural_rule *rule, uint64_t n) {
    uint64_t form = read_choice(&(reckoning){.at = rule->expression, .n = n});
    return form < (uint64_t)rule->form_count ? (int)form : 0;
}
