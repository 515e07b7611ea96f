/* Finding the field that a path such as "Health.hp" names, and reading or writing it. */
#include "debug/subject.h"

#include "core/array.h"
#include "core/list_field.h"
#include "core/string.h"
#include "data/assign.h"
#include "dunlin/log.h"
#include "ecs/component.h"
#include "ecs/missed_name.h"
#include "ecs/name.h"
#include "resource/owners.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_SIZE = 128
};

static const dn_field time_fields[] = {DN_FIELD(dn_scene, time_scale, .min = 0, .max = 64), {0}};
static const dn_type time_type = {.name = "time", .size = sizeof(dn_scene), .fields = time_fields};

static bool is_read_only(const dn_type *type) {
    static const char *const linked[] = {"dn_family", "dn_nav_grid", "dn_path"};

    for (size_t i = 0; i < DN_COUNT_OF(linked); i++) {
        if (strcmp(type->name, linked[i]) == 0) {
            return true;
        }
    }

    return type->transient && dn_is_engine_name(type->name);
}

static void add_types(const dn_registry *world, dn_entity entity, bool of_engine,
                      dn_debug_subject **subjects) {
    dn_record record = dn_slots_find(&world->slots, entity);

    for (size_t i = 0; i < arrlenu(world->components); i++) {
        const dn_component *component = world->components[i];
        const dn_type *type = component->type;
        void *value = dn_entity_is_null(entity) ? component->singleton.data
                                                : dn_component_value(component, entity, record);
        bool is_plumbing = of_engine && type->size > 0 && !type->fields;

        if (value && dn_is_engine_name(type->name) == of_engine && !is_plumbing) {
            arrput(*subjects,
                   ((dn_debug_subject){type->name, type, value, is_read_only(type), world->pool}));
        }
    }
}

void dn_subjects_of(dn_live_scene *live, dn_entity entity, dn_debug_subject **subjects) {
    dn_scene *scene = &live->scene;
    bool is_scene = dn_entity_is_null(entity);
    arrclear(*subjects);

    if (is_scene && live->desc->state) {
        arrput(*subjects, ((dn_debug_subject){"state", live->desc->state, scene->state, false,
                                              scene->world->pool}));
    }

    if (is_scene && scene->app_state) {
        const dn_type *type = live->stack->campaign.type;
        arrput(*subjects,
               ((dn_debug_subject){"app", type, scene->app_state, false, scene->app_pool}));
    }

    add_types(scene->world, entity, false, subjects);

    if (is_scene) {
        arrput(*subjects, ((dn_debug_subject){"time", &time_type, scene, false, NULL}));
        arrput(*subjects,
               ((dn_debug_subject){"camera", DN_TYPE(dn_camera), scene->camera, false, NULL}));
    }

    add_types(scene->world, entity, true, subjects);
}

dn_entity dn_entity_at(const dn_registry *world, size_t index) {
    dn_record record = index < world->slots.count ? world->slots.records[index] : 0;

    return dn_record_table_(record) == DN_NO_TABLE
               ? DN_NO_ENTITY
               : (dn_entity){(uint32_t)index, dn_record_generation_(record)};
}

bool dn_entity_from_text(const dn_registry *world, const char *text, dn_entity *entity) {
    int64_t index;
    *entity = text[0] == '#' ? DN_NO_ENTITY : dn_entity_named(world, text);

    if (dn_entity_is_null(*entity) && dn_string_to_int(text + (text[0] == '#'), &index)) {
        *entity = index >= 0 && index < DN_MAX_SLOTS ? dn_entity_at(world, (size_t)index) : *entity;
    }

    return !dn_entity_is_null(*entity) || dn_fail("no entity has the name or index \"%s\"", text) ||
           dn_fail_with_nearest_name(world, text);
}

static bool find_subject(dn_live_scene *live, dn_entity entity, const char *path,
                         dn_debug_subject *found) {
    char name[WORD_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, ".["), path);

    dn_suggestion suggestion = {.word = name};
    dn_debug_subject *subjects = NULL;
    bool exists = false;

    dn_subjects_of(live, entity, &subjects);
    for (size_t i = 0; i < arrlenu(subjects) && !exists; i++) {
        *found = subjects[i];
        exists = strcmp(found->name, name) == 0;
        dn_suggest(&suggestion, found->name);
    }

    arrfree(subjects);

    if (!exists) {
        dn_fail_unknown(dn_entity_is_null(entity) ? "part of a scene" : "component", &suggestion);
    }

    return exists;
}

/* The path starts with the subject, as if that were the one field of a struct. */
static dn_reached reach(const dn_debug_subject *subject, void *value, const char *path,
                        bool to_write) {
    dn_field fields[2] = {dn_field_of_type(subject->type)};
    fields[0].name = subject->name;

    dn_reached found = dn_field_reach(subject->pool, &(dn_type){.fields = fields}, value, path,
                                      DN_FIND_STRICT, to_write);
    if (!found.at) {
        dn_fail_in("%s", path);
    }

    return found;
}

dn_reached dn_subject_reach(const dn_debug_subject *subject, const char *path) {
    return reach(subject, subject->value, path, false);
}

bool dn_subject_get(dn_live_scene *live, dn_entity entity, const char *path, char **text) {
    dn_debug_subject subject = {0};
    if (!find_subject(live, entity, path, &subject)) {
        return false;
    }

    dn_reached found = dn_subject_reach(&subject, path);
    if (found.at) {
        dn_field_print(text, subject.pool, &found.field, found.at, DN_SPELL_SHORT);
    }

    return found.at != NULL;
}

