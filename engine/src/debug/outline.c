#include "debug/outline.h"

#include "core/array.h"
#include "core/path.h"
#include "core/string.h"
#include "debug/subject.h"
#include "ecs/component.h"
#include "ecs/name.h"
#include "prefab/store.h"
#include "transform/family.h"

#include <stdio.h>
#include <string.h>

enum {
    WORD_SIZE = 128,
    MOST_SPARSE_MATCHES = 64
};

/* One word of a search, with what can be known of it before any entity is looked at. */
typedef struct search_word {
    char text[WORD_SIZE];
    int64_t index; /* that it spells, or -1 */
    const bool *tables;
    const dn_component *sparse[MOST_SPARSE_MATCHES];
    size_t sparse_count;
    const dn_component *names, *origins;

    /* Neighbours tend to come from one prefab. */
    dn_origin last_origin;
    bool last_origin_matched;
} search_word;

void dn_outline_free(dn_entity_outline *outline) {
    arrfree(outline->rows);
    arrfree(outline->unfolded);
    arrfree(outline->table_marks);
}

bool dn_outline_is_unfolded(const dn_entity_outline *outline, dn_entity entity) {
    return entity.index < arrlenu(outline->unfolded) &&
           outline->unfolded[entity.index] == entity.generation;
}

void dn_outline_set_unfolded(dn_entity_outline *outline, dn_entity entity, bool unfolded) {
    while (arrlenu(outline->unfolded) <= entity.index) {
        arrput(outline->unfolded, 0);
    }

    outline->unfolded[entity.index] = unfolded ? entity.generation : 0;
}

size_t dn_outline_find(const dn_entity_outline *outline, dn_entity entity) {
    size_t row = 0;

    while (row < arrlenu(outline->rows) && !dn_entity_equal(outline->rows[row].entity, entity)) {
        row++;
    }

    return row;
}

/* NULL, rather than a new type, if the registry has not met it. */
static const dn_component *known_component(const dn_registry *world, const dn_type *type) {
    for (size_t i = 0; i < arrlenu(world->components); i++) {
        if (world->components[i]->type == type) {
            return world->components[i];
        }
    }

    return NULL;
}

static const void *value_of(const dn_registry *world, const dn_component *component,
                            dn_entity entity) {
    return component ? dn_component_value(component, entity, dn_slots_find(&world->slots, entity))
                     : NULL;
}

/* Without recursion, since a chain may be of any depth. */
static void add_subtree(dn_entity_outline *outline, const dn_registry *world, dn_entity root) {
    dn_outline_row row = {root, 0};

    while (!dn_entity_is_null(row.entity)) {
        arrput(outline->rows, row);

        if (dn_outline_is_unfolded(outline, row.entity) &&
            !dn_entity_is_null(dn_first_child(world, row.entity))) {
            row = (dn_outline_row){dn_first_child(world, row.entity), row.depth + 1};
            continue;
        }

        while (row.depth > 0 && dn_entity_is_null(dn_next_sibling(world, row.entity))) {
            row = (dn_outline_row){dn_parent(world, row.entity), row.depth - 1};
        }

        row.entity = row.depth > 0 ? dn_next_sibling(world, row.entity) : DN_NO_ENTITY;
    }
}

static void list_entities(dn_entity_outline *outline, const dn_registry *world, bool as_tree) {
    const dn_component *families = as_tree ? known_component(world, DN_TYPE(dn_family)) : NULL;
    arrclear(outline->rows);

    for (size_t index = 0; index < world->slots.count; index++) {
        dn_entity entity = dn_entity_at(world, index);
        const dn_family *family = value_of(world, families, entity);

        if (family && dn_entity_is_null(family->parent)) {
            add_subtree(outline, world, entity);
        } else if (!family && !dn_entity_is_null(entity)) {
            arrput(outline->rows, ((dn_outline_row){entity, 0}));
        }
    }
}

static bool contains(const char *text, size_t length, const char *word) {
    for (size_t start = 0, needed = strlen(word); start + needed <= length; start++) {
        if (dn_string_starts_folded(text + start, word)) {
            return true;
        }
    }

    return false;
}

/* "crab" of "prefabs/crab.prefab.json", or a part's own name. It has no terminator. */
static const char *origin_name(const dn_origin *origin, size_t *length) {
    const char *part = dn_id_name(origin->name);
    const char *name = *part ? part : dn_path_file_name(dn_id_name(origin->prefab));

    *length = strcspn(name, ".");
    return name;
}

