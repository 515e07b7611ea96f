/* Checking a snapshot that comes from a file, before anything follows its indices. */
#include "ecs/snapshot/portable.h"

#include "core/array.h"
#include "core/id_map.h"
#include "dunlin/log.h"
#include "ecs/name.h"
#include "ecs/slots.h"

/* What the check has seen of a slot. Each set marks its owners with a number of its own. */
enum {
    UNSEEN = 0,
    FREE = 1,
    LIVING = 2,
};

static bool check_generations(const dn_run *slots) {
    const dn_record *records = slots->data;

    if (slots->count > DN_MAX_SLOTS) {
        return dn_fail("there are more than the limit of %d entities", DN_MAX_SLOTS);
    }

    for (size_t i = 0; i < slots->count; i++) {
        if (records[i] != dn_record_generation_(records[i])) {
            return dn_fail("entity %zu has an impossible generation", i);
        }
    }

    return true;
}

static bool claim_slots(const dn_run *slots, const uint32_t *indices, size_t count, uint32_t mark,
                        uint32_t *marks) {
    const dn_record *generations = slots->data;

    for (size_t i = 0; i < count; i++) {
        uint32_t index = indices[i];

        if (index >= slots->count || generations[index] == 0 || marks[index] != UNSEEN) {
            return dn_fail("entity %u %s", index,
                           index < slots->count && generations[index] ? "is listed twice"
                                                                      : "has no slot");
        }

        marks[index] = mark;
    }

    return true;
}

static bool claim_owners(const dn_run *set, size_t slot_count, uint32_t mark, uint32_t *marks) {
    for (size_t i = 0; i < set->count; i++) {
        uint32_t index = set->owners[i];

        if (index >= slot_count || marks[index] < LIVING) {
            return dn_fail("entity %u is not alive, but has %s", index, set->name);
        }

        if (marks[index] == mark) {
            return dn_fail("entity %u has %s twice", index, set->name);
        }

        marks[index] = mark;
    }

    return true;
}

static bool check_names(const dn_run *names) {
    dn_id_map seen = {0};
    bool distinct = true;

    for (size_t i = 0; names && distinct && i < names->count; i++) {
        const dn_name *name = dn_run_at(names, i);
        dn_id id = dn_id_hash(name->text);

        distinct = id != 0 && !dn_id_map_get(&seen, id);
        if (distinct) {
            dn_id_map_put(&seen, id, &seen);
        } else {
            dn_fail("an entity's name is %s", id == 0 ? "empty" : "also another's");
        }
    }

    dn_id_map_free(&seen);
    return distinct;
}

bool dn_snapshot_validate(const dn_snapshot *snapshot) {
    const dn_run *slots = &snapshot->runs[DN_RUNS_BOOKS][DN_BOOK_SLOTS];
    const dn_run *unused = &snapshot->runs[DN_RUNS_BOOKS][DN_BOOK_FREE];
    uint32_t *marks = dn_alloc((slots->count + 1) * sizeof *marks);

    bool sound = check_generations(slots) &&
                 claim_slots(slots, unused->data, unused->count, FREE, marks) &&
                 claim_slots(slots, snapshot->living, arrlenu(snapshot->living), LIVING, marks);

    for (uint32_t i = 0; sound && i < arrlenu(snapshot->runs[DN_RUNS_SETS]); i++) {
        sound = claim_owners(&snapshot->runs[DN_RUNS_SETS][i], slots->count, LIVING + 1 + i, marks);
    }

    dn_free(marks);
    return sound && check_names(dn_snapshot_find(snapshot, DN_RUNS_SETS, DN_TYPE(dn_name)));
}
