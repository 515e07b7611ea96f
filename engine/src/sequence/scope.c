/* Testing conditions and applying assignments. A test allocates nothing, since a sequence may wait
 * on one for a long time. */
#include "sequence/expression.h"

#include "core/array.h"
#include "core/field_path.h"
#include "core/list_field.h"
#include "core/string.h"
#include "data/assign.h"
#include "dunlin/log.h"
#include "ecs/missed_name.h"
#include "ecs/name.h"
#include "prefab/catalog.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum {
    NAME_SIZE = 128
};

const char *dn_path_below(const char *path, const char *root) {
    size_t length = strlen(root);
    return strncmp(path, root, length) == 0 && path[length] == '.' ? path + length + 1 : NULL;
}

/* Copies what comes before the next dot, and returns what follows that. */
static const char *take_name(const char *path, char name[NAME_SIZE]) {
    size_t length = strcspn(path, ".");

    snprintf(name, NAME_SIZE, "%.*s", (int)length, path);
    return path + length + (path[length] == '.');
}

static bool find_in_world(const dn_scope *scope, const char **path, bool to_write,
                          dn_state_view *root) {
    char name[NAME_SIZE];
    *path = take_name(*path, name);
    *root = (dn_state_view){dn_catalog_find(scope->catalog, name),
                            .pool = dn_registry_pool(scope->world)};

    dn_entity entity = dn_entity_named(scope->world, name);
    if (dn_entity_is_null(entity)) {
        root->value = root->type ? dn_singleton_mut(scope->world, root->type) : NULL;
        return root->value || dn_fail("\"%s\" is not app, state, an entity or a singleton", name) ||
               dn_fail_with_nearest_name(scope->world, name);
    }

    *path = take_name(*path, name);
    root->type = dn_catalog_component(scope->catalog, name);
    if (!root->type) {
        return false;
    }

    root->value = to_write ? dn_mut(scope->world, entity, root->type)
                           : (void *)dn_get(scope->world, entity, root->type);
    return root->value || dn_fail("the entity has no %s", name);
}

bool dn_scope_find(const dn_scope *scope, const char *path, bool to_write, dn_place *place) {
    const char *in_app = dn_path_below(path, "app");
    const char *in_scene = dn_path_below(path, "state");
    dn_state_view root = in_app ? scope->stage->app : scope->stage->scene;

    if (in_app || in_scene) {
        path = in_app ? in_app : in_scene;
    } else if (!find_in_world(scope, &path, to_write, &root)) {
        return false;
    }

    if (!root.type) {
        dn_fail("the %s has no state", in_app ? "app" : "scene");
        return false;
    }

    dn_reached found =
        dn_field_reach(root.pool, root.type, root.value, path, DN_FIND_STRICT, to_write);
    *place = (dn_place){found.field, found.at, root.pool};
    return found.at != NULL;
}

/* A float is compared with the float that is nearest to what is written, so 0.1 is 0.1. */
static bool compare_number(const dn_place *place, const char *word, int *order) {
    double own = dn_field_get_number(&place->field, place->at);
    double other;

    if (!dn_string_to_double(word, &other)) {
        return false;
    }

    if (!dn_field_is_integer(&place->field) && place->field.size == sizeof(float) &&
        other >= -FLT_MAX && other <= FLT_MAX) {
        other = (float)other;
    }

    *order = own < other ? -1 : own != other;
    return true;
}

/* Text goes by its bytes, and the values of an enum by their order. */
static bool compare_word(const dn_place *place, const char *word, int *order) {
    const dn_field *field = &place->field;

    if (!dn_field_is_solid(field)) {
        dn_speller speller = {field, place->at, DN_SPELL_DATA, .pool = place->pool};
        const char *own = dn_kind_of(field)->spell(&speller);

        *order = own ? strcmp(own, word) : 1;
        return true;
    }

    uint64_t parsed = 0;
    if (!dn_kind_of(field)->parse(&(dn_parser){.field = field, .at = &parsed, .word = word})) {
        return false;
    }

    int64_t own = dn_field_get_int(field, place->at);
    int64_t other = dn_field_get_int(field, &parsed);
    *order = own < other ? -1 : own != other;
    return true;
}

/* `order` is below zero if the field is less than the word. */
static bool compare(const dn_place *place, const char *word, int *order) {
    switch (dn_form_of(&place->field)) {
    case DN_FORM_NUMBER:
        return compare_number(place, word, order);
    case DN_FORM_WORD:
        return compare_word(place, word, order);
    case DN_FORM_FLAG:
        *order = (dn_field_get_int(&place->field, place->at) != 0) - (strcmp(word, "true") == 0);
        return strcmp(word, "true") == 0 || strcmp(word, "false") == 0 ||
               dn_fail("expected true or false, found \"%.60s\"", word);
    default:
        return dn_fail("only a number, a flag or a word can be compared");
    }
}

