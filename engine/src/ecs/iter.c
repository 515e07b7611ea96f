/* Iteration. A query's candidates are the rows of its tables, or the members of one of its sparse
 * types if those are fewer. A batch is a run of candidates that match, and whose values lie side by
 * side in every column. */
#include "dunlin/query.h"

#include "core/array.h"
#include "core/causes.h"
#include "ecs/guard.h"
#include "ecs/plan.h"
#include "ecs/writes.h"

dn_iter dn_plan_iterate(dn_registry *world, const dn_plan *plan) {
    dn_iter_state_ state = {.world = world,
                            .plan = plan,
                            .structure_now = &world->structure,
                            .structure = world->structure};

    for (size_t i = 0; i < arrlenu(plan->tables); i++) {
        state.remaining += plan->tables[i]->count;
    }

    for (size_t i = 0; plan->has_sparse && i < plan->terms.count; i++) {
        const dn_component *component = plan->terms.at[i].component;
        bool required = !dn_access_accepts(plan->terms.at[i].access, false);

        if (component->sparse && required && component->set.count < state.remaining) {
            state.leader = component;
            state.remaining = component->set.count;
        }
    }

    return (dn_iter){.state_ = state};
}

void dn_iter_narrow(dn_iter *it, size_t first, size_t count) {
    it->state_.next = first;
    it->state_.remaining = count;
}

static bool passes_sparse_terms(const dn_plan *plan, dn_entity entity) {
    for (size_t i = 0; i < plan->terms.count; i++) {
        const dn_plan_term *term = &plan->terms.at[i];
        bool present = dn_sparse_place(&term->component->set, entity.index) > 0;

        if (term->component->sparse && !dn_access_accepts(term->access, present)) {
            return false;
        }
    }

    return true;
}

/* Whether the entity in the row after one that matches can share its batch. */
static bool continues_batch(const dn_plan *plan, dn_entity before, dn_entity entity) {
    for (size_t i = 0; i < plan->terms.count; i++) {
        const dn_plan_term *term = &plan->terms.at[i];
        uint32_t earlier = dn_sparse_place(&term->component->set, before.index);
        uint32_t place = dn_sparse_place(&term->component->set, entity.index);
        bool has_values = dn_access_reads(term->access) && term->component->size > 0;

        if ((earlier > 0) != (place > 0) || (place > 0 && has_values && place != earlier + 1)) {
            return false;
        }
    }

    return true;
}

/* Moves to the table and row of the next candidate, which must exist. */
static void locate_candidate(dn_iter_state_ *state) {
    if (state->leader) {
        dn_record record = state->world->slots.records[state->leader->set.owners[state->next]];
        state->table = state->world->tables[dn_record_table_(record)];
        state->row = dn_record_row_(record);
        return;
    }

    while (state->next >= state->plan->tables[state->next_table]->count) {
        state->next -= state->plan->tables[state->next_table++]->count;
    }

    state->table = state->plan->tables[state->next_table];
    state->row = state->next;
}

/* The length of the batch that starts at the located candidate; zero if that does not match. */
static size_t measure_batch(const dn_iter_state_ *state) {
    const dn_plan *plan = state->plan;
    const dn_entity *entities = state->table->entities + state->row;
    size_t rows_left = state->table->count - state->row;
    size_t limit = rows_left < state->remaining ? rows_left : state->remaining;

    if (!plan->has_sparse) {
        return limit;
    }

    if ((state->leader && !dn_plan_matches(plan, state->table)) ||
        !passes_sparse_terms(plan, entities[0])) {
        return 0;
    }

    const uint32_t *owners = state->leader ? state->leader->set.owners + state->next : NULL;
    size_t length = 1;

    while (length < limit && (!owners || owners[length] == entities[length].index) &&
           continues_batch(plan, entities[length - 1], entities[length])) {
        length++;
    }

    return length;
}

