#include "dunlin/query.h"

#include "core/refuse.h"
#include "ecs/component.h"
#include "ecs/guard.h"
#include "ecs/plan.h"

static dn_iter begin(dn_registry *world, const dn_query_desc *query, const char *call) {
    dn_terms terms;

    if (!dn_check_registry(world, call) || !dn_terms_resolve(world, query, &terms, call)) {
        return (dn_iter){0};
    }

    return dn_plan_iterate(world, dn_plan_for(world, &terms));
}

dn_iter dn_query_begin(dn_registry *world, const dn_query_desc *query) {
    return begin(world, query, __func__);
}

dn_iter dn_query_guarded_(dn_registry *world, const dn_query_desc *query) {
    dn_iter it = begin(world, query, "dn_query");
    it.state_.loop = dn_loop_open(it.state_.world);
    return it;
}

size_t dn_query_count(dn_registry *world, const dn_query_desc *query) {
    size_t count = 0;

    for (dn_iter it = begin(world, query, __func__); dn_iter_next(&it);) {
        count += it.count;
    }

    return count;
}

dn_entity dn_query_first(dn_registry *world, const dn_query_desc *query) {
    return dn_iter_first(begin(world, query, __func__));
}

bool dn_query_add_term(const dn_registry *world, dn_query_desc *query, const char *type_name,
                       dn_access access) {
    if (!query) {
        return DN_REFUSE("the query is NULL");
    }

    const dn_type *type = dn_find_type(world, type_name);
    if (!type) {
        return false;
    }

    for (size_t i = 0; i < DN_TERM_LIMIT; i++) {
        if (!query->terms[i].type) {
            query->terms[i] = (dn_term){type, access};
            return true;
        }
    }

    return dn_fail("a query has at most %d terms", DN_TERM_LIMIT);
}