/* The first item of a list or an array that equals a word, or -1. */
static bool find_item(const dn_place *place, const char *word, int *index) {
    dn_place item = *place;
    size_t count = place->field.count;

    if (dn_form_of(&place->field) == DN_FORM_LIST) {
        item.field = dn_field_item(&place->field);
        item.at = (void *)dn_list_get(place->pool, place->at, item.field.size, 0);
        count = (size_t)dn_list_count(place->pool, place->at, item.field.size);
    } else if (count == 0) {
        return dn_fail("it is not a list or an array");
    }

    item.field.count = 0;
    *index = -1;

    for (size_t i = 0; i < count && *index < 0; i++) {
        int order = 0;
        if (!compare(&item, word, &order)) {
            return false;
        }

        *index = order == 0 ? (int)i : -1;
        item.at = (char *)item.at + item.field.size;
    }

    return true;
}

static bool test_field(const dn_clause *clause, const dn_place *place, bool *holds) {
    int order = 0;

    if (clause->op == DN_OPERATOR_TRUE) {
        dn_form form = dn_form_of(&place->field);
        if (form != DN_FORM_FLAG && form != DN_FORM_NUMBER) {
            return dn_fail("only a flag or a number can stand alone");
        }

        *holds = dn_field_get_number(&place->field, place->at) != 0;
        return true;
    }

    if (!(clause->op == DN_OPERATOR_HAS ? find_item : compare)(place, clause->value, &order)) {
        return false;
    }

    const bool outcomes[] = {
        [DN_OPERATOR_EQUAL] = order == 0,
        [DN_OPERATOR_UNEQUAL] = order != 0,
        [DN_OPERATOR_LESS] =
            order<0, [DN_OPERATOR_AT_MOST] = order <= 0, [DN_OPERATOR_MORE] = order> 0,
        [DN_OPERATOR_AT_LEAST] = order >= 0,
        [DN_OPERATOR_HAS] = order >= 0,
    };
    *holds = outcomes[clause->op];
    return true;
}

static bool test_clause(const dn_clause *clause, const dn_scope *scope, bool *holds) {
    dn_place place;

    if (clause->op == DN_OPERATOR_EXISTS) {
        *holds = !dn_entity_is_null(dn_entity_named(scope->world, clause->path));
    } else if (!dn_scope_find(scope, clause->path, false, &place) ||
               !test_field(clause, &place, holds)) {
        return dn_fail_in("%s", clause->path);
    }

    *holds = *holds != clause->is_negated;
    return true;
}

/* It stops as soon as the answer is known, so "exists" can guard a path. */
bool dn_condition_test(const dn_expression *condition, const dn_scope *scope, bool *holds) {
    *holds = true;

    for (ptrdiff_t i = 0; i < arrlen(condition->clauses); i++) {
        const dn_clause *clause = &condition->clauses[i];

        if (clause->follows_or && *holds) {
            break;
        }

        if ((clause->follows_or || *holds) && !test_clause(clause, scope, holds)) {
            *holds = false;
            return false;
        }
    }

    return true;
}

static bool add_number(const dn_place *place, const dn_clause *clause) {
    double amount;
    if (!dn_string_to_double(clause->value, &amount)) {
        return false;
    }

    double sum = dn_field_get_number(&place->field, place->at) +
                 (clause->op == DN_OPERATOR_ADD ? amount : -amount);
    if (!dn_field_check_range(&place->field, sum)) {
        return false;
    }

    dn_field_set_number(&place->field, place->at, sum);
    return true;
}

static bool append_item(const dn_place *place, const char *word) {
    dn_field item = dn_field_item(&place->field);
    void *value = dn_alloc(item.size);

    dn_list_init_items(&place->field, value, 1);
    bool is_added = dn_assign_field_in(place->pool, &item, value, "the item", word) &&
                    dn_list_append(place->pool, place->at, item.size, value, 1);

    dn_free(value);
    return is_added;
}

static bool remove_item(const dn_place *place, const char *word) {
    int index = -1;
    return find_item(place, word, &index) &&
           (index < 0 || dn_list_remove(place->pool, place->at, place->field.item_size, index));
}

static bool change(const dn_place *place, const dn_clause *clause) {
    switch (dn_form_of(&place->field)) {
    case DN_FORM_NUMBER:
        return add_number(place, clause);
    case DN_FORM_LIST:
        return (clause->op == DN_OPERATOR_ADD ? append_item : remove_item)(place, clause->value);
    default:
        return dn_fail("only a number or a list can be added to or taken from");
    }
}

bool dn_assignment_apply(const dn_expression *assignment, const dn_scope *scope) {
    const dn_clause *clause = assignment->clauses;
    dn_place place;

    if (!dn_scope_find(scope, clause->path, true, &place)) {
        return dn_fail_in("%s", clause->path);
    }

    if (clause->op == DN_OPERATOR_SET) {
        return dn_assign_field_in(place.pool, &place.field, place.at, clause->path, clause->value);
    }

    return change(&place, clause) || dn_fail_in("%s", clause->path);
}
