/* Finding where two snapshots first differ: entities by index, each with its components in order of
 * name; then singletons, module state, a scene's own values, and its events. */
#include "ecs/snapshot/snapshot.h"

#include "core/array.h"
#include "core/field.h"
#include "core/utf8.h"
#include "dunlin/log.h"
#include "ecs/slots.h"
#include "ecs/snapshot/difference.h"

#include <stdio.h>
#include <string.h>

/* One snapshot, made ready for looking up entities. */
typedef struct side {
    const dn_snapshot *snapshot;
    const dn_record *records;
    size_t slot_count;
    uint32_t **places;  /* for each set, as in dn_sparse */
    dn_run *components; /* scratch: those of one entity */
} side;

static side open_side(const dn_snapshot *snapshot) {
    const dn_run *slots = &snapshot->runs[DN_RUNS_BOOKS][DN_BOOK_SLOTS];
    side opened = {snapshot, slots->data, slots->count, NULL, NULL};

    for (size_t i = 0; i < arrlenu(snapshot->runs[DN_RUNS_SETS]); i++) {
        const dn_run *set = &snapshot->runs[DN_RUNS_SETS][i];
        uint32_t *places = dn_alloc(opened.slot_count * sizeof *places);

        for (uint32_t place = 0; place < set->count; place++) {
            places[set->owners[place]] = place + 1;
        }

        arrput(opened.places, places);
    }

    return opened;
}

static void close_side(side *opened) {
    for (size_t i = 0; i < arrlenu(opened->places); i++) {
        dn_free(opened->places[i]);
    }

    arrfree(opened->places);
    arrfree(opened->components);
}

static void add_component(side *opened, const dn_run *column, size_t row) {
    dn_run value = dn_run_of(column->name, column->type, dn_run_at(column, row), 1);
    size_t at = arrlenu(opened->components);
    arrput(opened->components, value);

    for (; at > 0 && strcmp(opened->components[at - 1].name, value.name) > 0; at--) {
        opened->components[at] = opened->components[at - 1];
    }

    opened->components[at] = value;
}

static void gather_components(side *opened, uint32_t index) {
    const dn_snapshot *snapshot = opened->snapshot;
    dn_record record = opened->records[index];
    const dn_saved_table *table = &snapshot->tables[dn_record_table_(record)];

    arrclear(opened->components);

    for (size_t i = 0; i < table->column_count; i++) {
        add_component(opened, &snapshot->runs[DN_RUNS_COLUMNS][table->first_column + i],
                      dn_record_row_(record));
    }

    for (size_t i = 0; i < arrlenu(opened->places); i++) {
        if (opened->places[i][index] > 0) {
            add_component(opened, &snapshot->runs[DN_RUNS_SETS][i], opened->places[i][index] - 1);
        }
    }
}

typedef struct pools {
    dn_pool *first, *second;
} pools;

/* Either run may be NULL, for one that is absent. */
static bool runs_agree(pools in, const dn_run *first, const dn_run *second, bool is_list,
                       dn_difference *difference) {
    size_t first_count = first ? first->count : 0;
    size_t second_count = second ? second->count : 0;

    if (first && second && !dn_type_equal(first->type, second->type)) {
        return dn_difference_set(difference, first->type->name, second->type->name);
    }

    for (size_t i = 0; i < first_count || i < second_count; i++) {
        bool agree = i < first_count && i < second_count
                         ? dn_values_agree(first->type, in.first, dn_run_at(first, i), in.second,
                                           dn_run_at(second, i), difference)
                         : dn_difference_in_presence(difference, i < first_count);

        if (!agree) {
            if (is_list) {
                dn_difference_enter_index(difference, i);
            }

            return false;
        }
    }

    return true;
}

/* The first run from `*at` on that a hash covers, or NULL. */
static const dn_run *next_hashed(const dn_run *runs, size_t *at) {
    while (*at < arrlenu(runs) && runs[*at].type->transient) {
        ++*at;
    }

    return *at < arrlenu(runs) ? &runs[(*at)++] : NULL;
}

