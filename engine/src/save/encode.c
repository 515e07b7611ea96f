/* From a copy of a scene to a scene's encoding: what goes in, and in which order. decode.c
 * mirrors it. */
#include "save/save.h"

#include "core/array.h"
#include "core/field.h"
#include "ecs/slots.h"
#include "ecs/snapshot/portable.h"
#include "save/bytes.h"
#include "save/writer.h"

DN_TYPE_DEFINE(dn_progress, DN_FIELDS(DN_FIELD(dn_progress, steps),
                                      DN_STRUCT_FIELD(dn_progress, random, dn_random),
                                      DN_STRUCT_FIELD(dn_progress, seeds, dn_random),
                                      DN_FIELD(dn_progress, screen),
                                      DN_STRUCT_FIELD(dn_progress, camera, dn_camera),
                                      DN_FIELD(dn_progress, covered)));

typedef struct encoder {
    const dn_catalog *catalog;
    dn_writer writer;
    dn_snapshot *snapshot;

    /* Only the baselines in use are saved, so they are numbered afresh. */
    uint32_t *used_baselines;
    dn_id_map baseline_numbers; /* from the old to the new */
} encoder;

static bool is_listed(const encoder *save, const dn_type *type) {
    return dn_save_lists(save->catalog, type);
}

static bool is_saved_as_singleton(const encoder *save, const dn_type *type) {
    return is_listed(save, type) && (type->fields || !type->transient);
}

static void write_value(encoder *save, dn_value value) {
    dn_write_fields(&save->writer, dn_write_type(&save->writer, value.type), value.data);
}

static void write_indices(uint8_t **out, const uint32_t *indices, size_t count) {
    dn_put_count(out, count);

    for (size_t i = 0; i < count; i++) {
        dn_put_number(out, indices[i], sizeof *indices);
    }
}

static void write_slots(encoder *save) {
    const dn_run *books = save->snapshot->runs[DN_RUNS_BOOKS];
    const dn_record *records = books[DN_BOOK_SLOTS].data;
    uint8_t **out = &save->writer.out;

    dn_put_count(out, books[DN_BOOK_SLOTS].count);
    for (size_t i = 0; i < books[DN_BOOK_SLOTS].count; i++) {
        dn_put_number(out, dn_record_generation_(records[i]), sizeof(uint32_t));
    }

    write_indices(out, books[DN_BOOK_FREE].data, books[DN_BOOK_FREE].count);
    write_indices(out, save->snapshot->living, arrlenu(save->snapshot->living));
}

static dn_origin renumber(encoder *save, const dn_origin *origin) {
    dn_origin saved = *origin;
    dn_id key = (dn_id)origin->baseline + 1;

    if (!dn_id_map_get(&save->baseline_numbers, key)) {
        dn_id_map_put_index(&save->baseline_numbers, key, arrlenu(save->used_baselines));
        arrput(save->used_baselines, origin->baseline);
    }

    saved.baseline = (uint32_t)dn_id_map_get_index(&save->baseline_numbers, key);
    return saved;
}

static void write_set(encoder *save, const dn_written_type *type, const dn_run *set) {
    bool is_origin = dn_type_equal(type->type, DN_TYPE(dn_origin));

    for (size_t row = 0; row < set->count; row++) {
        const void *value = dn_run_at(set, row);
        dn_origin origin;

        if (is_origin) {
            origin = renumber(save, value);
            value = &origin;
        }

        dn_put_number(&save->writer.out, set->owners[row], sizeof *set->owners);
        dn_write_fields(&save->writer, type, value);
    }
}

/* The sets of one type lie side by side, and make one list. */
static void write_components(encoder *save) {
    const dn_run *sets = save->snapshot->runs[DN_RUNS_SETS];
    dn_counted_list types = dn_put_list(&save->writer.out);

    for (size_t first = 0, end = 0; first < arrlenu(sets); first = end) {
        size_t count = 0;
        while (end < arrlenu(sets) && sets[end].type == sets[first].type) {
            count += sets[end++].count;
        }

        if (is_listed(save, sets[first].type)) {
            const dn_written_type *type = dn_write_type(&save->writer, sets[first].type);

            dn_count_item(&types);
            dn_put_count(&save->writer.out, count);
            for (size_t i = first; i < end; i++) {
                write_set(save, type, &sets[i]);
            }
        }
    }
}