static bool find_batch(dn_iter *it) {
    dn_iter_state_ *state = &it->state_;

    while (state->remaining > 0) {
        locate_candidate(state);

        size_t length = measure_batch(state);
        size_t used = length > 0 ? length : 1;
        state->next += used;
        state->remaining -= used;

        if (length > 0) {
            it->count = length;
            it->entities = state->table->entities + state->row;
            state->item = 0;
            return true;
        }
    }

    return false;
}

dn_entity dn_iter_first(dn_iter it) {
    /* A candidate at a time, since measuring a whole batch may visit every one. */
    for (size_t left = it.state_.remaining; left > 0; left--) {
        it.state_.remaining = 1;

        if (find_batch(&it)) {
            return it.entities[0];
        }
    }

    return DN_NO_ENTITY;
}

void dn_iter_end(dn_iter *it) {
    if (it) {
        dn_loop_close(it->state_.loop);
        *it = (dn_iter){0};
    }
}

bool dn_iter_next(dn_iter *it) {
    if (!it || !it->state_.plan) {
        return false;
    }

    if (it->state_.structure != *it->state_.structure_now) {
        dn_refuse(__func__, "a structural call was made during this loop; use dn_defer_destroy, "
                            "DN_DEFER_SPAWN, DN_DEFER_ADD or DN_DEFER_REMOVE there");
    } else if (find_batch(it)) {
        return true;
    }

    dn_iter_end(it);
    return false;
}

static DN_RARE const dn_plan_term *find_term_by_name(const dn_iter *it, const dn_type *type,
                                                     bool write, const char *call) {
    if (DN_REFUSED_NULL_FOR(call, it) ||
        DN_REFUSED_FOR(call, !it->state_.table,
                       "there is no current batch; call it in the query's loop") ||
        DN_REFUSED_NULL_FOR(call, type)) {
        return NULL;
    }

    const dn_component *component = dn_component_of(it->state_.world, type, call);
    const dn_plan_term *term = dn_terms_find(&it->state_.plan->terms, component);

    if (!term || !(write ? dn_access_writes(term->access) : dn_access_reads(term->access))) {
        dn_refuse(call, "the query does not %s %s; give it %s(%s)", write ? "write" : "read",
                  type->name, write ? "DN_WRITE" : "DN_READ", type->name);
        return NULL;
    }

    return term;
}

static DN_HOT const dn_plan_term *find_term(const dn_iter *it, const dn_type *type, bool write,
                                            const char *call) {
    for (size_t i = 0; it && it->state_.table && i < it->state_.plan->terms.count; i++) {
        const dn_plan_term *term = &it->state_.plan->terms.at[i];

        if (term->type == type &&
            (write ? dn_access_writes(term->access) : dn_access_reads(term->access))) {
            return term;
        }
    }

    return find_term_by_name(it, type, write, call);
}

/* `written` is how many values, from that one on, may be written. */
static DN_HOT char *value_in_batch(const dn_iter *it, const dn_component *component, size_t item,
                                   size_t written) {
    const dn_table *table = it->state_.table;
    size_t row = it->state_.row + item;
    char *column = dn_component_column(component, table->index);

    if (column) {
        if (written > 0) {
            dn_writes_note(it->state_.world, table, component, row, written);
        }

        return column + row * component->size;
    }

    return dn_sparse_find(&component->set, table->entities[row].index);
}

void *dn_iter_column(const dn_iter *it, const dn_type *type, bool write) {
    const dn_plan_term *term = find_term(it, type, write, __func__);
    return term ? value_in_batch(it, term->component, 0, write ? it->count : 0) : NULL;
}

void *dn_iter_item(const dn_iter *it, const dn_type *type, bool write) {
    const dn_plan_term *term = find_term(it, type, write, __func__);

    if (term && dn_entity_is_null(it->entity)) {
        dn_refuse(__func__, "only dn_iter_each has a current entity; for a batch use DN_COLUMN");
        return NULL;
    }

    return term ? value_in_batch(it, term->component, it->state_.item, write ? 1 : 0) : NULL;
}
