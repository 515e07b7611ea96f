#include "ecs/snapshot/difference.h"

#include "core/array.h"
#include "core/list_field.h"
#include "core/string.h"
#include "core/utf8.h"
#include "core/walk.h"
#include "dunlin/log.h"

#include <stdio.h>

/* Moves a string from dn_string_format into a char array. */
#define TAKE_TEXT(array, ...) take_text(array, sizeof(array), dn_string_format(__VA_ARGS__))

static void take_text(char *to, size_t size, char *text) {
    dn_utf8_copy(to, size, text);
    dn_free(text);
}

static const char *dot_before(const char *path) {
    return path[0] != '\0' && path[0] != '[' ? "." : "";
}

typedef struct comparison {
    const char *first, *second;
    dn_pool *first_pool, *second_pool;
    dn_difference *difference;
} comparison;

static void describe(const comparison *of, const dn_visit *visit) {
    char *first = NULL;
    char *second = NULL;

    dn_field_print(&first, of->first_pool, &visit->field, of->first + visit->offset,
                   DN_SPELL_EXACT);
    dn_field_print(&second, of->second_pool, &visit->field, of->second + visit->offset,
                   DN_SPELL_EXACT);
    dn_difference_set(of->difference, first, second);
    take_text(of->difference->field, sizeof of->difference->field, dn_visit_path(visit));

    arrfree(first);
    arrfree(second);
}

static dn_walk_step stop_at_error(const comparison *of, const dn_visit *visit) {
    dn_utf8_copy(of->difference->message, sizeof of->difference->message, dn_error());
    take_text(of->difference->field, sizeof of->difference->field, dn_visit_path(visit));
    return DN_WALK_STOP;
}

static dn_walk_step compare(const dn_visit *visit, void *user);

/* The items that both have come first, and then the first that one lacks. */
static bool items_agree(const comparison *of, dn_list_view first, const char *second,
                        size_t second_count) {
    size_t first_count = first.items.count;
    comparison items = {first.data, second, of->first_pool, of->second_pool, of->difference};

    first.items.count = first_count < second_count ? first_count : second_count;
    if (first.items.count > 0 && !dn_walk(first.items, compare, &items)) {
        return false;
    }

    if (first_count == second_count) {
        return true;
    }

    dn_difference_enter_index(of->difference, first.items.count);
    return dn_difference_in_presence(of->difference, first_count > second_count);
}

static dn_walk_step compare_lists(const comparison *of, const dn_visit *visit) {
    const dn_list_handle *other = (const void *)(of->second + visit->offset);
    const char *second = dn_pool_read(of->second_pool, other);
    dn_list_view first;

    if (!second ||
        !dn_list_open(of->first_pool, &visit->field, of->first + visit->offset, &first)) {
        dn_fail_in("%s", visit->field.name);
        return stop_at_error(of, visit);
    }

    bool agree = items_agree(of, first, second, other->size_ / first.items.size);
    dn_list_leave();

    if (!agree) {
        char *path = dn_visit_path(visit);

        TAKE_TEXT(of->difference->field, "%s%s", path, of->difference->field);
        dn_free(path);
    }

    return agree ? DN_WALK_OVER : DN_WALK_STOP;
}

static dn_walk_step compare(const dn_visit *visit, void *user) {
    const comparison *of = user;
    const dn_field *field = &visit->field;

    if (dn_form_of(field) == DN_FORM_STRUCT && !dn_type_check_described(field->type, "compared")) {
        return stop_at_error(of, visit);
    }

    if (dn_form_of(field) == DN_FORM_LIST) {
        return compare_lists(of, visit);
    }

    if (dn_encoding_of(field) == DN_ENCODING_MEMBERS) {
        return DN_WALK_INTO;
    }

    if (dn_field_equal_in(field, of->first_pool, of->first + visit->offset, of->second_pool,
                          of->second + visit->offset)) {
        return DN_WALK_OVER;
    }

    if (dn_field_child_count(field) > 0) {
        return DN_WALK_INTO;
    }

    describe(of, visit);
    return DN_WALK_STOP;
}

bool dn_values_agree(const dn_type *type, dn_pool *first_pool, const void *first,
                     dn_pool *second_pool, const void *second, dn_difference *difference) {
    return dn_walk(dn_field_of_type(type), compare,
                   &(comparison){first, second, first_pool, second_pool, difference});
}

void dn_difference_enter_index(dn_difference *difference, size_t index) {
    TAKE_TEXT(difference->field, "[%zu]%s%s", index, dot_before(difference->field),
              difference->field);
}

bool dn_difference_set(dn_difference *difference, const char *first, const char *second) {
    dn_utf8_copy(difference->first, sizeof difference->first, first);
    dn_utf8_copy(difference->second, sizeof difference->second, second);
    return false;
}

bool dn_difference_in_presence(dn_difference *difference, bool is_in_first) {
    return dn_difference_set(difference, is_in_first ? "present" : "absent",
                             is_in_first ? "absent" : "present");
}

void dn_difference_sum_up(dn_difference *difference) {
    char owner[32] = "";

    /* A type that cannot be compared has said so already. */
    if (difference->message[0] != '\0') {
        return;
    }

    if (!dn_entity_is_null(difference->entity)) {
        snprintf(owner, sizeof owner, "entity %u%s", difference->entity.index,
                 difference->part[0] != '\0' ? ": " : "");
    }

    TAKE_TEXT(difference->message, "%s%s%s%s is %s in the first and %s in the second", owner,
              difference->part, dot_before(difference->field), difference->field, difference->first,
              difference->second);
}
