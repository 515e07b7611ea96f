#include "ecs/plan.h"

#include "core/array.h"
#include "core/field.h"
#include "core/refuse.h"
#include "dunlin/random.h"
#include "dunlin/sleep.h"
#include "ecs/schedule.h"

DN_TAG_DEFINE(dn_asleep);

const dn_plan_term *dn_terms_find(const dn_terms *terms, const dn_component *component) {
    for (size_t i = 0; i < terms->count; i++) {
        if (terms->at[i].component == component) {
            return &terms->at[i];
        }
    }

    return NULL;
}

/* Stands for a type that a worker cannot register, and that no entity can therefore have. */
static const dn_component unmet;

static const dn_component *component_for(const dn_registry *world, const dn_type *type,
                                         const char *call) {
    const dn_component *component = dn_component_of(world, type, call);
    bool is_unmet = !component && type->name && world->lock == DN_LOCKED_BY_WORKERS &&
                    !dn_id_map_get(&world->components_by_name, dn_id_hash(type->name));

    return is_unmet ? &unmet : component;
}

static bool append_term(dn_registry *world, dn_term term, dn_terms *terms, const char *call) {
    const dn_component *component = component_for(world, term.type, call);

    if (world->lock == DN_LOCKED_BY_WORKERS && dn_access_reads(term.access) &&
        !dn_check_declared(world, term.type, component, dn_access_writes(term.access), call)) {
        return false;
    }

    if (!component) {
        return false;
    }

    if ((unsigned)term.access > DN_ACCESS_WITHOUT) {
        return dn_refuse(call, "the term for %s has no valid access", term.type->name);
    }

    if (component != &unmet && dn_terms_find(terms, component)) {
        return dn_refuse(call, "%s is in two terms", term.type->name);
    }

    terms->at[terms->count++] = (dn_plan_term){term.type, component, term.access};
    return true;
}

bool dn_terms_resolve(dn_registry *world, const dn_query_desc *query, dn_terms *terms,
                      const char *call) {
    terms->count = 0;

    if (!query) {
        return dn_refuse(call, "the query is NULL");
    }

    for (size_t i = 0; i < DN_TERM_LIMIT && query->terms[i].type; i++) {
        if (!append_term(world, query->terms[i], terms, call)) {
            return false;
        }
    }

    return true;
}

bool dn_plan_matches(const dn_plan *plan, const dn_table *table) {
    if (table->is_asleep && !plan->names_sleep) {
        return false;
    }

    for (size_t i = 0; i < plan->terms.count; i++) {
        const dn_plan_term *term = &plan->terms.at[i];
        bool present = dn_component_column(term->component, table->index) != NULL;

        if (!term->component->sparse && !dn_access_accepts(term->access, present)) {
            return false;
        }
    }

    return true;
}

static void offer_table(dn_plan *plan, const dn_table *table) {
    if (!dn_plan_matches(plan, table)) {
        return;
    }

    size_t at = arrlenu(plan->tables);
    arrput(plan->tables, table);

    for (; at > 0 && plan->tables[at - 1]->key > table->key; at--) {
        plan->tables[at] = plan->tables[at - 1];
    }

    plan->tables[at] = table;
}

void dn_plans_note_table(dn_registry *world, const dn_table *table) {
    for (size_t i = 0; i < arrlenu(world->plans); i++) {
        offer_table(world->plans[i], table);
    }
}

static dn_plan *create_plan(dn_registry *world, const dn_terms *terms, uint64_t key) {
    dn_plan *plan = dn_alloc(sizeof *plan);
    plan->terms.count = terms->count;

    for (size_t i = 0; i < terms->count; i++) {
        plan->terms.at[i] = terms->at[i];
        plan->has_sparse |= terms->at[i].component->sparse;
        plan->names_sleep |= dn_type_equal(terms->at[i].type, DN_TYPE(dn_asleep));
    }

    for (size_t i = 1; i < arrlenu(world->tables); i++) {
        offer_table(plan, world->tables[i]);
    }

    arrput(world->plans, plan);
    dn_id_map_put(&world->plans_by_key, key, plan);
    return plan;
}

static uint64_t key_of(const dn_terms *terms) {
    uint64_t key = 0;

    for (size_t i = 0; i < terms->count; i++) {
        key = dn_random_bits(&(dn_random){key + terms->at[i].component->key + terms->at[i].access});
    }

    return key | 1;
}

const dn_plan *dn_plan_for(dn_registry *world, const dn_terms *terms) {
    uint64_t key = key_of(terms);
    bool shared = world->lock == DN_LOCKED_BY_WORKERS;

    if (shared) {
        dn_mutex_lock(&world->plans_lock);
    }

    const dn_plan *plan = dn_id_map_get(&world->plans_by_key, key);
    plan = plan ? plan : create_plan(world, terms, key);

    if (shared) {
        dn_mutex_unlock(&world->plans_lock);
    }

    return plan;
}

void dn_plans_free(dn_registry *world) {
    for (size_t i = 0; i < arrlenu(world->plans); i++) {
        arrfree(world->plans[i]->tables);
        dn_free(world->plans[i]);
    }

    arrfree(world->plans);
    dn_id_map_free(&world->plans_by_key);
}