/* Of two runs at one place in lists that go by name, drops the one whose turn has not come. */
static void keep_earlier(const dn_run **first, const dn_run **second) {
    int order = *first && *second ? strcmp((*first)->name, (*second)->name) : 0;

    if (order < 0) {
        *second = NULL;
    } else if (order > 0) {
        *first = NULL;
    }
}

/* `list` says what kind of runs they are. */
static bool lists_agree(pools in, const dn_run *firsts, const dn_run *seconds, dn_run_list list,
                        dn_difference *difference) {
    for (size_t first_at = 0, second_at = 0;;) {
        const dn_run *first = next_hashed(firsts, &first_at);
        const dn_run *second = next_hashed(seconds, &second_at);
        keep_earlier(&first, &second);

        const dn_run *either = first ? first : second;
        if (!either) {
            return true;
        }

        if (runs_agree(in, first, second, list == DN_RUNS_MODULE_STATE, difference)) {
            continue;
        }

        if (list == DN_RUNS_EVENTS) {
            dn_difference_enter_index(difference, (first ? first_at : second_at) - 1);
        }

        dn_utf8_copy(difference->part, sizeof difference->part, either->name);
        return false;
    }
}

/* Null if the slot holds none. */
static dn_entity entity_at(const side *opened, uint32_t index) {
    dn_record record = index < opened->slot_count ? opened->records[index] : 0;

    return dn_record_table_(record) != DN_NO_TABLE
               ? (dn_entity){index, dn_record_generation_(record)}
               : DN_NO_ENTITY;
}

static bool handles_differ(dn_entity first, dn_entity second, dn_difference *difference) {
    if (dn_entity_is_null(first) || dn_entity_is_null(second)) {
        return dn_difference_in_presence(difference, !dn_entity_is_null(first));
    }

    snprintf(difference->first, sizeof difference->first, "of generation %u", first.generation);
    snprintf(difference->second, sizeof difference->second, "of generation %u", second.generation);
    return false;
}

static bool slots_agree(side *first, side *second, uint32_t index, dn_difference *difference) {
    dn_entity in_first = entity_at(first, index);
    dn_entity in_second = entity_at(second, index);
    bool agree = true;

    if (!dn_entity_equal(in_first, in_second)) {
        agree = handles_differ(in_first, in_second, difference);
    } else if (!dn_entity_is_null(in_first)) {
        gather_components(first, index);
        gather_components(second, index);
        agree = lists_agree((pools){first->snapshot->pool, second->snapshot->pool},
                            first->components, second->components, DN_RUNS_COLUMNS, difference);
    }

    if (!agree) {
        difference->entity = dn_entity_is_null(in_first) ? in_second : in_first;
    }

    return agree;
}

static bool entities_agree(const dn_snapshot *first, const dn_snapshot *second,
                           dn_difference *difference) {
    side one = open_side(first);
    side other = open_side(second);
    bool agree = true;

    for (uint32_t i = 0; agree && (i < one.slot_count || i < other.slot_count); i++) {
        agree = slots_agree(&one, &other, i, difference);
    }

    close_side(&one);
    close_side(&other);
    return agree;
}

bool dn_snapshot_equal(const dn_snapshot *first, const dn_snapshot *second,
                       dn_difference *difference) {
    static const dn_run_list lists[] = {DN_RUNS_SINGLETONS, DN_RUNS_MODULE_STATE, DN_RUNS_SCENE,
                                        DN_RUNS_EVENTS};
    dn_difference unwanted;

    difference = difference ? difference : &unwanted;
    *difference = (dn_difference){0};

    if (!dn_check_taken(first, __func__) || !dn_check_taken(second, __func__)) {
        dn_utf8_copy(difference->message, sizeof difference->message, dn_error());
        return false;
    }

    bool agree = entities_agree(first, second, difference);

    for (size_t i = 0; agree && i < DN_COUNT_OF(lists); i++) {
        agree = lists_agree((pools){first->pool, second->pool}, first->runs[lists[i]],
                            second->runs[lists[i]], lists[i], difference);
    }

    if (!agree) {
        dn_difference_sum_up(difference);
    }

    return agree;
}
