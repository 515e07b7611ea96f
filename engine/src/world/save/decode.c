/* Reading a save's body in the order of encode.c, and checking that it makes sense. */
#include "world/save/save.h"

#include "core/array.h"
#include "core/string.h"
#include "core/values.h"
#include "data/leaf.h"
#include "dunlin/log.h"
#include "transform/family.h"
#include "world/save/check.h"
#include "world/save/envelope.h"
#include "world/save/reader.h"

/* Everything in a list starts with a count or an index. */
static size_t take_length(dn_reader *reader) {
    return dn_take_count(&reader->in, sizeof(uint32_t));
}

static bool has_more(const dn_reader *reader, size_t left) {
    return left > 0 && !reader->in.fault;
}

static uint32_t *read_numbers(dn_reader *reader) {
    uint32_t *numbers = NULL;

    for (size_t left = take_length(reader); left > 0; left--) {
        uint32_t number = (uint32_t)dn_take_number(&reader->in, sizeof number);
        arrput(numbers, number);
    }

    return numbers;
}

/* Two saved types may have become one. */
static dn_holding *holding_for(dn_contents *contents, const dn_type *type) {
    if (!dn_contents_find(contents, type)) {
        arrput(contents->holdings, ((dn_holding){.type = type}));
    }

    return dn_contents_find(contents, type);
}

static void read_holding(dn_reader *reader, dn_contents *contents) {
    dn_read_type *type = dn_read_which_type(reader);
    dn_holding *holding = type->today ? holding_for(contents, type->today) : NULL;
    size_t size = holding ? holding->type->size : 0;
    size_t left = take_length(reader);

    for (dn_reader_spend(reader, left, size); has_more(reader, left); left--) {
        uint32_t owner = (uint32_t)dn_take_number(&reader->in, sizeof owner);

        if (holding) {
            arrput(holding->owners, owner);
        }

        dn_read_fields(reader, type, size > 0 ? arraddnptr(holding->values, size) : NULL);
    }
}

/* Where two saved types have become one, the first singleton counts. */
static dn_value *read_singletons(dn_reader *reader) {
    dn_value *saved = dn_read_values(reader);
    dn_value *kept = NULL;

    for (size_t i = 0; i < arrlenu(saved); i++) {
        if (dn_values_find(kept, saved[i].type)) {
            dn_log(DN_LOG_WARNING, "%s: two saved singletons are both a %s; the second is dropped",
                   reader->file, saved[i].type->name);
        } else {
            dn_values_add(&kept, saved[i]);
        }
    }

    dn_values_free(saved);
    return kept;
}

static void read_contents(dn_reader *reader, dn_contents *contents) {
    contents->generations = read_numbers(reader);
    contents->free = read_numbers(reader);
    contents->living = read_numbers(reader);

    for (size_t left = take_length(reader); has_more(reader, left); left--) {
        read_holding(reader, contents);
    }

    contents->singletons = read_singletons(reader);
}

static void read_absent(dn_reader *reader, dn_save *save) {
    for (size_t left = take_length(reader); has_more(reader, left); left--) {
        const dn_type *type = dn_catalog_component(reader->catalog, dn_take_text(&reader->in));

        if (type) {
            arrput(save->absent, type);
        }
    }
}

static void read_pin(dn_reader *reader, dn_recipe *recipe) {
    const dn_type *type = dn_read_which_type(reader)->today;
    size_t left = take_length(reader);

    if (type && left == 0) {
        arrput(recipe->pins, ((dn_pin){type, 0, type->size}));
    }

    for (; has_more(reader, left); left--) {
        const char *path = dn_take_text(&reader->in);
        dn_field leaf = type ? dn_leaf_find(type, path).field : (dn_field){0};

        if (leaf.name) {
            arrput(recipe->pins, ((dn_pin){type, leaf.offset, leaf.size}));
        }
    }
}

static dn_recipe read_recipe(dn_reader *reader) {
    dn_recipe recipe = {.place = dn_take_number(&reader->in, sizeof recipe.place)};
    recipe.values = dn_read_values(reader);

    for (size_t left = take_length(reader); has_more(reader, left); left--) {
        read_pin(reader, &recipe);
    }

    return recipe;
}

static bool read_scene(dn_reader *reader, const dn_save_source *source, dn_save *save) {
    dn_scene_types types = {0};

    save->scene = dn_string_copy(dn_take_text(&reader->in));
    if (!reader->in.fault && source->find_scene &&
        !source->find_scene(save->scene, &types, source->user)) {
        return false;
    }

    save->progress = dn_read_value_as(reader, DN_TYPE(dn_progress), NULL);
    save->args = dn_read_value_as(reader, types.args, source->find_scene ? "arguments" : NULL);
    save->state = dn_read_value_as(reader, types.state, source->find_scene ? "state" : NULL);
    return true;
}

static bool read_body(dn_reader *reader, const dn_save_source *source, dn_save *save) {
    dn_reader_begin(reader);
    if (!read_scene(reader, source, save)) {
        return false;
    }

    read_contents(reader, &save->contents);
    read_absent(reader, save);
    save->events = dn_read_values(reader);

    for (size_t left = take_length(reader); has_more(reader, left); left--) {
        dn_recipe recipe = read_recipe(reader);
        arrput(save->recipes, recipe);
    }

    if (reader->in.at != reader->in.end) {
        save->part_items = dn_read_values(reader);
    }

    if (reader->in.at != reader->in.end || !save->progress) {
        dn_cursor_fail(&reader->in, "its parts do not add up");
    }

    return !reader->in.fault || dn_fail("cannot be read: %s", reader->in.fault);
}

static bool check_origins(const dn_save *save) {
    const dn_holding *origins = dn_contents_find(&save->contents, DN_TYPE(dn_origin));

    for (size_t i = 0; origins && i < arrlenu(origins->owners); i++) {
        const dn_origin *origin = dn_holding_at(origins, i);

        if (origin->recipe >= arrlenu(save->recipes)) {
            return dn_fail("the prefab of entity %u is not recorded", origins->owners[i]);
        }
    }

    return true;
}

bool dn_save_decode(const dn_save_source *source, dn_save *save) {
    dn_reader reader = {.file = source->file, .catalog = source->catalog};

    bool decoded = dn_envelope_open(source->bytes, source->size, &reader.in) &&
                   read_body(&reader, source, save) && dn_contents_check(&save->contents) &&
                   dn_family_check(&save->contents) && check_origins(save);

    dn_reader_free(&reader);
    return decoded || dn_fail_in("%s", source->file);
}

bool dn_save_check(const char *file, const void *bytes, size_t size, const dn_catalog *catalog) {
    dn_save_source source = {.file = file, .bytes = bytes, .size = size, .catalog = catalog};
    dn_save save = {0};
    bool sound = dn_save_decode(&source, &save);

    dn_save_free(&save);
    return sound;
}
