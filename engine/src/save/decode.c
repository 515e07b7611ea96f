/* From a scene's encoding to a snapshot, in the order of encode.c, and checking that it makes
 * sense. */
#include "save/save.h"

#include "core/array.h"
#include "core/string.h"
#include "core/values.h"
#include "dunlin/log.h"
#include "ecs/slots.h"
#include "ecs/snapshot/portable.h"
#include "save/file.h"
#include "transform/family.h"

/* Everything in a list starts with a count or an index. */
static size_t take_length(dn_reader *reader) {
    return dn_take_count(&reader->in, sizeof(uint32_t));
}

static bool has_more(const dn_reader *reader, size_t left) {
    return left > 0 && !reader->in.fault;
}

/* Makes room for one more value. A decoded run owns its data and owners, as growing arrays. */
static void *append(dn_run *run, size_t size) {
    char *bytes = (char *)run->data;

    arrsetcap(bytes, run->size + size + 1); /* so that a tag too has an address */
    arrsetlen(bytes, run->size + size);
    run->data = bytes;
    run->size += size;
    run->count++;
    return bytes + run->size - size;
}

static dn_run *add_run(dn_snapshot *snapshot, dn_run_list list, const dn_type *type) {
    dn_snapshot_add(snapshot, list, (dn_run){.type = type, .name = type ? type->name : NULL});
    return &arrlast(snapshot->runs[list]);
}

/* Two saved types may have become one, and then share a run. */
static dn_run *run_for(dn_snapshot *snapshot, dn_run_list list, const dn_type *type) {
    dn_run *run = dn_snapshot_find(snapshot, list, type);
    return run ? run : add_run(snapshot, list, type);
}

static uint32_t take_index(dn_reader *reader) {
    return (uint32_t)dn_take_number(&reader->in, sizeof(uint32_t));
}

static void read_slots(dn_reader *reader, dn_snapshot *snapshot) {
    dn_run *slots = add_run(snapshot, DN_RUNS_BOOKS, NULL);
    for (size_t left = take_length(reader); left > 0; left--) {
        *(dn_record *)append(slots, sizeof(dn_record)) = take_index(reader);
    }

    dn_run *unused = add_run(snapshot, DN_RUNS_BOOKS, NULL);
    for (size_t left = take_length(reader); left > 0; left--) {
        *(uint32_t *)append(unused, sizeof(uint32_t)) = take_index(reader);
    }

    for (size_t left = take_length(reader); left > 0; left--) {
        uint32_t index = take_index(reader);
        arrput(snapshot->living, index);
    }
}

static void read_component(dn_reader *reader, dn_snapshot *snapshot) {
    dn_read_type *type = dn_read_which_type(reader);
    dn_run *set = type->today ? run_for(snapshot, DN_RUNS_SETS, type->today) : NULL;
    size_t size = set ? set->type->size : 0;
    size_t left = take_length(reader);
    uint32_t *owners = set ? (uint32_t *)set->owners : NULL;

    for (dn_reader_spend(reader, left, size); has_more(reader, left); left--) {
        uint32_t owner = take_index(reader);
        dn_reader_keep_value(reader, type, owner);

        if (set) {
            arrput(owners, owner);
            set->owners = owners;
        }

        void *value = set ? append(set, size) : NULL;
        dn_read_fields(reader, type, value);

        /* Version 1 has no `keeps_zeros`: there, a zero is the default. */
        if (set && reader->format == 1) {
            dn_type_complete(set->type, value);
        }
    }
}

/* Singletons, events or module state. Events keep their order, so each has a run to itself. */
static void read_runs(dn_reader *reader, dn_snapshot *snapshot, dn_run_list list) {
    dn_value *values = dn_read_values(reader);

    for (size_t i = 0; i < arrlenu(values); i++) {
        const dn_type *type = values[i].type;
        dn_run *run = (list == DN_RUNS_EVENTS ? add_run : run_for)(snapshot, list, type);

        if (list == DN_RUNS_SINGLETONS && run->count > 0) {
            dn_log(DN_LOG_WARNING, "%s: two saved singletons are both a %s; the second is dropped",
                   reader->file, type->name);
        } else {
            memcpy(append(run, type->size), values[i].data, type->size);
        }
    }

    dn_values_free(values);
}

static void read_absent(dn_reader *reader, dn_save *save) {
    for (size_t left = take_length(reader); has_more(reader, left); left--) {
        const dn_type *type = dn_catalog_component(reader->catalog, dn_take_text(&reader->in));

        if (type) {
            arrput(save->absent, type);
        }
    }
}

static void read_override(dn_reader *reader, dn_baseline *baseline) {
    const dn_type *type = dn_read_which_type(reader)->today;
    size_t left = take_length(reader);

    if (type && left == 0) {
        arrput(baseline->overrides, ((dn_override_range){type, 0, type->size}));
    }

    for (; has_more(reader, left); left--) {
        const char *path = dn_take_text(&reader->in);
        dn_field leaf = type ? dn_leaf_find(type, path).field : (dn_field){0};

        if (leaf.name) {
            arrput(baseline->overrides, ((dn_override_range){type, leaf.offset, leaf.size}));
        }
    }
}

static dn_baseline read_baseline(dn_reader *reader) {
    dn_baseline baseline = {.place = dn_take_number(&reader->in, sizeof baseline.place)};
    baseline.values = dn_read_values(reader);

    for (size_t left = take_length(reader); has_more(reader, left); left--) {
        read_override(reader, &baseline);
    }

    return baseline;
}

