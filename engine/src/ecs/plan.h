/* A plan is a query with its types resolved and its matching tables listed. The registry keeps one
 * for each distinct list of terms that it has been given, and offers each new table to them all. */
#ifndef DUNLIN_ECS_PLAN_H
#define DUNLIN_ECS_PLAN_H

#include "dunlin/query.h"
#include "ecs/component.h"

typedef struct dn_plan_term {
    const dn_type *type;
    const dn_component *component;
    dn_access access;
} dn_plan_term;

typedef struct dn_terms {
    size_t count;
    dn_plan_term at[DN_TERM_LIMIT];
} dn_terms;

typedef struct dn_plan {
    const dn_table **tables; /* in order of key, which owes nothing to when they were made */
    bool has_sparse;
    bool names_sleep; /* only then does it meet what is asleep */
    dn_terms terms;
} dn_plan;

static inline bool dn_access_writes(dn_access access) {
    return access == DN_ACCESS_WRITE || access == DN_ACCESS_OPTIONAL_WRITE;
}

/* Whether a term reaches values at all. */
static inline bool dn_access_reads(dn_access access) {
    return access != DN_ACCESS_WITH && access != DN_ACCESS_WITHOUT;
}

static inline bool dn_access_is_optional(dn_access access) {
    return access == DN_ACCESS_OPTIONAL || access == DN_ACCESS_OPTIONAL_WRITE;
}

/* Whether a term lets through an entity that has, or lacks, its type. */
static inline bool dn_access_accepts(dn_access access, bool present) {
    return dn_access_is_optional(access) || present != (access == DN_ACCESS_WITHOUT);
}

/* Checks a description, refusing on behalf of `call`. */
bool dn_terms_resolve(dn_registry *world, const dn_query_desc *query, dn_terms *terms,
                      const char *call);

/* NULL if no term is of that component. */
const dn_plan_term *dn_terms_find(const dn_terms *terms, const dn_component *component);

/* Finds or makes a plan, which lasts as long as the registry. Workers may call it. */
const dn_plan *dn_plan_for(dn_registry *world, const dn_terms *terms);

/* Whether a table satisfies the terms that are not sparse. */
bool dn_plan_matches(const dn_plan *plan, const dn_table *table);

void dn_plans_note_table(dn_registry *world, const dn_table *table);
void dn_plans_free(dn_registry *world);

/* An unguarded iterator over a plan. Its `remaining` is the number of candidates. */
dn_iter dn_plan_iterate(dn_registry *world, const dn_plan *plan);

/* Narrows an iterator that has not started to `count` of its candidates, from `first`. */
void dn_iter_narrow(dn_iter *it, size_t first, size_t count);

/* The first entity that a new iterator would visit, or null. */
dn_entity dn_iter_first(dn_iter it);

#endif
