/* Conditions, such as "app.gold >= 5 and not state.dark", and assignments, such as "app.gold -= 5".
 * Each is a list of terms, whose paths are followed only when it is used. */
#ifndef DUNLIN_SEQUENCE_EXPRESSION_H
#define DUNLIN_SEQUENCE_EXPRESSION_H

#include "event/words.h"
#include "sequence/stage.h"

typedef enum dn_operator {
    DN_OPERATOR_EQUAL,
    DN_OPERATOR_UNEQUAL,
    DN_OPERATOR_LESS,
    DN_OPERATOR_AT_MOST,
    DN_OPERATOR_MORE,
    DN_OPERATOR_AT_LEAST,
    DN_OPERATOR_HAS,
    DN_OPERATOR_SET,
    DN_OPERATOR_ADD,
    DN_OPERATOR_SUBTRACT,
    DN_OPERATOR_TRUE,   /* a path alone */
    DN_OPERATOR_EXISTS, /* its path is an entity's name */
} dn_operator;

typedef struct dn_clause {
    const char *path, *value;
    dn_operator op;
    bool is_negated;
    bool follows_or;
} dn_clause;

/* All zero is a condition that holds. */
typedef struct dn_expression {
    dn_words words;
    dn_clause *clauses; /* an array */
} dn_expression;

/* What paths lead into: "app.", "state.", a singleton's type, or an entity and a component. */
typedef struct dn_scope {
    dn_registry *world;
    const struct dn_catalog *catalog;
    const dn_stage *stage;
} dn_scope;

/* NULL text gives all zero. Free the expression even if they fail. */
bool dn_condition_parse(dn_expression *condition, const char *text);
bool dn_assignment_parse(dn_expression *assignment, const char *text);
void dn_expression_free(dn_expression *expression);

/* They fail on a path that leads nowhere, or a value that does not suit its field. */
bool dn_condition_test(const dn_expression *condition, const dn_scope *scope, bool *holds);
bool dn_assignment_apply(const dn_expression *assignment, const dn_scope *scope);

/* A field that a path leads to. */
typedef struct dn_place {
    dn_field field;
    void *at;
    dn_pool *pool;
} dn_place;

bool dn_scope_find(const dn_scope *scope, const char *path, bool to_write, dn_place *place);

/* What follows "ROOT." in a path, or NULL if it does not start so. */
const char *dn_path_below(const char *path, const char *root);

#endif