static void read_systems(dn_reader *reader, dn_save *save) {
    for (size_t left = take_length(reader); has_more(reader, left); left--) {
        dn_saved_system system = {.name = dn_string_copy(dn_take_text(&reader->in))};

        system.enabled = dn_take_number(&reader->in, 1) != 0;
        arrput(save->systems, system);
    }
}

bool dn_save_open(dn_save *save, const char *file, const void *bytes, size_t size,
                  const dn_catalog *catalog) {
    *save = (dn_save){.snapshot = dn_snapshot_create(),
                      .reader = {.file = dn_string_copy(file), .catalog = catalog}};
    save->snapshot->portable = true;
    save->reader.pool = dn_snapshot_own_pool(save->snapshot);

    if (!dn_reader_begin(&save->reader, (dn_bytes){bytes, size})) {
        return false;
    }

    save->scene = dn_string_copy(dn_take_text(&save->reader.in));
    return dn_cursor_check(&save->reader.in);
}

static void read_world(dn_reader *reader, dn_save *save) {
    read_slots(reader, save->snapshot);
    for (size_t left = take_length(reader); has_more(reader, left); left--) {
        read_component(reader, save->snapshot);
    }

    read_runs(reader, save->snapshot, DN_RUNS_SINGLETONS);
    read_absent(reader, save);

    reader->keeps_values = false;
    read_runs(reader, save->snapshot, DN_RUNS_EVENTS);
    for (size_t left = take_length(reader); has_more(reader, left); left--) {
        dn_baseline baseline = read_baseline(reader);
        arrput(save->baselines, baseline);
    }

    /* Format 1 ends here if it has no module state, and never has systems. */
    reader->keeps_values = true;
    if (reader->format > 1 || reader->in.at != reader->in.end) {
        read_runs(reader, save->snapshot, DN_RUNS_MODULE_STATE);
    }

    if (reader->format > 1) {
        read_systems(reader, save);
    }
}

static void read_body(dn_reader *reader, const dn_scene_types *types, dn_save *save) {
    save->progress = dn_read_value_as(reader, DN_TYPE(dn_progress), NULL);

    reader->keeps_values = true;
    save->args = dn_read_value_as(reader, types ? types->args : NULL, types ? "arguments" : NULL);
    save->state = dn_read_value_as(reader, types ? types->state : NULL, types ? "state" : NULL);

    save->has_world = reader->format == 1 || reader->in.at != reader->in.end;
    if (save->has_world) {
        read_world(reader, save);
    }

    if (reader->in.at != reader->in.end || !save->progress) {
        dn_cursor_fail(&reader->in, "its parts do not add up");
    }
}

static bool check_origins(const dn_save *save) {
    const dn_run *origins = dn_snapshot_find(save->snapshot, DN_RUNS_SETS, DN_TYPE(dn_origin));

    for (size_t i = 0; origins && i < origins->count; i++) {
        const dn_origin *origin = dn_run_at(origins, i);

        if (origin->baseline >= arrlenu(save->baselines)) {
            return dn_fail("the prefab of entity %u is not recorded", origins->owners[i]);
        }
    }

    return true;
}

bool dn_save_decode(dn_save *save, const dn_scene_types *types) {
    read_body(&save->reader, types, save);

    return dn_cursor_check(&save->reader.in) &&
           (!save->has_world || (dn_snapshot_validate(save->snapshot) &&
                                 dn_family_check(save->snapshot) && check_origins(save)));
}

void dn_save_free(dn_save *save) {
    for (int list = 0; save->snapshot && list < DN_RUN_LIST_COUNT; list++) {
        for (size_t i = 0; i < arrlenu(save->snapshot->runs[list]); i++) {
            char *bytes = (char *)save->snapshot->runs[list][i].data;
            uint32_t *owners = (uint32_t *)save->snapshot->runs[list][i].owners;

            arrfree(bytes);
            arrfree(owners);
        }
    }

    dn_snapshot_destroy(save->snapshot);
    dn_free(save->scene);
    dn_values_free(save->progress);
    dn_values_free(save->args);
    dn_values_free(save->state);
    arrfree(save->absent);
    dn_baselines_free(save->baselines);
    dn_saved_systems_free(save->systems);
    dn_reader_free(&save->reader);
}

static bool check_encoding(const char *file, dn_bytes bytes, const dn_catalog *catalog) {
    dn_save save;
    bool sound =
        dn_save_open(&save, file, bytes.data, bytes.size, catalog) && dn_save_decode(&save, NULL);

    dn_save_free(&save);
    return sound;
}

bool dn_save_check(const char *file, const void *bytes, size_t size, const dn_catalog *catalog) {
    dn_save_file whole;
    bool sound = dn_save_file_open(&whole, bytes, size);

    if (sound && whole.header.summary.size > 0) {
        sound = check_encoding(file, whole.header.summary, catalog) || dn_fail_in("its summary");
    }

    for (size_t i = 0; sound && i < arrlenu(whole.sections); i++) {
        const dn_section *section = &whole.sections[i];

        sound = check_encoding(file, (dn_bytes){section->bytes, section->size}, catalog) ||
                (*section->name && dn_fail_in("the scene \"%s\"", section->name));
    }

    dn_save_file_free(&whole);
    return sound || dn_fail_in("%s", file);
}
