/* Finding the field that a path such as "Health.hp" names, and reading or writing it. */
#include "debug/subject.h"

#include "core/array.h"
#include "core/field_path.h"
#include "core/string.h"
#include "data/assign.h"
#include "dunlin/log.h"
#include "ecs/component.h"
#include "ecs/name.h"
#include "resource/owners.h"

#include <stdio.h>
#include <string.h>

enum {
    WORD_SIZE = 128
};

static const dn_field time_fields[] = {DN_FIELD(dn_scene, time_scale, .min = 0, .max = 64), {0}};
static const dn_type time_type = {.name = "time", .size = sizeof(dn_scene), .fields = time_fields};

static bool is_read_only(const dn_type *type) {
    static const char *const linked[] = {"dn_family", "dn_nav_chunk", "dn_nav_grid", "dn_path"};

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
            arrput(*subjects, ((dn_debug_subject){type->name, type, value, is_read_only(type)}));
        }
    }
}

void dn_subjects_of(dn_live_scene *live, dn_entity entity, dn_debug_subject **subjects) {
    dn_scene *scene = &live->scene;
    bool is_scene = dn_entity_is_null(entity);
    arrclear(*subjects);

    if (is_scene && live->desc->state) {
        arrput(*subjects, ((dn_debug_subject){"state", live->desc->state, scene->state, false}));
    }

    if (is_scene && scene->app_state) {
        const dn_type *type = live->stack->campaign.type;
        arrput(*subjects, ((dn_debug_subject){"app", type, scene->app_state, false}));
    }

    add_types(scene->world, entity, false, subjects);

    if (is_scene) {
        arrput(*subjects, ((dn_debug_subject){"time", &time_type, scene, false}));
        arrput(*subjects, ((dn_debug_subject){"camera", DN_TYPE(dn_camera), scene->camera, false}));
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
    *entity = text[0] == '#' ? DN_NO_ENTITY : dn_find_entity(world, text);

    if (dn_entity_is_null(*entity) && dn_string_to_int(text + (text[0] == '#'), &index)) {
        *entity = index >= 0 && index < DN_MAX_SLOTS ? dn_entity_at(world, (size_t)index) : *entity;
    }

    return !dn_entity_is_null(*entity) || dn_fail("no entity has the name or index \"%s\"", text);
}

static bool find_subject(dn_live_scene *live, dn_entity entity, const char *name,
                         dn_debug_subject *found) {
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

static bool find_field(dn_live_scene *live, dn_entity entity, const char *path,
                       dn_debug_subject *subject, dn_field *field) {
    char name[WORD_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, ".["), path);

    if (!find_subject(live, entity, name, subject)) {
        return false;
    }

    /* The path starts with the subject, as if that were the one field of a struct. */
    dn_field fields[2] = {dn_field_of_type(subject->type)};
    fields[0].name = subject->name;

    return dn_field_find(&(dn_type){.fields = fields}, path, DN_FIND_STRICT, field) ||
           dn_fail_in("%s", path);
}

bool dn_subject_get(dn_live_scene *live, dn_entity entity, const char *path, char **text) {
    dn_debug_subject subject = {0};
    dn_field field;

    if (!find_field(live, entity, path, &subject, &field)) {
        return false;
    }

    dn_field_print(text, NULL, &field, (char *)subject.value + field.offset, DN_SPELL_SHORT);
    return true;
}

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

static bool read_field(const dn_live_scene *live, const dn_field *field, void *at, const char *path,
                       const char *text) {
    bool is_real = field->count == 0 && dn_encoding_of(field) == DN_ENCODING_REAL;
    bool is_asset = field->count == 0 && field->asset_kind;
    double number;

    if (dn_form_of(field) == DN_FORM_ENTITY) {
        return read_entity(live->scene.world, text, at) || dn_fail_in("%s", path);
    }

    /* People write ".5", which JSON does not allow. */
    if (is_real && dn_string_to_double(text, &number)) {
        dn_field_set_number(field, at, number);
        return dn_field_check_range(field, number) || dn_fail_in("%s", path);
    }

    return dn_assign_field(field, at, path, text) &&
           (!is_asset || load_asset(live, field->asset_kind, *(dn_id *)at) ||
            dn_fail_in("%s", path));
}

static bool rename_entity(dn_registry *world, dn_entity entity, const char *name) {
    dn_entity holder = dn_find_entity(world, name);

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

bool dn_subject_set(dn_live_scene *live, dn_entity entity, const char *path, const char *text) {
    dn_debug_subject subject = {0};
    dn_field field;

    if (!find_field(live, entity, path, &subject, &field)) {
        return false;
    }

    if (subject.read_only || !subject.type->fields) {
        return dn_fail("%s %s", subject.name,
                       subject.read_only ? "is the engine's to change" : "has no described fields");
    }

    char *draft = memcpy(dn_alloc(subject.type->size), subject.value, subject.type->size);
    bool changed = read_field(live, &field, draft + field.offset, path, text) &&
                   store(live, entity, &subject, draft);

    dn_free(draft);
    return changed;
}