/* Singletons, events or module state, as one list of values. */
static void write_runs(encoder *save, dn_run_list which,
                       bool (*is_saved)(const encoder *, const dn_type *)) {
    dn_counted_list list = dn_put_list(&save->writer.out);

    for (size_t i = 0; i < arrlenu(save->snapshot->runs[which]); i++) {
        const dn_run *run = &save->snapshot->runs[which][i];
        size_t count = is_saved(save, run->type) ? run->count : 0;

        for (size_t row = 0; row < count; row++) {
            write_value(save, (dn_value){run->type, dn_run_at(run, row)});
            dn_count_item(&list);
        }
    }
}

static void write_absent(encoder *save) {
    dn_counted_list list = dn_put_list(&save->writer.out);

    for (size_t i = 0; i < save->catalog->component_count; i++) {
        const dn_type *type = save->catalog->types[i];

        if (is_saved_as_singleton(save, type) &&
            !dn_snapshot_find(save->snapshot, DN_RUNS_SINGLETONS, type)) {
            dn_put_name(&save->writer.out, type->name);
            dn_count_item(&list);
        }
    }
}

/* By the paths of the leaves that it covers. None stands for the whole component, which then takes
 * in any fields that are added later. */
static void write_override(dn_writer *writer, const dn_override_range *range) {
    const dn_leaf *leaves = dn_write_type(writer, range->type)->leaves;
    dn_counted_list list = dn_put_list(&writer->out);

    for (size_t i = 0; range->size < range->type->size && i < arrlenu(leaves); i++) {
        if (dn_override_covers(range, &leaves[i].field)) {
            dn_put_name(&writer->out, leaves[i].path);
            dn_count_item(&list);
        }
    }
}

static void write_baseline(encoder *save, const dn_baseline *baseline) {
    dn_put_number(&save->writer.out, baseline->place, sizeof baseline->place);
    dn_write_values(&save->writer, baseline->values);

    dn_counted_list list = dn_put_list(&save->writer.out);
    for (size_t i = 0; i < arrlenu(baseline->overrides); i++) {
        if (is_listed(save, baseline->overrides[i].type)) {
            write_override(&save->writer, &baseline->overrides[i]);
            dn_count_item(&list);
        }
    }
}

static void write_systems(uint8_t **out, const dn_saved_system *systems) {
    dn_put_count(out, arrlenu(systems));

    for (size_t i = 0; i < arrlenu(systems); i++) {
        dn_put_name(out, systems[i].name);
        dn_put_number(out, systems[i].enabled, 1);
    }
}

static void write_world(encoder *save, const dn_scene_copy *copy) {
    dn_snapshot_make_portable(save->snapshot);

    write_slots(save);
    write_components(save);
    write_runs(save, DN_RUNS_SINGLETONS, is_saved_as_singleton);
    write_absent(save);
    write_runs(save, DN_RUNS_EVENTS, is_listed);

    dn_put_count(&save->writer.out, arrlenu(save->used_baselines));
    for (size_t i = 0; i < arrlenu(save->used_baselines); i++) {
        write_baseline(save, &copy->baselines[save->used_baselines[i]]);
    }

    write_runs(save, DN_RUNS_MODULE_STATE, is_listed);
    write_systems(&save->writer.out, copy->systems);
}

uint8_t *dn_scene_copy_encode(dn_scene_copy *copy) {
    encoder save = {.catalog = copy->catalog, .snapshot = copy->snapshot};

    save.writer.pool = copy->snapshot ? copy->snapshot->pool : copy->pool;
    dn_put_name(&save.writer.out, copy->scene);
    dn_write_values(&save.writer, copy->progress);
    dn_write_values(&save.writer, copy->args);
    dn_write_values(&save.writer, copy->state);

    if (copy->snapshot) {
        write_world(&save, copy);
    }

    arrfree(save.used_baselines);
    dn_id_map_free(&save.baseline_numbers);
    return dn_writer_finish(&save.writer, copy->catalog->game_version);
}

uint8_t *dn_save_encode(const dn_save_desc *desc) {
    dn_snapshot *snapshot = dn_snapshot_create();
    dn_scene_copy copy;
    uint8_t *bytes = NULL;

    if (dn_scene_copy_take(&copy, desc, snapshot)) {
        bytes = dn_scene_copy_encode(&copy);
        dn_scene_copy_free(&copy);
    }

    dn_snapshot_destroy(snapshot);
    return bytes;
}