static void prepare_word(search_word *word, dn_entity_outline *outline, const dn_registry *world) {
    size_t table_count = arrlenu(world->tables);

    arrsetlen(outline->table_marks, table_count);
    memset(outline->table_marks, 0, table_count * sizeof(bool));
    word->tables = outline->table_marks;
    word->names = known_component(world, DN_TYPE(dn_name));
    word->origins = known_component(world, DN_TYPE(dn_origin));

    if (!dn_string_to_int(word->text + (word->text[0] == '#'), &word->index)) {
        word->index = -1;
    }

    for (size_t i = 0; i < arrlenu(world->components); i++) {
        const dn_component *component = world->components[i];
        if (!contains(component->type->name, strlen(component->type->name), word->text)) {
            continue;
        }

        for (uint32_t table = 1; table < table_count; table++) {
            outline->table_marks[table] |= dn_component_column(component, table) != NULL;
        }

        if (component->set.count > 0 && word->sparse_count < MOST_SPARSE_MATCHES) {
            word->sparse[word->sparse_count++] = component;
        }
    }
}

static bool origin_matches(search_word *word, const dn_origin *origin) {
    if (origin->prefab != word->last_origin.prefab || origin->name != word->last_origin.name) {
        size_t length;
        const char *name = origin_name(origin, &length);

        word->last_origin = *origin;
        word->last_origin_matched = contains(name, length, word->text);
    }

    return word->last_origin_matched;
}

static bool matches(search_word *word, const dn_registry *world, dn_entity entity) {
    if (word->tables[dn_record_table_(world->slots.records[entity.index])] ||
        word->index == entity.index) {
        return true;
    }

    for (size_t i = 0; i < word->sparse_count; i++) {
        if (dn_sparse_place(&word->sparse[i]->set, entity.index) > 0) {
            return true;
        }
    }

    const dn_name *name = value_of(world, word->names, entity);
    const dn_origin *origin = value_of(world, word->origins, entity);

    return (name && contains(name->text, strlen(name->text), word->text)) ||
           (origin && origin_matches(word, origin));
}

static void keep_matches(dn_entity_outline *outline, const dn_registry *world, search_word *word) {
    size_t kept = 0;

    for (size_t i = 0; i < arrlenu(outline->rows); i++) {
        if (matches(word, world, outline->rows[i].entity)) {
            outline->rows[kept++] = outline->rows[i];
        }
    }

    arrsetlen(outline->rows, kept);
}

void dn_outline_build(dn_entity_outline *outline, const dn_registry *world, const char *search) {
    search += strspn(search, " ");
    list_entities(outline, world, *search == '\0');

    while (*search) {
        search_word word = {.index = -1};
        size_t length = strcspn(search, " ");

        snprintf(word.text, sizeof word.text, "%.*s", (int)length, search);
        prepare_word(&word, outline, world);
        keep_matches(outline, world, &word);
        search += length + strspn(search + length, " ");
    }
}

static void list_components(const dn_registry *world, dn_entity entity, bool of_engine, char *title,
                            size_t size) {
    for (size_t i = 0; i < arrlenu(world->components); i++) {
        const dn_type *type = world->components[i]->type;
        size_t length = strlen(title);
        bool is_telling =
            !type->transient && type != DN_TYPE(dn_family) && type != DN_TYPE(dn_transform);

        if (is_telling && dn_is_engine_name(type->name) == of_engine &&
            value_of(world, world->components[i], entity)) {
            snprintf(title + length, size - length, "%s%s", length > 0 ? ", " : "",
                     type->name + (of_engine ? strlen("dn_") : 0));
        }
    }
}

void dn_entity_title(const dn_registry *world, dn_entity entity, char *title, size_t size) {
    const dn_origin *origin = value_of(world, known_component(world, DN_TYPE(dn_origin)), entity);
    snprintf(title, size, "%s", dn_name_of(world, entity));

    if (!*title && origin) {
        size_t length;
        const char *name = origin_name(origin, &length);
        snprintf(title, size, "%.*s", (int)length, name);
    }

    for (int of_engine = 0; of_engine <= 1 && !*title; of_engine++) {
        list_components(world, entity, of_engine, title, size);
    }

    if (!*title) {
        snprintf(title, size, "entity");
    }
}