/* A change to one field of a draft of its subject. */
typedef struct edit {
    dn_live_scene *live;
    dn_entity entity;
    const char *path;
    bool (*apply)(const struct edit *change, dn_pool *pool, const dn_field *field, void *at);
    const char *text; /* the new value, or the index to remove */
} edit;

static bool read_entity(const dn_registry *world, const char *text, dn_entity *entity) {
    *entity = DN_NO_ENTITY;
    return !*text || strcmp(text, "null") == 0 || dn_entity_from_text(world, text, entity);
}

/* An owner of its own tries first, so that the scene is not left holding a failure. */
static bool load_asset(const dn_live_scene *live, const char *kind, dn_id asset) {
    dn_assets *trial = dn_assets_create(live->stack->shared.resources);
    bool loaded = asset == 0 || (dn_assets_require(trial, kind, asset) &&
                                 dn_assets_require(live->scene.assets, kind, asset));

    dn_assets_destroy(trial);
    return loaded;
}

static bool read_field(const edit *change, dn_pool *pool, const dn_field *field, void *at) {
    const dn_live_scene *live = change->live;
    const char *path = change->path;
    const char *text = change->text;
    bool is_real = field->count == 0 && dn_encoding_of(field) == DN_ENCODING_REAL;
    bool is_asset = field->count == 0 && field->kind == DN_KIND_ASSET;
    double number;

    if (dn_form_of(field) == DN_FORM_ENTITY) {
        return read_entity(live->scene.world, text, at) || dn_fail_in("%s", path);
    }

    /* People write ".5", which JSON does not allow. */
    if (is_real && dn_string_to_double(text, &number)) {
        dn_field_set_number(field, at, number);
        return dn_field_check_range(field, number) || dn_fail_in("%s", path);
    }

    return dn_assign_field_in(pool, field, at, path, text) &&
           (!is_asset || load_asset(live, field->asset_kind, *(dn_id *)at) ||
            dn_fail_in("%s", path));
}

static bool check_list(const edit *change, const dn_field *field) {
    return dn_form_of(field) == DN_FORM_LIST || dn_fail("%s is not a list", change->path);
}

static bool add_item(const edit *change, dn_pool *pool, const dn_field *field, void *at) {
    if (!check_list(change, field)) {
        return false;
    }

    dn_list_handle *list = at;
    dn_field item = dn_field_item(field);
    void *added = dn_pool_splice(pool, list, (dn_splice){list->size_, 0, item.size, NULL});

    if (added && dn_form_of(&item) == DN_FORM_NUMBER && !dn_field_check_range(&item, 0)) {
        dn_field_set_number(&item, added, item.min);
    } else if (added) {
        dn_list_init_items(field, added, 1);
    }

    return added != NULL;
}

static bool remove_item(const edit *change, dn_pool *pool, const dn_field *field, void *at) {
    size_t size = field->item_size;
    size_t index = strtoul(change->text, NULL, 10);

    return check_list(change, field) &&
           dn_pool_splice(pool, at, (dn_splice){index * size, size, 0, NULL});
}

static bool rename_entity(dn_registry *world, dn_entity entity, const char *name) {
    dn_entity holder = dn_entity_named(world, name);

    return dn_entity_is_null(holder) || dn_entity_equal(holder, entity)
               ? dn_set_name(world, entity, name)
               : dn_fail("entity #%u is already named \"%s\"", holder.index, name);
}

static bool store(dn_live_scene *live, dn_entity entity, const dn_debug_subject *subject,
                  const void *draft) {
    dn_registry *world = live->scene.world;

    if (dn_entity_is_null(entity)) {
        memcpy(subject->value, draft, subject->type->size);
        return true;
    }

    if (subject->type == DN_TYPE(dn_name)) {
        return rename_entity(world, entity, ((const dn_name *)draft)->text);
    }

    /* This way, its set hooks run. */
    return dn_set(world, entity, (dn_value){subject->type, draft});
}

static bool make_edit(edit change) {
    dn_debug_subject subject = {0};

    if (!find_subject(change.live, change.entity, change.path, &subject) ||
        !dn_subject_reach(&subject, change.path).at) {
        return false;
    }

    if (subject.read_only || !subject.type->fields) {
        return dn_fail("%s %s", subject.name,
                       subject.read_only ? "is the engine's to change" : "has no described fields");
    }

    char *draft = memcpy(dn_alloc(subject.type->size), subject.value, subject.type->size);
    dn_reached found = reach(&subject, draft, change.path, true);
    bool changed = change.apply(&change, subject.pool, &found.field, found.at) &&
                   store(change.live, change.entity, &subject, draft);

    dn_free(draft);
    return changed;
}

bool dn_subject_set(dn_live_scene *live, dn_entity entity, const char *path, const char *text) {
    return make_edit((edit){live, entity, path, read_field, text});
}

bool dn_subject_add_item(dn_live_scene *live, dn_entity entity, const char *path) {
    return make_edit((edit){live, entity, path, add_item, NULL});
}

bool dn_subject_remove_item(dn_live_scene *live, dn_entity entity, const char *path) {
    dn_debug_subject subject = {0};
    if (!find_subject(live, entity, path, &subject) || !dn_subject_reach(&subject, path).at) {
        return false;
    }

    if (path[strlen(path) - 1] != ']') {
        return dn_fail("%s is not an item of a list", path);
    }

    const char *index = strrchr(path, '[');
    char *list = dn_string_format("%.*s", (int)(index - path), path);
    bool removed = make_edit((edit){live, entity, list, remove_item, index + 1});

    dn_free(list);
    return removed;
}
